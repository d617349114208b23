"""Other people's sheets, where they lie beside the checkout, against the figures that GCS saved."""

import json
import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

import tussle
from tests.files.helpers import noted
from tussle.close_combat.ruleset import RULESET
from tussle.files.scenarios import read_scenario
from tussle.files.toml import to_toml

FOLDER = Path(__file__).parents[3] / "shared" / "encounters" / "sheets"
SHEETS = sorted(FOLDER.glob("*.gcs"))
WOUNDING = re.compile(
    r"(?:(\d+)d)?([+-]?\d+)?(?:\([\d.]+\))? (cr|cut|imp|pi|burn|cor|tox)\b(?!.*/)"
)
TYPES = {"cr": "crushing", "cut": "cutting", "imp": "impaling", "pi": "piercing"}
TYPES |= {"burn": "burning", "cor": "corrosive", "tox": "toxic"}
PARTS = {"torso": "torso", "vitals": "vitals", "groin": "groin", "neck": "neck", "face": "face"}
PARTS |= {"eye": "eyes", "arm": "arms", "hand": "hands", "leg": "legs", "foot": "feet"}
PARTS |= {"skull": "skull", "brain": "skull"}

pytestmark = pytest.mark.skipif(not SHEETS, reason="the sheets are not beside this checkout")
each_sheet = pytest.mark.parametrize("path", SHEETS, ids=lambda path: path.stem)


def saved(path):
    return json.loads(path.read_bytes())


@cache
def entry(path):
    return read_scenario(path)["fighter"][0]


@cache
def profile(path):
    return RULESET.profile(RULESET.set_up({"ruleset": RULESET.name, "fighter": [entry(path)]}), 0)


def rows(listed):
    for row in listed:
        if not row.get("disabled"):
            yield row
            yield from rows(row.get("children", ()))


def rated_attacks(path):
    """Each visible attack that has a level and wounds: its names, its level, its dice and type."""
    sheet = saved(path)
    for key in ("traits", "skills", "spells", "equipment"):
        for row in rows(sheet.get(key, ())):
            for weapon in row.get("weapons", ()):
                calc = weapon.get("calc", {})
                damage = WOUNDING.match(calc.get("damage", ""))
                if damage and calc.get("level") and not weapon.get("hide"):
                    dice = (f"{damage[1]}d6" if damage[1] else "") + (damage[2] or "")
                    yield (
                        row.get("name") or row["description"],
                        calc["level"],
                        dice,
                        TYPES[damage[3]],
                    )


def test_nineteen_attacks_in_twenty_match_their_sheet_and_the_rest_are_named():
    matched = Counter()
    for path in SHEETS:
        fighter = profile(path)
        for owner, level, dice, harm in rated_attacks(path):
            found = any(
                (each["level"], each["damage"]) == (level, dice) and each["type"].endswith(harm)
                for each in fighter["attacks"]
            )
            matched[found] += 1
            assert found or any(owner in each for each in fighter["left_out"]), (path.stem, owner)
    assert matched[True] >= 0.95 * matched.total() > 0


@each_sheet
def test_scores_and_load_are_those_that_were_saved(path):
    sheet, fighter = saved(path), profile(path)
    values = {row["attr_id"]: row.get("calc", {}).get("value") for row in sheet["attributes"]}
    for key in ("st", "dx", "iq", "ht", "hp", "basic_speed"):
        assert fighter[key] == values[key] or noted(entry(path), "Assumed", "hit points"), key
    weights = (row["calc"]["extended_weight"] for row in sheet.get("equipment", ()))
    pounds = sum(float(each.removesuffix(" lb").replace(",", "")) for each in weights)
    assert fighter["load"] == pytest.approx(pounds, abs=0.01)


@each_sheet
def test_dr_is_that_which_was_saved(path):
    dr = profile(path)["dr"]
    for place in saved(path)["settings"]["body_type"]["locations"]:
        if (part := PARTS.get(place["id"])) in dr:
            bone = entry(path).get("skull_dr", 2) if part == "skull" else 0
            assert dr[part] + bone == place["calc"]["dr"].get("all", 0), part


def fought(tmp_path, fights, *fighters):
    path = tmp_path / "fight.toml"
    path.write_text(to_toml({"ruleset": RULESET.name, "fighter": list(fighters)}), "utf-8")
    return tussle.simulate(tussle.load(path), fights=fights, seed=1, jobs=1)


def test_a_mobile_creature_of_st_20_beats_an_unarmed_man_nine_times_in_ten(tmp_path):
    strong = [path for path in SHEETS if profile(path)["st"] >= 20]
    mobile = [path for path in strong if profile(path)["move"] or profile(path)["air_move"]]
    wins = {
        path.stem: fought(tmp_path, 20, entry(path) | {"side": "it"}, {"name": "Man"}).wins["it"]
        for path in mobile
    }
    weak = {name: count for name, count in wins.items() if count < 18}
    assert len(weak) <= 0.05 * len(wins), weak


@each_sheet
def test_a_mirror_match_is_decided_or_the_result_says_why_not(path, tmp_path):
    twins = [entry(path) | {"name": name} for name in "AB"]
    if fought(tmp_path, 4, *twins).undecided:  # most never are, and need no longer look
        result = fought(tmp_path, 30, *twins)
        assert result.undecided <= 15 or any("can hurt" in each for each in result.caveats)
