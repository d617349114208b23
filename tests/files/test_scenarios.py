import json
import re
import shutil
import tomllib
from pathlib import Path

import jsonschema
import pytest

from scripts.references.json_schema import PUBLISHED, scenario_schema
from tests.files.helpers import FIXTURES, noted, parse, refusal, scores
from tests.forms import plain
from tussle.core.errors import FileError
from tussle.files.disk import example_names, locate
from tussle.files.scenarios import gather, parse_scenario, read_scenario
from tussle.files.toml import to_toml

DUEL = """ruleset = "close-combat"

[[fighter]]
name = "Bruno"
st = 13
at = [-1, 0]

[[fighter]]
name = "Wes"  # "quoted" [remark]
skills = { wrestling = 14 }
wields = [
    "rock",
    { name = "Oar", kind = "pole", attacks = ["sw+1 cr"] },
]
at = [0, 0]
"""


@pytest.mark.parametrize("name", example_names())
def test_an_example_reads_back_equal_from_the_toml_written_for_it(name):
    scenario = plain(name)
    assert parse(to_toml(scenario)) == scenario


def test_written_toml_keeps_a_fighters_tables_on_his_own_lines():
    written = to_toml(parse(DUEL))
    assert "skills = {wrestling = 14}\n" in written
    assert written.count("[[fighter]]") == 2


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        (
            "st = 13",
            "stt = 13",
            "line 5, fighter 'Bruno', stt: There is no key 'stt'. Did you mean 'st'?",
        ),
        ("= 14", '= "good"', "line 10, fighter 'Wes', skills.wrestling: 'good'"),
        ('"pole"', '"poll"', "line 13, fighter 'Wes', wields 'Oar', kind: "),
        ('name = "Wes"', "", "line 8, fighter 2: 'name' is missing"),
        ('"Wes"', '"bruno"', "line 9, fighter 'bruno', name: Two fighters"),
        ("close-combat", "close-kombat", "line 1, ruleset: There is no ruleset"),
        ("st = 13", "weight = 91 kg", "line 5, at 'weight = 91 kg': Something follows the value"),
        ("st = 13", "st = 13\nst = 12", "line 6, at 'st = 12': This key is given twice"),
        ('ruleset = "close-combat"', "", 'Put ruleset = "close-combat" or'),
        ("ruleset", "format = 99\nruleset", "newer Tussle"),
    ],
)
def test_a_fault_is_told_with_its_file_line_fighter_and_cure(right, wrong, message):
    told = refusal(DUEL.replace(right, wrong), "duel.toml")
    assert told.startswith("duel.toml")
    assert message in told


def test_a_missing_file_is_offered_the_nearest_example():
    with pytest.raises(FileError, match="Did you mean 'bar-brawl'"):
        read_scenario("bar-brall")


def test_a_missing_file_is_offered_its_nearest_neighbour():
    with pytest.raises(FileError, match=r"Did you mean .*porter\.gcs"):
        read_scenario(FIXTURES / "portor.gcs")


def test_a_folder_is_not_a_file(tmp_path):
    with pytest.raises(FileError, match="is a folder"):
        read_scenario(tmp_path)


def with_sheet(lines=""):
    return f'ruleset = "close-combat"\n[[fighter]]\nSheet = "porter.gcs"\n{lines}'


def test_a_sheet_is_found_beside_its_scenario_and_read_into_it(tmp_path):
    shutil.copy(FIXTURES / "porter.gcs", tmp_path)
    (tmp_path / "fight.toml").write_text(with_sheet())
    (fighter,) = plain(tmp_path / "fight.toml")["fighter"]
    assert (fighter["name"], scores(fighter)) == ("Ilse Brandvold", [13, 12, 10, 11])
    assert "sheet" not in fighter


def test_the_scenarios_fields_override_the_sheets_and_its_skills_are_added():
    lines = 'ST = 15\nname = "Ilse"\nskills = { Wrestling = 16, judo = 12 }'
    (fighter,) = parse(with_sheet(lines), folder=FIXTURES)["fighter"]
    assert (fighter["name"], scores(fighter)) == ("Ilse", [15, 12, 10, 11])
    assert fighter["skills"] == {"wrestling": 16, "judo": 12, "rugby": 12, "shortsword": 14}
    assert noted(fighter, "Overridden", "st")


def test_a_weight_in_the_scenario_withdraws_the_warning_that_the_sheet_has_none():
    scenario = with_sheet('weight = "135#"').replace("porter.gcs", "smuggler.json")
    (fighter,) = parse(scenario, folder=FIXTURES)["fighter"]
    assert fighter["weight"] == 135
    assert not noted(fighter, "WEIGHT")


