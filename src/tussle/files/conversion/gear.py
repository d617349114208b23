"""A character's weapons, shield, boots and gloves, and which weapon starts in hand."""

import re
from dataclasses import replace
from functools import partial

from tussle.close_combat.scenario.gear.catalogue import shipped
from tussle.core.notes import Severity, Sort, one_line
from tussle.core.spelling import fold
from tussle.files.conversion.draft import FighterDraft
from tussle.files.conversion.natural import SHIELD_BASH
from tussle.files.conversion.powers.consumables import take_consumable
from tussle.files.conversion.powers.innate import is_innate
from tussle.files.conversion.weapon_skills import MISSILES
from tussle.files.conversion.weapons import ConvertedWeapon, weapons_from
from tussle.files.sheets.attacks import SheetAttack
from tussle.files.sheets.character import Item
from tussle.files.sheets.skills import SHIELD, skill_by_name, stem

MAX_WEAPONS = 40

_TOO_MANY = f"past the limit of {MAX_WEAPONS} weapons"
_MAX_ALIKE = 6  # the most that are carried from one stack, such as of throwing knives
_NOT_HELD = ("bonds", "fist load")
# What a kind of weapon is worth in choosing one to hold, in levels of skill with a sword.
_EDGES = {"pistol": 2, "long gun": 3, "knife": -4, "blackjack": -4, "garrote": -6, "thrown": -6}
_CONSUMABLES = r"\bbomb|explosive|dynamite|molotov|potion|elixir|\bscroll|poison|venom|caltrop"
_ACCESSORIES = (
    r"\b(ammo|ammunition|arrow|bolt|bullet|round|shell|shot|cartridge|magazine|mag|clip|speedloader"
    r"|cell|holster|sheath|scabbard|quiver|belt|case|kit|sight|scope|lanyard|oil|permit|licen[cs]e"
    r"|pouch|stone|pointer|lock ?pick|string)s?\b|\d ?mm\b"
)
_SHIELDS = ("buckler", "small", "medium", "large")  # by the fourth edition's Defense Bonus


def take_gear(draft: FighterDraft) -> list[SheetAttack]:
    """Take the weapons and shield. Returns the unarmed blows that gear adds."""
    weapons: list[ConvertedWeapon] = []
    copies: list[ConvertedWeapon] = []
    worn: list[SheetAttack] = []
    shields, unused, printed = [], [], draft.character.printed
    for item in draft.character.items:
        if item.folder and not item.attacks and not item.defence_bonus:
            continue
        is_shield = _shield_size(item) is not None
        counted = is_shield or (printed.db_included and printed.dodge and not printed.halvings)
        if item.equipped and item.defence_bonus > 0 and not counted:
            what = f"{item.name}: Defense Bonus {item.defence_bonus}"
            draft.report.leave_out(Sort.GEAR, Severity.MINOR, what)
        if not item.equipped:
            if item.attacks or is_shield or stem(item.name) in shipped()["weapon"]:
                draft.report.leave_out(Sort.GEAR, Severity.SLIGHT, not_equipped(item))
        elif take_consumable(draft, item):
            continue
        elif (not draft.arms and item.attacks) or is_innate(item):
            worn += item.attacks
        elif is_shield:
            shields.append(item)
        elif _is_worn(draft, item):
            worn += [replace(each, worn=True) for each in item.attacks]
        elif len(weapons) >= MAX_WEAPONS and item.attacks:
            draft.leave_out_gear(Severity.SLIGHT, item.name, _TOO_MANY)
        elif not item.attacks and (bonds := re.match(r"(handcuffs|rope)\b", fold(item.name))):
            copies.append(ConvertedWeapon(bonds[0], bonds[0], "bonds", 0, 1))
        elif found := weapons_from(draft, item):
            weapons += found
            copies += found[:1] * (int(min(item.count, _MAX_ALIKE)) - 1)
        elif not item.attacks and _sounds_like_a_weapon(item.name):
            draft.leave_out_gear(Severity.MINOR, item.name, "no figures are given")
        elif not item.attacks:
            unused.append(item.name)
    if draft.character.typed:
        draft.report.pass_over("gear that the rules do not use", unused)
    for weapon in weapons[MAX_WEAPONS:]:
        draft.leave_out_gear(Severity.SLIGHT, weapon.name, _TOO_MANY)
    weapons = sorted([*weapons, *copies][:MAX_WEAPONS], key=partial(_preference, draft))
    worn += _take_shield(draft, shields, [each for each in weapons if each.kind not in _NOT_HELD])
    _take_up(draft, weapons)
    return worn


def not_equipped(item: Item) -> str:
    """The line of `left_out` for a weapon or a shield that is owned but not equipped."""
    return f"{one_line(item.name)} (not equipped)"


def _sounds_like_a_weapon(title: str) -> bool:
    name = stem(title)
    dangerous = skill_by_name(name) or re.search(_CONSUMABLES, name)
    return bool(dangerous) and not re.search(_ACCESSORIES, fold(title))


def _preference(draft: FighterDraft, weapon: ConvertedWeapon) -> tuple[bool, int, bool]:
    """A sort key that puts the best weapon first, and a hand weapon before an equal missile."""
    unskilled = weapon.level <= draft.fighter["dx"] - 3
    edge = _EDGES.get(weapon.kind, 0)
    return unskilled, -(weapon.level + edge), edge < 0 or weapon.kind in MISSILES


def _take_shield(
    draft: FighterDraft, shields: list[Item], weapons: list[ConvertedWeapon]
) -> list[SheetAttack]:
    """Use the first shield, unless that would leave no hand for any weapon."""
    room = draft.arms > 1 and (not weapons or any(each.hands < draft.arms for each in weapons))
    draft.shields = shields.copy()
    borne = shields.pop(0) if shields and room else None
    for shield in shields:
        draft.leave_out_gear(Severity.MINOR, shield.name, "no hand free for it")
    if borne is None:
        return []
    draft.fighter["shield"] = _shield_size(borne)
    return [replace(each, mode=SHIELD_BASH, owner="") for each in borne.attacks]


def _shield_size(item: Item) -> str | None:
    name = fold(item.name)
    bashes = item.defence_bonus > 0 and any(stem(each.skill) == "shield" for each in item.attacks)
    if not bashes and not re.search(SHIELD, name):
        return None
    if size := re.search(r"\b(small|medium|large)\b", name):
        return size[1]
    if item.defence_bonus > 0:
        return _SHIELDS[min(item.defence_bonus, 3)]
    if "buckler" in name or "light" in name:
        return "buckler"
    return "small" if item.attacks or name == "shield" else None


def _is_worn(draft: FighterDraft, item: Item) -> bool:
    """Whether an item only adds to a kick or a punch. Boots and gauntlets are also put on."""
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


def _take_up(draft: FighterDraft, weapons: list[ConvertedWeapon]) -> None:
    """Wield the first weapon that there are hands for. A fighter with many arms holds several."""
    hands = draft.arms - ("shield" in draft.fighter)
    held: list[ConvertedWeapon] = []
    for weapon in [each for each in weapons if each.kind not in _NOT_HELD]:
        another = draft.arms > 2 and weapon.kind not in MISSILES and weapon.hands == 1
        if weapon.hands <= hands and (another or not held):
            held.append(weapon)
            weapons.remove(weapon)
            hands -= weapon.hands
    if held:
        draft.fighter["wields"] = [each.form for each in held]
        names = " and ".join(each.name for each in held)
        template = "{names} in hand. Clear wields to start with empty hands."
        draft.report.assumed("wields", template, names=names)
    if weapons:
        draft.fighter["carries"] = [each.form for each in weapons]
