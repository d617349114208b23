"""The traits of a character that the rules model."""

import re

from tussle.close_combat.engine.state.traits import TRAITS
from tussle.core.notes import Circumstance, Leaves, Severity, Sort
from tussle.core.spelling import fold
from tussle.files.conversion.draft import FighterDraft
from tussle.files.conversion.protection.tolerances import damage_reduction, take_vulnerabilities
from tussle.files.sheets.protection import harms_named
from tussle.files.sheets.traits import SheetTrait
from tussle.files.sheets.values import matching

BY_ANY_NAME = {fold(each): name for name, row in TRAITS.items() for each in (name, *row.aliases)}
# The headings under which sheets list other traits, as in "Injury Tolerance (Unliving)".
_KINDS_OF = ("injury tolerance", "flexibility", "fit")
# Each rate of Regeneration, as one of the rules' traits and its level.
_REGENERATION = {
    "extreme|instant|10 ?hp(/| per | a )sec": ("regeneration", 10),
    r"very fast|\b1 ?hp(/| per | a )sec": ("regeneration", 1),
    r"fast|\b1 ?hp(/| per | a )min": ("slow regeneration", 24 * 60),
    r"regular|\b1 ?hp(/| per | an )h": ("slow regeneration", 24),
    "slow": ("slow regeneration", 2),
}
LIMITED = (
    r"\bonly\b|limited|accessibility|achilles|\bbane\b|not vs|costs fatigue|trigger|single skill"
    r"|requires|unreliable|environmental"
)
_USUAL_SELF_CONTROL = 12
_ONLY_AGAINST = r"limited(?! use)|\bonly\b|(?<!not )\b(vs|against)\b"
_OTHER_FRAGILITIES = "combustible|flammable|explosive|brittle"
_FOES_WITH = {"burn": Circumstance.FIRE, "cor": Circumstance.ACID, "tox": Circumstance.POISON}
# The modifiers that make a trait too weak to count as the rules' trait of that name.
_FALLS_SHORT = {
    "fragile": "^(?!.*unnatural)",
    "doesn't breathe": "gills|oxygen",
    "flight": "gliding|space flight only",
    "striking st": f"{LIMITED}|lower body",
    "lifting st": LIMITED,
}


def take_traits(draft: FighterDraft) -> None:
    levels = dict(draft.levels)
    for trait in draft.character.traits:
        found = _as_the_rules_have_it(trait)
        for name, level in found.items():
            levels[name] = levels.get(name, 0) + level
        if found:
            draft.used.add(trait)
            _leave_out_limits(draft, trait, found)
    if draft.traits("^enhanced time sense"):  # It includes Combat Reflexes.
        levels["combat reflexes"] = 1
    if "insubstantial" in levels:
        draft.report.assumed("traits", "insubstantial for the whole fight.")
    levels |= _strengths(draft)
    for berserk in draft.traits("^berserk"):
        if berserk.self_control not in (None, _USUAL_SELF_CONTROL):
            draft.set("self_control", berserk.self_control or 0, 18)
    if wills := draft.take("^(strong|weak) will"):
        signed = (abs(each.level or 1) * (-1 if "weak" in fold(each.name) else 1) for each in wills)
        draft.set("will", sum(signed), 20, -20)
    draft.levels = {name: min(level, 9999) for name, level in levels.items() if level > 0}
    if draft.levels:
        draft.fighter["traits"] = [
            f"{name} {level}" if TRAITS[name].levelled else name
            for name, level in draft.levels.items()
        ]
    take_vulnerabilities(draft)


def _known(words: str) -> str | None:
    return BY_ANY_NAME.get(re.sub(r"(?<=^damage reduction)\W.*", "", fold(words)))


def _kinds(trait: SheetTrait) -> list[str]:
    """The kinds that a trait lists after its heading, and its modifiers without their remarks."""
    kinds = re.split(r"[(),;:]| and ", trait.name)[1:]
    kinds += [re.split(r"[(,;:]", each)[0] for each in trait.modifiers]
    return [each.strip() for each in kinds if each.strip()]


