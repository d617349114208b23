"""Looking ahead: what each position is worth, and each of its options.

A position's value is the chance that the fighter whose turn it is will win. It is that of his best
option, and an option's is what it deals at once and the values of the positions that it leads to.
"""

from typing import Final, final

from tussle.close_combat.engine.editions.third.wounds import HANG_ON
from tussle.close_combat.engine.grappling.ground import LIE_PRONE
from tussle.close_combat.engine.manoeuvres.moving import APPROACH
from tussle.close_combat.engine.manoeuvres.readying import DROP, PICK_UP
from tussle.close_combat.engine.mechanics.contests import health
from tussle.close_combat.engine.state.action import ANY_ALL_OUT, Action
from tussle.close_combat.engine.state.fighter import PIN_TO_WIN
from tussle.close_combat.engine.state.gear import Weapon
from tussle.close_combat.engine.state.settings import Settings
from tussle.close_combat.engine.tactics.weighing import facts
from tussle.close_combat.engine.tactics.weighing.chances import success, wins
from tussle.close_combat.engine.tactics.weighing.figures import Build
from tussle.close_combat.engine.tactics.weighing.leanings import is_mindless
from tussle.close_combat.engine.tactics.weighing.lessons import PRESS_ON, THINK_LONG, THINK_SHORT
from tussle.close_combat.engine.tactics.weighing.options import (
    blows_of,
    bold_blows_of,
    harm_from_a_wait,
    holders_lead,
    idling,
    options_of,
    pace_of,
    staples_of,
    tried_of,
)
from tussle.close_combat.engine.tactics.weighing.outlook import (
    is_hindered,
    outlook,
    pace_at_hand,
    race,
    turns_lost,
    with_time_to_rise,
)
from tussle.close_combat.engine.tactics.weighing.positions import (
    Option,
    Pairing,
    Pairings,
    Position,
    Ranking,
    Value,
)
from tussle.close_combat.engine.tactics.weighing.ranking import ranked, stalks
from tussle.close_combat.engine.tactics.weighing.study import Study, Workshop
from tussle.core.referee import Referee

# A plight is a bit mask of what bears on his choice now, and is no part of a position.
WOUNDED: Final = 1  # the next blow may be the end of him
FADING: Final = 2  # he may faint on any turn
_IN_HAND: Final = 4  # it is the turn in hand, and not one that he foresees
LEARNED: Final = 8  # times the bits of his lessons
# Times the friends who share this foe with him, or minus the other foes whom he faces.
ODDS: Final = 1 << 40

_A_SHORT_LOOK: Final = 3  # turns
_SILENT: Final = Referee()
_FREE_ACTIONS: Final = 3  # the most that are followed in one turn
_PATIENCE: Final = 0.98  # what is left of a lead a turn later, so that a sure win is not put off
_RELUCTANCE: Final = 0.005  # a free action must gain this much, or he would fidget for ever
_RELUCTANCE_TO_DROP: Final = 0.04