def test_a_weapon_that_the_scenario_puts_away_is_still_carried():
    (fighter,) = parse(with_sheet("wields = []"), folder=FIXTURES)["fighter"]
    assert [weapon["name"] for weapon in fighter["carries"]] == ["Hanger"]


def test_a_missing_sheet_is_told_at_its_line(tmp_path):
    assert "line 3, fighter 1, sheet: There is no file" in refusal(with_sheet(), folder=tmp_path)


def test_a_sheet_is_named_even_if_its_name_is_a_word_of_the_refusal(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("character").write_text("A shopping list.")
    written = 'ruleset = "close-combat"\n[[fighter]]\nsheet = "character"'
    assert "sheet: character: This is not a character sheet" in refusal(written, folder=Path())


def test_a_windows_path_is_shown_as_it_was_typed():
    line = r'sheet = "D:\party\ilse.gcs"'
    assert f"at '{line}': A backslash" in refusal(f"[[fighter]]\n{line}")


@pytest.mark.parametrize("upload", [with_sheet(), "name,sheet\nIlse,porter.gcs\n"])
def test_an_upload_cannot_have_a_file_read(upload, monkeypatch):
    monkeypatch.chdir(FIXTURES)
    assert "cannot name another file" in refusal(upload)


def test_an_upload_finds_its_sheets_among_the_files_that_came_with_it():
    scenario = with_sheet().replace("porter", "npc/Porter").encode()
    sheets = {"porter.gcs": (FIXTURES / "porter.gcs").read_bytes()}
    (fighter,) = parse_scenario(scenario, "fight.toml", None, sheets).written()["fighter"]
    assert fighter["name"] == "Ilse Brandvold"


def test_part_of_a_scenario_may_name_a_fighter_who_is_yet_to_join():
    part = DUEL + '[[hold]]\nby = "Wes"\non = "Ada"'
    assert "no fighter 'Ada'" in refusal(part)
    assert parse_scenario(part.encode(), "part", None, whole=False).hold[0].on == "Ada"


def test_gathered_namesakes_are_told_apart():
    porter = read_scenario(FIXTURES / "porter.gcs")
    names = gather([porter, porter]).names
    assert names == ["Ilse Brandvold", "Ilse Brandvold (2)"]


def test_files_of_two_rulesets_are_not_gathered():
    with pytest.raises(FileError, match="one ruleset"):
        gather([read_scenario(FIXTURES / name) for name in ("porter.gcs", "delve.csv")])


def test_the_published_schema_is_current():
    published = json.loads(PUBLISHED.read_text(encoding="utf-8"))
    assert published == scenario_schema(), "Run: python -m scripts.references"


@pytest.fixture(scope="module")
def editor():
    schema = scenario_schema()
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


@pytest.mark.parametrize("name", example_names())
def test_the_schema_accepts_every_example(editor, name):
    editor.validate(tomllib.loads(locate(name).read_text(encoding="utf-8")))


def test_the_schema_accepts_a_sheet_and_marks_a_wrong_key(editor):
    assert editor.is_valid(tomllib.loads(with_sheet().lower()))
    assert editor.is_valid(tomllib.loads(DUEL))
    assert not editor.is_valid(tomllib.loads(DUEL.replace("st =", "stt =")))


def test_the_manual_names_every_key():
    manual = "".join(page.read_text("utf-8") for page in FIXTURES.parents[2].glob("docs/keys/*"))
    named = set(re.findall(r"(?m)^\| `(\w+)`", manual))
    forms = scenario_schema()["$defs"].values()
    assert {key for form in forms for key in form.get("properties", ())} - named == set()


def test_every_key_is_explained_by_words_by_its_choices_or_by_its_own_table():
    unexplained = {
        key
        for form in scenario_schema()["$defs"].values()
        for key, field in form.get("properties", {}).items()
        if not re.search(r"'(description|enum|\$ref)':", str(field))
    }
    assert unexplained == {"name", "st", "dx", "iq", "ht"}


@pytest.mark.parametrize(
    ("lines", "cure"),
    [
        ('[[fighter]]\nname = "Ada"\nst = true', "Give a number"),
        ('[fighter]\nname = "Ada"', "[[fighter]]"),
        ('[rulings]\nweight_cap = 4.5\n[[fighter]]\nname = "Ada"', "a whole number"),
    ],
)
def test_a_value_of_the_wrong_kind_is_told_the_right_one(lines, cure):
    assert cure in refusal(f'ruleset = "close-combat"\n{lines}')


@pytest.mark.parametrize("name", example_names())
def test_an_example_reads_as_a_users_copy_of_it_would(name):
    assert read_scenario(name).written() == parse(locate(name).read_bytes())
