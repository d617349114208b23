"""Facing a blow: the choice of dodge, parry or block, the retreat, and the roll."""

from typing import Final, final

from tussle.close_combat.engine.mechanics.contests import daze, reckoner, start_score, with_traits
from tussle.close_combat.engine.mechanics.dropping import fumble
from tussle.close_combat.engine.mechanics.falling import fall
from tussle.close_combat.engine.mechanics.leaving import is_pinning
from tussle.close_combat.engine.mechanics.parries import (
    parry_score,
    parrying_hand,
    parrying_weapon,
    penalise,
)
from tussle.close_combat.engine.mechanics.relocating import relocate
from tussle.close_combat.engine.mechanics.rolls import (
    CRITICAL,
    FAILURE,
    FUMBLE,
    SUCCESS,
    made,
    success_roll,
    success_words,
)
from tussle.close_combat.engine.mechanics.routes import way_out
from tussle.close_combat.engine.state.body import KNEELING, LEGS, OFF_HAND, SITTING, Location
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Attack, Harm, Motion
from tussle.close_combat.engine.state.hands import usable_hands, weapon_for
from tussle.close_combat.engine.state.hexes import Arc, bearing, neighbour
from tussle.close_combat.engine.state.holds import is_held, is_helpless, is_locked, side_of
from tussle.close_combat.engine.state.melee import Melee, Situation
from tussle.close_combat.engine.state.sheet import BOXING, JUDO, NO_SKILL, WRESTLING
from tussle.core.referee import Decision, Referee
from tussle.core.scores import Contest, Score

DODGE: Final = success_roll("to dodge", "defence", "defence", "dodge")
BLOCK: Final = success_roll("to block", "shields", "defence", "block")
PASSIVE: Final = success_roll("for armour to turn it", "defence", "defence")
DEFENCE: Final = Decision("defence", "How does {who} defend?", "defence")
RETREAT: Final = Decision("retreat", "Does {who} retreat?", "defence")

_NO: Final[tuple[str, ...]] = ("no",)
_OPTIONS: Final[list[tuple[str, ...]]] = [
    ("none",),
    ("dodge", "none"),
    ("dodge", "parry", "none"),
    ("dodge", "block", "none"),
    ("dodge", "parry", "block", "none"),
]


@final
class _Defence(Contest):
    """The defender must succeed; in a contest, by as much as the attacker did."""

    def __init__(self, contested: bool) -> None:
        self._contested: Final = contested

    def of(self, total: int, score: int, their_total: int, their_score: int) -> int:
        if their_total <= 4:
            return CRITICAL
        if their_total >= 17:
            return FUMBLE
        outdone = self._contested and their_score - their_total < score - total
        return SUCCESS if made(their_total, their_score) and not outdone else FAILURE

    def margin(self, total: int, score: int) -> str:
        return success_words(total, score)

    def words(self, total: int, score: int, their_total: int, their_score: int) -> str:
        result = self.of(total, score, their_total, their_score)
        if result == FAILURE and made(their_total, their_score):
            return "That is less than {first}'s margin, so the blow lands."
        return "{second} is not hit." if result >= SUCCESS else "The blow lands."


_CONTESTED: Final = _Defence(True)
_SEPARATE: Final = _Defence(False)


def _is_crowded(melee: Melee, me: Fighter, attacker: Fighter, steps_in: bool) -> bool:
    """He has only the defences of close combat, unless this turn's entry is what began it."""
    if not melee.settings.meets_entry:
        return steps_in or melee.in_close_combat(me)
    if not melee.in_close_combat(me):
        return False
    return not melee.entered or any(foe is not attacker for foe in melee.foes_in(me.at, me))


