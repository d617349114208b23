"""A block's DR and PD: for the whole body, by hit location, or as named pieces of armour."""

from collections.abc import Iterator
from re import Match
from typing import NamedTuple

from tussle.core.notes import Leaves, Severity, Sort
from tussle.files.sheets.attacks import HARM, harm_in
from tussle.files.sheets.character import Character, NamedArmour
from tussle.files.sheets.origins import How, SheetFigure
from tussle.files.sheets.protection import (
    ALL_BUT_EYES,
    Protection,
    bone_of,
    harms_named,
    location,
    read_dr,
)
from tussle.files.sheets.skills import SHIELD
from tussle.files.sheets.stat_blocks.entries import BlockEntry
from tussle.files.sheets.stat_blocks.gear import name_of
from tussle.files.sheets.stat_blocks.headings import Theme
from tussle.files.sheets.stat_blocks.matching import find_all, hidden, match, search
from tussle.files.sheets.stat_blocks.passage import Passage
from tussle.files.sheets.stat_blocks.patterns import ARMOUR_NAME, PART, WEAPON_NAME
from tussle.files.sheets.stat_blocks.reading import BlockReading
from tussle.files.sheets.traits import SheetTrait

_DR = r"\d{1,4}(?:/\d{1,4})?\*?"
_NOT_WORN = r"\b(?:pouch|bag|sack|belt|strap|whip|sling|satchel|case|scabbard|backpack|kit|book)"
_NOT_ON_TORSO = r"helm|\b(?:cap|hat|pot)\b|coif|gorget|glove|gauntlet|boot|legging|greave|bracer"
_NATURAL = r"\b(?:hide|(?:tough )?skin|scales|fur|shell|carapace|chitin|natural|toughness)\b"
_PARTS = rf"(?:{PART}\b(?: ?[,/&] ?| and |, and )?)+"
_EXCEPT = rf" ?\(?(?:except|not|but not)(?: on)?(?: the)? ({_PARTS})\)?"
_DR_TRAIT = r"(?:dr|damage resistance):? \(?(\d{1,4}+)(?! \(?(?:against|vs))"
_AGAINST = (
    rf"(?:pd:? ?(?P<pd>\d+)[,;/ ]*)?(?:dr:? ?)?(?P<dr>\d{{1,4}}) (?:vs\.?|against) (?P<harm>{HARM})"
)
_FIGURES = (
    r"\bpd ?/ ?dr:? ?(?P<pair>\d{1,4})[#\d-]* ?/ ?(?P<paired>\d{1,4})"
    rf"|\b(?:pd|passive defen[cs]e)[:= ]*(?P<pd>\d{{1,4}})"
    rf"|\b(?:dr|damage resistance)[:= ]*(?P<dr>{_DR})"
)
_CONDITION = r"\b(?:vs|against|only|not|except|ablative|hardened|front|back|rear)\b"
_AS_ON_A_TRAIT = (
    r"(?:semi.?)?ablative|flexible|tough skin|(?:\w+ )?(?:hide|fur)|limited[,:] ?[a-z/ ]+"
    r"|(?:only )?(?:vs\.?|against) [a-z/ ]+|[a-z/ ]+ only"
)
_GROUPS = {
    "head": ["skull", "face"],
    "limb": ["arms", "legs"],
    "body": ["torso", "vitals", "groin"],
    "torso": ["torso", "vitals", "groin"],
}
_WHOLE_BODY = ""


class _Stated(NamedTuple):
    dr: Protection
    is_extra: bool = False  # it has a plus sign, and so adds to the DR elsewhere


def is_armour(entry: BlockEntry) -> bool:
    name = name_of(entry)[0].text
    if search(rf"{SHIELD}|{_NOT_WORN}|(?:{WEAPON_NAME})s?$", name) or entry.theme is Theme.STORED:
        return False
    return bool(search(_FIGURES, entry.text) or search(ARMOUR_NAME, name))


def read_armour(reading: BlockReading, scores: list[BlockEntry], pieces: list[BlockEntry]) -> None:
    character = reading.character
    stated: dict[str, _Stated] = {}  # by location
    of_hide = False
    for entry in scores:
        of_hide |= _read_bare(reading, entry.words, stated)
    for entry in pieces:
        name = name_of(entry)[0]
        bodily = search(_NATURAL, name.text) and not search(ARMOUR_NAME, name.text)
        if bodily or match("natural|armou?r$", name.text):
            reading.mark(name)
            of_hide |= _read_bare(reading, entry.words, stated)
        else:
            _read_piece(reading, entry.words, name)
    own = Protection(_from_traits(reading))
    overall = stated.pop(_WHOLE_BODY).dr if _WHOLE_BODY in stated else None
    if stated:
        _protect_by_location(character, stated, own if overall is None else overall)
    elif overall is None or overall == own or of_hide:
        character.set_body_dr(own if overall is None else overall)
    else:
        paired = any(search("pd ?/ ?dr", entry.text) for entry in scores)
        _protect_by_total(character, overall, own, paired)
    for entry in scores:
        if not stated:
            _read_conditions(reading, entry.words)
        _leave_out_limits(reading, entry.words)
    if own and SheetFigure("dr") not in character.origins:
        reading.infer(SheetFigure("dr"), How.DERIVED, "the traits")


