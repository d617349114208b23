import re

import pytest

from tests.files.helpers import noted, parse, text_of

SCENARIO = """ruleset = "close-combat"

[[fighter]]
name = "Zoë d'Arc"
weight = "1,200 lb"
thrust = "1d-1"
wears = ["mail"]
at = [-1, 0]
hooves = true

[[fighter]]
name = "Wes"
at = [0, 0]
"""
TEXTS = {
    "scenario": SCENARIO,
    "roster": text_of("watch.csv"),
    "brawling roster": text_of("delve.csv"),
    "stat block": text_of("ferryman.txt"),
}
each_text = pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)


@each_text
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_encodings_and_line_ends_do_not_matter(text, encoding, newline):
    assert parse(text.replace("\n", newline).encode(encoding)) == parse(text)


@each_text
def test_a_windows_code_page_adds_only_a_note_that_names_it(text):
    saved, clean = parse(text.encode("cp1252")), parse(text)
    for roster in saved.keys() & {"fighter", "hero"}:
        first = saved[roster][0]
        if not text.isascii():
            assert "Windows-1252" in first["notes"].pop()
        if first.get("notes") == []:
            del first["notes"]
    assert saved == clean


@each_text
@pytest.mark.parametrize("recase", [str.upper, str.lower])
def test_letter_case_changes_only_the_case_of_names(text, recase):
    assert str(parse(recase(text))).lower() == str(parse(text)).lower()


@each_text
@pytest.mark.parametrize(
    "retype",
    [
        lambda text: re.sub(r"-(?=\d)", "\u2013", text),
        lambda text: text.replace(" ", "\xa0").replace("\xa0d'", " d'"),
        lambda text: " " + text.replace("\n", "  \n "),
        lambda text: text.replace("é", "e\u0301").replace("ë", "e\u0308"),
        lambda text: text.replace("Armor", "Armour"),
    ],
    ids=["en dashes", "hard spaces", "stray spaces", "combining accents", "armour"],
)
def test_typography_does_not_matter(text, retype):
    assert parse(retype(text)) == parse(text)


def test_a_scenario_may_have_curly_quotes():
    assert parse(re.sub('"(.*?)"', "\u201c\\1\u201d", SCENARIO)) == parse(SCENARIO)


def test_a_stat_block_may_have_curly_quotes():
    text = TEXTS["stat block"]
    assert parse(text.replace("'", "\u2019").replace('"', "\u201d")) == parse(text)


def test_tables_whose_headers_differ_in_case_are_one_list():
    assert parse(SCENARIO.replace("[[fighter]]", "[[Fighter]]", 1)) == parse(SCENARIO)


@pytest.mark.parametrize("dice", ["1d+2", "1d6+2", "D6 + 2"])
def test_dice_may_be_written_three_ways(dice):
    assert parse(SCENARIO.replace("1d-1", dice))["fighter"][0]["thrust"] == "1d6+2"


@pytest.mark.parametrize("name", ["Zoë", "Éé", "Иван", "山田太郎", "†‡§¶•★☆"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_the_shortest_file_is_read_rightly_in_any_alphabet(name, encoding):
    assert parse(f"Name,ST\n{name},12\n".encode(encoding))["fighter"][0]["name"] == name


@pytest.mark.parametrize("name", ["Иван", "Ольга Смирнова"])
def test_a_cyrillic_roster_keeps_its_names_and_says_what_was_assumed(name):
    (fighter,) = parse(f"Name,ST\n{name},12\n".encode("cp1251"))["fighter"]
    assert fighter["name"] == name
    assert noted(fighter, "Assumed", "Windows-1251")


@pytest.mark.parametrize("name", ["Zoë", "Þórðr", "Jäääär", "Conceição", "Ox ½"])
def test_a_western_name_is_not_taken_for_cyrillic(name):
    assert parse(f"Name,ST\n{name},12\n".encode("cp1252"))["fighter"][0]["name"] == name


@pytest.mark.parametrize(
    "name", ["José Muñoz", "Chloë", "Peña", "Inès", "Sméagol", "Seán", "Jesús"]
)
@pytest.mark.parametrize("roster", ["name,st\n{},12\n", "Name;ST;DX;IQ;HT\r\n{};12;11;10;10\r\n"])
def test_a_tiny_western_roster_is_not_taken_for_greek_or_baltic(name, roster):
    assert parse(roster.format(name).encode("cp1252"))["fighter"][0]["name"] == name


@pytest.mark.parametrize(
    ("weapon", "specialty"),
    [("Javelin", "spear"), ("Thrown Hatchet", "axe/mace"), ("Thrown Harpoon", "harpoon")],
)
def test_a_thrown_weapon_with_no_listed_skill_uses_thrown_weapon(weapon, specialty):
    block = f"Bo\nST 11; DX 11; IQ 10; HT 10.\n{weapon} (12): 1d+1 imp. Range 15/25."
    assert parse(block)["fighter"][0]["skills"] == {f"thrown weapon ({specialty})": 12}


@pytest.mark.parametrize(("name", "encoding"), [("Błażej", "cp1250"), ("Ángel Núñez", "cp1252")])
def test_an_encoding_that_may_be_misjudged_is_named_with_the_cure(name, encoding):
    (fighter,) = parse(f"Name,ST\n{name},12\n".encode(encoding))["fighter"]
    assert noted(fighter, "Assumed", "Windows-125", "UTF-8")
