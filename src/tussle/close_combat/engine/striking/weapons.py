"""Attacks with weapons, at reach and in close combat."""

from typing import Final, final

from tussle.close_combat.engine.grappling.weapon_grabs import catch_pole_arm
from tussle.close_combat.engine.mechanics.blows import CLINCHED
from tussle.close_combat.engine.mechanics.closing import (
    goes_in_close,
    reach_refusal,
    spot_to_strike,
)
from tussle.close_combat.engine.mechanics.contests import skilled
from tussle.close_combat.engine.mechanics.rolls import success_roll
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.body import MAIN_HAND, OFF_HAND, SITTING, STANDING
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Attack, Harm, Kind, Motion, Weapon
from tussle.close_combat.engine.state.hexes import NOWHERE, Hex, bearing, neighbour
from tussle.close_combat.engine.state.holds import is_clinched, is_held, is_helpless, usable_hands
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.striking.strikes import Strike
from tussle.close_combat.engine.striking.unarmed import knuckled_hands
from tussle.core.referee import Referee
from tussle.core.scores import Roll, Score

ATTACKING: Final = success_roll("to hit", "weapons", "attack")


def both_stand(me: Fighter, foe: Fighter) -> bool:
    return me.posture is STANDING and foe.posture is STANDING


def has_room(melee: Melee, me: Fighter, foe: Fighter) -> bool:
    """While both stand and he is not held, a short weapon works as it does at reach."""
    return melee.settings.standing_weapons and both_stand(me, foe) and not is_held(melee, me)


def stands_over(me: Fighter, foe: Fighter) -> bool:
    return me.posture.upright and foe.posture.lying


def is_half_thrust(melee: Melee, me: Fighter, foe: Fighter, blow: Attack) -> bool:
    """A staff or a spear, shortened up for close combat."""
    weapon = blow.weapon
    if weapon is None or weapon.kind is not Kind.POLE or blow.motion is not Motion.THRUST:
        return False
    return not stands_over(me, foe) and (weapon.reach > 1 or not has_room(melee, me, foe))


def close_refusal(
    melee: Melee, me: Fighter, foe: Fighter, weapon: Weapon, blow: Attack
) -> str | None:
    """Why this blow cannot be struck from within the foe's hex."""
    if weapon.kind is Kind.BOW:
        return "A bow cannot be used in close combat."
    if weapon.ranged or (blow.near == 0 and not blow.cramped):
        return None
    if me.posture.lying or me.posture is SITTING:
        return "{me} has no room for so large a weapon while lying or sitting."
    if weapon.kind is Kind.POLE and weapon.reach > 1 and not stands_over(me, foe):
        return None if blow.motion is Motion.THRUST else "In close combat a pole can only thrust."
    if weapon.reach > 1:
        if both_stand(me, foe) or stands_over(me, foe):
            return None
        return "A weapon of reach 2 or more needs both fighters standing, or a foe underfoot."
    if has_room(melee, me, foe):
        return "There is room for an ordinary blow." if blow.cramped and not blow.wraps else None
    if weapon.kind is Kind.SWORD and not blow.cramped:
        return "In close combat a sword can only draw cut, or use its tip or pommel."
    return None


def add_close_penalty(score: Score, melee: Melee, me: Fighter, foe: Fighter, blow: Attack) -> None:
    weapon = blow.weapon
    assert weapon is not None
    room = has_room(melee, me, foe)
    if weapon.ranged:
        score.add(4, "point blank", "ranged-in-close")
        if not room:
            penalty = -2 if weapon.kind is Kind.PISTOL else melee.settings.long_gun_net - 4
            score.add(penalty, "close combat", "ranged-in-close")
    elif blow.wraps:
        score.add(-2, "wrap shot", "close-weapons")
    elif weapon.kind is Kind.POLE and blow.motion is Motion.THRUST and both_stand(me, foe):
        return
    elif weapon.reach > 1:
        score.add(-4, "long weapon in close combat", "close-weapons")
    elif not room:
        small = blow.near == 0 and not blow.cramped
        score.add(-2 if small else -4, "close combat", "close-weapons")


def weapon_skill(ref: Referee, melee: Melee, roll: Roll, me: Fighter, weapon: Weapon) -> Score:
    """His skill with a weapon in his own hand."""
    hands = me.hands_on(weapon)
    score = skilled(ref, melee, roll, me, me.sheet.weapon_skills[weapon.name], hands)
    score.add(min(0, me.sheet.st - weapon.min_st), "too weak for it", "weapons")
    if knuckled_hands(me) & hands and not weapon.fits_knuckles:
        score.add(-2, "brass knuckles", "knuckles")
    return score


