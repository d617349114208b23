"""The parts of a foe that an attack might be aimed at, and what a hit on each is worth."""

from typing import Final

from tussle.close_combat.engine.mechanics.blows import add_aim
from tussle.close_combat.engine.mechanics.rolls import THREE_DICE
from tussle.close_combat.engine.state import body, layers
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.body import LEGS, TORSO, Location
from tussle.close_combat.engine.state.gear import Attack, Harm
from tussle.close_combat.engine.striking.scores import damage_score, is_halved
from tussle.close_combat.engine.tactics.weighing import facts
from tussle.close_combat.engine.tactics.weighing.leanings import is_animal, is_mindless
from tussle.close_combat.engine.tactics.weighing.study import Mark, Study
from tussle.core.scores import Score

_FOR_A_BEAST: Final[list[Location]] = [TORSO, body.LEG, body.NECK, body.ARM]
_FOR_A_FIST: Final[list[Location]] = [
    TORSO, body.VITALS, body.GROIN, body.LEG, body.NECK, body.FACE, body.HEAD, body.JAW,
]  # fmt: skip
_FOR_A_WEAPON: Final[list[Location]] = [*_FOR_A_FIST, body.ARM, body.HAND, body.BRAIN, body.EYE]
# Custom, which no rule enforces.
_UNSEEMLY: Final = 0.5  # what a person makes of biting, scratching, low blows and high kicks
_WITH_THE_LEGS: Final = 0.85  # of a knee or a kick, where a fist does nearly as well
_AT_THE_HAND: Final = 0.7  # of a trick that would else be every fighter's first blow
_TO_THE_HEAD: Final = 1.4  # and of a fist in the face
_DEADLY: Final = 0.4  # what the merciful make of an edge or a point


def marks_for(study: Study, attack: Attack, action: Action, close: bool) -> list[Mark]:
    """The torso comes first, and has been weighed."""
    melee, now, workshop = study.melee, study.position, study.workshop
    damage = damage_score(study.ref, melee, study.me, attack, action)
    part = 2 if is_halved(melee, study.me, study.foe, attack, close) else 1
    plight = (now.theirs & (facts.DOWN | facts.REELING)) * 2 + (now.moment & facts.FAILING)
    key: object = (
        now.me.build,
        now.me.armed,
        now.foe,
        attack,
        damage.dice,
        damage.value,
        part,
        plight,
    )
    marks = workshop.marks.get(key)
    if marks is None:
        hit = workshop.wounds.hit(now.me, now.foe, attack, damage, part)
        marks = [
            Mark(hit, location, _to_hit(study, location))
            for location in _parts_to_aim_at(study, attack)
            if not study.foe.sheet.lacks(location)
            and melee.settings.edition.injuries.aim_refusal(attack.impact, location) is None
        ]
        weigh(study, attack, marks[0])
        workshop.marks[key] = marks
    return marks


def _parts_to_aim_at(study: Study, attack: Attack) -> list[Location]:
    if is_animal(study.me.sheet):
        return [TORSO] if is_mindless(study.me.sheet) else _FOR_A_BEAST
    return _FOR_A_WEAPON if attack.as_weapon else _FOR_A_FIST


def _to_hit(study: Study, location: Location) -> int:
    aimed = Score(0, THREE_DICE, None)
    add_aim(aimed, study.melee, study.foe, location)
    return aimed.value


def weigh(study: Study, attack: Attack, mark: Mark) -> None:
    """Fill in what a hit is worth. That is the same in every study that has this mark."""
    now, foe, location = study.position, study.foe, mark.location
    wound = mark.hit.at(location)
    share = study.victim.share_of_wound(wound, location)
    if _is_out_of_character(study, attack):
        share *= _UNSEEMLY
    returns_fire = attack.missile is not None and now.foe.shoots
    if now.pairing.leaning.merciful and attack.harm is not Harm.CRUSHING and not returns_fire:
        share *= _DEADLY
    mark.pd = layers.pd(foe, location, attack.harm) - layers.pd(foe, TORSO, attack.harm)
    mark.share, mark.hurts = share, wound.hurts
    mark.appeal = share * _custom(study, attack, location)
    mark.has_torso_behind = mark.appeal > 0 and foe.sheet.edition.injuries.has_torso_behind(
        location
    )
    mark.weighed = True


def _is_out_of_character(study: Study, attack: Attack) -> bool:
    """A person does not like to bite or scratch, nor does a beast with no hooves like to kick."""
    if attack.name == "kick":
        return is_animal(study.me.sheet) and not study.me.sheet.hooves
    return attack.rule == "dirty-attacks" and attack.part != LEGS and not attack.listed


def _custom(study: Study, attack: Attack, location: Location) -> float:
    """Only an unarmed fighter who faces a weapon thinks nothing of a low blow."""
    now, high = study.position, location.in_head or location is body.NECK
    if location is body.GROIN:
        return 1.0 if now.foe.armed and not now.me.armed else _UNSEEMLY
    if location is body.HAND:
        return _AT_THE_HAND
    if attack.part == LEGS and not attack.bestial:
        if high and study.foe.posture.upright:
            return _UNSEEMLY if attack.far else 0.0  # no knee goes so high
        return _WITH_THE_LEGS
    return _TO_THE_HEAD if location.in_head and attack.name == "punch" else 1.0