def _protect_by_total(
    character: Character, total: Protection, own: Protection, paired: bool
) -> None:
    """A block's one figure includes any armour that it names. `own` is the DR of its traits."""
    on_torso = [
        piece.dr
        for piece in character.armour
        if piece.dr is not None
        and ("torso" in piece.covers if piece.covers else not search(_NOT_ON_TORSO, piece.name))
    ]
    if on_torso:
        most = max([total.dr, *total.against.values()])
        character.set_body_dr(Protection(max(own.dr, most - max(on_torso))))
        character.pd = 0
        character.report.assumed("dr", "the block's DR {dr} includes the armour it names.", dr=most)
        return
    # The third edition lists Toughness apart from armour, except in a bestiary's PD/DR.
    tough = any(match("toughness", trait.name) for trait in character.traits)
    character.set_body_dr(total + own if tough and not paired else total)
    character.armour.clear()
    if character.pd or total:
        character.report.assumed("dr", "the block's one figure for armour covers the whole body.")


def _read_conditions(reading: BlockReading, words: Passage) -> None:
    """What qualifies a DR for the whole body: "(12 vs. fire)", "(crushing only)" or "(hide)"."""
    character = reading.character
    found = search(r"\bdr:? ?(?P<dr>\d{1,4})\*?(?P<rest>(?: ?\([^()]*\)|[^;()])*)", words.text)
    if not found:
        return
    rest, usual = words.part(found, "rest"), int(found["dr"])
    for other in reading.take_all(r"(?:\bdr:? ?)?\b(\d{1,4}) (?:vs\.?|against) ([^;,()]+)", rest):
        harms, causes = harms_named(other[2])
        more = int(other[1]) - usual
        for part, dr in character.dr.items():
            against = {**dr.against, **dict.fromkeys(harms, max(0, dr.dr + more))}
            character.dr[part] = Protection(dr.dr, against, dr.flexible)
        character.other_dr |= {"/".join(causes): more} if causes else {}
    # These are read as they would be on a trait, which the block's figure then includes.
    if not any(match(r"dr\b|damage resistance", each.name) for each in character.traits):
        if limits := reading.take_all(rf"(?<=[(;,]) ?(?:{_AS_ON_A_TRAIT})(?=[;,)])", rest):
            remarks = [each[0].strip() for each in limits]
            character.traits.append(SheetTrait(f"DR {usual}", usual, remarks))


def _leave_out_limits(reading: BlockReading, words: Passage) -> None:
    """A condition on a DR that was not read, such as "not vs. silver", can decide a fight."""
    if start := search(r"\bdr\b", words.text):
        words = words[start.start() :]
        if any(search(_CONDITION, each.text) for each in reading.leftovers(words)):
            reading.mark(words)
            what = f"The limits of {words.text[:120]}"
            reading.character.report.leave_out(Sort.LIMIT, Severity.NOTABLE, what, Leaves.UNKNOWN)


def _protect_by_location(
    character: Character, stated: dict[str, _Stated], elsewhere: Protection
) -> None:
    for place, (dr, is_extra) in stated.items():
        character.set_dr(place, elsewhere + dr if is_extra else dr)
    character.set_body_dr(elsewhere)
    if character.armour:
        names = [piece.name for piece in character.armour]
        character.report.assumed("dr", "the DR by location includes {names}.", names=names)
        character.armour.clear()


def _places(text: str) -> list[str]:
    """The hit locations that some words name."""
    places: list[str] = []
    for found in find_all(rf"\b{PART}\b", text):
        word = found[0].lower().removeprefix("left ").removeprefix("right ")
        places += _GROUPS.get(word.removesuffix("s"), [location(word) or _WHOLE_BODY])
    return list(dict.fromkeys(places))


def _read_bare(reading: BlockReading, words: Passage, stated: dict[str, _Stated]) -> bool:
    """Figures that name no piece of armour. True if they are said to be of the character's hide."""
    text = hidden(r"\(\d+(?:-\d+)?\)", words.text, " ")  # the roll that hits a location
    against = r"(?:\b(?:pd:? ?\d+[, ]*)?dr:? ?)?\b\d+ \(?(?:only )?(?:vs|against)\b[^;()]*"
    text = hidden(against, text, " ")
    if not search(rf"\b(?:dr|pd|damage resistance)\b|\b(?:dr|pd)\d|^{PART}\b", text):
        return False
    for found in find_all(_FIGURES, text):
        group = "pair" if found["pair"] else "pd"
        if found[group]:
            reading.mark(words[found.start() : found.end(group)])
            reading.keep("pd", int(found[group]), words.part(found, group))
    for found in _figures_by_location(text):
        reading.mark(words.part(found))
        parts = found.groupdict().get("parts") or ""
        dr, places = read_dr(found["dr"]) or Protection(), _places(parts) or [_WHOLE_BODY]
        is_extra = bool(found.groupdict().get("plus")) and _WHOLE_BODY not in places
        if lacking := match(_EXCEPT, text[found.end() : found.end() + 80]):
            reading.mark(words[found.end() :].part(lacking))
            stated |= {part: _Stated(bone_of(part)) for part in _places(lacking[1])}
        figure = SheetFigure("dr", parts.strip(" ,").lower())
        if reading.record(figure, found["dr"], words.part(found, "dr")):
            for place in places:
                # A sheet's figure for the skull counts the bone, and one for the head does not.
                total = dr if search("skull|brain", parts) else dr + bone_of(place)
                if len(places) == 1 or place not in stated:
                    stated[place] = _Stated(total, is_extra)
    for label in find_all(rf"\bdr:|\(?{_NATURAL}\)?", text):
        reading.mark(words.part(label))
    return bool(search(_NATURAL, text))


