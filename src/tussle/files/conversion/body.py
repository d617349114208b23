"""A character's body plan, limbs and missing parts."""

import re

from tussle.close_combat.engine.state.body import MOST_ARMS
from tussle.close_combat.scenario.bodies import BODIES
from tussle.close_combat.scenario.schema import MOST_SIZE
from tussle.core.notes import Severity, Sort
from tussle.core.spelling import fold
from tussle.files.conversion.draft import FighterDraft, trait_title, wording
from tussle.files.sheets.traits import SheetTrait
from tussle.files.sheets.values import matching

# The plans that sheets name, as a plan or as a trait, with the arms and legs of each.
_PLANS = {
    "snake ?m[ae]n|naga": (2, 0),
    "centaur": (2, 4),
    "quadruped": (0, 4),
    "hexapod|insect": (0, 6),
    "arachn|cancroid|scorpion": (0, 8),
    "octop|squid": (8, 0),
    "vermiform|serpentoid|ichthyoid|blob|ooze": (0, 0),
    "avian": (0, 2),
}
_NUMBERS = {"three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "ten": 10}
_HOOFED = r"\b((war)?horse|pony|stallion|mare|mule|donkey|ox|bull|cow|bison|boar|goat|deer|elk)s?\b"
_PAWED = r"\b(dog|hound|mastiff|wolf|hyena|cat|lion|tiger|leopard|panther|bear|rat)s?\b"
_LESSER_ARMS = "weak|short|long|foot manip|no physical|weapon mount|no grasp"
_LEGLESS = r"^no legs|^slithers|^aerial$|^aquatic$|^sessile"


def shape_body(draft: FighterDraft) -> None:
    character, fighter = draft.character, draft.fighter
    named = draft.take(rf"^(meta trait:? ?)?\(?({'|'.join(_PLANS)})(?!\w*phobia)\w*\)?$")
    plan = fold(" ".join([character.body_plan, *(each.name for each in named)]))
    arms, legs = next(matching(_PLANS, plan), (2, 2))
    if character.parts and not plan.startswith("humanoid"):
        arms = (arms or 2) if "arms" in character.parts else 0
        legs = (legs or (8 if "octop" in plan else 2)) if "legs" in character.parts else 0
    elif _seems_a_beast(draft, plan):
        arms, legs = 0, 4
        draft.report.assumed("body", "a beast on four legs. Set body if it is not.")
    draft.legs = _legs(draft, legs)
    draft.arms = _arms(draft, arms, plan)
    plan += " " + " ".join(map(wording, draft.traits(_LEGLESS)))
    draft.body = _body(draft, plan)
    if draft.body != "humanoid":
        fighter["body"] = draft.body
    if draft.arms != BODIES[draft.body].arms or draft.traits("^extra arm"):
        fighter["arms"] = draft.arms
    if draft.legs != BODIES[draft.body].legs:
        fighter["legs"] = draft.legs
    _missing_parts(draft)
    _hooves(draft)
    if character.size:
        draft.set("size", character.size, MOST_SIZE, -MOST_SIZE)


def _seems_a_beast(draft: FighterDraft, plan: str) -> bool:
    """Whether it has an animal's IQ, and either a bestiary's Dodge or a beast's name."""
    character, iq = draft.character, draft.fighter["iq"]
    if character.edition == 3 and character.dodge is not None:
        return bool(iq <= 6)
    of_shape = rf"{_LEGLESS}|legs|arms?\b|manipulators|horizontal|upright|flight"
    shaped = plan or draft.traits(of_shape)
    bestial = re.search(f"{_HOOFED}|{_PAWED}", fold(character.name))
    return bool(character.typed and iq <= 5 and bestial and not shaped and not character.items)


def _legs(draft: FighterDraft, legs: int) -> int:
    stooped = draft.take("^horizontal|^semi upright")
    extra = draft.take("^extra legs")
    if legless := draft.take(_LEGLESS):
        if "aquatic" in wording(legless[0]):
            what = f"{legless[0].name}: it moves here as it would in water"
            draft.leave_out_limit(Severity.NOTABLE, what)
        return 0
    if extra:
        return _count(extra[0]) or max(legs, 4)
    return 4 if stooped and legs == 2 and draft.traits("^no (fine )?manipulators") else legs


def _count(trait: SheetTrait) -> int:
    found = re.search(rf"\b(\d{{1,3}}|{'|'.join(_NUMBERS)})\b", re.sub("@.*?@", "", wording(trait)))
    return max(3, _NUMBERS.get(found[1]) or int(found[1])) if found else 0


def _arms(draft: FighterDraft, arms: int, plan: str) -> int:
    tentacled = arms and re.search("octop|squid", plan)
    bestial = not tentacled and (draft.legs != 2 or not arms or _is_birdlike(draft))
    if draft.take("^no manipulators") or (bestial and draft.take("^no fine manipulators")):
        for trait in draft.take("^extra arm"):
            what = f"{trait_title(trait)}: here it has no arms"
            draft.report.leave_out(Sort.TRAIT, Severity.NOTABLE, what, points=trait.points)
        return 0
    extra = 0
    for trait in draft.take("^extra arm"):
        extra += int(trait.level or 1)
        if re.search(_LESSER_ARMS, wording(trait)):
            what = f"{trait_title(trait)}: here they are ordinary arms"
            draft.leave_out_limit(Severity.MINOR, what)
    if draft.take(r"^one (arm|hand)\b"):
        return min(arms, 1)
    return min(max(0, min(arms, 2) + extra), MOST_ARMS) if extra else arms


def _is_birdlike(draft: FighterDraft) -> bool:
    """Whether the character has wings or a beak. A bird's sheet may still say humanoid."""
    winged = any("wing" in wording(each) for each in draft.traits("^flight"))
    return winged or bool(draft.traits(r"\bbeak\b"))


def _body(draft: FighterDraft, plan: str) -> str:
    if draft.legs > 2:
        if re.search("arachn|cancroid|scorpion|insect", plan):
            return "insect"
        return "centaur" if draft.arms else "quadruped"
    if draft.legs:
        manlike = draft.arms or (plan.startswith(("humanoid", " ")) and not _is_birdlike(draft))
        return "humanoid" if manlike else "bird"
    if draft.arms and re.search("octop|squid", plan):
        return "octopod"
    if draft.arms:
        return "serpent man" if re.search("snake|naga|slither|vermiform", plan) else "humanoid"
    if draft.character.parts and "neck" not in draft.character.parts and "ichthyoid" not in plan:
        return "blob"
    if re.search("vermiform|slither|snake|serpent", plan):
        return "serpent"
    if re.search("ichthyoid|aquatic", plan):
        return "fish"
    # An unknown plan that has a neck also has a head, so it is a serpent and not a blob.
    return "serpent" if draft.character.parts and not plan.startswith("humanoid") else "blob"


def _missing_parts(draft: FighterDraft) -> None:
    parts = draft.character.parts
    wanted = ["skull", "face", "eyes", "neck", "vitals", "groin"]
    wanted += ["hands"] * bool(draft.arms) + ["feet"] * bool(draft.legs)
    lacks = [part for part in wanted if parts and part not in parts]
    tolerances = " ".join(map(wording, draft.traits("^injury tolerance")))
    if draft.take(r"^no head\b") or "no head" in tolerances or {"skull", "face"} <= set(lacks):
        lacks = ["head", *(part for part in lacks if part not in ("skull", "face"))]
    implied = {*BODIES[draft.body].lacks, *["skull", "face"] * (draft.body == "blob")}
    if lacks := [part for part in lacks if part not in implied]:
        draft.fighter["lacks"] = lacks


def _hooves(draft: FighterDraft) -> None:
    character = draft.character
    claws = (wording(each) + fold(each.notes) for each in draft.traits("^claws"))
    if draft.take(r"\bhoo(f|ves)\b") or any("hooves" in each for each in claws):
        draft.fighter["hooves"] = True
    elif character.dodge is not None and draft.legs == 4:
        if re.search(_HOOFED, fold(draft.fighter["name"])):
            draft.fighter["hooves"] = True
            draft.report.assumed("hooves", "hooves, from its name.")
