"""Editing, copying, comparing and saving a fight's state."""

import random
from contextlib import suppress

import pytest

from tests.close_combat.kit import GAME, RULESET, Played, arena, edit, fighter, refusal, state
from tests.close_combat.powers.spells import using
from tests.close_combat.random_fights import random_scenario
from tests.forms import form
from tests.fuzzing import HUNT
from tussle.close_combat.engine.state.body import ARM, KNEELING
from tussle.close_combat.engine.state.conditions import STUNNED, UNAWARE
from tussle.close_combat.engine.state.fighter import Fate
from tussle.close_combat.engine.state.hexes import Arc, hex_at
from tussle.close_combat.engine.state.lasting import Casting, Kept, Lasting, PowerState
from tussle.close_combat.engine.verbs import candidates, variants
from tussle.core.errors import IllegalActionError, TussleError
from tussle.core.referees.seeded import SeededReferee

SCENARIO = {
    "ruleset": "close-combat",
    "fighter": [
        fighter("Al", "a", at=[0, 0], posture="kneeling"),
        fighter("Bo", "b", at=[0, 0], posture="supine", shield=2),
        fighter("Cy", "b", at=[5, 0], carries="dagger"),
    ],
    "hold": [{"by": "Al", "on": "Bo", "location": "neck", "pin": True}],
}
# What never changes, and what is worked out from where everyone is.
NOT_STATE = {"sheet", "name", "index", "team", "company", "beside", "by", "on"}
PROPERTIES = {
    "active", "beaten", "conscious", "surprise", "move", "dodge", "second_hex",
    "grapples", "will_freeze", "flies", "staggering", "st", "lift", "stance", "resists",
}  # fmt: skip


def choking():
    scene = RULESET.set_up(form(SCENARIO))
    scene.holds[0].choke = True
    scene.fighters[1].gain(STUNNED)
    scene.fighters[1].aim, scene.fighters[1].aim_at = 1, 0
    return scene


def part(scene, kind):
    return scene.fighters[1] if kind == "fighter" else scene.holds[0]


def fields_of(kind):
    thing = part(choking(), kind)
    names = {name for name in dir(thing) if name[0] != "_" and not callable(getattr(thing, name))}
    return [(kind, name) for name in sorted(names - NOT_STATE - PROPERTIES)]


def another(scene, name, value):
    dagger = scene.settings.weapons["dagger"]
    spent = PowerState()
    spent.reserve_spent = 2
    special = {
        "fate": Fate.YIELDED, "conditions": UNAWARE.bits, "at": hex_at(2, 2), "shield": 0,
        "posture": KNEELING, "flank": Arc.SIDE, "wielded": (dagger.one(1, 2),),
        "stowed": (dagger.one(),), "location": ARM, "side": Arc.REAR, "ablated": (1,),
        "parries_made": (1,), "mending": (30,), "aim_part": ARM,
        "bite": "fangs", "lasting": (Lasting(STUNNED, 2),),
        "power_state": spent,
    }  # fmt: skip
    if name in special:
        return special[name]
    return not value if isinstance(value, bool) else value + 1


def spelled(value):
    """A restored scene has weapons of its own, which are known by name."""
    return [*map(str, value)] if isinstance(value, tuple) else str(value)


@pytest.mark.parametrize(("kind", "name"), fields_of("fighter") + fields_of("hold"))
def test_copying_comparing_and_saving_each_notice_every_field(kind, name):
    scene = choking()
    before = scene.key()
    value = another(scene, name, getattr(part(scene, kind), name))
    setattr(part(scene, kind), name, value)
    assert scene.key() != before
    assert getattr(part(scene.copy(), kind), name) == value
    restored = RULESET.restore(form(SCENARIO), RULESET.dump(scene))
    assert spelled(getattr(part(restored, kind), name)) == spelled(value)


EDITS = {
    "hp": "-3", "status": "yielded", "posture": "sitting", "at": "2,-1", "facing": "nw",
    "shock": "2", "stunned": "yes", "unaware": "yes", "off_balance": "yes", "surprise": "total",
    "holds": "Al at neck with one hand from rear", "on_top_of": "Al", "wields": "dagger, baton",
    "carries": "spear", "crippled": "arm, eye", "sprained": "leg", "speed": "4", "fatigue": "3",
    "unready": "1", "pinned_for": "4", "pin_wait": "5", "berserk": "yes", "asleep": "3 s",
    "paralysed": "yes", "dazed": "yes", "blind": "yes", "fleeing": "yes", "bound": "ST 12 for 3 s",
    "modifier": "",
}  # fmt: skip


def shown(scene):
    return {field.key: field.value for field in RULESET.fields(scene, 1)}


def kneelers():
    return arena({"posture": "kneeling"}, {"posture": "kneeling", "wields": "rock"}, gap=0)


@pytest.mark.parametrize("key", shown(kneelers()))
def test_every_field_can_be_set_and_reads_back(key):
    assert shown(edit(kneelers(), "Bo", **{key: EDITS[key]}))[key] == EDITS[key]


@pytest.mark.parametrize("key", shown(kneelers()))
def test_nonsense_in_any_field_is_refused_and_changes_nothing(key):
    scene = kneelers()
    before = scene.key()
    with pytest.raises(TussleError):
        edit(scene, "Bo", **{key: "zzz"})
    assert scene.key() == before


def test_an_edit_has_the_consequences_that_the_rules_give_it():
    scene = edit(arena(None, {"wields": "dagger"}), "Bo", crippled="arm, leg")
    assert (state(scene, "Bo")["wields"], state(scene, "Bo")["posture"]) == ([], "supine")
    assert Played(edit(arena(), "Al", sprained="leg"), "kick").score == 10 - 2 - 2


def test_reviving_the_last_of_a_side_reopens_the_fight():
    scene = edit(edit(arena(), "Bo", status="dead"), "Bo", status="fighting")
    assert not scene.ending
    assert refusal(scene, "pass") is None


@pytest.mark.parametrize("seed", range(HUNT or 12))
def test_forcing_any_action_gives_a_result_or_a_refusal(seed):
    rng, ref = random.Random(seed), SeededReferee(seed)
    scene = RULESET.set_up(form(random_scenario(rng, crowded=seed % 2 == 1)))
    while not scene.ending and scene.turns < 12:
        actions = candidates(scene) if scene.ready else []
        for move in rng.sample(actions, min(len(actions), 40)):
            with suppress(IllegalActionError):
                GAME.perform(
                    ref, forced := scene.copy(), rng.choice([move, *variants(scene, move)[-3:]])
                )
                assert RULESET.dump(forced)["fighters"].keys() == set(scene.names)
        GAME.step(ref, scene)


@pytest.mark.parametrize(
    "name", ["casting", "kept", "used", "recharging", "reserve_spent", "treated", "lent"]
)
def test_copying_and_comparing_notice_every_field_of_the_state_of_powers(name):
    power = using({"cost": 1}).fighters[0].sheet.powers[0]
    values = {
        "casting": Casting(power, 1, 1, 1, 0, 1), "kept": (Kept(power, 1, 1, 1, ()),),
        "used": ("zap",), "recharging": (("zap", 1),), "treated": ("zap",),
    }  # fmt: skip
    changed = PowerState()
    setattr(changed, name, values.get(name, 1))
    assert len({PowerState(), PowerState(), changed, changed.copy()}) == 2
    assert changed.copy() == changed
