"""A tiny checkout with a real environment. Only pip is a stand-in, since it takes minutes."""

import os
import shutil
import subprocess
import venv
from pathlib import Path

import pytest

from scripts import environments
from scripts.environments import BUILD_FILES, Environment


class Installer:
    """Leaves what each step would leave, and can be stopped just before a step ends."""

    def __init__(self, environment):
        self.environment = environment
        self.steps = []
        self.stop_in = None
        self.has_compiler = True

    def __call__(self, title, command, log, folder, **variables):
        step = "make" if "venv" in command else "compile" if "--target" in command else "install"
        self.steps.append(step)
        log.write_text("" if self.has_compiler else "There is no working C compiler.")
        getattr(self, step)(command, folder)
        if step == self.stop_in:
            self.stop_in = None
            raise KeyboardInterrupt
        if step == "make":
            (self.record("pip") / "INSTALLER").touch()

    def record(self, package):
        record = self.packages / f"{package}-1.0.dist-info"
        record.mkdir(exist_ok=True)
        return record

    def make(self, command, folder):
        venv.create(self.environment.folder, clear=True, symlinks=os.name != "nt")
        ask = [self.environment.python, "-c", "import sysconfig as s; print(s.get_path('purelib'))"]
        self.packages = Path(subprocess.check_output(ask, text=True).strip())

    def install(self, command, folder):
        (self.packages / "__editable__.tussle.pth").write_text(str(folder / "src"))

    def compile(self, command, folder):
        package = Path(command[command.index("--target") + 1], "tussle")
        shutil.copytree(folder / "src" / "tussle", package)
        if self.has_compiler:
            (package / "compiled__mypyc.so").touch()


@pytest.fixture
def environment(tmp_path, monkeypatch):
    for variable in ("PYTHONPATH", "TUSSLE_PURE"):
        monkeypatch.delenv(variable, raising=False)
    root = tmp_path / "my games"
    package = root / "src" / "tussle"
    package.mkdir(parents=True)
    for name in (*BUILD_FILES, "constraints.txt"):
        (root / name).touch()
    (package / "__init__.py").touch()
    (package / "__main__.py").write_text(
        "import pathlib, sys\n"
        "built = pathlib.Path(__file__).with_name('compiled__mypyc.so').exists()\n"
        "print('compiled' if built else 'pure')\n"
        "sys.exit(2 if 'bad' in sys.argv else 0)\n"
    )
    return Environment(".venv", root)


@pytest.fixture(autouse=True)
def installer(environment, monkeypatch):
    installer = Installer(environment)
    monkeypatch.setattr(environments, "run_step", installer)
    return installer
