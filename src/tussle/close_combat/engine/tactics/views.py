"""All that a fighter looks at when he weighs what to do about one foe.

The weighing is done on a sketch that is built from the view alone, so it can be remembered by it.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tussle.close_combat.engine.state.action import ALL_OUT
from tussle.close_combat.engine.state.body import BOTH_HANDS, STANDING, Location, Posture
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hands import hands_on
from tussle.close_combat.engine.state.hexes import Arc
from tussle.close_combat.engine.state.holds import hold_on, is_held, is_helpless, side_of
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.tactics.figures import Figure

# How hurt a fighter looks.
FRESH: Final = 0
HURT: Final = 1
STAGGERING: Final = 2
SINKING: Final = 3

# The facts of a view are a bit mask of these. Of the foe:
REELING: Final = 1
HELPLESS: Final = 1 << 1
UNAWARE: Final = 1 << 2
EXPOSED: Final = 1 << 3  # by his All-Out Attack
PARRIED: Final = 1 << 4  # with his main hand
BLOCKED: Final = 1 << 5
CORNERED: Final = 1 << 6  # he cannot retreat
ENGAGED: Final = 1 << 7  # in a close combat with another
COVERED: Final = 1 << 8
SCREENED: Final = 1 << 9  # by a wall or a figure in the line of fire
FLANKED: Final = 1 << 10
BEHIND: Final = 1 << 11
UNDER: Final = 1 << 12
ON_TOP: Final = 1 << 13
CAUGHT: Final = 1 << 14  # his blow has just been parried bare-handed
# Of the fighter himself:
STEPPED: Final = 1 << 15
STRIKING: Final = 1 << 16  # the turn's first strike is made
COMMITTED: Final = 1 << 17  # and it was all-out, to hit
OFF_BALANCE: Final = 1 << 18
HAMPERED: Final = 1 << 19  # by his shield
ROOTED: Final = 1 << 20  # he will not leave his place to attack
OUTNUMBERED: Final = 1 << 21  # another foe is near
HELPED: Final = 1 << 22  # an ally would pile in
SHARED: Final = 1 << 23  # there are more than the two of them in his hex

# A grip is 0 for none, or these with its location's index and its hands.
PIN: Final = 1
CHOKE: Final = 2
LOCK: Final = 4
CLINCH: Final = 8
NOOSE: Final = 16
FROM_SIDE: Final = 32
FROM_BEHIND: Final = 64
TRIED: Final = 128  # times this, up to three tries to get out of it
AT: Final = 512
WITH: Final = AT * 32

MOST_NOTICED: Final = 7  # of shock, or of a feint
_FARTHEST: Final = 4095
_PAST_REACH: Final = 3  # hexes, from which no step brings a foe within it


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class View:
    def __init__(self, me: Figure, foe: Figure, gap: int) -> None:
        self.me = me
        self.foe = foe
        self.gap = gap
        self.my_posture: Posture = STANDING
        self.foe_posture: Posture = STANDING
        self.my_health = FRESH
        self.foe_health = FRESH
        self.my_grip = 0
        self.foe_grip = 0
        self.shock = 0
        self.aim = 0
        self.feint = 0
        self.facts = 0

    def key(self) -> object:
        """Everything in it but the two figures."""
        key: i64 = self.facts
        key = key * (_FARTHEST + 1) + self.gap
        key = (key * 8 + self.my_posture.index) * 8 + self.foe_posture.index
        key = (key * 4 + self.my_health) * 4 + self.foe_health
        key = ((key * 8 + self.shock) * 8 + self.aim) * 8 + self.feint
        return (key, self.my_grip, self.foe_grip) if self.my_grip or self.foe_grip else key

    def has(self, facts: int) -> bool:
        return self.facts & facts != 0

    def copy(self) -> "View":
        twin = self.steady()
        twin.gap, twin.facts, twin.my_health = self.gap, self.facts, self.my_health
        twin.shock, twin.aim, twin.feint = self.shock, self.aim, self.feint
        return twin

    def steady(self) -> "View":
        """What bears on his attacks turn after turn, without what will have passed by the next."""
        at_range = self.me.shoots or self.foe.shoots
        twin = View(self.me, self.foe, self.gap if at_range else min(self.gap, 1))
        twin.my_posture, twin.foe_posture = self.my_posture, self.foe_posture
        twin.foe_health = self.foe_health
        twin.my_grip, twin.foe_grip = self.my_grip, self.foe_grip
        twin.facts = self.facts & (UNDER | ON_TOP | ENGAGED | COVERED | HELPED)
        return twin

    def reversed(self) -> "View":
        """The foe's steady view of him."""
        twin = self.steady()
        twin.me, twin.foe = self.foe, self.me
        twin.my_posture, twin.foe_posture = self.foe_posture, self.my_posture
        twin.foe_health = self.my_health
        twin.my_grip, twin.foe_grip = self.foe_grip, self.my_grip
        twin.facts = ON_TOP if self.has(UNDER) else UNDER if self.has(ON_TOP) else 0
        return twin

    def plus(self, facts: int) -> "View":
        twin = self.copy()
        twin.facts |= facts
        return twin

    def at(self, gap: int) -> "View":
        """So far apart, with any holds let go."""
        twin = self.copy()
        twin.gap = gap
        twin.my_grip = twin.foe_grip = 0
        twin.facts &= ~(UNDER | ON_TOP)
        return twin

    def wielding(self, me: Figure) -> "View":
        twin = self.copy()
        twin.me = me
        return twin


