"""A fighter's statistics as `show` publishes them."""

from tussle.close_combat.defences import printed_defences
from tussle.close_combat.engine.mechanics.blows import basic_damage, level_of
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.body import count_hands
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import NO_LIMIT, Attack, Damage
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.published import wields
from tussle.close_combat.engine.striking.attacks import ATTACK
from tussle.close_combat.engine.striking.scores import damage_score
from tussle.close_combat.powers import showing
from tussle.close_combat.protection import harm_word, protection
from tussle.core.dice import Dice, dice, spell_dice
from tussle.core.referee import Referee
from tussle.core.ruleset import Data


def profile(melee: Melee, fighter: int) -> Data:
    me = melee.fighters[fighter]
    sheet = me.sheet
    return {
        "name": sheet.name,
        "side": sheet.side,
        "st": sheet.st,
        "dx": sheet.dx,
        "iq": sheet.iq,
        "ht": sheet.ht,
        "hp": sheet.hp,
        "weight_lb": _tidy(sheet.weight),
        "weight": _tidy(sheet.weight),
        "load": _tidy(sheet.load),
        "move": sheet.move if me.flies else me.move,
        "dodge": me.dodge,
        "defences": printed_defences(melee, me),
        "thrust": plain_dice(sheet.thrust),
        "swing": plain_dice(sheet.swing),
        "skills": dict(sheet.skills),
        "wields": wields(me),
        "shield": sheet.shield,
        "legs": sheet.legs,
        "hooves": sheet.hooves,
        "tactics": sheet.style.value,
        "wounds": sheet.hp - me.hp,
        "basic_speed": sheet.speed,
        "air_move": sheet.air_move,
        "size": sheet.size,
        "body": sheet.body,
        "arms": count_hands(sheet.hands),
        "carries": [weapon.name for weapon in me.stowed],
        "attacks": _attacks(melee, me),
        "techniques": {name: skill.level for name, skill in sheet.techniques.items()},
        "traits": {trait.name: level for trait, level in sheet.traits.items()},
        "powers": [showing.profile(power) for power in sheet.powers],
        **protection(me),
        "left_out": [each.what for each in sheet.left_out],
    }


def _tidy(pounds: float) -> float:
    return int(pounds) if pounds.is_integer() else pounds


def plain_dice(damage: Damage) -> str:
    return spell_dice(damage.dice, damage.add)


def _attacks(melee: Melee, me: Fighter) -> list[Data]:
    """The attacks of every weapon that the fighter has with him, then those of his body."""
    types = dict.fromkeys(weapon.type for weapon in me.wielded + me.stowed)
    attacks = [attack for type in types for attack in type.attacks if not attack.cramped]
    rows = [_attack(melee, me, attack) for attack in [*attacks, *me.sheet.body_attacks]]
    return [row for at, row in enumerate(rows) if row not in rows[:at]]


def _attack(melee: Melee, me: Fighter, attack: Attack) -> Data:
    """An attack's figures for an unhurt fighter with no conditions."""
    fresh = Fighter(me.sheet)
    damage = damage_score(Referee(), melee, fresh, attack, Action(ATTACK))
    row: Data = {
        "name": attack.source,
        "level": level_of(fresh, attack),
        "damage": spell_dice(damage.dice, damage.value),
        "expected_damage": _expected_damage(level_of(fresh, attack), damage.dice, damage.value),
        "type": harm_word(attack.harm),
        "ranged": attack.missile is not None,
        "mode": attack.name if attack.weapon else "natural",
    }
    if attack.weapon is None and (not attack.listed or attack.name in ("punch", "kick")):
        row["common"] = True  # Anyone can do it.
    if attack.missile is None:
        near = str(attack.near or "C")
        row["reach"] = near if attack.far == attack.near else f"{near}-{attack.far}"
    elif attack.far < NO_LIMIT:
        row["range"] = [attack.missile.half_damage, attack.far]
    if attack.missile is not None and attack.missile.rapid:
        missile = attack.missile
        row |= {"rate": missile.rate, "pellets": missile.pellets, "recoil": max(1, -missile.recoil)}
    if attack.divisor != 1:
        row["divisor"] = _tidy(attack.divisor)
    if attack.tags:
        row["tags"] = sorted(attack.tags)
    if attack.follow_up is not None:
        extra = basic_damage(Referee(), fresh, attack.follow_up)
        row["follow_up"] = f"{spell_dice(extra.dice, extra.value)} {attack.follow_up.harm}"
    if attack.follow_up_power is not None:
        row["follow_up_power"] = showing.profile(attack.follow_up_power)
    return row


def _expected_damage(level: int, rolled: Dice, add: int) -> float:
    """A rough measure of an attack: its mean damage, times the chance of rolling its level."""
    three_dice = dice(6, 6, 6)
    chance = sum(three_dice.chances()[: max(0, level - three_dice.low + 1)])
    return round(chance * max(0, (rolled.low + rolled.high) / 2 + add), 2)


def spell_attack(melee: Melee, me: Fighter, attack: Attack) -> str:
    return "{name} {level}, {damage} {type}".format_map(_attack(melee, me, attack))
