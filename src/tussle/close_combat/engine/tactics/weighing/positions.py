"""Positions of a fight of two, and the options that lead from one position to others.

A position is all that a fighter looks at when he weighs what to do about one foe. Equal positions
are one object, which keeps whatever has been worked out about it. There are so many that the
garbage collector is not shown them, and so `Pairings.forget` must break their cycles.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.gear import Weapon
from tussle.close_combat.engine.state.holds import is_nuisance
from tussle.close_combat.engine.state.settings import Settings
from tussle.close_combat.engine.tactics.weighing import facts
from tussle.close_combat.engine.tactics.weighing.defences import LikelyDefence
from tussle.close_combat.engine.tactics.weighing.figures import Figure
from tussle.close_combat.engine.tactics.weighing.leanings import leaning_of

_FARTHEST: Final = 4095  # hexes
_A_CHARGE: Final = 20  # hexes, within which he counts the turns that it takes to reach a shooter
_TRIES: Final = 3 * facts.TRIES  # at getting out of a hold, which count only in the turn in hand
# What he overlooks in a crowd.
_FINE_STATES: Final = facts.HAMPERED | facts.OFF_BALANCE | facts.CAUGHT_A_BLOW
_FINE_GRIPS: Final = facts.FROM_BEHIND | _TRIES
_FINE_POINTS: Final = facts.CORNERED | facts.FAILING | facts.AWAITED
_FOR_DEFENCE: Final = (
    facts.FAILING | facts.HELPLESS | facts.UNAWARE | facts.BACK_TURNED | facts.SPENT
    | facts.CORNERED | facts.ENGAGED | 7 * facts.FEINT
)  # fmt: skip
_TWO_STEPS: Final = 2  # past his reach, from where an All-Out Attack still gets there
_SLOTS: Final = 50_021  # a prime, so that every fact bears on a position's slot


@final
@mypyc_attr(acyclic=True)
class Outcome:
    """One way that an option can go, if the fight goes on after it.

    `weight` is the chance of that. `position` is seen by whoever acts next, who is the same
    fighter if he acts `again`.
    """

    def __init__(self, weight: float, position: "Position", again: bool) -> None:
        self.weight = weight
        self.position: Final = position
        self.again: Final = again
        self.other: Outcome | None = None  # the next way that the option can go


@final
@mypyc_attr(acyclic=True)
class Option:
    """An action with what it leads to.

    Harm is counted as a share of a fighter's defeat, and a share is treated as that chance of
    ending the fight. `dealt` is the share of the foe's defeat to expect.
    """

    def __init__(self, action: Action) -> None:
        self.action: Final = action
        self.dealt = 0.0
        self.recovery = 0.0  # turns before it can be done again
        self.outcome: Outcome | None = None  # the first of a chain
        self.against_a_retreat: Option | None = None  # the same blow, if the foe may back away

    def add(
        self, chance: float, dealt: float, position: "Position", again: bool = False
    ) -> "Option":
        self.dealt += chance * dealt
        weight = chance * (1 - dealt)
        last: Outcome | None = None
        outcome = self.outcome
        while outcome is not None:
            if outcome.position is position and outcome.again == again:
                outcome.weight += weight
                return self
            last, outcome = outcome, outcome.other
        if weight > 0:
            if last is None:
                self.outcome = Outcome(weight, position, again)
            else:
                last.other = Outcome(weight, position, again)
        return self

    @property
    def outcomes(self) -> list[Outcome]:
        outcomes, outcome = list[Outcome](), self.outcome
        while outcome is not None:
            outcomes.append(outcome)
            outcome = outcome.other
        return outcomes

    @property
    def least_dealt(self) -> float:
        return self.dealt if self.against_a_retreat is None else self.against_a_retreat.dealt


Options = tuple[Option, ...]


@final
@mypyc_attr(acyclic=True)
class Ranking:
    """The best few actions of a position in one plight, with no real target filled in."""

    def __init__(self, actions: tuple[Action, ...], value: float, worth: float) -> None:
        self.plight = 0
        self.other: Ranking | None = None  # for another plight
        self.actions: Final = actions
        self.value: Final = value  # his chance of winning, if he takes the first
        self.worth: Final = worth  # the share of his chance of losing that it takes away


@final
@mypyc_attr(acyclic=True)
class Value:
    """A position's value when searched to one depth at certain odds, in a chain of others."""

    def __init__(self, depth: int, odds: int, chance: float, other: "Value | None") -> None:
        self.depth: Final = depth
        self.odds: Final = odds
        self.chance: Final = chance
        self.other: Final = other


