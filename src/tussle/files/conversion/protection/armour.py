"""Armour that is known by its name: what it covers, and which of the catalogue's it is like."""

import re

from tussle.close_combat.scenario.gear.catalogue import shipped
from tussle.core.notes import Severity, Sort
from tussle.core.ruleset import Data
from tussle.core.spelling import fold
from tussle.files.conversion.draft import FighterDraft
from tussle.files.sheets.attacks import HARM_NAMES
from tussle.files.sheets.character import Item, NamedArmour
from tussle.files.sheets.protection import parts_covered
from tussle.files.sheets.values import matching
from tussle.files.text import tidy_name

_MAX_PIECES = 9  # A scenario takes 20, and the sheet's own DR may need layers too.
_ARMOUR = r"armor|mail|leather|plate|scale|helm|vest|cloth\b|jacket|cors|cuirass|barding|suit|padd"
_NOT_WORN = r"pouch|bag\b|sack|belt|strap|whip|sling|satchel|case\b|scabbard|sheath|holster|pack\b"
# What a piece covers, by its name. Any other covers the body.
_COVERS = {
    r"great ?helm|full helm|helm.*full face": ["head"],
    r"helm|\bcap\b|coif|\bhat\b|hood": ["skull"],
    r"gorget|collar": ["neck"],
    r"glove|gauntlet|mitten": ["hands"],
    r"boot|shoe|solleret|sabaton": ["feet"],
    r"legging|greave|trouser|pants": ["legs"],
    r"sleeve|bracer": ["arms"],
    r"jacket|\bcoat\b": ["torso", "arms"],
    r"vest|shirt|jerkin|breastplate|cuirass|cors[e]?let|cloak": ["torso"],
}
# The catalogue's armour that a name without figures means.
_MADE_OF = {
    "heavy leather|studded": "heavy leather",
    "leather": "light leather",
    "padd|cloth|gambeson": "padded",
    "plate|cuirass|corse?let": "plate",
    "scale|brigandine": "scale",
    "mail|hauberk|coif": "mail",
    "helm": "helmet",
    "gorget": "gorget",
}


def is_armour(item: Item) -> bool:
    name = fold(item.name)
    return item.equipped and bool(re.search(_ARMOUR, name)) and not re.search(_NOT_WORN, name)


def is_flexible(item: Item) -> bool:
    return bool(re.search(r"(?<!not )\bflexible", fold(item.notes)))


def worn_over(items: list[Item], part: str) -> list[Item]:
    """The items worn over a part, judging by their names."""
    named = [
        (item, parts_covered(", ".join(covers)))
        for item in items
        if item.equipped and (covers := _covers(item.name))
    ]
    wanted = {"torso", "legs"} if part == "groin" else {part}
    worn = [item for item, parts in named if parts & wanted]
    # Armour whose name does not say what it covers counts where nothing else is worn.
    return worn or [item for item in items if is_armour(item) and not _covers(item.name)]


def named_pieces(draft: FighterDraft) -> list[str | Data]:
    """The entries of `wears` for the armour that a stat block names."""
    armour = draft.character.armour
    for extra in armour[_MAX_PIECES:]:
        what = f"{extra.name} (past the limit of {_MAX_PIECES} pieces)"
        draft.report.leave_out(Sort.ARMOUR, Severity.MINOR, what)
    return [piece for each in armour[:_MAX_PIECES] if (piece := _piece(draft, each))]


def _covers(name: str) -> list[str] | None:
    return next(matching(_COVERS, fold(name)), None)


def _piece(draft: FighterDraft, armour: NamedArmour) -> str | Data | None:
    name, report = tidy_name(armour.name), draft.report
    covers = armour.covers or _covers(name)
    form: Data = {"name": name} | ({"covers": covers} if covers else {})
    if armour.dr is not None:
        if not armour.covers:
            parts = " and ".join(covers or ["body"])
            report.assumed("wears", "{armour} covers the {parts}.", armour=name, parts=parts)
        against = {HARM_NAMES[harm]: dr for harm, dr in armour.against.items()}
        figures = {"pd": armour.pd, "impaling_pd": armour.impaling_pd, "dr": armour.dr}
        form |= {key: each for key, each in figures.items() if each is not None}
        form |= {"flexible": True} if armour.flexible else {}
        return form | ({"dr_against": against} if against else {})
    like = next(matching(_MADE_OF, fold(name)), None)
    if like is None:
        report.leave_out(Sort.ARMOUR, Severity.NOTABLE, f"{name} (no DR is given for it)")
        return None
    template = "{armour} has the figures of the catalogue's {like}."
    report.assumed("wears", template, armour=name, like=like)
    listed: Data = shipped()["armor"][like]
    if draft.edition == "fourth":  # which has no PD
        listed = {key: each for key, each in listed.items() if key not in ("pd", "impaling_pd")}
    return like if covers in (None, listed.get("covers")) else listed | form
