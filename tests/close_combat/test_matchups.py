"""The contests that two fighters can have, each staged in a scene of its own."""

from tests.close_combat.kit import RULESET, arena, fighter


def situations(scene):
    return {situation for situation, _, _ in RULESET.matchups(scene, 0, 1)}


def test_the_contests_of_a_pair_do_not_depend_on_whom_a_side_must_capture():
    armed, others = {"wields": ["broadsword"]}, [fighter("Cy", "b")]
    arrest = arena(armed, others=others, side=[{"name": "a", "captures": "Cy"}])
    assert situations(arrest) == situations(arena(armed, others=others))
    assert {"Holding the foe", "Holding the foe down", "Pinned"} <= situations(arrest)


def test_a_carried_weapon_is_staged_whatever_its_name():
    axe = {"name": "Axe, Great", "kind": "club", "attacks": ["sw+3 cut"]}
    assert "With the Axe, Great, a hex apart" in situations(arena({"carries": [axe]}))
