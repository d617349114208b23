from threading import Event
from types import SimpleNamespace

import pytest

import tussle
from tests.lab.fights import fight_of
from tussle.lab.engine.rollouts import Alternative
from tussle.lab.ranking import halving


def monster_and(*heroes):
    """The monster rolls 20, and a hero rolls 1. It wins only by killing them all."""
    abilities = {"fistfight": "d1", "health": "d1"}
    party = [{"abilities": abilities} | hero for hero in heroes]
    monster = {"name": "Troll", "attack": "d1+19"}
    return fight_of({"ruleset": "brawling", "hero": party, "monster": [monster]})


def test_the_winning_action_comes_first_and_a_losing_one_is_not_tied_with_it():
    # Only with the +1 of a repeat attack does Ida live, so the troll must start with her.
    fight = monster_and({"name": "Ida", "agility": 9, "endurance": 9}, {"name": "Jon"})
    advice = tussle.advise(fight, rollouts=2000)
    options = {option.text: option for option in advice.options}
    assert (advice.who, advice.side, advice.question) == ("Troll", "monsters", None)
    assert options["attack Ida"].win == pytest.approx(0.5, abs=0.08)
    assert options["attack Ida"].tied
    assert (options["attack Jon"].win, options["attack Jon"].tied) == (0, False)
    assert options["call volunteers"].usual


def test_actions_that_come_to_the_same_are_declared_tied():
    fight = monster_and(*({"name": name, "agility": 8, "endurance": 8} for name in ("Ida", "Jon")))
    options = {option.text: option for option in tussle.advise(fight, rollouts=600).options}
    assert options["attack Ida"].tied
    assert options["attack Jon"].tied


def test_the_budget_goes_to_the_close_contenders():
    advice = tussle.advise(tussle.load("ogre-and-wolf"), rollouts=3000)
    spent = [option.rollouts for option in advice.options]
    assert spent[0] > 2 * min(spent)
    assert 2700 <= sum(spent) <= 3600
    assert [each.win for each in advice.options] == sorted(
        (each.win for each in advice.options), reverse=True
    )


def test_variants_are_tried_only_when_the_budget_has_room():
    fight = tussle.load("ogre-and-wolf")
    small, large = (tussle.advise(fight, rollouts=budget) for budget in (100, 1500))
    assert {option.text for option in small.options} == set(fight.actions())
    assert (len(large.options), large.untried) == (len(small.options) + small.untried, 0)
    assert "attack Bram split" in [option.text for option in large.options]


def test_timed_advice_says_how_to_repeat_it():
    fight = tussle.load("ogre-and-wolf")
    timed = tussle.advise(fight, seconds=0.05, seed=3)
    assert tussle.advise(fight, rollouts=timed.rollouts, seed=3) == timed


def test_every_action_that_spends_the_turn_is_ranked_and_can_be_played():
    fight = tussle.load("bar-brawl")
    ranked = [option.text for option in tussle.advise(fight, rollouts=1).options]
    assert {"punch Wes", "grapple Wes", "slam Wes", "pass"} <= set(ranked)
    assert not [text for text in ranked if text.startswith("face")]
    for text in ranked:
        fight.play(text)
        fight.undo()


def test_another_fighter_can_be_advised():
    advice = tussle.advise(tussle.load("bar-brawl"), actor="bruno", rollouts=1)
    assert (advice.who, advice.side) == ("Bruno", "locals")


def test_a_pending_decision_is_ranked_for_the_one_who_makes_it():
    fight = monster_and({"name": "Ida", "agility": 30}, {"name": "Jon"})
    fight.play("attack Jon")
    advice = tussle.advise(fight, rollouts=100)
    assert (advice.who, advice.side, advice.question) == ("Ida", "heroes", fight.question.prompt)
    assert {option.text for option in advice.options} == {"yes", "no"}


def test_the_answer_being_weighed_is_the_one_that_is_played_out():
    # Ida lives through the troll's repeat attack, but dies at evens if she takes the first.
    fight = monster_and({"name": "Ida", "agility": 9, "endurance": 9}, {"name": "Jon"})
    fight.play("attack Jon")
    no, yes = tussle.advise(fight, rollouts=600).options
    assert (no.text, no.win) == ("no", 1)
    assert yes.win == pytest.approx(0.5, abs=0.1)


