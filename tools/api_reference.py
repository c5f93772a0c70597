"""Write the API reference and the snapshot of the public API: `python tools/api_reference.py`.

Annotations and docstrings are read from the source, so every Python version gives the same text.
"""

import argparse
import contextlib
import importlib
import re
from collections.abc import Iterator
from enum import Enum
from functools import cache
from pathlib import Path
from unittest import mock

import attrs
import griffe

import euchre
from euchre import cli, knowledge

PUBLIC_MODULES = (
    "euchre",
    "euchre.stages",
    "euchre.ranking",
    "euchre.bidding",
    "euchre.alone",
    "euchre.scoring",
    "euchre.narration",
    "euchre.records",
    "euchre.records.egn",
    "euchre.search",
    "euchre.knowledge",
    "euchre.bots",
    "euchre.hosting",
    "euchre.arena",
    "euchre.review",
    "euchre.rl",
    "euchre.cli",
    "euchre.testing",
    "euchre.testing.strategies",
)
"""The public API is the `__all__` of these modules, and the command line."""

ROOT = Path(__file__).resolve().parents[1]
REFERENCE = ROOT / "docs" / "api.md"
PAGES = ROOT / "docs" / "api"
SNAPSHOT = ROOT / "tests" / "public_api.txt"
COMMAND = "python tools/api_reference.py"
GENERATED = f"<!-- Generated from the docstrings by `{COMMAND}`. -->"

PREFACE = """\
# API reference

The names on these pages are the public API. Anything else, such as a name with a leading underscore
or a module not listed here, may change in any release. A class also has the members of its base.
"""


@attrs.frozen
class Entry:
    """One public name, or one member of a class."""

    name: str
    signature: str
    doc: str
    members: tuple["Entry", ...] = ()


@cache
def source() -> griffe.Module:
    package = griffe.load("euchre", search_paths=[ROOT / "src"], allow_inspection=False)
    assert isinstance(package, griffe.Module)
    return package


@cache
def public_names() -> set[str]:
    return {name for module in PUBLIC_MODULES for name in importlib.import_module(module).__all__}


def find(path: str) -> griffe.Object:
    """The definition behind a dotted path, however often it was re-exported."""
    found = source() if path == "euchre" else source()[path.removeprefix("euchre.")]
    return found.final_target if isinstance(found, griffe.Alias) else found


def doc(definition: griffe.Object) -> str:
    return definition.docstring.value if definition.docstring else ""


def annotation(expression: griffe.Expr | str | None) -> str:
    """A type as written, but with aliases for literals spelled out: their values are API too."""
    if isinstance(expression, griffe.ExprName | griffe.ExprAttribute):
        with contextlib.suppress(KeyError):
            alias = find(expression.canonical_path)
            if isinstance(alias, griffe.Attribute) and str(alias.value).startswith("Literal["):
                return str(alias.value)
    return str(expression).replace("Number", "int").replace("AnyState", "State")


def declaration(name: str, kind: griffe.Expr | str | None, value: object = None) -> str:
    typed = name if kind is None else f"{name}: {annotation(kind)}"
    return typed if value is None else f"{typed} = {value}"


def parameter_list(parameters: list[griffe.Parameter]) -> str:
    parameters = [parameter for parameter in parameters if not parameter.name.startswith("_")]
    kinds = griffe.ParameterKind
    stars = {kinds.var_positional: "*", kinds.var_keyword: "**"}
    texts: list[str] = []
    for parameter in parameters:
        if parameter.kind is kinds.keyword_only and not any(t.startswith("*") for t in texts):
            texts.append("*")
        star = stars.get(parameter.kind, "") if parameter.kind else ""
        default = None if star else parameter.default
        texts.append(declaration(star + parameter.name, parameter.annotation, default))
    if positional := sum(p.kind is kinds.positional_only for p in parameters):
        texts.insert(positional, "/")
    return f"({', '.join(texts)})"


