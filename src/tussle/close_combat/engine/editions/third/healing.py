"""First aid, crippled limbs and waking in the third edition."""

from typing import Final

from tussle.close_combat.engine.mechanics.contests import health
from tussle.close_combat.engine.mechanics.rolls import FAILURE, SUCCESS, succeeds, success_roll
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.core.game import HOUR
from tussle.core.referee import Referee
from tussle.core.scores import Score

MENDS: Final = success_roll("to see whether it will heal", "lasting-injury", "health")
LONGEST_FAINT: Final = 12  # hours
FOR_GOOD: Final = -1  # in place of the days that a limb stays crippled


class ThirdHealing:
    def multiple(self, me: Fighter) -> int:
        """What all of the fighter's healing is multiplied by."""
        return 1

    def roll_first_aid(self, ref: Referee, score: Score) -> int:
        """The grade of a First Aid roll, which is critical only if that makes a difference."""
        return SUCCESS if succeeds(ref, score) else FAILURE

    def roll_for_limb(self, ref: Referee, me: Fighter) -> int:
        """The days that a limb stays crippled: 0 if it heals with the hit points, or `FOR_GOOD`."""
        return 0 if succeeds(ref, health(ref, MENDS, me)) else FOR_GOOD

    def wakes(self, ref: Referee, me: Fighter, rest: int) -> bool:
        """Whether the fighter wakes within this many seconds. If not, the reason is reported.

        Waking takes an hour for each hit point below 0, from 1 hour to 12.
        """
        hours = min(LONGEST_FAINT, max(1, -me.hp))
        if rest < hours * HOUR:
            ref.report(events.NEEDS_REST, me, amount=hours)
        return rest >= hours * HOUR

    def fatigue_from(self, seconds: int) -> int:
        """The fatigue that a fight of this length costs everyone who took part."""
        return 0
