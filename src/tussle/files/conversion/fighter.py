"""From a sheet's character to a close-combat fighter, with an account of what that took."""

import re
from collections.abc import Iterable

from tussle.close_combat.engine.state.traits import TRAITS
from tussle.close_combat.ruleset import RULESET
from tussle.close_combat.scenario.schema import UNARMED
from tussle.close_combat.scenario.sheets import usual_weight
from tussle.core.dice import parse_dice, spell_dice
from tussle.core.ruleset import Data
from tussle.core.spelling import fold
from tussle.files.conversion.arms import (
    MAX_WEAPONS,
    Weapon,
    as_weapon,
    basic_damage,
    read_damage,
    shield_size,
)
from tussle.files.sheets.character import ATTRIBUTES, Attack, Character, Item, Trait
from tussle.files.sheets.skills import SKILLS, skill_key, stem
from tussle.files.text import tidy_name

_AREAS = {
    "torso": "torso",
    "vitals": "vitals",
    "groin": "groin",
    "brain": "skull",
    "head": "face",
    "neck": "neck",
    "arm": "arms",
    "hand": "hands",
    "leg": "legs",
    "foot": "feet",
}
_PD_FROM_DR = ((6, 4), (4, 3), (2, 2), (1, 1))  # as plate, mail, heavy and light leather have it
_LEGS = {"three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "ten": 10}
_BODIES = {"quadruped": 4, "hexapod": 6, "vermiform": 0, "ichthyoid": 0}
_HOOFED = r"\b((war)?horse|pony|stallion|mare|mule|donkey|ox|bull|cow|bison|boar|goat|deer|elk)s?\b"
_ARMOUR = r"armor|mail|leather|plate|scale|helm|vest|cloth\b|jacket|cors|cuirass|barding|suit|padd"
# The traits whose loss changes a fight, which the report names before any others.
_MISSED = (
    r"injury tol|enhanced|extra a|berserk|claws|talons|striker|lifting st|arm st|regenerat|flight"
    r"|weapon master|trained by|hard to kill|low pain|constriction|unkillable|supernatural dur|lame"
)
_ORDER = ("WEIGHT", "Read", "Converted", "Assumed", "Left out")


class Conversion:
    """`fighter` is a scenario's entry. `notes` are filed under the key that each is about."""

    def __init__(self, character: Character, filename: str) -> None:
        character.check()
        self.character = character
        self.fighter: Data = {}
        self.notes = list(character.notes.items())
        self.used: set[str] = set()
        self.note("", f"Read: {filename}, a {character.source}.")
        self._name(filename)
        self._scores()
        self._skills()
        self._traits()
        self._body()
        self._weight()
        self._movement()
        self._natural_attacks()
        self._weapons()
        self._protection()
        others = [each.name for each in character.traits if each.name not in self.used]
        others.sort(key=lambda name: not re.search(_MISSED, fold(name)))
        self.leave_out("", "traits that the rules do not use", others)

    def entry(self, overrides: Data) -> Data:
        """The fighter, with a scenario's own fields laid over him. Skills are added to his."""
        notes = [text for key, text in self.notes if key not in overrides]
        notes.sort(key=lambda text: [text.startswith(word) for word in _ORDER], reverse=True)
        if replaced := [key for key in overrides if key in self.fighter and key != "name"]:
            notes.append(f"Overridden by the scenario: {', '.join(replaced)}.")
        entry = self.fighter | overrides | self._rearmed(overrides)
        if isinstance(skills := overrides.get("skills"), dict):
            given = {fold(name) for name in skills}
            kept = self.fighter.get("skills", {}).items()
            entry["skills"] = {
                name: each for name, each in kept if fold(name) not in given
            } | skills
        own = overrides.get("notes", [])
        return entry | {"notes": [*notes, *(own if isinstance(own, list) else [own])]}

    def _rearmed(self, overrides: Data) -> Data:
        """A scenario may put any of the sheet's weapons in his hands by its name."""
        wanted = overrides.get("wields")
        names = [wanted] if isinstance(wanted, str) else wanted
        if not isinstance(names, list):
            return {}
        forms = [*self.fighter.get("wields", ()), *self.fighter.get("carries", ())]
        his = {fold(form if isinstance(form, str) else form["name"]): form for form in forms}
        wields = [his.pop(fold(each), each) if isinstance(each, str) else each for each in names]
        return {"wields": wields, "carries": overrides.get("carries", list(his.values()))}

    def note(self, key: str, text: str) -> None:
        self.notes.append((key, text))

    def leave_out(self, key: str, what: str, names: Iterable[str]) -> None:
        if distinct := list(dict.fromkeys(filter(None, (tidy_name(name) for name in names)))):
            more = f"; and {len(distinct) - 5} more" if len(distinct) > 6 else ""
            shown = "; ".join(distinct[:5] if more else distinct)
            self.note(key, f"Left out: {what} ({shown}{more}).")

    def trait(self, pattern: str) -> Trait | None:
        """The first trait whose name matches, which then counts as used."""
        for trait in self.character.traits:
            if re.search(pattern, fold(trait.name)):
                self.used.add(trait.name)
                return trait
        return None

    def _set(self, key: str, value: float, most: float, least: float = 0) -> None:
        self.fighter[key] = int(min(max(value, least), most))
        if not least <= value <= most:
            self.note(
                key, f"Assumed: {key} {self.fighter[key]:,}, since {value:,g} is past the limit."
            )

    def _name(self, filename: str) -> None:
        name = tidy_name(self.character.name)
        if not name:
            name = tidy_name(filename.partition(".")[0].replace("_", " ")) or "Nameless"
            self.note("name", "Assumed: the file's name, since the sheet has none.")
        self.fighter["name"] = name

    def _scores(self) -> None:
        character, fighter = self.character, self.fighter
        for key in ATTRIBUTES:
            self._set(key, character.scores[key] or 0, 10_000)
            if character.scores[key] is None:
                self.note(key, f"Assumed: {key.upper()} 0, since the sheet gives it no number.")
        if character.hp and character.hp >= 1 and int(character.hp) != fighter["ht"]:
            self._set("hp", character.hp, 1_000_000)
            self.note("hp", f"Read: {fighter['hp']:,} hit points, in place of the usual HT.")
        if character.wounded:
            self.note("hp", "Left out: the wounds on the sheet; the fight starts at full health.")
        if character.female:
            fighter["male"] = False

    def _weight(self) -> None:
        character, st = self.character, self.fighter["st"]
        if weight := character.weight:
            converted = weight > 10 and weight != round(weight, 2)  # as from kilograms
            self.fighter["weight"] = min(round(weight, 1 if converted else 3), 1e12)
        else:
            # The fourth edition gives a creature twice the cube root of its weight as ST.
            creature = character.size or self.fighter.get("legs", 2) != 2
            cubed = character.edition == 4 and creature and (character.size >= 0 or st < 10)
            self.fighter["weight"] = max(1, round((st / 2) ** 3 if cubed else usual_weight(st)))
            self.note(
                "weight",
                f"WEIGHT MISSING: estimated from ST {st} as {self.fighter['weight']:,} lb."
                " Weight decides grapples and slams, so set weight in the scenario.",
            )
        load = character.load or sum(item.weight for item in character.items)
        if load > 0:
            self.fighter["load"] = min(round(load, 2), 1e12)

    def _skills(self) -> None:
        skills: dict[str, int] = {}
        unused = []
        for title, level in self.character.skills.items():
            key = skill_key(title)
            if stem(key) not in SKILLS or len(skills) == 200:
                unused.append(title)
            elif level and level >= 1:
                skills[key] = max(skills.get(key, 0), min(int(level), 1000))
            else:
                self.note("", f"Left out: {tidy_name(title)}, for which the sheet has no level.")
        if skills:
            self.fighter["skills"] = skills
        if not any(each in skills for each in UNARMED):
            self.note("skills", "Read: no unarmed skill, so punches and grapples use DX.")
        self.leave_out("", "skills that the rules do not use", unused)
        self.leave_out("", "techniques", self.character.techniques)

    def _traits(self) -> None:
        if traits := [name for name in TRAITS if self.trait(rf"^{name}\b")]:
            self.fighter["traits"] = traits
        for pattern, sign in (("^(strong will|hard to subdue)", 1), ("^weak will", -1)):
            if trait := self.trait(pattern):
                self._set("will", sign * abs(trait.level or 1), 20, -20)
        if (trait := self.trait("^striking st")) and trait.level:
            damage = basic_damage(max(0, self.fighter["st"] + int(trait.level)))
            self.fighter["thrust"], self.fighter["swing"] = damage
            self.note("thrust", "Converted: Striking ST, into thrust and swing.")

    def _body(self) -> None:
        character, fighter = self.character, self.fighter
        body = self.trait("|".join(_BODIES))
        legs = next((n for name, n in _BODIES.items() if body and name in fold(body.name)), 2)
        handless = self.trait("^no (fine )?manipulators")
        crawls = self.trait("^horizontal|^semi upright")
        if trait := self.trait("^extra legs"):
            count = re.search(
                rf"\b(\d{{1,3}}|{'|'.join(_LEGS)})\b",
                fold(re.sub(r"\[.*?\]", "", f"{trait.name} {trait.details}")),
            )
            legs = max(3, _LEGS.get(count[1]) or int(count[1])) if count else 4
            if "cannot kick" in fold(trait.name + trait.details):
                self.note("", "Left out: Cannot Kick. Hold to it yourself.")
        elif self.trait("^no legs"):
            legs = 0
        elif crawls and handless and legs == 2:
            legs = 4
        beast = character.dodge is not None and fighter["iq"] <= 6
        if beast and legs == 2:
            legs = 4
            self.note("legs", "Assumed: a beast on four legs. Set legs and arms if it is not.")
        if legs != 2:
            fighter["legs"] = legs
        if self.trait("^no manipulators") or (legs != 2 and (handless or body or beast)):
            fighter["arms"] = 0
        elif legs != 2 or self.trait("^one (arm|hand)"):
            fighter["arms"] = 1 if self.trait("^one (arm|hand)") else 2
        claws = (each for each in character.traits if stem(each.name) == "claws")
        if self.trait(r"\bhoo(f|ves)\b") or any("hooves" in fold(each.details) for each in claws):
            fighter["hooves"] = True
        elif beast and re.search(_HOOFED, fold(fighter["name"])):
            fighter["hooves"] = True
            self.note("hooves", "Assumed: hooves, from its name.")

    def _movement(self) -> None:
        """The rules derive Move and Dodge, except what was bought or what a bestiary states."""
        character, fighter = self.character, self.fighter
        plain = {key: fighter[key] for key in ("name", *ATTRIBUTES, "load") if key in fighter}
        scene = RULESET.set_up({"ruleset": RULESET.name, "fighter": [plain]})
        usual = RULESET.profile(scene, 0)["move"]
        if character.dodge is not None:
            self._set("dodge", character.dodge, 100)
        else:
            self.note(
                "dodge",
                "Converted: Dodge, parries, block and encumbrance follow the third edition, from"
                " the scores and skills. The sheet's own figures are not used.",
            )
        if character.edition == 3 and character.move is not None:
            move = int(character.move)
        else:
            stated = character.speed if character.move is None else character.move
            bought = 0 if stated is None else int(stated) - (fighter["dx"] + fighter["ht"]) // 4
            move = max(0, usual + bought)
        if enhanced := self.trait(r"^enhanced (ground )?move(?!.*(air|water|space))"):
            if fighter.get("arms") != 0:
                self._set("dodge", move, 100)
            levels = min(enhanced.level or 1, 10)
            move = int(move * 2 ** int(levels) * (1.5 if levels % 1 else 1))
        if move != usual:
            self._set("move", move, 100)
            cause = "Enhanced Move included" if enhanced else f"in place of the usual {usual}"
            self.note("move", f"Converted: Move {fighter['move']}, {cause}.")

    def _natural_attacks(self) -> None:
        """The rules have their own punch, kick and trample, but take a beast's bite as it is."""
        others = []
        teeth = (
            [Attack("Bite", "thr-1 cut")] if self.trait("sharp teeth|teeth.*sharp|^fangs") else []
        )
        for attack in (*teeth, *self.character.natural):
            name, damage = fold(attack.name), read_damage(attack.damage)
            toothed = re.search("bite|teeth|fang|beak|^damage", name)
            if damage and toothed and damage.harm != "cr":
                base = dict(zip(("thr", "sw"), basic_damage(self.fighter["st"]), strict=True))
                thrown, add = parse_dice(base.get(damage.base, damage.base))
                self.fighter["bite"] = spell_dice(thrown, add + damage.add)
            elif damage and name == "damage" and damage.base.endswith("d"):
                self.fighter["thrust"] = str(damage)
                self.note("thrust", f"Assumed: its damage of {damage} is its thrust.")
            elif not re.search("punch|fist|kick|bite|trample|grapple|slam", name):
                others.append(attack.name)
        if "bite" in self.fighter:
            self.note("bite", f"Converted: its bite, as {self.fighter['bite']} cutting.")
        self.leave_out("", "natural attacks that the rules lack", others)

    def _weapons(self) -> None:
        character, fighter = self.character, self.fighter
        skills: dict[str, int] = fighter.get("skills", {})
        weapons: dict[str, Weapon] = {}
        unusable, unequipped = [], []
        for item in character.items:
            size = shield_size(item)
            if not item.equipped:
                unequipped += [item.name] if item.attacks or size else []
            elif size and "shield" not in fighter:
                fighter["shield"] = size
                self.note("shield", f"Converted: {tidy_name(item.name)}, to a {size} shield's PD.")
            elif size or self._is_worn(fold(item.name)) or len(weapons) == MAX_WEAPONS:
                continue
            elif weapon := as_weapon(item, character, skills):
                weapons.setdefault(fold(weapon.name), weapon)
            elif item.attacks:
                unusable.append(item.name)
        self.leave_out("", "weapons that are not equipped", unequipped)
        self.leave_out("", "weapons that the rules cannot express", unusable)
        for weapon in weapons.values():
            if weapon.skill and weapon.level and weapon.level >= fighter["dx"] - 1:
                fighter["skills"] = skills
                skills.setdefault(weapon.skill, min(weapon.level, 1000))
        self._take_up(list(weapons.values()))

    def _is_worn(self, name: str) -> bool:
        """Footgear and fist armour, which add to kicks and punches."""
        spiked = "spike" in name
        if re.search(r"\b(boots|sollerets|sabatons)\b", name):
            kind = "spiked " if spiked else "hobnailed " if "hobnail" in name else ""
            self.fighter["feet"] = f"{kind}boots"
        elif "knuckle" in name and "knife" not in name:
            self.fighter["fists"] = "spiked knuckles" if spiked else "brass knuckles"
        elif re.search(r"\b(gauntlets?|cest(us|i))\b", name):
            self.fighter["fists"] = "spiked gauntlets" if spiked else "gauntlets"
        else:
            return False
        return True

    def _take_up(self, weapons: list[Weapon]) -> None:
        """He holds the hand weapon that he is best with, and has the rest about him."""
        fighter = self.fighter
        skills = fighter.get("skills", {})
        if "shield" in fighter and fighter.get("arms") == 0:
            del fighter["shield"]
        hands = fighter.get("arms", 2) - ("shield" in fighter)
        weapons.sort(key=lambda each: (each.ranged, _is_knife(each), -skills.get(each.skill, 0)))
        held = next((each for each in weapons if each.hands <= hands), None)
        if held:
            fighter["wields"] = [held.form]
            self.note("wields", f"Assumed: {held.name} is in hand. wields = [] puts it away.")
        if carried := [each.form for each in weapons if each is not held]:
            fighter["carries"] = carried
        if listed := [each.name for each in weapons if isinstance(each.form, str)]:
            self.note("", f"Converted: {'; '.join(listed)}, to the third edition's figures.")

    def _protection(self) -> None:
        character, fighter = self.character, self.fighter
        dr = {_AREAS[key]: min(each, 10_000) for key, each in character.dr.items() if key in _AREAS}
        hide = self.trait(r"^(damage resistance|dr|toughness)\b")
        if any(dr.values()):
            fighter["dr"] = _by_area(dr)
        if character.split_dr:
            self.note("dr", "Assumed: where DR varies with the blow, the figure against crushing.")
        if character.pd:
            self._set("pd", character.pd, 10_000)
        elif character.edition == 4 and any(map(_is_armour, character.items)):
            own = (hide.level or max(dr.values(), default=0)) if hide else 0
            pd = {
                area: next((pd for least, pd in _PD_FROM_DR if each - own >= least), 0)
                for area, each in dr.items()
            }
            if any(pd.values()):
                fighter["pd"] = _by_area(pd)
                self.note("pd", "Assumed: armour has the PD of third-edition armour of its DR.")


def _is_armour(item: Item) -> bool:
    return item.equipped and bool(re.search(_ARMOUR, fold(item.name)))


def _is_knife(weapon: Weapon) -> bool:
    return weapon.skill == "knife"


def _by_area(figures: dict[str, int]) -> int | dict[str, int]:
    """One figure if it serves all over; else only what the torso's does not already say."""
    if len(set(figures.values())) == 1 and len(figures) > 3:
        return next(iter(figures.values()))
    implied = dict.fromkeys(("vitals", "groin"), figures.get("torso", 0))
    return {area: each for area, each in figures.items() if each != implied.get(area, 0)}
