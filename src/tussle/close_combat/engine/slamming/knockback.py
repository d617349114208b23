"""Where the fighters end up after a slam."""

from typing import Final, final

from tussle.close_combat.engine.grappling.grapples import seize
from tussle.close_combat.engine.mechanics.contests import strength
from tussle.close_combat.engine.mechanics.falling import roll_for_balance
from tussle.close_combat.engine.mechanics.pushing import clear_run, knock_back
from tussle.close_combat.engine.mechanics.relocating import relocate, relocate_together, set_posture
from tussle.close_combat.engine.mechanics.rolls import QuickContest, success_roll
from tussle.close_combat.engine.mechanics.routes import POINT, allowance
from tussle.close_combat.engine.slamming.collisions import Collision
from tussle.close_combat.engine.slamming.trampling import run_on, run_over
from tussle.close_combat.engine.state.body import KNEELING, TORSO
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import distance, neighbour, opposite, turned
from tussle.close_combat.engine.state.holds import empty_hands, get_on_top
from tussle.close_combat.engine.state.melee import Melee, Sequel
from tussle.close_combat.engine.state.sheet import Style
from tussle.core.referee import Decision, Referee

KNOCKBACK: Final = success_roll("for knockback", "knockback", "contest")
BOUNCE: Final = Decision("bounce", "Does {who} bounce back, or fall in front of him?", "knockback")
HOW_FAR: Final = Decision("hexes", "How many hexes does {who} knock him?", "knockback")
WHICH_WAY: Final = Decision("way", "Which way does {who} have him fall?", "knockback")
LAND_ON: Final = Decision("land", "Does {who} go down on top of him?", "knockback")
BRUSH: Final = Decision("brush", "Does {who} brush him aside and keep going?", "trampling")

# Each case reads only the margins that it uses, which keeps the odds to few branches.
_NO_MARGIN: Final = QuickContest()
_SLAMMERS_MARGIN: Final = QuickContest(per=3)
_EITHER_MARGIN: Final = QuickContest(per=3, both_ways=True)
_BOUNCES: Final[tuple[str, ...]] = ("back", "front")
_WAYS: Final[tuple[str, ...]] = ("ahead", "left", "right")
_SPOTS: Final[tuple[str, ...]] = ("here", "left", "right")


def _count_to(most: int) -> tuple[str, ...]:
    return tuple([str(hexes) for hexes in range(most + 1)])


_COUNTS: Final = [_count_to(most) for most in range(12)]


@final
class Knockback(Sequel):
    def __init__(self, collision: Collision, slammer_fell: bool, foe_fell: bool) -> None:
        self._collision: Final = collision
        self._slammer_fell: Final = slammer_fell
        self._foe_fell: Final = foe_fell

    def run(self, ref: Referee, melee: Melee) -> None:
        _Aftermath(melee, self._collision).resolve(ref, self._slammer_fell, self._foe_fell)


