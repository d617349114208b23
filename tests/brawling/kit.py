"""Small brawls for tests, and three ways to run them."""

from collections import Counter

import pytest

from tests.forms import form
from tussle.brawling.ruleset import RULESET
from tussle.core.records import Rolled
from tussle.core.referees.asking import TableReferee, Unanswered
from tussle.core.referees.exact import ExactReferee

GAME = RULESET.game
# Attack limit 6, defense limit 7, defense 3, and 8 points before a mortal wound.
ASHA = {
    "name": "Asha",
    "physique": 4,
    "armor": 3,
    "abilities": {"brawling": 5, "combat": 4, "blade": "d10", "tactics": 4},
    "weapon": {"kind": "blade", "physique": 3},
}
BRAM = ASHA | {"name": "Bram"}
CAEL = ASHA | {"name": "Cael"}
OGRE = {"name": "Ogre", "attack": "2d8", "defense": 2, "limit": 10, "maneuver": 2}
WOLF = {"name": "Wolf", "attack": "d12"}
GIANT = {"name": "Giant", "attack": "d100"}


def scenario(heroes=(ASHA,), monsters=(OGRE,), **rest):
    return {"ruleset": "brawling", "hero": list(heroes), "monster": list(monsters)} | rest


def brawl(heroes=(ASHA,), monsters=(OGRE,), **rest):
    return RULESET.set_up(form(scenario(heroes, monsters, **rest)))


def able(hero, **abilities):
    return hero | {"abilities": hero["abilities"] | abilities}


def play(scene, words, *answers):
    """Resolve a legal action with exactly these dice totals and decisions; return its events."""
    action = RULESET.parse(scene, words)
    assert GAME.refusal(scene, action) is None
    ref = TableReferee(list(answers))
    ref.modifiers = scene.modifiers
    GAME.perform(ref, scene, action)
    assert ref.used == len(answers), "some answers were never asked for"
    assert RULESET.faults(scene) == []
    return ref.events


def question(scene, words, *answers):
    """What the table asks after these answers."""
    with pytest.raises(Unanswered) as pause:
        GAME.perform(TableReferee(list(answers)), scene.copy(), RULESET.parse(scene, words))
    return pause.value.question


def odds(scene, words, read, **choices):
    """The exact chance of each thing that `read` finds after the action."""
    ref, action, chances = ExactReferee(), RULESET.parse(scene, words), Counter()
    ref.fixed = choices
    while ref.next_branch():
        GAME.perform(ref, after := scene.copy(), action)
        chances[read(after)] += ref.chance
    return dict(chances)


def like(die):
    """An icepool die's chances, to compare with."""
    return pytest.approx({o: float(die.probability(o)) for o in die if die.quantity(o)}, abs=1e-12)


def refusal(scene, words):
    refused = RULESET.refusal(scene, RULESET.parse(scene, words))
    return refused and str(refused)


def state(scene, name):
    return RULESET.state(scene, scene.names.index(name))


def points(scene, name="Asha"):
    hero = state(scene, name)
    return hero["agility"], hero["endurance"], hero["mortal_wounds"]


def alive(scene, name):
    return state(scene, name)["alive"]


def edit(scene, name, **values):
    for key, value in values.items():
        RULESET.edit(scene, scene.names.index(name), key, str(value))
    return scene


def rows(events):
    rolls = [event.working for event in events if isinstance(event, Rolled)]
    return [(row.label, row.amount) for roll in rolls for row in roll.rows]
