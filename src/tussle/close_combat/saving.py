"""A fight's state as plain data, with everything known by name. Usual values are left out."""

from tussle.close_combat.engine.mechanics.ending import judge_afresh
from tussle.close_combat.engine.state.body import BOTH_HANDS, LOCATIONS, MAIN_HAND
from tussle.close_combat.engine.state.conditions import CONDITIONS, SURPRISED, TOTALLY_SURPRISED
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.gear import Weapon
from tussle.close_combat.engine.state.hexes import Arc, hex_at
from tussle.close_combat.engine.state.holds import reset_clocks
from tussle.close_combat.engine.state.melee import Dropped, Hold, Melee
from tussle.close_combat.engine.turns import close_turn
from tussle.close_combat.fields import (
    FIELDS,
    FIGHTER,
    FLAG,
    NUMBER,
    PLACE,
    WORD,
    cell,
    read_back,
    stored,
)
from tussle.close_combat.powers import saving as powers
from tussle.close_combat.scenario.placing import free_hex
from tussle.close_combat.scenario.setup import bring_in, turn_rank
from tussle.close_combat.upgrading import FORMAT, upgraded
from tussle.core.errors import ScenarioError
from tussle.core.ruleset import Data

# A condition is saved as true, or as the turns that it has left. Surprise is saved as its degree.
_SAVED_CONDITIONS = [each for each in CONDITIONS if each not in (SURPRISED, TOTALLY_SURPRISED)]
_TURN = (
    dict.fromkeys(("moved", "strikes", "manner", "feint"), NUMBER)
    | dict.fromkeys(("ready", "stepped", "entered", "steadying", "grabbed"), FLAG)
    | dict.fromkeys(("caught", "feint_on"), FIGHTER)
)
_HOLD = (
    dict.fromkeys(("hands", "traps", "attempts", "squeeze"), NUMBER)
    | dict.fromkeys(("fresh", "pin", "choke", "garrote", "lock", "clinch", "unresisted"), FLAG)
    | {"bite": WORD}
)
_WEAPON = dict.fromkeys(("hands", "unready", "fired"), NUMBER)


def dump(melee: Melee) -> Data:
    return {
        "format": FORMAT,
        "fighters": {fighter.name: _dump_fighter(melee, fighter) for fighter in melee.fighters},
        "holds": [
            {
                "by": hold.by.name,
                "on": hold.on.name,
                "location": hold.location.name,
                "from": hold.side.value,
                **stored(melee, hold, _HOLD),
            }
            for hold in melee.holds
        ],
        "floor": [_dump_weapon(melee, e.weapon) | {"at": [*cell(e.at)]} for e in melee.floor],
        "order": [melee.names[index] for index in melee.sequence],
        "actor": melee.names[melee.actor],
        **stored(melee, melee, {"unsettled": FLAG, "contested": FLAG} | _TURN),
    }


def _dump_fighter(melee: Melee, me: Fighter) -> Data:
    """One fighter's state. It has injury and not hit points, so editing HT keeps the wounds."""
    state = {
        "injury": me.sheet.hp - me.hp,
        "at": PLACE.write(melee, me.at),
        "surprise": me.has(SURPRISED) and me.surprise,
        "weapons": [_dump_weapon(melee, weapon) for weapon in (*me.wielded, *me.stowed)],
        "lost_shield": me.shield < me.sheet.shield,
        **{each.key: powers.saved_plainly(me, each) for each in _SAVED_CONDITIONS},
        **{each.key: each.storage.write(melee, getattr(me, each.attribute)) for each in FIELDS},
        **powers.dump(melee, me),
    }
    return {key: value for key, value in state.items() if value}


def _dump_weapon(melee: Melee, weapon: Weapon) -> Data:
    return {"name": weapon.name, **stored(melee, weapon, _WEAPON)}


