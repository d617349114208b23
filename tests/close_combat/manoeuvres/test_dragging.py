import pytest

from tests.close_combat.kit import Played, arena, distribution, edit, give_turn, refusal, state
from tests.close_combat.tangles import LOSE, WIN, exactly, extra, floor, hold, tangle, wins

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


@pytest.mark.parametrize(
    ("action", "dice", "at"),
    [("step w", (), -1), ("punch Cy in close", (15,), -1), ("slam Cy", (*LOSE,), -3)],
)
def test_a_nuisance_stops_no_step_attack_or_slam_and_is_carried_along(action, dice, at):
    cy = extra("Cy", "b", at=[-2, 0] if action == "step w" else [-1, 0], facing="e")
    giant = {"st": 30, "weight": 600, "move": 8}
    scene = tangle(giant, {"st": 3, "weight": 15}, hold("Bo", "Al", hands=1), others=[cy])
    played = Played(scene, action, *dice)
    assert played["Al"]["at"] == played["Bo"]["at"] == [at, 0]
    assert played["Al"]["held_by"] == ["Bo"]


class TestDraggingAManWhomAThirdHolds:
    def scene(self, st):
        holds = hold("Bo", "Al"), hold("Cy", "Bo")
        return tangle({"st": 12}, {}, *holds, others=[extra("Cy", "a", st=st)])

    def test_cannot_be_done_if_the_third_is_stronger(self):
        assert "held" in refusal(self.scene(st=13), "disengage")

    def test_takes_a_contest_with_each(self):
        odds = distribution(
            self.scene(st=11), "disengage", lambda after: state(after, "Al")["at"][0]
        )
        assert odds[-1] == exactly(wins(12, 10) * wins(12, 11))

    def test_moves_them_all_and_ends_no_hold(self):
        played = Played(self.scene(st=11), "disengage", *WIN, *WIN)
        assert [played[name]["at"] for name in ("Al", "Bo", "Cy")] == [[-1, 0]] * 3
        assert (played["Al"]["held_by"], played["Bo"]["held_by"]) == (["Bo"], ["Cy"])


@pytest.mark.parametrize(("st", "weight", "hexes"), [(100, 150, 4), (30, 150, 3), (21, 150, 2)])
def test_the_holder_counts_as_load_and_costs_at_least_a_level(st, weight, hexes):
    scene = tangle({"st": st, "facing": "e"}, {"weight": weight}, hold("Bo", "Al"))
    edit(scene, "Al", facing="w")
    assert refusal(scene, f"move to -{hexes},0") is None
    assert "that far" in refusal(scene, f"move to -{hexes + 1},0")


@pytest.mark.parametrize(
    ("location", "action"),
    [("arm", "attack swing"), ("weapon", "attack swing"), ("leg", "knee"), ("head", "bite")],
)
def test_a_nuisance_stops_the_use_of_nothing_that_he_hangs_on(location, action):
    def scene(st):
        al = {"st": st, "dx": 14, "wields": "club", "skills": {"broadsword": 14}}
        return tangle(al, {}, hold("Bo", "Al", location=location))

    assert "held" in refusal(scene(st=20), action)
    assert Played(scene(st=21), action).score == (12 if action == "bite" else 14)


@pytest.mark.parametrize("action", ["clinch", "grapple and clinch", "joint lock", "throw"])
def test_a_nuisance_can_neither_clinch_lock_nor_throw(action):
    def after_a_parry(weight):
        scene = arena({"skills": {"judo": 16}}, {"weight": weight}, actor="Bo")
        return give_turn(Played(scene, "punch", 9, 6, defence="parry", retreat="no").scene, "Al")

    assert refusal(after_a_parry(450), f"{action} Bo") is None
    assert "far too strong or heavy" in refusal(after_a_parry(451), f"{action} Bo")


def test_a_helpless_giant_can_be_locked():
    scene = floor({}, {"weight": 900}, hold(pin=True))
    assert refusal(scene, "joint lock") is None
