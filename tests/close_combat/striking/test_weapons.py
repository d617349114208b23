import pytest

from tests.close_combat.kit import Played, arena, edit, give_turn, refusal

SKILLS = dict.fromkeys(("knife", "broadsword", "staff", "spear", "guns", "crossbow"), 14)
MARKSMAN = dict.fromkeys(("bow", "crossbow", "guns"), 20)  # too good for any snap-shot penalty


def armed(weapon, foe="kneeling", gap=0, **rulings):
    al = {"st": 13, "wields": weapon, "skills": SKILLS}
    return arena(al, {"posture": foe, "ht": 30}, gap=gap, rulings=rulings)


@pytest.mark.parametrize(
    ("weapon", "blow", "foe", "rulings", "modifier"),
    [
        ("dagger", "", "kneeling", {}, -2),
        ("dagger", "", "standing", {}, 0),
        ("dagger", "", "standing", {"standing_weapons": False}, -2),
        ("club", "swing", "standing", {}, 0),
        ("broadsword", "tip", "kneeling", {}, -4),
        ("broadsword", "wrap shot", "kneeling", {}, -2),
        ("quarterstaff", "thrust", "standing", {}, 0),
        ("quarterstaff", "thrust", "kneeling", {}, -4),
        ("quarterstaff", "swing", "supine", {}, -4),
        ("pistol", "", "kneeling", {}, 2),
        ("pistol", "", "standing", {}, 4),
        ("rifle", "", "kneeling", {}, -2),
        ("crossbow", "", "kneeling", {"long_gun_net": -4}, -4),
    ],
)
def test_the_modifier_in_close_combat(weapon, blow, foe, rulings, modifier):
    assert Played(armed(weapon, foe, **rulings), f"attack {blow}").score == 14 + modifier


@pytest.mark.parametrize(
    ("weapon", "action", "rolled", "injury"),
    [
        ("broadsword", "attack draw cut", 8, 6),
        ("broadsword", "attack tip", 6, 6),
        ("broadsword", "attack pommel", 6, 4),
        ("quarterstaff", "attack thrust", 5, 3),
        ("spear", "attack", 4, 6),
        ("dagger", "attack", 1, 2),
        ("dagger", "attack at vitals", 4, 9),
        ("dagger", "attack at leg", 4, 3),
    ],
)
def test_the_injury_that_a_close_blow_does(weapon, action, rolled, injury):
    assert Played(armed(weapon), action, 7, rolled, defence="none")["Bo"]["hp"] == 30 - injury


def test_a_sword_can_step_in_for_a_close_blow():
    assert Played(armed("broadsword", gap=1), "attack tip in close").score == 10


def test_a_bow_is_banned_in_close_combat():
    assert "bow" in refusal(armed("bow", "standing"), "attack")


@pytest.mark.parametrize(("rolled", "wields", "lying"), [(10, 1, 0), (11, 0, 0), (18, 0, 1)])
def test_drawing_in_close_combat_takes_a_roll(rolled, wields, lying):
    drawn = Played(arena({"carries": "dagger"}, gap=0), "draw", rolled)
    assert (len(drawn["Al"]["wields"]), len(drawn.scene.floor)) == (wields, lying)


def holding(*weapons, gap=1, bo=None, **al):
    return arena({"st": 13, "wields": list(weapons), "skills": SKILLS, **al}, bo, gap=gap)


@pytest.mark.parametrize(
    ("weapon", "blow", "turns"),
    [
        ("broadsword", "swing", 0),
        ("hatchet", "swing", 1),
        ("axe", "swing", 1),
        ("mace", "swing", 1),
    ],
)
def test_a_hafted_weapon_takes_a_turn_to_ready_again(weapon, blow, turns):
    scene = give_turn(Played(holding(weapon), f"attack {blow}", 15).scene, "Al")
    for _ in range(turns):
        assert "not ready" in refusal(scene, "attack")
        scene = give_turn(Played(scene, "ready").scene, "Al")
    assert refusal(scene, "attack") is None
    assert refusal(scene, "ready")


def test_an_unready_weapon_cannot_parry():
    al = {"skills": {"axe/mace": 14}, "shield": "small"}
    scene = give_turn(Played(holding("axe", **al), "attack swing", 15).scene, "Bo")
    assert "parry" not in Played(scene, "punch", 9).choices["defence"]


@pytest.mark.parametrize(("weapon", "score"), [("bow", 20 - 4), ("crossbow", 20), ("rifle", 20)])
def test_only_a_bow_is_harder_to_shoot_lying_down(weapon, score):
    scene = holding(weapon, gap=2, posture="prone", skills=MARKSMAN)
    assert Played(scene, "shoot").score == score


@pytest.mark.parametrize(
    ("posture", "score"), [("crouching", 18), ("sitting", 18), ("crawling", 16), ("prone", 16)]
)
def test_a_low_target_is_harder_to_shoot(posture, score):
    scene = holding("pistol", gap=2, bo={"posture": posture}, skills=MARKSMAN)
    assert Played(scene, "shoot").score == score


