"""The GM's edits to a fighter whom the unfinished action has already changed.

The action is played again from its start at every answer, so such an edit cannot go before it:
the blow would land on top of the edit. It is laid over the action's result instead.
"""

import re
from dataclasses import replace

from tussle.core.errors import TussleError
from tussle.core.game import Scene
from tussle.core.ruleset import AnyRuleset
from tussle.core.views import Imposed
from tussle.table.history import Correction


def shown(ruleset: AnyRuleset, scene: Scene, name: str, key: str) -> str:
    """A field's value, as the fighter's editor shows it."""
    fields = ruleset.fields(scene, scene.names.index(name))
    return next((field.value for field in fields if field.key == key), "")


def edited(ruleset: AnyRuleset, scene: Scene, edit: Correction) -> Scene:
    """A copy of the scene with the edit made. Raises TussleError."""
    scene, fighter = scene.copy(), scene.names.index(edit.who)
    if isinstance(edit.value, Imposed):
        ruleset.impose(scene, fighter, edit.value)
    else:
        ruleset.edit(scene, fighter, edit.key, edit.value)
    return scene


def corrected(ruleset: AnyRuleset, scene: Scene, edit: Correction) -> Scene:
    """A copy of the scene with the edit made, plus whatever the action has changed since.

    Raises TussleError if the edit cannot be made.
    """
    if edit.who not in scene.names:
        raise TussleError(f"{edit.who} is no longer in the fight.")
    if edit.was is not None and (now := shown(ruleset, scene, edit.who, edit.key)) != edit.was:
        value = str(edit.value)
        if not all(re.fullmatch(r"[+-]?\d+", each) for each in (now, value, edit.was)):
            raise TussleError(f"The action has since made it {now}.")
        edit = replace(edit, value=str(int(value) + int(now) - int(edit.was)))
    before = ruleset.faults(scene)  # an unfinished action may leave some for the moment
    scene = edited(ruleset, scene, edit)
    if faults := [fault for fault in ruleset.faults(scene) if fault not in before]:
        raise TussleError(f"That would leave the fight impossible: {faults[0]}")
    return scene
