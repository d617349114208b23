"""The words that a GM may type for each verb, option, fighter and thing."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from tussle.close_combat.engine.state.action import (
    ALL_OUT,
    FEINTING,
    MANNERS,
    ON_THE_MOVE,
    ONE_HAND,
    RAPID,
    STEP_OUT,
    STRONG,
    TWICE,
    TWO_WEAPONS,
)
from tussle.close_combat.engine.state.body import LOCATIONS
from tussle.close_combat.engine.state.conditions import INCREASED_DEFENCES
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import DIRECTIONS, NOWHERE, bearing, opposite
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.verbs import VERBS
from tussle.core.errors import AmbiguousActionError, InvalidActionError
from tussle.core.spelling import fold, unknown
from tussle.core.views import LONG_COMPASS

MODES = {mode: mode for mode in ("swing", "thrust", "shot", "wrap", "draw cut", "tip", "pommel")}
MODES["wrap shot"] = "wrap"
# Everyday ways to say an action: the verb that is meant, and the option that goes with it.
SHORTHAND = {
    "swing": ("attack", "swing"),
    "slash": ("attack", "swing"),
    "thrust": ("attack", "thrust"),
    "stab": ("attack", "thrust"),
    "draw cut": ("attack", "draw cut"),
    "wrap shot": ("attack", "wrap"),
    "all out attack": ("attack", "all out"),
    "deceptive attack": ("attack", "deceptive"),
    "rapid strike": ("attack", "rapid"),
    "move and attack": ("attack", "on the move"),
    "move and shoot": ("shoot", "on the move"),
    "dual weapon attack": ("attack", "with two weapons"),
    "all out dodge": ("defend", "dodge"),
    "all out parry": ("defend", "parry"),
    "all out block": ("defend", "block"),
    "fast draw": ("draw", "fast"),
    "look around": ("scan", ""),
    "pommel": ("attack", "pommel"),
    "lunge": ("attack", "thrust"),
} | {
    said: (meant, "swing" if meant == "attack" else "")
    for meant, ways in {
        "attack": ("cut", "chop", "hack"),
        "shoot": ("loose",),
        "punch": ("jab", "slug"),
        "slam": ("charge", "ram"),
        "grapple": ("wrestle", "seize"),
        "pin": ("pin down", "hold down"),
        "draw": ("unsheathe",),
        "drop": ("put down", "throw down"),
        "kneel": ("kneel down",),
        "lie prone": ("go prone", "drop prone"),
        "step": ("back off", "back away"),
        "move": ("walk",),
        "flee": ("run away",),
        "yield": ("give up",),
    }.items()
    for said in ways
}
VERB_WORDS = {fold(name): verb for verb in VERBS for name in (verb.name, *verb.aliases)}
MANNER_WORDS = {fold(words): manner for manner, words in MANNERS.items()} | {
    "one handed": ONE_HAND,
    "one hand": ONE_HAND,
    "one arm": ONE_HAND,
    "one tentacle": ONE_HAND,
    "then step out": STEP_OUT,
    "all out twice": TWICE,
    "strong": STRONG,
    "strongly": STRONG,
    "feint": FEINTING,
    "feinting": FEINTING,
    "determined": ALL_OUT,
    "rapid strike": RAPID,
    "rapidly": RAPID,
    "two weapons": TWO_WEAPONS,
    "both weapons": TWO_WEAPONS,
    "dual": TWO_WEAPONS,
    "dual weapon": TWO_WEAPONS,
    "on the run": ON_THE_MOVE,
    "move and attack": ON_THE_MOVE,
}
DEFENCES = {word: defence for defence in INCREASED_DEFENCES for word in (defence, f"{defence} +2")}
DECEPTION = re.compile(r"deceptive(?:ly| attack)?(?: (?:by )?0*([1-9][0-9]?)(?! ?shot))?\b")
# What each verb always uses, so that naming it changes nothing.
IMPLIED = {"punch": ("fist", "fists"), "kick": ("boot",), "slam": ("shield",)}
WHOLE_GRIPS = dict.fromkeys(("both hands", "two hands", "coils", "tentacles", "forelegs"), 0)
LOCATION_WORDS = dict(LOCATIONS) | {
    word: LOCATIONS[name]
    for word, name in {
        "body": "torso", "chest": "torso", "skull": "brain", "eyes": "eye",
        "throat": "neck", "legs": "leg", "knees": "knee", "feet": "foot", "weapon arm": "arm",
        "shield arm": "off arm", "belly": "abdomen", "stomach": "abdomen", "heart": "vitals",
        "arms": "arm", "hands": "hand", "right arm": "arm", "left arm": "off arm",
        "right hand": "hand", "left hand": "off hand", "right leg": "leg", "left leg": "leg",
        "right foot": "foot", "left foot": "foot", "gut": "abdomen", "chin": "jaw",
        "wrist": "hand", "ankle": "foot", "thigh": "leg", "sword arm": "arm",
    }.items()
}  # fmt: skip
AT_LOCATIONS = {f"at {word}": location for word, location in LOCATION_WORDS.items()}
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_SPELLED = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = rf"(0*[1-9][0-9]{{0,5}}|{'|'.join(_SPELLED)})"
_SHOTS = re.compile(
    rf"(?:{_COUNT} ?(?:(?:shot|round|shell)s?(?: burst)?|times?)"
    rf"|(?:burst of |x ?){_COUNT}(?: shots)?)\b"
)
BONDS = {"cuffs": "cuffs", "handcuffs": "cuffs", "rope": "rope"}
DIRECTION_WORDS = {
    word: way for names in (DIRECTIONS, LONG_COMPASS) for way, word in enumerate(names)
}
POSSESSIVES = ("the", "a", "an", "his", "her", "its", "my", "their")
FILLERS = (
    "at", "to", "by", "on", "in", "up", "from", "of", "with", "using", "and", "facing",
    *POSSESSIVES, "for", "against", "into", "over", "past", "aiming", "aimed", "targeting",
)  # fmt: skip

_NUMBER_OR_NOTE = re.compile(r"( \d+| ?\([^()]*\))+$")  # as in "Longbow (ST12) 2"


def shots_words(rest: str) -> dict[str, int]:
    """The phrases for a number of shots that this line could begin with, such as "13 shots"."""
    said = _SHOTS.match(rest)
    if said is None:
        return _TIMES
    count = said[1] or said[2]
    return {said[0]: int(count) if count.isdecimal() else _SPELLED.index(count) + 1}


def direction_words(me: Fighter, names: Mapping[str, Fighter], turns: bool) -> dict[str, int]:
    """The points of the compass, and the way toward or away from each fighter in another hex."""
    words = dict(DIRECTION_WORDS)
    for name, other in names.items():
        if other.at not in (me.at, NOWHERE):
            way = bearing(me.at, other.at, me.facing)
            words |= {f"toward {name}": way, f"towards {name}": way}
            words |= {f"away from {name}": opposite(way), f"from {name}": opposite(way)}
            words |= {name: way} if turns and name not in words else {}
    return words


def fighter_words(fighters: Iterable[Fighter]) -> dict[str, Fighter]:
    """Whole names, and any first word that only one fighter has."""
    whole = {fold(fighter.name): fighter for fighter in fighters}
    firsts = unshared((name.partition(" ")[0], name) for name in whole)
    return {first: whole[name] for first, name in firsts.items()} | whole


def no_such_fighter(word: str, names: Sequence[str]) -> InvalidActionError | AmbiguousActionError:
    """The error for a word that should have named one of these fighters."""
    alike = [name for name in names if fold(name).startswith(f"{word} ")]
    if len(alike) > 1:
        return AmbiguousActionError(f"{word!r} could be {' or '.join(alike)}. Say which.")
    return unknown(InvalidActionError, word, names, "fighter")


def own_item_words(me: Fighter) -> dict[str, str]:
    """The fighter's weapons and natural attacks: by name, by part of the name, or by kind."""
    weapons = tuple((weapon.type.kind.value, weapon.name) for weapon in me.wielded + me.stowed)
    return dict(_words_for_own(weapons, tuple(me.sheet.natural)))


