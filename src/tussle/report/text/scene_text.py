"""A scene for a terminal: the board, each fighter's card, and the actions open to the actor."""

from collections.abc import Sequence

from rich.console import RenderableType, RenderResult, group
from rich.text import Text

from tussle.core.caveats import Basis
from tussle.core.game import Scene
from tussle.core.narrator import verdict
from tussle.core.plumbing.grouping import grouped
from tussle.core.ruleset import AnyRuleset
from tussle.core.views import Card, Gauge
from tussle.report.phrases import percent
from tussle.report.terminal import Flow, Indented, columns, plain
from tussle.report.text.text_board import TextBoard, marks_for, side_styles
from tussle.table.gm.modifiers import describe
from tussle.table.menu import MenuItem


def base_line(ruleset: AnyRuleset, scene: Scene) -> list[Text]:
    """The line that says which base is in use, or none if the ruleset has only one."""
    base = Basis(ruleset.edition(scene)).base
    return [Text(base, "dim")] if base else []


def headline(ruleset: AnyRuleset, scene: Scene) -> Text:
    if scene.ending:
        return plain(verdict(scene), "bold green")
    clock = f"{ruleset.round_name.capitalize()} {scene.clock + 1}: " if ruleset.round_name else ""
    return plain(f"{clock}{scene.names[scene.actor]}'s turn", "bold")


@group()
def scene_view(ruleset: AnyRuleset, scene: Scene, details: bool = False) -> RenderResult:
    board = ruleset.board(scene)
    marks, styles = marks_for(scene.names), side_styles(scene.sides)
    places = {token.name: "{},{}".format(*token.at) for token in board.tokens} if board else {}
    if board:
        yield TextBoard(board, scene.names[scene.actor], marks, styles)
    grid = columns("<<<<")
    for fighter, name in enumerate(scene.names):
        card = ruleset.card(scene, fighter)
        style = f"{'dim' if card.out else 'bold'} {styles[card.side]}"
        pointer = ">" if fighter == scene.actor and not scene.ending else " "
        grid.add_row(
            plain(f"{pointer} {marks[name]}" if board else pointer, style),
            plain(name, style),
            plain(f"{card.side}, at {places[name]}" if name in places else card.side, "dim"),
            _card(card, details),
        )
    yield grid
    for link in board.links if board else ():
        yield Indented(plain(link.text))
    for modifier in scene.modifiers:
        yield Indented(plain(f"GM: {describe(modifier)}", "magenta"))


def cards_view(cards: Sequence[Card]) -> RenderableType:
    """Some fighters as they are now, a line each."""
    rows = ((plain(f"{card.name}, now:", "dim"), _card(card, details=False)) for card in cards)
    return Indented(columns("<<", rows))


def _card(card: Card, details: bool) -> Text:
    parts = [*map(_gauge, card.gauges), plain(", ".join(card.conditions))]
    text = Text("  ").join(part for part in parts if part)
    for label, value in (*card.details, ("Tactics", card.tactics)) if details else ():
        text.append("\n").append(plain(f"{label}: ", "dim")).append(plain(value))
    return text


def _gauge(gauge: Gauge) -> Text:
    style = "" if gauge.value == gauge.most else "yellow"
    return plain(f"{gauge.label} {gauge.value}/{gauge.most}", style)


def menu_view(options: Sequence[MenuItem], *, room: int | None = None) -> RenderableType:
    """The legal actions. Each one that may fail gets its own line, if there is `room`."""
    brief = room is not None and sum(map(_is_chancy, options)) > room
    rows = (
        (plain(title.capitalize(), "dim"), _menu_group(members, brief))
        for title, members in grouped((each.listing.group, each) for each in options).items()
    )
    return Indented(columns("<<", rows))


@group()
def _menu_group(options: Sequence[MenuItem], brief: bool) -> RenderResult:
    chancy = [each for each in options if _is_chancy(each)]
    if chancy and not brief:
        yield columns("<><", ((_noted(each), _chance(each), _effect(each)) for each in chancy))
    certain = [_noted(each) for each in options if not _is_chancy(each) and each.refusal is None]
    yield Flow([_noted(each) + " " + _chance(each) for each in chancy if brief] + certain)
    if refused := [(each.listing.text, each.refusal) for each in options if each.refusal]:
        yield columns("<<", ((plain(text, "dim"), plain(why, "dim red")) for text, why in refused))


def _noted(option: MenuItem) -> Text:
    text, note = option.listing.text, option.listing.note
    return Text.assemble(plain(text), plain(f" ({note})" if note else "", "dim"))


def _is_chancy(option: MenuItem) -> bool:
    return option.chance is not None and (option.chance < 1 - 1e-12 or bool(option.harm))


def _chance(option: MenuItem) -> Text:
    chance = option.chance or 0.0
    return plain(percent(chance) if option.exact else f"~{chance:.0%}", "bold")


def _effect(option: MenuItem) -> Text:
    harms = [f"{name} takes {mean:.1f}" for name, mean in option.harm.items() if mean >= 0.05]
    sampled = "" if option.exact else " (sampled)"
    return plain(f"{'; '.join([option.listing.aim, *harms])}{sampled}", "dim")
