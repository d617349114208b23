"""What lasting effects do as a fighter's turn begins and ends. All the dice come at its start."""

from typing import Final

from tussle.close_combat.engine.manoeuvres.idling import CONCENTRATE, PASS
from tussle.close_combat.engine.mechanics.rolls import succeeds
from tussle.close_combat.engine.powers.areas import ground_covered
from tussle.close_combat.engine.powers.costs import energy_left, pay
from tussle.close_combat.engine.powers.effects import Use
from tussle.close_combat.engine.powers.keeping import (
    drop_casting,
    is_concentrating,
    kept_by,
    lose_concentration,
    remove,
    set_kept,
    stop_keeping,
)
from tussle.close_combat.engine.powers.reactions import suffer_aura
from tussle.close_combat.engine.powers.resisting import resistance
from tussle.close_combat.engine.powers.verbs import USE
from tussle.close_combat.engine.state.action import Verb
from tussle.close_combat.engine.state.conditions import FESTERING, STUNNED, UNABLE
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.hexes import NOWHERE
from tussle.close_combat.engine.state.lasting import FRESH, Kept, Lasting
from tussle.close_combat.engine.state.melee import Melee, Situation
from tussle.close_combat.engine.state.powers import power_events
from tussle.close_combat.engine.state.powers.records import Ending, Harming, Power
from tussle.core.referee import Referee, whether_to

RENEW: Final = whether_to("renew", "pay to keep the power on", "upkeep")
_DUE: Final = 1  # the turns left on what comes due as this turn begins


def at_grips_with(melee: Melee, me: Fighter) -> list[Fighter]:
    """Everyone whom the fighter holds, or who holds him."""
    others = [
        hold.on if hold.by is me else hold.by for hold in melee.holds if me in (hold.by, hold.on)
    ]
    return list(dict.fromkeys(others))


def _is_due(me: Fighter, lasting: Lasting) -> bool:
    if lasting.condition is FESTERING:
        return lasting.turns == _DUE and me.fate is not Fate.DEAD and me.at != NOWHERE
    return lasting.ending is Ending.ROLL and me.active


def has_effects_due(melee: Melee, me: Fighter) -> bool:
    """Whether `suffer_effects` has anything to do, even if the fighter is out of the fight."""
    for lasting in me.lasting:
        if _is_due(me, lasting):
            return True
    if me.power_state is not FRESH:
        for kept in me.power_state.kept:
            if kept.turns == _DUE or (kept.power.lingers and _is_anyone_in(melee, me, kept)):
                return True
        if not me.active and (is_concentrating(me) or me.power_state.casting is not None):
            return True
    if me.company and me.fate is not Fate.DEAD:
        for hold in melee.holds:
            if (hold.by is me and hold.on.sheet.auras) or (hold.on is me and hold.by.sheet.auras):
                return True
    return False


def is_kept_stunned(me: Fighter) -> bool:
    """Whether a power stuns him for a time of its own, so that he cannot shake it off."""
    return any(each.power is not None for each in me.records_of(STUNNED))


def suffer_effects(ref: Referee, melee: Melee, me: Fighter) -> None:
    """Begin a turn: apply poisons and auras, roll to end conditions, and keep his powers on."""
    for lasting in me.lasting:
        if lasting.condition is FESTERING and _is_due(me, lasting):
            take_next_dose(ref, melee, me, lasting)
    if me.lasting:
        _try_to_recover(ref, melee, me)
    for other in at_grips_with(melee, me) if me.company else []:
        suffer_aura(ref, melee, me, other)
    if not me.active:
        lose_concentration(Referee(), melee, me)
    if len(at_work := kept_by(melee, me)) < len(me.power_state.kept):
        set_kept(me, at_work)
    for kept in me.power_state.kept:
        if all(each is not kept for each in me.power_state.kept):
            continue  # his own fire has broken his concentration
        if kept.turns == _DUE and not _renews(ref, melee, me, kept):
            stop_keeping(ref, melee, me, kept)
        elif kept.power.lingers:
            _harm_those_in_it(ref, melee, me, kept)


def take_next_dose(ref: Referee, melee: Melee, me: Fighter, dose: Lasting) -> None:
    """The damage comes again, unless he resists it this time, which ends it."""
    power, by = dose.power, melee.fighters[dose.by]
    assert power is not None
    effect = power.effects[dose.effect]
    assert isinstance(effect, Harming)
    me.shed([dose])
    if power.resistance is not None and succeeds(ref, resistance(ref, power, by.name, me, False)):
        ref.report(power_events.WEARS_OFF, me, thing=power)
        return
    ref.report(power_events.SUFFERS, me, thing=power)
    Use(melee, by, power, dose.amount).harm(ref, me, effect, dose.effect)
    if dose.times > 1 and me.fate is not Fate.DEAD:
        me.take_on(dose._replace(turns=effect.every + 1, times=dose.times - 1))


