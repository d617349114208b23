"""The GM's edits to conditions, modifiers and spent powers."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from tussle.close_combat.engine.powers.keeping import succumb
from tussle.close_combat.engine.state.conditions import (
    DR_CHANGED,
    ENTANGLED,
    INJURY_CHANGED,
    MODIFIERS,
    Condition,
)
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.lasting import Lasting
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.fields import NOTHING, listed
from tussle.close_combat.powers.showing import describe, detailed_effects
from tussle.close_combat.scenario.notation import harm_named
from tussle.close_combat.scenario.powers.forms import LONGEST, parse_seconds, standard_word
from tussle.close_combat.scenario.powers.uses import counted_powers
from tussle.core.errors import TussleError
from tussle.core.referee import YES_OR_NO, Referee
from tussle.core.spelling import fold, lookup, meaning_of, truth, whole_number
from tussle.core.views import EditableField

_EXAMPLE = "DX -2 for 10 s"
_AMOUNT = r"[+-] ?\d{1,4}"
_MODIFIER = re.compile(
    rf"(?:(?P<stat>[a-z ]+?) ?(?P<amount>{_AMOUNT})|(?P<first>{_AMOUNT}) (?:to )?(?P<last>.+?))"
    r"(?: (?:against |vs\.? )?(?P<against>[a-z][a-z +-]*?))??(?:,? (?P<time>(?:for |\d).*))?"
)
_BINDING = re.compile(r"(?:by |with )?st ?(\d{1,4}),? ?(.*)")

# A field as it stands, and the function that sets it from typed text.
Editor = tuple[EditableField, Callable[[Melee, Fighter, str], None]]


def editors(melee: Melee, me: Fighter) -> Iterator[Editor]:
    """Setting `modifier` adds one. `effects` lists them all, so that any can be taken off."""
    yield EditableField("modifier", "", hint=_EXAMPLE), _add_modifiers
    if effects := [describe(melee, me, each) for each in detailed_effects(me)]:
        yield EditableField("effects", "; ".join(effects)), _set_effects
    if counted_powers(me):
        used = ", ".join(f"{name} {count}" for name, count in Counter(me.power_state.used).items())
        hint = "powers, each with the uses spent"
        yield EditableField("used", used or "none", hint=hint), _set_used
    if me.sheet.reserve:
        yield EditableField("reserve_spent", str(me.power_state.reserve_spent)), _set_reserve_spent


def condition_editor(me: Fighter, key: str, condition: Condition) -> Editor:
    time = f"{turns} s" if (turns := me.turns_left(condition)) else ""
    value, hint = time or "yes", "yes, no, or like 10 s"
    if condition is ENTANGLED:
        st = max((each.amount for each in me.records_of(condition)), default=0)
        value, hint = f"ST {st} for {time}" if time else f"ST {st}", "no, or like ST 15 for 10 s"
    field = EditableField(key, value if me.has(condition) else "no", hint=hint)
    return field, partial(_set_condition, condition)


def _set_condition(condition: Condition, melee: Melee, me: Fighter, value: str) -> None:
    """Read yes, no, or a time such as "3 seconds". For a binding, its ST comes first."""
    words = _plain(value)
    if truth(words) is False:
        me.lose(condition)
    elif condition is ENTANGLED:
        if (said := _BINDING.fullmatch(words)) is None or not int(said[1]):
            raise TussleError("Give the ST of the bonds and any time, like: ST 15 for 10 s.")
        lay_on(melee, me, condition, int(said[1]), _seconds(said[2]) if said[2] else 0)
    elif re.match(r"for |-?[1-9]", words):
        lay_on(melee, me, condition, seconds=_seconds(words))
    else:
        lookup("yes" if truth(words) else value, YES_OR_NO, "answer")
        lay_on(melee, me, condition)


def lay_on(
    melee: Melee,
    me: Fighter,
    condition: Condition,
    amount: int = 0,
    seconds: int = 0,
    against: str = "",
) -> None:
    """Give a fighter a condition or a modifier. With no `seconds`, it lasts until it is lifted."""
    if condition in MODIFIERS.values():
        me.take_on(Lasting(condition, seconds, amount, _against(me, condition, against)))
        return
    if condition is not ENTANGLED:
        me.gain(condition, seconds)
    elif amount > 0:
        me.lose(condition)
        me.take_on(Lasting(condition, seconds, amount))
    else:
        raise TussleError("Give the bonds a ST of 1 or more.", ("amount",))
    succumb(Referee(), melee, me, condition)


def _against(me: Fighter, condition: Condition, word: str) -> str:
    """The one weapon, or type of damage, that a modifier is for."""
    if condition is INJURY_CHANGED:
        return lookup(word or str(me.chief_weapon()), map(str, me.wielded), "weapon in hand")
    if not word:
        return ""
    if (harm := harm_named(word)) is None or condition is not DR_CHANGED:
        raise TussleError(f"Leave out {word!r}: only DR can be against one type of damage.")
    return harm.value


def _plain(words: str) -> str:
    """Unlike `fold`, this keeps a minus sign."""
    return " ".join(re.sub("[\u2013\u2212]", "-", words).lower().split())[:200]


def _seconds(words: str) -> int:
    seconds = parse_seconds(words.removeprefix("for "))
    if not isinstance(seconds, int) or not 0 < seconds <= LONGEST:
        raise TussleError(f"{words[:40]!r} is not a time. Give one like 10 seconds, or 2 minutes.")
    return seconds


def _add_modifier(melee: Melee, me: Fighter, words: str) -> None:
    """Read `DX -2 for 10 s`, `+2 to hit` or `DR +3 against burning`."""
    said = _MODIFIER.fullmatch(_plain(words))
    amount = int((said["amount"] or said["first"]).replace(" ", "")) if said else 0
    if said is None or not amount:
        raise TussleError(f"{words.strip()[:40]!r} is not a modifier. Write it like: {_EXAMPLE}.")
    stat, against = said["stat"] or said["last"], said["against"] or ""
    if fold(f"{stat} {against}") in ("being hit", "be hit"):
        stat, against = "being hit", ""
    condition = meaning_of(str(standard_word(stat)), MODIFIERS, "modifier")
    lay_on(melee, me, condition, amount, _seconds(said["time"]) if said["time"] else 0, against)


def _add_modifiers(melee: Melee, me: Fighter, value: str) -> None:
    for words in value.split(";"):
        if fold(words) not in NOTHING:
            _add_modifier(melee, me, words)


def _set_effects(melee: Melee, me: Fighter, value: str) -> None:
    """Keep the effects whose words are unchanged. Any other words are a new modifier."""
    wanted = [words.strip() for words in value.split(";")]
    now = {each: describe(melee, me, each) for each in detailed_effects(me)}
    me.shed([each for each, words in now.items() if words not in wanted])
    _add_modifiers(melee, me, ";".join(words for words in wanted if words not in now.values()))


def _set_used(melee: Melee, me: Fighter, value: str) -> None:
    counted = counted_powers(me)
    used: list[str] = []
    for words in listed(value, counted):
        said = re.fullmatch(r"(.+?)(?: (\d{1,4}))?", words.strip(), re.DOTALL)
        assert said is not None
        whole = fold(words) in map(fold, counted)
        name = lookup(words if whole else said[1], counted, "power with uses called")
        used += [name] * min(1 if whole else int(said[2] or 1), counted[name])
    me.revise_powers().used = tuple(sorted(used))


def _set_reserve_spent(melee: Melee, me: Fighter, value: str) -> None:
    spent = min(whole_number("reserve_spent", value), me.sheet.reserve)
    me.revise_powers().reserve_spent = spent
