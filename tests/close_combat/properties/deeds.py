"""Actions played out in set pieces, each with the scene before and after, and every roll.

Each takes one path through the dice, so an action is tried however many branches it has.
"""

import random
from dataclasses import dataclass, field, replace
from functools import cache

from tests.close_combat.kit import GAME, RULESET
from tests.close_combat.properties.set_pieces import set_pieces
from tests.forms import form
from tests.fuzzing import HUNT
from tussle.close_combat.engine.state.conditions import RAGING
from tussle.close_combat.engine.state.traits import BERSERK
from tussle.close_combat.scenario.schema import EDITIONS
from tussle.core.errors import TussleError
from tussle.core.records import Chose, Rolled, Told
from tussle.core.referees.asking import TableReferee
from tussle.core.referees.seeded import SeededReferee

ROUNDS = HUNT // 10 or 2  # times that every set piece is staged, on each edition in turn
REROLLS = 12
_PAST_THE_GUARD = ("1,0", "0,1", "1,-1", "-1,0", "-2,1", "-1,-1", "0,2", "1,2", "2,2")
FOLLOWED_UP = ("bite", "attack", "strangle", "grab weapon")


@dataclass(frozen=True, repr=False)
class Turn:
    """A fighter is about to act. `waiting_shock` has the shock that each waiter began with."""

    kind: str  # of set piece
    seed: int
    scenario: dict
    scene: object
    waiting_shock: dict = field(default_factory=dict)

    def __repr__(self):
        return f"<{self.kind} {self.seed}, {self.me}>"

    @property
    def me(self):
        return self.scene.fighters[self.scene.actor]

    def given_to(self, fighter):
        """The same with another to act, or None if he cannot."""
        scene = self.scene.copy()
        try:
            RULESET.give_turn(scene, fighter)
        except TussleError:
            return None
        return replace(self, scene=scene)

    def refusal(self, words):
        refused = RULESET.refusal(self.scene, RULESET.parse(self.scene, words))
        return refused and str(refused)

    def play(self, action, luck):
        ref = TableReferee([], stand_in=SeededReferee(luck))
        GAME.perform(ref, after := self.scene.copy(), action)
        return Deed(self, action, luck, after, ref.events)


@dataclass(frozen=True, repr=False)
class Deed:
    """One action, as it went with one run of the dice."""

    turn: Turn
    action: object
    luck: int
    after: object
    events: list

    def __repr__(self):
        return f"<{self.turn}: {self.words}. {self.told}>"

    @property
    def before(self):
        return self.turn.scene

    @property
    def me(self):
        return self.turn.me

    @property
    def foe(self):
        """His target as he was before, or else himself."""
        return self.before.fighters[self.action.target] if self.action.verb.targeted else self.me

    @property
    def verb(self):
        return self.action.verb.name

    @property
    def words(self):
        return RULESET.listing(self.before, self.action).text

    @property
    def told(self):
        return " ".join(event.text for event in self.events if isinstance(event, Told))

    def now(self, fighter):
        return self.after.fighters[fighter.index]

    def injury(self, fighter):
        return self.after.harm(fighter.index) - self.before.harm(fighter.index)

    def rolls(self, fighter, title):
        """The workings of that fighter's rolls whose title has these words."""
        rolled = [event.working for event in self.events if isinstance(event, Rolled)]
        return [each for each in rolled if each.who == fighter.name and title in each.title]

    def choices(self, fighter, asked):
        """That fighter's answers to the questions that have these words."""
        chosen = [event for event in self.events if isinstance(event, Chose)]
        return [each.answer for each in chosen if each.who == fighter.name and asked in each.prompt]


def is_nuisance(holder, held):
    return held.sheet.st > 2 * holder.sheet.st or held.sheet.mass > 3 * holder.sheet.mass


def rows(working):
    return {row.label: row.amount for row in working.rows}


def _opening(kind, scenario, seed):
    """A set piece, with its berserkers berserk and any guard waiting, in shock every other time."""
    turn = Turn(kind, seed, scenario, RULESET.set_up(form(scenario)))
    for fighter in turn.scene.fighters:
        fighter.set(RAGING, fighter.sheet.has(BERSERK))
    if kind != "watch":
        return turn
    turn = turn.given_to(0)
    turn.me.shock = shock = 2 * (seed % 2)
    waited = turn.play(RULESET.parse(turn.scene, "wait"), 0).after
    return replace(turn, scene=waited, waiting_shock={turn.me.name: shock})


def _worth_trying(rng, turn):
    """Each legal action on another fighter and a few of the rest; under a Wait, runs as well."""
    scene = turn.scene
    actions = [
        each
        for each in RULESET.legal(scene)
        if each.verb.targeted or each.verb.name == "use" or rng.random() < 0.1
    ]
    if turn.waiting_shock:
        runs = [RULESET.parse(scene, f"move to {place}") for place in _PAST_THE_GUARD]
        actions += [run for run in runs if GAME.refusal(scene, run) is None]
    return actions


def _explore(rng, opening):
    """Each fighter's turn in the set piece, and then the turns after a few of those actions."""
    fighters = range(1 if opening.waiting_shock else 0, len(opening.scene.fighters))
    turns = [turn for fighter in fighters if (turn := opening.given_to(fighter))]
    deeds = [
        turn.play(action, rng.getrandbits(30))
        for turn in turns
        for action in _worth_trying(rng, turn)
    ]
    for deed in [each for each in deeds if _changes_a_hold(each)][:2]:
        holder = deed.after.holds[-1].by.index
        if turn := replace(deed.turn, scene=deed.after).given_to(holder):
            turns.append(turn)
            deeds += [turn.play(each, rng.getrandbits(30)) for each in _worth_trying(rng, turn)]
    return turns, deeds


def _changes_a_hold(deed):
    holds = [[hold.key() for hold in scene.holds] for scene in (deed.before, deed.after)]
    return deed.verb in FOLLOWED_UP and holds[1] and holds[0] != holds[1]


@cache
def _explored():
    turns, deeds = [], []
    for seed in range(ROUNDS):
        rng = random.Random(seed)
        for kind, scenario in set_pieces(rng, EDITIONS[seed % 2]):
            found = _explore(rng, _opening(kind, scenario, seed))
            turns += found[0]
            deeds += found[1]
    return turns, deeds


def turns(wanted=lambda turn: True):
    """The turns that are wanted. A property that met none would prove nothing, so that fails."""
    return _some(filter(wanted, _explored()[0]))


def deeds(wanted=lambda deed: True, rerolling=lambda deed: False):
    """The deeds that are wanted. Those that it is `rerolling` are played with more dice first."""
    played = _explored()[1]
    again = [
        deed.turn.play(deed.action, deed.luck + luck)
        for deed in filter(rerolling, played)
        for luck in range(1, REROLLS)
    ]
    return _some(filter(wanted, played + again))


def _some(found):
    found = list(found)
    assert found, "No set piece came to this. Stage one that does."
    return found
