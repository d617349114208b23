"""Finding a fighter's powers in his entry, the scenario's `[[power]]` and the shipped spells."""

from collections.abc import Iterable, Sequence
from functools import cache

from tussle.close_combat.engine.state.body import Location
from tussle.close_combat.engine.state.conditions import IMPOSED
from tussle.close_combat.engine.state.powers.records import Power
from tussle.close_combat.scenario.numbers import read_shipped
from tussle.close_combat.scenario.powers.building import make_power
from tussle.close_combat.scenario.powers.forms import (
    MOST_CYCLES,
    POWER,
    EffectForm,
    PowerForm,
    parse_harm,
)
from tussle.core.errors import Place, ScenarioError
from tussle.core.spelling import fold, suggest

_SHAPES = {"radius": ("area", "explosion"), "length": ("cone",), "width": ("cone",)}


@cache
def listed_spells() -> dict[str, PowerForm]:
    """The spells whose effects are shipped, by their folded names."""
    tables = read_shipped("powers/spells.toml")
    return {fold(name): PowerForm.read({"name": name, **table}) for name, table in tables.items()}


class PowerCatalogue:
    """The powers that a scenario can name. `rolled` has the locations that a random blow hits."""

    def __init__(self, tables: Iterable[PowerForm], rolled: Sequence[Location]) -> None:
        self._rolled = tuple(rolled)
        self._tables: dict[str, tuple[PowerForm, Place]] = {}
        for at, form in enumerate(tables):
            if self._tables.setdefault(fold(form.name), (form, ("power", at)))[0] is not form:
                message = f"Two powers are called {form.name!r}. Rename one."
                raise ScenarioError(message, ("power", at, "name"))

    def all_of(self, given: Sequence[str | PowerForm], magery: int, place: Place) -> list[Power]:
        powers: dict[str, Power] = {}
        for at, each in enumerate(given):
            power = self.power(each, (*place, at), magery)
            if powers.setdefault(fold(power.name), power) is not power:
                raise ScenarioError(f"{power.name!r} is listed twice. Keep one.", (*place, at))
        return [*powers.values()]

    def power(
        self, given: str | PowerForm, place: Place, magery: int = 0, follows: bool = False
    ) -> Power:
        """Build a power. One that `follows` a blow ignores DR."""
        stated = self.stated(given, place)
        if isinstance(given, str):
            place = self._tables[fold(given)][1]
        form = with_usual_figures(stated)
        if fault := _fault_as_follow_up(form) if follows else _fault(form):
            raise ScenarioError(fault, place)
        form = form.model_copy(update={"ignores_dr": form.ignores_dr or follows})
        power = make_power(form, magery, self._rolled)
        power.assumed = not stated.effects and fold(form.name) in listed_spells()
        return power

    def follow_up(self, given: str | PowerForm | None, place: Place) -> Power | None:
        """The follow-up, if any, of the weapon or natural attack at this place."""
        return None if given is None else self.power(given, (*place, "follow_up"), follows=True)

    def stated(self, given: str | PowerForm, place: Place = ()) -> PowerForm:
        """All that the scenario says of a power. The fighter's own table wins, unless imported."""
        name = given if isinstance(given, str) else given.name
        table = self._tables.get(fold(name), (None, ()))[0]
        if not isinstance(given, str):
            if table is None:
                return given
            return _filled_in(table, given) if given.from_sheet else _filled_in(given, table)
        if table is not None:
            return table
        if fold(name) in listed_spells():
            cure = f'Give its level and cost, like {{ name = "{name}", roll = 14, cost = 2 }}.'
            raise ScenarioError(f"Only the effect of {name!r} is known. {cure}", place)
        cure = suggest(name, [form.name for form, _ in self._tables.values()])
        cure = cure or "Describe it in a [[power]] table."
        raise ScenarioError(f"There is no power {name!r}. {cure}", place)


