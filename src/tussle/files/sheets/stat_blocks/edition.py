"""Which edition a block is written for, and the figures that depend on that."""

from tussle.files.sheets.attacks import HARM
from tussle.files.sheets.character import Character
from tussle.files.sheets.derived import complete_printed, encumbrance, speed_of, under_load
from tussle.files.sheets.origins import How, SheetFigure
from tussle.files.sheets.stat_blocks.matching import search
from tussle.files.sheets.stat_blocks.reading import BlockReading

# Notations that belong to one edition. The first, PD, settles the matter by itself.
_SIGNS = {
    3: (
        r"\bpd ?(?:/ ?dr|:? ?\d+)",
        r"(?:speed|move) ?/ ?dodge",
        r"\bht:? ?[\d-]+/\d",
        r"\bss:? ?\d+",
        rf"[\[(](?:1/2|\xbd|0?\.5)[\])](?! ?{HARM})",  # half a point, and not an armour divisor
        r"\b[pm]/(?:e|a|h|vh)\b",
        r"\b(?:toughness|strong will|alertness)\b",
    ),
    4: (
        r"\b(?:fp|fatigue points):? ?(?:\d+|n/a)",
        r"\b(?:per|perception):? ?\d+",
        r"\b(?:sm|size modifier):? ?[-+]?\d+",
        r"\b(?:bl|basic lift|basic move):? ?\d+",
        r"\b(?:hp|will):? ?\d+",
        r"\bdb:? ?\d+",
        r"\bbulk:? ?-\d",
        r"\d (?:pi\b|piercing|burn|tox|cor)",
        r"\b(?:dx|iq|ht)/(?:e|a|h|vh)\b|\((?:e|a|h|vh)\) (?:dx|iq|ht)",
    ),
}
_DODGE_BONUS = 3  # which the fourth edition adds to Basic Speed


def settle_edition(reading: BlockReading, figures: str, headings: str, usual: int) -> None:
    """`figures` is the block without its prose, and `headings` is how each paragraph starts.

    A block that shows no sign of either edition is taken to be of the `usual` one.
    """
    character = reading.character
    signs = {
        edition: [found[0] for each in patterns if (found := search(each, figures))]
        for edition, patterns in _SIGNS.items()
    }
    for edition, heading in ((3, r"\bmaneuvers:"), (4, r"\b(?:techniques|traits|perks)\b")):
        signs[edition] += [found[0]] if (found := search(heading, headings)) else []
    scores, dodge, speed = character.scores, character.printed.dodge, speed_of(character)
    if dodge and character.dodge is None:
        over = dodge - int(min(speed, character.move or speed))
        signs[4 if over >= _DODGE_BONUS else 3] += [f"Dodge {dodge}"] * (over != _DODGE_BONUS - 1)
    third = search(_SIGNS[3][0], figures) or len(signs[3]) >= len(signs[4])
    character.edition = (3 if third else 4) if any(signs.values()) else usual
    character.source = f"{'third' if character.edition == 3 else 'fourth'}-edition stat block"
    if evidence := signs[character.edition]:
        reading.infer(SheetFigure("edition"), How.DERIVED, ", ".join(evidence))
    else:
        reading.infer(SheetFigure("edition"), How.ASSUMED, "nothing in the block shows its edition")
    if character.edition == 4:
        if not evidence:
            character.report.assumed("sheet_edition", "the fourth edition, like the other blocks.")
        _settle_fourth(reading)
    elif character.hp is None:
        reading.infer(SheetFigure("hp"), How.DERIVED, "HT")
        if not evidence and scores.get("st") != scores.get("ht"):
            words = "the third edition, so hit points equal HT. For the fourth, give HP."
            character.report.assumed("hp", words)


def _settle_fourth(reading: BlockReading) -> None:
    character = reading.character
    if character.hp is None and character.scores.get("st"):
        character.hp = character.scores["st"]
        reading.infer(SheetFigure("hp"), How.DERIVED, "ST")
    if character.hexes is not None:
        if character.hexes and SheetFigure("size") not in character.origins:
            template = "Size {size:g}, which may be hexes. Write it as SM."
            character.report.skipped("size", template, size=character.hexes)
        character.hexes = None
    if SheetFigure("basic move") not in character.origins and _is_encumbered_move(character):
        character.move = None  # so that the load is not taken off a second time
    complete_printed(character)


def _is_encumbered_move(character: Character) -> bool:
    """Whether the Move that a block gives is what is left of the usual Move under load."""
    level = encumbrance(character)
    return level > 0 and character.move == under_load(speed_of(character), level)
