"""Whatever the input, there is a scenario or one clear error."""

import json
import re
import tomllib
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.files.helpers import (
    FIXTURES,
    fighter_in,
    gcs_item,
    gcs_mode,
    gcs_sheet,
    parse,
    refusal,
    text_of,
)
from tests.files.test_rosters import ROWS, workbook
from tests.fuzzing import fuzzed
from tussle.core.errors import ScenarioError, TussleError
from tussle.files import importing
from tussle.files.disk import locate
from tussle.files.toml import to_toml

PATHS = [*sorted(FIXTURES.iterdir()), locate("bar-brawl"), locate("ogre-and-wolf")]
ODD = ["", "0", "-1", "0.5", "1e999", "nan", "9" * 30, "\u0663", "\xb2", "999d", "1,2", "x" * 300]
words = st.sampled_from([*ODD, *'[]{}<>&"=,;:/()-\n\t\x7f', "ST 1", "sheet", "Skills:"])
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | words | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(words, inner, max_size=2),
    max_leaves=3,
)


def check(content):
    try:
        scenario = parse(content, "given")
    except TussleError as error:
        message = str(error)
    else:
        assert parse(to_toml(scenario)) == scenario
        return
    assert message.startswith("given")
    assert "\n" not in message
    assert len(message) < 1000


@fuzzed(40)
@given(st.binary(max_size=200) | st.text(max_size=200).map(str.encode))
def test_noise(content):
    check(content)


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.name)
@fuzzed(40)
@given(data=st.data())
def test_a_file_with_some_words_changed(path, data):
    pieces = re.findall(r"\w+|\W", path.read_text(encoding="utf-8"))
    figures = [at for at, piece in enumerate(pieces) if piece[0].isdigit()]
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(pieces) - 1) | st.sampled_from(figures))
        pieces[at] = data.draw(words | st.sampled_from(pieces))
    check("".join(pieces))


def slots(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from slots(value[key])


@pytest.mark.parametrize("name", ["porter.gcs", "smuggler.json"])
@fuzzed(40)
@given(data=st.data())
def test_a_sheet_with_values_of_the_wrong_shape(name, data):
    sheet = json.loads(text_of(name))
    for owner, key in data.draw(st.lists(st.sampled_from([*slots(sheet)]), min_size=1, max_size=4)):
        owner[key] = data.draw(values)
    check(json.dumps(sheet))


@pytest.mark.parametrize(("name", "read"), [("\ud83d", "?"), ("\U0001f409", "\U0001f409")])
def test_half_an_emoji_in_a_sheet_is_replaced_and_a_whole_one_is_kept(name, read):
    sheet = json.loads(text_of("porter.gcs"))
    sheet["profile"]["name"] = f"Bo {name}"
    assert parse(json.dumps(sheet))["fighter"][0]["name"] == f"Bo {read}"


WORKBOOK = workbook(Monitor=ROWS)


@fuzzed(40)
@given(st.integers(0, len(WORKBOOK) - 1), st.binary(max_size=4))
def test_a_damaged_workbook(at, damage):
    check(WORKBOOK[:at] + damage + WORKBOOK[at + len(damage) :])


@fuzzed(40)
@given(st.dictionaries(st.text(max_size=5), st.text() | st.lists(st.integers() | st.text())))
def test_any_table_is_written_as_toml_that_reads_back_equal(table):
    scenario = {"ruleset": "any", "fighter": [table, {"skills": table}]}
    assert tomllib.loads(to_toml(scenario)) == scenario


@pytest.mark.parametrize("mark", ["\x7f", "\x1b", "\u202e"])
def test_a_control_character_in_a_sheet_is_read_as_a_space(mark):
    unknown = gcs_item(f"Odd{mark}Thing", gcs_mode("Swung", 12, "2d cut", f"Odd{mark}Work"))
    fighter = fighter_in(gcs_sheet(equipment=[unknown, gcs_item(f"Knife{mark}")]))
    (held,) = fighter["wields"]
    assert (held["name"], held["skill"]) == ("Odd Thing", "odd work skill")
    assert fighter["carries"] == ["knife"]


def test_whatever_the_rules_refuse_in_a_sheet_names_the_file(monkeypatch, tmp_path):
    monkeypatch.setattr(importing, "convert", Mock(side_effect=ScenarioError("No good.")))
    (tmp_path / "odo.gcs").write_text(gcs_sheet(), "utf-8")
    assert refusal(gcs_sheet(), "odo.gcs") == "odo.gcs: No good."
    naming = 'ruleset = "close-combat"\n[[fighter]]\nsheet = "odo.gcs"'
    assert refusal(naming, "given", tmp_path).endswith("odo.gcs: No good.")
