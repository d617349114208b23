"""Compiles the hot modules with mypyc. Where that cannot be done, the pure build is installed."""

import os
import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext

PACKAGE = Path("src", "tussle")
HOT = [
    "core/referees/asking.py",
    "core/branches.py",
    "core/dice.py",
    "core/referees/exact.py",
    "core/game.py",
    "core/happenings.py",
    "core/plumbing/int_map.py",
    "core/plans.py",
    "core/referee.py",
    "core/scores.py",
    "core/referees/seeded.py",
    "*/engine/**/*.py",
]
# Fetched only where there is a C compiler to use them with.
MYPYC = ["mypy>=2.5,<2.6", "pydantic>=2.10"]
# An editable install stays pure, because a stale extension would silently hide edits.
BUILDS = {"bdist_wheel", "build", "build_ext", "install"}
# One C file compiles slowly, on one core; a file for each module spends its time on headers.
BATCHES = 6
# Half of the C runs once, at import, or only passes on calls from Python. It is not optimised.
GLUE = re.compile(
    r"^(?=\w.*(__top_level__\(void\) \{|CPyPy_.* \{|void \*closure\))$)", re.MULTILINE
)
DEALLOCATOR = re.compile(r"^\w+_dealloc\(.*\)\n\{\n(?:.+\n)+?\}$", re.MULTILINE)
TRASHCAN = re.compile(r" *CPy_TRASHCAN_.*\n")
UNOPTIMISED = """
#if defined(__clang__)
#define UNOPTIMISED __attribute__((optnone))
#elif defined(__GNUC__)
#define UNOPTIMISED __attribute__((optimize("O0")))
#else
#define UNOPTIMISED
#endif
"""
# A constant is unset only if imports go in a circle, and the pure build shows that fault at once.
UNSET_CONSTANT = re.compile(r'PyErr_SetString\(PyExc_NameError, "value for final name .*')
IS_SMALL_INT = re.compile(r"( & 1;\n +\w+ = )(\w+ == 0);")
HINTS = """
#include "CPy.h"
#ifdef __GNUC__
/* Errors, huge integers and freeing an object are kept out of the way of the common path. */
#define RARE(function) extern __typeof__(function) function __attribute__((cold));
RARE(CPy_AddTraceback) RARE(CPy_TypeError) RARE(CPy_TypeErrorTraceback) RARE(CPy_AttributeError)
RARE(PyErr_SetString) RARE(PyErr_Occurred) RARE(_Py_Dealloc)
RARE(CPyTagged_IncRef) RARE(CPyTagged_DecRef) RARE(CPyTagged_IsEq_) RARE(CPyTagged_IsLt_)
RARE(CPyTagged_Add_) RARE(CPyTagged_Subtract_) RARE(CPyTagged_Multiply_) RARE(CPyTagged_Negate_)
RARE(CPyTagged_FloorDivide_) RARE(CPyTagged_Remainder_) RARE(CPyTagged_BitwiseLongOp_)
RARE(CPyTagged_Invert_) RARE(CPyTagged_Rshift_) RARE(CPyTagged_Lshift_) RARE(CPyTagged_FromInt64)

/* An object in use has a reference already, so dropping a new one at once cannot free it. */
#undef CPy_INCREF
#define CPy_INCREF(p) do { if (Py_REFCNT(p) <= 0) CPy_Unreachable(); Py_INCREF(p); } while (0)

/* mypyc's own product treats every negative number as huge. */
static inline CPyTagged multiply(CPyTagged left, CPyTagged right) {
    Py_ssize_t product;
    if (CPyTagged_CheckLong(left | right)
        || __builtin_mul_overflow((Py_ssize_t)left, CPyTagged_ShortAsSsize_t(right), &product))
        return CPyTagged_Multiply_(left, right);
    return product;
}
#define CPyTagged_Multiply multiply
#endif
"""
GCC_FLAGS = ["-Wno-all", "-w", "-fno-plt"]
# Inlining across files saves an eighth of a fight's time. Only GCC accepts all of these.
WHOLE_PROGRAM = [
    "-flto=auto",
    "-flto-partition=balanced",
    "--param=max-inline-insns-auto=60",  # checks for errors make a short function look long
    "-fno-reorder-blocks-and-partition",  # it takes some common paths for rare ones
    "-fno-tree-partial-pre",  # it works out every result of a run of tests on bits in advance
]
NOT_COMPILED = "Tussle was not compiled, and will run as pure Python."


