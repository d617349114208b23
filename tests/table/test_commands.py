import random
from unittest.mock import Mock

import pytest
from markdown_it import MarkdownIt

from tests.forms import form
from tests.table.steps import finish_action, play_on, to_a_roll, view
from tussle import IllegalActionError, TussleError
from tussle.core.odds import states
from tussle.core.records import Rolled
from tussle.files.disk import example_names
from tussle.table import narration
from tussle.table.gm import commands
from tussle.table.gm.command_words import overrule
from tussle.table.menu import odds_of
from tussle.table.opening import open_table
from tussle.table.table import Table


def state(table, name):
    return states(table.ruleset, table.scene)[name]


def profile(table, name):
    return table.ruleset.profile(table.scene, table.fighter(name))


def rolls_with(table, label):
    events = [event for step in narration.told_steps(table) for event in step.events]
    workings = [event.working for event in events if isinstance(event, Rolled)]
    return [each for each in workings if label in (row.label for row in each.rows)]


@pytest.mark.parametrize(
    ("example", "command"),
    [
        ("bar-brawl", "mod +2 high ground"),
        ("bar-brawl", "scene -2 darkness for Wes"),
        ("bar-brawl", "set Wes hp 3"),
        ("bar-brawl", "set wes ST = 15"),
        ("bar-brawl", "give Bruno"),
        ("bar-brawl", "ruling weight_cap=4"),
        ("bar-brawl", "add Wes"),
        ("bar-brawl", 'add name = "Ada", side = "locals", st = 9, dx = 12, ht = 10'),
        ("bar-brawl", "remove Wes"),
        ("ogre-and-wolf", "set Asha mortal wounds = 1"),
        ("ogre-and-wolf", "set Asha abilities.blade d12"),
        ("ogre-and-wolf", "give Wolf"),
        ("ogre-and-wolf", 'add monster name = "Bat", attack = "d4", defense = 0'),
        ("ogre-and-wolf", "remove Ogre"),
    ],
)
def test_every_command_is_logged_saved_and_undone(example, command, path):
    table = open_table(example)
    table.save(path)
    before = view(table)
    overrule(table, command)
    assert any(line.startswith("GM: ") for line in narration.lines(table))
    assert view(Table.resume(path)) == view(table) != before
    table.undo()
    assert view(table) == before


@pytest.mark.parametrize(
    ("command", "cure"),
    [
        ("mod", "like this"),
        ("mod high ground", "like this"),
        ("mod 0", "1 to 100"),
        ("scene +1 blessed for Wes on weapon, health", "no kind of roll 'weapon'.*double quotes"),
        ("scene +1 blessed on atack for Wes", "Did you mean 'attack'"),
        ("scene +1 blessed on the attack", "Did you mean 'attack'"),
        ("scene +1 blessed for Wez on attack", "Did you mean 'Wes'.*double quotes"),
        ("mod +1 for Wez", "Did you mean 'Wes'"),
        ("scene -2 dark for 3 rounds", "no fighter '3'"),
        ("scene +1 blessed for locals", "no fighter 'locals'.*double quotes"),
        ("scene +1 blessed for local", "Choose from: [^.]*Wes"),
        ("scene +1 blessed for Wes and Bruno", "like this"),
        ("scene +1 blessed for", "like this"),
        ("mod +1 aim on attack", "like this"),
        ("mod +1 luck all along", "like this"),
        ("set Wes bound ST -5", "Give the ST"),
        ("set Wes stunned -3 s", "not a time"),
        ("set Wes stunned for ages", "not a time"),
        ("set Wes modifier DX -2 for ages", "not a time"),
        ("set Wez hp 3", "Did you mean 'Wes'"),
        ("set Wes", "hp"),
        ("set Wes postur prone", "Did you mean 'posture'"),
        ("set Wes posture flying", "flying"),
        ("set Wes st many", "many"),
        ("set Wes wounds 3", "no field 'wounds'"),
        ("set Wes st.left 3", "no parts"),
        ("ruling weightcap 4", "weight_cap"),
        ("unmod 1", "no such modifier"),
        ('add name = "Wes", st = 10, dx = 10, ht = 10', "Two fighters"),
        ("add name = ", "like this"),
    ],
)
def test_a_bad_command_gets_its_cure_and_changes_nothing(brawl, command, cure):
    before = view(brawl), brawl.revision
    with pytest.raises(TussleError, match=cure):
        overrule(brawl, command)
    assert (view(brawl), brawl.revision) == before


def test_a_modifier_for_one_roll_changes_that_roll_alone(table):
    score = to_a_roll(table).working.score
    commands.Modify(amount=2, label="high ground").carry_out(table)
    assert table.question.working.score == score + 2
    play_on(table, 25)
    assert len(rolls_with(table, "high ground")) == 1


