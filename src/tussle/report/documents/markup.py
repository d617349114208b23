"""The templates of the card and the report. Every value is escaped."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from tussle.report.phrases import (
    count_of,
    on_or_off,
    percent,
    quantile,
    span,
    spent_on,
    tactics,
)


def environment(*folders: Path) -> Environment:
    """The templates in these folders, and those here, which the web table's pages use too."""
    templates = Environment(
        loader=FileSystemLoader([*folders, Path(__file__).parent / "templates"]),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    for each in (count_of, on_or_off, percent, quantile, span, spent_on, tactics):
        templates.filters[each.__name__] = each
    return templates


_templates = environment()


def render(template: str, **context: object) -> Markup:
    return Markup(_templates.get_template(template).render(context))


def document(title: str, body: Markup) -> str:
    """A complete HTML file that needs no other file."""
    return str(render("document.html", title=title, body=body))
