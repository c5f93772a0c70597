from euchre import Dealt, FourHanded, Passed
from tests.helpers import four


def test_events_and_replays_start_at_the_deal():
    states = (four(), four("pass"), four("pass, pass"))
    assert FourHanded().replay(states[-1]) == states
    assert FourHanded().events(states[1], None) == (Dealt(3, states[0].upcard, None), Passed(0))


def test_a_mixin_hears_of_a_new_variant():
    heard = []

    class Registered:
        def __init_subclass__(cls):
            heard.append(cls)

    class House(FourHanded, Registered):
        pass

    assert heard == [House]
