"""Brawling, as the drivers and front ends see it."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from types import MappingProxyType

from tussle.brawling import editing, invariants, saving, setup, survivors, views, words
from tussle.brawling.engine import options
from tussle.brawling.engine.brawl import NOBODY, Brawl
from tussle.brawling.engine.game import (
    CALL_VOLUNTEERS,
    AttackHero,
    Brawling,
    MonsterAction,
    Volunteer,
)
from tussle.brawling.gm_damage import BrawlingDamage
from tussle.brawling.plans import BrawlingPlanning
from tussle.brawling.schema import BrawlingScenario
from tussle.core.errors import TussleError
from tussle.core.ruleset import Data, Ruleset
from tussle.core.rulings import Topic, topics_from
from tussle.core.scenario import Entry
from tussle.core.views import Card

_HERO_LEVERS = ("physique", "agility", "endurance", "armor", "abilities")
_MONSTER_LEVERS = ("attack", "defense", "limit", "maneuver")
_TACTICS = {
    "selfish": "A hero who leaves the others to their fate and tries no strategy. The default.",
    "protective": "A hero who draws attacks, tests strategy, and shields the weak.",
    "weakest": "A monster that picks the hero who can take least. The default.",
    "random": "A hero who tosses for each choice, or a monster that picks any living hero.",
}


@cache
def _topics() -> dict[str, Topic]:
    text = files("tussle.brawling").joinpath("rules.toml").read_text(encoding="utf-8")
    return topics_from(tomllib.loads(text))


class BrawlingRuleset(Ruleset[Brawl, MonsterAction, BrawlingScenario, Entry]):
    name = "brawling"
    title = "Brawling"
    game = Brawling()
    gm_damage = BrawlingDamage()
    planning = BrawlingPlanning()
    schema = BrawlingScenario
    switches = setup.SWITCHES
    presets = setup.PRESETS
    tactics = _TACTICS
    decisions = (*planning.answers, options.ABSORB.key)
    roll_kinds = (
        "attack", "weapon", "off-hand", "tactics", "maneuver", "strategy", "health", "wounds",
    )  # fmt: skip
    usual_kinds = ("attack", "weapon")
    levers = MappingProxyType(dict.fromkeys(_HERO_LEVERS + _MONSTER_LEVERS, 1))
    carried = survivors.CARRIED
    round_name = ""

    # The methods that are plain functions of other modules.
    topics = staticmethod(_topics)
    set_up = staticmethod(setup.set_up)
    dump_state = staticmethod(saving.dump)
    restore_state = staticmethod(saving.restore)
    state = staticmethod(saving.published)
    parse = staticmethod(words.parse)
    listing = staticmethod(words.listing)
    fields = staticmethod(editing.fields)
    edit = staticmethod(editing.edit)
    faults = staticmethod(invariants.faults)
    carry = staticmethod(survivors.carry)
    survivor = staticmethod(survivors.survivor)
    refitted = staticmethod(survivors.refitted)

    def suggestions(self) -> Mapping[str, Sequence[str]]:
        return {"attack": ("2d8", "1d6", "2d6", "3d8", "4d10")}

    def candidates(self, scene: Brawl) -> Sequence[MonsterAction]:
        return [*(AttackHero(hero.position) for hero in scene.heroes), CALL_VOLUNTEERS]

    def variants(self, scene: Brawl, action: MonsterAction) -> Sequence[MonsterAction]:
        if isinstance(action, AttackHero):
            return [AttackHero(action.hero, split=True)]
        return [Volunteer(hero.position) for hero in scene.heroes]

    def named_in(self, scene: Brawl, action: MonsterAction) -> Mapping[str, str]:
        if scene.ending:
            return {}
        monster = scene.monster()
        hero = action.hero if isinstance(action, AttackHero | Volunteer) else NOBODY
        heroes = {"hero": hero, "target": scene.target}
        named = {role: scene.names[at] for role, at in heroes.items() if at != NOBODY}
        return named | {"monster": monster.name, "attack": monster.attack.spelled()}

    def untargeted(self, scene: Brawl, action: MonsterAction) -> str:
        if isinstance(action, AttackHero):
            return "attack split" if action.split else "attack"
        return self.listing(scene, action).text

    def give_turn(self, scene: Brawl, fighter: int) -> None:
        name = scene.names[fighter]
        if scene.ending:
            raise TussleError(f"{name} cannot act: the fight is over.")
        if scene.is_hero(fighter):
            raise TussleError(
                f"{name} is a hero, and only monsters take turns: a hero fights back when"
                f" attacked. Name a monster, such as {scene.monster().name}."
            )
        if not scene.lives(fighter):
            raise TussleError(f"{name} is dead. Name a living monster.")
        if fighter != scene.actor:
            scene.give_turn(fighter)

    def profile(self, scene: Brawl, fighter: int) -> Data:
        if scene.is_hero(fighter):
            return views.hero_profile(scene, scene.heroes[fighter])
        return views.monster_profile(scene.monster_at(fighter))

    def card(self, scene: Brawl, fighter: int) -> Card:
        if scene.is_hero(fighter):
            return views.hero_card(scene, scene.heroes[fighter])
        return views.monster_card(scene, fighter)

    def matchups(
        self, scene: Brawl, fighter: int, foe: int
    ) -> Sequence[tuple[str, Brawl, MonsterAction]]:
        hero, monster = sorted((fighter, foe))
        opposed = scene.is_hero(hero) and not scene.is_hero(monster)
        if not (opposed and scene.lives(hero) and scene.lives(monster)):
            return []
        first = scene.copy()
        first.give_turn(monster)
        contests: list[tuple[str, Brawl, MonsterAction]]
        if fighter == hero:
            contests = [("Choosing the target", first, Volunteer(hero))]
        else:
            # The other heroes are removed, so that the rows and odds are the named hero's own.
            for other in first.heroes:
                other.alive = other.position == hero
            repeat = first.copy()
            repeat.repeats = 1
            contests = [
                ("First attack", first, AttackHero(hero)),
                ("First attack", first.copy(), AttackHero(hero, split=True)),
            ]
            if len(scene.heroes) > 1:
                contests.append(("After a kill", repeat, AttackHero(hero)))
        return [each for each in contests if self.game.refusal(each[1], each[2]) is None]


RULESET = BrawlingRuleset()
