"""A state that an earlier release saved, in today's shape."""

from collections.abc import Sequence

from tussle.close_combat.engine.state.body import MAIN_HAND, OFF_HAND
from tussle.close_combat.engine.state.fighter import PIN_TO_WIN
from tussle.core.ruleset import Data

FORMAT = 2


def upgraded(state: Data, names: Sequence[str]) -> Data:
    """`names` are the scenario's fighters, who may be fewer than the state's."""
    if state.get("format", 1) == FORMAT:
        return state
    fighters = {name: _fighter(saved) for name, saved in state["fighters"].items()}
    return state | {"fighters": fighters, "contested": any(name not in names for name in fighters)}


def _fighter(saved: Data) -> Data:
    """Format 1 named the weapon in each hand, and kept one readiness for them both."""
    in_hand = [
        {"name": saved[key], "hands": hand, "unready": saved.get("unready", 0)}
        for key, hand in (("main", MAIN_HAND), ("off", OFF_HAND))
        if key in saved
    ]
    stowed = [{"name": name} for name in saved.get("stowed", ())]
    changes = {"weapons": in_hand + stowed, "heading": saved["facing"]}
    if saved.get("pinned_for", 0) >= PIN_TO_WIN:  # a fight that had ended so stays ended
        changes["pinned_for"] = PIN_TO_WIN + 1
    return saved | changes
