"""The conditions that a sheet puts on a layer of DR: what it stops, and whether it wears away."""

import re
from dataclasses import dataclass, field

from tussle.close_combat.scenario.gear.armour import is_soft
from tussle.core.spelling import fold
from tussle.files.sheets.attacks import HARMS
from tussle.files.sheets.protection import PIERCING, DrLayer, harms_named

_LIMITED_TO = (
    r"limited(?: defenses?)?\b[,:( ]*(.*)"
    r"|((?:\b(?:not|all but) )?\b(?:vs|against|versus|except)\b.*)"
)
_EXCEPT = r"\b(?:not|non|except|all but)\b"
_MISSILES = r"projectile|missile|ranged|arrow"
# A limit of these kinds lets the DR stop most blows in a fight, or does not say what it stops.
_MOST_BLOWS = r"melee|metal|steel|mundane|^weapons?$|^(very )?(common|occasional|rare)\b|@"
_OTHER_LIMITS = (
    r"\bonly\b|directional|hardened|absor|reflec|requires|environmental|accessibility|costs fatigue"
    r"|unreliable"
)


@dataclass
class DrLimits:
    harms: frozenset[str] | None = None  # the only types that it stops, or None if it stops all
    causes: list[str] = field(default_factory=list)  # what else it stops, such as cold
    against_missiles: bool = False
    ablative: bool | str = False  # as a scenario writes it
    flexible: bool = False  # the sheet marks it so
    soft: bool = False  # it is flexible, or is mail, leather, cloth, hide or fur
    unmodelled: list[str] = field(default_factory=list)  # the remarks that the rules cannot follow

    @property
    def special(self) -> bool:
        """Whether the DR stops only some types of damage, or wears away."""
        return self.harms is not None or bool(self.ablative)


def limits_of(layer: DrLayer) -> DrLimits:
    limits = DrLimits()
    said = fold("; ".join([layer.name, *layer.remarks]))
    marked = re.search(r"(?<!not )(?<!semi )\bflexible|tough skin|^toughness", said)
    limits.flexible = bool(marked)
    limits.soft = limits.flexible or is_soft(said if layer.trait else layer.name)
    if ablative := re.search(r"(semi ?)?ablative", said):
        limits.ablative = "semi" if ablative[1] else True
    # The notes on a piece of armour are prose, and any limit is already in its figures.
    for remark in [layer.name.partition("(")[0], *layer.remarks] if layer.trait else ():
        _read_remark(limits, remark)
    return limits


def _read_remark(limits: DrLimits, remark: str) -> None:
    words = fold(remark)
    limited = re.search(_LIMITED_TO, words)
    if limited is None or words.startswith("limited use"):
        if words.endswith(" only") and (harms := harms_named(words)[0]):
            limits.harms = harms
        elif limited or re.search(_OTHER_LIMITS, words):
            limits.unmodelled.append(remark)
        return
    what = limited[1] or limited[2] or ""
    harms, causes = harms_named(re.sub(_EXCEPT, "", what))
    if re.search(_EXCEPT, what):
        limits.harms = frozenset(HARMS) - harms if harms else None
        limits.unmodelled += [remark] * bool(causes)
    elif re.search(_MISSILES, what):
        limits.harms, limits.against_missiles = frozenset(PIERCING), True
    elif not harms and (not causes or any(re.search(_MOST_BLOWS, each) for each in causes)):
        limits.unmodelled.append(remark)
    else:
        limits.harms, limits.causes = harms, causes
