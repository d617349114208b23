"""The commands that only look: actions, odds, show and rules."""

import subprocess
import sys

import pytest

import tussle
from tests.forms import plain
from tussle.cli.dispatch import COMMANDS
from tussle.files.disk import example_names
from tussle.files.toml import to_toml
from tussle.rulesets import NAMES, ruleset_named


@pytest.mark.parametrize("example", example_names())
def test_every_example_is_shown_with_all_its_fighters(run, example):
    shown = run("show", example)
    assert all(
        each["name"] in shown.words for each in run("show", example, "--json").json["fighters"]
    )


def test_show_publishes_the_statistics_that_were_read(run):
    bruno = run("show", "bar-brawl", "--json").json["fighters"][0]
    wanted = {"name": "Bruno", "st": 13, "dx": 11, "iq": 10, "ht": 12, "weight_lb": 200}
    assert bruno.items() >= (wanted | {"skills": {"brawling": 13}}).items()


def test_an_estimate_is_shown_before_the_fighters_and_other_notes_after(run, tmp_path):
    scenario = plain("bar-brawl")
    scenario["fighter"][1]["notes"] = ["No shield.", "Weight estimated at 160 lb."]
    alert = {"kind": "estimate", "key": "weight", "text": "Weight estimated at 160 lb."}
    scenario["fighter"][1]["alerts"] = [alert]
    (tmp_path / "noted.toml").write_text(to_toml(scenario), "utf-8")
    shown = run("show", tmp_path / "noted.toml").words
    assert shown.index("! Wes: Weight") < shown.index("Tactics") < shown.index("Wes: No shield")


def test_a_weight_that_the_scenario_leaves_out_is_noted(run, tmp_path):
    assert run("show", "bar-brawl", "--json").json["notes"] == []
    scenario = plain("bar-brawl")
    del scenario["fighter"][0]["weight"]
    (tmp_path / "light.toml").write_text(to_toml(scenario), "utf-8")
    [note] = run("show", tmp_path / "light.toml", "--json").json["notes"]
    assert note.startswith("Bruno: weight is not given")


def test_odds_publish_each_outcome_with_every_fighters_state(run):
    outcomes = run("odds", "bar-brawl", "grapple Wes", "--as", "bruno", "--json").json["outcomes"]
    assert sum(outcome["p"] for outcome in outcomes) == pytest.approx(1, abs=1e-12)
    assert {tuple(each["fighters"]["Wes"]["held_by"]) for each in outcomes} == {(), ("Bruno",)}


@pytest.mark.parametrize(
    ("defence", "retreat", "scores"),
    [
        ("parry", "no", "Score 13 Score 14 "),  # Wrestling 14
        ("parry", "yes", "retreat +3 Score 13 Score 17 "),
        ("dodge", "no", "Score 13 Score 5 "),  # Move, from DX 12 and HT 11
        ("none", "no", "Score 13 Bruno"),
    ],
)
def test_the_rows_shown_are_those_that_the_odds_come_from(run, defence, retreat, scores):
    chosen = ("--choose", f"defence={defence}", "--choose", f"retreat={retreat}")
    assert scores in run("odds", "bar-brawl", "punch Wes", *chosen).words


def test_a_ruling_on_the_command_line_changes_the_odds(run):
    words = ("odds", "ogre-and-wolf", "attack", "Asha", "--json")
    assert run(*words).json["chance"] != run(*words, "--ruling", "floor_results=on").json["chance"]


def test_all_adds_the_refusals_with_their_reasons(run):
    legal = run("actions", "bar-brawl", "--as", "Bruno", "--json").json["actions"]
    every = run("actions", "bar-brawl", "--as", "Bruno", "--all", "--json").json["actions"]
    assert legal == [each for each in every if each["legal"]] != every
    reason = next(each["refusal"] for each in every if each["action"] == "pin Wes")
    assert reason in run("actions", "bar-brawl", "--as", "Bruno", "--all").words


def test_a_fight_saved_inside_an_action_is_looked_at_from_before_it(run, tmp_path):
    fight = tussle.load("ogre-and-wolf")
    fight.save(saved := tmp_path / "saved")
    fight.play("attack Bram")
    found = run("odds", saved, "attack Asha", "--json").json
    assert (
        found["outcomes"] == run("odds", "ogre-and-wolf", "attack Asha", "--json").json["outcomes"]
    )
    assert "in the middle of 'attack Bram'" in found["notes"][0]
    assert "Waiting for" in run("show", saved).out


@pytest.mark.parametrize(
    ("words", "cure"),
    [
        (["ods"], "Did you mean 'odds'"),
        (["show", "bar-brwl"], "bar-brawl"),
        (["show", "bar-brawl", "--ruling", "weight_cap"], "KEY=VALUE"),
        (["show", "bar-brawl", "--ruling", "wieght_cap=4"], "Did you mean 'weight_cap'"),
        (["actions", "bar-brawl", "--as", "Wez"], "Did you mean 'Wes'"),
        (["odds", "bar-brawl", "pin Wes", "--as", "Bruno"], "bar-brawl: "),
        (["odds", "bar-brawl", "punch Wes", "--choose", "defnce=none"], "'defence'"),
        (["odds", "bar-brawl", "punch Wes", "--choose", "defence=block"], "never open"),
        (["rules", "herosim"], "Did you mean 'heroism'"),
        (["play", "bar-brawl", "--save", "no/such/folder/fight"], "a folder that exists"),
    ],
)
def test_bad_input_exits_2_with_one_message(run, words, cure):
    refused = run(*words)
    assert (refused.code, refused.out, refused.err.count("\n")) == (2, "", 1)
    assert cure in refused.err


@pytest.mark.parametrize("name", NAMES)
def test_each_topic_is_shown_with_its_rulings_and_their_origins(run, name):
    for key, topic in ruleset_named(name).topics().items():
        shown = run("rules", key, "--ruleset", name).words
        assert topic.title in shown
        for ruling in topic.rulings:
            assert " ".join([ruling.origin, *ruling.text.split()]) in shown


@pytest.mark.parametrize("name", NAMES)
def test_the_index_has_switches_presets_and_tactics_and_a_switch_finds_its_topic(run, name):
    ruleset, index = ruleset_named(name), run("rules", name).words
    keys = [switch.key for switch in ruleset.switches]
    assert all(word in index for word in (*keys, *ruleset.presets, *ruleset.tactics))
    assert all(key in run("rules", key).words for key in keys)


def test_help_lists_every_command(run):
    listed = run("--help").words.split()
    assert all(command in listed for command in COMMANDS)


def test_odds_start_without_the_heavy_libraries():
    command = [sys.executable, "-Ximporttime", "-m", "tussle", "odds", "bar-brawl", "punch Wes"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    assert not {"fastapi", "prompt_toolkit", "filelock", "openpyxl", "chardet"} & set(imports)


def test_the_actions_of_an_ambush_are_those_of_the_first_who_is_not_surprised(run):
    assert "Wren cannot act yet, so this is for Reiver 1." in run("actions", "ford-ambush").words
