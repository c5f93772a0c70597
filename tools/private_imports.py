"""A contract for import-linter: no package imports what is private to another."""

import ast
from collections.abc import Iterator
from pathlib import Path

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output

SOURCE = Path(__file__).resolve().parents[1] / "src"


def imported(text: str) -> Iterator[str]:
    """The dotted path of each module or name that some source imports."""
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def trespasses(source: Path, closed: list[str], shared: list[str]) -> Iterator[str]:
    """Each import of a name with an underscore, or of a `closed` package's module, from outside."""
    for file in sorted(source.glob("euchre/**/*.py")):
        home = file.relative_to(source).parent
        for path in imported(file.read_text(encoding="utf-8")):
            if any(f"{path}.".startswith(f"{name}.") for name in shared):
                continue
            parts = path.split(".")
            for depth, part in enumerate(parts[1:] if parts[0] == "euchre" else (), start=1):
                owner = Path(*parts[:depth])
                inner = (
                    ".".join(parts[:depth]) in closed and (source / owner / f"{part}.py").exists()
                )
                package = owner if (source / owner).is_dir() else owner.parent
                inside = home == package or (package in home.parents and package.name != "euchre")
                if (inner or (part.startswith("_") and not part.endswith("__"))) and not inside:
                    yield f"{file.relative_to(source).as_posix()} imports {path}"
                    break


class PrivateImports(Contract):
    closed = fields.ListField(subfield=fields.StringField())
    shared = fields.ListField(subfield=fields.StringField())

    def check(self, graph: ImportGraph, verbose: bool, **_: object) -> ContractCheck:
        found = [*trespasses(SOURCE, self.closed, self.shared)]  # type: ignore[arg-type]
        return ContractCheck(kept=not found, metadata={"found": found})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for line in check.metadata["found"]:
            output.print_error(line)
