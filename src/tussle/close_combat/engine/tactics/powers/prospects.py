"""Finding the use of a power that gains most for each turn spent on it.

A gain is a share of one side's strength. What the power costs is counted as further turns.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tussle.close_combat.engine.mechanics.defence.defender import Defender
from tussle.close_combat.engine.mechanics.rolls import THREE_DICE
from tussle.close_combat.engine.powers.areas import Spread, ground_covered
from tussle.close_combat.engine.powers.casting import add_subject, casting_score, for_range
from tussle.close_combat.engine.powers.costs import is_ready, uses_left
from tussle.close_combat.engine.powers.verbs import USE
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.body import TORSO
from tussle.close_combat.engine.state.conditions import BEING_HIT, WARDED
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.hexes import Hex, bearing, distance, neighbour
from tussle.close_combat.engine.state.holds import is_held
from tussle.close_combat.engine.state.powers.records import (
    BLOWS,
    MISSILES,
    Power,
    RangePenalty,
    Target,
)
from tussle.close_combat.engine.striking.scores import is_wild
from tussle.close_combat.engine.tactics.powers.spellbook import PowerSize, suits
from tussle.close_combat.engine.tactics.powers.subjects import Bid, Offer
from tussle.close_combat.engine.tactics.powers.survey import Rated, Survey
from tussle.close_combat.engine.tactics.weighing.chances import lands, success
from tussle.core.scores import Score

SAFE_GAP: Final[i64] = 3  # yards, which is as near as he likes to go to cast at a foe
_FOES_TRIED: Final = 3  # the nearest, besides any that his orders name
_USUAL_SHOT: Final[i64] = 7  # the most yards that he expects, by the time that a missile is ready
_UNKNOWN: Final[i64] = 1 << 30
_LEAST_WORTH: Final = 0.003  # below which he uses only an attack that costs nothing
# Costs, in turns.
_A_LAST_USE: Final = 1.0
_INTO_DANGER: Final = 1.5  # for a frail caster who goes up to a foe
# Factors of a gain.
_CAN_WAIT: Final = 0.3  # for a blow, against help: it will be as good later, and help will not
_DOES_NOT_DIVE: Final = 0.8
_STILL_CATCHES: Final = 0.25  # for an area that misses
_UNDISTURBED: Final = 0.6  # for a spell of several seconds, with a foe at hand
_A_WILD_SHOT: Final = 0.25  # into a close combat, which he makes only with a spell already cast


@final
@mypyc_attr(acyclic=True)
class Prospect:
    """One use of a power. If he must first close to a `gap`, the action is for later."""

    def __init__(self, size: PowerSize, subject: Fighter, aim: Hex, gap: int | None) -> None:
        self.size: Final = size
        self.power: Final = size.power
        self.subject: Final = subject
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
        self._in_hand: Final = casting is not None and casting.held
        self._seconds_spent: Final[i64] = 0 if casting is None else casting.seconds
        self._held_score: Final = 0 if casting is None else casting.score
        self._penalty: i64 = _UNKNOWN  # to any roll to cast

    def best(self) -> Prospect | None:
        for place, foe in enumerate(self._survey.foes):
            if place < _FOES_TRIED or foe.is_named:
                self._try_on(foe)
        for friend in self._survey.friends:
            self._try_on(friend)
        return self._best

    def _try_on(self, rated: Rated) -> None:
        """With a spell begun, only that spell is considered."""
        survey, begun, me = self._survey, self._begun, self._survey.me
        if begun is not None:
            if suits(begun.power, rated.friendly, rated.fighter is me):
                bid = Bid(survey.subject(rated).offer(begun), survey.budget)
                self._try(bid, rated, self._most_gain(bid.offer, rated), self._most)
        elif rated.friendly or survey.notes.book.has_uses_on_foes:
            can_cast = not (me.company and is_held(survey.melee, me))
            for bid in survey.subject(rated).shortlist(survey.budget):
                power = bid.offer.size.power
                least = max(self._most, self._blows) if power.hostile else self._most
                least = least if bid.is_a_free_attack else max(least, _LEAST_WORTH)
                if power.spreads or bid.promise * rated.stake > least:
                    most = self._most_gain(bid.offer, rated)
                    if most * bid.offer.best_chance > least * bid.turns:
                        if (can_cast or power.roll is None) and is_ready(me, power):
                            self._try(bid, rated, most, least)

    def _most_gain(self, offer: Offer, rated: Rated) -> float:
        """An area is taken to catch every one of the subject's side who is near him."""
        power, radius = offer.size.power, offer.size.radius
        if not power.spreads:
            return self._survey.gain(offer, rated)
        near, stakes = radius if radius > 1 else radius - 1, 0.0  # it may be laid a hex behind him
        for each in self._survey.friends if rated.friendly else self._survey.foes:
            apart = distance(each.fighter.at, rated.fighter.at)
            if apart <= near or power.target is Target.CONE:
                stakes += each.stake
            elif power.target is Target.EXPLOSION:
                stakes += each.stake / float(3 * apart)
        return offer.gain * stakes * (_DOES_NOT_DIVE if power.can_be_dived_from else 1.0)

    def _try(self, bid: Bid, rated: Rated, most: float, least: float) -> None:
        """Weigh a use that gains `most` at best, and keep it if it beats `least` for each turn."""
        offer, me, at = bid.offer, self._survey.me, rated.fighter.at
        size, power = offer.size, offer.size.power
        if any(each.power is power and each.subject is rated.fighter for each in self._barred):
            return
        turns, score = self._turns(bid), self._score(power, rated)
        gap = self._gap_to_use_from(offer, rated, score, turns)
        if gap < 0:
            return
        turns += self._turns_to_close(rated, gap)
        works = self._chance_to_work(offer, score, gap)
        if most * works <= least * turns:
            return
        hits, aim = self._chance_to_hit(power, rated, gap), at
        gain = most * works * hits
        if power.target is Target.CONE and gap < rated.gap:  # who else it will catch is unknown
            gain = self._survey.gain(offer, rated) * works * hits
        elif power.spreads and gain > least * turns:
            slack = gain - least * turns
            gain = self._gain_from_area(offer, rated, at, score, gap, hits, slack)
            is_wide = power.target is Target.EXPLOSION or size.radius > 1
            if is_wide and power.hostile and 0 < gap < power.reach:
                behind = neighbour(at, bearing(me.at, at, me.facing))  # away from his friends
                other = self._gain_from_area(offer, rated, behind, score, gap + 1, hits, slack)
                gain, aim = (other, behind) if other > gain else (gain, at)
        if gain > least * turns:
            is_soon_near = self._begun is not None or rated.gap <= SAFE_GAP + me.sheet.move
            casts_first = power.is_held and not self._in_hand and is_soon_near
            closes_to = None if casts_first or gap == rated.gap else int(gap)
            self._best, self._most = Prospect(size, rated.fighter, aim, closes_to), gain / turns

    def _gain_from_area(
        self, use: Offer, target: Rated, aim: Hex, score: i64, yards: i64, hits: float, slack: float
    ) -> float:
        """He gives it up as soon as the harm that it does his side is more than the `slack`."""
        survey, size, power, total = self._survey, use.size, use.size.power, 0.0
        works = self._chance_to_work(use, score, yards)
        spread = Spread(survey.melee, survey.me, power, size.points, size.radius, aim)
        catches = hits * (_DOES_NOT_DIVE if power.can_be_dived_from else 1.0)
        lands_later = power.is_held and not self._in_hand
        for each in survey.everyone:
            fighter, place = each.fighter, each.fighter.at
            is_coming = each is survey.foremost and each is not survey.myself
            if lands_later and is_coming and distance(place, target.fighter.at) > 1:
                place = neighbour(target.fighter.at, bearing(aim, place, fighter.facing))
                is_caught = spread.covers(place)  # where that friend will be by then
            else:
                is_caught = spread.catches(fighter)
            if is_caught and not (power.lingers and self._is_in_such_an_area(size, fighter)):
                offer = survey.subject(each).offer(size, spread.divisor(fighter, place))
                if power.resistance is not None:
                    works = self._chance_to_work(offer, score, yards)
                gain = survey.gain(offer, each) * works
                gain *= catches if gain > 0 else survey.care
                total += gain
                if gain < 0 and (slack := slack + gain) < 0:
                    return 0.0
        return total

    def _is_in_such_an_area(self, size: PowerSize, fighter: Fighter) -> bool:
        """Whether the user already has this power on the ground there, at no less strength."""
        melee, me = self._survey.melee, self._survey.me
        for kept in me.power_state.kept:
            if kept.power is size.power and kept.points >= size.points:
                if ground_covered(melee, me, kept).catches(fighter):
                    return True
        return False

    def _turns(self, bid: Bid) -> float:
        """The turns that it takes, and those that its costs and its risks are as dear as."""
        survey, size, power = self._survey, bid.offer.size, bid.offer.size.power
        if self._in_hand:
            return 1.0
        turns = max(1.0, bid.turns - float(self._seconds_spent))
        to_go = float(size.seconds - self._seconds_spent - 1)
        if to_go > 0 and survey.turns_from_blows(survey.myself) < to_go:
            turns += size.turns * (1 / _UNDISTURBED - 1)
        if to_go > survey.turns_to_go:
            turns *= to_go / survey.turns_to_go  # the fight may be over by then
        if power.uses is not None and not survey.is_desperate:
            turns += _A_LAST_USE / float(max(1, uses_left(survey.me, power)))
        return turns

    def _gap_to_use_from(self, offer: Offer, rated: Rated, score: i64, turns: float) -> i64:
        """The yards from the subject at which he does best, or -1 if he cannot get in reach."""
        survey, size, power, gap = self._survey, offer.size, offer.size.power, rated.gap
        near = gap
        if power.range_penalty is not RangePenalty.NONE and power.hit is None:
            near = SAFE_GAP + size.radius - 1 if power.hostile else i64(1)
            near = max(near, gap - survey.room) if survey.is_frail and not rated.friendly else near
        near = min(near, i64(power.reach))
        if gap <= power.reach and gap <= near + 1:
            return gap
        is_rooted = survey.me.sheet.orders.holds_ground or not survey.move
        stays = is_rooted or (self._begun is not None and not power.is_held)
        if gap > power.reach:
            is_rash = near < SAFE_GAP and not rated.friendly and survey.is_feeble
            return i64(-1) if stays or is_rash else near
        here = self._chance_to_work(offer, score, gap)
        there = 0.0 if stays else self._chance_to_work(offer, score, near)
        goes = there > here and there * turns > here * (turns + self._turns_to_close(rated, near))
        return near if goes else gap

    def _turns_to_close(self, rated: Rated, gap: i64) -> float:
        survey, walk = self._survey, rated.gap - gap
        if not walk:
            return 0.0
        is_a_step = walk == 1 and not survey.melee.step_taken
        turns = 0.0 if is_a_step else float(-(-walk // survey.move))
        if survey.is_frail and not rated.friendly and not self._in_hand:
            turns += _INTO_DANGER if gap < SAFE_GAP else _INTO_DANGER / float(SAFE_GAP)
        return turns

    def _score(self, power: Power, rated: Rated) -> i64:
        """The score of his roll to cast it, before range."""
        survey = self._survey
        if power.roll is None or self._in_hand:
            return self._held_score
        if self._penalty == _UNKNOWN:
            self._penalty = casting_score(survey.notes.ref, survey.melee, survey.me, power).value
            self._penalty -= power.roll
        if not power.has_one_subject:
            return power.roll + self._penalty
        score = Score(power.roll + self._penalty, THREE_DICE, None)
        return add_subject(score, survey.me, power, rated.fighter).value

    def _chance_to_work(self, offer: Offer, score: i64, yards: i64) -> float:
        power, radius = offer.size.power, offer.size.radius
        if not power.is_held:
            score += for_range(self._survey.melee, power, power.yards_to_edge(yards, radius))
        return 1.0 if self._in_hand and offer.resists_at is None else offer.chance_to_work(score)

    def _chance_to_hit(self, power: Power, rated: Rated, gap: i64) -> float:
        """It leaves out what he can mend first, by standing up, stepping aside or aiming."""
        melee, me, foe = self._survey.melee, self._survey.me, rated.fighter
        if power.hit is None or foe is me:
            return 1.0
        yards = min(gap, _USUAL_SHOT) if power.is_held else gap
        to_hit = power.hit + for_range(melee, power, yards)
        if power.spreads:
            return _STILL_CATCHES + (1 - _STILL_CATCHES) * success(to_hit)
        is_a_blow, wild = power.attack.missile is None, is_wild(melee, me, foe, False)
        lands_later = power.is_held and not self._in_hand
        if foe.has(WARDED) and foe.ward_against(BLOWS if is_a_blow else MISSILES) is not None:
            return 0.0
        if lands_later:
            defence = foe.dodge
        else:
            defender = Defender(melee, foe, me, power.attack, TORSO)
            defence = defender.likely(self._survey.notes.ref).value
        to_hit += foe.modifier(BEING_HIT) + (0 if is_a_blow else foe.sheet.size)
        chance = lands(to_hit, max(0, defence), melee.settings.contested_defence)
        return chance if not wild else 0.0 if lands_later else chance * _A_WILD_SHOT
