"""The GM's edits to a fighter's state."""

import re
from collections.abc import Iterator
from functools import partial

from tussle.close_combat.engine.mechanics.dropping import take_weapon
from tussle.close_combat.engine.mechanics.ending import judge_afresh
from tussle.close_combat.engine.mechanics.gripping import held_part, let_go
from tussle.close_combat.engine.mechanics.movement.relocating import relocate, set_posture
from tussle.close_combat.engine.mechanics.wounding.fates import is_past_saving, put_out
from tussle.close_combat.engine.mechanics.wounding.injury import cripple
from tussle.close_combat.engine.state import layers
from tussle.close_combat.engine.state.body import (
    CLASP,
    JAWS,
    LOCATIONS,
    MOST_ARMS,
    POSTURES,
    Location,
)
from tussle.close_combat.engine.state.conditions import (
    CONDITIONS,
    ENTANGLED,
    HELPING,
    MODIFIERS,
    SET_BY_GM,
    UNABLE,
)
from tussle.close_combat.engine.state.fighter import NOBODY, Fate, Fighter
from tussle.close_combat.engine.state.gear import Weapon
from tussle.close_combat.engine.state.hands import grip_words
from tussle.close_combat.engine.state.hexes import DIRECTIONS, NOWHERE, Arc, bearing, hex_at
from tussle.close_combat.engine.state.holds import get_on_top
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.turns import end_turn, open_turn, put_off_turn
from tussle.close_combat.fields import FIELDS, NOTHING, cell, listed
from tussle.close_combat.powers import editing as effects
from tussle.close_combat.scenario.holds import add_hold, free_limbs
from tussle.close_combat.scenario.placing import free_hex
from tussle.close_combat.scenario.setup import bring_in
from tussle.close_combat.scenario.starting import in_hands, set_rounds
from tussle.close_combat.scenario.values import short_direction
from tussle.core.errors import TussleError
from tussle.core.referee import Referee
from tussle.core.spelling import fold, lookup, meaning_of, whole_number
from tussle.core.views import EditableField, Imposed, Imposition

_CONDITIONS = {
    each.name.replace(" ", "_"): each for each in CONDITIONS if each.bits & SET_BY_GM.bits
}
_WORDED = {each.key: (each, each.wording) for each in FIELDS if each.wording}
_SURPRISES = ("none", "partial", "total")
_NUMBERS = {"one": 1, "two": 2, "both": 2} | {str(n): n for n in range(1, MOST_ARMS + 1)}
_QUIET = Referee()
_FIGHTING = "fighting"
_STATUSES = (_FIGHTING, *map(str, Fate))
_SIDES = {arc.value: arc for arc in Arc} | {"behind": Arc.REAR}
_HOLD = (
    r"(?P<on>.+?)(?: at (?P<location>.+?))?(?: with (?P<grip>[\w ]+?))?"
    r"(?: from (?:the )?(?P<from>\w+))?(?P<pin> pin(?:ned)?)?"
)


def fields(melee: Melee, fighter: int) -> list[EditableField]:
    return [field for field, _ in _editors(melee, melee.fighters[fighter])]


def _editors(melee: Melee, me: Fighter) -> Iterator[effects.Editor]:
    yield EditableField("hp", str(me.hp)), _set_hp
    yield _plain_editor(me, "fatigue", f"points lost, of {me.sheet.fp}")
    yield EditableField("status", str(me.fate or _FIGHTING), _STATUSES), _set_status
    yield EditableField("posture", me.posture.name, tuple(POSTURES)), _set_posture
    at = "" if me.at == NOWHERE else "{},{}".format(*cell(me.at))
    yield EditableField("at", at, hint="q,r"), _set_place
    yield EditableField("facing", DIRECTIONS[me.facing], DIRECTIONS), _set_facing
    yield EditableField("shock", str(me.pain + me.shock)), _set_shock
    yield from (effects.condition_editor(me, key, each) for key, each in _CONDITIONS.items())
    yield EditableField("surprise", me.surprise, _SURPRISES), _set_surprise
    holds = "; ".join(
        f"{hold.on} at {held_part(hold)} with {grip_words(hold)}"
        f" from {hold.side}{' pinned' if hold.pin else ''}"
        for hold in melee.holds
        if hold.by is me
    )
    example = "NAME at neck with one hand from rear pinned"
    yield EditableField("holds", holds or "none", hint=example), _set_holds
    others = ("nobody", *(name for name in melee.names if name != me.name))
    beneath = "nobody" if me.on_top_of == NOBODY else melee.names[me.on_top_of]
    yield EditableField("on_top_of", beneath, others), _set_on_top
    wielded, stowed = (", ".join(map(str, each)) or "none" for each in (me.wielded, me.stowed))
    yield EditableField("wields", wielded, hint="weapons, with commas between"), _set_wielded
    unready = max((weapon.unready for weapon in me.wielded), default=0)
    yield EditableField("unready", str(unready)), _set_unready
    if (gun := next((each for each in me.wielded if each.type.shots), None)) is not None:
        yield EditableField("rounds", str(gun.rounds)), partial(_set_rounds, gun)
    yield EditableField("carries", stowed, hint="weapons"), _set_stowed
    yield from (_plain_editor(me, key) for key in _WORDED if key != "fatigue")
    if lost := ", ".join(str(layers.dr_lost(me, position)) for position in me.sheet.ablative):
        yield EditableField("dr_lost", lost, hint=_ablative_names(me)), _set_lost_dr
    yield from effects.editors(melee, me)


