"""The whole state of a fight: fighters, holds, the floor and whose turn it is."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tussle.close_combat.engine.state.body import BOTH_HANDS, SHIELD, WEAPON, Limbs, Location
from tussle.close_combat.engine.state.circumstances import circumstances_of
from tussle.close_combat.engine.state.conditions import INCAPACITATED, SHOWN, UNAWARE
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.gear import Attack, Weapon
from tussle.close_combat.engine.state.hexes import NOWHERE, Arc, Hex, hex_at
from tussle.close_combat.engine.state.lasting import FRESH
from tussle.close_combat.engine.state.settings import Settings
from tussle.core.game import Scene
from tussle.core.referee import YES_OR_NO, Decision, Referee


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Hold:
    """One fighter's grip on another. Being held, pinned or choked all derive from these."""

    def __init__(
        self, by: Fighter, on: Fighter, hands: Limbs, location: Location, side: Arc
    ) -> None:
        self.by: Final = by
        self.on: Final = on
        self.hands = hands
        self.location = location
        self.side = side
        self.traps = location.limb & BOTH_HANDS  # the foe's hand that the hold keeps from use
        self.squeeze = 0  # the holder's turns for which his squeeze still stops the foe's breath
        self.fresh = True  # the foe has not had a turn since it was taken
        self.attempts = 0  # the foe's tries to get out of it
        self.pin = False
        self.choke = False
        self.garrote = False
        self.lock = False
        self.clinch = False
        self.unresisted = False  # it is a pin, and the foe passed up his last chance to struggle
        self.bite = ""  # the name of the attack that took hold, if jaws did

    @property
    def grapples(self) -> bool:
        """Whether the hold is on the foe's body, and not on something that he carries."""
        return self.location is not WEAPON and self.location is not SHIELD

    def copy(self, by: Fighter, on: Fighter) -> "Hold":
        twin = Hold(by, on, self.hands, self.location, self.side)
        twin.traps = self.traps
        twin.squeeze = self.squeeze
        twin.fresh = self.fresh
        twin.attempts = self.attempts
        twin.pin = self.pin
        twin.choke = self.choke
        twin.garrote = self.garrote
        twin.lock = self.lock
        twin.clinch = self.clinch
        twin.unresisted = self.unresisted
        twin.bite = self.bite
        return twin

    def key(self) -> tuple[object, ...]:
        return (
            self.by.index, self.on.index, self.hands, self.location, self.side, self.traps,
            self.fresh, self.attempts, self.pin, self.choke, self.garrote, self.lock, self.clinch,
            self.squeeze, self.unresisted, self.bite,
        )  # fmt: skip


@final
class Dropped:
    """A weapon on the floor."""

    def __init__(self, weapon: Weapon, at: Hex) -> None:
        self.weapon: Final = weapon
        self.at: Final = at


class Sequel:
    """The rest of an action, which can be run on any copy of the melee that it was left in."""

    def run(self, ref: Referee, melee: "Melee") -> None:
        """Do the next step. If more are left, leave them as the melee's sequel."""
        raise NotImplementedError

    def steps(self) -> int:
        """The most steps that are left."""
        return 1

    def key(self) -> tuple[object, ...]:
        """A key that is equal for sequels that would go the same way."""
        raise NotImplementedError


@mypyc_attr(acyclic=True)
class Situation:
    """A fighter with a decision to make, and the foe whom it concerns."""

    def __init__(self, melee: "Melee", me: Fighter, foe: Fighter) -> None:
        self.melee: Final = melee
        self.me: Final = me
        self.foe: Final = foe

    def decide(self, ref: Referee, decision: Decision, options: tuple[str, ...]) -> str:
        advised = self.melee.tactics.answer(decision, self, options) if len(options) > 1 else None
        if len(self.melee.plans) > 0:
            plan = self.melee.plans[self.me.index]
            advised = plan.answer(circumstances_of(self.me, self.foe), decision, options, advised)
        return ref.choose(decision, self.me.name, options, advised)

    def agrees(self, ref: Referee, decision: Decision) -> bool:
        return self.decide(ref, decision, YES_OR_NO) == "yes"


class Tactics:
    """The interface through which rules ask tactics, which they cannot import."""

    def answer(self, decision: Decision, now: Situation, options: tuple[str, ...]) -> str | None:
        """The option that the fighter would take, or None to choose at random."""
        raise NotImplementedError

    def harm_from(self, now: Situation, attack: Attack, location: Location, close: bool) -> float:
        """The injury to expect from an attack, for choosing one when an action names none."""
        raise NotImplementedError


