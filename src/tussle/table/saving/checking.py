"""A saved fight may hold anything, so a stored moment is tried out before it is trusted."""

from tussle.core.errors import TussleError
from tussle.core.records import Modifier
from tussle.core.ruleset import AnyRuleset
from tussle.table.history import Moment
from tussle.table.position import FightPosition

_LARGEST = 1 << 31


def checked_position(ruleset: AnyRuleset, moment: Moment) -> FightPosition:
    """The position at that moment. A damaged file may make this raise any exception."""
    fresh = ruleset.set_up(moment.scenario)
    model = fresh.copy()
    model.modifiers = (Modifier(0, "", "", ("",)),)
    if moment.state is not None and not _is_like(moment.state, ruleset.dump(model)):
        raise TussleError("a value is of the wrong kind")
    position = FightPosition(ruleset, moment, fresh)
    if faults := ruleset.faults(position.scene):
        raise TussleError(faults[0])
    position.refit()
    position.run_on()
    ruleset.legal(position.scene)
    ruleset.board(position.scene)
    for fighter in range(len(position.scene.names)):
        ruleset.card(position.scene, fighter)
    return position


def _is_like(stored: object, model: object) -> bool:
    """Whether each stored value has the same type as its counterpart in the model, if any."""
    if isinstance(stored, dict) and isinstance(model, dict):
        return all(_is_like(stored[key], model[key]) for key in stored.keys() & model.keys())
    if isinstance(stored, list | tuple) and isinstance(model, list | tuple):
        return not model or all(
            _is_like(each, model[min(at, len(model) - 1)]) for at, each in enumerate(stored)
        )
    if isinstance(model, int):
        return isinstance(stored, int) and abs(stored) < _LARGEST
    return stored is None or model is None or type(stored) is type(model)
