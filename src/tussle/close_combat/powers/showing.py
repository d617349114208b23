"""Powers and lasting effects, as they appear on a card, in a menu and in `show`."""

from collections.abc import Iterator

from tussle.close_combat.engine.powers.areas import Spread, ground_covered
from tussle.close_combat.engine.powers.costs import (
    recharge_left,
    reserve_left,
    seconds_to_cast,
    uses_left,
)
from tussle.close_combat.engine.powers.keeping import kept_by, seconds_left
from tussle.close_combat.engine.powers.using import Attempt
from tussle.close_combat.engine.powers.verbs import attempt_at
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.conditions import (
    ENTANGLED,
    FESTERING,
    MODIFIED,
    WARDED,
    Condition,
)
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.hexes import NOWHERE, Hex
from tussle.close_combat.engine.state.lasting import Casting, Lasting
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.powers.records import Ending, Power
from tussle.close_combat.fields import cell
from tussle.core.narrator import name_all
from tussle.core.ruleset import Data
from tussle.core.views import Cell, Gauge, Listing, Zone

_FARTHEST_DRAWN = 30  # yards of an area that are drawn; those caught are always named
_UNTIL = {Ending.ROLL: "until a roll is made", Ending.PASS: "until a turn is passed"}


def _timed(name: str, seconds: int) -> str:
    return f"{name} ({seconds} s)" if seconds else name


def with_time_left(melee: Melee, me: Fighter, condition: Condition) -> str:
    """The condition's name, and the longest that it will last if that is set."""
    times = [seconds_left(melee, me, each) for each in me.records_of(condition)]
    return _timed(condition.name, max(times) if times and all(times) else 0)


def visible_effects(melee: Melee, me: Fighter) -> list[str]:
    """The fighter's effects that anyone can see, without their amounts."""
    words = [
        _timed(each.name, 0 if each.condition is FESTERING else seconds_left(melee, me, each))
        for each in me.lasting
        if each.is_an_effect
    ]
    if (casting := me.power_state.casting) is not None and me.active:
        words.append(f"{'holding' if casting.held else 'concentrating on'} {casting.power}")
    return words


def describe(melee: Melee, me: Fighter, lasting: Lasting) -> str:
    """One lasting effect in full. A GM's modifier is worded as it would be typed."""
    condition, seconds = lasting.condition, seconds_left(melee, me, lasting)
    if condition is FESTERING:
        return f"{lasting.name}, {lasting.times} more, the next in {seconds} s"
    if condition.bits & MODIFIED.bits:
        words = f"{condition.name} {lasting.amount:+d} {lasting.against}".strip()
    elif condition is WARDED:
        words = f"warded ({lasting.against})"
    else:
        words = f"bound by ST {lasting.amount}" if condition is ENTANGLED else condition.name
    time = f"for {seconds} s" if seconds else _UNTIL.get(lasting.ending, "")
    source = "" if lasting.power is None else f"({lasting.power})"
    return " ".join(filter(None, [words, time, source]))


def detailed_effects(me: Fighter) -> list[Lasting]:
    """The lasting effects that have an amount or a source, and not only a time."""
    return [each for each in me.lasting if not each.is_plain]


def gauges(me: Fighter) -> Iterator[Gauge]:
    if reserve := me.sheet.reserve:
        yield Gauge("Energy Reserve", reserve_left(me), reserve)
    for power in me.sheet.powers:
        if power.uses:
            yield Gauge(f"Uses ({power})", uses_left(me, power), power.uses)


def details(melee: Melee, me: Fighter) -> dict[str, str]:
    return {
        "Powers": ", ".join(map(_with_level, me.sheet.powers)),
        "Casting": _casting(me),
        "Kept on": "; ".join(_kept_on(melee, me)),
        "Recharging": ", ".join(_recharging(me)),
        "Effects": "; ".join(describe(melee, me, each) for each in detailed_effects(me)),
    }


def reminders(melee: Melee, me: Fighter) -> Iterator[str]:
    if me.active and me.power_state.is_casting:  # a held one is among his conditions
        yield _casting(me)
    yield from (f"keeps up {each}" for each in _kept_on(melee, me))
    yield from (f"recharging {each}" for each in _recharging(me))
    yield from (describe(melee, me, each) for each in detailed_effects(me) if each.amount)


