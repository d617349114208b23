import errno

import pytest

from tussle.cli import process


def test_on_windows_a_closed_pipe_ends_quietly_and_a_bad_path_does_not(monkeypatch, tmp_path):
    with (tmp_path / "out").open("w") as out, monkeypatch.context() as patch:
        patch.setattr("sys.stdout", out)
        patch.setattr("sys.platform", "win32")
        with pytest.raises(SystemExit), process.printing():
            raise OSError(errno.EINVAL, "Invalid argument")
        with pytest.raises(OSError, match="a<b"), process.printing():
            raise OSError(errno.EINVAL, "Invalid argument", "a<b")
