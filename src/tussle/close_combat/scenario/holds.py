"""Holds that a scenario or the GM sets, with no roll."""

from tussle.close_combat.engine.mechanics.gripping import take_hold
from tussle.close_combat.engine.mechanics.movement.relocating import set_posture
from tussle.close_combat.engine.state.body import (
    CLASP,
    HANDS,
    JAWS,
    KNEELING,
    LOCATIONS,
    PRONE,
    WEAPON,
    Location,
    count_hands,
    one_of,
)
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Weapon
from tussle.close_combat.engine.state.hands import gripping_hands
from tussle.close_combat.engine.state.hexes import Arc
from tussle.close_combat.engine.state.holds import get_on_top, posture_to_foes
from tussle.close_combat.engine.state.invariants import fighter_fault, hold_fault
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.scenario.schema import FighterForm, HoldForm
from tussle.core.errors import Place, ScenarioError
from tussle.core.referee import Referee
from tussle.core.spelling import meaning_of


def start_hold(melee: Melee, form: HoldForm, forms: list[FighterForm], place: Place) -> None:
    """Set a scenario's hold. A fighter who pins or is on top kneels, unless he has a posture."""
    by_name = {fighter.name: fighter for fighter in melee.fighters}
    by = meaning_of(form.by, by_name, "fighter", (*place, "by"))
    on = meaning_of(form.on, by_name, "fighter", (*place, "on"))
    if (form.pin or form.on_top) and "posture" not in forms[by.index].model_fields_set:
        set_posture(Referee(), melee, by, KNEELING)
    if on.sheet.lacks(LOCATIONS[form.location]) and forms[on.index].body is not None:
        raise ScenarioError(
            f"{on} has no {form.location}. Name another part.", (*place, "location")
        )
    held: Location | Weapon = LOCATIONS[form.location]
    if form.weapon is not None:
        wielded = {each.name: each for each in reversed(on.wielded)}
        held = meaning_of(form.weapon, wielded, "wielded weapon", (*place, "weapon"))
    add_hold(melee, by, on, free_limbs(melee, by, form.hands), held, Arc(form.side), form.pin)
    if form.on_top:
        get_on_top(by, on)
    for hold in reversed(melee.holds):
        if fault := hold_fault(melee, hold):
            raise ScenarioError(fault.format(by=hold.by.name, on=hold.on.name), place)
    if form.on_top and (fault := fighter_fault(melee, by)):
        raise ScenarioError(fault.format(who=by.name), (*place, "on_top"))


def add_hold(
    melee: Melee, by: Fighter, on: Fighter, grip: int, held: Location | Weapon, side: Arc, pin: bool
) -> None:
    """Add a hold on a part of the body or on a wielded weapon, without checking it."""
    location, traps = (WEAPON, held.hands) if isinstance(held, Weapon) else (held, 0)
    if pin and on.posture.upright and posture_to_foes(on) is PRONE:
        set_posture(Referee(), melee, on, PRONE)
    hold = take_hold(Referee(), melee, by, on, grip, location, traps)
    hold.side, hold.fresh, hold.pin = side, False, pin
    if pin:
        on.pin_wait = melee.settings.first_pin_wait


def free_limbs(melee: Melee, by: Fighter, count: int | None) -> int:
    """This many of the fighter's free hands, or else the jaws or coils that count as that many."""
    free = by.sheet.grips & ~by.crippled & ~by.full_hands() & ~gripping_hands(melee, by)
    if count is None:
        return free & ~JAWS or free
    hands = free & HANDS
    if count_hands(hands) < count:
        return (free & JAWS if count == 1 else 0) or free & CLASP
    grip = 0
    for _ in range(count):
        grip |= one_of(hands & ~grip)
    return grip
