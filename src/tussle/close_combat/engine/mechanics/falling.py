"""Changes that happen to a fighter: being moved, falling, dropping things, going out."""

from typing import Final

from tussle.close_combat.engine.mechanics.contests import better, footing, strength
from tussle.close_combat.engine.mechanics.rolls import succeeds, success_roll
from tussle.close_combat.engine.state.body import (
    BOTH_HANDS,
    KNEELING,
    MAIN_HAND,
    OFF_HAND,
    PRONE,
    SUPINE,
    WEAPON,
    Posture,
)
from tussle.close_combat.engine.state.fighter import NOBODY, Fate, Fighter, Surprise
from tussle.close_combat.engine.state.gear import Weapon
from tussle.close_combat.engine.state.hexes import (
    NOWHERE,
    Arc,
    Hex,
    arc,
    neighbour,
    opposite,
    turned,
)
from tussle.close_combat.engine.state.holds import come_off, end_hold, let_go, reset_clocks
from tussle.close_combat.engine.state.melee import Melee
from tussle.core.referee import Referee

BALANCE: Final = success_roll("to keep balance", "off-balance", "balance")
STAY_UP: Final = success_roll("to stay up", "falling", "balance")


def relocate(melee: Melee, fighter: Fighter, to: Hex, direction: int) -> None:
    """Move him, travelling in `direction`. Holds do not stretch, so those on the way end."""
    if to == fighter.at:
        return
    if fighter.company:
        come_off(melee, fighter)
        for hold in melee.holds:
            if hold.by is fighter or hold.on is fighter:
                end_hold(melee, hold)
    _arrive(melee, fighter, to, direction)


def relocate_together(melee: Melee, party: list[Fighter], to: Hex) -> None:
    """Move several from one hex, still tangled with each other but with nobody else."""
    for member in party:
        melee.place(member, to)
        _lay_out(melee, member)
    for hold in melee.holds:
        if hold.by.at != hold.on.at:
            end_hold(melee, hold)
    for fighter in melee.fighters:
        if fighter.on_top_of != NOBODY and melee.fighters[fighter.on_top_of].at != fighter.at:
            fighter.on_top_of = NOBODY
    melee.in_doubt |= melee.settings.has_goals


def _arrive(melee: Melee, fighter: Fighter, to: Hex, direction: int) -> None:
    """He takes the half of the hex that he came in by, and a lone occupant has the other."""
    melee.place(fighter, to)
    fighter.half = opposite(direction)
    fighter.flank = Arc.FRONT
    if fighter.company:
        for other in melee.fighters:
            if other.at == to and other is not fighter:
                if other.company == 1:
                    other.half = direction
                if other.team != fighter.team and other.active:
                    fighter.flank = arc(other.facing, fighter.half)
    _lay_out(melee, fighter)
    melee.in_doubt |= to == fighter.sheet.goal


def _lay_out(melee: Melee, fighter: Fighter) -> None:
    """A body's second hex cannot be in a wall."""
    if fighter.posture.sprawled and fighter.at != NOWHERE:
        for _ in range(6):
            if not melee.settings.is_wall(fighter.second_hex):
                return
            fighter.feet = turned(fighter.feet, 1)


def set_posture(melee: Melee, fighter: Fighter, posture: Posture, feet: int = -1) -> None:
    """Nobody is on top of, or under, a man on his feet, and nobody pins from his feet."""
    if posture.sprawled and (feet >= 0 or not fighter.posture.sprawled):
        fighter.feet = feet if feet >= 0 else opposite(fighter.facing)
    fighter.posture = posture
    _lay_out(melee, fighter)
    if posture.upright:
        come_off(melee, fighter)
    for hold in melee.holds:
        rose = hold.on is fighter and (posture.upright or posture is KNEELING)
        if hold.pin and (rose or (hold.by is fighter and posture.upright)):
            hold.pin = False
            reset_clocks(melee, hold.on)


def fall(ref: Referee, melee: Melee, fighter: Fighter, posture: Posture = SUPINE) -> None:
    if not fighter.posture.lying:
        set_posture(melee, fighter, posture)
        fighter.speed = 0
        fighter.overshoot = 0
        ref.tell("{} falls {}.", fighter, posture)


