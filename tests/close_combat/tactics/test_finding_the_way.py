"""Fighters find their way on any map, and the work that it takes does not jump with its size."""

import random
import sys

import pytest

from tests.close_combat.kit import RULESET, Played, arena, edit, fighter, refusal, state
from tests.close_combat.tactics.plans import fought, planned

SWORD = {"wields": ["broadsword"], "skills": {"broadsword": 12}}
BOW = {"wields": ["bow"], "skills": {"bow": 14}}
STEPS = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]


def wall(length, q=5):
    return [[q, r] for r in range(-length // 2, length // 2)]


def ring(radius):
    span = range(-radius, radius + 1)
    return [[q, r] for q in span for r in span if max(abs(q), abs(r), abs(q + r)) == radius]


def spiral(rings):
    """Rings within rings, each with its door on the opposite side from the last."""
    doors = [[2 * n * (-1) ** n, 0] for n in range(1, rings + 1)]
    return [at for n in range(1, rings + 1) for at in ring(2 * n) if at not in doors]


def corridor(length):
    return [[q, r] for q in range(-1, length + 1) for r in (-1, 1)] + [[-1, 0]]


def flood(walls, start, radius):
    """The steps from `start` to each hex near the origin, counted one hex at a time."""
    walls, steps, queue = set(map(tuple, walls)), {start: 0}, [start]
    for q, r in queue:
        for ahead in [(q + east, r + south) for east, south in STEPS]:
            if ahead not in steps and ahead not in walls and max(map(abs, ahead)) <= radius:
                steps[ahead] = steps[q, r] + 1
                queue.append(ahead)
    return steps


def calls_made(work):
    """Compiled code reports none of its own calls, so a test of them needs the pure build."""
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        work()
    finally:
        sys.setprofile(None)
    return calls


def calls_a_turn(scene):
    fought(scene, 0)  # so that tactics have learned the fight
    turns = []
    return calls_made(lambda: turns.extend(fought(scene, 0)[1])) / len(turns)


@pytest.mark.parametrize("seed", range(12))
def test_each_approach_is_along_a_shortest_way(seed):
    dice = random.Random(seed)
    hexes = [[q, r] for q in range(-12, 13) for r in range(-12, 13)]
    start, foe, *walls = dice.sample(hexes, dice.choice([60, 200, 280]))
    steps = flood(walls, tuple(foe), 14)
    scene = arena({"at": start, "move": 1}, {"at": foe}, walls=walls)
    if tuple(start) not in steps:
        assert "no way" in refusal(scene, "approach Bo")
    for left in range(steps.get(tuple(start), 0) - 1, 0, -1):
        start = Played(scene, "approach Bo")["Al"]["at"]
        assert steps[tuple(start)] == left
        scene = arena({"at": start, "move": 1}, {"at": foe}, walls=walls)


@pytest.mark.parametrize("walls", [wall(40), wall(300), spiral(4)], ids=["40", "300", "spiral"])
def test_swordsmen_meet_however_far_round_it_is(walls):
    end, _ = fought(arena(SWORD, SWORD, gap=11, walls=walls), 0)
    assert end.winner


@pytest.mark.needs_pure
@pytest.mark.parametrize("lengths", [(36, 40), (200, 900)])
def test_a_longer_wall_costs_no_more_work_for_each_turn(lengths):
    """A walk costs more than a blow, so the fights end before the two have met."""
    limit = lengths[0] // 12
    fights = [arena(SWORD, SWORD, gap=10, walls=wall(each), time_limit=limit) for each in lengths]
    short, long = map(calls_a_turn, fights)
    assert long <= 1.5 * short


@pytest.mark.needs_pure
def test_the_first_step_round_the_longest_wall_takes_work_in_proportion_to_its_length():
    short, long = (arena(gap=10, walls=wall(length)) for length in (100, 1000))
    moves = []
    work = [calls_made(lambda s=s: moves.append(refusal(s, "approach Bo"))) for s in (short, long)]
    assert moves == [None, None]
    assert work[1] <= 12 * work[0]


def test_a_fight_is_the_same_whatever_was_fought_on_the_map_before():
    fresh, used = (arena(SWORD, SWORD, gap=9, walls=spiral(3)) for _ in range(2))
    fought(used, 1)
    assert fought(fresh, 2)[1] == fought(used, 2)[1]


def test_one_who_is_walled_in_costs_little_work_and_gets_a_caveat():
    sealed = arena(SWORD, SWORD, gap=10, walls=ring(3))
    assert calls_a_turn(sealed) <= 2 * calls_a_turn(arena(SWORD, SWORD, gap=10))
    assert RULESET.basis(sealed).in_full == [
        "Al is walled in, with no way to any foe.",
        "Bo is walled off, with no way to any foe.",
    ]


def test_a_walk_that_takes_most_of_the_time_limit_gets_a_caveat():
    [caveat] = RULESET.basis(arena(SWORD, SWORD, gap=10, walls=wall(900))).in_full
    assert "time_limit" in caveat
    assert RULESET.basis(arena(SWORD, SWORD, gap=10, walls=wall(40))).in_full == []


def test_the_nearest_foe_is_the_nearest_on_foot():
    cy = fighter("Cy", "b", at=[-8, 0])
    assert planned(arena(SWORD, gap=2, others=[cy], walls=wall(30, q=1))) == "approach Cy"


def test_a_named_foe_who_is_walled_in_is_left_for_one_who_can_be_reached():
    cy = fighter("Cy", "b", at=[20, 0])
    orders = [{"name": "a", "orders": ["target Bo"]}]
    scene = arena(SWORD | {"at": [4, 0]}, {"at": [0, 0]}, others=[cy], walls=ring(2), side=orders)
    assert planned(scene) == "approach Cy"


def test_archers_on_either_side_of_a_wall_go_and_find_a_line_of_fire():
    end, actions = fought(arena(BOW, BOW, gap=10, walls=wall(60)), 0)
    assert end.winner
    assert any(words.startswith("shoot") for _, words in actions)


def test_cover_is_no_reason_to_stay_where_a_wall_hides_the_foe():
    scene = arena(BOW, BOW, gap=10, walls=wall(60), cover=[[1, 0], [9, 0]])
    assert fought(scene, 0)[0].winner


def test_he_comes_up_behind_a_friend_who_is_fighting_in_a_corridor():
    friend = fighter("Cy", "a", at=[4, 0])
    scene = arena(gap=5, others=[friend], walls=[*corridor(9), [9, 0]])
    assert Played(scene, "approach Bo")["Al"]["at"] == [3, 0]


def test_he_passes_a_friend_who_stands_in_the_only_doorway():
    friend = fighter("Cy", "a", at=[2, 0])
    walls = [at for at in ring(2) if at != [2, 0]]
    assert Played(arena(gap=9, others=[friend], walls=walls), "approach Bo")["Al"]["at"] == [4, 0]


def test_a_runner_finds_his_way_out_of_a_spiral():
    runner = {"tactics": "escape", "goal": [20, 0]}
    end, _ = fought(arena(runner, {"at": [-300, 0]}, walls=spiral(5)), 0)
    assert end.ending == "reached the goal"


def test_a_runner_goes_up_to_a_guard_who_holds_the_only_way_out():
    runner = {"tactics": "escape", "goal": [40, 0]}
    assert planned(arena(runner, gap=20, walls=corridor(30))) == "move to 5,0"


def test_one_who_runs_away_turns_a_sharp_corner_to_do_it():
    scene = arena({"tactics": "escape"}, walls=[[-1, 0], [-1, 1], [0, -1], [1, -1]])
    q, r = Played(scene, planned(scene))["Al"]["at"]
    assert flood([], (1, 0), 9)[q, r] > 2


def test_he_steps_round_a_pillar_to_fetch_a_weapon():
    for pillar, way in (([1, 0], "southeast"), ([0, 1], "east")):
        floor = [{"name": "broadsword", "at": [1, 1]}]
        unarmed = {"skills": {"broadsword": 16}}
        scene = arena(unarmed, SWORD | {"at": [-9, 0]}, walls=[pillar], item=floor)
        assert planned(scene) == f"step {way}"


def test_a_group_is_placed_on_its_own_side_of_the_walls():
    scene = arena({"count": 6}, gap=20, walls=corridor(30), actor=None)
    assert [state(scene, f"Al {n}")["at"] for n in range(1, 7)] == [[q, 0] for q in range(6)]


def pillars(reach):
    """One in every ten hexes each way, but none near the middle."""
    span = range(-reach + 7, reach, 10)
    return [[q, r] for q in span for r in span if max(abs(q), abs(r)) > 9]


@pytest.mark.needs_pure
@pytest.mark.parametrize("barrier", [wall(10), ring(3)], ids=["wall", "ring"])
def test_walls_that_lie_off_the_way_add_little_work_to_each_new_approach(barrier):
    def work(reach):
        scene = arena(gap=60, walls=barrier + pillars(reach))
        refusal(scene, "approach Bo")
        edit(scene, "Bo", at="61,1")
        return calls_made(lambda: refusal(scene, "approach Bo"))

    assert work(120) <= 2 * work(30) + 20_000


@pytest.mark.needs_pure
def test_what_is_remembered_of_a_map_is_forgotten_without_changing_a_fight(monkeypatch):
    remembered = fought(arena(SWORD, SWORD, gap=9, walls=spiral(3)), 0)[1]
    monkeypatch.setattr("tussle.close_combat.engine.state.walls._MOST_REMEMBERED", 10)
    assert fought(arena(SWORD, SWORD, gap=9, walls=spiral(3)), 0)[1] == remembered
