"""A fight as a Markov chain: each state that tactics can reach, and the steps between them."""

from collections import deque
from typing import Any, Final, Generic, TypeVar, final

from tussle.core.game import Game, GameAction, Scene
from tussle.core.referees.exact import ExactReferee
from tussle.lab.engine.blame import blamed, loss_of
from tussle.lab.engine.markov import NO_STEPS, State, Steps, run_rounds

EndingKey = tuple[str | None, str]  # the winner, and how
K = TypeVar("K")


@final
class _Row:
    """Adds up the branches of one state into its steps."""

    def __init__(self) -> None:
        self._chances: Final[dict[State, float]] = {}
        self._shared: Final[dict[object, tuple[float, ...]]] = {}  # states reuse equal tuples

    def add(self, target: State, chance: float) -> None:
        self._chances[target] = self._chances.get(target, 0.0) + chance

    def close(self) -> Steps:
        if not self._chances:
            return NO_STEPS
        chances = tuple(self._chances.values())
        steps = Steps(tuple(self._chances), self._shared.setdefault(chances, chances))
        self._chances.clear()
        return steps


@final
class Totals(Generic[K]):
    """Figures that add up over the whole fight, such as the chance of each ending."""

    def __init__(self, row: _Row) -> None:
        self._row: Final = row
        self._totals: Final[dict[K, State]] = {}

    def add(self, key: K, amount: float) -> None:
        """Add this amount to a total, each time the fight visits the state being walked."""
        total = self._totals.get(key)
        if total is None:
            total = self._totals[key] = State()
        self._row.add(total, amount)

    def found(self) -> dict[K, float]:
        return {key: total.chance for key, total in self._totals.items()}


@final
class Chain:
    """The states of a fight. Call `grow` until it is done, then `run`, then read the totals.

    Only the states that can be reached inside the time limit are walked.
    """

    def __init__(self, game: Game[Any, Any], start: Scene) -> None:
        self._rounds: Final = max(start.limit - start.clock, 1)
        self._opening: Final = State(start)  # before `Game.open`
        self._totals: Final = _Row()
        self.endings: Final[Totals[EndingKey]] = Totals(self._totals)
        self.fates: Final[Totals[tuple[str, str]]] = Totals(self._totals)  # by fighter and fate
        # The mean points of harm, by victim, attacker and means.
        self.blame: Final[Totals[tuple[str, str, str]]] = Totals(self._totals)
        self.states = 1
        self.walked = 0
        self.branches = 0
        self.branches_here = 0  # of the state being walked
        self._game: Game[Scene, GameAction] = game
        self._ref = ExactReferee()
        self._probe = ExactReferee()
        self._ref.modifiers = self._probe.modifiers = start.modifiers
        self._by_key: Final[dict[object, State]] = {}
        self._within: Final = _Row()
        self._across: Final = _Row()
        self._round = 0
        self._this_round: deque[State] = deque([self._opening])
        self._next_round: deque[State] = deque()
        self._state = self._opening
        self._scene: Scene | None = None

    def grow(self, branches: int) -> bool:
        """Explore that many more branches, and return whether any are left."""
        stop = self.branches + branches
        while self.branches < stop:
            scene = self._scene
            if scene is None:
                if not self._take_next_state():
                    return False
            elif self._ref.next_branch():
                self._walk(scene)
            else:
                self._state.within = self._within.close()
                self._state.across = self._across.close()
                self._state.totals = self._totals.close()
                self.walked += 1
                self.branches_here = 0
                self._scene = None
        return True

    def run(self) -> float:
        """Work the totals out, and return the chance that the fight reaches its time limit."""
        return run_rounds(self._opening, self._rounds)

    def free(self) -> None:
        """Unlink the states. They refer to each other, so they would otherwise linger."""
        for state in self._by_key.values():
            state.within = state.across = NO_STEPS

    def _take_next_state(self) -> bool:
        while self._scene is None:
            if not self._this_round:
                self._round += 1
                if not self._next_round or self._round == self._rounds:
                    return False
                self._this_round, self._next_round = self._next_round, deque()
            self._state = self._this_round.popleft()
            self._scene, self._state.unwalked = self._state.unwalked, None
        return True

    def _walk(self, before: Scene) -> None:
        ref = self._ref
        scene = before.copy()
        # The clock is reset so that it shows whether a round ended, and cannot reach its limit.
        scene.clock = 0
        scene.limit = 2
        if self._state is self._opening:
            self._game.open(ref, scene)
        elif (action := self._game.step(ref, scene)) is not None:
            self._count_blame(before, scene, action)
        self.branches += 1
        self.branches_here += 1
        scene = self._past_idle_upkeep(scene)
        self._count_fates(before, scene)
        if scene.ending:
            self.endings.add((scene.winner, scene.ending), ref.chance)
        else:
            self._link_to(scene, ref.chance)

    def _link_to(self, scene: Scene, chance: float) -> None:
        scene.normalise()
        key: object = scene.key()
        state = self._by_key.get(key)
        if state is None:
            state = self._by_key[key] = State(scene)
            self.states += 1
            if scene.clock:
                self._next_round.append(state)
        if scene.clock:
            self._across.add(state, chance)
        else:
            self._within.add(state, chance)
            if state.unwalked is not None:
                self._this_round.append(state)

    def _count_blame(self, before: Scene, after: Scene, action: GameAction) -> None:
        for victim, name in enumerate(after.names):
            if points := blamed(after, victim, before.actor, loss_of(before, victim)):
                key = name, after.names[before.actor], action.means()
                self.blame.add(key, points * self._ref.chance)

    def _count_fates(self, before: Scene, after: Scene) -> None:
        """Count each change of fate, so that the totals hold whenever the fight stops."""
        for fighter, name in enumerate(after.names):
            was = "" if self._state is self._opening else before.fate(fighter)
            now = after.fate(fighter)
            if was and was != now:
                self.fates.add((name, was), -self._ref.chance)
            if now and was != now:
                self.fates.add((name, now), self._ref.chance)

    def _past_idle_upkeep(self, scene: Scene) -> Scene:
        """Skip upkeep that rolls no dice, so that it does not need a state of its own."""
        if scene.ready or scene.ending:
            return scene
        after = scene.copy()
        self._probe.restart()
        self._game.upkeep(self._probe, after)
        idle = self._probe.chance == 1.0 and after.ready and after.clock == scene.clock
        return after if idle else scene