@lru_cache(maxsize=256)
def _words_for_own(
    weapons: tuple[tuple[str, str], ...], natural: tuple[str, ...]
) -> dict[str, str]:
    """The words for some weapons, each of which is passed as its kind and its name."""
    names = [*(name for _, name in weapons), *natural]
    kinds = unshared(weapons)
    stems = [(_NUMBER_OR_NOTE.sub("", fold(name)) or fold(name), name) for name in names]
    parts = unshared((stem.rpartition(" ")[2], name) for stem, name in stems) | unshared(stems)
    words = kinds | _by_last_word(names) | parts | {fold(name): name for name in names}
    return {_other_number(word): name for word, name in words.items()} | words


def wielded_words(fighters: Iterable[Fighter]) -> dict[str, str]:
    """The words for the weapons that these fighters have in hand."""
    return {
        word: name
        for fighter in fighters
        for word, name in own_item_words(fighter).items()
        if any(weapon.name == name for weapon in fighter.wielded)
    }


def item_words(melee: Melee, me: Fighter, own_first: bool) -> dict[str, str]:
    """Every item in the fight, so that a rule can say why the one named cannot be used."""
    names = [*melee.settings.weapons]
    names += [name for fighter in melee.fighters for name in fighter.sheet.natural]
    names += [piece.name for fighter in melee.fighters for piece in fighter.sheet.armour]
    anyones = _words_for_anyones(tuple(names))
    return anyones | own_item_words(me) if own_first else own_item_words(me) | anyones


@lru_cache(maxsize=16)
def _words_for_anyones(names: tuple[str, ...]) -> dict[str, str]:
    return _by_last_word(names) | {fold(name): name for name in names}


def _other_number(word: str) -> str:
    return word.removesuffix("s") if word.endswith("s") and len(word) > 3 else f"{word}s"


def _by_last_word(names: Iterable[str]) -> dict[str, str]:
    return unshared((fold(name).rpartition(" ")[2], name) for name in names)


def unshared(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From pairs of a word and a name, keep the words that stand for only one name."""
    distinct = dict.fromkeys(pairs)
    counts = Counter(word for word, _ in distinct)
    return {word: name for word, name in distinct if counts[word] == 1 and word not in FILLERS}
