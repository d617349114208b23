"""A saved party forgets nothing: no death, absence, rest, change to a sheet, fight or roll."""

import errno
import shutil
from dataclasses import dataclass

import pytest

from tests.web.fights import Caller
from tests.web.parties.test_parties import DEN, FROZEN, ROAD, gauges, next_fight, post

ALLEY = {"ruleset": "close-combat", "name": "The road"}
ALLEY |= {
    "fighter": [
        {"name": "Asha", "side": "party", "ht": 12, "skills": {"first aid": 12}, "at": [0, 0]},
        {"name": "Bram", "side": "party", "at": [0, 1]},
        {"name": "Ogre", "side": "foes", "at": [5, 0]},
    ]
}
CELLAR = {"ruleset": "close-combat", "name": "The den"}
CELLAR |= {"fighter": [{"name": "Wolf", "side": "foes", "at": [5, 0]}]}


@dataclass
class Game:
    """The same two fights in either ruleset. `first` names the party too, and `second` does not."""

    first: dict
    second: dict
    roster: str
    pool: str
    death: tuple[str, str]
    better: dict

    def hurt(self, fight, who, left):
        fight.move("set", who=who, key=self.pool, value=str(left))

    def kill(self, fight, who):
        fight.move("set", who=who, key=self.death[0], value=self.death[1])

    def won(self, client, asha=1, dead=()):
        fight = Caller.start(client, self.first)
        self.hurt(fight, "Asha", asha)
        for who in (*dead, "Ogre"):
            self.kill(fight, who)
        return fight

    def sheet(self, name="Bram"):
        return {"ruleset": self.first["ruleset"], self.roster: [{"name": name} | self.better]}


@pytest.fixture(params=["close-combat", "brawling"])
def game(request):
    if request.param == "brawling":
        return Game(ROAD, DEN, "hero", "endurance", ("alive", "no"), {"physique": 7})
    return Game(ALLEY, CELLAR, "fighter", "hp", ("status", "dead"), {"ht": 14})


def save(client, fight, status=201, **more):
    return post(client, "parties", status, name="Us", fight=fight.id, **more)


def now(client):
    return client.get("api/v1/parties/us").json()


def conditions(party):
    return {each["name"]: each["condition"] for each in party["members"]}


def names(fight):
    return [each["name"] for each in fight.get()["fighters"]]


def rest(client, party):
    return post(client, "parties", 201, party=party["id"], rest="60 days")


@pytest.mark.parametrize("own_side", [False, True])
def test_the_dead_stay_dead_in_every_later_fight_that_names_them(client, game, own_side):
    party = save(client, game.won(client, dead=["Bram"]))
    how = {"instead_of": "party" if game.roster == "fighter" else "heroes"} if own_side else {}
    for _ in range(2):
        fight = next_fight(client, party, game.first, **how)
        assert names(fight) == ["Asha", "Ogre"]
        game.kill(fight, "Ogre")
        party = save(client, fight, replace=True)
    assert party["left_out"][0]["condition"] == "dead, since The road"


def test_one_who_is_removed_from_a_fight_stays_in_the_party_as_he_was(client, game):
    before = save(client, game.won(client))
    fight = next_fight(client, before, game.second)
    fight.move("remove", who="Asha")
    game.kill(fight, "Wolf")
    party = save(client, fight, replace=True, rest="60 days")
    assert conditions(party) == conditions(before)
    assert names(next_fight(client, party, game.second)) == ["Asha", "Bram", "Wolf"]


def test_one_who_is_removed_after_he_is_hurt_or_killed_is_not_healed_by_that(client, game):
    fight = Caller.start(client, game.first | {game.roster: three(game)})
    game.hurt(fight, "Asha", 1)
    game.kill(fight, "Bram")
    for who in ("Asha", "Bram"):
        fight.move("remove", who=who)
    game.kill(fight, "Ogre")
    party = save(client, fight)
    assert [(each["name"], each["hurt"]) for each in party["members"]] == [
        ("Asha", True),
        ("Cael", False),
    ]
    assert [each["status"] for each in party["left_out"]] == ["dead"]


def three(game):
    cael = {"name": "Cael"} | ({"side": "party"} if game.roster == "fighter" else {})
    return [*game.first[game.roster], cael]


def test_one_who_is_away_sits_out_until_he_is_brought_back(client, game):
    before = save(client, game.won(client))
    party = post(client, "parties/us/attendance", member="asha", present=False)
    fight = next_fight(client, party, game.first)
    assert names(fight) == ["Bram", "Ogre"]
    game.kill(fight, "Ogre")
    save(client, fight)
    party = post(client, "parties/us/attendance", member="Asha", present=True)
    assert conditions(party) == conditions(before)


