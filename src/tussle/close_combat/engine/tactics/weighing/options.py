"""The options of each position, which are worked out once and kept with it.

A sketch is costly, so a caller who has a `study` at hand may lend it.
"""

from typing import Final

from tussle.close_combat.engine.grappling.breaking_free import BREAKING_FREE, holding
from tussle.close_combat.engine.grappling.ground import LIE_PRONE
from tussle.close_combat.engine.manoeuvres.idling import FLEE, PASS
from tussle.close_combat.engine.manoeuvres.moving import APPROACH
from tussle.close_combat.engine.mechanics.contests import GRAPPLING, health
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.conditions import STUNNED, UNABLE
from tussle.close_combat.engine.state.fighter import PIN_TO_WIN
from tussle.close_combat.engine.state.sheet import Style
from tussle.close_combat.engine.state.traits import EXTRA_ATTACK
from tussle.close_combat.engine.tactics.weighing import facts
from tussle.close_combat.engine.tactics.weighing.chances import success, wins
from tussle.close_combat.engine.tactics.weighing.figures import Figure
from tussle.close_combat.engine.tactics.weighing.positions import Option, Options, Position
from tussle.close_combat.engine.tactics.weighing.repertoire import (
    rare_actions,
    staple_actions,
)
from tussle.close_combat.engine.tactics.weighing.striking import blow_options, bold_options
from tussle.close_combat.engine.tactics.weighing.study import Study, Workshop
from tussle.close_combat.engine.tactics.weighing.trials import try_out
from tussle.close_combat.engine.turns import RECOVER

GETS_AWAY: Final = 0.4  # the chance, each turn, for a runner who is on his feet and free
_BEFORE_AN_AIM: Final = (LIE_PRONE, APPROACH)  # he does these first, or else shoots first
_FUTILE: Final = 0.6  # the chance of getting nowhere, at which a move only passes the turn
# The other facts of a moment matter only to blows, so positions that differ in them share trials.
_FOR_TRIALS: Final = (
    facts.STEPPED | facts.STRIKING | facts.ROOTED | facts.ENGAGED | facts.SCREENED
    | facts.HELPLESS | facts.UNAWARE | facts.BACK_TURNED | facts.ELUSIVE | facts.AWAITED
    | 7 * facts.SHOCK
)  # fmt: skip


def _study_of(workshop: Workshop, position: Position, lent: Study | None) -> Study:
    return lent if lent is not None and lent.position is position else Study(workshop, position)


def options_of(workshop: Workshop, position: Position) -> list[Option]:
    """All that he chooses among for the turn in hand, besides doing nothing."""
    study = Study(workshop, position) if position.bold_blows is None else None
    bold, plain = bold_blows_of(workshop, position, study), position.keeping(_FOR_TRIALS)
    if plain.rarities is None:
        study = _study_of(workshop, plain, study)
    options = [each for each in staples_of(workshop, position, study) if not _is_no_choice(each)]
    options.extend(bold)
    options.extend(rarities_of(workshop, position, study))
    if position.amount(facts.AIM) and position.blows:
        return [each for each in options if each.action.verb not in _BEFORE_AN_AIM]
    return options


def _is_no_choice(option: Option) -> bool:
    return option.action.verb is PASS or option.action.verb is FLEE


def blows_of(workshop: Workshop, position: Position, study: Study | None = None) -> Options:
    blows = position.blows
    if blows is None:
        out_of_reach = position.gap > position.pairing.near and not position.me.shoots
        blows = () if out_of_reach else tuple(blow_options(_study_of(workshop, position, study)))
        position.blows = blows
    return blows


def pace_of(workshop: Workshop, position: Position, study: Study | None = None) -> float:
    """The share of the foe's defeat that his best blow brings about, for each turn it takes."""
    if position.pace < 0:
        pace = 0.0
        for option in blows_of(workshop, position, study):
            pace = max(pace, option.least_dealt / (1 + option.recovery))
        position.pace = pace
    return position.pace


def harm_from_a_wait(workshop: Workshop, position: Position, option: Option) -> float:
    """The share of his own defeat that it costs him to do this in the face of the foe's Wait."""
    verb, reach = option.action.verb, max(position.foe.reach, 1)
    if not verb.attack and not verb.moves:
        return 0.0
    nearest, state = position.gap, 0
    for outcome in option.outcomes:
        nearest = min(nearest, outcome.position.gap)
        state |= 0 if outcome.again else outcome.position.theirs & facts.EXPOSED
    if nearest > reach:
        return 0.0
    moment = facts.STEPPED | facts.ROOTED | facts.CORNERED
    sprung = position.pairing.reverse().position(min(reach, position.gap), 0, state, 0, 0, moment)
    return max([0.0] + [blow.dealt for blow in blows_of(workshop, sprung)])


def staples_of(workshop: Workshop, position: Position, study: Study | None = None) -> Options:
    """What he is expected to choose from. There is always at least one."""
    staples = position.staples
    if staples is None:
        staples = position.staples = _find_staples(workshop, position, study)
    return staples


