"""Whose turn it is, and what happens at its start and its end."""

from typing import Final, final

from tussle.close_combat.engine.manoeuvres.idling import Idle
from tussle.close_combat.engine.mechanics.contests import health, start_score
from tussle.close_combat.engine.mechanics.ending import end_if_harmless, judge
from tussle.close_combat.engine.mechanics.gripping import end_choke
from tussle.close_combat.engine.mechanics.movement.leaving import leaving_refusal
from tussle.close_combat.engine.mechanics.rolls import ONE_DIE, PLAIN, succeeds, success_roll
from tussle.close_combat.engine.mechanics.wounding.blades import burn_hand
from tussle.close_combat.engine.mechanics.wounding.pain import can_faint
from tussle.close_combat.engine.mechanics.wounding.suffocation import breathe
from tussle.close_combat.engine.powers.upkeep import (
    count_down,
    has_effects_due,
    is_kept_stunned,
    suffer_effects,
)
from tussle.close_combat.engine.slamming.slams import overshoot
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.body import WEAPON
from tussle.close_combat.engine.state.conditions import (
    CROWDED,
    EVALUATING,
    FROZEN,
    HELPING,
    OFF_BALANCE,
    STUNNED,
    SURPRISED,
    TOTALLY_SURPRISED,
    UNABLE,
    UNTIL_NEXT_TURN,
    WAITING,
)
from tussle.close_combat.engine.state.fighter import NOBODY, PIN_TO_WIN, Fate, Fighter
from tussle.close_combat.engine.state.hexes import Arc
from tussle.close_combat.engine.state.holds import holders_of, is_choked, is_pinned, reset_clocks
from tussle.close_combat.engine.state.lasting import FRESH
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.traits import REGENERATION
from tussle.core.dice import dice
from tussle.core.narrator import in_words
from tussle.core.referee import Referee
from tussle.core.scores import Roll

INITIATIVE: Final = Roll("to settle the tie", "turns", "chance", ONE_DIE)
FREEZE: Final = Roll("for the seconds spent frozen", "surprise", "chance", ONE_DIE)
WAKE: Final = success_roll("to get over the surprise", "surprise", "health", "surprise")
RECOVER: Final = success_roll("to recover from stun", "injury", "health", "stun")


def report_start(ref: Referee, melee: Melee) -> None:
    """Tell of each fighter who does not start unhurt, upright and free."""
    for me in melee.fighters:
        if not me.active:
            ref.report(events.STARTS, me, thing="out of the fight")
            continue
        if me.hp < me.sheet.hp:
            ref.report(events.STARTS, me, thing="wounded")
        if not me.posture.upright:
            ref.report(events.STARTS, me, thing="on the ground")
        for holder in holders_of(melee, me):
            ref.report(events.STARTS_HELD, me, holder)


def roll_off_ties(ref: Referee, melee: Melee, names_faces: bool) -> None:
    """Roll a die to settle the turns of each run of tied fighters."""
    waiting = list(melee.sequence)
    for start, length in melee.settings.ties:
        for slot in range(start, start + length - 1):
            if names_faces and ref.explains:
                tied = enumerate(waiting[slot : start + length], 1)
                faces = ", ".join([f"{melee.names[each]} on a {face}" for face, each in tied])
                ref.report(events.TIE_ROLLED, thing=faces)
            score = ref.score(
                INITIATIVE, melee.names[waiting[slot]], 0, "", dice(start + length - slot)
            )
            waiting.insert(slot, waiting.pop(slot + ref.roll(score, PLAIN) - 1))
    melee.sequence = tuple(waiting)
    melee.unsettled = False
    melee.slot = 0
    melee.actor = melee.sequence[0]
    melee.ready = False
    if ref.explains:
        ref.report(
            events.TURN_SEQUENCE, thing=in_words([melee.names[each] for each in melee.sequence])
        )


