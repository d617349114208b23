"""The lab's results as CSV. A spreadsheet takes no name in it for a formula or a date."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import astuple

from tussle.lab.counts.intervals import wilson
from tussle.lab.results import Advice, Balancing, Comparison, Plans, Simulation, Solution, Trial
from tussle.report.phrases import tactics

Result = Simulation | Solution | Advice | Comparison | Balancing | Plans
Cell = str | int | float | None
Row = dict[str, Cell]

_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel does not read UTF-8
# Where a comma is the decimal point, Excel starts a new cell at each semicolon.
_FORMULA = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[-=+@\uff0d\uff1d\uff0b\uff20])")
_MONTH = r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|january|february|march|april|june|july"
_VALUE = re.compile(
    rf"true|false|#[a-z/0]+[!?]?|(?=.*\d)(?:[\d\W]|e|[ap]m|{_MONTH}"
    r"|august|september|october|november|december)+",
    re.IGNORECASE,
)


def to_csv(result: Result) -> str:
    """One flat table, with chances as fractions."""
    rows = list(_rows(result))
    if not isinstance(result, Simulation):
        basis: Row = {"caveats": " ".join(result.caveats)}
        basis |= {"edition": result.edition} if result.edition else {}
        rows = [row | basis for row in rows]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows({column: _cell(value) for column, value in row.items()} for row in rows)
    return _BYTE_ORDER_MARK + text.getvalue()


def _cell(value: Cell) -> Cell:
    """An apostrophe goes before whatever would be taken for a formula, a number or a date."""
    if isinstance(value, float):
        return round(value, 10)
    if not isinstance(value, str):
        return value
    text = _FORMULA.sub("'", value)
    return f"'{text}" if text[:1] != "'" and _VALUE.fullmatch(text) else text


def _rows(result: Result) -> Iterable[Row]:
    match result:
        case Simulation():
            return _day(result) if result.stages else _simulation(result)
        case Solution():
            played = tactics(result.tactics)
            return (
                {"winner": each.winner, "how": each.how, "p": each.p, "tactics": played}
                for each in result.endings
            )
        case Advice():
            return _advice(result)
        case Comparison():
            return _comparison(result)
        case Plans():
            return _plans(result)
        case Balancing():
            return (
                _trial(result, trial) | {"best": _yes(trial is result.best)}
                for trial in result.trials
            )


def _day(found: Simulation) -> Iterator[Row]:
    """Rows for the whole day, with no `stage`, and then for each fight that any day reached."""
    yield from (row | {"stage": None} for row in _simulation(found))
    for number, stage in enumerate(found.stages, 1):
        if stage.fights:
            yield from (row | {"stage": number} for row in _simulation(stage))


def _simulation(found: Simulation) -> Iterator[Row]:
    def fact(measure: str, value: Cell, side: str | None = None, fighter: str = "") -> Row:
        named: Row = {"measure": measure, "side": side, "fighter": fighter, "value": value}
        return named | dict.fromkeys(("fights", "share", "low", "high"))

    def counted(fights: int, row: Row) -> Row:
        low, high = wilson(fights, found.fights)
        return row | {"fights": fights, "share": fights / found.fights, "low": low, "high": high}

    yield from (counted(count, fact("wins", None, side)) for side, count in found.wins.items())
    yield counted(found.undecided, fact("undecided", None))
    yield from (counted(count, fact("deaths", None, side)) for side, count in found.deaths.items())
    for ending in found.endings:
        yield counted(ending.fights, fact("ending", ending.how, ending.winner))
    for decider in found.deciders:
        yield counted(decider.fights, fact("decider", decider.action, decider.winner))
    for length, count in found.lengths.items():
        yield counted(count, fact("length", length))
    for name, hurt in found.fighters.items():
        yield fact("tactics", found.tactics[name], hurt.side, name)
        yield fact("mean_harm", hurt.mean_harm, hurt.side, name)
        yield counted(hurt.fates.get("dead", 0), fact("death", None, hurt.side, name))
        for fate, count in hurt.fates.items():
            yield counted(count, fact("fate", fate, hurt.side, name))
        for points, count in hurt.harm.items():
            yield counted(count, fact("harm", points, hurt.side, name))
        taken = sum(found.actions[name].values())
        for verb, count in found.actions[name].items():
            yield fact("action", verb, hurt.side, name) | {"share": count / taken}
    for side, lessons in found.learned.items():
        yield from (fact("learned", lesson, side) for lesson in lessons)
    yield from (fact("caveat", caveat) for caveat in found.caveats)
    if found.edition:
        yield fact("edition", found.edition)
    yield fact("fights", found.fights)
    yield fact("length_unit", found.length_unit)
    yield fact("seed", found.seed)
    yield fact("partial", _yes(found.partial))


def _advice(found: Advice) -> Iterator[Row]:
    for option in found.options:
        yield {
            "who": found.who,
            "option": option.text,
            **_rate("win", option.win, *option.interval),
            "rollouts": option.rollouts,
            "tied": _yes(option.tied),
            "usual": _yes(option.usual),
            **_run(found),
            "tactics": tactics(found.tactics),
            **_rate("survival", option.survival, *option.survival_interval),
        }


def _plans(found: Plans) -> Iterator[Row]:
    for following, wins in found.wins.items():
        for side, chance in wins.items():
            win = _rate("win", chance, *found.intervals[following][side])
            plan: Row = {"plan": found.plans[side], "fights": found.fights}
            yield {"following": following, "side": side, **win, **plan, **_run(found)}


def _comparison(found: Comparison) -> Iterator[Row]:
    yield _trial(found, found.baseline) | _rate("win_change") | _rate("death_change")
    for change in found.changes:
        row = _trial(found, change.trial) | _rate("win_change", *astuple(change.win))
        yield row | _rate("death_change", *astuple(change.death))


def _trial(found: Comparison | Balancing, trial: Trial) -> Row:
    row: Row = {"version": trial.label, "side": found.side, "fights": trial.fights}
    row |= _rate("win", *astuple(trial.win)) | _rate("death", *astuple(trial.death))
    return {**row, "undecided": trial.undecided, **_run(found), "tactics": tactics(trial.tactics)}


def _rate(name: str, value: Cell = None, low: Cell = None, high: Cell = None) -> Row:
    return {name: value, f"{name}_low": low, f"{name}_high": high}


def _run(found: Advice | Plans | Comparison | Balancing) -> Row:
    return {"seed": found.seed, "partial": _yes(found.partial)}


def _yes(truth: bool) -> str:
    return "yes" if truth else "no"
