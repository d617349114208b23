"""Shots and throws from outside the foe's hex: refusals, modifiers and ammunition."""

from typing import Final

from tussle.close_combat.engine.mechanics.dropping import take_weapon
from tussle.close_combat.engine.mechanics.line_of_fire import line_of_fire, range_penalty
from tussle.close_combat.engine.mechanics.movement.closing import BESET
from tussle.close_combat.engine.mechanics.movement.leaving import is_beset
from tussle.close_combat.engine.mechanics.movement.routes import wall_between
from tussle.close_combat.engine.state.action import BRACED, ON_THE_MOVE, Action
from tussle.close_combat.engine.state.conditions import WEAPON_BRACED
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Attack, Kind, Missile, Motion, Weapon
from tussle.close_combat.engine.state.hands import weapon_for
from tussle.close_combat.engine.state.hexes import Hex, distance
from tussle.close_combat.engine.state.melee import Melee
from tussle.core.referee import Referee
from tussle.core.scores import Score

# The fewest projectiles that earn each +1 to hit. Past the last, each doubling earns another.
BURST_SIZES: Final[tuple[int, ...]] = (5, 9, 13, 17, 25, 50)
NOT_BRACEABLE: Final = "Only a gun or a crossbow can be braced."
_BRACEABLE: Final = (Kind.PISTOL, Kind.LONG_GUN, Kind.CROSSBOW)


def improvised_throws(me: Fighter) -> list[Attack]:
    """A throw for each thing in the fighter's hands that is not made for throwing."""
    throws = [weapon.type.improvised_throw for weapon in me.wielded]
    return [throw for throw in throws if throw is not None]


def sight_refusal(melee: Melee, me: Fighter, foe: Fighter, attack: Attack) -> str | None:
    """Why this missile cannot be pointed at the foe."""
    if is_beset(melee, me):
        return BESET
    by_strength = attack.missile is not None and attack.missile.by_strength
    if distance(me.at, foe.at) > (me.sheet.st if by_strength else attack.far):
        return "{foe} is out of range."
    return "A wall is in the line of fire." if wall_between(melee, me.at, foe.at) else None


def shots_refusal(melee: Melee, me: Fighter, attack: Attack, action: Action) -> str | None:
    missile = attack.missile
    if missile is None:
        return None
    if action.has(BRACED) and not can_be_braced(attack):
        return NOT_BRACEABLE
    if melee.strikes and me.index == melee.actor:
        return "A shot or a throw can only be the first strike of a turn."
    if action.shots > missile.rate:
        return "That is more shots than the weapon can fire in a turn."
    weapon = weapon_for(melee, me, attack)
    if weapon is not None and attack.motion is Motion.SHOT and action.shots > weapon.rounds:
        return "The weapon does not have that many rounds left."
    return None


def can_be_braced(attack: Attack) -> bool:
    return attack.weapon is not None and attack.weapon.kind in _BRACEABLE


def add_taking_aim(
    score: Score, me: Fighter, foe: Fighter, attack: Attack, action: Action, skill: int
) -> None:
    """The first turn of Aim gives the weapon's Accuracy, and each further turn gives 1."""
    if me.aim_at != foe.index or attack.missile is None or action.has(ON_THE_MOVE):
        return
    accuracy = me.sheet.edition.manoeuvres.accuracy(attack.missile, skill, distance(me.at, foe.at))
    score.add(accuracy + me.aim - 1, "aim", "aim")
    if (action.has(BRACED) or me.has(WEAPON_BRACED)) and can_be_braced(attack):
        score.add(1, "braced", "fourth-missiles")


def add_distance(score: Score, melee: Melee, me: Fighter, foe: Fighter) -> None:
    settings = melee.settings
    line = line_of_fire(melee, me.at, foe.at)
    score.add(range_penalty(melee, distance(me.at, foe.at)), "range", "missiles")
    score.add(foe.sheet.size, "size", "missiles")
    if line.covered:
        score.add(settings.cover_penalty, "cover", "cover")
    score.add(settings.figure_in_line * line.figures, "figures in the line", "cover")
    score.add(settings.stances[foe.posture.index].shot, "a low target", "postures")


def rapid_fire_bonus(projectiles: int) -> int:
    doublings = max(0, (projectiles // BURST_SIZES[-1]).bit_length() - 1)
    return len([size for size in BURST_SIZES if projectiles >= size]) + doublings


def most_shots(melee: Melee, me: Fighter, attack: Attack) -> int:
    """The most shots that can be fired this turn, given the rate and the rounds left."""
    weapon = weapon_for(melee, me, attack)
    rate = 1 if attack.missile is None else attack.missile.rate
    return rate if weapon is None else min(rate, weapon.rounds)


def add_snap_shot(score: Score, melee: Melee, me: Fighter, missile: Missile, target: int) -> None:
    if me.aim_at != target and score.value < missile.snap_shot:
        score.add(melee.settings.snap_shot, "snap shot", "missiles")


def is_spent_in_flight(me: Fighter, foe: Fighter, attack: Attack) -> bool:
    """Whether it is a missile that has gone far enough to do only half damage."""
    rules, missile = me.sheet.edition.manoeuvres, attack.missile
    return missile is not None and rules.is_spent(attack, missile, distance(me.at, foe.at))


def expend(
    ref: Referee, melee: Melee, me: Fighter, weapon: Weapon, attack: Attack, at: Hex, shots: int = 1
) -> None:
    """Each shot takes a round. A thrown weapon lies where it was thrown."""
    if attack.motion is Motion.SHOT:
        me.wield(weapon.with_fired(weapon.fired + min(shots, max(weapon.rounds, 1))))
    else:
        take_weapon(ref, melee, me, weapon)
        melee.lay_down(weapon, at)