def has_upkeep(melee: Melee, me: Fighter) -> bool:
    """Whether anything must be rolled, or may cost the turn, before the fighter can act."""
    if me.has(UNABLE) or me.overshoot or not me.active:
        return True
    if melee.settings.edition.wounds.is_failing(me) or has_effects_due(melee, me):
        return True
    return any(hold.by is me and hold.location is WEAPON for hold in melee.holds)


def open_turn(melee: Melee, me: Fighter) -> None:
    """Apply what was pending for the fighter's turn, and refresh his defences."""
    me.shock += me.pain
    me.pain = 0
    melee.steadying = me.has(OFF_BALANCE)
    melee.caught = me.parried
    me.parried = NOBODY
    me.parries, me.parries_made = 0, ()
    me.stop_waiting()
    me.lose(UNTIL_NEXT_TURN)
    me.rage = 0
    melee.feint, melee.feint_on = me.feint, me.feint_on
    me.feint, me.feint_on = 0, NOBODY
    melee.ready = True


def begin_turn(ref: Referee, melee: Melee) -> None:
    me = melee.fighters[melee.actor]
    open_turn(melee, me)
    if me.binding:  # a fighter who has woken throws off unfinished bonds
        reset_clocks(melee, me)
    if has_upkeep(melee, me):
        melee.unsettled = False
        if not _can_act(ref, melee, me):
            end_turn(ref, melee, struggled=me.active)
        elif melee.in_doubt:
            judge(melee)


def _can_act(ref: Referee, melee: Melee, me: Fighter) -> bool:
    wounds = melee.settings.edition.wounds
    if has_effects_due(melee, me):
        suffer_effects(ref, melee, me)
    if me.active and wounds.is_failing(me) and can_faint(me):
        wounds.roll_to_carry_on(ref, melee, me)
    if me.overshoot and me.active and not leaving_refusal(melee, me) and not me.posture.lying:
        ref.report(events.STILL_RUNNING, me)
        overshoot(ref, melee, me, me.overshoot, me.yards_run)
    me.overshoot = 0
    if me.has(STUNNED) and not is_kept_stunned(me) and succeeds(ref, health(ref, RECOVER, me)):
        me.lose(STUNNED)
        wounds.shake_off_stun(ref, me)
    if me.has(SURPRISED):
        _gather_wits(ref, me)
    for hold in melee.holds:
        if hold.by is me and hold.location is WEAPON:
            burn_hand(ref, melee, hold)
    if not me.has(UNABLE):
        return me.active
    happening = me.each_of(UNABLE)[0].loses_turn
    assert happening is not None
    if me.active:
        ref.report(happening, me)
    me.lose(HELPING)
    return False


def _gather_wits(ref: Referee, me: Fighter) -> None:
    """Roll to get over surprise. Total surprise first freezes the fighter for a while."""
    if me.will_freeze:
        me.gain(FROZEN, ref.roll(ref.score(FREEZE, me.name, 0, ""), PLAIN))
        me.surprised_for = 1
    if me.has(FROZEN):
        return
    score = start_score(ref, WAKE, me, me.sheet.iq, "IQ")
    score.add(-me.shock, "shock", "injury")
    if not me.has(TOTALLY_SURPRISED):
        score.add(me.surprised_for, "turns so far")
        me.surprised_for += 1
    if succeeds(ref, score):
        me.set_surprise("none")
        ref.report(events.GATHERS_WITS, me)


def close_turn(melee: Melee, me: Fighter) -> None:
    """Forget what lasts only for the turn."""
    me.shock = 0
    melee.stepped = False
    melee.moved = 0
    melee.entered = False
    melee.strikes = 0
    melee.grabbed = False
    melee.manner = 0
    melee.feint, melee.feint_on = 0, NOBODY
    melee.steadying = False
    melee.caught = NOBODY
    melee.unsettled = False
    melee.ready = False


