"""What to do with a foe who is pinned."""

from tussle.close_combat.engine.grappling.binding import BIND
from tussle.close_combat.engine.grappling.grapples import RELEASE
from tussle.close_combat.engine.manoeuvres.idling import PASS
from tussle.close_combat.engine.state.action import ONE_HAND, Action
from tussle.close_combat.engine.state.body import TORSO
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Kind
from tussle.close_combat.engine.state.hands import empty_hands
from tussle.close_combat.engine.state.holds import is_pinned, needed, pin_on
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.tactics.chooser import Chooser
from tussle.close_combat.engine.tactics.engaging import aimed, position_against
from tussle.close_combat.engine.tactics.targets import against, is_foe, legal
from tussle.close_combat.engine.tactics.weighing.leanings import is_animal, leaning_of
from tussle.close_combat.engine.verbs import is_legal


def keep_pinned(chooser: Chooser, melee: Melee, me: Fighter, foe: Fighter) -> Action:
    """He holds on for the count. But while the fight goes on elsewhere, a pin only ties him up."""
    merciful = leaning_of(me.sheet, foe.sheet).merciful
    action: Action | None = None
    if _holds_without_hands(me) and not merciful:
        action = _finish(chooser, melee, me, foe)
    elif _has_bonds(me) or not _is_the_last(melee, me, foe):
        if not empty_hands(melee, me):
            action = legal(melee, Action(RELEASE, foe.index, TORSO, ONE_HAND))
        if action is None and not merciful and not _has_bonds(me):
            action = _finish(chooser, melee, me, foe)
        action = action or bind(melee, me, foe)
    if action is None and foe.beaten and not _is_the_last(melee, me, foe):
        if not _can_tie_knots(me) or needed(pin_on(melee, me, foe)).unresisted:
            action = against(melee, RELEASE, foe)  # he will never be able to bind the foe
    return action or Action(PASS).so_as_to("hold on")


def bind(melee: Melee, me: Fighter, foe: Fighter) -> Action | None:
    return against(melee, BIND, foe) if _can_tie_knots(me) else None


def _holds_without_hands(me: Fighter) -> bool:
    return not me.sheet.hands or len(me.sheet.clasp) > 0


def _can_tie_knots(me: Fighter) -> bool:
    return me.sheet.hands != 0 and not is_animal(me.sheet)


def _has_bonds(me: Fighter) -> bool:
    return any(each.type.kind is Kind.BONDS for each in me.stowed) or any(
        each.type.kind is Kind.BONDS for each in me.wielded
    )


def _is_the_last(melee: Melee, me: Fighter, foe: Fighter) -> bool:
    if foe.sheet.orders.wanted_by == me.sheet.side:
        return True
    for other in melee.fighters:
        if other is not foe and is_foe(me, other) and not is_pinned(melee, other):
            return False
    return True


def _finish(chooser: Chooser, melee: Melee, me: Fighter, foe: Fighter) -> Action | None:
    position = position_against(chooser, melee, me, foe, 0)
    may_grab = _holds_without_hands(me)  # or it takes the hand that he freed
    for ranked in chooser.ranking(position, me, 0).actions:
        if ranked.verb.attack and (may_grab or not ranked.verb.grab):
            if is_legal(melee, action := aimed(ranked, me, foe)):
                return action
    return None
