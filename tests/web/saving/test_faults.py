"""Kills, a full disk and nonsense. TUSSLE_KILLS=200 and TUSSLE_FUZZ=2000 make a long run of it."""

import errno
import json
import os
import random
import tempfile
from contextlib import suppress
from pathlib import Path
from threading import Timer

import httpx
import pytest
from fastapi.testclient import TestClient
from hypothesis import example, given
from hypothesis import strategies as st

from tests.fuzzing import fuzzed
from tests.web.fights import Caller, ambush, duel
from tussle.table.table import Table
from tussle.web.app import create_app
from tussle.web.context import Services
from tussle.web.saved_fights import SavedFights

KILLS = int(os.environ.get("TUSSLE_KILLS", "3"))


def play_until_killed(served, id, delay):
    """The last view that the server acknowledged."""
    view = served.api.get(f"fights/{id}").json()
    killer = Timer(delay, served.process.kill)
    killer.start()
    with suppress(httpx.TransportError):
        while True:
            move = {"do": "undo" if view["ending"] else "auto", "revision": view["revision"]}
            view = served.api.post(f"fights/{id}/moves", json=move).raise_for_status().json()
    killer.join()
    served.process.wait()
    return view


def test_killing_the_server_at_any_moment_loses_no_acknowledged_answer(serve):
    moments = random.Random(1)
    served = serve("tavern")
    for _ in range(KILLS):
        id = served.api.get("fights").json()[0]["id"]
        acknowledged = play_until_killed(served, id, moments.uniform(0, 0.3))
        served = serve("tavern")
        resumed = served.api.get(f"fights/{id}").raise_for_status().json()
        # One more answer may have reached the disk, with the kill coming before its reply.
        assert resumed["revision"] - acknowledged["revision"] in (0, 1)
        if resumed["revision"] == acknowledged["revision"]:
            assert resumed | {"notices": []} == acknowledged | {"notices": []}


