"""Heroes and monsters. Figures that cannot change in a fight are worked out beforehand."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from tussle.brawling import limits
from tussle.brawling.engine.ratings import Ability, RatingTable
from tussle.core.dice import dice, spell_dice
from tussle.core.rulings import Setting

# A hero's tactics, and a monster's, by their positions in these tuples.
HERO_TACTICS: Final[tuple[str, ...]] = ("selfish", "protective", "random")
SELFISH: Final = 0
PROTECTIVE: Final = 1
MONSTER_TACTICS: Final[tuple[str, ...]] = ("weakest", "random")
WEAKEST: Final = 0


@final
class Rulings:
    """The switches of one fight, and the tables that its scenario supplies."""

    def __init__(
        self, table: RatingTable, prices: dict[int, float], switches: dict[str, Setting]
    ) -> None:
        self.table: Final = table
        self.prices: Final = prices
        self.floor_results: Final = bool(switches["floor_results"])
        self.bonus_before_limit: Final = bool(switches["bonus_before_limit"])
        self.current_agility: Final = bool(switches["current_agility"])
        # Past half the damage, a point that is absorbed costs two, or else two points cost one.
        self.joining_costs_double: Final = switches["join_ratio"] == "1:2"


@final
class Defense:
    """A hero's defense at one level of agility, and the rows that explain it."""

    def __init__(self, build: limits.HeroBuild, agility: int, shield: bool) -> None:
        limit = limits.defense_limit(build, agility)
        defense = limits.defense(build, limit.value, shield=shield)
        self.limit: Final = limit
        self.figure: Final = defense
        self.value: Final = defense.value
        self.label: Final = f"own defense: {defense}"
        self.limit_label: Final = f"defense limit: {limit}"


@final
class HeroSheet:
    """The figures that follow from a hero's build. Copies of a scene share this object."""

    def __init__(self, build: limits.HeroBuild, tactics: int, rulings: Rulings) -> None:
        abilities, off_hand = build.abilities, build.off_hand
        limit = limits.attack_limit(build)
        self.build: Final = build
        self.tactics: Final = tactics
        self.agility: Final = build.agility
        self.endurance: Final = build.endurance
        self.weapon: Final = abilities[build.weapon.ability]
        self.off_hand: Final = None if off_hand is None else abilities[off_hand.ability]
        self.tactics_ability: Final = abilities["tactics"]
        self.strategy: Final = abilities["strategy"]
        self.health: Final = abilities["health"]
        self.limit: Final = limit.value
        self.limit_label: Final = f"attack limit: {limit}"
        self.defenses: Final = _defenses(build, rulings, True)
        shield_strikes = off_hand is not None and off_hand.kind == limits.SHIELD
        self.two_weapon_defenses: Final = (
            _defenses(build, rulings, False) if shield_strikes else self.defenses
        )


def _defenses(build: limits.HeroBuild, rulings: Rulings, shield: bool) -> list[Defense]:
    """The hero's defense for each number of agility points that he may have left."""
    if rulings.current_agility:
        return [Defense(build, points, shield) for points in range(build.agility + 1)]
    return [Defense(build, build.agility, shield)] * (build.agility + 1)


@final
@mypyc_attr(acyclic=True)
class Hero:
    """One hero in one scene. `agility` and `endurance` are the points that he has left."""

    def __init__(self, name: str, position: int, sheet: HeroSheet) -> None:
        self.name: Final = name
        self.position: Final = position
        self.sheet = sheet
        self.agility = sheet.agility
        self.endurance = sheet.endurance
        self.mortal_wounds = 0
        self.alive = True
        self.volunteered = False  # for the target that is now being chosen
        self.tested = False  # he has tried strategy on the acting monster
        self.regripped = False  # his grip is not the one in the scenario

    def copy(self) -> "Hero":
        twin = Hero(self.name, self.position, self.sheet)
        twin.agility = self.agility
        twin.endurance = self.endurance
        twin.mortal_wounds = self.mortal_wounds
        twin.alive = self.alive
        twin.volunteered = self.volunteered
        twin.tested = self.tested
        twin.regripped = self.regripped
        return twin

    def able(self) -> bool:
        """Whether the hero may volunteer, use heroism or join in."""
        return self.alive and self.mortal_wounds == 0

    def refill_agility(self) -> None:
        if self.alive:
            self.agility = self.sheet.agility

    def defense(self, two_weapons: bool = False) -> Defense:
        defenses = self.sheet.two_weapon_defenses if two_weapons else self.sheet.defenses
        return defenses[self.agility]


@final
class Monster:
    """A monster's fixed figures. It takes no damage, and the scene records whether it lives."""

    def __init__(
        self, name: str, attack: Ability, defense: int, limit: int | None, maneuver: Ability
    ) -> None:
        self.name: Final = name
        self.attack: Final = attack
        self.split_attacks: Final = _split(attack)
        self.defense: Final = defense
        self.limit: Final = limit
        self.limit_label: Final = "no limit" if limit is None else f"limit: {limit}"
        self.maneuver: Final = maneuver
        self.tactics = WEAKEST
        self.likes_to_split = False
        self.after_lull = False

    def can_split(self) -> bool:
        return len(self.split_attacks) > 1


def _split(attack: Ability) -> list[Ability]:
    """One attack for each die, largest first. A flat add goes with the first."""
    attacks: list[Ability] = []
    for number, sides in enumerate(attack.dice.sides):
        die, add = dice(sides), 0 if number else attack.add
        rolls = f"{spell_dice(die, add)}, die {number + 1} of {len(attack.dice.sides)}"
        attacks.append(Ability(attack.written, attack.rating, die, add, "attack", rolls))
    return attacks