def _figures_by_location(text: str) -> Iterator[Match[str]]:
    """Each DR with the locations that stand after it or before it, as the first figure has them."""
    label = r"(?:\b(?:dr|damage resistance)[:= ]*)"
    worn = rf"\((?!{PART}\b)[a-z -]{{3,30}}[:,;] ?(?={_PARTS}(?: only)?\))"  # (mail: torso)
    no_exceptions = rf"(?! ?\({_PARTS}[ :]*(?:dr ?)?\d)"  # as in "DR 5 (skull 8, face 0)"
    after = rf"(?P<plus>\+ ?)?(?P<dr>{_DR}){no_exceptions} ?(?:{worn}|\(?)"
    after += rf"(?:(?:on|to|for|over) )?(?:the )?(?P<parts>{_PARTS})(?<![ ,])(?: only)?\)?"
    before = rf"\b(?P<parts>{_PARTS})[ ,:]*(?:pd[:= ]*\d+[, ]*)?{label}?(?P<dr>{_DR})(?!\d)"
    start = search(rf"{label}|\bpd ?/ ?dr|^{PART}\b", text)
    if not start:
        return
    text = " " * start.start() + text[start.start() :]
    if paired := search(r"\bpd ?/ ?dr:? ?\d+[#\d-]* ?/ ?(?P<dr>\d{1,4})", text):
        yield paired
        return
    parts_first = match(rf" *{label}?{PART}\b", text)
    for pattern in (before, after) if parts_first else (after, before):
        yield from find_all(rf"{label}?{pattern}", text)
        text = hidden(rf"{label}?{pattern}", text, ";")
    yield from find_all(rf"{label}(?P<dr>{_DR})", text)


def _read_piece(reading: BlockReading, words: Passage, name: Passage) -> None:
    end = words.text.index(name.text) + len(name)
    reading.mark(words[:end])
    by_part = list(find_all(rf"\bdr:? ?{_DR} \(?(?:on )?{_PARTS}", words.text))
    if len(by_part) > 1:  # "Plate (DR 6 torso, DR 5 limbs)" is a piece for each figure
        for found in by_part:
            title = Passage.join([name, ", ", ", ".join(_places(found[0])[:1])])
            _read_piece(reading, Passage.join([title, words.part(found)], " "), title)
        return
    piece = NamedArmour(name.text)
    for found in reading.take_all(_AGAINST, words):
        piece.against[harm_in(found["harm"])] = int(found["dr"])
        if found["pd"] and harm_in(found["harm"]) == "imp":
            piece.impaling_pd = int(found["pd"])
    for found in find_all(_FIGURES, hidden(_AGAINST, words.text)):
        pd, dr = found["pair"] or found["pd"], found["paired"] or found["dr"]
        if pd and piece.pd is None:
            piece.pd = int(pd)
        elif not dr or piece.dr is not None:
            continue
        if dr and (protection := read_dr(dr)):
            piece.dr, piece.against = protection.dr, {**protection.against, **piece.against}
            piece.flexible = protection.flexible > 0
        elif dr:
            piece.dr = 0
        reading.mark(words.part(found))
    rest = words[end:]
    covering = rf"(?:(?:locations?|covers|covering|on):? )?(?:the )?\b{_PARTS}(?: only)?"
    has_exceptions = search(r"\b(?:except|not|but)\b", rest.text)
    if not has_exceptions and (covered := reading.take(covering, rest)):
        places = _places(covered[0])
        piece.covers = [*ALL_BUT_EYES] if _WHOLE_BODY in places else places
    worn = reading.character.armour
    # A piece that is named twice, once with its figures, is one piece.
    same = [each for each in worn if each.name.lower() == name.text.lower()]
    if not same or piece.dr not in (None, same[0].dr):
        worn[:] = [*(each for each in worn if each not in same or each.dr is not None), piece]
        reading.character.origins[SheetFigure("armour", name.text)] = reading.source.origin(words)


def _from_traits(reading: BlockReading) -> int:
    """The DR that the character's traits give against everything."""
    total = 0
    for trait in reading.character.traits:
        if found := match(r"toughness(?: ?\(?(?:dr|\+)? ?(\d))?", trait.name):
            total += int(found[1] or 1)
        elif found := match(_DR_TRAIT, trait.name):
            total += int(found[1])
    return total