def restore(melee: Melee, state: Data) -> None:
    state = upgraded(state, melee.names)
    by_name = {fighter.name: fighter for fighter in melee.fighters}
    for name, saved in state["fighters"].items():
        if name in by_name:
            _restore_fighter(melee, by_name[name], saved)
    for newcomer in melee.fighters:
        if newcomer.name not in state["fighters"]:
            newcomer.on_top_of = NOBODY
            if newcomer.company:
                melee.place(newcomer, free_hex(melee, newcomer.team))
    melee.holds = [
        _restore_hold(melee, by_name[saved["by"]], by_name[saved["on"]], saved)
        for saved in state["holds"]
        if saved["by"] in by_name and saved["on"] in by_name
    ]
    for fighter in melee.fighters:
        reset_clocks(melee, fighter)
    melee.floor = tuple(
        Dropped(weapon, hex_at(*each["at"]))
        for each in state["floor"]
        if (weapon := _restore_weapon(melee, each)) is not None
    )
    _restore_turn(melee, state, by_name)
    melee.contested |= bool(state.get("contested"))
    judge_afresh(melee)


def _restore_turn(melee: Melee, state: Data, by_name: dict[str, Fighter]) -> None:
    """Fit newcomers into the sequence of turns. If the actor has gone, the turn passes on."""
    sequence = [by_name[name] for name in dict.fromkeys(state["order"]) if name in by_name]
    for newcomer in melee.fighters:
        if newcomer not in sequence:
            slower = (
                slot for slot, each in enumerate(sequence) if turn_rank(each) > turn_rank(newcomer)
            )
            sequence.insert(next(slower, len(sequence)), newcomer)
    if state.get("unsettled"):
        sequence = [melee.fighters[index] for index in melee.sequence]
    was = state["order"].index(state["actor"])
    due = (by_name[name] for name in state["order"][was:] if name in by_name)
    actor = sequence[0] if state.get("unsettled") else next(due, sequence[0])
    melee.sequence = tuple(fighter.index for fighter in sequence)
    melee.actor = actor.index
    melee.slot = sequence.index(actor)
    close_turn(melee, Fighter(actor.sheet))
    if actor.name == state["actor"]:
        for key, value in read_back(melee, state, _TURN).items():
            setattr(melee, key, value)
    melee.unsettled = bool(state.get("unsettled") and melee.settings.ties)


def _restore_fighter(melee: Melee, me: Fighter, saved: Data) -> None:
    me.hp = me.sheet.hp - int(saved.get("injury", 0))
    me.set_surprise(saved.get("surprise", "none"))
    for condition in _SAVED_CONDITIONS:
        me.lose(condition)
        if turns := saved.get(condition.key):
            me.gain(condition, 0 if turns is True else int(turns))
    for field in FIELDS:
        setattr(me, field.attribute, field.storage.read(melee, saved.get(field.key)))
    powers.restore(melee, me, saved)
    melee.place(me, PLACE.read(melee, saved.get("at")))
    listed = saved.get("weapons", ())
    weapons = [weapon for each in listed if (weapon := _restore_weapon(melee, each)) is not None]
    me.wielded = tuple(weapon for weapon in weapons if weapon.hands)
    me.stowed = tuple(weapon for weapon in weapons if not weapon.hands)
    me.shield = 0 if saved.get("lost_shield") else me.sheet.shield
    if me.aim_at == NOBODY:
        me.lose_aim()


def _restore_hold(melee: Melee, by: Fighter, on: Fighter, saved: Data) -> Hold:
    hold = Hold(by, on, 0, LOCATIONS[saved["location"]], Arc(saved["from"]))
    for key, value in read_back(melee, saved, _HOLD).items():
        setattr(hold, key, value)
    return hold


def _restore_weapon(melee: Melee, saved: Data) -> Weapon | None:
    """The saved weapon, or None if it left the scenario with its owner."""
    try:
        type = bring_in(melee, saved["name"])
    except ScenarioError:
        return None
    hands, unready, fired = read_back(melee, saved, _WEAPON).values()
    if type.two_handed and hands == MAIN_HAND:
        hands = BOTH_HANDS
    return type.one(hands, unready, min(fired, type.shots))
