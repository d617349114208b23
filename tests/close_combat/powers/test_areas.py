"""Areas, cones, explosions and auras."""

import pytest

from tests.close_combat.kit import RULESET, Played, edit, fighter, give_turn, state
from tests.close_combat.powers.spells import FOURTH, TOUGH, chance_to_make, damage, using
from tussle.core.odds import odds
from tussle.core.referees.seeded import SeededReferee

CLOUD = {"target": "area", "radius": 2, "effects": damage("2d burn")}
CONE = {"target": "cone", "length": 5, "width": 3, "effects": damage("2d burn")}
BOMB = {"target": "explosion", "effects": damage("3d (2) burn")}
AURA = {"target": "aura", "effects": damage("1d burn")}


def standing_at(*places, side="b", **keys):
    return [fighter(f"{q},{r}".replace("-", "m").replace(",", "x"), side, at=[q, r], **TOUGH | keys)
            for q, r in places]  # fmt: skip


def listing(scene, words):
    return RULESET.listing(scene, RULESET.parse(scene, words))


def injuries(played):
    return [each.sheet.hp - each.hp for each in played.scene.fighters]


@pytest.mark.parametrize("rulings", [{}, FOURTH])
def test_an_area_takes_in_friends_too_and_one_roll_serves_for_all(rulings):
    others = standing_at((5, 0), side="a") + standing_at((6, 0))
    scene = using(CLOUD, bo=TOUGH, gap=4, others=others, rulings=rulings)
    assert injuries(Played(scene, "use zap at 4,0", 7, defence="none")) == [0, 7, 7, 0]
    shown = listing(scene, "use zap on Bo")
    assert (len(shown.area), shown.caught) == (7, ("Bo", "5x0"))


def test_a_wall_shields_whoever_is_behind_it():
    scene = using(CLOUD | {"radius": 3}, gap=4, others=standing_at((6, 0)), walls=[[5, 0]])
    assert listing(scene, "use zap on Bo").caught == ("Bo",)


@pytest.mark.parametrize(("dr", "met"), [(5, 5), ({"torso": 5}, 3), ({"all": 6, "feet": 1}, 4)])
def test_an_area_meets_the_mean_of_the_torso_and_the_weakest_part(dr, met):
    scene = using(CLOUD, bo={**TOUGH, "dr": dr}, gap=4)
    assert injuries(Played(scene, "use zap", 12, defence="none"))[1] == 12 - met


def test_a_diffuse_body_takes_all_of_an_area():
    scene = using(CLOUD, bo={**TOUGH, "traits": ["diffuse"]}, gap=4)
    assert injuries(Played(scene, "use zap", 9, defence="none"))[1] == 9


def test_a_cone_is_a_yard_wide_at_the_mouth_and_widens_evenly():
    area = set(listing(using(CONE, gap=3), "use zap on Bo").area)
    assert {(1, 0), (5, 0), (4, 1), (5, -1)} <= area
    assert not area & {(0, 0), (0, 1), (1, -1), (1, 1), (6, 0), (3, 2), (-1, 0)}


@pytest.mark.parametrize("aim", ["5,-2", "1,1", "-3,5", "0,-4"])
def test_the_thinnest_cone_has_no_gaps_whichever_way_it_points(aim):
    area = listing(using(CONE | {"width": 1}), f"use zap at {aim}").area
    assert {max(abs(q), abs(r), abs(q + r)) for q, r in area} == {1, 2, 3, 4, 5}


def test_a_blast_fades_with_distance_and_loses_its_divisor():
    others = standing_at((11, 0), (12, 0), (16, 0), (17, 0), dr=2)
    scene = using(BOMB, bo={**TOUGH, "dr": 2}, gap=10, others=others)
    played = Played(scene, "use zap on Bo", 18, defence="none")
    assert injuries(played) == [0, 18 - 1, 6 - 2, 3 - 2, 0, 0]
    assert listing(scene, "use zap on Bo").caught[-1] == "16x0"


@pytest.mark.parametrize(("words", "taken"), [("at 10,0", [18, 18]), ("on Bo", [18, 6])])
def test_a_blast_is_full_on_the_one_struck_or_on_all_in_the_hex_aimed_at(words, taken):
    scene = using(BOMB, bo=TOUGH, gap=10, others=standing_at((10, 0)))
    assert injuries(Played(scene, f"use zap {words}", 18, defence="none"))[1:] == taken


def test_a_dodge_lets_him_dive_one_hex():
    scene = using(CONE | {"width": 1}, bo={**TOUGH, "dodge": 9}, gap=3)
    dived = Played(scene, "use zap", 9, defence="dodge")["Bo"]
    assert (dived["hp"], dived["posture"]) == (100, "prone")
    found = odds(RULESET, scene, RULESET.parse(scene, "use zap"), {"defence": "dodge"})
    assert found.harm["Bo"] == pytest.approx(7 * (1 - chance_to_make(9)))