class Watch:
    """The interface through which movement triggers a Wait, whose rules it cannot import."""

    def draws(self, melee: "Melee", waiter: Fighter, was: Hex, now: Hex) -> bool:
        """Whether a foe's step triggers the Wait. With no step, `was` and `now` are equal."""
        raise NotImplementedError

    def spring(self, ref: Referee, melee: "Melee", waiter: Fighter, foe: Fighter) -> None:
        raise NotImplementedError


@final
@mypyc_attr(free_list_len=1)
class Melee(Scene):
    def __init__(
        self,
        settings: Settings,
        tactics: Tactics,
        watch: Watch,
        fighters: list[Fighter],
        names: tuple[str, ...],
        sides: tuple[str, ...],
        limit: int,
    ) -> None:
        super().__init__(names, sides, limit)
        self.settings: Final = settings
        self.tactics: Final = tactics
        self.watch: Final = watch
        self.fighters: Final = fighters
        self.holds: list[Hold] = []
        self.floor: tuple[Dropped, ...] = ()
        self.sequence: tuple[int, ...] = ()
        self.slot: i64 = 0  # the actor's position in `sequence`
        self.unsettled = False  # ties in the sequence of turns can still be rolled off
        self.contested = False  # the fight has, or has had, more than one side
        self.in_doubt = False  # something has happened that may end the fight
        self.goes_on = False  # the action being resolved took no time after all
        self.sequel: Sequel | None = None
        # The turn so far
        self.free_actions: i64 = 0  # no rule reads this: it stops tactics from looping
        self.stepped = False
        self.moved: i64 = 0
        self.entered = False  # the actor has come into a foe's hex
        self.strikes: i64 = 0  # made so far
        self.grabbed = False  # one of them was a grab
        self.manner: i64 = 0  # the manner of the first strike, which the rest share
        self.feint: i64 = 0  # what the actor's feint takes off the defence of `feint_on`
        self.feint_on = NOBODY
        self.steadying = False  # the actor began the turn off balance
        self.caught = NOBODY  # the foe whose blow the actor has just parried

    def copy(self) -> "Melee":
        fighters = [fighter.copy() for fighter in self.fighters]
        twin = Melee(
            self.settings, self.tactics, self.watch, fighters, self.names, self.sides, self.limit
        )
        twin.take_progress(self)
        for hold in self.holds:
            twin.holds.append(hold.copy(fighters[hold.by.index], fighters[hold.on.index]))
        twin.floor = self.floor
        twin.sequence = self.sequence
        twin.slot = self.slot
        twin.unsettled = self.unsettled
        twin.in_doubt = self.in_doubt
        twin.goes_on = self.goes_on
        twin.sequel = self.sequel
        twin.free_actions = self.free_actions
        twin.stepped = self.stepped
        twin.moved = self.moved
        twin.entered = self.entered
        twin.contested = self.contested
        twin.steadying = self.steadying
        twin.caught = self.caught
        twin.strikes = self.strikes
        twin.grabbed = self.grabbed
        twin.manner = self.manner
        twin.feint = self.feint
        twin.feint_on = self.feint_on
        return twin

    def key(self) -> tuple[object, ...]:
        parts: list[object] = [
            self.sequence, self.slot, self.ready, self.ending, self.winner, self.unsettled,
            self.stepped, self.moved, self.entered, self.steadying, self.caught,
            self.strikes, self.grabbed, self.manner, self.feint, self.feint_on,
        ]  # fmt: skip
        for fighter in self.fighters:
            parts.append(fighter.key())
        for hold in self.holds:
            parts.append(hold.key())
        for dropped in self.floor:
            parts.append((dropped.weapon, dropped.at))
        if self.sequel is not None:
            parts.append(self.sequel.key())
        return tuple(parts)

    def gist(self, fighter: int) -> object:
        me = self.fighters[fighter]
        holds: object = None
        for hold in self.holds:
            if hold.on is me:
                holds = (holds, hold.by.index, hold.pin, hold.choke)
        marks = me.crippled << 3 | (4 if me.beaten else 0) | (2 if me.feint > 0 else 0)
        marks |= 0 if me.on_top_of == NOBODY else 1
        rare: object = None
        if me.fatigue or me.ablated or me.lasting or me.power_state is not FRESH:
            rare = (me.fatigue, me.ablated, me.lasting, me.power_state)
        shown = me.conditions & SHOWN.bits
        return me.hp, me.posture, me.at, me.fate, me.wielded, marks, shown, holds, rare

    def normalise(self) -> None:
        """Forget what cannot change the result. On open ground, only relative positions count."""
        for fighter in self.fighters:
            if not fighter.company:
                fighter.half = 0
            if not (fighter.yards_run or (self.moved and fighter.index == self.actor)):
                fighter.heading = 0
            if not fighter.posture.sprawled:
                fighter.feet = 0
        anchor = self.fighters[self.actor].at
        settings = self.settings
        open_ground = settings.walls.empty and settings.cover.empty and not settings.has_goals
        if not open_ground or anchor == NOWHERE or self._has_powers_at_hexes():
            return
        shift = hex_at(0, 0) - anchor
        for fighter in self.fighters:
            if fighter.at != NOWHERE:
                fighter.at += shift
        self.floor = tuple([Dropped(each.weapon, each.at + shift) for each in self.floor])

    def _has_powers_at_hexes(self) -> bool:
        for fighter in self.fighters:
            casting, kept = fighter.power_state.casting, fighter.power_state.kept
            if (casting is not None and casting.at != NOWHERE) or any(each.radius for each in kept):
                return True
        return False

    def turns_for(self, fighter: Fighter, seconds: int) -> int:
        """How many of the fighter's turns must end before these seconds have passed."""
        return seconds + 1 if seconds and self.ready and self.actor == fighter.index else seconds

    def harm(self, fighter: int) -> int:
        whom = self.fighters[fighter]
        return whom.sheet.hp - whom.hp

    def fate(self, fighter: int) -> str:
        whom = self.fighters[fighter]
        if whom.fate is not None:
            return str(whom.fate)
        if whom.has(INCAPACITATED):
            return whom.each_of(INCAPACITATED)[0].name
        return "pinned" if whom.beaten else ""

    def is_out(self, fighter: int) -> bool:
        return self.fighters[fighter].beaten

    @property
    def step_taken(self) -> bool:
        """Whether the actor has stepped or moved already this turn."""
        return self.stepped or self.moved > 0

    def place(self, fighter: Fighter, at: Hex) -> None:
        """Set a fighter's hex, and nothing else. Rules move a fighter with `relocate`."""
        was = fighter.at
        fighter.at = at
        fighter.company = 0
        for other in self.fighters:
            if other is fighter or other.at == NOWHERE:
                continue
            if other.at == was:
                other.company -= 1
            if other.at == at:
                other.company += 1
                fighter.company += 1
                if other.team != fighter.team and other.active:
                    fighter.beside = other.index
                    other.beside = fighter.index

    def run_sequel(self, ref: Referee) -> None:
        """Do the next step of what an action has left to do."""
        sequel, self.sequel = self.sequel, None
        if sequel is not None:
            sequel.run(ref, self)

    def finish_sequel(self, ref: Referee) -> None:
        while self.sequel is not None:
            self.run_sequel(ref)

    def alert(self, fighter: Fighter) -> None:
        """If the fighter was unaware, he and his whole side now know that there is a fight."""
        if fighter.has(UNAWARE):
            for each in self.fighters:
                if each.team == fighter.team:
                    each.lose(UNAWARE)

    def lay_down(self, weapon: Weapon, at: Hex) -> None:
        self.floor = (*self.floor, Dropped(weapon.put_down(), at))

    def fighters_in(self, at: Hex) -> list[Fighter]:
        """The fighters in this hex who are still in the fight."""
        return [fighter for fighter in self.fighters if fighter.at == at and fighter.active]

    def foes_in(self, at: Hex, of: Fighter) -> list[Fighter]:
        return [
            each for each in self.fighters if each.at == at and each.team != of.team and each.active
        ]

    def has_foe_in(self, at: Hex, of: Fighter) -> bool:
        return any(each.at == at and each.team != of.team and each.active for each in self.fighters)

    def is_clear(self, at: Hex) -> bool:
        for fighter in self.fighters:
            if fighter.at == at and fighter.active:
                return False
        return not self.settings.is_wall(at)

    def in_close_combat(self, fighter: Fighter) -> bool:
        if not fighter.company:
            return False
        guess = self.fighters[fighter.beside]
        if guess.at == fighter.at and guess.team != fighter.team and guess.active:
            return True
        return self.has_foe_in(fighter.at, fighter)