def _find_staples(workshop: Workshop, position: Position, study: Study | None) -> Options:
    if position.foe_grip & facts.PIN:
        return (_under_a_pin(_study_of(workshop, position, study)),)
    if position.mine & facts.REELING:
        return (_reeling(Study(workshop, position)),)  # it changes its sketch
    if study is None and position.blows is None:
        study = Study(workshop, position)
    staples = blows_of(workshop, position, study) + tried_of(workshop, position, study)
    if is_running_off(position.me, position.mine, position.foe_grip):
        staples += (Option(Action(FLEE)).add(1.0, GETS_AWAY, position.passed()),)
    if not any(each.dealt > 0 or each.action.verb is APPROACH for each in staples):
        staples += (idling(position),)
    return staples


def tried_of(workshop: Workshop, position: Position, study: Study | None = None) -> Options:
    """The staples that are not blows. With a hold in a crowd, he thinks of them all."""
    plain = position.keeping(_FOR_TRIALS)
    tried = plain.tried
    if tried is None:
        study = _study_of(workshop, plain, study)
        pace = 0.0 if plain.my_grip and workshop.crowd else pace_of(workshop, plain, study)
        tried = plain.tried = _try_each(study, staple_actions(study, pace))
    return tried


def is_running_off(figure: Figure, state: int, grip_on_him: int) -> bool:
    return figure.sheet.style is Style.ESCAPE and not grip_on_him and not state & facts.DOWN


def bold_blows_of(workshop: Workshop, position: Position, study: Study | None = None) -> Options:
    """His all-out blows, and the others that give up something to do more."""
    bold = position.bold_blows
    if bold is None:
        plain = blows_of(workshop, position, study)
        able = not position.mine & facts.REELING and not position.foe_grip & facts.PIN
        bold = ()
        if able and position.gap <= position.pairing.near + position.me.sheet.move:
            bold = tuple(bold_options(_study_of(workshop, position, study), plain))
        position.bold_blows = bold
    return bold


def rarities_of(workshop: Workshop, position: Position, study: Study | None = None) -> Options:
    """What he thinks of besides, for the turn in hand."""
    plain = position.keeping(_FOR_TRIALS)
    rarities = plain.rarities
    if rarities is None:
        study = _study_of(workshop, plain, study)
        tried = _try_each(study, rare_actions(study, pace_of(workshop, plain, study)))
        rarities = plain.rarities = tuple([each for each in tried if not _is_futile(plain, each)])
    return rarities


def _is_futile(position: Position, option: Option) -> bool:
    """The search may find it safest to do nothing, and would do so by trying this every turn."""
    return option.action.verb.group == "movement" and any(
        each.weight > _FUTILE and each.position is position.passed() for each in option.outcomes
    )


def idling(position: Position) -> Option:
    """One who holds his ground spends an idle turn on a Wait."""
    after = position.passed()
    waits = position.me.sheet.orders.holds_ground and position.gap > 0 and not position.me.shoots
    return Option(Action(PASS)).add(1.0, 0.0, after.awaited() if waits else after)


def _try_each(study: Study, actions: list[Action]) -> Options:
    """A grab or a worry leaves a creature its Extra Attacks."""
    position = study.position
    strikes = 0 if position.has(facts.STRIKING) else position.me.sheet.level(EXTRA_ATTACK)
    more = pace_of(study.workshop, position) * strikes / (1 + strikes) if strikes else 0.0
    return tuple([try_out(study, each, more if each.verb.strike else 0.0) for each in actions])


def holders_lead(study: Study) -> int:
    """In the contest that the fighter must win to break free."""
    return holding(study.melee, BREAKING_FREE, study.me, study.foe, GRAPPLING, False).lead(
        study.foe
    )


def _under_a_pin(study: Study) -> Option:
    """He loses the fight unless he gets out in one of the tries that the count leaves him."""
    now, settings, lead = study.position, study.melee.settings, holders_lead(study)
    stays = 1.0
    for earlier in range((PIN_TO_WIN - settings.first_pin_wait) // settings.pin_interval + 1):
        stays *= 1 - wins(-lead - earlier)
    free = now.pairing.handed_over(0, now.mine & facts.DOWN, now.theirs & ~facts.ON_TOP, 0, 0)
    return Option(Action(PASS)).add(1 - stays, 0.0, free)


def _reeling(study: Study) -> Option:
    """He loses the turn, unless he shakes it off and the edition lets him act at once."""
    now, me = study.position, study.me
    recovers = success(health(study.ref, RECOVER, me).value)
    me.lose(STUNNED)
    me.sheet.edition.wounds.shake_off_stun(study.ref, me)
    clear = now.changed(now.pairing, now.mine & ~facts.REELING, 0)
    acts = not me.has(UNABLE)
    option = Option(Action(PASS)).add(recovers, 0.0, clear if acts else clear.passed(), acts)
    return option.add(1 - recovers, 0.0, now.passed())
