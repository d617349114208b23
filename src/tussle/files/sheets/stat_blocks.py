"""Typed stat blocks of the third and fourth editions: people and beasts, one or several."""

import re
from collections.abc import Container

from tussle.files.limits import MAX_BLOCK, check_count
from tussle.files.sheets.character import (
    ATTRIBUTES,
    Attack,
    Character,
    Item,
    Trait,
    relative_level,
)
from tussle.files.sheets.layout import (
    DAMAGE,
    LABELS,
    RANGE,
    blocks_of,
    search,
    sections_of,
    stat,
    tidied,
    title_in,
)
from tussle.files.sheets.skills import SKILLS, UNARMED, skill_key, stem
from tussle.files.sheets.values import NUMBER, POUNDS_IN, number, pounds

_UNLISTED_TRAITS = (
    r"(?i)\b(?:combat reflexes|high pain threshold|toughness|(?:strong|weak) will|hooves)"
    r"(?: ?\+? ?\d\b)?"
)
_UNIT = r"(?:(?:lb|pound|kg|kilo|kilogram|ton|tonne|oz|stone)s?\b|#)"
_WORDS = r"(?<![^\W\d])[^\W\d](?:[^\W\d]|[ '/!]|-(?=[^\W\d])){0,40}"


def is_stat_block(text: str) -> bool:
    text = tidied(text)
    return sum(bool(search(stat(key), text)) for key in ATTRIBUTES) >= 2


def read_stat_blocks(text: str) -> list[Character]:
    blocks = blocks_of(tidied(text))
    check_count(max(map(len, blocks)), MAX_BLOCK, "characters in one stat block")
    return [_read_block(block) for block in blocks]


def _read_block(block: str) -> Character:
    sections = sections_of(block)
    stats = sections["stats"]
    first = search(stat("st"), block)
    head = block[: first.start()] if first else block
    titles = [
        title_in(line)
        for line in sorted(head.split("\n"), key=lambda line: line[:5].lower() != "name:")
    ]
    character = Character("stat block", next(filter(None, titles), "").rstrip("."))

    def read(key: str, text: str = stats) -> float | None:
        found = search(stat(key), text)
        return _middle(character, key, found[1], found[2]) if found and found[1] else None

    for key in ATTRIBUTES:
        text = stats if search(stat(key), stats) else block
        text = _without_height(text) if key == "ht" else text
        if search(stat(key), text):
            character.scores[key] = read(key, text)
    character.hp, character.load = read("hp"), read("load", block)
    character.speed, character.move = read("speed"), read("move")
    size = search(rf"\b(?:{LABELS['size']}):?\s?([+-]?\d+)", stats)
    character.size = (number(size[1]) or 0) if size else 0
    character.edition = _edition(block, character.speed, read("dodge"))
    if character.edition == 3:
        character.hexes = read("hexes")
        _read_beast(character, stats)
    character.source = f"{'third' if character.edition == 3 else 'fourth'}-edition stat block"
    # What has no heading of its own falls under whichever came before it.
    loose = "\n".join([stats, sections["other"], sections["traits"]])
    _read_weight(character, head, loose, block)
    _read_listed_skills(character, sections["skills"])
    _read_loose_skills(character, loose, UNARMED if sections["skills"] else SKILLS)
    character.techniques = [name for name, _ in _levels(character, sections["techniques"])]
    traits = sections["traits"] or "\n".join(re.findall(_UNLISTED_TRAITS, stats))
    character.traits = [Trait.named(each) for each in _entries(traits)]
    _read_protection(character, stats + "\n" + sections["gear"], traits)
    _read_attacks(character, block)
    _read_gear(character, sections["gear"])
    return character


def _without_height(text: str) -> str:
    """Ht is a height if it has a unit, or if it stands above the scores and HT among them."""
    text = re.sub(r"""(?i)\bht[:.]? ?\d[\d.]* ?(?:'|"|ft\b|cm\b|m\b)""", "", text)
    scores = text[found.start() :] if (found := search(stat("st"), text)) else ""
    return scores if search(stat("ht"), scores) else text


def _middle(character: Character, key: str, low: str, high: str | None) -> float:
    least, most = number(low) or 0, number(high) or 0
    if most <= least:
        return least
    middle = (least + most) / 2
    character.notes[key] = f"Assumed: the middle of {low}-{high} for {key}."
    return middle


