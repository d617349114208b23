"""Which blow to strike, and where."""

from typing import Final

from tussle.close_combat.engine.mechanics.contests import reckoner
from tussle.close_combat.engine.mechanics.damage import multiplier
from tussle.close_combat.engine.mechanics.defence import Defender
from tussle.close_combat.engine.mechanics.parries import CLOSE_PARRIES
from tussle.close_combat.engine.state.action import ALL_OUT, STEP_IN, Action
from tussle.close_combat.engine.state.body import (
    ARM,
    BRAIN,
    GROIN,
    HEAD,
    LEG,
    MAIN_HAND,
    NECK,
    TORSO,
    VITALS,
    Location,
)
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Harm, Motion, Weapon
from tussle.close_combat.engine.state.hexes import NOWHERE, distance
from tussle.close_combat.engine.state.holds import is_helpless
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.sheet import NO_SKILL
from tussle.close_combat.engine.striking.attacks import ATTACK, KICK, KNEE, PUNCH, Strike
from tussle.close_combat.engine.striking.scores import damage_score, is_wild, to_hit
from tussle.close_combat.engine.striking.weapons import spot_for
from tussle.close_combat.engine.tactics.weighing import Pick, success, wins

_STUN: Final = 0.2  # what it is worth to stun a foe
_FOR_BRUISING: Final[tuple[Location, ...]] = (TORSO, GROIN, VITALS)
_FOR_BLEEDING: Final[tuple[Location, ...]] = (TORSO, VITALS, LEG, ARM, NECK)
_FOR_ARMOUR: Final[tuple[Location, ...]] = (TORSO, VITALS, LEG, ARM, NECK, HEAD, BRAIN)
_ANYWHERE: Final[tuple[Location, ...]] = (TORSO,)


def weigh_strikes(pick: Pick, melee: Melee, me: Fighter, foe: Fighter) -> None:
    outside = me.at != foe.at and not melee.in_close_combat(me)
    manner = ALL_OUT if outside and (foe.unaware or is_helpless(melee, foe)) else 0
    # Stepping in avoids a Wild Swing, and takes away any parry but a trained bare hand.
    steps_in = outside and distance(me.at, foe.at) == 1
    if steps_in and not melee.in_close_combat(foe):
        unskilled = len(foe.wielded) > 0 or foe.best_skill(CLOSE_PARRIES) is NO_SKILL
        steps_in = unskilled and not melee.settings.meets_entry
    worth = pick.worth
    if _is_weapon(me.chief_weapon()):
        _weigh(pick, melee, me, foe, ATTACK, manner)
        if steps_in:
            _weigh(pick, melee, me, foe, ATTACK, manner | STEP_IN)
        if pick.worth > worth and me.posture.upright:
            return
    if any(each.listed for each in me.sheet.natural.values()):
        _weigh(pick, melee, me, foe, ATTACK, manner)
    if steps_in:
        manner |= STEP_IN
    if me.sheet.hands:
        _weigh(pick, melee, me, foe, PUNCH, manner)
    # A punch is likeliest to land. Legs are for a foe who cannot defend well, or a last resort.
    if pick.worth == worth or foe.stunned or not foe.posture.upright:
        _weigh(pick, melee, me, foe, KICK, manner)
        _weigh(pick, melee, me, foe, KNEE, manner & ALL_OUT)


def _is_weapon(held: Weapon | None) -> bool:
    return held is not None and len(held.type.attacks) > 0


def _weigh(pick: Pick, melee: Melee, me: Fighter, foe: Fighter, verb: Strike, manner: int) -> None:
    action = Action(verb, foe.index, TORSO, manner)
    attack = verb.chosen(melee, me, foe, action)
    if attack is None:
        return
    spot = spot_for(melee, me, foe, action, attack)
    if spot == NOWHERE:
        return
    ref, settings, close = reckoner(melee), melee.settings, spot == foe.at
    skill = to_hit(ref, melee, me, foe, attack, action, close).value
    dice = damage_score(ref, melee, me, attack, action)
    damage = (dice.dice.low + dice.dice.high) / 2 + dice.value
    defender = Defender(melee, foe, me, attack, TORSO, steps_in=close)
    defence = defender.likely(ref).value
    if attack.motion is not Motion.SHOT and defender.may_retreat():
        defence += settings.retreat
    marks = _FOR_BRUISING if attack.harm is Harm.CRUSHING else _FOR_BLEEDING
    if is_wild(melee, me, foe, close):
        marks = _ANYWHERE
    elif foe.sheet.armour:
        marks = _FOR_ARMOUR
    best = 0.0
    for mark in marks:
        score = skill + settings.to_hit[mark.index]
        if score > 3 and not foe.sheet.lacks(mark):
            chance = _lands(score, defence, settings.contested_defence)
            worth = chance * _hurts(foe, damage, attack.harm, mark)
            if worth > best:
                best, action.location = worth, mark
    pick.offer(action, best)


def _lands(score: int, defence: int, contested: bool) -> float:
    """Close enough to the exact chance for choosing by."""
    hits = success(score)
    critical = success(4 if score < 15 else min(score - 10, 6))
    undefended = critical + (hits - critical) * (1 - success(defence) if defence > 0 else 1.0)
    return min(hits, max(undefended, wins(score - defence) * 0.9)) if contested else undefended


def _hurts(foe: Fighter, damage: float, harm: Harm, mark: Location) -> float:
    ht, hp = foe.sheet.ht, foe.sheet.full_hp
    through = damage - foe.dr(mark, harm) - (2 if mark is BRAIN else 0)
    # Dice that average nothing still sometimes get through.
    injury = through if through >= 2 else max(0.02, (through + 2) / 2)
    injury *= multiplier(foe, harm, mark)
    telling = min(1.0, max(0.0, (injury * 2 - hp) / 12 + 0.4))  # the chance of a major wound
    if mark.frailty:
        injury = min(injury, hp / 2)
        telling *= 2 if mark is LEG or foe.weapon_in(MAIN_HAND) is not None else 1
    worth = injury / (max(foe.hp, 0) + ht) + telling * _STUN
    faints = (1 - success(ht)) * min(1.0, max(0.0, (through + 3.5 - hp / 10) / 6))
    if mark is HEAD or mark is BRAIN or (mark is VITALS and harm is Harm.CRUSHING):
        worth += faints
    elif mark is GROIN and foe.sheet.male:
        worth += min(1.0, injury / 2.5) * (faints + (1 - success(ht - int(injury))) * _STUN)
    return min(worth, 1.0)
