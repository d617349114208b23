"""The GM's lists have commas between their items, and a name may have a comma too."""

from tests.close_combat.kit import arena, edit, state

AXE = {"name": "Axe, Great", "kind": "club", "attacks": ["sw+3 cut"]}


def test_a_weapon_with_a_comma_in_its_name_can_be_put_in_hand():
    scene = edit(arena({"carries": [AXE]}), "Al", wields="dagger, axe, great")
    assert state(scene, "Al")["wields"] == ["dagger", "Axe, Great"]


def test_uses_can_be_set_for_a_power_with_a_comma_in_its_name():
    powers = [{"name": name, "uses": 3} for name in ("Potion, Minor", "roar")]
    scene = edit(arena({"powers": powers}), "Al", used="Potion, Minor 2, roar")
    assert state(scene, "Al")["used"] == ["Potion, Minor", "Potion, Minor", "roar"]
