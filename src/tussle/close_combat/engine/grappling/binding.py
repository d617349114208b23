"""Tying up a beaten foe, so that nobody need hold him."""

from typing import Final, final

from tussle.close_combat.engine.grappling.grapples import OnHeldFoe
from tussle.close_combat.engine.mechanics.gripping import let_go
from tussle.close_combat.engine.mechanics.movement.closing import close_in, grip_refusal
from tussle.close_combat.engine.mechanics.wounding.fates import put_out
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.fighter import BOUND, Fate, Fighter
from tussle.close_combat.engine.state.gear import Kind
from tussle.close_combat.engine.state.hands import empty_hands
from tussle.close_combat.engine.state.hexes import distance
from tussle.close_combat.engine.state.holds import holders_of, is_pinned
from tussle.close_combat.engine.state.melee import Melee
from tussle.core.errors import IllegalActionError
from tussle.core.referee import Referee


def bonds_of(me: Fighter, action: Action) -> str:
    """The bonds that the action names, or else cuffs if the fighter has them, or else rope."""
    carried = [each.name for each in me.wielded + me.stowed if each.type.kind is Kind.BONDS]
    names = [action.item] if action.item else carried
    return "cuffs" if any("rope" not in name.lower() for name in names) else "rope"


def _has_a_hand(melee: Melee, me: Fighter) -> bool:
    in_hand = any(weapon.type.kind is Kind.BONDS for weapon in me.wielded)
    return in_hand or empty_hands(melee, me) != 0


def binding_refusal(melee: Melee, foe: Fighter) -> str | None:
    """Why nobody can bind this fighter, or need do so."""
    if foe.fate is Fate.FLED:
        return "{foe} has fled."
    if foe.binding >= BOUND or foe.fate is Fate.BOUND or foe.fate is Fate.DEAD:
        return "There is no more need to bind {foe}."
    if foe.resists and not is_pinned(melee, foe):
        return "{foe} must be pinned or unconscious, or have yielded."
    return None


def captor_of(melee: Melee, foe: Fighter) -> Fighter | None:
    """After the fight, the nearest fighter of another side who is free and has a sound hand."""
    able = [
        each
        for each in melee.fighters
        if each.team != foe.team
        and each.active
        and each.sheet.hands & ~each.crippled
        and not is_pinned(melee, each)
    ]
    return min(able, key=lambda each: distance(each.at, foe.at)) if able else None


def tie_up(ref: Referee, melee: Melee, foe: Fighter) -> None:
    """Finish the binding. The foe is out of the fight, and his holders let go."""
    foe.binding = BOUND
    if foe.active or foe.fate is Fate.YIELDED:
        put_out(ref, melee, foe, Fate.BOUND)
    for holder in holders_of(melee, foe):
        let_go(ref, melee, holder, foe)


@final
class Bind(OnHeldFoe):
    name = "bind"
    aliases: tuple[str, ...] = ("tie up", "tie", "cuff", "handcuff")
    rule = "binding"
    takes: tuple[str, ...] = ("bonds",)
    attack = False
    calm = True

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if (refusal := binding_refusal(melee, foe)) is not None:
            return refusal
        if not _has_a_hand(melee, me):
            return "{me} needs a free hand for that. Release one, or drop something."
        return grip_refusal(melee, me, foe, action)

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        if foe.resists and not is_pinned(melee, foe):
            raise IllegalActionError(
                f"That cannot be forced. Pin {foe}, or set the status to bound."
            )
        close_in(ref, melee, me, foe, foe.at)
        bonds = bonds_of(me, action)
        foe.binding = min(BOUND, foe.binding - (-BOUND // melee.settings.binding[bonds]))
        if foe.binding < BOUND:
            ref.report(events.BINDING, me, foe, bonds)
            return True
        ref.report(events.BINDS, me, foe)
        tie_up(ref, melee, foe)
        return True


BIND: Final = Bind()
