"""A character's natural attacks: what each is made with, and which of them hold."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tussle.core.notes import Leaves, Severity, Sort
from tussle.core.ruleset import Data
from tussle.core.spelling import fold
from tussle.files.conversion.attack_names import is_ordinary, names_for
from tussle.files.conversion.blows import WoundingAttack, blows_of, missile_figures, tags_of
from tussle.files.conversion.draft import FighterDraft, wording
from tussle.files.conversion.powers.innate import INNATE_ATTACK, attack_of, take_innate_powers
from tussle.files.conversion.powers.spells import take_spells
from tussle.files.conversion.scaling import tie_to_scores
from tussle.files.sheets.attacks import SheetAttack

MAX_NATURAL = 39  # A scenario takes 40, and coils may be added.
SHIELD_BASH = "shield bash"

_OF_ANY_MISSILE = ("range", "accuracy", "snap_shot", "bulk")
_OF_GUNS = ("rate", "pellets", "shots")  # which a natural attack cannot have
_PARTS = {
    "jaws": r"bite|teeth|fang|beak|peck|jaw|mandible|maw",
    "coils": r"coil|constrict",
    "legs": r"kick|hoo[fv]|stomp|stamp|trample|knee",
    "arms": r"punch|fist|claw|talon|tentacle|pincer|paw|slash|swipe|shield|elbow",
}
# The attack that each of these traits gives, if the sheet lists none for it.
_IMPLIED = {
    r"sharp teeth|teeth\W+sharp": ("Bite", "thr-1 cut"),
    r"^fangs|teeth\W+fangs": ("Fangs", "thr-1 imp"),
    r"sharp beak": ("Beak", "thr-1 pi+"),
    r"sharp claws|claws\W+sharp|talons": ("Claws", "thr-1 cut"),
}


def take_natural_attacks(draft: FighterDraft, worn: list[SheetAttack]) -> None:
    """`worn` are unarmed blows that gear gives, such as a mailed punch or a shield bash."""
    character = draft.character
    listed = [each for attack in character.natural for each in _one_by_one(attack)]
    owners = {each.owner for each in (*listed, *worn)}
    attacks = take_innate_powers(draft, [*take_spells(draft, listed), *worn])
    attacks += [*_implied(draft), *_venoms(draft)]
    owners |= {each.owner for each in attacks}
    draft.used.update(each for each in character.traits if each.names & owners)
    # Follow-ups come last, so that the attacks that carry them are known.
    attacks.sort(key=lambda each: each.follows)
    if attacks and all(each.unrolled for each in attacks):
        draft.report.assumed("natural", "a roll to hit, though its sheet asks for none.")
        attacks = [replace(each, unrolled=False) for each in attacks]
    blows = [each for each in blows_of(draft, attacks) if _has_the_limb(draft, each)]
    natural: dict[str, Data] = {}
    named = {name: blow for blow in blows if (name := _add(draft, natural, blow))}
    if "constriction" in draft.levels and not draft.arms:
        if not any(each["part"] == "coils" for each in natural.values()):
            natural["coils"] = {"name": "coils", "holds": True, "part": "coils"}
    if natural:
        draft.fighter["natural"] = list(natural.values())
        tie_to_scores(draft, named)


def _one_by_one(attack: SheetAttack) -> list[SheetAttack]:
    """One row may rate several blows, as "Punch, Bite" does."""
    blows = re.split(r" ?[,/&] ?| or | and ", attack.mode or attack.owner)
    known = rf"(?i)({'|'.join(_PARTS.values())}|butt|horn|tail)s?"
    if len(blows) == 1 or not all(re.fullmatch(known, each) for each in blows):
        return [attack]
    return [replace(attack, mode=each, owner=attack.owner if attack.mode else "") for each in blows]


def _implied(draft: FighterDraft) -> Iterator[SheetAttack]:
    listed = draft.character.natural
    sharp = fold(" ".join(each.title for each in listed if re.search("cut|imp|pi", each.damage)))
    for pattern, (name, damage) in _IMPLIED.items():
        traits = draft.traits(pattern)
        if not traits or any(each.owner == traits[0].name for each in listed):
            continue
        if not re.search(_PARTS["arms" if name == "Claws" else "jaws"] + "|damage", sharp):
            template = "{damage} for {trait}, which has no figures."
            draft.report.assumed("natural", template, damage=damage, trait=traits[0].name)
            yield SheetAttack("", damage, "C", owner=name)


def _venoms(draft: FighterDraft) -> Iterator[SheetAttack]:
    """A follow-up that the sheet has only as a trait, with its dice in its name or its level."""
    listed = {each.owner for each in draft.character.natural}
    for trait in draft.traits(INNATE_ATTACK):
        attack = attack_of(trait)
        is_unlisted = trait.name not in listed and trait not in draft.used
        if is_unlisted and attack.follows and attack.damage:
            yield attack


def _has_the_limb(draft: FighterDraft, blow: WoundingAttack) -> bool:
    """Whether the body can make this blow. A sheet may list a punch and a kick even for a snake."""
    attack = blow.attack
    mode = fold(attack.mode) or fold(attack.owner)
    lame = any("cannot kick" in wording(each) for each in draft.traits("^extra legs"))
    lacks = {"kick": lame or not draft.legs, "punch": not draft.arms and not draft.legs}
    if is_ordinary(attack) and lacks.get(mode):
        what = f"{attack.title}: on the sheet, but not for such a body"
        draft.report.leave_out(Sort.ATTACK, Severity.SLIGHT, what)
        return False
    return True


def _add(draft: FighterDraft, natural: dict[str, Data], blow: WoundingAttack) -> str | None:
    """Add a blow to `natural` under the plainest name that is free, and return that name."""
    attack = blow.attack
    plainest = next(names_for(draft, attack))
    attack.reach = attack.reach or {"kick": "C,1"}.get(plainest, "C")
    entry: Data = {"attack": blow.written()} | ({"level": blow.level} if blow.level else {})
    entry |= _missile(draft, attack) if attack.ranged else {}
    words = fold(f"{attack.mode} {attack.owner} {plainest}")
    entry["part"] = "body" if attack.ranged else _part(draft, words)
    if _holds(draft, blow, entry["part"], words):
        entry["holds"] = True
    if tags := tags_of(draft, attack):
        entry["tags"] = tags
    if blow.poison:
        entry["follow_up"] = blow.poison
    for name in names_for(draft, attack):
        if name not in natural and len(natural) == MAX_NATURAL:
            draft.leave_out_attack(attack)
            break
        if natural.setdefault(name, {"name": name} | entry) == {"name": name} | entry:
            return name
    return None


def _missile(draft: FighterDraft, attack: SheetAttack) -> Data:
    figures = missile_figures(draft, attack)
    if limits := [f"{key} {figures[key]}" for key in _OF_GUNS if key in figures]:
        draft.leave_out_effect(attack.title, ", ".join(limits), Leaves.UNKNOWN)
    if "range" not in figures:
        figures["range"] = [10, 100]
        template = "range 10/100 for {attack}, which states none."
        draft.report.assumed("natural", template, attack=attack.title)
    return {key: figures[key] for key in _OF_ANY_MISSILE if key in figures}


def _part(draft: FighterDraft, words: str) -> str:
    """The part of the body that an attack's words name first. A beast's claws are on its legs."""
    named = {
        part: found.start() for part, names in _PARTS.items() if (found := re.search(names, words))
    }
    part = min(named, key=named.__getitem__, default="body")
    if part == "arms" and not draft.arms:
        part = "legs"
    return "body" if part == "legs" and not draft.legs else part


def _holds(draft: FighterDraft, blow: WoundingAttack, part: str, words: str) -> bool:
    if part == "jaws":
        if blow.damage.harm in ("cut", "imp", "pi+") or draft.traits("^born biter"):
            return True
        grazes = draft.fighter.get("hooves") or draft.traits("^weak bite")
        return blow.damage.harm == "cr" and not draft.arms and not grazes
    if part == "coils" or (part != "body" and re.search("tentacle|pincer", words)):
        return True
    if draft.body == "octopod":
        return part == "arms"
    rears = draft.traits("^semi upright") or re.search(r"bear\b", fold(draft.fighter["name"]))
    return bool(rears and not draft.arms and part == "legs" and "kick" not in words)
