"""Finding the use of a power that gains most for each turn spent on it.

A gain is a share of one side's strength. What the power costs is counted as further turns.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tussle.close_combat.engine.powers.costs import is_ready, uses_left
from tussle.close_combat.engine.powers.verbs import USE
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.hexes import Hex
from tussle.close_combat.engine.state.holds import is_held
from tussle.close_combat.engine.state.powers.records import (
    Power,
    RangePenalty,
    Target,
)
from tussle.close_combat.engine.tactics.powers.likelihood import Likelihood
from tussle.close_combat.engine.tactics.powers.spellbook import PowerSize, suits
from tussle.close_combat.engine.tactics.powers.spreading import (
    aim_for,
    gain_from_spread,
    stakes_near,
)
from tussle.close_combat.engine.tactics.powers.subjects import Bid
from tussle.close_combat.engine.tactics.powers.survey import Rated, Survey

SAFE_GAP: Final[i64] = 3  # yards, which is as near as he likes to go to cast at a foe
_FOES_TRIED: Final = 3  # the nearest, besides any that his orders name
_LEAST_WORTH: Final = 0.003  # below which he uses only an attack that costs nothing
# Costs, in turns.
_A_LAST_USE: Final = 1.0
_A_DISTURBANCE: Final = 0.6  # of the spell's own, for each blow while he concentrates
_INTO_DANGER: Final = 1.5  # for a wary caster who goes up to a foe

_CAN_WAIT: Final = 0.3  # for a blow, against help: it will be as good later, and help will not


@final
@mypyc_attr(acyclic=True)
class Prospect:
    """One use of a power. If he must first close to a `gap`, the action is for later."""

    def __init__(self, size: PowerSize, rated: Rated, aim: Hex, gap: int | None) -> None:
        self.size: Final = size
        self.power: Final = size.power
        self.rated: Final = rated
        self.subject: Final = rated.fighter
        self.aim: Final = aim
        self.gap: Final = gap

    def action(self, me: Fighter) -> Action:
        power = self.power
        action = USE.of(power, NOBODY if self.subject is me else self.subject.index)
        if self.aim != self.subject.at:
            action.target, action.to = NOBODY, self.aim
        casting = me.power_state.casting
        if casting is None or not casting.held:  # or else its size is settled
            action.points = self.size.points if power.least_points < power.most_points else 0
            action.radius = self.size.radius if power.radius_is_chosen else 0
        return action


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class ProspectSearch:
    """It keeps the best so far, so that a use which cannot beat that is given up early."""

    def __init__(self, survey: Survey, blows: float, barred: list[Prospect]) -> None:
        self._survey: Final = survey
        self._barred: Final = barred
        self._best: Prospect | None = None
        self._blows: Final = blows  # what he would gain by fighting as others do
        self._most = blows * _CAN_WAIT
        casting = survey.me.power_state.casting
        self._begun: Final = (
            None
            if casting is None
            else survey.notes.book.size(casting.power, casting.points, casting.radius)
        )
        self._chances: Final = Likelihood(survey)
        self._in_hand: Final = self._chances.in_hand
        self._seconds_spent: Final[i64] = 0 if casting is None else casting.seconds

    def best(self) -> Prospect | None:
        survey = self._survey
        if self._begun is not None or survey.notes.book.has_uses_on_foes:
            for place, foe in enumerate(survey.foes):
                if place < _FOES_TRIED or foe.is_named:
                    self._try_on(foe)
        for friend in survey.friends:
            if friend is survey.myself or survey.notes.book.has_uses_on_friends:
                self._try_on(friend)
        return self._best

    def _try_on(self, rated: Rated) -> None:
        """With a spell begun, only that spell is considered."""
        survey, begun = self._survey, self._begun
        if begun is None:
            for bid in survey.subject(rated).shortlist(survey.budget):
                if bid.offer.size.is_wide or bid.promise * rated.stake > self._least(bid):
                    self._try(bid, rated)
        elif suits(begun.power, rated.friendly, rated is survey.myself):
            turns = 1.0 if self._in_hand else max(1.0, begun.turns - float(self._seconds_spent))
            self._try(Bid(survey.subject(rated).offer(begun), turns), rated)

    def _least(self, bid: Bid) -> float:
        """The gain for each turn that it must beat."""
        if self._begun is not None:
            return self._most
        least = max(self._most, self._blows) if bid.offer.size.power.hostile else self._most
        return least if bid.is_a_free_attack else max(least, _LEAST_WORTH)

    def _try(self, bid: Bid, rated: Rated) -> None:
        """From where he stands, and then from nearer, if the walk could be worth its turns."""
        survey, offer, size = self._survey, bid.offer, bid.offer.size
        if size.is_wide:  # it is taken to do as much to each whom it catches as to its subject
            aim = aim_for(survey, size, rated)
            gain = offer.gain * offer.gets_past * stakes_near(survey, size, rated, aim)
        else:
            aim = rated.fighter.at
            gain = survey.gain(offer, rated) * (1.0 if self._in_hand else offer.gets_past)
        most = gain * offer.best_chance
        if most <= self._least(bid) * bid.turns:
            return
        turns, yards = bid.turns + self._turns_for_risks(size), rated.gap
        if not rated.friendly and not self._in_hand and size.delay > self._seconds_spent:
            yards = survey.gap_after(rated, size.delay - self._seconds_spent)
        if yards <= size.reach:
            self._weigh(bid, rated, aim, yards, gain, turns, False)
        if most > self._least(bid) * turns and (near := self._nearer(size, rated, yards)) < yards:
            turns += self._turns_to_close(rated, yards - near, near)
            if most > self._least(bid) * turns:
                self._weigh(bid, rated, rated.fighter.at, near, gain, turns, True)

    def _weigh(
        self, bid: Bid, rated: Rated, aim: Hex, gap: i64, gain: float, turns: float, walks: bool
    ) -> None:
        """Keep a use from this gap if it is the best yet. It gains `gain` at most, if it works."""
        survey, offer, size, power = self._survey, bid.offer, bid.offer.size, bid.offer.size.power
        chances, least = self._chances, self._least(bid) * turns
        chance = chances.works(offer, chances.score(size, rated, aim, gap))
        chance *= chances.hits(size, rated, gap)
        gain *= chance
        if gain <= least or not self._is_allowed(power, rated):
            return
        if not power.spreads:
            gain *= chances.gets_past(power, rated, gap)
        elif power.target is Target.CONE and gap != rated.gap:  # who else it will catch is unknown
            gain = survey.gain(offer, rated) * offer.gets_past * chance
        else:
            gain = gain_from_spread(survey, chances, size, rated, aim, gap)
        if gain > least:
            is_soon_near = self._begun is not None or rated.gap <= SAFE_GAP + survey.me.sheet.move
            casts_first = power.is_held and not self._in_hand and is_soon_near
            closes_to = int(gap) if walks and not casts_first else None
            self._best, self._most = Prospect(size, rated, aim, closes_to), gain / turns

    def _is_allowed(self, power: Power, rated: Rated) -> bool:
        melee, me = self._survey.melee, self._survey.me
        if any(each.power is power and each.rated is rated for each in self._barred):
            return False
        is_hindered = power.roll is not None and me.company and is_held(melee, me)
        return self._begun is not None or (not is_hindered and is_ready(me, power))

    def _turns_for_risks(self, size: PowerSize) -> float:
        """It may be disturbed, or come too late, or be wanted more at another time."""
        survey, power, turns = self._survey, size.power, 0.0
        if (to_go := size.seconds - self._seconds_spent - 1) > 0:
            turns += size.turns * _A_DISTURBANCE * survey.blows_within(to_go)
            turns += size.turns * max(0.0, float(to_go) / survey.turns_to_go - 1)
        if power.uses is not None and not self._in_hand:
            if power.hostile or not survey.is_desperate:
                turns += _A_LAST_USE / float(max(1, uses_left(survey.me, power)))
        return turns

    def _nearer(self, size: PowerSize, rated: Rated, yards: i64) -> i64:
        """The gap that he would close to, for reach or for a better chance. It may be no less."""
        survey, power, near = self._survey, size.power, yards
        if power.range_penalty is not RangePenalty.NONE:
            best = SAFE_GAP + size.radius - 1 if power.hostile else i64(1)
            if yards > best + 1:
                near = max(best, yards - survey.room(rated))
        if yards <= size.reach and yards <= near + 1:
            return yards
        near = min(near, size.reach)
        is_rash = near < SAFE_GAP and survey.is_feeble and not rated.friendly
        is_busy = self._begun is not None and not power.is_held
        is_rooted = survey.me.sheet.orders.holds_ground
        return yards if is_rash or is_busy or is_rooted or not survey.move else near

    def _turns_to_close(self, rated: Rated, walk: i64, gap: i64) -> float:
        survey = self._survey
        is_a_step = walk == 1 and not survey.melee.step_taken
        turns = 0.0 if is_a_step else float(-(-walk // survey.move))
        if survey.is_wary and not rated.friendly and not self._in_hand:
            turns += _INTO_DANGER if gap < SAFE_GAP else _INTO_DANGER / float(SAFE_GAP)
        return turns
