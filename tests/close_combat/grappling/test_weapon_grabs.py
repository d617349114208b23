import pytest

from tests.close_combat.kit import Played, arena, distribution, give_turn, refusal, state
from tests.close_combat.tangles import (
    LOSE,
    TIE,
    WIN,
    exactly,
    floor,
    hold,
    knows,
    makes,
    tangle,
    wins,
)

FORCE_SWORD = {"name": "force sword", "kind": "sword", "attacks": ["1d cut"], "energy": True}


def gripping(weapon, al=None, bo=None, location="weapon", hands=None, **scenario):
    keys = {"hands": hands} if hands else {}
    return tangle(
        al, {"wields": [weapon], **(bo or {})}, hold(location=location, **keys), **scenario
    )


@pytest.mark.parametrize(
    ("bo", "action", "score"),
    [
        ({"wields": "baton"}, "grab weapon", 9),
        ({"wields": "baton", "posture": "kneeling"}, "grab weapon", 12),
        ({"wields": "halberd"}, "grab weapon", 15),
        ({"wields": "rifle"}, "grab weapon", 15),
        ({"wields": "dagger"}, "grab arm", 11),
        *(({"shield": pd}, "grab shield", 13 + pd - 4) for pd in (1, 2, 3, 4)),
    ],
)
def test_a_grab_is_a_grapple_with_a_row_for_what_it_aims_at(bo, action, score):
    assert Played(arena({}, bo), f"{action} Bo").scores == (score, 10)
    assert Played(arena(knows(karate=12), bo), f"{action} Bo").score == score + 2
    assert Played(arena({}, bo), f"{action} Bo", *WIN)["Bo"]["held_by"] == ["Al"]
    assert Played(arena({}, bo), f"{action} Bo", *LOSE)["Bo"]["held_by"] == []
    assert "no empty hand" in refusal(arena({"wields": "quarterstaff"}, bo), f"{action} Bo")


@pytest.mark.parametrize("bo", [{}, {"fists": "brass knuckles"}, {"wields": "brass knuckles"}])
def test_there_is_nothing_to_grab_in_an_empty_hand_or_on_brass_knuckles(bo):
    assert "no weapon" in refusal(arena({}, bo), "grab weapon Bo")


@pytest.mark.parametrize("location", ["weapon", "arm"])
def test_a_weapon_cannot_be_used_while_it_or_its_arm_is_held(location):
    assert refusal(gripping("baton", location=location, actor="Bo"), "attack Al") is not None


def test_a_hold_on_the_arm_is_a_grapple_and_one_on_the_weapon_is_not():
    down = {"posture": "supine"}
    assert refusal(gripping("baton", bo=down, location="arm"), "pin Bo") is None
    assert "Grapple first" in refusal(gripping("baton", bo=down), "pin Bo")


@pytest.mark.parametrize(("action", "location"), [("wrest", "weapon"), ("disarm", "arm")])
class TestAContestOverAWeapon:
    @pytest.mark.parametrize(
        ("keys", "score"),
        [
            ({"st": 13}, 13),
            (knows(karate=14), 14),
            (knows(brawling=14), 14),
            (knows(wrestling=14), 10),
            ({"dx": 14, "weight": 250}, 10),
        ],
    )
    def test_is_of_st_karate_judo_or_brawling(self, action, location, keys, score):
        assert Played(gripping("baton", keys, {}, location), action).scores == (score, 10)
        assert Played(gripping("baton", {}, keys, location), action).scores == (10, score)

    def test_allows_judo_only_to_the_one_with_empty_hands(self, action, location):
        assert Played(
            gripping("baton", knows(judo=14), knows(judo=14), location), action
        ).scores == (14, 10)

    @pytest.mark.parametrize(("dice", "held_by"), [(LOSE, []), (TIE, ["Al"])])
    def test_costs_the_grip_only_if_lost(self, action, location, dice, held_by):
        bo = Played(gripping("baton", location=location), action, *dice)["Bo"]
        assert (bo["held_by"], bo["wields"]) == (held_by, ["baton"])

    @pytest.mark.parametrize(
        ("kind", "odds"), [("quick", wins(13, 10)), ("regular", makes(13) * (1 - makes(10)))]
    )
    def test_is_quick_or_regular(self, action, location, kind, odds):
        scene = gripping("baton", {"st": 13}, {}, location, rulings={"contest_kind": kind})
        armed = distribution(scene, action, lambda after: bool(state(after, "Bo")["wields"]))
        assert armed[False] == exactly(odds)

    @pytest.mark.parametrize(("hands", "score"), [(2, 16), (1, 13)])
    def test_is_easier_for_a_pinner_who_keeps_his_pin(self, action, location, hands, score):
        scene = floor({}, {"wields": "baton"}, hold(pin=True, hands=hands))
        assert Played(scene, action).scores == (score, 10)
        assert Played(scene, action, *LOSE)["Bo"]["pinned"]
        bo = Played(scene, action, *WIN)["Bo"]
        assert (bo["pinned"], bo["wields"]) == (True, [])

    def test_needs_the_grip_and_a_weapon_that_is_not_tied_on(self, action, location):
        assert "Grab it first" in refusal(tangle({}, {"wields": "baton"}, hold()), action)
        tied = {"name": "katar", "kind": "knife", "attacks": ["thr imp"], "tied": True}
        assert "tied" in refusal(gripping(tied, location=location), action)


