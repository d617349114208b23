"""What every kind of attack shares: the rows for its aim, and the roll for its damage."""

from typing import Final

from tussle.close_combat.engine.mechanics.rolls import Graded, damage_roll, roll_damage
from tussle.close_combat.engine.state.action import ALL_OUT, TWICE, Action
from tussle.close_combat.engine.state.body import EYE, EYES, NOSE, OFF_HAND, OTHER_HAND, Location
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Attack, Motion
from tussle.close_combat.engine.state.melee import Melee
from tussle.core.referee import Referee
from tussle.core.scores import Score

DAMAGE: Final = damage_roll("for damage", "injury")
TO_HIT: Final = Graded(perfect=True)
CLINCHED: Final = "{me} is in a clinch, so his arms are jammed. Break free first."


def hopeless(to_hit: Score) -> str | None:
    if to_hit.value <= 3:
        return "{me} has no chance: an attack needs an effective skill of at least 4."
    return None


def add_aim(score: Score, melee: Melee, foe: Fighter, location: Location) -> None:
    penalty = melee.settings.to_hit[location.index]
    score.add(penalty, location.name, "hit-locations")
    if foe.shield and location.limb == OFF_HAND:
        score.add(-4 if location is OTHER_HAND else -2, "behind a shield", "hit-locations")
    elif location is EYE and foe.rigid_dr(NOSE):
        score.add(-1, "eye slits", "hit-locations")


def add_all_out(score: Score, melee: Melee, action: Action) -> None:
    if action.has(ALL_OUT) and not action.has(TWICE):
        score.add(melee.settings.all_out, "All-Out Attack", "manoeuvres")


def add_handicaps(score: Score, me: Fighter) -> None:
    if me.shield >= 4:
        score.add(-2, "large shield", "shields")
    if me.crippled & EYES:
        score.add(-1, "blind in one eye", "hit-locations")


def basic_damage(ref: Referee, me: Fighter, attack: Attack) -> Score:
    if attack.fixed is not None:
        return ref.score(DAMAGE, me.name, attack.fixed.add, attack.name, attack.fixed.dice)
    if attack.motion is Motion.SWING:
        score = ref.score(DAMAGE, me.name, me.sheet.swing.add, "swing", me.sheet.swing.dice)
    else:
        score = ref.score(DAMAGE, me.name, me.sheet.thrust.add, "thrust", me.sheet.thrust.dice)
    score.add(
        attack.add, attack.name if attack.weapon is None or attack.cramped else attack.weapon.name
    )
    return score


def roll_attack_damage(ref: Referee, score: Score, attack: Attack, perfect: bool = False) -> int:
    if perfect:
        ref.tell("A 3 does the most damage that it can.")
    damage = max(0, score.dice.high + score.value) if perfect else roll_damage(ref, score)
    if attack.most and damage > attack.most:
        ref.tell("That weapon can do no more than {}.", attack.most)
        return attack.most
    return damage
