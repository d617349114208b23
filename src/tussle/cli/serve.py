"""`tussle serve`: the web table."""

import sys
import webbrowser
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Annotated

import typer

from tussle.cli.options import DataFolder, Rulings, option, pairs, table_from
from tussle.core.errors import TussleError
from tussle.files.disk import data_folder
from tussle.table.opening import open_table
from tussle.table.saving.journal import is_saved_fight

if TYPE_CHECKING:
    from tussle.web.open_fight import OpenFight
    from tussle.web.saved_fights import SavedFights
    from tussle.web.sharing import Invitation

_USUAL_PORT = "8737, or a free one if that is busy"
_MOST_CODES = 16  # the most QR codes that are printed; the page has them all


def command(
    file: Annotated[
        str | None,
        typer.Argument(metavar="FILE", help="A scenario, a saved fight or an example to open."),
    ] = None,
    port: Annotated[
        int | None,
        option("N", "The port; 0 takes any free one.", usually=_USUAL_PORT, min=0, max=65535),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
    data: DataFolder = None,
    share: Annotated[
        bool, typer.Option("--share", help="Let players on your network join, by link or QR code.")
    ] = False,
    host: Annotated[
        str | None, option("ADDRESS", "With --share: use only this IPv4 address of this machine.")
    ] = None,
    ruling: Rulings = None,
) -> None:
    """Run the web table, and open it in a browser."""
    from tussle.web.context import Services
    from tussle.web.saved_fights import SavedFights
    from tussle.web.server import EVERYWHERE, LOOPBACK, Server, listen, network_address
    from tussle.web.sharing import Sharing
    from tussle.web.tokens import Tokens

    if host and not share:
        raise TussleError("--host would let others in without a link. Add --share, or drop it.")
    if ruling and not file:
        raise TussleError("--ruling changes the fight in a FILE. Name one, or drop it.")
    host, folder = host or (EVERYWHERE if share else LOOPBACK), data or data_folder()
    with listen(host, port) as listener:
        services = Services(SavedFights(folder))
        fight = _open(services.fights, file, ruling) if file else None
        services.featured = fight.id if fight else None
        address = network_address() if host == EVERYWHERE else host
        origin = f"http://{address}:{listener.getsockname()[1]}"
        link = f"{origin}/"
        if share:
            # Later seats get QR codes only on a terminal, since those could fill a pipe.
            announce = partial(_print_seats, codes=sys.stdout.isatty())
            services.sharing = Sharing(Tokens(folder / "links.key"), origin, announce)
            link = services.sharing.link(services.sharing.tokens.gm)

        typer.echo(f"The table is at {link}" + (" (the GM's link: keep it private)" * share))
        typer.echo(f"Fights are saved in {folder}. Press Ctrl-C to stop.")
        if share and address == LOOPBACK:
            typer.echo(
                "These links work on this machine only. For phones, name an address with --host."
            )
        if fight and fight.latest.can_undo:
            typer.echo(f"{fight.latest.title} resumes where it was left.")
        if fight and services.sharing:
            _print_seats(services.sharing.invitations(fight.latest))
        if not no_browser:
            _open_browser(link)
        with suppress(KeyboardInterrupt):
            Server(services).run([listener])


def _open(saved: "SavedFights", file: str, rulings: list[str] | None) -> "OpenFight":
    if not is_saved_fight(Path(file)):
        return saved.carry_on(table_from(file, rulings, saved.folder).scenario)
    if rulings:
        for notice in open_table(file, pairs("--ruling", rulings), resume=True).take_notices():
            typer.echo(notice)
    return saved.adopt(Path(file))


def _open_browser(link: str) -> None:
    """Open the link in a thread, since some browsers do not return until they are closed."""
    Thread(target=webbrowser.open, args=[link], daemon=True).start()


def _print_seats(invitations: list["Invitation"], codes: bool = True) -> None:
    for invitation in invitations:
        typer.echo(f"Seat for {invitation.fighter}: {invitation.link}")
        if codes and len(invitations) <= _MOST_CODES:
            invitation.code.terminal(compact="utf" in sys.stdout.encoding.lower(), border=2)
    sys.stdout.flush()
