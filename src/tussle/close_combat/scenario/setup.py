"""Setting a fight up from its scenario."""

from itertools import groupby
from typing import Any

from tussle.close_combat.engine.mechanics.ending import judge
from tussle.close_combat.engine.mechanics.falling import fall
from tussle.close_combat.engine.mechanics.fates import put_out, put_out_the_dead
from tussle.close_combat.engine.mechanics.gripping import take_hold
from tussle.close_combat.engine.mechanics.relocating import set_posture
from tussle.close_combat.engine.state.body import (
    BODY,
    CLASP,
    HANDS,
    JAWS,
    KNEELING,
    LEGS,
    LOCATIONS,
    OFF_HAND,
    POSTURES,
    count_hands,
    one_of,
)
from tussle.close_combat.engine.state.fighter import KNUCKLES_ON, Fate, Fighter, Surprise
from tussle.close_combat.engine.state.gear import Kind, Weapon, WeaponType
from tussle.close_combat.engine.state.hands import gripping_hands
from tussle.close_combat.engine.state.hexes import Arc, hex_at
from tussle.close_combat.engine.state.holds import get_on_top
from tussle.close_combat.engine.state.invariants import fighter_fault, hold_fault
from tussle.close_combat.engine.state.melee import Dropped, Melee
from tussle.close_combat.engine.state.published import LIMBS
from tussle.close_combat.engine.state.settings import Scatter, Settings, Stance
from tussle.close_combat.engine.striking.waiting import WATCH
from tussle.close_combat.engine.tactics.decisions import OwnTactics
from tussle.close_combat.engine.turns import has_upkeep, open_turn
from tussle.close_combat.engine.verbs import VERBS
from tussle.close_combat.scenario.attacks import damage_from, form_of
from tussle.close_combat.scenario.catalogue import Catalogue, base_numbers, shipped
from tussle.close_combat.scenario.notation import spelled
from tussle.close_combat.scenario.placing import face_fighters, place_fighters
from tussle.close_combat.scenario.schema import CloseCombatScenario, FighterForm, HoldForm
from tussle.close_combat.scenario.sheets import learn, make_sheet
from tussle.close_combat.scenario.switches import PRESETS, SWITCHES
from tussle.close_combat.words import parse_priority
from tussle.core.errors import Place, ScenarioError, TussleError
from tussle.core.forms import roll_call
from tussle.core.referee import Referee
from tussle.core.rulings import settle
from tussle.core.spelling import fold


def set_up(scenario: CloseCombatScenario) -> Melee:
    base = base_numbers(scenario.base)
    catalogue = Catalogue(scenario.weapon, scenario.armor, scenario.trait)
    settings = _settings(scenario, base, catalogue)
    entries = roll_call({"fighter": scenario.fighter})
    sides: dict[str, str] = {}
    fighters = []
    for index, (name, form, place) in enumerate(entries):
        side = sides.setdefault(fold(form.side or form.name), form.side or form.name)
        wields = [
            catalogue.weapon(each, (*place, "wields", at)) for at, each in enumerate(form.wields)
        ]
        carries = [
            catalogue.weapon(each, (*place, "carries", at)) for at, each in enumerate(form.carries)
        ]
        team = list(sides.values()).index(side)
        sheet = make_sheet(
            index, name, side, team, form, place, wields + carries, catalogue, base, settings
        )
        fighters.append(_fighter(Fighter(sheet), form, wields, carries, place))
    names = tuple(fighter.name for fighter in fighters)
    melee = Melee(
        settings,
        OwnTactics(),
        WATCH,
        fighters,
        names,
        tuple(each.sheet.side for each in fighters),
        scenario.time_limit,
    )
    melee.floor = tuple(
        Dropped(catalogue.weapon(item.name, ("item", at, "name")).one(), hex_at(*item.at))
        for at, item in enumerate(scenario.item)
    )
    for form_of_weapon in scenario.weapon:
        catalogue.weapon(form_of_weapon)  # so that the GM can hand it out later
    forms = [form for _, form, _ in entries]
    place_fighters(melee, forms, scenario.hold)
    face_fighters(melee, forms)
    for fighter, form in zip(fighters, forms, strict=True):
        limbs = fighter.maimed | sum({LIMBS[limb] for limb in form.crippled})
        start_hurt(melee, fighter, limbs, form.unconscious)
    for at, hold in enumerate(scenario.hold):
        _hold(melee, hold, forms, ("hold", at))
    for fighter, (_, form, place) in zip(fighters, entries, strict=True):
        for weapon in settings.weapons.values():
            learn(fighter.sheet, weapon)
        for at, text in enumerate(form.priorities):
            try:
                fighter.sheet.priorities.append(parse_priority(melee, text))
            except TussleError as error:
                raise ScenarioError(str(error), (*place, "priorities", at)) from None
        if fault := fighter_fault(melee, fighter):
            raise ScenarioError(fault.format(who=fighter.name), place)
    _note_likenesses(fighters, forms)
    melee.contested = len(sides) > 1
    if put_out_the_dead(melee):
        judge(melee)
    _order(melee)
    return melee


