"""What the figures for a fight leave out, and which of those things could change that fight."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import shorten
from typing import cast

from tussle.close_combat.engine.state.action import RAPID
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Attack, Harm
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.traits import TRAINED_BY_A_MASTER, WEAPON_MASTER
from tussle.close_combat.engine.tactics.stalemates import is_stalemate
from tussle.close_combat.map_caveats import map_caveats
from tussle.close_combat.scenario.powers.forms import PowerForm
from tussle.close_combat.scenario.powers.undescribed import is_for_a_fight
from tussle.core.caveats import Caveat
from tussle.core.notes import Circumstance, Leaves, Omission, Severity, Sort
from tussle.core.spelling import fold

_GRAVE_SHARE = 0.2  # of a fighter's points
_LONGEST_BRIEF = 60  # characters
_COMMON_WORDS = {"attack", "attacks", "damage", "resist", "second"}
_COMMON_WORDS |= {"all", "and", "are", "but", "for", "not", "per", "the", "with"}
_HARMS = {
    Harm.TOXIC: Circumstance.POISON,
    Harm.BURNING: Circumstance.FIRE,
    Harm.CORROSIVE: Circumstance.ACID,
}
# Patterns for the names of attacks and omissions that show each circumstance.
_NAMED = {
    Circumstance.POISON: r"poison|venom|\btox",
    Circumstance.FIRE: r"\bburn|\bfire|flame",
    Circumstance.ACID: r"\bacid|\bcor\b|corros",
    Circumstance.MIND: r"terror|mind control|possession|charm|\bfear\b|panic|fright",
}


def caveats(melee: Melee) -> list[Caveat]:
    """The caveats on the whole fight, then each fighter's, the gravest first."""
    sentences = list(map_caveats(melee))
    if is_stalemate(melee):
        sentences.append("Neither side can do the other much harm, so expect undecided fights.")
    # One fighter stands for each group of copies: one who is still in the fight, if any is.
    groups: dict[str, Fighter] = {}
    for me in sorted(melee.fighters, key=lambda each: not each.active):
        groups.setdefault(me.sheet.entry, me)
    threats = {name: _Threats.of(me) for name, me in groups.items() if me.active}
    by_fighter = []
    for me in groups.values():
        foes = [each for name, each in threats.items() if groups[name].team != me.team]
        by_fighter.append(list(_caveats_on(melee, me, foes)))
    by_fighter.sort(key=lambda own: not any(each.grave for each in own))
    return [*map(Caveat, sentences), *(each for own in by_fighter for each in own)]


@dataclass(frozen=True)
class _Threats:
    """The ways in which a fighter can harm his foes, whether or not the rules model them."""

    circumstances: set[Circumstance]
    words: set[str]  # the words in the names and tags of attacks and powers

    @classmethod
    def of(cls, me: Fighter) -> "_Threats":
        attacks = _attacks(me)
        attacks += [power.attack for power in me.sheet.powers if power.hostile]
        attacks += [each.follow_up for each in attacks if each.follow_up is not None]
        unmodelled = [each for each in me.sheet.left_out if _is_a_means_of_attack(each)]
        names = [name for each in attacks for name in (each.source, *each.tags)]
        names += [power.name for power in me.sheet.powers]
        said = fold(" ".join([*names, *(each.what for each in unmodelled)]))
        found = {each for each, pattern in _NAMED.items() if re.search(pattern, said)}
        found |= {_HARMS[each.harm] for each in attacks if each.harm in _HARMS}
        if _shoots(me):
            found.add(Circumstance.MISSILES)
        if any(each.divisor > 1 for each in attacks):
            found.add(Circumstance.DIVISOR)
        casts = any(power.spell for power in me.sheet.powers)
        if casts or any(each.sort is Sort.SPELL for each in me.sheet.left_out):
            found.add(Circumstance.MAGIC)
        return cls(found, _words(said))


def _is_a_means_of_attack(omission: Omission) -> bool:
    """Whether the omission is something done to foes, and not a defence or a weakness."""
    # A plain list of spells may name a defence, such as Resist Fire.
    if omission.sort is Sort.SPELL:
        return omission.severity is Severity.MAJOR
    offensive = omission.sort not in (Sort.ARMOUR, Sort.LIMIT)
    return offensive and omission.leaves is not Leaves.STRONGER and not omission.matters_if


def _attacks(me: Fighter) -> list[Attack]:
    armed = [attack for weapon in me.wielded + me.stowed for attack in weapon.type.attacks]
    return [*armed, *me.sheet.body_attacks]


def _shoots(me: Fighter) -> bool:
    return any(attack.missile is not None for attack in _attacks(me))


def _words(text: str) -> set[str]:
    """The words that could name a cause of harm, such as silver or cold."""
    return set(re.findall(r"[^\W\d]{3,}", fold(text))) - _COMMON_WORDS


