"""Rosters: one fighter a row, under headings that are the keys of either ruleset's scenario."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from tussle.core.errors import FileError, Place
from tussle.core.forms import MAX_FIGHTERS
from tussle.core.notes import ImportReport, written_notes, written_omissions
from tussle.core.ruleset import Data
from tussle.core.spelling import fold
from tussle.files.columns import Column, Layout, layouts, nearest_heading
from tussle.files.conversion.roster_row import with_figures
from tussle.files.kinds import Content, FileKind
from tussle.files.sheets.origins import Origin, Origins, SheetFigure
from tussle.files.spreadsheets import DELIMITERS, SpreadsheetRow, text_rows, workbook_rows
from tussle.files.text import plain
from tussle.rulesets import NAMES

MAX_TITLE_ROWS = 50

_KIND_HEADINGS = ("kind", "type", "role", "side", "team")
# Before three digits, the marks that might be either a decimal point or a thousands separator.
_UNCLEAR_MARKS = {",": "", ";": ".,"}
_SHEET_TABLES = r"skills?|traits?|(dis)?advantages?|weapons?|attacks?|items?|attributes?"
_SEVERAL = re.compile(r"(.+?) \(?[x\xd7] ?(\d{1,3})\)?|(\d{1,3}) ?[x\xd7] (.+)")  # Orc x3
_TOTAL = r"((grand |sub)?totals?|sum|averages?|avg\.?|mean|median):?"
_CELL = "{heading} {cell!r}."
_UNSAVED = (
    "{heading} in {row}, a formula with no saved result."
    " Open the workbook in a spreadsheet program, and save it."
)
_EMPTY = ("", "-", "--", "n/a", "none")


@dataclass
class Roster:
    """The scenario that a roster gives, and the row that each fighter came from."""

    data: Data = field(default_factory=dict)
    rows: dict[Place, SpreadsheetRow] = field(default_factory=dict)
    origins: dict[Place, Origins] = field(default_factory=dict)  # the cell of each figure

    def where(self, place: Place) -> str:
        return self.rows[place[:2]].where if place[:2] in self.rows else ""


def roster_in(read: Content) -> Roster | None:
    """The roster in a file, if the file is one."""
    if read.kind is FileKind.WORKBOOK:
        return _read_roster(*workbook_rows(read.raw))
    return _text_roster(read.text) if read.kind is FileKind.TEXT else None


def _text_roster(text: str) -> Roster | None:
    """The roster in a text, if some delimiter gives it a row of headings."""

    def headings(delimiter: str) -> int:
        try:
            rows = islice(text_rows(text, delimiter), MAX_TITLE_ROWS)
            return max(map(_headings, rows), default=0)
        except FileError:
            return 0

    delimiter = max(DELIMITERS, key=headings)
    if not headings(delimiter):
        return None
    rows = list(text_rows(text, delimiter))
    if delimiter in "|\t" and _is_one_sheet(text, rows):
        return None
    return _read_roster(rows, unclear_marks=_UNCLEAR_MARKS.get(delimiter, "."))


def _is_one_sheet(text: str, rows: list[SpreadsheetRow]) -> bool:
    """Whether a text's tables list one character's skills or gear, and not several fighters."""
    if not re.search(r"(?i)\bdx\b", text):
        return False
    for row in rows:
        cells = [fold(cell) for cell in row.cells if cell]
        if len(cells) > 1 and "name" not in cells and re.fullmatch(_SHEET_TABLES, cells[0]):
            return True
        if "name" in cells and _headings(row) and not {"dx", "side", "sheet"} & set(cells):
            return True
    return False


def _read_roster(
    rows: Sequence[SpreadsheetRow], hidden_pages: Iterable[str] = (), unclear_marks: str = "."
) -> Roster:
    """Read a roster. Each row of headings starts a table, and rows above the first are titles."""
    roster, report = Roster(), ImportReport()
    for name in hidden_pages:
        report.skipped("", "the worksheet {name!r}, which is hidden.", name=name[:40])
    header: SpreadsheetRow | None = None
    for row in rows:
        filled = [cell for cell in row.cells if plain(cell).strip("-: ")]
        if _headings(row):
            header = row
            _check_columns(header, _ruleset_for(header, roster), report)
        elif header is None or header.page != row.page or not filled:
            continue
        elif row.hidden or _is_remark(filled, header):
            template = "{row} ({cell!r}), which is " + ("hidden." if row.hidden else "no fighter.")
            report.skipped("", template, row=row.where, cell=filled[0][:40])
        elif len(roster.rows) == MAX_FIGHTERS:
            raise FileError(f"A fight holds at most {MAX_FIGHTERS} fighters. Leave some rows out.")
        else:
            layout = _layout_for(row, header, roster.data["ruleset"])
            entries = roster.data.setdefault(layout.roster, [])
            place = (layout.roster, len(entries))
            entry, roster.origins[place] = _entry(row, header, layout, unclear_marks)
            roster.rows[place] = row
            entries.append(entry)
    if header is None:
        raise FileError("It has no row of headings. A roster needs one, with name among them.")
    if not roster.rows:
        raise FileError(f"No fighter follows the headings in {header.where}. Add one to each row.")
    key, _ = next(iter(roster.rows))
    _add_notes(roster.data[str(key)][0], report)
    return roster


def _add_notes(entry: Data, report: ImportReport) -> None:
    """Write a report into an entry, after any notes that the entry has."""
    for key, lines in (written_notes(report.notes) | written_omissions(report.omissions)).items():
        if lines:
            entry[key] = [*entry.get(key, ()), *lines]


def _is_remark(filled: list[str], header: SpreadsheetRow) -> bool:
    """Whether a row is a subtitle, or a row of totals or averages, and not a fighter."""
    names_sheet = "." in filled[0] and "sheet" in map(fold, header.cells)
    return bool(re.fullmatch(_TOTAL, fold(filled[0]))) or (len(filled) == 1 and not names_sheet)


def _known(header: SpreadsheetRow, among: list[Layout]) -> int:
    return sum(any(layout.column(cell) for layout in among) for cell in header.cells)


def _layouts_of(ruleset: str) -> list[Layout]:
    return [layout for layout in layouts() if layout.ruleset == ruleset]


def _headings(row: SpreadsheetRow) -> int:
    """How many known headings a row has, or 0 if it is not a row of headings."""
    if any(re.match(r"[-+]?\d", cell) for cell in row.cells):
        return 0
    columns = (each.column(cell) for cell in row.cells for each in layouts())
    paths = {column.path for column in columns if column}
    return _known(row, layouts()) if paths & {("name",), ("sheet",)} and len(paths) > 1 else 0


def _ruleset_for(header: SpreadsheetRow, roster: Roster) -> list[Layout]:
    """The layouts of the ruleset that knows most of the first table's headings."""
    best = max(NAMES, key=lambda name: _known(header, _layouts_of(name)))
    return _layouts_of(roster.data.setdefault("ruleset", best))


