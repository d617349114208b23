"""The GM's modifiers inside an unfinished step.

A modifier for one roll stands among the step's answers, just before that roll. So does a modifier
of the scene that came or went after the step's first roll, which is how that roll stays as it was.
"""

from collections import Counter
from dataclasses import replace

from tussle.core.game import Scene
from tussle.core.records import Modifier, RollQuestion
from tussle.table.history import Draft, Reply

Modifiers = tuple[Modifier, ...]
Replies = tuple[Reply, ...]


def describe(modifier: Modifier) -> str:
    whose = f"{modifier.who}'s" if modifier.who else "all" if modifier.kinds else "the"
    rolls = f"{', '.join(modifier.kinds)} rolls" if modifier.kinds else "next roll"
    return f"{modifier.amount:+d} ({modifier.label}) on {whose} {rolls}"


def with_modifiers(scene: Scene, waiting: Modifiers, roller: str = "") -> Scene:
    """The scene with the one-roll modifiers in it, for the odds and for what is legal.

    One that names nobody goes to the `roller`, by default the actor. Never play on this scene.
    """
    roller = roller or scene.names[scene.actor]
    if own := [replace(each, who=each.who or roller) for each in waiting if not each.kinds]:
        scene = scene.copy()
        scene.modifiers += tuple(own)
    return scene


def given(replies: Replies) -> Replies:
    """The rolls and decisions among some replies."""
    return tuple(reply for reply in replies if not isinstance(reply.answer, Modifier))


def one_roll(replies: Replies) -> Modifiers:
    """The modifiers for single rolls among some replies."""
    answers = (reply.answer for reply in replies)
    return tuple(each for each in answers if isinstance(each, Modifier) and not each.kinds)


def split_unrolled(replies: Replies) -> tuple[Replies, Replies]:
    """The replies up to the last roll or decision, and the modifiers for the roll to come."""
    end = len(replies)
    while end and isinstance(replies[end - 1].answer, Modifier):
        end -= 1
    return replies[:end], replies[end:]


def without(modifiers: Modifiers, unwanted: Modifier) -> Modifiers:
    at = modifiers.index(unwanted)
    return modifiers[:at] + modifiers[at + 1 :]


def with_rolls_standing(draft: Draft, in_force: Modifiers) -> Draft:
    """The draft, marked so that a change of the scene's modifiers leaves its past rolls alone."""
    has_rolled = any(isinstance(reply.answer, int) for reply in draft.answers)
    if has_rolled and draft.began_under is None:
        return replace(draft, began_under=in_force)
    return draft


def backdated(draft: Draft, before: Modifiers, after: Modifiers) -> Draft:
    """The draft as if this change to the scene's modifiers had come before its first roll."""
    if draft.began_under is None:
        return draft
    added, lifted = _difference(after, before), _difference(before, after)
    return replace(
        draft,
        began_under=(*_difference(draft.began_under, lifted), *added),
        answers=tuple(reply for reply in draft.answers if reply.answer not in lifted),
    )


def late(draft: Draft, in_force: Modifiers, roll: RollQuestion) -> list[Modifier]:
    """The rows to add to a roll, for modifiers that came or went since the step began."""
    if draft.began_under is None or split_unrolled(draft.answers)[1]:
        return []
    offsets = (
        replace(each, amount=-each.amount, label=f"{each.label}, lifted")
        for each in _difference(draft.began_under, in_force)
    )
    return [
        each
        for each in (*_difference(in_force, draft.began_under), *offsets)
        if each.who in ("", roll.who) and roll.working.kind in each.kinds
    ]


def _difference(these: Modifiers, those: Modifiers) -> Modifiers:
    return tuple((Counter(these) - Counter(those)).elements())