def test_a_wrested_weapon_takes_a_turn_to_ready():
    played = Played(gripping("baton"), "wrest", *WIN)
    assert (played["Al"]["wields"], played["Bo"]["wields"], played["Bo"]["held_by"]) == (
        ["baton"],
        [],
        [],
    )
    assert refusal(give_turn(played.scene, "Al"), "attack Bo") is not None
    assert refusal(give_turn(Played(played.scene, "ready").scene, "Al"), "attack Bo") is None


def test_a_weapon_that_he_is_made_to_drop_can_be_picked_up():
    played = Played(gripping("dagger", location="arm", hands=1), "disarm", *WIN)
    assert played["Al"]["wields"] == played["Bo"]["wields"] == []
    assert Played(give_turn(played.scene, "Al"), "pick up dagger", 10)["Al"]["wields"] == ["dagger"]


@pytest.mark.parametrize(
    ("weapon", "hands", "score"), [("halberd", 2, 10), ("halberd", 1, 6), ("baton", 1, 10)]
)
def test_one_hand_wrests_a_pole_arm_at_minus_four(weapon, hands, score):
    assert Played(gripping(weapon, hands=hands), "wrest").score == score


class TestAPoleArmThatAttacksHisHex:
    def thrust(self, *dice, bo=None, **choose):
        scene = arena({"wields": "two-handed spear", **knows(spear=12)}, bo, gap=2)
        return Played(scene, "attack Bo", 14, *dice, **choose)  # a miss

    def test_can_be_caught(self):
        assert self.thrust(catch="yes").scores == (15, 10)
        played = self.thrust(*WIN, catch="yes")
        assert (played["Al"]["held_by"], played["Bo"]["at"]) == (["Bo"], played["Al"]["at"])

    def test_can_be_left_alone(self):
        assert self.thrust(catch="no")["Al"]["held_by"] == []

    @pytest.mark.parametrize("bo", [{"stunned": True}, {"wields": "quarterstaff"}, {"facing": "e"}])
    def test_cannot_be_caught_by_a_man_in_no_state_to(self, bo):
        assert "catch" not in self.thrust(bo=bo).choices


@pytest.mark.parametrize(("die", "bare", "gloved"), [(1, 1, 0), (4, 1, 0), (5, 1, 0), (6, 3, 0)])
def test_a_blade_does_1d_minus_4_cutting_and_always_cuts_a_bare_hand(die, bare, gloved):
    for wears, injury in [([], bare), (["leather gloves"], gloved)]:
        scene = arena({"wears": wears}, {"wields": "shortsword"})
        assert Played(scene, "grab weapon Bo", *WIN, die)["Al"]["hp"] == 10 - injury


def test_a_blade_does_not_cut_through_gauntlets():
    scene = arena({"fists": "gauntlets"}, {"wields": "shortsword"})
    played = Played(scene, "grab weapon Bo", *WIN)
    assert (played["Al"]["hp"], played["Bo"]["held_by"]) == (10, ["Al"])


def test_a_blade_cuts_at_each_contest_and_not_each_second():
    assert Played(arena({}, {"wields": "shortsword"}), "grab weapon Bo", *LOSE)["Al"]["hp"] == 10
    assert Played(gripping("shortsword"), "pass")["Al"]["hp"] == 10
    assert Played(gripping("shortsword"), "wrest", *TIE, 1)["Al"]["hp"] == 9
    assert Played(gripping("shortsword", actor="Bo"), "break free", *TIE, 1)["Al"]["hp"] == 9


def test_an_energy_blade_does_its_own_damage_every_second():
    played = Played(
        arena({"ht": 12}, {"wields": [FORCE_SWORD], "move": 1}), "grab weapon Bo", *WIN, 2
    )
    assert played["Al"]["hp"] == 12 - 3
    scene = Played(give_turn(played.scene, "Bo"), "pass").scene
    assert Played(scene, None, 2)["Al"]["hp"] == 12 - 6


