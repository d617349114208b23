import pytest

from tests.close_combat.kit import Played, arena, edit, fighter, give_turn, refusal


def struck(damage, where, *dice, **bo):
    """Bo, after a critical hit for exactly this damage."""
    gun = {"name": "gun", "kind": "pistol", "attacks": damage, "snap_shot": 0}
    return Played(arena({"dx": 20, "wields": [gun]}, bo), f"attack at {where}", 4, *dice)


@pytest.mark.parametrize(
    ("damage", "where", "dice", "hp", "stunned", "posture"),
    [
        ("5 cr", "torso", (), 5, False, "standing"),
        ("6 cr", "torso", (10,), 4, True, "standing"),
        ("6 cr", "torso", (11,), 4, True, "supine"),
        ("3 cut", "torso", (), 6, False, "standing"),
        ("7 imp", "torso", (10,), 0, True, "standing"),
        ("5 cr", "leg", (), 5, False, "standing"),
        ("7 cr", "leg", (), 5, True, "supine"),
        ("4 cr", "hand", (), 7, True, "standing"),
        ("3 cr", "neck", (), 6, True, "standing"),
        ("1 cr", "head", (11,), 9, False, "supine"),
        ("3 cr", "brain", (10,), 6, True, "standing"),
        ("2 cr", "groin", (9, 10), 8, True, "standing"),
        ("1 cr", "jaw", (11,), 9, True, "standing"),
    ],
)
def test_what_a_wound_does(damage, where, dice, hp, stunned, posture):
    bo = struck(damage, where, *dice)["Bo"]
    assert (bo["hp"], bo["stunned"], bo["posture"]) == (hp, stunned, posture)


def test_dr_comes_off_before_the_multiplier():
    assert struck("4 imp", "torso", dr=2)["Bo"]["hp"] == 6


def test_injury_is_shock_on_the_next_turn():
    assert Played(give_turn(struck("3 cr", "torso").scene, "Bo"), "punch").score == 7


def test_a_failed_roll_at_minus_ht_kills_and_ends_the_fight():
    killed = struck("7 imp", "vitals", 11)
    assert (killed["Bo"]["out"], killed.scene.winner) == ("dead", "a")


def test_a_critical_miss_costs_the_next_attack():
    scene = Played(arena(), "punch", 18).scene
    assert "off balance" in refusal(give_turn(scene, "Al"), "punch")


def test_at_three_hit_points_dodge_is_halved():
    scene = edit(arena(), "Bo", hp=3)
    assert Played(scene, "punch", 9, defence="dodge", retreat="no").score == 2


@pytest.mark.parametrize(
    ("where", "penalty"),
    [
        ("torso", 0), ("abdomen", 0), ("vitals", -3), ("groin", -3), ("neck", -5), ("head", -5),
        ("jaw", -6), ("nose", -6), ("brain", -7), ("eye", -9), ("arm", -2), ("off arm", -2),
        ("hand", -4), ("off hand", -4), ("leg", -2), ("knee", -4), ("foot", -4),
    ],
)  # fmt: skip
def test_the_penalty_to_hit_each_location(where, penalty):
    assert Played(arena({"dx": 16}), f"punch at {where}").score == 16 + penalty


@pytest.mark.parametrize(
    ("bo", "where", "penalty"),
    [
        ({"shield": "small"}, "off arm", -4),
        ({"shield": "small"}, "off hand", -8),
        ({"shield": "small"}, "arm", -2),
        ({"wears": [{"name": "helm", "covers": "head", "dr": 7, "rigid": True}]}, "eye", -10),
        ({"wears": "helmet"}, "eye", -9),
    ],
)
def test_shields_and_eye_slits_make_a_harder_mark(bo, where, penalty):
    assert Played(arena({"dx": 16}, bo), f"punch at {where}").score == 16 + penalty


