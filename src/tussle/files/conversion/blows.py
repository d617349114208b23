"""One attack of a sheet, in a scenario's notation."""

import re
from dataclasses import dataclass

from tussle.close_combat.scenario.numbers import usual_numbers
from tussle.core.dice import MAX_DICE
from tussle.core.notes import Circumstance, Leaves, Severity, Sort
from tussle.core.ruleset import Data
from tussle.core.spelling import fold
from tussle.files.conversion.draft import FighterDraft
from tussle.files.conversion.powers.modifiers import PowerReading
from tussle.files.conversion.powers.tables import checked_power
from tussle.files.sheets.attacks import HARM, SheetAttack, WrittenDamage, harm_in, read_damage
from tussle.files.sheets.values import NUMBER, number
from tussle.files.text import plain

FATIGUE = "fatigue"
TIRING = r"\b(?:fat|fatigue|fp)\b"

_AMOUNT = rf"\d[\dd+-]* ?(?:\([\d.]+\) ?)?(?:{HARM}|fat(?:igue)?\b)"
_MAX_ADD = 999
_MAX_PELLETS = 1000
_MAX_RANGE = 100_000
_YARDS_IN_A_MILE = 1760
_FOLLOWS = r"follow.?up|linked"
_OF_A_FOLLOW_UP = ("resist", "uses", "ignores_dr")  # the keys that its power may have
_AREA = r"cone|area|explosi|\bex\b|emanation|\bjet\b|aura"
_DRAWBACKS = (
    r"costs|recharge|limited use|\bresist|onset|takes extra|contact agent|blood agent|no wounding"
    r"|accessibility|requires|preparation|unreliable|limited arc"
)
_LIMITS = (
    rf"{_AREA}|{_DRAWBACKS}|cyclic|side effect|symptom|malediction|respiratory|knockback"
    r"|incendiary|surge|homing|guided|no die roll|no roll|persistent|fragment|radiation"
    r"|rapid fire|(increased|extended) range|sense based"
)
_HAS_RULES = rf"\b(?:{_LIMITS}|ignor|ht\b|will\b|poison|venom|paraly|stun|\d+d\b|at move|charg)"


@dataclass
class WoundingAttack:
    """An attack whose damage the rules have, worked out to dice."""

    attack: SheetAttack
    damage: WrittenDamage
    follow_up: WrittenDamage | None = None
    poison: Data | None = None  # a follow-up that is a power, and more than plain damage

    @property
    def level(self) -> int | None:
        level = self.attack.level
        return min(int(level), 1000) if level and level >= 1 else None

    @property
    def swung(self) -> bool:
        if self.attack.swung is not None:
            return self.attack.swung
        mode = self.attack.mode.lower()
        return "sw" in mode or ("thr" not in mode and self.damage.harm in ("cut", "cr"))

    def by_strength(self, draft: FighterDraft, add: int) -> str:
        """Its dice with this add, as "thr+1" or "sw". Empty if ST gives another number of dice."""
        basic = basic_damage(draft, self.swung)
        fits = basic.dice == self.damage.dice > 0
        return added("sw" if self.swung else "thr", add - basic.add) if fits else ""

    def written(self, amount: str = "", *options: str) -> str:
        """The attack in a scenario's notation. `amount`, if given, replaces its dice."""
        reach = [] if self.attack.ranged else reaches(self.attack.reach)
        span = "-".join(dict.fromkeys(str(each or "C") for each in reach[:1] + reach[-1:]))
        parts = [spelled_damage(self.damage, amount), span and f"reach {span}", *options]
        parts += [f"then {spelled_damage(self.follow_up)}"] if self.follow_up else []
        return ", ".join(filter(None, parts))


def spelled_damage(damage: WrittenDamage, amount: str = "") -> str:
    amount = amount or (added(f"{damage.dice}d", damage.add) if damage.dice else str(damage.add))
    divisor = f" ({round(min(max(damage.divisor, 0.1), 100), 2):g})" if damage.divisor != 1 else ""
    return f"{amount}{divisor} {damage.harm}"


