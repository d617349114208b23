"""Parting a foe from what he carries: wresting, disarming, turning a weapon, pulling off."""

from typing import Final, final

from tussle.close_combat.engine.grappling.breaking_free import add_pin
from tussle.close_combat.engine.grappling.grapples import NO_EMPTY_HAND, OnHeldFoe
from tussle.close_combat.engine.grappling.weapon_grabs import UNARMED, armed_with, is_large
from tussle.close_combat.engine.manoeuvres.readying import put_in_hand
from tussle.close_combat.engine.mechanics.blades import cut_hand, gripped_weapon
from tussle.close_combat.engine.mechanics.blows import (
    TO_HIT,
    add_aim,
    basic_damage,
    hopeless,
    inflict,
    roll_attack_damage,
)
from tussle.close_combat.engine.mechanics.closing import close_in, grip_refusal
from tussle.close_combat.engine.mechanics.contests import (
    forceful,
    grip_strength,
    or_technique,
    reckoner,
    skilled,
    struggle,
)
from tussle.close_combat.engine.mechanics.dropping import drop_weapons, take_weapon
from tussle.close_combat.engine.mechanics.gripping import end_hold, forget_hold, take_hands_off
from tussle.close_combat.engine.mechanics.rolls import (
    FUMBLE,
    LOST,
    PERFECT,
    SUCCESS,
    WON,
    success_roll,
)
from tussle.close_combat.engine.state.action import Action, Verb
from tussle.close_combat.engine.state.body import (
    BOTH_HANDS,
    HANDS,
    MAIN_HAND,
    SHIELD,
    TORSO,
    WEAPON,
)
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Attack, Harm, Kind, Motion, WeaponType
from tussle.close_combat.engine.state.hands import (
    ARM_HELD,
    empty_hands,
    grip_at_work_refusal,
    is_occupied,
    is_two_handed,
    working_hands,
)
from tussle.close_combat.engine.state.holds import hold_at, hold_on_arm, needed, pin_on
from tussle.close_combat.engine.state.melee import Hold, Melee
from tussle.close_combat.engine.state.sheet import BRAWLING, JUDO, KARATE, NO_SKILL
from tussle.core.errors import IllegalActionError
from tussle.core.referee import Referee
from tussle.core.scores import Score

WRESTING: Final = success_roll("in the tug for the weapon", "wrest", "contest")
TURNING: Final = success_roll("in the struggle to turn the weapon", "turn-weapon", "contest")
STABBING: Final = success_roll("to hit", "turn-weapon", "attack")
PULLING: Final = success_roll("in the tug for the gear", "pull-off", "contest")

_WRESTING_SKILLS: Final = KARATE | JUDO | BRAWLING
_NO_ARM: Final = "{me} has no hold on {foe}'s weapon arm. Grab it first."
_TIED: Final = "It is tied to {foe}'s hand."


def _deadliest(weapon: WeaponType) -> Attack:
    """A point if it has one, since there is no room to swing."""
    for attack in weapon.attacks:
        if attack.harm is Harm.IMPALING and attack.motion is not Motion.THROW:
            return attack
    return weapon.attacks[0]


def _idle_pin(melee: Melee, me: Fighter, foe: Fighter) -> Hold | None:
    """A pinner can get at the weapon, unless all his hands are at other work."""
    pin = pin_on(melee, me, foe)
    return None if pin is None or (is_occupied(pin) and not empty_hands(melee, me)) else pin


def tug_scores(ref: Referee, melee: Melee, hold: Hold) -> tuple[Score, Score]:
    me, foe = hold.by, hold.on
    mine = forceful(ref, melee, WRESTING, me, _WRESTING_SKILLS)
    mine = or_technique(ref, melee, WRESTING, me, "disarming", mine)
    weapon = gripped_weapon(hold)
    if weapon is not None and is_large(weapon) and not is_two_handed(hold):
        mine.add(-4, "one hand on a haft", "grab-pole-arm")
    if pin_on(melee, me, foe) is not None:
        add_pin(mine, melee, me, foe)
    return mine, forceful(ref, melee, WRESTING, foe, _WRESTING_SKILLS)


