"""The compiled half of a ruleset: its state, its actions, and how a fight moves on."""

from collections.abc import Callable
from typing import Any, Final, Generic, Self, TypeVar, final

from mypy_extensions import i64, mypyc_attr

from tussle.core.plans import NO_PLAN, Plan
from tussle.core.records import Modifier
from tussle.core.referee import Referee

TIME_LIMIT: Final = "time limit"
GM: Final = "The GM"  # the name shown for dice that no fighter rolls

# Lengths of rest, in seconds.
MINUTE: Final = 60
HOUR: Final = 60 * MINUTE
NIGHT: Final = 8 * HOUR
DAY: Final = 24 * HOUR


class Scene:
    """The whole state of a fight between two steps. Fighters are known by their positions."""

    def __init__(self, names: tuple[str, ...], sides: tuple[str, ...], limit: int) -> None:
        self.names = names
        self.sides = sides  # of each fighter
        self.limit = limit
        self.clock = 0  # rounds finished; the fight is undecided when it reaches `limit`
        self.turns = 0
        self.actor: i64 = 0
        self.ready = False  # the actor may act; if not, upkeep comes first
        self.ending = ""  # how the fight ended, once it has
        self.winner: str | None = None
        self.decider = ""  # what ended the fight, if the last action's name would not say enough
        self.modifiers: tuple[Modifier, ...] = ()
        self.plans: tuple[Plan, ...] = ()  # of each fighter; empty if nobody has one
        self.lessons: tuple[int, ...] = ()  # of each fighter, as bits; empty if nobody has any

    def copy(self) -> Self:
        raise NotImplementedError

    def key(self) -> tuple[object, ...]:
        """Equal for equal states. It leaves out `clock` and `turns`, which no rule reads."""
        raise NotImplementedError

    def gist(self, fighter: int) -> object:
        """A key that changes whenever the fighter's published state does. Coarser is faster."""
        return self.key()

    def normalise(self) -> None:
        """Forget what cannot change the result, so that an exact solution has fewer states."""

    def harm(self, fighter: int) -> int:
        """The points of damage that the fighter has taken."""
        raise NotImplementedError

    def fate(self, fighter: int) -> str:
        """What put the fighter out of the fight, such as "dead", or "" if nothing has."""
        raise NotImplementedError

    def is_out(self, fighter: int) -> bool:
        """Whether the fighter has a `fate`."""
        return self.fate(fighter) != ""

    def has_plan(self, fighter: int) -> bool:
        return len(self.plans) > 0 and self.plans[fighter] is not NO_PLAN

    def take_progress(self, other: "Scene") -> None:
        """Copy this class's own fields, for a subclass's `copy`."""
        self.clock = other.clock
        self.turns = other.turns
        self.actor = other.actor
        self.ready = other.ready
        self.ending = other.ending
        self.winner = other.winner
        self.decider = other.decider
        self.modifiers = other.modifiers
        self.plans = other.plans
        self.lessons = other.lessons

    def end(self, winner: str | None, ending: str) -> None:
        self.winner = winner
        self.ending = ending
        self.ready = False

    def tick(self) -> None:
        """Finish a round. This is the last thing that a step may do."""
        self.clock += 1
        if self.clock >= self.limit and not self.ending:
            self.end(None, TIME_LIMIT)


@mypyc_attr(acyclic=True)
class GameAction:
    """What a fighter sets out to do. It holds no state, so it fits every copy of its scene."""

    def name(self) -> str:
        """The verb, for counting which actions decide fights."""
        raise NotImplementedError

    def kind(self) -> str:
        """The verb, for counting what turns are spent on. Unlike `name`, it is never empty."""
        return self.name()

    def means(self) -> str:
        """The weapon or the move that does the harm, such as the "bow" in "Wes's bow"."""
        return self.kind()


S = TypeVar("S", bound=Scene)
A = TypeVar("A", bound=GameAction)


class Game(Generic[S, A]):
    """A fight is a run of steps. Each is upkeep or, when the scene is ready, one action.

    The methods change the scene in place. Whoever calls them first sets `ref.modifiers`
    from the scene.
    """

    def open(self, ref: Referee, scene: S) -> None:
        """Roll for what a scenario leaves to chance, before a simulated fight."""

    def upkeep(self, ref: Referee, scene: S) -> None:
        """One step that nobody chooses, such as the rolls that begin a turn."""
        raise NotImplementedError

    def refusal(self, scene: S, action: A) -> str | None:
        """Why the actor may not do this now, as a template for `Ruleset.refusal`, or None."""
        raise NotImplementedError

    def perform(self, ref: Referee, scene: S, action: A) -> bool:
        """Resolve the action, and return whether it succeeded."""
        raise NotImplementedError

    def begin(self, ref: Referee, scene: S, action: A) -> bool:
        """`perform` is `begin` and then `finish`. A game may split a long action between them."""
        return self.perform(ref, scene, action)

    def steps_left(self, scene: S) -> int:
        """How many steps with dice `finish` may still take. The odds merge scenes after each."""
        return 0

    def go_on(self, ref: Referee, scene: S) -> None:
        """Take the next of the steps that `steps_left` counts."""

    def finish(self, ref: Referee, scene: S, action: A) -> None:
        """Do the rest of an action that `begin` started."""

    def plan(self, ref: Referee, scene: S) -> A:
        """The legal action that the actor's tactics pick. Only `ref.toss` may make it random."""
        raise NotImplementedError

    def recover(
        self, ref: Referee, start: S, scene: S, side: str, first_aid: bool, rest: int
    ) -> None:
        """Tend a side after a fight that began as `start`. `rest` is in seconds.

        The rules call for this even with no first aid and no rest. It asks only for dice.
        """
        raise NotImplementedError

    def step(self, ref: Referee, scene: S) -> A | None:
        """Take one step by tactics, and return the action if it was one."""
        if not scene.ready:
            self.upkeep(ref, scene)
            return None
        action = self.plan(ref, scene)
        self.perform(ref, scene, action)
        return action


@final
class GmAction(GameAction):
    """Something that the GM does to the fighters, on nobody's turn. It may roll dice.

    `target` names the fighter concerned, if there is only one. `aim` says what counts as success.
    """

    def __init__(
        self, text: str, target: str, aim: str, carry_out: Callable[[Referee, Scene], bool]
    ) -> None:
        self.text: Final = text
        self.target: Final = target
        self.aim: Final = aim
        self.carry_out: Final = carry_out


@final
class _GmGame(Game[Scene, GmAction]):
    def refusal(self, scene: Scene, action: GmAction) -> str | None:
        return None

    def perform(self, ref: Referee, scene: Scene, action: GmAction) -> bool:
        return action.carry_out(ref, scene)


_GM_GAME: Final = _GmGame()


def game_for(action: GameAction, game: Game[Any, Any]) -> Game[Any, Any]:
    """The game that resolves an action: `game` itself, unless the action is the GM's."""
    return _GM_GAME if isinstance(action, GmAction) else game
