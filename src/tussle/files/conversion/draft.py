"""A fighter in the making, and the account of what making him took."""

import re
from collections.abc import Iterable
from enum import IntEnum, auto

from tussle.core.ruleset import Data
from tussle.core.spelling import fold
from tussle.files.sheets.character import Character, Trait
from tussle.files.text import printable


class Loss(IntEnum):
    """How much the fight changes for want of something, weightiest first."""

    DECISIVE = auto()
    ATTACK = auto()
    POWER = auto()
    DETAIL = auto()
    SLIGHT = auto()


class Draft:
    """`fighter` is a scenario's entry. `notes` are filed under the key that each is about."""

    def __init__(self, character: Character) -> None:
        self.character = character
        self.fighter: Data = {}
        self.notes = list(character.notes.items())
        self.left_out: dict[str, Loss] = {}
        self.used: set[Trait] = set()  # those that have been accounted for
        self.arms = self.legs = 2
        self.body = "humanoid"

    def note(self, key: str, text: str) -> None:
        self.notes.append((key, printable(text)))

    def leave_out(self, loss: Loss, name: str) -> None:
        """Name something that matters in a fight, and is not modelled."""
        if name := printable(name):
            self.left_out.setdefault(name, loss)

    def pass_over(self, what: str, names: Iterable[str]) -> None:
        """Name things that the fight does not miss."""
        if distinct := list(dict.fromkeys(filter(None, map(printable, names)))):
            self.note("", f"Left out: {what} ({'; '.join(distinct)}).")

    def quote(self, unread: list[str]) -> None:
        self.pass_over("words that were not understood", (f'"{each}"' for each in unread))

    def traits(self, pattern: str) -> list[Trait]:
        """The traits whose names match."""
        return [each for each in self.character.traits if re.search(pattern, fold(each.name))]

    def take(self, pattern: str) -> list[Trait]:
        """The traits whose names match, which are then accounted for."""
        found = self.traits(pattern)
        self.used.update(found)
        return found

    def set(self, key: str, value: float, most: float, least: float = 0) -> None:
        self.fighter[key] = kept = int(min(max(value, least), most))
        if not least <= value <= most:
            self.note(key, f"Assumed: {key} {kept:,}, since {value:,g} is past the limit.")


def wording(trait: Trait) -> str:
    """A trait's name and modifiers, as they are compared."""
    return fold("; ".join([trait.name, *trait.modifiers]))
