import pytest

from tests.close_combat.kit import Played, distribution, edit, refusal, state
from tests.close_combat.tangles import exactly, hold, tangle, wins

LEAVING = ["move to -1,0", "disengage"]


def held(al=None, bo=None):
    return tangle(al, bo, hold("Bo", "Al"))


@pytest.mark.parametrize("action", [*LEAVING, "step", "evade Bo"])
def test_a_weaker_fighter_is_trapped(action):
    assert "held" in refusal(held({"st": 9}), action)


@pytest.mark.parametrize("action", LEAVING)
@pytest.mark.parametrize(
    "al", [{"st": 21}, {"st": 9, "weight": 451}, {"st": 9, "weight": 445, "load": 6}]
)
def test_over_twice_the_st_or_three_times_the_mass_walks_off_with_the_holder(al, action):
    played = Played(held(al), action)
    assert played["Al"]["at"] == played["Bo"]["at"] == [-1, 0]
    assert played["Al"]["held_by"] == ["Bo"]


@pytest.mark.parametrize("action", LEAVING)
@pytest.mark.parametrize(("al", "st"), [({}, 10), ({"st": 20}, 20), ({"weight": 450}, 10)])
def test_equal_or_greater_st_must_win_a_contest_to_move(al, st, action):
    assert Played(held(al), action).scores == (st, 10)
    places = distribution(held(al), action, lambda after: state(after, "Bo")["at"][0])
    assert places[-1] == exactly(wins(st, 10))


@pytest.mark.parametrize(("st", "weight", "hexes"), [(100, 150, 4), (30, 150, 3), (21, 150, 2)])
def test_the_holder_counts_as_load_and_costs_at_least_a_level(st, weight, hexes):
    scene = tangle({"st": st, "facing": "e"}, {"weight": weight}, hold("Bo", "Al"))
    edit(scene, "Al", facing="w")
    assert refusal(scene, f"move to -{hexes},0") is None
    assert "that far" in refusal(scene, f"move to -{hexes + 1},0")
