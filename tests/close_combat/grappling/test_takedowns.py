import pytest

from tests.close_combat.kit import Played, arena, distribution, edit, give_turn, refusal, state
from tests.close_combat.tangles import LOSE, TIE, WIN, exactly, hold, knows, tangle, wins
from tussle.close_combat.engine.state.hexes import hex_at


@pytest.mark.parametrize(
    ("keys", "score"),
    [
        ({}, 10),
        ({"st": 13}, 13),
        ({"dx": 12}, 12),
        (knows(judo=14), 14),
        (knows(wrestling=14), 14),
        (knows(brawling=14), 14),
        (knows(karate=14), 10),
        ({"weight": 300}, 10),
    ],
)
def test_each_side_of_a_takedown_uses_his_best_of_st_dx_and_three_skills(keys, score):
    assert Played(tangle(keys, {}, hold()), "takedown").scores == (score, 10)
    assert Played(tangle({}, keys, hold()), "takedown").scores == (10, score)


@pytest.mark.parametrize(
    ("posture", "hands", "score"),
    [
        ("prone", 2, 5),
        ("supine", 2, 5),
        ("kneeling", 2, 8),
        ("sitting", 2, 8),
        ("crawling", 2, 10),
        ("crouching", 2, 10),
        ("standing", 1, 10),
        ("crouching", 1, 7),
        ("kneeling", 1, 5),
        ("prone", 1, 2),
    ],
)
def test_posture_hampers_a_takedown_and_so_does_one_hand_unless_he_can_trip(posture, hands, score):
    assert Played(tangle({"posture": posture}, {}, hold(hands=hands)), "takedown").scores == (
        score,
        10,
    )


def test_shock_comes_off_skill_but_never_off_st():
    scene = edit(tangle({"st": 12, **knows(judo=14)}, {}, hold()), "Al", shock=4)
    assert Played(scene, "takedown").score == 12


@pytest.mark.parametrize("posture", ["kneeling", "sitting", "crawling", "prone"])
def test_only_a_foe_on_his_feet_can_be_taken_down(posture):
    assert "down already" in refusal(arena(bo={"posture": posture}), "takedown Bo")


def test_a_takedown_needs_a_hand():
    assert "no empty hand" in refusal(arena({"wields": "quarterstaff"}), "takedown Bo")


@pytest.mark.parametrize(("dice", "winner", "loser"), [(WIN, "Al", "Bo"), (LOSE, "Bo", "Al")])
class TestEitherWinner:
    @pytest.fixture
    def scene(self):
        return tangle({}, {}, hold(), hold("Bo", "Al"))

    def test_may_follow_down_to_kneel_on_top(self, scene, dice, winner, loser):
        played = Played(scene, "takedown", *dice, follow="yes")
        top, bottom = played[winner], played[loser]
        assert (top["posture"], top["on_top"], top["held_by"]) == ("kneeling", True, [])
        assert (bottom["posture"], bottom["hp"], bottom["held_by"]) == ("supine", 10, [winner])

    def test_may_stay_up_and_let_go(self, scene, dice, winner, loser):
        played = Played(scene, "takedown", *dice, follow="no")
        assert (played[winner]["posture"], played[loser]["held_by"]) == ("standing", [])

    def test_picks_the_second_hex(self, scene, dice, winner, loser):
        played = Played(scene, "takedown", *dice, sprawl="nw")
        fallen = played.scene.fighters[played.scene.names.index(loser)]
        assert len(played.choices["sprawl"]) == 6
        assert fallen.second_hex == hex_at(0, -1)


def test_nobody_is_laid_out_into_a_wall():
    played = Played(tangle({}, {}, hold(), walls=[[1, 0]]), "takedown", *WIN)
    assert "e" not in played.choices["sprawl"]


def test_a_tie_changes_nothing():
    scene = tangle({}, {}, hold())
    played = Played(scene, "takedown", *TIE)
    assert (played["Al"], played["Bo"]) == (state(scene, "Al"), state(scene, "Bo"))


def test_a_foe_taken_from_behind_lands_on_his_face():
    assert Played(tangle({}, {}, hold(side="rear")), "takedown", *WIN)["Bo"]["posture"] == "prone"


def who_fell(after):
    return next((name for name in after.names if state(after, name)["posture"] == "supine"), None)


@pytest.mark.parametrize("gripping", [True, False])
def test_the_odds_of_a_takedown_with_a_hold_or_together_with_the_grapple(gripping):
    scene = tangle({"st": 13, "dx": 11}, knows(wrestling=14), *[hold()] * gripping)
    grip = 1 if gripping else wins(14, 14)
    won, lost = grip * wins(13, 14), grip * wins(14, 13)
    assert distribution(scene, "takedown Bo", who_fell) == exactly(
        {"Bo": won, "Al": lost, None: 1 - won - lost}
    )


class TestAJudoThrow:
    @pytest.fixture
    def parried(self):
        scene = arena(knows(judo=14), knows(brawling=12), actor="Bo")
        return give_turn(
            Played(scene, "punch Al", 11, 6, defence="parry", retreat="no").scene, "Al"
        )

    def test_needs_judo_and_a_parry(self):
        assert "takes Judo" in refusal(arena(), "throw Bo")
        assert "parry" in refusal(arena(knows(judo=14)), "throw Bo")

    @pytest.mark.parametrize(("ht_roll", "stunned"), [(10, False), (11, True)])
    def test_floors_the_foe_and_may_stun_him(self, parried, ht_roll, stunned):
        assert Played(parried, "throw Bo").scores == (14, 12)
        bo = Played(parried, "throw Bo", *WIN, ht_roll)["Bo"]
        assert (bo["posture"], bo["stunned"]) == ("supine", stunned)

    def test_costs_nothing_if_it_fails(self, parried):
        played = Played(parried, "throw Bo", *LOSE)
        assert played["Al"]["posture"] == played["Bo"]["posture"] == "standing"

    def test_can_give_way_to_a_lock(self, parried):
        assert Played(parried, "joint lock Bo", *WIN)["Bo"]["held_by"] == ["Al"]
