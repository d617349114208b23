"""Asking tactics what they would do."""

from tests.close_combat.kit import GAME, RULESET
from tussle.core.referees.seeded import SeededReferee


def planned(scene):
    return RULESET.listing(scene, GAME.plan(SeededReferee(0), scene)).text


def fought(start, number, until=None):
    """One fight by tactics, or its start up to a verb: its end, and each action as (who, words)."""
    ref, scene, actions = SeededReferee(1, number), start.copy(), []
    while not scene.ending:
        if scene.ready:
            action = GAME.plan(ref, scene)
            assert GAME.refusal(scene, action) is None
            actions.append((scene.names[scene.actor], RULESET.listing(scene, action).text))
            if action.verb.name == until:
                break
            GAME.perform(ref, scene, action)
        else:
            GAME.upkeep(ref, scene)
    return scene, actions