@pytest.mark.parametrize(
    ("damage", "where", "dice", "injury", "stunned", "conscious", "crippled"),
    [
        ("7 imp", "abdomen", (10,), 12, True, True, []),
        ("2 imp", "vitals", (), 6, False, True, []),
        ("1 cr", "vitals", (), 1, False, True, []),
        ("2 cr", "vitals", (13,), 2, False, False, []),
        ("0 cr", "head", (), 0, False, True, []),
        ("2 cut", "neck", (), 4, False, True, []),
        ("3 imp", "neck", (), 6, True, True, []),
        ("2 cr", "brain", (), 0, False, True, []),
        ("3 cr", "brain", (12,), 4, False, True, []),
        ("4 cr", "brain", (10,), 8, False, False, []),
        ("2 cr", "eye", (), 2, False, True, []),
        ("3 cr", "eye", (), 3, True, True, ["eye"]),
        ("2 imp", "eye", (10,), 8, False, False, ["eye"]),
        ("1 cr", "nose", (13,), 1, True, True, []),
        ("2 cr", "groin", (10, 12), 2, False, True, []),
        ("2 cr", "groin", (10, 13), 2, False, False, []),
        ("6 imp", "arm", (), 6, False, True, []),
        ("7 imp", "arm", (), 6, True, True, ["arm"]),
        ("7 cr", "off arm", (), 6, True, True, ["off arm"]),
        ("4 cr", "off hand", (), 4, False, True, []),
        ("5 cr", "off hand", (), 4, True, True, ["off arm"]),
        ("7 cr", "knee", (), 6, True, True, ["leg"]),
        ("5 cr", "foot", (), 4, True, True, ["leg"]),
    ],
)
def test_what_each_location_does_at_ht_12(
    damage, where, dice, injury, stunned, conscious, crippled
):
    bo = struck(damage, where, *dice, ht=12)["Bo"]
    assert (12 - bo["hp"], bo["stunned"]) == (injury, stunned)
    assert (bo["conscious"], bo["crippled"]) == (conscious, crippled)


@pytest.mark.parametrize(("where", "most"), [("torso", 12), ("vitals", 3 * 12)])
def test_a_point_does_at_most_his_hit_points_or_three_times_that_in_the_vitals(where, most):
    assert struck("20 imp", where, 10, hp=12, ht=30)["Bo"]["hp"] == 12 - most


@pytest.mark.parametrize("where", ["head", "brain", "vitals", "groin", "jaw", "nose"])
def test_a_blow_that_armour_stops_neither_stuns_nor_knocks_out(where):
    bo = struck("5 cr", where, dr=20)["Bo"]
    assert (bo["hp"], bo["stunned"], bo["conscious"]) == (10, False, True)


@pytest.mark.parametrize(("damage", "rolls"), [("5 cr", False), ("6 cr", True)])
def test_the_knockout_roll_takes_a_tenth_of_his_hit_points(damage, rolls):
    assert struck(damage, "head", hp=60).done is not rolls


class TestALargeBody:
    """It has HT 10 and 60 hit points."""

    @pytest.mark.parametrize(
        ("damage", "where", "dice", "injury", "stunned", "crippled"),
        [
            ("7 cr", "torso", (), 7, False, []),
            ("15 imp", "torso", (), 30, False, []),
            ("16 imp", "torso", (10,), 32, True, []),
            ("10 imp", "neck", (), 20, False, []),
            ("11 imp", "neck", (), 22, True, []),
            ("30 imp", "arm", (), 30, False, []),
            ("31 imp", "arm", (), 30, True, ["arm"]),
            ("21 imp", "hand", (), 20, True, ["arm"]),
        ],
    )
    def test_is_stunned_and_crippled_by_shares_of_its_hit_points(
        self, damage, where, dice, injury, stunned, crippled
    ):
        bo = struck(damage, where, *dice, hp=60)["Bo"]
        assert (60 - bo["hp"], bo["stunned"], bo["crippled"]) == (injury, stunned, crippled)

    def test_still_rolls_against_ht(self):
        assert struck("16 imp", "torso", hp=60).score == 10

    @pytest.mark.parametrize(
        ("hp", "damage", "shock"), [(60, 5, 0), (60, 13, 2), (20, 5, 2), (19, 5, 5)]
    )
    def test_feels_a_point_of_shock_for_each_full_tenth(self, hp, damage, shock):
        scene = struck(f"{damage} cr", "torso", hp=hp).scene
        assert Played(give_turn(scene, "Bo"), "punch").score == 10 - shock

    @pytest.mark.parametrize(
        ("damage", "dice", "at"), [(29, (), 1), (30, (10,), 2), (60, (10,), 3)]
    )
    def test_is_knocked_back_a_hex_for_each_half(self, damage, dice, at):
        assert struck(f"{damage} cr", "torso", *dice, hp=60, dr=99)["Bo"]["at"] == [at, 0]


