"""The scores that many rules share. Given a choice of ST, DX or skill, the best total is used."""

from typing import Final

from mypy_extensions import i64

from tussle.close_combat.engine.mechanics.rolls import TIED, WON, quick_contest, regular_contest
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.body import BOTH_HANDS, LEGS, Limbs
from tussle.close_combat.engine.state.conditions import (
    CROWDED,
    MODIFIED,
    REELING,
    ST_CHANGED,
    WITH_ROWS,
    WITH_ROWS_FOR,
    Condition,
)
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hands import arms_past_two
from tussle.close_combat.engine.state.holds import is_pinned, pin_on
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.sheet import (
    BRAWLING,
    JUDO,
    KARATE,
    NO_SKILL,
    WRESTLING,
    Skill,
)
from tussle.core.referee import Referee
from tussle.core.scores import Roll, Score

GRAPPLING: Final = JUDO | WRESTLING | KARATE | BRAWLING
GROUNDWORK: Final = JUDO | WRESTLING | BRAWLING

_PLAIN_RECKONER: Final = Referee()


def reckoner(melee: Melee) -> Referee:
    """A referee that builds scores and rolls nothing, for asking what a score would be."""
    if not melee.modifiers:
        return _PLAIN_RECKONER
    ref = Referee()
    ref.modifiers = melee.modifiers
    return ref


def better(first: Score, second: Score) -> Score:
    return second if second.value > first.value else first


def add_traits(score: Score, fighter: Fighter, kind: str) -> Score:
    for row in fighter.sheet.trait_rows:
        if row.kind == kind:
            score.add(row.amount, row.label, "traits")
    return score


def with_traits(score: Score, roll: Roll, fighter: Fighter) -> Score:
    """Add the rows that the fighter's traits and conditions have for this kind of roll."""
    if fighter.sheet.trait_rows:
        add_traits(score, fighter, roll.kind)
        if roll.subkind:
            add_traits(score, fighter, roll.subkind)
    return add_conditions(score, roll, fighter)


def add_conditions(score: Score, roll: Roll, fighter: Fighter) -> Score:
    if fighter.has(WITH_ROWS):
        add_condition_rows(score, fighter, roll.kind)
        add_condition_rows(score, fighter, roll.subkind)
    return score


def add_condition_rows(score: Score, fighter: Fighter, kind: str) -> None:
    """Add the rows that the fighter's conditions and modifiers have for one kind of roll."""
    conditions = WITH_ROWS_FOR.get(kind)
    if conditions is None:
        return
    for condition in conditions:
        if fighter.has(condition) and condition.bits & MODIFIED.bits:
            for each in fighter.modifiers(condition):
                score.add(each.amount, each.name, condition.rule, fighter.name)
        elif fighter.has(condition):
            score.add(condition.rows[kind], condition.name, condition.rule)


def start_score(ref: Referee, roll: Roll, fighter: Fighter, base: i64, label: str) -> Score:
    return with_traits(ref.score(roll, fighter.name, base, label), roll, fighter)


def strength(ref: Referee, roll: Roll, fighter: Fighter) -> Score:
    score = start_score(ref, roll, fighter, fighter.sheet.st, "ST")
    if fighter.has(ST_CHANGED):
        add_condition_rows(score, fighter, "st")
    if fighter.fatigue:
        rested = max(0, fighter.sheet.st + fighter.modifier(ST_CHANGED))
        score.add(fighter.st - rested, "tired", "fourth-fatigue")
    return score


def grip_strength(ref: Referee, roll: Roll, fighter: Fighter) -> Score:
    """ST, for holds and chokes."""
    score = strength(ref, roll, fighter)
    score.add(fighter.lift - fighter.st, "Lifting ST", "traits")
    return score


def health(ref: Referee, roll: Roll, fighter: Fighter) -> Score:
    return add_traits(start_score(ref, roll, fighter, fighter.sheet.ht, "HT"), fighter, "ht")


def skilled(
    ref: Referee,
    melee: Melee,
    roll: Roll,
    fighter: Fighter,
    skill: Skill,
    limbs: Limbs = BOTH_HANDS,
) -> Score:
    """A score from a skill, or DX for `NO_SKILL`, with its penalties. It uses these `limbs`."""
    if skill is NO_SKILL:
        score = start_score(ref, roll, fighter, fighter.sheet.dx, "DX")
    else:
        score = start_score(ref, roll, fighter, skill.level, skill.name)
        score.add(-skill.load, "encumbrance", "fourth-scores")
    score.add(-fighter.shock, "shock", "injury")
    if fighter.has(WITH_ROWS):
        add_condition_rows(score, fighter, "dx")
    if fighter.sprained & limbs:
        score.add(-2, "sprain", "falling")
    hindered = fighter.shield > 0 and fighter.has(CROWDED) and melee.settings.shield_hinders
    if hindered and melee.in_close_combat(fighter):
        score.add(-fighter.sheet.shield_bonus, "shield in the way", "shields")
    return score


