"""Turning templates into responses. Every value is escaped."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from fastapi import Request
from fastapi.responses import HTMLResponse, Response
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from tussle.core.errors import Place
from tussle.core.scenario import read_name
from tussle.report.documents.markup import FILTERS, TEMPLATES
from tussle.report.phrases import on_or_off, percent

STATIC = Path(__file__).parent / "static"
MOST_NAMES = 5


@dataclass(frozen=True)
class Refusal:
    """What is wrong and how to mend it: in words, and as a `kind` with the `values` in them.

    `place` is the path to the fault in a scenario.
    """

    detail: str
    place: Place = ()
    kind: str = "refused"
    values: dict[str, object] = field(default_factory=dict)


def minus(number: int | str) -> str:
    return str(number).replace("-", "\N{MINUS SIGN}")


def signed(amount: int) -> str:
    return minus(f"{amount:+d}")


def ticked(text: str) -> Markup:
    """The text as HTML, with whatever is between backticks set as code."""
    pieces = enumerate(text.split("`"))
    return Markup().join(
        Markup("<code>%s</code>") % each if at % 2 else each for at, each in pieces
    )


def sentence(words: str) -> str:
    """With a capital at the start, and the rest as it was."""
    return words[:1].upper() + words[1:]


def together(names: list[str]) -> str:
    """A few of the names, with each group as one: Goblin x5."""
    alike: dict[str, list[str]] = {}
    for name in names:
        alike.setdefault(read_name(name)[0], []).append(name)
    words = [
        f"{stem} \N{MULTIPLICATION SIGN}{len(group)}" if group[1:] else group[0]
        for stem, group in alike.items()
    ]
    rest = sum(map(len, list(alike.values())[MOST_NAMES:]))
    return ", ".join(words[:MOST_NAMES]) + (f" and {rest} more" if rest else "")


templates = Environment(
    loader=FileSystemLoader([Path(__file__).parent / "templates", TEMPLATES]),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters.update(
    FILTERS
    | {
        each.__name__: each
        for each in (minus, percent, on_or_off, read_name, sentence, signed, ticked, together)
    }
)


def page(request: Request, template: str, **context: object) -> HTMLResponse:
    """Every template gets `base`, which starts each of its links, and the caller's `seat`."""
    caller = {"base": base_of(request), "seat": request.state.seat}
    return HTMLResponse(templates.get_template(template).render(caller | context))


def base_of(request: Request) -> str:
    return str(request.scope.get("root_path", ""))


def refusal(request: Request, status: int, why: Refusal | str) -> Response:
    """A page for a person who followed a link, and JSON for everything else."""
    why = Refusal(why) if isinstance(why, str) else why
    if "text/html" not in request.headers.get("accept", ""):
        return Response(json.dumps(asdict(why)), status, None, "application/json")
    if not hasattr(request.state, "seat"):  # the guard refused it, so no stylesheet will be served
        return HTMLResponse(templates.get_template("door.html").render(message=why.detail), status)
    return HTMLResponse(page(request, "refusal.html", message=why.detail).body, status)


def download(content: str | bytes, filename: str, media_type: str) -> Response:
    headers = {"content-disposition": f'attachment; filename="{filename}"'}
    return Response(content, media_type=media_type, headers=headers)