@final
class Search:
    """All that has been learned about one kind of fight. It depends on no fight's course."""

    def __init__(self, workshop: Workshop, settings: Settings) -> None:
        self.weapons: Final = dict(settings.weapons)
        self.workshop: Final = workshop
        self.pairings: Final = Pairings(settings, workshop.crowd)
        self.builds: Final[dict[str, Build]] = {}
        judgement = self._judgement = workshop.judgement
        self._depth: Final = 1 if workshop.crowd else judgement.depth
        self._fetches: Final[dict[tuple[Position, Weapon, int], float]] = {}

    def __del__(self) -> None:
        """The garbage collector cannot free positions, so they go when the search does."""
        self.pairings.forget()

    def ranking(self, position: Position, plight: int) -> Ranking:
        last: Ranking | None = None
        ranking = position.rankings
        while ranking is not None and ranking.plight != plight:
            last, ranking = ranking, ranking.other
        if ranking is None:
            ranking = self._rank(position, plight)
            ranking.plight = plight
            if last is None:
                position.rankings = ranking
            else:
                last.other = ranking  # the commonest plight was met first, and so stays first
        return ranking

    def foe_retreats(self, position: Position) -> bool:
        """Whether the foe does better to retreat from the fighter's best blow, or to stand."""
        if position.foe_retreats is None:
            retreats, most = True, 0.0
            for blow in blows_of(self.workshop, position):
                backed = blow.against_a_retreat
                if backed is not None and blow.dealt > most:
                    depth = max(self._depth - 1, 2)
                    stands = self._worth(position, blow, depth, 0, 0)
                    retreats = self._worth(position, backed, depth, 0, 0) <= stands
                    most = blow.dealt
            position.foe_retreats = retreats
        return position.foe_retreats

    def value_of_fetching(self, position: Position, weapon: Weapon, plight: int) -> float:
        """His chance of winning if he spends the turn on picking this up."""
        me = position.me
        armed = position.pairing.wielding(weapon)
        bare = pace_at_hand(self.workshop, position.pairing)
        if not weapon.type.ranged and pace_at_hand(self.workshop, armed) <= bare:
            return 0.0
        key = (position, weapon, plight)
        value = self._fetches.get(key)
        if value is None:
            chance = success(me.sheet.dx - position.amount(facts.SHOCK))
            option = Option(Action(PICK_UP)).add(1 - chance, 0.0, position.passed())
            option.add(chance, 0.0, position.changed(armed, position.mine, 0).passed())
            value = self._worth(position, option, self._depth_in(plight), plight | _IN_HAND, 0)
            self._fetches[key] = value
        return value

    def would_drop(self, position: Position, weapon: Weapon, plight: int) -> bool:
        """Whether he would throw the weapon down again, if he had it in hand."""
        armed = position.pairing.wielding(weapon)
        then = self.ranking(position.changed(armed, position.mine, position.moment), plight).actions
        return len(then) > 0 and then[0].verb is DROP

    def _rank(self, position: Position, plight: int) -> Ranking:
        options = options_of(self.workshop, position)
        if plight >= ODDS or lessons_in(plight) & PRESS_ON:  # friends close in together
            options = [each for each in options if not stalks(each.action)]
        depth, now = self._depth_in(plight), plight | _IN_HAND
        values = [self._answered(position, each, depth, now, _FREE_ACTIONS) for each in options]
        is_beset = plight < 0 and self.workshop.crowd
        if is_beset:
            self._allow_for_other_foes(position, options, values)
        idle = self._answered(position, idling(position), depth, now, 0)
        if self.workshop.crowd:
            self._allow_for_a_long_gunfight(options, values, idle)
        shuns_holds = is_beset and not position.pairing.overpowers and not position.my_grip
        crowded = self._judgement.holds_in_a_crowd if shuns_holds else 1.0
        while True:
            ranking = ranked(position, options, values, idle, crowded, lessons_in(plight))
            place = self._needless_drop(position, options, ranking, plight)
            if place is None:
                return ranking
            del options[place], values[place]

    def _needless_drop(
        self, position: Position, options: list[Option], ranking: Ranking, plight: int
    ) -> int | None:
        """A drop takes no time, so he puts it off until he has a use for the hand."""
        for place, option in enumerate(options):
            action, outcome = option.action, option.outcome
            if action.verb is DROP and not position.foe_grip and action in ranking.actions:
                then = () if outcome is None else self.ranking(outcome.position, plight).actions
                if not then or not (then[0].verb.attack or then[0].verb.group == "gear"):
                    return place
        return None

    def _allow_for_other_foes(
        self, position: Position, options: list[Option], values: list[float]
    ) -> None:
        """Even if an All-Out Attack fells this foe, the others will find him with no defence."""
        if not position.mine & facts.EXPOSED:
            for place, option in enumerate(options):
                if option.action.has(ANY_ALL_OUT):
                    exposed = self._pace_at_the_exposed(position.pairing.reverse())
                    values[place] /= 1 + self._judgement.others_too * exposed

    def _allow_for_a_long_gunfight(
        self, options: list[Option], values: list[float], idle: float
    ) -> None:
        for place, option in enumerate(options):
            if option.action.verb is LIE_PRONE and values[place] > idle:
                values[place] = idle + (values[place] - idle) * self._judgement.lying_in_a_crowd

    def _pace_at_the_exposed(self, pairing: Pairing) -> float:
        return pace_of(self.workshop, pairing.for_blows().squared_up(1, 0, facts.EXPOSED))

    def _depth_in(self, plight: int) -> int:
        lessons = 0 if self.workshop.crowd else lessons_in(plight)
        if lessons & THINK_SHORT:
            return _A_SHORT_LOOK
        return self._judgement.long_depth if lessons & THINK_LONG else self._depth

    def _value(self, position: Position, depth: int, odds: int) -> float:
        known = position.values
        while known is not None:
            if known.depth == depth and known.odds == odds:
                return known.chance
            known = known.other
        if depth > 0 or position.foe_grip & facts.PIN:
            value = self._best(position, depth, ODDS * odds, _FREE_ACTIONS)
            if not odds and _is_a_standoff(position):  # half the time he waits, and the foe goes in
                theirs = position.passed().awaited()
                value = (value + 1 - self._best(theirs, depth, 0, _FREE_ACTIONS)) / 2
        else:
            value = outlook(self.workshop, position, odds)
            if depth == 0 and position.foe_grip and self.workshop.crowd:
                held = self._hold_on(position)
                value += held.hold_lasts * min(0.0, held.if_the_hold_lasts - value)
        position.values = Value(depth, odds, value, position.values)
        return value

    def _best(self, position: Position, depth: int, plight: int, frees: int) -> float:
        best, options = 0.0, staples_of(self.workshop, position)
        if not self.workshop.crowd:
            options += bold_blows_of(self.workshop, position)
        for option in options:
            best = max(best, self._answered(position, option, depth, plight, frees))
        return best

    def _hold_on(self, position: Position) -> Position:
        """In place of a search: what the foe could do with his hold, if it lasts."""
        mine, theirs = position.mine & facts.DOWN, position.theirs & facts.DOWN
        pairing = position.pairing.with_figures(position.me, position.foe.outward())
        held = pairing.position(0, mine, theirs, 0, position.foe_grip, 0)
        if held.if_the_hold_lasts < 0:
            best, holding = 0.0, held.passed()
            for option in tried_of(self.workshop, holding):
                best = max(best, self._answered(holding, option, 0, 0, 0))
            held.hold_lasts = 1 - wins(-holders_lead(Study(self.workshop, held)))
            held.if_the_hold_lasts = 1 - best
        return held

    def _answered(
        self, position: Position, option: Option, depth: int, plight: int, frees: int
    ) -> float:
        """The value of an option, when the foe retreats from it or stands, as suits him."""
        value, backed = (
            self._worth(position, option, depth, plight, frees),
            option.against_a_retreat,
        )
        if backed is not None:
            value = min(value, self._worth(position, backed, depth, plight, frees))
        verb = option.action.verb
        if verb.free:
            may_regret = verb is DROP and not position.me.holstered
            reluctance = _RELUCTANCE_TO_DROP if may_regret else _RELUCTANCE
            value -= reluctance * 2 * min(value, 1 - value)
        return value

    def _worth(
        self, position: Position, option: Option, depth: int, plight: int, frees: int
    ) -> float:
        value, goes_on = 0.0, 0.0
        odds = 0 if self.workshop.crowd else plight // ODDS
        outcome = option.outcome
        while outcome is not None:
            after = outcome.position
            if outcome.again:
                chance = self._best(after, depth, plight, frees - 1) if frees else 0.0
            else:
                chance = 1 - self._value(after, max(depth - 1, -1), -odds)
                chance = 0.5 + _PATIENCE * (chance - 0.5)
                if odds > 0:
                    help_ = _help_of_a_friend(self.workshop, position, option, after)
                    for _ in range(odds * (PIN_TO_WIN if position.foe_grip & facts.PIN else 1)):
                        chance += (1 - chance) * help_
                if plight & _IN_HAND:
                    chance = self._in_plight(chance, after, plight)
            value += outcome.weight * chance
            goes_on += outcome.weight
            outcome = outcome.other
        # Against odds the fight outlasts this foe, and with friends it outlasts him.
        if_he_wins = race(self.workshop, position.pairing, odds + 1) if odds < 0 else 1.0
        if_he_falls = race(self.workshop, position.pairing, odds - 1) if odds > 0 else 0.0
        value += option.dealt * if_he_wins + max(0.0, 1 - option.dealt - goes_on) * if_he_falls
        if position.has(facts.AWAITED):
            value += (if_he_falls - value) * harm_from_a_wait(self.workshop, position, option)
        return value

    def _in_plight(self, chance: float, after: Position, plight: int) -> float:
        """What his wounds and the others near him make of his chance, as the foe's turn begins."""
        judgement = self._judgement
        danger = judgement.prudence + (judgement.wounded if plight & WOUNDED else 0.0)
        if self.workshop.crowd:  # the foe's turn has not been searched
            danger += judgement.outnumbered if plight < 0 else 0.0
            held = is_hindered(after.foe, after.me, after.my_grip)
            state = with_time_to_rise(after.theirs, after.foe, after.me, after.gap)
            lost = turns_lost(judgement, after.foe, state, after.foe_grip, held)
            threat = pace_at_hand(self.workshop, after.pairing)
            chance /= 1 + danger * (1 + lost) * threat
            if after.theirs & facts.EXPOSED:
                chance /= 1 + (1 + danger) * self._pace_at_the_exposed(after.pairing)
        else:
            chance /= 1 + danger * pace_of(self.workshop, after)
        return chance * self._future_left(after.pairing) if plight & FADING else chance

    def _future_left(self, pairing: Pairing) -> float:
        """For the second fighter, who may faint on any turn and so end the race early."""
        stays = success(health(_SILENT, HANG_ON, pairing.foe.model).value)
        paces = pace_at_hand(self.workshop, pairing) + pace_at_hand(
            self.workshop, pairing.reverse()
        )
        return stays * paces / (paces + 1 - stays)


