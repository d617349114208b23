"""Judging whether the fight is over, and who has won."""

from typing import Final

from tussle.close_combat.engine.mechanics.reaching import has_means_to_harm
from tussle.close_combat.engine.mechanics.wounding.fates import put_out_the_dead
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.hexes import NOWHERE
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.sheet import Style
from tussle.core.game import TIME_LIMIT
from tussle.core.narrator import in_words

HARMLESS: Final = "nobody can harm anybody: one side is insubstantial"


def judge(melee: Melee) -> None:
    """End the fight if a goal is reached, a wanted foe is beaten, or only one side is unbeaten."""
    melee.in_doubt = False
    if melee.settings.has_captures and _judge_captures(melee):
        return
    winner: Fighter | None = None
    contested = False
    for fighter in melee.fighters:
        if fighter.beaten:
            continue
        if fighter.at == fighter.sheet.goal and fighter.at != NOWHERE:
            melee.end(fighter.sheet.side, "reached the goal")
            return
        contested = contested or (winner is not None and winner.team != fighter.team)
        if contested and not melee.settings.has_goals:
            return
        winner = winner or fighter
    if contested:
        return
    losers = [each for each in melee.fighters if winner is None or each.team != winner.team]
    if fates := sorted({melee.fate(each.index) for each in losers}):
        melee.end(None if winner is None else winner.sheet.side, in_words(fates, "or"))
    elif melee.contested and winner is not None:
        melee.end(winner.sheet.side, "no foe left")


def end_if_harmless(melee: Melee) -> None:
    """End the fight if its sides cannot harm each other, because one is insubstantial."""
    if melee.ending:
        return
    for me in melee.fighters:
        if me.active:
            if me.sheet.style is Style.ESCAPE or me.sheet.goal != NOWHERE:
                return
            for foe in melee.fighters:
                if foe.active and foe.team != me.team and has_means_to_harm(melee, me, foe):
                    return
    if melee.contested:
        melee.end(None, HARMLESS)


def _judge_captures(melee: Melee) -> bool:
    for fighter in melee.fighters:
        if fighter.sheet.orders.wanted_by and fighter.beaten:
            if fighter.fate is Fate.DEAD:
                melee.end(fighter.sheet.side, "killed, and not taken alive")
            elif fighter.fate is Fate.FLED:
                melee.end(fighter.sheet.side, "got away")
            else:
                melee.end(fighter.sheet.orders.wanted_by, "taken alive")
            return True
    return False


def judge_afresh(melee: Melee) -> None:
    """Judge again after an edit, which may end the fight or reopen it."""
    put_out_the_dead(melee)
    melee.winner, melee.ending = None, ""
    judge(melee)
    if not melee.ending and melee.clock >= melee.limit:
        melee.end(None, TIME_LIMIT)
    if melee.clock and _is_between_rounds(melee):
        end_if_harmless(melee)


def _is_between_rounds(melee: Melee) -> bool:
    gone_before = melee.sequence[: melee.slot]
    return not melee.ready and not any(melee.fighters[index].active for index in gone_before)
