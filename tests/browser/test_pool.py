"""The browser's pool, with helpers that work in this process whenever the lab's worker waits."""

import pickle
from contextvars import copy_context

import pytest

import tussle
from tests.browser.test_storing import Body
from tussle.browser import pool
from tussle.lab.workers import machines


class Helpers:
    size, box_count, start_up = 1, 2, 1.0

    def __init__(self, started=False):
        self.started, self.boxes, self.answered = started, {}, 0

    def start(self):
        self.started = True

    def offer(self, box, batch):
        return self.started and box not in self.boxes and bool(self.boxes.setdefault(box, batch))

    def collect(self, box):
        if box in self.boxes:
            batch = Body(self.boxes.pop(box))
            answer = copy_context().run(pool.run_batch, batch, self)
            self.answered += 1
            return Body(answer)
        return None

    def withdraw(self, box):
        del self.boxes[box]

    def wait(self, seconds):
        pass

    def is_withdrawn(self):
        return False

    is_stopped = is_withdrawn


@pytest.mark.parametrize(
    ("shares", "has_pool", "started"),
    [
        ([0.01, 0.1], True, True),  # ten seconds are left, at this pace
        ([0.01, 0.5], True, False),  # the first fights were slow, but one second is left
        ([0.001], True, False),
        ([0.01, 0.1], False, False),  # such as solving, which cannot be shared out
    ],
)
def test_helpers_are_started_only_for_a_long_run(monkeypatch, shares, has_pool, started):
    monkeypatch.setattr(pool, "monotonic", iter(range(10)).__next__)
    machine = pool.BrowserMachine(helpers := Helpers())
    if has_pool:
        machine.pool(2)
    for share in shares:
        machine.note_progress(share)
    assert helpers.started == started


def test_the_labs_worker_runs_the_batches_that_no_helper_has_room_for():
    workers = pool.HelperPool(Helpers())
    powers, failing = workers.submit(pow, 2, 5), workers.submit(pickle.loads, b"")
    assert not powers.done()
    assert powers.result() == 32
    with pytest.raises(EOFError):
        failing.result()


def test_a_run_with_helpers_gives_the_results_of_one_without(monkeypatch):
    monkeypatch.setattr("tussle.lab.workers.batches.WORTH_A_SPAWN", 0)
    monkeypatch.setattr("tussle.lab.workers.batches.LOCAL_BATCH", 0)
    fight, context = tussle.load("ogre-and-wolf"), copy_context()
    context.run(machines.lent.set, pool.BrowserMachine(helpers := Helpers(started=True)))
    shared = context.run(tussle.simulate, fight, 60)
    alone = tussle.simulate(fight, 60, jobs=1)
    assert helpers.answered > 1
    assert (shared.wins, shared.turns) == (alone.wins, alone.turns)
