"""Reading an action from what the GM types."""

import re
from collections.abc import Mapping

from tussle.close_combat.engine.grappling.breaking_free import BREAK_FREE
from tussle.close_combat.engine.grappling.foes_weapons import AtWeapon
from tussle.close_combat.engine.grappling.grapples import GRAPPLE
from tussle.close_combat.engine.grappling.pins import PIN
from tussle.close_combat.engine.grappling.pulling_off import PULL_OFF
from tussle.close_combat.engine.grappling.takedowns import TAKEDOWN, THROW
from tussle.close_combat.engine.grappling.weapon_grabs import GRAB_WEAPON
from tussle.close_combat.engine.manoeuvres.idling import DEFEND
from tussle.close_combat.engine.manoeuvres.moving import FACE
from tussle.close_combat.engine.manoeuvres.readying import PICK_UP
from tussle.close_combat.engine.powers.verbs import BURST_BONDS
from tussle.close_combat.engine.state.action import (
    ALL_OUT,
    ALL_OUT_OPTIONS,
    DECEPTIVE,
    MANNERS,
    ON_THE_MOVE,
    ONE_HAND,
    RAPID,
    Action,
    Verb,
)
from tussle.close_combat.engine.state.body import LOCATIONS, TORSO, Location
from tussle.close_combat.engine.state.conditions import ENTANGLED, INCREASED_DEFENCES
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.hexes import DIRECTIONS, NOWHERE
from tussle.close_combat.engine.state.holds import is_held
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.striking.attacks import ATTACK, THROW_WEAPON
from tussle.close_combat.engine.striking.waiting import WAIT
from tussle.close_combat.engine.verbs import VERBS
from tussle.close_combat.words.aims import usual_part
from tussle.close_combat.words.line import TypedLine, split_place
from tussle.close_combat.words.phrasing import verb_first
from tussle.close_combat.words.powers import read_power, with_usual_target
from tussle.close_combat.words.vocabulary import (
    AT_LOCATIONS,
    BONDS,
    DECEPTION,
    DEFENCES,
    FILLERS,
    IMPLIED,
    LOCATION_WORDS,
    MANNER_WORDS,
    MODES,
    SHORTHAND,
    VERB_WORDS,
    WHOLE_GRIPS,
    direction_words,
    fighter_words,
    item_words,
    no_such_fighter,
    own_item_words,
    shots_words,
    wielded_words,
)
from tussle.core.errors import AmbiguousActionError, InvalidActionError
from tussle.core.spelling import suggest, unknown

_ON_THE_MOVE = re.compile(r"\b(move|run)\b", re.IGNORECASE)
_LONGEST = 400
_VERBS_AND_SHORTHAND = {name: (name, "") for name in VERB_WORDS} | SHORTHAND


def parse(melee: Melee, text: str) -> Action:
    me = melee.fighters[melee.actor]
    action = with_usual_target(melee, me, _read(melee, me, text))
    if action.verb is BREAK_FREE and me.has(ENTANGLED) and not is_held(melee, me):
        return Action(BURST_BONDS)
    if action.verb.targeted and action.target == NOBODY:
        action.target = _obvious_target(melee, me, action.verb).index
    if action.item and isinstance(action.verb, AtWeapon):
        action.item = _read(melee, me, text, melee.fighters[action.target]).item
    if (aimed := usual_part(melee, action)) is not TORSO:
        action.location = _read(melee, me, text, unnamed=aimed).location
    if action.helpers == (NOBODY,):
        verb = TAKEDOWN if action.verb is TAKEDOWN else PIN
        action.helpers = verb.together(melee, me, melee.fighters[action.target]).helpers
    return action


def parse_priority(melee: Melee, me: Fighter, text: str) -> Action:
    """Read an action whose target tactics will choose."""
    action = _read(melee, me, text)
    if action.helpers == (NOBODY,):
        raise InvalidActionError("Name the helpers, or use the tactics 'subdue'.")
    return action


