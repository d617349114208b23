"""The actions of a brawl, and how it moves from one monster to the next."""

from typing import Final, final

from tussle.brawling.engine import events, options, recovery, tactics, targets
from tussle.brawling.engine.brawl import HEROES, NOBODY, Brawl
from tussle.brawling.engine.exchange import exchange
from tussle.brawling.engine.fighters import Hero
from tussle.brawling.engine.wounds import suffer
from tussle.core.game import Game, GameAction
from tussle.core.referee import Referee


class MonsterAction(GameAction):
    """Something that happens on the acting monster's turn."""

    def refusal(self, brawl: Brawl) -> str | None:
        raise NotImplementedError

    def perform(self, ref: Referee, brawl: Brawl) -> bool:
        raise NotImplementedError


@final
class AttackHero(MonsterAction):
    """An attack on a hero. With `split`, the monster chooses to make it a die at a time.

    A split attack goes on until its dice are spent or the hero is dead.
    """

    def __init__(self, hero: int, split: bool = False) -> None:
        self.hero: Final = hero
        self.split: Final = split

    def name(self) -> str:
        return "attack"

    def refusal(self, brawl: Brawl) -> str | None:
        monster = brawl.monster()
        if not brawl.heroes[self.hero].alive:
            return "{hero} is dead."
        if brawl.target != NOBODY and brawl.target != self.hero:
            return "{monster}'s attack was drawn by {target}."
        if self.split and not monster.can_split():
            return "{monster} attacks with {attack}, which cannot be split."
        if self.split and brawl.dice_left:
            return "{monster}'s attack is already split."
        return None

    def perform(self, ref: Referee, brawl: Brawl) -> bool:
        monster, target = brawl.monster(), brawl.heroes[self.hero]
        brawl.turns += 1
        ref.report(events.ATTACKS, monster.name, target.name)
        hero = options.heroism(ref, brawl, target)

        whole = brawl.dice_left == 0 and monster.can_split()
        if whole and (self.split or options.tests_strategy(ref, brawl, hero)):
            brawl.dice_left = len(monster.split_attacks)
            ref.report(events.SPLITS, monster.name, amount=brawl.dice_left)

        damage = _strike(ref, brawl, hero, hero is not target)
        while brawl.dice_left and target.alive:
            ref.report(events.ATTACKS, monster.name, target.name)
            hero = options.heroism(ref, brawl, target)
            damage += _strike(ref, brawl, hero, hero is not target)
        _settle_attack(ref, brawl, hero)
        return damage > 0


def _strike(ref: Referee, brawl: Brawl, hero: Hero, heroic: bool) -> int:
    """Roll the whole attack, or the next die of a split one, and deal out the damage."""
    attack = brawl.monster().attack
    if brawl.dice_left:
        attack = brawl.monster().split_attacks[-brawl.dice_left]
        brawl.dice_left -= 1
    two_weapons = options.uses_two_weapons(ref, brawl, hero)
    damage = exchange(ref, brawl, attack, hero, two_weapons, heroic)
    if damage > 0:
        left = options.join_in(ref, brawl, hero, damage, two_weapons)
        suffer(ref, brawl.rulings, hero, left, two_weapons)
        if not hero.alive:
            brawl.has_killed = True
    else:
        ref.report(events.UNHARMED, hero.name)
    return damage


def _settle_attack(ref: Referee, brawl: Brawl, attacked: Hero) -> None:
    """The monster fights on if it has dice left, or if any die has killed. Otherwise it dies."""
    monster = brawl.monster()
    brawl.seek_target()
    if brawl.dice_left:
        if brawl.survivors():
            ref.report(events.DICE_LEFT, monster.name, amount=brawl.dice_left)
    elif not brawl.has_killed:
        ref.report(events.SLAYS, attacked.name, monster.name)
        brawl.set_alive(brawl.actor, False)
    else:
        brawl.has_killed = False
        brawl.repeats += 1
        if brawl.survivors():
            ref.report(events.FIGHTS_ON, monster.name, amount=brawl.repeats)
    brawl.advance()
    if brawl.ending:
        brawl.decider = (
            f"{attacked.name}'s blow" if brawl.winner == HEROES else f"{monster.name}'s attack"
        )
    if brawl.ready and brawl.monster() is not monster and brawl.monster().after_lull:
        ref.report(events.LULL)


@final
class CallVolunteers(MonsterAction):
    """Ask each hero whether he wants to be the target."""

    def name(self) -> str:
        return "call volunteers"

    def refusal(self, brawl: Brawl) -> str | None:
        if targets.volunteers_wanted(brawl):
            return None
        if brawl.target != NOBODY:
            return "The target is settled: it is {target}."
        if brawl.survivors() == 1:
            return "Only one hero can be the target."
        return "No more heroes may volunteer, so the referee picks the target."

    def perform(self, ref: Referee, brawl: Brawl) -> bool:
        return targets.call_volunteers(ref, brawl)


CALL_VOLUNTEERS: Final = CallVolunteers()


@final
class Volunteer(MonsterAction):
    """One named hero tries to draw the attack, without being asked."""

    def __init__(self, hero: int) -> None:
        self.hero: Final = hero

    def name(self) -> str:
        return "volunteer"

    def refusal(self, brawl: Brawl) -> str | None:
        hero = brawl.heroes[self.hero]
        if not hero.able():
            return "{hero} is mortally wounded." if hero.alive else "{hero} is dead."
        if hero.volunteered:
            return "{hero} has already tried to draw this attack."
        return CALL_VOLUNTEERS.refusal(brawl)

    def perform(self, ref: Referee, brawl: Brawl) -> bool:
        return targets.challenge(ref, brawl, brawl.heroes[self.hero])


@final
class Brawling(Game[Brawl, MonsterAction]):
    """A brawl has no upkeep: until it ends, some monster is ready to act."""

    def refusal(self, scene: Brawl, action: MonsterAction) -> str | None:
        return "The fight is over." if scene.ending else action.refusal(scene)

    def perform(self, ref: Referee, scene: Brawl, action: MonsterAction) -> bool:
        return action.perform(ref, scene)

    def plan(self, ref: Referee, scene: Brawl) -> MonsterAction:
        if targets.volunteers_wanted(scene):
            return CALL_VOLUNTEERS
        if len(scene.plans) > 0:
            for action in scene.plans[scene.actor].actions_in(scene.circumstances(scene.actor)):
                planned: MonsterAction = action
                if planned.refusal(scene) is None:
                    return planned
        target = scene.target
        if target == NOBODY:
            target = tactics.pick_target(ref, scene).position
        return AttackHero(target, scene.monster().likes_to_split and scene.dice_left == 0)

    def recover(
        self, ref: Referee, start: Brawl, scene: Brawl, side: str, first_aid: bool, rest: int
    ) -> None:
        recovery.recover(ref, scene, side, first_aid, rest)
