"""Reading and spelling the use of a power, as in `cast fireball on Wes for 3 points`."""

import re

from tussle.close_combat.engine.powers.using import Attempt
from tussle.close_combat.engine.powers.verbs import DISMISS, USE, power_named
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.body import Location
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.hexes import NOWHERE, q_of, r_of
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.powers.records import Power, Target
from tussle.close_combat.words.aims import usual_part
from tussle.close_combat.words.line import TypedLine, split_place
from tussle.close_combat.words.vocabulary import (
    FILLERS,
    LOCATION_WORDS,
    VERB_WORDS,
    fighter_words,
    no_such_fighter,
    own_item_words,
    unshared,
)
from tussle.core.errors import AmbiguousActionError, InvalidActionError, TussleError
from tussle.core.spelling import fold, suggest

_VERBS = {word: verb for word, verb in VERB_WORDS.items() if verb in (USE, DISMISS)}
# These mean `use` when the name of a power follows them.
_LOOSE_VERBS = ("throw", "hurl", "toss", "drink", "shoot", "fire", "loose", "concentrate on")
_BREATHING = ("breathe", "breathe fire")
_HIMSELF = ("self", "myself", "himself", "herself", "itself", "me")
_SIZE = re.compile(
    r"(?:(?P<points>\d{1,6}) ?(?:points?|pts?|fp|fatigue|energy)"
    r"|level (?P<level>\d{1,6})|(?P<levels>\d{1,6}) levels?"
    r"|radius (?:of )?(?P<radius>\d{1,6}))\b"
)


def read_power(melee: Melee, me: Fighter, text: str, unnamed: Location) -> Action | None:
    """The action, or None if the words are not about a power. No target is filled in."""
    place, rest = split_place(text)
    line, powers = TypedLine(rest), _power_words(me)
    if not line.next_of([*_VERBS, *powers]):
        line.skip([fold(me.name), "i"])
    if line.rest.rstrip(".!") in ("concentrate", "concentrates"):
        return USE.resumed(me) if me.power_state.is_casting else None
    action = _verb_and_power(me, line, powers)
    if action is None:
        return None
    power = power_named(me, action.item)
    assert power is not None
    action.location, action.to = unnamed, place
    names = dict.fromkeys(_HIMSELF, me) | fighter_words(melee.fighters)
    while line.rest:
        if action.target == NOBODY and (subject := line.take(names)) is not None:
            action.target = subject.index
        elif size := line.take_match(_SIZE):
            _set_size(action, power, size)
        elif (part := line.take(LOCATION_WORDS)) is not None:
            action.location = part
        elif not line.skip(FILLERS):
            raise _not_understood(melee, action, line.rest)
    if action.target != NOBODY and action.to != NOWHERE:
        raise InvalidActionError("Name a fighter or a hex, but not both.")
    return action


def _power_words(me: Fighter) -> dict[str, Power]:
    """The fighter's powers by whole name, and by any last word that only one of them has."""
    whole = {fold(power.name): power for power in me.sheet.powers}
    lasts = unshared((name.rpartition(" ")[2], name) for name in whole)
    return {last: whole[name] for last, name in lasts.items()} | whole


def _verb_and_power(me: Fighter, line: TypedLine, powers: dict[str, Power]) -> Action | None:
    """A power's name is a verb too, unless it is also the name of another action or a weapon."""
    other = line.next_of([*VERB_WORDS, *own_item_words(me)])
    if len(line.next_of(powers)) > len(other) and (power := line.take(powers)) is not None:
        return USE.of(power)
    verb = line.take(_VERBS | {f"{word}s": verb for word, verb in _VERBS.items()})
    if verb is not None:
        if not line.next_of(powers):
            line.skip(("the", "a", "an", "his", "her", "its", "my"))
        if (power := line.take(powers)) is not None:
            return Action(verb).using(power.name)
        raise _no_such_power(me, line.rest)
    cones = [power for power in me.sheet.powers if power.target is Target.CONE]
    spits = any(attack.missile is not None for attack in me.sheet.body_attacks)
    if len(cones) == 1 and not spits and line.skip(_BREATHING):
        return USE.of(cones[0])
    if line.skip(_LOOSE_VERBS):
        line.skip(("the", "a"))
        no_weapon = len(line.next_of(powers)) > len(line.next_of(own_item_words(me)))
        if no_weapon and (power := line.take(powers)) is not None:
            return USE.of(power)
    return None


def _set_size(action: Action, power: Power, size: re.Match[str]) -> None:
    amount = int(size[size.lastgroup or 0])
    if not amount:
        raise InvalidActionError("Give a size of at least 1.")
    if size["radius"]:
        action.radius = amount
    else:
        action.points = amount * (1 if size["points"] else max(1, power.least_points))


def _no_such_power(me: Fighter, rest: str) -> InvalidActionError:
    names = [power.name for power in me.sheet.powers]
    if not names:
        return InvalidActionError(f"{me} has no powers. List them under `powers` in the scenario.")
    if not rest:
        return InvalidActionError(f"Say which power. Choose from: {', '.join(names)}.")
    guess = re.split(r" (?:on|at|for) ", rest)[0]
    return InvalidActionError(f"{me} has no power {guess[:40]!r}. {suggest(guess, names)}")


def _not_understood(melee: Melee, action: Action, rest: str) -> TussleError:
    word = rest.split()[0]
    if action.target == NOBODY and word.isalpha():
        return no_such_fighter(word, melee.names)
    return InvalidActionError(
        f"{rest[:40]!r} is not an option of a power. Write it like: on Wes, at 4,-1, for 3 points,"
        " or radius 2."
    )


def with_usual_target(melee: Melee, me: Fighter, action: Action) -> Action:
    """Fill in a missing target: the one that the casting began with, or else the only foe."""
    power = power_named(me, action.item)
    if action.verb is not USE or power is None or not action.is_unaimed:
        return action
    attempt = Attempt(melee, me, power, action)
    if attempt.begun is not None:
        action.target, action.to = attempt.begun.target, attempt.begun.at
    needs_a_foe = power.hostile and power.target is not Target.SELF and attempt.lands_now
    if action.is_unaimed and needs_a_foe:
        foes = [each for each in melee.fighters if each.team != me.team and each.active]
        if len(foes) > 1:
            choices = " or ".join(foe.name for foe in foes[:8])
            raise AmbiguousActionError(f"Say on whom to use {power}: {choices}.")
        action.target = foes[0].index if foes else NOBODY
    return action


def spell_power(melee: Melee, action: Action) -> str:
    words = [action.verb.name, action.item]
    if action.target != NOBODY:
        words += ["on", melee.names[action.target]]
    if action.to != NOWHERE:
        words.append(f"at {q_of(action.to)},{r_of(action.to)}")
    if action.location is not usual_part(melee, action):
        words += ["at", action.location.name]
    if action.radius:
        words.append(f"radius {action.radius}")
    if action.points:
        words.append(f"for {action.points} point{'s' * (action.points > 1)}")
    return " ".join(words)
