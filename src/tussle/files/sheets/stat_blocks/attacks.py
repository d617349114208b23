"""An entry that gives an attack, such as "Kick (11): 1d+1 crushing. Reach C, 1."."""

import re
from collections.abc import Iterator
from dataclasses import replace
from re import Match

from tussle.files.sheets.attacks import HARM, SheetAttack
from tussle.files.sheets.skills import WEAPON_SKILLS, stem
from tussle.files.sheets.stat_blocks.matching import (
    find_all,
    fullmatch,
    hidden,
    match,
    outside_brackets,
    search,
)
from tussle.files.sheets.stat_blocks.passage import Passage
from tussle.files.sheets.stat_blocks.patterns import (
    DAMAGE,
    DAMAGE_LABEL,
    DICE,
    LETTER,
    MISSILE_NAME,
    MODE,
    PRICE,
    WEAPON_LABEL,
    WEIGHT,
    is_prose,
)
from tussle.files.sheets.stat_blocks.reading import BlockReading
from tussle.files.sheets.values import NUMBER, number

REACH = r"[c\d]\d?(?: ?[,-] ?\d\d?(?![\dd#]|\.\d| ?(?:lb|kg)))*\*?(?![a-z])"
_RANGE_LABEL = r"(?:reach ?/ ?)?range(?: ?/ ?reach)?:? ?"
_FIGURES = {
    "reach": rf"(?:reach|rch):? ?({REACH})",
    "accuracy": r"acc(?:uracy)?:? ?\+?(\d+(?:\+\d+)?)",
    "range": rf"{_RANGE_LABEL}([x\xd7]?{NUMBER}(?: ?/ ?[x\xd7]?{NUMBER})?)(?: ?(?:yards|yds?)\b)?",
    "rate": r"(?:rof|rate of fire):? ?(\d+(?:[x\xd7]\d+)?)",
    "shots": r"shots:? ?((?:t\b|[\d+]+)(?: ?\(\d+i?\))?)",
    "bulk": r"bulk:? ?(-?\d+)",
    "snap_shot": r"(?:ss|snap shot):? ?(\d+)",
    "recoil": r"(?:rcl|recoil):? ?-?(\d+)",
}
# A table may have one column for both, and no missile's range is as short as a reach.
_REACH_AS_RANGE = rf"\b{_RANGE_LABEL}(?=[c1-3](?![\d/]|[.,]\d\d|\.\d))({REACH})"
_HALF_AND_MOST = rf"(?:1/2|\xbd) ?d(?:am)?:? ?({NUMBER})[,; ]+max:? ?({NUMBER})"
_LEVEL = (
    r"\b(?:skill(?: level)?|level|lvl|to hit|attack):? ?"
    r"(?:([^\W\d][\w/ ()]{0,30}?)[- ]\(?)?(\d\d?)\b\)?(?!d)"
)
_UNUSED = (
    r"\b(?:parry|block|(?:min |(?<![a-z]{4} ))st|lc|malf):? ?(?:[-+]?\d+[uf]?|no\b)"
    rf"|\b(?:{DAMAGE_LABEL})(?::|(?= {DICE}))"
)
_FOLLOW_UP = (
    r"(?:follow.?up|linked|plus|(?<=[a-z]{2})(?<!thr)(?<!sw)(?<!thrust)(?<!swing) ?\+)[ :]*"
    rf"(?:follow.?up[ :]*)?\d[\dd+-]* ?(?:points? )?(?:\(\d+\) )?{HARM}"
)
# A number after a name is a level, unless it may be the model of a gun, as in Glock 17.
_NO_MODEL = "|".join(f"(?<={kind} )" for kind in ("pistol", "revolver", "rifle", "musket", "bow"))
_AFTER_SKILL = "|".join(rf"(?<=\({skill} )" for skill in WEAPON_SKILLS)
_BARE_LEVEL = (
    rf"(?:{_AFTER_SKILL})\d\d[,;)]|(?:{_NO_MODEL})1\d[:,]? \(?{DAMAGE}|(?:\d\d|[5-9])"
    rf"(?::(?!.*\bpi)|,? \(?(?:(?:{MODE}) )?{DAMAGE}(?<! pi)(?!.*\b(?:rof|shots|rcl|pi)))"
)
# A name ends at its level, or at its first figure.
_NAME_END = (
    r":| ?[(\[](?P<level>\d\d?)(?: or \d+)?[)\]]"
    rf"|(?<=[^\W\d]|\))(?: ?[-@] ?| at | (?={_BARE_LEVEL}))(?P<hyphened>\d\d?)\b(?!d)"
    rf"|[ ,(]+(?:(?:{WEAPON_LABEL}|{DAMAGE_LABEL}|parry|lc|wt|wgt|weight)\b[: ]*+[-\dct]"
    rf"|(?:skill|{DAMAGE_LABEL}|usage):|{PRICE}|{WEIGHT}|(?:(?:{MODE})[:, ]+)?{DAMAGE})"
    rf"|[,;(] ?(?:{MODE})\b| ?\((?:min )?st:? ?\d+[,;]"
)
_LEVEL_AFTER_NAME = r"^[: ]*[(\[]?(?:[-@]|at)? ?(\d\d?)(?: or \d+)?[)\]]?(?=[:,;]| (?!dice|die|lb))"
_THROWN = (
    r"javelin|spear|knife|knives|dagger|axe\b|hatchet|shuriken|dart|rock|stone\b|boulder|grenade"
    r"|throw|boomerang|harpoon|bolas|chakram|tomahawk|\bnet\b"
)
_CONNECTIVE = rf"(?:\W|\b(?:or|and|for|at|with|{MODE})\b)*+"


