"""Close combat behind the ruleset interface."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from tussle.close_combat import (
    aftermath,
    display,
    editing,
    needs,
    profiles,
    saving,
    survivors,
    upgrading,
)
from tussle.close_combat.caveats import caveats
from tussle.close_combat.engine import verbs
from tussle.close_combat.engine.game import CloseCombat
from tussle.close_combat.engine.grappling.evading import EVADE_FOE
from tussle.close_combat.engine.manoeuvres.moving import MOVE
from tussle.close_combat.engine.manoeuvres.readying import READY
from tussle.close_combat.engine.mechanics.movement.routes import hexes_within
from tussle.close_combat.engine.powers.verbs import USE
from tussle.close_combat.engine.state import invariants, published
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.fighter import NOBODY
from tussle.close_combat.engine.state.hexes import NOWHERE, hex_at
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.sheet import STYLES, TECHNIQUES
from tussle.close_combat.engine.state.traits import TRAITS
from tussle.close_combat.engine.striking.aiming import AIM
from tussle.close_combat.engine.striking.attacks import SHOOT, THROW_WEAPON
from tussle.close_combat.engine.striking.evaluating import EVALUATE
from tussle.close_combat.engine.striking.missiles import improvised_throws
from tussle.close_combat.engine.tactics.suggesting import favourites
from tussle.close_combat.engine.tactics.weighing.lessons import LESSONS
from tussle.close_combat.fields import cell
from tussle.close_combat.gm_damage import CloseCombatDamage
from tussle.close_combat.matchups import matchups
from tussle.close_combat.plans import CloseCombatPlanning
from tussle.close_combat.powers import showing
from tussle.close_combat.scenario import setup
from tussle.close_combat.scenario.as_read import as_read
from tussle.close_combat.scenario.gear import catalogue
from tussle.close_combat.scenario.schema import CloseCombatScenario, FighterForm
from tussle.close_combat.scenario.skills import BODY_SKILLS
from tussle.close_combat.scenario.switches import PRESETS, SWITCHES
from tussle.close_combat.topics import all_topics
from tussle.close_combat.words.orders import NAMING_ORDERS, PLAIN_ORDERS
from tussle.close_combat.words.reading import parse
from tussle.close_combat.words.writing import spell, spell_untargeted
from tussle.core.plans import Lesson
from tussle.core.ruleset import Data, Ruleset
from tussle.core.views import Cell, Listing

_FARTHEST_SHOWN = 14


class CloseCombatRules(Ruleset[Melee, Action, CloseCombatScenario, FighterForm]):
    name = "close-combat"
    title = "Close combat"
    game = CloseCombat()
    gm_damage = CloseCombatDamage()
    planning = CloseCombatPlanning()
    schema = CloseCombatScenario
    switches = SWITCHES
    presets = PRESETS
    tactics = STYLES
    decisions = (
        "defence", "retreat", "oppose", "limb", "follow", "sprawl", "away", "resist", "free",
        "catch", "twist", "bounce", "way", "land", "brush", "trample", "hold", "wait", "renew",
    )  # fmt: skip
    roll_kinds = ("attack", "defence", "contest", "balance", "ready", "health", "damage", "power")
    usual_kinds = ("attack", "defence", "contest", "balance", "ready")
    levers = MappingProxyType({"st": 1, "dx": 1, "ht": 1, "skills": 1, "weight": 10})
    carried = survivors.CARRIED
    round_name = "second"
    naming_orders = NAMING_ORDERS

    # The parts of the interface that a function provides as it stands.
    topics = staticmethod(all_topics)
    set_up = staticmethod(setup.set_up)
    dump_state = staticmethod(saving.dump)
    restore_state = staticmethod(saving.restore)
    reworded = staticmethod(upgrading.reworded)
    parse = staticmethod(parse)
    untargeted = staticmethod(spell_untargeted)
    candidates = staticmethod(verbs.candidates)
    needed = staticmethod(needs.needed_actions)
    give_turn = staticmethod(editing.give_turn)
    fields = staticmethod(editing.fields)
    edit = staticmethod(editing.edit)
    impositions = staticmethod(editing.impositions)
    impose = staticmethod(editing.impose)
    faults = staticmethod(invariants.faults)
    caveats = staticmethod(caveats)
    profile = staticmethod(profiles.profile)
    card = staticmethod(display.card)
    board = staticmethod(display.board)
    carry = staticmethod(survivors.carry)
    survivor = staticmethod(survivors.survivor)
    refitted = staticmethod(survivors.refitted)
    read_aftermath = staticmethod(aftermath.read)
    aftermath = staticmethod(aftermath.offered)

    def lessons(self, scenario: CloseCombatScenario) -> list[Lesson]:
        return LESSONS if self.rulings_in(scenario)["practice"] else []

    def suggestions(self) -> Mapping[str, Sequence[str]]:
        shipped = catalogue.shipped()
        return {
            "skills": [*BODY_SKILLS, *catalogue.weapon_skills()],
            "traits": [f"{name} 1" if trait.levelled else name for name, trait in TRAITS.items()],
            "orders": [*PLAIN_ORDERS],
            "techniques": [*TECHNIQUES],
            "wields": [*shipped["weapon"]],
            "carries": [*shipped["weapon"]],
            "wears": [*shipped["armor"]],
            "shield": [*shipped["base"]["shield"]],
        }

    def variants(self, scene: Melee, action: Action) -> Sequence[Action]:
        if action.verb is USE:
            return USE.sizes(scene.fighters[scene.actor], action)
        forms = verbs.variants(scene, action)
        return [each for each in forms if verbs.is_in_the_edition(scene, each)]

    def favourites(self, scene: Melee, foe: int) -> Sequence[Action]:
        return favourites(scene, scene.fighters[scene.actor], scene.fighters[foe])

    def aimed_at(self, scene: Melee, action: Action, at: Cell) -> Action:
        if action.verb is USE:
            return showing.aimed_at(scene, action, hex_at(*at))
        aimed = action.copy()
        aimed.to = hex_at(*at) if action.verb is EVADE_FOE else action.to
        return aimed

    def against(self, scene: Melee, foe: int) -> Sequence[Action]:
        me, other = scene.fighters[scene.actor], scene.fighters[foe]
        targeted = [verb for verb in verbs.VERBS if verb.targeted or verb is USE]
        return [action for verb in targeted for action in verb.offers(scene, me, other)]

    def destinations(self, scene: Melee) -> Sequence[Action]:
        me = scene.fighters[scene.actor]
        if not scene.ready:
            return []
        actions = []
        for place in hexes_within(scene, me, min(me.move + 1, _FARTHEST_SHOWN)):
            action = Action(MOVE)
            action.to = place
            if verbs.is_legal(scene, action):
                actions.append(action)
        return actions

    def listing(self, scene: Melee, action: Action) -> Listing:
        verb = action.verb
        listing = Listing(
            spell(scene, action),
            verb.group,
            verb.rule,
            verb.aim_for(scene, scene.fighters[scene.actor]),
            None if action.target == NOBODY else scene.names[action.target],
            None if action.to == NOWHERE else cell(action.to),
            aimable=verb is EVADE_FOE,
            minor=verb is EVALUATE or _is_improvised_throw(scene, action),
            part=action.location.as_aim,
        )
        if verb is USE:
            return showing.listed(listing, scene, action)
        if verb is READY:
            return needs.with_what_is_readied(listing, scene, action)
        if verb in (SHOOT, THROW_WEAPON, AIM) and action.target != NOBODY:
            return display.with_line_of_fire(listing, scene, scene.fighters[action.target])
        return listing

    def named_in(self, scene: Melee, action: Action) -> Mapping[str, str]:
        return {"me": scene.names[scene.actor], "foe": verbs.target_of(scene, action).name}

    def state(self, scene: Melee, fighter: int) -> Data:
        return published.state(scene, scene.fighters[fighter])

    def edition(self, scene: Melee) -> str:
        return scene.settings.edition.name

    def turn_sequence(self, scene: Melee) -> Sequence[int]:
        return scene.sequence

    def as_read(
        self, scenario: CloseCombatScenario, scene: Melee, under_way: bool
    ) -> CloseCombatScenario:
        scenario = super().as_read(scenario, scene, under_way)
        return as_read(scenario, scene.settings.edition.name, under_way)

    def matchups(self, scene: Melee, fighter: int, foe: int) -> Sequence[tuple[str, Melee, Action]]:
        return list(matchups(scene, fighter, foe))


def _is_improvised_throw(melee: Melee, action: Action) -> bool:
    """Whether the action throws something that is not made for throwing, such as a bow."""
    throws = improvised_throws(melee.fighters[melee.actor])
    return action.verb is THROW_WEAPON and any(each.source == action.item for each in throws)


RULESET = CloseCombatRules()
