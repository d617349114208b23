"""The ways to do nothing, or to give up."""

from typing import Final, final

from tussle.close_combat.engine.mechanics.movement.leaving import HELD, hangers_on, is_held_fast
from tussle.close_combat.engine.mechanics.wounding.fates import put_out
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.action import ONLY_FOURTH, Action, Verb
from tussle.close_combat.engine.state.conditions import ALL_OUT_DEFENDING, INCREASED_DEFENCES
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.hexes import distance
from tussle.close_combat.engine.state.holds import held_foe, is_pinned, pin_on
from tussle.close_combat.engine.state.melee import Melee
from tussle.core.referee import Referee

NOT_IN_CLOSE_COMBAT: Final = "Nobody can do that in close combat. To do nothing, pass."


class Idle(Verb):
    """A verb with no target, which neither attacks nor moves."""

    group = "other"
    rule = "manoeuvres"
    targeted = False
    attack = False


@final
class Pass(Idle):
    name = "pass"
    aliases: tuple[str, ...] = ("do nothing", "hold on")
    while_pinned = True

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        if ref.explains and (held := held_foe(melee, me)) is not None:
            ref.report(
                events.KEEPS_PINNED if pin_on(melee, me, held) else events.HOLDS_ON, me, held
            )
        elif ref.explains:
            idles = events.STEADIES if melee.steadying else events.PASSES
            ref.report(events.LIES_PINNED if is_pinned(melee, me) else idles, me)
        return True


@final
class Deliberate(Idle):
    """A manoeuvre that needs concentration. It spends the turn, and the GM adds its effect."""

    calm = True

    def __init__(self, name: str) -> None:
        self.name = name

    def offers(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        needed = self is CONCENTRATE and me.power_state.keeps_by_concentration
        is_listed = needed or melee.in_close_combat(me)
        return [Action(self)] if is_listed and self in deliberations_of(me) else []

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        return NOT_IN_CLOSE_COMBAT if melee.in_close_combat(me) else None

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        ref.report(events.DELIBERATES, me, thing=self.name)
        if not me.power_state.keeps_by_concentration:
            ref.report(events.LEFT_TO_THE_GM)
        return True


@final
class Done(Idle):
    """Forgo the rest of the turn's strikes."""

    name = "done"
    aliases: tuple[str, ...] = ("end turn",)
    rule = "extra-attack"

    def offers(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        return [Action(self)] if melee.strikes else []

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        return None if melee.strikes else "{me} has not begun an attack. To do nothing, pass."

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        ref.report(events.STOPS_ATTACKING, me)
        return True


@final
class Defend(Idle):
    """All-Out Defense: until the next turn, two defences against each attack, or a bonus to one."""

    name = "defend"
    aliases: tuple[str, ...] = ("all-out defence", "all-out defend")
    rule = "all-out-defence"
    takes: tuple[str, ...] = ("defence",)
    calm = True

    def offers(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        actions = [Action(self)]
        if melee.settings.edition.manoeuvres.increased_defence:
            for defence in INCREASED_DEFENCES:
                actions.append(Action(self))
                actions[-1].mode = defence
        return actions

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if action.mode and not melee.settings.edition.manoeuvres.increased_defence:
            return ONLY_FOURTH
        if action.mode == "block" and not me.shield:
            return "{me} has no shield to block with."
        return NOT_IN_CLOSE_COMBAT if melee.in_close_combat(me) else None

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        ref.report(events.DEFENDS_BY if action.mode else events.DEFENDS, me, thing=action.mode)
        me.gain(INCREASED_DEFENCES[action.mode] if action.mode else ALL_OUT_DEFENDING)
        me.lose_aim()
        return True


@final
class Yield(Idle):
    name = "yield"
    aliases: tuple[str, ...] = ("surrender",)
    rule = "ending"
    while_pinned = True

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        put_out(ref, melee, me, Fate.YIELDED)
        return True


@final
class Flee(Idle):
    name = "flee"
    moves = True
    calm = True
    rule = "ending"

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if is_held_fast(melee, me):
            return HELD
        if not me.posture.upright:
            return "{me} must get up to flee."
        nuisances = hangers_on(melee, me)
        for other in [each for each in melee.fighters if each not in nuisances]:
            if other.team != me.team and other.active and distance(me.at, other.at) <= 1:
                return "{me} must first get more than a hex away from every foe."
        return None

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        put_out(ref, melee, me, Fate.FLED)
        return True


PASS: Final = Pass()
DONE: Final = Done()
DEFEND: Final = Defend()
YIELD: Final = Yield()
FLEE: Final = Flee()
CONCENTRATE: Final = Deliberate("concentrate")
DELIBERATIONS: Final[list[Verb]] = [CONCENTRATE, Deliberate("scan")]


def deliberations_of(me: Fighter) -> list[Verb]:
    """In the middle of a spell, "concentrate" means going on with it, which is another verb."""
    is_casting = me.power_state.is_casting
    return [each for each in DELIBERATIONS if not (is_casting and each is CONCENTRATE)]
