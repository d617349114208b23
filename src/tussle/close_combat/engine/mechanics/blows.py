"""What every kind of attack shares: the rows for its aim, and the roll for its damage."""

from typing import Final

from mypy_extensions import i64

from tussle.close_combat.engine.mechanics.contests import add_condition_rows, with_traits
from tussle.close_combat.engine.mechanics.rolls import Graded, damage_roll, roll_damage
from tussle.close_combat.engine.mechanics.wounding.damage import can_harm, past_dr
from tussle.close_combat.engine.mechanics.wounding.injury import wound
from tussle.close_combat.engine.state import events, layers
from tussle.close_combat.engine.state.action import ALL_OUT, ALL_OUT_OPTIONS, Action
from tussle.close_combat.engine.state.body import (
    EYE,
    EYES,
    FACE,
    OFF_HAND,
    OTHER_HAND,
    TORSO,
    Location,
)
from tussle.close_combat.engine.state.conditions import BEING_HIT, INJURY_CHANGED, ST_CHANGED
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.gear import Attack, Harm, Impact, Motion
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.sheet import NO_SKILL
from tussle.close_combat.engine.state.traits import AMBIDEXTERITY
from tussle.core.referee import Referee
from tussle.core.scores import Score

DAMAGE: Final = damage_roll("for damage", "injury")
TO_HIT: Final = Graded(perfect=True)
_TO_HIT_OR_NEARLY: Final = Graded(perfect=True, near=1)
_SUREST: Final = 16  # a roll above this misses whatever the score
NO_SUCH_PART: Final = "{foe} has no such part. Aim at another."
CLINCHED: Final = "{me} is in a clinch, with both arms jammed. Break free first."


def hopeless(melee: Melee, to_hit: Score) -> str | None:
    if to_hit.value < melee.settings.least_skill:
        return melee.settings.no_chance
    return None


def level_of(me: Fighter, attack: Attack) -> int:
    """The fighter's skill with an attack, as a sheet would show it."""
    sheet, weapon = me.sheet, attack.weapon
    if weapon is not None:
        skills = sheet.thrown_skills if attack.motion is Motion.THROW else sheet.weapon_skills
        skill = skills[weapon.name]
        return skill.level - skill.load + attack.bonus + min(0, me.st - weapon.min_st)
    level = attack.level
    if level is None:
        skill = me.best_skill(attack.skills)
        level = max(sheet.dx, skill.level - skill.load)
    return max(level + attack.bonus, sheet.techniques.get(attack.technique, NO_SKILL).level)


def hit_reading(melee: Melee, location: Location, score: Score, wild: bool) -> Graded:
    """How to read a roll to hit this part. `NEAR_MISS` means that the torso is hit instead."""
    if wild or location is TORSO or score.value >= _SUREST:
        return TO_HIT
    near = melee.settings.edition.injuries.has_torso_behind(location)
    return _TO_HIT_OR_NEARLY if near else TO_HIT


def add_aim(score: Score, melee: Melee, foe: Fighter, location: Location) -> None:
    penalty = melee.settings.to_hit[location.index]
    name = "" if score.working is None else melee.settings.edition.injuries.name_of(location)
    score.add(penalty, name, "hit-locations")
    if foe.shield and location.limb == OFF_HAND:
        score.add(-4 if location is OTHER_HAND else -2, "behind a shield", "hit-locations")
    elif location is EYE and _wears_a_visor(foe):
        score.add(-1, "eye slits", "hit-locations")
    if foe.has(BEING_HIT):
        add_condition_rows(score, foe, "being hit")


def _wears_a_visor(foe: Fighter) -> bool:
    """Only worn armour has eye slits: a creature's own scales have none."""
    for position, piece in enumerate(foe.sheet.armour):
        if piece.worn and piece.rigid and layers.layer_dr(foe, position, FACE, Harm.CRUSHING):
            return True
    return False