def roll_to_stay_up(ref: Referee, melee: Melee, fighter: Fighter, modifier: int = 0) -> None:
    if fighter.active and not fighter.posture.lying:
        score = footing(ref, melee, STAY_UP, fighter)
        score.add(modifier, "tripped", "evading")
        if not succeeds(ref, score):
            fall(ref, melee, fighter, PRONE if modifier else SUPINE)


def roll_for_balance(ref: Referee, melee: Melee, fighter: Fighter, modifier: int = 0) -> bool:
    score = footing(ref, melee, BALANCE, fighter)
    score.add(modifier, "tripped", "evading")
    if succeeds(ref, score):
        return True
    lose_balance(ref, fighter)
    return False


def lose_balance(ref: Referee, fighter: Fighter) -> None:
    fighter.off_balance = True
    ref.tell("{} is off balance.", fighter)


def clear_run(ref: Referee, melee: Melee, start: Hex, direction: int, hexes: int) -> Hex:
    """Where a body that is knocked this far comes to rest. A wall or a bystander stops it."""
    place = start
    for _ in range(hexes):
        ahead = neighbour(place, direction)
        if melee.settings.is_wall(ahead):
            ref.tell("A wall is in the way.")
            break
        bystander = melee.occupant(ahead)
        if bystander is not None and not bystander.posture.sprawled:
            ref.tell("{} is in the way.", bystander)
            score = better(
                strength(ref, STAY_UP, bystander), footing(ref, melee, STAY_UP, bystander)
            )
            score.add(3, "bystander", "knockback")
            if not succeeds(ref, score):
                fall(ref, melee, bystander)
            break
        place = ahead
    return place


def knock_back(ref: Referee, melee: Melee, fighter: Fighter, direction: int, hexes: int) -> None:
    to = clear_run(ref, melee, fighter.at, direction, hexes)
    if to != fighter.at:
        relocate(melee, fighter, to, direction)
        ref.tell("{} is knocked back.", fighter)


def take_weapon(melee: Melee, fighter: Fighter, hand: int) -> Weapon | None:
    """Empty that hand, ending any grab on what it held."""
    weapon = fighter.weapon_in(hand)
    if hand == MAIN_HAND:
        fighter.main = None
    else:
        fighter.off = None
    other = fighter.main or fighter.off
    if other is None or not other.blows:
        fighter.unready = 0
    for hold in melee.holds:
        grabbed = hold.on is fighter and hold.location is WEAPON and hold.traps & hand
        if grabbed or (hold.by is fighter and hold.garrote):
            end_hold(melee, hold)
    return weapon


def drop_weapons(ref: Referee, melee: Melee, fighter: Fighter, hands: int) -> None:
    """Whatever these hands hold falls in his hex, unless it is tied on."""
    for hand in (MAIN_HAND, OFF_HAND):
        weapon = fighter.weapon_in(hand)
        if weapon is not None and not weapon.tied:
            if hands & (BOTH_HANDS if weapon.two_handed else hand):
                take_weapon(melee, fighter, hand)
                melee.lay_down(weapon, fighter.at)
                ref.tell("{} drops the {}.", fighter, weapon)


def fumble(ref: Referee, melee: Melee, fighter: Fighter, weapon: Weapon | None) -> None:
    """A weapon is dropped. With none to drop, he is off balance."""
    if weapon is None or weapon.tied:
        lose_balance(ref, fighter)
    else:
        drop_weapons(ref, melee, fighter, fighter.hands_on(weapon))


def put_out(ref: Referee, melee: Melee, fighter: Fighter, fate: Fate) -> None:
    """He takes no more part, and lets go of everything."""
    fighter.fate = fate
    fighter.stunned = False
    fighter.surprise = Surprise.NONE
    fighter.frozen = 0
    fighter.unaware = False
    melee.in_doubt = True
    let_go(melee, fighter)
    fighter.on_top_of = NOBODY
    if fate is Fate.FLED:
        ref.tell("{} flees.", fighter)
        relocate(melee, fighter, NOWHERE, fighter.facing)
        return
    if fate is Fate.YIELDED:
        ref.tell("{} yields.", fighter)
    else:
        ref.tell("{} is {}.", fighter, fate)
        fall(ref, melee, fighter)
    drop_weapons(ref, melee, fighter, BOTH_HANDS)
