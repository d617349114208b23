"""An exact solution, advice, plans, a comparison and a balance, for a terminal."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from tussle.lab.results import (
    Advice,
    Balancing,
    Comparison,
    Estimate,
    Plans,
    RankedOption,
    Solution,
    Trial,
)
from tussle.report import answers
from tussle.report.phrases import count_of, percent, span, tactics
from tussle.report.terminal import add_row, columns, plain
from tussle.report.text.lab_layout import caveats, grid_of, page


def solution(found: Solution) -> RenderableType:
    sides = grid_of("Side", ">Wins")
    for side, chance in found.wins.items():
        add_row(sides, side, percent(chance, 4))
    add_row(sides, "undecided", percent(found.undecided, 4), style="dim")
    endings = grid_of("Winner", "How it ends", ">Chance")
    for ending in found.endings:
        add_row(endings, ending.winner or "nobody", ending.how, percent(ending.p, 4))
    title = f"Solved exactly, over {count_of(found.states, 'state')} ({found.elapsed:.1f} s)"
    parts = (sides, *caveats(found.basis), endings, tactics(found.tactics))
    return page(title, answers.of_solution(found), *parts)


def advice(found: Advice, *, everything: bool = False) -> RenderableType:
    column = "Answer" if found.question else "Action"
    wins, lives = f">Wins for {found.side}", f">{found.who} lives"
    first, second = (wins, lives) if found.rank == "win" else (lives, wins)
    grid = grid_of(column, first, ">95% interval", second, ">Rollouts", "")
    best = found.options[0]
    listed = found.options if everything else found.shortlist()
    alone = not any(option.tied for option in found.options[1:])
    for option in listed:
        leads = option.tied and option.rollouts > 0
        marks = ["best" if alone else "tied"] * leads + ["usual"] * option.usual
        cells = (option.text, *_chances(option, found), f"{option.rollouts:,}", ", ".join(marks))
        add_row(grid, *cells, style="bold" if option is best else "")
    notes = []
    if hidden := len(found.options) - len(listed):
        notes.append(f"{hidden} more dropped out sooner.")
    if found.untried:
        kind = "variant" if found.repeatable else "other"
        notes.append(f"More --seconds would also try {count_of(found.untried, kind)}.")
    repeat = f"To repeat this: --rollouts {found.rollouts} --seed {found.seed}"
    lines = [" ".join(notes), f"From then on everyone fights as usual. {tactics(found.tactics)}"]
    title = found.question or f"What should {found.who} do?"
    close = Group(*map(plain, filter(None, lines)), *[Text(repeat, "dim")] * found.repeatable)
    parts = (answers.of_advice(found), grid, *caveats(found.basis), close)
    return page(title, *parts, partial=found.partial)


def _chances(option: RankedOption, found: Advice) -> tuple[str, str, str]:
    """The chance that the options are ranked by, its interval, and the other chance."""
    if not option.rollouts:
        return "?", "", "?"
    if found.rank == "win":
        return percent(option.win), span(*option.interval), percent(option.survival)
    return percent(option.survival), span(*option.survival_interval), percent(option.win)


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


def comparison(found: Comparison, *, run: str = "fight") -> RenderableType:
    """A comparison as a table. `run` is what was counted: a "fight", or a "day" of them."""
    baseline = found.baseline
    trials = [baseline, *(change.trial for change in found.changes)]
    deadly = any(trial.death.value for trial in trials)
    grid = grid_of("Change", ">Wins", ">By (95% interval)", *[">A death", ">By"] * deadly)
    deaths = [percent(baseline.death.value)] * deadly
    add_row(grid, baseline.label, percent(baseline.win.value), "", *deaths)
    for change in found.changes:
        trial, win, death = change.trial, change.win, change.death
        by = f"{win.value * 100:+.1f} ({win.low * 100:+.1f} to {win.high * 100:+.1f})"
        deaths = [percent(trial.death.value), _shift(death)] * deadly
        clear = not (win.low <= 0 <= win.high and death.low <= 0 <= death.high)
        cells = (trial.label, percent(trial.win.value), by, *deaths)
        add_row(grid, *cells, style="" if clear else "dim")
    note = "Differences are in points. One whose interval takes in 0 may be only luck."
    title = f"For {found.side}: {count_of(found.fights, run)} each, seed {found.seed}"
    lines = [note, *_unfinished(trials, run), tactics(baseline.tactics)]
    opening, close = answers.of_comparison(found, run), "\n".join(lines)
    return page(title, opening, grid, *caveats(found.basis), close, partial=found.partial)


def balance(found: Balancing, *, run: str = "fight") -> RenderableType:
    best = found.best
    grid = grid_of("Tried", ">Wins", ">95% interval", ">A death", ">95% interval")
    for trial in found.trials:
        rates = [(percent(it.value), span(it.low, it.high)) for it in (trial.win, trial.death)]
        add_row(grid, trial.label, *rates[0], *rates[1], style="bold" if trial is best else "")
    what = "chance to win" if found.measure == "win" else "risk of a death"
    lines = "\n".join([*_unfinished(found.trials, run), tactics(best.tactics)])
    title = (
        f"Wanted: {found.target * 100:g}% {what} for {found.side}"
        f" ({count_of(best.fights, run)} each, seed {found.seed})"
    )
    parts = (answers.of_balance(found, run), grid, *caveats(found.basis), lines)
    return page(title, *parts, partial=found.partial)


def _shift(change: Estimate) -> str:
    return f"{change.value * 100:+.1f} ±{(change.high - change.low) * 50:.1f}"


def _unfinished(trials: Iterable[Trial], run: str) -> Iterator[str]:
    """Notes on trials with many undecided fights, whose low win rate is not from losing."""
    for trial in trials:
        if trial.undecided >= answers.OFTEN_UNDECIDED:
            yield f"{trial.label}: {percent(trial.undecided)} of {run}s were undecided."
