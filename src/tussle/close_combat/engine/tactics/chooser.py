"""The one chooser: it ranks the actions of a view, and remembers each ranking by that view."""

from typing import Final, final

from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Weapon
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.tactics.charging import weigh_closing, weigh_slams, weigh_trampling
from tussle.close_combat.engine.tactics.figures import Build, Figure, Likeness
from tussle.close_combat.engine.tactics.positioning import (
    Balance,
    weigh_positions,
    weigh_readying,
    weigh_risks,
)
from tussle.close_combat.engine.tactics.sketches import Sketcher
from tussle.close_combat.engine.tactics.striking import weigh_strikes
from tussle.close_combat.engine.tactics.views import View
from tussle.close_combat.engine.tactics.weighing import Foresight, Option, Pace, Ranking, Weighing
from tussle.close_combat.engine.tactics.wounds import Wounds
from tussle.close_combat.engine.tactics.wrestling import escape_chance, weigh_holds

_RANKED: Final = 5  # actions, in case walls or other fighters bar the best
_MOST_REMEMBERED: Final = 300_000  # views


@final
class _Pairing:
    """What has been worked out about one figure against another."""

    def __init__(self) -> None:
        self.paces: Final[dict[object, Pace]] = {}
        self.rankings: Final[dict[object, Ranking]] = {}
        self.gains: Final[dict[object, float]] = {}


@final
class Chooser(Foresight):
    """It serves every copy of one fight, for as long as the scene's modifiers stay the same."""

    def __init__(self, melee: Melee) -> None:
        self._sketcher: Final = Sketcher(melee)
        self.modifiers: Final = melee.modifiers
        self._builds: Final[dict[int, Build]] = {}
        self._likenesses: Final[list[Likeness | None]] = [None] * len(melee.fighters)
        self._wounds: Final[dict[Build, Wounds]] = {}
        self._actions: Final[dict[tuple[object, ...], Action]] = {}
        self._lists: Final[dict[tuple[Action, ...], list[Action]]] = {}
        self._pairings: dict[Figure, dict[Figure, _Pairing]] = {}
        self._remembered = 0

    def figure(self, fighter: Fighter) -> Figure:
        likeness = self._likenesses[fighter.index]
        if likeness is None or not likeness.fits(fighter):
            build = self._build(fighter) if likeness is None else likeness.figure.build
            likeness = self._likenesses[fighter.index] = Likeness(build, fighter)
        return likeness.figure

    def _build(self, fighter: Fighter) -> Build:
        """Those whose sheets are alike share one, unless a modifier might tell them apart."""
        like = fighter.index if self.modifiers else fighter.sheet.like
        if like not in self._builds:
            self._builds[like] = Build(fighter.sheet)
        return self._builds[like]

    def wounds(self, figure: Figure) -> Wounds:
        wounds = self._wounds.get(figure.build)
        if wounds is None:
            wounds = self._wounds[figure.build] = Wounds(self._sketcher, figure.build)
        return wounds

    def _pairing(self, view: View) -> _Pairing:
        against = self._pairings.get(view.me)
        if against is None:
            against = self._pairings[view.me] = {}
        pairing = against.get(view.foe)
        if pairing is None:
            pairing = against[view.foe] = _Pairing()
        return pairing

    def pace(self, view: View) -> Pace:
        paces, key = self._pairing(view).paces, view.key()
        pace = paces.get(key)
        if pace is None:
            pace = paces[key] = _find_pace(self._weigh_attacks(view, thorough=False))
        return pace

    def ranking(self, view: View) -> Ranking:
        rankings, key = self._pairing(view).rankings, view.key()
        ranking = rankings.get(key)
        if ranking is None:
            ranking = rankings[key] = self._rank(view)
        return ranking

    def gain_from(self, view: View, weapon: Weapon) -> float:
        """What it would be worth to have this in hand."""
        key = (view.key(), weapon)
        gains = self._pairing(view).gains
        gain = gains.get(key)
        if gain is None:
            armed = view.me.seated(0)
            armed.wield(weapon)
            after = view.wielding(view.me.build.figure(armed))
            gain = gains[key] = Balance(self, view).gain(after)
        return gain

    def _weigh_attacks(self, view: View, thorough: bool) -> Weighing:
        self._remembered += 1
        if self._remembered > _MOST_REMEMBERED:
            self._pairings, self._remembered = {}, 0
        now = Weighing(self, view, self._sketcher.sketch(view))
        weigh_strikes(now, thorough)
        weigh_holds(now)
        weigh_trampling(now)
        weigh_readying(now)
        weigh_closing(now)
        return now

    def _rank(self, view: View) -> Ranking:
        now = self._weigh_attacks(view, thorough=True)
        balance = Balance(self, view)
        weigh_slams(now)
        weigh_risks(now, balance)
        weigh_positions(now, balance)
        actions: list[Action] = []
        worth = 0.0
        for option in sorted(now.options, key=_worst_last):
            if len(actions) < _RANKED and option.worth > 0 and now.allows(option.action):
                action = self._shared(option.action)
                if action not in actions:
                    actions.append(action)
                worth = max(worth, option.worth)
        return Ranking(self._lists.setdefault(tuple(actions), actions), worth, balance.threat)

    def _shared(self, action: Action) -> Action:
        """Equal actions are one object, which keeps the memory small."""
        key = (
            action.verb,
            action.location,
            action.manner,
            action.item,
            action.attack,
            action.shots,
        )
        return self._actions.setdefault(key, action)


def _worst_last(option: Option) -> float:
    return -option.worth


def _find_pace(now: Weighing) -> Pace:
    pace = Pace()
    for option in now.options:
        worth = option.worth / (1 + option.recovery)
        if worth > (pace.best if option.at_range else pace.at_hand) and now.allows(option.action):
            if worth > pace.best:
                pace.best, pace.shoots = worth, option.at_range
            if not option.at_range:
                pace.at_hand = worth
    if now.view.my_grip:
        pace.escape = escape_chance(now, now.foe, now.me)
    return pace
