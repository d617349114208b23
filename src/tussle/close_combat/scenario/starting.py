"""How a fighter starts: his weapons, their rounds, and his wounds."""

from tussle.close_combat.engine.mechanics.falling import fall
from tussle.close_combat.engine.mechanics.wounding.fates import put_out
from tussle.close_combat.engine.recovery.limbs import set_days_to_mend
from tussle.close_combat.engine.state import layers
from tussle.close_combat.engine.state.body import HANDS, LEGS, OFF_HAND
from tussle.close_combat.engine.state.conditions import STUNNED, UNAWARE
from tussle.close_combat.engine.state.fighter import KNUCKLES_ON, Fate, Fighter
from tussle.close_combat.engine.state.gear import Kind, Weapon, WeaponType
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.published import LIMBS
from tussle.close_combat.scenario.gear.attacks import form_of
from tussle.close_combat.scenario.schema import FighterForm
from tussle.close_combat.scenario.sheets import KNUCKLES
from tussle.core.errors import Place, ScenarioError, TussleError, at_place
from tussle.core.referee import Referee
from tussle.core.spelling import lookup


def starting_fighter(
    fighter: Fighter,
    form: FighterForm,
    wields: list[WeaponType],
    carries: list[WeaponType],
    place: Place,
) -> Fighter:
    held = [weapon for weapon in wields if weapon.kind is not Kind.KNUCKLES]
    with at_place((*place, "wields"), "Move something to carries."):
        fighter.wielded = in_hands(fighter, held)
    fighter.stowed = tuple(weapon.one() for weapon in carries if weapon.kind is not Kind.KNUCKLES)
    if len(held) < len(wields) or form.fists in KNUCKLES:
        fighter.knuckles = KNUCKLES_ON
    _load(fighter, form.rounds, (*place, "rounds"))
    fighter.hp -= form.wounds
    fighter.fatigue = form.fatigue
    for (position, dr), lost in zip(fighter.sheet.ablative.items(), form.dr_lost, strict=False):
        layers.set_dr_lost(fighter, position, min(lost, dr))
    fighter.maimed = sum({LIMBS[limb] for limb in form.maimed})
    set_days_to_mend(fighter, form.mending)
    fighter.yards_run = form.speed if form.speed > 1 else 0
    fighter.set_surprise(form.surprise)
    fighter.set(UNAWARE, form.unaware)
    fighter.set(STUNNED, form.stunned)
    return fighter


def _load(fighter: Fighter, rounds: dict[str, int], place: Place) -> None:
    """Set the rounds left. A weapon that has been numbered is found by its written name too."""
    ranged = [each for each in fighter.wielded + fighter.stowed if each.type.ranged]
    counted = {form_of(each.type).name: each for each in ranged}
    counted |= {each.name: each for each in ranged}
    for word, left in rounds.items():
        name = lookup(word, counted, "missile weapon to hand called", (*place, word))
        most = counted[name].type.shots
        if left > (most or 1):
            message = f"The {name} holds only {most or 1}. Give it more shots, or fewer rounds."
            raise ScenarioError(message, (*place, word))
        set_rounds(fighter, counted[name].type, left)


def set_rounds(fighter: Fighter, type: WeaponType, left: int) -> None:
    def loaded(weapon: Weapon) -> Weapon:
        if weapon.type is not type:
            return weapon
        return type.one(weapon.hands, 0 if left else type.ready, max(0, type.shots - left))

    fighter.wielded = tuple(map(loaded, fighter.wielded))
    fighter.stowed = tuple(map(loaded, fighter.stowed))


def start_hurt(melee: Melee, fighter: Fighter, crippled: int, out: Fate | None) -> None:
    """Apply starting injuries. A weapon in a hand that cannot hold it is stowed, not dropped."""
    limp = HANDS if out else crippled
    fighter.stowed += tuple(each.put_down() for each in fighter.wielded if each.hands & limp)
    fighter.wielded = tuple(each for each in fighter.wielded if not each.hands & limp)
    fighter.crippled = crippled
    if crippled & LEGS and fighter.posture.upright:
        fall(Referee(), melee, fighter)
    if out is not None:
        put_out(Referee(), melee, fighter, out)


def in_hands(fighter: Fighter, types: list[WeaponType]) -> tuple[Weapon, ...]:
    """Put each weapon in the next free hand or two, starting with the main hand."""
    hands = [1 << bit for bit in range(HANDS.bit_length()) if fighter.sheet.hands >> bit & 1]
    free = [hand for hand in hands if not (hand == OFF_HAND and fighter.shield and len(hands) > 2)]
    weapons = []
    for each in types:
        needed = 2 if each.two_handed else 1
        if len(free) < needed:
            raise TussleError(f"{fighter} has more in hand than hands to hold it.")
        weapons.append(each.one(sum(free[:needed])))
        del free[:needed]
    return tuple(weapons)
