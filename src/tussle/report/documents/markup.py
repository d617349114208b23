"""The templates of the card and the report. Every value is escaped."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from tussle.report.phrases import count_of, percent, quantile, span, spent_on, tactics

TEMPLATES = Path(__file__).parent / "templates"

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
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters.update(FILTERS)


def render(template: str, **context: object) -> Markup:
    return Markup(_templates.get_template(template).render(context))


def document(title: str, body: Markup) -> str:
    """A complete HTML file that needs no other file."""
    return str(render("document.html", title=title, body=body))
