"""Giving the fighter a power's table, and the figures that several kinds of power share."""

from collections.abc import Iterable, Iterator
from itertools import count

from tussle.close_combat.scenario.powers.catalogue import PowerCatalogue
from tussle.close_combat.scenario.powers.forms import PowerForm
from tussle.core.errors import ScenarioError
from tussle.core.notes import Severity, Sort
from tussle.core.ruleset import Data
from tussle.core.spelling import fold
from tussle.files.conversion.draft import FighterDraft
from tussle.files.sheets.skills import stem
from tussle.files.text import tidy_name

MAX_POWERS = 200

_MAX_LEVEL = 100
_UNSKILLED = -4  # from DX, with an attack that he has no skill for


def checked_power(draft: FighterDraft, table: Data, *, follows: bool = False) -> Data | None:
    """The table as a scenario holds it. One that the rules refuse is reported as left out."""
    try:
        form = PowerForm.read(table | {"from_sheet": True})
        PowerCatalogue([], []).power(form, (), follows=follows)
    except ScenarioError as error:
        template = "the figures of {name}. {error}"
        draft.report.skipped("powers", template, name=table["name"], error=str(error))
        what = f"{table['name']}, whose figures the rules cannot use"
        draft.report.leave_out(Sort.ATTACK, Severity.MAJOR, what)
        return None
    return form.written()


def add_power(draft: FighterDraft, table: Data) -> None:
    if len(draft.fighter.get("powers", ())) == MAX_POWERS:
        what = f"{table['name']} (past the limit of {MAX_POWERS} powers)"
        draft.report.leave_out(Sort.SPELL, Severity.MINOR, what)
    elif power := checked_power(draft, table):
        draft.fighter.setdefault("powers", []).append(power)


def free_name(draft: FighterDraft, names: Iterable[str]) -> str:
    """The first of the names that none of the fighter's powers has."""
    taken = {fold(each["name"]) for each in draft.fighter.get("powers", ())}
    return next(name for name in names if fold(name) not in taken)


def numbered(name: str) -> Iterator[str]:
    """A name as a scenario allows it, and then the same with 2, 3 and so on."""
    name = tidy_name(name) or "power"
    yield name
    yield from (f"{name[:72]} {number}" for number in count(2))


def within_limit(level: float) -> int:
    return min(max(int(level), 0), _MAX_LEVEL)


def level_to_hit(draft: FighterDraft, name: str, stated: float | None, skill: str) -> int:
    """The level that the sheet states, or else his best with `skill`, or else its default."""
    if stated:
        return within_limit(stated)
    skills = draft.character.skills
    known = [level for title, level in skills.items() if level and stem(title) == skill]
    default = draft.fighter["dx"] + (0 if skill == "brawling" else _UNSKILLED)
    level = within_limit(max(known, default=default))
    template = "{level} to hit with {power}, from {source}, since the sheet gives no level."
    source = f"his skill in {skill.title()}" if known else "his DX"
    draft.report.assumed("powers", template, level=level, power=name, source=source)
    return level
