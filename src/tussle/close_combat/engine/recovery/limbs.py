"""Crippled limbs after the fight. Each heals with the hit points, mends slowly, or stays so."""

from tussle.close_combat.engine.editions.third.healing import FOR_GOOD
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.published import LIMBS
from tussle.core.referee import Referee


def days_to_mend(me: Fighter) -> dict[str, int]:
    """For each crippled limb that needs time to heal, the days that are left."""
    waits = zip(LIMBS, me.mending, strict=False)
    return {name: days for name, days in waits if days and me.crippled & LIMBS[name]}


def set_days_to_mend(me: Fighter, days: dict[str, int]) -> None:
    me.mending = tuple([days.get(name, 0) for name in LIMBS]) if any(days.values()) else ()


def roll_for_limbs(ref: Referee, me: Fighter, limbs: int) -> None:
    """Roll once for each of these limbs, which this fight crippled."""
    for name, limb in LIMBS.items():
        if limbs & limb:
            ref.report(events.LIMB_CRIPPLED, me, part=name)
            days = me.sheet.edition.healing.roll_for_limb(ref, me)
            if days == FOR_GOOD:
                me.maimed |= limb
                ref.report(events.LIMB_STAYS_CRIPPLED)
            elif days:
                set_days_to_mend(me, days_to_mend(me) | {name: days})
                ref.report(events.LIMB_WILL_MEND, amount=days)
            else:
                ref.report(events.LIMB_WILL_HEAL)


def mend_limbs(ref: Referee, me: Fighter, days: int, whole_again: bool) -> None:
    """Let days pass. Limbs that need no time heal once all hit points are back."""
    left, lasting = days_to_mend(me), me.maimed
    for name in left:
        left[name] = max(0, left[name] - days)
        if left[name]:
            lasting |= LIMBS[name]
        else:
            me.crippled &= ~LIMBS[name]
            ref.report(events.LIMB_MENDED, me, part=name)
    set_days_to_mend(me, left)
    if whole_again and me.crippled & ~lasting:
        me.crippled &= lasting
        ref.report(events.LIMB_HEALED, me)
