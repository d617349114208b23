"""What each effect of a power is worth, as a share of its subject's defeat.

Harm is a share above 0, and help is a share below it. The numbers are judgements, not rules:
`benchmarks/powers.py` measures how well they play.
"""

from math import inf, sqrt
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tussle.close_combat.engine.mechanics.contests import grip_strength
from tussle.close_combat.engine.mechanics.wounding.damage import dr_against
from tussle.close_combat.engine.powers.effects import to_dispel
from tussle.close_combat.engine.powers.resisting import RESIST, attribute, resistance
from tussle.close_combat.engine.state.body import LEG, TORSO
from tussle.close_combat.engine.state.conditions import (
    ASLEEP,
    BLIND,
    DAZED,
    DR_CHANGED,
    ENTANGLED,
    FLEEING,
    INCAPACITATED,
    INJURY_CHANGED,
    MODIFIED,
    MODIFIERS,
    PARALYSED,
    STUNNED,
    UNABLE,
    UNTIL_WOKEN,
    WARDED,
    Condition,
)
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Harm, impact_of
from tussle.close_combat.engine.state.powers.records import (
    BLOWS,
    MISSILES,
    Curing,
    Disarming,
    Dispelling,
    Effect,
    Ending,
    Imposing,
    Mending,
    Power,
    Toppling,
)
from tussle.close_combat.engine.tactics.powers.injuries import DamageTable
from tussle.close_combat.engine.tactics.powers.spellbook import PowerSize
from tussle.close_combat.engine.tactics.weighing.chances import success, wins
from tussle.close_combat.engine.tactics.weighing.harm import endurance
from tussle.core.referee import Referee

KINDS: Final = ["", BLOWS, MISSILES, *[each.value for each in Harm]]  # of attack; the first is any
_A_CUT: Final = impact_of(Harm.CUTTING)
_A_MAJOR_WOUND: Final = 0.2  # for the stun or the fall that it may bring
_ANY_HURT_TO_A_FRIEND: Final = 0.5  # the least that it counts for, since he will resent it
_A_FALL: Final = 0.2
_A_DROPPED_WEAPON: Final = 0.25
_A_POWER_ENDED: Final = 0.2
_A_FULL_WARD: Final = 0.7  # against everything that his enemies attack with
_FULL_ARMOUR: Final = 2.5  # for DR that stops all of the usual damage
_A_FULL_HEALING: Final = 2.5
_NO_LONGER_SLOWED: Final = 0.3
_NO_LONGER_FAINTING: Final = 0.6
_LEAST_HEALING: Final = 0.125  # of his full hit points, for it to be worth a turn
_FINDS_TIME: Final = 0.25  # the chance in each turn that he can spare one to end an effect
_WHILE_CONCENTRATING: Final = 0.75  # of the worth of an effect, since it takes the user's turns
# For a condition, and for each point of a modifier, if it lasts for the rest of the fight.
_CONDITIONS: Final[dict[Condition, float]] = {
    PARALYSED: 1.0,
    STUNNED: 1.0,
    ASLEEP: 0.85,
    DAZED: 0.8,
    FLEEING: 0.75,
    BLIND: 0.6,
    ENTANGLED: 0.6,
}
_FOR_ATTACK: Final = {
    MODIFIERS[name]: worth
    for name, worth in {"DX": 0.07, "hit": 0.06, "damage": 0.09, "injury": 0.05, "ST": 0.04}.items()
}
_FOR_DEFENCE: Final = {
    MODIFIERS[name]: worth
    for name, worth in {"defences": 0.18, "being hit": -0.2, "Dodge": 0.1, "Move": 0.03}.items()
}


@final
@mypyc_attr(acyclic=True)
class Share:
    """What one effect is worth, if the fight is over before so many `turns` have passed.

    One that bears on his defence counts only as far as he is attacked, with the one of `KINDS`
    that it is `against`.
    """

    def __init__(self, amount: float, turns: float = inf) -> None:
        self.amount: Final = amount
        self.turns: Final = turns
        self.disables = False
        self.is_defensive = False
        self.against: i64 = 0

    def over(self, turns: float) -> float:
        """Its worth in a fight that has so many turns to go."""
        return self.amount if self.turns >= turns else self.amount * self.turns / turns


