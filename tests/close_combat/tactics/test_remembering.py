"""What tactics remember saves time, and changes no choice."""

from itertools import product

import pytest

from tests.close_combat.beasts import ARCHER, HOUND
from tests.close_combat.kit import arena, fighter
from tests.close_combat.tactics.plans import fought
from tussle.close_combat.engine.state.fighter import attacks_of
from tussle.close_combat.engine.tactics import chooser
from tussle.close_combat.engine.tactics.decisions import chooser_of
from tussle.close_combat.engine.tactics.weighing import facts
from tussle.close_combat.engine.tactics.weighing.defences import LikelyDefence
from tussle.close_combat.engine.tactics.weighing.options import blows_of
from tussle.close_combat.engine.tactics.weighing.study import Study

SWORDSMAN = {"st": 12, "skills": {"broadsword": 14, "brawling": 14}, "wields": ["broadsword"]}
KNIFEMAN = {"skills": {"knife": 12}, "wields": ["large knife"]}
each_edition = pytest.mark.parametrize("edition", ["third", "fourth"])


def forget_everything():
    """Set-ups share what is learned, so a new one is not enough for a cold start."""
    chooser._searches.clear()


def search(scene):
    return chooser_of(scene, scene.fighters[0]).search


def test_set_ups_with_the_same_rules_share_what_is_learned_and_others_do_not():
    usual = search(arena(SWORDSMAN))
    assert search(arena(SWORDSMAN | {"st": 14}, gap=4)) is usual
    assert search(arena(SWORDSMAN, rulings={"defence_model": "separate"})) is not usual


def test_a_key_that_is_left_out_is_not_the_same_rule_as_its_default_written_down():
    spell = {"name": "Iron Arm", "roll": 14, "cost": 1}  # listed as a blocking spell
    listed = search(arena(power=[spell]))
    assert search(arena(power=[spell | {"blocking": False}])) is not listed


@each_edition
def test_the_blows_of_a_position_are_the_same_whichever_positions_were_weighed_before(edition):
    states = (0, facts.KNEELS, facts.LIES, facts.REELING)
    moments = (0, facts.FAILING, facts.HELPLESS)
    cases = list(product((True, False), (0, 1), states, moments))

    def weighed(cases):
        forget_everything()
        scene, found = arena(SWORDSMAN, KNIFEMAN, rulings={"edition": edition}), {}
        for case in cases:
            armed, gap, theirs, moment = case
            me, foe = scene.copy().fighters
            me.wielded = me.wielded if armed else ()
            his = chooser_of(scene, me)
            position = his.pairing(me, foe).position(gap, 0, theirs, 0, 0, moment)
            blows = blows_of(his.search.workshop, position)
            found[case] = [(each.action.location, each.dealt) for each in blows]
        return found

    forward = weighed(cases)
    assert any(forward.values())
    assert weighed(cases[::-1]) == forward


@each_edition
def test_a_defence_that_positions_share_is_the_one_that_each_would_find_for_itself(edition):
    scene = arena(SWORDSMAN, KNIFEMAN | {"shield": "small"}, rulings={"edition": edition})
    his = chooser_of(scene, scene.fighters[0])
    pairing = his.pairing(*scene.fighters)
    states = [1 << bit for bit in range(facts.HELPED.bit_length())]
    moments = [1 << bit for bit in range((7 * facts.AIM).bit_length())]
    cases = [(state, 0, 0) for state in states] + [(0, state, 0) for state in states]
    scores = set()
    for gap, (mine, theirs, moment) in product((0, 1, 3), cases + [(0, 0, m) for m in moments]):
        study = Study(his.search.workshop, pairing.position(gap, mine, theirs, 0, 0, moment))
        for attack, close in product(attacks_of(study.me)[:2], (True, False)):
            shared = study.defence_against(attack, close)
            own = LikelyDefence(study.melee, study.ref, attack, close)
            assert (shared.score, shared.retreat) == (own.score, own.retreat)
            assert (shared.active, shared.catches) == (own.active, own.catches)
            scores.add(own.score)
    assert len(scores) > 3


def test_a_fighter_is_seen_with_the_gear_that_he_has_now_whatever_he_had_before():
    scene = arena(SWORDSMAN | {"carries": ["large knife"]})
    me = scene.fighters[0]
    (sword,), (knife,) = me.wielded, me.stowed
    knife = knife.taken_in(sword.hands)
    for held in ([sword], [], [sword], [knife], [sword], [], [knife], [sword]):
        me.wielded = tuple(held)
        seen = chooser_of(scene, me).figure(me).model.wielded
        assert [each.name for each in seen] == [each.name for each in held]


@each_edition
def test_fights_are_the_same_in_whichever_order_they_are_run(edition):
    def run(numbers):
        forget_everything()
        others = [fighter("Cy", "a", at=[-6, 2], **ARCHER), fighter("Dog", "b", at=[6, 3], **HOUND)]
        scene = arena(SWORDSMAN, KNIFEMAN, gap=5, others=others, rulings={"edition": edition})
        return {number: fought(scene, number)[1] for number in numbers}

    assert run(range(6)) == run(reversed(range(6)))


def test_what_another_set_up_taught_changes_no_fight():
    def duels(**keys):
        scene = arena(SWORDSMAN | {"carries": ["large knife"]} | keys, HOUND, gap=3)
        return [fought(scene, number)[1] for number in range(3)]

    forget_everything()
    cold = duels()
    forget_everything()
    duels(st=14)
    assert duels() == cold
