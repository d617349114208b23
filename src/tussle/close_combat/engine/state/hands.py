"""What each of a fighter's hands is free to do. A hand does one thing at a time."""

from typing import Final

from tussle.close_combat.engine.state.body import (
    BOTH_HANDS,
    CLASP,
    HANDS,
    JAWS,
    OFF_HAND,
    Limbs,
    count_hands,
)
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Attack, Weapon
from tussle.close_combat.engine.state.holds import hampers
from tussle.close_combat.engine.state.melee import Hold, Melee

ARM_HELD: Final = "{me}'s arm is held, and cannot work that grip. Break free first."


def gripping_hands(melee: Melee, fighter: Fighter) -> Limbs:
    hands: Limbs = 0
    for hold in melee.holds:
        if hold.by is fighter:
            hands |= hold.hands
    return hands


def hands_on(melee: Melee, by: Fighter, on: Fighter) -> Limbs:
    """The hands that `by` has on the foe, or on what the foe carries."""
    hands: Limbs = 0
    for hold in melee.holds:
        if hold.by is by and hold.on is on:
            hands |= hold.hands
    return hands


def hands_holding(melee: Melee, by: Fighter, on: Fighter) -> int:
    """How many hands the grip of `by` on the foe's body counts as: 0, 1 or 2."""
    hands: Limbs = 0
    for hold in melee.holds:
        if hold.by is by and hold.on is on and hold.grapples:
            hands |= hold.hands
    return counts_as(by, hands)


def counts_as(fighter: Fighter, hands: Limbs) -> int:
    """Jaws hold as one hand; coils, forelegs or a single tentacle as two."""
    return 2 if hands & HANDS and _arms_clasp(fighter) else min(2, count_hands(hands))


def _arms_clasp(fighter: Fighter) -> bool:
    return len(fighter.sheet.clasp) > 0 and not fighter.sheet.grips & CLASP


def is_two_handed(hold: Hold) -> bool:
    return counts_as(hold.by, hold.hands) == 2


def usable_hands(melee: Melee, fighter: Fighter) -> Limbs:
    """The hands that are sound, not gripping and not held, whatever they carry."""
    hands = fighter.sheet.hands & ~fighter.crippled
    if not fighter.company:
        return hands
    for hold in melee.holds:
        if hold.by is fighter:
            hands &= ~hold.hands
        elif hold.on is fighter and hold.traps and hampers(hold):
            hands &= ~hold.traps
    return hands


def empty_hands(melee: Melee, fighter: Fighter) -> Limbs:
    return usable_hands(melee, fighter) & ~fighter.full_hands()


def free_grip(melee: Melee, fighter: Fighter) -> Limbs:
    """The limbs that are free to take hold. Jaws are left out, since they hold only by biting."""
    hands = empty_hands(melee, fighter)
    if fighter.sheet.grips & CLASP and not gripping_hands(melee, fighter) & CLASP:
        return hands | CLASP
    return hands


def arms_past_two(limbs: Limbs) -> int:
    """How many of these limbs are extra arms, which each add to a struggle."""
    return max(0, count_hands(limbs & HANDS) - 2) if limbs & HANDS > BOTH_HANDS else 0


def holds_with_both_hands(melee: Melee, fighter: Fighter) -> bool:
    """Whether all the fighter's hands are gripping. Forelegs and tentacles do not count."""
    sheet = fighter.sheet
    if not fighter.company or not sheet.hands & OFF_HAND:
        return False
    if sheet.clasp and sheet.body != "humanoid":
        return False
    return not sheet.hands & ~gripping_hands(melee, fighter)


def both_hands_refusal(melee: Melee, fighter: Fighter, attack: Attack | None) -> str | None:
    """Holding with both hands bars every strike except a beast's natural attacks."""
    if not holds_with_both_hands(melee, fighter):
        return None
    if attack is not None and attack.bestial and fighter.sheet.body != "humanoid":
        return None
    return "{me} is holding with both hands, and cannot strike. Release a hand first."


def weapon_for(melee: Melee, fighter: Fighter, attack: Attack, hand: Limbs = 0) -> Weapon | None:
    """The weapon that makes this attack. Of a pair, it is the one in `hand`, or a usable one."""
    found: Weapon | None = None
    for weapon in fighter.wielded:
        if weapon.type is attack.weapon and (not hand or weapon.hands & hand):
            if not weapon.unready and not weapon.hands & ~usable_hands(melee, fighter):
                return weapon
            found = found or weapon
    return found


def working_hands(melee: Melee, hold: Hold) -> Limbs:
    """The hands of a hold that can squeeze or twist, because they are not themselves held."""
    hands = hold.hands
    for other in melee.holds:
        if other.on is hold.by and other.traps and hampers(other):
            hands &= ~other.traps
    return hands


def has_hand_for(melee: Melee, me: Fighter, foe: Fighter) -> bool:
    """Whether the fighter has a free hand, or one on the foe that is not itself held."""
    for hold in melee.holds:
        if hold.by is me and hold.on is foe and hold.grapples and working_hands(melee, hold):
            return True
    return free_grip(melee, me) != 0


def is_occupied(hold: Hold) -> bool:
    """Whether the hold's hands are busy with a choke, a lock or a garrote."""
    return hold.choke or hold.lock or hold.garrote


def grip_at_work_refusal(melee: Melee, hold: Hold) -> str | None:
    return ARM_HELD if working_hands(melee, hold) != hold.hands else None


def grip_words(hold: Hold) -> str:
    sheet, hands = hold.by.sheet, hold.hands & HANDS
    words = [sheet.clasp] if hold.hands & CLASP else []
    if hold.hands & JAWS:
        words.append("jaws")
    if hands:
        count, limbs = count_hands(hands), sheet.clasp if _arms_clasp(hold.by) else "hands"
        several = "both" if count == 2 == count_hands(sheet.hands) else str(count)
        words.append(f"one {limbs.removesuffix('s')}" if count == 1 else f"{several} {limbs}")
    return " and ".join(words)
