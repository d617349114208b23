"""The course of every strike: close in, roll to hit, defend, wound. Also blows that go astray."""

from typing import Final

from tussle.close_combat.engine.mechanics.blows import (
    TO_HIT,
    add_aim,
    add_all_out,
    add_handicaps,
    basic_damage,
    blow_damage,
    hopeless,
)
from tussle.close_combat.engine.mechanics.closing import (
    close_in,
    goes_in_close,
    is_outflanked,
    reach_refusal,
    spot_to_strike,
    step_out,
)
from tussle.close_combat.engine.mechanics.contests import reckoner
from tussle.close_combat.engine.mechanics.defence import Defender
from tussle.close_combat.engine.mechanics.dropping import fumble
from tussle.close_combat.engine.mechanics.injury import drive_back, wound
from tussle.close_combat.engine.mechanics.rolls import (
    FUMBLE,
    ONE_DIE,
    PERFECT,
    PLAIN,
    SUCCESS,
    THREE_DICE,
)
from tussle.close_combat.engine.state.action import ALL_OUT, STEP_IN, STEP_OUT, TWICE, Action, Verb
from tussle.close_combat.engine.state.body import ARM, MAIN_HAND, OFF_ARM, SHIELD, TORSO, WEAPON
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Attack, Kind
from tussle.close_combat.engine.state.hexes import NOWHERE, Hex, bearing, opposite
from tussle.close_combat.engine.state.holds import holds_with_both_hands, is_pinned
from tussle.close_combat.engine.state.melee import Melee, Situation
from tussle.core.dice import dice
from tussle.core.errors import IllegalActionError
from tussle.core.referee import Decision, Referee
from tussle.core.scores import Roll, Score

WHERE: Final = Roll("for where it lands", "hit-locations", "chance", THREE_DICE)
STRAY: Final = Roll("for whom the blow strays to", "striking-into-combat", "chance", ONE_DIE)
LIMB: Final = Decision("limb", "Does {who} strike the parrying arm, or his first target?", "parry")
_LIMB_OPTIONS: Final[tuple[str, ...]] = ("target", "arm")