def test_a_dive_is_no_help_in_the_middle_of_a_wide_area_so_tactics_stay_up():
    scene = using(CLOUD | {"radius": 3}, bo=TOUGH, gap=5)
    assert Played(scene, "use zap", 7)["Bo"]["posture"] == "standing"
    assert Played(scene, "use zap", 4, 7, defence="dodge")["Bo"]["hp"] == 93


@pytest.mark.parametrize(("gap", "total", "yards"), [(10, 13, 3), (4, 16, 2)])
def test_a_miss_lands_its_margin_away_but_at_most_half_the_range(gap, total, yards):
    others = standing_at((gap + yards, 0))
    scene = using(CLOUD | {"radius": 1, "hit": 10}, gap=gap, others=others)
    assert injuries(Played(scene, "use zap on Bo", total, 1, 7, defence="none")) == [0, 0, 7]


def test_the_odds_on_a_crowd_give_each_his_own_mean():
    crowd = standing_at(*[(q, r) for q in range(5, 9) for r in range(-2, 2)], hp=10, st=10)
    scene = using(CLOUD | {"radius": 6}, gap=9, others=crowd)
    found = odds(RULESET, scene, RULESET.parse(scene, "use zap at 7,0"), {"defence": "none"})
    assert [*found.harm.values()] == pytest.approx([0] + [7] * 17, abs=0.02)


def test_a_fire_stays_on_the_ground_and_burns_whoever_is_in_it_each_second():
    scene = using({"name": "Create Fire", "roll": 14, "lasts": 2}, bo=TOUGH, gap=3)
    lit = Played(scene, "cast create fire on Bo", 9, 4, defence="none")
    assert RULESET.board(lit.scene).zones[0].cells == ((3, 0),)
    second = Played(Played(give_turn(lit.scene, "Bo"), "pass").scene, None, 6)
    assert second["Bo"]["hp"] == 100 - 3 - 5
    third = Played(Played(give_turn(Played(second.scene, "pass").scene, "Bo"), "pass").scene, None)
    assert (third["Bo"]["hp"], RULESET.board(third.scene).zones) == (92, ())


def test_an_aura_burns_a_fist_but_not_the_wielder_of_a_sword():
    bo = {**TOUGH, "thrust": "1d-4", "swing": "1d-4"}
    scene = using(AURA, {"dr": 20}, bo, actor="Bo")
    assert Played(scene, "punch Al", 10, 1, 4, defence="none")["Bo"]["hp"] == 96
    armed = using(AURA, {"dr": 20}, bo | {"wields": "baton", "dx": 16}, actor="Bo")
    assert Played(armed, "swing Al", 10, 1, defence="none")["Bo"]["hp"] == 100


def test_a_slammer_whom_an_aura_kills_does_not_go_on_to_kneel_on_his_foe():
    bo = {"st": 16, "dx": 16, "weight": 300, "tactics": "wrestler"}
    scene = using(AURA | {"effects": damage("20d burn")}, {"dx": 6}, bo, gap=2, actor="Bo")
    ends = [scene.copy() for _ in range(30)]
    for seed, end in enumerate(ends):
        RULESET.game.perform(SeededReferee(seed), end, RULESET.parse(end, "slam Al"))
    killed = [end.fighters[1] for end in ends if not end.fighters[1].active]
    assert killed
    assert all(each.posture.lying for each in killed)


def test_an_aura_burns_a_holder_as_each_of_his_turns_begins():
    scene = using(AURA, bo=TOUGH, gap=0, hold=[{"by": "Bo", "on": "Al"}])
    assert Played(Played(scene, "pass").scene, None, 5)["Bo"]["hp"] == 95


@pytest.mark.parametrize(("first", "second"), [(1, 3), (3, 1), (3, 3)])
def test_of_two_fires_of_one_power_only_the_stronger_burns(first, second):
    fire = {"target": "area", "radius": 1, "cost": "1-3", "lasts": 10}
    scene = using(fire | {"effects": damage("2 burn", every=1)}, bo=TOUGH, gap=3)
    for points in (first, second):
        lay = f"use zap on Bo for {points} points"
        scene = Played(give_turn(scene, "Al"), lay, defence="none").scene
    before = state(scene, "Bo")["hp"]
    burnt = Played(Played(give_turn(scene, "Bo"), "pass").scene, None)
    assert burnt["Bo"]["hp"] == before - 3 * 2


@pytest.mark.parametrize(
    ("effect", "rolls"), [({"condition": "stunned"}, False), ({"damage": "2 tox"}, True)]
)
def test_one_who_is_out_rolls_to_resist_a_poison_but_not_a_stun(effect, rolls):
    scene = using(CLOUD | {"resist": "HT", "effects": [effect]}, gap=5, others=standing_at((9, 9)))
    played = Played(edit(scene, "Bo", status="unconscious"), "use zap at 5,0")
    assert played.done != rolls
