"""When a fight is over, and who has won."""

from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import NOWHERE
from tussle.close_combat.engine.state.melee import Melee


def judge(melee: Melee) -> None:
    """End the fight if a runner is home, or if only one side has anyone unbeaten."""
    melee.in_doubt = False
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
    fates: list[str] = []
    for fighter in melee.fighters:
        if winner is None or fighter.team != winner.team:
            if melee.fate(fighter.index) not in fates:
                fates.append(melee.fate(fighter.index))
    if fates:
        fates.sort()
        melee.end(None if winner is None else winner.sheet.side, " and ".join(fates))