def _tug(ref: Referee, melee: Melee, hold: Hold) -> bool:
    """The contest over a weapon. Losing it costs the grip, though never a pin."""
    me, foe = hold.by, hold.on
    mine, theirs = tug_scores(ref, melee, hold)
    result = struggle(ref, melee, me, mine, foe, theirs, melee.settings.regular_contests)
    cut_hand(ref, melee, hold)
    if hold not in melee.holds:  # the blade has cost him the hand
        return False
    if result == LOST and not hold.pin:
        forget_hold(melee, hold)
        ref.tell("{} loses the grip.", me)
    return result == WON


@final
class Wrest(OnHeldFoe):
    name = "wrest"
    aliases: tuple[str, ...] = ("wrest weapon", "wrest from")
    group = "grabs"
    rule = "wrest"
    aim = "takes it"

    def _hold(self, melee: Melee, me: Fighter, foe: Fighter) -> Hold | None:
        grab = hold_at(melee, me, foe, WEAPON) or hold_at(melee, me, foe, SHIELD)
        return grab or _idle_pin(melee, me, foe)

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        hold = self._hold(melee, me, foe)
        if hold is None:
            return "{me} has no hold on {foe}'s weapon. Grab it first."
        if not working_hands(melee, hold):
            return ARM_HELD
        if hold.location is SHIELD:
            return None if foe.shield == 1 else "Any shield but a buckler is strapped on."
        if not foe.wielded:
            return UNARMED
        return _TIED if (gripped_weapon(hold) or armed_with(foe)).type.tied else None

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        hold = needed(self._hold(melee, me, foe))
        if hold.location is SHIELD:
            if not _tug(ref, melee, hold):
                return False
            foe.shield = 0
            foe.shield_unready = False
            for each in melee.holds:
                if each.on is foe and each.location is SHIELD:
                    end_hold(ref, melee, each)
            ref.tell("{} tears {}'s buckler away.", me, foe)
            return True
        weapon = gripped_weapon(hold) or armed_with(foe)
        if not _tug(ref, melee, hold):
            return False
        ref.tell("{} wrests the {} from {}.", me, weapon, foe)
        take_weapon(ref, melee, foe, weapon)
        if hold.pin and hold.hands & BOTH_HANDS == BOTH_HANDS:
            take_hands_off(ref, melee, me, MAIN_HAND)
        put_in_hand(melee, me, weapon.needing(max(1, weapon.put_down().unready)))
        return True


def weapon_arm_hold(melee: Melee, me: Fighter, foe: Fighter) -> Hold | None:
    weapon = foe.chief_weapon()
    return None if weapon is None else hold_on_arm(melee, me, foe, weapon.hands)


@final
class Disarm(OnHeldFoe):
    name = "disarm"
    aliases: tuple[str, ...] = ("force drop",)
    group = "grabs"
    rule = "grab-arm"
    aim = "disarms"

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if not foe.wielded:
            return UNARMED
        hold = weapon_arm_hold(melee, me, foe) or _idle_pin(melee, me, foe)
        if hold is None:
            return _NO_ARM
        if not working_hands(melee, hold):
            return ARM_HELD
        return _TIED if armed_with(foe).type.tied else None

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        hold = needed(weapon_arm_hold(melee, me, foe) or _idle_pin(melee, me, foe))
        if not _tug(ref, melee, hold):
            return False
        drop_weapons(ref, melee, foe, armed_with(foe).hands)
        return True


