"""The sides of a small fight practise before the lab runs it."""

import pickle
from threading import Event

import pytest

import tussle
from tests.builds import COMPILED
from tests.lab.fights import fight_of, rats, untimed
from tussle.close_combat.engine.tactics.weighing.lessons import LESSONS
from tussle.lab.fights import practice
from tussle.lab.fights.arguments import day_of
from tussle.lab.workers.progress import Monitor, StoppedError

pytestmark = pytest.mark.usefixtures("practised")

FANGS = {"name": "fangs", "attack": "1d-1 cut, reach C", "level": 11, "holds": True}
HOUND = {"st": 10, "dx": 13, "iq": 4, "ht": 12, "weight": 110, "move": 9, "body": "quadruped"}
GUNMAN = {
    "st": 12,
    "dx": 11,
    "weight": 180,
    "skills": {"guns": 16, "knife": 15},
    "wields": ["large knife"],
}


@pytest.fixture(autouse=True)
def short_practice_if_pure(monkeypatch):
    if not COMPILED:
        monkeypatch.setattr(practice, "MOST_TRIES", 1)
        monkeypatch.setattr(practice, "HEATS", (4, 16, 40))


def kennel(hounds=2, rulings=(), **keys):
    """A man with a knife in his gun hand. The search would draw his pistol with the other."""
    man = {"name": "Ash", "side": "man", "at": [0, 0], "carries": ["pistol"]} | GUNMAN | keys
    pack = {
        "name": "Hound",
        "side": "pack",
        "at": [12, 0],
        "count": hounds,
        "dr": 1,
        "natural": [FANGS],
    }
    return fight_of(
        {"ruleset": "close-combat", "rulings": dict(rulings), "fighter": [man, pack | HOUND]}
    )


def wins(fight, fights=200):
    return tussle.simulate(fight, fights, jobs=1).wins["man"] / fights


def test_practice_takes_away_what_a_simple_trick_would_gain():
    trick, off = {"priorities": ["drop large knife"]}, {"practice": False}
    assert wins(kennel(rulings=off, **trick)) > wins(kennel(rulings=off)) + 0.2
    assert wins(kennel(**trick)) < wins(kennel()) + 0.1


def test_the_result_says_what_was_learned():
    assert "change weapons early" in tussle.simulate(kennel(), 1).learned["man"]


@pytest.mark.parametrize(
    "fight", [lambda: kennel(hounds=4), lambda: kennel(rulings={"practice": False}), rats]
)
def test_there_is_none_for_five_fighters_or_with_the_switch_off_or_in_brawling(fight):
    assert tussle.simulate(fight(), 1).learned == {}


def test_it_depends_on_neither_the_seed_nor_the_number_of_fights_nor_a_plan():
    learned = tussle.simulate(kennel(), 1).learned
    practice._practised.cache_clear()
    assert tussle.simulate(kennel(plan=["kick"]), 20, seed=9).learned == learned


def test_every_question_of_the_lab_is_about_the_same_practised_fight():
    fight = kennel()
    found = tussle.simulate(fight, 30, jobs=1)
    rate = found.wins["man"] / 30
    assert sum(tussle.retell(fight, n).winner == "man" for n in range(30)) == found.wins["man"]
    assert tussle.plan(fight, 30, practice=1, jobs=1).wins["usual"]["man"] == rate
    assert tussle.compare(fight, worth="Ash", fights=30, jobs=1).baseline.win.value == rate


def test_a_comparison_says_when_a_change_has_changed_the_lessons():
    found = tussle.compare(kennel(), "practice=false", fights=5, jobs=1)
    assert any("other lessons" in each for each in found.caveats)


def test_a_worker_is_sent_the_lessons_and_does_not_practise_again(monkeypatch):
    day = day_of(kennel()).practised(Monitor())
    monkeypatch.setattr(practice, "MOST_FIGHTERS", 0)
    sent = pickle.loads(pickle.dumps(day))
    assert sent.runner.stages[0].start.lessons == day.runner.stages[0].start.lessons != ()


def test_it_can_be_stopped_and_then_starts_afresh():
    whole = untimed(tussle.simulate(kennel(), 5))
    practice._practised.cache_clear()
    stop = Event()
    stop.set()
    with pytest.raises(StoppedError):
        tussle.simulate(kennel(), 5, cancel=stop)
    assert untimed(tussle.simulate(kennel(), 5)) == whole


