"""The web table's time for one turn of `tavern`, with all the odds shown.

A turn is what the GM's browser asks for when he lets tactics pick an action and the table roll:
the move, which is on the disk before it is acknowledged, and then the whole page, with the board
and the odds of every legal action of the next fighter. The application runs in this process, so
there is no network in the figures.

Run alone: python benchmarks/web.py
"""

import json
import tempfile
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from fastapi.testclient import TestClient

from tussle.files.scenarios import read_scenario
from tussle.table.table import Table
from tussle.web.app import create_app
from tussle.web.context import House
from tussle.web.saved_fights import SavedFights

SEED = 1
EARLY, LATE = 10, 1000
REPEATS = 25


class Sitting:
    """A fight that is played through the routes."""

    def __init__(self, client: TestClient, id: str) -> None:
        self._client = client
        self._page = f"/fights/{id}"
        self.view = client.get(f"/api/v1{self._page}").json()

    def move(self, do: str) -> None:
        move = {"do": do, "revision": self.view["revision"]}
        reply = self._client.post(f"/api/v1{self._page}/moves", json=move)
        self.view = reply.raise_for_status().json()

    def turn(self) -> float:
        """Milliseconds."""
        start = perf_counter()
        self.move("auto")
        self._client.get(self._page).raise_for_status()
        return (perf_counter() - start) * 1000


def fresh_table(seed: int) -> Table:
    table = Table(read_scenario("tavern"), seed)
    table.automate(dice=True, decisions=True)
    return table


def table_at(turn: int) -> Table:
    """A fight with this many turns behind it, standing as it stood at turn EARLY.

    No brawl lasts so long, so the GM puts everyone back as they were whenever one ends. The two
    turns that are compared then differ only in the length of the history.
    """
    table = fresh_table(SEED)
    for _ in range(EARLY):
        table.auto()
    early = table.scene
    for played in range(EARLY + 1, turn + 1):
        table.auto()
        if table.scene.ending or played == turn:
            with table.overruling("puts everyone back") as position:
                position.overrule("", "puts everyone back", early.copy())
    return table


def measure(turns: int = 300) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        client = TestClient(create_app(House(SavedFights(folder))), "http://127.0.0.1")

        def sit_at(table: Table, id: str) -> Sitting:
            table.save(folder / f"{id}.jsonl")
            return Sitting(client, id)

        with client:
            sit_at(fresh_table(0), "warm-up").turn()
            times: list[float] = []
            while len(times) < turns:
                sitting = sit_at(fresh_table(SEED + len(times)), f"fight-{len(times)}")
                while len(times) < turns and not sitting.view["ending"]:
                    times.append(sitting.turn())

            sittings = {turn: sit_at(table_at(turn), f"turn-{turn}") for turn in (EARLY, LATE)}
            repeats: dict[int, list[float]] = {turn: [] for turn in sittings}
            for _ in range(REPEATS):
                for turn, sitting in sittings.items():
                    repeats[turn].append(sitting.turn())
                    sitting.move("undo")

    early, late = median(repeats[EARLY]), median(repeats[LATE])
    return {
        "turns": turns,
        "median_ms": median(times),
        "p95_ms": quantiles(times, n=20)[-1],
        "turn_10_ms": early,
        "turn_1000_ms": late,
        "late_over_early": late / early,
    }


if __name__ == "__main__":
    print(json.dumps({key: round(value, 2) for key, value in measure().items()}, indent=2))
