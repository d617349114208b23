"""Which kind of event tells of an attack, so that the words fit the weapon or the body."""

from typing import Final

from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.body import JAWS
from tussle.close_combat.engine.state.gear import Attack, Harm, Motion
from tussle.core.happenings import Happening

_BY_NAME: Final = {
    "punch": events.PUNCHES,
    "kick": events.KICKS,
    "knee": events.KNEES,
    "scratch": events.SCRATCHES,
    "pommel": events.POMMELS,
    "butt": events.BUTTS,
    "stamp": events.STAMPS,
    "trample": events.STAMPS,
    "shield bash": events.BASHES,
}
_BY_MOTION: Final = {
    Motion.SWING: events.SWINGS,
    Motion.THRUST: events.THRUSTS,
    Motion.SHOT: events.SHOOTS,
    Motion.THROW: events.HURLS,
}
_BY_HARM: Final = {
    Harm.CUTTING: events.RAKES,
    Harm.IMPALING: events.STABS,
    Harm.CRUSHING: events.SWIPES,
}


def deed_of(attack: Attack, shots: int) -> Happening:
    if shots > 1:
        return events.FIRES_BURST
    if attack.name in _BY_NAME:
        return _BY_NAME[attack.name]
    if attack.weapon is not None or attack.missile is not None:
        return _BY_MOTION[attack.motion]
    if attack.part == JAWS:
        return events.BITES
    return events.LUNGES if attack.with_head else _BY_HARM.get(attack.harm, events.LASHES_OUT)