def test_a_held_shield_gives_no_pd():
    def dodge(*holds):
        return Played(
            tangle({}, {"shield": 3}, *holds), "punch Bo", 9, defence="dodge", retreat="no"
        ).score

    assert (dodge(), dodge(hold(location="shield", hands=1))) == (8, 5)


def test_only_a_buckler_can_be_wrested_away():
    assert "strapped" in refusal(tangle({}, {"shield": 2}, hold(location="shield")), "wrest")
    scene = Played(tangle({}, {"shield": 1}, hold(location="shield")), "wrest", *WIN).scene
    assert "no shield" in refusal(give_turn(scene, "Al"), "grab shield Bo")


class TestTurningAWeapon:
    @pytest.fixture
    def scene(self):
        return gripping(
            "large knife", {"st": 13, "ht": 14, **knows(knife=16)}, {"st": 11, "ht": 14}, "arm"
        )

    def test_is_a_contest_of_st_then_skill_less_half_his_st_less_two(self, scene):
        assert Played(scene, "turn weapon").scores == (13, 11)
        assert Played(scene, "turn weapon", *WIN).score == 16 - 5 - 2

    @pytest.mark.parametrize(
        ("dice", "hp"),
        [
            (LOSE, (14, 14)),
            ((*WIN, 10), (14, 14)),
            ((*WIN, 9, 3), (14, 8)),
            ((*WIN, 18, 3), (8, 14)),
        ],
    )
    def test_stabs_him_with_no_defense_or_on_a_critical_failure_the_turner(self, scene, dice, hp):
        played = Played(scene, "turn weapon", *dice)  # ST 13 thrusts for 1d, doubled for impaling
        assert (played["Al"]["hp"], played["Bo"]["hp"]) == hp

    @pytest.mark.parametrize(
        ("weapon", "legal"),
        [("dagger", True), ("pistol", True), ("shortsword", False), ("blackjack", False)],
    )
    def test_needs_a_knife_or_a_pistol(self, weapon, legal):
        assert (refusal(gripping(weapon, {"dx": 16}, {}, "arm"), "turn weapon") is None) is legal

    def test_needs_the_arm_and_some_chance(self):
        assert "weapon arm" in refusal(gripping("dagger", location="torso"), "turn weapon")
        assert "no chance" in refusal(
            gripping("dagger", knows(knife=10), location="arm"), "turn weapon"
        )


def test_a_loose_piece_comes_off_with_a_contest_of_dx():
    scene = arena({"dx": 12, "st": 15, **knows(judo=16)}, {"wears": "helmet"})
    assert Played(scene, "pull off Bo helmet").scores == (12, 10)
    for dice, pd in [(WIN, 0), (LOSE, 3)]:
        after = give_turn(Played(scene, "pull off Bo helmet", *dice).scene, "Al")
        assert Played(after, "punch Bo at head", 6, defence="dodge", retreat="no").score == 5 + pd


def test_fastened_armor_stays_on_and_clothing_rips():
    assert "firmly attached" in refusal(arena({}, {"wears": "mail"}), "pull off Bo mail")
    assert "rips" in Played(arena({}, {"wears": "cloak"}), "pull off Bo cloak", *WIN).told


def test_a_hand_that_the_blade_cripples_wins_nothing():
    scene = gripping("shortsword", {"hp": 6}, hands=1)
    assert Played(scene, "wrest", *WIN, 6)["Bo"]["wields"] == ["shortsword"]


def rounds(scene, name):
    return scene.fighters[scene.names.index(name)].wielded[0].rounds


def test_a_wrested_pistol_is_no_fuller_for_being_readied():
    scene = Played(gripping("pistol", bo={"rounds": {"pistol": 2}}), "wrest", *WIN).scene
    assert rounds(Played(give_turn(scene, "Al"), "ready").scene, "Al") == 2


def test_a_pistol_that_is_turned_on_its_owner_needs_a_round_and_spends_it():
    def with_rounds(left):
        return gripping("pistol", knows(guns=18), {"rounds": {"pistol": left}}, "arm")

    assert "not ready" in refusal(with_rounds(0), "turn weapon")
    assert rounds(Played(with_rounds(2), "turn weapon", *WIN, 10, 2).scene, "Bo") == 1


def test_a_grab_at_the_weapon_of_a_waiting_foe_who_fumbles_it_comes_to_nothing():
    scene = Played(arena({}, {"wields": ["shortsword"]}, actor="Bo"), "wait").scene
    played = Played(give_turn(scene, "Al"), "grab weapon Bo", 18, wait="shortsword swing")
    assert (played.worked, played["Bo"]["wields"], played["Bo"]["held_by"]) == (False, [], [])
