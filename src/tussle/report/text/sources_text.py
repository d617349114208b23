"""Where each fighter's figures came from: as plain data, and for a terminal."""

from collections.abc import Mapping

from rich.console import RenderResult, group

from tussle.core.notes import one_line
from tussle.core.ruleset import Data
from tussle.files.sheets.origins import How, Origins
from tussle.report.terminal import Indented, columns, plain

_LONGEST = 120  # characters of a figure that a terminal is shown


def sources_data(sources: Mapping[str, Origins]) -> dict[str, list[Data]]:
    return {
        fighter: [
            {
                "figure": figure.key,
                "name": figure.name or None,
                "how": origin.how.value,
                "text": origin.text,
                "file": origin.file,
                "line": origin.line,
                "span": origin.span and list(origin.span),
                "path": origin.path or None,
            }
            for figure, origin in origins.items()
        ]
        for fighter, origins in sources.items()
    }


@group()
def sources_view(sources: Mapping[str, Origins]) -> RenderResult:
    for fighter, origins in sources.items():
        yield plain(f"\nWhere the figures of {fighter} came from", "bold")
        table = columns("<<<")
        for figure, origin in origins.items():
            text, place = origin.text[:_LONGEST], origin.place
            if origin.how is not How.READ and (origin.line or origin.path):
                place = f"{origin.how}: {place}"
            elif origin.how is not How.READ:
                text, place = "", f"{origin.how}: {text}"
            style = "yellow" if origin.how is How.ASSUMED else "dim"
            cells = (one_line(each) for each in (figure.title, text, place))
            table.add_row(*map(plain, cells, ("", "", style)))
        yield Indented(table)