def _caveats_on(melee: Melee, me: Fighter, foes: list[_Threats]) -> Iterator[Caveat]:
    omissions = [*me.sheet.left_out, *_simplified(melee, me)]
    present = {each for foe in foes for each in foe.circumstances}
    if _shoots(me):
        present.add(Circumstance.SHOOTING)
    if any(each.team == me.team and each is not me for each in melee.fighters):
        present.add(Circumstance.ALLIES)
    causes = {word for foe in foes for word in foe.words}
    mattering = [each for each in omissions if me.active and _matters(each, present, causes)]
    grave = _grave_among(mattering, me)
    copies = tuple(each.name for each in melee.fighters if each.sheet.entry == me.sheet.entry)
    for omission in omissions:
        yield Caveat(
            text=omission.what,
            who=me.sheet.entry,
            fighters=copies,
            side=me.sheet.side,
            brief=_brief(omission, omissions),
            matters=omission in mattering,
            leaves=omission.leaves,
            favours=_favoured(melee, me, omission.leaves),
            grave=omission in grave,
        )


def _simplified(melee: Melee, me: Fighter) -> Iterator[Omission]:
    """What the rules simplify for this kind of fighter, whatever his sheet says."""
    if me.sheet.air_move:
        yield Omission(what="altitude (a flier stays within reach)", leaves=Leaves.WEAKER)
    left_to_the_gm = [power for power in me.sheet.powers if power.is_left_to_the_gm]
    if missed := [each for each in left_to_the_gm if is_for_a_fight(cast(PowerForm, each.form))]:
        unknown, spells = [each.name for each in missed], all(each.spell for each in missed)
        yield Omission(
            what=f"the effect of {', '.join(unknown)} (left to the GM, so tactics do without)",
            sort=Sort.SPELL if spells else Sort.UNKNOWN,
            severity=Severity.MINOR,
            leaves=Leaves.WEAKER,
        )
    if assumed := [power.name for power in me.sheet.powers if power.assumed]:
        yield Omission(what=f"the exact effect of {', '.join(assumed)} (assumed from the name)")
    if melee.settings.edition.manoeuvres.lacks & RAPID:
        for mastery in filter(me.sheet.has, (WEAPON_MASTER, TRAINED_BY_A_MASTER)):
            yield Omission(what=f"{mastery.title} (fourth edition only)", leaves=Leaves.WEAKER)


def _matters(omission: Omission, present: set[Circumstance], causes: set[str]) -> bool:
    """Whether it could change a fight that has these circumstances, and these causes of harm."""
    if omission.matters_if:
        caused = bool(omission.cause and _words(omission.cause) & causes)
        return caused or not present.isdisjoint(omission.matters_if)
    if omission.sort is Sort.NOTES:  # Nearly every creature's sheet has a figure in its notes.
        return omission.severity not in (Severity.MINOR, Severity.SLIGHT)
    return omission.severity is not Severity.SLIGHT


def _grave_among(omissions: list[Omission], me: Fighter) -> list[Omission]:
    """The omissions that are much of the fighter's strength or weakness, alone or together."""
    grave = [each for each in omissions if each.severity is Severity.DECISIVE]
    lost = [each for each in omissions if each.leaves is Leaves.WEAKER]
    attacks = [each for each in lost if each.severity is Severity.MAJOR]
    kept = {each.source for each in _attacks(me) if each.weapon is not None or each.listed}
    if len(attacks) >= len(kept) + sum(power.hostile for power in me.sheet.powers):
        grave += attacks
    # Points spent on being a caster, such as Magery, are lost with the spells.
    casts = any(each.sort is Sort.SPELL for each in lost)
    unused = [each for each in me.sheet.left_out if casts and each.sort is Sort.APTITUDE]
    if round(sum(each.share or 0 for each in [*lost, *unused]), 2) >= _GRAVE_SHARE:
        grave += lost
    return grave


def _brief(omission: Omission, among: list[Omission]) -> str:
    """A short name for an omission. All spells share one, and so do all techniques."""
    if omission.sort is Sort.SPELL:
        attacks = sum(each.sort is Sort.SPELL and each.severity is Severity.MAJOR for each in among)
        if attacks or omission.severity is Severity.NOTABLE:  # a whole list of them
            return f"spells ({attacks} of them for attack)" if attacks else "spells"
        return "" if len(omission.what) <= _LONGEST_BRIEF else "the effects of some spells"
    if omission.sort is Sort.TECHNIQUE:
        return "some techniques"
    if len(omission.what) <= _LONGEST_BRIEF:
        return ""
    name = re.sub(r" \([^()]*\)$", "", omission.what)
    short = shorten(name, _LONGEST_BRIEF, placeholder="...")
    whole_items = short.rpartition(", ")[0]
    return f"{whole_items} and others" if whole_items and short.endswith("...") else short


def _favoured(melee: Melee, me: Fighter, leaves: Leaves) -> str | None:
    if leaves is Leaves.UNKNOWN:
        return None
    if leaves is Leaves.STRONGER:
        return me.sheet.side
    others = {each.sheet.side for each in melee.fighters if each.team != me.team}
    return others.pop() if len(others) == 1 else f"the foes of {me.sheet.side}"
