"""The sentences that open a result, and the rows that follow them."""

from dataclasses import replace
from threading import Event

import pytest

import tussle
from tests.lab.fights import fight_of, rats
from tussle.report import answers
from tussle.report.fighter_rows import fighter_rows


def den(*monsters):
    """Cy is frail, and Ann is proof against everything here."""
    hero = [
        {"name": "Ann", "agility": 9, "endurance": 9, "armor": 30},
        {"name": "Cy", "agility": 0, "endurance": 0, "abilities": {"health": 1}},
    ]
    monsters = monsters or (
        {"name": "Gnat", "attack": 0},
        {"name": "Wolf", "attack": "3d6", "count": 3},
    )
    return fight_of({"ruleset": "brawling", "hero": hero, "monster": [*monsters]})


def words(out):
    return " ".join(out.split())


def test_a_simulation_names_the_partys_chance_who_is_at_risk_and_from_what():
    found = tussle.simulate(den(), 60, jobs=1)
    chance, risk, trust = answers.of_simulation(found).split(". ")
    assert chance == "The chance of victory for the heroes is 100%: all but certain"
    assert risk.startswith("Most at risk is Cy, who dies in")
    assert risk.endswith("above all from Wolf's attack")
    assert trust.startswith("The chance is good to about 3 points either way")


def test_a_fighter_who_gives_up_is_said_to_yield():
    opening = answers.of_simulation(tussle.simulate(tussle.load("fist-fight"), 20, jobs=1))
    assert "who yields in" in opening


def test_the_threat_is_the_weapon_that_does_the_harm():
    fighters = [
        {"name": "Al", "side": "party", "priorities": ["pass"], "at": [0, 0]},
        {"name": "Bo", "wields": ["broadsword"], "skills": {"broadsword": 16}, "at": [1, 0]},
    ]
    found = tussle.simulate(fight_of({"ruleset": "close-combat", "fighter": fighters}), 10, jobs=1)
    assert "Bo's broadsword" in answers.of_simulation(found)
    assert "for the party is 0%" in answers.of_simulation(found)


def test_copies_share_a_row_and_a_number_in_a_name_makes_no_copy():
    monsters = [{"name": "Wolf", "attack": 3, "count": 3}, {"name": "R2", "attack": 3}]
    rows = fighter_rows(tussle.simulate(den(*monsters, {"name": "R3", "attack": 3}), 20, jobs=1))
    assert [row.label for row in rows] == ["Ann", "Cy", "Wolf \N{MULTIPLICATION SIGN}3", "R2", "R3"]
    assert rows[2].death == 1


@pytest.mark.parametrize(
    "line",
    [
        "sim ogre-and-wolf -n 50",
        "sim ogre-and-wolf --then ogre-and-wolf -n 50",
        "compare ogre-and-wolf --vary Wolf.count=3 -n 50",
        "balance ogre-and-wolf --vary Wolf.count --win 70 -n 50",
    ],
)
def test_the_terminal_answers_before_any_table(run, line):
    opening = words(run(*line.split()).out.split("\n\n")[1])
    for part in ("the heroes", "chance", "ost at risk is", "either way"):
        assert part in opening


def test_compare_and_balance_take_the_partys_view_unless_told_otherwise():
    assert tussle.balance(rats(), "Rat.count", win=0.7, fights=20).side == "heroes"
    assert tussle.compare(rats(), "Rat.count=3", fights=20).side == "heroes"
    assert tussle.compare(rats(), "Rat.count=3", side="monsters", fights=20).side == "monsters"


def test_a_stopped_balance_does_not_say_that_nothing_reaches_the_target():
    cancel = Event()

    def progress(done, total):
        if done >= 50:
            cancel.set()

    found = tussle.balance(
        rats(1), "Rat.count", win=0.2, fights=50, progress=progress, cancel=cancel
    )
    assert found.partial
    assert answers.of_balance(found).startswith("The search was stopped")


def test_a_report_shows_the_range_of_good_play_beside_the_win_rate(run):
    page = run("report", "ogre-and-wolf", "-n", 6000, "-j", 1, "-o", "-").out
    head = page[page.index('class="verdict"') : page.index('class="split"')]
    assert "% with good play" in head
    assert "Plan for heroes" in page


def test_a_power_is_named_as_the_threat():
    zap = {"name": "zap", "effects": [{"damage": "3d burn"}]}
    fighters = [
        {"name": "Al", "side": "party", "priorities": ["pass"], "at": [0, 0]},
        {"name": "Bo", "powers": [zap], "plan": ["use zap on Al"], "at": [3, 0]},
    ]
    found = tussle.simulate(fight_of({"ruleset": "close-combat", "fighter": fighters}), 5, jobs=1)
    assert "Bo's zap" in answers.of_simulation(found)


def test_practice_that_was_stopped_does_not_claim_that_there_is_nothing_to_find():
    found = tussle.plan(tussle.load("ogre-and-wolf"), 10, practice=10, jobs=1)
    nothing = replace(found, lines={})
    assert "no better way to play." in answers.of_plans(nothing)
    assert "before it was stopped." in answers.of_plans(replace(nothing, partial=True))
