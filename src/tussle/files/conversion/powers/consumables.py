"""Gear that is used up: grenades and potions, and the stones and items that pay for spells."""

import re

from tussle.close_combat.engine.state.traits import ENERGY_RESERVE
from tussle.core.ruleset import Data
from tussle.core.spelling import fold
from tussle.files.conversion.blows import missile_figures, spelled_damage, worked_out_damage
from tussle.files.conversion.draft import FighterDraft
from tussle.files.conversion.powers.tables import add_power, free_name, level_to_hit, numbered
from tussle.files.sheets.attacks import SheetAttack
from tussle.files.sheets.character import Item
from tussle.files.text import plain

_MOST_USES = 1000
_THROW = 3.5  # times his ST, in yards, for a thing that weighs about a pound
_POTIONS = r"\b(?:potion|elixir)s?\b(?! (?:belt|bottle|case|kit|pouch))"
_GRENADES = r"grenade(?!.*launcher)|\bbomb|dynamite"
_STORES = r"power\s*(?:stone|item)"
_POINTS_STORED = (
    r"\b(\d{1,3})[ -]?(?:pts?|points?|fp|energy)\b",
    rf"{_STORES}\W+(\d{{1,3}})\)?\s*$",
)


def take_stored_energy(draft: FighterDraft) -> None:
    """Count the best Powerstone or power item as an Energy Reserve. A spell draws on only one."""
    stores = [(_energy_in(draft, each), each.name) for each in draft.character.items]
    points, name = max(stores, default=(0, ""))
    if points:
        draft.levels[ENERGY_RESERVE.name] = points
        template = "{points} points of Energy Reserve for {item}, which come back with rest."
        draft.report.assumed("traits", template, points=points, item=name)


def _energy_in(draft: FighterDraft, item: Item) -> int:
    texts = [plain(item.name).lower(), plain(item.notes).lower()]
    if not (item.equipped and draft.character.spells and re.search(_STORES, " ".join(texts))):
        return 0
    found = (re.search(pattern, text) for text in texts for pattern in _POINTS_STORED)
    return next((int(each[1]) for each in found if each), 0)


def take_consumable(draft: FighterDraft, item: Item) -> bool:
    """Add the item as a power, if it is a grenade or a potion. True if it is now accounted for."""
    blast = next((each for each in item.attacks if _is_thrown_blast(item, each)), None)
    if blast is None and (item.attacks or not re.search(_POTIONS, fold(item.name))):
        return not item.attacks and not item.defence_bonus and _energy_in(draft, item) > 0
    name = free_name(draft, numbered(item.name))
    keys = _grenade(draft, name, blast) if blast else {"target": "self"}
    if keys is not None:
        uses = max(1, min(int(item.count), _MOST_USES))
        add_power(draft, {"name": name, "uses": uses, "expendable": True} | keys)
    return keys is not None


def _is_thrown_blast(item: Item, attack: SheetAttack) -> bool:
    explodes = re.search(r"\bexp?\b|explosi", f"{attack.damage} {attack.notes[:20]}".lower())
    return bool(explodes and (attack.thrown or re.search(_GRENADES, fold(item.name))))


def _grenade(draft: FighterDraft, name: str, attack: SheetAttack) -> Data | None:
    damage = worked_out_damage(draft, attack, attack.damage)
    if damage is None:
        return None
    figures = missile_figures(draft, attack)
    if "range" not in figures:
        yards = max(1, int(draft.fighter["st"] * _THROW))
        figures["range"] = [yards, yards]
        template = "a throw of {yards} yards for {power}, which states no range."
        draft.report.assumed("powers", template, yards=yards, power=name)
    if fragments := re.search(r"\[\d.*?\]", f"{attack.damage} {attack.notes}"):
        draft.leave_out_effect(name, f"fragments {fragments[0]}")
    draft.report.assumed("powers", "{power} is to hand, and bursts as it lands.", power=name)
    return {
        "hit": level_to_hit(draft, name, attack.level, "throwing"),
        "target": "explosion",
        "range": [figures["range"][1]] * 2,  # A blast is no weaker for being thrown far.
        "effects": [{"damage": spelled_damage(damage)}],
    }