@final
class Defender(Situation):
    """A defender facing one blow: the defences that are open to him, and his roll."""

    def __init__(
        self,
        melee: Melee,
        me: Fighter,
        attacker: Fighter,
        attack: Attack,
        location: Location,
        steps_in: bool = False,
    ) -> None:
        super().__init__(melee, me, attacker)
        self._attack: Final = attack
        self._location: Final = location
        self._side: Final = side_of(melee, attacker, me)
        self.close = _is_crowded(melee, me, attacker, steps_in)
        self.dodge_only = False
        self.bare_hand = 0  # the hand that he parried with, if it was empty

    def defends(self, ref: Referee) -> bool:
        """Defend against the attack that was just rolled."""
        me = self.me
        hand = self._parrying_hand(ref)
        choice = self.decide(ref, DEFENCE, self._options(hand))
        score = self._score(ref, choice, hand)
        retreats = self._retreat(ref, choice != "none")
        if retreats >= 0:
            score.add(self.melee.settings.retreat, "retreat", "defence")
        elif choice == "none" and score.value <= 0:
            return False
        result = ref.oppose(
            score, _CONTESTED if self.melee.settings.contested_defence else _SEPARATE
        )
        if choice != "none":
            self._after(ref, choice, hand, result)
        if retreats >= 0:
            me.retreated = True
            ref.tell("{} retreats.", me)
            relocate(ref, self.melee, me, neighbour(me.at, retreats), retreats)
        return result >= SUCCESS

    def likely(self, ref: Referee) -> Score:
        """The score of his best defence, before any retreat."""
        hand = self._parrying_hand(ref)
        return self._score(ref, self._best(ref, hand), hand)

    def highest(self) -> str:
        """Which defence has the highest score."""
        ref = reckoner(self.melee)
        return self._best(ref, self._parrying_hand(ref))

    def may_retreat(self) -> bool:
        me = self.me
        if me.retreated or me.all_out or me.reeling:
            return False
        if is_held(self.melee, me) or is_pinning(self.melee, me):
            return False
        return me.posture is not KNEELING and me.posture is not SITTING and self._is_active()

    def _is_active(self) -> bool:
        me = self.me
        if me.unaware or self._side is Arc.REAR or is_helpless(self.melee, me):
            return False
        return not me.all_out or self.melee.settings.contested_defence

    def _options(self, hand: int) -> tuple[str, ...]:
        if not self._is_active():
            return _OPTIONS[0]
        return _OPTIONS[1 + (1 if hand else 0) + (2 if self._can_block() else 0)]

    def _best(self, ref: Referee, hand: int) -> str:
        if not self._is_active():
            return "none"
        best = "dodge"
        most = self._dodge(ref).value
        if hand:
            parry = self._parry(ref, hand).value
            if parry > most:
                best, most = "parry", parry
        return "block" if self._can_block() and self._block(ref).value > most else best

    def _score(self, ref: Referee, choice: str, hand: int) -> Score:
        me, settings = self.me, self.melee.settings
        if choice == "none":
            score = ref.score(PASSIVE, me.name, 0, "")
        else:
            if choice == "parry":
                score = self._parry(ref, hand)
            else:
                score = self._dodge(ref) if choice == "dodge" else self._block(ref)
            penalise(
                score, me, settings.stances[me.posture.index].defence, me.posture.name, "postures"
            )
            if self._side is Arc.SIDE:
                penalise(score, me, settings.side_defence, "from the side", "defence")
            if me.reeling:
                penalise(score, me, settings.stunned, daze(me), "injury")
            if is_locked(self.melee, me):
                penalise(score, me, -4, "in a joint lock", "joint-lock")
            if me.all_out:
                penalise(score, me, -2, "All-Out Attack", "manoeuvres")
        score.add(me.pd(self._location, self._attack.harm), "PD", "defence")
        if self._has_shield() and self._side is not Arc.REAR and not self._attack.wraps:
            score.add(me.shield, "shield's PD", "shields")
        return score

    def _dodge(self, ref: Referee) -> Score:
        me, attack = self.me, self._attack
        score = ref.score(DODGE, me.name, me.dodge, "Dodge")
        if attack.motion is Motion.THRUST and attack.part != LEGS:
            score.add(me.best_skill(BOXING).level // 8, "boxer's footwork")
        return with_traits(score, DODGE, me)

    def _has_shield(self) -> bool:
        me = self.me
        return me.shield > 0 and me.active and usable_hands(self.melee, me) & OFF_HAND != 0

    def _can_block(self) -> bool:
        me = self.me
        if not self._has_shield() or me.blocked or me.shield_unready or self.dodge_only:
            return False
        return self._attack.harm is not Harm.BULLET and not self.close

    def _block(self, ref: Referee) -> Score:
        return start_score(ref, BLOCK, self.me, self.me.sheet.block // 2, "half Shield")

    def _parrying_hand(self, ref: Referee) -> int:
        if self.dodge_only:
            return 0
        return parrying_hand(ref, self.melee, self.me, self._attack, self.close)

    def _parry(self, ref: Referee, hand: int) -> Score:
        return parry_score(ref, self.melee, self.me, self._attack, self.close, hand)

    def _retreat(self, ref: Referee, defending: bool) -> int:
        """The direction that he retreats in, or -1."""
        me, melee = self.me, self.melee
        way = -1
        if defending and self._attack.motion is not Motion.SHOT and self.may_retreat():
            way = way_out(
                melee,
                me,
                me.half
                if melee.in_close_combat(me)
                else bearing(self.foe.at, me.at, self.foe.facing),
            )
        if way < 0:
            self.decide(ref, RETREAT, _NO)
            return -1
        return way if self.agrees(ref, RETREAT) else -1

    def _after(self, ref: Referee, choice: str, hand: int, result: int) -> None:
        """Use the defence up, and see to its criticals."""
        me, melee = self.me, self.melee
        weapon = parrying_weapon(me, hand)
        if choice == "parry":
            me.parries |= hand if weapon is None else weapon.hands
            if weapon is None:
                self.bare_hand = hand
                if result >= SUCCESS and me.best_skill(JUDO | WRESTLING) is not NO_SKILL:
                    me.parried = self.foe.index
        elif choice == "block":
            me.blocked = True
        if result == CRITICAL and self._attack.motion is not Motion.SHOT:
            fumble(ref, melee, self.foe, weapon_for(melee, self.foe, self._attack))
        elif result == FUMBLE and choice == "dodge":
            fall(ref, melee, me)
        elif result == FUMBLE and choice == "parry":
            fumble(ref, melee, me, weapon)
        elif result == FUMBLE:
            me.shield_unready = True
            ref.tell("{}'s shield is knocked unready.", me)
