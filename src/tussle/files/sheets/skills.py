"""The names that sheets give to the skills of a fight."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tussle.core.spelling import fold
from tussle.files.text import tidy_name


class WeaponSkill(NamedTuple):
    kind: str  # of the weapons that it uses
    hands: int
    names: str  # a pattern for what those weapons are called


# A weapon is used with the first skill whose pattern matches its name.
WEAPON_SKILLS = {
    "crossbow": WeaponSkill("crossbow", 2, "crossbow|prodd|arbalest"),
    "bow": WeaponSkill("bow", 2, r"bow\b"),
    "guns": WeaponSkill(
        "pistol", 1, r"pistol|revolver|derringer|rifle|carbine|musket|gun\b|smg|\d ?mm\b"
    ),
    "beam weapons": WeaponSkill("pistol", 1, "laser|blaster|phaser|disruptor"),
    "sling": WeaponSkill("bow", 2, r"\bsling\b"),
    "blowpipe": WeaponSkill("bow", 2, "blowpipe|blowgun"),
    "black powder weapons": WeaponSkill("pistol", 1, "flintlock|matchlock|wheellock"),
    "garrote": WeaponSkill("garrote", 2, "garrot"),
    "blackjack": WeaponSkill("blackjack", 1, r"blackjack|\bsap\b"),
    "main gauche": WeaponSkill("knife", 1, "main.gauche"),
    "knife": WeaponSkill("knife", 1, "knife|dagger|dirk|stiletto|kukri|tanto|katar"),
    "two handed sword": WeaponSkill("sword", 2, "great ?sword|two.handed sword|claymore"),
    "two handed axe/mace": WeaponSkill("club", 2, r"great ?axe|long axe|maul|warhammer|scythe"),
    "two handed flail": WeaponSkill("club", 2, r"^flail"),
    "flail": WeaponSkill("club", 1, "flail|morning ?star|nunchaku"),
    "shortsword": WeaponSkill("sword", 1, "short ?sword|baton|cutlass|machete|gladius|wakizashi"),
    "rapier": WeaponSkill("sword", 1, "rapier"),
    "smallsword": WeaponSkill("sword", 1, "smallsword"),
    "saber": WeaponSkill("sword", 1, "sab(er|re)"),
    "fencing": WeaponSkill("sword", 1, r"\bfoil|epee"),
    "force sword": WeaponSkill("sword", 1, "force sword"),
    "broadsword": WeaponSkill("sword", 1, "sword|katana|scimitar|falchion|club"),
    "katana": WeaponSkill("sword", 1, "katana"),
    "jitte/sai": WeaponSkill("club", 1, r"jitte|\bsai\b"),
    "tonfa": WeaponSkill("club", 1, "tonfa"),
    "polearm": WeaponSkill("pole", 2, "halberd|glaive|pole ?a|naginata"),
    "axe/mace": WeaponSkill("club", 1, r"axe\b|hatchet|mace|hammer|\bpick\b|tomahawk|crowbar"),
    "spear": WeaponSkill("pole", 1, "spear|javelin|trident|pike"),
    "staff": WeaponSkill("pole", 2, "staff"),
    "lance": WeaponSkill("pole", 1, "lance"),
    "whip": WeaponSkill("long", 1, "whip"),
    "kusari": WeaponSkill("long", 2, "kusari"),
    "thrown weapon": WeaponSkill("thrown", 1, r"shuriken|\bdarts?\b|throwing|boomerang|chakram"),
    "throwing": WeaponSkill("thrown", 1, "grenade"),
    "spear thrower": WeaponSkill("thrown", 1, "atlatl"),
    "bolas": WeaponSkill("thrown", 1, "bolas"),
}
# Patterns for what these are called.
LONG_GUN = r"rifle|carbine|musket|shotgun|smg|machine gun|light auto|launcher|anti.armor"
SHIELD = r"\b(?:shield|buckler)\b"
UNARMED = ("brawling", "boxing", "karate", "judo", "wrestling")
SPORTS = ("football", "rugby", "hockey", "lacrosse")
SKILLS = (
    *UNARMED, *SPORTS, *WEAPON_SKILLS,
    "sumo wrestling", "acrobatics", "running", "shield", "fast draw", "first aid",
)  # fmt: skip


def stem(title: str) -> str:
    """A skill's or a trait's bare name: "Guns/TL8 (Pistol)" is "guns"."""
    return fold(re.split(r"/TL|[(\[{*\u2020]", title, maxsplit=1, flags=re.IGNORECASE)[0])


def skill_by_name(weapon: str, among: Iterable[str] = WEAPON_SKILLS) -> str:
    """The first of these skills whose weapons have such a name, or "" if none has."""
    return next((key for key in among if re.search(WEAPON_SKILLS[key].names, weapon.lower())), "")


def skill_key(title: str) -> str:
    """A skill as a scenario names it. Only with missiles does the specialty matter."""
    name = stem(title)
    specialty = re.search(r"\(([^()]+)\)", title)
    if name == "melee weapon" and specialty:
        return skill_key(specialty[1])
    if name in ("sports", "sport") or name.endswith(SPORTS):
        return next((each for each in SPORTS if each in fold(title)), name)
    if thrown := re.fullmatch("(knife|axe|spear) throwing", name):
        return f"thrown weapon ({thrown[1].replace('axe', 'axe/mace')})"
    if name == "buckler":
        return "shield"
    if name in ("guns", "beam weapons", "thrown weapon") and specialty:
        return f"{name} ({tidy_name(fold(specialty[1]))[:40]})"
    return re.sub(r"^(two|main|fast) ", r"\1-", name)
