"""Setting a fight up from its scenario."""

from itertools import groupby

from tussle.close_combat.engine.mechanics.ending import judge
from tussle.close_combat.engine.mechanics.wounding.fates import put_out_the_dead
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.gear import WeaponType
from tussle.close_combat.engine.state.hexes import hex_at
from tussle.close_combat.engine.state.invariants import fighter_fault
from tussle.close_combat.engine.state.melee import Dropped, Melee
from tussle.close_combat.engine.state.powers.records import Power
from tussle.close_combat.engine.state.published import LIMBS
from tussle.close_combat.engine.striking.waiting import WATCH
from tussle.close_combat.engine.tactics.decisions import OwnTactics
from tussle.close_combat.engine.turns import has_upkeep, open_turn
from tussle.close_combat.plans import CloseCombatPlanning
from tussle.close_combat.scenario.editions.choosing import SET_UPS
from tussle.close_combat.scenario.gear.attacks import coat
from tussle.close_combat.scenario.gear.catalogue import (
    Catalogue,
    name_among,
    shipped,
    standard_weapon,
)
from tussle.close_combat.scenario.gear.forms import WeaponForm
from tussle.close_combat.scenario.holds import start_hold
from tussle.close_combat.scenario.numbers import NumberChanges
from tussle.close_combat.scenario.orders import give_orders
from tussle.close_combat.scenario.placing import face_fighters, place_fighters
from tussle.close_combat.scenario.powers.uses import start_spent
from tussle.close_combat.scenario.schema import CloseCombatScenario, FighterForm
from tussle.close_combat.scenario.settings import make_settings
from tussle.close_combat.scenario.sheets import make_sheet
from tussle.close_combat.scenario.skills import learn
from tussle.close_combat.scenario.starting import start_hurt, starting_fighter
from tussle.close_combat.scenario.switches import PRESETS, SWITCHES
from tussle.close_combat.words.reading import parse_priority
from tussle.core.errors import ScenarioError, at_place
from tussle.core.rulings import settle
from tussle.core.scenario import roll_call
from tussle.core.spelling import fold, lookup

# Set-ups that differ only in these keys share what tactics have worked out.
_NOT_RULES = {"name", "about", "fighter", "side", "hold", "item", "walls", "cover"}
# Tactics take fighters who differ only in these keys to be alike.
_NOT_FIGURES = {
    "name", "count", "at", "facing", "posture", "surprise", "wounds", "orders", "priorities",
    "plan", "on_sheet",
}  # fmt: skip


def set_up(scenario: CloseCombatScenario) -> Melee:
    switches = settle(SWITCHES, PRESETS, scenario.rulings, scenario.default_rulings())
    edition = SET_UPS[str(switches["edition"])](scenario.base)
    settings = make_settings(scenario, switches, edition)
    catalogue = Catalogue(scenario, edition, settings)
    entries = roll_call({"fighter": scenario.fighter})
    sides: dict[str, str] = {}
    fighters = []
    for index, (name, form, place) in enumerate(entries):
        side = sides.setdefault(fold(form.side or form.name), form.side or form.name)
        wields, carries = (
            [catalogue.weapon(each, (*place, key, at)) for at, each in enumerate(listed)]
            for key, listed in (("wields", form.wields), ("carries", form.carries))
        )
        team = list(sides.values()).index(side)
        sheet = make_sheet(index, name, side, team, form, place, wields + carries, catalogue)
        fighters.append(starting_fighter(Fighter(sheet), form, wields, carries, place))
    rules = repr(scenario.model_dump(exclude=_NOT_RULES, exclude_unset=True))
    tactics = OwnTactics(rules, fighters)
    names, their_sides = tuple(scenario.names), tuple(each.sheet.side for each in fighters)
    melee = Melee(settings, tactics, WATCH, fighters, names, their_sides, scenario.time_limit)
    melee.floor = tuple(
        Dropped(catalogue.weapon(item.name, ("item", at, "name")).one(), hex_at(*item.at))
        for at, item in enumerate(scenario.item)
    )
    for at, own in enumerate(scenario.weapon):
        catalogue.weapon(own, ("weapon", at))  # so that the GM can hand it out later
    forms = [form for _, form, _ in entries]
    place_fighters(melee, forms, scenario.hold)
    face_fighters(melee, forms)
    for fighter, (_, form, place) in zip(fighters, entries, strict=True):
        start_spent(melee, fighter, form, place)
        limbs = fighter.maimed | sum({LIMBS[limb] for limb in (*form.crippled, *form.mending)})
        out = Fate.DYING if form.dying else Fate.UNCONSCIOUS if form.unconscious else None
        start_hurt(melee, fighter, limbs, out)
    for at, hold in enumerate(scenario.hold):
        start_hold(melee, hold, forms, ("hold", at))
    for fighter, (_, form, place) in zip(fighters, entries, strict=True):
        for weapon in settings.weapons.values():
            learn(fighter.sheet, weapon, edition)
        for at, text in enumerate(form.priorities):
            with at_place((*place, "priorities", at)):
                fighter.sheet.priorities.append(parse_priority(melee, fighter, text))
        if fault := fighter_fault(melee, fighter):
            raise ScenarioError(fault.format(who=fighter.name), place)
    CloseCombatPlanning().give_plans(melee, entries)
    give_orders(fighters, entries, scenario.side)
    _note_likenesses(fighters, forms)
    melee.contested = len(sides) > 1
    if put_out_the_dead(melee):
        judge(melee)
    _set_sequence(melee)
    return melee


def _note_likenesses(fighters: list[Fighter], forms: list[FighterForm]) -> None:
    """Mark the fighters that are alike, so that tactics can share what they work out."""
    for fighter, form in zip(fighters, forms, strict=True):
        orders = fighter.sheet.orders
        rest = form.model_dump(exclude=_NOT_FIGURES, exclude_unset=True)
        fighter.sheet.likeness = repr(
            (fighter.sheet.side, orders.wanted_by, orders.takes_alive, orders.holds_ground, rest)
        )


def bring_in(melee: Melee, given: str | WeaponForm, follow_up: Power | None = None) -> WeaponType:
    """The type of a weapon in a fight under way. If it is new, everyone is given a skill for it."""
    known = melee.settings.weapons
    if isinstance(given, str):
        name = lookup(given, known | shipped()["weapon"], "weapon", ())
        if name in known:
            return known[name]
        given = standard_weapon(name)
    name = name_among(known, given)
    if name not in known:
        edition = SET_UPS[melee.settings.edition.name](
            NumberChanges(melee.settings.replaced_numbers)
        )
        known[name] = edition.weapon(name, given)
        coat(known[name], follow_up)
        for fighter in melee.fighters:
            learn(fighter.sheet, known[name], edition)
    return known[name]


def turn_rank(fighter: Fighter) -> tuple[float, float]:
    """A sort key that puts the fighters who act first at the front."""
    first, second = fighter.sheet.edition.scores.quickness(fighter.sheet)
    return -first, -second


def _set_sequence(melee: Melee) -> None:
    ranked = sorted(melee.fighters, key=turn_rank)
    melee.sequence = tuple(fighter.index for fighter in ranked)
    start = 0
    for _, tied in groupby(ranked, turn_rank):
        length = len(list(tied))
        if length > 1:
            melee.settings.ties.append((start, length))
        start += length
    melee.unsettled = bool(melee.settings.ties)
    melee.actor = melee.sequence[0]
    if not melee.ending and not has_upkeep(melee, ranked[0]):
        open_turn(melee, ranked[0])