def _check_columns(header: SpreadsheetRow, among: list[Layout], report: ImportReport) -> None:
    """Refuse a heading that is doubled or misspelt, and note those that the rules do not use."""
    seen: dict[tuple[str, ...], str] = {}
    for cell in filter(None, header.cells):
        column = next(filter(None, (layout.column(cell) for layout in among)), None)
        if column and column.path in seen:
            both = f"{seen[column.path][:40]!r} and {cell[:40]!r}"
            raise FileError(f"In {header.where}, {both} head the same column. Keep one.")
        if column:
            seen[column.path] = cell
        elif near := nearest_heading(cell, among):
            raise FileError(
                f"In {header.where} there is no column {cell[:40]!r}. Did you mean {near!r}?"
                " A heading that starts with # is passed over."
            )
        elif not cell.startswith("#") and not (len(among) > 1 and fold(cell) in _KIND_HEADINGS):
            report.skipped("", "the column {name!r}, which Tussle does not read.", name=cell[:40])


def _layout_for(row: SpreadsheetRow, header: SpreadsheetRow, ruleset: str) -> Layout:
    """Whether a row is a hero or a monster. If nothing says which, its filled cells decide."""
    among = _layouts_of(ruleset)
    cells = [pair for pair in zip(header.cells, row.cells, strict=False) if not _is_empty(pair[1])]
    said = [fold(cell) for heading, cell in cells if fold(heading) in _KIND_HEADINGS]
    for word in (*said, *map(fold, header.cells), fold(row.page)):
        for layout in among:
            if word in (layout.roster, f"{layout.roster}s", f"{layout.roster}es"):
                return layout
    return max(among, key=lambda layout: sum(bool(layout.column(each)) for each, _ in cells))


