"""What the sides learned in practice is shown with a simulation, and so is their practising."""

import csv

import pytest

from tests.report.pages import Page
from tussle.lab.fights import practice
from tussle.lab.workers.progress import checkpoint

pytestmark = pytest.mark.usefixtures("red_learns_to_go_all_out")

DUEL = """
ruleset = "close-combat"
fighter = [{ name = "Al", side = "red", st = 14 }, { name = "Bo", side = "blue" }]
"""
FOE = 'ruleset = "close-combat"\nfighter = [{ name = "Cy", side = "green" }]'


@pytest.fixture
def red_learns_to_go_all_out(practised, monkeypatch, tmp_path):
    def practise(fight):
        checkpoint()
        return {"red": 1}

    monkeypatch.setattr(practice, "_practised", practise)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "duel.toml").write_text(DUEL)
    (tmp_path / "foe.toml").write_text(FOE)


@pytest.mark.parametrize(
    ("day", "fights"),
    [([], ["this fight"]), (["--then", "foe.toml", "--side", "red"], ["fight 1", "fight 2"])],
)
def test_the_text_the_report_and_the_csv_say_what_was_learned(run, tmp_path, day, fights):
    text = run("sim", "duel.toml", "-n", 10, *day, "--csv", "sim.csv").out
    run("report", "duel.toml", "-n", 10, *day, "-o", "report.html")
    report = Page((tmp_path / "report.html").read_text("utf-8")).words
    for which in fights:
        sentence = f"While practising for {which}, red learned to attack all-out."
        assert sentence in text
        assert sentence in report
    rows = csv.DictReader((tmp_path / "sim.csv").read_text("utf-8-sig").splitlines())
    learned = [(row["side"], row["value"]) for row in rows if row["measure"] == "learned"]
    assert learned == [("red", "attack all-out")] * len(fights)


@pytest.mark.parametrize("options", [["-n", 1], ["--retell", 0]])
def test_a_terminal_says_that_the_sides_are_practising(run, monkeypatch, options):
    monkeypatch.setattr("tussle.cli.lab.monitoring.REDRAW", -1)
    for name, value in {"TTY_COMPATIBLE": "1", "TTY_INTERACTIVE": "1", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)
    assert "practising" in run("sim", "duel.toml", *options).err
    assert "practising" not in run("sim", "duel.toml", *options, "--ruling", "practice=false").err
