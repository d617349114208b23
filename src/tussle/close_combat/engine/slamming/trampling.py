"""Trampling a fallen foe, on the spot or in passing."""

from typing import Final, final

from tussle.close_combat.engine.grappling.evading import far_side
from tussle.close_combat.engine.mechanics.blows import TO_HIT, hopeless, roll_attack_damage
from tussle.close_combat.engine.mechanics.contests import footing, reckoner
from tussle.close_combat.engine.mechanics.defence.defender import Defender
from tussle.close_combat.engine.mechanics.dropping import fumble
from tussle.close_combat.engine.mechanics.falling import roll_for_balance
from tussle.close_combat.engine.mechanics.movement.advancing import press_on
from tussle.close_combat.engine.mechanics.movement.closing import (
    charge,
    charge_refusal,
    close_in,
    run_in,
    spot_to_strike,
)
from tussle.close_combat.engine.mechanics.movement.leaving import leaving_refusal
from tussle.close_combat.engine.mechanics.rolls import (
    FUMBLE,
    PERFECT,
    SUCCESS,
    damage_roll,
    succeeds,
    success_roll,
)
from tussle.close_combat.engine.mechanics.wounding.injury import wound
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.action import Action, Verb
from tussle.close_combat.engine.state.body import LEGS, TORSO
from tussle.close_combat.engine.state.conditions import OFF_BALANCE
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import CRUSH, Attack, Harm, Motion
from tussle.close_combat.engine.state.hands import holds_with_both_hands
from tussle.close_combat.engine.state.hexes import NOWHERE
from tussle.close_combat.engine.state.holds import is_nuisance, posture_to_foes
from tussle.close_combat.engine.state.melee import Melee, Situation
from tussle.close_combat.engine.striking.unarmed import body_refusal
from tussle.core.dice import MAX_DICE, d6
from tussle.core.referee import Referee, whether_to
from tussle.core.scores import Score

STAMPING: Final = success_roll("to trample", "trampling", "attack")
STEPPING_OVER: Final = success_roll("not to step on the foe", "trampling", "balance")
WEIGHT: Final = damage_roll("for trampling damage", "trampling")
TREAD: Final = whether_to("trample", "try to trample the foe", "trampling")

LIGHTEST: Final = 50
_TON: Final = 2000
# What is added to one die of damage, by the least weight. From two tons, each ton is a die.
_ADDS: Final[dict[int, int]] = {_TON: 2, 1000: 1, 600: 0, 300: -2, 200: -4, 0: -5}
FEET: Final = Attack("trample", Motion.THRUST, 0, Harm.CRUSHING, 0, 0, part=LEGS)


def _is_shod_person(me: Fighter) -> bool:
    return me.sheet.shod and me.sheet.legs <= 2 and not me.sheet.hooves and me.sheet.mass < 600


