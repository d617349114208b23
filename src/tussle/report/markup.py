"""The templates of the card and the report. Every value is escaped."""

from collections.abc import Iterable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from tussle.core.game import Scene
from tussle.report.board import COLOURS
from tussle.report.phrases import count_of, quantile, span, spent_on, tactics
from tussle.report.terminal import percent

# The Lab page uses these too.
FILTERS = {
    "chance": percent,
    "count_of": count_of,
    "quantile": quantile,
    "span": span,
    "spent_on": spent_on,
    "tactics": tactics,
}

_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters.update(FILTERS)


def render(template: str, **context: object) -> Markup:
    return Markup(_templates.get_template(template).render(context))


def document(title: str, body: Markup) -> str:
    """A whole file, which needs nothing from anywhere else."""
    return str(render("document.html", title=title, body=body))


def colours_of(scene: Scene) -> dict[str, str]:
    """Each side's colour, as the board has it. It names both a CSS class and a variable."""
    return colours_for(scene.sides)


def colours_for(sides: Iterable[str]) -> dict[str, str]:
    return {side: f"side-{at % COLOURS}" for at, side in enumerate(dict.fromkeys(sides))}
