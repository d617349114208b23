"""How likely a power is to be cast, to hit, and to get past the defence."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tussle.close_combat.engine.mechanics.defence.defender import Defender
from tussle.close_combat.engine.mechanics.rolls import THREE_DICE
from tussle.close_combat.engine.powers.casting import add_subject, casting_score, for_range
from tussle.close_combat.engine.state.body import TORSO
from tussle.close_combat.engine.state.conditions import BEING_HIT, WARDED
from tussle.close_combat.engine.state.hexes import Hex, distance
from tussle.close_combat.engine.state.powers.records import (
    BLOWS,
    MISSILES,
    Power,
)
from tussle.close_combat.engine.striking.scores import is_wild
from tussle.close_combat.engine.tactics.powers.spellbook import PowerSize
from tussle.close_combat.engine.tactics.powers.subjects import Offer
from tussle.close_combat.engine.tactics.powers.survey import Rated, Survey
from tussle.close_combat.engine.tactics.shooting import is_screened
from tussle.close_combat.engine.tactics.weighing.chances import lands, success
from tussle.core.scores import Score

_UNKNOWN: Final[i64] = 1 << 30
_SCREENED: Final = 0.5  # for a shot that he must first find an angle for
_A_WILD_SHOT: Final = 0.25  # into a close combat, which he makes only with a spell already cast


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Likelihood:
    """For one user in one turn. A spell that is `in_hand` has been cast already."""

    def __init__(self, survey: Survey) -> None:
        casting = survey.me.power_state.casting
        self._survey: Final = survey
        self.in_hand: Final = casting is not None and casting.held
        self._held_score: Final[i64] = 0 if casting is None else casting.score
        self._penalty: i64 = _UNKNOWN  # to any roll to cast

    def score(self, size: PowerSize, rated: Rated, aim: Hex, gap: i64) -> i64:
        """The score of his roll to cast it, when he is `gap` from its subject."""
        survey, power = self._survey, size.power
        if power.roll is None or self.in_hand:
            return self._held_score
        if self._penalty == _UNKNOWN:
            self._penalty = casting_score(survey.notes.ref, survey.melee, survey.me, power).value
            self._penalty -= size.roll
        score = size.roll + self._penalty
        if power.is_held:
            return score
        yards = gap - rated.gap + distance(survey.me.at, aim)
        score += for_range(survey.melee, power, power.yards_to_edge(yards, size.radius))
        if power.spreads:
            return score
        return add_subject(Score(score, THREE_DICE, None), survey.me, power, rated.fighter).value

    def works(self, offer: Offer, score: i64) -> float:
        """That he makes any roll at this score, and that the subject fails to resist."""
        return 1.0 if self.in_hand and offer.resists_at is None else offer.chance_to_work(score)

    def hits(self, size: PowerSize, rated: Rated, gap: i64) -> float:
        """It leaves out what he can mend first, by standing up or aiming."""
        power, foe = size.power, rated.fighter
        if power.hit is None or rated is self._survey.myself:
            return 1.0
        to_hit = power.hit + for_range(self._survey.melee, power, gap)
        if power.spreads:
            return success(to_hit + size.leeway)
        bulk = 0 if power.attack.missile is None else foe.sheet.size
        return success(to_hit + bulk + (foe.modifier(BEING_HIT) if foe.has(BEING_HIT) else 0))

    def gets_past(self, power: Power, rated: Rated, gap: i64) -> float:
        """That a hit is not stopped, by a ward, a defence or someone in the way."""
        melee, me, foe = self._survey.melee, self._survey.me, rated.fighter
        if power.hit is None or foe is me:
            return 1.0
        is_a_blow, wild = power.attack.missile is None, is_wild(melee, me, foe, False)
        if foe.has(WARDED) and foe.ward_against(BLOWS if is_a_blow else MISSILES) is not None:
            return 0.0
        if power.is_held and not (is_a_blow or self.in_hand):  # the offer has allowed for a dodge
            return 0.0 if wild else 1.0
        defence = Defender(melee, foe, me, power.attack, TORSO).likely(self._survey.notes.ref).value
        chance = lands(power.hit, max(0, defence), melee.settings.contested_defence)
        is_hidden = not is_a_blow and gap == rated.gap and is_screened(melee, me.at, foe)
        chance *= _A_WILD_SHOT if wild else _SCREENED if is_hidden else 1.0
        return chance / success(power.hit)
