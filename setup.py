"""Compiles the hot loops with mypyc where that works. Everything else is in pyproject.toml.

By default a wheel is compiled if it can be, and an editable install is not. EUCHRE_COMPILE=0 builds
a pure wheel. EUCHRE_COMPILE=1 compiles an editable install too, and makes any failure an error.
"""

import os
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

MODULES = [
    "euchre.search._solver",
    "euchre.search._dealer",
    "euchre.bots._board",
    "euchre.bots._model",
]
GROUP = "euchre._hot"  # mypyc puts all the code in one library, and a stub in each module's place.

COMPILE = os.environ.get("EUCHRE_COMPILE", "")
if COMPILE not in ("", "0", "1"):
    sys.exit(f"EUCHRE_COMPILE must be 0, 1 or unset, not {COMPILE!r}")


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

        paths = [f"src/{module.replace('.', '/')}.py" for module in MODULES]
        generated = mypycify(["--follow-imports=skip", *paths], group_name=GROUP)
        by_name = {extension.name: extension for extension in generated}
        for extension in self.extensions:
            vars(extension).update(vars(by_name[extension.name]))
            # A newer compiler's new warning is no reason to run interpreted.
            flags = [flag for flag in extension.extra_compile_args if flag != "-Werror"]
            if self.compiler.compiler_type != "msvc":  # MSVC 2022 fuses only when asked to.
                flags.append("-ffp-contract=off")  # Fused multiply-adds round unlike Python.
            extension.extra_compile_args = flags
        self.force = True  # What an earlier build left may come from other flags or another mypyc.
        super().build_extensions()


names = [] if COMPILE == "0" else [f"{GROUP}__mypyc", *MODULES]
setup(
    ext_modules=[Extension(name, sources=[]) for name in names],
    cmdclass={"build_ext": BuildAllOrNone},
)
