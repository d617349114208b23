"""The verbs use, dismiss, wake and burst bonds, and what a fleeing fighter may not do."""

from typing import Final, final

from tussle.close_combat.engine.manoeuvres.moving import APPROACH
from tussle.close_combat.engine.mechanics.contests import grip_strength
from tussle.close_combat.engine.mechanics.rolls import LOST, WON, quick_contest, success_roll
from tussle.close_combat.engine.powers.costs import usual_points
from tussle.close_combat.engine.powers.keeping import (
    drop_casting,
    kept_by,
    remove,
    stop_keeping,
)
from tussle.close_combat.engine.powers.using import Attempt
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.action import Action, Verb
from tussle.close_combat.engine.state.conditions import ENTANGLED, FLEEING, UNTIL_WOKEN
from tussle.close_combat.engine.state.fighter import NOBODY, Fate, Fighter
from tussle.close_combat.engine.state.hexes import NOWHERE, distance
from tussle.close_combat.engine.state.lasting import Kept
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.powers import power_events
from tussle.close_combat.engine.state.powers.records import Power, Target
from tussle.close_combat.engine.striking.aiming import AIM
from tussle.close_combat.engine.striking.waiting import WAIT
from tussle.core.errors import IllegalActionError
from tussle.core.game import GM
from tussle.core.referee import Referee

STRAINING: Final = success_roll("in the struggle with the bonds", "conditions", "contest")
_SUBJECTS_LISTED: Final = 3
_RADII_LISTED: Final = 4
_NO_SUCH_POWER: Final = "{me} has no such power."


def power_named(me: Fighter, name: str) -> Power | None:
    return me.sheet.power_named.get(name)


def attempt_at(melee: Melee, me: Fighter, action: Action) -> Attempt | None:
    power = power_named(me, action.item)
    return None if power is None else Attempt(melee, me, power, action)


def wants_a_foe(melee: Melee, action: Action) -> bool:
    """Whether the action uses a harmful power, and so needs a foe if it names no hex."""
    power = power_named(melee.fighters[melee.actor], action.item) if action.verb is USE else None
    if power is None or action.to != NOWHERE:
        return False
    return power.hostile and power.target is not Target.SELF


