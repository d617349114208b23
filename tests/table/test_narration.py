from tussle.core.records import Chose, Rolled, Row, Told, Working
from tussle.table.narration import summary


def rolled(who, *, opposes=False):
    return Rolled(
        Working(who, "to win", "pins", "3d6", [Row("ST", 13, "pins")]), 9, "by 4", opposes
    )


CONTEST = [rolled("Al"), Chose("Bo", "Does Bo resist?", "yes"), rolled("Bo", opposes=True)]


def test_a_summary_has_the_action_and_what_anyone_may_hear_of_its_results():
    verdict = Told("Al wins by 4.", ("Al", "Bo"), "Al wins.")
    events = [*CONTEST, verdict, Told("It comes to 3.", ("Bo",)), Told("Al pins Bo.")]
    assert summary("Al", "pin Bo", events) == "Al: pin Bo. Al wins. Al pins Bo."


def test_a_summary_of_upkeep_is_its_narration_alone():
    assert summary("Al", "", [rolled("Al"), Told("Al is dead.")]) == "Al is dead."
    assert summary("Al", "", [rolled("Al")]) == ""
