"""Punch, kick, knee, bite and scratch."""

from typing import Final, final

from tussle.close_combat.engine.mechanics.blows import CLINCHED, basic_damage
from tussle.close_combat.engine.mechanics.contests import health, nimble
from tussle.close_combat.engine.mechanics.falling import roll_to_stay_up
from tussle.close_combat.engine.mechanics.injury import wound
from tussle.close_combat.engine.mechanics.rolls import (
    ONE_DIE,
    damage_roll,
    roll_damage,
    succeeds,
    success_roll,
)
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.body import (
    BOTH_HANDS,
    FOOT,
    HAND,
    HEAD,
    JAW,
    LEGS,
    MAIN_HAND,
    OFF_HAND,
    OTHER_HAND,
    Location,
)
from tussle.close_combat.engine.state.fighter import KNUCKLES_ON, Fighter
from tussle.close_combat.engine.state.gear import Attack, Damage, Harm, Motion
from tussle.close_combat.engine.state.holds import empty_hands, is_clinched, usable_hands
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.sheet import BOXING, BRAWLING, KARATE, NO_SKILL, Skill
from tussle.close_combat.engine.striking.strikes import Strike
from tussle.core.referee import Referee
from tussle.core.scores import Roll, Score

STRIKING: Final = KARATE | BOXING | BRAWLING
PUNCHING: Final = success_roll("to hit", "punch", "attack")
KICKING: Final = success_roll("to hit", "kick", "attack")
DIRTY: Final = success_roll("to hit", "dirty-attacks", "attack")
HARD_TARGET: Final = success_roll("not to be hurt by the armour", "punch", "health")
BRUISE: Final = damage_roll("for damage to himself", "punch")

_HARD: Final = 3  # DR
_PUNCH: Final = Attack("punch", Motion.THRUST, -2, Harm.CRUSHING, 0, 1)
_SCRATCH: Final = Attack("scratch", Motion.THRUST, -2, Harm.CRUSHING, 0, 1)
_KICK: Final = Attack("kick", Motion.THRUST, 0, Harm.CRUSHING, 0, 1, with_leg=True)
_KNEE: Final = Attack("knee", Motion.THRUST, -1, Harm.CRUSHING, 0, 0, with_leg=True)
_BITE: Final = Attack("bite", Motion.THRUST, 0, Harm.CRUSHING, 0, 0, fixed=Damage(ONE_DIE, -4))


def fists(melee: Melee, me: Fighter) -> int:
    """The hands that he can punch with. A fist may hold anything that takes only one hand."""
    if me.main is not None and me.main.two_handed:
        return 0
    hands = usable_hands(melee, me)
    return hands & ~OFF_HAND if me.shield else hands


def knuckled_hands(me: Fighter) -> int:
    return BOTH_HANDS if me.knuckles >= KNUCKLES_ON else MAIN_HAND if me.knuckles >= 2 else 0


def _bonus(skill: Skill) -> int:
    return skill.level // 10 if skill.bit == BRAWLING else skill.level // 5


def _training(me: Fighter, skills: int) -> Skill:
    """Only the best of the skills' bonuses to damage counts."""
    best = NO_SKILL
    for skill in me.sheet.knacks:
        if skill.bit & skills and _bonus(skill) > _bonus(best):
            best = skill
    return best


def _striking_skills(blow: Attack) -> int:
    """Those that add to its damage: Boxing does nothing for a leg."""
    return KARATE | BRAWLING if blow.with_leg else STRIKING


def _trained_damage(ref: Referee, me: Fighter, blow: Attack) -> Score:
    score = basic_damage(ref, me, blow)
    skill = _training(me, _striking_skills(blow))
    score.add(_bonus(skill), skill.name, "punch")
    return score


def _bruise(ref: Referee, melee: Melee, me: Fighter, blow: Attack, limb: Location) -> None:
    """A blow on hard armour can hurt the one who strikes it, if it owes anything to Karate."""
    used = me.best_skill(STRIKING).bit | _training(me, _striking_skills(blow)).bit
    if used & KARATE and not succeeds(ref, health(ref, HARD_TARGET, me)):
        damage = roll_damage(ref, ref.score(BRUISE, me.name, -2, "hard armour"))
        wound(ref, melee, me, damage, Harm.CRUSHING, limb)


def _by_hand(ref: Referee, melee: Melee, roll: Roll, me: Fighter, hands: int) -> Score:
    """He spares a sprained hand if he has another."""
    return nimble(ref, melee, roll, me, STRIKING, 0 if hands & ~me.sprained else hands)