@final
@mypyc_attr(acyclic=True)
class Position:
    """The fighter whose turn it is, his foe, and how they stand. The facts are in `facts.py`."""

    def __init__(
        self,
        pairing: "Pairing",
        gap: i64,
        mine: i64,
        theirs: i64,
        my_grip: i64,
        foe_grip: i64,
        moment: i64,
    ) -> None:
        self.pairing: Final = pairing
        self.gap: Final = gap
        self.mine: Final = mine
        self.theirs: Final = theirs
        self.my_grip: Final = my_grip
        self.foe_grip: Final = foe_grip
        self.moment: Final = moment
        self.next_in_slot: Position | None = None
        # What has been worked out so far. What is read in every turn is kept near the facts.
        self.rankings: Ranking | None = None
        self.pace = -1.0
        self.values: Value | None = None
        self.blows: Options | None = None
        self.bold_blows: Options | None = None
        self.tried: Options | None = None
        self.staples: Options | None = None
        self.rarities: Options | None = None
        self.defences: LikelyDefence | None = None
        self.hold_lasts = 0.0
        self.if_the_hold_lasts = -1.0
        self.foe_retreats: bool | None = None

    @property
    def me(self) -> Figure:
        return self.pairing.me

    @property
    def foe(self) -> Figure:
        return self.pairing.foe

    def has(self, moment: i64) -> bool:
        return self.moment & moment != 0

    def amount(self, unit: int) -> int:
        """Of shock, feint or aim."""
        return self.moment // unit & 7

    def keeping(self, moment: i64) -> "Position":
        """The same position, with only these facts of the moment."""
        if not self.moment & ~moment:
            return self
        return self.changed(self.pairing, self.mine, self.moment & moment)

    def for_defence(self) -> "Position":
        """The same position, with only the facts that bear on the foe's defence."""
        gripped = self.my_grip or self.foe_grip
        mine, theirs = self.mine if gripped else 0, self.theirs & ~facts.COVERED
        moment = self.moment & _FOR_DEFENCE
        return self.pairing.position(
            min(self.gap, 1), mine, theirs, self.my_grip, self.foe_grip, moment
        )

    def changed(self, pairing: "Pairing", mine: i64, moment: i64) -> "Position":
        return pairing.position(self.gap, mine, self.theirs, self.my_grip, self.foe_grip, moment)

    def passed(self) -> "Position":
        """The foe's position, if the fighter does nothing with his turn."""
        mine = self.mine & ~(facts.OFF_BALANCE | facts.CAUGHT_A_BLOW)
        return self.pairing.handed_over(self.gap, mine, self.theirs, self.my_grip, self.foe_grip)

    def awaited(self) -> "Position":
        """The same position, but that the foe has a Wait."""
        return self.changed(self.pairing, self.mine, self.moment | facts.AWAITED)

    def forget(self) -> None:
        self.blows = self.bold_blows = self.tried = self.staples = self.rarities = None