def attacks_in(reading: BlockReading, words: Passage) -> Iterator[SheetAttack]:
    """Each way to attack that an entry gives. Words that say more go into the attack's notes."""
    if label := reading.take("^name: ?", words):
        words = words[label.end() :]
    end = search(rf"^(?=(?:{DAMAGE_LABEL})\b|{DAMAGE})|{_NAME_END}", words.text)
    name = words[: end.start() if end else None].replace(r"^(?:(?:and|or|an?|\d+ ?x?) )+")
    name = name.strip(" ,-").replace(r" [x\xd7] ?\d\d?$")  # a count is no part of the name
    rest = words[end.start() :] if end else Passage()
    level = number(end["level"] or end["hyphened"]) if end else None
    if level and "(" in outside_brackets(name.text):
        name = Passage.join([name, ")"])  # as in "Gladius (Shortsword-14)"
    if rated := reading.take(_LEVEL_AFTER_NAME, rest):
        level = level or number(rated[1])
        rest = rest[rated.end() :]
    if fullmatch(r"weapons?|attacks?|melee|ranged", name.text) and (
        inner := match(rf"[: ]*({LETTER}+[ \w]*?)(?= ?\(| {DAMAGE})", rest.text)
    ):
        reading.mark(name)
        name, rest = rest.part(inner, 1), rest[inner.end() :]
    modes = _modes(rest.text, level)
    if not modes and level is None:
        return
    reading.mark(words[: len(words) - len(rest)] if not is_prose(name.text) else name)
    shared = SheetAttack("", "", level=level)
    if (aside := search(r"\(([^()]+)\)$", name.text)) and stem(aside[1]) in WEAPON_SKILLS:
        shared.skill = aside[1]
    own = _own_words(rest, modes)
    _read_figures(reading, own, shared)
    ways = [_way(reading, own, shared, modes, position) for position in range(len(modes))]
    follow_up = reading.take(_FOLLOW_UP + r"(?: ?\([^()]*\))?", rest)
    remarks = [each.text for each in reading.leftovers(rest)]
    if follow_up:
        amount = re.sub(r"(?i)^\D+|points? ", "", follow_up[0])
        remarks.insert(0, f"Follow-up {amount}")
    notes = ". ".join(remarks)
    if any(way.mode.startswith("Throw") for way in ways):
        ways = [way if way.mode.startswith("Throw") else _in_hand(way) for way in ways]
    thrown = fullmatch(r"thrown (.+)|(.+?),? \(?thrown\)?", name.text)
    owners = (thrown[1] or thrown[2]) if thrown else name.text or "Damage"
    for owner in re.split(r"(?i) or ", owners):
        for way in ways or [shared]:
            attack = replace(way, owner=owner, notes=notes, mode="Thrown" if thrown else way.mode)
            yield from _by_type(_in_hand_or_thrown(attack))


def _modes(text: str, level: float | None) -> list[Match[str]]:
    """Each damage that is a way to attack, and not a figure in some remark."""
    text = hidden(_FOLLOW_UP, text, " ")
    found = list(find_all(DAMAGE, text))
    untyped = rf"(?:^[: ]*|\b(?:{DAMAGE_LABEL}):? ?)(?=\d){DICE}"
    if not found and (bare := search(untyped, text)):
        found = list(re.compile(DICE, re.IGNORECASE).finditer(text, bare.start(), bare.end()))
    figures = "|".join([*_FIGURES.values(), _LEVEL, _UNUSED, _HALF_AND_MOST, PRICE, WEIGHT])
    modes: list[Match[str]] = []
    for each in found:
        between = hidden(figures, text[modes[-1].end() if modes else 0 : each.start()], " ")
        if modes and not fullmatch(_CONNECTIVE, hidden(r"skill: ?[\w/]+", between, " ")):
            break
        if not modes and level is None and is_prose(between):
            break
        if "=" in between and modes:
            modes.pop()  # as in "sw+1 cut = 2d cut"
        modes.append(each)
    return modes


