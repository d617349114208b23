"""How the fight stands and how much each fighter matters, as the user of a power sees it."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tussle.close_combat.engine.powers.costs import energy_left
from tussle.close_combat.engine.state.conditions import UNTIL_WOKEN
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.hexes import NOWHERE, distance
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.tactics.powers.memory import Notebook, Profile
from tussle.close_combat.engine.tactics.powers.subjects import Budget, Offer, Subject, gain_from
from tussle.close_combat.engine.tactics.targets import NEAR
from tussle.close_combat.engine.tactics.weighing.outlook import IDLE_PACE

BEHIND: Final = 2  # yards, by which a frail caster stays behind the friend in front
_OUT_OF_REACH: Final = 4  # yards, which is as near as he follows that friend
_ANYONE: Final = 0.1  # what a fighter counts for, besides his pace
_A_CASTER: Final = 0.1  # added to his pace, for spells and the energy to cast them
_A_FALLEN_FRIEND: Final = 0.3  # his stake, since he may yet be killed
_A_NAMED_FOE: Final = 4.0  # times his stake, if the user's orders name him
_FRAIL: Final = 0.8  # of the pace of his side's best fighter
_FEEBLE: Final = 0.1
_SHORTEST_FIGHT: Final = 3.0  # turns
_LONGEST_FIGHT: Final = 10.0
_LOSING: Final = 0.5  # odds
_STANDING_TO_EACH_FALLEN: Final = 3  # or fewer, and things are going badly
_THRIFT: Final = 0.35  # in an even fight, all his energy is as dear as this share of its turns
_MOST_THRIFT: Final = 2.0  # times that, in an easy fight
_A_SWORD_CUT: Final[i64] = 8  # the damage that a foe is taken to face
_AT_THE_BACK: Final = 0.3  # of the blows that one at the front will face
_COMING_UP: Final = 0.8


@final
@mypyc_attr(acyclic=True)
class Rated:
    """A fighter on the field, with what the user has worked out about him this turn."""

    def __init__(self, fighter: Fighter, profile: Profile, gap: i64, friendly: bool) -> None:
        self.fighter: Final = fighter
        self.profile: Final = profile
        self.gap: Final[i64] = gap  # from the user
        self.friendly: Final = friendly
        self.pace = 0.0  # of his blows, against the other side's foremost fighter
        self.stake = _A_FALLEN_FRIEND if friendly else 0.0  # his share of his side's strength
        self.is_named = False  # the user's orders send him after this foe
        self.subject: Subject | None = None  # until it is needed
        self.turns_from_blows = -1.0  # likewise


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Survey:
    """One fighter's view of one turn. `friends` starts with him, and `foes` with the nearest."""

    def __init__(self, melee: Melee, me: Fighter, notes: Notebook) -> None:
        self.melee: Final = melee
        self.me: Final = me
        self.notes: Final = notes
        self.move: Final[i64] = me.move
        self.myself: Final = Rated(me, notes.profile(me), 0, True)
        self.everyone: Final = [self.myself]  # whom it would matter to catch in an area
        self.friends: Final = [self.myself]  # who are in the fight, though they may be asleep
        self.foes: Final[list[Rated]] = []  # who are not beaten
        self.foremost = self.myself  # the friend who is nearest to the nearest foe
        self.front_gap: i64 = 0  # between those two
        self.turns_to_go = 0.0  # that the fight is likely to last
        self.odds = 0.0  # the turns that his side can last, over the turns that it needs to win
        self.is_frail = False  # he casts spells, and a friend fights far better
        self.is_feeble = False  # beside that friend's blows, his own count for nothing
        self._hardest_blow: i64 = 0  # the mean damage, of any foe's
        fallen: i64 = 0
        for each in melee.fighters:
            friendly = each.team == me.team
            fallen += i64(friendly and not each.active)
            matters = each.active or (friendly and each.fate is not Fate.DEAD)
            if matters and each is not me and each.at != NOWHERE:
                self._add(Rated(each, notes.profile(each), distance(me.at, each.at), friendly))
        if self.foes:
            self._compare_sides()
        is_losing = fallen * _STANDING_TO_EACH_FALLEN >= len(self.friends) or self.odds < _LOSING
        self.is_desperate: Final = is_losing or me.hp * 2 <= me.sheet.full_hp
        self.budget: Final = self._budget()

    def _add(self, rated: Rated) -> None:
        self.everyone.append(rated)
        if rated.friendly and rated.fighter.active:
            self.friends.append(rated)
        elif not rated.friendly and not rated.fighter.beaten:
            self._hardest_blow = max(self._hardest_blow, i64(rated.profile.damage))
            foes, place = self.foes, len(self.foes)
            foes.append(rated)
            while place and foes[place - 1].gap > rated.gap:
                foes[place] = foes[place - 1]
                place -= 1
            foes[place] = rated

    def _compare_sides(self) -> None:
        nearest, best = self.foes[0], 0.0
        to_win = float(len(self.foes)) / self._rate(self.friends, nearest)
        self.front_gap = nearest.gap
        for each in self.friends:
            if each.fighter.resists:
                best = max(best, each.pace)
                gap = distance(each.fighter.at, nearest.fighter.at)
                if gap < self.front_gap or (gap == self.front_gap and self.foremost is self.myself):
                    self.foremost, self.front_gap = each, gap
        to_lose = float(len(self.friends)) / self._rate(self.foes, self.foremost)
        self.turns_to_go = max(_SHORTEST_FIGHT, min(1 + min(to_win, to_lose), _LONGEST_FIGHT))
        self.odds = to_lose / to_win
        self.is_frail = self.me.sheet.casts and self.myself.pace < best * _FRAIL
        margin = self.myself.pace - IDLE_PACE
        self.is_feeble = self.is_frail and margin < (best - IDLE_PACE) * _FEEBLE
        for named in self.me.sheet.orders.targets:
            for foe in self.foes:
                if foe.fighter.index in named and not foe.is_named:
                    foe.is_named, foe.stake = True, foe.stake * _A_NAMED_FOE

    def _rate(self, side: list[Rated], enemy: Rated) -> float:
        """Give each of a side his pace and his stake. Returns the pace of them all, with spells."""
        chooser, total = self.notes.chooser, 0.0
        for each in side:
            fighter, pace = each.fighter, each.profile.paces.get(enemy.profile.number)
            if pace is None:
                pace = chooser.pace_at_hand(chooser.pairing(fighter, enemy.fighter))
                each.profile.paces.put(enemy.profile.number, pace)
            casts = fighter.sheet.casts and energy_left(fighter) > 2
            each.pace, each.stake = pace, pace + (_A_CASTER if casts else 0.0)
            total += each.stake
        strength = total + _ANYONE * float(len(side))
        for each in side:
            each.stake = (each.stake + _ANYONE) / strength
        return total

    def _budget(self) -> Budget:
        """He saves a third of his fatigue for healing, until things go badly."""
        me, third = self.me, (self.me.sheet.fp + 2) // 3
        left, fatigue_left = energy_left(me), max(0, me.sheet.fp - me.fatigue)
        for_healing = left - min(1, fatigue_left)
        energy = for_healing if self.is_desperate else left - min(third, fatigue_left)
        thrift = self.turns_to_go * _THRIFT * max(_LOSING, min(self.odds, _MOST_THRIFT))
        return Budget(energy, for_healing, int(thrift + 0.5))

    def subject(self, rated: Rated) -> Subject:
        if rated.subject is None:
            damage = self._hardest_blow if rated.friendly else _A_SWORD_CUT
            rated.subject = self.notes.subject(rated.fighter, rated.profile, damage)
        return rated.subject

    def gain(self, offer: Offer, rated: Rated) -> float:
        """What his side gains, as a share of a side's strength, if the power takes effect."""
        if offer.is_steady and not rated.fighter.has(UNTIL_WOKEN):
            return offer.gain * rated.stake
        total = 0.0
        for share in offer.shares:
            amount = share.amount
            ends_the_fight = share.disables and len(self.foes) == 1
            if share.turns < self.turns_to_go and not ends_the_fight:
                amount *= share.turns / self.turns_to_go
            total += amount * self._exposure(rated, share.against) if share.is_defensive else amount
        is_roused = total < 0 and not rated.friendly and rated.fighter.beaten
        return gain_from(total, rated.friendly) * (self.foes[0] if is_roused else rated).stake

    def _exposure(self, rated: Rated, kind: i64) -> float:
        """How much he will be attacked in this way or in any, where 1 is the thick of the fight."""
        share = 1.0
        if kind:
            share = 0.0
            for each in self.foes if rated.friendly else self.friends:
                share += each.stake * each.profile.shares[kind]
        if not share or not rated.friendly or rated is self.foremost:
            return share
        stays_back = rated.fighter.sheet.casts or rated.profile.figure.archer
        is_safe = self.turns_from_blows(rated) > 0
        return share * (1.0 if not is_safe else _AT_THE_BACK if stays_back else _COMING_UP)

    @property
    def care(self) -> float:
        """For harm to his side. The last foe is all of a side's strength, but is only one man."""
        return max(1.0, float(len(self.friends)) / float(len(self.foes)))

    @property
    def room(self) -> i64:
        """The yards that a frail caster may go forward: none, until a friend holds the foe up."""
        if self.front_gap > NEAR:
            return 0
        return max(0, self.foes[0].gap - max(self.front_gap + BEHIND, _OUT_OF_REACH))

    def turns_from_blows(self, friend: Rated) -> float:
        """How long the nearest foe would take to get at him. It is 0 if one could strike now."""
        if friend.turns_from_blows < 0:
            foe, least = self.foes[0], distance(friend.fighter.at, self.foes[0].fighter.at)
            for each in self.foes:
                if (gap := distance(friend.fighter.at, each.fighter.at)) < least:
                    foe, least = each, gap
            walk = max(0, least - foe.profile.reach - 1)
            friend.turns_from_blows = float(walk) / float(max(1, foe.fighter.sheet.move))
        return friend.turns_from_blows
