"""What the GM does while an action is under way."""

import pytest

from tests.table.steps import view
from tussle import TussleError
from tussle.core.records import Rolled
from tussle.table import narration, overrides
from tussle.table.override_words import overrule
from tussle.table.table import Table


@pytest.fixture
def duel():
    """Al has rolled 12 to punch at DX 12, which just hits, and Bo is asked for his defence."""
    fighters = [
        {"name": "Al", "side": "a", "at": [0, 0], "facing": "e", "dx": 12, "ht": 12},
        {"name": "Bo", "side": "b", "at": [0, 0], "facing": "w"},
        {"name": "Cy", "side": "b", "at": [9, 0]},
    ]
    table = Table({"ruleset": "close-combat", "fighter": fighters})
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
    assert duel.question.working.rows[-1].label == "luck"


@pytest.mark.parametrize("order", ["mod +3 luck", "mod +3 luck for Cy"])
def test_a_modifier_for_one_roll_can_be_lifted(duel, order):
    question = duel.question
    overrule(duel, order)
    overrule(duel, "unmod luck")
    assert (duel.modifiers, duel.question) == ((), question)


def test_a_faster_newcomer_waits_for_the_action_under_way(duel):
    begun = duel.unfinished
    overrule(duel, 'add name = "Di", side = "b", dx = 18, ht = 18')
    assert duel.unfinished == begun


def test_several_edits_are_one_move(duel):
    before = view(duel)
    overrides.set_values(duel, "Cy", {"hp": "3", "ht": "14", "at": "8,1"})
    state = duel.ruleset.state(duel.scene, duel.fighter("Cy"))
    assert (state["hp"], state["at"]) == (3, [8, 1])
    duel.undo()
    assert view(duel) == before


def test_one_bad_edit_among_several_changes_nothing(duel):
    before = view(duel), duel.revision
    with pytest.raises(TussleError, match="not a hex"):
        overrides.set_values(duel, "Cy", {"hp": "3", "at": "yonder"})
    assert (view(duel), duel.revision) == before
