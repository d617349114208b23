"""The joint lock."""

from typing import Final, final

from tussle.close_combat.engine.grappling.grapples import (
    TOO_SLIGHT,
    OnHeldFoe,
    grab_refusal,
)
from tussle.close_combat.engine.mechanics.contests import (
    forceful,
    health,
    nimble,
    or_technique,
    resisting,
    struggle,
)
from tussle.close_combat.engine.mechanics.gripping import (
    end_choke,
    end_clinch,
    loosen_grips,
    take_hold,
)
from tussle.close_combat.engine.mechanics.movement.closing import close_in
from tussle.close_combat.engine.mechanics.rolls import BY_ONES, WON, success_roll
from tussle.close_combat.engine.mechanics.wounding.damage import injury_from
from tussle.close_combat.engine.mechanics.wounding.injury import wound
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.body import ARM, BOTH_HANDS, MAIN_HAND, OFF_ARM
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Harm, StoppedBy, impact_of
from tussle.close_combat.engine.state.hands import empty_hands, grip_at_work_refusal, hands_holding
from tussle.close_combat.engine.state.holds import (
    grapple_on,
    hold_on_arm,
    is_helpless,
    is_nuisance,
    needed,
    pin_on,
)
from tussle.close_combat.engine.state.melee import Hold, Melee, Situation
from tussle.close_combat.engine.state.sheet import JUDO, WRESTLING
from tussle.core.referee import Decision, Referee

LOCKING: Final = success_roll("in the struggle for a lock", "joint-lock", "contest")
TWISTING: Final = success_roll("as the arm is twisted", "joint-lock", "contest")
TWIST: Final = Decision("twist", "Does {who} twist for damage, or for pain alone?", "joint-lock")

WRENCH: Final = impact_of(Harm.CRUSHING, stopped_by=StoppedBy.NO_DR)

_SKILLS: Final = JUDO | WRESTLING
_TWISTS: Final[tuple[str, ...]] = ("damage", "pain")


def _hold_to_lock(melee: Melee, me: Fighter, foe: Fighter) -> Hold | None:
    """The hold that allows a lock: a hold on an arm, a pin, or any hold with both hands."""
    sound = hold_on_arm(melee, me, foe, BOTH_HANDS & ~foe.crippled)
    on_arm = sound or hold_on_arm(melee, me, foe, BOTH_HANDS)
    hold = grapple_on(melee, me, foe)
    if hold is not None and not hold.garrote:
        if hold.pin or hands_holding(melee, me, foe) == 2:
            return on_arm or hold
    return on_arm


@final
class JointLock(OnHeldFoe):
    """Lock a foe's arm or, if it is locked already, twist it."""

    name = "joint lock"
    aliases: tuple[str, ...] = ("arm lock", "lock")
    rule = "joint-lock"
    aim = "works"

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if not me.sheet.hands:
            return "{me} has no hands to put a lock on with."
        if not foe.sheet.hands & BOTH_HANDS & ~foe.crippled:
            return "{foe} has no sound arm to lock."
        if is_nuisance(me, foe) and not is_helpless(melee, foe):
            return TOO_SLIGHT
        hold = _hold_to_lock(melee, me, foe)
        if hold is not None:
            if hold.traps & foe.crippled:
                return "That arm is crippled already."
            return grip_at_work_refusal(melee, hold)
        if melee.caught != foe.index:
            return "A lock needs a hold on an arm, a hold with both hands, a pin or a fresh parry."
        return grab_refusal(melee, me, foe, action)

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        hold = _hold_to_lock(melee, me, foe)
        if hold is not None and hold.lock:
            return _twist(ref, melee, hold)
        close_in(ref, melee, me, foe, foe.at)
        mine = nimble(ref, melee, LOCKING, me, _SKILLS)
        mine = or_technique(ref, melee, LOCKING, me, "arm lock", mine)
        if pin_on(melee, me, foe) is not None:
            mine.add(4, "the foe is pinned", "pin")
        theirs = nimble(ref, melee, LOCKING, foe, _SKILLS)
        if struggle(ref, melee, me, mine, foe, theirs) != WON:
            ref.report(events.FAILS_TO, me, foe, "put a lock on")
            return False
        arm = ARM if foe.sheet.hands & ~foe.crippled & MAIN_HAND else OFF_ARM
        if hold is None and empty_hands(melee, me):
            hold = take_hold(ref, melee, me, foe, empty_hands(melee, me), arm)
        hold = needed(hold)
        if not hold.traps:
            hold.location = arm
            hold.traps = arm.limb
            end_choke(ref, melee, hold)
            loosen_grips(ref, melee, hold)
        end_clinch(ref, hold)
        hold.lock = True
        ref.report(events.LOCKS, me, foe, part=hold.location)
        return True


def _twist(ref: Referee, melee: Melee, hold: Hold) -> bool:
    me, foe = hold.by, hold.on
    choice = Situation(melee, me, foe).decide(ref, TWIST, _TWISTS)
    ref.report(events.TWISTS, me, foe)
    mine = forceful(ref, melee, TWISTING, me, _SKILLS)
    mine = or_technique(ref, melee, TWISTING, me, "arm lock", mine)
    margin = ref.contest(mine, resisting(melee, health(ref, TWISTING, foe), foe, me), BY_ONES) - WON
    if margin <= 0:
        ref.report(events.ENDURES, foe)
        return False
    arm = ARM if hold.traps & MAIN_HAND else OFF_ARM
    if choice == "pain":
        edition = melee.settings.edition
        most = edition.injuries.most_a_limb_takes(foe, arm)
        pain = min(injury_from(foe, margin, WRENCH, arm), most)
        edition.wounds.feel_pain(foe, pain, WRENCH.harm, arm)
        ref.report(events.IN_PAIN if foe.pain else events.FEELS_NO_PAIN, foe)
    else:
        wound(ref, melee, foe, margin, WRENCH, arm, me)
    return True


JOINT_LOCK: Final = JointLock()
