"""Compiles the hot loops with mypyc where that works, and makes the README's links absolute.

By default a wheel is compiled if it can be, but not for an editable install or a free-threaded
Python. EUCHRE_COMPILE=0 builds a pure wheel.
EUCHRE_COMPILE=1 compiles an editable install too, and makes any failure an error.
"""

import ast
import json
import os
import re
import runpy
import sys
import sysconfig
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

MODULES = [
    "euchre._support.seeds",
    "euchre.core.draft",
    "euchre.core.engine",
    "euchre.core.pack",
    "euchre.core.rulebook",
    "euchre.core.stage",
    "euchre.core.state",
    "euchre.core.table",
    "euchre.core.view",
    "euchre.stages.auction",
    "euchre.stages.bidding",
    "euchre.stages.defending",
    "euchre.stages.discarding",
    "euchre.stages.playing",
    "euchre.search.alpha_beta",
    "euchre.search.random_deals",
    "euchre.search._replay",
    "euchre.search.hidden",
    "euchre.search.lanes",
    "euchre.bots._bid_model",
    "euchre.bots._board",
    "euchre.bots._model",
    "euchre.bots._play_model",
    "euchre.bots._reading",
    "euchre.rl._features",
]
GROUP = "euchre._hot"  # mypyc puts all the code in one library, and a stub in each module's place.

COMPILE = os.environ.get("EUCHRE_COMPILE", "")
if COMPILE not in ("", "0", "1"):
    sys.exit(f"EUCHRE_COMPILE must be 0, 1 or unset, not {COMPILE!r}")
if not COMPILE and sysconfig.get_config_var("Py_GIL_DISABLED"):
    COMPILE = "0"  # mypyc's classes are not safe to share between threads that run at once.


def restore_docstrings(source, paths):
    """mypyc drops docstrings, which `help()` needs, so they are written into the C it made."""
    code = source.read_text(encoding="utf-8")
    for path in map(Path, paths):
        for kind in ast.parse(path.read_text(encoding="utf-8")).body:
            # A NamedTuple is made by Python, even here.
            if isinstance(kind, ast.ClassDef) and "NamedTuple" not in map(ast.unparse, kind.bases):
                for member in (kind, *kind.body):
                    if isinstance(member, ast.ClassDef | ast.FunctionDef):
                        code = with_docstring(code, kind, member)
    source.write_text(code, encoding="utf-8")


def with_docstring(code, kind, member):
    if not (docstring := ast.get_docstring(member)):
        return code
    text, owner = json.dumps(docstring), rf"\w*_{kind.name}"
    signature = r'PyDoc_STR\(("(?:[^"\\]|\\.)*"|NULL)'
    if member is kind:
        place = rf'\.tp_name = "{kind.name}",[^}}]*?\.tp_doc = {signature}'
    elif any(getattr(mark, "id", "") == "property" for mark in member.decorator_list):
        place = rf"\(getter\){owner}_get_{member.name},\s*NULL, (NULL)"
    else:
        place = rf"\(PyCFunction\)CPyPy{owner}___{member.name},[^}}]*?{signature}"
    if not (found := re.search(place, code)):
        raise LookupError(f"mypyc's C has no place for the docstring of {kind.name}.{member.name}")
    start, end = found.span(1)
    return code[:start] + (text if found[1] == "NULL" else f"{found[1]} {text}") + code[end:]


class BuildAllOrNone(build_ext):
    """The compiled modules call each other directly, so some are no use without the rest."""

    def run(self):
        if COMPILE == "1":
            super().run()
        elif self.editable_mode:  # A compiled module would hide every later edit to its source.
            self.extensions = []
        else:
            try:
                super().run()
            except (Exception, SystemExit) as error:  # mypyc exits when it fails.
                self.warn(f"could not compile, so euchre will run interpreted: {error!r}")
                for extension in self.extensions:
                    Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
                self.extensions = []

    def build_extensions(self):
        # The C is generated only now, so that metadata and sdists need neither the time nor mypy.
        from mypyc.build import mypycify

        # mypyc compares these as strings with mypy's own, which have the platform's separator.
        paths = [os.path.join("src", *module.split(".")) + ".py" for module in MODULES]
        # Whatever is not compiled is `Any`, so the project's strict settings cannot apply.
        generated = mypycify(
            [
                "--config-file=",
                "--follow-imports=skip",
                "--ignore-missing-imports",
                "src/euchre/_support/compiler.py",
                "src/euchre/core/__init__.py",
                *paths,
            ],
            only_compile_paths=paths,
            group_name=GROUP,
            debug_level="0",
        )
        (library,) = (file for made in generated for file in made.sources if "__native" in file)
        restore_docstrings(Path(library), paths)
        by_name = {extension.name: extension for extension in generated}
        for extension in self.extensions:
            vars(extension).update(vars(by_name[extension.name]))
            # A newer compiler's new warning is no reason to run interpreted.
            flags = [flag for flag in extension.extra_compile_args if flag != "-Werror"]
            if self.compiler.compiler_type != "msvc":  # MSVC 2022 fuses only when asked to.
                flags.append("-ffp-contract=off")  # Fused multiply-adds round unlike Python.
            if sys.platform == "linux":
                flags.append("-fno-plt")  # The engine calls into Python at every step.
                flags.append("-fno-semantic-interposition")  # So that small functions are inlined.
            extension.extra_compile_args = flags
        self.force = True  # What an earlier build left may come from other flags or another mypyc.
        super().build_extensions()


names = [] if COMPILE == "0" else [f"{GROUP}__mypyc", *MODULES]
setup(
    ext_modules=[Extension(name, sources=[]) for name in names],
    cmdclass={"build_ext": BuildAllOrNone},
    long_description=runpy.run_path("tools/links.py")["long_description"](),
    long_description_content_type="text/markdown",
)
