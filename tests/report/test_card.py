import re

import icepool
import pytest
from playwright.sync_api import sync_playwright

from tests.forms import form
from tests.lab.fights import fight_of
from tests.report.pages import ODD_NAMES, Page, odd_scenario
from tests.web.harness import launch_chromium
from tussle.core.odds import Effort
from tussle.report.documents.card import card_file
from tussle.report.documents.matchup import matchup
from tussle.table.fight import table_of
from tussle.table.opening import open_table
from tussle.table.table import Table


@pytest.fixture(autouse=True)
def in_a_hurry(monkeypatch, tmp_path):
    monkeypatch.setattr("tussle.report.documents.matchup.EFFORT", Effort(branches=300, samples=100))
    monkeypatch.setattr("tussle.report.documents.matchup.REHEARSALS", 40)
    monkeypatch.chdir(tmp_path)


def knights():
    """Long names, and many rows to each roll."""
    skills = ["broadsword", "shield", "judo", "wrestling", "brawling", "knife", "running"]
    both = {"skills": dict.fromkeys(skills, 14), "wields": ["broadsword"], "shield": 2, "dr": 3}
    fighters = [
        both | {"name": "Sir William Marmaduke of Westmorland", "side": "a", "st": 15, "dx": 11},
        both | {"name": "DAME MAUD WOLMER THE UNMOVED", "side": "b", "st": 10, "dx": 14},
    ]
    rulings = {"preset": "tempered", "defence_model": "separate"}
    return Table(form({"ruleset": "close-combat", "fighter": fighters, "rulings": rulings}))


def contest(way, action):
    return next(each for each in way.contests if each.action == action)


def test_it_prints_on_one_sheet_of_a4_or_letter_in_type_that_can_be_read():
    tables = [knights(), *map(open_table, ["three-guards", "wrestling-match", "dragon-lair"])]
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        for table in tables:
            html = card_file(matchup(table))
            assert float(re.search(r"--type: ([\d.]+)pt", html)[1]) >= 8
            page.set_content(html)
            for paper in ("A4", "Letter"):
                pages = re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))
                assert len(pages) == (2 if "matchup two-pages" in html else 1), (table.title, paper)


def test_a_challenge_has_both_sides_dice_and_their_odds():
    asha, _ = matchup(open_table("ogre-and-wolf"), "asha", "ogre").halves
    challenge = contest(asha, "volunteer Asha")
    assert [(each.who, each.score) for each in challenge.throws] == [
        ("Asha", "1d8"),
        ("Ogre", "1d4"),
    ]
    assert challenge.chance == pytest.approx((icepool.d8 > icepool.d4).probability(True))


def test_a_blow_has_its_rows_the_defence_and_the_damage():
    guard, vex = matchup(open_table("three-guards")).halves
    assert (guard.foe.name, vex.foe.name) == ("Vex", "Guard 1")
    to_hit, defence, damage = contest(guard, "kick").throws
    assert (to_hit.score, to_hit.rows) == ("10", ("Brawling 12", "\N{MINUS SIGN}2 kick"))
    assert (defence.who, damage.score) == ("Vex", "1d6")
    for way in (guard, vex):
        actions = {each.action for each in way.contests}
        assert actions >= {"attack", "grapple", "slam", "takedown", "pin", "break free", "wrest"}


def test_it_states_the_rulings_in_force(run):
    words = Page(run("card", "ogre-and-wolf", "--ruling", "floor_results=on", "-o", "-").out).words
    assert "floor_results: on" in words
    assert "current_agility: off" in words


def test_names_stay_text(run, tmp_path):
    page = Page(run("card", odd_scenario(tmp_path), "-o", "-").out)
    assert f"{ODD_NAMES[0]} against {ODD_NAMES[2]}" in page.words
    assert page.stands_alone


def test_a_second_card_gets_a_name_of_its_own(run, tmp_path):
    (tmp_path / "ogre-and-wolf-card.html").write_text("mine")
    assert "ogre-and-wolf-card-2.html" in run("card", "ogre-and-wolf").err
    assert (tmp_path / "ogre-and-wolf-card.html").read_text() == "mine"
    assert "Asha" in (tmp_path / "ogre-and-wolf-card-2.html").read_text(encoding="utf-8")


def test_a_named_file_is_replaced_only_by_force(run, tmp_path):
    (out := tmp_path / "card.html").write_text("mine")
    refused = run("card", "ogre-and-wolf", "-o", out)
    assert (refused.code, out.read_text()) == (2, "mine")
    assert "--force" in refused.err
    assert run("card", "ogre-and-wolf", "-o", out, "--force").code == 0
    assert "Asha" in out.read_text(encoding="utf-8")


def test_not_even_force_replaces_the_scenario(run, tmp_path):
    path = odd_scenario(tmp_path)
    before = path.read_bytes()
    assert run("card", path, "-o", path, "--force").code == 2
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("names", "cure"),
    [(["Asha", "Bram"], "such as Ogre"), (["Asha", "Ogr"], "Did you mean 'Ogre'?")],
)
def test_a_wrong_pair_is_refused_with_a_cure(run, tmp_path, names, cure):
    ran = run("card", "ogre-and-wolf", *names)
    assert ran.code == 2
    assert cure in ran.err
    assert not list(tmp_path.glob("*.html"))


def pair(**ann):
    fighters = [{"name": "Ann"} | ann, {"name": "Bo"}]
    return matchup(table_of(fight_of({"ruleset": "close-combat", "fighter": fighters}))).halves[0]


def test_the_defence_is_on_every_blow_even_if_only_criticals_hit():
    punch = contest(pair(dx=4), "punch")
    assert [throw.who for throw in punch.throws[:2]] == ["Ann", "Bo"]


def test_each_weapon_that_a_fighter_carries_has_its_contest():
    way = pair(
        wields=["knife"], carries=["shortsword", "bow"], skills={"bow": 14, "shortsword": 13}
    )
    assert contest(way, "attack with shortsword").throws[0].score == "13"
    assert "Bow 14" in contest(way, "shoot with bow").throws[0].rows
