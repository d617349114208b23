"""Where to aim an area, a cone or a blast, and what it would gain there."""

from mypy_extensions import i64

from tussle.close_combat.engine.powers.areas import Spread, ground_covered
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import Course, Hex, bearing, distance, neighbour
from tussle.close_combat.engine.state.powers.records import (
    Target,
)
from tussle.close_combat.engine.tactics.powers.likelihood import Likelihood
from tussle.close_combat.engine.tactics.powers.spellbook import PowerSize
from tussle.close_combat.engine.tactics.powers.survey import Rated, Survey


def aim_for(survey: Survey, size: PowerSize, subject: Rated) -> Hex:
    """An area goes a hex behind a foe who has the user's side near him, or as far as it can.

    One that would still catch its user is centred on him, where it does not. He does that
    with one that must hit only if it hardly leaves him, as a breath does and a grenade does not.
    """
    power, me, at = size.power, survey.me, subject.fighter.at
    if power.target is not Target.AREA or subject.gap > size.reach:
        return at
    is_crowded = power.hostile and survey.apart(subject) < size.radius
    yards = min(subject.gap + i64(is_crowded), i64(power.reach))
    is_about_him = power.hit is None or power.reach <= size.radius
    if is_crowded and yards < size.radius and is_about_him and not power.lingers:
        return me.at
    if yards > subject.gap:
        return neighbour(at, bearing(me.at, at, me.facing))
    return at if yards == subject.gap else Course(me.at, at).after(yards)


def stakes_near(survey: Survey, size: PowerSize, subject: Rated, aim: Hex) -> float:
    """The most of the subject's side that it can catch, as a share of that side's strength."""
    target, stakes = size.power.target, 0.0
    for each in survey.friends if subject.friendly else survey.foes:
        apart = distance(each.fighter.at, aim)
        if apart < size.radius or target is Target.CONE:
            stakes += each.stake
        elif target is Target.EXPLOSION:
            stakes += each.stake / float(3 * apart)
    return stakes


def gain_from_spread(
    survey: Survey, chances: Likelihood, size: PowerSize, subject: Rated, aim: Hex, gap: i64
) -> float:
    """What it gains on all whom it catches, when the user is `gap` from its subject."""
    power, me, total = size.power, survey.me, 0.0
    spread = Spread(survey.melee, me, power, size.points, size.radius, aim)
    score, hits = chances.score(size, subject, aim, gap), chances.hits(size, subject, gap)
    at, lands_later = subject.fighter.at, power.is_held and not chances.in_hand
    for fighter in survey.melee.fighters:
        place = fighter.at
        if fighter is me:
            if power.target is Target.EXPLOSION and gap < subject.gap:
                place = Course(at, place).after(gap)
        elif lands_later and fighter is survey.foremost.fighter and distance(place, at) > 1:
            place = neighbour(at, bearing(at, place, fighter.facing))  # he will be at blows
        if distance(spread.origin, place) > spread.reach:
            continue
        is_caught = spread.catches(fighter) if place == fighter.at else spread.covers(place)
        each = survey.rating_of(fighter) if is_caught else None
        if each is not None and not (power.lingers and _is_in_such_an_area(survey, size, fighter)):
            offer = survey.subject(each).offer(size, spread.divisor(fighter, place))
            gain = survey.gain(offer, each) * chances.works(offer, score)
            if gain > 0:
                total += gain * hits * offer.gets_past
            else:
                total += gain * survey.care(each) if each.friendly else gain
    return total


def _is_in_such_an_area(survey: Survey, size: PowerSize, fighter: Fighter) -> bool:
    """Whether the user already has this power on the ground there, at no less strength."""
    for kept in survey.me.power_state.kept:
        if kept.power is size.power and kept.points >= size.points:
            if ground_covered(survey.melee, survey.me, kept).catches(fighter):
                return True
    return False
