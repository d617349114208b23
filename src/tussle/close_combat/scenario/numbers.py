"""The base-game numbers, with a scenario's replacements laid over them."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from tussle.core.dice import parse_dice
from tussle.core.errors import Place, ScenarioError
from tussle.core.spelling import fold, lookup

_LEAST: dict[str | int, int] = {
    "knockback_per": 1, "move": 0, "shield": 0, "skull_dr": 0, "encumbrance": 0, "load_limit": 0,
    "range_steps": 1, "binding": 1, "encumbrance_lifts": 0, "most_shock": 0,
}  # fmt: skip


@cache
def read_shipped(file: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / file).read_text(encoding="utf-8"))


def numbers_in(file: str) -> dict[str, Any]:
    return dict(read_shipped(file)["base"])


def merged(usual: dict[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """One shipped table over another. A table within a table changes only the keys that it has."""
    return usual | {
        key: merged(usual.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in changes.items()
    }


def damage_for(base: Mapping[str, Any], st: int) -> tuple[str, str]:
    """Thrust and swing, from the highest row of the table that this ST reaches."""
    thrust, swing = base["damage"][max((row for row in base["damage"] if int(row) <= st), key=int)]
    return thrust, swing


def laid_over(usual: Any, given: Any, place: Place = ("base",)) -> Any:
    """`given` in place of `usual`, provided that it has the same shape."""
    if isinstance(usual, dict) and isinstance(given, dict):
        table = dict(usual)
        for word, value in given.items():
            new_row = place[-1] == "damage" and word.isdecimal() and len(word) < 6
            key = word if new_row else lookup(word, usual, "key", (*place, word))
            table[key] = laid_over(usual.get(key, ["0", "0"]), value, (*place, word))
        return table
    if isinstance(usual, list) and isinstance(given, list) and len(given) == len(usual):
        return [
            laid_over(*pair, (*place, at)) for at, pair in enumerate(zip(usual, given, strict=True))
        ]
    if isinstance(usual, str) and isinstance(given, str):
        if "random_location" in place:
            word = "brain" if fold(given) == "skull" else given
            return lookup(word, numbers_in("base.toml")["to_hit"], "location", place)
        try:
            parse_dice(given)
        except ValueError as error:
            raise ScenarioError(str(error), place) from None
        return given
    number = (int, float) if place[-1] == "move" or "range_steps" in place else (int,)
    least = next((_LEAST[key] for key in place if key in _LEAST), -1000)
    if type(usual) in number and type(given) in number:
        if not least <= given <= 1000:
            raise ScenarioError(f"That will not do. Give a number from {least} to 1000.", place)
        return given
    raise ScenarioError(f"{repr(given)[:60]} will not do. It must be like {usual!r:.80}.", place)
