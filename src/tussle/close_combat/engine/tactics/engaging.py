"""From the chooser's ranking against one foe to an action that is legal in the real fight."""

from typing import Final

from mypy_extensions import i64

from tussle.close_combat.engine.grappling.grapples import SECOND_HAND
from tussle.close_combat.engine.grappling.pins import PIN, pinning
from tussle.close_combat.engine.grappling.takedowns import TAKEDOWN, TakedownContest
from tussle.close_combat.engine.manoeuvres.moving import STEP
from tussle.close_combat.engine.mechanics.line_of_fire import line_of_fire
from tussle.close_combat.engine.mechanics.teams import can_help
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.hands import free_grip
from tussle.close_combat.engine.state.hexes import bearing
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.tactics.chooser import Chooser, own_attack
from tussle.close_combat.engine.tactics.targets import against, steps_between
from tussle.close_combat.engine.tactics.weighing import facts
from tussle.close_combat.engine.tactics.weighing.figures import FOE, ME
from tussle.close_combat.engine.tactics.weighing.leanings import leaning_of
from tussle.close_combat.engine.tactics.weighing.positions import Position, Ranking
from tussle.close_combat.engine.tactics.weighing.sketches import AHEAD
from tussle.close_combat.engine.verbs import is_legal

_NEEDS_NO_HELP: Final = 4  # a lead in a contest


def position_against(
    chooser: Chooser, melee: Melee, me: Fighter, foe: Fighter, moment: i64
) -> Position:
    """The two of them, with what the rest of the field adds: obstacles to a shot, and help."""
    gap: i64 = steps_between(melee, me, foe)
    state: i64 = 0
    pairing = chooser.pairing_at(melee, me, foe, gap)
    sights = pairing.me.shoots if chooser.crowd else pairing.me.has_a_missile
    if gap > 1 and sights and not pairing.me.loading:
        line = line_of_fire(melee, me.at, foe.at)
        if line.blocked or line.figures:
            moment |= facts.SCREENED
        elif line.covered:
            state = facts.COVERED
    elif gap <= 1 and pairing.leaning.merciful and _has_help(melee, me, foe):
        state = facts.HELPED
    return chooser.position(melee, pairing, me, foe, gap, moment, state)


def _has_help(melee: Melee, me: Fighter, foe: Fighter) -> bool:
    return any(can_help(melee, each, me, foe) for each in melee.fighters)


def first_legal(melee: Melee, me: Fighter, foe: Fighter, ranking: Ranking) -> Action | None:
    for ranked in ranking.actions:
        action = aimed(ranked, me, foe)
        if action.helpers:
            action.helpers = ()  # the real ones are called below, if he needs them
        if action.verb is STEP and me.company > 1 and len(melee.fighters_in(me.at)) > 2:
            continue  # he could not strike back into a friend's close combat
        if is_legal(melee, action):
            return (
                _with_a_better_grip(melee, me, foe, action)
                if action.verb.group == "holds"
                else action
            )
    return None


def aimed(ranked: Action, me: Fighter, foe: Fighter) -> Action:
    action = ranked.copy()
    action.target = (
        foe.index if action.target == FOE else me.index if action.target == ME else NOBODY
    )
    if action.direction == AHEAD:
        action.direction = bearing(me.at, foe.at, me.facing)
    if action.attack is not None:
        action.attack = own_attack(me, action.attack)
    if action.shots > 1:
        for weapon in me.wielded:
            if weapon.name == action.item:
                action.shots = max(1, min(action.shots, weapon.rounds))
    return action


def _with_a_better_grip(melee: Melee, me: Fighter, foe: Fighter, action: Action) -> Action:
    """A second hand costs nothing. Allies give up their turns, so he calls them only at need."""
    if not action.verb.attack:
        return action
    if me.at == foe.at and free_grip(melee, me) and not action.verb.grab:
        if (second := against(melee, SECOND_HAND, foe)) is not None:
            return second
    pins = action.verb is PIN
    piles_on = (pins or action.verb is TAKEDOWN) and leaning_of(me.sheet, foe.sheet).merciful
    if piles_on and _has_help(melee, me, foe):
        alone = pinning(melee, [me], foe) if pins else TakedownContest(melee, [me], foe)
        together = PIN.together(melee, me, foe) if pins else TAKEDOWN.together(melee, me, foe)
        together.manner = action.manner
        if alone.lead(me) < _NEEDS_NO_HELP and is_legal(melee, together):
            return together
    return action
