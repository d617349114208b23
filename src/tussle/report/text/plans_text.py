"""The sides' plans, and what they do to the win rates, for a terminal."""

from rich.console import RenderableType

from tussle.lab.results import Plans
from tussle.report import answers
from tussle.report.phrases import count_of, percent
from tussle.report.terminal import add_row, columns, plain
from tussle.report.text.lab_layout import caveats, grid_of, page


def plans(found: Plans) -> RenderableType:
    by_side = found.plans.items()
    told = columns("<<", ((plain(f"Plan for {side}", "bold"), plan) for side, plan in by_side))
    rates = grid_of("Who follows a plan", *(f">Wins for {side}" for side in found.sides))
    for who, key in answers.followers(found):
        add_row(rates, who, *map(percent, found.wins[key].values()))
    budget = (
        f"Practice took {found.practised:,} fights, of a budget of {found.practice:,}."
        f" Each row is {count_of(found.fights, 'other fight')}, seed {found.seed}."
    )
    parts = (answers.of_plans(found), told, rates, *caveats(found.basis), budget)
    return page("What if they play it well?", *parts, partial=found.partial)
