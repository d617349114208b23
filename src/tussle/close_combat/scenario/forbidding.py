"""Reading `forbid`: the actions that nobody may take, and the parts that nobody may aim at."""

import re
from functools import cache
from typing import NamedTuple

from tussle.close_combat.engine.state.body import BODY, LOCATIONS
from tussle.close_combat.engine.verbs import VERBS
from tussle.close_combat.scenario.bodies import bits_of
from tussle.close_combat.scenario.notation import AREAS
from tussle.close_combat.words.vocabulary import LOCATION_WORDS
from tussle.core.errors import Place, ScenarioError
from tussle.core.spelling import fold, lookup, meaning_of

_AIMED = re.compile(r"(?:(.*?) )?(?:at|to|in) (?:the )?(.+)")
_ANY_ACTION = (None, "aim", "aiming", "blows")
# A word for a whole limb, or for the head, covers every location in it.
_WHOLES = {"arm": "arms", "hand": "hands", "leg": "legs"}
_PARTS = (
    {word: (place.name,) for word, place in LOCATION_WORDS.items() if place in BODY}
    | {area: parts for area, parts in AREAS.items() if area != "all"}
    | {word: AREAS[area] for word, area in _WHOLES.items()}
)


class Forbidden(NamedTuple):
    verbs: set[str]
    aims: dict[str, int]  # for each verb, a bit for each location


def read_forbidden(entries: list[str]) -> Forbidden:
    """Each entry is an action, a group of them, a part of the body, or like "kick at head"."""
    groups = _groups()
    forbidden = Forbidden(set(), {})
    for at, entry in enumerate(entries):
        verbs, part = _split(entry, groups, ("forbid", at))
        if part is None:
            forbidden.verbs.update(set(verbs) - {"pass", "done"})  # a turn can always be ended
        else:
            bits = _locations(part, ("forbid", at))
            for verb in verbs:
                forbidden.aims[verb] = forbidden.aims.get(verb, 0) | bits
    return forbidden


@cache
def _groups() -> dict[str, list[str]]:
    """The verbs that each name, alias or group stands for."""
    groups = {name: [verb.name] for verb in VERBS for name in (verb.name, *verb.aliases)}
    for verb in VERBS:
        groups.setdefault(verb.group, []).append(verb.name)
    groups["attack"] += ["shoot", "throw weapon"]
    return groups


def _split(entry: str, groups: dict[str, list[str]], place: Place) -> tuple[list[str], str | None]:
    """The verbs that an entry is about, and the part that it names, if it names one."""
    every_verb = [verb.name for verb in VERBS]
    if (aimed := _AIMED.fullmatch(fold(entry))) is not None:
        if aimed[1] in _ANY_ACTION:
            return every_verb, aimed[2]
        return meaning_of(aimed[1], groups, "action or group", place), aimed[2]
    word = lookup(entry, _PARTS | groups, "action, group or part of the body", place)
    return (groups[word], None) if word in groups else (every_verb, word)


def _locations(part: str, place: Place) -> int:
    bits = bits_of(meaning_of(part, _PARTS, "part of the body", place))
    if bits & LOCATIONS["torso"].bit:
        message = "Every blow that is not aimed goes for the torso. Forbid the action instead."
        raise ScenarioError(message, place)
    return bits
