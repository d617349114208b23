"""Tying up a beaten foe, so that nobody need hold him."""

from typing import Final, final

from tussle.close_combat.engine.grappling.grapples import OnHeldFoe
from tussle.close_combat.engine.mechanics.closing import close_in, grip_refusal
from tussle.close_combat.engine.mechanics.fates import put_out
from tussle.close_combat.engine.mechanics.gripping import let_go
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.fighter import BOUND, Fate, Fighter
from tussle.close_combat.engine.state.gear import Kind
from tussle.close_combat.engine.state.hands import empty_hands
from tussle.close_combat.engine.state.holds import holders_of, is_pinned
from tussle.close_combat.engine.state.melee import Melee
from tussle.core.referee import Referee


def bonds_of(me: Fighter, action: Action) -> str:
    """What he names; or else cuffs if he has them, and rope if not."""
    carried = [each.name for each in me.wielded + me.stowed if each.type.kind is Kind.BONDS]
    names = [action.item] if action.item else carried
    return "cuffs" if any("rope" not in name.lower() for name in names) else "rope"


def _has_a_hand(melee: Melee, me: Fighter) -> bool:
    in_hand = any(weapon.type.kind is Kind.BONDS for weapon in me.wielded)
    return in_hand or empty_hands(melee, me) != 0


@final
class Bind(OnHeldFoe):
    name = "bind"
    aliases: tuple[str, ...] = ("tie up", "tie", "cuff", "handcuff")
    rule = "binding"
    takes: tuple[str, ...] = ("bonds",)
    attack = False
    calm = True

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if foe.binding >= BOUND or foe.fate is Fate.BOUND or foe.fate is Fate.DEAD:
            return "There is no more need to bind {foe}."
        if foe.active and not is_pinned(melee, foe):
            return "{foe} must be pinned or unconscious, or have yielded."
        if not _has_a_hand(melee, me):
            return "{me} needs a free hand for that. Release one, or drop something."
        return grip_refusal(melee, me, foe, action)

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        close_in(ref, melee, me, foe, action, foe.at)
        bonds = bonds_of(me, action)
        foe.binding = min(BOUND, foe.binding - (-BOUND // melee.settings.binding[bonds]))
        if foe.binding < BOUND:
            ref.tell("{} works at binding {} with {}.", me, foe, bonds)
            return True
        if foe.active or foe.fate is Fate.YIELDED:
            put_out(ref, melee, foe, Fate.BOUND)
        else:
            ref.tell("{} is bound.", foe)
        for holder in holders_of(melee, foe):
            let_go(ref, melee, holder, foe)
        return True


BIND: Final = Bind()
