"""How long a seat's link lasts, and the little that a seat may take back."""

import pytest

from tests.web.fights import Caller, duel, rescue
from tussle.web.seating import Seating
from tussle.web.tokens import Seat


def again(fight):
    return Caller(
        fight.client, fight.client.post("api/v1/fights", json={"again": fight.id}).json()["id"]
    )


def test_a_newcomer_with_a_removed_fighters_name_does_not_inherit_his_link(visit):
    fight = Caller.start(visit(), duel(count=2))
    old = fight.seat(visit, "Wes")
    fight.move("remove", who="Wes")
    fight.move("add", fighter={"name": "Wes", "side": "strangers"})
    before = fight.move("turn", who="Wes")
    assert old.client.get("").status_code == 403
    assert old.attempt("auto", revision=before["revision"]).status_code == 403
    assert fight.get() == before
    assert fight.seat(visit, "Wes").move("auto")["revision"] == before["revision"] + 1


def test_a_link_leads_to_whichever_of_its_fights_the_gm_played_last(visit):
    first = Caller.start(visit(), duel())
    wes = visit(first.link("Wes"))
    third = again(again(first))
    assert third.page in wes.get("").text
    assert Caller(wes, third.id).move("play", action="punch Bruno")["unfinished"]["who"] == "Wes"
    first.move("auto")
    assert first.page in wes.get("").text


def test_a_later_fights_link_does_not_open_an_earlier_one(visit):
    first = Caller.start(visit(), duel())
    assert visit(again(first).link("Wes")).get(first.path).status_code == 403


def test_only_the_seats_that_were_handed_on_go_on_and_they_outlive_a_restart(tmp_path):
    path, hero, foe = tmp_path / "seats.json", Seat("inn", "Asha"), Seat("inn", "Goblin")
    Seating(path).hand_on({hero: Seat("cave", "Asha")})
    assert [Seating(path).current(each).fight for each in (hero, foe)] == ["cave", "inn"]
    path.write_bytes(b"\xff{")
    assert Seating(path).current(hero) == hero


@pytest.fixture
def joining(visit):
    """The GM, and the seat of Bram, who has just said that he joins in."""
    fight = Caller.start(visit(), rescue())
    fight.play_until("attack Asha", "Bram join")
    bram = fight.seat(visit, "Bram")
    assert bram.move("answer", answer="yes")["can_undo"]
    return fight, bram


def test_a_seat_takes_back_its_own_decision_and_no_more(visit, joining):
    fight, bram = joining
    assert fight.seat(visit, "Cael").attempt("undo").status_code == 403
    assert "join in" in bram.move("undo")["question"]["prompt"]
    assert bram.attempt("undo").status_code == bram.attempt("redo").status_code == 403


def test_a_seat_cannot_take_back_what_the_gm_did_meanwhile(joining):
    fight, bram = joining
    fight.move("modify", amount=1, scope="scene")
    assert bram.attempt("undo").status_code == 403


def test_a_seat_cannot_take_back_a_roll_or_a_decision_that_dice_have_followed(visit):
    fight = Caller.start(visit(), duel())
    wes, bruno = fight.seat(visit, "Wes"), fight.seat(visit, "Bruno")
    wes.move("play", action="punch Bruno")
    assert not wes.move("answer", answer=9)["can_undo"]
    fight.move("automate", who="Bruno", dice=True)
    bruno.move("answer", answer="dodge")
    assert not bruno.move("answer", answer="no")["can_undo"]


def test_a_seat_cannot_cancel_the_gms_damage(visit):
    fight = Caller.start(visit(), duel())
    fight.move("damage", who=["Wes"], amount="2d")
    assert fight.seat(visit, "Wes").attempt("cancel").status_code == 403


def test_a_seat_is_never_told_the_path_of_a_damaged_file(visit, fights_folder):
    fight = Caller.start(visit(), duel())
    wes = fight.seat(visit, "Wes").client
    (fights_folder / f"{fight.id}.jsonl").write_text('{"tussle": "", "format": 99}\n')
    assert fights_folder.name in fight.client.get(fight.path).text
    for address in ("", fight.path, f"{fight.page}/pulse"):
        reply = wes.get(address)
        assert reply.status_code == 400
        assert ".jsonl" not in reply.text
