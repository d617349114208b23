"""A fighter's state as programs see it. The odds describe thousands, so this is compiled."""

from typing import Any, Final

from tussle.close_combat.engine.state.body import EYES, LEGS, MAIN_HAND, OFF_HAND
from tussle.close_combat.engine.state.conditions import OFF_BALANCE, SHOWN, STUNNED
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.hexes import NOWHERE, q_of, r_of
from tussle.close_combat.engine.state.holds import holders_of, is_choked, is_pinned
from tussle.close_combat.engine.state.melee import Melee

LIMBS: Final = {"arm": MAIN_HAND, "off arm": OFF_HAND, "leg": LEGS, "eye": EYES}


def state(melee: Melee, me: Fighter) -> dict[str, Any]:
    """The fighter's published state. Whatever is added here must be in `Melee.gist` too."""
    published: dict[str, Any] = {
        "hp": me.hp,
        "posture": me.posture.name,
        "at": None if me.at == NOWHERE else [q_of(me.at), r_of(me.at)],
        "held_by": [holder.name for holder in holders_of(melee, me)],
        "pinned": is_pinned(melee, me),
        "stunned": me.has(STUNNED),
        "conscious": me.conscious,
        "wields": wields(me),
        "out": melee.fate(me.index) or None,
        "on_top": me.on_top_of != NOBODY,
        "choked": is_choked(melee, me),
        "off_balance": me.has(OFF_BALANCE),
        "crippled": limb_names(me.crippled),
        "feinting": me.feint > 0,
        "fatigue": me.fatigue,
        "conditions": _conditions(me),
    }
    if me.sheet.powers:
        casting = me.power_state.casting
        published["casting"] = None if casting is None else casting.power.name
        published["used"] = list(me.power_state.used)
        published["reserve_spent"] = me.power_state.reserve_spent
    if me.sheet.ablative:
        published["dr_lost"] = sum(me.ablated)
    return published


def _conditions(me: Fighter) -> list[str]:
    """The names of the conditions. A modifier, a ward or a poison has its power's name."""
    names = [condition.name for condition in me.each_of(SHOWN)]
    if me.lasting:
        names += sorted({each.name for each in me.lasting if each.is_an_effect})
    casting = me.power_state.casting
    if casting is not None and me.active:
        names.append("holding a spell" if casting.held else "concentrating")
    return names


def wields(me: Fighter) -> list[str]:
    return [weapon.name for weapon in me.wielded]


def limb_names(mask: int) -> list[str]:
    return [name for name, bit in LIMBS.items() if mask & bit] if mask else []
