"""The traits that the rules do not model, by name: how much each matters, and when."""

import re
from collections.abc import Sequence

from tussle.core.notes import Circumstance, Leaves, Omission, Severity, Sort, one_line
from tussle.core.spelling import fold

_SEVERITIES = {
    Severity.DECISIVE: r"insubstantial|invisibility|time rate|damage reduction"
    r"|extra life|injury tolerance"
    r"|mind control|terror|possession|vulnerab|extra head|swarm|division|^blind",
    Severity.NOTABLE: r"affliction|binding|innate attack|leech|vampiric bite|telekinesis"
    r"|warp|luck|weapon master|trained by|heroic archer|gunslinger"
    r"|(alternate|shadow) form|morph|spines"
    r"|shapeshift|obscure|fragile|regenerat"
    r"|unkillable|^flight|ing st\b|aura|venom|poison(?!\))|paraly|petrif"
    r"|neutralize|duplication|\blame\b|legged|crippled|missing leg|paraplegic|striker"
    r"|arm st|arm dx|healing$|curse$|force field|combat paralysis|total nonviolence|breath$",
    Severity.MINOR: r"pacifism|cowardice|one eye|bad sight|bad grip|no fine manip|no depth"
    r"|hemophilia|easy to kill|unfit|weakness|dread|stretching|super jump"
    r"|clinging|catfall|numb"
    r"|perfect balance|danger sense|daredevil|enhanced (time|tracking|move|defense)|born biter"
    r"|chameleon|klutz|shield wall|sacrificial|rapid strike|weapon bond|restricted vision|brittle"
    r"|tunnel vision|invertebrate|compartmental|growth|shrinking|tunneling|wounded$"
    r"|ham fisted",
    Severity.SLIGHT: r"^(immun|resistant)|magic resist|magery|power investiture|doesn't breathe"
    r"|sealed|^infectious|^recovery|^pacifism.*innocents",
}
_NEVER_MISSED = (
    r"^(quirk|likes|dislikes|taboo|phobia|delusion|vow|code of honor|(sense of )?duty|enem(y|ies)"
    r"|language|talent|reputation|secret|obsession|intolerance|social stigma|contacts?|patrons?"
    r"|signature gear|protected|detect|acute|addiction|compulsive)\b"
    r"|rapid healing|no blood|regrowth|^[^(]*(disease|sickness)"
)
# The first words of traits that do not affect a fight: personality, standing, senses, needs.
_HARMLESS = (
    r"absent minded|absolute (direction|timing)|alcohol|all(y|ies)|amnesia|amphibious|appearance"
    r"|artificer|attentive|attractive|automaton|bad (reputation|smell|temper)|beautiful|bestial"
    r"|bloodlust|brachiator|broad minded|bulky|bully|callous|cannot (float|speak)|careful"
    r"|charisma|charitable|chummy|claim to|clerical|clueless|cold blooded|colorblind|comfortable"
    r"|common sense|congenial|cultural|curious|dead broke|debt|dependen|digital mind"
    r"|disciplines of|discriminatory|disturbing voice|disarming smile"
    r"|doesn't (eat|sleep)|domestic animal|doodad"
    r"|draining|dull|dyslexia|early matur|eidetic|electrical$|extended lifespan|fanatic|fashion"
    r"|fearful|fearless|feathers$|filter lungs|flashbacks|frightens animals|fur$|gadgeteer|gills"
    r"|gizmo|glutton|greed|gregarious|guilt|gullib|handsome|hard of hearing|hidebound|honest"
    r"|humble|illitera|impulsive|incompeten|incurious|indecisive|independent inc|indomitable"
    r"|innumera|insomnia|intuition|jealous|kleptomania|lazi|lecher|legal|lightning calc|literacy"
    r"|loner|longevity|lunacy|manic|megalomania|metabolism control|mind shield|miser|mute"
    r"|nightmares|no sense of|nocturnal|oblivious|odious|outdoorsman|overconfid"
    r"|paranoia|payload|penetrating voice|photographic|poor|post combat|pressure support|pyromania"
    r"|racial memory|reprogram|responsive|restricted diet|sadis|scales$|scanning|security clear"
    r"|self(ish|less)|sensitive|sexless|short lifespan|shy|silence|single minded|skinny"
    r"|slave mentality|slow (eater|riser)|social|speak |squeamish|sterile|struggling|stubborn"
    r"|stutter|supernatural features|telecom|temperature tol|terrain adapt|trickster|truthful|ugly"
    r"|unaging|unattractive|uncontrollable appetite|unfazeable|unhealing|universal digest"
    r"|unnatural f|unusual b|vacuum support|versatile|vibration sense|voice$|wealth|wild animal"
    r"|workaholic|xenoph|(animal |plant |low )?empathy|(extra|less|light|deep) sleep|(high|low) tl"
    r"|(increased|reduced) consumption|(limited )?camouflage"
    r"|(night |dark |infra|ultra|telescopic |hyperspectral |microscopic )vision"
    r"|(subsonic |parabolic |ultra)hearing|[^(]*\b(rank|status|talent)\b"
)
# The traits that are disadvantages, for a sheet that gives no costs.
_HINDRANCES = (
    r"vulnerab|^blind|fragile|\blame\b|legged|crippled|missing leg|paraplegic|combat paralysis"
    r"|nonviolence|pacifism|cowardice|one eye|bad (sight|grip)|no (fine manip|depth)|hemophilia"
    r"|easy to kill|unfit|weakness|^dread\b(?! stare)|numb|klutz|(restricted|tunnel) vision|brittle"
    r"|invertebrate|wounded$|ham fisted"
)
# What a fight must have in it for a trait to matter.
_RESISTANCES = r"^(immun|resistant|susceptible)"
_RESISTED = {
    Circumstance.POISON: r"poison|toxi|venom|metabolic",
    Circumstance.MIND: r"mind|mental|psi|fear|charm",
    Circumstance.MAGIC: r"magic|spell",
    Circumstance.FIRE: r"fire|heat",
    Circumstance.ACID: r"acid|corros",
}
_MATTERS_IF = {
    Circumstance.MAGIC: r"^magic (resist|suscept)|mana\b",
    Circumstance.POISON: r"^sealed",
    Circumstance.FIRE: r"^fragile.*(combustible|flammable)",
    Circumstance.SHOOTING: r"heroic archer|gunslinger|enhanced tracking",
    Circumstance.ALLIES: r"shield wall|sacrificial|teamwork",
    Circumstance.SETTING: r"clinging|catfall|tunneling|danger sense|^doesn't breathe.*gills"
    r"|^enhanced move.*(water|space)",
}
_APTITUDES = r"magery|power investiture|energy reserve"


