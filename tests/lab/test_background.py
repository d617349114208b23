import os
import time
from contextlib import closing

import psutil
import pytest

from tussle.core.errors import TussleError
from tussle.lab.workers import background, pools
from tussle.lab.workers.background import Background
from tussle.lab.workers.tasks import TaskRunningError


@pytest.fixture(scope="module")
def process():
    process = Background()
    yield process
    process.close()


def until_stopped():
    def work(monitor):
        while not monitor.cancelled:
            monitor.report(1, 4)
            time.sleep(0.01)
        return "so far"

    return work


def test_work_reports_its_progress_and_gives_what_it_has_when_stopped(process):
    task = process.start(until_stopped(), longest=600)
    with pytest.raises(TaskRunningError):
        process.start(until_stopped(), longest=600)
    while not task.status.progress:
        time.sleep(0.01)
    task.stop.set()
    assert (task.status.progress, task.result.result()) == (0.25, "so far")


def test_work_is_stopped_at_its_time_limit(process):
    assert process.start(until_stopped(), longest=0).result.result() == "so far"


def test_a_refusal_arrives_in_its_own_words(process):
    def refuse(monitor):
        raise TussleError("Name a foe.")

    assert str(process.start(refuse, longest=600).result.exception()) == "Name a foe."


def test_a_process_that_will_not_stop_is_replaced(process, monkeypatch):
    first = process.start(lambda _: os.getpid(), longest=600).result.result()
    monkeypatch.setattr("tussle.lab.workers.tasks.GRACE", 0)
    deaf = process.start(lambda _: time.sleep(600), longest=0)
    assert "Ask again" in str(deaf.result.exception())
    assert process.start(lambda _: os.getpid(), 600).result.result() not in (first, os.getpid())


def test_an_idle_process_is_kept_for_a_while_and_then_leaves(monkeypatch):
    monkeypatch.setattr(pools, "TIMEOUT", 3)  # after which it would leave by itself
    monkeypatch.setattr(background, "TIMEOUT", 0.3)
    monkeypatch.setattr(background, "KEPT_FOR", 3)
    with closing(Background()) as process:
        worker = psutil.Process(process.start(lambda _: os.getpid(), 600).result.result())
        answered = time.monotonic()
        while worker.is_running():
            time.sleep(0.05)
            assert time.monotonic() - answered < 600
        assert time.monotonic() - answered > 4
        assert process.start(lambda _: os.getpid(), 600).result.result() != worker.pid
