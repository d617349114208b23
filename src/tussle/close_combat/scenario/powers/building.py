"""Building the record that the rules read from a power's complete, checked form."""

from collections.abc import Iterator

from tussle.close_combat.engine.state.body import Location
from tussle.close_combat.engine.state.conditions import BEING_HIT, IMPOSED, MODIFIERS, WARDED
from tussle.close_combat.engine.state.gear import (
    NO_LIMIT,
    Attack,
    Harm,
    Impact,
    Missile,
    Motion,
    StoppedBy,
)
from tussle.close_combat.engine.state.powers.records import (
    Curing,
    Disarming,
    Dispelling,
    Effect,
    Ending,
    Harming,
    Imposing,
    Mending,
    Noting,
    Power,
    RangePenalty,
    Resistance,
    Target,
    Toppling,
)
from tussle.close_combat.scenario.notation import damage_from
from tussle.close_combat.scenario.powers.forms import (
    ALL,
    DISARMED,
    POWER,
    PRONE,
    EffectForm,
    PowerForm,
    parse_cost,
    parse_harm,
    parse_resistance,
)
from tussle.core.dice import MAX_DICE
from tussle.core.spelling import fold

_MISSILE_SECONDS = 3  # the most for which a missile spell can be enlarged
_UPKEEP_SHARES = {"half": 0.5, "same": 1.0}


def make_power(form: PowerForm, magery: int, rolled: tuple[Location, ...]) -> Power:
    target = Target(form.target)
    spread = rolled if target in (Target.AREA, Target.CONE, Target.EXPLOSION) else ()
    least, most = parse_cost(form.cost)
    effects = [each for effect in form.effects for each in _effects(effect, form, least, spread)]
    is_missile = form.is_spell and form.hit is not None and target is not Target.TOUCH
    a_second = least * max(magery, 1) if is_missile and (magery or most is None) else 0
    if most is None:
        most = a_second * _MISSILE_SECONDS or least * max(magery, 1)
    reach = _reach(form)
    resistance = None
    if form.resist is not None:
        with_dr = form.affliction is not None and not form.ignores_dr
        resistance = Resistance(*parse_resistance(form.resist), with_dr)
    return Power(
        name=form.name,
        form=form,
        roll=form.roll,
        hit=form.hit,
        attack=_attack(form, effects, reach),
        spell=form.is_spell,
        seconds=form.seconds,
        blocking=form.blocking,
        least_points=least,
        most_points=_most_points(effects, least, min(most, a_second * _MISSILE_SECONDS or most)),
        points_a_second=a_second,
        uses=form.uses,
        expendable=form.expendable,
        recharge=form.recharge,
        repeat_penalty=form.repeat_penalty,
        range_penalty=RangePenalty(form.range if isinstance(form.range, str) else "table"),
        reach=reach,
        target=target,
        radius=form.radius or 0,
        width=form.width or 1,
        resistance=resistance,
        effects=effects or [Noting("")],
        lasts=form.lasts if isinstance(form.lasts, int) else 0,
        ending=Ending(form.lasts) if isinstance(form.lasts, str) else Ending.TIME,
        lingers=target is Target.AREA and any(e.every and not e.times for e in form.effects),
        upkeep=0 if isinstance(form.upkeep, str) else form.upkeep,
        upkeep_share=_UPKEEP_SHARES.get(str(form.upkeep), 0.0),
        concentrate=form.concentrate,
        hostile=any(map(_is_harmful, effects)) or (not effects and resistance is not None),
    )


def _reach(form: PowerForm) -> int:
    if form.length is not None:
        return form.length
    if form.reach is not None:
        return form.reach
    if form.target in ("self", "aura", "touch"):
        return int(form.target == "touch")
    return form.range[1] if isinstance(form.range, list) else NO_LIMIT


def _most_points(effects: list[Effect], least: int, most: int) -> int:
    """A whole number of levels, and never so many that a roll would have too many dice."""
    for effect in effects:
        dice = effect.damage if isinstance(effect, Harming) else getattr(effect, "points", None)
        if dice is not None and dice.dice.sides and effect.per:
            most = min(most, effect.per * (MAX_DICE // len(dice.dice.sides)))
    return max(least, most - most % least) if least else 0


def _attack(form: PowerForm, effects: list[Effect], reach: int) -> Attack:
    """The power as a blow or a missile, for the roll to hit and for the defence against it."""
    harms = [effect.impact.harm for effect in effects if isinstance(effect, Harming)]
    harm = harms[0] if harms else Harm.CRUSHING
    attack = Attack(form.name, Motion.THRUST, 0, harm, 0, reach, level=form.hit, rule="powers")
    if form.target != "touch":
        half_damage = form.range[0] if isinstance(form.range, list) else 0
        attack.motion = Motion.SHOT
        attack.missile = Missile(-NO_LIMIT, form.accuracy, half_damage or NO_LIMIT)
    return attack


def _effects(
    form: EffectForm, power: PowerForm, least: int, spread: tuple[Location, ...]
) -> Iterator[Effect]:
    per = least if form.per is None else form.per
    if form.damage is not None:
        yield _harming(form, power, per, spread)
    elif form.heal is not None:
        points = None if form.heal == ALL else damage_from(form.heal)
        yield Mending(per, points, form.to == "FP", form.lent)
    elif form.condition in (PRONE, DISARMED):
        yield Toppling() if form.condition == PRONE else Disarming()
    elif form.condition is not None:
        yield Imposing(per, IMPOSED[form.condition], form.st or 0)
    elif form.modifier is not None:
        yield Imposing(per, MODIFIERS[form.modifier], form.amount or 0, form.type or "")
    elif form.cancel is not None:
        if conditions := [IMPOSED[word] for word in form.cancel if word in IMPOSED]:
            yield Curing(conditions, *parse_resistance(form.check) if form.check else ("", 0))
        for word in form.cancel:
            if word not in IMPOSED:
                yield Dispelling() if word == POWER else Imposing(0, WARDED, against=word)
    else:
        yield Noting(" ".join((form.note or "").split()))


def _harming(form: EffectForm, power: PowerForm, per: int, spread: tuple[Location, ...]) -> Harming:
    written, to_fatigue = parse_harm(form.damage or "")
    stopped_by = StoppedBy.NO_DR if form.ignores_dr or power.ignores_dr else StoppedBy.ANY_DR
    tags = frozenset(map(fold, form.tags))
    impact = Impact(written.harm, written.divisor, tags, stopped_by, spread=spread)
    effect = Harming(per, written.damage, impact)
    effect.to_fatigue = to_fatigue or form.to == "FP"
    effect.knocks_back = form.knockback and not effect.to_fatigue
    effect.every = form.every or 0
    if form.times is not None:
        effect.times = form.times
    elif form.every and power.target != "area":
        effect.times = max(1, int(power.lasts) // form.every)
    return effect


def _is_harmful(effect: Effect) -> bool:
    if isinstance(effect, Imposing) and effect.condition in MODIFIERS.values():
        return (effect.amount > 0) == (effect.condition is BEING_HIT)
    if isinstance(effect, Imposing):
        return effect.condition is not WARDED
    return isinstance(effect, Harming | Toppling | Disarming)