def _casting(me: Fighter) -> str:
    casting = me.power_state.casting
    if casting is None or not me.active:
        return ""
    points = f", {casting.points} point{'s' * (casting.points > 1)}"
    size = points if casting.power.most_points > 1 else ""
    needed = seconds_to_cast(casting.power, casting.points)
    progress = "ready" if casting.held else f"{casting.seconds} of {needed} s"
    return f"{casting.power}{size}: {progress}"


def _kept_on(melee: Melee, me: Fighter) -> Iterator[str]:
    for kept in kept_by(melee, me):
        names = name_all([melee.names[subject] for subject in kept.subjects])
        yield _timed(f"{kept.power} on {names}" if names else kept.power.name, kept.turns)


def _recharging(me: Fighter) -> Iterator[str]:
    for power in me.sheet.powers:
        if seconds := recharge_left(me, power):
            yield _timed(power.name, seconds)


def _with_level(power: Power) -> str:
    level = power.hit if power.roll is None else power.roll
    return power.name if level is None else f"{power} {level}"


def profile(power: Power) -> Data:
    """A power with all its figures, under the scenario's keys."""
    written: Data = power.form.written()
    written.pop("from_sheet", None)
    return {"target": power.target.value, "effects": []} | written | {"assumed": power.assumed}


def listed(listing: Listing, melee: Melee, action: Action) -> Listing:
    """The listing of a power, with its cost, what counts as success, and any area it covers."""
    attempt = attempt_at(melee, melee.fighters[melee.actor], action)
    if attempt is None:
        return listing
    me, power = attempt.me, attempt.power
    notes = [f"{attempt.cost} FP"] if attempt.cost and not attempt.is_in_hand else []
    if attempt.is_in_hand:
        notes.append("in hand")
    if attempt.seconds_to_go:
        notes.append(f"{attempt.seconds_to_go} more s")
    if power.is_left_to_the_gm:
        notes.append("the GM says its effect")
    aim = "hits" if power.hit is not None else "works"
    aim = aim if attempt.lands_now else "" if attempt.seconds_to_go else "is cast"
    known = not power.is_left_to_the_gm
    listing = listing._replace(
        aim=aim, cell=None, featured=known, minor=not known, in_hand=attempt.is_in_hand
    )
    begun = attempt.begun
    if begun is not None and not begun.held and _goes_on_with(attempt, begun):
        listing = listing._replace(label=f"go on casting {power}")
    if power.spreads and attempt.aim != NOWHERE and (attempt.is_aimed or not power.hostile):
        spread = Spread(melee, me, power, attempt.points, attempt.radius, attempt.aim)
        within = spread.caught()
        caught = tuple(each.name for each in within)
        friends = tuple(each.name for each in within if each.team == me.team and power.hostile)
        notes.append(f"catches {name_all(caught) or 'nobody'}")
        listing = listing._replace(
            area=_cells(spread), caught=caught, endangered=friends, aimable=True
        )
    return listing._replace(note=", ".join(notes))


def _goes_on_with(attempt: Attempt, begun: Casting) -> bool:
    asked = (attempt.action.target, attempt.action.to, attempt.points, attempt.radius)
    return asked == (begun.target, begun.at, begun.points, begun.radius)


def aimed_at(melee: Melee, action: Action, place: Hex) -> Action:
    """The same use of a power, on whoever stands in that hex or else at the hex."""
    aimed, there = action.copy(), melee.fighters_in(place)
    aimed.target, aimed.to = (there[0].index, NOWHERE) if len(there) == 1 else (NOBODY, place)
    return aimed


def zones(melee: Melee) -> tuple[Zone, ...]:
    """The areas that stay on the ground."""
    return tuple(
        Zone(kept.power.name, _cells(ground_covered(melee, me, kept)))
        for me in melee.fighters
        for kept in me.power_state.kept
        if kept.power.lingers
    )


def _cells(spread: Spread) -> tuple[Cell, ...]:
    return tuple(map(cell, spread.hexes(_FARTHEST_DRAWN)))
