from collections import Counter
from random import Random

import pytest

from euchre import EuchreError, FourHanded
from euchre.bots import RandomBot
from tests.helpers import four


def test_every_legal_action_is_as_likely():
    view, rng = FourHanded().view(four(), 0), Random(0)
    chosen = Counter(RandomBot()(view, rng) for _ in range(3000))
    assert chosen == pytest.approx(dict.fromkeys(view.legal_actions, 1000), abs=100)


def test_it_refuses_a_view_off_turn_and_a_state():
    with pytest.raises(EuchreError, match="seat 1 has nothing to decide"):
        RandomBot()(FourHanded().view(four(), 1), Random(0))
    with pytest.raises(TypeError, match="view must be a View, not State"):
        RandomBot()(four(), Random(0))
