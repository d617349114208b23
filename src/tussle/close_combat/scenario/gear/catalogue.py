"""The gear catalogue, with a scenario's own gear laid over it."""

from collections.abc import Mapping
from functools import cache
from itertools import count
from typing import Any

from tussle.close_combat.engine.state.armour import Armour
from tussle.close_combat.engine.state.gear import WeaponType
from tussle.close_combat.engine.state.settings import Settings
from tussle.close_combat.scenario.editions.third import ThirdSetUp
from tussle.close_combat.scenario.gear.armour import worn_piece
from tussle.close_combat.scenario.gear.attacks import coat, weapon_type
from tussle.close_combat.scenario.gear.forms import ArmorForm, WeaponForm
from tussle.close_combat.scenario.numbers import read_shipped
from tussle.close_combat.scenario.powers.catalogue import PowerCatalogue
from tussle.close_combat.scenario.schema import CloseCombatScenario
from tussle.close_combat.scenario.traits import known_traits
from tussle.core.errors import Place
from tussle.core.spelling import fold, lookup


def shipped() -> dict[str, Any]:
    """The catalogue, and the third edition's numbers."""
    return read_shipped("base.toml")


class Catalogue:
    """The gear, powers and traits that a scenario can name. Only what is asked for gets built."""

    def __init__(
        self, scenario: CloseCombatScenario, edition: ThirdSetUp, settings: Settings
    ) -> None:
        self.edition = edition
        self.traits = known_traits(scenario.trait)
        self.powers = PowerCatalogue(scenario.power, settings.scatter.places)
        self._in_play = settings.weapons
        self._weapons = {
            form.name.lower(): (form, ("weapon", at)) for at, form in enumerate(scenario.weapon)
        }
        self._armour = {form.name.lower(): form for form in scenario.armor}

    def weapon(self, given: str | WeaponForm, place: Place) -> WeaponType:
        """The type of a weapon, which is added to the fight's weapons if it is new."""
        if isinstance(given, str):
            if given in self._in_play:
                return self._in_play[given]
            name = lookup(given, shipped()["weapon"] | self._weapons, "weapon", place)
            given, place = self._weapons.get(name) or (standard_weapon(name), place)
        name = name_among(self._in_play, given)
        if name not in self._in_play:
            self._in_play[name] = self.edition.weapon(name, given)
            coat(self._in_play[name], self.powers.follow_up(given.follow_up, place))
        return self._in_play[name]

    def armour(self, given: str | ArmorForm, place: Place) -> Armour:
        if isinstance(given, str):
            standard = shipped()["armor"]
            name = lookup(given, standard | self._armour, "armor", place)
            given = self._armour.get(name) or ArmorForm.read({"name": name, **standard[name]})
        return worn_piece(given)


def name_among(in_play: Mapping[str, WeaponType], form: WeaponForm) -> str:
    """The name of a weapon in a fight. It is numbered if a different weapon has that name."""
    taken = {fold(name): weapon.form for name, weapon in in_play.items()}
    names = (form.name if number == 1 else f"{form.name} {number}" for number in count(1))
    return next(name for name in names if taken.get(fold(name), form) == form)


@cache
def standard_weapon(name: str) -> WeaponForm:
    return WeaponForm.read({"name": name, **shipped()["weapon"][name]})


def weapon_skills() -> list[str]:
    """The skills that the catalogue's weapons are used with."""
    weapons = [weapon_type(name, standard_weapon(name)) for name in shipped()["weapon"]]
    return sorted({weapon.skill for weapon in weapons if weapon.attacks})
