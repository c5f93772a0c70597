"""The public API changes only on purpose, and its reference is current."""

import pytest

pytest.importorskip("griffe", reason="needs griffelib, from the dev extra")

from tools import api_reference

REFRESH = f"if the change is intended, run: {api_reference.COMMAND}"


def test_the_api_matches_its_snapshot():
    recorded = api_reference.SNAPSHOT.read_text(encoding="utf-8")
    assert api_reference.snapshot().splitlines() == recorded.splitlines(), REFRESH


def test_the_reference_is_current():
    expected = api_reference.reference()
    assert {api_reference.REFERENCE, *api_reference.PAGES.glob("*.md")} == set(expected), REFRESH
    for page, text in expected.items():
        assert text.splitlines() == page.read_text(encoding="utf-8").splitlines(), REFRESH


@pytest.mark.parametrize("module", api_reference.PUBLIC_MODULES)
def test_every_public_name_has_a_docstring(module):
    assert [entry.name for entry in api_reference.entries(module) if not entry.doc] == []
