"""What injury, fatigue and lack of air do to a fighter in the third edition."""

from typing import Final

from tussle.close_combat.engine.editions.third.injuries import LARGE, reaches_brain
from tussle.close_combat.engine.mechanics.contests import footing, health
from tussle.close_combat.engine.mechanics.falling import STAY_UP, fall
from tussle.close_combat.engine.mechanics.rolls import (
    damage_roll,
    roll_damage,
    succeeds,
    success_roll,
)
from tussle.close_combat.engine.mechanics.wounding.fates import put_out
from tussle.close_combat.engine.mechanics.wounding.injury import blind, cripple_part, wound
from tussle.close_combat.engine.mechanics.wounding.pain import (
    RAGE,
    can_faint,
    feels_nothing,
    is_major,
    roll_for_stun,
    shock_felt,
    stun,
    willpower,
)
from tussle.close_combat.engine.mechanics.wounding.suffocation import come_nearer_to_suffocating
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.body import (
    EYE,
    FACE,
    GROIN,
    HEAD,
    JAW,
    NECK,
    NOSE,
    VITALS,
    Location,
)
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.gear import CRUSH, Attack, Harm, Impact
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.sheet import Sheet
from tussle.close_combat.engine.state.traits import FRAGILE, HIGH_PAIN_THRESHOLD
from tussle.close_combat.engine.striking.unarmed import striking_part, uses_karate
from tussle.core.happenings import Happening
from tussle.core.referee import Referee
from tussle.core.scores import Score

KNOCKDOWN: Final = success_roll("not to be knocked down", "injury", "health", "knockdown")
DEATH: Final = success_roll("to stay alive", "injury", "health", "death")
HANG_ON: Final = success_roll("to stay conscious", "injury", "health", "consciousness")
KNOCKOUT: Final = success_roll("not to be knocked out", "hit-locations", "health", "consciousness")
HARD_TARGET: Final = success_roll("not to be hurt by the armour", "punch", "health")
BRUISE: Final = damage_roll("for damage taken in return", "punch")
_BETWEEN_DEATH_ROLLS: Final = 5  # hit points


def _roll_for_knockout(ref: Referee, melee: Melee, victim: Fighter, injury: int) -> None:
    """Only a blow that costs a tenth of the victim's hit points calls for the roll."""
    hurts = melee.settings.any_hit_knocks_out or injury * 10 >= victim.sheet.full_hp
    if victim.conscious and hurts and can_faint(victim):
        if not succeeds(ref, health(ref, KNOCKOUT, victim)):
            put_out(ref, melee, victim, Fate.UNCONSCIOUS)


def _location_effects(
    ref: Referee,
    melee: Melee,
    victim: Fighter,
    injury: int,
    harm: Harm,
    location: Location,
    stuns: bool,
) -> None:
    hp = victim.sheet.full_hp
    brain = reaches_brain(victim, harm, location)
    location = victim.sheet.feels_as(location)
    if location is EYE and injury > 2 and blind(ref, victim) and stuns:
        stun(ref, victim)
    if brain:
        if injury * 2 > hp and can_faint(victim):
            put_out(ref, melee, victim, Fate.UNCONSCIOUS)
            return
        if stuns and injury * 3 > hp:
            stun(ref, victim)
        _roll_for_knockout(ref, melee, victim, injury)
    elif location is HEAD or location is FACE or (location is VITALS and harm is Harm.CRUSHING):
        _roll_for_knockout(ref, melee, victim, injury)
    elif location is NECK and stuns and injury * 3 > hp:
        stun(ref, victim)
    elif location is GROIN and victim.sheet.male:
        if stuns:
            roll_for_stun(ref, victim, injury)
        _roll_for_knockout(ref, melee, victim, injury)
    elif (location is JAW or location is NOSE) and stuns:
        roll_for_stun(ref, victim, 0)


