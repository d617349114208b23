import json
import signal
from dataclasses import astuple

import pytest

from tussle.lab.counts import tally
from tussle.report.phrases import percent, quantile


@pytest.fixture
def tussle(run):
    return lambda line: astuple(run(*line.split()))


@pytest.fixture
def short(tmp_path, monkeypatch):
    hero = '{ name = "Asha", tactics = "protective" }'
    scenario = f'ruleset = "brawling"\nhero = [{hero}]\nmonster = [{{ name = "Rat", attack = 3 }}]'
    (tmp_path / "short.toml").write_text(scenario, encoding="utf-8")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("sim ogre-and-wolf -n 50", "fights turns wins undecided seed compiled elapsed"),
        ("sim ogre-and-wolf --retell 2", "steps winner ending"),
        ("solve short.toml", "wins undecided states"),
        ("advise ogre-and-wolf --rollouts 50", "who options"),
        ("compare ogre-and-wolf --vary Asha.armor=+1 -n 50", "baseline changes"),
        ("balance ogre-and-wolf --vary Wolf.count --win 50 -n 50", "best reached trials"),
    ],
)
def test_each_command_prints_json_or_text_that_names_the_tactics(tussle, line, keys, short):
    code, out, _ = tussle(f"{line} --json")
    assert code == 0
    assert json.loads(out).keys() >= set(keys.split())
    code, out, _ = tussle(line)
    assert code == 0
    assert "protective (Asha)" in " ".join(out.split())


def test_precision_is_in_percentage_points(tussle):
    _, out, _ = tussle("sim ogre-and-wolf --precision 2 --json")
    low, high = json.loads(out)["intervals"]["heroes"]
    assert 0.015 < (high - low) / 2 <= 0.02


def test_a_ruling_reaches_the_simulation(tussle):
    usual, ruled = (
        json.loads(tussle(f"sim ogre-and-wolf -n 300 --json {ruling}")[1])["wins"]
        for ruling in ("", "--ruling floor_results=true")
    )
    assert ruled["heroes"] > usual["heroes"]


def test_ctrl_c_prints_the_results_so_far_marked_as_partial(tussle, monkeypatch):
    add = tally.Tally.add

    def interrupted(*tallies):
        add(*tallies)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(tally.Tally, "add", interrupted)
    before = signal.getsignal(signal.SIGINT)
    code, out, _ = tussle("sim ogre-and-wolf -n 1000000000 --jobs 1")
    assert code == 130
    assert out.startswith("PARTIAL")
    assert signal.getsignal(signal.SIGINT) is before


def test_a_name_with_brackets_stays_text(tussle, tmp_path, monkeypatch):
    scenario = 'ruleset = "brawling"\nhero = [{ name = "[/b]Ann" }]\n'
    (tmp_path / "f.toml").write_text(scenario + 'monster = [{ name = "[red]", attack = "d6" }]')
    monkeypatch.chdir(tmp_path)
    for line in ("sim f.toml -n 5", "sim f.toml --retell 0", "advise f.toml --rollouts 5"):
        assert "[/b]Ann" in tussle(line)[1]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("sim ogre-and-wolf -n 0", "whole number from 1"),
        ("sim ogre-and-wolf --retell -1", "whole number from 0"),
        ("solve dragon-lair --max-states 20", "tussle sim"),
        ("advise ogre-and-wolf --seconds 0", "above 0"),
        ("compare ogre-and-wolf", "--vary"),
        ("balance ogre-and-wolf --vary Wolf.count --win 0.75", "75% or 0.75%"),
        ("balance ogre-and-wolf --vary Wolf.count --win most", "percentage"),
    ],
)
def test_bad_input_gets_one_message(tussle, line, complaint):
    code, out, err = tussle(line)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert complaint in err


def test_a_rare_outcome_is_never_shown_as_impossible():
    shown = [percent(chance) for chance in (0, 0.0001, 0.5, 0.9999, 1)]
    assert shown == ["0.0%", "<0.1%", "50.0%", ">99.9%", "100.0%"]


def test_quantiles_of_a_histogram():
    assert [quantile({1: 1, 5: 8, 9: 1}, part) for part in (0.1, 0.5, 0.95)] == [1, 5, 9]


def test_a_retold_fight_is_a_line_a_turn_unless_the_working_is_asked_for(run):
    steps = run("sim", "bar-brawl", "--retell", 0, "--json").json["steps"]
    turns = {(step["round"], step["actor"]) for step in steps}
    brief = run("sim", "bar-brawl", "--retell", 0).out
    assert "3d6" not in brief
    assert brief.count("\n") <= len(turns) + 10
    assert steps[1]["summary"] in " ".join(brief.split())
    assert "3d6" in run("sim", "bar-brawl", "--retell", 0, "--working").out


def test_ctrl_c_ends_a_card_in_the_middle_of_a_contest(tussle, monkeypatch, request):
    was = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, was))

    def interrupted(*_, **__):
        signal.raise_signal(signal.SIGINT)
        pytest.fail("The odds went on.")

    monkeypatch.setattr("tussle.report.documents.matchup.odds", interrupted)
    assert tussle("card ogre-and-wolf -o -") == (
        130,
        "",
        "tussle: Stopped before there was a result.\n",
    )


@pytest.mark.parametrize("line", ["compare", "balance --win 50"])
def test_versions_of_a_day_are_counted_in_days(tussle, line, short):
    line += " short.toml --vary Asha.armor=1,2 -n 5"
    assert "5 fights each" in tussle(line)[1]
    assert "5 days each" in tussle(f"{line} --then short.toml")[1]


def test_a_retold_fight_publishes_its_rows_without_the_marks_that_seats_need(tussle):
    steps = json.loads(tussle("sim ogre-and-wolf --retell 0 --json")[1])["steps"]
    workings = [event["working"] for step in steps for event in step["events"] if "total" in event]
    assert {key for each in workings for key in each} == {"who", "title", "rule", "dice", "rows"}
    rows = [row for each in workings for row in each["rows"]]
    assert {key for row in rows for key in row} == {"label", "amount", "rule"}
