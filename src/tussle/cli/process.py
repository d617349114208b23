"""Setting up the process, and flushing its standard streams."""

import atexit
import codecs
import errno
import gc
import io
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from tussle.core.errors import FileError


def skip_needless_work() -> None:
    """Turn off Python's and pydantic's needless work, a fifth of a short command's time."""
    # Most objects are made by imports and last to the end, so cycles are seldom worth looking for.
    gc.set_threshold(50_000, 3, 3)
    atexit.register(gc.freeze)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")


def set_up_streams() -> None:
    warnings.formatwarning = lambda message, *_, **__: f"tussle: {message}\n"
    sys.stdin = sys.stdin or io.StringIO()  # a program started with no console has none
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        # A name that the console cannot encode must not stop a fight.
        if isinstance(stream, io.TextIOWrapper) and stream.errors in ("strict", "surrogateescape"):
            stream.reconfigure(errors="replace")
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        # Windows assumes the old code page for a pipe, though most now carry UTF-8.
        codecs.register_error("windows-1252", _as_windows_1252)
        sys.stdin.reconfigure(encoding="utf-8", errors="windows-1252")


@contextmanager
def printing() -> Iterator[None]:
    """Flush the output on leaving, and handle a closed pipe or a full disk."""
    try:
        try:
            yield
        finally:
            for stream in filter(None, (sys.stdout, sys.stderr)):
                stream.flush()
    except OSError as error:
        if not _is_closed_pipe(error) and error.errno != errno.ENOSPC:
            raise
        # Discard the rest, or Python would try to print it on exit, and fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if _is_closed_pipe(error):  # the reader, such as `head`, has stopped
            sys.exit(1)
        raise FileError("The disk is full, so the output is cut short. Make room.") from None


def _is_closed_pipe(error: OSError) -> bool:
    """Whether the error is a closed pipe, which Windows reports as EINVAL with no filename."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None
    return error.errno == errno.EPIPE


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end
