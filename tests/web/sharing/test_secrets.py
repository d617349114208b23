"""A seat is never sent the other side's numbers."""

import re

import pytest

from tests.web.fights import Caller, ambush, duel
from tests.web.sharing import twins
from tussle.web.views import RowView
from tussle.web.visibility import Visibility

# Numbers that could reach a seat by no other way than from the foe's sheet.
MARKED_BRUNO = duel(st=47, hp=7919, weight=613, skills={"brawling": 83}, dodge=59, dr=97)
BRUNOS_MARKS = {"47", "7919", "613", "83", "59", "97"}
MARKED_OGRE = ambush(attack="2d53", defense=47, limit=613, maneuver=59)


def all_that_is_sent(seat):
    """With what differs between two fights of any kind taken out: the id and the token."""
    parts = [seat.page, f"{seat.page}/actions", seat.path, f"{seat.path}/actions"]
    text = "\n".join(seat.client.get(part).text for part in [*parts, f"{parts[-1]}?refused=1"])
    return text.replace(seat.id, "ID").replace(seat.client.base_url.path[:-1], "TOKEN")


def numbers_in(text):
    return set(re.findall(r"\d+", re.sub(r"(?s)<svg.*?</svg>|style=\"[^\"]*\"", "", text)))


@pytest.mark.parametrize(
    ("name", "one", "other", "actions"),
    [
        ("Wes", duel(), duel(st=9, dx=8, hp=25, dodge=2, dr=3, weight=175), ["punch Bruno"]),
        ("Wes", duel(), duel(st=9, dx=8, hp=25, skills={"judo": 9}), ["grapple Bruno"]),
        ("Asha", ambush(), ambush(attack="2d10", defense=4, limit=9, maneuver=6), ["attack Asha"]),
    ],
)
def test_two_foes_who_differ_only_in_their_numbers_look_the_same(visit, name, one, other, actions):
    def sent(scenario):
        fight = Caller.start(visit(), scenario)
        seat = fight.seat(visit, name)
        yield all_that_is_sent(seat)
        for action in actions:
            fight.move("play", action=action)
            yield all_that_is_sent(seat)

    assert list(sent(one)) == list(sent(other))


@pytest.mark.parametrize(
    ("name", "scenario", "marks"),
    [
        ("Wes", MARKED_BRUNO, BRUNOS_MARKS),
        ("Asha", MARKED_OGRE, {"53", "47", "613", "59"}),
    ],
)
def test_the_foes_numbers_never_show_as_a_fight_goes_on(visit, name, scenario, marks):
    fight = Caller.start(visit(), scenario)
    seat = fight.seat(visit, name)
    assert marks & numbers_in(fight.client.get(fight.page).text)
    for _ in range(15):
        view = fight.get()
        assert not marks & numbers_in(all_that_is_sent(seat))
        if view["ending"]:
            break
        if (question := view["question"]) and question["kind"] == "roll":
            fight.move("answer", answer=[3] * len(question["sides"]))
        elif question and "yes" in question["options"]:
            fight.move("answer", answer="yes")
        else:
            fight.move("auto")


@pytest.mark.parametrize("kind", twins.KINDS)
def test_in_random_fights_no_number_but_damage_depends_on_the_foes_statistics(kind):
    assert [leak for seed in range(12) for leak in twins.leaks(kind, seed)] == []


@pytest.mark.parametrize("kind", twins.KINDS)
def test_those_fights_would_notice_a_row_that_was_not_hidden(kind, monkeypatch):
    monkeypatch.setattr(
        Visibility, "_row", lambda self, row: RowView(row.label, row.amount, row.rule)
    )
    assert any(leak for seed in range(100) for leak in twins.leaks(kind, seed))


def test_the_working_gives_the_gm_a_foes_dr_and_keeps_it_from_a_seat(visit):
    fight = Caller.start(visit(), MARKED_BRUNO)
    seat = fight.seat(visit, "Wes")
    fight.move("damage", who=["Bruno"], amount=5, how="cut")
    assert "DR 97" in fight.client.get(fight.path).text
    assert "97" not in numbers_in(all_that_is_sent(seat))


