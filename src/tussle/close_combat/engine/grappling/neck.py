"""Strangling, and breaking a neck."""

from typing import Final, final

from tussle.close_combat.engine.grappling.grapples import OnHeldFoe
from tussle.close_combat.engine.mechanics.contests import (
    GRAPPLING,
    forceful,
    grip_strength,
    health,
    or_technique,
    resisting,
    struggle,
)
from tussle.close_combat.engine.mechanics.gripping import end_clinch
from tussle.close_combat.engine.mechanics.rolls import BY_ONES, WON, QuickContest, success_roll
from tussle.close_combat.engine.mechanics.wounding.injury import SPINAL, wound
from tussle.close_combat.engine.state import events, layers
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.body import HEAD, NECK, Location
from tussle.close_combat.engine.state.conditions import STUNNED, SURPRISED, UNAWARE
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Harm, Impact
from tussle.close_combat.engine.state.hands import grip_at_work_refusal, is_two_handed
from tussle.close_combat.engine.state.hexes import Arc
from tussle.close_combat.engine.state.holds import hold_at, needed
from tussle.close_combat.engine.state.melee import Hold, Melee
from tussle.core.referee import Referee
from tussle.core.scores import Score

STRANGLING: Final = success_roll("in the struggle for a stranglehold", "strangle", "contest")
CHOKING: Final = success_roll("in the choke", "strangle", "contest")
WRENCHING: Final = success_roll("as the neck is wrenched", "break-neck", "contest")

CHOKE: Final = Impact(Harm.CRUSHING, plain=True)

NO_NECK_TO_HURT: Final = "{foe} has no neck that could be choked or broken."
_BY_THREES: Final = QuickContest(per=3)
_GORGET: Final = 2  # rigid DR on the neck that is too stiff to be choked through
_VERY_STRONG: Final = 13
_MUCH_STRONGER: Final = 3


def _two_handed(melee: Melee, me: Fighter, foe: Fighter, location: Location) -> Hold | None:
    hold = hold_at(melee, me, foe, location)
    return hold if hold is not None and is_two_handed(hold) and not hold.garrote else None


def _stranglehold_scores(ref: Referee, melee: Melee, hold: Hold) -> tuple[Score, Score]:
    mine = forceful(ref, melee, STRANGLING, hold.by, GRAPPLING)
    mine = or_technique(ref, melee, STRANGLING, hold.by, "choke hold", mine)
    if hold.side is Arc.REAR:
        mine.add(2, "from behind")
    elif hold.side is Arc.SIDE:
        mine.add(-1, "from the side")
    return mine, forceful(ref, melee, STRANGLING, hold.on, GRAPPLING)


@final
class Strangle(OnHeldFoe):
    """Choke a held foe. One contest sets the choke, and after that it is ST against HT."""

    name = "strangle"
    aliases: tuple[str, ...] = ("choke",)
    rule = "strangle"
    aim = "hurts"

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if foe.sheet.feels_as(NECK) is not NECK:
            return NO_NECK_TO_HURT
        if (hold := _two_handed(melee, me, foe, NECK)) is None:
            return "{me} must first grapple {foe} by the neck with both hands."
        return grip_at_work_refusal(melee, hold)

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        hold = needed(hold_at(melee, me, foe, NECK))
        if not hold.choke or hold.squeeze:
            mine, theirs = _stranglehold_scores(ref, melee, hold)
            if struggle(ref, melee, me, mine, foe, theirs) != WON:
                ref.report(events.FAILS_TO, me, foe, "get a stranglehold on")
                return False
        ref.report(events.CHOKES, me, foe)
        if layers.rigid_dr(foe, NECK) >= _GORGET:
            ref.report(events.NECK_PROTECTED, foe)
            return False
        hold.choke, hold.squeeze = True, 0
        end_clinch(ref, hold)
        mine, theirs = grip_strength(ref, CHOKING, me), health(ref, CHOKING, foe)
        margin = ref.contest(mine, resisting(melee, theirs, foe, me), BY_ONES) - WON
        return wound(ref, melee, foe, margin, CHOKE, NECK, me) > 0


@final
class BreakNeck(OnHeldFoe):
    name = "break neck"
    rule = "break-neck"
    aim = "hurts"

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if foe.sheet.feels_as(NECK) is not NECK:
            return NO_NECK_TO_HURT
        if (hold := _two_handed(melee, me, foe, HEAD)) is None:
            return "{me} must first grapple {foe} by the head with both hands."
        if me.lift < _VERY_STRONG or me.lift < foe.lift + _MUCH_STRONGER:
            return "Breaking a neck takes ST 13 or more, and 3 more than the foe has."
        return grip_at_work_refusal(melee, hold)

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        mine = grip_strength(ref, WRENCHING, me)
        mine = or_technique(ref, melee, WRENCHING, me, "neck snap", mine)
        for position, piece in enumerate(foe.sheet.armour):
            if piece.handles and not piece.loose and layers.wears(foe, position):
                mine.add(4, "headgear to grip")
                break
        if not foe.resists or foe.has(UNAWARE) or foe.has(SURPRISED):
            mine.add(4, "the foe is surprised or not resisting")
        theirs = grip_strength(ref, WRENCHING, foe)
        if foe.has(STUNNED) or not foe.has(SURPRISED):  # surprise has its own row
            resisting(melee, theirs, foe, me)
        ref.report(events.WRENCHES_NECK, me, foe)
        damage = ref.contest(mine, theirs, _BY_THREES) - WON
        return wound(ref, melee, foe, damage, SPINAL, NECK, me) > 0


STRANGLE: Final = Strangle()
BREAK_NECK: Final = BreakNeck()
