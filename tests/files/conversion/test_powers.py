"""Spells, breaths, auras, afflictions, poisons and grenades arrive from a sheet ready to use."""

import json

import pytest

from tests.files.helpers import (
    fighter_in,
    gcs_item,
    gcs_mode,
    gcs_sheet,
    gcs_skill,
    misses,
    noted,
    parse,
    refusal,
    text_of,
)
from tussle.close_combat.scenario.powers.forms import PowerForm
from tussle.files.remembered_powers import RememberedPowers
from tussle.files.scenarios import gather, parse_scenario
from tussle.files.toml import to_toml

BLOCK = "Drake\nST 20; DX 12; IQ 10; HT 12. FP 12. SM +1. 600 lb.\n"
HEX = {"name": "Hex", "roll": 14, "seconds": 2, "cost": 3, "range": "yard", "resist": "Will"}
HEX |= {"lasts": 60, "upkeep": "half"}


def powers(content):
    return {
        each["name"]: {key: value for key, value in each.items() if key != "from_sheet"}
        for each in fighter_in(content).get("powers", ())
    }


def spell(name, kind="Regular", cost="3", *weapons, **more):
    return gcs_skill(name, 14, spell_class=kind, casting_cost=cost, weapons=weapons, **more)


def trait(name, *modifiers, weapons=(), **more):
    """Each modifier is its name, its remark and its level."""
    keys = ("name", "local_notes", "levels")
    rows = [dict(zip(keys, each, strict=False)) for each in modifiers]
    return {"name": name, "modifiers": rows, "weapons": weapons} | more


def breather(*modifiers, damage="3d burn"):
    mode = gcs_mode("Breath", 15, damage, "Innate Attack", ranged=True, range="20")
    return gcs_sheet(traits=[trait("Innate Attack (Burn)", *modifiers, weapons=[mode])])


def hexer():
    figures = {"casting_time": "2 sec", "duration": "1 min", "maintenance_cost": "Half"}
    return gcs_sheet(spells=[spell("Hex", resist="Will", **figures), spell("Seek Water", "Info")])


def with_a_hex():
    foundry = json.loads(text_of("smuggler.json"))
    row = {"name": "Hex", "import": "14", "class": "Regular", "cost": "3", "maintain": "Half"}
    row |= {"casttime": "2 sec", "duration": "1 min", "resist": "Will"}
    foundry["system"]["spells"] = {"00000": row}
    shared = "<name>Hex</name><level>14</level>{}"
    tags = "<class>Regular/R-Will</class><time>2 sec.</time><duration>1 min.</duration>"
    gca = shared.format(f"<ref>{tags}<castingcost>3/H</castingcost></ref>")
    grounds = shared.format(f"{tags}<costmaintain>3/Half</costmaintain>")
    scores = "".join(f"<{k}>11</{k}>" for k in ("strength", "dexterity", "intelligence", "health"))
    return {
        "GCS": hexer(),
        "Foundry": json.dumps(foundry),
        "GCA5": text_of("sergeant.gca5").replace(
            "</traits>", f"<spells><trait>{gca}</trait></spells></traits>"
        ),
        "Fantasy Grounds": f"<root><character><name>Odo</name><attributes>{scores}</attributes>"
        f"<abilities><spelllist><id-1>{grounds}</id-1></spelllist></abilities></character></root>",
        # IQ 12, -2 for a hard spell, +2 for 4 points, and +2 for Magery.
        "GCS XML": """<character version="2"><profile><name>Odo</name></profile>
            <ST>10</ST><DX>10</DX><IQ>12</IQ><HT>10</HT><advantage_list><advantage><name>Magery</name>
            <levels>2</levels><spell_bonus all_colleges="yes"><amount per_level="yes">1</amount>
            </spell_bonus></advantage></advantage_list><spell_list><spell><name>Hex</name>
            <spell_class>Regular/R-Will</spell_class><casting_cost>3</casting_cost><points>4</points>
            <maintenance_cost>Half</maintenance_cost><casting_time>2 sec</casting_time>
            <duration>1 min</duration></spell></spell_list></character>""",
        "stat block": BLOCK + "Spells: Hex-14 (cost 3/H, 2 sec, resisted by Will, lasts 1 min).",
    }


@pytest.mark.parametrize("kind", with_a_hex())
def test_a_spell_has_the_same_figures_from_every_kind_of_sheet(kind):
    assert powers(with_a_hex()[kind])["Hex"] == HEX


@pytest.mark.parametrize(
    ("written", "cost"),
    [("2#", 2), ("1 to 3", "1-3"), ("2/4/6", "2-6"), ("2-2xMagery#", "2-Magery"), ("None", 0)],
)
def test_a_cost_is_read_from_free_text(written, cost):
    assert powers(gcs_sheet(spells=[spell("Hex", cost=written)]))["Hex"]["cost"] == cost


