"""Which blows of a position are worth a look, and whether to feint or go all-out."""

from typing import Final

from tussle.close_combat.engine.mechanics.blows import level_of
from tussle.close_combat.engine.mechanics.movement.closing import steps_allowed
from tussle.close_combat.engine.state.action import (
    ALL_OUT,
    DOUBLED,
    FEINTING,
    ON_THE_MOVE,
    RAPID,
    STEP_IN,
    STEP_OUT,
    STRONG,
    TWICE,
    TWO_WEAPONS,
    Action,
)
from tussle.close_combat.engine.state.body import LEGS, TORSO
from tussle.close_combat.engine.state.conditions import RAGING
from tussle.close_combat.engine.state.fighter import attacks_of
from tussle.close_combat.engine.state.gear import Attack, Motion
from tussle.close_combat.engine.state.traits import EXTRA_ATTACK
from tussle.close_combat.engine.striking.attacks import ATTACK
from tussle.close_combat.engine.striking.evaluating import EVALUATE
from tussle.close_combat.engine.striking.feints import FEINT, feint_score, wariness
from tussle.close_combat.engine.tactics.weighing import facts
from tussle.close_combat.engine.tactics.weighing.blows import Blow, blow_with
from tussle.close_combat.engine.tactics.weighing.chances import openings
from tussle.close_combat.engine.tactics.weighing.figures import FOE
from tussle.close_combat.engine.tactics.weighing.leanings import is_animal
from tussle.close_combat.engine.tactics.weighing.missiles import missile_option
from tussle.close_combat.engine.tactics.weighing.positions import Option, Options
from tussle.close_combat.engine.tactics.weighing.study import Study
from tussle.close_combat.engine.verbs import is_legal

_ALL_OUT: Final[tuple[int, ...]] = (ALL_OUT, STRONG, FEINTING, TWICE)
_ALL_OUT_IN_A_CROWD: Final[tuple[int, ...]] = (ALL_OUT, TWICE)
_DOUBLINGS: Final[tuple[int, ...]] = (RAPID, TWO_WEAPONS)
_WITH_TWO_WEAPONS: Final[tuple[int, ...]] = (TWO_WEAPONS,)
_DEFT: Final = 15  # the least skill at which he thinks of a Rapid Strike in a crowd
_ANY_DEFENCE: Final = 100
_A_FAIR_BLOW: Final = 0.01  # of the foe's defeat
_A_TOKEN_BLOW: Final = 0.25  # of his best: a lesser one would only be a way of passing the turn


def blow_options(study: Study) -> list[Option]:
    """His shots, and of the blows that leave the two alike, the best.

    He goes all-out here only if he must: to reach the foe, or because he has begun to.
    """
    now, options = study.position, list[Option]()
    if study.melee.steadying or (now.gap > now.pairing.near and not now.me.shoots):
        return options
    attacks = attacks_of(study.me)
    for attack in attacks:
        if attack.missile is not None and (shot := missile_option(study, attack)) is not None:
            options.append(shot)
    blows = _plain_blows(study, attacks)
    options += [_option(study, blow, 1.0) for blow in blows]
    if blows and not now.my_grip and not now.foe_grip:
        best = blows[0]
        if not now.gap and (out := blow_with(study, best.attack, STEP_OUT)) is not None:
            options.append(_option(study, out, 1.0))
        elif now.gap and not best.action.manner and (first := _preparation(study, best)):
            options.append(first)
    return options


def _plain_blows(study: Study, attacks: list[Attack]) -> list[Blow]:
    committed = study.me.has(RAGING) or study.position.mine & facts.EXPOSED
    if committed and (blows := _best_blows(study, attacks, ALL_OUT)):
        return blows
    return _best_blows(study, attacks, 0) or _best_blows(study, attacks, ALL_OUT)


def bold_options(study: Study, plain: Options) -> list[Option]:
    """The plain blows made all-out, rapid or with two weapons; or a blow on the move."""
    now, options = study.position, list[Option]()
    if now.has(facts.STRIKING) or study.melee.steadying:
        return options
    crowd = study.workshop.crowd
    all_out = () if not (now.gap or now.foe_grip) else _ALL_OUT_IN_A_CROWD if crowd else _ALL_OUT
    for option in (_most_harmful(plain),) if crowd and plain else plain:
        attack, entry = option.action.attack, option.action.manner & (STEP_IN | STEP_OUT)
        if attack is not None and attack.missile is None:
            deft = not crowd or level_of(study.me, attack) >= _DEFT
            for manners in (all_out, _DOUBLINGS if deft else _WITH_TWO_WEAPONS):
                if (form := _in_the_best_manner(study, attack, entry, manners)) is not None:
                    options.append(form)
    if not plain:
        attacks = attacks_of(study.me)
        options += [_option(study, blow, 1.0) for blow in _best_blows(study, attacks, ON_THE_MOVE)]
    return options


def _most_harmful(options: Options) -> Option:
    best = options[0]
    for option in options:
        if option.least_dealt > best.least_dealt:
            best = option
    return best


def _in_the_best_manner(
    study: Study, attack: Attack, entry: int, manners: tuple[int, ...]
) -> Option | None:
    best: Option | None = None
    for manner in manners:
        form = _in_manner(study, attack, entry, manner)
        if form is not None and (best is None or form.least_dealt > best.least_dealt):
            best = form
    return best