def arguments(function: griffe.Function) -> str:
    return parameter_list([p for p in function.parameters if p.name not in ("self", "cls")])


def default_of(field: "attrs.Attribute[object]") -> str | None:
    value = field.default
    if value is attrs.NOTHING:
        return None
    if isinstance(value, attrs.Factory):  # type: ignore[arg-type]
        return "..."
    if attrs.has(type(value)):
        with contextlib.suppress(TypeError):
            if value == type(value)():
                return f"{type(value).__name__}()"
    return repr(value)


def constructor(cls: type, definition: griffe.Class) -> str:
    """The parameters that build a class, or nothing if it has none of its own for users."""
    if issubclass(cls, euchre.Table | knowledge.Key):
        return ""
    for name in ("__new__", "__init__"):
        if isinstance(method := definition.members.get(name), griffe.Function):
            return arguments(method)
    if named := getattr(cls, "_fields", ()):
        return f"({', '.join(m.signature for m in members(cls, definition) if m.name in named)})"
    if not attrs.has(cls):
        return ""
    kinds = griffe.ParameterKind
    fields = sorted((f for f in attrs.fields(cls) if f.init), key=lambda f: bool(f.kw_only))
    return parameter_list(
        [
            griffe.Parameter(
                field.alias,
                annotation=definition[field.name].annotation,
                kind=kinds.keyword_only if field.kw_only else kinds.positional_or_keyword,
                default=default_of(field),
            )
            for field in fields
        ]
    )


def function_entry(function: griffe.Function) -> Entry:
    signature = f"{function.name}{arguments(function)} -> {annotation(function.returns)}"
    labels = sorted(function.labels & {"async", "classmethod", "staticmethod"})
    return Entry(function.name, " ".join([*labels, signature]), doc(function))


def members(cls: type, definition: griffe.Class) -> Iterator[Entry]:
    """What a class adds to its base. Overrides are left out, since the base documents them."""
    fields = attrs.fields_dict(cls) if attrs.has(cls) else {}
    # A private base is part of the class, as far as users can tell.
    bases = [base for base in definition.mro() if base.name in public_names()]
    inherited = {name for base in bases for name in base.members}
    found = {
        n: m for part in definition.mro() if part not in bases for n, m in part.members.items()
    }
    for name, member in (found | dict(definition.members)).items():
        if name in inherited or (name.startswith("_") and name != "__call__"):
            continue
        if isinstance(member, griffe.Function):
            if any(str(decorator.value) == "setting" for decorator in member.decorators):
                yield Entry(name, declaration(name, member.returns), doc(member))
            else:
                yield function_entry(member)
        elif isinstance(member, griffe.Attribute):
            value: object = None
            if name in fields:
                value = default_of(fields[name])
            elif issubclass(cls, Enum) and name in cls.__members__:
                value = repr(cls[name].value)
            elif "class-attribute" in member.labels:
                value = member.value
            yield Entry(name, declaration(name, member.annotation, value), doc(member))


def class_entry(cls: type, definition: griffe.Class) -> Entry:
    name = definition.name
    base = next(
        b.__name__
        for b in cls.__mro__[1:]
        if b.__name__ in public_names() or not b.__module__.startswith("euchre.")
    )
    signature = f"class {name}{constructor(cls, definition)}"
    if base != "object":
        signature += f" extends {base}"
    return Entry(name, signature, doc(definition), tuple(members(cls, definition)))


def entries(module_name: str) -> Iterator[Entry]:
    module = importlib.import_module(module_name)
    for name in sorted(module.__all__):
        value, definition = getattr(module, name), find(f"{module_name}.{name}")
        if isinstance(definition, griffe.Class):
            yield class_entry(value, definition)
        elif isinstance(definition, griffe.Function):
            yield function_entry(definition)
        elif isinstance(definition, griffe.Attribute) and str(definition.annotation) == "TypeAlias":
            yield Entry(name, f"type {name} = {definition.value}", doc(definition))
        else:
            yield Entry(name, f"{name}: {type(value).__name__}", doc(definition))