class ThirdWounds:
    def feel_pain(self, victim: Fighter, injury: int, harm: Harm, location: Location) -> None:
        """Add shock for the victim's next turn. A large body takes 1 for each tenth of its HP."""
        hp = victim.sheet.full_hp
        victim.pain += shock_felt(victim) * (injury * 10 // hp if hp >= LARGE else injury)

    def can_be_stunned(self, victim: Fighter, location: Location, critical: bool) -> bool:
        if feels_nothing(victim):
            return False
        in_head = victim.sheet.feels_as(location).in_head
        return critical or in_head or not victim.sheet.has(HIGH_PAIN_THRESHOLD)

    def most_without_rage(self, sheet: Sheet) -> int:
        """The most injury that a berserker can take in a turn without rolling for rage."""
        return 3

    def self_control(self, ref: Referee, victim: Fighter) -> Score:
        """The victim's score not to go berserk."""
        return willpower(ref, RAGE, victim)

    def dead_at(self, sheet: Sheet) -> int:
        """The hit points at which a fighter dies with no roll."""
        return -5 * sheet.ht

    def roll_for_death(self, ref: Referee, melee: Melee, victim: Fighter, before: int) -> None:
        """Roll at -HT and at each 5 beyond, for every mark that was passed since `before`."""
        for mark in range(-victim.sheet.ht, victim.hp - 1, -_BETWEEN_DEATH_ROLLS):
            if mark < before:
                if victim.sheet.has(FRAGILE) or not succeeds(ref, health(ref, DEATH, victim)):
                    put_out(ref, melee, victim, Fate.DEAD)
                    return

    def suffer(
        self,
        ref: Referee,
        melee: Melee,
        victim: Fighter,
        injury: int,
        impact: Impact,
        location: Location,
        cripples: bool,
        critical: bool,
    ) -> None:
        """A major wound stuns and may knock down, crippling stuns, and some parts do more."""
        stuns = injury > 0 and self.can_be_stunned(victim, location, critical)
        if is_major(victim, injury) and victim.active:
            if stuns:
                stun(ref, victim)
            if not victim.posture.lying and not succeeds(ref, health(ref, KNOCKDOWN, victim)):
                fall(ref, melee, victim)
        if cripples:
            cripple_part(ref, melee, victim, location)
            if stuns:
                stun(ref, victim)
        elif victim.conscious and not impact.plain:
            _location_effects(ref, melee, victim, injury, impact.harm, location, stuns)

    def footing_after_knockback(
        self, ref: Referee, melee: Melee, victim: Fighter, hexes: int
    ) -> Score:
        return footing(ref, melee, STAY_UP, victim)

    def hurt_striker(
        self, ref: Referee, melee: Melee, me: Fighter, attack: Attack, damage: int, dr: int
    ) -> None:
        """An unarmed blow on hard armour can hurt the striker, but only if it uses Karate."""
        if uses_karate(me, attack) and not succeeds(ref, health(ref, HARD_TARGET, me)):
            ref.report(events.STRIKES_HARD_ARMOUR, me)
            bruise = roll_damage(ref, ref.score(BRUISE, me.name, -2, "hard armour"))
            wound(ref, melee, me, bruise, CRUSH, striking_part(melee, me, attack))

    def is_failing(self, me: Fighter) -> bool:
        """Whether the fighter must roll to stay conscious at the start of his turn."""
        return me.hp <= 0

    def roll_to_carry_on(self, ref: Referee, melee: Melee, me: Fighter) -> None:
        score = health(ref, HANG_ON, me)
        score.add(me.sheet.will, "Will")
        if not succeeds(ref, score):
            put_out(ref, melee, me, Fate.UNCONSCIOUS, events.COLLAPSES)

    def shake_off_stun(self, ref: Referee, me: Fighter) -> None:
        """Apply a successful roll to recover from stun. The fighter acts in the same turn."""
        ref.report(events.SHAKES_OFF_STUN, me)

    def held_breath(self, sheet: Sheet) -> int:
        """The seconds of struggle before a choke begins to cost fatigue."""
        return sheet.ht

    def go_without_air(self, ref: Referee, melee: Melee, victim: Fighter) -> None:
        """One second of a choke, after any held breath. Fatigue goes first, then he suffocates."""
        if victim.fatigue < victim.sheet.fp:
            ref.report(events.OUT_OF_BREATH, victim)
        else:
            come_nearer_to_suffocating(ref, melee, victim)
        self.tire(ref, melee, victim, 1, events.SMOTHERED)

    def tire(self, ref: Referee, melee: Melee, me: Fighter, points: int, faint: Happening) -> None:
        """Lose fatigue points. With none left he passes out, which is reported as `faint`."""
        me.fatigue = max(me.fatigue, min(me.fatigue + points, me.sheet.fp))
        if me.fatigue >= me.sheet.fp and me.conscious and can_faint(me):
            put_out(ref, melee, me, Fate.UNCONSCIOUS, faint)