def _plain_editor(me: Fighter, key: str, hint: str = "") -> effects.Editor:
    """The editor of a field that is in the table of plain fields."""
    field, wording = _WORDED[key]

    def set_to(melee: Melee, me: Fighter, value: str) -> None:
        setattr(me, field.attribute, wording.read(key, value))
        if key == "crippled":
            cripple(_QUIET, melee, me, me.crippled)
        elif key == "speed":
            me.heading = me.facing

    value = wording.write(getattr(me, field.attribute))
    return EditableField(key, value, hint=hint or wording.hint), set_to


def impositions() -> list[Imposition]:
    conditions = [
        Imposition(each.name, key, "Its ST" if each is ENTANGLED else "", lifted_by="no")
        for key, each in sorted(_CONDITIONS.items())
    ]
    modifiers = [Imposition(name, "modifier", "By how much", "modifiers") for name in MODIFIERS]
    return conditions + modifiers


def impose(melee: Melee, fighter: int, imposed: Imposed) -> None:
    known = {each.name: each for each in _CONDITIONS.values()} | MODIFIERS
    condition = meaning_of(imposed.name, known, "condition or modifier")
    effects.lay_on(melee, melee.fighters[fighter], condition, imposed.amount, imposed.seconds)
    _settle(melee)


def edit(melee: Melee, fighter: int, key: str, value: str) -> None:
    me = melee.fighters[fighter]
    editors = {field.key: (field.value, set_to) for field, set_to in _editors(melee, me)}
    current, set_to = meaning_of(key, editors, "field")
    # A field's text omits details, such as a choke, which setting it again would lose.
    if value != current:
        set_to(melee, me, value)
        _settle(melee)


def _settle(melee: Melee) -> None:
    """An edit can end the fight, reopen it, or cost the actor his turn."""
    judge_afresh(melee)
    actor = melee.fighters[melee.actor]
    if melee.ready and (not actor.active or actor.has(UNABLE)):
        end_turn(_QUIET, melee, struggled=False)


def give_turn(melee: Melee, fighter: int) -> None:
    me = melee.fighters[fighter]
    if melee.ending:
        raise TussleError("The fight is over. Undo, or set a fighter's status, to go on.")
    hindrances = [each.name for each in me.each_of(UNABLE) if each is not HELPING]
    if not me.active or hindrances:
        why = me.fate or hindrances[0]
        raise TussleError(
            f"{me} is {why}, and cannot act. Pick another fighter, or end that with `set`."
        )
    if melee.ready and melee.actor == me.index:
        return
    put_off_turn(melee, melee.fighters[melee.actor])
    melee.actor = me.index
    melee.slot = melee.sequence.index(me.index)
    me.lose(HELPING)
    open_turn(melee, me)


def _set_status(melee: Melee, me: Fighter, value: str) -> None:
    status = lookup(value, _STATUSES, "status")
    if me.at == NOWHERE:
        melee.place(me, free_hex(melee, me.team))
    if status == _FIGHTING:
        if is_past_saving(me):
            raise TussleError(f"Nobody lives at {me.hp} hit points. Set {me}'s hp first.")
        me.fate, me.binding = None, 0
    else:
        put_out(_QUIET, melee, me, Fate(status))


def _set_place(melee: Melee, me: Fighter, value: str) -> None:
    place = re.fullmatch(r"[(\[]?\s*(-?\d{1,4})\s*[, ]\s*(-?\d{1,4})\s*[)\]]?", value.strip())
    if place is None:
        raise TussleError(f"{value[:40]!r} is not a hex. Give q and r, like 2,-1.")
    to = hex_at(int(place[1]), int(place[2]))
    relocate(
        _QUIET, melee, me, to, me.facing if me.at == NOWHERE else bearing(me.at, to, me.facing)
    )
    melee.entered = False