def grip(hands: int, location: Location) -> int:
    return hands * WITH + location.index * AT


def look(melee: Melee, me: Fighter, mine: Figure, foe: Fighter, theirs: Figure, gap: int) -> View:
    """What he sees of the two of them. Whoever knows about the others adds those facts."""
    view = View(mine, theirs, _roughly(gap, mine, theirs))
    view.my_posture, view.foe_posture = me.posture, foe.posture
    view.my_health, view.foe_health = _health(me), _health(foe)
    view.facts = _of_his_turn(melee, me, foe)
    if foe.company and melee.in_close_combat(foe):
        view.facts |= ENGAGED if gap else 0
        view.facts |= CORNERED if is_held(melee, foe) else 0
    if gap < mine.reach + _PAST_REACH or mine.shoots:
        view.facts |= _of_the_defence(melee, me, foe)
        view.shock = min(me.shock, MOST_NOTICED)
        view.aim = me.aim if me.aim_at == foe.index else 0
        view.feint = min(melee.feint, MOST_NOTICED) if melee.feint_on == foe.index else 0
    if not gap:
        view.my_grip, view.foe_grip = _grip_of(melee, me, foe), _grip_of(melee, foe, me)
        if me.company > 1 and len(melee.fighters_in(me.at)) > 2:
            view.facts |= SHARED
        if me.on_top_of == foe.index:
            view.facts |= UNDER
        elif foe.on_top_of == me.index:
            view.facts |= ON_TOP
    return view


def _roughly(gap: int, mine: Figure, theirs: Figure) -> int:
    """Out of reach, distance matters only to missiles, and is judged to within a quarter."""
    near = max(mine.reach, theirs.reach) + _PAST_REACH
    if gap <= near:
        return gap
    if not mine.shoots and not theirs.shoots:
        return near
    step = 1
    while gap >= 8 * step:
        step *= 2
    return min(max(near, gap - gap % step), _FARTHEST)


def _health(fighter: Fighter) -> int:
    if fighter.hp <= 0:
        return SINKING
    if fighter.staggering:
        return STAGGERING
    return HURT if fighter.hp * 5 <= fighter.sheet.full_hp * 3 else FRESH


def _of_his_turn(melee: Melee, me: Fighter, foe: Fighter) -> int:
    facts = STEPPED if melee.step_taken else 0
    if melee.strikes:
        facts |= STRIKING | COMMITTED if melee.manner == ALL_OUT else STRIKING
    if melee.steadying:
        facts |= OFF_BALANCE
    if melee.caught == foe.index:
        facts |= CAUGHT
    return facts | HAMPERED if me.crowded else facts


def _of_the_defence(melee: Melee, me: Fighter, foe: Fighter) -> int:
    if foe.unaware:
        facts = UNAWARE
    elif is_helpless(melee, foe):
        facts = HELPLESS
    else:
        facts = REELING if foe.reeling else 0
        if foe.all_out:
            facts |= EXPOSED
        if foe.parries & BOTH_HANDS:
            facts |= PARRIED
        if foe.blocked or foe.shield_unready:
            facts |= BLOCKED
        if foe.retreated or foe.sheet.orders.holds_ground:
            facts |= CORNERED
    side = side_of(melee, me, foe)
    return facts if side is Arc.FRONT else facts | (FLANKED if side is Arc.SIDE else BEHIND)


def _grip_of(melee: Melee, by: Fighter, on: Fighter) -> int:
    """His chief hold, as if every hand that he has on the foe were in it."""
    hold = hold_on(melee, by, on)
    if hold is None:
        return 0
    return (
        grip(hands_on(melee, by, on), hold.location)
        + min(hold.attempts, 3) * TRIED
        + (PIN if hold.pin else 0)
        + (CHOKE if hold.choke and not hold.squeeze else 0)
        + (LOCK if hold.lock else 0)
        + (CLINCH if hold.clinch else 0)
        + (NOOSE if hold.garrote else 0)
        + (0 if hold.side is Arc.FRONT else FROM_SIDE if hold.side is Arc.SIDE else FROM_BEHIND)
    )
