"""Several fighters working as one, to take a foe down or pin him."""

from tussle.close_combat.engine.mechanics.contests import leverage
from tussle.close_combat.engine.mechanics.relocating import relocate
from tussle.close_combat.engine.mechanics.routes import may_leave_by
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.body import SITTING
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import bearing, distance
from tussle.close_combat.engine.state.holds import empty_hands, grapple_on, is_held, is_pinned
from tussle.close_combat.engine.state.melee import Melee
from tussle.core.referee import Referee
from tussle.core.scores import Roll, Score


def can_help(melee: Melee, helper: Fighter, leader: Fighter, foe: Fighter) -> bool:
    """An ally with his next action still to give, a hand for it, and at most a step to take."""
    if helper is leader or helper.team != leader.team or not helper.active:
        return False
    if helper.spent or helper.reeling or helper.unaware or helper.off_balance:
        return False
    if helper.at != foe.at:
        if distance(helper.at, foe.at) > 1 or helper.posture is SITTING or is_held(melee, helper):
            return False
        if not may_leave_by(melee, helper, bearing(helper.at, foe.at)):
            return False
    has_hand = empty_hands(melee, helper) != 0 or grapple_on(melee, helper, foe) is not None
    return has_hand and not is_pinned(melee, helper)


def team_limit(team: list[Fighter], foe: Fighter, most: int) -> int:
    """Twice as many can get at a foe three times the size of each."""
    if all(foe.sheet.weight >= 3 * member.sheet.weight for member in team):
        return most * 2
    return most


def all_helpers(melee: Melee, me: Fighter, foe: Fighter, most: int) -> tuple[int, ...]:
    """As many allies as can join him."""
    team = [me]
    for ally in melee.fighters:
        if ally.team == me.team and can_help(melee, ally, me, foe):
            team.append(ally)
            if len(team) > team_limit(team, foe, most):
                team.pop()
    return tuple([member.index for member in team[1:]])


def team_of(melee: Melee, me: Fighter, action: Action) -> list[Fighter]:
    team = [me]
    for helper in action.helpers:
        team.append(melee.fighters[helper])
    return team


def team_refusal(melee: Melee, me: Fighter, foe: Fighter, action: Action, most: int) -> str | None:
    if not action.helpers:
        return None
    team = team_of(melee, me, action)
    if len(set(action.helpers)) < len(action.helpers):
        return "Name each helper once."
    if not all(can_help(melee, helper, me, foe) for helper in team[1:]):
        return "A helper must be an ally in or next to {foe}'s hex, free to act, with a hand free."
    if len(team) > team_limit(team, foe, most):
        return "That is too many: three for a takedown and six for a pin, or double on a giant."
    return None


def pool(team: list[Fighter], plain: list[int]) -> tuple[Fighter, list[tuple[Fighter, int]]]:
    """The best of the team by their plain scores, and what each of the others adds to him."""
    ranked = sorted([(-plain[position], position) for position in range(len(team))])
    shares = [
        (team[position], plain[position] // 5 if rank < 2 else 1)
        for rank, (_, position) in enumerate(ranked[1:])
    ]
    return team[ranked[0][1]], shares


def add_shares(score: Score, shares: list[tuple[Fighter, int]]) -> None:
    for helper, share in shares:
        score.add(share, helper.name, "teams", helper.name)


def rally(ref: Referee, melee: Melee, team: list[Fighter], foe: Fighter) -> None:
    """The helpers step in, at the price of their next actions."""
    for helper in team[1:]:
        helper.spent = True
        if helper.at != foe.at:
            helper.facing = bearing(helper.at, foe.at)
            relocate(melee, helper, foe.at, helper.facing)
        ref.tell("{} piles in.", helper)


def team_leverage(
    ref: Referee,
    melee: Melee,
    roll: Roll,
    team: list[Fighter],
    foe: Fighter,
    skills: int,
    dx: bool = False,
) -> tuple[Fighter, Score]:
    """The team's best man, and his leverage with their help."""
    if len(team) == 1:
        return team[0], leverage(ref, melee, roll, team[0], foe, skills, dx)
    plain = [
        max(each.sheet.st, each.best_skill(skills).level, each.sheet.dx if dx else 0)
        for each in team
    ]
    leader, shares = pool(team, plain)
    score = leverage(ref, melee, roll, leader, foe, skills, dx)
    add_shares(score, shares)
    return leader, score
