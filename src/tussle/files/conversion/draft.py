"""A fighter that is being converted from a character."""

import re
from collections.abc import Iterable
from textwrap import shorten

from tussle.close_combat.ruleset import RULESET
from tussle.core.notes import Leaves, Severity, Sort, one_line
from tussle.core.ruleset import Data
from tussle.core.spelling import fold
from tussle.files.sheets.attacks import SheetAttack
from tussle.files.sheets.character import ATTRIBUTES, Character, Item
from tussle.files.sheets.derived import encumbrance
from tussle.files.sheets.skills import stem
from tussle.files.sheets.traits import SheetTrait

# The keys that a fighter's Move, defences and natural attacks are derived from.
_BEARING = (
    *ATTRIBUTES, "name", "sheet_edition", "basic_speed", "basic_move", "load", "encumbrance",
    "load_included", "traits", "skills", "techniques", "thrust", "swing", "body", "arms", "legs",
    "feet", "fists",
)  # fmt: skip


class FighterDraft:
    """Each step of the conversion adds keys to `fighter`, a scenario's entry."""

    def __init__(self, character: Character) -> None:
        self.character = character
        self.edition = "third" if character.edition == 3 else "fourth"  # the sheet's edition
        self.fighter: Data = {}
        self.report = character.report.copy()
        self.implied_skills: set[str] = set()  # those known only from a weapon's level
        self.used: set[SheetTrait] = set()  # the traits that some step has accounted for
        self.levels: dict[str, int] = {}  # of the traits that the rules model
        self.arms = self.legs = 2
        self.body = "humanoid"
        self.parries: dict[str, int] = {}  # as the sheet prints them, by the name of a weapon
        self.shields: list[Item] = []  # the equipped shields, of which the first is used
        self.dr_layers: list[Data] = []  # the entries of `wears` that are part of the sheet's DR

    def derived(self, **keys: object) -> Data:
        """The figures that the sheet's edition derives for the fighter so far, with these keys."""
        return profile_of(self.fighter, self.edition, **keys)

    def report_unread(self, unread: Iterable[str]) -> None:
        """Report words of the sheet that were not understood."""
        self.report.pass_over("words that were not understood", (f'"{each}"' for each in unread))

    def leave_out_limit(self, severity: Severity, what: str) -> None:
        """Name a limit that the fight ignores, which leaves the fighter stronger than the sheet."""
        self.report.leave_out(Sort.LIMIT, severity, what, Leaves.STRONGER)

    def leave_out_effect(self, name: str, effect: str, leaves: Leaves = Leaves.WEAKER) -> None:
        """Name something that an attack or a power does besides its damage."""
        self.report.leave_out(Sort.EFFECT, Severity.MINOR, f"{name}: {effect}", leaves)

    def leave_out_gear(self, severity: Severity, name: str, why: str) -> None:
        self.report.leave_out(Sort.GEAR, severity, f"{name} ({why})")

    def leave_out_attack(self, attack: SheetAttack, why: str = "") -> None:
        damage = attack.damage or "no damage given"
        self.report.leave_out(Sort.ATTACK, Severity.MAJOR, f"{attack.title} ({damage}{why})")

    def traits(self, pattern: str) -> list[SheetTrait]:
        """The traits whose names match the pattern."""
        return [each for each in self.character.traits if re.search(pattern, fold(each.name))]

    def take(self, pattern: str) -> list[SheetTrait]:
        """The traits whose names match the pattern. They now count as accounted for."""
        found = self.traits(pattern)
        self.used.update(found)
        return found

    def count_load_in(self, skill: str) -> None:
        """Record that a skill's level already allows for encumbrance."""
        if encumbrance(self.character) and skill in self.fighter.get("skills", ()):
            included = {*self.fighter.get("load_included", ()), stem(skill)}
            self.fighter["load_included"] = sorted(included)

    def set(self, key: str, value: float, most: float, least: float = 0) -> None:
        """Give the fighter a whole number, kept within a scenario's limits."""
        self.fighter[key] = kept = int(min(max(value, least), most))
        if not least <= value <= most:
            template = "{key} {kept:,}, since {value:,g} is past the limit."
            self.report.assumed(key, template, key=key, kept=kept, value=value)


def wording(trait: SheetTrait) -> str:
    """A trait's name and modifiers as one text, folded for comparison."""
    return fold("; ".join([trait.name, *trait.modifiers]))


def trait_title(trait: SheetTrait) -> str:
    """A trait as a report names it, with its level and its modifiers."""
    unsaid = trait.level and trait.level > 1 and not re.search(r"\d", trait.name)
    level = f" {trait.level:g}" if unsaid else ""
    kinds = shorten(one_line("; ".join(trait.modifiers)), 120, placeholder="...")
    return f"{trait.name}{level} ({kinds})" if kinds else f"{trait.name}{level}"


def profile_of(fighter: Data, edition: str, **keys: object) -> Data:
    """The figures that an edition derives for a fighter who has no gear but what `keys` gives.

    They are found by setting up a fight, which may raise ScenarioError.
    """
    entry = {key: fighter[key] for key in _BEARING if key in fighter} | keys
    scenario = {"ruleset": RULESET.name, "rulings": {"edition": edition}, "fighter": [entry]}
    return RULESET.profile(RULESET.set_up(RULESET.schema.read(scenario)), 0)
