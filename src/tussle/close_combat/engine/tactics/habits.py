"""In a duel the same situations come round again and again, so each is thought out only once.

A situation is a 62-bit digest of all that tactics can see. It must cover every field that a
precondition or a score reads, or a remembered move could differ from a fresh one.
"""

from typing import Final

from mypy_extensions import i64

from tussle.close_combat.engine.state.fighter import Fighter, Surprise
from tussle.close_combat.engine.state.gear import Weapon
from tussle.close_combat.engine.state.hexes import Arc
from tussle.close_combat.engine.state.melee import Hold, Melee

MOST_HABITS: Final = 8000  # keeps memory flat; the common situations come first
_MIXER: Final[i64] = 2806196910506780709
_MASK: Final[i64] = 0x3FFF_FFFF_FFFF_FFFF


def forms_habits(melee: Melee) -> bool:
    """Only for two fighters on open ground, where nothing else can bear on a choice."""
    settings = melee.settings
    plain = len(settings.walls) == 0 and not settings.has_goals and len(melee.modifiers) == 0
    return plain and len(melee.fighters) == 2


def situation(melee: Melee) -> int:
    me, foe = melee.fighters[melee.actor], melee.fighters[1 - melee.actor]
    digest = _mix(1, _pack(melee.actor, melee.caught + 1, melee.moved))
    digest = _mix(digest, _flags(melee.stepped, melee.steadying))
    digest = _mix(digest, foe.at - me.at)
    digest = _mix_fighter(_mix_fighter(digest, me), foe)
    for hold in melee.holds:
        digest = _mix_hold(digest, hold)
    for dropped in melee.floor:
        digest = _mix(_mix_weapon(digest, dropped.weapon), dropped.at - me.at)
    return digest


def _mix(digest: i64, value: i64) -> i64:
    return ((digest ^ (digest >> 31)) * _MIXER + value) & _MASK


def _pack(a: i64, b: i64, c: i64) -> i64:
    """Two numbers below 256, and any third."""
    return a + (b << 8) + (c << 16)


def _flags(a: bool, b: bool, c: bool = False, d: bool = False) -> i64:
    return i64(a) + 2 * i64(b) + 4 * i64(c) + 8 * i64(d)


def _mix_fighter(digest: i64, me: Fighter) -> i64:
    half = me.half if me.company else 0
    feet = me.feet if me.posture.sprawled else 0
    stance = _pack(me.posture.index, me.facing, _pack(half, feet, me.on_top_of + 1))
    limbs = _pack(me.crippled, me.sprained, _pack(me.parries, me.knuckles, me.shield))
    wits = _flags(me.active, me.stunned, me.unaware, me.crowded)
    defender = _flags(me.blocked, me.retreated, me.all_out, me.off_balance)
    rest = _flags(me.shield_unready, me.pin_wait > 0, me.beaten, me.frozen > 0)
    surprise = _flags(me.surprise is Surprise.PARTIAL, me.surprise is Surprise.TOTAL)
    digest = _mix(_mix(digest, stance), limbs)
    digest = _mix(digest, _pack(wits, defender, _pack(rest, surprise, me.speed)))
    digest = _mix(_mix(digest, me.hp), me.shock)
    digest = _mix(digest, _pack(me.unready, len(me.stowed), me.stripped))
    for weapon in me.stowed:
        digest = _mix_weapon(digest, weapon)
    return _mix_weapon(_mix_weapon(digest, me.main), me.off)


def _mix_weapon(digest: i64, weapon: Weapon | None) -> i64:
    return _mix(digest, 0 if weapon is None else id(weapon))


def _mix_hold(digest: i64, hold: Hold) -> i64:
    kind = _flags(hold.pin, hold.choke, hold.garrote, hold.lock)
    manner = _flags(hold.fresh, hold.clinch, hold.side is Arc.SIDE, hold.side is Arc.REAR)
    grip = _pack(hold.by.index, hold.hands, _pack(hold.location.index, hold.traps, kind))
    return _mix(_mix(digest, grip), _pack(manner, 0, hold.attempts))
