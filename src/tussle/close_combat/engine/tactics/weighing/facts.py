"""The facts that make up a position, and how each is read from a fight.

Every fact multiplies the positions that must be weighed, so they are few and rough.
"""

from typing import Final

from mypy_extensions import i64

from tussle.close_combat.engine.mechanics.movement.leaving import may_give_ground
from tussle.close_combat.engine.mechanics.reaching import has_its_head_low, towers_over
from tussle.close_combat.engine.state import conditions
from tussle.close_combat.engine.state.action import ALL_OUT
from tussle.close_combat.engine.state.body import KNEELING, LOCATIONS, OFF_HAND, WEAPON, Location
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hands import hands_on
from tussle.close_combat.engine.state.hexes import Arc
from tussle.close_combat.engine.state.holds import hold_on, is_helpless, side_of
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.threat import as_seen

# A fighter's state is a bit mask of these. It lasts from one turn to the next.
KNEELS: Final = 1
LIES: Final = 1 << 1
ON_TOP: Final = 1 << 2
REELING: Final = 1 << 3
EXPOSED: Final = 1 << 4  # by his All-Out Attack
GUARDED: Final = 1 << 5  # by his All-Out Defense
OFF_BALANCE: Final = 1 << 6
CAUGHT_A_BLOW: Final = 1 << 7  # he has just parried the other bare-handed
HAMPERED: Final = 1 << 8  # by his shield
COVERED: Final = 1 << 9
HELPED: Final = 1 << 10  # an ally would pile in
DOWN: Final = KNEELS | LIES

# The moment is a bit mask of what matters only to the turn in hand. Of the foe:
FAILING: Final = 1  # he is nearly out of hit points
HELPLESS: Final = 1 << 1
UNAWARE: Final = 1 << 2
BACK_TURNED: Final = 1 << 3
SPENT: Final = 1 << 4  # he has parried, and has no block left
CORNERED: Final = 1 << 5  # he cannot retreat
ENGAGED: Final = 1 << 6  # in a close combat with another
SCREENED: Final = 1 << 7  # by a wall or a figure in the line of fire
HEAD_LOW: Final = 1 << 8  # he towers over the fighter, but his head has come within reach
# Of the fighter whose turn it is, and his dealings with the foe:
STEPPED: Final = 1 << 9
STRIKING: Final = 1 << 10  # the turn's first strike is made
COMMITTED: Final = 1 << 11  # and it was all-out, to hit
ROOTED: Final = 1 << 12  # he will not leave his place to attack
HURRIED: Final = 1 << 13  # an ally may soon be in the way of his shot
EVALUATED: Final = 1 << 14  # he has sized the foe up
ELUSIVE: Final = 1 << 15  # the foe will step back, so a walk up to him gains nothing
AWAITED: Final = 1 << 16  # the foe has a Wait, and will strike first
# Each of these is multiplied by a number from 0 to 7.
SHOCK: Final = 1 << 17
FEINT: Final = 1 << 20
AIM: Final = 1 << 23
_DODGING: Final = conditions.INCREASED_DEFENCES["dodge"]
_MOST_NOTICED: Final = 6  # of shock, or of a feint

# A grip is 0 for none, or these with its location's index and its hands.
PIN: Final = 1
CHOKE: Final = 2
LOCK: Final = 4
CLINCH: Final = 8
NOOSE: Final = 16
FROM_BEHIND: Final = 32
SECOND: Final = 64  # it is on the weapon in the foe's off hand
TRIES: Final = 128  # times the place in `ATTEMPTS` of the foe's failed tries at getting out
BITE: Final = 512  # times the place, from 1, of the bite that holds among his attacks
ATTEMPTS: Final[tuple[int, ...]] = (0, 2, 5, 12)
AT: Final = BITE * 256
WITH: Final = AT * 32
_PLACES: Final = list(LOCATIONS.values())


