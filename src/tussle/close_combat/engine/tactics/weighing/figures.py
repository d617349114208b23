"""A fighter as tactics remember him: his sheet, and the things about him that seldom change."""

import dataclasses
from typing import Final, final

from tussle.close_combat.engine.state import layers
from tussle.close_combat.engine.state.body import (
    EYES,
    LEGS,
    MAIN_HAND,
    OFF_HAND,
    count_hands,
    first_hands,
)
from tussle.close_combat.engine.state.fighter import Fighter, attacks_of, longest_reach
from tussle.close_combat.engine.state.gear import Kind, Motion, Weapon, WeaponType
from tussle.close_combat.engine.state.sheet import Sheet
from tussle.close_combat.engine.tactics.weighing.outfits import Outfit, Weapons

_MOST_UNREADY: Final = 3  # turns

# The places of the fighters in a sketch.
ME: Final = 0
FOE: Final = 1
HELPER: Final = 2


@final
class Build:
    """A sheet that several fighters may share, with a copy for each place in a sketch."""

    def __init__(self, sheet: Sheet, weapons: dict[str, WeaponType], crowd: bool) -> None:
        self.sheet: Final = sheet
        self.crowd: Final = crowd
        self.seats: Final = [
            dataclasses.replace(sheet, index=seat, team=seat % 2) for seat in (ME, FOE, HELPER)
        ]
        self._weapons: Final = weapons
        self._figures: Final[dict[tuple[object, ...], Figure]] = {}

    def figure(self, fighter: Fighter) -> "Figure":
        """The figure of a fighter with this sheet. Equal figures are one object."""
        model = Outfit(fighter).put_on(Fighter(self.sheet))
        model.wielded, model.stowed = self._roughly(model.wielded), self._roughly(model.stowed)
        model.crippled &= ~EYES
        _round_off_lost_dr(model)
        key = Outfit(model).key()
        figure = self._figures.get(key)
        if figure is None:
            figure = self._figures.setdefault(key, Figure(self, model))
        return figure

    def _roughly(self, weapons: Weapons) -> Weapons:
        """He does not count his rounds until they are gone, or the turns of a long reload."""
        return tuple(
            [
                self._weapons[each.name].one(
                    each.hands, min(each.unready, _MOST_UNREADY), 0 if each.rounds else each.fired
                )
                for each in weapons
            ]
        )


def _round_off_lost_dr(fighter: Fighter) -> None:
    """Ablative DR is seen as whole, half gone or gone."""
    for position, dr in fighter.sheet.ablative.items():
        halves = min(2, (4 * layers.dr_lost(fighter, position) + dr) // max(2 * dr, 1))
        layers.set_dr_lost(fighter, position, dr * halves // 2)


@final
class Figure:
    """A build in one outfit."""

    def __init__(self, build: Build, model: Fighter) -> None:
        self.build: Final = build
        self.sheet: Final = build.sheet
        self.model: Final = model
        self._outfit: Final = Outfit(model)
        self.reach: Final = longest_reach(model)
        self.shoots: Final = _shoots(model)
        self.archer: Final = any(is_a_launcher(weapon) for weapon in model.wielded)
        # The stowed weapons that he has the hands for, once he has dropped what he holds.
        self._spares: Final = [each for each in model.stowed if _has_hands_for(model, each)]
        self.holstered: Final = not self.archer and any(is_a_launcher(w) for w in self._spares)
        self.has_a_missile: Final = self.shoots or self.holstered
        self.armed: Final = any(weapon.type.attacks for weapon in model.wielded)
        self.unready: Final = sum([each.unready for each in model.wielded])  # turns
        self.loading: Final = any(each.unready and each.type.ranged for each in model.wielded)
        self.lame: Final = model.crippled & LEGS != 0
        self._outward: Figure | None = None
        self._readied: Figure | None = None
        self._drawn: Figure | None = None
        self._wielding: Final[dict[Weapon, Figure]] = {}

    def seated(self, seat: int) -> Fighter:
        """A fresh fighter with this figure: unhurt, standing, and holding nobody."""
        fighter = self._outfit.put_on(Fighter(self.build.seats[seat]))
        fighter.hp = self.sheet.full_hp
        return fighter

    def after(self, fighter: Fighter) -> "Figure":
        """The figure that a fighter has now, who was seated with this one."""
        return self if self._outfit.is_on(fighter) else self.build.figure(fighter)

    def outward(self) -> "Figure":
        """As a foe sees it: with no mug in hand, its guns loaded, and only guns or bows stowed."""
        if self._outward is None:
            fighter = (self.readied() if self.loading else self).seated(ME)
            fighter.stowed = tuple([each for each in self._spares if is_a_launcher(each)])
            fighter.wielded = tuple([each for each in fighter.wielded if each.type.attacks])
            if self.build.crowd:
                fighter.crippled &= LEGS | MAIN_HAND
            self._outward = self.build.figure(fighter)
        return self._outward

    def readied(self) -> "Figure":
        """The figure with every weapon ready that can be made so."""
        if self._readied is None:
            fighter = self.seated(ME)
            for weapon in fighter.wielded:
                if weapon.unready:
                    fighter.wield(weapon.readied(weapon.unready))
            self._readied = self.after(fighter)
        return self._readied

    def wielding(self, weapon: Weapon) -> "Figure":
        """The figure with this weapon in place of what its hands held."""
        figure = self._wielding.get(weapon)
        if figure is None:
            fighter = self.seated(ME)
            fighter.wield(weapon)
            figure = self._wielding[weapon] = self.build.figure(fighter)
        return figure

    def drawn(self) -> "Figure":
        """The figure with a gun or a bow in hand, if it has one stowed."""
        if self._drawn is None:
            archers = [each for each in self.rearmed() if each.archer] if self.holstered else []
            self._drawn = archers[0] if archers else self
        return self._drawn

    def rearmed(self) -> list["Figure"]:
        """The figures that it would have with each of its stowed weapons drawn."""
        stowed = [each for each in self._spares if each.type.attacks]
        drawn = [each.taken_in(first_hands(2 if each.type.two_handed else 1)) for each in stowed]
        return [self.wielding(each).readied() for each in drawn]


def _has_hands_for(fighter: Fighter, weapon: Weapon) -> bool:
    hands = fighter.sheet.hands & ~fighter.crippled & ~(OFF_HAND if fighter.shield else 0)
    return count_hands(hands) >= (2 if weapon.type.two_handed else 1)


def _shoots(fighter: Fighter) -> bool:
    """He has a missile that he would use: he does not throw away his only weapon of a kind."""
    for attack in attacks_of(fighter):
        if attack.missile is not None and attack.weapon is None:
            return True
    for weapon in fighter.wielded:
        throws = any(attack.motion is Motion.THROW for attack in weapon.type.attacks)
        if is_a_launcher(weapon) or (throws and can_spare(fighter, weapon)):
            return True
    return False


def is_a_launcher(weapon: Weapon) -> bool:
    """A bow or a gun, with something left to shoot."""
    shot = any(attack.motion is Motion.SHOT for attack in weapon.type.attacks)
    return shot and (weapon.rounds > 0 or weapon.reloads)


def can_spare(fighter: Fighter, weapon: Weapon) -> bool:
    alike = [each for each in fighter.wielded + fighter.stowed if each.type is weapon.type]
    return weapon.type.kind is Kind.THROWN or len(alike) > 1