@final
class Pairing:
    """One figure against another. In its positions it is the first one's turn."""

    def __init__(self, pairings: "Pairings", number: i64, me: Figure, foe: Figure) -> None:
        self._pairings: Final = pairings
        self.number: Final = number
        self.me: Final = me
        self.foe: Final = foe
        self.leaning: Final = leaning_of(me.sheet, foe.sheet, me.armed)
        # With no weapon he can still put the foe out, since the foe's holds are nothing to him.
        self.overpowers: Final = not me.armed and is_nuisance(foe.model, me.model)
        self.near: Final[i64] = max(me.reach, foe.reach, 1) + _TWO_STEPS
        self.at_range: Final = me.has_a_missile or foe.has_a_missile
        stays = facts.ROOTED if me.sheet.orders.holds_ground else 0
        stays |= facts.CORNERED if foe.sheet.orders.holds_ground else 0
        # The gap at which each is a step from striking the other, or 0 if there is none.
        alike = max(me.reach, 1) == max(foe.reach, 1) and not self.at_range
        self.standoff: Final[i64] = max(me.reach, 1) + 1 if alike and not stays else 0
        self._by_orders: Final[i64] = 0 if pairings.crowd else stays
        self._crowd: Final = pairings.crowd
        self.pace_at_hand = -1.0
        self._reverse: Pairing | None = None

    def reverse(self) -> "Pairing":
        if self._reverse is None:
            self._reverse = self._pairings.of(self.foe, self.me)
        return self._reverse

    def for_blows(self) -> "Pairing":
        """In a crowd, pairings that differ only in gear that is put away have the same pace."""
        if not self._crowd:
            return self
        has_spares = len(self.me.model.stowed) > 0 and self.me.armed and not self.me.shoots
        return self.with_figures(self.me.outward() if has_spares else self.me, self.foe.outward())

    def with_figures(self, me: Figure, foe: Figure) -> "Pairing":
        return self if me is self.me and foe is self.foe else self._pairings.of(me, foe)

    def wielding(self, weapon: Weapon) -> "Pairing":
        """The pairing once the first figure has this weapon in hand."""
        return self.with_figures(self.me.wielding(weapon), self.foe)

    def position(
        self, gap: i64, mine: i64, theirs: i64, my_grip: i64, foe_grip: i64, moment: i64
    ) -> Position:
        if gap > self.near:
            gap = self._roughly(gap)
        if self._crowd:
            mine &= ~facts.HAMPERED
            stays_out = gap > 0 and not moment & facts.ENGAGED  # of the foe's hex
            theirs &= ~(_FINE_STATES | facts.KNEELS if stays_out else _FINE_STATES)
            my_grip, foe_grip = my_grip & ~_FINE_GRIPS, foe_grip & ~_FINE_GRIPS
            moment &= ~_FINE_POINTS
        return self._pairings.position(self, gap, mine, theirs, my_grip, foe_grip, moment)

    def handed_over(
        self, gap: i64, mine: i64, theirs: i64, my_grip: i64, foe_grip: i64
    ) -> Position:
        """The foe's position as his turn begins, when the first fighter has left things so."""
        theirs &= ~(facts.EXPOSED | facts.GUARDED)
        if gap:
            mine, theirs = mine & ~facts.HAMPERED, theirs & ~facts.HAMPERED
        elif self.me.model.shield:
            mine |= facts.HAMPERED
        my_grip, foe_grip = my_grip & ~_TRIES, foe_grip & ~_TRIES
        reverse = self.reverse()
        return reverse.position(gap, theirs, mine, foe_grip, my_grip, reverse._by_orders)

    def squared_up(self, gap: i64, mine: i64 = 0, theirs: i64 = 0) -> Position:
        """Neither holds the other, and each is on his feet unless he is lame or said to be down."""
        mine = mine or (facts.LIES if self.me.lame else 0)
        theirs = theirs or (facts.LIES if self.foe.lame else 0)
        return self.position(gap, mine, theirs, 0, 0, 0)

    def _roughly(self, gap: i64) -> int:
        """A foe is within a run or beyond it. With missiles, each range penalty is told apart."""
        if not (self._may_shoot(gap) if self._crowd else self.at_range):
            move = self.me.sheet.move
            return self.near + 1 if gap <= move else max(move + 2, self.near + 1)
        if gap <= _A_CHARGE and not self._crowd and not (self.me.archer and self.foe.archer):
            return gap
        rough = self.near + 1
        for start in self._pairings.range_bands:
            if start > gap:
                break
            rough = max(rough, start)
        return rough

    def _may_shoot(self, gap: i64) -> bool:
        """In a crowd he keeps a hand weapon out, unless the foe is far off."""
        me = self.me
        return (
            me.has_a_missile and not me.loading and (me.shoots or not me.armed or gap > _A_CHARGE)
        )


@final
class Pairings:
    """Equal pairings are one object, and so are equal positions."""

    def __init__(self, settings: Settings, crowd: bool) -> None:
        ends = {int(step * scale) for scale in (1, 10, 100) for step in settings.range_steps}
        # The least gap at each penalty for range.
        self.range_bands: Final = sorted([end + 1 for end in ends if end < _FARTHEST])
        self.crowd: Final = crowd
        self._by_figure: Final[dict[Figure, dict[Figure, Pairing]]] = {}
        self._count = 0
        # A position is looked up in every turn, and to make a dict's key would take far longer.
        self._slots: Final[list[Position | None]] = [None] * _SLOTS
        self.positions = 0  # how many there are

    def of(self, me: Figure, foe: Figure) -> Pairing:
        against = self._by_figure.get(me)
        if against is None:
            against = self._by_figure[me] = {}
        pairing = against.get(foe)
        if pairing is None:
            self._count += 1
            pairing = against[foe] = Pairing(self, self._count, me, foe)
        return pairing

    def position(
        self,
        pairing: Pairing,
        gap: i64,
        mine: i64,
        theirs: i64,
        my_grip: i64,
        foe_grip: i64,
        moment: i64,
    ) -> Position:
        digest = ((pairing.number * 257 + gap) * 2053 + mine) * 2053 + theirs
        slot = (digest * 1021 + moment + 3 * my_grip + 7 * foe_grip) % _SLOTS
        last: Position | None = None
        known = self._slots[slot]
        while known is not None:
            if known.pairing is pairing and known.gap == gap and known.moment == moment:
                if known.mine == mine and known.theirs == theirs:
                    if known.my_grip == my_grip and known.foe_grip == foe_grip:
                        return known
            last, known = known, known.next_in_slot
        position = Position(pairing, gap, mine, theirs, my_grip, foe_grip, moment)
        if last is None:
            self._slots[slot] = position
        else:
            last.next_in_slot = position  # the commonest were met first, and so stay first
        self.positions += 1
        return position

    def forget(self) -> None:
        for position in self._slots:
            while position is not None:
                position.forget()
                position = position.next_in_slot
        self._slots[:] = [None] * len(self._slots)