def state_of(fighter: Fighter, other: Fighter) -> i64:
    """All of a fighter's state but cover and help, which depend on the rest of the field."""
    posture = fighter.posture
    state: i64 = 0 if posture.upright else KNEELS if posture is KNEELING else LIES
    if fighter.on_top_of == other.index:
        state |= ON_TOP
    if not fighter.conditions:
        return state
    if fighter.has(conditions.REELING) or fighter.has(conditions.HELPLESS):
        return state | REELING
    if fighter.has(conditions.ALL_OUT_ATTACKING):
        state |= EXPOSED
    if fighter.has(conditions.ALL_OUT_DEFENDING) or fighter.has(_DODGING):
        state |= GUARDED
    if fighter.has(conditions.OFF_BALANCE):
        state |= OFF_BALANCE
    if fighter.has(conditions.CROWDED) and fighter.at == other.at:
        state |= HAMPERED
    return state


def state_in_his_turn(melee: Melee, me: Fighter, foe: Fighter) -> i64:
    state = state_of(me, foe)
    if melee.steadying:
        state |= OFF_BALANCE
    return state | CAUGHT_A_BLOW if melee.caught == foe.index else state


def turn_so_far(melee: Melee) -> i64:
    moment: i64 = STEPPED if melee.step_taken else 0
    if melee.strikes:
        moment |= STRIKING | COMMITTED if melee.manner == ALL_OUT else STRIKING
    return moment


def evened(penalty: int) -> int:
    """Shock and feints are seen in steps of 2."""
    return 0 if penalty < 2 else 2 if penalty < 4 else 4 if penalty < 6 else _MOST_NOTICED


def openings_in(melee: Melee, me: Fighter, foe: Fighter) -> i64:
    """The facts of the moment that bear on a blow at a foe who is near."""
    moment: i64 = FAILING if foe.staggering else 0
    if towers_over(foe, me, 0) and has_its_head_low(melee, foe):
        moment |= HEAD_LOW
    if melee.feint_on == foe.index:
        moment |= FEINT * evened(melee.feint)
    if me.evaluated == foe.index:
        moment |= EVALUATED
    return moment | _flaws_of_defence(melee, me, foe)


def _flaws_of_defence(melee: Melee, me: Fighter, foe: Fighter) -> i64:
    side = side_of(melee, me, foe)
    if foe.has(conditions.UNAWARE) or is_helpless(melee, foe):
        flaws = UNAWARE if foe.has(conditions.UNAWARE) else HELPLESS
        return flaws if side is Arc.FRONT else flaws | BACK_TURNED
    if as_seen(foe, side) is Arc.REAR:
        return BACK_TURNED
    if foe.has(conditions.REELING) or foe.has(conditions.ALL_OUT_ATTACKING):
        return 0
    flaws = CORNERED if foe.has(conditions.HAS_RETREATED) or foe.sheet.orders.holds_ground else 0
    if me.at == foe.at:
        return flaws if may_give_ground(melee, foe, me) else 0
    parried = (foe.parries != 0 or len(foe.parries_made) > 0) and len(foe.wielded) > 0
    no_block = foe.has(conditions.HAS_BLOCKED) or not foe.shield
    return flaws | SPENT if parried and no_block else flaws


def grip(hands: int, location: Location) -> int:
    return hands * WITH + location.index * AT


def place_of(grip: int) -> Location | None:
    return _PLACES[grip % WITH // AT] if grip else None


def bite_named(by: Fighter, name: str) -> int:
    """The part of a grip that says which bite it is made by."""
    for place, attack in enumerate(by.sheet.body_attacks):
        if attack.name == name:
            return BITE * (place + 1)
    return 0


def _place_in_attempts(attempts: int) -> int:
    return 0 if attempts < 2 else 1 if attempts < 4 else 2 if attempts < 7 else 3


def grip_of(melee: Melee, by: Fighter, on: Fighter) -> int:
    """His chief hold, as if every hand that he has on the foe were in it."""
    hold = hold_on(melee, by, on)
    if hold is None:
        return 0
    return (
        grip(hands_on(melee, by, on), hold.location)
        + (SECOND if hold.location is WEAPON and hold.traps == OFF_HAND else 0)
        + (bite_named(by, hold.bite) if hold.bite else 0)
        + TRIES * _place_in_attempts(hold.attempts)
        + (PIN if hold.pin else 0)
        + (CHOKE if hold.choke and not hold.squeeze else 0)
        + (LOCK if hold.lock else 0)
        + (CLINCH if hold.clinch else 0)
        + (NOOSE if hold.garrote else 0)
        + (FROM_BEHIND if hold.side is Arc.REAR else 0)
    )
