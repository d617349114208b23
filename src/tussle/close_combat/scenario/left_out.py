"""A record for each line of a fighter's `left_out`.

An import writes the records beside the lines. A line with no record was typed by the GM, or comes
from an older import, so its record is inferred from its words.
"""

import re

from tussle.close_combat.scenario.schema import FighterForm
from tussle.close_combat.scenario.unmodelled_traits import (
    is_never_missed,
    known_severity,
    omitted_trait,
    seems_harmless,
)
from tussle.core.notes import Circumstance, Leaves, Omission, Severity, Sort

_WEAKER, _STRONGER = Leaves.WEAKER, Leaves.STRONGER
# The wordings that older imports used for anything but a plain trait. The first match is used.
_WORDINGS = {
    r"\(spell: ": (Sort.SPELL, Severity.MAJOR, _WEAKER),
    r"(?i)^spells\b": (Sort.SPELL, Severity.NOTABLE, _WEAKER),
    r"\(not equipped\)$|\(past the limit": (Sort.GEAR, Severity.SLIGHT, _WEAKER),
    r"only a follow-up$|not for such a body$": (Sort.ATTACK, Severity.SLIGHT, _WEAKER),
    r": its least range": (Sort.LIMIT, Severity.SLIGHT, _STRONGER),
    r"\(no damage given\)$|with no roll\)$": (Sort.ATTACK, Severity.MAJOR, _WEAKER),
    r"never wears away$": (Sort.LIMIT, Severity.DECISIVE, _STRONGER),
    r"^The limits of|^The torso's DR of only|^Enhanced Parry: |: (here they|it moves here)": (
        Sort.LIMIT,
        Severity.MINOR,
        _STRONGER,
    ),
    r"\(skill\)$": (Sort.SKILL, Severity.MINOR, _WEAKER),
    r"\(technique\)$": (Sort.TECHNIQUE, Severity.MINOR, _WEAKER),
    r": Defense Bonus \d|no hand free for it\)$": (Sort.GEAR, Severity.MINOR, _WEAKER),
}


def omissions_of(form: FighterForm) -> tuple[Omission, ...]:
    records = {omission.what: omission for omission in form.omissions}
    has_no_records = not records and not (form.on_sheet and form.on_sheet.is_known)
    imported = has_no_records and any(note.startswith("Read: ") for note in form.notes)
    return tuple(records.get(line) or _from_words(line, imported) for line in form.left_out)


def _from_words(line: str, imported: bool) -> Omission:
    for wording, (sort, severity, leaves) in _WORDINGS.items():
        if re.search(wording, line):
            return Omission(what=line, sort=sort, severity=severity, leaves=leaves)
    if against := re.fullmatch(r"DR ([-+])\d+ against (.+)", line):
        leaves = _WEAKER if against[1] == "+" else _STRONGER
        only_if = [Circumstance.CAUSE]
        return Omission(
            what=line, sort=Sort.ARMOUR, leaves=leaves, matters_if=only_if, cause=against[2]
        )
    name, _, remarks = line.removesuffix(")").partition(" (")
    is_effect = re.search(r"^[^(]*(\([^)]*\))?: ", line)  # "Breath (Burn): Cone"
    if not is_effect and not is_never_missed(name) and (known := known_severity(name)):
        return omitted_trait(line, name, [remarks] if remarks else [], known)
    # An unknown trait is slight if it was imported, but notable if the GM typed it.
    is_trait = not is_effect and all(word[0].isupper() for word in re.findall(r"\w{4,}", name))
    if is_trait and (imported or is_never_missed(line) or seems_harmless(line)):
        return Omission(what=line, sort=Sort.TRAIT, severity=Severity.SLIGHT)
    return Omission(what=line)
