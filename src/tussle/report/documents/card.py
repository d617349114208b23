"""The matchup card, in the largest type that fits it on one page, or else on two."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, product
from unicodedata import east_asian_width

from markupsafe import Markup

from tussle.core.views import Card
from tussle.report.documents.markup import document, render
from tussle.report.documents.matchup import CardHalf, ContestOdds, Matchup, RollSide, typeset

# In points, inside 8 mm margins: the width of A4 and the height of Letter.
WIDTH, HEIGHT = 549, 742
TYPE_SIZES = [quarters / 4 for quarters in range(40, 31, -1)]
WORTH_ABRIDGING = 30  # characters of rows

# In ems, as card.css has them. The two columns of rolls share what the others leave.
_SITUATION, _ACTION, _ODDS, _GUTTER = 9.6, 7.2, 9.4, 0.6
_LINE, _PADDING, _FIXED = 1.15, 0.2, 12.0
_FOOTNOTE = 380  # characters


def card_body(matchup: Matchup) -> Markup:
    shown, size, two_pages = _layout(matchup)
    contests = [contest for half in matchup.halves for contest in half.contests]
    throws = [throw for contest in contests for throw in contest.throws]
    return render(
        "card.html",
        matchup=shown,
        size=size,
        two_pages=two_pages,
        dice=sorted({throw.dice for throw in throws if not throw.adds}),
        sampled=not all(contest.exact for contest in contests),
        situations=_situations,
        throws=_throws,
        facts=_facts,
    )


def card_file(matchup: Matchup) -> str:
    half = matchup.halves[0]
    return document(f"{half.fighter.name} and {half.foe.name}", card_body(matchup))


def _layout(matchup: Matchup) -> tuple[Matchup, float, bool]:
    """What to show, in what type, and whether each fighter's contests get a page of their own."""
    abridged = replace(
        matchup,
        halves=(_abridged(matchup.halves[0]), _abridged(matchup.halves[1])),
        rulings=[each if each.changed else each._replace(summary="") for each in matchup.rulings],
    )
    for two_pages, shown, size in product((False, True), (matchup, abridged), TYPE_SIZES):
        heights = _heights(shown, WIDTH / size)
        if (max(heights) if two_pages else sum(heights)) * size <= HEIGHT:
            return shown, size, two_pages
    return abridged, TYPE_SIZES[-1], False  # it runs on over as many pages as it needs


def _abridged(half: CardHalf) -> CardHalf:
    """Replace long rows that repeat earlier ones with a pointer, such as "as in pin"."""
    earlier: dict[tuple[str, tuple[str, ...]], str] = {}
    actions = [contest.action for contest in half.contests]
    nameable = {action for action in actions if actions.count(action) == 1}

    def abridge(throw: RollSide, action: str) -> RollSide:
        for (who, rows), where in earlier.items():
            if who == throw.who and throw.rows[: len(rows)] == rows:
                return throw._replace(rows=(f"as in {where}", *throw.rows[len(rows) :]))
        if len("; ".join(throw.rows)) > WORTH_ABRIDGING and action in nameable:
            earlier[throw.who, throw.rows] = action
            nameable.remove(action)
        return throw

    contests = [
        replace(contest, throws=[abridge(throw, contest.action) for throw in contest.throws])
        for contest in half.contests
    ]
    return replace(half, contests=contests)


def _situations(half: CardHalf) -> list[tuple[str, list[ContestOdds]]]:
    runs = groupby(half.contests, lambda contest: contest.situation)
    return [(situation, list(contests)) for situation, contests in runs]


def _throws(half: CardHalf, contest: ContestOdds) -> list[list[RollSide]]:
    """The rolls of a contest in two lists: the fighter's own, and everyone else's."""
    own = [throw for throw in contest.throws if throw.who == half.fighter.name]
    return [own, [throw for throw in contest.throws if throw not in own]]


def _facts(card: Card) -> Iterator[tuple[str, str]]:
    yield from ((gauge.label, f"{gauge.value}/{gauge.most}") for gauge in card.gauges)
    yield from ((label, typeset(value)) for label, value in card.details)
    if card.conditions:
        yield "now", ", ".join(card.conditions)
    yield "tactics", card.tactics


def _heights(matchup: Matchup, page: float) -> tuple[float, float]:
    """In ems: down to the end of the first fighter's contests, and the rest.

    CSS cannot shrink a page to fit, and the file runs no script, so they are estimated.
    """
    names = " and ".join(half.fighter.name for half in matchup.halves)
    heading = 2 * _lines(f"{names} {matchup.title} {matchup.basis.base}", page / 2.2)
    fighters = max(
        _lines(f"{half.fighter.name} {half.fighter.side}", page / 2.8)
        + _lines("  ".join(map(" ".join, _facts(half.fighter))), page / 2 - 3)
        for half in matchup.halves
    )
    rulings = _lines("   ".join(" ".join(each[:3]) for each in matchup.rulings), page - 6)
    footer = rulings + _lines("n" * _FOOTNOTE, page / 0.8)
    brief = matchup.basis.in_brief
    caveats = _lines(f"Caveats {' '.join(brief)}", page) + 0.5 if brief else 0
    first, second = (_FIXED / 2 + _table_height(half, page) for half in matchup.halves)
    return first + _LINE * (heading + fighters + caveats), second + _LINE * footer


def _table_height(half: CardHalf, page: float) -> float:
    rolls = (page - _SITUATION - _ACTION - _ODDS) / 2 - _GUTTER

    def height(contest: ContestOdds) -> float:
        odds = f"00.0% {contest.aim}{', 00.0' * (contest.harm >= 0.05)}"
        cells = [_lines(contest.action, _ACTION / 1.08 - _GUTTER), _lines(odds, _ODDS - _GUTTER)]
        for throws in _throws(half, contest):
            words = (f"{throw.score} {throw.title} ({'; '.join(throw.rows)})" for throw in throws)
            cells.append(_lines(" • ".join(words), rolls))
        return _PADDING + _LINE * max(cells)

    heads = _lines(f"{half.fighter.name} against {half.foe.name}", page / 1.3)
    heads += max(_lines(f"{card.name} rolls", rolls) for card in (half.fighter, half.foe))
    return _LINE * heads + sum(
        max(_PADDING + _LINE * _lines(situation, _SITUATION - _GUTTER), sum(map(height, contests)))
        for situation, contests in _situations(half)
    )


def _lines(text: str, width: float) -> int:
    """The number of lines that the text takes, set in Arial in a column `width` ems wide."""
    lines, used = 1, 0.0
    for word in text.split(" "):
        length = sum(map(_width, word))
        if used and used + length > width:
            lines, used = lines + 1, 0.0
        broken, used = divmod(used + length, width)
        lines, used = lines + int(broken), used + 0.28
    return lines


def _width(letter: str) -> float:
    if letter in "MW@" or east_asian_width(letter) in "WF":
        return 1.0
    if letter in "fijlrtI.,;:'()/-":
        return 0.3
    return 0.75 if letter.isupper() or letter in "mw%" else 0.55
