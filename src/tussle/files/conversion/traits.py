"""A character's traits: those that the rules have, those that a fight will miss, and the rest."""

import re

from tussle.close_combat.engine.state.traits import TRAITS
from tussle.core.spelling import fold
from tussle.files.conversion.draft import Draft, Loss, wording
from tussle.files.sheets.character import Trait
from tussle.files.text import printable

_BY_ANY_NAME = {fold(each): name for name, row in TRAITS.items() for each in (name, *row.aliases)}
# Traits that sheets write as a kind of another.
_KINDS_OF = ("injury tolerance", "flexibility", "fit")
# Each rate of Regeneration, as one of the rules' traits and its level.
_REGENERATION = {
    "extreme|instant|10 ?hp(/| per | a )sec": ("regeneration", 10),
    r"very fast|\b1 ?hp(/| per | a )sec": ("regeneration", 1),
    r"fast|\b1 ?hp(/| per | a )min": ("slow regeneration", 24 * 60),
    r"regular|\b1 ?hp(/| per | an )h": ("slow regeneration", 24),
    "slow": ("slow regeneration", 2),
}
_LIMITED = r"\bonly\b|limited|accessibility|achilles|\bbane\b|not vs|costs fatigue|trigger"
# The wordings with which a trait is less than the rules' own of that name.
_FALLS_SHORT = {
    "fragile": "^(?!.*unnatural)",
    "doesn't breathe": "gills|oxygen",
    "flight": "gliding|space flight only",
    "striking st": f"{_LIMITED}|lower body",
    "lifting st": _LIMITED,
}
# What the sheet's scores, DR and attacks already count.
_COUNTED = (
    r"^(increased|decreased|extra|fewer|reduced) (st|dx|iq|ht|hit p|fatigue|basic|size|will|per"
    r"|lifting|striking|dex|int|health)|^size modifier|^natural attack|^toughness|^(dr|damage"
    r" resistance)\b|^(weak bite|((blunt|sharp|long) )?(claws|talons|teeth|beak)|fangs)\b"
)
_LOSSES = {
    Loss.DECISIVE: r"insubstantial|invisibility|time rate|damage reduction|extra life"
    r"|injury tolerance|mind control|terror|possession|vulnerab|extra head|swarm",
    Loss.POWER: r"affliction|binding|innate attack|leech|vampiric bite|telekinesis|warp|luck"
    r"|weapon master|trained by|heroic archer|gunslinger|(alternate|shadow) form|morph|spines"
    r"|shapeshift|obscure|fragile|regenerat"
    r"|unkillable|^flight|ing st\b|aura|venom|poison(?!\))|paraly|petrif"
    r"|neutralize|duplication|blindness|\blame\b|legged|crippled|missing leg|paraplegic|striker"
    r"|arm st|arm dx|healing$|curse$|force field|combat paralysis|total nonviolence|breath$",
    Loss.DETAIL: r"pacifism|cowardice|one eye|bad sight|bad grip|no fine manip|no depth|hemophilia"
    r"|easy to kill|unfit|weakness|dread|infectious|stretching|super jump|clinging|catfall|numb"
    r"|perfect balance|danger sense|daredevil|enhanced (time|tracking|move|defense)|born biter"
    r"|chameleon|klutz|shield wall|sacrificial|rapid strike|weapon bond|restricted vision|brittle"
    r"|tunnel vision|invertebrate|compartmental|recovery|growth|shrinking|tunneling|wounded$",
    Loss.SLIGHT: r"^(immun|resistant)|magic resist|magery|power investiture|doesn't breathe|sealed",
}
_NEVER_MISSED = r"^(quirk|likes|dislikes|taboo)|rapid healing|no blood|regrowth|disease|sickness"
_HARMLESS_KINDS = r"injury tolerance; no blood|(immunity|resistant); (disease|sickness)(; [+i].*)?"
# Of the traits that a sheet classes as exotic, those that a fight does not miss.
_HARMLESS = (
    r"^quirk|^likes|^dislikes|^language|^talent|^cultural|vision|hearing|smell|sense|speak|voice"
    r"|sleep|\beat\b|diet|digest|consumption|aging|lifespan|matur|temperature|tolerance|terrain"
    r"|pressure|vacuum|membrane|mute|fur$|scales|feathers|sterile|sexless|animal|bestial|blood"
    r"|dependency|unhealing|appetite|features|amphibious|float|detect|^acute|metabolism"
    r"|mind shield|digital|electrical|payload|telecom|learn|automaton|mentality|reprogram|draining"
)