def _own_words(words: Passage, modes: list[Match[str]]) -> Passage:
    """The words about this weapon. A range that follows something else's damage is cut off."""
    start = modes[-1].end() if modes else len(words)
    tail = outside_brackets(hidden(_FOLLOW_UP, words.text, " "))[start:]
    other = search(rf"{DAMAGE}(?=[,;. ]+(?:acc|range)\b)", tail)
    return words[: start + other.start()] if other else words


def _read_figures(reading: BlockReading, words: Passage, attack: SheetAttack) -> None:
    """Give an attack the first figure of each kind that the words have."""

    def take(pattern: str) -> Match[str] | None:
        return reading.take(pattern, words)

    has_no_reach = not search(r"\b(?:acc|rof|shots|reach:? ?[c\d])", words.text)
    if has_no_reach and (near := take(_REACH_AS_RANGE)):
        attack.reach, words = near[1], words.replace(_REACH_AS_RANGE, " ")
    for key, pattern in _FIGURES.items():
        if stated := take(rf"\b{pattern}"):
            setattr(attack, key, stated[1])
            attack.ranged |= key != "reach"
    if ranges := take(_HALF_AND_MOST):
        attack.range = f"{ranges[1]}/{ranges[2]}"
    elif attack.accuracy and not attack.range and (bare := take(rf"(?<=, ){NUMBER}/{NUMBER}")):
        attack.range = bare[0]
    if usage := take(r"\busage: ([^,;]{1,30})"):
        attack.mode = usage[1]
    if stated := take(r"\bparry:? ?([-+]?\d+[uf]?|no\b)"):
        attack.take_parry(stated[1])
    if rated := take(_LEVEL) or (not attack.level and take(r"(?<=[a-z]) \(()(\d\d)\)$")):
        attack.skill, attack.level = (rated[1] or "").strip(), number(rated[2])
    elif skill := take(r"\bskill: ?([^\W\d][\w/-]*(?: [\w/-]+\b(?!:))?(?: \([^()]*\))?)"):
        attack.skill = skill[1]
    attack.ranged |= bool(take(r"\branged\b") or ranges)
    reading.take_all(_UNUSED, words)


def _way(
    reading: BlockReading,
    words: Passage,
    shared: SheetAttack,
    modes: list[Match[str]],
    position: int,
) -> SheetAttack:
    """One damage of an entry. The figures that follow it replace the entry's first ones."""
    found = modes[position]
    damage = re.sub(r"(?i) ?(?:dice|die)\b", "d", words.part(found).text)
    attack = replace(shared, damage=re.sub(rf"(?i)/(?={HARM})(?<![a-z]/)", " ", damage))
    reading.mark(words.part(found))
    end = modes[position + 1].start() if position + 1 < len(modes) else len(words)
    after = words[found.end() : end]
    if len(modes) > 1:
        _read_figures(reading, after, attack)
    if bare := reading.take(r"^ (c(?:[,-] ?\d)?)\b(?!\w)", after):
        attack.reach = bare[1]
    before = words[modes[position - 1].end() if position else 0 : found.start()]
    for side, pattern in ((before, rf"\b({MODE})\b(?![+-])"), (after, rf"^ ?\(({MODE})\)")):
        if named := reading.take(pattern, side):
            attack.mode = {"sw": "Swing", "thr": "Thrust"}.get(named[1].lower(), named[1].title())
    return attack


def _in_hand_or_thrown(attack: SheetAttack) -> list[SheetAttack]:
    """An entry with both a reach and a range is a hand weapon that can also be thrown."""
    if attack.mode.startswith("Throw"):
        return [replace(attack, mode="Thrown", ranged=True, reach="")]
    if not attack.reach and search(MISSILE_NAME, attack.owner):
        attack.ranged |= not search("whip|butt|bayonet|elbow|bash", attack.owner)
    throwable = attack.ranged and search(rf"^(?!.*(?:launch|gun)).*(?:{_THROWN})", attack.owner)
    throws = [replace(attack, mode="Thrown", reach="")] if throwable else []
    if attack.ranged and attack.reach:
        at_range = [replace(each, level=None, skill="") for each in throws]
        return [_in_hand(attack), *(at_range or [replace(attack, reach="")])]
    return throws or [attack]


def _in_hand(attack: SheetAttack) -> SheetAttack:
    """The attack without the figures of a missile."""
    kept = SheetAttack(attack.mode, attack.damage, attack.reach, attack.skill, attack.level)
    return replace(kept, owner=attack.owner, notes=attack.notes)


def _by_type(attacks: list[SheetAttack]) -> Iterator[SheetAttack]:
    """An attack for each type of damage, since "1d+1 cut or imp" is two attacks."""
    for attack in attacks:
        if types := search(rf"{HARM}(?:(?: or | ?/ ?){HARM})+", attack.damage):
            for harm in find_all(HARM, types[0]):
                yield replace(attack, damage=attack.damage.replace(types[0], harm[0]))
        else:
            yield attack
