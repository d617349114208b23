"""The Wait: striking the first foe in reach or in view who arrives, moves or attacks."""

from typing import Final, final

from tussle.close_combat.engine.manoeuvres.idling import NOT_IN_CLOSE_COMBAT, Idle
from tussle.close_combat.engine.mechanics.movement.routes import wall_between
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.conditions import (
    BACKING_OFF,
    EDGING_IN,
    OFF_BALANCE,
    REELING,
    WAITING,
)
from tussle.close_combat.engine.state.fighter import Fighter, attacks_of, longest_reach
from tussle.close_combat.engine.state.hexes import Arc, Hex, arc, bearing, distance
from tussle.close_combat.engine.state.melee import Melee, Situation, Watch
from tussle.close_combat.engine.state.threat import as_seen
from tussle.close_combat.engine.striking.attacks import (
    ATTACK,
    BITE,
    KICK,
    KNEE,
    PUNCH,
    SHOOT,
    THROW_WEAPON,
)
from tussle.core.referee import Decision, Referee

SPRING: Final = Decision("wait", "What does {who}, who is waiting, strike with?", "wait")
_HOLD_BACK: Final = "nothing"


def _shooting_range(me: Fighter) -> int:
    return max([-1] + [attack.far for attack in attacks_of(me) if attack.missile is not None])


def _can_shoot(melee: Melee, me: Fighter, place: Hex) -> bool:
    return distance(me.at, place) <= _shooting_range(me) and not wall_between(melee, me.at, place)


def _faces(me: Fighter, place: Hex) -> bool:
    return as_seen(me, arc(me.facing, bearing(me.at, place, me.facing))) is not Arc.REAR


def _is_made_to_throw(me: Fighter, item: str) -> bool:
    """Whether the weapon is made for throwing. A Wait offers no other throws."""
    return any(each.name == item and each.type.improvised_throw is None for each in me.wielded)


def openings(melee: Melee, me: Fighter, foe: Fighter) -> dict[str, Action]:
    """The strikes that the fighter can make without a step, by the words for them."""
    found: dict[str, Action] = {}
    for verb in [SHOOT, ATTACK, BITE, PUNCH, KICK, KNEE, THROW_WEAPON]:
        if verb.name in melee.settings.forbidden:
            continue
        for action in verb.forms(melee, me, foe):
            if verb is THROW_WEAPON and not _is_made_to_throw(me, action.item):
                continue
            if verb.refusal(melee, me, foe, action) is None:
                thrown = "throw " if verb is THROW_WEAPON else ""
                how = f"{action.shots} shots" if action.shots > 1 else action.mode
                found[f"{thrown}{action.item or verb.name} {how}".strip()] = action
    return found


@final
class Opening(Situation):
    """A waiting fighter's chance, and the strikes that he could take it with."""

    def __init__(self, melee: Melee, me: Fighter, foe: Fighter, strikes: dict[str, Action]) -> None:
        super().__init__(melee, me, foe)
        self.strikes: Final = strikes


@final
class WatchForFoes(Watch):
    def draws(self, melee: Melee, waiter: Fighter, was: Hex, now: Hex) -> bool:
        """A foe who is already in reach or in view triggers a Wait once, as he starts to move."""
        if waiter.has(REELING) or waiter.has(OFF_BALANCE) or melee.in_close_combat(waiter):
            return False
        if not _faces(waiter, was if now == waiter.at else now):
            return False
        appears, gap = was == now or not _faces(waiter, was), distance(waiter.at, now)
        if gap <= max(1, longest_reach(waiter)) and (appears or gap < distance(waiter.at, was)):
            return True
        return _can_shoot(melee, waiter, now) and (appears or not _can_shoot(melee, waiter, was))

    def spring(self, ref: Referee, melee: Melee, waiter: Fighter, foe: Fighter) -> None:
        """Offer the waiting fighter his strike. If he declines, he is still waiting."""
        found = openings(melee, waiter, foe)
        choice = Opening(melee, waiter, foe, found).decide(ref, SPRING, (*found, _HOLD_BACK))
        if choice != _HOLD_BACK:
            ref.report(events.SPRINGS, waiter)
            action = found[choice]
            waiter.shock = waiter.waiting_shock
            action.verb.perform(ref, melee, waiter, foe, action)
            waiter.shock = 0
            waiter.stop_waiting()
            waiter.lose_aim()


@final
class Wait(Idle):
    name = "wait"
    rule = "wait"
    calm = True

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if melee.steadying:
            return "{me} is off balance, and cannot attack this turn."
        return NOT_IN_CLOSE_COMBAT if melee.in_close_combat(me) else None

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        """The blow is this turn's attack, so it keeps this turn's shock and last turn's feint."""
        ref.report(events.WAITS, me)
        me.gain(WAITING)
        if melee.moved:
            me.gain(EDGING_IN if arc(me.facing, me.heading) is Arc.FRONT else BACKING_OFF)
        me.waiting_shock = me.shock
        me.feint, me.feint_on = melee.feint, melee.feint_on
        return True


WATCH: Final = WatchForFoes()
WAIT: Final = Wait()
