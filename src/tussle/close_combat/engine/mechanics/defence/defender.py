"""The choice of dodge, parry or block, the retreat, and the defence roll."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from tussle.close_combat.engine.mechanics.contests import cause_of_reeling, reckoner
from tussle.close_combat.engine.mechanics.defence.parries import best_parry, parry_score, penalise
from tussle.close_combat.engine.mechanics.defence.readings import (
    CONTESTED,
    CONTESTED_BURST,
    PER_POINT,
    SEPARATE,
    SEPARATE_BURST,
)
from tussle.close_combat.engine.mechanics.dropping import fumble
from tussle.close_combat.engine.mechanics.falling import fall
from tussle.close_combat.engine.mechanics.movement.leaving import may_give_ground
from tussle.close_combat.engine.mechanics.movement.relocating import walk
from tussle.close_combat.engine.mechanics.movement.routes import way_out
from tussle.close_combat.engine.mechanics.rolls import (
    CRITICAL,
    FAILURE,
    FUMBLE,
    GRADE_WITH_TOTAL,
    SUCCESS,
    Graded,
    success_roll,
)
from tussle.close_combat.engine.mechanics.wounding.damage import can_touch
from tussle.close_combat.engine.state import events, layers
from tussle.close_combat.engine.state.body import KNEELING, OFF_HAND, SITTING, Location
from tussle.close_combat.engine.state.conditions import (
    ALL_OUT_ATTACKING,
    ALL_OUT_DEFENDING,
    HAS_BLOCKED,
    HAS_RETREATED,
    REELING,
    SHIELD_UNREADY,
    UNAWARE,
    WAITING,
    WARDED,
)
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Attack, Kind, Motion
from tussle.close_combat.engine.state.hands import usable_hands, weapon_for
from tussle.close_combat.engine.state.hexes import Arc, bearing, neighbour
from tussle.close_combat.engine.state.holds import is_helpless, is_locked
from tussle.close_combat.engine.state.lasting import FRESH
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.powers import power_events
from tussle.close_combat.engine.state.powers.records import BLOWS, MISSILES, Power
from tussle.close_combat.engine.state.sheet import JUDO, NO_SKILL, WRESTLING
from tussle.close_combat.engine.state.threat import Parry, Threat
from tussle.core.referee import Decision, Referee, whether_to
from tussle.core.scores import Score

PASSIVE: Final = success_roll("for armour to turn it", "defence", "defence")
DEFENCE: Final = Decision("defence", "How does {who} defend?", "defence")
RETREAT: Final = whether_to("retreat", "retreat", "defence")

_DEFENDED: Final = {
    "dodge": events.DODGES,
    "parry": events.PARRIES,
    "block": events.BLOCKS,
    "none": events.TURNS_IT,
}
_NO: Final[tuple[str, ...]] = ("no",)
_OPTIONS: Final[list[tuple[str, ...]]] = [
    ("none",),
    ("dodge", "none"),
    ("dodge", "parry", "none"),
    ("dodge", "block", "none"),
    ("dodge", "parry", "block", "none"),
]


def _is_blockable(attack: Attack) -> bool:
    """Arrows and bolts can be blocked, but nothing else that is shot."""
    if attack.motion is not Motion.SHOT:
        return True
    weapon = attack.weapon
    return weapon is not None and (weapon.kind is Kind.BOW or weapon.kind is Kind.CROSSBOW)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Defender(Threat):
    """A defender facing one blow: the defences that he can choose from, and his roll."""

    def __init__(
        self,
        melee: Melee,
        me: Fighter,
        attacker: Fighter,
        attack: Attack,
        location: Location,
        steps_in: bool = False,
    ) -> None:
        super().__init__(melee, me, attacker, attack, steps_in)
        self._defences: Final = me.sheet.edition.defences
        self._location: Final = location
        self._retreats = False
        self._parry: Parry | None = None  # the best parry, once it has been worked out
        self._knows_parry = False
        self._tried = ""  # the first of two defences
        self.dodge_only = False
        self.dodged = False
        self.against_burst = False
        self.against_two_weapons = False
        self.deception = 0  # the levels of a Deceptive Attack
        self.margin = 0  # by how much a defence against a burst succeeded; unlimited for a critical
        self.bare_hand = 0  # the hand that parried, if it was empty

    def roll_to_hit(self, ref: Referee, score: Score, reading: Graded) -> int:
        """Make the attacker's roll. Against an All-Out Defense, the odds must keep its total."""
        if self.me.has(WARDED) and self.is_warded(ref):
            return FAILURE
        if ref.explains:
            ref.expect(self.likely(ref))
        if not self.me.has(ALL_OUT_DEFENDING):
            return ref.roll(score, reading)
        return ref.roll(score, reading.with_total()) // GRADE_WITH_TOTAL

    def is_warded(self, ref: Referee) -> bool:
        """Whether a ward makes this attack miss with no roll. If so, that is reported."""
        ward = self.me.ward_against(BLOWS if self.attack.missile is None else MISSILES)
        if ward is not None:
            ref.report(power_events.WARDED, self.me, thing=ward.name)
        return ward is not None

    def blocking_powers(self) -> list[Power]:
        """The powers that the defender could use in place of a dodge, a parry or a block."""
        if not self.me.sheet.powers or not self.is_active() or self.me.has(ALL_OUT_ATTACKING):
            return []
        return self.melee.settings.powers.blocking(self.melee, self.me, self.attack)

    def defends(self, ref: Referee) -> bool:
        """Defend against the attack that was just rolled: twice, in an All-Out Defense."""
        me = self.me
        options = self._options()
        if me.sheet.powers and (powers := self.blocking_powers()):
            names = [power.name for power in powers]
            choice = self.decide(ref, DEFENCE, (*options[:-1], *names, options[-1]))
            if choice not in options:
                blocker = powers[names.index(choice)]
                return self.melee.settings.powers.block(ref, self.melee, me, blocker)
        else:
            choice = self.decide(ref, DEFENCE, options)
        defended = choice != "none"
        retreats = self._retreat(ref, defended)
        self._count_retreat(retreats >= 0)
        if retreats >= 0:
            ref.report(events.ROLLS_AWAY if me.posture.lying else events.RETREATS, me)
        result = self._roll(ref, choice)
        if result == FAILURE and defended and me.has(ALL_OUT_DEFENDING) and not self.close:
            self._tried = choice
            choice = self.decide(ref, DEFENCE, self._options())
            if choice != "none":
                result = self._roll(ref, choice)
        if retreats >= 0:
            me.gain(HAS_RETREATED)
            me.yards_run = 0
            walk(ref, self.melee, me, neighbour(me.at, retreats), retreats)
        if defended and me.power_state is not FRESH:
            self.melee.settings.powers.distract(ref, self.melee, me)
        self.dodged = choice == "dodge" and result >= SUCCESS
        return result >= SUCCESS

    def _roll(self, ref: Referee, choice: str) -> int:
        score = self._score(ref, choice)
        if choice == "none" and score.value <= 0:
            ref.report(events.NO_DEFENCE, self.me)
            return FAILURE
        contested = self.melee.settings.contested_defence
        if self.against_burst:
            result = ref.oppose(score, CONTESTED_BURST if contested else SEPARATE_BURST)
            self.margin, result = result // PER_POINT, result % PER_POINT
        else:
            result = ref.oppose(score, CONTESTED if contested else SEPARATE)
        if ref.explains:
            failed = events.NO_DEFENCE if choice == "none" else events.FAILS_TO_DEFEND
            ref.report(_DEFENDED[choice] if result >= SUCCESS else failed, self.me, thing=choice)
        if choice != "none":
            self._after(ref, choice, result)
        return result

    def likely(self, ref: Referee, retreats: bool = False) -> Score:
        """The score of the best defence, with or without a retreat."""
        self._count_retreat(retreats)
        return self._score(ref, self._best(ref))

    def highest(self, would_retreat: bool) -> str:
        """The defence with the highest score, counting a retreat if one would be made."""
        ref = reckoner(self.melee)
        best = self._best(ref)
        if would_retreat and not self._tried and self._retreat_favours_another(best):
            if self.way_back() >= 0:
                self._count_retreat(True)
                return self._best(ref)
        return best

    def _retreat_favours_another(self, defence: str) -> bool:
        return defence != "none" and self._for_retreat(defence) < self._for_retreat("dodge")

    def _for_retreat(self, defence: str) -> int:
        return self._defences.retreat(self.melee, defence, self._parry)

    def _count_retreat(self, retreats: bool) -> None:
        """Set whether the scores include a retreat, which may change the best parry."""
        if retreats != self._retreats:
            self._retreats = retreats
            if self._parry is not None and (not retreats or self._retreat_favours_another("parry")):
                self._knows_parry = False

    def may_retreat(self) -> bool:
        me = self.me
        if me.has(HAS_RETREATED) or me.has(ALL_OUT_ATTACKING) or me.has(REELING):
            return False
        if me.index == self.melee.actor or not may_give_ground(self.melee, me, self.foe):
            return False
        if self.attack.missile is not None and not self.melee.in_close_combat(me):
            return False
        return me.posture is not KNEELING and me.posture is not SITTING and self.is_active()

    def is_active(self) -> bool:
        me = self.me
        if me.has(UNAWARE) or self.seen is Arc.REAR or is_helpless(self.melee, me):
            return False
        return not me.has(ALL_OUT_ATTACKING) or self.melee.settings.contested_defence

    def _options(self) -> tuple[str, ...]:
        if not self.is_active():
            return _OPTIONS[0]
        can_parry = self._best_parry() is not None
        options = _OPTIONS[1 + (1 if can_parry else 0) + (2 if self._can_block() else 0)]
        return tuple([each for each in options if each != self._tried]) if self._tried else options

    def _best(self, ref: Referee) -> str:
        best, most = "none", 0
        for choice in self._options():
            if choice != "none":
                value = self._plain(ref, choice).value
                value += self._for_retreat(choice) if self._retreats else 0
                if best == "none" or value > most:
                    best, most = choice, value
        return best

    def _plain(self, ref: Referee, choice: str) -> Score:
        """The score of a defence, before the rows that all three share."""
        if choice == "block":
            return self._defences.block(ref, self.me)
        if choice == "parry" and (parry := self._best_parry()) is not None:
            return parry_score(ref, self, parry)
        score = self._defences.dodge(ref, self.me)
        self._defences.add_to_dodge(score, self)
        return score

    def _score(self, ref: Referee, choice: str) -> Score:
        me, settings = self.me, self.melee.settings
        if choice == "none":
            score = ref.score(PASSIVE, me.name, 0, "")
        else:
            score = self._plain(ref, choice)
            penalise(
                score, me, settings.stances[me.stance.index].defence, me.posture.name, "postures"
            )
            if self.seen is Arc.SIDE:
                where = "from the side" if self.side is Arc.SIDE else "from behind"
                penalise(score, me, settings.side_defence, where, "defence")
            score.add(-self._feint(), "feint", "feint", self.foe.name)
            score.add(-self.deception, "Deceptive Attack", "deceptive-attack")
            if self.against_two_weapons:
                score.add(-1, "against two weapons", "two-weapons")
            if me.has(REELING):
                penalise(score, me, settings.stunned, cause_of_reeling(me).name, "injury")
            if is_locked(self.melee, me):
                penalise(score, me, -4, "in a joint lock", "joint-lock")
            if me.has(ALL_OUT_ATTACKING):
                penalise(score, me, -2, "All-Out Attack", "manoeuvres")
        score.add(layers.pd(me, self._location, self.attack.harm), "PD", "defence")
        if self._has_shield() and not self.attack.wraps:
            self._defences.add_shield(score, self, choice != "none")
        if self._retreats and choice != "none":
            score.add(self._for_retreat(choice), "retreat", "defence")
        return score

    def _feint(self) -> int:
        """The penalty from the attacker's feint. A feint also lasts through a Wait."""
        melee, attacker = self.melee, self.foe
        if attacker.index == melee.actor:
            if melee.feint_on == self.me.index:
                return melee.feint
        elif attacker.has(WAITING) and attacker.feint_on == self.me.index:
            return attacker.feint
        return 0

    def _has_shield(self) -> bool:
        me = self.me
        if not me.shield or not can_touch(self.foe, me):
            return False
        return me.active and usable_hands(self.melee, me) & OFF_HAND != 0

    def _can_block(self) -> bool:
        me = self.me
        if not self._has_shield() or me.has(HAS_BLOCKED) or me.has(SHIELD_UNREADY):
            return False
        if self.dodge_only or self.close:
            return False
        return _is_blockable(self.attack) and self._defences.can_block(self)

    def _best_parry(self) -> Parry | None:
        if not self._knows_parry and not self.dodge_only:
            self._parry = best_parry(self, self._retreats)
            self._knows_parry = True
        return self._parry

    def way_back(self) -> int:
        """The direction in which the defender could retreat, or -1."""
        me, melee, attacker = self.me, self.melee, self.foe
        if not self.may_retreat():
            return -1
        away = (
            me.half if melee.in_close_combat(me) else bearing(attacker.at, me.at, attacker.facing)
        )
        return way_out(melee, me, away)

    def _retreat(self, ref: Referee, defending: bool) -> int:
        """The direction in which the defender chooses to retreat, or -1."""
        way = self.way_back() if defending else -1
        if way < 0:
            self.decide(ref, RETREAT, _NO)
            return -1
        return way if self.agrees(ref, RETREAT) else -1

    def _after(self, ref: Referee, choice: str, result: int) -> None:
        """Mark the defence as used, and apply any critical success or failure."""
        me, melee = self.me, self.melee
        me.lose_aim()
        if result == CRITICAL and self.attack.missile is None:
            fumble(ref, melee, self.foe, weapon_for(melee, self.foe, self.attack))
        if choice == "parry" and self._parry is not None:
            self._after_parry(ref, self._parry, result)
        elif choice == "block":
            me.gain(HAS_BLOCKED)
            if result == FUMBLE:
                me.gain(SHIELD_UNREADY)
                ref.report(events.SHIELD_UNREADY, me)
        elif result == FUMBLE:
            ref.report(
                events.STUMBLES if me.posture.upright and me.sheet.legs else events.FUMBLES, me
            )
            fall(ref, melee, me)

    def _after_parry(self, ref: Referee, parry: Parry, result: int) -> None:
        me = self.me
        self._defences.use_up_parry(me, parry.hands)
        if parry.weapon is None:
            self.bare_hand = parry.hands
            grappler = me.best_skill(JUDO | WRESTLING) is not NO_SKILL
            if result >= SUCCESS and grappler and self.attack.missile is None:
                me.parried = self.foe.index
        if result == FUMBLE:
            fumble(ref, self.melee, me, parry.weapon)
        elif result >= SUCCESS:
            self._defences.after_a_parry(ref, self, parry)
