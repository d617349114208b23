"""The headings of a stat block, and what stands under each."""

from enum import Enum, auto

from tussle.files.sheets.stat_blocks.matching import fullmatch, hidden
from tussle.files.sheets.stat_blocks.patterns import POINTS, RATED


class Theme(Enum):
    GENERAL = auto()  # the scores, and whatever has no heading
    SKILLS = auto()
    TECHNIQUES = auto()
    SPELLS = auto()
    TRAITS = auto()
    ATTACKS = auto()
    GEAR = auto()
    STORED = auto()  # gear that the character does not carry
    ARMOUR = auto()
    PROSE = auto()  # never a source, but any figure in it is reported
    IRRELEVANT = auto()  # such as languages, which no fight needs


_WORDS = {
    Theme.IRRELEVANT: r"quirks?|languages?|social background|tl|cf"
    r"|tech level|cultural familiarit\w+|class|creature type|habitats?|setting|player|campaign"
    r"|encumbrance(?: table| levels?|(?=, move))"
    r"|points? (?:summary|total|breakdown)|reactions?(?: modifiers)?"
    r"|tags|aliases",
    Theme.STORED: r"(?:other|stored|unequipped) (?:equipment|gear)|not carried",
    Theme.SKILLS: r"skills?",
    Theme.TECHNIQUES: r"maneuvers?|manoeuvres?|techniques?",
    Theme.SPELLS: r"spells|grimoire",
    Theme.TRAITS: r"(?:dis)?ad(?:vantage)?s|(?:dis)?advantage|(?:meta.?)?traits|perks?|features"
    r"|powers|abilities|templates|special",
    Theme.ATTACKS: r"attacks?|melee|ranged|offen[cs]e",
    Theme.GEAR: r"gear|equipment|weapons?|possessions|inventory|load.?out|items|carries|wields|kit",
    Theme.ARMOUR: r"armou?r|wears|wearing|protection|hit locations?(?: dr)?|dr by location",
    Theme.PROSE: r"notes?|tactics|history|background|biography|bio|story|personality|lore|ecology"
    r"|behaviou?r|variants?|variations?|lenses|options|treasure|loot|hooks|quotes?|modifiers"
    r"|advancement",
    Theme.GENERAL: r"attributes?|stats|statistics|stat ?block|characteristics|pools|defen[cs]es?"
    r"|combat|movement|description|appearance|summary|secondary|derived|vitals",
}
# The words that may stand before a heading, as in "Relevant Traits".
_ADJECTIVE = (
    r"relevant|racial|notable|typical|primary|secondary|basic|other|main|key|special|combat|hand"
    r"|melee|ranged|missile|natural|innate|physical|mental|social|active|derived|carried|worn|point"
    r"|gm'?s?|design|core|additional|common|important|selected|known|attribute|characteristic"
    r"|background|professional|weapon|unarmed|character|gurps|game|personal|adventure|body|magic"
)


def theme_of(words: str) -> Theme | None:
    """The theme that some words are a heading for, if they are one."""
    if len(words) > 80:
        return None
    if fullmatch(rf"(?:weapon|attack|melee|ranged) ?{RATED}:?", words):
        return None  # this is an attack with its level
    words = hidden(rf"{POINTS}|\([^()]*\)|=", words, " ").strip(" :-")
    words = " ".join(words.split())
    if fullmatch(r"(?:extra|innate) attack|natural armou?r", words):
        return None  # these are traits
    for theme, subject in _WORDS.items():
        more = r"(?:(?: ?[&/,] ?| and )[^\W\d]+){0,2}(?: includes?| list| known| table)?"
        if fullmatch(rf"(?:(?:{_ADJECTIVE}) ){{0,2}}(?:{subject}){more}", words):
            mixed = theme is Theme.ARMOUR and fullmatch(r".+(&|/| and ).+", words)
            return Theme.GEAR if mixed else theme
    return Theme.SKILLS if fullmatch(r"[\w/-]+ skills", words) else None
