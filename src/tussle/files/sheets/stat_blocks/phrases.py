"""What a phrase of a block is, and whether it goes on with the entry before it."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from tussle.files.sheets.attacks import HARM
from tussle.files.sheets.skills import SHIELD, SKILLS, skill_key, stem
from tussle.files.sheets.stat_blocks.headings import Theme
from tussle.files.sheets.stat_blocks.labelled import keys_in, starts_with_figure
from tussle.files.sheets.stat_blocks.matching import (
    find_all,
    fullmatch,
    hidden,
    match,
    outside_brackets,
    search,
)
from tussle.files.sheets.stat_blocks.outline import Section
from tussle.files.sheets.stat_blocks.patterns import (
    ARMOUR_NAME,
    BASIC_DAMAGE,
    DAMAGE,
    DAMAGE_LABEL,
    DICE,
    HEIGHT,
    LETTER,
    MODE,
    PART,
    PERSONAL,
    POINTS,
    PRICE,
    RATED,
    WEAPON_LABEL,
    WEAPON_NAME,
    WEIGHT,
    is_prose,
)


class PhraseKind(Enum):
    SCORES = auto()  # the character's own figures, with DR and weight
    SKILL = auto()
    TECHNIQUE = auto()
    SPELL = auto()
    TRAIT = auto()
    ATTACK = auto()
    ITEM = auto()
    PROSE = auto()
    UNKNOWN = auto()


class Phrase(NamedTuple):
    """Words between two marks of punctuation."""

    start: int
    end: int
    text: str
    mark: str  # the punctuation before the words


COMMA = r",(?!\d{3}\b)(?<!\d,(?=\d))"
BREAK = (
    rf";|{COMMA}"
    r"|(?<!\bvs)(?<!\bp)(?<!\bpp)(?<!\bwt)(?<!\bht)(?<!\bapprox)\.(?= |$)"
    # With no punctuation at all, a new entry starts at a name that has a level.
    rf"|(?:(?<=[\d~])|(?<=\d c)|(?<=ing c)) (?!{HARM}|[cd]-|(?:st|dx|iq|ht|per|will|thr|sw)\b)"
    rf"(?={LETTER}{{3,}}~*(?:-\d\d?\b| ~{{3,4}}:)|(?:{'|'.join(SKILLS)})[ -]\d\d?\b)"
)
# The traits that are known for what they are without a heading over them.
KNOWN_TRAIT = (
    r"(?:combat reflexes|(?:high|low) pain threshold|toughness|(?:strong|weak) will|hooves|berserk"
    r"|hard to (?:kill|subdue)|extra (?:attack|arms|legs)|ambidexterity|peripheral vision|quadruped"
    r"|constriction attack|injury tolerance|no (?:fine manipulators|brain|vitals|neck|legs)"
    r"|sharp (?:teeth|claws|beak)|(?:lifting|striking|arm) st|enhanced (?:move|dodge|parry|block)"
    r"|regeneration|vermiform|unliving|homogenous|diffuse|weapon master|trained by a master"
    r"|vulnerability|damage reduction|insubstantial(?:ity)?|nictitating membrane)\b"
)
_VARIETY = r"(?:very )?fine|cheap|good|balanced|silver(?:ed)?|\.\d\w*|\d[\w.]*mm\b.{0,12}|\d+g"
_SIZE = r"(?:small|medium|large|light|heavy)(?:$| ?[$(\d])"
_ARMOUR_FIGURE = r"\b(?:dr|pd)(?: ?/ ?dr)?[:= ]*\d"
_GEAR = rf"{ARMOUR_NAME}|{_ARMOUR_FIGURE}|{SHIELD}|{WEAPON_NAME}"
_OTHER_SCORE = (
    rf"^(?:about |~)?{WEIGHT}|^\d[\d,.]* ?- ?{WEIGHT}|{HEIGHT}|^(?:speed|move) ?/ ?dodge|^reach\b"
)
_SKILL_AND_LEVEL = rf"(?:\([\d/]+\) |and )?({LETTER}[^\d:]*?(?:/tl\d+[^\d:]*?)?)([- :@]+)\d\d?\b"
_DR_BY_PART = rf"(?:and )?(?:\d+(?:/\d+)?\*?(?: \(|$| (?:on|vs|against|{PART})\b)|{PART}\b)"
_OF_A_THING = (
    rf"(?:min )?st\b|etc\b|parry|block|wt|wgt|weight|cost|lc\b"
    rf"|{PRICE}|{WEIGHT}|{POINTS}|\W*(?:[\d/,-]+\*?$|[\dc]\b(?! {LETTER}{{3}}))"
)
_OF_AN_ITEM = rf"(?:dr|pd|db|hp|ht|locations?|covers)(?![a-z])|(?:and )?{PART}$|{_SIZE}"
NATURAL_DR = r"(?:natural |total )?(?:dr|pd|damage resistance|passive defen[cs]e)\b"


def phrases_in(text: str, breaks: str = BREAK) -> Iterator[Phrase]:
    start, mark = 0, "."
    for found in find_all(f"{breaks}|$", outside_brackets(text)):
        words = text[start : found.start()]
        if words.strip():
            first = start + len(words) - len(words.lstrip())
            yield Phrase(first, start + len(words.rstrip()), words.strip(), mark)
        start, mark = found.end(), found[0]


def is_attack(text: str) -> bool:
    labelled = rf"\b(?:{DAMAGE_LABEL})\b:? ?(?=\d){DICE}"
    rated = rf"^[^:;]{{1,60}}{RATED}:"
    return bool(search(rf"{DAMAGE}|{labelled}|{rated}", hidden(BASIC_DAMAGE, text)))


def kind_of(text: str, theme: Theme) -> PhraseKind:
    """What a phrase that starts an entry is."""
    head = text.partition(":")[0]
    if head != text and search(rf"{RATED}$", head) and not (is_prose(head) or any(keys_in(head))):
        if not fullmatch(rf"{PART} ?{RATED}: ?(?:dr ?)?[\d/*]+", text):
            return PhraseKind.ATTACK
    damage = search(DAMAGE, text)
    if is_prose(text[: damage.start()] if damage else text):
        named = theme in (Theme.GEAR, Theme.STORED) and not is_prose(head) and head != text
        return PhraseKind.ITEM if named else PhraseKind.PROSE
    if theme is Theme.GENERAL and starts_with_figure(text):
        return PhraseKind.SCORES
    if match(rf"{NATURAL_DR}|{PART}\b[ ~]*:? ?(?:dr|pd|\d|$)", outside_brackets(text)):
        has_figure = search(r"\d", text) or theme is Theme.ARMOUR
        return PhraseKind.SCORES if has_figure else PhraseKind.UNKNOWN
    if match(r"(?:basic )?(?:(?:damage|dmg)\b|(?:thr|thrust|sw|swing):? \d)", text):
        return PhraseKind.SCORES if theme is Theme.GENERAL else PhraseKind.ATTACK
    if is_attack(text):
        return PhraseKind.ATTACK
    if head != text and search(rf"(?:{WEAPON_NAME}|shield)$", head):
        return PhraseKind.ITEM  # as in "Longbow: ST 11"
    if theme not in (Theme.GENERAL, Theme.ATTACKS):
        return PhraseKind.ITEM
    if match(KNOWN_TRAIT, text):
        return PhraseKind.TRAIT
    if _is_skill(text):
        return PhraseKind.SKILL
    if any(keys_in(text)) or search(_OTHER_SCORE, text):
        return PhraseKind.SCORES
    bare = outside_brackets(text)
    short = len(bare.replace("~", "").split()) <= 6 and not match("no ", text)
    return PhraseKind.ITEM if short and search(_GEAR, text) else PhraseKind.UNKNOWN


def _is_skill(text: str) -> bool:
    """Under no heading, a skill is known by its hyphen, or else by its name."""
    found = match(_SKILL_AND_LEVEL, text)
    if not found or search(rf"{_ARMOUR_FIGURE}|{WEIGHT}|\bdb\b", text):
        return False
    return found[2] == "-" or stem(skill_key(re.sub(r"(?i) (dx|iq)\b.*", "", found[1]))) in SKILLS


def belongs_to(kind: PhraseKind, entry: str, phrase: Phrase, section: Section) -> bool:
    """Whether a phrase goes on with the entry before it."""
    text, general = phrase.text, section.theme is Theme.GENERAL
    if kind is PhraseKind.PROSE:
        return phrase.mark != "." and not (section.theme is Theme.GEAR and phrase.mark == ";")
    if kind is PhraseKind.SCORES:
        return _continues_scores(entry, text)
    if kind is PhraseKind.SKILL:  # as in "Bite-14, 1d cut"
        figure = rf"(?:(?:{MODE}|{DAMAGE_LABEL}):? )?{DAMAGE}|(?:reach|acc|range):? ?[\dc]"
        return phrase.mark != "." and bool(match(figure, text))
    if kind not in (PhraseKind.ATTACK, PhraseKind.ITEM, PhraseKind.UNKNOWN):
        return False
    another = match(rf"(?:{MODE}) (?!{DAMAGE_LABEL}|{DAMAGE}|{WEAPON_LABEL}){LETTER}", text)
    of_a_weapon = rf"(?:or |and |with )?(?:(?:{WEAPON_LABEL}|{MODE})\b|{DAMAGE})|(?:{_VARIETY})\b"
    if match(rf"{of_a_weapon}|(?:{DAMAGE_LABEL})\b(?!:? ?{BASIC_DAMAGE})", text) and not another:
        return True
    if kind is PhraseKind.UNKNOWN:
        return False
    if set(keys_in(text)) & PERSONAL and starts_with_figure(text) and not is_prose(text):
        return kind is PhraseKind.ITEM and not general
    continues = _continues_attack if kind is PhraseKind.ATTACK else _continues_item
    return continues(entry, phrase, section)


def _continues_scores(entry: str, text: str) -> bool:
    """More figures of DR, or the second half of "1d, 2d" or of "Reach C, 1"."""
    is_dr, has_dr = match(_ARMOUR_FIGURE, text), search(rf"{_ARMOUR_FIGURE}|\bdr:", entry)
    if (has_dr and (is_dr or match(_DR_BY_PART, text))) or (is_dr and match(rf"{PART}\b", entry)):
        return True
    return bool(match(r"sw(?:ing)?\b|\d\d?(?:d|\*?$)", text) and search(rf"{DICE}|reach", entry))


def _continues_attack(entry: str, phrase: Phrase, section: Section) -> bool:
    """An attack with a level in brackets, or in a bullet, goes on until something else starts."""
    text, general = phrase.text, section.theme is Theme.GENERAL
    if match(_OF_A_THING, text):
        return True
    starts = kind_of(text, section.theme)
    if not search(rf"{RATED}:", entry) and not section.one_item:
        return starts is PhraseKind.PROSE
    listed = general and phrase.mark != "," and starts in (PhraseKind.SKILL, PhraseKind.TRAIT)
    another = starts is PhraseKind.ATTACK and (search(DAMAGE, entry) or search(rf"{RATED}:", text))
    own_dr = general and match(_ARMOUR_FIGURE, text)
    titled = phrase.mark == "." and match(r"(?!notes?:)[^\W\d][\w' -]{2,30}: ", text)
    return not (listed or another or own_dr or titled)


def _continues_item(entry: str, phrase: Phrase, section: Section) -> bool:
    text = phrase.text
    if section.theme is Theme.GENERAL and phrase.mark == ".":
        return False
    if match(f"{_OF_A_THING}|{_OF_AN_ITEM}", text):
        return not fullmatch(rf"\d+ ?x? (?!lb|kg|oz|pound){LETTER}.*", text)  # such as "2 torches"
    described = (":" in entry and phrase.mark != ";") or search(rf"{PRICE}|{WEIGHT}", entry)
    priced = search(PRICE, text) and search(PRICE, entry)
    return is_prose(text) or bool(section.one_item and described and not priced)