def _read(
    melee: Melee, me: Fighter, text: str, foe: Fighter | None = None, unnamed: Location = TORSO
) -> Action:
    """Read an action. With a `foe`, a word such as `knife` in a grab means that foe's knife."""
    if len(text) > _LONGEST:
        raise InvalidActionError(f"An action is at most {_LONGEST} characters. Say less.")
    if (with_a_power := read_power(melee, me, text, unnamed)) is not None:
        return with_a_power
    words = _line(me, text)
    verb = _verb(me, words)
    may_run = ON_THE_MOVE in verb.manners or verb is THROW  # which may mean a thrown weapon
    goes = "place" in verb.takes or (may_run and _ON_THE_MOVE.search(text))
    place, rest = split_place(text) if goes else (NOWHERE, text)
    if place != NOWHERE:
        words = _line(me, rest)
        _verb(me, words)
    names = fighter_words(melee.fighters)
    items = item_words(melee, me, own_first=verb is not PICK_UP and verb is not PULL_OFF)
    if verb is THROW and _throws_a_weapon(words.rest, names, items):
        verb = THROW_WEAPON
    if verb is GRAPPLE or isinstance(verb, AtWeapon):
        theirs = wielded_words(
            [foe] if foe else [each for each in melee.fighters if each is not me]
        )
        items |= theirs
        words.rest = _without_possessives(words.rest, names)
        if verb is GRAPPLE and _names_a_weapon(words.rest, names, theirs):
            verb = GRAB_WEAPON
    action = Action(verb, location=unnamed)
    action.to = place
    items = items if "item" in verb.takes else {}
    while words.rest:
        name = words.next_of(names) if verb.targeted and action.target == NOBODY else ""
        if name and len(name) >= len(words.next_of(items)):
            action.target = names[name].index
            words.take(names)
        elif words.skip(IMPLIED.get(verb.name, ())):
            pass
        elif verb in (WAIT, DEFEND) and words.skip([*names, *own_item_words(me)]):
            pass  # the foe and the weapon are chosen when the moment comes
        elif not _option(me, action, words, names, items) and not words.skip(FILLERS):
            raise _not_understood(melee, action, words.rest, items)
    if action.has(ALL_OUT_OPTIONS):
        action.manner &= ~ALL_OUT
    return action


def _without_possessives(rest: str, names: Mapping[str, Fighter]) -> str:
    """`Wes's dagger` is read as `Wes dagger`."""
    return re.sub(r"'s\b", lambda s: "" if rest[: s.start()].endswith((*names,)) else s[0], rest)


def _names_a_weapon(rest: str, names: Mapping[str, Fighter], weapons: Mapping[str, str]) -> bool:
    """Whether a grab names a weapon, as in `grab Wes by the dagger`, and not a body part."""
    words = TypedLine(rest)
    while words.take(names) or words.skip(FILLERS):
        pass
    return len(words.next_of(weapons)) > len(words.next_of(LOCATION_WORDS))


def _line(me: Fighter, text: str) -> TypedLine:
    """The line with its verb in front. The name of a natural attack is a verb as it stands."""
    words, own = TypedLine(text), own_item_words(me)
    natural = own.get(words.next_of(own)) in me.sheet.natural
    return words if natural else TypedLine(verb_first(text, me.name))


def _throws_a_weapon(rest: str, names: Mapping[str, Fighter], items: Mapping[str, str]) -> bool:
    """Whether this is like `throw dagger at Wes`, and not the judo `throw Wes`."""
    words = TypedLine(rest)
    name = words.next_of(names)
    if name and len(name) >= len(words.next_of(items)):
        words.take(names)
        return words.next_of(["with"]) != ""
    while words.skip(FILLERS):
        pass
    return words.next_of(items) != "" or "at" in rest.split()


def _verb(me: Fighter, words: TypedLine) -> Verb:
    """A natural attack is a verb too, as in `claw Wes`."""
    said = words.rest
    meant = words.take(_VERBS_AND_SHORTHAND)
    if meant is not None:
        words.rest = f"{words.rest} {meant[1]}".strip()
        return VERB_WORDS[meant[0]]
    own = own_item_words(me)
    if own.get(words.next_of(own)) in me.sheet.natural:
        return ATTACK
    if not said:
        raise InvalidActionError("Say an action: a verb, a target, then options.")
    first = said.split()[0]
    begins_one = any(name.startswith(f"{first} ") for name in VERB_WORDS)
    guess = " ".join(said.split()[:2]) if begins_one else first
    raise unknown(InvalidActionError, guess, [verb.name for verb in VERBS], "action")


