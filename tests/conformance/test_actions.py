"""What any driver may assume of a ruleset's actions, under each of the three referees."""

import math
from collections import Counter
from functools import cache
from itertools import islice

import pytest

from tussle.core.odds import odds as published_odds
from tussle.core.odds import states
from tussle.core.records import Chose, Rolled
from tussle.core.referees.asking import TableReferee
from tussle.core.referees.exact import ExactReferee
from tussle.core.referees.seeded import SeededReferee

MOST_BRANCHES = 1500


def branches(step, scene):
    """Each scene that a step can lead to, with its chance."""
    ref = ExactReferee()
    while ref.next_branch():
        step(ref, after := scene.copy())
        yield after, ref.chance


def exact_odds(step, scene):
    """The chance of each end state, or None if the branches are too many for a quick test."""
    walked = list(islice(branches(step, scene), MOST_BRANCHES))
    if len(walked) == MOST_BRANCHES:
        return None
    odds = Counter()
    for after, chance in walked:
        assert chance > 0
        odds[after.key()] += chance
    return odds


def performing(example, action):
    return lambda ref, scene: example.game.perform(ref, scene, action)


@cache
def one_of_each_kind(example):
    """A scene and an action for each verb that comes up."""
    found = {}
    for scene in example.turns(40):
        for action in example.ruleset.legal(scene):
            found.setdefault(example.words(scene, action).split()[0], (scene, action))
    return found.values()


def test_the_odds_of_a_step_sum_to_one(example):
    walks = [exact_odds(example.game.step, s) for s in example.scenes(12) if not s.ending]
    totals = [math.fsum(odds.values()) for odds in walks if odds]
    assert totals
    assert totals == pytest.approx([1] * len(totals), abs=1e-12)


def test_the_odds_of_each_kind_of_action_sum_to_one_and_samples_agree(example):
    tries, compared = 200, 0
    for scene, action in one_of_each_kind(example):
        step, words = performing(example, action), example.words(scene, action)
        if (odds := exact_odds(step, scene)) is None:
            continue
        assert math.fsum(odds.values()) == pytest.approx(1, abs=1e-12), words
        ref, counts = SeededReferee(7), Counter()
        for _ in range(tries):
            step(ref, after := scene.copy())
            counts[after.key()] += 1
        assert counts.keys() <= odds.keys(), words
        for key, chance in odds.items():
            # Five standard deviations, and a little more for outcomes that are very rare.
            allowed = 5 * math.sqrt(tries * chance * max(0, 1 - chance)) + 3
            assert abs(counts[key] - tries * chance) <= allowed, words
        compared += 1
    assert compared


def test_every_legal_action_resolves_without_breaking_an_invariant(example):
    ref = SeededReferee(5)
    for scene in example.turns(15):
        assert example.ruleset.legal(scene), "the actor can do nothing at all"
        for action in example.legal(scene):
            example.game.perform(ref, after := scene.copy(), action)
            assert example.ruleset.faults(after) == [], example.words(scene, action)


def test_every_listed_action_parses_back_in_any_letter_case(example):
    ruleset, game = example.ruleset, example.game
    for scene in example.turns(8):
        for action in example.moves(scene):
            listing = ruleset.listing(scene, action)
            again = ruleset.parse(scene, listing.text.upper())
            assert ruleset.listing(scene, again) == listing
            assert game.refusal(scene, again) == game.refusal(scene, action), listing.text


def test_tactics_pick_only_legal_actions_and_words_can_say_them(example):
    for number, scene in enumerate(example.turns(200)):
        before = scene.key()
        action = example.game.plan(SeededReferee(number), scene)
        words = example.words(scene, action)
        assert scene.key() == before, "planning changed the scene"
        assert example.game.refusal(scene, action) is None, words
        said = example.ruleset.parse(scene, words)
        example.game.perform(SeededReferee(number), planned := scene.copy(), action)
        example.game.perform(SeededReferee(number), typed := scene.copy(), said)
        assert typed.key() == planned.key(), words


def test_every_matchup_is_legal_in_its_own_scene(example):
    scene = example.ruleset.set_up(example.scenario)
    foe = next(each for each, side in enumerate(scene.sides) if side != scene.sides[0])
    matchups = [*example.ruleset.matchups(scene, 0, foe), *example.ruleset.matchups(scene, foe, 0)]
    assert matchups
    for situation, staged, action in matchups:
        assert example.game.refusal(staged, action) is None, situation
        assert example.ruleset.faults(staged) == [], situation


@pytest.mark.parametrize("fight", range(2))
def test_a_retelling_is_the_seeded_fight(example, fight):
    ruleset, seeded = example.ruleset, SeededReferee(11, fight)
    teller = TableReferee([], stand_in=SeededReferee(11, fight))
    scene = ruleset.set_up(example.scenario)
    retold = scene.copy()
    example.game.open(seeded, scene)
    example.game.open(teller, retold)
    while not scene.ending:
        example.game.step(seeded, scene)
        example.game.step(teller, retold)
        assert retold.key() == scene.key()
    assert ruleset.dump(retold) == ruleset.dump(scene)
    assert {event.who for event in teller.events if isinstance(event, Chose)} <= set(scene.names)


def test_actions_rolls_and_rows_cite_only_rules_that_exist(example):
    teller, cited = TableReferee([], stand_in=SeededReferee(1)), set()
    kinds = one_of_each_kind(example)
    for scene in {id(scene): scene for scene, _ in kinds}.values():
        cited |= {example.ruleset.listing(scene, move).rule for move in example.moves(scene)}
    for scene, action in kinds:
        example.game.perform(teller, scene.copy(), action)
    for scene in example.scenes(100):
        if not scene.ending:
            example.game.step(teller, scene.copy())
    rolls = [event.working for event in teller.events if isinstance(event, Rolled)]
    assert rolls
    cited |= {roll.rule for roll in rolls} | {row.rule for roll in rolls for row in roll.rows}
    assert cited - example.ruleset.topics().keys() == set()


def test_every_switch_is_explained_by_a_ruling(example):
    rulings = [ruling for topic in example.ruleset.topics().values() for ruling in topic.rulings]
    explained = {ruling.switch for ruling in rulings if ruling.switch}
    assert explained == {switch.key for switch in example.ruleset.switches}


def test_the_published_odds_are_those_of_a_walk_with_no_short_cuts(example):
    ruleset, compared = example.ruleset, 0
    for scene, action in one_of_each_kind(example):
        walked = list(islice(branches(performing(example, action), scene), MOST_BRANCHES))
        if len(walked) < MOST_BRANCHES:
            expected = Counter()
            for after, chance in walked:
                expected[repr(states(ruleset, after))] += chance
            found = published_odds(ruleset, scene, action).outcomes
            assert len(found) == len(expected)
            assert {repr(each.fighters): each.p for each in found} == pytest.approx(expected)
            compared += 1
    assert compared
