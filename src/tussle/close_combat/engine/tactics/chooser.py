"""The one chooser: it sees a real fight as positions, and has their actions ranked."""

from typing import Final, final

from mypy_extensions import i64

from tussle.close_combat.engine.manoeuvres.readying import hands_for
from tussle.close_combat.engine.mechanics.wounding.pain import can_faint
from tussle.close_combat.engine.state.conditions import BACKING_OFF, WAITING
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Attack, Weapon
from tussle.close_combat.engine.state.hexes import Arc, distance
from tussle.close_combat.engine.state.holds import side_of
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.sheet import Style
from tussle.close_combat.engine.tactics.habits import Habits
from tussle.close_combat.engine.tactics.weighing import facts
from tussle.close_combat.engine.tactics.weighing.figures import Build, Figure, is_a_launcher
from tussle.close_combat.engine.tactics.weighing.judgement import Judgement
from tussle.close_combat.engine.tactics.weighing.options import pace_of
from tussle.close_combat.engine.tactics.weighing.outfits import Outfit
from tussle.close_combat.engine.tactics.weighing.outlook import pace_at_hand
from tussle.close_combat.engine.tactics.weighing.positions import Pairing, Position, Ranking
from tussle.close_combat.engine.tactics.weighing.search import FADING, WOUNDED, Search
from tussle.close_combat.engine.tactics.weighing.sketches import Sketcher
from tussle.close_combat.engine.tactics.weighing.study import Workshop

_A_CROWD: Final = 3  # pairs of unlike fighters who may meet, each of which must be learned
_PAST_REACH: Final = 3  # hexes, from which no step brings a foe within it
_DEFENCELESS: Final = facts.BACK_TURNED | facts.HELPLESS | facts.UNAWARE
_MOST_POSITIONS: Final = 250_000  # remembered of one kind of fight, at about 2 KB each
_MOST_KINDS: Final = 6
# What has been learned, by all that it depends on. So the trials of a comparison share it.
_searches: Final[dict[tuple[object, ...], Search]] = {}


def _search_for(melee: Melee, rules: str, judgement: Judgement) -> Search:
    kinds = {(each.team, each.sheet.likeness) for each in melee.fighters}
    pairs = sum([1 for team, _ in kinds for other, _ in kinds if team < other])
    crowd, settings = pairs >= _A_CROWD or judgement.depth == 1, melee.settings
    weapons = [(repr(each.form), each.ready, each.parry) for each in settings.weapons.values()]
    key = (rules, settings.edition.name, *weapons, repr(melee.modifiers), judgement, crowd)
    search = _searches.pop(key, None)
    if search is None or search.pairings.positions > _MOST_POSITIONS:
        search = Search(Workshop(Sketcher(melee, Habits()), judgement, crowd), settings)
    _searches[key] = search
    kept = 0
    for age, (kind, each) in enumerate(reversed(list(_searches.items()))):
        kept += each.pairings.positions
        if age >= _MOST_KINDS or (age > 1 and kept > _MOST_POSITIONS):
            _searches.pop(kind, None)
    return search