def added(base: str, add: int) -> str:
    return f"{base}{add:+d}" if add else base


def basic_damage(draft: FighterDraft, swung: bool) -> WrittenDamage:
    """The fighter's thrust or swing, as the fight will have it."""
    st = draft.fighter["st"] + draft.levels.get("striking st", 0)
    usual = usual_numbers(draft.edition).damage_for(max(st, 0))[swung]
    dice = draft.fighter.get("swing" if swung else "thrust", usual)
    return read_damage(dice) or WrittenDamage("", 0, 0, "")


def reaches(text: str) -> list[int]:
    """The distances in "C,1", "C-2" or "1,2*", in order, where 0 is close combat."""
    marks = re.findall(r"(?<![a-z\d])(c|\d\d?)(?![a-z\d])", text.lower())
    return sorted(0 if mark == "c" else int(mark) for mark in marks)


def blows_of(draft: FighterDraft, attacks: list[SheetAttack]) -> list[WoundingAttack]:
    """The attacks that wound, with their follow-ups. The rest, and side effects, are reported."""
    blows: list[WoundingAttack] = []
    for attack in attacks:
        damage = worked_out_damage(draft, attack, attack.damage)
        if damage is None or re.match(rf"/(?!{HARM})|per\b", damage.rest):
            if re.search(r"\bctrl\b|\bcontrol\b", attack.damage):
                draft.report.skipped("", "control points. Grapples follow the rules' own contests.")
            elif not attack.damage.startswith("slam"):
                draft.leave_out_attack(attack)
        elif carriers := _carriers(attack, damage, blows):
            draft.report.read("natural", "{attack} is only a follow-up.", attack=attack.title)
            leave_out_effects(draft, _follow(draft, carriers, attack, damage), damage.rest)
        elif attack.unrolled:
            draft.leave_out_attack(attack, ", with no roll")
        else:
            blows.append(WoundingAttack(attack, damage))
            if follow_up := _follow_up(draft, attack, damage):
                attack = _follow(draft, blows[-1:], attack, follow_up)
            leave_out_effects(draft, attack, damage.rest, followed=bool(follow_up))
    return blows


def _follow(
    draft: FighterDraft, carriers: list[WoundingAttack], attack: SheetAttack, damage: WrittenDamage
) -> SheetAttack:
    """Give the carriers the follow-up. Returns the attack, less the remarks that this used up.

    A follow-up that is resisted, comes in cycles or tires its victim becomes a power.
    """
    reading, poison = PowerReading(attack.modifiers, attack.notes, poison=True), None
    if reading.cycles or "resist" in reading.keys or damage.harm == FATIGUE:
        keys = {key: each for key, each in reading.keys.items() if key in _OF_A_FOLLOW_UP}
        name = "poison" if damage.harm == "tox" else "follow-up"
        effect = {"damage": spelled_damage(damage), **reading.cycles}
        reading.report_assumptions(draft.report, attack.title)
        poison = checked_power(draft, {"name": name, **keys, "effects": [effect]}, follows=True)
        attack = reading.left_of(attack) if keys == reading.keys else attack
    for carrier in carriers:
        carrier.poison = poison
        carrier.follow_up = None if poison or damage.harm == FATIGUE else damage
    return attack


