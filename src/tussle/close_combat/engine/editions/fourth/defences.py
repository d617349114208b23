"""Dodging, parrying and blocking in the fourth edition."""

from typing import Any, Final, final

from tussle.close_combat.engine.editions.fourth.limb_cuts import cut_parried_limb
from tussle.close_combat.engine.editions.third.defences import ThirdDefences
from tussle.close_combat.engine.mechanics.contests import add_conditions, start_score
from tussle.close_combat.engine.mechanics.defence.parries import (
    BARE_PARRIES,
    bare_hands,
    bare_parries,
    penalise,
    weapon_parries,
)
from tussle.close_combat.engine.mechanics.rolls import success_roll
from tussle.close_combat.engine.state.body import BOTH_HANDS, MAIN_HAND, OFF_HAND, first_of
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Kind, Motion
from tussle.close_combat.engine.state.hexes import Arc, bearing
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.sheet import (
    BOXING,
    BRAWLING,
    JUDO,
    KARATE,
    NO_SKILL,
    UNARMED,
    Skill,
)
from tussle.close_combat.engine.state.threat import Parry, Threat
from tussle.close_combat.engine.state.traits import (
    AMBIDEXTERITY,
    TRAINED_BY_A_MASTER,
    WEAPON_MASTER,
)
from tussle.core.referee import Referee
from tussle.core.scores import Roll, Score

_RULE: Final = "fourth-defences"
DODGE: Final = success_roll("to dodge", _RULE, "defence", "dodge")
PARRY: Final = success_roll("to parry", _RULE, "defence", "parry")
BLOCK: Final = success_roll("to block", _RULE, "defence", "block")


def _hand_toward(threat: Threat) -> int:
    """The hand on the side that the blow comes from: both from the front, neither from behind."""
    if threat.side is not Arc.SIDE:
        return BOTH_HANDS if threat.side is Arc.FRONT else 0
    me, attacker = threat.me, threat.foe
    way = attacker.half if attacker.at == me.at else bearing(me.at, attacker.at, me.facing)
    on_the_left = (way - me.facing + 6) % 6 > 3
    return OFF_HAND if on_the_left else MAIN_HAND


def _hands_in_time(threat: Threat) -> int:
    """The hands that can meet the blow. Both can, if the defender sees it as if from the front."""
    return BOTH_HANDS if threat.seen is Arc.FRONT else _hand_toward(threat)


def _is_fencing(parry: Parry) -> bool:
    return parry.weapon is not None and parry.weapon.type.fencing


def _printed(ref: Referee, roll: Roll, me: Fighter, figure: int, label: str) -> Score:
    """Start a score from a printed figure, which already includes the fighter's traits."""
    return add_conditions(ref.score(roll, me.name, figure, label), roll, me)


def _halved_for_parry(me: Fighter, skill: Skill) -> int:
    return me.sheet.dx // 2 if skill is NO_SKILL else skill.level // 2 - skill.load


def _below_best_parry(me: Fighter, skill: Skill) -> int:
    """How far a parry by this skill is below the best bare-handed one, which the sheet prints."""
    best = _halved_for_parry(me, NO_SKILL)
    for each in me.sheet.knacks:
        if each.bit & BARE_PARRIES:
            best = max(best, _halved_for_parry(me, each))
    return best - _halved_for_parry(me, skill)


