"""The powers that take no action: follow-ups, auras and blocking powers. Also distraction."""

from typing import Final, final

from tussle.close_combat.engine.mechanics.rolls import succeeds, success_roll
from tussle.close_combat.engine.powers.casting import activate, casting_score
from tussle.close_combat.engine.powers.costs import count_use, is_ready, spending_refusal
from tussle.close_combat.engine.powers.effects import Use
from tussle.close_combat.engine.powers.keeping import is_concentrating, lose_concentration
from tussle.close_combat.engine.powers.resisting import attribute
from tussle.close_combat.engine.state.conditions import HAS_CAST_TO_BLOCK, RAGING, REELING
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.gear import Attack
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.powers import power_events
from tussle.close_combat.engine.state.powers.power_rules import PowerRules
from tussle.close_combat.engine.state.powers.records import Imposing, Power, stops
from tussle.core.referee import Referee

KEEP_CONCENTRATING: Final = success_roll("to keep concentrating", "concentrating", "health")
_DISTRACTION: Final = -3


def suffer_aura(ref: Referee, melee: Melee, me: Fighter, owner: Fighter) -> None:
    for aura in owner.sheet.auras:
        if me.fate is not Fate.DEAD and owner.fate is not Fate.DEAD:
            ref.report(power_events.TOUCHES_AURA, me, owner, aura)
            _land(ref, melee, owner, me, aura)


def _land(ref: Referee, melee: Melee, by: Fighter, victim: Fighter, power: Power) -> None:
    use = Use(melee, by, power, power.least_points)
    if use.land(ref, victim):
        use.report_notes(ref)


def _could_stop(power: Power, attack: Attack) -> bool:
    """A blocking power whose effect is unknown is offered against anything: the GM judges."""
    if power.is_left_to_the_gm:
        return True
    return any(isinstance(e, Imposing) and stops(e.against, attack) for e in power.effects)


@final
class Reactions(PowerRules):
    def follow_up(
        self, ref: Referee, melee: Melee, by: Fighter, victim: Fighter, power: Power
    ) -> None:
        if is_ready(by, power):
            count_use(melee, by, power)
            ref.report(power_events.EXPOSED, victim, thing=power)
            _land(ref, melee, by, victim, power)

    def touch(self, ref: Referee, melee: Melee, one: Fighter, other: Fighter) -> None:
        suffer_aura(ref, melee, other, one)
        suffer_aura(ref, melee, one, other)

    def distract(self, ref: Referee, melee: Melee, me: Fighter) -> None:
        if me.active and is_concentrating(me):
            score = attribute(ref, KEEP_CONCENTRATING, me, "Will")
            score.add(_DISTRACTION, "distracted")
            if not succeeds(ref, score):
                lose_concentration(ref, melee, me)

    def blocking(self, melee: Melee, me: Fighter, attack: Attack) -> list[Power]:
        if me.has(HAS_CAST_TO_BLOCK) or me.has(REELING) or me.has(RAGING):
            return []
        return [
            power
            for power in me.sheet.powers
            if power.blocking and _could_stop(power, attack)
            if spending_refusal(me, power, power.least_points) is None
        ]

    def block(self, ref: Referee, melee: Melee, me: Fighter, power: Power) -> bool:
        """Casting it breaks off any other spell that he is concentrating on."""
        me.gain(HAS_CAST_TO_BLOCK)
        me.lose_aim()
        lose_concentration(ref, melee, me)
        score = None if power.roll is None else casting_score(ref, melee, me, power)
        works = activate(ref, Use(melee, me, power, power.least_points), score, power.least_points)
        if works and power.is_left_to_the_gm:
            ref.report(power_events.FOR_THE_GM, thing=power)
            return False
        ref.report(
            power_events.STOPS_WITH if works else power_events.FAILS_TO_STOP, me, thing=power
        )
        return works


REACTIONS: Final = Reactions()