@final
@mypyc_attr(acyclic=True)
class Appraiser:
    """It values effects on one fighter, who expects blows of so much `damage`."""

    def __init__(
        self, ref: Referee, user: Fighter, fighter: Fighter, table: DamageTable, damage: int
    ) -> None:
        self._ref: Final = ref
        self.user: Final = user
        self.fighter: Final = fighter
        self.friendly: Final = fighter.team == user.team
        self.is_user: Final = fighter is user
        self._table: Final = table
        self._damage: Final = damage
        self.dodges: Final = 0.0 if self.friendly else success(fighter.dodge)
        self._endurance: Final = endurance(fighter, success(fighter.sheet.ht))

    def resists_at(self, power: Power) -> int | None:
        if power.resistance is None or (self.friendly and not power.hostile):
            return None
        return resistance(self._ref, power, "", self.fighter).value

    def shares(self, size: PowerSize, divisor: int) -> list[Share]:
        """For each effect that does anything, if the fighter does not resist."""
        fighter, shares = self.fighter, list[Share]()
        if size.power.does_damage:
            if fighter.has(UNTIL_WOKEN) and not self.friendly:
                return [Share(-self._table.injury(size, divisor).hurts)]  # a wound would wake him
            if amount := self._of_damage(size, divisor):
                shares.append(Share(amount))
        if fighter.active and not size.power.only_does_damage:
            for effect in size.power.effects:
                share = self._of_effect(size.power, effect, effect.levels(size.points))
                if share.amount:
                    shares.append(share)
        return shares

    def _of_damage(self, size: PowerSize, divisor: int) -> float:
        injury = self._table.injury(size, divisor)
        fatigue_left = max(2, self.fighter.sheet.fp - self.fighter.fatigue)
        lost = injury.hit_points / self._endurance + injury.fatigue / fatigue_left
        share = min(injury.hurts, lost + _A_MAJOR_WOUND * injury.major)
        is_resented = self.friendly and divisor == 1
        return max(share, _ANY_HURT_TO_A_FRIEND * injury.hurts) if is_resented else share

    def _of_effect(self, power: Power, effect: Effect, levels: int) -> Share:
        fighter, amount = self.fighter, 0.0
        if isinstance(effect, Imposing) and not fighter.has(INCAPACITATED):
            return self._of_imposing(power, effect, effect.amount * levels)
        if isinstance(effect, Curing):
            return self._of_curing(effect)
        if isinstance(effect, Mending):
            amount = -self._of_healing(effect, levels)
        elif isinstance(effect, Toppling):
            amount = _A_FALL if fighter.posture.upright and not fighter.sheet.limbless else 0.0
        elif isinstance(effect, Disarming):
            weapon = fighter.chief_weapon()
            amount = _A_DROPPED_WEAPON if weapon is not None and not weapon.type.tied else 0.0
        elif isinstance(effect, Dispelling) and (ended := to_dispel(self.user, fighter)):
            amount = _CONDITIONS.get(ended.condition, _A_POWER_ENDED) / 2
            amount = -amount if self.friendly else amount
        return Share(amount)

    def _of_healing(self, effect: Mending, levels: int) -> float:
        """Hit points matter most to one who is slowed by his wounds, or may pass out from them."""
        patient, sheet = self.fighter, self.fighter.sheet
        lost = patient.fatigue if effect.to_fatigue else sheet.full_hp - patient.hp
        healed = float(lost)
        if effect.points is not None:
            multiple = 1 if effect.to_fatigue else sheet.edition.healing.multiple(patient)
            healed = min(healed, effect.points.average() * levels * multiple)
        if effect.to_fatigue:
            is_weak = lost * 3 > sheet.fp * 2 and not self.is_user
            return healed / max(sheet.fp, 1) / 2 if is_weak and healed >= sheet.fp / 3 else 0.0
        revives = patient.hp <= 0 < patient.hp + healed
        is_slight = lost * 3 < sheet.full_hp or healed < sheet.full_hp * _LEAST_HEALING
        if is_slight and not revives:
            return 0.0
        share = _A_FULL_HEALING * healed / (self._endurance + lost)
        share += _NO_LONGER_FAINTING if revives else 0.0
        steadies = patient.staggering and patient.hp + healed > sheet.slowed_at
        return share + _NO_LONGER_SLOWED if steadies else share

    def _of_curing(self, effect: Curing) -> Share:
        """It goes by the worst condition that it ends. A stun from a wound would soon be over."""
        patient = self.fighter
        suffered = [each for each in effect.conditions if patient.has(each)]
        most = max([_CONDITIONS[each] for each in suffered], default=0.0)
        if most and effect.check:
            most *= success(attribute(self._ref, RESIST, patient, effect.check).value + 2)
        is_soon_over = suffered == [STUNNED] and not patient.records_of(STUNNED)
        return Share(-most, 1.0 if is_soon_over else inf)

    def _of_imposing(self, power: Power, effect: Imposing, amount: int) -> Share:
        condition, fighter, worth = effect.condition, self.fighter, 0.0
        disables = condition.bits & INCAPACITATED.bits != 0
        if condition is WARDED:
            worth = -_A_FULL_WARD if fighter.ward_against(effect.against) is None else 0.0
        elif condition.bits & MODIFIED.bits:
            good = self._of_a_modifier(power, effect, amount)
            worth = -good / (1 + abs(good))
        elif not fighter.has(condition) and (disables or not fighter.has(UNABLE)):
            worth = _CONDITIONS[condition]
        worth *= _WHILE_CONCENTRATING if power.concentrate else 1.0
        share = Share(worth, self._likely_turns(power, condition, amount))
        share.disables, share.against = disables, KINDS.index(effect.against)
        share.is_defensive = condition in (WARDED, DR_CHANGED) or condition in _FOR_DEFENCE
        return share

    def _likely_turns(self, power: Power, condition: Condition, amount: int) -> float:
        ends = 0.0  # the chance in each turn
        if power.ending is Ending.ROLL:
            ends = success(resistance(self._ref, power, "", self.fighter, False).value)
        elif condition is STUNNED and not power.lasts:
            ends = success(attribute(self._ref, RESIST, self.fighter, "HT").value)
        elif condition is ENTANGLED:
            ends = wins(grip_strength(self._ref, RESIST, self.fighter).value - amount)
        elif power.ending is Ending.PASS:
            ends = _FINDS_TIME
        turns = float(power.lasts) if power.lasts and power.upkeep is None else inf
        return min(turns, 1 / ends - 0.5) if ends else turns

    def _of_a_modifier(self, power: Power, effect: Imposing, amount: int) -> float:
        """The help that it gives, beyond that of any like modifier that he has.

        A power is not cast again to be a little stronger, since all of it must be paid for afresh.
        """
        condition, fighter, against = effect.condition, self.fighter, effect.against
        if condition is INJURY_CHANGED:
            weapon = fighter.chief_weapon()
            if weapon is None or weapon.type.ranged:
                return 0.0
            against = weapon.name
        if (had := fighter.strongest_modifier(condition, against, amount > 0)) is not None:
            if abs(amount) <= abs(had.amount) or had.power is power:
                return 0.0
            amount -= had.amount
        if condition in _FOR_ATTACK:
            relies_on_blows = 1 / 3 if fighter.sheet.casts else 1.0
            return amount * _FOR_ATTACK[condition] * relies_on_blows
        if condition is not DR_CHANGED:
            return amount * _FOR_DEFENCE[condition]
        dr = dr_against(fighter, _A_CUT, TORSO) + dr_against(fighter, _A_CUT, LEG)
        excess = self._damage - dr / 2
        saved = _through(excess) - _through(excess - amount)
        return _FULL_ARMOUR * saved / (_through(excess) + 1)


def _through(excess: float) -> float:
    """Roughly the damage that passes DR, if the mean roll beats the DR by so much."""
    return (excess + sqrt(excess * excess + 6)) / 2
