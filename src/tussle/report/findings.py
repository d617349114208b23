"""The report of a simulation: its charts and tables, and some of its fights retold."""

from itertools import groupby

from markupsafe import Markup

from tussle.core.records import Told
from tussle.lab.results import Retelling, RetoldStep, Simulation
from tussle.lab.simulation import retell
from tussle.report.charts import charts
from tussle.report.markup import colours_of, document, render
from tussle.report.matchup import rulings_in_force
from tussle.table import narration
from tussle.table.table import Table

MOST_WORST = 4  # sides whose worst fight is retold


def report_body(table: Table, found: Simulation) -> Markup:
    """`found` is a simulation of the fight on this table."""
    colours = colours_of(table.recorded)
    numbers = {"A typical fight": found.typical}
    for side, number in list(found.worst.items())[:MOST_WORST]:
        numbers[f"The worst fight for {side}"] = number
    return render(
        "findings.html",
        found=found,
        colours=colours,
        charts=charts(found, colours),
        retold={title: retell(table, number, found.seed) for title, number in numbers.items()},
        rounds=lambda told: _rounds(told, table.ruleset.round_name),
        line=narration.line,
        is_story=lambda event: isinstance(event, Told),
        styles=table.ruleset.tactics,
        rulings=rulings_in_force(table),
    )


def report_file(table: Table, body: Markup) -> str:
    return document(table.title, render("report.html", table=table, body=body))


def _rounds(told: Retelling, round_name: str) -> list[tuple[str, list[RetoldStep]]]:
    rounds = groupby(told.steps, lambda step: f"{round_name} {step.round}" if round_name else "")
    return [(title.capitalize(), list(steps)) for title, steps in rounds]
