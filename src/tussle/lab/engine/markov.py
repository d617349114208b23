"""A Markov chain, and the moving of probability through it round by round."""

from typing import Final, final

from tussle.core.game import Scene
from tussle.lab.workers.progress import checkpoint

# Less probability than this cannot show in a sum that is near 1.
NEGLIGIBLE: Final = 1e-18


@final
class State:
    """One state of the fight, which leaves out the clock.

    A state with no steps is a total: it keeps all that reaches it, such as an ending's chance.
    """

    def __init__(self, scene: Scene | None = None) -> None:
        self.unwalked = scene  # kept until the steps from here are known
        self.within = NO_STEPS  # the steps that stay in this round
        self.across = NO_STEPS  # the steps that begin the next round
        self.totals = NO_STEPS  # what a visit adds to each total
        # While the chain is solved: the chance of being here now, and when the next round begins.
        self.chance = 0.0
        self.next_chance = 0.0


@final
class Steps:
    """The states that one state leads to, and the chance of each."""

    def __init__(self, targets: tuple[State, ...], chances: tuple[float, ...]) -> None:
        self.targets: Final = targets
        self.chances: Final = chances


NO_STEPS: Final = Steps((), ())


def run_rounds(opening: State, rounds: int) -> float:
    """Fill the totals, and return the chance that the fight is still going on."""
    opening.chance = 1.0
    reached = [opening]
    for _ in range(rounds):
        checkpoint()
        reached = _play_round(reached)
        if _chance_of(reached) <= NEGLIGIBLE:
            return 0.0
    return _chance_of(reached)


def _play_round(reached: list[State]) -> list[State]:
    """Move the chances of these states on, and return the states that begin the next round."""
    next_round: list[State] = []
    while _chance_of(reached) > NEGLIGIBLE:
        following: list[State] = []
        for state in reached:
            _step_from(state, following, next_round)
        reached = following
    for state in reached:
        state.chance = 0.0
    for state in next_round:
        state.chance, state.next_chance = state.next_chance, 0.0
    return next_round


def _step_from(state: State, following: list[State], next_round: list[State]) -> None:
    """Share out a state's chance. A state joins a list when it is given its first share."""
    here, state.chance = state.chance, 0.0
    within, across, totals = state.within, state.across, state.totals
    for step, target in enumerate(within.targets):
        if target.chance == 0.0:
            following.append(target)
        target.chance += here * within.chances[step]
    for step, target in enumerate(across.targets):
        if target.next_chance == 0.0:
            next_round.append(target)
        target.next_chance += here * across.chances[step]
    for step, total in enumerate(totals.targets):
        total.chance += here * totals.chances[step]


def _chance_of(states: list[State]) -> float:
    total = 0.0
    for state in states:
        total += state.chance
    return total
