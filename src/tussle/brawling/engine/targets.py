"""Choosing targets: heroes volunteer one at a time, and failing that the referee picks."""

from typing import Final

from tussle.brawling.engine import events, tactics
from tussle.brawling.engine.brawl import NOBODY, Brawl
from tussle.brawling.engine.fighters import Hero
from tussle.brawling.engine.ratings import CHALLENGE, NO_DICE
from tussle.core.referee import Referee, whether_to
from tussle.core.scores import Roll

VOLUNTEER: Final = whether_to("volunteer", "volunteer to be the target", "targets")
TACTICS: Final = Roll("tactics challenge", "targets", "tactics", NO_DICE)
MANEUVER: Final = Roll("maneuver", "targets", "maneuver", NO_DICE)


def may_volunteer(hero: Hero) -> bool:
    return hero.able() and not hero.volunteered


def volunteers_wanted(brawl: Brawl) -> bool:
    """Whether the target is still open, and somebody could change who it is."""
    is_open = brawl.calling and brawl.survivors() > 1
    return is_open and any(may_volunteer(hero) for hero in brawl.heroes)


def call_volunteers(ref: Referee, brawl: Brawl) -> bool:
    """Ask each hero in turn whether he volunteers. Return whether one drew the attack."""
    ref.report(events.SEEKS_TARGET, brawl.monster().name)
    for hero in brawl.heroes:
        if may_volunteer(hero) and brawl.asks(
            ref, VOLUNTEER, hero, tactics.would_volunteer(brawl, hero)
        ):
            drawn = challenge(ref, brawl, hero)
            if not brawl.calling:
                return drawn
    ref.report(events.REFEREE_PICKS)
    _settle(brawl, NOBODY)
    return False


def challenge(ref: Referee, brawl: Brawl, hero: Hero) -> bool:
    """A volunteer challenges tactics against maneuver. Say whether he drew the attack."""
    monster = brawl.monster()
    ref.report(events.TAUNTS, hero.name, monster.name)
    outcome = ref.contest(
        hero.sheet.tactics_ability.score(ref, TACTICS, hero.name),
        monster.maneuver.score(ref, MANEUVER, monster.name),
        CHALLENGE,
    )
    if outcome > 0:
        ref.report(events.DRAWN, monster.name, hero.name)
        _settle(brawl, hero.position if hero.alive else NOBODY)
    elif outcome < 0:
        ref.report(events.NOT_DRAWN, monster.name)
        ref.report(events.REFEREE_PICKS)
        _settle(brawl, NOBODY)
    else:
        ref.report(events.WAVERS, monster.name)
        ref.report(events.OTHERS_MAY_TRY)
        hero.volunteered = True
    return outcome > 0


def _settle(brawl: Brawl, target: int) -> None:
    brawl.seek_target()
    brawl.calling = False
    brawl.target = target
