"""msgspec builds attrs classes without calling them. What it gives must be equal, or refused."""

import pytest

from euchre import JOKER, Call, Card, Discard, Give, Play, Suit
from tests.helpers import four

msgspec = pytest.importorskip("msgspec", reason="needs the dev extra")


def test_a_second_object_for_a_card_is_refused():
    with pytest.raises(msgspec.ValidationError, match="a Card cannot be built field by field"):
        msgspec.json.decode(b'{"rank":11,"suit":"D"}', type=Card)


@pytest.mark.parametrize("kind", [Play, Discard, Give])
def test_a_second_object_for_an_action_is_refused(kind):
    with pytest.raises(msgspec.ValidationError, match=f"a {kind.__name__} cannot be built"):
        msgspec.convert({"card": JOKER}, kind)


@pytest.mark.parametrize("value", [four("call H").contract, Call(Suit.HEARTS), four().variant])
def test_other_values_come_back_equal(value):
    assert {msgspec.json.decode(msgspec.json.encode(value), type=type(value))} == {value}


def test_views_and_states_are_not_written_as_empty_objects():
    state = four()
    for table in (state, state.variant.view(state, 0), state.variant.public_view(state)):
        with pytest.raises(TypeError, match="unsupported"):
            msgspec.json.encode(table)