@pytest.fixture
def who_taught(monkeypatch):
    """Each side's lessons, when a side that practises learns the bit of its own position."""
    monkeypatch.setattr(practice._Practice, "_better_lessons", lambda self, side: (1 << side, 0.1))
    monkeypatch.setattr(practice, "MOST_TRIES", 3)

    def lessons(bo=(), **keys):
        al = {"name": "Al", "skills": {"judo": 12, "boxing": 12}}
        men = [al, al | {"name": "Bo"} | dict(bo), {"name": "Cy", "st": 12}]
        fight = fight_of({"ruleset": "close-combat", "fighter": men} | keys)
        return day_of(fight).practised(Monitor()).lessons[0]

    yield lessons
    practice._practised.cache_clear()


@pytest.mark.parametrize(
    "keys",
    [
        {"bo": {"at": [5, 0]}},
        {"bo": {"notes": ["Wears a red hat."]}},
        {"bo": {"skills": {"boxing": 12, "judo": 12}}},
        {"side": [{"name": "Al", "captures": "Bo"}, {"name": "Bo", "captures": "Al"}]},
        {"hold": [{"by": "Al", "on": "Bo"}, {"by": "Bo", "on": "Al"}]},
    ],
)
def test_twins_learn_together(who_taught, keys):
    assert who_taught(**keys) == {"Al": 1, "Bo": 1, "Cy": 4}


@pytest.mark.parametrize(
    "keys",
    [{"hold": [{"by": "Al", "on": "Bo"}]}, {"side": [{"name": "Bo", "orders": ["hold ground"]}]}],
)
def test_twins_who_start_in_different_roles_learn_apart(who_taught, keys):
    assert who_taught(**keys) == {"Al": 1, "Bo": 2, "Cy": 4}


@pytest.mark.skipif(not COMPILED, reason="it takes the whole of the practice")
@pytest.mark.parametrize("weights", [(170, 171), (171, 170)])
def test_a_duel_of_two_who_are_nearly_twins_stays_nearly_even(weights):
    keys = {"st": 12, "skills": {"broadsword": 14}, "wields": ["broadsword"]}
    men = [keys | {"name": "Al", "at": [0, 0]}, keys | {"name": "Bo", "at": [4, 0]}]
    men = [man | {"weight": weight} for man, weight in zip(men, weights, strict=True)]
    found = tussle.simulate(fight_of({"ruleset": "close-combat", "fighter": men}), 1000, jobs=1)
    assert 430 < found.wins["Al"] < 570


@pytest.mark.parametrize(("way_out", "packs"), [(None, 1), ((3, 0.4), 3)])
def test_sides_that_go_in_a_circle_go_on_from_where_the_least_was_to_be_gained(
    monkeypatch, way_out, packs
):
    replies = iter([(1, 0.3), (1, 0.2), (0, 0.06), (0, 0.4), (0, 0.06), way_out, None, None])
    monkeypatch.setattr(practice._Practice, "_better_lessons", lambda self, side: next(replies))
    monkeypatch.setattr(practice, "MOST_TRIES", 8)
    assert practice._Practice(day_of(kennel()).first.scenario).run() == {"man": 1, "pack": packs}


def test_in_a_long_fight_only_the_leading_lesson_goes_on(monkeypatch):
    fields = []

    def fight(self, side, field, fights):
        fields.append(field)
        self._turns += practice.RACE_TURNS
        return [
            [(side if n % 8 < each.bit_length() % 8 else 1 - side, 50) for n in range(fights)]
            for each in field
        ]

    monkeypatch.setattr(practice._Practice, "_fight", fight)
    monkeypatch.setattr(practice, "HEATS", (8, 24, 32, 64))  # whole rounds of the eight outcomes
    learned, _ = practice._Practice(day_of(kennel()).first.scenario)._better_lessons(0)
    assert learned.bit_length() % 8 == 7
    assert len(fields[0]) == 1 + len(LESSONS)
    assert fields[1:] == [[0, learned]] * (len(fields) - 1) != []


def test_to_learn_a_lesson_is_to_forget_its_opposite():
    by_words = {lesson.words: lesson for lesson in LESSONS}
    never, always = by_words["never retreat"], by_words["always retreat"]
    assert never.toggled_in(always.bit) == never.bit
    assert always.toggled_in(never.bit) == always.bit
    assert never.toggled_in(never.bit) == 0