def _try_to_recover(ref: Referee, melee: Melee, me: Fighter) -> None:
    """Roll once to resist each power on him that lasts until it is resisted."""
    due = [each for each in me.lasting if each.condition is not FESTERING and _is_due(me, each)]
    for power, by in dict.fromkeys([(each.power, each.by) for each in due]):
        if power is not None and succeeds(ref, resistance(ref, power, melee.names[by], me, False)):
            remove(ref, me, [each for each in due if each.power is power and each.by == by])


def _renews(ref: Referee, melee: Melee, me: Fighter, kept: Kept) -> bool:
    """Pay the upkeep, if the user is awake, can pay and wants to. Returns whether he did."""
    if kept.power.upkeep is None or me.beaten or kept.upkeep > energy_left(me):
        return False
    if not Renewal(melee, me, kept).agrees(ref, RENEW):
        return False
    ref.report(power_events.KEEPS_UP, me, thing=kept.power)
    renewed = kept.with_turns(kept.power.lasts + 1)
    set_kept(me, [renewed if each is kept else each for each in me.power_state.kept])
    pay(ref, melee, me, kept.upkeep)
    return True


class Renewal(Situation):
    """A user whose power is about to lapse."""

    def __init__(self, melee: Melee, me: Fighter, kept: Kept) -> None:
        super().__init__(melee, me, me)
        self.kept: Final = kept


def _is_anyone_in(melee: Melee, me: Fighter, kept: Kept) -> bool:
    spread = ground_covered(melee, me, kept)
    return any(spread.catches(each) for each in melee.fighters)


def _harm_those_in_it(ref: Referee, melee: Melee, me: Fighter, kept: Kept) -> None:
    """An area that stays does its damage as often as its effect says, counting from its start."""
    power, every = kept.power, 0
    for effect in power.effects:
        every = max(every, effect.every if isinstance(effect, Harming) else 0)
    if (power.lasts + 1 - kept.turns) % every == 0:
        use = Use(melee, me, power, kept.points)
        for each in ground_covered(melee, me, kept).caught():
            if _area_that_counts(melee, me, power, each) is kept:
                ref.next_target()
                ref.report(power_events.STILL_IN_IT, each, thing=power)
                use.land(ref, each)


def _area_that_counts(melee: Melee, me: Fighter, power: Power, victim: Fighter) -> Kept | None:
    """Where a user's areas of one power overlap, only the strongest counts, or else the latest."""
    strongest: Kept | None = None
    for kept in me.power_state.kept:
        if kept.power is power and (strongest is None or kept.points >= strongest.points):
            if ground_covered(melee, me, kept).catches(victim):
                strongest = kept
    return strongest


def brush_against(ref: Referee, melee: Melee, me: Fighter, foe: Fighter, verb: Verb) -> None:
    """Apply auras after a grab or a slam that worked. A blow applies them itself."""
    if verb.attack and verb.targeted and verb.group != "strikes":
        melee.settings.powers.touch(ref, melee, me, foe)


def after_action(ref: Referee, melee: Melee, me: Fighter, verb: Verb) -> None:
    """Any other action breaks concentration, and a pass ends the effects that wait for one."""
    if verb is PASS:
        remove(ref, me, [each for each in me.lasting if each.ending is Ending.PASS])
    if verb is CONCENTRATE:
        if me.power_state.is_casting:
            drop_casting(ref, me)
    elif verb is not USE and not verb.free:
        lose_concentration(ref, melee, me)


def count_down(ref: Referee, melee: Melee, me: Fighter) -> None:
    """End a turn: count down his timed effects. Doses and upkeep stay due, for his next turn."""
    if any(each.turns for each in me.lasting):
        remove(ref, me, [e for e in me.lasting if e.turns == 1 and e.condition is not FESTERING])
        me.lasting = tuple(
            [each._replace(turns=each.turns - 1) if each.turns > 1 else each for each in me.lasting]
        )
    if me.power_state is FRESH:
        return
    if me.has(UNABLE):
        lose_concentration(ref, melee, me)
    state = me.power_state
    if state.recharging:
        waits = tuple([(name, turns - 1) for name, turns in state.recharging if turns > 1])
        me.revise_powers().recharging = waits
    if state.kept:
        set_kept(me, [e.with_turns(e.turns - 1) if e.turns > 1 else e for e in state.kept])