def _edition(block: str, speed: float | None, dodge: float | None) -> int:
    if search(r"\bpd ?[:/\d]|(?:speed|move) ?/ ?dodge|\bmaneuvers:|\bht:? ?[\d-]+/\d", block):
        return 3
    fourth = search(r"\b(?:fp|per|sm|bl|basic lift):?\s[-+\dn]|\btechniques:|\btraits:", block)
    return 4 if fourth or (speed and dodge and dodge >= int(speed) + 3) else 3


def _read_beast(character: Character, stats: str) -> None:
    """The bestiaries' pairs: HT and hit points, Speed and Dodge."""
    if found := search(rf"\bht:?\s?[\d-]+ ?[/:] ?{RANGE}", stats):
        character.hp = _middle(character, "hp", found[1], found[2])
    if found := search(rf"(?:speed|move) ?/ ?dodge:?\s?{RANGE}#? ?/ ?(\d+)", stats):
        character.move = _middle(character, "move", found[1], found[2])
        character.dodge = number(found[3])


def _read_weight(character: Character, head: str, stats: str, block: str) -> None:
    """His own weight, and not his gear's or his Basic Lift: labelled, or beside his height."""
    labelled = (
        r"(?<!total )(?<!gear )\b(?:wt|weight|weighs|weighing|mass)\b[.:= ]*\s?(?:about |up to )?"
    )
    height = (
        r"""\d'[ \d]*"?|\d ?(?:cm|m|ft\.?|in(?:ches|\.)?|hex(?:es)?\)?)|\btall|\bsm:? ?[+-]?\d+"""
    )
    beside = rf"(?:{height})[,;. ]+(?:and )?"
    if stones := search(rf"{labelled}(\d\d?) ?(?-i:st|stone)\b ?(\d?\d?)", stats):
        character.weight = int(stones[1]) * POUNDS_IN["stone"] + int(stones[2] or 0)
        return
    found = (
        search(rf"{labelled}{RANGE}\+? ?({_UNIT})?", stats)
        or search(rf"(?<!bl )(?<!lift )(?<![\d,.]){RANGE} ?({_UNIT})", head)
        or search(rf"{beside}{RANGE} ?({_UNIT})", block)
        or search(rf"; {RANGE} ?({_UNIT})\.?(?:;|$)", stats)
    )
    if found:
        middle = _middle(character, "weight", found[1], found[2])
        character.weight = middle * (pounds(f"1 {found[3] or 'lb'}") or 0)


def _unwrapped(text: str) -> str:
    """Text in which a line of a list that breaks off in mid-name is joined to the next."""
    lines = text.split("\n")
    broken = (line[-1:].isalpha() and re.search(r"[;,]|-\d", line) for line in lines)
    return "".join(line + (" " if cut else "\n") for line, cut in zip(lines, broken, strict=True))


def _entries(text: str) -> list[str]:
    """The items of a list, which semicolons divide, or commas if there are none."""
    flowing = _unwrapped(text)
    marks = ";" if ";" in flowing else ","
    entries = re.findall(rf"(?:\([^()\n]*\)|[^{marks}\n])+", flowing)
    return [entry for each in entries if (entry := each.strip(" ."))]


def _levels(character: Character, text: str) -> list[tuple[str, float | None]]:
    """Each name in a list of skills, and its level however that is written."""
    text = re.sub(r"\[[^\[\]\n]*\]|\{[^{}\n]*\}|(?i:/TL ?\d*\^?)", " ", text)
    text = re.sub(r"(?m)(?<=[^\W\d]|[:)])\n(?=\d+$)", " ", _unwrapped(text))
    text = re.sub(r"(?i)\b(?:dx|iq|ht|will|per|[pm])/(?:vh|[eah])\b", "", text)
    entry = (
        rf"(?P<name>{_WORDS}?)(?P<asides>(?: ?\([^()\n]*\))*+)"
        r"(?:[ :-]+(?P<relative>(?:st|dx|iq|ht|will|per)(?: ?[+-] ?\d\d?)?)\b)?"
        r"(?:[ :=@.-]*+(?P<level>\d\d?)(?![\w/]|[+-]\d)|[ -]*+(?=[;,.\n]|$))"
    )
    levels = []
    for found in re.finditer(entry, text, re.IGNORECASE):
        asides = re.findall(r"\(([^()]*)\)", found["asides"])
        specialties = [each for each in asides if not search(r"^(vh|[eah]|)$|\d|^dx$", each)]
        level = number(found["level"])
        for aside in (found["relative"] or "", *asides):
            stated = number(aside) if aside.isdecimal() else None
            level = level or relative_level(character.scores, aside) or stated
        name = found["name"].strip() + "".join(f" ({each})" for each in specialties[:1])
        levels.append((re.sub(r"(?i)^(?:and|or) | at$", "", name), level))
    return levels


