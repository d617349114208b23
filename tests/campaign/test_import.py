"""tussle import, given a finished fight or a party."""

from pathlib import Path

import pytest

import tussle
from tests.campaign.kit import ASHA, DEN, ROAD, after, read, road, written


def pools(name, who="Asha"):
    state = tussle.load(name).fighters[who]
    return state["agility"], state["endurance"], state["mortal_wounds"]


def test_the_next_fight_has_the_survivors_as_they_were_left_and_names_the_dead(run):
    road("set Asha mortal_wounds 2", "set Bram alive no", save="road.jsonl")
    ran = run("import", "road.jsonl", "--side", "Heroes", "--against", written(DEN, "den.toml"))
    assert "Bram is dead, and is left out." in ran.words
    assert "Asha: agility 0 of 4, endurance 1 of 4, mortally wounded (2)" in ran.words
    assert list(tussle.load("road-next.toml").fighters) == ["Asha", "Wolf"]
    assert pools("road-next.toml") == (0, 1, 2)


def test_with_no_next_fight_the_party_is_written_alone_and_can_rest_and_go_on_later(run):
    road(save="road.jsonl")
    run("import", "road.jsonl", "--rest", "5 min")
    assert "monster" not in read("road-party.toml")
    assert pools("road-party.toml") == (4, 1, 0)
    written(DEN, "den.toml")
    run("import", "road-party.toml", "--rest", "a night", "--against", "den.toml", "-o", "2.toml")
    assert pools("2.toml") == (4, 4, 0)


def test_a_party_takes_the_places_that_a_fight_has_for_it_with_no_more_said(run):
    road(save="road.jsonl")
    run("import", "road.jsonl")
    run("import", "road-party.toml", "--against", "first.toml", "-o", "again.toml")
    assert list(tussle.load("again.toml").fighters) == ["Asha", "Bram", "Ogre"]
    assert pools("again.toml") == (0, 1, 0)


def test_printed_the_scenario_is_all_that_standard_output_holds(run):
    road(save="road.jsonl")
    ran = run("import", "road.jsonl", "--rest", "1m", "-o", "-")
    Path("piped.toml").write_text(ran.out, "utf-8")
    assert pools("piped.toml") == (4, 1, 0)
    assert "Asha regains 4 agility." in ran.err


def test_what_the_gm_changed_in_the_fight_goes_on_too(run):
    road("set Asha armor 5", "set Bram grip two-handed", "ruling floor_results on", save="r.jsonl")
    ran = run("import", "r.jsonl", "--against", written(DEN, "den.toml"))
    asha, bram = (following := read("r-next.toml"))["hero"]
    assert (asha["armor"], bram["grip"]) == (5, "two-handed")
    assert "floor_results" in following["rulings"]
    assert "In 'The den' the party's [rulings] still hold" in ran.words


def test_several_files_of_foes_make_one_fight(run):
    road(save="road.jsonl")
    run("import", "road.jsonl", "--against", written(DEN, "den.toml"), "--against", "den.toml")
    assert list(tussle.load("road-next.toml").fighters) == ["Asha", "Bram", "Wolf", "Wolf (2)"]


NAMESAKE = DEN | {"monster": [{"name": "asha", "attack": "d8"}]}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["road.jsonl", "--side", "heros"], "There is no side 'heros'. Did you mean 'heroes'?"),
        (["road.jsonl", "--side", "monsters"], "Nobody on the side 'monsters' can go on."),
        (["open.jsonl"], "open.jsonl: The fight is not over: it is Ogre's turn."),
        (["first.toml", "--rest", "1h"], "The fight is not over"),
        (["road.jsonl", "--against", "bar-brawl"], "plays brawling, and 'Bar brawl' is for close"),
        (["road.jsonl", "--against", "namesake.toml"], "'asha' is in the party, and 'The den' has"),
        (["road.jsonl", "--against", "empty.toml"], "The party has nobody to fight"),
        (["road.jsonl", "--rest", "8"], "'8' is not a length of rest."),
        (["road.jsonl", "open.jsonl"], "A party goes on from one file"),
        (["road.jsonl", "-o", "first.toml"], "first.toml already exists."),
        (["road.jsonl", "-o", "road.jsonl", "--force"], "is one of the files being read"),
    ],
)
def test_what_cannot_go_on_is_refused_with_its_cause_and_nothing_is_written(
    run, arguments, message
):
    road(save="road.jsonl")
    after(ROAD, "set Asha agility 1", save="open.jsonl")
    written(NAMESAKE, "namesake.toml")
    written({"ruleset": "brawling", "hero": [ASHA]}, "empty.toml")
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    ran = run("import", *arguments)
    assert (ran.code, message in ran.err) == (2, True), ran.err
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == before
