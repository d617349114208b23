import pytest

import tussle
from tests.close_combat.kit import GAME, RULESET, arena, edit, fighter
from tests.close_combat.random_fights import fight_at_random, unused
from tests.close_combat.tactics.plans import planned
from tests.forms import form
from tussle.close_combat.engine.state.sheet import STYLES
from tussle.close_combat.engine.verbs import VERBS
from tussle.core.errors import ScenarioError
from tussle.core.referees.seeded import SeededReferee

PURPOSEFUL = tuple(style for style in STYLES if style != "random")
HOLDING = [{"by": "Al", "on": "Bo"}]


@pytest.mark.parametrize(
    ("keys", "style"),
    [
        ({}, "brawler"),
        ({"skills": {"brawling": 13, "wrestling": 12}}, "brawler"),
        ({"skills": {"brawling": 12, "judo": 13}}, "wrestler"),
        ({"skills": {"rugby": 13}}, "tackler"),
        ({"skills": {"wrestling": 13}, "carries": ["dagger"]}, "armed"),
        ({"wields": ["beer mug"]}, "brawler"),
        ({"legs": 4}, "beast"),
        ({"goal": [9, 0]}, "escape"),
    ],
)
def test_the_default_tactics_follow_from_the_sheet(keys, style):
    assert RULESET.card(arena(keys), 0).tactics == style


def test_a_wrestler_takes_down_then_pins_then_holds_on():
    wrestler = {"tactics": "wrestler", "skills": {"wrestling": 14}}
    assert planned(arena(wrestler)) == "takedown Bo"
    down = {"posture": "supine"}
    kneeling = wrestler | {"posture": "kneeling"}
    assert planned(arena(kneeling, down, gap=0, hold=HOLDING)) == "pin Bo"
    assert planned(arena(kneeling, down, gap=0, hold=[HOLDING[0] | {"pin": True}])) == "pass"


def test_a_pinned_fighter_struggles():
    pin = [HOLDING[0] | {"pin": True}]
    scene = arena({"posture": "kneeling"}, {"posture": "supine"}, gap=0, hold=pin, actor="Bo")
    assert planned(scene) == "break free"


def test_an_armed_fighter_draws_closes_makes_room_and_strikes():
    skills = {"skills": {"broadsword": 14}}
    assert planned(arena(skills | {"carries": ["broadsword"]})) == "draw broadsword"
    armed = skills | {"wields": ["broadsword"]}
    assert planned(arena(armed, gap=12)) == "approach Bo"
    assert planned(arena(armed, gap=0, rulings={"standing_weapons": False})) == "step"
    assert planned(arena(armed)).startswith("attack Bo")


def test_those_who_subdue_pile_on():
    defender = {"tactics": "subdue", "skills": {"wrestling": 12}}
    mate = fighter("Cy", "a", at=[1, -1], **defender)
    scene = arena(defender, {"wields": ["dagger"]}, others=[mate])
    assert planned(scene).startswith("takedown Bo with Cy")


def test_a_tackler_tackles():
    assert planned(arena({"tactics": "tackler"}, gap=3)).endswith("tackle Bo")


def test_a_beast_slams_the_standing_and_tramples_the_fallen():
    horse = {"legs": 4, "hooves": True, "st": 35, "weight": 1200, "thrust": "1d-2"}
    assert planned(arena(horse, gap=4)) == "slam Bo"
    assert planned(arena(horse, {"posture": "prone"})) == "trample Bo"


def test_a_runner_goes_round_a_foe_in_the_open_and_through_him_in_a_corridor():
    runner = {"goal": [4, 0]}
    assert planned(arena(runner)) == "move to 4,0"
    corridor = [[q, r] for q in range(-3, 8) for r in (-1, 1)] + [[-3, 0], [7, 0]]
    assert planned(arena(runner, walls=corridor)) == "evade Bo to 4,0"


def test_priorities_are_tried_in_order_before_the_style():
    orders = {"priorities": ["pin", "kick at leg"], "dx": 14}
    assert planned(arena(orders)) == "kick Bo at leg"


def test_a_priority_that_is_no_action_is_named():
    with pytest.raises(ScenarioError, match="Did you mean 'kick'") as caught:
        arena({"priorities": ["kik"]})
    assert caught.value.place == ("fighter", 0, "priorities", 0)


def test_he_yields_at_the_stated_hit_points_and_not_before():
    scene = arena({"yields_at": 4})
    assert planned(edit(scene, "Al", hp=5)) != "yield"
    assert planned(edit(scene, "Al", hp=4)) == "yield"


@pytest.mark.parametrize(
    ("cause", "whose", "change"),
    [
        ("disarmed", "Al", {"wields": "none"}),
        ("crippled", "Al", {"crippled": "leg"}),
        ("alone", "Cy", {"status": "unconscious"}),
    ],
)
def test_he_yields_for_a_stated_cause(cause, whose, change):
    mate = fighter("Cy", "a", at=[0, 3])
    scene = arena({"yields_when": [cause], "wields": ["dagger"]}, others=[mate])
    assert planned(scene) != "yield"
    assert planned(edit(scene, whose, **change)) == "yield"


def test_a_far_wall_changes_no_fight():
    thug = fighter("Thug", "a", move=7, wields="blackjack", at=[0, 0])
    sentry = fighter("Sentry", "b", st=12, surprise="total", at=[1, 0])

    def endings(walls):
        scenario = {"ruleset": "close-combat", "fighter": [thug, sentry], "walls": walls}
        start = RULESET.set_up(form(scenario))
        for number in range(150):
            ref, scene = SeededReferee(1, number), start.copy()
            while not scene.ending:
                GAME.step(ref, scene)
            yield scene.winner, scene.turns

    assert list(endings([])) == list(endings([[400, 0]]))


def test_random_fights_break_no_invariant_and_use_the_common_actions():
    rare = {"garrote", "throw", "turn weapon", "ready", "wrest", "disarm", "strangle", "break neck"}
    rare |= {"worry", "constrict", "put on knuckles", "bind", "dismiss", "wake", "burst bonds"}
    rare |= {"second hand"}  # it needs a one-handed hold that lasts a turn
    rare |= {verb.name for verb in VERBS if verb.group == "other"}
    assert set(unused(fight_at_random(200))) <= rare


def test_purposeful_fights_break_no_invariant():
    assert fight_at_random(40, tactics=PURPOSEFUL)["approach"] > 0


@pytest.mark.parametrize("skills", [{"brawling": 13}, {"wrestling": 14}])
def test_the_default_tactics_beat_random_ones(skills, tmp_path):
    table = ", ".join(f"{name} = {level}" for name, level in skills.items())
    entry = f"st = 12\ndx = 12\nht = 11\nskills = {{ {table} }}\n"
    path = tmp_path / "mirror.toml"
    path.write_text(
        f'ruleset = "close-combat"\n[[fighter]]\nname = "A"\n{entry}'
        f'[[fighter]]\nname = "B"\ntactics = "random"\n{entry}'
    )
    wins = tussle.simulate(tussle.load(path), 60, jobs=1).wins
    assert wins["A"] >= 0.85 * sum(wins.values())
