"""The parts of the site that are fetched or compiled: Pyodide, libraries, the engine, Tussle."""

import json
import re
import shutil
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scripts.environments import BUILD_FILES, ROOT
from scripts.website.toolchain import CONSTRAINTS, TOOLS, Toolchain

PACKAGE = ROOT / "src" / "tussle"
PACK = Path(__file__).with_name("pack.py")
CROSS_COMPILE = Path(__file__).with_name("cross_compile.py")

PYODIDE = "pyodide@314.0.8"
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
PLATFORM = "pyemscripten_2026_0_wasm32"
# For the terminal, the server and their processes.
NOT_IN_A_BROWSER = {"loky", "prompt-toolkit", "psutil", "rich", "typer", "uvicorn"}
# MarkupSafe, which Jinja needs, has no wheel for that platform, but runs without its extension.
WITHOUT_EXTENSIONS = ("jinja2", "markupsafe")

_IMPORTED = re.compile(r"^\s*from tussle\.([\w.]+) import", re.MULTILINE)


@contextmanager
def _scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def _pack(toolchain: Toolchain, folder: Path, archive: Path, docstrings: bool = False) -> None:
    arguments = [*([] if docstrings else ["-OO"]), PACK, folder, archive]
    toolchain.run(f"Packing {archive.name}", "python", *arguments, folder=folder)


def pyodide(toolchain: Toolchain) -> Path:
    def fetch(folder: Path) -> None:
        with _scratch() as scratch:
            arguments = ["install", "--prefix", ".", "--ignore-scripts", PYODIDE]
            toolchain.run("Fetching Pyodide", "npm", *arguments, folder=scratch)
            package = scratch / "node_modules" / "pyodide"
            for name in PYODIDE_FILES:
                shutil.copyfile(package / name, folder / name)
            shutil.unpack_archive(package / "python_stdlib.zip", scratch / "stdlib")
            _pack(toolchain, scratch / "stdlib", folder / "python_stdlib.zip")

    return toolchain.cached("pyodide", [PYODIDE, PACK, *TOOLS], fetch)


def libraries(toolchain: Toolchain) -> Path:
    """A folder with libraries.zip and, in `compiled`, what cannot be imported from an archive."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    names = {re.split(r"[^\w-]", line)[0] for line in project["dependencies"]}
    wanted = sorted(names - NOT_IN_A_BROWSER - {*WITHOUT_EXTENSIONS})

    def fetch(folder: Path) -> None:
        with _scratch() as target:
            pip = ["python", "-m", "pip", "install", "--no-compile", "--only-binary=:all:"]
            install = ["Fetching libraries", *pip, "-c", str(CONSTRAINTS), "--target", str(target)]
            toolchain.run(*install, "--no-deps", *WITHOUT_EXTENSIONS, folder=folder)
            for extension in [*target.rglob("*.so")]:
                extension.unlink()
            toolchain.run(*install, "--platform", PLATFORM, *wanted, folder=folder)
            shutil.rmtree(target / "bin", ignore_errors=True)
            for name in {path.relative_to(target).parts[0] for path in target.rglob("*.so")}:
                shutil.move(target / name, folder / "compiled" / name)
            _pack(toolchain, target, folder / "libraries.zip")

    return toolchain.cached("libraries", [*wanted, PLATFORM, CONSTRAINTS, PACK, *TOOLS], fetch)


def engine(toolchain: Toolchain) -> Path:
    def compile_copy(folder: Path) -> None:
        with _scratch() as copy:
            shutil.copytree(PACKAGE, copy / "src" / "tussle")
            for name in BUILD_FILES:
                shutil.copyfile(ROOT / name, copy / name)
            title = "Compiling the engine, which takes a few minutes"
            toolchain.run(title, "python", CROSS_COMPILE, folder, folder=copy)

    recipe = [ROOT / "setup.py", CROSS_COMPILE, CONSTRAINTS, *TOOLS]
    return toolchain.cached("engine", [*recipe, *_what_the_compiler_reads()], compile_copy)


def _what_the_compiler_reads() -> list[Path]:
    """The core, the engines, and all that they import. Other edits need no new compile."""
    found = {*PACKAGE.glob("core/**/*.py"), *PACKAGE.glob("*/engine/**/*.py")}
    unread = [*found]
    while unread:
        for module in _IMPORTED.findall(unread.pop().read_text("utf-8")):
            path = PACKAGE.joinpath(*module.split("."))
            files = [path.with_suffix(".py")] if not path.is_dir() else path.glob("*.py")
            new = {file for file in files if file.exists()} - found
            found |= new
            unread += new
    return sorted(found)


def pack_tussle(toolchain: Toolchain, archive: Path) -> None:
    """Tussle's Python, templates and data, with every compiled module that the table needs."""
    with _scratch() as folder:
        left_out = shutil.ignore_patterns("cli", "shell", "*.js", "*.ts", "*.so", "__pycache__")
        shutil.copytree(PACKAGE, folder / "tussle", ignore=left_out)
        shutil.copytree(engine(toolchain), folder / "engine")
        shutil.copytree(libraries(toolchain) / "compiled", folder, dirs_exist_ok=True)
        for module in json.loads((folder / "engine" / "modules.json").read_bytes()):
            folder.joinpath(*module.split(".")).with_suffix(".py").unlink(missing_ok=True)
        _pack(toolchain, folder, archive, docstrings=True)  # which describe the routes