def _as_the_rules_have_it(trait: SheetTrait) -> dict[str, int]:
    """The rules' traits that a sheet's trait amounts to, with their levels."""
    levels = _by_name(trait)
    if "damage reduction" in levels:
        levels["damage reduction"] = damage_reduction(trait)
        if re.search(_ONLY_AGAINST, fold("; ".join(trait.remarks))):
            del levels["damage reduction"]
    return levels


def _by_name(trait: SheetTrait) -> dict[str, int]:
    heading = re.split(r"[(\[:,;/]| \+?\d", trait.name, maxsplit=1)[0].strip().lower()
    words = fold("; ".join([trait.name, *trait.remarks]))
    if heading in _KINDS_OF:
        kinds = [*filter(_known, _kinds(trait))] or re.split(r"[(),;:.\n]", trait.notes)
        names = [*filter(None, map(_known, kinds))] or filter(None, [_known(heading)])
        return dict.fromkeys(names, 1)
    if heading == "regeneration":
        said = (words, fold(trait.notes))
        rates = [row for text in said for row in matching(_REGENERATION, text)]
        return {} if re.search(r"\w only", words) else dict(rates[:1])
    name = _known(heading)
    if name is None or trait.group:
        return {}
    if name in _FALLS_SHORT and re.search(_FALLS_SHORT[name], words):
        return {}
    return {name: 0 if name == "magery" and trait.level == 0 else int(trait.level or 1)}


def _leave_out_limits(draft: FighterDraft, trait: SheetTrait, taken: dict[str, int]) -> None:
    """Report the conditions on a trait that has been taken, and any kind of it that has not."""
    heading = trait.name.partition(" (")[0]
    limits = [each for each in trait.remarks if re.search(LIMITED, fold(each))]
    if not limits and re.search(LIMITED, fold(trait.notes)) and len(trait.notes) < 60:
        limits = [trait.notes]
    if re.match("(?i)enhanced parry", heading):
        limits = [each for each in trait.remarks if not fold(each).startswith("all")]
    elif re.match("(?i)fragile", heading):
        limits += [each for each in _kinds(trait) if re.search(_OTHER_FRAGILITIES, fold(each))]
    elif re.match("(?i)injury tolerance", heading):
        kinds = [each for each in _kinds(trait) if not _is_counted(each, taken)]
        if kinds := [each for each in kinds if not re.search(rf"{LIMITED}|^\W*\d+$", fold(each))]:
            what = f"{heading}: {'; '.join(kinds)}"
            draft.report.leave_out(Sort.TRAIT, Severity.NOTABLE, what)
    if limits and "slow regeneration" in taken:  # It acts only between fights.
        template = "the limits of healing between fights ({limits})."
        draft.report.skipped("traits", template, limits=limits)
    elif limits:
        what = f"The limits of {heading} ({'; '.join(limits)})"
        matters_if, cause = _exceptions(limits)
        draft.report.leave_out(
            Sort.LIMIT, Severity.NOTABLE, what, Leaves.STRONGER, matters_if=matters_if, cause=cause
        )


def _exceptions(limits: list[str]) -> tuple[list[Circumstance], str | None]:
    """For limits such as "not vs. fire": what a foe must attack with for them to matter."""
    excepted = [
        re.fullmatch(r"(?:achilles\W+heel|bane|not vs)\W+(.+)", fold(each)) for each in limits
    ]
    harms, causes = harms_named("; ".join(each[1] for each in excepted if each))
    if not all(excepted) or not harms <= _FOES_WITH.keys():
        return [], None
    matters_if = [each for harm, each in _FOES_WITH.items() if harm in harms]
    return matters_if + [Circumstance.CAUSE] * bool(causes), "/".join(causes) or None


def _is_counted(kind: str, taken: dict[str, int]) -> bool:
    """Whether a kind of Injury Tolerance has been taken, or is one that a fight does not need."""
    return _known(kind) in taken or fold(kind) in ("no blood", "no head")


def _strengths(draft: FighterDraft) -> dict[str, int]:
    """Striking ST and Lifting ST as the sheet totals them. A trait may be for only one attack."""
    character = draft.character
    stated = {"striking st": character.striking, "lifting st": character.lifting}
    if character.natural:
        draft.take("^striking st")  # If it is for one attack, that attack's damage includes it.
    return {name: int(level) for name, level in stated.items() if level is not None}