def put_off_turn(melee: Melee, me: Fighter) -> None:
    """Undo `open_turn`, because someone else goes first after all."""
    me.pain += me.shock
    if melee.feint and not melee.strikes:
        me.feint, me.feint_on = melee.feint, melee.feint_on
    if melee.steadying:
        me.gain(OFF_BALANCE)
    close_turn(melee, me)


def end_turn(ref: Referee, melee: Melee, struggled: bool) -> None:
    me = melee.fighters[melee.actor]
    me.yards_run = 0
    if melee.moved > 1 and me.posture.upright:
        me.yards_run = melee.moved
    if not melee.entered:
        me.flank = Arc.FRONT  # it counts on the turn of entry, and the next
    me.set(CROWDED, me.shield > 0 and melee.in_close_combat(me))
    if melee.moved > 1:
        me.lose_aim()
    if me.evaluation and not me.has(EVALUATING) and not me.has(WAITING):
        me.evaluation, me.evaluated = 0, NOBODY
    _regenerate(ref, me)
    if me.lasting or me.power_state is not FRESH:
        count_down(ref, melee, me)
    close_turn(melee, me)
    melee.turns += 1
    if melee.holds:
        _suffer_holds(ref, melee, me, struggled)
    if melee.in_doubt:
        judge(melee)
    if not melee.ending:
        _next_fighter(ref, melee)


def _regenerate(ref: Referee, me: Fighter) -> None:
    hurt = me.hp < me.sheet.hp and me.fate is not Fate.DEAD and me.fate is not Fate.FLED
    if hurt and me.sheet.has(REGENERATION):
        me.hp = min(me.sheet.hp, me.hp + me.sheet.level(REGENERATION))
        ref.report(events.REGENERATES, me)


def _suffer_holds(ref: Referee, melee: Melee, me: Fighter, struggled: bool) -> None:
    for hold in melee.holds:
        if hold.on is me:
            hold.fresh = False
            hold.unresisted |= hold.pin and not me.pin_wait
        elif hold.by is me and hold.squeeze:
            hold.squeeze -= 1
            if not hold.squeeze:
                end_choke(ref, melee, hold)
    if me.active and is_pinned(melee, me):
        me.pin_wait = max(0, me.pin_wait - 1)
        if me.pinned_for <= PIN_TO_WIN:
            me.pinned_for += 1
            if me.pinned_for == PIN_TO_WIN:
                ref.report(events.PINNED_TEN_SECONDS, me)
            elif me.pinned_for > PIN_TO_WIN:
                melee.in_doubt = True
                ref.report(events.BEATEN_BY_PIN, me)
    if is_choked(melee, me):
        breathe(ref, melee, me, struggled)


def _next_fighter(ref: Referee, melee: Melee) -> None:
    new_round = False
    for _turn in range(len(melee.sequence)):
        melee.slot += 1
        if melee.slot == len(melee.sequence):
            melee.slot = 0
            new_round = True
        melee.actor = melee.sequence[melee.slot]
        fighter = melee.fighters[melee.actor]
        if fighter.active or has_effects_due(melee, fighter):
            break
        _regenerate(ref, fighter)
        if fighter.lasting or fighter.power_state is not FRESH:
            count_down(Referee(), melee, fighter)
        if melee.holds:
            _suffer_holds(ref, melee, fighter, struggled=False)
    melee.in_doubt = False
    if new_round:
        melee.tick()
        end_if_harmless(melee)


@final
class RollInitiative(Idle):
    """Roll off ties. Unless the GM calls for this, tied fighters act as the scenario lists them."""

    name = "initiative"
    aliases: tuple[str, ...] = ("roll initiative",)
    rule = "turns"
    free = True
    while_pinned = True

    def offers(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        return [Action(self)] if melee.unsettled else []

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        return None if melee.unsettled else "There is no tie left to roll off."

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        put_off_turn(melee, me)
        roll_off_ties(ref, melee, names_faces=True)
        return True


ROLL_INITIATIVE: Final = RollInitiative()