def _filled_in(form: PowerForm, other: PowerForm) -> PowerForm:
    """The form, with the other's value for each key that it omits and that suits its target."""
    keys = {key for key in form.model_fields_set if getattr(form, key) not in (None, [])}
    target = (form if "target" in keys else other).target
    unsuited = {key: None for key, targets in _SHAPES.items() if target not in targets}
    return other.model_copy(update=unsuited | {key: getattr(form, key) for key in keys})


def with_usual_figures(form: PowerForm) -> PowerForm:
    """The form, filled in from a listed spell of its name or from the usual Affliction."""
    if not form.effects and (spell := listed_spells().get(fold(form.name))) is not None:
        form = _filled_in(form, spell)
    if form.affliction is None:
        return form
    only_stuns = all(each.condition == "stunned" for each in form.effects)
    usual: dict[str, object] = {
        "name": form.name,
        "resist": f"HT{max(1 - form.affliction, -99):+d}",
        "effects": [{"condition": "stunned"}],
        "lasts": "roll" if only_stuns else "margin",
    }
    if form.target in ("one", "area", "explosion"):
        usual |= {"range": [10, 100], "accuracy": 3}
    return _filled_in(form, PowerForm.read(usual))


def _fault(form: PowerForm) -> str | None:
    """Why the keys of a power do not fit together, or None if they do."""
    for key, targets in _SHAPES.items():
        if getattr(form, key) is not None and form.target not in targets:
            return f'{key} goes with target = "{targets[0]}". Set that, or take it out.'
    has_dice = any(e.damage and parse_harm(e.damage)[0].damage.dice.sides for e in form.effects)
    sized_anyway = form.is_spell if form.target == "area" else has_dice
    if form.target in _SHAPES["radius"] and form.radius is None and not sized_anyway:
        return "Give its radius in yards, where 1 is a single hex."
    if form.target == "cone" and form.length is None:
        return "Give the cone's length in yards."
    if isinstance(form.range, list) and form.range[0] > form.range[1]:
        return "Give the range for half damage first, and then the most."
    if form.target == "aura" and (_has_a_roll(form) or form.cost or form.uses is not None):
        return "An aura is always on, so it has no roll, hit, cost or uses. Take those out."
    if form.target == "self" and form.hit is not None:
        return "A power on oneself needs no roll to hit. Take hit out."
    if form.seconds > 1 and form.roll is None:
        return "Only a power with a roll takes seconds of Concentrate. Give one, or use recharge."
    if form.blocking and not all(_stops_attacks(each) or each.note for each in form.effects):
        return 'A blocking power stops an attack, like { cancel = "missile" }, and does no more.'
    return _fault_of_time(form)


def _fault_as_follow_up(form: PowerForm) -> str | None:
    if _has_a_roll(form) or form.cost or form.blocking or form.target not in ("one", "touch"):
        return "A follow-up lands with its blow, so it has no roll, hit, cost or target."
    return _fault_of_time(form)


def _fault_of_time(form: PowerForm) -> str | None:
    if form.lasts == "margin" and form.resist is None:
        return 'lasts = "margin" needs a roll to resist. Give resist, or a time in seconds.'
    for effect in form.effects:
        if effect.every and effect.times is None:
            if isinstance(form.lasts, str) or not form.lasts:
                return "That damage would repeat for ever. Give times, or the seconds it lasts."
            if form.target != "area" and form.lasts // effect.every > MOST_CYCLES:
                return f"Damage can repeat at most {MOST_CYCLES} times. Give times, or less time."
        elif (effect.times or 1) > 1 and not effect.every:
            return "Say how many seconds pass before the damage repeats, like every = 1."
    return None


def _has_a_roll(form: PowerForm) -> bool:
    return form.roll is not None or form.hit is not None


def _stops_attacks(effect: EffectForm) -> bool:
    return bool(effect.cancel) and not {*IMPOSED, POWER} & {*(effect.cancel or ())}
