"""What every striking verb does: pick its attack, check that it is legal, and close in."""

from typing import Final

from tussle.close_combat.engine.grappling.evading import (
    evading_too_refusal,
    evasion_refusal,
    slip_past,
)
from tussle.close_combat.engine.mechanics.blows import hopeless
from tussle.close_combat.engine.mechanics.contests import reckoner
from tussle.close_combat.engine.mechanics.movement.closing import (
    OUT_OF_REACH,
    close_in,
    goes_in_close,
    reach_refusal,
    step_out,
)
from tussle.close_combat.engine.mechanics.reaching import TOO_HIGH, is_out_of_reach
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.action import (
    ALL_OUT,
    DECEPTIVE,
    DOUBLED,
    EVADE,
    FEINTING,
    ON_THE_MOVE,
    RAPID,
    STEP_IN,
    STEP_OUT,
    STRONG,
    TWICE,
    TWO_WEAPONS,
    Action,
    Verb,
)
from tussle.close_combat.engine.state.body import SHIELD, TORSO, WEAPON
from tussle.close_combat.engine.state.conditions import (
    HAS_RETREATED,
    HAS_RUN_IN,
    OFF_BALANCE,
    STUNNED,
)
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter, attacks_of
from tussle.close_combat.engine.state.gear import Attack
from tussle.close_combat.engine.state.hands import both_hands_refusal, weapon_for
from tussle.close_combat.engine.state.hexes import NOWHERE, Hex
from tussle.close_combat.engine.state.melee import Melee, Situation
from tussle.close_combat.engine.striking.feints import feint, unseen_refusal
from tussle.close_combat.engine.striking.missiles import (
    shots_refusal,
    sight_refusal,
)
from tussle.close_combat.engine.striking.options import (
    LEAST_DECEPTIVE,
    NOT_INTO_THE_HEX,
    PER_DECEPTION,
    deception_refusal,
    further_blows,
    options_refusal,
    report_options,
    second_target_refusal,
)
from tussle.close_combat.engine.striking.scores import aim_refusal, to_hit
from tussle.close_combat.engine.striking.strikes import BlowInFlight
from tussle.close_combat.engine.striking.unarmed import body_refusal
from tussle.close_combat.engine.striking.weapons import spot_for, weapon_refusal
from tussle.core.errors import IllegalActionError
from tussle.core.referee import Referee

STRIKE_MANNERS: Final[tuple[int, ...]] = (
    ALL_OUT, TWICE, STRONG, FEINTING, STEP_IN, STEP_OUT, EVADE, DECEPTIVE, RAPID, ON_THE_MOVE,
)  # fmt: skip


def attack_refusal(
    melee: Melee, me: Fighter, foe: Fighter, action: Action, attack: Attack
) -> str | None:
    """Why the fighter cannot make this attack, in this manner, from any hex that he can reach."""
    return _refusal_from(melee, me, foe, action, attack, spot_for(melee, me, foe, action, attack))


def _refusal_from(
    melee: Melee, me: Fighter, foe: Fighter, action: Action, attack: Attack, spot: Hex
) -> str | None:
    weapon = weapon_for(melee, me, attack, action.hand)
    if weapon is None:
        refusal = body_refusal(melee, me, attack)
    else:
        refusal = weapon_refusal(melee, me, foe, action, weapon, attack, spot)
    if refusal is None and is_out_of_reach(melee, me, foe, action.location, attack):
        return TOO_HIGH
    if refusal is None and action.location is not TORSO:
        refusal = melee.settings.edition.injuries.aim_refusal(attack.impact, action.location)
    refusal = refusal or reach_refusal(melee, me, action, spot)
    if refusal is not None or attack.missile is None:
        return refusal
    if spot != foe.at:
        refusal = sight_refusal(melee, me, foe, attack)
    return refusal or shots_refusal(melee, me, attack, action)


def _answers_to(attack: Attack, word: str) -> bool:
    """Whether the word is the name or the motion of the attack. A wrap shot needs its name."""
    return word == attack.name or (word == attack.motion and not attack.wraps)


