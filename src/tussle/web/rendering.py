"""Turning templates into responses. Every value is escaped."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from fastapi import Request
from fastapi.responses import HTMLResponse, Response
from markupsafe import Markup

from tussle.core.errors import Place, TussleError
from tussle.core.scenario import read_name
from tussle.report.documents.markup import environment
from tussle.report.phrases import by_group, group_label
from tussle.web.assets import static_path

MOST_NAMES = 5


@dataclass(frozen=True)
class Refusal:
    """What is wrong and how to mend it: in words, and as a `kind` with the `values` in them.

    `place` is the path to the fault: in a scenario, or in the request. If the rules refuse an
    action, the `kind` is their sentence before its values are filled in.
    """

    detail: str
    place: Place
    kind: str
    values: dict[str, object]


def minus(number: int | str) -> str:
    return str(number).replace("-", "\N{MINUS SIGN}")


def signed(amount: int) -> str:
    return minus(f"{amount:+d}")


def ticked(text: str) -> Markup:
    """The text as HTML, with whatever is between backticks set as code."""
    pieces, code = enumerate(text.split("`")), Markup("<code>%s</code>")
    return Markup().join(code % each if at % 2 else each for at, each in pieces)


def sentence(words: str) -> str:
    """With a capital at the start, and the rest as it was."""
    return words[:1].upper() + words[1:]


def together(names: list[str]) -> str:
    """A few of the names, with each group as one: Goblin x5."""
    alike = by_group(names)
    words = [group_label(*group) for group in alike.items()]
    rest = sum(map(len, list(alike.values())[MOST_NAMES:]))
    return ", ".join(words[:MOST_NAMES]) + (f" and {rest} more" if rest else "")


templates = environment(Path(__file__).parent / "templates")
for _filter in (minus, read_name, sentence, signed, ticked, together):
    templates.filters[_filter.__name__] = _filter
for _widget in ("base_in_use", "dialog_header", "icon"):
    templates.globals[_widget] = getattr(templates.get_template("widgets.html").module, _widget)


def page(request: Request, template: str, **context: object) -> HTMLResponse:
    """Every template gets `base` and `static`, which start its links, `seat` and `in_browser`."""
    base, in_browser = base_of(request), request.app.state.services.in_browser
    caller = {"base": base, "static": base + static_path(in_browser)}
    caller |= {"seat": request.state.seat, "in_browser": in_browser}
    return HTMLResponse(templates.get_template(template).render(caller | context))


def base_of(request: Request) -> str:
    return str(request.scope.get("root_path", ""))


def refusal(request: Request, status: int, cause: TussleError | str) -> Response:
    """A page for a person who followed a link, and JSON for everything else."""
    error = TussleError(cause, kind="refused") if isinstance(cause, str) else cause
    why = Refusal(str(error), error.place, error.kind, error.values)
    if "text/html" not in request.headers.get("accept", ""):
        return Response(json.dumps(asdict(why)), status, None, "application/json")
    if not hasattr(request.state, "seat"):  # the guard refused it, so no stylesheet will be served
        return HTMLResponse(templates.get_template("door.html").render(message=why.detail), status)
    return HTMLResponse(page(request, "refusal.html", message=why.detail).body, status)


def download(content: str | bytes, filename: str, media_type: str) -> Response:
    headers = {"content-disposition": f'attachment; filename="{filename}"'}
    return Response(content, media_type=media_type, headers=headers)