def nimble(
    ref: Referee, melee: Melee, roll: Roll, fighter: Fighter, skills: i64, limbs: Limbs = BOTH_HANDS
) -> Score:
    """The score for a feat of agility: the best of DX and these skills."""
    skill = fighter.best_skill(skills)
    chosen = skill if skill.level - skill.load >= fighter.sheet.dx else NO_SKILL
    return skilled(ref, melee, roll, fighter, chosen, limbs)


def or_technique(
    ref: Referee, melee: Melee, roll: Roll, fighter: Fighter, name: str, usual: Score
) -> Score:
    """The score for a technique, if the fighter has it and it beats the `usual` score."""
    skill = fighter.sheet.techniques.get(name)
    return usual if skill is None else better(usual, skilled(ref, melee, roll, fighter, skill))


def footing(ref: Referee, melee: Melee, roll: Roll, fighter: Fighter) -> Score:
    """DX, for staying upright."""
    return skilled(ref, melee, roll, fighter, NO_SKILL, LEGS)


def forceful(
    ref: Referee, melee: Melee, roll: Roll, fighter: Fighter, skills: i64, limbs: Limbs = BOTH_HANDS
) -> Score:
    """The score for a feat of strength: the best of ST and these skills."""
    score = strength(ref, roll, fighter) if limbs == LEGS else grip_strength(ref, roll, fighter)
    skill = fighter.best_skill(skills)
    if skill is NO_SKILL:
        return score
    return better(skilled(ref, melee, roll, fighter, skill, limbs), score)


def leverage(
    ref: Referee, melee: Melee, roll: Roll, me: Fighter, foe: Fighter, skills: i64, dx: bool = False
) -> Score:
    """ST or skill, or DX where the rule allows, with the rows of every struggle on the ground."""
    skill = me.best_skill(skills)
    score = grip_strength(ref, roll, me)
    if skill.level > foe.best_skill(skills).level:
        score.add(2, "higher skill, using ST")
    if skill is not NO_SKILL:
        by_skill = skilled(ref, melee, roll, me, skill)
        if me.lift > foe.lift:
            by_skill.add(2, "higher ST, using skill")
        score = better(by_skill, score)
    if dx:
        score = better(score, skilled(ref, melee, roll, me, NO_SKILL))
    if me.sheet.dx > foe.sheet.dx:
        score.add(1, "higher DX")
    heavier = weight_steps(me, foe, 10)
    score.add(heavier, "over the foe's weight, per 10 lb", reveals=foe.name)
    cap = melee.settings.weight_cap
    if cap is not None and heavier > cap:
        score.add(cap - heavier, "past the cap on weight", "contests", foe.name)
    add_top(score, me, foe)
    return score


def add_extra_arms(score: Score, limbs: Limbs) -> Score:
    """Add the row for each arm past two among the limbs that take part in a struggle."""
    score.add(2 * arms_past_two(limbs), "extra arms", "extra-arms")
    return score


def weight_steps(me: Fighter, foe: Fighter, pounds: int) -> int:
    """By how many whole steps of `pounds` the fighter outweighs the foe, loads included."""
    excess = me.sheet.mass - foe.sheet.mass
    return int(excess + 1e-9) // pounds if excess > 0 else 0


def add_top(score: Score, me: Fighter, foe: Fighter) -> None:
    if me.on_top_of == foe.index:
        score.add(2, "on top", "position")


def cause_of_reeling(fighter: Fighter) -> Condition:
    """The condition, such as stunned, that has left the fighter reeling."""
    return fighter.each_of(REELING)[0]


def resisting(melee: Melee, score: Score, foe: Fighter, against: Fighter) -> Score:
    """Add the penalty of a resisting foe who is stunned, or is pinned by someone else."""
    if foe.has(REELING):
        cause = cause_of_reeling(foe)
        score.add(melee.settings.stunned, cause.name, cause.rule)
    elif is_pinned(melee, foe) and pin_on(melee, against, foe) is None:
        score.add(melee.settings.stunned, "pinned by another", "pin")
    return score


def struggle(
    ref: Referee,
    melee: Melee,
    me: Fighter,
    mine: Score,
    foe: Fighter,
    theirs: Score,
    regular: bool = False,
    tie: int = TIED,
) -> int:
    """Roll a contest against a foe. It is won with no roll if the foe cannot resist."""
    if not foe.resists:
        ref.report(events.CANNOT_RESIST, foe)
        return WON
    if regular:
        return regular_contest(ref, me.name, mine, foe.name, resisting(melee, theirs, foe, me))
    return quick_contest(ref, mine, resisting(melee, theirs, foe, me), tie)
