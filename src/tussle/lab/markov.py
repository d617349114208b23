"""Pouring a fight's whole probability through its chain, round by round."""

from typing import Any

import numpy as np
from scipy.sparse import coo_array  # type: ignore[import, unused-ignore]

from tussle.core.game import TIME_LIMIT
from tussle.lab.engine.chain import OPENING, Chain, Ending, Steps
from tussle.lab.progress import Monitor

# Less probability than this cannot show in a sum that is near 1.
NEGLIGIBLE = 1e-18


def endings_of(chain: Chain, watch: Monitor) -> dict[Ending, float]:
    """The chance of each ending that can come about."""
    within, across = _matrix(chain.within, chain), _matrix(chain.across, chain)
    mass = np.zeros(chain.states)
    mass[OPENING] = 1.0
    visits = np.zeros(chain.states)
    for _ in range(chain.rounds):
        watch.insist()
        this_round = np.zeros(chain.states)
        while mass.sum() > NEGLIGIBLE:
            this_round += mass
            mass = within @ mass
        visits += this_round
        mass = across @ this_round
        if mass.sum() <= NEGLIGIBLE:
            break
    ended = _matrix(chain.final, chain, len(chain.endings)) @ visits
    chances = {ending: float(ended[number]) for ending, number in chain.endings.items()}
    if (unfinished := float(mass.sum())) > NEGLIGIBLE:
        chances[None, TIME_LIMIT] = unfinished
    return chances


def _matrix(steps: Steps, chain: Chain, rows: int | None = None) -> Any:
    places = (np.frombuffer(steps.targets, np.intc), np.frombuffer(steps.sources, np.intc))
    shape = (chain.states if rows is None else rows, chain.states)
    return coo_array((np.frombuffer(steps.chances), places), shape).tocsr()