@pytest.fixture
def fill_disk(monkeypatch):
    def no_room(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    return lambda: monkeypatch.setattr(os, "fsync", no_room)


def test_on_a_full_disk_an_answer_is_refused_and_can_be_given_again(
    client, fights_folder, fill_disk, monkeypatch
):
    fight = Caller.start(client, ambush())
    before = fight.move("play", action="attack Asha")
    file = fights_folder / f"{fight.id}.jsonl"
    saved = file.read_bytes()
    fill_disk()
    assert os.strerror(errno.ENOSPC) in fight.attempt("auto").json()["detail"]
    assert (fight.get(), file.read_bytes()) == (before, saved)
    monkeypatch.undo()
    assert fight.move("auto")["revision"] == Table.resume(file).revision == before["revision"] + 1


def test_on_a_full_disk_no_half_of_a_new_fight_is_left(client, fill_disk):
    fight = Caller.start(client, ambush())
    saved = client.get(f"{fight.path}/file").content
    fill_disk()
    for response in (
        client.post("api/v1/fights", json={"again": fight.id}),
        client.post("api/v1/imports", files={"file": ("copy.jsonl", saved)}),
    ):
        assert os.strerror(errno.ENOSPC) in response.json()["detail"]
    assert len(client.get("api/v1/fights").json()) == 1


def test_a_damaged_file_spoils_only_its_own_fight(client, fights_folder):
    fight = Caller.start(client, ambush())
    (fights_folder / "junk.jsonl").write_bytes(b"\xff\x00junk")
    faults = {each["id"]: each["fault"] for each in client.get("api/v1/fights").json()}
    assert not faults[fight.id]
    assert faults["junk"] == client.get("api/v1/fights/junk").json()["detail"]


NAMES = ["Wes", "Bruno", "Asha", "Ogre"]
KEYS = ["hp", "st", "at", "posture", "skills.judo", "agility", "name", "side", "count", "wields"]
PHRASES = ["punch Bruno", "pin Bruno", "attack Asha", "weight_cap", "yes", "9", "1,0", "\ud800"]
KNOWN = st.sampled_from(NAMES + KEYS + PHRASES)
WORDS = KNOWN | st.text(max_size=12)
NUMBERS = st.integers(-3, 20) | st.integers()
JUNK = st.recursive(
    st.none() | st.booleans() | NUMBERS | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)
TABLES = st.dictionaries(KNOWN, JUNK, max_size=2)


def move(do, **fields):
    return st.fixed_dictionaries({"do": st.just(do), **fields})


MOVES = st.one_of(
    *map(move, ("auto", "cancel", "undo", "redo")),
    move("play", action=WORDS, force=st.booleans()),
    move("answer", answer=JUNK),
    move("modify", amount=NUMBERS, label=WORDS, who=st.none() | WORDS),
    move("modify", amount=NUMBERS, scope=st.just("scene"), kinds=st.lists(WORDS, max_size=1)),
    move("lift", position=NUMBERS),
    move("set", who=st.sampled_from(NAMES), key=WORDS, value=WORDS | NUMBERS.map(str)),
    move("turn", who=WORDS),
    move("remove", who=WORDS),
    move("rule", rulings=TABLES),
    move("add", fighter=st.builds(lambda name, more: {"name": name} | more, WORDS, TABLES)),
    move("automate", who=KNOWN, dice=st.booleans(), decisions=st.booleans()),
    TABLES,
)


@pytest.fixture(scope="module")
def victim():
    with (
        tempfile.TemporaryDirectory() as folder,
        TestClient(create_app(Services(SavedFights(Path(folder)))), "http://127.0.0.1") as client,
    ):
        yield client


def post(client, path, body):
    """Whatever is sent, the reply is a result or a refusal in words."""
    response = client.post(
        path, content=json.dumps(body), headers={"content-type": "application/json"}
    )
    assert response.is_success or (response.is_client_error and response.json()["detail"])
    return response


@fuzzed(20)
@example(scenario=duel(), moves=[{"do": "add", "fighter": {"name": "\x1f"}}])
@given(scenario=st.sampled_from([duel(), ambush()]), moves=st.lists(MOVES, min_size=3, max_size=8))
def test_no_run_of_moves_breaks_a_fight_and_a_refused_one_changes_nothing(victim, scenario, moves):
    fight = Caller.start(victim, scenario)
    view = fight.get()
    for each in moves:
        if not post(
            victim, f"{fight.path}/moves", each | {"revision": view["revision"]}
        ).is_success:
            assert fight.get() == view
        view = fight.get()
    assert victim.get(fight.page).status_code == victim.get(f"{fight.path}/log").status_code == 200
    assert fight.on_disk(victim.app.state.services.fights.folder).revision == view["revision"]


@fuzzed(20)
@given(
    scenario=st.builds(lambda make, more: make(**more), st.sampled_from([duel, ambush]), TABLES)
    | JUNK
)
def test_any_scenario_gives_a_fight_or_a_refusal(victim, scenario):
    post(victim, "api/v1/scenarios", scenario)
    post(victim, "build/preview", scenario)
    started = post(victim, "api/v1/fights", {"scenario": scenario})
    if started.is_success:
        assert victim.get(f"fights/{started.json()['id']}").status_code == 200


@fuzzed(20)
@given(content=st.binary(max_size=200), words=st.text(max_size=20))
def test_any_bytes_and_any_query_get_a_reply(victim, content, words):
    fight = Caller.start(victim, duel())
    replies = [
        victim.post("api/v1/imports", files={"file": (words, content)}),
        victim.post("api/v1/imports", content=content),
        victim.post(f"{fight.path}/moves", content=content),
        victim.get(f"{fight.path}/actions", params={"like": words}),
        victim.get(f"{fight.page}/fighter", params={"name": words}),
        victim.get("rules", params={"ruleset": words, "topic": words}),
    ]
    assert all(reply.status_code < 500 for reply in replies)