def all_out_option(melee: Melee, me: Fighter, action: Action) -> i64:
    """Which kind of All-Out Attack this is, or 0. The turn's first strike decides."""
    manner = action.manner | melee.manner if me.index == melee.actor else action.manner
    return manner & ALL_OUT_OPTIONS or manner & ALL_OUT


def add_all_out(score: Score, melee: Melee, me: Fighter, action: Action) -> None:
    if all_out_option(melee, me, action) == ALL_OUT:
        score.add(melee.settings.all_out, "All-Out Attack", "manoeuvres")


def add_off_hand(score: Score, melee: Melee, me: Fighter, hands: int) -> None:
    if hands == OFF_HAND and not me.sheet.has(AMBIDEXTERITY):
        score.add(melee.settings.off_hand, "off hand", "off-hand")


def add_handicaps(score: Score, me: Fighter) -> None:
    if me.shield >= 4:
        score.add(-2, "large shield", "shields")
    if me.crippled & EYES:
        score.add(-1, "blind in one eye", "hit-locations")


def basic_damage(ref: Referee, me: Fighter, attack: Attack) -> Score:
    if attack.fixed is not None:
        score = ref.score(DAMAGE, me.name, attack.fixed.add, attack.name, attack.fixed.dice)
    else:
        base = me.sheet.swing if attack.by_swing else me.sheet.thrust
        label = "swing" if attack.by_swing else "thrust"
        score = ref.score(DAMAGE, me.name, base.add, label, base.dice)
        weapon = attack.weapon
        score.add(attack.add, attack.name if weapon is None or attack.cramped else weapon.name)
        if me.has(ST_CHANGED):
            score.add(int(me.modifier(ST_CHANGED) / 2), "changed ST", "effects")
    return with_traits(score, DAMAGE, me)


def roll_attack_damage(ref: Referee, score: Score, attack: Attack, perfect: bool = False) -> int:
    if perfect:
        ref.report(events.MOST_DAMAGE)
    damage = max(0, score.dice.high + score.value) if perfect else roll_damage(ref, score)
    if attack.most and damage > attack.most:
        ref.report(events.DAMAGE_CAPPED, amount=attack.most)
        return attack.most
    return damage


def inflict(
    ref: Referee,
    melee: Melee,
    me: Fighter,
    foe: Fighter,
    attack: Attack,
    damage: int,
    location: Location,
    critical: bool = False,
) -> int:
    """Apply an attack's damage, and its follow-up if any passes DR. Returns the injury."""
    if foe.sheet.lacks(location):
        location = TORSO
    impact, extra, power = attack.impact, attack.follow_up, attack.follow_up_power
    follows = (extra is not None or power is not None) and _gets_in(
        me, foe, damage, impact, location
    )
    more = me.modifier(INJURY_CHANGED, attack.source) if attack.missile is None else 0
    injury = wound(ref, melee, foe, damage, impact, location, me, critical, more)
    if extra is not None and follows and foe.fate is not Fate.DEAD:
        ref.report(events.FOLLOW_UP, foe, thing=extra.harm)
        damage = roll_damage(ref, basic_damage(ref, me, extra))
        where = TORSO if extra.harm is Harm.TOXIC else location
        injury += wound(ref, melee, foe, damage, extra.impact, where, me)
    if power is not None and follows and foe.fate is not Fate.DEAD:
        melee.settings.powers.follow_up(ref, melee, me, foe, power)
    if (me.sheet.auras or foe.sheet.auras) and attack.weapon is None and attack.missile is None:
        melee.settings.powers.touch(ref, melee, me, foe)
    return injury


def _gets_in(me: Fighter, foe: Fighter, damage: int, impact: Impact, location: Location) -> bool:
    """Whether any of a blow's damage reaches the foe's body, and so carries a follow-up in."""
    reaches = can_harm(me, foe, impact) and foe.ward_against(impact.harm) is None
    return reaches and past_dr(foe, damage, impact, location) > 0
