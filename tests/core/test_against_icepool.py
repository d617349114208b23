"""The questions that the benchmarks time, with the same independent answers."""

import pytest

import tussle
from benchmarks.exactness import QUESTIONS, difference, joint
from benchmarks.measuring import SCENARIOS
from benchmarks.oracles import duel


@pytest.mark.parametrize("verb", QUESTIONS)
def test_every_outcome_has_the_chance_that_icepool_gives(verb):
    scenario, oracle = QUESTIONS[verb]
    found = tussle.load(scenario).odds(f"{verb} Wes")
    assert found.exact
    assert difference(joint(found), oracle()) == ""


def test_a_duel_with_shock_and_fumbles_is_won_as_icepool_says():
    solved = tussle.solve(tussle.load(SCENARIOS / "duel.toml"))
    assert difference(solved.wins, duel.winner()) == ""