def worked_out_damage(
    draft: FighterDraft, attack: SheetAttack, text: str, *, or_fatigue: bool = False
) -> WrittenDamage | None:
    """The damage in one of an attack's texts, as plain dice. None if the rules cannot use it.

    Only a power can do damage to fatigue, so that is accepted only with `or_fatigue`.
    """
    damage = read_damage(text)
    if damage is None or "slam" in damage.rest:
        return None
    own = text == attack.damage
    if or_fatigue and not damage.harm and (tiring := re.match(TIRING, damage.rest)):
        damage = damage._replace(harm=FATIGUE, rest=damage.rest[tiring.end() :].strip())
    if not damage.harm and not damage.rest and own:
        if harm := harm_in(f"{attack.owner} {attack.mode}"):
            template = "{attack} does {harm} damage, from its name."
            draft.report.assumed("", template, attack=attack.title, harm=harm)
            damage = damage._replace(harm=harm)
    if own and damage.divisor == 1:
        damage = damage._replace(divisor=_divisor(draft, attack))
    dice, add = damage.dice, damage.add + attack.bonus * own
    if damage.base:
        attack.swung = damage.base == "sw" if own else attack.swung
        basic = basic_damage(draft, damage.base == "sw")
        dice, add = dice + basic.dice, add + basic.add
    add += dice * (damage.per_die + attack.per_die * own)
    usable = damage.harm and 0 <= dice <= MAX_DICE and abs(add) <= _MAX_ADD and (dice or add > 0)
    return damage._replace(base="", dice=dice, add=add) if usable else None


def _divisor(draft: FighterDraft, attack: SheetAttack) -> float:
    """An armour divisor that the attack's trait or notes give it, and its damage does not show."""
    modifiers = fold("; ".join(attack.modifiers))
    said = fold("; ".join([*attack.modifiers, attack.notes]))
    if re.search(r"irresistible|(?:^|[;.(,] ?)ignores (?:all )?dr ?(?:$|[;.),])", said):
        template = "{attack} ignores DR, to an armour divisor of 100."
        draft.report.converted("", template, attack=attack.title)
        return 100
    if found := re.search(r"armor divisor\W{1,3}(\d{1,3}(?:\.\d)?)", modifiers):
        template = "armour divisor {divisor} for {attack}, from its trait."
        draft.report.read("", template, divisor=found[1], attack=attack.title)
        return float(found[1]) or 1
    return 1


def _carriers(
    attack: SheetAttack, damage: WrittenDamage, earlier: list[WoundingAttack]
) -> list[WoundingAttack]:
    """The blows that an attack follows, if its sheet lists it as a follow-up to them."""
    free = [each for each in earlier if not (each.follow_up or each.poison)]
    if re.search(_FOLLOWS, fold(attack.mode)):
        return [each for each in free if each.attack.owner == attack.owner] or free[-1:]
    modifiers = fold(" ".join(attack.modifiers))
    if "follow up" in modifiers and damage.harm in ("tox", "burn", "cor"):
        said = f"{modifiers} {fold(attack.notes)}"
        sharp = [each for each in free if each.damage.harm != "cr" and not each.attack.ranged]
        sharp = sharp or [each for each in free if fold(each.attack.mode) == "bite"]
        titles = ((each, fold(each.attack.title).replace(",", " ").split()) for each in sharp)
        named = [each for each, words in titles if any(word in said for word in words)]
        return named or (sharp if len(sharp) == 1 else [])
    return []


def _follow_up(
    draft: FighterDraft, attack: SheetAttack, damage: WrittenDamage
) -> WrittenDamage | None:
    amount = rf"(?<![\w+-]){_AMOUNT}"
    for text, cue in (
        (damage.rest, r"\+|plus|" + _FOLLOWS),
        (attack.notes, rf"{_FOLLOWS}|\bht\S* or"),
    ):
        if found := re.search(rf"(?:{cue})[^.;\d]{{0,20}}({amount})(?!/)", plain(text).lower()):
            return worked_out_damage(draft, attack, found[1], or_fatigue=True)
    return None