@final
class _Aftermath:
    """There is a case for each of the ways that the two can have fallen."""

    def __init__(self, melee: Melee, collision: Collision) -> None:
        self.melee: Final = melee
        self.me: Final = melee.fighters[collision.me.index]
        self.foe: Final = melee.fighters[collision.foe.index]
        self.heading: Final = collision.heading
        self._collision: Final = collision

    def resolve(self, ref: Referee, i_fell: bool, foe_fell: bool) -> None:
        me, foe, melee = self.me, self.foe, self.melee
        held = self._collision.held
        if foe_fell and (i_fell or held):
            self._both_fall(ref, held)
        elif foe_fell:
            self._foe_falls(ref)
        elif i_fell and not held:
            self._slammer_falls(ref)
        elif not held:
            self._neither_falls(ref)
        foe.speed = 0
        if me.at == foe.at or not me.posture.upright:
            melee.moved = 0  # he is no longer running

    def _knockback(self, ref: Referee, reading: QuickContest) -> int:
        """One more than the hexes won, negative if the slammer lost, and 0 for a tie."""
        mine = self._collision.add_rows(strength(ref, KNOCKBACK, self.me), self.me)
        theirs = self._collision.add_rows(strength(ref, KNOCKBACK, self.foe), self.foe)
        stunned = self.melee.settings.stunned
        mine.add(stunned if self.me.stunned else 0, "stunned", "injury")
        theirs.add(stunned if self.foe.stunned else 0, "stunned", "injury")
        return ref.contest(mine, theirs, reading)

    def _hexes(self, ref: Referee, winner: Fighter, result: int) -> int:
        """The winner may take fewer than he won."""
        most = abs(result) - 1
        if self.melee.settings.knockback_cap:
            most = min(most, self._collision.speed // 2)
        if most <= 0:
            return 0
        options = _COUNTS[most] if most < len(_COUNTS) else _count_to(most)
        choice = ref.choose(HOW_FAR, winner.name, options, winner.prefers(options[most]))
        return most if choice == options[most] else int(choice)

    def _neither_falls(self, ref: Referee) -> None:
        me, foe, melee = self.me, self.foe, self.melee
        ref.tell("Both keep their feet.")
        if me.sheet.mass >= 3 * foe.sheet.mass:
            if ref.agrees(BRUSH, me.name, me.would(me.sheet.style is Style.ESCAPE)):
                knock_back(ref, melee, foe, turned(self.heading, 1), 1)
                run_on(melee, me)

    def _slammer_falls(self, ref: Referee) -> None:
        """He ends in the hex that he came from, lying either toward the foe or away."""
        me, melee = self.me, self.melee
        result = self._knockback(ref, _NO_MARGIN)
        back = opposite(self.heading)
        if result == 0 or melee.settings.is_wall(neighbour(me.at, back)):
            return
        bounces = result < 0 or ref.choose(BOUNCE, me.name, _BOUNCES, me.prefers("back")) == "back"
        relocate(melee, me, neighbour(me.at, back), back)
        set_posture(melee, me, me.posture, back if bounces else self.heading)
        ref.tell("{} bounces off." if bounces else "{} falls in front of him.", me)

    def _both_fall(self, ref: Referee, held: bool) -> None:
        melee = self.melee
        result = self._knockback(
            ref, _EITHER_MARGIN if self._collision.foe_ran else _SLAMMERS_MARGIN
        )
        if result == 0:
            return
        winner, loser = (self.me, self.foe) if result > 0 else (self.foe, self.me)
        direction = self.heading if result > 0 else self.foe.facing
        standing_still = result < 0 and self._collision.foe_ran == 0
        hexes = 0 if standing_still else self._hexes(ref, winner, result)
        to = clear_run(ref, melee, loser.at, direction, hexes)
        if to != loser.at:
            relocate_together(melee, [winner, loser], to)
            ref.tell("They go {} hexes before they stop." if hexes > 1 else "They go a hex.", hexes)
        if not winner.active:
            return
        if ref.agrees(LAND_ON, winner.name, winner.would(held or winner.likes_the_ground)):
            get_on_top(winner, loser)
            ref.tell("{} lands on top.", winner)
        elif not held and not standing_still:
            beside = neighbour(to, opposite(direction))
            if not melee.settings.is_wall(beside):
                relocate(melee, winner, beside, opposite(direction))

    def _foe_falls(self, ref: Referee) -> None:
        me, foe, melee = self.me, self.foe, self.melee
        result = self._knockback(ref, _SLAMMERS_MARGIN)
        start = foe.at
        direction = self.heading
        if result > 0:
            hexes = self._hexes(ref, me, result)
            if hexes:
                way = ref.choose(WHICH_WAY, me.name, _WAYS, me.prefers("ahead"))
                direction = _veer(direction, way)
                knock_back(ref, melee, foe, direction, hexes)
        elif result < 0:
            way = ref.choose(WHICH_WAY, me.name, _SPOTS, me.prefers("here"))
            knock_back(ref, melee, foe, _veer(direction, way), 0 if way == "here" else 1)
        if (result > 0 or self._collision.tackle) and ref.agrees(
            LAND_ON, me.name, me.would(me.likes_the_ground)
        ):
            relocate(melee, me, foe.at, direction)
            set_posture(melee, me, KNEELING)
            get_on_top(me, foe)
            ref.tell("{} drops on top of {}.", me, foe)
            if result > 0:
                seize(ref, melee, me, foe, empty_hands(melee, me), TORSO)
        elif result > 0:
            self._keep_going(ref, distance(start, foe.at) if direction == self.heading else -1)
        elif result < 0:
            run_on(melee, me)
            roll_for_balance(ref, melee, me)

    def _keep_going(self, ref: Referee, foe_ahead: int) -> None:
        """He runs over a foe who lies ahead within what is left of his Move."""
        me, melee = self.me, self.melee
        if 0 <= foe_ahead <= max(0, allowance(melee, me) // POINT):
            melee.moved += foe_ahead
            relocate(melee, me, self.foe.at, self.heading)
            run_over(ref, melee, me, self.foe)
        run_on(melee, me)


def _veer(heading: int, way: str) -> int:
    return turned(heading, -1 if way == "left" else 1 if way == "right" else 0)