def is_never_missed(name: str) -> bool:
    return bool(re.search(_NEVER_MISSED, fold(name)))


def seems_harmless(name: str) -> bool:
    return bool(re.match(_HARMLESS, fold(name)))


def known_severity(name: str) -> Severity | None:
    """How much the trait of this name matters to a fight, if the name is known."""
    in_turn = [Severity.SLIGHT, *_SEVERITIES]  # so "Immunity (Mind Control)" is not Mind Control
    return next((each for each in in_turn if re.search(_SEVERITIES[each], fold(name))), None)


def omitted_trait(
    title: str, name: str, remarks: Sequence[str], severity: Severity, points: float | None = None
) -> Omission:
    """The record for a trait that is left out. `remarks` are its modifiers and its kinds."""
    name, said = fold(name), fold("; ".join([name, *remarks]))
    hinders = (points or 0) < 0 or bool(re.search(_HINDRANCES, name))
    table = _RESISTED if re.search(_RESISTANCES, name) else _MATTERS_IF
    matters_if = [each for each, words in table.items() if re.search(words, said)]
    names_a_cause = re.search(rf"{_RESISTANCES}|^weakness|^dread$|^dread \(", name)
    cause = "; ".join(remarks)[:80] if remarks and names_a_cause and not matters_if else None
    return Omission(
        what=one_line(title),
        sort=Sort.APTITUDE if re.search(_APTITUDES, name) else Sort.TRAIT,
        severity=severity,
        leaves=Leaves.STRONGER if hinders else Leaves.WEAKER,
        matters_if=[Circumstance.CAUSE] if cause else matters_if,
        cause=cause and one_line(cause),
        points=points,
    )
