"""Finds what a seat is sent that depends on its foes' numbers.

Each step of a random fight is taken twice, with the same dice: once as it is, and once in a twin
whose foes have other statistics. A remark that is the same in both but for a number is a leak.

For a long run: python -m tests.web.sharing.twins FIGHTS
"""

import random
import re
import sys
from copy import deepcopy
from types import SimpleNamespace

from tests.close_combat.random_fights import random_scenario
from tests.close_combat.random_powers import POWERS
from tests.forms import form, plain
from tussle.core.errors import TussleError
from tussle.core.records import RollQuestion
from tussle.core.referees.asking import TableReferee, Unanswered
from tussle.core.referees.seeded import SeededReferee
from tussle.rulesets import ruleset_named
from tussle.table.history import Control, Step
from tussle.web import offers
from tussle.web.open_fight import FightCopy, LogPage
from tussle.web.tokens import Seat
from tussle.web.visibility import Visibility

STEPS = 25
NUMBER = re.compile(r"(?<!\w)-?\d+")
# Everyone at the table hears what a blow or a cure did, and sees how far anything flew.
DAMAGE = re.compile(
    r"(takes|loses|absorbs) \d|\d damage (left|to)|(absorb|knock him)\? \d|mortally wounded"
    r"|heals \d|misses by \d+ yard|two slide \d|\d gets through"
)

STING = {"name": "sting", "roll": 16, "resist": "HT", "effects": [{"damage": "2d burn"}]}


def close_combat(rng):
    """A scenario, its twin, and which fighter has the seat."""
    scenario = random_scenario(rng, ("random", "random", "default"))
    twin = deepcopy(scenario)
    for foe in twin["fighter"][1::2]:
        for stat in ("st", "dx", "iq", "ht"):
            foe[stat] += rng.randint(1, 3)
        foe["weight"] += rng.choice([-25, 30, 60])
        foe["skills"] = {skill: level + 2 for skill, level in foe["skills"].items()}
        foe |= {"dr": 1, "pd": 1} | ({"shield": foe["shield"] % 4 + 1} if foe.get("shield") else {})
    return scenario, twin, 0


def beasts_and_bows(rng):
    scenario = plain(rng.choice(["bog-coil", "three-heads", "ford-ambush", "dock-arrest"]))
    fighters = scenario["fighter"]
    for fighter in fighters:
        fighter["tactics"] = rng.choice(["random", "default"])
    seat = rng.choice([0, -1])
    twin = deepcopy(scenario)
    for foe in twin["fighter"]:
        if foe["side"] != fighters[seat]["side"]:
            foe |= {stat: foe.get(stat, 10) + rng.randint(1, 3) for stat in ("st", "dx", "ht")}
            foe["skills"] = {skill: level + 2 for skill, level in foe.get("skills", {}).items()}
            foe["weight"] += rng.choice([-25, 30, 60])
    return scenario, twin, seat