def take_traits(draft: Draft) -> None:
    """The traits that the rules have."""
    levels: dict[str, int] = {}
    for trait in draft.character.traits:
        found = _as_the_rules_have_it(trait)
        for name, level in found.items():
            levels[name] = levels.get(name, 0) + level
        if found:
            draft.used.add(trait)
            _leave_out_limits(draft, trait)
    levels |= _strengths(draft)
    if wills := draft.take("^(strong|weak) will"):
        signed = (abs(each.level or 1) * (-1 if "weak" in fold(each.name) else 1) for each in wills)
        draft.set("will", sum(signed), 20, -20)
    if levels := {name: level for name, level in levels.items() if level > 0}:
        draft.fighter["traits"] = [_written(name, level) for name, level in levels.items()]


def _written(name: str, level: int) -> str:
    return f"{name} {min(level, 9999)}" if TRAITS[name].levelled else name


def _known(words: str) -> str | None:
    return _BY_ANY_NAME.get(fold(words))


def _as_the_rules_have_it(trait: Trait) -> dict[str, int]:
    heading = re.split(r"[(\[:,;]| \+?\d", trait.name, maxsplit=1)[0].strip().lower()
    words = wording(trait)
    if heading in _KINDS_OF:
        kinds = [*re.split(r"[(),;:]| and ", trait.name)[1:], *trait.modifiers]
        kinds = list(filter(str.strip, kinds)) or re.split(r"[(),;:.\n]", trait.notes)
        names = list(filter(None, map(_known, kinds))) or list(filter(None, [_known(heading)]))
        return dict.fromkeys(names, 1)
    if heading == "regeneration":
        said = (words, fold(trait.notes))
        rates = [
            row for text in said for rate, row in _REGENERATION.items() if re.search(rate, text)
        ]
        return {} if re.search(r"\w only", words) else dict(rates[:1])
    name = _known(heading)
    if name is None or trait.group:
        return {}
    if name in _FALLS_SHORT and re.search(_FALLS_SHORT[name], words):
        return {}
    return {name: int(trait.level or 1)}


def _leave_out_limits(draft: Draft, trait: Trait) -> None:
    """The rules' traits are unconditional, and have no room for a second kind under one heading."""
    asides = [*re.findall(r"\(([^()]*)\)", trait.name), *trait.modifiers]
    if re.search(_LIMITED, fold(trait.notes)) and len(trait.notes) < 60:
        asides.append(trait.notes)
    others = f"{_LIMITED}|damage reduction|combustible|flammable|explosive|brittle"
    if re.match("(?i)enhanced parry", trait.name):
        others = "^(?!all)"
    if limits := [each for each in asides if re.search(others, fold(each))]:
        draft.leave_out(Loss.POWER, f"{trait.name.partition(' (')[0]}: {'; '.join(limits)}")


def _strengths(draft: Draft) -> dict[str, int]:
    """A sheet that works these out knows better than their traits, which may be for one attack."""
    character = draft.character
    stated = {"striking st": character.striking, "lifting st": character.lifting}
    if character.natural:
        draft.take("^striking st")  # any that is for one attack is in that attack's damage
    return {name: int(level) for name, level in stated.items() if level is not None}


def name_other_traits(draft: Draft) -> None:
    draft.take(_COUNTED)
    harmless = []
    for trait in draft.character.traits:
        if trait in draft.used or trait.group:
            continue
        if loss := _loss(trait):
            draft.leave_out(loss, _title(trait))
        else:
            harmless.append(trait.name)
    draft.pass_over("traits that seem not to bear on a fight", harmless)


def _loss(trait: Trait) -> Loss | None:
    name = fold(trait.name)
    if re.search(_NEVER_MISSED, name) or re.fullmatch(_HARMLESS_KINDS, wording(trait)):
        return None
    if re.search(_LOSSES[Loss.SLIGHT], name):
        return Loss.SLIGHT
    loss = next((loss for loss, names in _LOSSES.items() if re.search(names, name)), None)
    if loss is None and any(name.startswith(f"{known} ") for known in _BY_ANY_NAME):
        return Loss.POWER  # one of the rules' own, with something more to it
    return loss or (Loss.SLIGHT if trait.exotic and not re.search(_HARMLESS, name) else None)


def _title(trait: Trait) -> str:
    unsaid = trait.level and trait.level > 1 and not re.search(r"\d", trait.name)
    level = f" {trait.level:g}" if unsaid else ""
    kinds = printable(", ".join(trait.modifiers))[:80]
    return f"{trait.name}{level}" + (f" ({kinds})" if kinds else "")
