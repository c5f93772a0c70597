"""Frameworks read annotations at run time, so each public one must resolve."""

import inspect
from importlib import import_module
from typing import get_type_hints

import pytest

import euchre

pytest.importorskip("griffe", reason="needs griffelib, from the dev extra")

from tests.test_docs import PUBLIC_MODULES


def annotated(name, value):
    """A public class or function, and each method and property of a class."""
    if inspect.isclass(value):
        yield name, value
        for key, member in inspect.getmembers(value):
            if not key.startswith("_") or key.endswith("__"):
                function = getattr(member, "fget", member)
                if inspect.isroutine(function):
                    yield from annotated(f"{name}.{key}", function)
    elif callable(value) and getattr(value, "__annotations__", None):
        yield name, value


@pytest.mark.parametrize("module_name", PUBLIC_MODULES)
def test_every_annotation_resolves(module_name):
    module, faults = import_module(module_name), {}
    for public in module.__all__:
        for name, value in annotated(public, getattr(module, public)):
            bases = getattr(value, "__mro__", [value])
            if any(str(getattr(base, "__module__", "")).startswith("gymnasium") for base in bases):
                continue  # Its own annotations do not resolve.
            try:
                get_type_hints(value)
            except Exception as error:
                faults[name] = error
    assert faults == {}


def test_a_table_names_the_real_variant_class():
    getter = getattr(euchre.Table.variant, "fget", None)
    # A compiled property has no annotations.
    assert getter is None or get_type_hints(getter) == {"return": euchre.Variant}