def _note_likenesses(fighters: list[Fighter], forms: list[FighterForm]) -> None:
    """Tactics work out only once what holds for several fighters alike."""
    first: dict[tuple[str, str, str], int] = {}
    for fighter, form in zip(fighters, forms, strict=True):
        sheet = fighter.sheet
        rest = repr(form.model_dump(exclude={"name", "count", "at", "facing"}, exclude_unset=True))
        sheet.like = first.setdefault((sheet.side, sheet.orders.wanted_by, rest), sheet.index)


def bring_in(melee: Melee, name: str) -> WeaponType:
    """A weapon of this fight, or one more from the standard catalogue."""
    known = melee.settings.weapons
    name = spelled(name, known | shipped()["weapon"], "weapon", ())
    if name not in known:
        known[name] = Catalogue().weapon(name)
        for fighter in melee.fighters:
            learn(fighter.sheet, known[name])
    return known[name]


def _settings(
    scenario: CloseCombatScenario, base: dict[str, Any], catalogue: Catalogue
) -> Settings:
    switch: dict[str, Any] = settle(SWITCHES, PRESETS, scenario.rulings)
    delayed = switch["pin_interval"] == "delayed"
    groups = {verb.name: [verb.name] for verb in VERBS}
    for verb in VERBS:
        groups.setdefault(verb.group, []).append(verb.name)
    groups["attack"] += ["shoot", "throw weapon"]
    forbidden = {
        name
        for at, word in enumerate(scenario.forbid)
        for name in groups[spelled(word, groups, "action or group", ("forbid", at))]
    }
    return Settings(
        regular_contests=switch["contest_kind"] == "regular",
        contested_defence=switch["defence_model"] == "contest",
        weight_cap=None if switch["weight_cap"] == "none" else switch["weight_cap"],
        shield_hinders=switch["shield_hinders"],
        long_gun_net=switch["long_gun_net"],
        flat_knuckles=switch["knuckles"] == 2,
        standing_weapons=switch["standing_weapons"],
        pin_interval=10 if delayed else switch["pin_interval"],
        first_pin_wait=10 if delayed else 0,
        reversal_doubles=switch["reversal"],
        slam_mass=switch["slam_mass"],
        knockback_cap=switch["knockback_cap"],
        spear_dodge=switch["spear_dodge"],
        meets_entry=switch["meets_entry"],
        any_hit_knocks_out=switch["knockout"] == "any",
        stances=[
            Stance(row["attack"], row["defense"], row["shot"], 2 + round(2 * row["move"]))
            for row in map(base["posture"].get, POSTURES)
        ],
        to_hit=[base["to_hit"][location.name] for location in BODY] + [0, 0],
        scatter=Scatter([LOCATIONS[name] for name in base["random_location"]]),
        encumbrance=base["encumbrance"],
        load_limit=base["load_limit"],
        retreat=base["retreat"],
        side_defence=base["side_defense"],
        stunned=base["stunned"],
        all_out=base["all_out"],
        wild_swing=base["wild_swing"],
        wild_swing_cap=base["wild_swing_cap"],
        skull_dr=base["skull_dr"],
        knockback_per=base["knockback_per"],
        off_hand=base["off_hand"],
        range_steps=sorted(map(float, base["range_steps"])),
        snap_shot=base["snap_shot"],
        cover_penalty=base["cover"],
        figure_in_line=base["figure_in_line"],
        stray_shot=base["stray_shot"],
        parry_thrown=base["parry_thrown"],
        parry_thrown_knife=base["parry_thrown_knife"],
        binding=base["binding"],
        first_aid=damage_from(base["first_aid"]),
        walls={hex_at(*wall) for wall in scenario.walls},
        cover={hex_at(*place) for place in scenario.cover},
        forbidden=forbidden - {"pass", "done"},
        weapons=catalogue.in_play,
        has_goals=any(form.goal is not None for form in scenario.fighter),
        ties=[],
    )


def _fighter(
    fighter: Fighter,
    form: FighterForm,
    wields: list[WeaponType],
    carries: list[WeaponType],
    place: Place,
) -> Fighter:
    held = [weapon for weapon in wields if weapon.kind is not Kind.KNUCKLES]
    try:
        fighter.wielded = in_hands(fighter, held)
    except TussleError as error:
        raise ScenarioError(f"{error} Move something to carries.", (*place, "wields")) from None
    fighter.stowed = tuple(weapon.one() for weapon in carries if weapon.kind is not Kind.KNUCKLES)
    if len(held) < len(wields) or "knuckles" in form.fists:
        fighter.knuckles = KNUCKLES_ON
    _load(fighter, form.rounds, (*place, "rounds"))
    fighter.hp -= form.wounds
    fighter.fatigue = form.fatigue
    fighter.maimed = sum({LIMBS[limb] for limb in form.maimed})
    fighter.speed = form.speed if form.speed > 1 else 0
    fighter.surprise = Surprise(form.surprise)
    fighter.unaware = form.unaware
    fighter.stunned = form.stunned
    return fighter


