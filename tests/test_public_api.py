"""Every public name is ready for the API reference."""

import pytest

from tests.test_docs import PUBLIC_MODULES, ROOT

griffe = pytest.importorskip("griffe", reason="needs griffe, from the dev extra")


@pytest.fixture(scope="module")
def package():
    return griffe.load("euchre", search_paths=[ROOT / "src"], allow_inspection=False)


@pytest.mark.parametrize("name", PUBLIC_MODULES)
def test_every_public_name_has_a_docstring(package, name):
    module = package.modules_collection[name]
    public = [module[export] for export in module.exports]
    methods = [
        member
        for kind in public
        if kind.is_class
        for member in kind.members.values()
        if member.is_function and not member.name.startswith("_") and not kind.bases
    ]
    assert [each.path for each in public + methods if not each.docstring] == []
