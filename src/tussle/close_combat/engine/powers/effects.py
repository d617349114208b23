"""One use of a power, and what each of its effects does to a subject."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from tussle.close_combat.engine.mechanics.contests import start_score, with_traits
from tussle.close_combat.engine.mechanics.dropping import drop_weapons
from tussle.close_combat.engine.mechanics.falling import fall
from tussle.close_combat.engine.mechanics.movement.pushing import drive_back
from tussle.close_combat.engine.mechanics.rolls import (
    ONE_DIE,
    PLAIN,
    WON,
    damage_roll,
    quick_contest,
    roll_damage,
    succeeds,
    success_roll,
)
from tussle.close_combat.engine.mechanics.wounding.damage import (
    can_harm,
    can_touch,
    injury_from,
    past_dr,
)
from tussle.close_combat.engine.mechanics.wounding.injury import heal, wound
from tussle.close_combat.engine.powers.keeping import laid_by, remove, succumb
from tussle.close_combat.engine.powers.resisting import (
    RESISTED,
    attribute,
    reading_for,
    resistance,
)
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.body import PRONE, TORSO, Location
from tussle.close_combat.engine.state.conditions import (
    ASLEEP,
    FESTERING,
    INJURY_CHANGED,
    SHOWN,
    STUNNED,
)
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.gear import Damage, Impact
from tussle.close_combat.engine.state.hexes import NOWHERE, Hex, bearing, opposite
from tussle.close_combat.engine.state.lasting import Lasting
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.powers import power_events
from tussle.close_combat.engine.state.powers.records import (
    Curing,
    Disarming,
    Dispelling,
    Effect,
    Ending,
    Harming,
    Imposing,
    Mending,
    Noting,
    Power,
    Toppling,
)
from tussle.core.dice import dice
from tussle.core.game import MINUTE
from tussle.core.referee import Referee
from tussle.core.scores import Roll, Score

DAMAGE: Final = damage_roll("for damage", "effects")
HEALING: Final = Roll("for the points healed", "effects", "recovery", ONE_DIE)
SHAKE_OFF: Final = success_roll("to throw it off", "effects", "health")
DISPEL: Final = success_roll("in the contest of skill", "effects", "power")


def _dice_for(
    ref: Referee, roll: Roll, me: Fighter, power: Power, each: Damage, levels: int
) -> Score:
    """The dice for so many levels of an effect."""
    thrown = each.dice if levels == 1 else dice(*each.dice.sides * levels)
    return ref.score(roll, me.name, each.add * levels, power.name, thrown)


def _impact(effect: Harming, divisor: int) -> Impact:
    """At the edge of a blast, where the damage has a divisor, it has no armour divisor."""
    impact = effect.impact
    if divisor == 1:
        return impact
    return Impact(impact.harm, 1.0, impact.tags, impact.stopped_by, spread=impact.spread)


def injury_by(effect: Harming, rolled: int, divisor: int, victim: Fighter) -> int:
    """The hit points or fatigue that this roll for damage would cost, on the torso."""
    impact, damage = _impact(effect, divisor), max(0, rolled) // divisor
    if (divisor > 1 and not damage) or victim.ward_against(impact.harm) is not None:
        return 0
    through = past_dr(victim, damage, impact, TORSO)
    return through if effect.to_fatigue else injury_from(victim, through, impact, TORSO)


def to_dispel(me: Fighter, subject: Fighter) -> Lasting | None:
    """The latest effect that the user wants ended: one that harms a friend, or helps a foe."""
    for lasting in subject.lasting[::-1]:
        power = lasting.power
        if power is not None and power.hostile == (subject.team == me.team):
            if lasting.condition is not FESTERING or power.roll is not None:
                return lasting
    return None


def _is_a_condition(effect: Effect) -> bool:
    """Such as stun or sleep, and not a modifier or a ward."""
    return isinstance(effect, Imposing) and effect.condition.bits & SHOWN.bits != 0


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Use:
    """A power on its way to its subjects. Its damage is rolled once, and serves for them all."""

    def __init__(self, melee: Melee, me: Fighter, power: Power, points: int) -> None:
        self.melee: Final = melee
        self.me: Final = me
        self.power: Final = power
        self.points: Final = points
        self.cast_at = 0  # the score of the roll to cast it
        self.cast_dice = 0  # what was rolled for it
        self.cast_score: Score | None = None  # with its rows, to show beside a resister's
        self.origin: Hex = NOWHERE  # the hex that it knocks its victims away from, if any
        self.location: Location = TORSO
        self.halved = False
        self.critical = False
        self.perfect = False
        self.subjects: Final[list[int]] = []  # those on whom it has laid something that lasts
        self._rolled: Final[dict[int, int]] = {}  # by the effect's position

    def land(self, ref: Referee, subject: Fighter, divisor: int = 1) -> bool:
        """Let the subject resist, and apply each effect if he fails. Returns whether any worked."""
        power, margin = self.power, 1
        if power.hostile:
            self.melee.alert(subject)
        if power.resistance is not None and self._would_resist(subject):
            score = resistance(ref, power, self.me.name, subject)
            if self.cast_score is not None:
                ref.expect(self.cast_score)
            margin = ref.roll(score, reading_for(power, self.cast_at, self.cast_dice, score.value))
            if margin == RESISTED:
                ref.report(power_events.RESISTS, subject)
                return False
        if subject.lasting:  # a new casting replaces the last, but each dose of a poison counts
            earlier = laid_by(subject, self.me.index, power)
            subject.shed([each for each in earlier if each.condition is not FESTERING])
        worked = False
        for position, effect in enumerate(power.effects):
            if subject.fate is not Fate.DEAD:
                worked = self._apply(ref, subject, effect, position, divisor, margin) or worked
        return worked

    def _would_resist(self, subject: Fighter) -> bool:
        """A friend lets himself be helped, and one who is out has nothing to fear from a stun."""
        effects = self.power.effects
        if not subject.active and effects and all(_is_a_condition(each) for each in effects):
            return False
        return self.power.hostile or subject.team != self.me.team

    def report_notes(self, ref: Referee) -> None:
        """Tell the GM of the effects that are left to him."""
        for effect in self.power.effects:
            if isinstance(effect, Noting):
                ref.report(power_events.FOR_THE_GM, thing=self.power, part=effect.text.rstrip("."))

    def _apply(
        self,
        ref: Referee,
        subject: Fighter,
        effect: Effect,
        position: int,
        divisor: int,
        margin: int,
    ) -> bool:
        if isinstance(effect, Harming):
            self.harm(ref, subject, effect, position, divisor)
            if effect.times > 1 and subject.fate is not Fate.DEAD:
                self._leave_later_doses(subject, effect, position)
        elif isinstance(effect, Mending):
            self._heal(ref, subject, effect)
        elif isinstance(effect, Imposing):
            return self._impose(ref, subject, effect, margin)
        elif isinstance(effect, Toppling):
            fall(ref, self.melee, subject, PRONE)
        elif isinstance(effect, Disarming):
            weapon = subject.chief_weapon()
            drop_weapons(ref, self.melee, subject, 0 if weapon is None else weapon.hands)
        elif isinstance(effect, Curing):
            return self._cure(ref, subject, effect)
        elif isinstance(effect, Dispelling):
            return self._dispel(ref, subject)
        return True

    def harm(
        self, ref: Referee, victim: Fighter, effect: Harming, position: int, divisor: int = 1
    ) -> None:
        """The edge of a blast has a `divisor`, and does nothing if its damage comes to 0."""
        melee, me, impact = self.melee, self.me, _impact(effect, divisor)
        damage = self._damage(ref, effect, position) // divisor
        if divisor > 1:
            if not damage:
                return
            ref.report(events.ONLY_PART_COUNTS, thing=f"1/{divisor}")
        if effect.to_fatigue:
            self._drain(ref, victim, damage, impact)
        else:
            pushes = effect.knocks_back and self.origin != NOWHERE
            stopped = pushes and not past_dr(victim, damage, impact, self.location)
            wound(ref, melee, victim, damage, impact, self.location, me, self.critical)
            if pushes and can_touch(me, victim) and victim.ward_against(impact.harm) is None:
                away = bearing(self.origin, victim.at, opposite(victim.facing))
                drive_back(ref, melee, victim, damage, impact.harm, away, stopped)

    def _damage(self, ref: Referee, effect: Harming, position: int) -> int:
        if position not in self._rolled:
            levels = effect.levels(self.points)
            score = _dice_for(ref, DAMAGE, self.me, self.power, effect.damage, levels)
            if self.power.hit is not None:
                with_traits(score, DAMAGE, self.me)
            if self.perfect:
                ref.report(events.MOST_DAMAGE)
            most = max(0, score.dice.high + score.value)
            damage = most if self.perfect else roll_damage(ref, score)
            if self.halved:
                ref.report(events.ONLY_PART_COUNTS, thing="half")
            self._rolled[position] = damage // 2 if self.halved else damage
        return self._rolled[position]

    def _drain(self, ref: Referee, victim: Fighter, damage: int, impact: Impact) -> None:
        lost = past_dr(victim, damage, impact, self.location)
        if lost and can_harm(self.me, victim, impact):
            ref.report(power_events.LOSES_FATIGUE, victim, amount=lost)
            victim.sheet.edition.wounds.tire(ref, self.melee, victim, lost, events.EXHAUSTED)
        else:
            ref.report(events.UNHURT, victim)

    def _leave_later_doses(self, victim: Fighter, effect: Harming, position: int) -> None:
        turns = self.melee.turns_for(victim, effect.every)
        dose = Lasting(FESTERING, turns, self.points, "", self.power, self.me.index)
        victim.take_on(dose._replace(effect=position, times=effect.times - 1))

    def _heal(self, ref: Referee, patient: Fighter, effect: Mending) -> None:
        points = patient.fatigue if effect.to_fatigue else patient.sheet.full_hp - patient.hp
        if effect.points is not None:
            levels = effect.levels(self.points)
            points = ref.roll(
                _dice_for(ref, HEALING, self.me, self.power, effect.points, levels), PLAIN
            )
        if effect.to_fatigue:
            regained = max(0, min(points, patient.fatigue))
            patient.fatigue -= regained
            ref.report(events.REGAINS_FATIGUE, patient, amount=regained)
            return
        regained = heal(ref, patient, points * patient.sheet.edition.healing.multiple(patient))
        if effect.lent:
            patient.revise_powers().lent += regained

    def _impose(self, ref: Referee, subject: Fighter, effect: Imposing, margin: int) -> bool:
        """A stun with no time set is like any other, and is shaken off in the same way."""
        power, condition, against = self.power, effect.condition, effect.against
        weapon = subject.chief_weapon()
        shown = _is_a_condition(effect)
        if (shown and not subject.active) or (condition is INJURY_CHANGED and weapon is None):
            ref.report(power_events.UNAFFECTED, subject)
            return False
        if condition is INJURY_CHANGED and weapon is not None:
            against = weapon.name
        seconds = margin * MINUTE if power.ending is Ending.MARGIN else power.lasts
        turns = 0 if power.is_kept_on else self.melee.turns_for(subject, seconds)
        amount = effect.amount * effect.levels(self.points)
        is_untimed = power.ending is Ending.TIME and not (seconds or power.is_kept_on)
        if condition is STUNNED and is_untimed:
            subject.gain(STUNNED)
        else:
            by = self.me.index
            subject.take_on(Lasting(condition, turns, amount, against, power, by, power.ending))
        if shown:
            how = power_events.FALLS_ASLEEP if condition is ASLEEP else power_events.BECOMES
            ref.report(how, subject, thing=condition.name)
        elif subject.index not in self.subjects:
            ref.report(power_events.HINDERED if power.hostile else power_events.AIDED, subject)
        if subject.index not in self.subjects:
            self.subjects.append(subject.index)
        succumb(ref, self.melee, subject, condition)
        return True

    def _cure(self, ref: Referee, subject: Fighter, effect: Curing) -> bool:
        suffered = [each for each in effect.conditions if subject.has(each)]
        if suffered and effect.check:
            score = attribute(ref, SHAKE_OFF, subject, effect.check)
            score.add(effect.modifier, self.power.name, reveals=self.me.name)
            score.add(
                max(0, self.cast_at - self.cast_dice), "the user's margin", reveals=self.me.name
            )
            if not succeeds(ref, score):
                ref.report(power_events.UNAFFECTED, subject)
                return False
        for condition in suffered:
            subject.lose(condition)
            ref.report(events.CONDITION_ENDS, subject, thing=condition.name)
        return len(suffered) > 0

    def _dispel(self, ref: Referee, subject: Fighter) -> bool:
        """If either of the two powers needs no roll, there is no contest."""
        lasting, me, mine = to_dispel(self.me, subject), self.me, self.power.roll
        if lasting is None or lasting.power is None:
            ref.report(power_events.UNAFFECTED, subject)
            return False
        other, rival = lasting.power, self.melee.fighters[lasting.by]
        if mine is not None and other.roll is not None:
            attack = start_score(ref, DISPEL, me, mine, self.power.name)
            defence = ref.score(DISPEL, rival.name, other.roll, other.name)
            if quick_contest(ref, attack, defence) != WON:
                ref.report(power_events.NOT_DISPELLED, thing=other)
                return False
        remove(ref, subject, laid_by(subject, rival.index, other))
        return True