@final
class FourthDefences(ThirdDefences):
    has_pd = False

    def __init__(self, numbers: dict[str, Any]) -> None:
        self._bonus: Final[int] = numbers["defense_base"]
        self._short_retreat: Final[int] = numbers["short_retreat"]
        self._next_parry: Final[int] = numbers["next_parry"]
        self._off_hand: Final[int] = numbers["off_hand_parry"]

    def dodge(self, ref: Referee, me: Fighter) -> Score:
        score = _printed(ref, DODGE, me, me.sheet.dodge, "Dodge")
        if me.staggering:
            score.add(me.dodge - me.sheet.dodge, "halved for wounds", "fourth-wounds")
        elif me.fatigue:
            score.add(me.dodge - me.sheet.dodge, "halved for fatigue", "fourth-fatigue")
        return score

    def block(self, ref: Referee, me: Fighter) -> Score:
        if me.sheet.printed_block is not None:
            return _printed(ref, BLOCK, me, me.sheet.printed_block, "Block")
        return start_score(ref, BLOCK, me, me.sheet.block // 2 + self._bonus, "Block")

    def parry(self, ref: Referee, melee: Melee, me: Fighter, parry: Parry) -> Score:
        weapon, skill = parry.weapon, parry.skill
        printed = me.sheet.printed_parries.get(UNARMED if weapon is None else weapon.name)
        if printed is not None:
            score = _printed(ref, PARRY, me, printed, "Parry")
            if weapon is None:
                score.add(-_below_best_parry(me, skill), "not with the best skill")
            return score
        level = me.sheet.dx if skill is NO_SKILL else skill.level
        score = start_score(ref, PARRY, me, level, skill.name or "DX")
        score.add(level // 2 + self._bonus - level, "halved, plus 3")
        if weapon is not None:
            score.add(weapon.type.parry, weapon.name)
        score.add(-skill.load, "encumbrance", "fourth-scores")
        return score

    def add_to_dodge(self, score: Score, threat: Threat) -> None:
        """A boxer dodges no better than anyone else."""

    def add_to_parry(self, score: Score, threat: Threat, parry: Parry) -> None:
        me = threat.me
        if me.parries_made:
            earlier = len([hands for hands in me.parries_made if hands & parry.hands])
            penalise(score, me, earlier * self._next_parry_for(me, parry), "earlier parries", _RULE)
        if parry.hands == OFF_HAND and parry.skill.bit != KARATE:
            if not me.sheet.has(AMBIDEXTERITY):
                penalise(score, me, self._off_hand, "off hand", _RULE)

    def _next_parry_for(self, me: Fighter, parry: Parry) -> int:
        """Fencing halves the penalty, and so does either kind of mastery."""
        penalty = self._next_parry // 2 if _is_fencing(parry) else self._next_parry
        master = me.sheet.has(WEAPON_MASTER) or me.sheet.has(TRAINED_BY_A_MASTER)
        return penalty // 2 if master else penalty

    def add_shield(self, score: Score, threat: Threat, active: bool) -> None:
        """A shield's DB adds to any defence from the front or the shield side, but not to guns."""
        weapon = threat.attack.weapon
        gun = weapon is not None and (weapon.kind is Kind.PISTOL or weapon.kind is Kind.LONG_GUN)
        fired = gun and threat.attack.motion is Motion.SHOT
        if active and not fired and _hand_toward(threat) & OFF_HAND:
            score.add(threat.me.sheet.shield_bonus, "shield's DB")

    def can_block(self, threat: Threat) -> bool:
        return _hands_in_time(threat) & OFF_HAND != 0

    def parries(self, threat: Threat, hands: int) -> list[Parry]:
        """Any weapon or empty hand, though a single hand guards only its own side."""
        me = threat.me
        too_slow = BOTH_HANDS & ~_hands_in_time(threat)
        parries = [] if threat.close else weapon_parries(me, hands)
        if too_slow:
            parries = [
                each for each in parries if each.hands & ~too_slow != 0 or each.hands == BOTH_HANDS
            ]
        bare = bare_hands(me, hands) & ~too_slow
        while bare:
            parries += bare_parries(me, first_of(bare), threat.close)
            bare &= ~first_of(bare)
        return parries

    def skills_against_swings(self, threat: Threat) -> int:
        """In close combat the close-combat text applies, and it exempts Brawling too."""
        return JUDO | KARATE | BRAWLING if threat.me.at == threat.foe.at else JUDO | KARATE

    def retreat(self, melee: Melee, defence: str, parry: Parry | None) -> int:
        if defence == "parry" and parry is not None:
            nimble = _is_fencing(parry) or parry.skill.bit & (BOXING | JUDO | KARATE) != 0
        else:
            nimble = defence == "dodge"
        return melee.settings.retreat if nimble else self._short_retreat

    def use_up_parry(self, me: Fighter, hands: int) -> None:
        me.parries_made = (*me.parries_made, hands)

    def after_a_parry(self, ref: Referee, threat: Threat, parry: Parry) -> None:
        if parry.weapon is not None and parry.weapon in threat.me.wielded:
            cut_parried_limb(ref, threat, parry.weapon)