def test_a_modifier_waits_for_its_fighters_next_roll_even_with_automatic_dice(ogre):
    ogre.automate(dice=True, decisions=True)
    overrule(ogre, "mod -1 fear of wolves for Asha")
    ogre.play("attack Asha")
    [roll] = rolls_with(ogre, "fear of wolves")
    assert roll.who == "Asha"
    assert ogre.waiting == ()


@pytest.mark.parametrize("amount", [-4, 4])
def test_a_modifier_passes_over_rolls_of_pure_chance(amount):
    fighters = [
        {"name": "Al", "side": "a", "at": [0, 0], "facing": "e", "dx": 14},
        {"name": "Bo", "side": "b", "at": [1, 0]},
        {"name": "Cy", "side": "a", "at": [1, 0]},
    ]
    table = Table(form({"ruleset": "close-combat", "fighter": fighters}))

    def rows():
        return [(row.label, row.amount) for row in table.question.working.rows]

    commands.Modify(amount=amount, label="luck").carry_out(table)
    table.play("punch Bo")
    table.answer(18)  # for where the wild swing lands
    assert "goes for the vitals" in table.unfinished.events[-1].text
    assert ("luck", amount) in rows()
    table.answer(14)
    commands.Modify(amount=amount, label="fate").carry_out(table)
    table.answer(1)  # for whom it strays to
    assert "goes for Cy" in table.unfinished.events[-1].text
    table.answer(3)
    assert "goes for the brain" in table.unfinished.events[-1].text
    assert ("fate", amount) in rows()


@pytest.mark.parametrize("example", example_names())
def test_any_roll_bears_any_modifier(example):
    table, luck = open_table(example), random.Random(example)
    table.reseed(7)
    for _ in range(80):
        if table.scene.ending:
            table = open_table(example)
            table.reseed(luck.randrange(1000))
        commands.Modify(amount=luck.choice([-100, -7, -2, 2, 7, 100])).carry_out(table)
        table.auto()
        assert table.ruleset.faults(table.scene) == []


def test_a_scene_modifier_moves_the_odds_until_it_is_lifted(brawl):
    def chance():
        return odds_of(brawl, "grapple Wes", "Bruno")[0].chance

    plain = chance()
    overrule(brawl, "scene -3 ice on the floor for Bruno")
    assert chance() < plain
    overrule(brawl, "unmod ice on the floor")
    assert chance() == plain


def test_a_scene_modifier_can_name_its_kinds_of_roll(ogre):
    overrule(ogre, "scene +1 blessed on weapon, health")
    [modifier] = ogre.scene.modifiers
    assert (modifier.label, modifier.kinds) == ("blessed", ("weapon", "health"))


@pytest.mark.parametrize(
    ("words", "label", "who", "kinds"),
    [
        ("for wes on Attack, health", "GM's call", "Wes", ("attack", "health")),
        ("blessed on attack and health for Wes", "blessed", "Wes", ("attack", "health")),
        ("ice on the floor on balance", "ice on the floor", "", ("balance",)),
        ("on-guard for-ever on attack", "on-guard for-ever", "", ("attack",)),
        ("blood on the healthy arm on health", "blood on the healthy arm", "", ("health",)),
        ("rain, for Wes, on attack", "rain", "Wes", ("attack",)),
        ('"on fire for now" for Wes on attack', "on fire for now", "Wes", ("attack",)),
        ("\u201cfor Wes\u201d on attack", "for Wes", "", ("attack",)),
        (
            "forest onslaught for Bo on Stilts on ready",
            "forest onslaught",
            "Bo on Stilts",
            ("ready",),
        ),
    ],
)
def test_a_label_is_told_from_its_fighter_and_its_kinds(brawl, words, label, who, kinds):
    overrule(brawl, 'add name = "Bo on Stilts", side = "locals"')
    overrule(brawl, f"scene +1 {words}")
    [modifier] = brawl.scene.modifiers
    assert (modifier.label, modifier.who, modifier.kinds) == (label, who, kinds)
    overrule(brawl, f'unmod "{label}"')
    assert brawl.scene.modifiers == ()


def test_a_statistic_changes_and_the_wounds_stay(brawl):
    overrule(brawl, "set Wes hp 3")
    overrule(brawl, "set Wes st 15")
    overrule(brawl, "set Wes skills.judo 13")
    assert state(brawl, "Wes")["hp"] == 3
    assert profile(brawl, "Wes")["st"] == 15
    assert profile(brawl, "Wes")["skills"] == {"wrestling": 14, "judo": 13}


def test_one_of_several_alike_can_be_changed_or_removed(ogre):
    overrule(ogre, 'add monster name = "Rat", count = 3, attack = "d4", defense = 1')
    overrule(ogre, "set Rat 2 defense 5")
    overrule(ogre, "remove Rat 1")
    assert ogre.scene.names[-3:] == ("Wolf", "Rat 2", "Rat 3")
    assert [profile(ogre, name)["defense"] for name in ("Rat 2", "Rat 3")] == [5, 1]


