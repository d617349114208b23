"""Whether a fighter may leave his hex, and who goes with him."""

from typing import Final

from tussle.close_combat.engine.state.body import SITTING
from tussle.close_combat.engine.state.conditions import ENTANGLED
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import Direction, hexsides_between
from tussle.close_combat.engine.state.holds import hold_on, holders_of, is_held, is_nuisance
from tussle.close_combat.engine.state.melee import Melee

HELD: Final = "{me} is held, and cannot leave the hex without breaking free."
HOLDING_A_PIN: Final = "{me} must stay and hold the pin. To do anything elsewhere, release first."
SEATED: Final = "{me} cannot move while sitting."
BOUND_FAST: Final = "{me} is bound, and cannot leave the hex. To struggle, say: burst bonds."
STEPPED: Final = "{me} has taken a step this turn."


def hangers_on(melee: Melee, me: Fighter) -> list[Fighter]:
    """Everyone whom a fighter must drag along if he chooses to leave his hex.

    They are his holders, and everyone joined to those by holds. He lets go of anyone else.
    """
    return _joined_to(melee, holders_of(melee, me), me)


def tangled_with(melee: Melee, me: Fighter, partner: Fighter | None = None) -> list[Fighter]:
    """Everyone who is joined to a fighter by holds, and so goes along if he is knocked away.

    A `partner` is being knocked away too, and is left out, with those joined only through him.
    """
    return _joined_to(melee, [me], partner)[1:] if me.company and melee.holds else []


def _joined_to(melee: Melee, party: list[Fighter], apart_from: Fighter | None) -> list[Fighter]:
    for member in party:
        for hold in melee.holds:
            if hold.on is member or hold.by is member:
                other = hold.by if hold.on is member else hold.on
                if other is not apart_from and other not in party:
                    party.append(other)
    return party


def anchor_among(party: list[Fighter], me: Fighter) -> Fighter | None:
    """The first of `party` who is more than a nuisance, and so keeps the fighter in place."""
    for other in party:
        if not is_nuisance(other, me):
            return other
    return None


def is_held_fast(melee: Melee, me: Fighter) -> bool:
    """Whether the fighter is held by someone who is more than a nuisance."""
    return is_held(melee, me) and anchor_among(hangers_on(melee, me), me) is not None


def may_give_ground(melee: Melee, me: Fighter, attacker: Fighter) -> bool:
    """Whether holds allow a retreat. A nuisance that hangs on cannot be retreated from."""
    if is_pinning(melee, me) or me.has(ENTANGLED):
        return False
    if not is_held(melee, me):
        return True
    return not is_held_fast(melee, me) and attacker not in hangers_on(melee, me)


def is_pinning(melee: Melee, me: Fighter) -> bool:
    """Whether the fighter is pinning a foe who is still in the fight."""
    if not me.company:
        return False
    return any(hold.pin and hold.by is me and hold.on.active for hold in melee.holds)


def leaving_refusal(melee: Melee, me: Fighter, drags: bool = False) -> str | None:
    """Why the fighter cannot leave his hex. With `drags`, he may take along anyone no stronger."""
    if me.posture is SITTING:
        return SEATED
    if me.has(ENTANGLED):
        return BOUND_FAST
    if is_pinning(melee, me):
        return HOLDING_A_PIN
    if is_held(melee, me):
        for holder in hangers_on(melee, me):
            if not is_nuisance(holder, me) and not (drags and me.lift >= holder.lift):
                return HELD
    return None


def moving_refusal(melee: Melee, me: Fighter, drags: bool = False) -> str | None:
    """Why the fighter cannot take a Move manoeuvre, which must be his whole turn."""
    if melee.stepped:
        return "A Move takes the whole turn, and {me} has taken a step in this one."
    return leaving_refusal(melee, me, drags)


def may_leave_by(melee: Melee, me: Fighter, direction: Direction) -> bool:
    """A fighter can leave a close combat only by the three hexes next to his own half."""
    if hexsides_between(me.half, direction) <= 1 or not melee.in_close_combat(me):
        return True
    foes = melee.foes_in(me.at, me)
    return all(is_nuisance(foe, me) and hold_on(melee, foe, me) is not None for foe in foes)


def is_beset(melee: Melee, me: Fighter) -> bool:
    """Whether a foe in the fighter's hex, other than a nuisance, stops him striking out of it."""
    if not melee.in_close_combat(me):
        return False
    return any(not is_nuisance(foe, me) for foe in melee.foes_in(me.at, me))


def burden(melee: Melee, me: Fighter) -> int:
    """The levels of encumbrance added by those who hold the fighter: at least 1, if any do."""
    if not is_held(melee, me):
        return 0
    load, scores = me.sheet.load, melee.settings.edition.scores
    before = scores.encumbrance(me.sheet.lift, load)
    for holder in hangers_on(melee, me):
        load += holder.sheet.mass
    return max(1, scores.encumbrance(me.sheet.lift, load) - before)