def test_a_party_whose_members_have_all_died_knows_it(client, game):
    fight = next_fight(client, save(client, game.won(client)), game.second)
    for who in ("Asha", "Bram"):
        game.kill(fight, who)
    party = save(client, fight)
    assert (party["members"], len(party["left_out"])) == ([], 2)
    assert "Nobody is left" in client.get("start").text
    assert client.get("parties/us").status_code == 200
    raised = post(client, "parties/us/attendance", member="Bram", present=True)
    assert list(conditions(raised)) == ["Bram"]


@pytest.mark.parametrize("copied", [False, True])
def test_a_fight_is_taken_in_once_under_any_name(client, game, fights_folder, copied):
    fight = game.won(client)
    rested = rest(client, save(client, fight))
    if copied:
        client.patch(fight.path, json={"title": "Another title"})
        shutil.copy(fights_folder / f"{fight.id}.jsonl", fights_folder / "copy.jsonl")
        fight = Caller(client, "copy")
    assert "has already taken in" in save(client, fight, 400, replace=True)["detail"]
    assert now(client) == rested


def test_a_rest_that_was_forgotten_can_be_added_until_the_party_has_moved_on(client, game):
    fight = game.won(client)
    save(client, fight)
    assert save(client, fight, 400, rest="60 days")["place"] == ["replace"]
    party = save(client, fight, rest="60 days", replace=True)
    assert (party["members"][0]["hurt"], party["taken_in"]) == (False, ["The road"])


def test_one_who_was_taken_out_before_the_fight_began_stays_and_is_named(client, game):
    before = save(client, game.won(client))
    joined = post(client, "parties/us/scenarios", scenarios=[game.second])["scenario"]
    del joined[game.roster][0]
    fight = Caller(client, post(client, "parties/us/fights", 201, scenario=joined)["id"])
    game.kill(fight, "Wolf")
    assert "Asha was taken out" in post(client, "recoveries", fight=fight.id)["log"][0]
    assert conditions(save(client, fight)) == conditions(before)
    assert "without Asha" in client.get("parties/us").text


def test_a_fight_that_is_undone_and_replayed_replaces_its_old_ending_if_the_gm_agrees(client, game):
    fight = game.won(client, dead=["Bram"])
    save(client, fight)
    post(client, "parties/us/sheets", scenario=game.sheet())
    fight.move("undo")
    fight.move("redo")
    assert "has already taken in" in save(client, fight, 400)["detail"]
    for _ in range(2):
        fight.move("undo")
    game.kill(fight, "Ogre")
    assert "played differently" in client.get("parties/us").text
    assert "played differently" in save(client, fight, 400)["detail"]
    party = save(client, fight, replace=True)
    assert party["taken_in"] == ["The road"]
    assert gauges(next_fight(client, party, game.second), "Bram")[-1] == max(game.better.values())


def test_a_replayed_fight_cannot_undo_the_fights_that_came_after_it(client, game):
    first = game.won(client)
    second = next_fight(client, save(client, first), game.second)
    game.kill(second, "Wolf")
    save(client, second)
    first.move("undo")
    game.hurt(first, "Bram", 1)
    game.kill(first, "Ogre")
    assert "has fought The den since" in save(client, first, 400, replace=True)["detail"]


def test_a_finished_fight_is_not_skipped_without_asking(client, game):
    party = save(client, game.won(client))
    fight = next_fight(client, party, game.second)
    for who in ("Bram", "Wolf"):
        game.kill(fight, who)
    joined = post(client, "parties/us/scenarios", scenarios=[game.second])["scenario"]
    refusal = post(client, "parties/us/fights", 400, scenario=joined)
    assert "The den is over, and the party has not taken it in." in refusal["detail"]
    assert "Take it in" in client.get("parties/us").text
    post(client, "parties/us/passed-over", fight=fight.id)
    post(client, "parties/us/fights", 201, scenario=joined)


def test_a_fight_that_was_started_again_is_still_the_partys(client, game):
    first = next_fight(client, save(client, game.won(client)), game.second)
    again = Caller(client, post(client, "fights", 201, again=first.id)["id"])
    game.kill(again, "Wolf")
    assert "The den is over" in client.get("parties/us").text
    assert save(client, again)["taken_in"] == ["The road", "The den"]


def test_a_fight_made_ready_before_a_rest_does_not_bring_the_old_wounds_back_unasked(client, game):
    party = save(client, game.won(client))
    joined = post(client, "parties/us/scenarios", scenarios=[game.second])["scenario"]
    rest(client, party)
    assert post(client, "parties/us/fights", 400, scenario=joined)["place"] == ["anyway"]
    fight = Caller(
        client, post(client, "parties/us/fights", 201, scenario=joined, anyway=True)["id"]
    )
    game.kill(fight, "Wolf")
    assert save(client, fight, 400)["place"] == ["replace"]


