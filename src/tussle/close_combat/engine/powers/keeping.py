"""Laying a lasting effect on a fighter, keeping it on, and ending it."""

from tussle.close_combat.engine.mechanics.falling import fall
from tussle.close_combat.engine.mechanics.gripping import let_go
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.conditions import (
    ASLEEP,
    INCAPACITATED,
    SHOWN,
    UNABLE,
    Condition,
)
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.lasting import Kept, Lasting
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.powers import power_events
from tussle.close_combat.engine.state.powers.records import Power
from tussle.core.referee import Referee


def succumb(ref: Referee, melee: Melee, me: Fighter, condition: Condition) -> None:
    """Apply what follows at once from a condition that the fighter has just gained."""
    if condition.bits & UNABLE.bits:
        lose_concentration(ref, melee, me)
    if condition.bits & INCAPACITATED.bits and me.active:
        me.stop_waiting()
        me.lose_aim()
        let_go(ref, melee, me)
        melee.in_doubt = True
        if condition is ASLEEP:
            fall(ref, melee, me)


def remove(ref: Referee, me: Fighter, gone: list[Lasting]) -> None:
    """End these lasting effects, and report each one."""
    me.shed(gone)
    if ref.explains:
        shown = [each.condition for each in gone if each.condition.bits & SHOWN.bits]
        for condition in dict.fromkeys(shown):
            if not me.has(condition):
                ref.report(events.CONDITION_ENDS, me, thing=condition.name)
        for name in dict.fromkeys([each.name for each in gone if each.is_an_effect]):
            ref.report(power_events.WEARS_OFF, me, thing=name)


def laid_by(me: Fighter, user: int, power: Power) -> list[Lasting]:
    """The lasting effects that one user's power has left on the fighter."""
    return [each for each in me.lasting if each.power is power and each.by == user]


def is_at_work(melee: Melee, user: Fighter, kept: Kept) -> bool:
    """False once all the subjects of a kept power are rid of it."""
    for subject in kept.subjects:
        for each in melee.fighters[subject].lasting:
            if each.power is kept.power and each.by == user.index:
                return True
    return not kept.subjects


def kept_by(melee: Melee, me: Fighter) -> list[Kept]:
    """The fighter's kept powers that are still at work."""
    return [kept for kept in me.power_state.kept if is_at_work(melee, me, kept)]


def set_kept(me: Fighter, kept: list[Kept]) -> None:
    me.revise_powers().kept = tuple(kept)


def keep(melee: Melee, me: Fighter, new: Kept) -> None:
    """A new casting takes its subjects over from any earlier one of the same power."""
    kept: list[Kept] = []
    for old in kept_by(melee, me):
        if old.power is not new.power or not old.subjects:
            kept.append(old)
        elif left := [each for each in old.subjects if each not in new.subjects]:
            kept.append(Kept(old.power, old.points, old.upkeep, old.turns, tuple(left)))
    kept.append(new)
    set_kept(me, kept)


def stop_keeping(ref: Referee, melee: Melee, me: Fighter, kept: Kept) -> None:
    for index in kept.subjects:
        subject = melee.fighters[index]
        remove(ref, subject, laid_by(subject, me.index, kept.power))
    if not kept.subjects:
        ref.report(power_events.LAPSES, me, thing=kept.power)
    set_kept(me, [each for each in me.power_state.kept if each is not kept])


def seconds_left(melee: Melee, me: Fighter, lasting: Lasting) -> int:
    """The time left on an effect, or 0 if none is set. The user keeps a kept power's time."""
    if lasting.power is not None and not lasting.turns:
        for kept in melee.fighters[lasting.by].power_state.kept:
            if kept.power is lasting.power and me.index in kept.subjects:
                return kept.turns
    return lasting.turns


def is_concentrating(me: Fighter) -> bool:
    """Whether he is casting, or keeps a power on by concentration. Holding a spell takes none."""
    return me.power_state.is_casting or me.power_state.keeps_by_concentration


def drop_casting(ref: Referee, me: Fighter) -> None:
    casting = me.power_state.casting
    if casting is not None:
        ref.report(power_events.LOSES_SPELL, me, thing=casting.power)
        me.revise_powers().casting = None


def lose_concentration(ref: Referee, melee: Melee, me: Fighter) -> None:
    """Drop any spell in progress, and end every power that needs concentration."""
    casting = me.power_state.casting
    if casting is not None and (not casting.held or me.beaten):
        drop_casting(ref, me)
    for kept in me.power_state.kept:
        if kept.power.concentrate:
            stop_keeping(ref, melee, me, kept)