@pytest.mark.parametrize(
    ("weapon", "foe", "score", "injury"),
    [
        ("spear", "standing", 14, (4 + 2) * 2),
        ("spear", "kneeling", 10, (4 + 2) // 2 * 2),
        ("spear", "supine", 10, (4 + 2) * 2),
        ("two-handed spear", "standing", 14, (4 + 3) // 2 * 2),
    ],
)
def test_a_spear_in_close_combat(weapon, foe, score, injury):
    thrust = Played(armed(weapon, foe), "attack", 7, 4, defence="none", catch="no")
    assert (thrust.rolls[0].score, 30 - thrust["Bo"]["hp"]) == (score, injury)


@pytest.mark.parametrize(
    ("weapon", "blow", "reach"),
    [
        ("dagger", "thrust", 0), ("large knife", "thrust", 0), ("large knife", "swing", 1),
        ("spear", "thrust", 1), ("two-handed spear", "thrust", 2), ("halberd", "swing", 3),
    ],
)  # fmt: skip
def test_a_blow_reaches_its_reach_and_one_step_more(weapon, blow, reach):
    assert refusal(holding(weapon, gap=reach + 1), f"attack {blow}") is None
    assert "out of reach" in refusal(holding(weapon, gap=reach + 2), f"attack {blow}")


@pytest.mark.parametrize(("foe", "legal"), [("standing", True), ("kneeling", False)])
def test_a_long_weapon_needs_both_standing_and_is_at_minus_four(foe, legal):
    long = {"name": "greatsword", "kind": "long", "attacks": "sw+3 cut", "skill": "broadsword"}
    scene = holding(long, gap=0, bo={"posture": foe})
    assert (refusal(scene, "attack") is None) is legal
    assert not legal or Played(scene, "attack").score == 10


@pytest.mark.parametrize(
    ("posture", "legal"),
    [("kneeling", True), ("crawling", True), ("sitting", False), ("prone", False)],
)
def test_a_broadsword_cannot_be_used_in_close_sitting_or_lying(posture, legal):
    assert (refusal(holding("broadsword", gap=0, posture=posture), "attack") is None) is legal


@pytest.mark.parametrize(
    ("weapon", "blow"), [("hatchet", "swing"), ("club", "swing"), ("shortsword", "tip")]
)
def test_a_hatchet_a_club_or_a_shortsword_needs_only_a_free_arm(weapon, blow):
    skills = dict.fromkeys(("axe/mace", "broadsword", "shortsword"), 16)
    scene = holding(weapon, gap=0, posture="supine", skills=skills)
    assert Played(scene, f"attack {blow}").score == 16 - 4 - 4


@pytest.mark.parametrize("on_top", [True, False])
def test_a_long_weapon_can_be_used_straddling_a_lying_foe(on_top):
    long = {"name": "greatsword", "kind": "long", "attacks": "sw+3 cut", "skill": "broadsword"}
    scene = holding(long, gap=0, posture="kneeling", bo={"posture": "prone"})
    if on_top:
        assert Played(edit(scene, "Al", on_top_of="Bo"), "attack").score == 14 - 2 - 4
    else:
        assert "underfoot" in refusal(scene, "attack")


def test_a_knife_does_no_more_than_its_maximum():
    scene = holding("dagger", gap=0, st=20, bo={"ht": 30})
    assert Played(scene, "attack", 4, 12)["Bo"]["hp"] == 30 - 6 * 2


def test_of_twin_weapons_he_uses_the_one_that_is_not_held():
    def with_arm_held(*weapons):
        al = {"wields": list(weapons), "skills": SKILLS}
        return arena(al, gap=0, hold=[{"by": "Bo", "on": "Al", "location": "arm"}])

    assert "held" in refusal(with_arm_held("dagger"), "attack")
    assert Played(with_arm_held("dagger", "dagger"), "attack").score == 14 - 2 - 4


def test_a_fumble_drops_only_one_of_twin_weapons_and_he_fights_on():
    fumbled = Played(holding("dagger", "dagger", gap=0), "attack", 18)
    assert (fumbled["Al"]["wields"], len(fumbled.scene.floor)) == (["dagger"], 1)
    assert refusal(give_turn(fumbled.scene, "Al"), "attack") is None


def test_twin_weapons_parry_once_each():
    scene = give_turn(holding("club", "club", bo={"st": 4}), "Bo")
    for _ in range(2):
        parried = Played(scene, "punch", 9, 16, defence="parry", retreat="no")
        assert parried.rolls[1].score == 14
        scene = give_turn(parried.scene, "Bo")
    assert "parry" not in Played(scene, "punch", 9).choices["defence"]


def test_an_unready_axe_leaves_the_dagger_in_the_other_hand_ready():
    scene = arena({"st": 12, "wields": ["axe", "dagger"], "skills": {"axe/mace": 12, "knife": 12}})
    scene = give_turn(Played(scene, "attack Bo with axe", 15).scene, "Al")
    assert "not ready" in refusal(scene, "attack Bo with axe")
    assert refusal(scene, "attack Bo with dagger") is None


def test_a_crossbow_that_is_dropped_and_picked_up_is_still_unloaded():
    scene = arena({"wields": "crossbow", "skills": {"crossbow": 14}}, gap=3)
    for words, dice in [("attack Bo", [16]), ("drop crossbow", []), ("pick up crossbow", [8])]:
        scene = give_turn(Played(scene, words, *dice).scene, "Al")
    for _ in range(4):
        assert "not ready" in refusal(scene, "attack Bo")
        scene = give_turn(Played(scene, "ready").scene, "Al")
    assert refusal(scene, "attack Bo") is None