def test_a_sheet_that_is_given_during_a_fight_outlasts_the_fight(client, game):
    fight = next_fight(client, save(client, game.won(client)), game.second)
    post(client, "parties/us/sheets", scenario=game.sheet())
    game.hurt(fight, "Bram", gauges(fight, "Bram")[-1] - 2)
    game.kill(fight, "Wolf")
    following = next_fight(client, save(client, fight), game.second)
    assert gauges(following, "Bram")[-1] == max(game.better.values()) - 2


def test_what_the_gm_changed_in_a_fight_outlasts_a_newer_sheet(client, game):
    key = "armor" if game.roster == "hero" else "dx"
    fight = Caller.start(client, game.first)
    fight.move("set", who="Bram", key=key, value="13")
    game.kill(fight, "Ogre")
    save(client, fight)
    party = post(client, "parties/us/sheets", scenario=game.sheet())
    assert party["scenario"][game.roster][1].items() >= (game.better | {key: 13}).items()


def test_a_newer_sheet_shows_its_changes_and_whose_it_is_before_anything_changes(client, game):
    party = save(client, game.won(client))
    (preview,) = post(
        client, "parties/us/sheets/previews", scenario=game.sheet("Troll"), member="Bram"
    )
    assert (preview["member"], preview["sheet"]) == ("Bram", "Troll")
    assert [(each["key"], each["words"]) for each in preview["changes"]] in (
        [("ht", "10 → 14")],
        [("physique", "5 → 7")],
    )
    assert now(client) == party


def test_a_change_from_a_tab_that_is_out_of_date_is_refused(client, game):
    seen = save(client, game.won(client))
    rested = rest(client, seen)
    version = client.get("api/v1/parties/us/versions").json()[0]["id"]
    for route, body in {
        "sheets": {"scenario": game.sheet()},
        "attendance": {"member": "Asha", "present": False},
        "versions": {"version": version},
    }.items():
        refusal = post(client, f"parties/us/{route}", 400, revision=seen["revision"], **body)
        assert "changed meanwhile" in refusal["detail"]
    assert now(client) == rested


def test_a_conflicted_copy_is_told_apart_and_is_never_saved_to_by_chance(
    client, game, fights_folder
):
    fight = next_fight(client, save(client, game.won(client)), game.second)
    game.kill(fight, "Wolf")
    folder = fights_folder / "parties"
    shutil.copy(folder / "us.toml", folder / "us (conflicted copy).toml")
    assert "Several parties are called 'Us'" in save(client, fight, 400, replace=True)["detail"]
    assert 'value="us" selected>Us (us.toml)' in client.get(f"{fight.page}/next").text
    save(client, fight, into="us")
    assert [(e["label"], len(e["taken_in"])) for e in client.get("api/v1/parties").json()] == [
        ("Us (us (conflicted copy).toml)", 1),
        ("Us (us.toml)", 2),
    ]


def test_an_earlier_version_can_be_brought_back_and_so_can_the_one_it_replaced(client, game):
    hurt = save(client, game.won(client))
    rested = rest(client, hurt)
    for wanted in (hurt, rested):
        version = client.get("api/v1/parties/us/versions").json()[0]
        party = post(client, "parties/us/versions", version=version["id"])
        assert conditions(party) == conditions(wanted)


@pytest.mark.parametrize("outside", ["older", "torn", "deleted", "removed"])
def test_what_was_saved_can_be_brought_back_whatever_befalls_its_file(
    client, game, fights_folder, outside
):
    path = fights_folder / "parties" / "us.toml"
    hurt = save(client, game.won(client))
    older, rested = path.read_bytes(), rest(client, hurt)
    if outside == "removed":
        client.delete("api/v1/parties/us")
    elif outside == "deleted":
        path.unlink()
    else:
        path.write_bytes(older if outside == "older" else b"[[")
    words = {"older": "Changed outside Tussle", "torn": "Will not open"}
    assert words.get(outside, "can be brought back") in client.get("start").text
    assert "Bring back" in client.get("parties/us").text
    version = client.get("api/v1/parties/us/versions").json()[0]
    party = post(client, "parties/us/versions", version=version["id"])
    assert (conditions(party), party["notice"]) == (conditions(rested), "")


