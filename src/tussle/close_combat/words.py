"""Actions as words: a verb, a target, then options. `parse` reads what `spell` writes."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TypeVar

from tussle.close_combat.engine.grappling.breaking_free import BREAK_FREE
from tussle.close_combat.engine.grappling.pins import PIN
from tussle.close_combat.engine.grappling.takedowns import TAKEDOWN, THROW
from tussle.close_combat.engine.state.action import (
    ALL_OUT,
    ALL_OUT_OPTIONS,
    FEINTING,
    MANNERS,
    ONE_HAND,
    STEP_OUT,
    STRONG,
    TWICE,
    Action,
    Verb,
)
from tussle.close_combat.engine.state.body import LOCATIONS, TORSO
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.hexes import DIRECTIONS, NOWHERE, hex_at, q_of, r_of
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.striking.attacks import THROW_WEAPON, Strike
from tussle.close_combat.engine.verbs import VERBS
from tussle.core.errors import AmbiguousActionError, InvalidActionError
from tussle.core.spelling import fold, suggest
from tussle.core.views import LONG_COMPASS

T = TypeVar("T")

_MODES = {mode: mode for mode in ("swing", "thrust", "shot", "wrap", "draw cut", "tip", "pommel")}
_MODES["wrap shot"] = "wrap"
# Everyday ways to say an action: the verb that is meant, and the option that goes with it.
_SHORTHAND = {
    "swing": ("attack", "swing"),
    "slash": ("attack", "swing"),
    "thrust": ("attack", "thrust"),
    "stab": ("attack", "thrust"),
    "draw cut": ("attack", "draw cut"),
    "wrap shot": ("attack", "wrap"),
    "all out attack": ("attack", "all out"),
    "fast draw": ("draw", "fast"),
    "look around": ("scan", ""),
}
_VERBS = {fold(name): verb for verb in VERBS for name in (verb.name, *verb.aliases)}
_MANNERS = {fold(words): manner for manner, words in MANNERS.items()} | {
    "one handed": ONE_HAND,
    "one hand": ONE_HAND,
    "then step out": STEP_OUT,
    "all out twice": TWICE,
    "strong": STRONG,
    "strongly": STRONG,
    "feint": FEINTING,
    "feinting": FEINTING,
}
_LOCATIONS = dict(LOCATIONS) | {
    word: LOCATIONS[name]
    for word, name in {
        "body": "torso", "chest": "torso", "face": "head", "skull": "brain", "eyes": "eye",
        "throat": "neck", "legs": "leg", "knees": "knee", "feet": "foot", "weapon arm": "arm",
        "shield arm": "off arm", "belly": "abdomen",
    }.items()
}  # fmt: skip
_AT_LOCATIONS = {f"at {word}": location for word, location in _LOCATIONS.items()}
_SHOTS = {"once": 1, "twice": 2, "three times": 3, "1 shot": 1, "2 shots": 2, "3 shots": 3}
_BONDS = {"cuffs": "cuffs", "handcuffs": "cuffs", "rope": "rope"}
_DIRECTIONS = {word: way for names in (DIRECTIONS, LONG_COMPASS) for way, word in enumerate(names)}
_FILLERS = dict.fromkeys(("at", "the", "with", "and", "to", "by", "on", "from", "of", "facing"), 0)
_PLACE = re.compile(r"(?<![\w-])[(\[]?(-?\d{1,4})\s*,\s*(-?\d{1,4})[)\]]?(?!\w)")
_LONGEST = 400


class _Words:
    """What is left of a line, eaten from the front."""

    def __init__(self, text: str) -> None:
        self.rest = fold(text)

    def take(self, known: Mapping[str, T]) -> T | None:
        """The meaning of the longest known phrase that comes next."""
        fits = [
            phrase
            for phrase in known
            if self.rest.startswith(phrase) and self.rest[len(phrase) :][:1] in ("", " ", ",")
        ]
        if not fits:
            return None
        phrase = max(fits, key=len)
        self.rest = self.rest[len(phrase) :].lstrip(" ,")
        return known[phrase]


def parse(melee: Melee, text: str) -> Action:
    action = _read(melee, text)
    if action.verb.targeted and action.target == NOBODY:
        action.target = _obvious_target(melee, action.verb).index
    if action.helpers == (NOBODY,):
        verb = TAKEDOWN if action.verb is TAKEDOWN else PIN
        me, foe = melee.fighters[melee.actor], melee.fighters[action.target]
        action.helpers = verb.together(melee, me, foe).helpers
    return action


def parse_priority(melee: Melee, text: str) -> Action:
    """An action that a fighter's tactics will aim at whoever he is fighting."""
    action = _read(melee, text)
    if action.helpers == (NOBODY,):
        raise InvalidActionError("Name the helpers, or use the tactics 'subdue'.")
    return action


