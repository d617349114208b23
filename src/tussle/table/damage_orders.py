"""The GM's orders `damage` and `heal`: whom, how much, and then the ruleset's own words."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from tussle.core.dice import Dice, parse_dice, spell_dice
from tussle.core.errors import IllegalActionError, InvalidActionError
from tussle.core.game import GM, GmAction, Scene
from tussle.core.gm_damage import RULE, Effect
from tussle.core.referee import Referee
from tussle.core.ruleset import AnyRuleset
from tussle.core.scores import Reading, Roll
from tussle.core.spelling import fold, suggest

USAGES = {
    "damage": "damage NAME[, NAME] AMOUNT [TYPE] [at PART]",
    "heal": "heal NAME[, NAME] AMOUNT",
}
MOST_POINTS = 10_000

_AMOUNT = re.compile(r"(?i)[\dd]+(?: ?[-+\u2013\u2212] ?[\dd]+)*(?=[ (]|$)")
_EVERYONE = ("everyone", "all")
_PLAIN = Reading()


class _Amount(NamedTuple):
    dice: Dice
    add: int


def is_damage_order(text: str) -> bool:
    return "".join(text.lower().split()[:1]) in USAGES


def parse(ruleset: AnyRuleset, scene: Scene, text: str) -> GmAction:
    """Raises InvalidActionError, or IllegalActionError for someone who cannot be touched."""
    verb, *words = _words(text)
    verb = verb.lower()
    fighters, rest = _fighters(ruleset, scene, words, verb)
    amount, rest = _amount(rest, verb)
    if verb == "damage":
        manner, effect = ruleset.gm_damage.read(scene, rest)
    elif rest:
        raise InvalidActionError(f"Nothing goes after the amount. Write: {USAGES[verb]}")
    else:
        manner, effect = "", ruleset.gm_damage.heal
    names = [scene.names[fighter] for fighter in fighters]
    return GmAction(
        f"{verb} {', '.join(names)} {spell_dice(*amount)} {manner}".strip(),
        names[0] if len(names) == 1 else "",
        "hurts" if verb == "damage" else "heals",
        partial(_carry_out, ruleset, verb, fighters, amount, effect),
    )


def _carry_out(
    ruleset: AnyRuleset,
    verb: str,
    fighters: Sequence[int],
    amount: _Amount,
    effect: Effect[Any],
    ref: Referee,
    scene: Scene,
) -> bool:
    """Dice are rolled afresh for each of them."""
    before = scene.copy()
    for fighter in fighters:
        points = amount.add
        if amount.dice.sides:
            roll = Roll(f"to {verb} {scene.names[fighter]}", RULE, "chance", amount.dice)
            points = ref.roll(ref.score(roll, GM, amount.add, "the order"), _PLAIN)
        effect(ref, scene, fighter, max(points, 0))
    ruleset.gm_damage.settle(ref, before, scene)
    return any(scene.harm(fighter) != before.harm(fighter) for fighter in fighters)


def _words(text: str) -> list[str]:
    return text.replace(",", " , ").split()


def _fighters(
    ruleset: AnyRuleset, scene: Scene, words: list[str], verb: str
) -> tuple[list[int], str]:
    """Those whom the words begin by naming, and the rest of the words."""
    everyone = range(len(scene.names))
    open_to_it = [at for at in everyone if ruleset.gm_damage.refusal(scene, at) is None]
    groups = dict.fromkeys(_EVERYONE, open_to_it)
    for side in set(scene.sides):
        groups[fold(" ".join(_words(side)))] = [at for at in open_to_it if scene.sides[at] == side]
    groups |= {fold(" ".join(_words(scene.names[at]))): [at] for at in everyone}

    named: list[int] = []
    while True:
        found = next(_readings(groups, words), None)
        if found is None:
            if not words:
                raise InvalidActionError(f"Write it like this: {USAGES[verb]}")
            cure = suggest(words[0], [*scene.names, *scene.sides])
            raise InvalidActionError(f"There is no fighter or side {words[0][:80]!r}. {cure}")
        named += found[0]
        words = found[1]
        if not words or not _joins(words[0]):
            break
        while words and _joins(words[0]):
            words = words[1:]
    for fighter in named:
        if refusal := ruleset.gm_damage.refusal(scene, fighter):
            raise IllegalActionError(refusal)
    if not named:
        raise IllegalActionError("None of them can be hurt or healed. Name one, to learn why.")
    return [*dict.fromkeys(named)], " ".join(word for word in words if word != ",")


def _readings(
    groups: dict[str, list[int]], words: list[str]
) -> Iterator[tuple[list[int], list[str]]]:
    """The names that the words may begin with, best first: in `Guard 1 cut`, 1 is the amount."""
    longest = max(len(name.split()) for name in groups)
    fitting = [
        (groups[name], words[length:])
        for length in range(min(longest, len(words)), 0, -1)
        if (name := fold(" ".join(words[:length]))) in groups
    ]
    for fighters, rest in fitting:
        if rest and (_joins(rest[0]) or _AMOUNT.match(" ".join(rest))):
            yield fighters, rest
    yield from fitting


def _joins(word: str) -> bool:
    return word.lower() in (",", "and")


def _amount(text: str, verb: str) -> tuple[_Amount, str]:
    written = _AMOUNT.match(text)
    if written is None:
        raise InvalidActionError(f"Give a number or dice, like 7 or 2d+1. Write: {USAGES[verb]}")
    try:
        amount = _Amount(*parse_dice(written[0]))
    except ValueError as error:
        raise InvalidActionError(str(error)) from None
    if not 0 < amount.dice.high + amount.add <= MOST_POINTS:
        raise InvalidActionError(f"Give an amount that comes to between 1 and {MOST_POINTS:,}.")
    return amount, text[written.end() :].strip()
