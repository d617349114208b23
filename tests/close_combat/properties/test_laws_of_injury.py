"""What the rules say of injury and knockback, whatever does it, checked in many set pieces."""

import re
from dataclasses import replace

import pytest

from tests.close_combat.kit import RULESET, state
from tests.close_combat.properties.deeds import deeds, is_nuisance, turns
from tussle.close_combat.engine.state.conditions import STUNNED
from tussle.close_combat.engine.state.hexes import distance
from tussle.close_combat.engine.state.traits import DIFFUSE
from tussle.core.referees.seeded import SeededReferee


def damaged(scene, fighter, points, how):
    """The fighter after the GM's damage."""
    after = scene.copy()
    _, effect = RULESET.gm_damage.effect(after, RULESET.gm_damage.read(how))
    effect(SeededReferee(0), after, fighter.index, points)
    return after.fighters[fighter.index]


def everyone(wanted):
    """Each fighter who is wanted, as he is on his own turn."""
    return [(turn.scene, turn.me) for turn in turns(lambda turn: wanted(turn.scene, turn.me))]


def test_nothing_is_crippled_twice():
    def worries(deed):
        return deed.verb == "worry" and deed.foe.crippled

    for deed in deeds(lambda deed: deed.foe.crippled and deed.injury(deed.foe), worries):
        newly = (deed.now(deed.foe).crippled & ~deed.foe.crippled).bit_count()
        assert len(re.findall(rf"{deed.foe} loses the use of the", deed.told)) <= newly, deed


def test_a_diffuse_body_takes_at_most_2_from_anything_and_is_never_crippled():
    for deed in deeds(lambda deed: deed.foe.sheet.has(DIFFUSE) and deed.injury(deed.foe)):
        wounds = [int(points) for points in re.findall(rf"{deed.foe} takes (\d+)", deed.told)]
        assert sum(wounds) == deed.injury(deed.foe), deed
        assert max(wounds) <= 2, deed
        now = state(deed.after, deed.foe.name)
        assert not now["crippled"], deed
        assert now["out"] != "paralysed", deed


def test_dr_that_nobody_calls_soft_stops_chokes_and_coils():
    def squeezes_a_statue(deed):
        entry = deed.turn.scenario["fighter"][deed.foe.index]
        return deed.verb in ("strangle", "constrict") and entry.get("dr", 0) > 50

    for deed in deeds(squeezes_a_statue):
        assert not deed.injury(deed.foe), deed
        assert not state(deed.after, deed.foe.name)["choked"], deed


def test_one_who_is_choked_with_no_breath_or_strength_left_passes_out():
    def is_choked_and_spent(deed):
        spent = deed.foe.fatigue >= deed.foe.sheet.st and deed.now(deed.foe).active
        return spent and deed.verb == "strangle" and state(deed.after, deed.foe.name)["choked"]

    for deed in deeds(is_choked_and_spent, lambda deed: deed.verb == "strangle"):
        scene = deed.after.copy()
        victim = scene.fighters[deed.foe.index]
        victim.breath = 4 * victim.sheet.ht
        if scene.settings.edition.name == "fourth":  # where he lasts until -FP
            victim.fatigue = 2 * victim.sheet.ht - 1
        victim.lose(STUNNED)
        turn = replace(deed.turn, scene=scene).given_to(victim.index)
        assert not turn.play(RULESET.parse(turn.scene, "pass"), 0).now(victim).conscious, deed


def test_a_nuisance_never_keeps_a_fighter_from_being_knocked_back():
    def has_only_a_nuisance(scene, me):
        return scene.holds and all(
            hold.on is me and is_nuisance(hold.by, me) for hold in scene.holds
        )

    for scene, me in everyone(has_only_a_nuisance):
        points = max(8, me.sheet.st)
        places = {damaged(scene, me, points, f"cr from {way}").at for way in ("ne", "sw")}
        assert me.at not in places, me.name


def test_a_hex_of_knockback_takes_at_least_st_less_2():
    for scene, me in everyone(lambda scene, me: me.sheet.st > 10 and not scene.holds):
        assert distance(me.at, damaged(scene, me, 2 * me.sheet.st - 5, "cr from ne").at) <= 1, (
            me.name
        )


def is_a_plain_man(scene, me):
    return me.sheet.body == "humanoid" and not me.sheet.traits and not me.sheet.armour


@pytest.mark.parametrize("calibre", ["pi-", "pi", "pi+", "pi++"])
def test_a_bullet_is_tripled_in_the_vitals_and_never_multiplied_in_a_limb(calibre):
    for scene, me in everyone(is_a_plain_man)[::10]:
        assert me.hp - damaged(scene, me, 2, f"{calibre} at vitals").hp == 6, me.name
        assert me.hp - damaged(scene, me, 2, f"{calibre} at leg").hp <= 2, me.name


def test_an_armour_divisor_under_1_finds_dr_even_on_bare_skin():
    for scene, me in everyone(is_a_plain_man)[::10]:
        assert me.hp - damaged(scene, me, 4, "(0.5) cr").hp < 4, me.name
