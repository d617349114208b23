"""Options that cost an attack some of its score: when each is allowed, and its modifier.

They are the Deceptive Attack, the Rapid Strike, two weapons at once and the Move and Attack.
"""

from typing import Final

from tussle.close_combat.engine.mechanics.blows import level_of
from tussle.close_combat.engine.mechanics.movement.leaving import moving_refusal
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.action import (
    ALL_OUT_OPTIONS,
    ANY_ALL_OUT,
    BRACED,
    DECEPTIVE,
    DOUBLED,
    EVADE,
    FEINTING,
    ON_THE_MOVE,
    RAPID,
    STEP_IN,
    STEP_OUT,
    STRONG,
    TWICE,
    TWO_WEAPONS,
    Action,
)
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter, attacks_of
from tussle.close_combat.engine.state.gear import Attack, Motion, Weapon
from tussle.close_combat.engine.state.hands import weapon_for
from tussle.close_combat.engine.state.hexes import NOWHERE, Hex, distance
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.traits import TRAINED_BY_A_MASTER, WEAPON_MASTER
from tussle.close_combat.engine.striking.missiles import NOT_BRACEABLE
from tussle.core.referee import Referee
from tussle.core.scores import Score

LEAST_DECEPTIVE: Final = 10  # the lowest score that a Deceptive Attack may leave
PER_DECEPTION: Final = -2
NOT_INTO_THE_HEX: Final = "A Move and Attack is a Move, so it cannot strike in a foe's hex."
_OPTIONS: Final = DECEPTIVE | DOUBLED | ON_THE_MOVE
_RAPID_STRIKE: Final = -6
_TWO_WEAPONS: Final = -4
_BLOW_ON_THE_MOVE: Final = -4
_MOST_ON_THE_MOVE: Final = 9
_SHOT_ON_THE_MOVE: Final = -2
_NOT_FOR_MISSILES: Final = ANY_ALL_OUT | _OPTIONS


def is_on_the_move(melee: Melee, me: Fighter, action: Action) -> bool:
    """A Move and Attack is declared with the turn's first strike, and holds for the rest."""
    return action.has(ON_THE_MOVE) or (me.index == melee.actor and melee.manner & ON_THE_MOVE != 0)


def other_weapon(melee: Melee, me: Fighter, attack: Attack) -> Weapon | None:
    """The weapon that strikes second in an attack with two."""
    first = weapon_for(melee, me, attack)
    for weapon in me.wielded:
        if first is not None and weapon is not first and weapon.type.attacks:
            return weapon
    return None


def options_refusal(melee: Melee, me: Fighter, action: Action, attack: Attack) -> str | None:
    """Why the options of this action do not go together, or with this attack."""
    if action.to != NOWHERE and not action.has(ON_THE_MOVE):
        return "To go to a hex and attack from there, add: on the move."
    if action.second_target != NOBODY and not action.has(DOUBLED | TWICE):
        return "One blow has one target. Name one foe, or strike more than once."
    if not action.manner:
        return None
    if action.manner & ALL_OUT_OPTIONS not in (0, TWICE, STRONG, FEINTING):
        return "Pick one kind of All-Out Attack: twice, for damage, or after a feint."
    if attack.missile is not None:
        allowed = melee.settings.edition.manoeuvres.missile_manners
        if action.manner & _NOT_FOR_MISSILES & ~allowed:
            return (
                "That option is for blows only."
                if allowed
                else "A shot or a throw cannot be all-out."
            )
    elif action.has(BRACED):
        return NOT_BRACEABLE
    if action.has(DOUBLED):
        if action.manner & DOUBLED == DOUBLED or melee.manner & DOUBLED:
            return "Only one strike in a turn can be rapid or with two weapons, and not both."
        if action.has(TWO_WEAPONS) and other_weapon(melee, me, attack) is None:
            return "{me} needs a weapon in each of two hands for that."
    return _moving_refusal(melee, me, action) if is_on_the_move(melee, me, action) else None


