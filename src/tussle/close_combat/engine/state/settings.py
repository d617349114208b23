"""What stays fixed through a fight: the switches, the base-game numbers and the walls."""

from dataclasses import dataclass
from typing import Any, Final, final

from tussle.close_combat.engine.state.body import Location
from tussle.close_combat.engine.state.edition import Edition
from tussle.close_combat.engine.state.gear import Damage, WeaponType
from tussle.close_combat.engine.state.hexes import Area, Hex
from tussle.close_combat.engine.state.powers.power_rules import PowerRules
from tussle.close_combat.engine.state.walls import Walls
from tussle.core.scores import Reading


@dataclass(eq=False, repr=False)
class Stance:
    """A posture's row in the table. `stride` is the cost of a hex, in half points."""

    attack: int
    defence: int
    shot: int
    stride: int


@final
class Scatter(Reading):
    """Where a random blow lands: a roll of three dice reads as a position in `places`."""

    def __init__(self, by_total: list[Location]) -> None:
        self.places: Final = list(dict.fromkeys(by_total))
        self._positions: Final = [self.places.index(place) for place in by_total]

    def of(self, total: int, score: int) -> int:
        return self._positions[total - 3]


@dataclass(eq=False, repr=False)
class Settings:
    # The switches.
    regular_contests: bool
    contested_defence: bool
    weight_cap: int | None
    shield_hinders: bool
    long_gun_net: int
    flat_knuckles: bool
    standing_weapons: bool
    pin_interval: int
    first_pin_wait: int
    reversal_doubles: bool
    slam_mass: bool
    knockback_cap: bool
    spear_dodge: bool
    meets_entry: bool
    any_hit_knocks_out: bool
    # The base game.
    edition: Edition
    replaced_numbers: dict[str, Any]  # the scenario's [base] table
    stances: list[Stance]  # by a posture's index
    to_hit: list[int]  # by a location's index
    scatter: Scatter
    retreat: int
    side_defence: int
    stunned: int
    all_out: int
    wild_swing: int
    wild_swing_cap: int
    knockback_per: int
    off_hand: int
    least_skill: int
    no_chance: str  # the refusal of an attack with a score under `least_skill`
    grab_shield: int
    medium_shield: int
    range_steps: list[float]  # the most yards at each penalty, from 0 down
    snap_shot: int
    cover_penalty: int
    figure_in_line: int
    stray_shot: int  # the highest score that a stray shot can have
    parry_thrown: int
    parry_thrown_knife: int
    binding: dict[str, int]  # the turns that binding takes with each kind of bonds
    first_aid: Damage
    # This fight.
    walls: Walls
    cover: Area  # low walls
    forbidden: set[str]
    forbidden_aims: dict[str, int]  # for each verb, a bit for each location
    weapons: dict[str, WeaponType]  # every type of weapon in the fight, by name
    has_goals: bool
    has_captures: bool
    has_powers: bool
    powers: PowerRules
    ties: list[tuple[int, int]]  # the start and length of each run of tied turns

    def is_wall(self, place: Hex) -> bool:
        return not self.walls.empty and self.walls.has(place)

    def forbids_aim(self, verb: str, location: Location) -> bool:
        return len(self.forbidden_aims) > 0 and self.forbidden_aims.get(verb, 0) & location.bit != 0
