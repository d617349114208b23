"""Reading the GM's commands from words, for the terminal table and `Fight.overrule`."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from tussle.core.errors import InvalidActionError, TussleError, restated
from tussle.core.spelling import fold, key_in, lookup, unknown
from tussle.table.gm import commands, damage_and_healing, scenario_edits
from tussle.table.gm.commands import Command
from tussle.table.table import Table

_ALL_ALONG = re.compile(r"(?i),? all along$")
_QUOTES = '"\u201c\u201d'
_IN_QUOTES = "If those words are part of the label, put the whole label in double quotes."


class CommandWording(NamedTuple):
    """How a command is typed. `read` takes the words after its name; None means a wrong shape."""

    usage: str
    does: str
    read: Callable[[Table, str], Command | None]


def overrule(table: Table, text: str) -> None:
    """Read a command and carry it out."""
    word, _, rest = " ".join(text.split()).partition(" ")
    wording = WORDINGS[lookup(word, WORDINGS, "command")]
    if not (command := rest and wording.read(table, rest)):
        raise InvalidActionError(f"Write it like this: {wording.usage}")
    command.carry_out(table)


def _modify(do: Literal["mod", "scene"], table: Table, text: str) -> Command | None:
    """Read `+2 high ground for Wes on attack`.

    The label ends at "for" or "on", unless it is in quotes or reads like `ice on the floor`.
    """
    text, all_along = _ALL_ALONG.subn("", text.replace("\N{MINUS SIGN}", "-"))
    known = table.ruleset.roll_kinds
    a_place = rf" (?:the|an?|his|her) (?!(?:{'|'.join(known)})\b)"
    clause = rf",? (?:for|on(?!{a_place}))(?= |$)"
    label = rf" [{_QUOTES}].*?[{_QUOTES}]| .*?"
    said = re.fullmatch(rf"(?i)([+-]?\d{{1,6}})({label})??({clause}.*)?", text)
    if said is None:
        return None
    amount, label, rest = said.groups("")
    who, kinds, rest = None, None, re.sub(r"(?i),(?= (for|on) )", "", rest)
    with restated(InvalidActionError, cure=_IN_QUOTES):
        if whom := re.match(r"(?i)(.*?) for (.+)", rest):
            who, after = _split_name(whom[2], table.scene.names)
            rest = f"{whom[1]} {after}"
        if on := re.fullmatch(r"(?i)\s*on (.+)", rest):
            listed, rest = re.split(r"(?i),? and |,", on[1]), ""
            kinds = [lookup(kind, known, "kind of roll") for kind in listed]
    if rest.strip(" ,") or (do == "mod" and (kinds or all_along)):
        return None
    label = label.strip(f" {_QUOTES}")
    return commands.Modify(
        do=do, amount=int(amount), label=label, who=who, kinds=kinds, all_along=bool(all_along)
    )


def _unmod(table: Table, text: str) -> Command:
    text, all_along = _ALL_ALONG.subn("", text)
    text, labels = text.strip(_QUOTES), [modifier.label for modifier in table.modifiers]
    numbered = re.fullmatch(r"\d{1,6}", text)
    position = int(text) - 1 if numbered else labels.index(lookup(text, labels, "modifier"))
    return commands.Unmod(position=position, all_along=bool(all_along))


def _set(table: Table, text: str) -> Command:
    name, rest = _split_name(text, [*table.scene.sides, *table.scene.names])
    separator = "=" if re.match(r"[^\[{=]+=", rest) else " "
    key, _, value = (part.strip() for part in rest.partition(separator))
    if not value:
        fields = table.ruleset.fields(table.so_far, table.fighter(table.named(name)[0]))
        now = ", ".join(f"{field.key} ({field.value or 'none'})" for field in fields)
        raise TussleError(f"Write: set {name} KEY VALUE. A key is a statistic, or one of: {now}.")
    return commands.Set(who=name, key=key, value=value)


def _split_name(text: str, known: Iterable[str]) -> tuple[str, str]:
    """The known name that the words begin with, and the rest of the words."""
    words = text.split()
    names = {fold(name): name for name in known}
    for length in range(len(words), 0, -1):
        if name := names.get(fold(" ".join(words[:length]))):
            return name, " ".join(words[length:])
    raise unknown(TussleError, " ".join(words[:1]), names.values(), "fighter")


def _points(verb: str, table: Table, text: str) -> Command:
    points = damage_and_healing.read(table.scene, f"{verb} {text}")
    kind = commands.DealDamage if verb == "damage" else commands.Heal
    return kind(who=points.who, amount=points.amount)


def _ruling(table: Table, text: str) -> Command | None:
    key, _, value = text.replace("=", " ").partition(" ")
    return commands.ChangeRulings(rulings={key: value.strip()}) if value.strip() else None


def _add(table: Table, text: str) -> Command | None:
    if "=" not in text:
        twin = scenario_edits.twin(table.scenario, table.name_of(text))
        return commands.Add(fighter=twin.written(), roster=twin.roster)
    roster, _, rest = text.partition(" ")
    named = fold(roster) in table.ruleset.rosters
    keys = (rest if named else text).strip()
    entry = scenario_edits.read_value(keys if keys.startswith("{") else f"{{{keys}}}")
    if not isinstance(entry, dict):
        return None
    if key_in(entry, "sheet") in entry and "fighter" in table.ruleset.rosters:
        from tussle.files.importing import NamedSheets
        from tussle.files.remembered_powers import RememberedPowers

        entry = NamedSheets(Path(), {}).fighter(entry, ())  # its path starts at the current folder
        entry = RememberedPowers().folded_into(entry)
    return commands.Add(fighter=entry, roster=roster if named else None)


_USAGES = damage_and_healing.USAGES
WORDINGS = {
    "mod": CommandWording(
        "mod +2 [LABEL] [for NAME]",
        "a modifier for this roll, or the next",
        partial(_modify, "mod"),
    ),
    "scene": CommandWording(
        "scene -2 [LABEL] [for NAME] [on KINDS] [all along]",
        "a modifier until it is lifted",
        partial(_modify, "scene"),
    ),
    "unmod": CommandWording("unmod LABEL [all along]", "lift a modifier", _unmod),
    "set": CommandWording(
        "set WHO KEY VALUE", "set the state or a statistic of a fighter or side", _set
    ),
    "damage": CommandWording(
        _USAGES["damage"], "a spell, a trap or a fall", partial(_points, "damage")
    ),
    "heal": CommandWording(_USAGES["heal"], "give back what was lost", partial(_points, "heal")),
    "force": CommandWording(
        "force ACTION", "play an illegal action", lambda _, text: commands.Force(action=text)
    ),
    "give": CommandWording(
        "give NAME", "give a fighter the turn", lambda _, who: commands.Give(who=who)
    ),
    "ruling": CommandWording("ruling KEY=VALUE", "change a switch", _ruling),
    "add": CommandWording(
        'add NAME | [KIND] name = "Ada", ...',
        "bring in a copy of a fighter, or one written as in a scenario",
        _add,
    ),
    "remove": CommandWording(
        "remove NAME", "take a fighter out", lambda _, who: commands.Remove(who=who)
    ),
}
