"""What a character's gear weighs."""

from collections import defaultdict

from tussle.files.sheets.origins import How, SheetFigure
from tussle.files.sheets.skills import stem
from tussle.files.sheets.stat_blocks.entries import BlockEntry
from tussle.files.sheets.stat_blocks.gear import TOTAL, name_of
from tussle.files.sheets.stat_blocks.headings import Theme
from tussle.files.sheets.stat_blocks.matching import find_all, fullmatch, match, search
from tussle.files.sheets.stat_blocks.passage import Passage
from tussle.files.sheets.stat_blocks.patterns import PRICE, UNIT, WEAPON_NAME, WEIGHT
from tussle.files.sheets.stat_blocks.phrases import PhraseKind
from tussle.files.sheets.stat_blocks.reading import BlockReading
from tussle.files.sheets.stat_blocks.scores import read_scores
from tussle.files.sheets.values import NUMBER, pounds, pounds_in

_HEAVY = 0.6  # pounds, times ST squared: a load above this is heavy encumbrance
_CAPACITY_BEFORE = (
    r"\b(?:bears?|holds?|supports?|carries|lifts?|capacity|up to|max\w*|rated|test)\W*(?:\w+ )?$"
)
_CAPACITY_AFTER = r"\.? ?(?:capacity|test|limit|max|draw|pull)"


def read_load(reading: BlockReading, entries: list[BlockEntry]) -> None:
    """The total that the block states, or else the sum of what each thing weighs."""
    character = reading.character
    weights: dict[PhraseKind, list[tuple[str, float]]] = defaultdict(list)
    container: int | None = None  # the column of a thing whose weight counts the things under it
    for entry in entries:
        column = reading.source.column(entry.words)
        container = container if container is not None and column > container else None
        if _is_body_weight(reading, entry.text):
            read_scores(reading, [entry])
            continue
        stated = _own_weight(entry)
        if stated is None:
            continue
        name, count = name_of(entry)
        weight = _pounds(stated.text)
        reading.mark(stated)
        reading.take_all(r"\b(?:wgt|each|(?:sub)?total)\b", entry.words)
        if entry.theme is Theme.STORED or container is not None or match("subtotal", entry.text):
            continue
        if match(TOTAL, entry.text):
            reading.mark(entry.words)
            reading.keep("load", weight, stated)
            continue
        container = column if search(r"\btotal\b", entry.text) else None
        each = count if search(rf"{UNIT}\.? (?:each|ea)\b", entry.text) else 1
        weights[entry.kind].append((stem(name.text), weight * each))
    # A weapon that is listed among the attacks, and again among the gear, weighs only once.
    weapons = dict(weights[PhraseKind.ATTACK])
    others = [weight for name, weight in weights[PhraseKind.ITEM] if name not in weapons]
    if character.load is None and (total := sum([*weapons.values(), *others])):
        character.load = total
        reading.infer(SheetFigure("load"), How.DERIVED, "the weights of the gear")


def _is_body_weight(reading: BlockReading, text: str) -> bool:
    """A bare "Weight:" after the gear is the body's, if it is in stones or too much to carry."""
    found = fullmatch(rf"weight:? ?({NUMBER} ?(?:(st)\b[\w ]*|{UNIT}))", text)
    if not found or reading.character.weight is not None:
        return False
    st = reading.character.scores.get("st") or 0
    return bool(found[2]) or _pounds(found[1]) > _HEAVY * st**2


def _own_weight(entry: BlockEntry) -> Passage | None:
    """What a thing weighs, which is not what it can hold or bear."""
    words, text = entry.words, entry.text
    bodily = entry.kind is PhraseKind.ATTACK and entry.theme is Theme.GENERAL
    if match("encumbrance", text) or (bodily and not search(WEAPON_NAME, text)):
        return None
    if labelled := search(rf"\b(?:wt|wgt|weight)[.:]* ?({NUMBER}(?: ?{UNIT})?)", text):
        return words.part(labelled, 1)
    own = [
        found
        for found in find_all(WEIGHT, text)
        if not search(_CAPACITY_BEFORE, text[max(0, found.start() - 30) : found.start()])
        and not match(_CAPACITY_AFTER, text[found.end() : found.end() + 12])
    ]
    priced = [each for each in own if search(rf"{PRICE}[,; ]*$", text[: each.start()][-20:])]
    if not own:
        return None
    found = (priced or own)[-1]
    numerator = search(r"\b(?:\d{1,3} )?\d/$", text[: found.start()])
    return words[(numerator or found).start() : found.end()]


def _pounds(weight: str) -> float:
    """A weight, which may have a fraction: "1 1/2 lb"."""
    if mixed := match(r"(?:(\d+) )?(\d)/([2-8]) ?(\D*)$", weight):
        amount = int(mixed[1] or 0) + int(mixed[2]) / int(mixed[3])
        return amount * pounds_in(mixed[4])
    return pounds(weight) or 0
