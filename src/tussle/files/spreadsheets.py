"""The cells of a CSV, TSV or xlsx file, as text."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, time
from typing import IO
from xml.etree.ElementTree import Element

from tussle.core.errors import FileError
from tussle.files.limits import MAX_COLUMNS, MAX_ROWS, MAX_UNZIPPED, check_count, check_size

DELIMITERS = ",;\t|"
_STRICT, _USUAL = b"http://purl.oclc.org/ooxml/", b"http://schemas.openxmlformats.org/"
_LAST_ROW = 2**20  # Excel's last row, which stray formatting can reach


@dataclass
class SpreadsheetRow:
    """A row that has something in it."""

    page: str  # the worksheet's name, in a workbook
    number: int
    cells: list[str]
    hidden: bool = False
    unsaved: Sequence[int] = ()  # the positions of formulas that have no saved result

    @property
    def where(self) -> str:
        return f"sheet {self.page!r}, row {self.number}" if self.page else f"line {self.number}"

    def cell(self, position: int) -> str:
        """Where one of its cells is, such as "sheet 'Foes', cell C4"."""
        if not self.page:
            return f"line {self.number}, column {position + 1}"
        from openpyxl.utils import get_column_letter  # type: ignore[import-untyped]

        return f"sheet {self.page!r}, cell {get_column_letter(position + 1)}{self.number}"


def text_rows(text: str, delimiter: str) -> Iterator[SpreadsheetRow]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        yield from _rows("", ((reader.line_num, cells) for cells in reader))
    except csv.Error:
        raise FileError(
            f"A cell near line {reader.line_num} runs on and on. Look for an unclosed quote."
        ) from None


def workbook_rows(content: bytes) -> tuple[list[SpreadsheetRow], list[str]]:
    """The rows of every visible worksheet, and the names of the hidden worksheets.

    A formula's cell has the last result that was saved.
    """
    from openpyxl import load_workbook  # type: ignore[import-untyped]

    rows: list[SpreadsheetRow] = []
    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(_checked_archive(content), read_only=True, data_only=True)
            hidden = [page.title for page in book.worksheets if page.sheet_state != "visible"]
            for page in book.worksheets:
                if page.sheet_state == "visible":
                    page.reset_dimensions()
                    cells = page.iter_rows(values_only=True, max_col=MAX_COLUMNS + 1)
                    found = list(_rows(page.title, enumerate(cells, start=1)))
                    # openpyxl reports these marks only when it loads a whole workbook at once.
                    with page._get_source() as source:
                        rows += _Marks(source).on(found)
                check_count(len(rows), MAX_ROWS, "rows")
    except FileError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise FileError("This workbook is damaged. Save it again as .xlsx or as CSV.") from None
    return rows, hidden


def _checked_archive(content: bytes) -> IO[bytes]:
    """The workbook, if it is one and its parts are within the limit, in the format openpyxl reads.

    Strict OOXML differs from that format only in its namespaces.
    """
    with zipfile.ZipFile(io.BytesIO(content)) as given:
        if "xl/workbook.xml" not in given.namelist():
            raise FileError(
                "This is an archive or a document, not an Excel workbook. Unpack it, save it as"
                " .xlsx or CSV, or copy a stat block out of it as text."
            )
        unpacked = sum(part.file_size for part in given.infolist())
        check_size(unpacked, MAX_UNZIPPED, "an unpacked workbook")
        if _STRICT not in given.read("xl/workbook.xml"):
            return io.BytesIO(content)
        with zipfile.ZipFile(usual := io.BytesIO(), "w") as archive:
            for name in set(given.namelist()):
                part = re.sub(_STRICT + rb"(\w+)/", _USUAL + rb"\1/2006/", given.read(name))
                archive.writestr(name, part)
    return usual


class _Marks:
    """A worksheet's merged cells, hidden rows and unsaved formulas."""

    def __init__(self, source: IO[bytes]) -> None:
        from defusedxml.ElementTree import iterparse  # type: ignore[import-untyped]
        from openpyxl.utils import range_boundaries

        self.merged: list[tuple[int, int, int, int]] = []
        self.hidden: set[int] = set()
        self.unsaved: dict[int, list[int]] = {}
        for _, element in iterparse(source):
            match element.tag.rpartition("}")[2], element.attrib:
                case "mergeCell", {"ref": cells}:
                    self.merged.append(range_boundaries(cells))
                case "c", {"r": cell} if _is_unsaved(element):
                    column, row, _, _ = range_boundaries(cell)
                    self.unsaved.setdefault(row, []).append(column - 1)
                case "row", marks:
                    if marks.get("hidden") in ("1", "true"):
                        self.hidden.add(int(marks.get("r", 0)))
                    element.clear()

    def on(self, rows: list[SpreadsheetRow]) -> list[SpreadsheetRow]:
        check_count(len(self.merged), MAX_ROWS, "merged ranges")
        numbers = [row.number for row in rows]
        for left, top, right, bottom in self.merged:
            within = rows[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
            if within and within[0].number == top and left <= len(within[0].cells):
                _spread(within, left - 1, min(right, MAX_COLUMNS))
        for row in rows:
            row.hidden, row.unsaved = row.number in self.hidden, self.unsaved.get(row.number, ())
        return rows


def _is_unsaved(cell: Element) -> bool:
    """Whether a cell is a formula with no saved result. Empty text counts as a result."""
    return cell.find("{*}f") is not None and not cell.findtext("{*}v") and cell.get("t") != "str"


def _spread(rows: list[SpreadsheetRow], start: int, end: int) -> None:
    """Copy a merged value down its range. A number is copied across too, but a title is not."""
    value = rows[0].cells[start]
    end = end if value[:1].isdecimal() and sum(map(bool, rows[0].cells)) > 1 else start + 1
    for row in rows if value else ():
        row.cells.extend([""] * (end - len(row.cells)))
        row.cells[start:end] = [value] * (end - start)


def _rows(page: str, numbered: Iterable[tuple[int, Sequence[object]]]) -> Iterator[SpreadsheetRow]:
    count = 0
    for number, values in numbered:
        check_count(number, _LAST_ROW, "rows")
        if not any(values):
            continue
        count += 1
        check_count(count, MAX_ROWS, "rows")
        if any(values[MAX_COLUMNS:]):
            check_count(len(values), MAX_COLUMNS, "columns")
        cells = [_text(value) for value in values[:MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield SpreadsheetRow(page, number, cells)


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        # Four places, so that a true number is never taken for "1.200", which could be 1,200.
        return str(int(value)) if value.is_integer() else f"{value:.4f}"
    if isinstance(value, date | time):
        return f"the date {value}"
    # Excel writes a carriage return in a cell as _x000D_, and other control characters likewise.
    text = re.sub(r"_x00[01][\dA-F]_", " ", str(value))
    text = unicodedata.normalize("NFC", text).replace("\u200b", "").strip()
    return re.sub(r'^="(.*)"$', r"\1", text)