class Build(build_ext):
    """Uses every core. The modules share one library, so it builds all of them or none."""

    def run(self) -> None:
        self.parallel = os.cpu_count()
        try:
            super().run()
        except Exception as error:
            print(NOT_COMPILED, error)
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []

    def build_extensions(self) -> None:
        # Setuptools runs extensions side by side, but the files of each one in turn.
        compile_in_turn = self.compiler.compile

        def compile_together(sources: list[str], **options: object) -> list[str]:
            objects = pool.map(lambda source: compile_in_turn([source], **options), sources)
            return [path for [path] in objects]

        if self.extensions and self.compiler.compiler_type == "unix":
            if trial_fault(WHOLE_PROGRAM) is None:
                library = self.extensions[0]
                library.extra_compile_args += WHOLE_PROGRAM
                library.extra_link_args += WHOLE_PROGRAM
        if self.compiler.compiler_type == "msvc" and not self.compiler.initialized:
            self.compiler.initialize()  # or the threads would race to do it
        self.compiler.compile = compile_together
        with ThreadPoolExecutor(self.parallel) as pool:
            super().build_extensions()


def trial_fault(flags: list[str]) -> Exception | None:
    """What goes wrong, if anything, in building a tiny C extension with these flags."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "trial.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_trial(void) { return 0; }\n")
        tiny = Extension("trial", [str(source)], extra_compile_args=flags, extra_link_args=flags)
        trial = build_ext(Distribution({"ext_modules": [tiny]}))
        trial.build_lib = trial.build_temp = scratch
        try:
            trial.ensure_finalized()
            trial.run()
        except Exception as error:
            return error
    return None


def can_compile() -> bool:
    """Whether a C extension can be built here. That takes a compiler, and Python's headers."""
    if os.environ.get("TUSSLE_PURE") == "1":
        return False
    if fault := trial_fault([]):
        print(NOT_COMPILED, "There is no working C compiler.", fault)
    return fault is None


def extensions() -> list[Extension]:
    from mypyc.build import mypycify

    paths = sorted(path for pattern in HOT for path in PACKAGE.glob(pattern))
    sources = [str(path) for path in paths if path.name != "__init__.py"]
    # The public API imports everything, so the compiler is shown an empty module in its place.
    shadow = ["--shadow-file", str(PACKAGE / "__init__.py"), str(PACKAGE / "core" / "__init__.py")]
    try:
        library, *modules = mypycify(
            [*shadow, "--follow-imports=silent", *sources],
            opt_level="3",  # at "1" it compiles little sooner, and fights take a fifth longer
            debug_level="0",
            multi_file=True,
            include_runtime_files=True,
            group_name="tussle.compiled",
        )
    except SystemExit:  # how mypyc gives up, as it may on a Python newer than itself
        print(NOT_COMPILED)
        return []
    library.include_dirs.append(str(Path("build", "tussle")))  # where mypyc puts its headers
    join_in_batches(library)
    if sys.platform != "win32":
        for extension in (library, *modules):
            # Looking for warnings in generated code is slow, and any that is found stops the build.
            extension.extra_compile_args = [*extension.extra_compile_args, *GCC_FLAGS]
    return [library, *modules]


def join_in_batches(library: Extension) -> None:
    """Neighbouring modules go together, so that the compiler can inline one into another."""
    modules = sorted(path for path in library.sources if "__native_tussle" in path)
    batches = [Path("build", f"batch_{number}.c") for number in range(BATCHES)]
    for number, batch in enumerate(batches):
        members = modules[len(modules) * number // BATCHES : len(modules) * (number + 1) // BATCHES]
        code = "\n".join(Path(path).read_text("utf-8") for path in members)
        code = UNSET_CONSTANT.sub("CPy_Unreachable();", code)
        code = IS_SMALL_INT.sub(r"\1likely(\2);", code)
        code = DEALLOCATOR.sub(safe_deallocator, code)
        batch.write_text(HINTS + UNOPTIMISED + GLUE.sub("UNOPTIMISED ", code), "utf-8")
    library.sources = [*map(str, batches), *sorted(set(library.sources) - set(modules))]


def safe_deallocator(function: re.Match[str]) -> str:
    """Mend a fault of mypyc 2.5, which corrupts memory when it frees an `acyclic` object.

    Python puts off freeing what is nested deeply, and lists it by its garbage collector's header.
    An acyclic object has no such header, so it must be freed at once.
    """
    code = function[0]
    return code if "PyObject_GC_UnTrack" in code else TRASHCAN.sub("", code)


if "egg_info" in sys.argv:  # the installer is asking what the build will need
    setup(setup_requires=MYPYC if can_compile() else [])
elif BUILDS.intersection(sys.argv) and can_compile():
    setup(ext_modules=extensions(), cmdclass={"build_ext": Build})
else:
    setup()
