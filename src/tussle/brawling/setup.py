"""From a scenario to the scene at its start."""

from tussle.brawling import limits
from tussle.brawling.engine.brawl import HEROES, MONSTERS, Brawl
from tussle.brawling.engine.fighters import (
    HERO_TACTICS,
    MONSTER_TACTICS,
    Hero,
    HeroSheet,
    Monster,
    Rulings,
)
from tussle.brawling.engine.ratings import RatingTable
from tussle.brawling.plans import BrawlingPlanning
from tussle.brawling.schema import BrawlingScenario, HeroEntry, HeroWeaponForm, MonsterEntry
from tussle.core.errors import ScenarioError
from tussle.core.rulings import Switch, settle
from tussle.core.scenario import Entry, roll_call

SWITCHES = (
    Switch("floor_results", "Neither side's result can be below 0.", (False, True)),
    Switch(
        "bonus_before_limit",
        "The heroes' +1 against a repeat attack is added before their limit, not after it.",
        (False, True),
    ),
    Switch(
        "current_agility",
        "The defense limit uses the agility points left, not the agility rating.",
        (False, True),
    ),
    Switch(
        "join_ratio",
        "What it costs a helper to absorb more than half of the damage, as points to endurance.",
        ("1:2", "2:1"),
    ),
)
PRESETS: dict[str, dict[str, bool | int | str]] = {"as-written": {}}


def set_up(scenario: BrawlingScenario) -> Brawl:
    rosters: dict[str, list[Entry]] = {"hero": [*scenario.hero], "monster": [*scenario.monster]}
    called = roll_call(rosters)
    names = tuple(name for name, _, _ in called)
    switches = settle(SWITCHES, PRESETS, scenario.rulings)
    rulings = Rulings(RatingTable(scenario.dice), scenario.prices, switches)

    heroes: list[Hero] = []
    for index, hero in enumerate(scenario.hero):
        sheet = _sheet(hero, rulings, index)
        for name in hero.names:
            heroes.append(_with_condition(Hero(name, len(heroes), sheet), hero, index))
    monsters = [
        _monster(name, monster, rulings.table, index)
        for index, monster in enumerate(scenario.monster)
        for name in monster.names
    ]

    sides = (HEROES,) * len(heroes) + (MONSTERS,) * len(monsters)
    brawl = Brawl(names, sides, heroes, monsters, rulings)
    BrawlingPlanning().give_plans(brawl, called)
    brawl.advance()
    return brawl


def _sheet(entry: HeroEntry, rulings: Rulings, index: int) -> HeroSheet:
    build = limits.HeroBuild(
        physique=entry.physique,
        agility=entry.pools["agility"],
        endurance=entry.pools["endurance"],
        armor=entry.armor,
        abilities={name: rulings.table.ability(name, given) for name, given in entry.abilities},
        weapon=_weapon(entry.weapon) or limits.HeroWeapon(limits.UNARMED),
        two_handed=entry.grip == "two-handed",
        off_hand=_weapon(entry.off_hand),
        shield=entry.shield,
    )
    if reason := limits.forbidden(build):
        raise ScenarioError(reason, ("hero", index, "grip" if build.two_handed else "off_hand"))
    return HeroSheet(build, HERO_TACTICS.index(entry.tactics), rulings)


def _with_condition(hero: Hero, entry: HeroEntry, index: int) -> Hero:
    hero.agility -= entry.agility_spent
    hero.endurance -= entry.endurance_spent
    hero.mortal_wounds = entry.mortal_wounds
    for pool, left in (("agility", hero.agility), ("endurance", hero.endurance)):
        if left < 0:
            whole = getattr(hero.sheet, pool)
            message = f"{hero.name} has only {whole} {pool} to spend. Give at most that."
            raise ScenarioError(message, ("hero", index, f"{pool}_spent"))
    return hero


def _weapon(form: HeroWeaponForm | None) -> limits.HeroWeapon | None:
    if form is None:
        return None
    return limits.HeroWeapon(form.kind, form.physique if form.kind in limits.TABLE_11 else 0)


def _monster(name: str, entry: MonsterEntry, table: RatingTable, index: int) -> Monster:
    attack = table.ability("attack", entry.attack)
    maneuver = table.ability("maneuver", entry.maneuver)
    monster = Monster(name, attack, entry.defense, entry.limit, maneuver)
    if entry.split and not monster.can_split():
        raise ScenarioError(
            f"An attack of {attack.spelled()} cannot be split. Give it more dice, or drop split.",
            ("monster", index, "split"),
        )
    monster.tactics = MONSTER_TACTICS.index(entry.tactics)
    monster.likes_to_split = entry.split
    monster.after_lull = entry.after_lull
    return monster
