"""The course of every strike: roll to hit, defend, wound. Also blows that go astray."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from tussle.close_combat.engine.mechanics.blows import hit_reading, inflict, roll_attack_damage
from tussle.close_combat.engine.mechanics.defence.defender import Defender
from tussle.close_combat.engine.mechanics.dropping import fumble
from tussle.close_combat.engine.mechanics.line_of_fire import line_of_fire
from tussle.close_combat.engine.mechanics.movement.pushing import drive_back
from tussle.close_combat.engine.mechanics.reaching import is_out_of_reach
from tussle.close_combat.engine.mechanics.rolls import (
    FAILURE,
    FUMBLE,
    NEAR_MISS,
    ONE_DIE,
    PERFECT,
    PLAIN,
    SUCCESS,
    THREE_DICE,
    success_roll,
)
from tussle.close_combat.engine.mechanics.wounding.damage import can_harm, can_touch, past_dr
from tussle.close_combat.engine.state import events, layers
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.body import ARM, MAIN_HAND, OFF_ARM, TORSO, Location
from tussle.close_combat.engine.state.conditions import HEAD_LOW, OFF_BALANCE
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.gear import Attack
from tussle.close_combat.engine.state.hands import weapon_for
from tussle.close_combat.engine.state.hexes import Hex, bearing, opposite
from tussle.close_combat.engine.state.holds import side_of
from tussle.close_combat.engine.state.melee import Melee, Situation
from tussle.close_combat.engine.striking.bursts import Burst
from tussle.close_combat.engine.striking.deeds import deed_of
from tussle.close_combat.engine.striking.jaws import hold_on_to
from tussle.close_combat.engine.striking.options import meets_two_weapons
from tussle.close_combat.engine.striking.scores import damage_score, is_halved, is_wild, to_hit
from tussle.close_combat.engine.striking.unarmed import after_a_hit, after_a_miss
from tussle.close_combat.engine.striking.weapons import follow_through
from tussle.core.dice import dice
from tussle.core.referee import Decision, Referee
from tussle.core.scores import Roll, Score

WHERE: Final = Roll("for where it lands", "hit-locations", "chance", THREE_DICE)
STRAY: Final = Roll("for whom the blow strays to", "striking-into-combat", "chance", ONE_DIE)
STRAY_SHOT: Final = success_roll("for a stray shot to hit", "cover", "chance")
LIMB: Final = Decision("limb", "Does {who} strike the parrying arm, or the first target?", "parry")
_LIMB_OPTIONS: Final[tuple[str, ...]] = ("target", "arm")


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class BlowInFlight:
    """One use of an attack, against its target and anyone whom it then strays to."""

    def __init__(
        self, melee: Melee, me: Fighter, attack: Attack, action: Action, again: bool = False
    ) -> None:
        self._melee: Final = melee
        self._me: Final = me
        self._attack: Final = attack
        self._action: Final = action
        self._weapon: Final = weapon_for(melee, me, attack, action.hand)
        self._again: Final = again  # it is a shot after the turn's first
        self._flies_on = False  # it missed, or was dodged

    def strike(self, ref: Referee, foe: Fighter) -> bool:
        melee, me, place = self._melee, self._me, foe.at
        if self._attack.with_head:
            me.gain(HEAD_LOW)
        if ref.explains:
            attack, action = self._attack, self._action
            shots = action.shots if attack.rapid else 1
            aim = action.location.as_aim and foe.sheet.name_of(action.location)
            ref.report(deed_of(attack, shots), me, foe, attack.source, aim, shots)
        into_close_combat = me.at != place and melee.in_close_combat(foe)
        score = self._score(ref, foe, stray=False)
        wild = is_wild(melee, me, foe, me.at == place)
        if not self._can_harm(foe):
            ref.report(events.PASSES_THROUGH, foe)
            hit, self._flies_on = False, True
        elif self._attack.rapid:
            hit = self._fire_burst(ref, foe, score, wild)
        else:
            hit = self._attempt(ref, foe, score, wild, stray=False)
        if not hit and self._is_in_play():
            stopped = self._flies_on and self._stray_along_the_line(ref, place, score.value)
            if into_close_combat and not stopped:
                self._stray_in_the_hex(ref, foe, place)
        if self._weapon is not None and self._weapon in me.wielded:
            shots = self._action.shots if self._attack.rapid else 1
            follow_through(ref, melee, me, self._weapon, self._attack, place, shots)
        return hit

    def _score(self, ref: Referee, foe: Fighter, stray: bool) -> Score:
        me, close = self._me, self._me.at == foe.at
        return to_hit(
            ref, self._melee, me, foe, self._attack, self._action, close, stray, self._again
        )

    def _can_harm(self, victim: Fighter) -> bool:
        return can_harm(self._me, victim, self._attack.impact)

    def _is_in_play(self) -> bool:
        """Whether the blow can still stray. After a fumble it cannot."""
        me = self._me
        return (self._weapon is None or self._weapon in me.wielded) and not me.has(OFF_BALANCE)

    def _stray_along_the_line(self, ref: Referee, place: Hex, aimed: int) -> bool:
        melee, me = self._melee, self._me
        if self._attack.missile is None:
            return False
        for figure in line_of_fire(melee, me.at, place).in_the_way(melee):
            if not self._can_harm(figure):
                continue
            ref.report(events.IN_THE_LINE, figure)
            score = ref.score(STRAY_SHOT, me.name, aimed, "the shot's score")
            score.cap(melee.settings.stray_shot, "a stray shot's limit")
            if self._stray(ref, figure, score):
                return True
        return False

    def _stray_in_the_hex(self, ref: Referee, foe: Fighter, place: Hex) -> None:
        """Roll the stray blow against the others in the hex, until it hits one or the floor."""
        others = [
            each
            for each in self._melee.fighters
            if each.at == place
            and each is not foe
            and each.fate is not Fate.DEAD
            and self._can_harm(each)
        ]
        while others and self._is_in_play():
            floor = len(others) + 1
            if ref.explains:
                faces = ", ".join([f"{face + 1} is {other}" for face, other in enumerate(others)])
                ref.report(events.MAY_STRAY, thing=faces, amount=floor)
            face = ref.roll(ref.score(STRAY, self._me.name, 0, "", dice(floor)), PLAIN)
            if face == floor:
                ref.report(events.HITS_THE_FLOOR)
                return
            other = others.pop(face - 1)
            ref.report(events.GOES_FOR, other)
            if self._stray(ref, other, self._score(ref, other, stray=True)):
                return

    def _stray(self, ref: Referee, victim: Fighter, score: Score) -> bool:
        hit = self._attempt(ref, victim, score, wild=True, stray=True)
        self._melee.alert(victim)
        return hit

    def _attempt(self, ref: Referee, foe: Fighter, score: Score, wild: bool, stray: bool) -> bool:
        melee, me, attack = self._melee, self._me, self._attack
        close = me.at == foe.at
        location = self._anywhere(ref, foe) if wild else self._action.location
        defender = Defender(melee, foe, me, attack, location)
        defender.dodge_only = wild and not close
        if not stray:
            defender.deception = self._action.deception
            defender.against_two_weapons = meets_two_weapons(self._action)
        result = defender.roll_to_hit(ref, score, hit_reading(melee, location, score, wild))
        if result == NEAR_MISS:
            ref.report(events.OFF_THE_MARK, me)
            result, location = SUCCESS, TORSO
        if result < SUCCESS:
            self._miss(ref, foe, result, stray)
            return False
        if stray:
            ref.report(events.STRAYS, foe)
        if result > SUCCESS:
            ref.report(events.CRITICAL_HIT, me)
        direction = opposite(me.half) if close else bearing(me.at, foe.at, me.facing)
        if result == SUCCESS and defender.defends(ref):
            self._flies_on = defender.dodged
            return False
        if defender.bare_hand and attack.as_weapon:
            if Situation(melee, me, foe).decide(ref, LIMB, _LIMB_OPTIONS) == "arm":
                location = ARM if defender.bare_hand == MAIN_HAND else OFF_ARM
        rolled = damage_score(ref, melee, me, attack, self._action)
        damage = roll_attack_damage(ref, rolled, attack, result == PERFECT)
        if is_halved(melee, me, foe, attack, close):
            ref.report(events.ONLY_PART_COUNTS, thing="half")
            damage //= 2
        dr = layers.dr(foe, location, attack.harm)
        stopped = dr > 0 and not past_dr(foe, damage, attack.impact, location)
        injury = inflict(ref, melee, me, foe, attack, damage, location, critical=result > SUCCESS)
        if not can_touch(me, foe):
            return True
        if injury and attack.holds and not stray:
            hold_on_to(ref, melee, me, foe, attack, location)
        drive_back(ref, melee, foe, damage, attack.harm, direction, stopped)
        after_a_hit(ref, melee, me, attack, damage, dr)
        return True

    def _fire_burst(self, ref: Referee, foe: Fighter, score: Score, wild: bool) -> bool:
        """Roll a burst. The hits that are not avoided are left as the melee's sequel."""
        melee, me = self._melee, self._me
        location = self._anywhere(ref, foe) if wild else self._action.location
        burst = Burst(me, foe, self._attack, self._action, location)
        defender = Defender(melee, foe, me, self._attack, location)
        defender.dodge_only = wild
        defender.against_burst = True
        defender.against_two_weapons = meets_two_weapons(self._action)
        if defender.is_warded(ref):
            self._miss(ref, foe, FAILURE, stray=False)
            return False
        if ref.explains:
            ref.expect(defender.likely(ref))
        result = burst.roll_to_hit(ref, me, score, hit_reading(melee, location, score, wild))
        if result < SUCCESS:
            self._miss(ref, foe, result, stray=False)
        elif result > SUCCESS:
            ref.report(events.CRITICAL_HIT, me)
        elif defender.defends(ref):
            burst.avoid(ref, foe, defender.margin)
            self._flies_on = defender.dodged
        if burst.hits:
            melee.sequel = burst
        return burst.hits > 0

    def _miss(self, ref: Referee, foe: Fighter, grade: int, stray: bool) -> None:
        self._flies_on = True
        if stray:
            ref.report(events.STRAY_MISSES, foe)
        else:
            ref.report(events.MISSES, self._me)
            after_a_miss(ref, self._melee, self._me, self._attack)
            if grade == FUMBLE:
                fumble(ref, self._melee, self._me, self._weapon)

    def _anywhere(self, ref: Referee, foe: Fighter) -> Location:
        """Roll a random location. A part that is missing or out of reach counts as the torso."""
        scatter = self._melee.settings.scatter
        location = scatter.places[ref.roll(ref.score(WHERE, self._me.name, 0, ""), scatter)]
        injuries = foe.sheet.edition.injuries
        location = injuries.random_part(location, side_of(self._melee, self._me, foe))
        too_high = is_out_of_reach(self._melee, self._me, foe, location, self._attack)
        if too_high or foe.sheet.lacks(location):
            location = TORSO
        ref.report(events.WILD, part=foe.sheet.name_of(location))
        return location
