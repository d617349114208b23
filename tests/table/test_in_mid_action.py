"""What the GM does while an action is under way."""

import pytest

from tests.forms import form
from tests.table.steps import view
from tussle import TussleError
from tussle.core.records import Rolled
from tussle.table import narration
from tussle.table.gm import commands
from tussle.table.gm.command_words import overrule
from tussle.table.table import Table


@pytest.fixture
def duel():
    """Al has rolled 12 to punch at DX 12, which just hits, and Bo is asked for his defence."""
    fighters = [
        {"name": "Al", "side": "a", "at": [0, 0], "facing": "e", "dx": 12, "ht": 12},
        {"name": "Bo", "side": "b", "at": [0, 0], "facing": "w"},
        {"name": "Cy", "side": "b", "at": [9, 0]},
    ]
    table = Table(form({"ruleset": "close-combat", "fighter": fighters}))
    table.automate(decisions=True)
    table.play("punch Bo")
    table.answer(table.question.working.score)
    assert table.question.who == "Bo"
    return table


def first_roll(table):
    step = narration.told_steps(table)[-1]
    return next(event for event in step.events if isinstance(event, Rolled))


def test_a_scene_modifier_spares_the_rolls_made_and_meets_those_to_come(duel, path):
    duel.save(path)
    hit, defence = first_roll(duel), duel.question.working.score
    overrule(duel, "scene -2 darkness")
    overrule(duel, "set Cy hp 3")
    assert (first_roll(duel), duel.question.working.score) == (hit, defence - 2)
    assert duel.take_notices() == []
    assert view(Table.resume(path)) == view(duel)
    overrule(duel, "unmod darkness")
    assert (first_roll(duel), duel.question.working.score) == (hit, defence)


def test_a_modifier_added_in_an_action_outlasts_it(duel):
    overrule(duel, "scene -20 darkness")
    duel.answer(15)
    assert "damage" in duel.question.prompt
    duel.answer(1)
    assert [each.label for each in duel.scene.modifiers] == ["darkness"]


def test_a_modifier_that_held_all_along_turns_the_hit_into_a_miss(duel):
    overrule(duel, "scene +1 cheers")
    overrule(duel, "scene -2 darkness all along")
    assert [row.label for row in first_roll(duel).working.rows][-1] == "darkness"
    assert "Al misses." in narration.lines(duel)


def test_a_lifted_modifier_stays_on_the_rolls_made(duel):
    overrule(duel, "scene +2 light all along")
    hit, defence = first_roll(duel), duel.question.working.score
    overrule(duel, "unmod light")
    assert (first_roll(duel), duel.question.working.score) == (hit, defence - 2)


def test_a_modifier_for_one_roll_waits_through_a_cancel(duel):
    overrule(duel, "mod +3 luck")
    duel.cancel()
    assert [(each.label, each.who) for each in duel.waiting] == [("luck", "Bo")]
    duel.play("punch Bo")
    duel.answer(10)
    assert "luck" in [row.label for row in duel.question.working.rows]


@pytest.mark.parametrize("command", ["mod +3 luck", "mod +3 luck for Cy"])
def test_a_modifier_for_one_roll_can_be_lifted(duel, command):
    question = duel.question
    overrule(duel, command)
    overrule(duel, "unmod luck")
    assert (duel.modifiers, duel.question) == ((), question)


def test_a_faster_newcomer_waits_for_the_action_under_way(duel):
    begun = duel.unfinished
    overrule(duel, 'add name = "Di", side = "b", dx = 18, ht = 18')
    assert duel.unfinished == begun


def test_several_edits_are_one_move(duel):
    before = view(duel)
    commands.Edit(who="Cy", values={"hp": "3", "ht": "14", "at": "8,1"}).carry_out(duel)
    state = duel.ruleset.state(duel.scene, duel.fighter("Cy"))
    assert (state["hp"], state["at"]) == (3, [8, 1])
    duel.undo()
    assert view(duel) == before


def test_one_bad_edit_among_several_changes_nothing(duel):
    before = view(duel), duel.revision
    with pytest.raises(TussleError, match="not a hex"):
        commands.Edit(who="Cy", values={"hp": "3", "at": "yonder"}).carry_out(duel)
    assert (view(duel), duel.revision) == before


@pytest.fixture
def hurt(duel):
    """Bo has taken 6 of his 10 hit points, and must roll not to be knocked down."""
    duel.cancel()
    overrule(duel, "damage Bo, Cy 6")
    return duel


def shown(table, name):
    return table.ruleset.state(table.so_far, table.fighter(name))


def test_an_edit_of_a_wounded_fighter_comes_after_his_wound(hurt, path):
    hurt.save(path)
    overrule(hurt, "set Bo hp 7")
    overrule(hurt, "set Bo stunned no")
    for table in (hurt, Table.resume(path)):
        assert (shown(table, "Bo")["hp"], shown(table, "Bo")["stunned"]) == (7, False)
    hurt.answer(3)
    hurt.answer(3)
    assert (hurt.question, shown(hurt, "Bo")["hp"], shown(hurt, "Bo")["stunned"]) == (
        None,
        7,
        False,
    )
    assert narration.lines(hurt)[-2] == "GM: sets Bo's hp to 7"


def test_what_the_action_does_after_the_edit_still_counts(hurt):
    overrule(hurt, "set Bo posture kneeling")
    hurt.answer(17)
    hurt.answer(3)
    assert shown(hurt, "Bo")["posture"] == "supine"


def test_an_edit_outlasts_the_action_if_that_is_cancelled(hurt):
    overrule(hurt, "set Bo hp 7")
    hurt.cancel()
    assert (shown(hurt, "Bo")["hp"], shown(hurt, "Cy")["hp"]) == (7, 10)


def test_an_answer_is_kept_when_its_prompt_is_reworded(duel, path):
    duel.save(path)
    path.write_bytes(path.read_bytes().replace(b"rolls 3d6: to hit", b"throws for it"))
    assert Table.resume(path).question == duel.question


def test_a_roll_is_not_taken_for_another_of_the_same_kind(hurt):
    hurt.answer(3)  # not to be knocked down, which is a roll against HT like the one to stay alive
    with pytest.raises(TussleError, match="Finish it"):
        overrule(hurt, "set Bo ht 2")


def test_what_is_imposed_on_a_wounded_fighter_is_saved_and_comes_after_his_wound(hurt, path):
    hurt.save(path)
    commands.Impose(who=["Bo"], what="DX", amount=-2, seconds=30).carry_out(hurt)
    resumed = Table.resume(path)
    resumed.answer(3)
    resumed.answer(3)
    card = resumed.ruleset.card(resumed.scene, resumed.fighter("Bo"))
    assert (card.gauges[0].value, card.reminders) == (10 - 6, ("DX -2 for 30 s",))
