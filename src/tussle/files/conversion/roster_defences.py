"""A roster's Parry, Block and Will, which are figures that a fourth-edition sheet prints."""

import re

from tussle.core.errors import ScenarioError
from tussle.core.notes import ImportReport
from tussle.core.ruleset import Data
from tussle.files.conversion.draft import profile_of

PRINTED_CELLS = ("parry", "block", "will", "per")
_SCORE = re.compile(r"(?i)(\d\d?)(?:\.0+)? ?([uf]?)")
_WEAPON_FLAGS = {"u": "unbalanced", "f": "fencing"}
_SHORTFALL = 2  # the third edition's defences are 3 lower, or 2 with Combat Reflexes


def is_fourth_edition(entry: Data, cells: dict[str, str]) -> bool:
    """Whether a row prints a Parry or a Block, and its figures fit the fourth edition."""
    if "sheet_edition" in entry:
        return str(entry["sheet_edition"]).lower() == "fourth"
    printed = _scores(cells, ("parry", "block"))
    if not printed or entry.get("pd") or not (derived := _derived(entry)):
        return False
    if "fp" in entry or "per" in cells:
        return True
    dodge, move = entry.get("dodge"), entry.get("move")
    if isinstance(dodge, int) and isinstance(move, int) and dodge < move + _SHORTFALL:
        return False
    return all(score > (derived[key] or 0) - _SHORTFALL for key, score in printed.items())


def with_printed_scores(entry: Data, cells: dict[str, str], report: ImportReport) -> Data:
    """A fourth-edition row's entry, with each printed figure that the rules would not derive."""
    entry, scores = dict(entry), _scores(cells, PRINTED_CELLS)
    report.read("sheet_edition", "a row of fourth-edition figures.")
    for key in PRINTED_CELLS:
        if key in cells and key not in scores and cells[key].lower() != "no":
            report.skipped("", "{name} {cell!r}.", name=key.title(), cell=cells[key][:40])
    if "will" in scores:
        entry.setdefault("willpower", scores["will"])
    marked, weapons = _SCORE.fullmatch(cells.get("parry", "")), entry.get("wields", [])
    if marked and marked[2] and weapons and isinstance(weapons[0], dict):
        entry["wields"] = [weapons[0] | {_WEAPON_FLAGS[marked[2].lower()]: True}, *weapons[1:]]
    printed = _scores(cells, ("parry", "block"))
    if isinstance(entry.get("dodge"), int):
        printed["dodge"] = entry["dodge"]
    if derived := _derived(entry):
        db = _db_in(printed, derived)
        for key, score in printed.items():
            if key == "dodge" or (key not in entry and score - db != derived[key]):
                entry[key] = max(0, score - db)
        if derived["db"]:
            template = "the row's defences {verb} the shield's DB of {db}."
            report.assumed("db", template, verb="include" if db else "leave out", db=derived["db"])
    return entry


def _scores(cells: dict[str, str], keys: tuple[str, ...]) -> dict[str, int]:
    found = {key: _SCORE.fullmatch(cells.get(key, "")) for key in keys}
    return {key: int(score[1]) for key, score in found.items() if score}


def _derived(entry: Data) -> Data:
    """The entry's fourth-edition defences without DB, and its `db`. Empty if it is invalid."""
    armed = {"wields": entry.get("wields", [])}
    shield = {key: entry[key] for key in ("shield", "db") if key in entry}
    try:
        alone = profile_of(entry, "fourth", **armed)["defences"]
        shielded = profile_of(entry, "fourth", **armed, **shield)["defences"] if shield else alone
    except ScenarioError:
        return {}  # The fault is reported later, when its row and column are known.
    db = shielded["dodge"] - alone["dodge"]
    return {key: score and score - db for key, score in shielded.items()} | {"db": db}


def _db_in(printed: dict[str, int], derived: Data) -> int:
    """The shield's DB if the printed figures fit better with it included, or else 0."""
    gaps = [score - derived[key] for key, score in printed.items() if derived[key]]
    return int(min((derived["db"], 0), key=lambda db: sum(abs(gap - db) for gap in gaps)))