def _option(
    me: Fighter,
    action: Action,
    words: TypedLine,
    names: Mapping[str, Fighter],
    items: Mapping[str, str],
) -> bool:
    verb = action.verb
    aims = "location" in verb.takes or "part" in verb.takes
    manners = {word: manner for word, manner in MANNER_WORDS.items() if manner in verb.manners}
    if ONE_HAND in verb.manners:
        manners |= WHOLE_GRIPS
    if "shots" in verb.takes and (shots := words.take(shots_words(words.rest))):
        action.shots = shots  # before manners, since twice can be either
    elif DECEPTIVE in verb.manners and (said := words.take_match(DECEPTION)):
        action.deceiving(int(said[1] or 1))
    elif "defence" in verb.takes and (defence := words.take(DEFENCES)):
        action.mode = defence
    elif (manner := words.take(manners)) is not None:
        action.manner |= manner
    elif aims and (aimed := words.take(AT_LOCATIONS)) is not None:
        action.location = aimed  # before items, since a knee can be either
    elif not action.item and (item := words.take(items)):
        action.item = item
    elif "mode" in verb.takes and (mode := words.take(MODES)):
        action.mode = mode
    elif "bonds" in verb.takes and (bonds := words.take(BONDS)):
        action.item = bonds
    elif "grip" in verb.takes and (grip := words.take(LOCATION_WORDS)) is not None:
        action.item = grip.name
    elif aims and words.after_with and (limb := words.next_of(LOCATION_WORDS)):
        raise InvalidActionError(
            f"The rules pick the limb that strikes, so leave out 'with {limb}'."
            f" To aim there, say 'at {limb}'."
        )
    elif aims and (location := words.take(LOCATION_WORDS)) is not None:
        action.location = location
    elif {"direction", "facing"} & {*verb.takes} and (
        way := words.take(direction_words(me, names, turns=verb is FACE))
    ) is not None:
        action.direction = way
    elif "helpers" in verb.takes and words.skip(["together"]):
        action.helpers = (NOBODY,)
    elif "helpers" in verb.takes and (helper := words.take(names)) is not None:
        action.helpers = tuple(sorted({*action.helpers, helper.index} - {NOBODY}))
    elif RAPID in verb.manners and action.second_target == NOBODY and (foe := words.take(names)):
        action.second_target = foe.index
    else:
        return False
    return True


def _not_understood(
    melee: Melee, action: Action, rest: str, items: Mapping[str, str]
) -> InvalidActionError | AmbiguousActionError:
    verb, word = action.verb, rest.split()[0]
    if verb.targeted and action.target == NOBODY:
        return no_such_fighter(word, melee.names)
    lacks = melee.settings.edition.manoeuvres.lacks
    known = [
        words for manner, words in MANNERS.items() if manner in verb.manners and not manner & lacks
    ]
    for option, words in {
        "location": [*LOCATIONS],
        "part": [*LOCATIONS],
        "grip": [*LOCATIONS],
        "shots": ["2 shots", "3 shots"],
        "bonds": [*BONDS],
        "item": [*items.values()],
        "mode": [*MODES],
        "defence": [*INCREASED_DEFENCES],
        "helpers": [*melee.names, "together"],
        "direction": [*DIRECTIONS],
        "facing": [*DIRECTIONS],
        "place": ["to 2,-1"],
    }.items():
        known += words if option in verb.takes else []
    cure = suggest(word, known) or "It takes no options."
    return InvalidActionError(f"{rest[:40]!r} is not an option of {verb.name!r}. {cure}")


def _obvious_target(melee: Melee, me: Fighter, verb: Verb) -> Fighter:
    if (usual := verb.usual_target(melee, me)) is not None:
        return usual
    others = [each for each in melee.fighters if each.team != me.team]
    foes = [each for each in others if each.active] or others
    if not foes:
        raise InvalidActionError(f"{me} has no foe. Name a target for {verb.name!r}.")
    near = [foe for foe in foes if foe.at == me.at] or foes
    if len(near) > 1:
        choices = " or ".join(foe.name for foe in near[:8])
        raise AmbiguousActionError(f"Say whom to {verb.name}: {choices}.")
    return near[0]
