"""Zips a folder, with its Python as bytecode: python [-OO] pack.py FOLDER ARCHIVE

The site's own Python runs this, since Pyodide reads only the bytecode of that version. A browser
would otherwise compile every module again at each start. With -OO the docstrings are left out.
"""

import py_compile
import re
import sys
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# What Tussle never imports, and what only a compiler or an installer reads.
UNNEEDED = re.compile(
    r"(_pyrepl|unittest)/.*|(pdb|doctest)\.py|.*/(__pycache__|tests)/.*|.*(\.(pyi|c)|/RECORD)"
)
READS_ITS_SOURCE = re.compile(r"anyio/.*__init__\.py")  # to learn what it may import later


def bytecode(source: Path, name: str) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        compiled = Path(scratch, "module.pyc")
        undated = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(str(source), str(compiled), name, True, invalidation_mode=undated)
        return compiled.read_bytes()


def pack(folder: Path, target: Path) -> None:
    """No date goes in, so the same files always make the same archive."""
    with ZipFile(target, "w") as archive:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder).as_posix() + ("/" if path.is_dir() else "")
            if UNNEEDED.fullmatch(name):
                continue
            if path.suffix == ".py":
                archive.writestr(ZipInfo(f"{name}c"), bytecode(path, name), ZIP_DEFLATED, 9)
            if path.is_dir():
                archive.writestr(ZipInfo(name), b"")
            elif path.suffix != ".py" or READS_ITS_SOURCE.fullmatch(name):
                archive.writestr(ZipInfo(name), path.read_bytes(), ZIP_DEFLATED, 9)


if __name__ == "__main__":
    pack(*map(Path, sys.argv[1:]))
