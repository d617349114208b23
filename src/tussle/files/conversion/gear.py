"""What a character has in his hands, on them, and about him."""

import re
from dataclasses import replace

from tussle.core.spelling import fold
from tussle.files.conversion.draft import Draft, Loss
from tussle.files.conversion.natural import SHIELD_BASH
from tussle.files.conversion.weapons import MISSILES, Weapon, weapons_from
from tussle.files.sheets.attacks import Attack
from tussle.files.sheets.character import Item

MAX_WEAPONS = 40

_MAX_ALIKE = 6  # of a stack of knives
_SMALL = ("knife", "blackjack", "garrote")
_SHIELDS = ("buckler", "small", "medium", "large")  # by the fourth edition's Defense Bonus


def take_gear(draft: Draft) -> list[Attack]:
    """Arm him, and give back the blows that his gear lends his body."""
    weapons: list[Weapon] = []
    worn: list[Attack] = []
    unused = []
    for item in draft.character.items:
        size = _shield_size(item)
        if not item.equipped or (size and "shield" in draft.fighter):
            if item.attacks or size:
                draft.leave_out(
                    Loss.SLIGHT, f"{item.name} (not {'in use' if item.equipped else 'equipped'})"
                )
        elif not draft.arms and (size or item.attacks):
            worn += item.attacks
        elif size:
            draft.fighter["shield"] = size
            draft.note("shield", f"Converted: {item.name}, to a {size} shield's PD.")
            worn += [_renamed(each, SHIELD_BASH, "") for each in item.attacks]
        elif _is_worn(draft, item):
            worn += [_renamed(each, each.mode, f"{item.name} (worn)") for each in item.attacks]
        elif len(weapons) >= MAX_WEAPONS and item.attacks:
            draft.leave_out(Loss.SLIGHT, f"{item.name} (past the limit of {MAX_WEAPONS} weapons)")
        elif not item.attacks and (bonds := re.match(r"(handcuffs|rope)\b", fold(item.name))):
            weapons.append(Weapon(bonds[0], bonds[0], "bonds", 0, 1))
        elif found := weapons_from(draft, item):
            weapons += found + found[:1] * (int(min(item.count, _MAX_ALIKE)) - 1)
        elif not item.attacks:
            unused.append(item.name)
    if draft.character.typed:
        draft.pass_over("gear that the rules do not use", unused)
    _take_up(draft, weapons[:MAX_WEAPONS])
    return worn


def _renamed(attack: Attack, mode: str, owner: str) -> Attack:
    return replace(attack, mode=mode, owner=owner)


def _shield_size(item: Item) -> str | None:
    name = fold(item.name)
    if not re.search(r"\b(shield|buckler)\b", name):
        return None
    if size := re.search(r"\b(small|medium|large)\b", name):
        return size[1]
    if item.defence_bonus > 0:
        return _SHIELDS[min(item.defence_bonus, 3)]
    if "buckler" in name or "light" in name:
        return "buckler"
    return "small" if item.attacks or name == "shield" else None


def _is_worn(draft: Draft, item: Item) -> bool:
    """Footgear, fist armour, and anything else that only adds to a kick or a punch."""
    name = fold(item.name)
    spiked = "spike" in name
    if re.search(r"\b(boots|sollerets|sabatons)\b", name):
        kind = "spiked " if spiked else "hobnailed " if "hobnail" in name else ""
        draft.fighter["feet"] = f"{kind}boots"
    elif "knuckle" in name and "knife" not in name:
        draft.fighter["fists"] = "spiked knuckles" if spiked else "brass knuckles"
    elif re.search(r"\b(gauntlets?|cest(us|i))\b", name):
        draft.fighter["fists"] = "spiked gauntlets" if spiked else "gauntlets"
    else:
        bodily = [re.search("punch|kick|bite|head ?butt", fold(each.mode)) for each in item.attacks]
        return bool(item.attacks) and (all(bodily) or bool(re.search("glove|mitten|helm", name)))
    return True


def _take_up(draft: Draft, weapons: list[Weapon]) -> None:
    """He holds the hand weapon that he is best with, a small one last. Many arms hold several."""

    def preference(weapon: Weapon) -> tuple[bool, bool, bool, int]:
        unskilled = weapon.level <= draft.fighter["dx"] - 3
        return unskilled, weapon.kind in MISSILES, weapon.kind in _SMALL, -weapon.level

    weapons.sort(key=preference)
    hands = draft.arms - ("shield" in draft.fighter)
    held: list[Weapon] = []
    for weapon in [each for each in weapons if each.kind not in ("bonds", "fist load")]:
        another = draft.arms > 2 and weapon.kind not in MISSILES and weapon.hands == 1
        if weapon.hands <= hands and (another or not held):
            held.append(weapon)
            weapons.remove(weapon)
            hands -= weapon.hands
    if held:
        draft.fighter["wields"] = [each.form for each in held]
        names = " and ".join(each.name for each in held)
        draft.note("wields", f"Assumed: {names} in hand. With wields = [], his hands are empty.")
    if weapons:
        draft.fighter["carries"] = [each.form for each in weapons]