def test_a_whole_side_can_be_set_at_once_and_its_groups_stay_whole(ogre):
    overrule(ogre, 'add monster name = "Rat", count = 3, attack = "d4", defense = 1')
    overrule(ogre, "set monsters defense 5")
    overrule(ogre, "set heroes agility 0")
    assert {profile(ogre, name)["defense"] for name in ogre.named("monsters")} == {5}
    assert {state(ogre, name)["agility"] for name in ogre.named("heroes")} == {0}
    assert ogre.scenario.written()["monster"][-1]["count"] == 3


def test_an_edit_inside_an_action_keeps_its_answers(ogre):
    to_a_roll(ogre)
    ogre.auto()
    begun = ogre.unfinished
    overrule(ogre, "set Wolf defense 1")
    assert ogre.unfinished == begun


def test_removing_the_target_winds_the_action_back(ogre):
    ogre.play("attack Asha")
    to_a_roll(ogre)
    overrule(ogre, "remove Asha")
    assert ogre.question is None
    assert "wound back" in ogre.take_notices()[0]


def test_removing_a_fighter_ends_the_holds_that_the_scenario_gave_him(brawl):
    bruno, wes = (entry | {"at": [0, 0]} for entry in brawl.scenario.written()["fighter"])
    holds = [{"by": "Bruno", "on": "Wes", "hands": 1}]
    table = Table(form(brawl.scenario.written() | {"fighter": [bruno, wes], "hold": holds}))
    overrule(table, "add Bruno")
    overrule(table, "remove Bruno")
    assert state(table, "Wes")["held_by"] == []


def test_removing_a_fighter_drops_the_priorities_that_name_him(brawl):
    overrule(brawl, "add Wes")
    overrule(brawl, 'set Bruno priorities ["kick Wes 2 at leg", "punch"]')
    overrule(brawl, "remove Wes 2")
    assert brawl.scenario.written()["fighter"][0]["priorities"] == ["punch"]


def test_a_forced_action_is_played_and_the_log_says_what_was_overruled(brawl):
    overrule(brawl, "set Bruno posture prone")
    with pytest.raises(IllegalActionError) as refusal:
        brawl.play("slam Wes")
    overrule(brawl, "force slam Wes")
    finish_action(brawl)
    assert any(str(refusal.value) in line for line in narration.lines(brawl))


def test_whatever_is_forced_the_fight_stays_possible(table):
    for _ in range(6):
        for action in table.ruleset.candidates(table.scene) if table.scene.ready else ():
            revision = table.revision
            try:
                table.play(table.ruleset.listing(table.scene, action).text, force=True)
                finish_action(table)
            except IllegalActionError:
                pass
            assert table.ruleset.faults(table.scene) == []
            for _ in range(table.revision - revision):
                table.undo()
        play_on(table, 1)
        finish_action(table)


@pytest.mark.parametrize(
    "name", ["<b>Al</b>", "[Al](x)", "*Al*", "# Al", "1. Al", "`Al` &amp;", "- Al", "> Al"]
)
def test_names_stay_text_in_the_markdown_log(ogre, name):
    hero = ogre.scenario.written()["hero"][0] | {"name": name}
    table = Table(form(ogre.scenario.written() | {"name": name, "hero": [hero]}), seed=1)
    table.automate(dice=True, decisions=True, actions=True)
    inlines = [each for each in MarkdownIt().parse(narration.markdown(table)) if each.children]
    told = ["".join(part.content for part in each.children) for each in inlines]
    assert told[0] == name
    assert told[1:-1] == narration.lines(table)
    kinds = {part.type for each in inlines for part in each.children}
    assert kinds == {"text", "strong_open", "strong_close"}


def test_a_bug_in_a_forced_rule_is_not_passed_off_as_a_refusal(ogre, monkeypatch):
    overrule(ogre, "set Asha alive no")
    monkeypatch.setattr(ogre.ruleset, "game", Mock(**{"perform.side_effect": TypeError("bug")}))
    with pytest.raises(TypeError, match="bug"):
        ogre.play("attack Asha", force=True)


def test_a_group_with_no_side_stays_one_side_when_one_of_it_is_changed():
    fighters = [{"name": "Al"}, {"name": "Rat", "count": 3, "at": [2, 0]}]
    table = Table(form({"ruleset": "close-combat", "fighter": fighters}))
    for command in ("set Rat 2 st 12", "add Rat 2", "remove Rat 1"):
        overrule(table, command)
    assert table.scene.names == ("Al", "Rat 2", "Rat 3", "Rat 4")
    assert table.scene.sides == ("Al", "Rat", "Rat", "Rat")


def test_an_edited_scenario_is_written_with_only_the_keys_that_were_given():
    table = Table(form({"RuleSet": "close-combat", "fighter": [{"name": "Al"}, {"Name": "Bo"}]}))
    overrule(table, "set Bo skills.judo 12")
    assert table.scenario.written() == {
        "ruleset": "close-combat",
        "fighter": [{"name": "Al"}, {"name": "Bo", "skills": {"judo": 12}}],
    }
