"""A character's natural attacks, each under a name that can be typed at the table."""

import re
from collections.abc import Iterator
from itertools import count

from tussle.core.ruleset import Data
from tussle.core.spelling import fold
from tussle.files.conversion.blows import Blow, blows_of, missile_figures
from tussle.files.conversion.draft import Draft, Loss, wording
from tussle.files.sheets.attacks import HARM, Attack
from tussle.files.sheets.skills import UNARMED, stem
from tussle.files.text import tidy_name

MAX_NATURAL = 39  # and coils
SHIELD_BASH = "shield bash"

_ORDINARY = ("punch", "kick", "bite")
_NOT_A_PART = (*UNARMED, *_ORDINARY, "natural attack", "natural attacks", "unarmed", "damage", "")
_PLAIN_MODES = (*_ORDINARY, "", "slash", "stab", "peck", "primary", "swing", "swung", "thrust")
_PARTS = {
    "jaws": r"bite|teeth|fang|beak|peck|jaw|mandible|maw",
    "coils": r"coil|constrict",
    "legs": r"kick|hoo[fv]|stomp|stamp|trample|knee",
    "arms": r"punch|fist|claw|talon|tentacle|pincer|paw|slash|swipe|shield|elbow",
}
# What a trait gives one whose sheet lists no attack for it.
_IMPLIED = {
    r"sharp teeth|teeth\W+sharp": ("Bite", "thr-1 cut"),
    r"^fangs|teeth\W+fangs": ("Fangs", "thr-1 imp"),
    r"sharp beak": ("Beak", "thr-1 pi+"),
    r"sharp claws|claws\W+sharp|talons": ("Claws", "thr-1 cut"),
}


def take_natural_attacks(draft: Draft, worn: list[Attack]) -> None:
    """`worn` are the blows that gear lends his body, such as a mailed punch or a shield's bash."""
    character = draft.character
    attacks = [*character.natural, *worn, *_implied(draft)]
    spells = [each for each in attacks if each.owner in character.spells]
    for spell in spells:
        draft.leave_out(Loss.ATTACK, f"{spell.title} (spell: {spell.damage})")
    draft.used.update(each.owner for each in attacks)
    # Follow-ups come last, so that the attacks that carry them are known.
    attacks = [each for each in attacks if each.owner not in character.spells]
    attacks.sort(key=lambda each: "follow up" in fold(" ".join([each.mode, *each.modifiers])))
    if not all(each.unrolled for each in attacks):
        for attack in (each for each in attacks if each.unrolled):
            draft.leave_out(Loss.ATTACK, f"{attack.title} ({attack.damage}, with no roll)")
        attacks = [each for each in attacks if not each.unrolled]
    elif attacks:
        draft.note("natural", "Assumed: a roll to hit, though its sheet asks for none.")
    blows = [each for each in blows_of(draft, attacks) if _has_the_limb(draft, each)]
    natural: dict[str, Data] = {}
    for blow in blows:
        _add(draft, natural, blow)
    if "constriction" in draft.fighter.get("traits", ()) and not draft.arms:
        if not any(each["part"] == "coils" for each in natural.values()):
            natural["coils"] = {"name": "coils", "holds": True, "part": "coils"}
    if natural:
        draft.fighter["natural"] = list(natural.values())


def _implied(draft: Draft) -> Iterator[Attack]:
    listed = fold(" ".join(each.title for each in draft.character.natural))
    harms = fold(" ".join(each.damage for each in draft.character.natural))
    for pattern, (name, damage) in _IMPLIED.items():
        part = _PARTS["arms" if name == "Claws" else "jaws"].replace("punch|", "")
        sharp = re.search("cut|imp|pi", harms)
        if (traits := draft.traits(pattern)) and not (re.search(part, listed) and sharp):
            if fold(traits[0].name) not in listed:
                draft.note(
                    "natural", f"Assumed: {damage} for {traits[0].name}, which has no figures."
                )
                yield Attack("", damage, "C", owner=name)


def _has_the_limb(draft: Draft, blow: Blow) -> bool:
    """Sheets start with a punch and a kick, which their makers may leave on a snake."""
    attack = blow.attack
    mode = fold(attack.mode) or fold(attack.owner)
    if stem(attack.owner) not in _NOT_A_PART:
        return True
    lame = not draft.legs or any(
        "cannot kick" in wording(each) for each in draft.traits("^extra legs")
    )
    if (mode == "kick" and lame) or (mode == "punch" and not draft.arms and not draft.legs):
        draft.leave_out(Loss.SLIGHT, f"{attack.title}: on the sheet, but not for such a body")
        return False
    return True


