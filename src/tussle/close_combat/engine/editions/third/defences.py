"""Dodging, parrying and blocking in the third edition."""

from typing import Final

from tussle.close_combat.engine.mechanics.contests import start_score, with_traits
from tussle.close_combat.engine.mechanics.defence.parries import (
    bare_hands,
    bare_parries,
    penalise,
    weapon_parries,
)
from tussle.close_combat.engine.mechanics.rolls import success_roll
from tussle.close_combat.engine.state.body import one_of
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Kind, Motion
from tussle.close_combat.engine.state.hexes import Arc
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.sheet import BOXING, BRAWLING, JUDO, KARATE, NO_SKILL, Skill
from tussle.close_combat.engine.state.threat import Parry, Threat
from tussle.core.referee import Referee
from tussle.core.scores import Score

DODGE: Final = success_roll("to dodge", "defence", "defence", "dodge")
BLOCK: Final = success_roll("to block", "shields", "defence", "block")
PARRY: Final = success_roll("to parry", "parry", "defence", "parry")
_PARRY_CAP: Final = 16


def _trained_parry(ref: Referee, melee: Melee, me: Fighter, skill: Skill, deft: bool) -> Score:
    score = ref.score(PARRY, me.name, skill.level, skill.name)
    if melee.settings.contested_defence:
        score.add(min(0, _PARRY_CAP - skill.level), "at most 16")
    elif deft:
        score.add(skill.level * 2 // 3 - skill.level, "two thirds of it")
    else:
        score.add(skill.level // 2 - skill.level, "half of it")
    return score


def _untrained_parry(ref: Referee, melee: Melee, me: Fighter) -> Score:
    if melee.settings.contested_defence:
        return ref.score(PARRY, me.name, min(me.sheet.dx * 2 // 3, _PARRY_CAP), "2/3 DX")
    return ref.score(PARRY, me.name, me.sheet.dx // 2, "half DX")


class ThirdDefences:
    """The three scores are as a sheet prints them: with traits, and without the shield."""

    has_pd = True  # sheets print the shield's bonus as PD; this is only for display

    def dodge(self, ref: Referee, me: Fighter) -> Score:
        return start_score(ref, DODGE, me, me.dodge, "Dodge")

    def block(self, ref: Referee, me: Fighter) -> Score:
        return start_score(ref, BLOCK, me, me.sheet.block // 2, "half Shield")

    def parry(self, ref: Referee, melee: Melee, me: Fighter, parry: Parry) -> Score:
        if parry.weapon is not None:
            weapon = parry.weapon.type
            deft = weapon.skill in ("staff", "fencing")
            score = _trained_parry(ref, melee, me, parry.skill, deft)
            if weapon.kind is Kind.KNIFE:
                penalise(score, me, -1, "knife", "parry")
            score.add(weapon.parry, weapon.name, "parry")
        elif parry.skill is NO_SKILL:
            score = _untrained_parry(ref, melee, me)
        else:
            score = _trained_parry(ref, melee, me, parry.skill, deft=True)
        return with_traits(score, PARRY, me)

    def add_to_dodge(self, score: Score, threat: Threat) -> None:
        """Add the rows that depend on the blow."""
        if threat.attack.motion is Motion.THRUST and not threat.attack.as_kick:
            score.add(threat.me.best_skill(BOXING).level // 8, "boxer's footwork")

    def add_to_parry(self, score: Score, threat: Threat, parry: Parry) -> None:
        """Add the rows that depend on the blow, or on what the defender did since his turn."""
        if threat.me.shield >= 4:
            penalise(score, threat.me, -1, "large shield", "shields")

    def add_shield(self, score: Score, threat: Threat, active: bool) -> None:
        """Add what a usable shield gives against this blow, with an `active` defence or none."""
        if threat.side is not Arc.REAR:
            score.add(threat.me.sheet.shield_bonus, "shield's PD", "shields")

    def can_block(self, threat: Threat) -> bool:
        """Whether a shield can be brought to the side that the blow comes from."""
        return True

    def parries(self, threat: Threat, hands: int) -> list[Parry]:
        """The parries open to these free hands: with the first weapon, or one empty hand."""
        me = threat.me
        parries = [] if threat.close else weapon_parries(me, hands)
        while len(parries) > 1:
            parries.pop()
        if hand := one_of(bare_hands(me, hands)):
            parries += bare_parries(me, hand, threat.close)
        return parries

    def skills_against_swings(self, threat: Threat) -> int:
        """The skills with which a bare hand parries any weapon at no penalty."""
        return JUDO | KARATE | BRAWLING

    def retreat(self, melee: Melee, defence: str, parry: Parry | None) -> int:
        """What a retreat adds to this defence."""
        return melee.settings.retreat

    def use_up_parry(self, me: Fighter, hands: int) -> None:
        """Record that these hands have parried. Each hand parries once in a turn."""
        me.parries |= hands

    def after_a_parry(self, ref: Referee, threat: Threat, parry: Parry) -> None:
        """Apply whatever a successful parry does to the attacker, which here is nothing."""