def _read_listed_skills(character: Character, text: str) -> None:
    """Under a heading, every entry is a skill."""
    for name, level in _levels(character, text):
        if (level and level > 3) or stem(name) in UNARMED:
            character.learn(name, level)


def _read_loose_skills(character: Character, text: str, wanted: Container[str]) -> None:
    """Elsewhere, a skill is known by its name and a level."""
    text = re.sub(r"(?im)\bparr(?:y|ies)\b[^;\n]*", "", text)
    for key in LABELS:
        text = re.sub(stat(key), ";", text, flags=re.IGNORECASE)
    listed = {skill_key(name) for name, level in character.skills.items() if level}
    for name, level in _levels(character, text):
        if level and level > 3 and stem(key := skill_key(name)) in wanted and key not in listed:
            character.learn(name, level)


def _read_protection(character: Character, text: str, traits: str) -> None:
    if shield := search(r"\b(?:(?:small|medium|large) shield|buckler(?![ )]*[-:]? ?\d))", text):
        character.items.append(Item(shield[0]))
    # A shield's PD goes with the shield.
    text = re.sub(r"(?i)(?:shield|buckler) ?(?:\([^()\n]*\)|[,:]? ?pd:? ?\d)", "", text)
    if pair := search(r"\bpd ?/ ?dr:?\s?(\d+)[#\d-]* ?/ ?(\d+)", text):
        pd, dr = pair[1], pair[2]
    else:
        found = search(r"\bpd:?\s?(\d+)", text)
        pd = found[1] if found else ""
        found = search(r"\bdr:?\s?(\d+(?:/\d+)?)", text) or search(
            r"(?<!toughness \()\b(?:dr|damage resistance) (\d+)(?! \((?:against|vs))", traits
        )
        dr = found[1] if found else "0"
    tough = search(r"toughness(?: ?\(?(?:dr|\+)? ?(\d))?", traits)
    character.pd = int(number(pd) or 0)
    character.protect_all(f"{dr}+{tough[1] or 1}" if tough and not pair else dr)
    if character.pd or any(character.dr.values()):
        character.notes["dr"] = "Assumed: the block's one figure for armour covers the whole body."


def _read_attacks(character: Character, block: str) -> None:
    """Such as "Kick (11): 1d+1 crushing. Reach C, 1." and "Large knife, 1d cut, 1d-1 imp"."""
    attack = (
        rf"(?P<name>{_WORDS}?)(?: ?[(-](?P<level>\d\d?)\)?)?[ :,(]+(?:(?:thrust|swing) (?=\d))?"
        rf"(?P<damage>{DAMAGE}(?:(?:[,;/ ]|or|and)+{DAMAGE}){{0,4}})"
        r"(?:[^\n]{0,60}?\breach:? ?(?P<reach>[c\d][c\d, *-]*))?"
    )
    for line in block.split("\n"):
        if not search(DAMAGE, line):
            continue
        # In "Knife (Reach C, 1d imp)", the words before the damage are not the weapon's name.
        text = re.sub(rf"(?i)(?<=[(/]) ?reach [c\d][c\d,*-]*, (?={DAMAGE})", "", line)
        ranged = bool(search(r"\branged?\b|\bacc\b", line))
        for found in re.finditer(attack, text, re.IGNORECASE):
            for damage in re.findall(DAMAGE, found["damage"], re.IGNORECASE):
                level = number(found["level"])
                mode = Attack("", damage, found["reach"] or "", level=level, ranged=ranged)
                character.arm(found["name"].strip(), mode)


def _read_gear(character: Character, text: str) -> None:
    known = {stem(item.name) for item in character.items}
    for entry in _entries(text):
        name = re.match(_WORDS, entry)
        if name and stem(name[0]) not in known and not search(DAMAGE, entry):
            character.items.append(Item(name[0].strip()))
    if character.load is None:
        total = search(rf"\btotals?\b.{{0,40}}?\d ?{_UNIT}", text)
        weight = rf"(?<![\d,.]){NUMBER} ?{_UNIT}"
        weights = re.findall(weight, total[0] if total else text, re.IGNORECASE)
        character.load = sum(pounds(each) or 0 for each in weights) or None