@final
class UsePower(Verb):
    """Its target may be a foe, a friend, a hex or nobody, so it is not `targeted` as blows are."""

    name = "use"
    aliases: tuple[str, ...] = ("cast",)
    group = "powers"
    rule = "powers"
    aim = "works"
    targeted = False
    calm = True

    def of(self, power: Power, target: int = NOBODY, points: int = 0, radius: int = 0) -> Action:
        action = Action(self, target).using(power.name)
        action.points, action.radius = points, radius
        return action

    def resumed(self, me: Fighter) -> Action | None:
        """The next turn's action with the spell that he has begun."""
        casting = me.power_state.casting
        if casting is None:
            return None
        action = self.of(casting.power, casting.target)
        action.to = casting.at
        return action

    def offers(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        """Each power on `foe` or, if that is the user, on the nearest few fighters who suit it."""
        actions: list[Action] = []
        for power in me.sheet.powers:
            if power.takes_an_action and foe is me:
                actions += [self.of(power, each) for each in self._subjects(melee, me, power)]
            elif power.takes_an_action and power.target is not Target.SELF:
                if power.hostile == (foe.team != me.team) or power.is_left_to_the_gm:
                    actions.append(self.of(power, foe.index))
        return actions

    def _subjects(self, melee: Melee, me: Fighter, power: Power) -> list[int]:
        if power.target is Target.SELF or (power.is_left_to_the_gm and not power.hostile):
            return [NOBODY]
        near: list[tuple[int, int]] = []
        for each in melee.fighters:
            is_foe = each.team != me.team
            is_here = each.active if is_foe else each.at != NOWHERE and each.fate is not Fate.DEAD
            if is_foe == power.hostile and is_here and each is not me:
                near.append((distance(me.at, each.at), each.index))
        others = [index for _, index in sorted(near)[:_SUBJECTS_LISTED]]
        return others if power.hostile or power.target is Target.CONE else [NOBODY, *others]

    def sizes(self, me: Fighter, action: Action) -> list[Action]:
        """The same use with other points, or with another radius."""
        power, others = power_named(me, action.item), list[Action]()
        if power is None:
            return others
        for points in usual_points(power)[::-1]:
            if points != (action.points or power.least_points):
                others.append(action.copy())
                others[-1].points = points
        if power.radius_is_chosen:
            for radius in range(1, _RADII_LISTED + 1):
                if radius != (action.radius or 1):
                    others.append(action.copy())
                    others[-1].radius = radius
        return others

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        attempt = attempt_at(melee, me, action)
        return _NO_SUCH_POWER if attempt is None else attempt.refusal()

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        attempt = attempt_at(melee, me, action)
        if attempt is None or not attempt.power.takes_an_action or attempt.aim == NOWHERE:
            raise IllegalActionError("That cannot be forced. Name a power, and someone present.")
        if not attempt.is_of_a_possible_size:
            raise IllegalActionError("That cannot be forced. Give a size that the power can have.")
        return attempt.carry_out(ref)


@final
class Dismiss(Verb):
    """End a power that he keeps on, or let go of one that he holds."""

    name = "dismiss"
    aliases: tuple[str, ...] = ("cancel",)
    group = "powers"
    rule = "upkeep"
    targeted = False
    attack = False
    free = True
    while_pinned = True

    def _names(self, melee: Melee, me: Fighter) -> list[str]:
        casting = me.power_state.casting
        names = [kept.power.name for kept in kept_by(melee, me) if kept.power.is_kept_on]
        return names if casting is None else [casting.power.name, *names]

    def offers(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        return self.for_each(names) if (names := self._names(melee, me)) else []

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if action.item not in self._names(melee, me):
            return "{me} is neither keeping that on nor holding it."
        if _is_in_hand(me, action) or _kept_as_named(melee, me, foe, action):
            return None
        return "{me} is not keeping that on there. To end it everywhere, name no fighter or hex."

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        ref.report(power_events.DISMISSES, me, thing=action.item)
        if _is_in_hand(me, action):
            drop_casting(Referee(), me)
            return True
        for kept in _kept_as_named(melee, me, foe, action):
            stop_keeping(ref if kept.subjects else Referee(), melee, me, kept)
        return True


def _is_in_hand(me: Fighter, action: Action) -> bool:
    """Whether a dismissal means the power that he is casting or holding."""
    casting = me.power_state.casting
    return action.is_unaimed and casting is not None and casting.power.name == action.item


def _kept_as_named(melee: Melee, me: Fighter, whom: Fighter, action: Action) -> list[Kept]:
    """The castings that a dismissal ends: those on its fighter or its hex, or else them all."""
    castings = [kept for kept in kept_by(melee, me) if kept.power.name == action.item]
    if action.is_unaimed:
        return castings
    place = action.to if action.target == NOBODY else whom.at
    return [kept for kept in castings if action.target in kept.subjects or kept.spans(place)]


@final
class Wake(Verb):
    """Shake someone who is asleep or dazed, who is usually a friend."""

    name = "wake"
    aliases: tuple[str, ...] = ("rouse", "wake up")
    group = "powers"
    rule = "conditions"
    attack = False
    calm = True

    def usual_target(self, melee: Melee, me: Fighter) -> Fighter | None:
        sleepers = self.sleepers(melee, me)
        return sleepers[0] if len(sleepers) == 1 else None

    def sleepers(self, melee: Melee, me: Fighter) -> list[Fighter]:
        """His friends who are asleep or dazed."""
        return [each for each in melee.fighters if each.has(UNTIL_WOKEN) and each.team == me.team]

    def offers(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        return [Action(self, foe.index)] if foe.has(UNTIL_WOKEN) else []

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if not foe.has(UNTIL_WOKEN):
            return "{foe} is neither asleep nor dazed."
        return "{foe} is out of reach." if distance(me.at, foe.at) > 1 else None

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        ref.report(power_events.ROUSES, me, foe)
        ref.report(events.WAKES, foe)
        foe.lose(UNTIL_WOKEN)
        return True


@final
class BurstBonds(Verb):
    """A Quick Contest of his ST against the strongest binding, which ends them all."""

    name = "burst bonds"
    aliases: tuple[str, ...] = ("break bonds",)
    group = "powers"
    rule = "conditions"
    aim = "gets free"
    targeted = False
    attack = False

    def offers(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        return [Action(self)] if me.has(ENTANGLED) else []

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        return None if me.has(ENTANGLED) else "{me} is not bound."

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        ref.report(power_events.STRAINS, me)
        bonds = me.records_of(ENTANGLED)
        st, by = max([(each.amount, each.by) for each in bonds], default=(0, NOBODY))
        theirs = ref.score(STRAINING, GM if by == NOBODY else melee.names[by], st, "the bonds' ST")
        if quick_contest(ref, grip_strength(ref, STRAINING, me), theirs, LOST) != WON:
            ref.report(power_events.STAYS_BOUND, me)
            return False
        ref.report(power_events.BURSTS_BONDS, me)
        remove(Referee(), me, bonds)
        me.lose(ENTANGLED)
        return True


USE: Final = UsePower()
DISMISS: Final = Dismiss()
WAKE: Final = Wake()
BURST_BONDS: Final = BurstBonds()


def feared_by(melee: Melee, me: Fighter) -> Fighter | None:
    """Whoever set the fighter fleeing with a power, if he is still on the field."""
    for lasting in me.lasting:
        if lasting.condition is FLEEING and lasting.by not in (NOBODY, me.index):
            if melee.fighters[lasting.by].at != NOWHERE:
                return melee.fighters[lasting.by]
    return None


def fear_refusal(melee: Melee, me: Fighter, action: Action) -> str | None:
    """One who is fleeing may struggle to get away, but not fight or go toward what he fears."""
    verb, feared = action.verb, feared_by(melee, me)
    fights = verb.attack and not verb.while_pinned and verb.group != "movement"
    nearer = False
    if feared is not None and action.to != NOWHERE:
        nearer = distance(action.to, feared.at) < distance(me.at, feared.at)
    if fights or nearer or verb is APPROACH or verb is WAIT or verb is AIM:
        return "{me} is fleeing, and can only try to get away."
    return None
