"""What a party remembers at the command line and in Python."""

import os
import shutil
import warnings
from pathlib import Path

import pytest

import tussle
from tests.campaign.kit import DEN, ROAD, read, road, written
from tests.forms import form
from tussle.campaign.joining import day
from tussle.campaign.party_file import PartyFile
from tussle.files import writing
from tussle.files.scenarios import read_scenario

FORMATS = Path(__file__).parent.parent / "formats"


def fought(scenario, *orders, save):
    fight = tussle.load(scenario)
    for order in orders:
        fight.overrule(order)
    fight.save(save)
    return fight


def test_the_dead_stay_dead_through_a_partys_file_and_through_the_fights_between(run):
    road("set Bram alive no", save="road.jsonl")
    run("import", "road.jsonl", "-o", "party.toml")
    run("import", "party.toml", "--against", written(DEN, "den.toml"), "-o", "second.toml")
    fought("second.toml", "set Wolf alive no", save="second.jsonl")
    ran = run("import", "second.jsonl", "--against", "first.toml", "-o", "third.toml")
    assert "Bram is dead, and is left out." in ran.words
    assert list(tussle.load("third.toml").fighters) == ["Asha", "Ogre"]
    (later,) = day(read_scenario("third.toml"), [form(ROAD)], "heroes")
    assert [each.name for each in later.scenario.hero] == ["Asha"]


def test_one_who_was_removed_from_the_fight_goes_on_in_python_too():
    recovery = tussle.recover(road("remove Bram"))
    assert "Bram was removed from this fight, and stays in the party." in recovery.log
    assert list(recovery.next_fight(written(DEN, "den.toml")).fighters) == ["Asha", "Bram", "Wolf"]


def test_a_fight_is_known_again_after_it_is_saved_under_another_name(run):
    road(save="road.jsonl")
    run("import", "road.jsonl", "-o", "party.toml")
    tussle.load("road.jsonl").save("laptop.jsonl")
    assert "has already taken in" in run("party", "party.toml", "--take-in", "laptop.jsonl").err


@pytest.mark.parametrize("saved", ["1/brawling", "1/close-combat", "2/brawling", "2/close-combat"])
def test_a_fight_that_a_release_saved_is_the_same_fight_once_it_is_converted(saved):
    shutil.copy(FORMATS / f"{saved}.jsonl", "old.jsonl")
    old = tussle.load("old.jsonl")
    old.save("new.jsonl")
    assert tussle.load("new.jsonl")._table.identity == old._table.identity
    assert old._table.as_begun().identity != old._table.identity


def test_saving_over_a_party_takes_the_fight_in_and_keeps_its_newer_sheet(run):
    tussle.recover(road()).save("party.toml")
    den = tussle.recover(tussle.load("party.toml")).next_fight(written(DEN, "den.toml"))
    newer = written({"ruleset": "brawling", "hero": [{"name": "Bram", "physique": 7}]}, "b.toml")
    run("party", "party.toml", "--sheet", newer, "--yes")
    den.overrule("set Wolf alive no")
    tussle.recover(den).save("party.toml", overwrite=True)
    assert read("party.toml")["hero"][1]["physique"] == 7
    assert "Fights taken in: The road; The den." in run("party", "party.toml").words


def test_forcing_an_old_fight_over_a_party_says_what_it_undoes_and_keeps_it(run):
    fight = road(save="road.jsonl")
    run("import", "road.jsonl", "-o", "party.toml")
    rested = run("party", "party.toml", "--rest", "1 day").words
    assert "Asha: agility 4 of 4, endurance 4 of 4" in rested
    with pytest.warns(UserWarning, match="undone, up to: Rested 1 day|is kept in"):
        tussle.recover(fight).save("party.toml", overwrite=True)
    assert "Rested 1 day" in run("party", "party.toml", "--versions").out.splitlines()[0]
    assert "endurance 4 of 4" in run("party", "party.toml", "--restore", "1").words