@final
class Chooser:
    """It serves every copy of one fight. `rules` is equal for fights that have the same rules."""

    def __init__(self, melee: Melee, rules: str, judgement: Judgement) -> None:
        self.search: Final = _search_for(melee, rules, judgement)
        self.crowd: Final = self.search.workshop.crowd
        self._modifiers: Final = melee.modifiers
        self._weapons: Final = len(melee.settings.weapons)
        self._last_seen: Final[list[_Seen | None]] = [None] * len(melee.fighters)
        self._seen: Final[dict[tuple[object, ...], _Seen]] = {}

    def serves(self, melee: Melee) -> bool:
        """The GM has added no modifier or weapon, and its memory is not full."""
        return (
            (self._modifiers is melee.modifiers or self._modifiers == melee.modifiers)
            and self._weapons == len(melee.settings.weapons)
            and self.search.pairings.positions <= _MOST_POSITIONS
        )

    def figure(self, fighter: Fighter) -> Figure:
        return self._see(fighter).figure

    def _see(self, fighter: Fighter) -> "_Seen":
        seen = self._last_seen[fighter.index]
        if seen is None or not seen.outfit.is_on(fighter):
            seen = self._last_seen[fighter.index] = self._see_afresh(fighter, seen)
        return seen

    def _see_afresh(self, fighter: Fighter, last: "_Seen | None") -> "_Seen":
        """Gear mostly changes as it did before, as when a bow is shot and readied."""
        seen = None if last is None else last.followed_by
        if seen is not None and seen.outfit.is_on(fighter):
            return seen
        outfit = Outfit(fighter)
        key = (fighter.index, outfit.key())
        seen = self._seen.get(key)
        if seen is None:
            figure = self._build(fighter).figure(fighter)
            seen = self._seen[key] = _Seen(outfit, figure, len(self._last_seen))
        if last is not None:
            last.followed_by = seen
        return seen

    def _build(self, fighter: Fighter) -> Build:
        """Those whose sheets are alike share one, unless a modifier might tell them apart."""
        sheet, search = fighter.sheet, self.search
        likeness = sheet.likeness + sheet.name if self._modifiers else sheet.likeness
        if likeness not in search.builds:
            search.builds[likeness] = Build(sheet, search.weapons, self.crowd)
        return search.builds[likeness]

    def pairing(self, me: Fighter, foe: Fighter) -> Pairing:
        seen, theirs = self._see(me), self.figure(foe).outward()
        pairing = seen.pairings[foe.index]
        if pairing is None or pairing.foe is not theirs:
            pairing = seen.pairings[foe.index] = self.search.pairings.of(seen.figure, theirs)
        return pairing

    def pairing_at(self, melee: Melee, me: Fighter, foe: Fighter, gap: i64) -> Pairing:
        """A foe who is far off is taken to be holding a gun or a bow that he can soon pick up."""
        pairing = self.pairing(me, foe)
        if self.crowd or foe.wielded or gap <= _PAST_REACH:
            return pairing
        gun = _gun_at_hand(melee, foe)
        if gun is None:
            return pairing
        held = self.search.weapons[gun.name].one(gun.hands)
        return pairing.with_figures(pairing.me, pairing.foe.wielding(held).outward())

    def position(
        self,
        melee: Melee,
        pairing: Pairing,
        me: Fighter,
        foe: Fighter,
        gap: i64,
        moment: i64,
        state: i64,
    ) -> Position:
        """What he sees of the two of them, in his own turn.

        Whoever knows about the rest of the field gives those facts: the foe's cover and his own
        help are in `state`.
        """
        mine = facts.state_in_his_turn(melee, me, foe) | state & facts.HELPED
        theirs = facts.state_of(foe, me) | state & facts.COVERED
        moment |= facts.turn_so_far(melee)
        if gap and melee.in_close_combat(foe):
            moment |= facts.ENGAGED
        near = gap < pairing.me.reach + _PAST_REACH
        aims = pairing.me.shoots and not (self.crowd and pairing.me.loading)
        if near:
            moment |= facts.openings_in(melee, me, foe)
        elif self.crowd and not aims:  # how the foe stands will have changed before it matters
            theirs, moment = 0, moment if gap <= me.sheet.move + 1 else moment & ~facts.ENGAGED
        elif self.crowd or not aims:
            theirs &= facts.DOWN | facts.COVERED
        if near or aims:
            moment |= facts.SHOCK * (4 if self.crowd and me.shock > 1 else facts.evened(me.shock))
            moment |= facts.AIM * me.aim if me.aim_at == foe.index else 0
        if (foe.has(BACKING_OFF) or (near and pairing.foe.archer)) and not pairing.me.shoots:
            moment |= facts.ELUSIVE
        if foe.has(WAITING) and gap and not pairing.foe.shoots:
            moment |= facts.AWAITED
        if melee.steadying:  # he cannot attack, so the foe's openings are nothing to him
            theirs, moment = theirs & facts.DOWN, moment & (facts.STEPPED | facts.ROOTED)
        if foe.sheet.style is Style.ESCAPE and side_of(melee, me, foe) is not Arc.FRONT:
            moment |= facts.BACK_TURNED
        if self.crowd and moment & _DEFENCELESS:
            theirs, moment = theirs & ~(facts.EXPOSED | facts.GUARDED), moment & ~(7 * facts.FEINT)
        if gap or not melee.holds:
            return pairing.position(gap, mine, theirs, 0, 0, moment)
        my_grip, foe_grip = facts.grip_of(melee, me, foe), facts.grip_of(melee, foe, me)
        return pairing.position(gap, mine, theirs, my_grip, foe_grip, moment)

    def ranking(self, position: Position, me: Fighter, plight: int) -> Ranking:
        return self.search.ranking(position, plight | wounds_of(me))

    def pace(self, position: Position) -> float:
        return pace_of(self.search.workshop, position)

    def pace_at_hand(self, pairing: Pairing) -> float:
        return pace_at_hand(self.search.workshop, pairing)


@final
class _Seen:
    """The outfit that tactics last saw on a fighter, and the figure that he had in it."""

    def __init__(self, outfit: Outfit, figure: Figure, fighters: int) -> None:
        self.outfit: Final = outfit
        self.figure: Final = figure
        self.pairings: Final[list[Pairing | None]] = [None] * fighters  # the latest with each
        self.followed_by: _Seen | None = None  # when his gear last changed from this


def _gun_at_hand(melee: Melee, fighter: Fighter) -> Weapon | None:
    """A gun or a bow that has fallen near him, as he would hold it."""
    for dropped in melee.floor:
        if is_a_launcher(dropped.weapon) and distance(fighter.at, dropped.at) <= _PAST_REACH:
            if hands := hands_for(melee, fighter, dropped.weapon):
                return dropped.weapon.taken_in(hands)
    return None


def wounds_of(me: Fighter) -> int:
    """The part of his plight that comes from his own wounds."""
    if me.sheet.edition.wounds.is_failing(me) and can_faint(me):
        return FADING
    return WOUNDED if me.staggering else 0


def own_attack(me: Fighter, attack: Attack) -> Attack | None:
    """A ranked attack may have been learned from another set-up's copy of him."""
    weapon = attack.weapon
    if weapon is None:
        return me.sheet.natural[attack.name]
    for each in me.wielded:
        if each.type is weapon:
            return attack
    for each in me.wielded:
        if each.name == weapon.name:
            return each.type.attacks[weapon.attacks.index(attack)]
    return None
