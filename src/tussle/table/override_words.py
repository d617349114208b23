"""The GM's orders in words, as the terminal table and `Fight.overrule` take them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tussle.core.errors import TussleError
from tussle.core.ruleset import Data
from tussle.core.spelling import fold, key_in, lookup, suggest
from tussle.table import overrides
from tussle.table.damage_orders import USAGES
from tussle.table.scenario_edits import read_value
from tussle.table.table import Table

_ALL_ALONG = re.compile(r"(?i),? all along$")


class _UsageError(Exception):
    """The words do not have the order's shape."""


@dataclass(frozen=True)
class GmOrder:
    usage: str
    does: str
    carry_out: Callable[[Table, str], None]


def overrule(table: Table, text: str) -> None:
    word, _, rest = " ".join(text.split()).partition(" ")
    order = ORDERS[lookup(word, ORDERS, "order")]
    try:
        if not rest:
            raise _UsageError
        order.carry_out(table, rest)
    except _UsageError:
        raise TussleError(f"Write it like this: {order.usage}") from None


def split_name(table: Table, text: str) -> tuple[str, str]:
    """The fighter or side that the words begin with, and the rest of them."""
    words = text.split()
    names = {fold(name): name for name in (*table.scene.sides, *table.scene.names)}
    for length in range(len(words), 0, -1):
        if name := names.get(fold(" ".join(words[:length]))):
            return name, " ".join(words[length:])
    word = " ".join(words[:1])[:80]
    raise TussleError(f"There is no fighter {word!r}. {suggest(word, names.values())}")


def _modifier(table: Table, text: str) -> tuple[int, str, str | None, list[str]]:
    """Read `+2 high ground for Wes on attack`. A label may have "for" and "on" in it too."""
    amount, _, label = text.replace("\N{MINUS SIGN}", "-").partition(" ")
    if not re.fullmatch(r"[+-]?\d{1,6}", amount):
        raise _UsageError
    label, who, kinds = f" {label}", None, []
    names, known = map(fold, table.scene.names), set(map(fold, table.ruleset.roll_kinds))
    if (on := re.fullmatch(r"(?i)(.*) on (.+)", label)) and known.issuperset(
        listed := [fold(kind) for kind in on[2].split(",")]
    ):
        label, kinds = on[1], listed
    if (whom := re.fullmatch(r"(?i)(.*) for (.+)", label)) and fold(whom[2]) in names:
        label, who = whom[1], whom[2]
    return int(amount), label, who, kinds


def _mod(table: Table, text: str) -> None:
    amount, label, who, _ = _modifier(table, text)
    overrides.modify_roll(table, amount, label, who)


def _scene(table: Table, text: str) -> None:
    text, all_along = _ALL_ALONG.subn("", text)
    overrides.modify_scene(table, *_modifier(table, text), all_along=bool(all_along))


def _unmod(table: Table, text: str) -> None:
    text, all_along = _ALL_ALONG.subn("", text)
    labels = [modifier.label for modifier in table.modifiers]
    numbered = re.fullmatch(r"\d{1,6}", text)
    position = int(text) - 1 if numbered else labels.index(lookup(text, labels, "modifier"))
    overrides.lift_modifier(table, position, all_along=bool(all_along))


def _set(table: Table, text: str) -> None:
    name, rest = split_name(table, text)
    key, _, value = (part.strip() for part in rest.partition("=" if _assigns(rest) else " "))
    if not value:
        fields = table.ruleset.fields(table.scene, table.fighter(table.named(name)[0]))
        now = ", ".join(f"{field.key} ({field.value or 'none'})" for field in fields)
        raise TussleError(f"Write: set {name} KEY VALUE. A key is a statistic, or one of: {now}.")
    overrides.set_value(table, name, key, value)


def _assigns(text: str) -> bool:
    return bool(re.match(r"[^\[{=]+=", text))


def _ruling(table: Table, text: str) -> None:
    key, _, value = text.replace("=", " ").partition(" ")
    if not value.strip():
        raise _UsageError
    overrides.set_rulings(table, {key: value.strip()})


def _add(table: Table, text: str) -> None:
    if "=" not in text:
        overrides.add_like(table, text)
        return
    roster, _, rest = text.partition(" ")
    named = fold(roster) in table.ruleset.rosters
    keys = (rest if named else text).strip()
    entry = read_value(keys if keys.startswith("{") else f"{{{keys}}}")
    if not isinstance(entry, dict):
        raise _UsageError
    overrides.add_fighter(table, _with_sheet(table, entry), roster if named else None)


def _with_sheet(table: Table, entry: Data) -> Data:
    """The entry with its `sheet` read into it, from a path that starts at the current folder."""
    if key_in(entry, "sheet") not in entry or "fighter" not in table.ruleset.rosters:
        return entry
    from tussle.files.importing import NamedSheets

    return NamedSheets(Path(), {}).fighter(entry, ())


ORDERS = {
    "mod": GmOrder("mod +2 [LABEL] [for NAME]", "a modifier for this roll, or the next", _mod),
    "scene": GmOrder(
        "scene -2 [LABEL] [for NAME] [on KINDS] [all along]",
        "a modifier until it is lifted",
        _scene,
    ),
    "unmod": GmOrder("unmod LABEL [all along]", "lift a modifier", _unmod),
    "set": GmOrder("set WHO KEY VALUE", "set some state or a statistic, for one or a side", _set),
    "damage": GmOrder(USAGES["damage"], "a spell, a trap or a fall", overrides.damage),
    "heal": GmOrder(USAGES["heal"], "give back what was lost", overrides.heal),
    "force": GmOrder(
        "force ACTION", "play an illegal action", lambda table, text: table.play(text, force=True)
    ),
    "give": GmOrder("give NAME", "give him the turn", overrides.give_turn),
    "ruling": GmOrder("ruling KEY=VALUE", "change a switch", _ruling),
    "add": GmOrder(
        'add NAME | [KIND] name = "Ada", ...',
        "bring in another like him, or one given as in a scenario",
        _add,
    ),
    "remove": GmOrder("remove NAME", "take a fighter out of the fight", overrides.remove_fighter),
}