def leave_out_effects(
    draft: FighterDraft, attack: SheetAttack, rest: str, followed: bool = False
) -> None:
    """Name what the attack has besides its dice. `rest` is what else its damage says."""
    notes = attack.notes
    effects = [each for each in attack.modifiers if re.search(_LIMITS, fold(each))]
    only_follows = rf"(?i)[\s+:]*(?:(?:{_FOLLOWS}|plus)[\s+:]*)*{_AMOUNT}\.?"
    if rest and not (followed and re.fullmatch(only_follows, rest)):
        effects.append(rest)
    if re.search(_HAS_RULES, notes.lower()) and not re.fullmatch(only_follows, notes):
        effects.append("all but the damage of " * followed + f'"{notes[:160]}"')
    drawbacks = [each for each in effects if re.search(_DRAWBACKS, fold(each))]
    benefits = [each for each in effects if each not in drawbacks]
    for lost, leaves in ((benefits, Leaves.WEAKER), (drawbacks, Leaves.STRONGER)):
        if lost:
            draft.leave_out_effect(attack.title, "; ".join(lost), leaves)


def tags_of(draft: FighterDraft, attack: SheetAttack) -> list[str]:
    """The tags that decide whom an attack can hurt, and how much."""
    said = fold("; ".join([attack.title, *attack.modifiers]))
    tags = ["silver"] * bool(re.search(r"\bsilver(ed)?\b", said))
    tags += ["affects insubstantial"] * bool(re.search(r"affects? insubstantial", said))
    reaching = (each for trait in draft.traits("^insubstantial") for each in trait.remarks)
    if any(re.search(r"affects? substantial", fold(each)) for each in (said, *reaching)):
        tags.append("affects substantial")
    return tags


def missile_figures(draft: FighterDraft, attack: SheetAttack) -> Data:
    """The keys of a missile, as far as the sheet has them."""
    figures: Data = {}
    stated_range = plain(attack.range).lower()
    if nearest := re.search(rf"({NUMBER}) ?-(?= ?x?\d)", stated_range):
        draft.leave_out_limit(Severity.SLIGHT, f"{attack.title}: its least range, {nearest[1]}")
        stated_range = stated_range.replace(nearest[0], "")
    unit = _YARDS_IN_A_MILE if re.search(r"mi(les?)?\b", stated_range) else 1
    yards = [
        (number(amount) or 0) * (draft.fighter["st"] if times else unit)
        for times, amount in re.findall(rf"([x\xd7]?) ?({NUMBER})", stated_range)
    ]
    if ends := [min(max(int(each), 1), _MAX_RANGE) for each in yards if each][-2:]:
        figures["range"] = [min(ends), max(ends)]
    if scope := re.fullmatch(r"\d+ ?(\+ ?[1-9]\d?)", attack.accuracy):
        what = f"{attack.title}: its scope, {scope[1]} to Accuracy after a longer aim"
        draft.report.leave_out(Sort.GEAR, Severity.MINOR, what, matters_if=[Circumstance.SHOOTING])
    pellets = re.match(r"\d+ ?[x\xd7*] ?(\d{1,4})", attack.rate.lower())
    rounds = re.match(r"(\d{1,6})(?:\+(\d))?", attack.shots.replace(",", ""))
    for key, stated, least, most in (
        ("accuracy", number(attack.accuracy), 1, 100),
        ("snap_shot", number(attack.snap_shot), 1, 100),
        ("bulk", number(attack.bulk), -100, 0),
        ("rate", number(attack.rate), 2, 1000),
        ("pellets", pellets and int(pellets[1]), 2, _MAX_PELLETS),
        ("recoil", number(attack.recoil), 1, 100),
        ("shots", rounds and int(rounds[1]) + int(rounds[2] or 0), 1, 10_000),
    ):
        if stated is not None and stated >= least:
            figures[key] = int(min(stated, most))
    if "shots" in figures and (reload := re.search(r"\((\d{1,4})(i?)\)", attack.shots)):
        # An "i" marks rounds that are loaded one at a time.
        figures["ready"] = min(int(reload[1]) * (figures["shots"] if reload[2] else 1), 100)
    return figures