def _add(draft: Draft, natural: dict[str, Data], blow: Blow) -> None:
    attack = blow.attack
    plainest = next(_names(draft, blow))
    attack.reach = attack.reach or {"kick": "C,1"}.get(plainest, "C")
    entry: Data = {"attack": blow.written()} | ({"level": blow.level} if blow.level else {})
    if attack.ranged:
        figures = missile_figures(draft, attack)
        entry |= {
            key: figures[key]
            for key in ("range", "accuracy", "snap_shot", "bulk")
            if key in figures
        }
        if "range" not in entry:
            entry["range"] = [10, 100]
            draft.note("natural", f"Assumed: range 10/100 for {attack.title}, which states none.")
    words = fold(f"{attack.mode} {attack.owner} {plainest}")
    places = {
        part: found.start() for part, names in _PARTS.items() if (found := re.search(names, words))
    }
    part = "body" if attack.ranged else min(places, key=places.__getitem__, default="body")
    if part == "arms" and not draft.arms:
        part = "legs"
    entry["part"] = "body" if part == "legs" and not draft.legs else part
    if _holds(draft, blow, entry["part"], words):
        entry["holds"] = True
    for name in _names(draft, blow):
        if name not in natural and len(natural) == MAX_NATURAL:
            draft.leave_out(Loss.ATTACK, f"{attack.title} ({attack.damage})")
            return
        if natural.setdefault(name, {"name": name} | entry) == {"name": name} | entry:
            return


def _holds(draft: Draft, blow: Blow, part: str, words: str) -> bool:
    if part == "jaws":
        toothed = blow.damage.harm in ("cut", "imp", "pi+") or draft.traits("^born biter")
        return bool(
            toothed
            or (
                not draft.arms
                and not draft.fighter.get("hooves")
                and blow.damage.harm == "cr"
                and not draft.traits("^weak bite")
            )
        )
    if part == "coils" or (part != "body" and re.search("tentacle|pincer", words)):
        return True
    if draft.body == "octopod":
        return part == "arms"
    rears = draft.traits("^semi upright") or re.search(r"bear\b", fold(draft.fighter["name"]))
    return bool(rears and not draft.arms and part == "legs" and "kick" not in words)


def _names(draft: Draft, blow: Blow) -> Iterator[str]:
    """What it might be called, the plainest first."""
    attack = blow.attack
    mode, source = _typable(attack.mode), _source(blow)
    if not source and not mode:
        mode = _typable(attack.owner)
    if mode == "damage":  # a bestiary's one figure
        mode = "kick" if draft.fighter.get("hooves") else "bite" if not draft.arms else "punch"
    if mode == "punch" and (not draft.arms or draft.body == "octopod"):
        mode, source = "", source or ("tentacle" if draft.arms else "paw")
    if mode == "punch bite":
        mode = "punch"
    plain = mode in _PLAIN_MODES and mode != "kick" and not attack.owner.endswith(" (worn)")
    names = [source, f"{source} {mode}"] if source and plain else [mode, source, f"{source} {mode}"]
    if source == "teeth":
        names = ["bite", "teeth"]
    names = [name.strip() for name in names if name.strip()] or ["attack"]
    yield from names
    yield from (f"{names[-1]} {number}" for number in count(2))


def _source(blow: Blow) -> str:
    """The part or the power that an attack comes from, in a word or two."""
    attack = blow.attack
    owner = fold(attack.owner).removesuffix(" (worn)")
    aside = re.search(r"\(([^()]+)\)", owner)
    if stem(owner) in _NOT_A_PART:
        return ""
    if re.search("striker|innate attack", owner):
        if aside and not re.fullmatch(HARM, aside[1]):
            return _typable(aside[1])
        how = re.search(r"\((breath|gaze|beam)\)", fold(attack.skill))
        return how[1] if how else _typable(owner.replace("innate attack", "") + " attack")
    part = re.search(r"\b(fangs|teeth|beak|claws|talons|hooves)\b", owner)
    return part[1] if part else "bite" if owner == "weak bite" else _typable(stem(owner))


def _typable(text: str) -> str:
    """Without the marks and the words that an action's own grammar uses."""
    words = re.findall(r"[^\W_]+", tidy_name(text).lower())
    return " ".join(word for word in words if word not in ("at", "with"))[:36].strip()