def _load(fighter: Fighter, rounds: dict[str, int], place: Place) -> None:
    """A weapon that has been numbered still answers to the name that was written."""
    ranged = [each for each in fighter.wielded + fighter.stowed if each.type.ranged]
    counted = {form_of(each.type).name: each for each in ranged} | {
        each.name: each for each in ranged
    }
    for word, left in rounds.items():
        name = spelled(word, counted, "missile weapon to hand called", (*place, word))
        most = counted[name].type.shots
        if left > (most or 1):
            message = f"The {name} holds only {most or 1}. Give it more shots, or fewer rounds."
            raise ScenarioError(message, (*place, word))
        set_rounds(fighter, counted[name].type, left)


def set_rounds(fighter: Fighter, type: WeaponType, left: int) -> None:
    def loaded(weapon: Weapon) -> Weapon:
        if weapon.type is not type:
            return weapon
        return type.one(weapon.hands, 0 if left else type.ready, max(0, type.shots - left))

    fighter.wielded = tuple(map(loaded, fighter.wielded))
    fighter.stowed = tuple(map(loaded, fighter.stowed))


def start_hurt(melee: Melee, fighter: Fighter, crippled: int, unconscious: bool) -> None:
    """What he starts with in a hand that cannot hold it is stowed, and not dropped."""
    limp = HANDS if unconscious else crippled
    fighter.stowed += tuple(each.put_down() for each in fighter.wielded if each.hands & limp)
    fighter.wielded = tuple(each for each in fighter.wielded if not each.hands & limp)
    fighter.crippled = crippled
    if crippled & LEGS and fighter.posture.upright:
        fall(Referee(), melee, fighter)
    if unconscious:
        put_out(Referee(), melee, fighter, Fate.UNCONSCIOUS)


def in_hands(fighter: Fighter, types: list[WeaponType]) -> tuple[Weapon, ...]:
    """Each in the next hand or two, the main hand first."""
    hands = [1 << bit for bit in range(HANDS.bit_length()) if fighter.sheet.hands >> bit & 1]
    free = [hand for hand in hands if not (hand == OFF_HAND and fighter.shield and len(hands) > 2)]
    weapons = []
    for each in types:
        needed = 2 if each.two_handed else 1
        if len(free) < needed:
            raise TussleError(f"{fighter} has more in hand than hands to hold it.")
        weapons.append(each.one(sum(free[:needed])))
        del free[:needed]
    return tuple(weapons)


def _hold(melee: Melee, form: HoldForm, forms: list[FighterForm], place: Place) -> None:
    """One who pins, or is on top, kneels unless the scenario gives his posture."""
    by_name = {fighter.name: fighter for fighter in melee.fighters}
    by = by_name[spelled(form.by, by_name, "fighter", (*place, "by"))]
    on = by_name[spelled(form.on, by_name, "fighter", (*place, "on"))]
    if (form.pin or form.on_top) and "posture" not in forms[by.index].model_fields_set:
        set_posture(Referee(), melee, by, KNEELING)
    if on.sheet.lacks(LOCATIONS[form.location]) and forms[on.index].body is not None:
        raise ScenarioError(
            f"{on} has no {form.location}. Name another part.", (*place, "location")
        )
    add_hold(melee, by, on, form)
    for hold in reversed(melee.holds):
        if fault := hold_fault(melee, hold):
            raise ScenarioError(fault.format(by=hold.by.name, on=hold.on.name), place)
    if form.on_top and (fault := fighter_fault(melee, by)):
        raise ScenarioError(fault.format(who=by.name), (*place, "on_top"))


def add_hold(melee: Melee, by: Fighter, on: Fighter, form: HoldForm) -> None:
    """The hold that a form describes, sound or not."""
    hold = take_hold(
        Referee(), melee, by, on, _grip(melee, by, form.hands), LOCATIONS[form.location]
    )
    hold.side = Arc(form.side)
    hold.fresh = False
    hold.pin = form.pin
    if form.pin:
        on.pin_wait = melee.settings.first_pin_wait
    if form.on_top:
        get_on_top(by, on)


def _grip(melee: Melee, by: Fighter, count: int | None) -> int:
    """So many of his free hands, or else the jaws or coils that count as so many."""
    free = by.sheet.grips & ~by.crippled & ~by.full_hands() & ~gripping_hands(melee, by)
    if count is None:
        return free & ~JAWS or free
    hands = free & HANDS
    if count_hands(hands) < count:
        return (free & JAWS if count == 1 else 0) or free & CLASP
    grip = 0
    for _ in range(count):
        grip |= one_of(hands & ~grip)
    return grip


def pace(fighter: Fighter) -> tuple[int, float]:
    """Sorts the quickest first."""
    return -fighter.sheet.move, -fighter.sheet.speed


def _order(melee: Melee) -> None:
    ranked = sorted(melee.fighters, key=pace)
    melee.order = tuple(fighter.index for fighter in ranked)
    start = 0
    for _, tied in groupby(ranked, pace):
        length = len(list(tied))
        if length > 1:
            melee.settings.ties.append((start, length))
        start += length
    melee.unsettled = bool(melee.settings.ties)
    melee.actor = melee.order[0]
    if not melee.ending and not has_upkeep(melee, ranked[0]):
        open_turn(melee, ranked[0])