def _is_empty(cell: str) -> bool:
    return plain(cell).lower() in _EMPTY


def _entry(
    row: SpreadsheetRow, header: SpreadsheetRow, layout: Layout, unclear_marks: str
) -> tuple[Data, Origins]:
    """The fighter in a row, and the cell that each of his figures is read from."""
    if len(row.cells) > len(header.cells):
        raise FileError(
            f"In {row.where}, {row.cells[-1][:40]!r} has no heading over it. Give it one, or put"
            ' quotes round a cell that has a comma in it: "1,200 lb".'
        )
    entry: Data = {}
    origins: Origins = {}
    report = ImportReport()
    for position, heading in enumerate(header.cells):
        column = layout.column(heading)
        cell = row.cells[position] if position < len(row.cells) else ""
        if column is None:
            others = _layouts_of(layout.ruleset)
            if not _is_empty(cell) and (not heading or any(o.column(heading) for o in others)):
                report.skipped("", _CELL, heading=heading[:40] or "the cell", cell=cell[:40])
        elif position in row.unsaved:
            report.skipped(column.path[0], _UNSAVED, heading=heading[:40], row=row.where)
        elif not _is_empty(cell) and column.passes_over(cell):
            report.skipped(column.path[0], _CELL, heading=heading[:40], cell=cell[:40])
        elif not _is_empty(cell) or (cell and column.path == ("name",)):
            try:
                _put(entry, column.suited_to(cell), cell, unclear_marks)
            except ValueError as error:
                raise FileError(f"In {row.where}, under {heading[:40]!r}: {error}") from None
            figure = SheetFigure(*(step for step in column.path if step != "figures"))
            origins[figure] = Origin(text=cell, path=row.cell(position))
        elif column.path == ("side",):
            report.assumed("side", "no side, since its cell is empty.")
        elif column.usual and not any(fold(each) == "sheet" for each in header.cells):
            template = "{name} {usual}, since its cell is empty."
            report.assumed(column.path[0], template, name=column.path[-1], usual=column.usual)
    if layout.column("weight") and not entry.keys() & {"weight", "sheet"}:
        report.estimated("weight", "estimated from ST. Weight decides grapples and slams.")
    if "count" not in entry and (several := _SEVERAL.fullmatch(entry.get("name", "")[:100])):
        entry |= {"name": several[1] or several[4], "count": int(several[2] or several[3])}
        report.read("count", "a count of {count}, from the name.", count=entry["count"])
    cells = _take_figures(entry)
    if cells and "sheet" in entry:
        report.skipped("", "{names}, since the sheet gives its own.", names=", ".join(cells))
    elif cells:
        entry = with_figures(entry, cells, report)
    _add_notes(entry, report)
    return entry, origins


def _take_figures(entry: Data) -> Data:
    """Remove and return the cells that are a sheet's figures, and not scenario keys."""
    cells: Data = entry.pop("figures", {})
    if pool := re.fullmatch(r"(\d+) ?/ ?(\d+)", str(entry.get("hp"))[:20]):
        current, entry["hp"] = sorted(map(int, pool.groups()))
        cells["current hp"] = str(current)
    return cells


def _put(entry: Data, column: Column, cell: str, unclear_marks: str) -> None:
    value = column.read(cell, unclear_marks)
    key, *inner = column.path
    if inner:
        value = {inner[0]: value}
    if key in entry:
        tables = [each if isinstance(each, dict) else {"all": each} for each in (entry[key], value)]
        value = tables[0] | tables[1]
    entry[key] = value
