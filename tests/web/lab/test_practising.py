"""The Lab page and the sides' practice, which belongs in the lab's own process."""

import pickle
from threading import Event

import pytest

from tests.forms import form
from tests.web.fights import Caller, duel
from tests.web.lab.test_lab import ask
from tussle.lab.fights import practice
from tussle.lab.workers import tasks
from tussle.lab.workers.progress import Monitor, checkpoint
from tussle.table.table import Table
from tussle.web.lab.playback import playback
from tussle.web.lab.requests import SimulateRequest

pytestmark = pytest.mark.usefixtures("practised")


def go_all_out(fight):
    checkpoint()
    return {"strangers": 1}


def refuse(fight):
    pytest.fail("The server practised.")


def test_a_job_says_that_it_is_practising_until_the_fights_begin(monkeypatch):
    monkeypatch.setattr(practice, "_practised", go_all_out)
    monkeypatch.setattr(tasks, "REPORT_EVERY", -1)
    asked, table, reports = SimulateRequest(ask="simulate", fights=1), Table(form(duel())), []
    tasks.run_reporting(lambda monitor: asked.answer(table, monitor), reports.append, Event())
    assert [(each.practising, each.progress) for each in reports[:2]] == [(True, 0), (False, 1)]


def test_watch_replays_the_counted_fights_without_practising_again(monkeypatch):
    monkeypatch.setattr(practice, "_practised", go_all_out)
    found = SimulateRequest(ask="simulate", fights=8).answer(Table(form(duel())), Monitor())
    monkeypatch.setattr(practice, "_practised", refuse)
    run = pickle.loads(pickle.dumps(found.run))
    ends = [playback(run, number).turns[-1].scene for number in range(8)]
    assert sum(end.winner == "strangers" for end in ends) == found.result.wins["strangers"]
    assert {end.lessons for end in ends} == {(1, 0)}


def test_the_server_does_not_practise_to_list_dials_or_to_check_a_request(client, monkeypatch):
    monkeypatch.setattr(practice, "_practised", refuse)
    fight = Caller.start(client, duel())
    assert client.post(f"{fight.page}/lab/dials", json={}).status_code == 200
    assert ask(fight, ask="compare", vary=["Wes.st=+1"], fights=1).status_code == 202
