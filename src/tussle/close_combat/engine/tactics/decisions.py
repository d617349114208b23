"""The answers that a fighter weighs, when the rules ask in the middle of an action."""

from typing import Final, final

from tussle.close_combat.engine.mechanics.contests import reckoner
from tussle.close_combat.engine.mechanics.defence.defender import RETREAT
from tussle.close_combat.engine.state.body import Location
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Attack
from tussle.close_combat.engine.state.hexes import distance
from tussle.close_combat.engine.state.melee import Melee, Situation
from tussle.close_combat.engine.state.sheet import Style
from tussle.close_combat.engine.striking.attacks import THROW_WEAPON, action_for
from tussle.close_combat.engine.striking.scores import damage_score, is_halved, to_hit
from tussle.close_combat.engine.striking.waiting import SPRING, Opening
from tussle.close_combat.engine.tactics.chooser import Chooser
from tussle.close_combat.engine.tactics.habits import Habits, Options
from tussle.close_combat.engine.tactics.powers.memory import PowerMemory
from tussle.close_combat.engine.tactics.shooting import is_open
from tussle.close_combat.engine.tactics.weighing import facts
from tussle.close_combat.engine.tactics.weighing.chances import success
from tussle.close_combat.engine.tactics.weighing.judgement import Judgement, judgement_for
from tussle.close_combat.engine.tactics.weighing.leanings import leaning_of
from tussle.close_combat.engine.tactics.weighing.lessons import RETREAT_ALWAYS, lessons_of
from tussle.close_combat.engine.tactics.weighing.options import blows_of
from tussle.close_combat.engine.tactics.weighing.positions import Option
from tussle.core.referee import Decision

_IN_VIEW: Final = 4  # hexes: for a choice of missile, any farther is the same


@final
class OwnTactics(Habits):
    """The tactics of one fight. `rules` is equal for fights that have the same rules."""

    def __init__(self, rules: str, fighters: list[Fighter]) -> None:
        self._rules: Final = rules
        self._usual: Final = judgement_for(fighters)
        self._choosers: Final[list[Chooser | None]] = []  # by team
        self.powers: Final = PowerMemory()
        self.judgements: Final[dict[int, Judgement]] = {}  # by team, for tuning

    def chooser(self, melee: Melee, me: Fighter) -> Chooser:
        choosers = self._choosers
        while len(choosers) <= me.team:
            choosers.append(None)
        chooser = choosers[me.team]
        if chooser is None or not chooser.serves(melee):
            chooser = Chooser(melee, self._rules, self.judgements.get(me.team, self._usual))
            choosers[me.team] = chooser
        return chooser

    def answer(self, decision: Decision, now: Situation, options: Options) -> str | None:
        if now.me.sheet.style is Style.RANDOM:
            return None
        if decision is SPRING:
            assert isinstance(now, Opening)
            return _spring(self.chooser(now.melee, now.me), now, options)
        answer = super().answer(decision, now, options)
        if decision is RETREAT and answer == "yes":
            return answer if _retreats(self.chooser(now.melee, now.me), now) else "no"
        return answer

    def harm_from(self, now: Situation, attack: Attack, location: Location, close: bool) -> float:
        melee, me, foe, ref = now.melee, now.me, now.foe, reckoner(now.melee)
        chooser, action = self.chooser(melee, me), action_for(attack, foe.index)
        damage = damage_score(ref, melee, me, attack, action)
        part = 2 if is_halved(melee, me, foe, attack, close) else 1
        wound = chooser.search.workshop.wounds.hit(
            chooser.figure(me), chooser.figure(foe), attack, damage, part
        ).at(location)
        return wound.injury * success(to_hit(ref, melee, me, foe, attack, action, close).value)


def chooser_of(melee: Melee, me: Fighter) -> Chooser:
    tactics = melee.tactics
    assert isinstance(tactics, OwnTactics)
    return tactics.chooser(melee, me)


def _retreats(chooser: Chooser, now: Situation) -> bool:
    """A retreat helps this defence, but it may take him out of range for his own next turn."""
    melee, me, foe = now.melee, now.me, now.foe
    if lessons_of(melee, me) & RETREAT_ALWAYS:
        return True
    gap, figure = distance(me.at, foe.at), chooser.figure(me)
    if figure.archer or (chooser.crowd and not _wants_to_grapple(me, foe)):
        return True
    pairing = chooser.pairing(me, foe).reverse()
    mine, theirs = facts.state_of(me, foe), facts.state_of(foe, me)
    grip = facts.grip_of(melee, foe, me)
    return chooser.search.foe_retreats(pairing.position(gap, theirs, mine, grip, 0, facts.STEPPED))


def _wants_to_grapple(me: Fighter, foe: Fighter) -> bool:
    return leaning_of(me.sheet, foe.sheet).holds > 1


def _spring(chooser: Chooser, now: Opening, options: Options) -> str:
    """The strike that he expects most of, or else the first that keeps his weapon."""
    melee, me, foe = now.melee, now.me, now.foe
    if me.at != foe.at and not is_open(melee, me.at, foe):
        return options[-1]  # he might hit a friend
    gap, moment = min(distance(me.at, foe.at), _IN_VIEW), facts.STEPPED | facts.ROOTED
    position = chooser.pairing(me, foe).position(gap, 0, 0, 0, 0, moment | facts.CORNERED)
    for option in sorted(blows_of(chooser.search.workshop, position), key=_most_harm_first):
        best, strikes = option.action, list(now.strikes.items())
        for words, action in strikes[::-1] if best.shots > 1 else strikes:  # bursts come last
            if (action.verb, action.item, action.mode) == (best.verb, best.item, best.mode):
                return words
    return options[-1 if now.strikes[options[0]].verb is THROW_WEAPON else 0]


def _most_harm_first(option: Option) -> float:
    return -option.dealt