def _moving_refusal(melee: Melee, me: Fighter, action: Action) -> str | None:
    if action.has(ANY_ALL_OUT | RAPID | DECEPTIVE):
        return "An attack on the move cannot also be all-out, rapid or deceptive."
    if not action.has(ON_THE_MOVE):
        return None
    if melee.strikes:
        return "A Move and Attack is declared with the first strike, and holds for the rest."
    if melee.in_close_combat(me) or action.has(STEP_IN | STEP_OUT | EVADE):
        return NOT_INTO_THE_HEX
    return moving_refusal(melee, me)


def deception_refusal(action: Action, to_hit: Score) -> str | None:
    if action.deception and to_hit.value < LEAST_DECEPTIVE:
        return "A Deceptive Attack cannot take {me}'s score below 10."
    return None


def add_options(score: Score, melee: Melee, me: Fighter, attack: Attack, action: Action) -> None:
    """Add the rows of the action's options. The limit of a blow on the move must come last."""
    score.add(PER_DECEPTION * action.deception, "Deceptive Attack", "deceptive-attack")
    if action.has(RAPID):
        score.add(_RAPID_STRIKE, "Rapid Strike", "rapid-strike")
        for mastery in (WEAPON_MASTER, TRAINED_BY_A_MASTER):
            if me.sheet.has(mastery):
                score.add(-_RAPID_STRIKE // 2, mastery.title, "rapid-strike")
                break
    if action.has(TWO_WEAPONS):
        score.add(_TWO_WEAPONS, "two weapons", "two-weapons")
        if (technique := me.sheet.techniques.get("dual weapon attack")) is not None:
            bought = technique.level - (level_of(me, attack) + _TWO_WEAPONS)
            score.add(max(0, min(bought, -_TWO_WEAPONS)), "Dual-Weapon Attack", "two-weapons")
    if not is_on_the_move(melee, me, action):
        return
    if attack.missile is not None:
        score.add(min(_SHOT_ON_THE_MOVE, attack.missile.bulk), "on the move", "move-and-attack")
    else:
        score.add(_BLOW_ON_THE_MOVE, "on the move", "move-and-attack")
        score.cap(_MOST_ON_THE_MOVE, "the limit on the move", "move-and-attack")


def meets_two_weapons(action: Action) -> bool:
    """Whether one foe must defend against both weapons."""
    return action.has(TWO_WEAPONS) and action.second_target in (NOBODY, action.target)


def report_options(ref: Referee, me: Fighter, action: Action) -> None:
    if action.has(DOUBLED):
        ref.report(events.STRIKES_RAPIDLY if action.has(RAPID) else events.USES_TWO_WEAPONS, me)
    elif action.deception:
        ref.report(events.DECEIVES, me)


def further_blows(melee: Melee, me: Fighter, action: Action, attack: Attack) -> tuple[Action, ...]:
    """The blows or single shots that follow the action's first, each as an action of its own."""
    if action.shots == 1 and not action.has(DOUBLED | TWICE):
        return ()
    blows: list[Action] = []
    if action.shots > 1 and not attack.rapid:
        for _ in range(action.shots - 1):
            blows.append(action.copy())
            blows[-1].shots = 1
    if action.has(DOUBLED):
        blows.append(action.copy())
        other = other_weapon(melee, me, attack) if action.has(TWO_WEAPONS) else None
        if other is not None:
            second = blows[-1].using(other.name)
            second.hand, second.attack = other.hands, None
            second.shots = max(1, min(action.shots, other.rounds))
            if other.type is not attack.weapon:
                second.mode, second.shots = "", 1
    if action.has(TWICE):
        blows.append(action.copy())
        blows[-1].manner &= ~DOUBLED
    for blow in blows:
        blow.to = NOWHERE
    if blows and action.second_target != NOBODY:
        blows[-1].second_target, blows[-1].target = action.target, action.second_target
    return tuple(blows)


def second_target_refusal(melee: Melee, me: Fighter, action: Action, spot: Hex) -> str | None:
    second = melee.fighters[action.second_target]
    reach = max([attack.far for attack in attacks_of(me) if attack.motion is not Motion.THROW])
    if second is me or not second.active or distance(spot, second.at) > reach:
        return "The second target must be someone else who is in the fight and within reach."
    return None
