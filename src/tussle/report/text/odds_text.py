"""The odds of one action, for a terminal."""

from collections import defaultdict
from collections.abc import Mapping

from rich.console import RenderableType, RenderResult, group
from rich.text import Text

from tussle.core.game import GameAction, Scene
from tussle.core.odds import Odds, states
from tussle.core.ruleset import AnyRuleset, Data
from tussle.report.phrases import percent, spell
from tussle.report.terminal import Flow, Indented, columns, plain, section, side_by_side, sides_of
from tussle.report.text.scene_text import base_line
from tussle.table.menu import first_roll

_LIKELIEST = 6


@group()
def odds_view(ruleset: AnyRuleset, odds: Odds, scene: Scene, action: GameAction) -> RenderResult:
    """The odds of an action, showing only the parts of fighters' states that it may change."""
    before = states(ruleset, scene)
    roll = first_roll(ruleset, scene, action, odds.chosen)
    chance = f"{odds.aim}: {percent(odds.chance)}" if odds.aim else ""
    how = "exact" if odds.exact else "sampled"
    yield Text.assemble(
        plain(f"{odds.actor}: {odds.action}", "bold"),
        plain(f"  {chance}", "bold green"),
        plain(f"  ({how})", "dim"),
    )
    if sides := sides_of(roll):
        yield Text()
        yield Indented(side_by_side(*sides))

    spreads = columns("<<<")
    for name, state in before.items():
        rows: dict[str, RenderableType] = {}
        if odds.harm[name] > 0:
            rows["damage"] = plain(f"{odds.harm[name]:.2f} on average")
        for key, value in state.items():
            if any(outcome.fighters[name].get(key) != value for outcome in odds.outcomes):
                rows[key.replace("_", " ")] = Flow([*map(plain, _spread(odds, name, key))])
        for position, (label, content) in enumerate(rows.items()):
            spreads.add_row(plain("" if position else name, "bold"), plain(label, "dim"), content)
    if spreads.rows:
        yield Text()
        yield Indented(spreads)

    shown = odds.outcomes[:_LIKELIEST]
    likeliest = columns(
        "><", ((percent(each.p), _changes(before, each.fighters)) for each in shown)
    )
    if rest := odds.outcomes[_LIKELIEST:]:
        others = f"{len(rest):,} more (--json lists them all)"
        likeliest.add_row(plain(percent(sum(each.p for each in rest))), plain(others, "dim"))
    yield section("\nOutcomes", likeliest)
    for note in odds.notes:
        yield plain(note, "yellow")
    yield from base_line(ruleset, scene)


def _spread(odds: Odds, name: str, key: str) -> list[str]:
    """Each value with its chance: numbers from the highest, and the rest from the likeliest."""
    chances: dict[int | str, float] = defaultdict(float)
    for outcome in odds.outcomes:
        value = outcome.fighters[name].get(key)
        chances[value if type(value) is int else spell(value)] += outcome.p
    values = sorted(chances, key=lambda each: -(each if isinstance(each, int) else chances[each]))
    common = [f"{value}: {percent(chances[value])}" for value in values if chances[value] >= 0.001]
    rare = sum(chance for chance in chances.values() if chance < 0.001)
    return [*common, f"other: {percent(rare)}"] if rare else common


def _changes(before: Mapping[str, Data], after: Mapping[str, Data]) -> str:
    told = []
    for name, state in after.items():
        changed = {
            key.replace("_", " "): value
            for key, value in state.items()
            if value != before[name].get(key)
        }
        if changed:
            told.append(f"{name}: {spell(changed)}")
    return "; ".join(told) or "no change in sight"