def command_line() -> argparse.ArgumentParser:
    """The parser that `python -m euchre` builds, caught just before it reads its arguments."""
    stop = mock.patch.object(
        argparse.ArgumentParser, "parse_args", autospec=True, side_effect=SystemExit
    )
    with stop as parse_args, contextlib.suppress(SystemExit):
        cli.main([])
    parser: argparse.ArgumentParser = parse_args.call_args.args[0]
    return parser


def flags(parser: argparse.ArgumentParser, command: str) -> Iterator[str]:
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, subparser in action.choices.items():
                yield from flags(subparser, f"{command} {name}")
            continue
        words = [command, " | ".join(action.option_strings)]
        if action.choices:
            words.append("{" + ",".join(map(str, action.choices)) + "}")
        elif action.nargs != 0:
            words.append(str(action.metavar or action.dest.upper()))
        yield " ".join(filter(None, words))


def snapshot() -> str:
    """Every public name, signature, enum member and flag, without docstrings."""
    lines = [f"# The public API. After an intended change, run: {COMMAND}"]
    for module in PUBLIC_MODULES:
        lines += ["", f"[{module}]"]
        for entry in entries(module):
            lines += [entry.signature, *(f"    {member.signature}" for member in entry.members)]
    lines += ["", "[command line]", *sorted(flags(command_line(), "python -m euchre"))]
    return "\n".join(lines) + "\n"


def prose(docstring: str) -> list[str]:
    """A docstring as Markdown paragraphs, with its examples fenced."""
    paragraphs = re.split(r"\n\s*\n", docstring) if docstring else []
    return [f"```text\n{text}\n```" if text.startswith(">>>") else text for text in paragraphs]


def wrapped(signature: str) -> str:
    """A long signature with a line for each parameter."""
    if len(signature) <= 90 or "(" not in signature:
        return signature
    head, _, rest = signature.partition("(")
    parameters, _, tail = rest.rpartition(")")
    lines = re.split(r", (?=[*/]|\w+: )", parameters)
    return f"{head}(\n" + "".join(f"    {line},\n" for line in lines) + f"){tail}"


def section(entry: Entry) -> Iterator[str]:
    yield f"## `{entry.name}`"
    yield f"```text\n{wrapped(entry.signature)}\n```"
    yield from prose(entry.doc)
    items = []
    for member in entry.members:
        if member.doc:
            item = f"- `{member.signature}`\n\n" + "\n\n".join(prose(member.doc))
            items.append(re.sub(r"\n(?=.)", "\n  ", item) + "\n")
        elif member.signature not in entry.signature:  # A bare field is in the constructor above.
            items.append(f"- `{member.signature}`")
    if items:
        yield "\n".join(items).rstrip()


def reference() -> dict[Path, str]:
    """The text of each page: one for each public module, and their index."""
    pages, rows = {}, ["| Module | Contents |", "|---|---|"]
    for module in PUBLIC_MODULES:
        about = prose(doc(find(module)))
        blocks = [GENERATED, f"# `{module}`", *about]
        for entry in entries(module):
            blocks += section(entry)
        pages[PAGES / f"{module}.md"] = "\n\n".join(blocks) + "\n"
        rows.append(f"| [`{module}`](api/{module}.md) | {' '.join(about[0].split())} |")
    return pages | {REFERENCE: "\n".join([GENERATED, "", PREFACE, *rows, ""])}


if __name__ == "__main__":
    texts = reference() | {SNAPSHOT: snapshot()}
    for path in set(PAGES.glob("*.md")) - set(texts):
        path.unlink()
    for path, text in texts.items():
        path.write_text(text, encoding="utf-8", newline="\n")
    print(f"wrote {len(texts) - 1} pages and {SNAPSHOT.relative_to(ROOT)}")