def _in_manner(study: Study, attack: Attack, entry: int, manner: int) -> Option | None:
    if manner & study.melee.settings.edition.manoeuvres.lacks:
        return None
    if manner == FEINTING and is_animal(study.me.sheet):
        return None
    blow = blow_with(study, attack, entry | manner)
    if blow is None:
        return None
    if manner & (TWICE | DOUBLED) and not recovery_of(attack):
        second = 2 - blow.worth()
        escapes = blow.retreat and blow.gap >= attack.far  # the second blow, if he retreats
        return _option(study, blow, 1.0, second) if escapes else _option(study, blow, second)
    return _option(study, blow, _feint_boost(study, blow) if manner == FEINTING else 1.0)


def _best_blows(study: Study, attacks: list[Attack], manner: int) -> list[Blow]:
    """The best blow for each way of leaving the two, with the best of all first."""
    now = study.position
    blows: list[Blow] = []
    if manner & study.melee.settings.edition.manoeuvres.lacks:
        return blows
    steps = steps_allowed(study.melee, study.me, Action(ATTACK, FOE, TORSO, manner))
    steps = 0 if now.has(facts.ROOTED) else steps
    for attack in attacks:
        if blows and _is_beneath_him(study, attack, blows[0]):
            continue
        if attack.missile is None and now.gap <= max(attack.far + steps, 1):
            for entry in _entries(study, attack):
                if (blow := blow_with(study, attack, manner | entry)) is not None:
                    _keep_if_best(blows, blow)
    return leading_blows(blows)


def leading_blows(blows: list[Blow]) -> list[Blow]:
    """The best first, and without the feeble ones."""
    if len(blows) < 2:
        return blows
    blows.sort(key=_best_first)
    return [each for each in blows if each.appeal >= _A_TOKEN_BLOW * blows[0].appeal]


def _is_beneath_him(study: Study, attack: Attack, other: Blow) -> bool:
    """With another blow to hand he does not bite or scratch, or prefer fists to a weapon."""
    if attack.weapon is not None or attack.bestial:
        return False
    if attack.rule == "dirty-attacks" and attack.part != LEGS and not attack.listed:
        return True
    me, armed = study.me, other.attack.weapon is not None and other.worth() > _A_FAIR_BLOW
    return armed and level_of(me, attack) <= level_of(me, other.attack) + 2


def _entries(study: Study, attack: Attack) -> tuple[int, ...]:
    """Whether he strikes from where the attack reaches, or steps into the foe's hex, or either."""
    now = study.position
    if now.has(facts.ENGAGED):
        return (STEP_IN,)  # a blow into a friend's close combat may hit the friend
    cramps_him = now.foe.reach > 1 or now.foe.archer or not study.melee.settings.meets_entry
    return (0, STEP_IN) if now.gap and attack.far and cramps_him else (0,)


def _keep_if_best(blows: list[Blow], blow: Blow) -> None:
    for place, other in enumerate(blows):
        alike = other.gap == blow.gap and other.attack.holds == blow.attack.holds
        if alike and recovery_of(other.attack) == recovery_of(blow.attack):
            if blow.appeal > other.appeal:
                blows[place] = blow
            return
    blows.append(blow)


def _best_first(blow: Blow) -> float:
    return -blow.appeal


def recovery_of(attack: Attack) -> int:
    """The turns until he can strike with it again."""
    return attack.weapon.ready if attack.weapon and attack.motion is Motion.SWING else 0


def _option(study: Study, blow: Blow, boost: float, if_he_stands: float = 1.0) -> Option:
    recovery = recovery_of(blow.attack)
    if not recovery and not study.position.has(facts.STRIKING):
        boost *= 1 + study.me.sheet.level(EXTRA_ATTACK)
    option = blow.option(boost, if_he_stands)
    option.recovery = float(recovery)
    return option


def _feint_boost(study: Study, blow: Blow) -> float:
    """What a feint multiplies the blow's worth by."""
    mine = feint_score(study.ref, study.melee, study.me).value
    theirs = wariness(study.ref, study.melee, study.foe, study.me).value
    worth = 0.0
    for opening, chance in enumerate(openings(mine, theirs)):
        if chance:
            worth += chance * blow.worth(0, -opening)
    return worth / blow.worth()


def _preparation(study: Study, blow: Blow) -> Option | None:
    """A feint or an Evaluate, which is weighed as half of the two turns with the blow after it."""
    now, recovery = study.position, recovery_of(blow.attack)
    if now.amount(facts.FEINT) or now.has(facts.EVALUATED) or is_animal(study.me.sheet):
        return None
    if now.has(facts.AWAITED):
        return None  # the foe would get two blows in first
    least = (2 + recovery) / (1 + recovery) * blow.worth()
    if max(blow.worth(1), blow.worth(0, -_ANY_DEFENCE)) < least:
        return None  # no preparation could make up for the turn
    action, boost = Action(FEINT, FOE), _feint_boost(study, blow)
    if study.melee.settings.edition.manoeuvres.most_evaluation:
        if (evaluated := blow.worth(1) / blow.worth()) > boost:
            action, boost = Action(EVALUATE, FOE), evaluated
    boost *= study.workshop.judgement.follow_through
    if boost * (1 + recovery) <= 2 + recovery or not is_legal(study.melee, action):
        return None
    both, option = blow.option(boost), Option(action)
    both = both.against_a_retreat or both
    option.dealt, option.recovery = both.dealt / 2, recovery / 2
    for outcome in both.outcomes:
        option.add(outcome.weight / 2, 0.0, outcome.position)
    waiting = now.pairing.handed_over(blow.gap, now.mine & ~facts.CAUGHT_A_BLOW, now.theirs, 0, 0)
    return option.add(0.5, 0.0, waiting)
