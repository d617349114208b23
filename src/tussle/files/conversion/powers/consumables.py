"""Grenades and potions: gear that is a power with so many uses, which never come back."""

import re

from tussle.core.ruleset import Data
from tussle.core.spelling import fold
from tussle.files.conversion.blows import missile_figures, spelled_damage, worked_out_damage
from tussle.files.conversion.draft import FighterDraft
from tussle.files.conversion.powers.tables import add_power, free_name, level_to_hit, numbered
from tussle.files.sheets.attacks import SheetAttack
from tussle.files.sheets.character import Item

_MOST_USES = 1000
_THROW = 3.5  # times his ST, in yards, for a thing that weighs about a pound
_POTIONS = r"\b(?:potion|elixir)s?\b(?! (?:belt|bottle|case|kit|pouch))"
_GRENADES = r"grenade(?!.*launcher)|\bbomb|dynamite"


def take_consumable(draft: FighterDraft, item: Item) -> bool:
    """Add the item as a power, if it is a grenade or a potion."""
    blast = next((each for each in item.attacks if _is_thrown_blast(item, each)), None)
    if blast is None and (item.attacks or not re.search(_POTIONS, fold(item.name))):
        return False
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
