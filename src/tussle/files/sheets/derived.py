"""The figures that the fourth edition derives from a character's scores, traits and load."""

import math
import re

from tussle.files.sheets.character import Character
from tussle.files.sheets.skills import SHIELD, stem

LOAD_LIMITS = (1, 2, 3, 6, 10)  # the most that each level of encumbrance allows, in Basic Lifts

_MOST_DB = 3


def carried_weight(character: Character) -> float:
    if character.load is None:
        return sum(item.weight for item in character.items)
    return character.load


def basic_lift(character: Character) -> float:
    if character.printed.basic_lift:
        return character.printed.basic_lift
    traits = (each.level or 0 for each in character.traits if re.match("(?i)lifting st", each.name))
    lifting = sum(traits) if character.lifting is None else character.lifting
    lift = ((character.scores.get("st") or 0) + lifting) ** 2 / 5
    return round(lift) if lift >= 10 else lift


def encumbrance(character: Character) -> int:
    """The level of encumbrance, from 0 to 4: as the sheet prints it, or else from the load."""
    if character.printed.encumbrance is not None:
        return character.printed.encumbrance
    load, lift = carried_weight(character), basic_lift(character)
    return sum(load > lift * most for most in LOAD_LIMITS[:-1])


def speed_of(character: Character) -> float:
    usual = sum(character.scores.get(key) or 0 for key in ("dx", "ht")) / 4
    return usual if character.speed is None else character.speed


def under_load(basic_move: float, level: int) -> int:
    """Move at a level of encumbrance."""
    return max(1, int(basic_move) * (5 - level) // 5)


def halved(figure: float, times: int) -> int:
    return math.ceil(figure / (1 << times))


def halvings_in(printed_move: float | None, basic_move: float | None) -> int:
    """How many times wounds and fatigue have halved a printed Move that has no load taken off."""
    times = (each for each in range(3) if halved(basic_move or 0, each) == printed_move)
    return next(times, 0)


def derived_dodge(character: Character, db: int = 0, *, halved_too: bool = True) -> int:
    """Dodge with load and traits counted, and with any halving that the sheet has applied."""
    speed = speed_of(character)
    bonus = character.printed.dodge_bonus
    if bonus is None:
        bonus = _dodge_from_traits(character) + character.printed.dodge_from_gear
    unloaded = halved(int(speed) + 3 + bonus + db, character.printed.halvings * halved_too)
    return max(1, unloaded - encumbrance(character))


def _dodge_from_traits(character: Character) -> int:
    levels = {stem(re.sub(r"[+\d]", "", each.name)): each.level or 1 for each in character.traits}
    quick = "combat reflexes" in levels or "enhanced time sense" in levels
    enhanced = levels.get("enhanced dodge", 0) + levels.get("enhanced defenses", 0)
    return quick + int(enhanced)


def _level_by_move(character: Character) -> int:
    """A stat block may give its encumbrance only by a Move that is less than its Basic Move."""
    printed, basic = character.printed, int(character.move or 0)
    if not character.typed or character.edition == 3 or printed.encumbrance is not None:
        return 0
    fitting = [level for level in range(5) if under_load(basic, level) == printed.move]
    return 0 if encumbrance(character) in fitting else min(fitting, default=0)


def complete_printed(character: Character) -> None:
    """Fill in what the printed figures imply: the encumbrance, and the part that a shield plays."""
    printed = character.printed
    printed.encumbrance = _level_by_move(character) or encumbrance(character)
    equipped = [item for item in character.items if item.equipped]
    blocks = [score for item in equipped for each in item.attacks if (score := each.block_score)]
    printed.block = printed.block or max(blocks, default=None)
    printed.db = printed.db or max((item.defence_bonus for item in equipped), default=0) or None
    shielded = blocks or any(re.search(SHIELD, each.name.lower()) for each in equipped)
    if printed.db_included is None and printed.dodge is not None and (printed.db or shielded):
        misses = {
            db: abs(derived_dodge(character, db) - printed.dodge)
            for db in ((printed.db, 0) if printed.db else range(_MOST_DB + 1))
        }
        db = min(misses, key=misses.__getitem__)
        printed.db, printed.db_included = db or printed.db, db > 0
