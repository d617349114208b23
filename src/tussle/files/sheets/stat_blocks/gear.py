"""What a character fights with and carries."""

from tussle.files.sheets.attacks import SheetAttack
from tussle.files.sheets.character import Character, Item
from tussle.files.sheets.origins import SheetFigure
from tussle.files.sheets.skills import SHIELD, SKILLS, UNARMED, WEAPON_SKILLS, stem
from tussle.files.sheets.stat_blocks.attacks import REACH, attacks_in
from tussle.files.sheets.stat_blocks.entries import BlockEntry
from tussle.files.sheets.stat_blocks.headings import Theme
from tussle.files.sheets.stat_blocks.matching import fullmatch, match, outside_brackets, search
from tussle.files.sheets.stat_blocks.passage import Passage
from tussle.files.sheets.stat_blocks.patterns import (
    DAMAGE,
    DAMAGE_LABEL,
    LETTER,
    PRICE,
    WEAPON_NAME,
    WEIGHT,
)
from tussle.files.sheets.stat_blocks.reading import BlockReading

TOTAL = rf"(?:grand )?totals?\b|(?:load|carried|weight(?: carried)?)\b|{WEIGHT}\.? (?:in )?total"
_COUNT = r"(?:(\d{1,3}) ?[x\xd7]? |an? |and )?"
_TIMES = r"(?<!\w)[x\xd7] ?(\d{1,3})\b"
_NAME_END = (
    rf"[:;(\[{{]|,(?! (?:small|medium|large)\b)|\. | - |{PRICE}|{WEIGHT}| [x\xd7] ?\d"
    r"| (?:dr|pd|db|lc|wgt|wt)[: ]*\d|$"
)


def name_of(entry: BlockEntry) -> tuple[Passage, int]:
    """The name of a piece of gear, and how many the character has."""
    counted = match(_COUNT, entry.text)
    words = entry.words[counted.end() :] if counted else entry.words
    end = search(_NAME_END, words.text)
    times = search(_TIMES, words.text)
    count = (counted and counted[1]) or (times and times[1]) or 1
    return words[: end.start() if end else None].strip(" .,-"), int(count)


def read_item(reading: BlockReading, entry: BlockEntry) -> None:
    """A piece of gear that has no damage of its own."""
    character = reading.character
    words, count = name_of(entry)
    name = words.text
    no_item = rf"{TOTAL}|subtotal|encumbrance|none$|(?:item|name) weight$"
    if not search(LETTER, name) or match(no_item, name):
        return
    reading.mark(entry.words[: entry.text.index(name) + len(name)])
    if (rated := fullmatch(r"(\D+?)[- ](\d\d)", name)) and stem(rated[1]) in SKILLS:
        name = rated[1]  # as in "Weapons: Broadsword-14"
        if reading.record(SheetFigure("skill", name), float(rated[2]), words):
            character.add_skill(name, float(rated[2]))
    kind = search(r"\(([^():\d]{3,30})[,;)]", entry.text)
    if kind and search(rf"{WEAPON_NAME}|{SHIELD}", kind[1]) and not search(WEAPON_NAME, name):
        reading.mark(entry.words.part(kind))
        name = kind[1].strip()  # as in "Widowmaker (broadsword)"
    elif kind and search(SHIELD, name) and fullmatch("small|medium|large", kind[1]):
        reading.mark(entry.words.part(kind))
        name = f"{kind[1]} {name}"
    if count > 1 and search(rf"(?:{WEAPON_NAME})$", singular := _singular(name)):
        name = singular
    if not _has(character, name):
        reading.record(SheetFigure("item", name), None, words)
    item = _item(character, name, entry)
    item.count = max(item.count, count)
    reading.take(_TIMES, entry.words)
    if search(SHIELD, name):
        _read_shield(reading, entry.words, item)


def _has(character: Character, name: str) -> bool:
    return any(_same(each.name, name) for each in character.items)


def _item(character: Character, name: str, entry: BlockEntry) -> Item:
    """The character's item of this name, which is added if there is none yet."""
    if not _has(character, name):
        character.items.append(Item(name, equipped=entry.theme is not Theme.STORED))
    return next(each for each in character.items if _same(each.name, name))


def _same(one: str, other: str) -> bool:
    return _singular(stem(one)) == _singular(stem(other))