def test_a_party_that_was_loaded_before_a_change_says_what_saving_it_undoes(run):
    tussle.recover(road()).save("party.toml")
    with warnings.catch_warnings(action="error"):
        tussle.recover(tussle.load("party.toml"), rest="1m").save("party.toml", overwrite=True)
    loaded = tussle.load("party.toml")
    run("party", "party.toml", "--away", "Bram")
    with pytest.warns(UserWarning, match="undone, up to: Bram went away|is kept in"):
        tussle.recover(loaded, rest="1h").save("party.toml", overwrite=True)
    assert "Bram: away" in run("party", "party.toml", "--restore", "1").words


def test_a_version_that_is_brought_back_is_labelled_so_until_the_next_change(run):
    tussle.recover(road()).save("party.toml")
    run("party", "party.toml", "--away", "Bram")
    for _ in range(3):  # each brings back the version before it
        run("party", "party.toml", "--restore", "1")
    file = PartyFile(Path("party.toml"))
    assert file.read().party.last_change == "Brought back: Took in The road"
    run("party", "party.toml", "--away", "Asha")
    assert file.read().party.last_change == "Asha went away"


def test_a_party_that_has_fought_no_fight_is_kept_too_when_a_scenario_replaces_it(run):
    written({"ruleset": "brawling", "hero": ROAD["hero"]}, "party.toml")
    run("party", "party.toml", "--away", "Bram")
    ran = run("import", written(ROAD, "road.toml"), "-o", "party.toml", "--force")
    assert "The party as it was is kept" in ran.words


def test_a_fight_from_elsewhere_is_taken_in_only_with_yes_and_raises_nobody(run):
    tussle.recover(road("set Bram alive no")).save("party.toml")
    fought("first.toml", "set Ogre alive no", save="other.jsonl")
    command = ("party", "party.toml", "--take-in", "other.jsonl")
    assert "Bram is in this fight, but is dead, and will stay so." in run(*command).err
    assert "Bram: dead" in run(*command, "--yes").words


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nobody"], "There is no file 'nobody', and no such party"),
        (["first.toml"], "It has 2 sides. Put all of a party on one side."),
        (["party.toml", "--away", "Brom"], "Did you mean 'Bram'?"),
        (["party.toml", "--back", "Bram"], "Bram is with the party already."),
        (["party.toml", "--restore", "3"], "There is no earlier version 3."),
        (["party.toml", "--away", "Bram", "--rest", "1h"], "Give one at a time."),
        (["party.toml", "--keep", "iq"], "Add --sheet FILE."),
        (["party.toml", "--take-in", "first.toml"], "The fight is not over"),
        (["party.toml", "--sheet", "bar-brawl"], "is for close-combat"),
        (["roster.csv", "--away", "Ann"], "It is a sheet or a roster."),
        (["newer.toml"], "Upgrade Tussle"),
        (["edited.toml"], "'outcome' is missing"),
    ],
)
def test_what_cannot_be_done_to_a_party_is_refused_with_its_cause(run, arguments, message):
    tussle.recover(road()).save("party.toml")
    before = Path("party.toml").read_bytes()
    written(read("party.toml") | {"party": {"format": 3}}, "newer.toml")
    written(read("party.toml") | {"party": {"fights": [{"id": "a", "title": "b"}]}}, "edited.toml")
    Path("roster.csv").write_text("name,side,st\nAnn,us,11\n")
    ran = run("party", *arguments)
    assert (ran.code, message in ran.err) == (2, True), ran.err
    assert Path("party.toml").read_bytes() == before


@pytest.mark.skipif(os.name == "nt", reason="Windows asks for a privilege to make a link")
def test_a_party_that_is_being_written_is_locked_under_a_link_to_it_too(monkeypatch):
    tussle.recover(road()).save("party.toml")
    Path("link.toml").symlink_to("party.toml")
    monkeypatch.setattr(writing, "LOCK_SECONDS", 0)
    linked = PartyFile(Path("link.toml"))
    with writing.locked(Path("party.toml")), pytest.raises(tussle.FileError, match="Another prog"):
        linked.save(linked.read().party)
