import json

import pytest

from tests.files.helpers import fighter_in, noted, parse, refusal, scores, text_of


def gcs(**parts):
    """The fixture's sheet with some of its parts replaced."""
    return json.dumps(json.loads(text_of("porter.gcs")) | parts)


def attributes(**values):
    return [{"attr_id": key, "calc": {"value": value}} for key, value in values.items()]


@pytest.fixture(scope="module")
def porter():
    return fighter_in(text_of("porter.gcs"))


@pytest.fixture(scope="module")
def troll():
    return fighter_in(text_of("troll.gcs"))


class TestGcs:
    def test_scores_are_the_cached_ones_and_not_ten_plus_the_adjustment(self, porter):
        assert scores(porter) == [13, 12, 10, 11]

    def test_skills_come_out_of_containers_without_techniques_or_unlearned_rows(self, porter):
        assert porter["skills"] == {"wrestling": 13, "rugby": 12, "shortsword": 14}

    def test_wounds_reach_neither_hit_points_nor_move(self, porter):
        assert porter["hp"] == 14
        assert "move" not in porter
        assert noted(porter, "Left out", "wounds")

    def test_a_disabled_form_gives_no_legs(self, porter):
        assert "legs" not in porter

    def test_split_dr_is_the_figure_against_crushing_and_the_skull_is_not_counted(self, porter):
        assert porter["dr"] == {"skull": 3, "torso": 2, "vitals": 6, "arms": 1}

    def test_a_weapon_keeps_its_visible_melee_modes(self, porter):
        hanger = {"name": "Hanger", "kind": "sword", "skill": "shortsword"}
        assert porter["wields"] == [hanger | {"attacks": ["sw-1 cut, reach C-1"]}]

    def test_what_is_in_an_unequipped_sack_is_load_but_not_to_hand(self, porter):
        assert porter["load"] == 2 + 15 + 16 + 0.5 + 2 * 2
        assert "carries" not in porter
        assert noted(porter, "not equipped", "Hatchet")

    def test_a_shield_counts_once_however_the_sheet_writes_its_bonus(self, porter):
        sheet = json.loads(text_of("porter.gcs"))
        sheet["equipment"][1]["features"] = [
            {"type": "conditional_modifier", "situation": "to Dodge, Parry & Block", "amount": 2}
        ]
        sheet["calc"]["dodge"] = [5, 4, 3, 2, 1]
        assert fighter_in(json.dumps(sheet)) == porter
        assert porter["shield"] == "medium"
        assert "dodge" not in porter

    def test_the_report_names_what_was_left_out(self, porter):
        assert noted(porter, "Left out", "Cooking")
        assert noted(porter, "Left out", "Night Vision")

    @pytest.mark.parametrize(
        ("written", "pounds"),
        [
            ("1,200 lb", 1200),
            ("500,000 lb", 500_000),
            ("0.4 lb", 0.4),
            ("135#", 135),
            ("68 kg", 149.9),
        ],
    )
    def test_a_weight_is_read_with_its_unit(self, written, pounds):
        assert fighter_in(gcs(profile={"weight": written}))["weight"] == pytest.approx(pounds, 1e-3)

    def test_a_missing_weight_is_the_first_thing_said(self):
        assert fighter_in(gcs(profile={}))["notes"][0].startswith("WEIGHT MISSING")

    def test_a_nameless_sheet_goes_by_its_title_and_then_its_file(self):
        assert fighter_in(gcs(profile={"title": "Porter"}))["name"] == "Porter"
        assert fighter_in(gcs(profile={}), "C:\\npc\\dock_hand.gcs.json")["name"] == "dock hand"

    def test_a_creature_of_no_strength_loads(self):
        assert fighter_in(gcs(attributes=attributes(st=0, dx=14, iq=0, ht=10)))["st"] == 0

    def test_a_horse_has_legs_hooves_and_its_enhanced_move(self):
        legs = {
            "name": "Extra Legs",
            "replacements": {"3 or 4": "4"},
            "modifiers": [{"name": "Six", "disabled": True}, {"name": "@3 or 4@"}],
        }
        names = ("Hooves", "No Fine Manipulators", "Enhanced Move (Ground)")
        sheet = gcs(
            traits=[legs, *({"name": name, "levels": 1} for name in names)],
            attributes=attributes(st=21, dx=9, iq=3, ht=11, basic_move=6),
        )
        horse = fighter_in(sheet)
        assert [horse[key] for key in ("legs", "arms", "hooves", "move")] == [4, 0, True, 12]
        assert "wields" not in horse

    def test_a_creature_of_no_stated_weight_is_not_weighed_as_a_man(self):
        sheet = gcs(profile={"SM": 2}, attributes=attributes(st=20, dx=9, iq=3, ht=11))
        assert fighter_in(sheet)["weight"] == 1000

    def test_a_saved_score_that_its_traits_contradict_is_pointed_out(self):
        bonus = {"type": "attribute_bonus", "attribute": "st", "amount": 7}
        sheet = gcs(
            version=2,
            traits=[{"name": "Build", "modifiers": [{"features": [bonus]}]}],
            attributes=attributes(st=10, dx=10, iq=10, ht=10),
        )
        assert noted(fighter_in(sheet), "ST 10", "17")

    @pytest.mark.parametrize(("points", "level"), [(1, 11), (2, 12), (3, 12), (4, 13), (12, 15)])
    def test_the_first_format_has_its_skills_worked_out_from_points(self, points, level):
        boxing = {"name": "Boxing", "difficulty": "DX/A", "points": points}
        sheet = {
            "version": 1,
            "profile": {},
            "ST": 9,
            "DX": 12,
            "IQ": 10,
            "HT": 10,
            "skills": [boxing],
        }
        assert fighter_in(json.dumps(sheet))["skills"] == {"boxing": level}


