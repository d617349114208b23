from tussle.core.records import Chose, Rolled, Row, Told, Working
from tussle.table.narration import summary


def rolled(who, *, opposes=False):
    return Rolled(
        Working(who, "to win", "pins", "3d6", [Row("ST", 13, "pins")]), 9, "by 4", opposes
    )


CONTEST = [rolled("Al"), Chose("Bo", "Does Bo resist?", "yes"), rolled("Bo", opposes=True)]


def test_a_summary_has_the_action_and_its_results_but_no_roll_or_decision():
    events = [*CONTEST, Told("Al wins by 4."), Told("Al pins Bo."), Told("Bo yields.")]
    assert summary("Al", "pin Bo", events) == "Al: pin Bo. Al pins Bo. Bo yields."


def test_a_verdict_that_is_the_whole_result_is_told_without_the_lead():
    assert (
        summary("Al", "pin Bo", [*CONTEST, Told("Bo wins by 4.", ("Al", "Bo"), "Bo wins.")])
        == "Al: pin Bo. Bo wins."
    )


def test_a_summary_of_upkeep_is_its_narration_alone():
    assert summary("Al", "", [rolled("Al"), Told("Al is dead.")]) == "Al is dead."
    assert summary("Al", "", [rolled("Al")]) == ""