def sorcery(rng):
    """In the twin, the foes' powers have other levels, costs, dice and strengths."""
    scenario = plain("salt-shrine")
    for fighter in scenario["fighter"]:
        fighter |= {"tactics": "random", "at": [fighter["at"][0] // 3, fighter["at"][1]]}
        fighter["powers"] = [*deepcopy(rng.sample(POWERS, 4)), {"name": "Blur", "roll": 14}]
        if rng.random() < 0.4:  # random play seldom gets a resisted spell cast on a foe
            fighter |= {"tactics": "default", "powers": [deepcopy(STING)]}
        fighter |= {"traits": ["magic resistance 1", "energy reserve 3"], "basic_speed": 5}
    twin = deepcopy(scenario)
    for foe in twin["fighter"]:
        if foe["side"] != scenario["fighter"][0]["side"]:
            foe |= {"ht": 13, "iq": 12, "traits": ["magic resistance 2", "energy reserve 6"]}
            for power in foe["powers"]:
                power |= {
                    key: power[key] + 1 for key in ("roll", "hit", "affliction") if key in power
                }
                power |= {"resist": "HT-2"} if power.get("resist") == "HT" else {}
                for effect in power.get("effects", ()):
                    effect |= {"st": 12} if "st" in effect else {}
    return scenario, twin, 0


def brawling(rng):
    scenario = plain(rng.choice(["ogre-and-wolf", "dragon-lair"]))
    for hero in scenario["hero"]:
        hero["tactics"] = "random"
    twin = deepcopy(scenario)
    for monster in twin["monster"]:
        monster["attack"] = re.sub(r"d\d+", rng.choice(["d4", "d12"]), monster["attack"])
        monster |= {"defense": monster.get("defense", 0) + 1, "limit": 5, "maneuver": 7}
    return scenario, twin, 0


def monsters_seat(rng):
    scenario = brawling(rng)[0]
    twin = deepcopy(scenario)
    for hero in twin["hero"]:
        hero |= {key: hero.get(key, 0) + 1 for key in ("agility", "endurance", "armor")}
        hero["abilities"] |= {"combat": 7, "tactics": 7}
    return scenario, twin, -1


KINDS = (close_combat, beasts_and_bows, sorcery, brawling, monsters_seat)


def leaks(make, seed):
    """Each remark to the seat, with its twin, where they differ only in a number."""
    scenario, twin, seat = make(random.Random(seed))
    ruleset = ruleset_named(scenario["ruleset"])
    scene, twin = ruleset.set_up(form(scenario)), form(twin)
    for step in range(STEPS):
        other = ruleset.restore(twin, ruleset.dump(scene))
        if scene.ending or (other.actor, other.ready) != (scene.actor, scene.ready):
            return
        action = ruleset.game.plan(SeededReferee(seed, step), scene) if scene.ready else None
        text = ruleset.listing(scene, action).text if action else ""
        yield from _differences(_listed(ruleset, scene, seat), _listed(ruleset, other, seat))
        dice = f"{seed}/{step}"
        scene, heard = _take(ruleset, scene, seat, text, dice)
        if _is_legal(ruleset, other, text):
            yield from _differences(heard, _take(ruleset, other, seat, text, dice)[1])


def _differences(ours, theirs):
    """Only as far as the two stories run alike: past that, the seat's own fortunes differ."""
    for one, other in zip(ours, theirs, strict=False):
        if not one.keys() & other.keys():
            return
        if found := [(one[key], other[key]) for key in one if other.get(key, one[key]) != one[key]]:
            yield from (pair for pair in found if not DAMAGE.search(pair[0]))
            return


def _is_legal(ruleset, scene, text):
    try:
        return not text or not ruleset.game.refusal(scene, ruleset.parse(scene, text))
    except TussleError:
        return False


def _take(ruleset, scene, seat, text, seed):
    """The scene after a step, and what the seat was asked and told on the way."""
    answers, heard, told = [], [], 0
    while True:
        ref, after, question = TableReferee(answers), scene.copy(), None
        try:
            if text:
                ruleset.game.perform(ref, after, ruleset.parse(after, text))
            else:
                ruleset.game.upkeep(ref, after)
        except Unanswered as pause:
            question = pause.question
        view = _visibility(ruleset, scene, seat, question, ref.events).view()
        lines = view.unfinished.lines
        heard += [_remarks(line.text, line.score) for line in lines[told:]]
        told = len(lines)
        if question is None:
            return after, heard
        if (asked := view.question) and asked.kind == "choice":
            heard.append(_remarks(asked.prompt))
        elif asked and asked.against:
            heard.append(_remarks(asked.prompt, asked.against))
        rng = random.Random(f"{seed}/{len(answers)}")
        if isinstance(question, RollQuestion):
            answers.append(sum(1 + int(rng.random() * sides) for sides in question.sides))
        else:
            answers.append(question.options[int(rng.random() * len(question.options))])


def _remarks(text, score=None):
    """By their words without the numbers. A total follows from the rows, so it is left out."""
    if score is None:
        return {NUMBER.sub("#", text): text}
    title = f"{score.who}, {score.title}"
    remarks = [f"{title}: {score.dice}"]
    remarks += [f"{title}: {row.label} {row.amount}" for row in score.rows or ()]
    if score.rows is None or any(row.amount is None for row in score.rows):
        remarks.append(f"{title}: {score.score} {text}")
    return {NUMBER.sub("#", each): each for each in (title, *remarks)}


def _listed(ruleset, scene, seat):
    visibility = _visibility(ruleset, scene, seat)
    actions = offers.offer(
        visibility, [*offers.asked_for(visibility), *offers.asked_for(visibility, refused=True)]
    )
    found = {(each.text, NUMBER.sub("#", repr(each))): repr(each) for each in actions}
    for foe in visibility.view().fighters:
        if not visibility.knows(foe.name):
            found[NUMBER.sub("#", repr(foe))] = repr(foe)
    return [found]


def _visibility(ruleset, scene, seat, question=None, events=()):
    actor = scene.names[scene.actor]
    table = SimpleNamespace(
        ruleset=ruleset,
        scene=scene,
        so_far=scene,
        arrivals=dict.fromkeys(scene.names, 0),
        awaited=question.who if question else actor,
        question=question,
        rolls_ahead=dict,
        unfinished=Step("action", actor, "", 0, tuple(events)),
        modifiers=(),
        control=lambda name: Control(),
        **dict.fromkeys(["title", "revision", "scenario", "paused", "first_round"]),
        can_undo=False,
        can_redo=False,
    )
    fight = FightCopy("twin", table, LogPage(0, {}), [])
    return Visibility(fight, Seat("twin", scene.names[seat]))


if __name__ == "__main__":
    for seed in range(int(sys.argv[1])):
        for make in KINDS:
            for leak in leaks(make, seed):
                print(make.__name__, seed, *leak, sep=" | ")
