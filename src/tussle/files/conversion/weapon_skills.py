"""Which skill a weapon is used with, and the character's level in it."""

import re

from tussle.core.ruleset import Data
from tussle.files.conversion.draft import FighterDraft, profile_of
from tussle.files.sheets.attacks import SheetAttack
from tussle.files.sheets.skills import LONG_GUN, WEAPON_SKILLS, skill_by_name, skill_key, stem

MISSILES = ("pistol", "long gun", "bow", "crossbow", "thrown")
_THROWN_HAND_WEAPONS = ("knife", "axe/mace", "spear")  # each is a specialty of Thrown Weapon


def skill_for(draft: FighterDraft, name: str, attack: SheetAttack) -> str:
    """The skill that the sheet names, or else the one that the weapon's name or level points to."""
    skills: dict[str, int] = draft.fighter.get("skills", {})
    stated = skill_key(attack.skill)
    if stem(stated) in WEAPON_SKILLS:
        return stated
    thrown = attack.thrown
    fitting = [
        key
        for key, row in WEAPON_SKILLS.items()
        if not attack.damage
        or ((row.kind in MISSILES) == attack.ranged and (row.kind == "thrown") == thrown)
    ]
    known = [key for key in skills if stem(key) in fitting]
    named = skill_by_name(name, fitting)
    unrated = not attack.skill and attack.level is None
    if not named and unrated and "guns" in fitting and re.search(r"\bpi", attack.damage):
        named = "guns"  # A gun is often named only by its make.
    alike = [key for key in known if stem(key) == named]
    if thrown and not named and (specialty := skill_by_name(name, _THROWN_HAND_WEAPONS)):
        named = f"thrown weapon ({specialty})"
        alike = [key for key in known if key in (named, "thrown weapon")]
    long_gun = bool(re.search(LONG_GUN, name.lower()))
    alike.sort(key=lambda key: (skills[key] != attack.level, ("pistol" in key) == long_gun))
    # If the sheet names no skill, prefer one that the character has at that level.
    listed = [key for key in known if key not in draft.implied_skills and _suits(key, named)]
    at_its_level = [key for key in listed if skills[key] == attack.level and not attack.skill]
    return next(iter([*alike, *at_its_level]), skill_key(named))


def _suits(skill: str, usual: str) -> bool:
    """Whether a weapon that is usually used with one skill could be used with another."""
    if usual not in WEAPON_SKILLS or WEAPON_SKILLS[stem(skill)].hands == WEAPON_SKILLS[usual].hands:
        return True
    return any(family in skill and family in usual for family in ("sword", "axe/mace", "flail"))


def rules_level(draft: FighterDraft, form: Data, *, thrown: bool = False) -> int:
    """The level that the rules give the fighter with a weapon."""
    weapon = form | {"attacks": ["1d cr"], "thrown": thrown, "min_st": 0}
    unladen = {key: each for key, each in draft.fighter.items() if key in ("name", "dx", "skills")}
    rows = profile_of(unladen, draft.edition, carries=[weapon])["attacks"]
    return int(next(row["level"] for row in rows if row["ranged"] or not thrown))


def settle_level(draft: FighterDraft, form: Data, stated: int | None) -> int:
    """The level with a weapon. If no skill explains a stated level, add a skill or a default."""
    dx: int = draft.fighter["dx"]
    level = rules_level(draft, form)
    if stated is None or stated == level or level != dx - 4:
        return level
    if stated >= dx - 1:
        if form["skill"] not in draft.fighter.setdefault("skills", {}):
            draft.fighter["skills"][form["skill"]] = stated
            draft.implied_skills.add(form["skill"])
    elif form["kind"] != "thrown":
        form["default"] = max(stated - dx, -20)
    return rules_level(draft, form)
