"""First aid, crippled limbs, waking and the cost of a fight in the fourth edition."""

from typing import Final, final

from tussle.close_combat.engine.editions.third.healing import (
    FOR_GOOD,
    LONGEST_FAINT,
    MENDS,
    ThirdHealing,
)
from tussle.close_combat.engine.mechanics.contests import health
from tussle.close_combat.engine.mechanics.rolls import (
    FUMBLE,
    GRADED,
    ONE_DIE,
    PLAIN,
    SUCCESS,
    succeeds,
    success_roll,
)
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.core.game import HOUR, MINUTE
from tussle.core.referee import Referee
from tussle.core.scores import Roll, Score

MONTHS: Final = Roll("for the months that it lasts", "fourth-recovery", "recovery", ONE_DIE)
COMES_ROUND: Final = success_roll("to wake", "fourth-recovery", "health", "consciousness")
_DAYS_IN_A_MONTH: Final = 30
_SHORT_FAINT: Final = 15  # minutes
_LONG_FIGHT: Final = 10  # seconds


@final
class FourthHealing(ThirdHealing):
    def multiple(self, me: Fighter) -> int:
        return max(1, me.sheet.full_hp // 10)

    def roll_first_aid(self, ref: Referee, score: Score) -> int:
        return ref.roll(score, GRADED)

    def roll_for_limb(self, ref: Referee, me: Fighter) -> int:
        grade = ref.roll(health(ref, MENDS, me), GRADED)
        if grade >= SUCCESS:
            return 0
        if grade == FUMBLE:
            return FOR_GOOD
        return _DAYS_IN_A_MONTH * ref.roll(ref.score(MONTHS, me.name, 0, ""), PLAIN)

    def wakes(self, ref: Referee, me: Fighter, rest: int) -> bool:
        """At 0 hit points or less, roll each hour. At -HP or less, roll once, after 12 hours."""
        if me.hp > 0:
            if rest < _SHORT_FAINT * MINUTE:
                ref.report(events.NEEDS_MINUTES, me, amount=_SHORT_FAINT)
            return rest >= _SHORT_FAINT * MINUTE
        deep = me.hp <= -me.sheet.full_hp
        hours = LONGEST_FAINT if deep else 1
        rolls = rest // (hours * HOUR)
        for _ in range(min(rolls, 1) if deep else rolls):
            if succeeds(ref, health(ref, COMES_ROUND, me)):
                return True
        ref.report(events.MAY_WAKE, me, amount=hours)
        return False

    def fatigue_from(self, seconds: int) -> int:
        return 1 if seconds > _LONG_FIGHT else 0
