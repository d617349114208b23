"""The keys of a power that a trait's modifiers or an attack's notes give.

A modifier has its figure in its name, its level or its remark: "Cone 5", "Cone, 5 yards". A stat
block says the same in a clause: "a cone 5 yards wide". Each reader below takes one such phrase.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from tussle.close_combat.engine.state.powers.records import MOST_RADIUS
from tussle.close_combat.scenario.powers.forms import MOST_CYCLES, SCORES, parse_seconds
from tussle.core.notes import ImportReport
from tussle.core.ruleset import Data
from tussle.files.sheets.attacks import SheetAttack
from tussle.files.text import plain

TIME = r"(\d{1,6})[ -]?(sec(?:ond)?s?|s|turns?|min(?:ute)?s?|h(?:ou)?rs?|days?)\b"
SCORE = r"\b(st|dx|iq|ht|will)\b(?: ?([+-]) ?(\d\d?)\b(?!d|%))?"

_YARDS = r"(\d{1,4})[ -]?(?:yards?|yds?|hex(?:es)?)\b\.?"
_NUMBERS = {
    "once": "1 time", "twice": "2 times", "thrice": "3 times", "one": "1", "two": "2", "three": "3",
    "four": "4", "five": "5", "six": "6", "eight": "8", "ten": "10", "hourly": "1 hour",
    "daily": "1 day", "each second": "every 1 second", "every second": "every 1 second",
    "every minute": "every 1 minute", "every hour": "every 1 hour",
}  # fmt: skip
_OF_A_PRICE = (
    r"\b(?:a|be|between|can|costs?|day|each|every|fatigue|fp|it|limited|may|minutes?|once|only|per"
    r"|recharges?|requires|secs?|seconds?|takes|three|times?|to|turns?|usable|use[ds]?|x"
    r"|(?<!use )twice)\b|[\W\d]"
)
_SIDE_EFFECTS = r"stun|paraly|blind|sleep|nause|ignor|side effect|symptom|onset|half|only \d+d"
_LONGEST_CLAUSE = 90  # A longer clause of a note is prose, which may say more than was read.
_EVEN_RESISTIBLE = 6  # the level of Resistible at which the roll is against plain HT


class PowerReading:
    """How a power works, according to its trait's modifiers and then its attack's notes.

    The notes may be about something else. So a roll in them counts as resistance only for a
    `poison`, and a cost only if its clause says nothing more, or the attack is `ranged` or an area.
    """

    def __init__(
        self, modifiers: list[str], notes: str, *, poison: bool = False, ranged: bool = False
    ) -> None:
        self.keys: Data = {}  # of the power's table
        self.cycles: Data = {}  # of its damage
        self.assumed: dict[str, str] = {}  # by key, what stands in for a figure
        prices = (self._cost, self._recharge, self._uses)
        readers = (self._shape, self._cycles, *prices, self._resistance, self._bypasses_dr)
        self.other_modifiers = [each for each in modifiers if not _read(each, readers)]
        clauses = [*filter(None, map(str.strip, re.split(r"(?<!\bvs)\.(?!\d)|[;\n]", notes)))]
        unread = []
        for clause in clauses:
            said = clause.lower()
            read = _read(clause, [self._shape, self._cycles, *[self._resistance] * poison])
            if ranged or self.target or not re.sub(_OF_A_PRICE, "", said):
                read |= _read(clause, prices)
            if not read or len(clause) > _LONGEST_CLAUSE or re.search(_SIDE_EFFECTS, said):
                unread.append(clause)
        self.other_notes = notes if unread == clauses else ". ".join(unread)

    @property
    def target(self) -> str:
        return str(self.keys.get("target", ""))

    def left_of(self, attack: SheetAttack) -> SheetAttack:
        """The attack with only the modifiers and notes that were not read."""
        return replace(attack, modifiers=self.other_modifiers, notes=self.other_notes)

    def report_assumptions(self, report: ImportReport, name: str) -> None:
        for words in self.assumed.values():
            template = "{figure} for {power}, for want of a figure that the rules can use."
            report.assumed("powers", template, figure=words, power=name)

    def _set_key(self, key: str, figure: int | None, usual: int, words: str) -> None:
        """Set a key to the figure, or assume the usual one. The first stated figure wins."""
        if figure and (key not in self.keys or key in self.assumed):
            self.keys[key] = figure
            self.assumed.pop(key, None)
        elif key not in self.keys:
            self.keys[key], self.assumed[key] = usual, words

    def _shape(self, said: str) -> bool:
        keys = self.keys
        if re.search(r"\bcone\b", said):
            keys["target"] = "cone"
            length = _figure(said, rf"{_YARDS}[ -]long", r"length\W+(\d{1,4})", rf"{_YARDS} cone")
            width = _figure(said, rf"{_YARDS}[ -]wide", r"width\W+(?:of )?(\d{1,4})")
            width = width or (None if length else _figure(said, r"^cone\D{0,12}(\d{1,4})"))
            self._set_key("width", width, 1, "a cone 1 yard wide")
            keys |= {"length": length} if length else {}
        elif re.search(rf"^area(?: of)? effect|^area attack|{_YARDS}[ -]radius", said):
            radius = _figure(said, _YARDS, r"radius\W+(?:of )?(\d{1,4})")
            level = _figure(said, r"^area effect (\d)\b")
            if keys.setdefault("target", "area") == "area":
                self._set_key("radius", radius or (level and 2**level), 2, "a radius of 2 yards")
                if keys["radius"] > MOST_RADIUS:
                    keys["radius"] = MOST_RADIUS
                    self.assumed["radius"] = f"the greatest radius, {MOST_RADIUS} yards,"
        elif re.match(r"explosi(on|ve)\b(?! [2-9])|exp?\b(?! ?\[)", said):
            keys["target"] = "explosion"
        elif re.match(r"aura\b", said):
            keys["target"] = "aura"
        elif said != "emanation":
            return False
        if "emanat" in said:
            keys["reach"] = 0
        return True

    def _cost(self, said: str) -> bool:
        stated = (r"costs?:? (\d{1,3}) ?(?:fp|fatigue)", r"^costs fatigue\D{0,12}(\d{1,3})")
        bare = r"^\W*(\d{1,3}) ?fp(?: (?:per|a|each) use)?\W*$"
        points = _figure(said, *stated) or _figure(said, bare)
        if points is None and not said.startswith("costs fatigue"):
            return False
        self._set_key("cost", points, 1, "a cost of 1 FP")
        return True

    def _recharge(self, said: str) -> bool:
        if seconds := re.search(r"recharg|1 time every|between uses", said) and seconds_in(said):
            self.keys.setdefault("recharge", seconds)
        return bool(seconds)

    def _uses(self, said: str) -> bool:
        count = r"(?<![\d+-])(\d{1,3})(?:-\d+)? ?(?:x|times?|uses?|breaths?)?"
        uses = _figure(said, rf"{count} ?(?:/|per |a )day", r"^limited use\D{0,12}(\d{1,3})")
        if uses is None and not said.startswith("limited use"):
            return False
        self._set_key("uses", uses, 1, "one use a day")
        return True

    def _cycles(self, said: str) -> bool:
        every = seconds_in(said)
        times = _figure(said, r"(\d{1,4}) (?:[\w-]+ ){0,2}?cycles")
        if not every or not (times or said.startswith("cyclic")):
            return False
        if times is None:  # Each level of the modifier is a cycle after the first.
            times = 1 + (_figure(said, r"^cyclic (\d{1,3})\b(?![ -]?[a-z])") or 1)
            self.assumed["times"] = f"{times} cycles"
        self.cycles = {"every": every, "times": min(times, MOST_CYCLES)}
        return True

    def _resistance(self, said: str) -> bool:
        keys, stated = self.keys, re.search(SCORE, said)
        if said.startswith("based on") and stated:
            keys["resist"] = spelled_score(stated) + re.sub(r"^\w+", "", keys.get("resist", ""))
            self.assumed.pop("resist", None)
        elif stated and re.search(rf"resist|negate|{SCORE} (?:roll )?or (?:take|suffer|\d)", said):
            self.assumed.pop("resist", None)
            score = spelled_score(stated)
            based_on = re.sub(r"[+-]\d+", "", keys.get("resist", "HT"))
            keys["resist"] = score.replace("HT", based_on)
        elif said.startswith("resistible"):
            level = _figure(said, r"^resistible (\d)\b")
            if "resist" not in keys:
                keys["resist"] = f"HT{(level or _EVEN_RESISTIBLE) - _EVEN_RESISTIBLE:+d}"
                self.assumed |= {} if level else {"resist": "a plain HT roll to resist"}
        else:
            return False
        return True

    def _bypasses_dr(self, said: str) -> bool:
        """Read the modifiers that bypass DR. For a Malediction, the caller adds the Will roll."""
        if said.startswith("malediction"):
            by_table = _figure(said, r"^malediction\W*(\d)") not in (None, 1) or "table" in said
            self.keys |= {"spell": False, "range": "table" if by_table else "yard"}
        elif not re.match(r"respiratory agent|(sense|vision|hearing|scent|smell).based", said):
            return False
        self.keys["ignores_dr"] = True
        # The others count as unread, since the rules lack what shields a victim from them.
        return said.startswith("malediction")


def _read(phrase: str, readers: Iterable[Callable[[str], bool]]) -> bool:
    """Give a phrase to every reader, with its numbers in digits. True if any understood it."""
    spelled = rf"\b({'|'.join(_NUMBERS)})\b"
    said = re.sub(spelled, lambda word: _NUMBERS[word[0]], plain(phrase).lower())
    said = re.sub(r",? ?[-+]\d{1,3}%", "", said)
    return sum(reader(said) for reader in readers) > 0


def seconds_in(text: str) -> int | None:
    found = re.search(TIME, text.lower())
    seconds = parse_seconds(f"{found[1]} {found[2]}") if found else None
    return seconds if isinstance(seconds, int) else None


def spelled_score(found: re.Match[str]) -> str:
    """A match of `SCORE`, as a power's `resist`."""
    score = next(each for each in SCORES if each.lower() == found[1])
    return score + (found[2] + found[3] if found[2] else "")


def _figure(said: str, *patterns: str) -> int | None:
    """The number that the first of the patterns to match has as its group."""
    return next((int(found[1]) for each in patterns if (found := re.search(each, said))), None)