def handling_refusal(melee: Melee, me: Fighter, weapon: Weapon) -> str | None:
    hands = me.hands_on(weapon)
    usable = usable_hands(melee, me)
    has_its_twin = me.off is weapon and usable & OFF_HAND != 0
    if usable & hands != hands and not has_its_twin:
        return "{me}'s weapon or weapon arm is held."
    if is_clinched(melee, me):
        return CLINCHED
    return "{me}'s weapon is not ready. Ready it first." if me.unready else None


def _answers_to(blow: Attack, word: str) -> bool:
    """A draw cut is a swing, and the tip a thrust; but a wrap shot must be asked for by name."""
    return word == blow.name or (word == blow.motion and not blow.wraps)


def _worth(me: Fighter, foe: Fighter, blow: Attack, action: Action) -> float:
    """Roughly the injury to expect, for picking a blow when the action names none."""
    base = blow.fixed or (me.sheet.swing if blow.motion is Motion.SWING else me.sheet.thrust)
    damage = base.average() + blow.add - foe.dr(action.location, blow.harm)
    if blow.harm is not Harm.CRUSHING:
        damage = max(damage, 1.0) * (1.5 if blow.harm is Harm.CUTTING else 2.0)
    return damage


@final
class AttackWith(Strike):
    name = "attack"
    aliases: tuple[str, ...] = ("strike", "hit")
    rule = "weapons"
    takes: tuple[str, ...] = ("location", "item", "blow")

    def offers(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        actions: list[Action] = []
        for weapon in me.weapons_in_hand():
            for name in dict.fromkeys([blow.name for blow in weapon.blows]):
                action = Action(self, foe.index).using(weapon.name)
                action.blow = name
                actions.append(action)
        return actions or [Action(self, foe.index)]

    def blow(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> Attack | None:
        """The best of the named blows that he can strike; failing that, the first of them."""
        first: Attack | None = None
        best: Attack | None = None
        most = -1e9
        for hand in (MAIN_HAND, OFF_HAND):
            weapon = me.weapon_in(hand)
            if weapon is None or (action.item and action.item != weapon.name):
                continue
            for blow in weapon.blows:
                if action.blow and not _answers_to(blow, action.blow):
                    continue
                first = first or blow
                worth = _worth(me, foe, blow, action)
                if blow.wraps:
                    worth += -0.1 if has_room(melee, me, foe) else 0.1
                if worth > most and self._bar(melee, me, foe, action, weapon, blow) is None:
                    best, most = blow, worth
        return best or first

    def unfit(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        blow = self.blow(melee, me, foe, action)
        if blow is None or blow.weapon is None:
            return "{me} has no weapon in hand that can do that."
        return self._bar(melee, me, foe, action, blow.weapon, blow)

    def _bar(
        self, melee: Melee, me: Fighter, foe: Fighter, action: Action, weapon: Weapon, blow: Attack
    ) -> str | None:
        if weapon.kind is Kind.GARROTE:
            return "A garrote has an action of its own: garrote {foe}."
        refusal = handling_refusal(melee, me, weapon)
        if refusal is not None:
            return refusal
        if blow.cramped and me.at != foe.at and not goes_in_close(me, action):
            return "That blow is for close combat. To step into {foe}'s hex, add: in close."
        if weapon.kind is Kind.BLACKJACK and blow.far > 0:
            if not foe.unaware and not is_helpless(melee, foe):
                return "A blackjack reaches the next hex only against the helpless or unsuspecting."
        spot = spot_to_strike(melee, me, foe, action, blow.near, blow.far)
        if spot == NOWHERE:
            return reach_refusal(melee, me, action, spot)
        if spot == foe.at:
            return close_refusal(melee, me, foe, weapon, blow)
        return None

    def skill(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, blow: Attack, close: bool
    ) -> Score:
        assert blow.weapon is not None
        score = weapon_skill(ref, melee, ATTACKING, me, blow.weapon)
        if close:
            add_close_penalty(score, melee, me, foe, blow)
        elif blow.weapon.ranged:
            score.add(melee.settings.stances[foe.posture.index].shot, "a low target", "postures")
        return score

    def lessened(self, melee: Melee, me: Fighter, foe: Fighter, blow: Attack, damage: int) -> int:
        return damage // 2 if is_half_thrust(melee, me, foe, blow) else damage

    def swung(self, ref: Referee, melee: Melee, me: Fighter, blow: Attack, aimed_at: Hex) -> None:
        weapon = blow.weapon
        if weapon is None or not (weapon is me.main or weapon is me.off):
            return
        if blow.motion is not Motion.THRUST:
            me.unready = weapon.ready
        place = me.at
        while weapon.kind is Kind.POLE and place != aimed_at and not is_held(melee, me):
            place = neighbour(place, bearing(place, aimed_at))
            foe = melee.foe_in(place, me)
            if foe is not None and me.weapon_in(me.weapon_hand()) is weapon:
                catch_pole_arm(ref, melee, foe, me)


ATTACK: Final = AttackWith()