def test_a_foe_who_is_removed_leaves_no_numbers_in_the_log(visit):
    fight = Caller.start(visit(), ambush(defense=47, count=2))
    view = fight.move("play", action="attack Asha")
    while question := view["question"]:
        lowest = len(question["sides"]) if question["kind"] == "roll" else "no"
        view = fight.move("answer", answer=lowest)
    fight.move("remove", who="Ogre 1")
    assert "47" in numbers_in(fight.client.get(fight.page).text)
    assert "47" not in numbers_in(all_that_is_sent(fight.seat(visit, "Asha")))


def test_no_refusal_gives_a_foes_numbers_away(visit):
    fight = Caller.start(visit(), MARKED_BRUNO)
    seat = fight.seat(visit, "Wes")
    revision = fight.get()["revision"]
    refused = [each["text"] for each in fight.get("/actions", refused=True)]
    for action in [*refused, "punch Brno", "set Bruno hp", "look Bruno"]:
        reply = seat.attempt("play", action=action, revision=revision)
        assert reply.status_code == 400
        assert not BRUNOS_MARKS & numbers_in(reply.text)


def test_a_foes_roll_shows_neither_dice_nor_score_nor_result(visit):
    fight = Caller.start(visit(), ambush())
    view = fight.move("play", action="attack Asha")
    while view["question"]:
        view = fight.move("auto")
    lines = fight.seat(visit, "Asha").get()["log"][-1]["lines"]
    rolls = {line["score"]["title"]: line for line in lines if line["kind"] == "rolled"}
    theirs, ours = rolls["attack"], rolls["fighting back"]
    assert (theirs["total"], theirs["text"], theirs["score"]["rows"]) == (None, "", None)
    assert ours["total"] in range(1, 11)
    assert {"label": "Ogre's defense", "amount": None} in [
        {"label": row["label"], "amount": row["amount"]} for row in ours["score"]["rows"]
    ]
    assert (ours["text"], ours["score"]["score"]) == ("", None)


def test_a_seat_hears_who_won_a_contest_but_not_by_how_much(visit):
    def told(view):
        return [line["text"] for line in view["log"][-1]["lines"] if "wins" in line["text"]]

    fight = Caller.start(visit(), duel(name="Guard 1"))
    view = fight.move("play", action="grapple Guard 1")
    while question := view["question"]:
        roll = 8 if question["who"] == "Wes" else 12
        view = (
            fight.move("answer", answer=roll) if question["kind"] == "roll" else fight.move("auto")
        )
    assert re.fullmatch(r"Wes wins by \d+\.", *told(view))
    assert told(fight.seat(visit, "Wes").get()) == ["Wes wins."]


@pytest.mark.parametrize("foe", ["DX", "Bruno", "[Bruno] by 3"])
def test_a_foes_name_in_a_players_own_row_hides_nothing(visit, foe):
    fight = Caller.start(visit(), duel(name=foe))
    fight.move("play", action=f"grapple {foe}")
    fight.move("modify", amount=-1, label=f"{foe} has the foe's luck")
    score = fight.seat(visit, "Wes").get()["question"]["score"]
    assert score == fight.get()["question"]["score"]
    assert score["score"] is not None


def test_a_seat_gets_its_actions_without_their_odds(visit):
    actions = Caller.start(visit(), duel()).seat(visit, "Wes").get("/actions")
    assert "punch Bruno" in [each["text"] for each in actions]
    assert not [each for each in actions if each["chance"] is not None or each["harm"]]


def test_what_the_gm_does_to_a_foe_stays_behind_the_screen(visit):
    fight = Caller.start(visit(), duel())
    fight.move("set", who="Bruno", key="st", value="47")
    fight.move("modify", who="Bruno", amount=59, scope="scene")
    fight.move("modify", who="Bruno", amount=83)
    fight.move("modify", who="Wes", amount=61)
    fight.move("modify", amount=67, scope="scene")
    shown = numbers_in(all_that_is_sent(fight.seat(visit, "Wes")))
    assert shown & {"47", "59", "83", "61", "67"} == {"61", "67"}


def test_a_seat_sees_the_numbers_of_its_own_side(visit):
    seat = Caller.start(visit(), "ogre-and-wolf").seat(visit, "Asha")
    assert seat.fighter("Bram")["gauges"]
    assert seat.fighter("Ogre")["details"] is None