def test_an_unclear_cost_is_reported_unless_the_spell_is_listed_with_one():
    sheet = gcs_sheet(spells=[spell("Hex", cost="2 per lb"), spell("Armor", cost="2 per DR")])
    assert noted(fighter_in(sheet), "Assumed: a cost of 2 for Hex")
    assert powers(sheet)["Armor"] == {"name": "Armor", "roll": 14}


def test_a_spell_with_dice_does_them_by_the_point_and_not_the_dice_of_its_punch():
    ball = gcs_mode("", 13, "1d burn ex/2 points", ranged=True, range="25/50")
    touch = gcs_mode("Punch", 12, "1d-3 cr +1d burn/point")
    spells = [spell("Burst", "Missile", "2-2xMagery", ball), spell("Sear", "Melee", "1-3", touch)]
    burst, sear = powers(gcs_sheet(spells=spells)).values()
    assert (burst["target"], burst["hit"], burst["range"]) == ("explosion", 13, [25, 50])
    assert burst["effects"] == [{"damage": "1d burn", "per": 2}]
    assert (sear["target"], sear["effects"]) == ("touch", [{"damage": "1d burn", "per": 1}])


@pytest.mark.parametrize(
    ("modifier", "keys"),
    [
        (("Cone", "5 yards"), {"target": "cone", "width": 5, "length": 20}),
        (("Cone", "", 3), {"width": 3}),
        (("Area Effect", "2^level radius", 3), {"target": "area", "radius": 8}),
        (("Area Effect, 4 yards", "", 1), {"radius": 4}),
        (("Explosion", "", 1), {"target": "explosion"}),
        (("Costs Fatigue", "", 2), {"cost": 2}),
        (("Takes Recharge", "15 seconds between uses, or " + "longer " * 9), {"recharge": 15}),
        (("Limited Use", "Twice per day"), {"uses": 2}),
        (("Resistible", "", 3), {"resist": "HT-3"}),
        (("Malediction 2",), {"roll": 15, "range": "table", "spell": False, "ignores_dr": True}),
        (("Aura",), {"target": "aura"}),
    ],
)
def test_a_modifier_makes_a_power_of_an_attack_which_is_then_no_longer_a_blow(modifier, keys):
    sheet = breather(modifier)
    assert keys.items() <= powers(sheet)["breath"].items()
    assert "natural" not in fighter_in(sheet)
    assert not misses(fighter_in(sheet), "Innate")


def test_what_a_power_still_lacks_is_left_out_with_the_side_that_it_favours():
    fighter = fighter_in(breather(("Cone", "5 yards"), ("Side Effect",), ("Onset", "1 minute")))
    leaves = {each["what"].partition(": ")[2]: each["leaves"] for each in fighter["omissions"]}
    assert leaves == {"Side Effect": "weaker", "Onset, 1 minute": "stronger"}


@pytest.mark.parametrize(
    "line",
    [
        "Breath (14): 3d burning. Cone 5 yards wide and 20 yards long. Costs 2 FP. Once per day.",
        "Breath (14): 3d burn, Range 20 (Cone, 5 yards; Costs Fatigue, 2 FP; Limited Use, 1/day).",
        "Traits: Burning Attack 3d (Cone, 5 yards, +100%; Costs Fatigue, 2 FP, -10%; Limited Use,"
        " 1/day, -40%; Reduced Range, 1/5, -20%) [20].",
    ],
)
def test_a_stat_block_gives_a_breath_in_its_own_words(line):
    (breath,) = powers(BLOCK + line).values()
    assert {"width": 5, "length": 20, "cost": 2, "uses": 1}.items() <= breath.items()
    assert breath["effects"] == [{"damage": "3d burn"}]
    assert "natural" not in fighter_in(BLOCK + line)


def test_an_attack_that_costs_or_drains_fatigue_is_a_power_and_no_weapon():
    block = BLOCK + "Firebolt (14): 3d burn. Range 25/50. Costs 3 FP.\nChill (12): 1d fatigue."
    bolt, chill = powers(block).values()
    assert (bolt["cost"], bolt["range"], "wields" in fighter_in(block)) == (3, [25, 50], False)
    assert chill["effects"] == [{"damage": "1d fatigue"}]
    (sting,) = fighter_in(BLOCK + "Sting (12): 1d imp + follow-up 1d fatigue.")["natural"]
    assert sting["follow_up"]["effects"] == [{"damage": "1d fatigue"}]


@pytest.mark.parametrize("remark", ["Once per day it can howl", "Costs 1 FP to use twice"])
def test_a_price_in_prose_about_something_else_does_not_limit_a_blow(remark):
    assert powers(f"{BLOCK}Claws (12): 1d+1 cut. Reach C. {remark}.") == {}