def lessons_in(plight: int) -> int:
    return plight % ODDS // LEARNED


def _is_a_standoff(position: Position) -> bool:
    if not position.has(facts.AWAITED) or position.gap != position.pairing.standoff:
        return False
    is_ready = not position.mine & (facts.DOWN | facts.REELING) and not position.me.unready
    return is_ready and not is_mindless(position.me.sheet)


def _help_of_a_friend(
    workshop: Workshop, position: Position, option: Option, after: Position
) -> float:
    """The share of the foe's defeat that a friend deals, who is taken to be like him.

    A friend strikes as he does, or as best he can against a defence that is now used up. While he
    is out of reach, so are his friends, unless he has fallen behind them.
    """
    theirs = after.mine & (facts.DOWN | facts.REELING) | position.theirs & facts.EXPOSED
    fresh = position.pairing.squared_up(max(after.gap, 1), 0, theirs)
    used_up = facts.SPENT | facts.CORNERED if option.action.verb.attack else 0
    pace = pace_of(workshop, fresh.changed(fresh.pairing, fresh.mine, used_up))
    if position.mine & (facts.DOWN | facts.REELING) or position.me.unready:
        return pace
    alike = option.least_dealt / (1 + option.recovery) if option.action.attack else 0.0
    if position.gap <= max(position.me.reach, 1) + 1 and option.action.verb is not APPROACH:
        return max(alike, pace)
    return alike or pace * workshop.judgement.friends_hang_back
