"""A fighter has one line of caveats, with only what could change this fight."""

import pytest

from tests.close_combat.kit import RULESET, arena, edit, fighter

VENOM = {"natural": [{"name": "sting", "attack": "1d tox"}]}
SILVER = {"natural": [{"name": "spur", "attack": "1d cut, tag silver"}]}
FIRE_SPELLS = {"left_out": ["Ember Dart (spell: 1d burn)", "Spells (Ember Dart, Cure Poison)"]}
IMPORTED = {"notes": ["Read: al.gcs, a GCS sheet (format 5)."]}


def basis(*left_out, al=None, bo=None, **more):
    return RULESET.basis(arena({"left_out": list(left_out), **(al or {})}, bo, **more))


@pytest.mark.parametrize(
    ("line", "foe"),
    [
        ("Immunity (Poison)", VENOM),
        ("Weakness (1d a minute; Silver)", SILVER),
        ("DR +4 against silver", SILVER),
        ("Magic Resistance 3", FIRE_SPELLS),
        ("Resistant (Fire)", FIRE_SPELLS),
        ("Immunity (Mind Control)", {"left_out": ["Terror"]}),
    ],
)
def test_a_defence_or_a_weakness_is_brief_only_against_a_foe_who_has_the_means(line, foe):
    assert basis(line).in_brief == []
    assert line in basis(line).in_full[0]
    assert line in " ".join(basis(line, bo=foe).in_brief)


def test_neither_a_friend_nor_a_cure_nor_another_immunity_is_a_threat():
    friend = fighter("Cy", "a", at=[-2, 0], **VENOM)
    foe = {"left_out": [*FIRE_SPELLS["left_out"], "Resistant to Poison"]}
    assert "Immunity" not in " ".join(basis("Immunity (Poison)", bo=foe, others=[friend]).in_brief)


def test_a_joining_word_is_no_cause_of_harm():
    foe = {"left_out": ["Gaze (1d, with no roll)"]}
    assert "Weakness" not in " ".join(basis("Weakness (Contact with salt)", bo=foe).in_brief)


def test_a_line_says_which_side_each_thing_favours():
    assert basis("Luck", "One Eye", "his cursed ring").in_brief == [
        "Al: not modelled, in favour of b: Luck. In favour of a: One Eye."
        " In favour of either side: his cursed ring."
    ]


def test_copies_share_a_line_and_so_do_those_who_lack_the_same():
    others = [
        fighter("Imp", "b", count=3, left_out=["Luck"]),
        fighter("Hob", "b", left_out=["Luck"]),
    ]
    assert basis(others=others).in_brief == ["Imp and Hob: not modelled, in favour of a: Luck."]


def test_an_older_import_keeps_its_trifles_for_the_full_list_and_the_gm_s_words_are_shown():
    trifles = ["Disarming Smile", "Winning Way", "Sling (not equipped)", "Magery 2"]
    found = basis(*trifles, "he owns a cursed ring", al=IMPORTED)
    assert found.in_brief == ["Al: not modelled, in favour of either side: he owns a cursed ring."]
    assert all(each in found.in_full[0] for each in trifles)
    assert "Winning Way" in basis("Winning Way").in_brief[0]


def test_a_caster_without_his_spells_is_named_beside_the_win_rate():
    assert basis("Luck").warning == ""
    assert basis(al=FIRE_SPELLS).warning == (
        "Much of the strength of Al is not modelled. So these figures favour b."
    )
    assert "either way" in basis("Terror", bo=FIRE_SPELLS).warning


def test_a_fifth_of_his_points_is_much():
    def lacking(share):
        record = {"what": "Warp", "leaves": "weaker", "share": share}
        return basis("Warp", al={"omissions": [record]}).warning

    assert lacking(0.2)
    assert not lacking(0.1)


def test_what_a_fallen_fighter_lacks_changes_nothing():
    scene = arena({"left_out": ["Terror"]}, others=[fighter("Cy", "a", at=[-2, 0])])
    found = RULESET.basis(edit(scene, "Al", status="dead"))
    assert (found.in_brief, found.warning) == ([], "")


def test_a_long_list_is_shortened_between_its_items():
    listed = "his rings of Great Strength, Long Sight, Quiet Feet, Greater Luck, Sure Hands"
    assert basis(listed).in_brief[0].endswith("Great Strength, Long Sight and others.")