@pytest.mark.parametrize(
    ("where", "rolled", "dice", "stunned"),
    [
        ("torso", 10, (10,), False),
        ("arm", 10, (), False),
        ("torso", 4, (10,), True),
        ("head", 10, (10, 10), True),
    ],
)
def test_high_pain_threshold_is_stunned_only_by_a_blow_to_the_head_or_a_critical_hit(
    where, rolled, dice, stunned
):
    scene = arena({"dx": 16, "thrust": "8"}, {"traits": "high pain threshold"})
    bo = Played(scene, f"punch at {where}", rolled, *dice, defence="none")["Bo"]
    assert bo["stunned"] is stunned


def test_a_blow_to_a_womans_groin_is_only_a_blow():
    assert struck("2 cr", "groin", male=False)["Bo"]["hp"] == 8


def test_a_crippled_arm_drops_its_weapon():
    assert struck("6 cr", "arm", wields="dagger")["Bo"]["wields"] == []


def test_high_pain_threshold_ignores_shock():
    scene = struck("3 cr", "torso", traits="high pain threshold").scene
    assert Played(give_turn(scene, "Bo"), "punch").score == 10


@pytest.mark.parametrize(
    ("hp", "dice", "dead"),
    [
        (-4, (), False),
        (-5, (10,), False),
        (-5, (11,), True),
        (-10, (10,), False),
        (-10, (11,), True),
        (-44, (10,), False),
        (-45, (), True),
    ],
)
def test_death_is_rolled_at_minus_ht_and_each_five_beyond(hp, dice, dead):
    assert (struck("5 cr", "torso", *dice, hp=hp)["Bo"]["out"] == "dead") is dead


def test_one_blow_can_call_for_two_rolls_against_death():
    assert struck("5 imp", "neck", 10, 11, hp=-5)["Bo"]["out"] == "dead"


@pytest.mark.parametrize(
    ("damage", "dice", "at", "posture"),
    [
        ("7 cr", (), 1, "standing"),
        ("8 cr", (10,), 2, "standing"),
        ("15 cut", (11,), 2, "supine"),
        ("16 bullet", (10,), 3, "standing"),
        ("16 imp", (), 1, "standing"),
    ],
)
def test_each_full_eight_before_dr_knocks_him_back_a_hex(damage, dice, at, posture):
    bo = struck(damage, "torso", *dice, dr=20)["Bo"]
    assert (bo["hp"], bo["at"], bo["posture"]) == (10, [at, 0], posture)


def test_a_wall_stops_knockback():
    scene = arena({"thrust": "26"}, {"dr": 30}, walls=[[3, 0]])
    assert Played(scene, "punch", 4, 10)["Bo"]["at"] == [2, 0]


def test_a_held_fighter_is_not_knocked_back_but_may_be_knocked_over():
    scene = arena({"thrust": "10"}, {"dr": 20}, gap=0, hold=[{"by": "Al", "on": "Bo", "hands": 1}])
    bo = Played(scene, "punch", 4, 11)["Bo"]
    assert (bo["at"], bo["posture"], bo["held_by"]) == ([0, 0], "supine", ["Al"])


def test_a_knockout_does_not_mend_a_broken_neck():
    scene = arena({"dx": 16, "thrust": "4"}, others=[fighter("Cy", "b", at=[9, 0])])
    played = Played(edit(scene, "Bo", status="paralysed"), "punch Bo at head", 4)
    assert (played["Bo"]["hp"], played["Bo"]["out"]) == (8, "paralysed")