def weight_damage(ref: Referee, me: Fighter) -> Score:
    mass = me.sheet.mass
    if _is_shod_person(me):
        heavy = mass >= 200 or me.sheet.hobnailed
        return ref.score(WEIGHT, me.name, -4 if heavy else -5, "a shod foot")
    if mass >= 2 * _TON:
        return ref.score(WEIGHT, me.name, 0, "weight", d6(min(int(mass) // _TON, MAX_DICE)))
    add = next(add for least, add in _ADDS.items() if mass >= least)
    return ref.score(WEIGHT, me.name, add, "weight")


def trampling_share(me: Fighter, passing: bool) -> int:
    """What trampling damage is divided by: 2 without hooves, and 2 in passing, but 1 for a shoe."""
    return 1 if _is_shod_person(me) else (1 if me.sheet.hooves else 2) * (2 if passing else 1)


def _crush(
    ref: Referee, melee: Melee, me: Fighter, foe: Fighter, passing: bool, grade: int
) -> None:
    damage = roll_attack_damage(ref, weight_damage(ref, me), FEET, grade == PERFECT)
    share = trampling_share(me, passing)
    if share > 1:
        damage //= share
        ref.report(events.ONLY_PART_COUNTS, thing="half" if share == 2 else "a quarter")
    wound(ref, melee, foe, damage, CRUSH, TORSO, me, critical=grade > SUCCESS)


def _keep_balance(ref: Referee, melee: Melee, me: Fighter) -> None:
    if me.sheet.legs <= 2 and not me.has(OFF_BALANCE):
        roll_for_balance(ref, melee, me)


def trample(ref: Referee, melee: Melee, me: Fighter, foe: Fighter, passing: bool) -> bool:
    ref.report(events.TRAMPLES, me, foe)
    defender = Defender(melee, foe, me, FEET, TORSO)
    defender.dodge_only = True
    result = defender.roll_to_hit(ref, footing(ref, melee, STAMPING, me), TO_HIT)
    hit = result > SUCCESS or (result == SUCCESS and not defender.defends(ref))
    if hit:
        _crush(ref, melee, me, foe, passing, result)
    elif result < SUCCESS:
        ref.report(events.MISSES, me)
        if result == FUMBLE:
            fumble(ref, melee, me, None)
    _keep_balance(ref, melee, me)
    return hit


def run_over(ref: Referee, melee: Melee, me: Fighter, foe: Fighter) -> None:
    """Pass through a fallen foe's hex, trampling him by choice or by failing to step clear."""
    if me.sheet.mass < LIGHTEST or not me.sheet.legs:
        return
    if Situation(melee, me, foe).agrees(ref, TREAD):
        trample(ref, melee, me, foe, passing=True)
    elif not succeeds(ref, footing(ref, melee, STEPPING_OVER, me)):
        ref.report(events.TREADS_ON, me, foe)
        _crush(ref, melee, me, foe, passing=True, grade=SUCCESS)
        _keep_balance(ref, melee, me)


def run_on(ref: Referee, melee: Melee, me: Fighter, felled: Fighter) -> None:
    """Run one more hex, past the felled foe. Any other foe who is still up blocks the way."""
    for foe in melee.foes_in(me.at, me):
        if foe is not felled and not posture_to_foes(foe).sprawled and not is_nuisance(foe, me):
            ref.report(events.BLOCKED_BY, me, foe)
            melee.moved = 0
            return
    way = far_side(melee, me, me.at, me.facing)
    if way >= 0 and leaving_refusal(melee, me) is None:
        melee.moved += 1
        press_on(ref, melee, me, way)


@final
class Trample(Verb):
    """Trample a foe who is within a step or, from farther off, run over him in passing."""

    name = "trample"
    aliases: tuple[str, ...] = ("stomp",)
    group = "slams"
    rule = "trampling"
    aim = "hits"

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if not posture_to_foes(foe).sprawled:
            return "{foe} has not fallen."
        if not me.posture.upright or me.sheet.legs == 0 or me.crippled & LEGS:
            return "{me} must be upright to trample."
        if me.sheet.mass < LIGHTEST:
            return "{me} is too light to hurt anyone by trampling."
        if (held := body_refusal(melee, me, FEET)) is not None:
            return held
        if holds_with_both_hands(melee, me):
            return "{me} is holding with both hands, and must let go with one to trample."
        if no_chance := hopeless(melee, footing(reckoner(melee), melee, STAMPING, me)):
            return no_chance
        within_a_step = spot_to_strike(melee, me, foe, action, 0, 0) != NOWHERE
        return None if within_a_step else charge_refusal(melee, me, foe)

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        if spot_to_strike(melee, me, foe, action, 0, 0) != NOWHERE:
            close_in(ref, melee, me, foe, foe.at)
            return trample(ref, melee, me, foe, passing=False)
        run_in(ref, melee, me, foe, charge(melee, me, foe))
        hit = trample(ref, melee, me, foe, passing=True)
        run_on(ref, melee, me, foe)
        return hit


TRAMPLE: Final = Trample()