def _set_holds(melee: Melee, me: Fighter, value: str) -> None:
    let_go(_QUIET, melee, me)
    for words in map(fold, value.split(";")):
        said = re.fullmatch(_HOLD, words[:200])
        if said is None or words in NOTHING:
            continue
        on = _named(melee, said["on"])
        parts: dict[str, Location | Weapon] = dict(LOCATIONS)
        parts |= {each.name: each for each in reversed(on.wielded) if each.name not in LOCATIONS}
        held = meaning_of(said["location"] or "torso", parts, "location")
        if isinstance(held, Location) and on.sheet.lacks(held):
            raise TussleError(f"{on} has no {held}. Name another part.")
        side = meaning_of(said["from"] or "front", _SIDES, "side")
        if said["pin"]:
            let_go(_QUIET, melee, on)
        add_hold(melee, me, on, _grip(melee, me, said["grip"]), held, side, bool(said["pin"]))


def _grip(melee: Melee, me: Fighter, words: str | None) -> int:
    """The limbs that words like `one hand` or `coils and jaws` name, or else all that are free."""
    if words is None:
        return free_limbs(melee, me, None)
    named = {"jaws": JAWS} | ({me.sheet.clasp: CLASP} if me.sheet.grips & CLASP else {})
    grip = 0
    for limbs in words.split(" and "):
        count = _NUMBERS.get(limbs.partition(" ")[0])
        if count is not None:
            grip |= free_limbs(melee, me, count)
        elif limbs == me.sheet.clasp and limbs not in named:
            grip |= free_limbs(melee, me, None)
        elif limbs in named:
            grip |= named[limbs]
        else:
            choices = ", ".join(["one hand", "both hands", *named])
            raise TussleError(f"{me} cannot hold with {limbs[:40]!r}. Choose from: {choices}.")
    return grip


def _set_wielded(melee: Melee, me: Fighter, value: str) -> None:
    named = _weapons(melee, value, me.wielded + me.stowed)
    placed = in_hands(me, [weapon.type for weapon in named])
    for weapon in me.wielded:
        take_weapon(_QUIET, melee, me, weapon)
    me.wielded = tuple(each.taken_in(to.hands) for each, to in zip(named, placed, strict=True))


def _weapons(melee: Melee, value: str, own: tuple[Weapon, ...]) -> list[Weapon]:
    """The weapons that the text names. Any that the fighter already has keep their rounds."""
    spare = [weapon.put_down() for weapon in own]
    weapons = []
    for name in listed(value, melee.settings.weapons):
        type = bring_in(melee, name)
        weapon = next((each for each in spare if each.type is type), type.one())
        if weapon in spare:
            spare.remove(weapon)
        weapons.append(weapon)
    return weapons


def _ablative_names(me: Fighter) -> str:
    return ", ".join(me.sheet.armour[position].name for position in me.sheet.ablative)


def _set_lost_dr(melee: Melee, me: Fighter, value: str) -> None:
    ablative, lost = me.sheet.ablative, [whole_number("dr_lost", each) for each in value.split(",")]
    if len(lost) != len(ablative):
        names = _ablative_names(me)
        raise TussleError(f"Give one number for each ablative layer, with commas between: {names}.")
    for (position, dr), points in zip(ablative.items(), lost, strict=True):
        layers.set_dr_lost(me, position, min(points, dr))


def _set_unready(melee: Melee, me: Fighter, value: str) -> None:
    turns = whole_number("unready", value)
    if not me.wielded:
        raise TussleError(f"{me} has no weapon in hand to be unready. Set wields first.")
    me.wielded = tuple(weapon.needing(turns) for weapon in me.wielded)


def _set_rounds(weapon: Weapon, melee: Melee, me: Fighter, value: str) -> None:
    left = whole_number("rounds", value)
    if left > weapon.type.shots:
        raise TussleError(f"{me} has no weapon in hand that holds {left} rounds.")
    set_rounds(me, weapon.type, left)


def _named(melee: Melee, name: str) -> Fighter:
    return melee.fighters[melee.names.index(lookup(name, melee.names, "fighter"))]


def _set_hp(melee: Melee, me: Fighter, value: str) -> None:
    me.hp = whole_number("hp", value, least=-1_000_000)


def _set_shock(melee: Melee, me: Fighter, value: str) -> None:
    shock, acting = whole_number("shock", value), melee.ready and melee.actor == me.index
    me.shock, me.pain = (shock, 0) if acting else (0, shock)


def _set_posture(melee: Melee, me: Fighter, value: str) -> None:
    set_posture(_QUIET, melee, me, meaning_of(value, POSTURES, "posture"))


def _set_facing(melee: Melee, me: Fighter, value: str) -> None:
    me.facing = DIRECTIONS.index(lookup(str(short_direction(value)), DIRECTIONS, "facing"))


def _set_on_top(melee: Melee, me: Fighter, value: str) -> None:
    me.on_top_of = NOBODY
    if fold(value) not in NOTHING:
        get_on_top(me, _named(melee, value))


def _set_stowed(melee: Melee, me: Fighter, value: str) -> None:
    me.stowed = tuple(_weapons(melee, value, me.stowed + me.wielded))


def _set_surprise(melee: Melee, me: Fighter, value: str) -> None:
    me.set_surprise(lookup(value, _SURPRISES, "surprise"))