def test_there_is_no_advice_while_dice_are_awaited():
    fight = monster_and({"name": "Ida"})
    fight.play("attack Ida")
    while isinstance(fight.question, tussle.ChoiceQuestion):
        fight.answer()
    with pytest.raises(tussle.TussleError, match="until the dice are in"):
        tussle.advise(fight)


def test_cancelled_advice_is_marked():
    cancel = Event()
    cancel.set()
    assert tussle.advise(tussle.load("ogre-and-wolf"), rollouts=10**9, cancel=cancel).partial


def test_a_monster_is_not_advised_to_make_a_hero_volunteer():
    advice = tussle.advise(tussle.load("ogre-and-wolf"), rollouts=1500)
    assert advice.untried == 0
    assert not [option for option in advice.options if option.text.startswith("volunteer")]


def test_the_shortlist_has_the_best_the_usual_and_those_that_ran_longest():
    advice = tussle.advise(tussle.load("bar-brawl"), rollouts=200)
    shortlist = advice.shortlist()
    assert len(shortlist) == 5
    assert shortlist[0] == advice.options[0]
    assert any(option.usual for option in shortlist)
    dropped = [option.rollouts for option in advice.options if option not in shortlist]
    assert min(option.rollouts for option in shortlist) >= max(dropped)


def test_ranked_by_survival_a_hero_lets_another_take_the_blow():
    fight = monster_and({"name": "Ida", "agility": 9, "endurance": 9}, {"name": "Jon"})
    fight.play("attack Jon")
    no, yes = tussle.advise(fight, rank="Survival", rollouts=600).options
    assert (no.text, no.survival) == ("no", 1)
    assert yes.survival == pytest.approx(0.5, abs=0.1)
    assert not yes.tied


def test_a_monster_that_wins_is_the_monster_that_lives():
    fight = monster_and({"name": "Ida", "agility": 9, "endurance": 9}, {"name": "Jon"})
    for option in tussle.advise(fight, rollouts=200).options:
        assert (option.survival, option.survival_interval) == (option.win, option.interval)


def test_out_of_time_the_advice_is_the_usual_action_and_says_why(monkeypatch):
    monkeypatch.setattr("tussle.lab.advice.OVERRUN", -10)
    lines = [{"name": side, "side": side, "count": 30} for side in ("Red", "Blue")]
    advice = tussle.advise(fight_of({"ruleset": "close-combat", "fighter": lines}))
    (only,) = advice.options
    assert (only.usual, only.rollouts, only.interval) == (True, 0, (0, 1))
    assert (advice.repeatable, advice.partial) == (False, False)
    assert "no time" in advice.caveats[0]


def test_a_stalemate_is_not_played_out_to_a_huge_time_limit():
    statue = {"name": "Statue", "dr": 100, "side": "a"}
    forbid = ["grabs", "holds", "ground", "slams"]  # so that only blows are left
    scenario = {"ruleset": "close-combat", "time_limit": 100_000, "forbid": forbid}
    fight = fight_of(scenario | {"fighter": [statue, statue | {"name": "Idol", "side": "b"}]})
    assert "after 300 more seconds" in " ".join(tussle.advise(fight, rollouts=1).caveats)


def test_the_budget_goes_by_the_pace_once_tactics_have_learned_the_fight(monkeypatch):
    """Ten rollouts of 10 ms come first, and the rest take 0.1 ms: some 7,000 fit after."""
    clock = SimpleNamespace(now=0.0, done=0)

    def extend(alternative, count):
        clock.now += 0.01 if clock.done < 10 else 0.0001
        clock.done += 1

    monkeypatch.setattr(halving, "perf_counter", lambda: clock.now)
    budget = halving.affordable(SimpleNamespace(extend=extend), [Alternative("", None, [])], 1)
    assert budget == pytest.approx((1 - clock.now) / 0.0001, rel=0.01)
    assert budget > 6000
