"""What follows from the holds: who is held, pinned or choked, and from which side."""

from tussle.close_combat.engine.state.body import JAWS, PRONE, WEAPON, Location, Posture
from tussle.close_combat.engine.state.conditions import HELPLESS
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.gear import Attack, Weapon
from tussle.close_combat.engine.state.hexes import Arc, arc, bearing
from tussle.close_combat.engine.state.melee import Hold, Melee
from tussle.core.errors import IllegalActionError


def hold_on(melee: Melee, by: Fighter, on: Fighter) -> Hold | None:
    """The chief hold of `by` on a foe: a pin, or else a grapple, or else a grab at gear."""
    if by.at != on.at:
        return None
    chief: Hold | None = None
    for hold in melee.holds:
        if hold.by is by and hold.on is on:
            if hold.pin:
                return hold
            if chief is None or (hold.grapples and not chief.grapples):
                chief = hold
    return chief


def grapple_on(melee: Melee, by: Fighter, on: Fighter) -> Hold | None:
    hold = hold_on(melee, by, on)
    return hold if hold is not None and hold.grapples else None


def pin_on(melee: Melee, by: Fighter, on: Fighter) -> Hold | None:
    hold = hold_on(melee, by, on)
    return hold if hold is not None and hold.pin else None


def hold_at(melee: Melee, by: Fighter, on: Fighter, location: Location) -> Hold | None:
    for hold in melee.holds:
        if hold.by is by and hold.on is on and hold.location is location:
            return hold
    return None


def grip_on(melee: Melee, by: Fighter, on: Fighter, weapon: Weapon) -> Hold | None:
    """The hold on this weapon itself, and not on the arm that wields it."""
    for hold in melee.holds:
        if hold.by is by and hold.on is on and hold.location is WEAPON:
            if hold.traps & weapon.hands:
                return hold
    return None


def bite_in(hold: Hold) -> Attack | None:
    """The bite that a hold with the jaws uses. If none is recorded, it is the strongest."""
    best: Attack | None = None
    for bite in hold.by.sheet.body_attacks:
        if bite.holds and hold.hands & JAWS:
            if bite.name == hold.bite:
                return bite
            if best is None or _bites_harder(hold.by, bite, best):
                best = bite
    return best


def _bites_harder(me: Fighter, bite: Attack, other: Attack) -> bool:
    """Whether the first bite does more damage. A tie is settled by their names."""
    thrust = me.sheet.thrust
    damage = (bite.fixed or thrust).average() + bite.add
    other_damage = (other.fixed or thrust).average() + other.add
    return damage > other_damage or (damage == other_damage and bite.name > other.name)


def posture_to_foes(fighter: Fighter) -> Posture:
    """The posture for a pin, a trample or an evasion. A legless body on the ground is prone."""
    grounded = fighter.sheet.limbless and not fighter.flies and not fighter.posture.lying
    return PRONE if grounded else fighter.posture


def hold_on_arm(melee: Melee, by: Fighter, on: Fighter, hands: int) -> Hold | None:
    for hold in melee.holds:
        if hold.by is by and hold.on is on and hold.grapples and hold.traps & hands:
            return hold
    return None


def needed(hold: Hold | None) -> Hold:
    """Check that a rule has its hold. Even an action that the GM forces cannot do without."""
    if hold is None:
        raise IllegalActionError(
            "That action needs a hold, even when it is forced. Set the hold first."
        )
    return hold


def holder_of(melee: Melee, fighter: Fighter) -> Fighter | None:
    """Someone who holds the fighter: a pinner, if there is one."""
    holder: Fighter | None = None
    for hold in melee.holds:
        if hold.on is fighter:
            if hold.pin:
                return hold.by
            if holder is None:
                holder = hold.by
    return holder


def holders_of(melee: Melee, me: Fighter) -> list[Fighter]:
    holders: list[Fighter] = []
    for hold in melee.holds:
        if hold.on is me and hold.by not in holders:
            holders.append(hold.by)
    return holders


def pinners_of(melee: Melee, fighter: Fighter) -> list[Fighter]:
    return [hold.by for hold in melee.holds if hold.pin and hold.on is fighter]


def held_foe(melee: Melee, fighter: Fighter) -> Fighter | None:
    return next((hold.on for hold in melee.holds if hold.by is fighter), None)


def is_nuisance(other: Fighter, me: Fighter) -> bool:
    """Whether `other` is too weak or too light for his holds to hinder `me`."""
    return me.lift > 2 * other.lift or me.sheet.mass > 3 * other.sheet.mass


def hampers(hold: Hold) -> bool:
    """Whether the hold stops its limb from being used. A nuisance's hold does not."""
    return hold.lock or not is_nuisance(hold.by, hold.on)


def is_hampered(melee: Melee, fighter: Fighter) -> bool:
    return fighter.company > 0 and any(each.on is fighter and hampers(each) for each in melee.holds)


def is_held(melee: Melee, fighter: Fighter) -> bool:
    return fighter.company > 0 and any(hold.on is fighter for hold in melee.holds)


def is_pinned(melee: Melee, fighter: Fighter) -> bool:
    return fighter.company > 0 and any(hold.pin and hold.on is fighter for hold in melee.holds)


def is_choked(melee: Melee, fighter: Fighter) -> bool:
    return any(hold.choke and hold.on is fighter for hold in melee.holds)


def is_clinched(melee: Melee, fighter: Fighter) -> bool:
    return any(hold.clinch and hold.on is fighter for hold in melee.holds)


def is_locked(melee: Melee, fighter: Fighter) -> bool:
    return any(hold.lock and hold.on is fighter for hold in melee.holds)


def is_helpless(melee: Melee, fighter: Fighter) -> bool:
    frozen = fighter.has(HELPLESS) or fighter.will_freeze
    return not fighter.active or frozen or is_pinned(melee, fighter)


def side_of(melee: Melee, attacker: Fighter, foe: Fighter) -> Arc:
    """Which side of the foe the attacker is on."""
    if attacker.at != foe.at:
        return arc(foe.facing, bearing(foe.at, attacker.at, foe.facing))
    hold = hold_on(melee, attacker, foe)
    if hold is not None:
        return hold.side
    if hold_on(melee, foe, attacker) is not None:
        return Arc.FRONT
    return arc(foe.facing, attacker.half)


def reset_clocks(melee: Melee, fighter: Fighter) -> None:
    """Stop the clock of a pin or a choke that has ended."""
    if not is_pinned(melee, fighter):
        fighter.pinned_for = 0
        fighter.pin_wait = 0
        if fighter.resists:
            fighter.binding = 0
    if not is_choked(melee, fighter):
        fighter.breath = 0
        fighter.smothered = 0


def come_off(melee: Melee, fighter: Fighter) -> None:
    """Leave the fighter neither on top of anyone nor under anyone."""
    fighter.on_top_of = NOBODY
    if fighter.company:
        for other in melee.fighters:
            if other.on_top_of == fighter.index:
                other.on_top_of = NOBODY


def get_on_top(top: Fighter, bottom: Fighter) -> None:
    top.on_top_of = bottom.index
    if bottom.on_top_of == top.index:
        bottom.on_top_of = NOBODY
