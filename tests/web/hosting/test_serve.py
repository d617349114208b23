import asyncio
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from unittest.mock import MagicMock

import pytest

from tests.repeatable.taming import AGES
from tests.web.fights import Caller, duel
from tussle.table.opening import open_table
from tussle.web import server
from tussle.web.context import Services
from tussle.web.saved_fights import SavedFights


def front_page(served):
    return served.client.get("").text


def only_fight(served):
    [fight] = served.api.get("fights").json()
    return served.api.get(f"fights/{fight['id']}").json()


def test_with_a_file_the_front_page_is_that_fight_drawn_on_the_server(serve):
    served = serve("bar-brawl")
    page = front_page(served)
    assert 'class="hexmap"' in page
    assert all(each["name"] in page for each in only_fight(served)["fighters"])


def test_a_saved_fight_is_played_where_it_lies(serve, tmp_path):
    path = tmp_path / "last week.jsonl"
    open_table("ogre-and-wolf").save(path)
    served = serve(path)
    fight = only_fight(served)
    move = {"do": "play", "action": "attack Asha", "revision": fight["revision"]}
    served.api.post(f"fights/{fight['id']}/moves", json=move).raise_for_status()
    assert open_table(path).unfinished.title == "attack Asha"


def test_sharing_prints_each_seat_and_the_links_outlive_a_restart(serve, port):
    first = serve("ogre-and-wolf", share=True, port=port)
    seats = first.api.get(f"fights/{only_fight(first)['id']}/seats").json()
    printed = first.kill()
    assert len({first.link, *(seat["link"] for seat in seats)}) == 5
    assert all(f"Seat for {seat['fighter']}: {seat['link']}" in printed for seat in seats)

    again = serve("ogre-and-wolf", share=True, port=port)
    assert "You play <b>Asha</b>" in again.client.get(seats[0]["link"]).text


def test_a_busy_port_is_one_clear_error(run, fights_folder):
    with socket.create_server((server.LOOPBACK, 0)) as busy:
        ran = run("serve", "tavern", "--no-browser", "--port", busy.getsockname()[1])
    assert ran.code == 2
    assert "--port 0" in ran.err
    assert not fights_folder.exists()


def test_replies_are_not_held_back_to_fill_a_packet():
    with (
        server.listen(server.LOOPBACK, 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as connection,
    ):
        assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.fixture
def sockets(monkeypatch):
    """Stands in for the `socket` module, so that nothing is bound and nothing is connected."""
    module = MagicMock()
    module.socket.return_value.__enter__.return_value = module.made
    module.create_server.return_value.__enter__.return_value = module.made
    module.made.getsockname.return_value = ("192.168.1.20", 8737)
    monkeypatch.setattr(server, "socket", module)
    monkeypatch.setattr(server.Server, "run", lambda self, sockets: None)
    return module


def test_only_a_shared_table_listens_beyond_loopback(run, sockets):
    run("serve", "--no-browser")
    printed = run("serve", "bar-brawl", "--no-browser", "--share").out
    hosts = [call.args[0][0] for call in sockets.create_server.call_args_list]
    assert hosts == ["127.0.0.1", "0.0.0.0"]
    assert "Seat for Wes: http://192.168.1.20:8737/k/" in printed


def test_a_shared_table_on_no_network_says_that_phones_cannot_join(run, sockets):
    sockets.made.connect.side_effect = OSError
    assert "this machine only" in run("serve", "--no-browser", "--share").out


def test_when_the_usual_port_is_busy_another_is_found(monkeypatch):
    with socket.create_server((server.LOOPBACK, 0)) as busy:
        monkeypatch.setattr(server, "USUAL_PORT", busy.getsockname()[1])
        with closing(server.listen(server.LOOPBACK, None)) as listener:
            assert listener.getsockname()[1] != server.USUAL_PORT


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        (["tavren"], "tavern"),
        (["--host", "127.0.0.1"], "--share"),
        (["--share", "--host", "my laptop"], "Write it like"),
        (["--ruling", "weight_cap=4"], "FILE"),
        (["--data", __file__], "--data"),
    ],
)
def test_bad_arguments_name_their_cure(run, arguments, cure):
    ran = run("serve", "--no-browser", "--port", 0, *arguments)
    assert ran.code == 2
    assert cure in ran.err


@pytest.mark.parametrize(("flags", "opens"), [([], True), (["--no-browser"], False)])
def test_the_browser_is_opened_at_the_printed_address(run, monkeypatch, flags, opens):
    opened = []
    monkeypatch.setattr("tussle.cli.serve._open_browser", opened.append)
    monkeypatch.setattr(server.Server, "run", lambda self, sockets: None)
    address = run("serve", "--port", 0, *flags).out.splitlines()[0].split()[-1]
    assert address.startswith("http://127.0.0.1:")
    assert opened == [address] * opens


ENDLESS_MOVES = """
from tussle.cli import main
from tussle.table.table import Table

def for_ever(table):
    print("Stuck", flush=True)
    while True:
        sum(range(1000))

Table.auto = for_ever
main()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there")
def test_a_move_that_never_ends_holds_up_no_other_fight_and_does_not_outlast_ctrl_c(serve):
    served = serve(program=["-c", ENDLESS_MOVES])
    stuck, other = (Caller.start(served.client, duel()) for _ in range(2))
    with ThreadPoolExecutor(1) as pool:
        pool.submit(stuck.attempt, "auto")
        while "Stuck\n" not in served.printed:
            stuck.get()
        assert other.move("play", action="punch Bruno")["question"]
        served.process.send_signal(signal.SIGINT)
        assert served.process.wait(timeout=AGES) == 0


def test_the_loop_is_a_selector_whatever_the_platform_prefers(monkeypatch, fights_folder):
    async def note_loop(self, sockets):
        loops.append(asyncio.get_running_loop())

    loops = []
    monkeypatch.setattr(server.Server, "serve", note_loop)
    monkeypatch.setattr(asyncio.events, "new_event_loop", None)
    server.Server(Services(SavedFights(fights_folder))).run()
    assert isinstance(*loops, asyncio.SelectorEventLoop)