class Strike(Verb):
    """A blow with one of the attacks that the verb `means`: the one named, or else the best."""

    group = "strikes"
    aim = "hits"
    takes: tuple[str, ...] = ("location",)
    manners: tuple[int, ...] = STRIKE_MANNERS
    strike = True
    extra = True
    lacking = "{me} has no body part that can do that."

    def __init__(self, name: str, rule: str) -> None:
        self.name = name
        self.rule = rule

    def offers(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        """Its `forms`, and a Move and Attack for each whose target is out of reach without one."""
        forms = self.forms(melee, me, foe)
        if melee.settings.edition.manoeuvres.lacks & ON_THE_MOVE:
            return forms
        for plain in forms[:]:
            if self.refusal(melee, me, foe, plain) == OUT_OF_REACH:
                running = plain.copy()
                running.manner = ON_THE_MOVE
                if self.refusal(melee, me, foe, running) is None:
                    forms.append(running)
        return forms

    def forms(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        """The verb's plain actions, legal or not."""
        return [Action(self, foe.index)]

    def means(self, attack: Attack, action: Action) -> bool:
        return attack.weapon is None and attack.name == self.name

    def repertoire(self, me: Fighter, action: Action) -> list[Attack]:
        """The attacks among which the verb looks for the one that is meant."""
        return attacks_of(me)

    def chosen(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> Attack | None:
        """The best legal attack that the action names, or else the first that it names."""
        known = action.attack
        if known is not None and (known.weapon is None or weapon_for(melee, me, known) is not None):
            return known
        named = [
            attack
            for attack in self.repertoire(me, action)
            if self.means(attack, action)
            and (not action.item or action.item == attack.source)
            and (not action.mode or _answers_to(attack, action.mode))
        ]
        if len(named) < 2:
            return named[0] if named else None
        best, most = named[0], -1.0
        for attack in named:
            spot = spot_for(melee, me, foe, action, attack)
            if _refusal_from(melee, me, foe, action, attack, spot) is None:
                now = Situation(melee, me, foe)
                harm = melee.tactics.harm_from(now, attack, action.location, spot == foe.at)
                if harm > most:
                    best, most = attack, harm
        return best

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if action.location is WEAPON or action.location is SHIELD:
            return "A weapon or a shield can be grabbed, but not struck at."
        attack = self.chosen(melee, me, foe, action)
        if (holding := both_hands_refusal(melee, me, attack)) is not None:
            return holding
        if attack is None:
            return self.lacking
        if (refusal := options_refusal(melee, me, action, attack)) is not None:
            return refusal
        spot = spot_for(melee, me, foe, action, attack)
        if action.has(ON_THE_MOVE) and spot == foe.at:
            return NOT_INTO_THE_HEX
        if action.has(ON_THE_MOVE) and attack.missile is not None and spot != NOWHERE:
            melee = melee.copy()  # the range and line of fire are from the end of the run
            me, foe = melee.fighters[me.index], melee.fighters[foe.index]
            melee.place(me, spot)
        refusal = _refusal_from(melee, me, foe, action, attack, spot)
        if refusal is None and action.second_target != NOBODY:
            refusal = second_target_refusal(melee, me, action, spot)
        if refusal is None and action.has(EVADE):
            refusal = evading_too_refusal(melee, me, foe, action)
        if refusal is None and action.has(FEINTING):
            refusal = unseen_refusal(melee, me, foe)
        if refusal is not None:
            return refusal
        close = spot == foe.at
        if (refusal := aim_refusal(melee, me, foe, action.location, close)) is not None:
            return refusal
        score = to_hit(reckoner(melee), melee, me, foe, attack, action, close)
        no_chance = deception_refusal(action, score) or hopeless(melee, score)
        if no_chance is not None and attack.missile is not None and not close:
            return no_chance + " Aim, or get nearer."
        return no_chance

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        attack = self.chosen(melee, me, foe, action)
        if attack is None:
            raise IllegalActionError("That cannot be forced without a weapon or a limb to do it.")
        spot = spot_for(melee, me, foe, action, attack)
        if spot == NOWHERE:
            spot = me.at if attack.far and not goes_in_close(me, action) else foe.at
        if action.has(ON_THE_MOVE):
            me.gain(HAS_RUN_IN)
            me.gain(HAS_RETREATED)
        close_in(ref, melee, me, foe, spot)
        if action.has(FEINTING):
            earlier = melee.feint if melee.feint_on == foe.index else 0
            melee.feint, melee.feint_on = max(earlier, feint(ref, melee, me, foe)), foe.index
        further = further_blows(melee, me, action, attack)
        if ref.explains:
            report_options(ref, me, action)
        hit = BlowInFlight(melee, me, attack, action).strike(ref, foe)
        if further or action.has(EVADE | STEP_OUT) or me.index != melee.actor:
            melee.finish_sequel(ref)  # what comes next depends on how a burst's hits land
        for blow in further:
            hit = self._strike_again(ref, melee, me, blow) or hit
        if action.has(EVADE):
            if me.at == foe.at and me.resists and evasion_refusal(melee, me, foe) is None:
                slip_past(ref, melee, me, foe)
        elif action.has(STEP_OUT) and melee.in_close_combat(me):
            step_out(ref, melee, me)
        return hit

    def _strike_again(self, ref: Referee, melee: Melee, me: Fighter, blow: Action) -> bool:
        """Make a further blow. Only a rapid or two-weapon one may step after a retreating foe."""
        melee.stepped |= not blow.has(DOUBLED)
        foe, plain = melee.fighters[blow.target], blow.copy().deceiving(0)
        plain.manner, plain.second_target = 0, NOBODY
        steady = me.resists and not me.has(STUNNED) and not me.has(OFF_BALANCE)
        attack = self.chosen(melee, me, foe, plain)
        if attack is not None and steady and foe.active and not self.refusal(melee, me, foe, plain):
            if blow.has(DOUBLED):
                close_in(ref, melee, me, foe, spot_for(melee, me, foe, plain, attack))
            close, again = me.at == foe.at, not blow.has(TWO_WEAPONS)
            score = to_hit(reckoner(melee), melee, me, foe, attack, blow, close, again=again)
            # use only the levels that the score allows
            if deception_refusal(blow, score) is not None:
                spare = (score.value - LEAST_DECEPTIVE) // -PER_DECEPTION
                blow.deceiving(max(0, blow.deception + spare))
                score = to_hit(reckoner(melee), melee, me, foe, attack, blow, close, again=again)
            if not hopeless(melee, score):
                return BlowInFlight(melee, me, attack, blow, again).strike(ref, foe)
        shot = attack is not None and attack.missile is not None
        ref.report(events.NO_FURTHER, me, thing="shot" if shot else "blow")
        return False