def test_a_venom_follows_its_bite_with_its_roll_and_its_cycles():
    fangs = trait("Fangs", weapons=[gcs_mode("Bite", 12, "1d imp")])
    modifiers = [("Follow-Up", "Fangs"), ("Resistible", "HT-3"), ("Cyclic (10 seconds, 5 cycles)",)]
    listed = gcs_sheet(traits=[fangs, trait("Innate Attack (Toxic)", *modifiers, levels=2)])
    typed = "Fangs (12): 1d imp + follow-up 2d toxic (HT-3 to resist; five 10-second cycles)."
    for sheet in (listed, BLOCK + typed):
        (bite,) = fighter_in(sheet)["natural"]
        assert "then" not in bite["attack"]
        assert bite["follow_up"]["resist"] == "HT-3"
        assert bite["follow_up"]["effects"] == [{"damage": "2d tox", "every": 10, "times": 5}]


def test_an_affliction_lays_on_the_condition_that_it_names_and_no_other_is_guessed():
    gaze = trait("Affliction (Gaze)", ("Paralysis",), ("Based on Will",), levels=2)
    curse = trait("Affliction (Curse)", ("Agony",), levels=1)
    gaze, curse = powers(gcs_sheet(traits=[gaze, curse])).values()
    assert (gaze["effects"], gaze["hit"]) == ([{"condition": "paralysed"}], 12 - 4)
    assert gaze["resist"] == "Will-1"
    assert curse["effects"] == [{"note": "Agony"}]


def test_a_grenade_is_an_explosion_that_is_used_up():
    mode = gcs_mode("Thrown", 13, "4d cr ex [2d]", "Throwing", ranged=True, range="35")
    sheet = gcs_sheet(equipment=[gcs_item("Egg Grenade", mode, quantity=3)])
    keys = {"hit": 13, "target": "explosion", "uses": 3, "expendable": True}
    assert keys.items() <= powers(sheet)["Egg Grenade"].items()
    assert "wields" not in fighter_in(sheet)
    assert misses(fighter_in(sheet), "fragments")


@pytest.mark.parametrize(
    ("items", "reserve"),
    [
        ([gcs_item("3 pt Powerstone")], 3),
        ([gcs_item("Powerstone (5)"), gcs_item("2-point power stone")], 5),
        ([gcs_item("Bone Charm", local_notes="A power\ritem that holds 4FP")], 4),
        ([gcs_item("Powerstone"), gcs_item("7 point Antlers")], 0),
        ([gcs_item("3 pt Powerstone", equipped=False)], 0),
    ],
)
def test_a_casters_best_store_of_energy_is_a_reserve(items, reserve):
    caster = fighter_in(gcs_sheet(equipment=items, spells=[spell("Sleep")]))
    assert caster.get("traits", []) == ([f"energy reserve {reserve}"] if reserve else [])
    assert noted(caster, "Assumed", "Energy Reserve") == bool(reserve)
    assert "traits" not in fighter_in(gcs_sheet(equipment=items))


def test_the_report_lists_unknown_powers_and_only_those_for_a_fight_are_caveats(run, tmp_path):
    (tmp_path / "odo.gcs").write_text(hexer(), "utf-8")
    assert noted(fighter_in(hexer()), "until they are given", "(Hex)")
    fighters = [{"sheet": "odo.gcs"}, {"name": "Bo"}]
    fight = tmp_path / "fight.toml"
    fight.write_text(to_toml({"ruleset": "close-combat", "fighter": fighters}), "utf-8")
    said = run("sim", fight, "--fights", 1, "--json").out
    assert "effect of Hex" in said
    assert "Seek Water" not in said


def test_a_remembered_effect_is_copied_into_every_later_import(fights_folder):
    fights_folder.mkdir()
    (fights_folder / "powers.toml").write_text("# Mine\n[[power]]\nname = 'Unused'\n", "utf-8")
    for condition in ("blind", "dazed"):
        table = {"name": "hex", "effects": [{"condition": condition}]}
        RememberedPowers().remember(PowerForm.read(table))
    assert (fights_folder / "powers.toml").read_text("utf-8").startswith("# Mine")
    imported = parse(hexer())
    assert imported["power"] == [table]
    assert not noted(imported["fighter"][0], "until they")
    assert len(gather([parse_scenario(hexer().encode(), "odo", None)] * 2).power) == 1
    (fights_folder / "powers.toml").unlink()
    assert parse(to_toml(imported))["power"] == [table]


def test_an_import_names_an_encoding_that_was_guessed_for_the_remembered_powers(fights_folder):
    fights_folder.mkdir()
    (fights_folder / "powers.toml").write_text("[[power]]\nname = 'Огненный шар'", "cp1251")
    assert noted(fighter_in(hexer()), "Windows-1251", "powers.toml")


def test_a_fault_among_the_remembered_powers_names_its_file_and_line(fights_folder):
    fights_folder.mkdir()
    (fights_folder / "powers.toml").write_text("[[power]]\nname = 'Hex'\nlasts = 'ages'", "utf-8")
    assert "powers.toml, line 3" in refusal(hexer())
