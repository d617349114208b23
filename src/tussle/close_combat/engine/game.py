"""Close combat as a game that the core's drivers can run."""

from typing import final

from tussle.close_combat.engine.manoeuvres.idling import PASS
from tussle.close_combat.engine.mechanics.ending import judge
from tussle.close_combat.engine.mechanics.movement.advancing import (
    Halted,
    is_watched,
    let_waiters_strike,
)
from tussle.close_combat.engine.powers.keeping import lose_concentration
from tussle.close_combat.engine.powers.upkeep import after_action, at_grips_with, brush_against
from tussle.close_combat.engine.recovery.healing import recover
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.conditions import ALL_OUT_ATTACKING, STUNNED
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.lasting import FRESH
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.traits import EXTRA_ATTACK
from tussle.close_combat.engine.striking.extra_attacks import count_strike
from tussle.close_combat.engine.tactics.planning import plan
from tussle.close_combat.engine.turns import begin_turn, end_turn, report_start, roll_off_ties
from tussle.close_combat.engine.verbs import is_all_out, refusal_of, target_of
from tussle.core.errors import IllegalActionError
from tussle.core.game import Game
from tussle.core.referee import Referee


def _trigger_waits(ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> None:
    """Let waiting foes strike first. Raises Halted if that makes the action illegal."""
    was_legal = refusal_of(melee, action) is None
    let_waiters_strike(ref, melee, me, foe if action.verb.attack else me)
    if was_legal and refusal_of(melee, action) is not None:
        ref.report(events.HALTED, me)
        raise Halted


@final
class CloseCombat(Game[Melee, Action]):
    def open(self, ref: Referee, scene: Melee) -> None:
        if ref.explains:
            report_start(ref, scene)
        if scene.unsettled:
            roll_off_ties(ref, scene, names_faces=False)

    def upkeep(self, ref: Referee, scene: Melee) -> None:
        begin_turn(ref, scene)

    def refusal(self, scene: Melee, action: Action) -> str | None:
        return "The fight is over." if scene.ending else refusal_of(scene, action)

    def perform(self, ref: Referee, scene: Melee, action: Action) -> bool:
        worked = self.begin(ref, scene, action)
        self.finish(ref, scene, action)
        return worked

    def begin(self, ref: Referee, scene: Melee, action: Action) -> bool:
        verb = action.verb
        me = scene.fighters[scene.actor]
        foe = target_of(scene, action)
        if verb.targeted and (foe is me or foe.fate is Fate.FLED):
            raise IllegalActionError("That cannot be forced. Name someone else who is present.")
        scene.goes_on = verb.free
        if is_all_out(scene, me, action) and not me.has(ALL_OUT_ATTACKING):
            ref.report(events.GOES_ALL_OUT, me)
            me.gain(ALL_OUT_ATTACKING)
        has_aura = len(me.sheet.auras) + len(foe.sheet.auras) > 0
        may_touch = has_aura and foe not in at_grips_with(scene, me)
        try:
            if (verb.attack or verb.moves) and is_watched(scene, me):
                _trigger_waits(ref, scene, me, foe, action)
            worked = verb.perform(ref, scene, me, foe, action)
        except Halted:
            scene.goes_on = False
            lose_concentration(ref, scene, me)
            return False
        if may_touch and worked:
            brush_against(ref, scene, me, foe, verb)
        if me.lasting or me.power_state is not FRESH:
            after_action(ref, scene, me, verb)
        if verb.attack:
            me.lose_aim()
        if verb.strike and not scene.goes_on and me.sheet.has(EXTRA_ATTACK):
            count_strike(scene, me, action)
        return worked

    def steps_left(self, scene: Melee) -> int:
        return 0 if scene.sequel is None else scene.sequel.steps()

    def go_on(self, ref: Referee, scene: Melee) -> None:
        scene.run_sequel(ref)

    def finish(self, ref: Referee, scene: Melee, action: Action) -> None:
        verb = action.verb
        me = scene.fighters[scene.actor]
        foe = target_of(scene, action)
        scene.finish_sequel(ref)
        scene.unsettled = False
        if verb.targeted and len(scene.fighters) > 2:
            me.target = foe.index
        if verb.attack or foe.at == me.at:
            scene.alert(foe)
        if not scene.goes_on or not me.resists or me.has(STUNNED):
            scene.free_actions = 0
            end_turn(ref, scene, struggled=verb is not PASS or scene.strikes > 0)
        else:
            scene.free_actions += 0 if verb.strike else 1
            if scene.in_doubt:
                judge(scene)

    def plan(self, ref: Referee, scene: Melee) -> Action:
        return plan(ref, scene)

    def recover(
        self, ref: Referee, start: Melee, scene: Melee, side: str, first_aid: bool, rest: int
    ) -> None:
        recover(ref, start, scene, side, first_aid, rest)