class Strike(Verb):
    """A subclass says which blow it is, with what skill, and for how much."""

    group = "strikes"
    aim = "hits"
    takes: tuple[str, ...] = ("location",)
    manners: tuple[int, ...] = (ALL_OUT, TWICE, STEP_IN, STEP_OUT)

    def blow(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> Attack | None:
        raise NotImplementedError

    def unfit(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        """Why he cannot strike this way at all."""
        return None

    def skill(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, blow: Attack, close: bool
    ) -> Score:
        raise NotImplementedError

    def damage(self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, blow: Attack) -> Score:
        return basic_damage(ref, me, blow)

    def lessened(self, melee: Melee, me: Fighter, foe: Fighter, blow: Attack, damage: int) -> int:
        return damage

    def missed(self, ref: Referee, melee: Melee, me: Fighter) -> None:
        """The roll to hit failed. A blow that is defended is not a miss."""

    def landed(self, ref: Referee, melee: Melee, me: Fighter, dr: int) -> None:
        """The blow struck something with this much DR."""

    def swung(self, ref: Referee, melee: Melee, me: Fighter, blow: Attack, aimed_at: Hex) -> None:
        """The blow is over, hit or miss."""

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if holds_with_both_hands(melee, me):
            return "{me} is holding with both hands, and cannot strike. Release a hand first."
        if action.location is WEAPON or action.location is SHIELD:
            return "A weapon or a shield can be grabbed, but not struck at."
        unfit = self.unfit(melee, me, foe, action)
        blow = self.blow(melee, me, foe, action)
        if unfit is not None or blow is None:
            return unfit
        spot = spot_to_strike(melee, me, foe, action, blow.near, blow.far)
        refusal = reach_refusal(melee, me, action, spot)
        if refusal is not None:
            return refusal
        close = spot == foe.at
        if action.location is not TORSO and is_wild(melee, me, foe, close):
            return "That is a Wild Swing, which cannot be aimed. Leave the location out."
        return hopeless(self.to_hit(reckoner(melee), melee, me, foe, blow, action, close))

    def to_hit(
        self,
        ref: Referee,
        melee: Melee,
        me: Fighter,
        foe: Fighter,
        blow: Attack,
        action: Action,
        close: bool,
        stray: bool = False,
    ) -> Score:
        settings = melee.settings
        score = self.skill(ref, melee, me, foe, blow, close)
        if not (me.posture.lying and _fires_lying_down(blow)):
            score.add(settings.stances[me.posture.index].attack, me.posture.name, "postures")
        add_handicaps(score, me)
        if stray or is_wild(melee, me, foe, close):
            score.add(settings.wild_swing, "Wild Swing", "striking-into-combat")
            score.cap(settings.wild_swing_cap, "a Wild Swing's limit", "striking-into-combat")
            return score
        add_aim(score, melee, foe, action.location)
        add_all_out(score, melee, action)
        return score

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        blow = self.blow(melee, me, foe, action)
        if blow is None:
            raise IllegalActionError("That cannot be forced without a weapon that can do it.")
        spot = spot_to_strike(melee, me, foe, action, blow.near, blow.far)
        if spot == NOWHERE:
            spot = me.at if blow.far and not goes_in_close(me, action) else foe.at
        close_in(ref, melee, me, foe, action, spot)
        hit = self._strike(ref, melee, me, foe, blow, action)
        if action.has(TWICE):
            hit = self._strike_again(ref, melee, me, foe, action) or hit
        if action.has(STEP_OUT) and melee.in_close_combat(me):
            step_out(ref, melee, me)
        return hit

    def _strike_again(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        """From where he now stands, if the first blow has left that possible."""
        melee.stepped = True
        once = action.copy()
        once.manner = 0
        steady = me.active and not me.stunned and not me.off_balance
        if not steady or not foe.active or self.refusal(melee, me, foe, once) is not None:
            ref.tell("{} gets no second blow.", me)
            return False
        blow = self.blow(melee, me, foe, once)
        return blow is not None and self._strike(ref, melee, me, foe, blow, once)

    def _strike(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, blow: Attack, action: Action
    ) -> bool:
        place = foe.at
        into_close_combat = me.at != place and melee.in_close_combat(foe)
        hit = self._attempt(ref, melee, me, foe, blow, action, stray=False)
        if not hit and into_close_combat and not me.off_balance:
            others = [each for each in melee.fighters if each.at == place and each is not foe]
            self._stray(ref, melee, me, others, blow, action)
        self.swung(ref, melee, me, blow, place)
        return hit

    def _stray(
        self,
        ref: Referee,
        melee: Melee,
        me: Fighter,
        others: list[Fighter],
        blow: Attack,
        action: Action,
    ) -> None:
        """Each of the others is tried once, in random order, until one or the floor is hit."""
        while others and (blow.weapon is None or blow.weapon is me.main or blow.weapon is me.off):
            if ref.explains:
                numbered = [f"{face + 1} is {other}" for face, other in enumerate(others)]
                ref.tell(
                    "The blow may stray: {}, and {} the floor.",
                    ", ".join(numbered),
                    len(others) + 1,
                )
            face = ref.roll(ref.score(STRAY, me.name, 0, "", dice(len(others) + 1)), PLAIN)
            if face > len(others):
                ref.tell("It hits the floor.")
                return
            other = others.pop(face - 1)
            ref.tell("It goes for {}.", other)
            if self._attempt(ref, melee, me, other, blow, action, stray=True) or me.off_balance:
                return

    def _attempt(
        self,
        ref: Referee,
        melee: Melee,
        me: Fighter,
        foe: Fighter,
        blow: Attack,
        action: Action,
        stray: bool,
    ) -> bool:
        close = me.at == foe.at
        wild = stray or is_wild(melee, me, foe, close)
        location = action.location
        score = self.to_hit(ref, melee, me, foe, blow, action, close, stray)
        if wild:
            scatter = melee.settings.scatter
            location = scatter.places[ref.roll(ref.score(WHERE, me.name, 0, ""), scatter)]
            ref.tell("The swing is wild, and goes for the {}.", location)
        defender = Defender(melee, foe, me, blow, location)
        defender.dodge_only = wild and not close
        if ref.explains:
            ref.expect(defender.likely(ref))
        result = ref.roll(score, TO_HIT)
        if result < SUCCESS:
            ref.tell("{} misses.", me)
            if not stray:
                self.missed(ref, melee, me)
            if result == FUMBLE and not stray:
                fumble(ref, melee, me, blow.weapon)
            return False
        direction = opposite(me.half) if close else bearing(me.at, foe.at)
        if result == SUCCESS and defender.defends(ref):
            return False
        if defender.bare_hand and blow.weapon is not None:
            if Situation(melee, me, foe).decide(ref, LIMB, _LIMB_OPTIONS) == "arm":
                location = ARM if defender.bare_hand == MAIN_HAND else OFF_ARM
        score = self.damage(ref, melee, me, foe, blow)
        damage = blow_damage(ref, score, blow, result == PERFECT)
        if close:
            damage = self.lessened(melee, me, foe, blow, damage)
        dr = foe.dr(location, blow.harm)
        wound(ref, melee, foe, damage, blow.harm, location)
        drive_back(ref, melee, foe, damage, blow.harm, direction)
        self.landed(ref, melee, me, dr)
        return True


def _fires_lying_down(blow: Attack) -> bool:
    return blow.weapon is not None and blow.weapon.ranged and blow.weapon.kind is not Kind.BOW


def is_wild(melee: Melee, me: Fighter, foe: Fighter, close: bool) -> bool:
    """A blow into another's close combat, or back at a foe who holds him from behind."""
    if close:
        return is_outflanked(melee, me, foe) and not is_pinned(melee, foe)
    return melee.in_close_combat(foe) and me.at != foe.at