@pytest.mark.parametrize("writes", [0, 1])
def test_a_full_disk_changes_nothing_and_leaves_no_empty_version(
    client, game, fights_folder, monkeypatch, writes
):
    def fsync(descriptor, room=iter([True] * writes * 2)):  # noqa: B008 (a file, then its folder)
        if not next(room, False):
            raise OSError(errno.ENOSPC, "No space left on device")

    def files():
        return {p: p.read_bytes() for p in (fights_folder / "parties").rglob("*") if p.is_file()}

    save(client, game.won(client))
    before = files()
    monkeypatch.setattr("os.fsync", fsync)
    assert "No space left" in post(client, "parties", 400, party="us", rest="60 days")["detail"]
    assert files() == before


def bandaging(client):
    """Asha gives first aid to herself and then to Bram. Any rest comes between those rolls."""
    fight = Caller.start(client, ALLEY)
    for who, key, value in (("Asha", "hp", "2"), ("Bram", "hp", "2"), ("Ogre", "status", "dead")):
        fight.move("set", who=who, key=key, value=value)

    def tend(**more):
        care = {"fight": fight.id, "first_aid": True, "remember": True}
        return post(client, "recoveries", **care | more)

    return fight, tend


def test_first_aid_dice_stand_when_a_rest_is_added_or_first_aid_is_ticked_again(client):
    _, tend = bandaging(client)
    rolls = []
    for total in ("9", "6", "10", "5"):
        rolls = tend(answer=total, rolls=rolls)["rolls"]
    assert tend(first_aid=False)["rolls"] == []
    assert tend(rest="1 day")["rolls"] == [9, 6]
    assert tend(rest="1 day", rolls=[9, 6], answer="17")["rolls"] == [9, 6, 17, 10, 5]
    longer = tend(rest="2 days", rolls=[9, 6, 17], auto=True)["rolls"]
    assert (longer[:3], longer[4:6]) == ([9, 6, 17], [10, 5])


def test_a_party_is_saved_after_cures_that_heal_a_fixed_amount(client):
    mend = {"name": "mend", "roll": 16, "cost": 1, "effects": [{"heal": 2}]}
    asha, *others = ALLEY["fighter"]
    fight = Caller.start(client, ALLEY | {"fighter": [asha | {"powers": [mend]}, *others]})
    fight.move("set", who="Bram", key="hp", value="6")
    fight.move("set", who="Ogre", key="status", value="dead")
    care = {"fight": fight.id, "first_aid": True, "rest": "1 hour"}
    tended = post(client, "recoveries", **care, remember=True)
    for _ in range(2):
        assert "mend" in tended["question"]
        tended = post(
            client, "recoveries", **care, remember=True, rolls=tended["rolls"], answer="9"
        )
    assert tended["rolls"] == [9, 9]
    assert not [line for line in tended["log"] if "rolls 0" in line]
    party = post(client, "parties", 201, **care, name="Us", rolls=tended["rolls"])
    assert [member["hurt"] for member in party["members"]] == [False, False]


def test_a_roll_that_is_sent_twice_counts_once_and_back_takes_it_back(client):
    _, tend = bandaging(client)
    assert tend(answer="9")["rolls"] == tend(answer="9")["rolls"] == [9]
    assert tend(back=True, rolls=[9])["rolls"] == tend()["rolls"] == []


def test_a_party_in_format_1_asks_once_about_its_last_fight_and_keeps_its_old_file(
    client, fights_folder
):
    shutil.copytree(FROZEN, folder := fights_folder / "parties")
    fight = Caller.start(client, ROAD)
    fight.move("set", who="Ogre", key="alive", value="no")
    (folder / "brawling.fight").write_text(fight.id)
    assert "did not record whether it was taken in" in client.get("parties/brawling").text
    before = client.get("api/v1/parties/brawling").json()
    party = post(client, "parties/brawling/passed-over", fight=fight.id)
    assert (party["members"], party["notice"]) == (before["members"], "")
    assert "Take it in" not in client.get("parties/brawling").text
    kept = [path.read_bytes() for path in (folder / "earlier").glob("*.toml")]
    assert (FROZEN / "brawling.toml").read_bytes() in kept


def test_the_web_table_and_the_command_line_make_the_same_party(client, game, fights_folder, run):
    fight = game.won(client, dead=["Bram"])
    save(client, fight, first_aid=True, rest="2 days")
    path = fights_folder / f"{fight.id}.jsonl"
    run("import", path, "--first-aid", "--rest", "2 days", "-o", fights_folder / "parties/cli.toml")
    ours, theirs = (client.get(f"api/v1/parties/{id}").json() for id in ("us", "cli"))
    for key in ("members", "left_out", "taken_in"):
        assert ours[key] == theirs[key]
    assert "has already taken in" in run("party", "us", "--take-in", path).err