def _crowded(score: Score, close: bool) -> Score:
    """Only fists and knees escape this."""
    if close:
        score.add(-2, "close combat", "close-weapons")
    return score


@final
class Punch(Strike):
    name = "punch"
    rule = "punch"

    def blow(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> Attack:
        return _PUNCH

    def unfit(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if is_clinched(melee, me):
            return CLINCHED
        return None if fists(melee, me) else "{me} has no hand free to punch with."

    def skill(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, blow: Attack, close: bool
    ) -> Score:
        return _by_hand(ref, melee, PUNCHING, me, fists(melee, me))

    def damage(self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, blow: Attack) -> Score:
        """Of what he holds and what he wears on the hand, only the best counts."""
        score = _trained_damage(ref, me, blow)
        hands = fists(melee, me)
        most, label = me.sheet.gauntlets, "gauntlets"
        if hands & knuckled_hands(me) and me.sheet.knuckles > most:
            most, label = me.sheet.knuckles, "brass knuckles"
        if most and melee.settings.flat_knuckles:
            most = 2
        for hand in (MAIN_HAND, OFF_HAND):
            held = me.weapon_in(hand)
            if held is not None and hands & hand and held.fist_load > most:
                most, label = held.fist_load, held.name
        score.add(most, label, "fist-loads")
        return score

    def landed(self, ref: Referee, melee: Melee, me: Fighter, dr: int) -> None:
        if dr >= _HARD:
            _bruise(ref, melee, me, _PUNCH, HAND if fists(melee, me) & MAIN_HAND else OTHER_HAND)


@final
class Scratch(Strike):
    """A punch with an open hand, so no fist load helps it and close combat hinders it."""

    name = "scratch"
    rule = "dirty-attacks"

    def blow(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> Attack:
        return _SCRATCH

    def unfit(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if is_clinched(melee, me):
            return CLINCHED
        return None if empty_hands(melee, me) else "{me} has no empty hand to scratch with."

    def skill(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, blow: Attack, close: bool
    ) -> Score:
        return _crowded(_by_hand(ref, melee, DIRTY, me, empty_hands(melee, me)), close)

    def damage(self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, blow: Attack) -> Score:
        return _trained_damage(ref, me, blow)


class _WithLeg(Strike):
    def unfit(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if me.sheet.legs == 0 or me.crippled & LEGS:
            return "{me} has no sound legs for that."
        for hold in melee.holds:
            if hold.on is me and hold.location.limb == LEGS:
                return "{me} is held by the leg."
        return None


@final
class Kick(_WithLeg):
    name = "kick"
    rule = "kick"

    def blow(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> Attack:
        return _KICK

    def skill(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, blow: Attack, close: bool
    ) -> Score:
        score = nimble(ref, melee, KICKING, me, STRIKING, LEGS)
        score.add(-2, "kick")
        return _crowded(score, close)

    def damage(self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, blow: Attack) -> Score:
        score = _trained_damage(ref, me, blow)
        score.add(me.sheet.boots, "boots", "fist-loads")
        return score

    def missed(self, ref: Referee, melee: Melee, me: Fighter) -> None:
        if me.best_skill(STRIKING) is NO_SKILL:
            roll_to_stay_up(ref, melee, me)

    def landed(self, ref: Referee, melee: Melee, me: Fighter, dr: int) -> None:
        if dr >= _HARD:
            _bruise(ref, melee, me, _KICK, FOOT)


@final
class Knee(_WithLeg):
    name = "knee"
    rule = "dirty-attacks"

    def blow(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> Attack:
        return _KNEE

    def skill(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, blow: Attack, close: bool
    ) -> Score:
        return nimble(ref, melee, DIRTY, me, STRIKING, LEGS)

    def damage(self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, blow: Attack) -> Score:
        return _trained_damage(ref, me, blow)


@final
class Bite(Strike):
    name = "bite"
    rule = "dirty-attacks"

    def blow(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> Attack:
        return me.sheet.bite or _BITE

    def unfit(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        for hold in melee.holds:
            if hold.on is me and (hold.location is HEAD or hold.location is JAW):
                return "{me} is held by the head."
        return None

    def skill(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, blow: Attack, close: bool
    ) -> Score:
        return _crowded(nimble(ref, melee, DIRTY, me, BRAWLING, 0), close)


PUNCH: Final = Punch()
KICK: Final = Kick()
KNEE: Final = Knee()
BITE: Final = Bite()
SCRATCH: Final[Scratch] = Scratch()
