"""The GM's `damage` and `heal`. The ruleset reads whatever follows the names and the amount."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile
from typing import Literal

from tussle.core.dice import Dice, parse_dice, spell_dice
from tussle.core.errors import (
    IllegalActionError,
    InvalidActionError,
    TussleError,
    in_field,
    restated,
)
from tussle.core.game import GM, GmAction, Scene
from tussle.core.gm_damage import RULE
from tussle.core.referee import Referee
from tussle.core.ruleset import AnyRuleset
from tussle.core.scores import Reading, Roll
from tussle.core.spelling import fold, lookup, unknown
from tussle.table.history import Points

USAGES = {
    "damage": "damage NAME[, NAME] AMOUNT [TYPE] [at PART]",
    "heal": "heal NAME[, NAME] AMOUNT",
}
MOST_POINTS = 10_000

_AMOUNT = re.compile(r"(?i)[\dd]+(?: ?[-+\u2013\u2212] ?[\dd]+)*(?=[ (]|$)")
_EVERYONE = ("everyone", "all")
_PLAIN = Reading()


def is_spelled_by(text: str) -> bool:
    """Whether the words begin with `damage` or `heal`."""
    return "".join(text.lower().split()[:1]) in USAGES


def read(scene: Scene, text: str) -> Points:
    """Split a typed command into its verb, its names and the rest. Raises InvalidActionError."""
    first, *words = _words(text)
    verb: Literal["damage", "heal"] = "heal" if first.lower() == "heal" else "damage"
    known = {fold(" ".join(_words(name))): name for name in _groups(scene)}
    named = []
    while words:
        name, words = next(_readings(known, words), (words[0], []))
        named.append(name)
        if not words or not _joins(words[0]):
            break
        words = [*dropwhile(_joins, words)]
    return Points(verb, tuple(named), " ".join(word for word in words if word != ","))


def as_action(ruleset: AnyRuleset, scene: Scene, points: Points) -> tuple[Points, GmAction]:
    """The command with each fighter named and in standard words, and the action that it is.

    Raises InvalidActionError, or IllegalActionError for somebody who cannot be hurt or healed.
    """
    verb, fighters = points.verb, _fighters(ruleset, scene, points)
    dice, add, rest = _amount(points.amount.strip(), verb)
    if verb == "damage":
        with restated(InvalidActionError, place=("amount",) if rest else ("how",)):
            how = _particulars(ruleset, scene, rest, points.how)
            words, effect = ruleset.gm_damage.effect(scene, how)
    elif rest:
        raise InvalidActionError(
            f"Nothing goes after the amount. Write: {USAGES[verb]}", ("amount",)
        )
    else:
        how, words, effect = {}, "", ruleset.gm_damage.heal

    def carry_out(ref: Referee, now: Scene) -> bool:
        """Dice are rolled afresh for each fighter."""
        before = now.copy()
        for fighter in fighters:
            ref.next_target()
            total = add
            if dice.sides:
                roll = Roll(f"to {verb} {now.names[fighter]}", RULE, "chance", dice)
                total = ref.roll(ref.score(roll, GM, add, "the command"), _PLAIN)
            effect(ref, now, fighter, max(total, 0))
        ruleset.gm_damage.settle(ref, before, now)
        return any(now.harm(fighter) != before.harm(fighter) for fighter in fighters)

    names, amount = tuple(scene.names[fighter] for fighter in fighters), spell_dice(dice, add)
    text = f"{verb} {', '.join(names)} {amount} {words}".strip()
    target, aim = names[0] if len(names) == 1 else "", "hurts" if verb == "damage" else "heals"
    return Points(verb, names, amount, how), GmAction(text, target, aim, carry_out)


def _particulars(
    ruleset: AnyRuleset, scene: Scene, typed: str, how: dict[str, str] | str
) -> dict[str, str]:
    """The particulars that were typed after the amount, together with those of `how`."""
    if isinstance(how, str):
        typed, how = f"{typed} {how}", {}
    found, known = ruleset.gm_damage.read(" ".join(typed.split())), ruleset.gm_damage.choices(scene)
    for word, value in how.items():
        if (key := lookup(word, known, "particular of damage")) in found:
            raise TussleError(f"The {key} is given twice. Take it out of the amount.")
        found[key] = value
    return found


def _words(text: str) -> list[str]:
    return text.replace(",", " , ").split()


def _groups(scene: Scene) -> dict[str, Sequence[int]]:
    """Each name that stands for some fighters. A fighter's own name wins over a side's."""
    everyone = range(len(scene.names))
    sides = {side: [at for at in everyone if scene.sides[at] == side] for side in set(scene.sides)}
    return dict.fromkeys(_EVERYONE, everyone) | sides | {scene.names[at]: [at] for at in everyone}


@in_field("who")
def _fighters(ruleset: AnyRuleset, scene: Scene, points: Points) -> list[int]:
    """The fighters meant. One who cannot be hurt or healed is skipped, or refused if named."""
    if not points.who:
        raise InvalidActionError(f"Write it like this: {USAGES[points.verb]}")
    groups = {fold(name): fighters for name, fighters in _groups(scene).items()}
    own_names, named = set(map(fold, scene.names)), []
    for name in points.who:
        if fold(name) not in groups:
            raise unknown(InvalidActionError, name, [*scene.names, *scene.sides], "fighter or side")
        for fighter in groups[fold(name)]:
            if (refusal := ruleset.gm_damage.refusal(scene, fighter)) is None:
                named.append(fighter)
            elif fold(name) in own_names:
                raise IllegalActionError(refusal)
    if not named:
        raise IllegalActionError("None of them can be hurt or healed. Name one, to learn why.")
    return [*dict.fromkeys(named)]


def _readings(known: dict[str, str], words: list[str]) -> Iterator[tuple[str, list[str]]]:
    """The names that the words may begin with, best first: in `Guard 1 cut`, 1 is the amount."""
    longest = max(len(name.split()) for name in known)
    fitting = [
        (known[name], words[length:])
        for length in range(min(longest, len(words)), 0, -1)
        if (name := fold(" ".join(words[:length]))) in known
    ]
    for name, rest in fitting:
        if rest and (_joins(rest[0]) or _AMOUNT.match(" ".join(rest))):
            yield name, rest
    yield from fitting


def _joins(word: str) -> bool:
    return word.lower() in (",", "and")


@in_field("amount")
def _amount(text: str, verb: str) -> tuple[Dice, int, str]:
    """The dice and the add that a text begins with, and the rest of the text."""
    written = _AMOUNT.match(text)
    if written is None:
        raise InvalidActionError(f"Give a number or dice, like 7 or 2d+1. Write: {USAGES[verb]}")
    try:
        dice, add = parse_dice(written[0])
    except ValueError as error:
        raise InvalidActionError(str(error)) from None
    if not 0 < dice.high + add <= MOST_POINTS:
        raise InvalidActionError(f"Give an amount that comes to between 1 and {MOST_POINTS:,}.")
    return dice, add, text[written.end() :].strip()
