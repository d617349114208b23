"""Compiles the hot modules with mypyc. Where that cannot be done, the pure build is installed."""

import os
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

PACKAGE = Path("src", "tussle")
HOT = [
    "core/asking.py",
    "core/branches.py",
    "core/dice.py",
    "core/exact.py",
    "core/game.py",
    "core/referee.py",
    "core/scores.py",
    "core/seeded.py",
    "*/engine/**/*.py",
]
# An editable install stays pure, because a stale extension would silently hide edits.
BUILDS = {"bdist_wheel", "build", "build_ext", "install"}
NOT_COMPILED = "Tussle was not compiled, and will run as pure Python."


class AllOrNothing(build_ext):
    """The modules share one library, so half a build is worse than none."""

    def run(self) -> None:
        try:
            super().run()
        except Exception as error:
            print(NOT_COMPILED, error)
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []


def extensions() -> list[Extension]:
    if os.environ.get("TUSSLE_PURE") == "1" or not BUILDS.intersection(sys.argv):
        return []
    from mypyc.build import mypycify

    paths = sorted(path for pattern in HOT for path in PACKAGE.glob(pattern))
    sources = [str(path) for path in paths if path.name != "__init__.py"]
    # The public API imports everything, so the compiler is shown an empty module in its place.
    shadow = ["--shadow-file", str(PACKAGE / "__init__.py"), str(PACKAGE / "core" / "__init__.py")]
    try:
        compiled = mypycify(
            [*shadow, "--follow-imports=silent", *sources],
            opt_level="3",
            debug_level="0",
            group_name="tussle.compiled",
        )
    except SystemExit:  # how mypyc gives up, as it may on a Python newer than itself
        print(NOT_COMPILED)
        return []
    if sys.platform != "win32":
        for extension in compiled:
            # Lets the C compiler inline one rule into another.
            extension.extra_compile_args = [*extension.extra_compile_args, "-fvisibility=hidden"]
    return compiled


setup(ext_modules=extensions(), cmdclass={"build_ext": AllOrNothing})