def _read(melee: Melee, text: str) -> Action:
    if len(text) > _LONGEST:
        raise InvalidActionError(f"An action is at most {_LONGEST} characters. Say less.")
    words = _Words(text)
    verb = _verb(words)
    if "place" in verb.takes and (place := _PLACE.search(text.replace("\u2212", "-"))):
        words = _Words(text[: place.start()] + " " + text[place.end() :])
        _verb(words)
    else:
        place = None
    if verb is THROW and _names_a_weapon(melee, words.rest):
        verb = THROW_WEAPON
    action = Action(verb)
    if place is not None:
        action.to = hex_at(int(place[1]), int(place[2]))
    names = _names(melee.fighters)
    while words.rest:
        if verb.targeted and action.target == NOBODY and (foe := words.take(names)) is not None:
            action.target = foe.index
        elif not _option(melee, action, words, names) and words.take(_FILLERS) is None:
            raise _puzzled(melee, action, words.rest)
    if action.has(ALL_OUT_OPTIONS):
        action.manner &= ~ALL_OUT
    return action


def _names_a_weapon(melee: Melee, rest: str) -> bool:
    """`throw dagger at Wes` is not the judo throw that `throw Wes` is."""
    words = _Words(rest)
    if words.take(_names(melee.fighters)) is not None:
        return words.take({"with": True}) is not None
    words.take({"the": True, "a": True})
    return words.take(_items(melee)) is not None


def _verb(words: _Words) -> Verb:
    said = words.rest
    meant = words.take({**{name: (name, "") for name in _VERBS}, **_SHORTHAND})
    if meant is None:
        if not said:
            raise InvalidActionError("Say an action: a verb, a target, then options.")
        first = said.split()[0]
        guess = (
            " ".join(said.split()[:2]) if any(v.startswith(f"{first} ") for v in _VERBS) else first
        )
        cure = suggest(guess, [verb.name for verb in VERBS])
        raise InvalidActionError(f"There is no action {guess[:40]!r}. {cure}")
    words.rest = f"{words.rest} {meant[1]}".strip()
    return _VERBS[meant[0]]


def _names(fighters: Iterable[Fighter]) -> dict[str, Fighter]:
    """Whole names, and any first word that only one fighter has."""
    whole = {fold(fighter.name): fighter for fighter in fighters}
    firsts = [name.partition(" ")[0] for name in whole]
    short = {
        first: fighter
        for first, fighter in zip(firsts, whole.values(), strict=True)
        if firsts.count(first) == 1 and first not in _FILLERS
    }
    return short | whole


def _items(melee: Melee) -> dict[str, str]:
    """Whole names, and any last word that only one thing has: of the actor's, or else of all."""
    me = melee.fighters[melee.actor]
    own = [weapon.name for weapon in (*me.wielded, *me.stowed)]
    own += me.sheet.natural
    names = [*melee.settings.weapons]
    names += [name for fighter in melee.fighters for name in fighter.sheet.natural]
    names += [piece.name for fighter in melee.fighters for piece in fighter.sheet.armour]
    return _by_last_word(names) | _by_last_word(own) | {fold(name): name for name in names + own}


def _by_last_word(names: Iterable[str]) -> dict[str, str]:
    lasts = {name: fold(name).rpartition(" ")[2] for name in names}
    counts = Counter(lasts.values())
    return {last: name for name, last in lasts.items() if counts[last] == 1}