@final
class TurnWeapon(OnHeldFoe):
    name = "turn weapon"
    preposition = "on"
    group = "grabs"
    rule = "turn-weapon"
    aim = "hits"
    takes: tuple[str, ...] = ("location",)

    def _to_hit(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> Score:
        score = skilled(ref, melee, STABBING, me, me.sheet.weapon_skills[armed_with(foe).name])
        score.add(-(foe.sheet.st // 2), "half the foe's ST", reveals=foe.name)
        score.add(-2, "close combat", "close-weapons")
        add_aim(score, melee, foe, action.location)
        return score

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if not foe.wielded:
            return UNARMED
        weapon = armed_with(foe).type
        if weapon.kind is not Kind.PISTOL and not (weapon.kind is Kind.KNIFE and weapon.bladed):
            return "Only a knife or a pistol is short enough to turn on its owner."
        if action.location is WEAPON or action.location is SHIELD:
            return "Aim it at a part of the body."
        hold = weapon_arm_hold(melee, me, foe)
        if hold is None:
            return _NO_ARM
        if not hold.hands & HANDS:
            return "{me} needs a hand on that arm to turn a weapon."
        if weapon.ranged and armed_with(foe).unready:
            return "It is not ready to fire."
        return grip_at_work_refusal(melee, hold) or hopeless(
            self._to_hit(reckoner(melee), melee, me, foe, action)
        )

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        needed(weapon_arm_hold(melee, me, foe))
        weapon = armed_with(foe).type
        mine, theirs = grip_strength(ref, TURNING, me), grip_strength(ref, TURNING, foe)
        if not weapon.attacks or struggle(ref, melee, me, mine, foe, theirs) != WON:
            return False
        result = ref.roll(self._to_hit(ref, melee, me, foe, action), TO_HIT)
        if FUMBLE < result < SUCCESS:
            ref.tell("{} keeps the {} off.", foe, weapon)
            return False
        if weapon.ranged and (gun := armed_with(foe)).rounds:
            foe.wield(gun.with_fired(gun.fired + 1))
        victim = me if result == FUMBLE else foe
        ref.tell(
            "The {} goes into {}." if weapon.bladed else "The {} goes off at {}.", weapon, victim
        )
        attack = _deadliest(weapon)
        damage = roll_attack_damage(ref, basic_damage(ref, me, attack), attack, result == PERFECT)
        location = action.location if victim is foe else TORSO
        inflict(ref, melee, me, victim, attack, damage, location, critical=result > SUCCESS)
        return victim is foe


@final
class PullOff(Verb):
    name = "pull off"
    group = "grabs"
    rule = "pull-off"
    aim = "gets it off"
    takes: tuple[str, ...] = ("item",)

    def offers(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        return self.for_each([piece.name for piece in foe.sheet.armour if piece.loose], foe.index)

    def _position(self, foe: Fighter, action: Action) -> int:
        for position, piece in enumerate(foe.sheet.armour):
            if foe.wears(position) and (piece.name == action.item if action.item else piece.loose):
                return position
        return -1

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        position = self._position(foe, action)
        if position < 0:
            return "{foe} wears no such thing that could be pulled off."
        if not foe.sheet.armour[position].loose:
            return "It is firmly attached. For super strength, the GM can force it."
        if not empty_hands(melee, me):
            return NO_EMPTY_HAND
        return grip_refusal(melee, me, foe, action)

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        position = self._position(foe, action)
        if position < 0:
            raise IllegalActionError(f"That cannot be forced: {foe} wears no such thing.")
        close_in(ref, melee, me, foe, action, foe.at)
        mine = skilled(ref, melee, PULLING, me, NO_SKILL)
        if struggle(ref, melee, me, mine, foe, skilled(ref, melee, PULLING, foe, NO_SKILL)) != WON:
            return False
        foe.stripped |= 1 << position
        piece = foe.sheet.armour[position]
        ref.tell(
            "{} rips {}'s {} off." if piece.cloth else "{} pulls {}'s {} off.", me, foe, piece.name
        )
        return True


WREST: Final = Wrest()
DISARM: Final = Disarm()
TURN_WEAPON: Final = TurnWeapon()
PULL_OFF: Final = PullOff()
