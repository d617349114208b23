"""What must hold of the exact odds of any brawl."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.brawling.kit import GAME, RULESET, brawl, edit, odds, scenario
from tests.forms import form
from tests.fuzzing import fuzzed
from tussle.core.referees.exact import ExactReferee
from tussle.core.referees.seeded import SeededReferee

ABILITIES = ("brawling", "combat", "blade", "flail", "hafted", "fistfight", "shield")
ABILITIES += ("tactics", "strategy", "health")
SLACK = 1e-9
small = st.integers(0, 4)
rulings = st.fixed_dictionaries(
    {
        "floor_results": st.booleans(),
        "bonus_before_limit": st.booleans(),
        "current_agility": st.booleans(),
        "join_ratio": st.sampled_from(["1:2", "2:1"]),
    }
)
weapons = st.fixed_dictionaries(
    {"kind": st.sampled_from(["blade", "flail", "hafted"]), "physique": small}
)
off_hands = [{"shield": 2}, {"off_hand": "fist"}, {"shield": 1, "off_hand": "shield"}]
hands = st.sampled_from([{}, {"grip": "two-handed"}, *off_hands])


@st.composite
def heroes(draw, name, tactics=("selfish", "protective", "random")):
    figures = {key: draw(small) for key in ("physique", "agility", "endurance", "armor")}
    return figures | draw(hands) | {
        "name": name,
        "abilities": {key: draw(st.integers(0, 3)) for key in ABILITIES},
        "weapon": draw(st.none() | weapons),
        "tactics": draw(st.sampled_from(tactics)),
        "mortal_wounds": draw(st.sampled_from([0, 0, 0, 1])),
    }  # fmt: skip


@st.composite
def monsters(draw, name, tactics=("weakest", "random")):
    attack = draw(st.sampled_from(["d4", "d12", "2d4", "d6+d4+2"]))
    return {
        "name": name,
        "attack": attack,
        "defense": draw(small),
        "limit": draw(st.none() | st.integers(0, 9)),
        "maneuver": draw(st.integers(0, 3)),
        "tactics": draw(st.sampled_from(tactics)),
        "split": attack not in ("d4", "d12") and draw(st.booleans()),
        "after_lull": draw(st.booleans()),
    }


def party(**how):
    return st.tuples(heroes("Ann", **how), heroes("Bo", **how))


def pack(**how):
    return st.tuples(monsters("Imp", **how)) | st.tuples(
        monsters("Imp", **how), monsters("Orc", **how)
    )


def endings(scene, who=("Ann", "Bo")):
    """The exact chance of each end of the whole fight: the winner, and which of `who` live."""
    under_way, ends, ref = {scene.key(): (scene, 1.0)}, Counter(), ExactReferee()
    while under_way:
        scenes, under_way = under_way.values(), {}
        for before, chance in scenes:
            if before.ending:
                ends[before.winner, *(before.lives(before.names.index(n)) for n in who)] += chance
                continue
            while ref.next_branch():
                GAME.step(ref, after := before.copy())
                after.normalise()
                so_far = under_way.get(after.key(), (after, 0.0))[1]
                under_way[after.key()] = after, so_far + chance * ref.chance
    assert sum(ends.values()) == pytest.approx(1)
    return dict(ends)


def harm(scene, words="attack Ann", **choices):
    """For each amount, the chance that Ann takes at least that. Death is worse than any."""
    chances = odds(scene, words, lambda s: s.harm(0) if s.lives(0) else 99, **choices)
    return [sum(p for each, p in chances.items() if each >= least) for least in range(100)]


def no_worse(first, second):
    return all(ours <= theirs + SLACK for ours, theirs in zip(first, second, strict=True))


def stronger(hero, ability):
    return hero | {"abilities": hero["abilities"] | {ability: hero["abilities"][ability] + 1}}


@fuzzed(10)
@given(party(tactics=["selfish", "protective"]), pack(), rulings)
def test_names_change_nothing(party, pack, rulings):
    names = ("Zed", "Imp split")
    renamed = [hero | {"name": name} for hero, name in zip(party, names, strict=True)]
    others = [monster | {"name": f"A{9 - at}"} for at, monster in enumerate(pack)]
    assert endings(brawl(renamed, others, rulings=rulings), names) == pytest.approx(
        endings(brawl(party, pack, rulings=rulings))
    )


@fuzzed(10)
@given(party(tactics=["selfish"]), pack(tactics=["random"]), rulings)
def test_the_order_of_heroes_changes_nothing_when_nobody_is_asked_first(party, pack, rulings):
    assert endings(brawl(party[::-1], pack, rulings=rulings)) == pytest.approx(
        endings(brawl(party, pack, rulings=rulings))
    )


@fuzzed(10)
@given(party(tactics=["selfish", "protective"]), pack(), heroes("Cy"), monsters("Rat"), rulings)
def test_a_dead_hero_and_a_dead_monster_change_nothing(party, pack, corpse, carcass, rulings):
    scene = brawl([corpse, *party], [carcass | {"after_lull": False}, *pack], rulings=rulings)
    edit(edit(scene, "Cy", alive="no"), "Rat", alive="no")
    assert endings(scene) == pytest.approx(endings(brawl(party, pack, rulings=rulings)))


@fuzzed(15)
@given(heroes("Ann"), heroes("Bo", ["selfish"]), monsters("Imp"), monsters("Orc"), rulings)
def test_bystanders_do_not_change_an_attack(ann, bystander, imp, waiting, rulings):
    watched = brawl([ann, bystander], [imp, waiting | {"after_lull": False}], rulings=rulings)
    assert harm(watched) == pytest.approx(harm(brawl([ann], [imp], rulings=rulings)))


@fuzzed(30)
@given(heroes("Ann"), monsters("Imp"), st.sampled_from(ABILITIES), st.booleans(), rulings)
def test_more_ability_never_raises_the_harm(ann, imp, ability, both_weapons, rulings):
    choices = {"strategy": "no", "two_weapons": "yes" if both_weapons else "no"}
    before, after = (
        brawl([each], [imp], rulings=rulings) for each in (ann, stronger(ann, ability))
    )
    assert no_worse(harm(after, **choices), harm(before, **choices))


@fuzzed(30)
@given(heroes("Ann"), monsters("Imp"), st.sampled_from(["armor", "physique"]), rulings)
def test_more_armor_or_physique_never_raises_the_harm(ann, imp, key, rulings):
    words = "attack Ann split" if imp["split"] else "attack Ann"
    before, after = (brawl([ann | {key: ann[key] + n}], [imp], rulings=rulings) for n in (0, 1))
    assert no_worse(harm(after, words, strategy="no"), harm(before, words, strategy="no"))


@fuzzed(15)
@given(party(), monsters("Imp"), st.integers(0, 30))
def test_more_tactics_never_lowers_the_chance_to_draw_an_attack(party, imp, rating):
    ann = party[0] | {"mortal_wounds": 0, "abilities": {"tactics": rating}}
    before, after = (
        odds(brawl([each, party[1]], [imp]), "volunteer Ann", lambda s: s.target == 0).get(True, 0)
        for each in (ann, stronger(ann, "tactics"))
    )
    assert after >= before - SLACK


@fuzzed(20)
@given(heroes("Ann", ["selfish"]), heroes("Bo"), monsters("Imp"), rulings)
def test_a_helper_never_raises_the_harm_of_a_target_who_lets_him_help(ann, bo, imp, rulings):
    alone, helped = (brawl(each, [imp], rulings=rulings) for each in ([ann], [ann, bo]))
    assert no_worse(harm(helped, strategy="no"), harm(alone, strategy="no"))


@fuzzed(20)
@given(party(), pack(), rulings, st.integers(0, 999))
def test_a_brawl_saved_and_restored_at_every_step_is_the_same_brawl(party, pack, rulings, seed):
    written = scenario(party, pack, rulings=rulings)
    scene, ref = RULESET.set_up(form(written)), SeededReferee(seed)
    while not scene.ending:
        GAME.step(ref, scene)
        assert RULESET.faults(scene) == []
        assert RULESET.restore(form(written), RULESET.dump(scene)).key() == scene.key()


@fuzzed(20)
@given(party(), pack(), st.integers(0, 3), st.sampled_from(["heroes", "monsters"]))
def test_removing_the_last_of_a_side_ends_the_fight_at_any_point(party, pack, steps, side):
    written = scenario(party, pack)
    scene, ref = RULESET.set_up(form(written)), SeededReferee(steps)
    for _ in range(steps):
        if not scene.ending:
            GAME.step(ref, scene)
    if scene.ending:
        scene = RULESET.set_up(form(written))
    for name in [name for at, name in enumerate(scene.names) if scene.sides[at] == side]:
        written = RULESET.without(form(written), name).written()
        scene = RULESET.restore(form(written), RULESET.dump(scene))
        assert RULESET.faults(scene) == []
        assert [RULESET.card(scene, each).name for each in range(len(scene.names))]
    assert scene.winner == ("monsters" if side == "heroes" else "heroes")
    assert RULESET.legal(scene) == []
