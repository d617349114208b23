"""The course of every strike: roll to hit, defend, wound. Also blows that go astray."""

from typing import Final

from tussle.close_combat.engine.mechanics.blows import (
    TO_HIT,
    add_aim,
    add_all_out,
    add_handicaps,
    basic_damage,
    roll_attack_damage,
)
from tussle.close_combat.engine.mechanics.closing import is_outflanked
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
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.body import ARM, MAIN_HAND, OFF_ARM
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.gear import Attack, Kind
from tussle.close_combat.engine.state.hands import weapon_for
from tussle.close_combat.engine.state.hexes import bearing, opposite
from tussle.close_combat.engine.state.holds import is_pinned
from tussle.close_combat.engine.state.melee import Melee, Situation
from tussle.close_combat.engine.striking.unarmed import (
    after_a_hit,
    after_a_miss,
    body_damage,
    body_skill,
)
from tussle.close_combat.engine.striking.weapons import follow_through, is_half_thrust, skill_to_hit
from tussle.core.dice import dice
from tussle.core.referee import Decision, Referee
from tussle.core.scores import Roll, Score

WHERE: Final = Roll("for where it lands", "hit-locations", "chance", THREE_DICE)
STRAY: Final = Roll("for whom the blow strays to", "striking-into-combat", "chance", ONE_DIE)
LIMB: Final = Decision("limb", "Does {who} strike the parrying arm, or his first target?", "parry")
_LIMB_OPTIONS: Final[tuple[str, ...]] = ("target", "arm")


def is_wild(melee: Melee, me: Fighter, foe: Fighter, close: bool) -> bool:
    """A blow into another's close combat, or back at a foe who holds him from behind."""
    if close:
        return is_outflanked(melee, me, foe) and not is_pinned(melee, foe)
    return melee.in_close_combat(foe) and me.at != foe.at


def to_hit(
    ref: Referee,
    melee: Melee,
    me: Fighter,
    foe: Fighter,
    attack: Attack,
    action: Action,
    close: bool,
    stray: bool = False,
) -> Score:
    settings = melee.settings
    if attack.weapon is None:
        score = body_skill(ref, melee, me, attack, close)
    else:
        score = skill_to_hit(ref, melee, me, foe, attack, close)
    if not (me.posture.lying and _fires_lying_down(attack)):
        score.add(settings.stances[me.posture.index].attack, me.posture.name, "postures")
    add_handicaps(score, me)
    if stray or is_wild(melee, me, foe, close):
        score.add(settings.wild_swing, "Wild Swing", "striking-into-combat")
        score.cap(settings.wild_swing_cap, "a Wild Swing's limit", "striking-into-combat")
        return score
    add_aim(score, melee, foe, action.location)
    add_all_out(score, melee, action)
    return score


def _fires_lying_down(attack: Attack) -> bool:
    return attack.weapon is not None and attack.weapon.ranged and attack.weapon.kind is not Kind.BOW


def damage_score(ref: Referee, melee: Melee, me: Fighter, attack: Attack) -> Score:
    if attack.weapon is None:
        return body_damage(ref, melee, me, attack)
    return basic_damage(ref, me, attack)


def strike(
    ref: Referee, melee: Melee, me: Fighter, foe: Fighter, attack: Attack, action: Action
) -> bool:
    """One blow, from where he stands."""
    place = foe.at
    into_close_combat = me.at != place and melee.in_close_combat(foe)
    hit = _attempt(ref, melee, me, foe, attack, action, stray=False)
    if not hit and into_close_combat and not me.off_balance:
        others = [each for each in melee.fighters if each.at == place and each is not foe]
        others = [each for each in others if each.fate is not Fate.DEAD]
        _stray(ref, melee, me, others, attack, action)
    follow_through(ref, melee, me, attack, place)
    return hit


def _stray(
    ref: Referee, melee: Melee, me: Fighter, others: list[Fighter], attack: Attack, action: Action
) -> None:
    """Each of the others is tried once, in random order, until one or the floor is hit."""
    while others and (attack.weapon is None or weapon_for(melee, me, attack) is not None):
        if ref.explains:
            numbered = ", ".join([f"{face + 1} is {other}" for face, other in enumerate(others)])
            ref.tell("The blow may stray: {}, and {} the floor.", numbered, len(others) + 1)
        face = ref.roll(ref.score(STRAY, me.name, 0, "", dice(len(others) + 1)), PLAIN)
        if face > len(others):
            ref.tell("It hits the floor.")
            return
        other = others.pop(face - 1)
        ref.tell("It goes for {}.", other)
        if _attempt(ref, melee, me, other, attack, action, stray=True) or me.off_balance:
            return


def _attempt(
    ref: Referee,
    melee: Melee,
    me: Fighter,
    foe: Fighter,
    attack: Attack,
    action: Action,
    stray: bool,
) -> bool:
    close = me.at == foe.at
    wild = stray or is_wild(melee, me, foe, close)
    location = action.location
    score = to_hit(ref, melee, me, foe, attack, action, close, stray)
    if wild:
        scatter = melee.settings.scatter
        location = scatter.places[ref.roll(ref.score(WHERE, me.name, 0, ""), scatter)]
        ref.tell("The swing is wild, and goes for the {}.", location)
    defender = Defender(melee, foe, me, attack, location)
    defender.dodge_only = wild and not close
    if ref.explains:
        ref.expect(defender.likely(ref))
    result = ref.roll(score, TO_HIT)
    if result < SUCCESS:
        ref.tell("{} misses.", me)
        if not stray:
            after_a_miss(ref, melee, me, attack)
        if result == FUMBLE and not stray:
            fumble(ref, melee, me, weapon_for(melee, me, attack))
        return False
    direction = opposite(me.half) if close else bearing(me.at, foe.at, me.facing)
    if result == SUCCESS and defender.defends(ref):
        return False
    if defender.bare_hand and attack.weapon is not None:
        if Situation(melee, me, foe).decide(ref, LIMB, _LIMB_OPTIONS) == "arm":
            location = ARM if defender.bare_hand == MAIN_HAND else OFF_ARM
    damage = roll_attack_damage(
        ref, damage_score(ref, melee, me, attack), attack, result == PERFECT
    )
    if close and is_half_thrust(melee, me, foe, attack):
        damage //= 2
    dr = foe.dr(location, attack.harm)
    wound(ref, melee, foe, damage, attack.harm, location, critical=result > SUCCESS)
    drive_back(ref, melee, foe, damage, attack.harm, direction)
    after_a_hit(ref, melee, me, attack, dr)
    return True
