"""Lasting effects and powers in progress as plain data. A power is known by its user and name."""

from collections.abc import Iterator

from tussle.close_combat.engine.state.conditions import CONDITIONS, FESTERING, Condition
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.lasting import FRESH, Casting, Kept, Lasting, PowerState
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.powers.records import Ending, Harming, Power
from tussle.close_combat.fields import (
    FIGHTER,
    FLAG,
    NUMBER,
    PLACE,
    WORD,
    WORDS,
    Storage,
    read_back,
    stored,
)
from tussle.core.ruleset import Data

_CONDITIONS = {each.key: each for each in CONDITIONS}
_FIGHTERS = Storage(
    lambda melee, fighters: [melee.names[each] for each in fighters],
    lambda melee, names: tuple(melee.names.index(e) for e in names or () if e in melee.names),
)
_WAITS = Storage(
    lambda _, waits: dict(waits),
    lambda _, saved: tuple((str(name), int(turns)) for name, turns in (saved or {}).items()),
)
_LASTING = dict.fromkeys(("turns", "amount", "effect", "times"), NUMBER)
_LASTING |= {"against": WORD, "by": FIGHTER}
_CASTING = dict.fromkeys(("points", "radius", "seconds", "score", "total"), NUMBER)
_CASTING |= {"target": FIGHTER, "at": PLACE, "held": FLAG}
_KEPT = dict.fromkeys(("points", "upkeep", "turns", "radius"), NUMBER)
_KEPT |= {"subjects": _FIGHTERS, "at": PLACE}
_SPENT = dict.fromkeys(("reserve_spent", "lent"), NUMBER)
_SPENT |= {"used": WORDS, "treated": WORDS, "recharging": _WAITS}


def saved_plainly(me: Fighter, condition: Condition) -> int | bool:
    """The turns left, or True. False if the condition is absent, or is saved as an effect."""
    records = me.records_of(condition)
    if not records:
        return me.has(condition)
    return len(records) == 1 and records[0].is_plain and (records[0].turns or True)


def dump(melee: Melee, me: Fighter) -> Data:
    """The keys that powers add to a fighter's saved state. False values may be omitted."""
    state, casting = me.power_state, me.power_state.casting
    return {
        "effects": [
            _dumped(melee, each, _LASTING)
            | {"condition": each.condition.key, "ending": each.ending.value}
            for each in me.lasting
            if not saved_plainly(me, each.condition)
        ],
        "casting": casting and _dumped(melee, casting, _CASTING),
        "kept": [_dumped(melee, each, _KEPT) for each in state.kept],
        **stored(melee, state, _SPENT),
    }


def _dumped(melee: Melee, record: Lasting | Casting | Kept, table: dict[str, Storage]) -> Data:
    return stored(melee, record, table) | ({"power": record.power.name} if record.power else {})


def restore(melee: Melee, me: Fighter, saved: Data) -> None:
    """Whatever came from a power that has since left the scenario is dropped."""
    for each in saved.get("effects", ()):
        if (lasting := _lasting(melee, each)) is not None:
            me.take_on(lasting)
    own = {power.name: power for power in me.sheet.powers}
    state, casting = PowerState(), saved.get("casting", {})
    if casting.get("power") in own:
        state.casting = _casting(melee, own[casting["power"]], casting)
    kept = [each for each in saved.get("kept", ()) if each["power"] in own]
    state.kept = tuple(_kept(melee, own[each["power"]], each) for each in kept)
    for key, value in read_back(melee, saved, _SPENT).items():
        setattr(state, key, value)
    me.power_state = FRESH if state == FRESH else state


def _powers_of(melee: Melee, user: Fighter) -> Iterator[Power]:
    """The user's own powers, and the follow-ups of his body and of every weapon in the fight."""
    yield from user.sheet.powers
    weapons = [attack for weapon in melee.settings.weapons.values() for attack in weapon.attacks]
    for attack in user.sheet.body_attacks + weapons:
        if attack.follow_up_power is not None:
            yield attack.follow_up_power


def _lasting(melee: Melee, saved: Data) -> Lasting | None:
    read = Lasting(_CONDITIONS[saved["condition"]], **read_back(melee, saved, _LASTING))
    powers = () if read.by == NOBODY else _powers_of(melee, melee.fighters[read.by])
    power = next((each for each in powers if each.name == saved.get("power")), None)
    if power is None:
        lasts = "power" not in saved or (read.turns and read.condition is not FESTERING)
        return Lasting(read.condition, read.turns, read.amount, read.against) if lasts else None
    if read.condition is FESTERING:
        if not isinstance(dict(enumerate(power.effects)).get(read.effect), Harming):
            return None
        read = read._replace(amount=min(read.amount, power.most_points))
    return read._replace(power=power, ending=Ending(saved["ending"]))


def _casting(melee: Melee, power: Power, saved: Data) -> Casting | None:
    read = read_back(melee, saved, _CASTING)
    points = min(max(read["points"], power.least_points), power.most_points)
    casting = Casting(power, points, read["radius"], read["target"], read["at"], read["seconds"])
    casting.held, casting.score, casting.total = read["held"], read["score"], read["total"]
    return None if power.roll is None or (casting.held and not power.is_held) else casting


def _kept(melee: Melee, power: Power, saved: Data) -> Kept:
    read = read_back(melee, saved, _KEPT)
    read["points"] = min(read["points"], power.most_points)
    return Kept(power, **read)
