"""What an Affliction does, from the modifiers that name a condition."""

import re

from tussle.core.ruleset import Data
from tussle.core.spelling import fold
from tussle.files.conversion.draft import FighterDraft
from tussle.files.conversion.powers.modifiers import SCORE, spelled_score
from tussle.files.conversion.powers.tables import within_limit
from tussle.files.sheets.attacks import SheetAttack
from tussle.files.sheets.values import matching
from tussle.files.text import plain

AFFLICTION = r"^affliction|\baff(?:liction)?$"

_CONDITIONS = {
    r"\bstun": "stunned",
    r"\bdaze": "dazed",
    r"\bsleep|\bunconscious": "asleep",
    r"\bparaly": "paralysed",
    r"\bblind": "blind",
}
# These take the place of the usual stun, and the rules have none of them.
_OTHER_EFFECTS = (
    r"\b(?:(?:dis)?advantage|attribute penalty|agony|choking|coma|coughing|drunk|ecstasy|euphoria"
    r"|hallucinat|heart attack|incapacitat|irritant|nausea|pain\b|retching|seizure|tipsy|petrif)"
)
_ONLY_QUALIFIES = r"secondary|(?:reduced|extended|fixed) duration|accessibility|not |only "


def affliction_keys(
    draft: FighterDraft, name: str, attack: SheetAttack, level: float, resist: str
) -> Data:
    """An Affliction's keys as a power. The modifiers that this reads are taken off the attack."""
    keys: Data = {"affliction": max(1, within_limit(level))}
    if stated := re.match(SCORE, plain(attack.damage).lower()):
        keys["resist"] = spelled_score(stated)
    elif resist:  # Another score, from "Based on Will", takes the usual modifier for its level.
        keys["resist"] = resist if resist[-1].isdigit() else f"{resist}{1 - keys['affliction']:+d}"
    effects: list[Data] = []
    unknown, others = [], []
    for phrase in dict.fromkeys([*attack.modifiers, attack.owner.partition("(")[2], attack.mode]):
        if re.match(_ONLY_QUALIFIES, fold(phrase)):
            draft.leave_out_effect(name, phrase)
        elif found := _effects_in(phrase):
            effects += [each for each in found if each not in effects]
        elif re.search(_OTHER_EFFECTS, fold(phrase)):
            unknown.append(phrase.rstrip(")"))
        elif phrase in attack.modifiers:
            others.append(phrase)
    if unknown and effects:
        draft.leave_out_effect(name, "; ".join(unknown))
    if effects or unknown:
        keys["effects"] = effects or [{"note": "; ".join(unknown)[:400]}]
    else:
        draft.report.assumed("powers", "{power} stuns, since it names no other effect.", power=name)
    attack.modifiers = others
    return keys


def _effects_in(phrase: str) -> list[Data]:
    said = plain(phrase).lower()
    if "attribute penalty" not in said:
        return [{"condition": each} for each in matching(_CONDITIONS, said)]
    score, amount = re.search(r"\b(st|dx)\b", said), re.search(r"(\d\d?)\b(?!%)", said)
    return [{"modifier": score[1].upper(), "amount": -int(amount[1])}] if score and amount else []
