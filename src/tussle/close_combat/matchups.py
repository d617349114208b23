"""Every contest between two fighters, each in a scene staged for it."""

from collections.abc import Iterator
from typing import NamedTuple

from tussle.close_combat.editing import give_turn
from tussle.close_combat.engine.mechanics.movement.relocating import set_posture
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.body import KNEELING, LOCATIONS, STANDING, SUPINE, Posture
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.gear import Motion, WeaponType
from tussle.close_combat.engine.state.hexes import Arc, hex_at
from tussle.close_combat.engine.state.invariants import faults
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.verbs import VERBS, is_legal
from tussle.close_combat.scenario.holds import add_hold, free_limbs
from tussle.close_combat.scenario.starting import in_hands
from tussle.core.errors import TussleError
from tussle.core.referee import Referee


class _Staging(NamedTuple):
    situation: str
    verbs: str
    gap: int = 0
    postures: tuple[Posture, Posture] = (STANDING, STANDING)  # the fighter's, and the foe's
    unseen: bool = False  # the foe is surprised, and faces away
    holding: str = ""  # the location by which the fighter holds the foe
    held: bool = False  # the foe holds the fighter
    pin: bool = False
    parried: bool = False
    drawn: WeaponType | None = None  # a weapon that the fighter wields in place of his usual one


_STAGINGS = (
    _Staging(
        "A hex apart", "attack, punch, kick, feint, grapple, grab weapon, grab arm, grab shield", 1
    ),
    _Staging("At a run", "slam, tackle, flying tackle, spear tackle, evade", 3),
    _Staging("Ten yards off", "shoot, throw weapon", 10),
    _Staging("After a parry", "throw", 1, parried=True),
    _Staging("Unseen, behind", "garrote", 1, unseen=True),
    _Staging("In the same hex", "attack, knee, bite"),
    _Staging("Holding the foe", "takedown, joint lock, constrict, worry", holding="torso"),
    _Staging("Holding the neck", "strangle", holding="neck"),
    _Staging("Holding the head", "break neck", holding="head"),
    _Staging("Holding the arm", "disarm, turn weapon", holding="arm"),
    _Staging("Holding the weapon", "wrest", holding="weapon"),
    _Staging("Over a fallen foe", "trample", 1, (STANDING, SUPINE)),
    _Staging("Holding the foe down", "pin, gain position", 0, (KNEELING, SUPINE), holding="torso"),
    _Staging("Held", "break free", held=True),
    _Staging("Pinned", "break free, reversal", 0, (SUPINE, KNEELING), held=True, pin=True),
)
_VERBS = {verb.name: verb for verb in VERBS}


def matchups(melee: Melee, fighter: int, foe: int) -> Iterator[tuple[str, Melee, Action]]:
    for staging in (*_STAGINGS, *_with_other_weapons(melee.fighters[fighter])):
        try:
            staged = _stage(melee, fighter, foe, staging)
        except TussleError:
            continue
        for verb in staging.verbs.split(", ") if not faults(staged) else ():
            action = Action(_VERBS[verb], foe)
            action.item = staging.drawn.name if staging.drawn else ""
            if is_legal(staged, action):
                yield staging.situation, staged, action


def _with_other_weapons(me: Fighter) -> Iterator[_Staging]:
    """A staging for each weapon that the fighter carries, or holds beside another."""
    others = [*me.stowed, *(me.wielded if len(me.wielded) > 1 else ())]
    for weapon in dict.fromkeys(each.type for each in others):
        shoots = any(attack.motion is Motion.SHOT for attack in weapon.attacks)
        where, verb, gap = (
            ("ten yards off", "shoot", 10) if shoots else ("a hex apart", "attack", 1)
        )
        if weapon.attacks:
            yield _Staging(f"With the {weapon.name}, {where}", verb, gap, drawn=weapon)


def _stage(melee: Melee, fighter: int, foe: int, staging: _Staging) -> Melee:
    """A scene with just these two fighters, unhurt and face to face, far from any wall."""
    staged = melee.copy()
    staged.holds = []
    staged.winner, staged.ending, staged.ready, staged.clock = None, "", False, 0
    for index, was in enumerate(melee.fighters):
        fresh = staged.fighters[index] = Fighter(was.sheet)
        fresh.wielded = tuple(weapon.type.one(weapon.hands) for weapon in was.wielded)
        fresh.knuckles = was.knuckles
        fresh.fate = None if index in (fighter, foe) else Fate.FLED
    me, other = staged.fighters[fighter], staged.fighters[foe]
    for each, q, facing in ((me, 0, 0), (other, staging.gap, 3)):
        staged.place(each, hex_at(1000 + q, 0))
        each.facing, each.half = facing, 3 - facing
    for each, posture in zip((me, other), staging.postures, strict=True):
        set_posture(Referee(), staged, each, posture)
    if staging.unseen:
        other.facing = me.facing
        other.set_surprise("total")
    if staging.drawn:
        me.wielded = in_hands(me, [staging.drawn])
    if staging.holding or staging.held:
        by, on = (other, me) if staging.held else (me, other)
        by.wielded, location = (), LOCATIONS[staging.holding or "torso"]
        add_hold(staged, by, on, free_limbs(staged, by, None), location, Arc.FRONT, staging.pin)
    give_turn(staged, fighter)
    if staging.parried:
        staged.caught = foe
    return staged
