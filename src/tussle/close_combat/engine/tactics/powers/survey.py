"""How the fight stands and how much each fighter matters, as the user of a power sees it."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tussle.close_combat.engine.powers.costs import energy_left
from tussle.close_combat.engine.state.conditions import (
    ENTANGLED,
    FLEEING,
    UNABLE,
    UNTIL_WOKEN,
    WAITING,
)
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.hexes import NOWHERE, distance
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.tactics.powers.memory import Notebook, Profile
from tussle.close_combat.engine.tactics.powers.subjects import Budget, Offer, Subject, gain_from
from tussle.close_combat.engine.tactics.targets import NEAR
from tussle.close_combat.engine.tactics.weighing.outlook import IDLE_PACE

BEHIND: Final = 2  # yards, by which a frail caster stays behind the friend in front
_OUT_OF_REACH: Final = 4  # yards, which is as near as he follows that friend
_ANY_DISTANCE: Final[i64] = 1 << 30
_HELD_BACK: Final[i64] = WAITING.bits | UNABLE.bits | ENTANGLED.bits | FLEEING.bits
_ANYONE: Final = 0.115  # what a fighter counts for, besides his pace
_A_CASTER: Final = 0.1  # the least that is added to that, for spells and the energy to cast them
_A_FALLEN_FRIEND: Final = 0.3  # his stake, since he may yet be killed
_A_NAMED_FOE: Final = 4.0  # times his stake, if the user's orders name him
_FRAIL: Final = 0.8  # of the pace of a better fighter
FEEBLE: Final = 0.1
_SHORTEST_FIGHT: Final = 3.0  # turns
_LONGEST_FIGHT: Final = 10.0
_SOFTER: Final = 0.5  # a caster or an archer, beside a fighter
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
        self.stake = _A_FALLEN_FRIEND if friendly else 0.0  # his share of his side's strength
        self.blows = 0.0  # their pace, against the other side's foremost fighter
        self.is_named = False  # the user's orders send him after this foe
        self.subject: Subject | None = None  # until it is needed
        self.apart: i64 = -1  # from his nearest enemy, once that is needed
        self.turns_from_blows = 0.0  # likewise


def _turns_to_strike(rated: Rated, gap: i64) -> float:
    """The turns that he must run, to be a step from striking someone who is so far off."""
    walk = max(0, gap - rated.profile.reach - 1)
    return float(walk) / float(max(1, rated.fighter.sheet.move))


def _staying_power(side: list[Rated], front: Rated) -> float:
    """How many defeats of its `front` man a side is good for. The hurt count for less."""
    men = 0.0
    for each in side:
        health = float(max(0, each.fighter.hp)) / float(each.fighter.sheet.full_hp)
        is_softer = each.profile.stays_back and not front.profile.stays_back
        men += (1 + health) / 2 * (_SOFTER if is_softer else 1.0)
    return men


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
        self.friends: Final = [self.myself]  # who are in the fight, though they may be asleep
        self.foes: Final[list[Rated]] = []  # who are not beaten
        self.foremost = self.myself  # the friend who is nearest to the nearest foe
        self.front_gap: i64 = 0  # between those two
        self.turns_to_go = 0.0  # that the fight is likely to last
        self.odds = 0.0  # the turns that his side can last, over the turns that it needs to win
        self.is_frail = False  # he casts spells, and a friend fights far better
        self.is_feeble = False  # beside that friend's blows, his own count for nothing
        self.is_wary = False  # he casts spells, and a friend or the nearest foe fights far better
        self._hardest_blow: i64 = 0  # the mean damage, of any foe's
        fallen: i64 = 0
        for each in melee.fighters:
            if each.team != me.team:
                if not each.beaten and each.at != NOWHERE:
                    self._add_foe(self._rated(each))
            elif not each.active:
                fallen += 1
            elif each is not me and each.at != NOWHERE:
                self.friends.append(self._rated(each))
        if self.foes:
            self._compare_sides()
        is_losing = fallen * _STANDING_TO_EACH_FALLEN >= len(self.friends) or self.odds < _LOSING
        is_exposed = self.is_wary and self.foremost is self.myself
        is_in_peril = is_exposed and self.turns_from_blows(self.myself) <= 1
        self.is_desperate: Final = is_losing or is_in_peril or me.hp * 2 <= me.sheet.full_hp
        self.budget: Final = self._budget()

    def _rated(self, other: Fighter) -> Rated:
        me = self.me
        gap = distance(me.at, other.at)
        return Rated(other, self.notes.profile(other), gap, other.team == me.team)

    def rating_of(self, fighter: Fighter) -> Rated | None:
        """It is None for one whose harm is nothing to the user."""
        friendly = fighter.team == self.me.team
        for each in self.friends if friendly else self.foes:
            if each.fighter is fighter:
                return each
        matters = fighter.active or (friendly and fighter.fate is not Fate.DEAD)
        return self._rated(fighter) if matters else None

    def _add_foe(self, foe: Rated) -> None:
        self._hardest_blow = max(self._hardest_blow, foe.profile.damage)
        place: i64 = len(self.foes)
        while place and self.foes[place - 1].gap > foe.gap:
            place -= 1
        self.foes.insert(place, foe)

    def _compare_sides(self) -> None:
        """No foe is taken to be harmless, though a friend may be."""
        nearest, best = self.foes[0], 0.0
        to_win = _staying_power(self.foes, nearest) / (
            self._rate(self.friends, nearest) + IDLE_PACE
        )
        self.front_gap = nearest.gap
        for each in self.friends:
            if each.fighter.resists:
                best = max(best, each.blows)
                gap = distance(each.fighter.at, nearest.fighter.at)
                if gap < self.front_gap or (gap == self.front_gap and self.foremost is self.myself):
                    self.foremost, self.front_gap = each, gap
        threat = self._rate(self.foes, self.foremost) + IDLE_PACE * float(len(self.foes))
        to_lose = _staying_power(self.friends, self.foremost) / threat
        self.turns_to_go = max(_SHORTEST_FIGHT, min(1 + min(to_win, to_lose), _LONGEST_FIGHT))
        self.odds = to_lose / to_win
        if self.me.sheet.casts:
            blows = self.myself.blows
            self.is_frail = blows + IDLE_PACE < (best + IDLE_PACE) * _FRAIL
            self.is_feeble = self.is_frail and blows < best * FEEBLE
            self.is_wary = self.is_frail or blows < nearest.blows * _FRAIL
        for named in self.me.sheet.orders.targets:
            for foe in self.foes:
                if foe.fighter.index in named and not foe.is_named:
                    foe.is_named, foe.stake = True, foe.stake * _A_NAMED_FOE

    def _rate(self, side: list[Rated], enemy: Rated) -> float:
        """Give each of a side his stake. Returns the pace of them all, by blows or by powers."""
        total = strength = 0.0
        for each in side:
            fighter, pace = each.fighter, self.notes.pace(each.profile, enemy.profile)
            each.blows = each.stake = best = pace.blows
            if fighter.sheet.powers and energy_left(fighter) > 2:
                best = max(best, pace.powers)
                each.stake = max(best, each.blows + (_A_CASTER if fighter.sheet.casts else 0.0))
            total += best if fighter.resists else 0.0
            strength += each.stake + _ANYONE
        for each in side:
            each.stake = (each.stake + _ANYONE) / strength
        return total

    def _budget(self) -> Budget:
        """He saves a third of his fatigue for healing, until things go badly."""
        me, third = self.me, (self.me.sheet.fp + 2) // 3
        left, fatigue_left = energy_left(me), max(0, me.sheet.fp - me.fatigue)
        for_healing = left - min(1, fatigue_left)
        energy = for_healing if self.is_desperate else left - min(third, fatigue_left)
        ease = _LOSING if self.is_desperate else min(self.odds, _MOST_THRIFT)
        thrift = self.turns_to_go * _THRIFT * ease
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
            ends_the_fight = share.disables and len(self.foes) == 1
            amount = share.amount if ends_the_fight else share.over(self.turns_to_go)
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
        if not self.turns_from_blows(rated):
            return share
        return share * (_AT_THE_BACK if rated.profile.stays_back else _COMING_UP)

    def care(self, friend: Rated) -> float:
        """How many times over harm to a friend counts. The weakest matters as much as most.

        The last foe is all of a side's strength, but is only one man.
        """
        friends = float(len(self.friends))
        as_a_man = max(1.0, 1 / (friends * friend.stake)) if friend.fighter.active else 1.0
        return as_a_man * max(1.0, friends / float(len(self.foes)))

    def room(self, subject: Rated) -> i64:
        """The yards that he would go toward a subject, only to better his chance.

        He neither chases a friend nor runs to meet a foe. A wary caster keeps behind a friend who
        is at blows, unless he is sturdy and goes to help. With no friend to wait for, he goes to
        just beyond the reach of a charge.
        """
        if self.run_left(subject):
            return 0
        is_sturdy = self.myself.blows * 2 >= self.foremost.blows
        if not self.is_wary or (subject.friendly and is_sturdy):
            return _ANY_DISTANCE
        foe = self.foes[0]
        if self.front_gap <= NEAR:
            return max(0, foe.gap - max(self.front_gap + BEHIND, _OUT_OF_REACH))
        charge = foe.fighter.sheet.move + foe.profile.reach + 1
        return 0 if self.is_frail else max(0, foe.gap - charge)

    def run_left(self, rated: Rated) -> i64:
        """The yards that he has yet to run to reach an enemy, if that is what he is doing."""
        fighter = rated.fighter
        if rated.profile.stays_back or fighter.conditions & _HELD_BACK:
            return 0
        if fighter.sheet.orders.holds_ground or not fighter.posture.upright:
            return 0
        yards = self.apart(rated)
        return yards - rated.profile.reach if yards > rated.profile.reach + 1 else 0

    def blows_within(self, turns: i64) -> float:
        """How many times the user is likely to be attacked in so many turns."""
        blows = 0.0
        for foe in self.foes:
            unhindered = float(turns) - _turns_to_strike(foe, foe.gap)
            if unhindered > 0 and self.apart(foe) + 1 >= foe.gap:
                blows += unhindered
        return blows

    def gap_after(self, foe: Rated, turns: i64) -> i64:
        """How far off a foe will be. A friend who is nearer to him will meet him half way."""
        run = self.run_left(foe)
        run = run if self.apart(foe) == foe.gap else run // 2
        return foe.gap - min(run, turns * i64(foe.fighter.sheet.move))

    def apart(self, rated: Rated) -> i64:
        """The yards to his nearest enemy."""
        if rated.apart < 0:
            enemies = self.foes if rated.friendly else self.friends
            nearest, least, at = enemies[0], _ANY_DISTANCE, rated.fighter.at
            for each in enemies:
                if (gap := distance(at, each.fighter.at)) < least:
                    nearest, least = each, gap
            rated.turns_from_blows = _turns_to_strike(nearest, least)
            rated.apart = least
        return rated.apart

    def turns_from_blows(self, rated: Rated) -> float:
        """How long his nearest enemy would take to get at him. It is 0 if one could strike now."""
        self.apart(rated)
        return rated.turns_from_blows