class TestGcsXml:
    def test_enabled_modifiers_raise_st_and_lifting_st_does_not(self, troll):
        assert (troll["name"], scores(troll)) == ("Bridge Tröll", [12 + 6, 11, 8, 13])

    def test_hit_points_and_move_are_adjustments(self, troll):
        # 96 lb is more than 4 x ST 18, which is two levels of encumbrance.
        assert (troll["hp"], troll["move"]) == (18 + 2, (11 + 13) // 4 + 1 - 2)

    def test_skills_take_bonuses_and_encumbrance(self, troll):
        # 96 lb is more than the 80 lb Basic Lift of lifting ST 20, so Judo is at -1.
        assert troll["load"] == 96
        assert troll["skills"] == {"brawling": 11 + 3 + 1, "wrestling": 11, "judo": 11 - 1}

    def test_weight_dr_and_weapons_are_read(self, troll):
        assert (troll["weight"], troll["dr"]) == (410, 3)
        assert troll["wields"][0]["attacks"] == ["sw+2 cr, reach 1-2"]


def test_a_gca5_sheet_is_read_in_its_current_loadout():
    sergeant = fighter_in(text_of("sergeant.gca5").encode("utf-8-sig"))
    assert (scores(sergeant), sergeant["weight"], sergeant["load"]) == ([13, 11, 10, 12], 188, 10)
    assert (sergeant["skills"], sergeant["traits"]) == ({"boxing": 13}, ["high pain threshold"])
    assert (sergeant["wields"], sergeant["dr"]) == (["baton"], {"torso": 5})
    assert "shield" not in sergeant


def test_a_metric_gca5_sheet_has_its_bare_weights_in_kilograms():
    metric = "<attributes><trait><name>Metric</name><score>1</score></trait>"
    sergeant = fighter_in(text_of("sergeant.gca5").replace("<attributes>", metric))
    assert (sergeant["weight"], sergeant["load"]) == pytest.approx((414.5, 22.05), abs=0.01)


@pytest.mark.parametrize("root", ["system", "data"])
def test_a_foundry_actor_is_read_from_its_imported_values(root):
    quill = fighter_in(text_of("smuggler.json").replace("system", root))
    assert (scores(quill), quill["skills"]) == ([11, 13, 12, 11], {"karate": 14, "saber": 15})
    assert (quill["traits"], quill["dr"]) == (["combat reflexes"], {"legs": 1})
    # ST 11 swings for 1d+1.
    assert quill["wields"][0]["attacks"] == ["sw-2 cut, reach C-1"]
    assert "legs" not in quill


def test_a_foundry_compendium_gives_every_actor():
    actor = text_of("smuggler.json")
    fighters = parse(f"[{actor}, {actor.replace('Quill', 'Reed')}]")["fighter"]
    assert [each["name"] for each in fighters] == ["Quill", "Reed"]


@pytest.mark.parametrize("tag", ["character", "npc"])
def test_a_fantasy_grounds_export_is_read_despite_its_broken_markup(tag):
    warden = fighter_in(text_of("warden.xml").replace("character>", f"{tag}>"))
    assert (scores(warden), warden["skills"]) == ([12, 10, 9, 13], {"brawling": 12, "axe/mace": 11})
    assert warden["weight"] == pytest.approx(198.4, abs=0.1)
    assert (warden["dr"], warden["wields"]) == ({"torso": 3}, ["mace"])


@pytest.mark.parametrize(
    ("content", "what"),
    [
        ('{"version": 5, "id": "B1", "traits": []}', "GCS template"),
        ('{"type": "template", "version": 2}', "GCS template"),
        ('<template version="1"/>', "GCS template"),
        ('{"version": 5, "rows": []}', "library list"),
        ("<skill_list/>", "library list"),
        (gcs(version=6), "version 6, newer"),
        ('{"type": "characterV2", "system": {"attributes": {"ST": {}}}}', "newer layout"),
        ('{"system": {"abilities": {}}}', "not a GURPS actor"),
        ("[System]\nversion( 2)", "early GURPS Character Assistant"),
        (text_of("porter.gcs")[:900], "cut short"),
        (text_of("troll.gcs")[:900], "cut short"),
        (text_of("smuggler.json").replace('"14"', '""'), "no level for Karate"),
        (gcs(attributes=attributes(st=10, dx=10)), "no IQ or HT"),
        ('{"version": 5, "profile": {},}', "no comma before a closing bracket"),
        ('{"version": 5, // mine\n"profile": {}}', "no comments"),
        ("%PDF-1.7", "PDF"),
        ("Dear diary", "not a file that Tussle knows"),
        (" \n", "empty"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_not_a_usable_character_is_told_what_it_is(content, what):
    assert what in refusal(content)