def _option(melee: Melee, action: Action, words: _Words, names: Mapping[str, Fighter]) -> bool:
    verb = action.verb
    manners = {word: manner for word, manner in _MANNERS.items() if manner in verb.manners}
    if ONE_HAND in verb.manners:
        manners |= {"with both hands": 0, "with two hands": 0}
    if (manner := words.take(manners)) is not None:
        action.manner |= manner
    elif "location" in verb.takes and (aimed := words.take(_AT_LOCATIONS)) is not None:
        action.location = aimed  # before items, since a knee can be either
    elif "item" in verb.takes and not action.item and (item := words.take(_items(melee))):
        action.item = item
    elif "mode" in verb.takes and (mode := words.take(_MODES)):
        action.mode = mode
    elif "shots" in verb.takes and (shots := words.take(_SHOTS)):
        action.shots = shots
    elif "bonds" in verb.takes and (bonds := words.take(_BONDS)):
        action.item = bonds
    elif "grip" in verb.takes and (grip := words.take(_LOCATIONS)) is not None:
        action.item = grip.name
    elif "location" in verb.takes and (location := words.take(_LOCATIONS)) is not None:
        action.location = location
    elif {"direction", "facing"} & {*verb.takes} and (way := words.take(_DIRECTIONS)) is not None:
        action.direction = way
    elif "helpers" in verb.takes and words.take({"together": True}):
        action.helpers = (NOBODY,)
    elif "helpers" in verb.takes and (helper := words.take(names)) is not None:
        action.helpers = tuple(sorted({*action.helpers, helper.index} - {NOBODY}))
    else:
        return False
    return True


def _puzzled(melee: Melee, action: Action, rest: str) -> InvalidActionError | AmbiguousActionError:
    verb, word = action.verb, rest.split()[0]
    if verb.targeted and action.target == NOBODY:
        alike = [name for name in melee.names if fold(name).startswith(f"{word} ")]
        if len(alike) > 1:
            return AmbiguousActionError(f"{word!r} could be {' or '.join(alike)}. Say which.")
        return InvalidActionError(
            f"There is no fighter {word[:40]!r}. {suggest(word, melee.names)}"
        )
    known = [words for manner, words in MANNERS.items() if manner in verb.manners]
    for option, words in {
        "location": [*LOCATIONS],
        "grip": [*LOCATIONS],
        "shots": [*_SHOTS],
        "bonds": [*_BONDS],
        "item": [*_items(melee).values()],
        "mode": [*_MODES],
        "helpers": [*melee.names, "together"],
        "direction": [*DIRECTIONS],
        "facing": [*DIRECTIONS],
        "place": ["to 2,-1"],
    }.items():
        known += words if option in verb.takes else []
    cure = suggest(word, known) or "It takes no options."
    return InvalidActionError(f"{rest[:40]!r} is not an option of {verb.name!r}. {cure}")


def _obvious_target(melee: Melee, verb: Verb) -> Fighter:
    me = melee.fighters[melee.actor]
    if (usual := verb.usual_target(melee, me)) is not None:
        return usual
    others = [each for each in melee.fighters if each.team != me.team]
    foes = [each for each in others if each.active] or others
    if not foes:
        raise InvalidActionError(f"{me} has no foe. Name a target for {verb.name!r}.")
    near = [foe for foe in foes if foe.at == me.at] or foes
    if len(near) > 1:
        choices = " or ".join(foe.name for foe in near[:8])
        raise AmbiguousActionError(f"Say whom to {verb.name}: {choices}.")
    return near[0]


def spell(melee: Melee, action: Action) -> str:
    verb = action.verb
    thrown = verb is THROW_WEAPON and bool(action.item)
    words = ["throw", action.item, "at"] if thrown else [verb.name]
    if verb.targeted and action.target != NOBODY and not _goes_without_saying(melee, action):
        words += [verb.preposition] if verb.preposition else []
        words.append(melee.names[action.target])
    if action.item and not thrown:
        with_it = isinstance(verb, Strike) or "bonds" in verb.takes
        words += ["with"] if with_it else ["at"] if "grip" in verb.takes else []
        words.append(action.item)
    if action.mode:
        words.append(action.mode)
    if action.location is not TORSO:
        words += ["at", action.location.name]
    if action.shots > 1:
        words.append(f"{action.shots} shots")
    if action.helpers:
        words += ["with", " and ".join(melee.names[helper] for helper in action.helpers)]
    if action.to != NOWHERE:
        words.append(f"to {q_of(action.to)},{r_of(action.to)}")
    if action.direction >= 0:
        words += ["facing"] if "facing" in verb.takes else []
        words.append(LONG_COMPASS[action.direction])
    manner = action.manner | (ALL_OUT if action.has(ALL_OUT_OPTIONS) else 0)
    words += [phrase for bit, phrase in MANNERS.items() if manner & bit]
    return " ".join(words)


def _goes_without_saying(melee: Melee, action: Action) -> bool:
    """A man with one holder just says "break free"."""
    holders = {hold.by.index for hold in melee.holds if hold.on.index == melee.actor}
    return action.verb is BREAK_FREE and holders == {action.target}