def _singular(name: str) -> str:
    return name.replace("nives", "nife").removesuffix("s")


def _read_shield(reading: BlockReading, words: Passage, shield: Item) -> None:
    if bonus := reading.take(r"\bdb:? ?\+?(\d)|\+?(\d) db\b", words):
        group = 1 if bonus[1] else 2
        shield.defence_bonus = int(bonus[group])
        reading.keep("db", shield.defence_bonus, words.part(bonus, group))
    # The rules have a shield's PD by its size, and never break a shield.
    reading.take_all(r"\b(?:pd|dr|hp)(?:/hp)?:? ?[\d/]+", words)


def read_attacks(reading: BlockReading, entries: list[BlockEntry]) -> None:
    """Give each attack to the weapon, the shield or the body that makes it."""
    level: float | None = None  # of a choice of weapons: "Weapon (14): Axe (...), mace (...)"
    for entry in entries:
        attacks = list(attacks_in(reading, entry.words))
        if attacks and (attacks[0].level or match(r"[^(]*:", entry.text)):
            level = attacks[0].level if match(r"weapons? \(", entry.text) else None
        for attack in attacks:
            attack.level = attack.level or level
            figure = SheetFigure("attack", attacks[0].owner)
            reading.character.origins.setdefault(figure, reading.source.origin(entry.words))
            _give(reading.character, attack, entry)


def read_bestiary_damage(reading: BlockReading, entries: list[BlockEntry]) -> None:
    """A bestiary gives a beast's one attack among its scores, as "Damage" and "Reach"."""

    def stated(pattern: str) -> Passage | None:
        found = ((each.words, search(pattern, each.text)) for each in entries)
        return next((words.part(each) for words, each in found if each), None)

    if damage := stated(rf"\b(?:{DAMAGE_LABEL}):? ?{DAMAGE}(?:(?:,| or| ?/) ?{DAMAGE})*"):
        reach = stated(rf"\breach:? ?{REACH}")
        for attack in attacks_in(reading, Passage.join([damage, reach or ""], " ")):
            reading.character.add_attack(attack)
        reading.record(SheetFigure("attack", "Damage"), None, damage)


def _give(character: Character, attack: SheetAttack, entry: BlockEntry) -> None:
    name = attack.owner
    skills = {stem(skill) for skill, level in character.skills.items() if level == attack.level}
    if not attack.reach and "guns" in skills and search(r"\bpi", attack.damage):
        attack.ranged = True
    # A weapon may have a name of its own, with its kind in brackets.
    is_named = search(rf"\(.*(?:{WEAPON_NAME})", name)
    if search(SHIELD, name):
        _shield(character, name).attacks.append(attack)
    elif attack.level is None and search(r"\b(?:anyone|touch\w+|aura)\b", attack.notes):
        attack.unrolled = True
        character.natural.append(attack)
    elif is_named and not search(WEAPON_NAME, outside_brackets(name)):
        _item(character, name, entry).attacks.append(attack)
    elif entry.theme is not Theme.GEAR and _is_innate(attack, skills):
        character.natural.append(attack)
    elif entry.theme is Theme.STORED or _has(character, name):
        _item(character, name, entry).attacks.append(attack)
    else:
        character.add_attack(attack)
        if character.items and character.items[-1].name == name:
            character.items[-1].count = name_of(entry)[1]


def _shield(character: Character, attack_name: str) -> Item:
    """The shield that a bash is made with."""
    shield = next((each for each in character.items if search(SHIELD, each.name)), None)
    if shield is None:
        sized = match("(?:small|medium|large) shield|buckler", attack_name)
        shield = Item(sized[0] if sized else "shield", defence_bonus=character.printed.db or 0)
        character.items.append(shield)
        if not shield.defence_bonus and not sized:
            character.report.assumed("shield", "a small shield, since only its bash is given.")
    return shield


def _is_innate(attack: SheetAttack, skills: set[str]) -> bool:
    """Whether an attack with an unknown name is natural: no weapon skill has its level."""
    if search(WEAPON_NAME, attack.owner) or attack.shots or attack.bulk or not attack.level:
        return False
    bodily = {"innate attack"} if attack.ranged else set(UNARMED)
    return not attack.damage or bool(skills & bodily and not skills & WEAPON_SKILLS.keys())
