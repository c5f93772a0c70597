"""What users' code may do, whether or not the library is compiled. CI runs these both ways."""

import copy
import pickle
import signal

import pytest

from euchre import BidEuchre, Card, FourHanded, Pass, Phase, Suit, narration, search
from euchre.ranking import CardOrder, usual_order
from euchre.stages import Auction, Discarding
from tests.core.test_asking import Knock, Knocking


def with_stages(*stages):
    return type("Own", (FourHanded,), {"stages": stages})()


def test_a_stage_may_list_its_actions_in_a_list():
    members = {"actions": [Knock], "during": None, "begin": lambda self, draft: draft.ask(0)}
    variant = with_stages(type("Own", (Knocking,), members)(), *FourHanded().stages)
    state = variant.new_game(seed=1)
    assert variant.why_illegal(state, Pass()).message == "You must knock first."
    assert narration.whose_turn(variant.view(state, 0), ["A", "B", "C", "D"]).endswith("to knock.")


def test_begin_may_return_a_value():
    class Telling(Discarding):
        def begin(self, draft):
            super().begin(draft)
            return True

    bidding, _, *rest = FourHanded().stages
    state = with_stages(bidding, Telling(), *rest).new_game(seed=7, dealer=0)
    assert state.after("call D", "discard 9S").phase is Phase.PLAYING


def test_a_very_long_hand_can_be_read():
    stage = type("Own", (Knocking,), {"during": Phase.BIDDING})()
    state = with_stages(stage, *FourHanded().stages).new_game(seed=1).after(*[Knock()] * 100_000)
    assert (state.tricks, state.trick, len(state.turns)) == ((), (), 100_000)


@pytest.mark.parametrize(
    "again", [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]
)
def test_a_card_order_and_a_stage_can_be_copied(again):
    no_bowers = CardOrder(Suit.HEARTS, lambda card: card.suit, lambda card: card.rank.value)
    assert again(no_bowers) == no_bowers != usual_order(Suit.HEARTS)
    assert again(no_bowers).beats(Card.parse("QH"), Card.parse("JH"))
    members = {"stages": [again(stage) for stage in (Auction(5), *BidEuchre().stages[1:])]}
    variant = type("Own", (BidEuchre,), members)()
    assert str(variant.legal_actions(variant.new_game(seed=1))[1]) == "bid 5"


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a CPU timer")
def test_a_signal_is_handled_in_the_course_of_a_solve():
    variant = BidEuchre(packs=2)
    state = variant.new_game(seed=1).after("bid 6", "pass", "pass", "pass", "call notrump")
    interrupted = []

    def stop(_, frame):
        interrupted.append(frame.f_code.co_name)
        raise KeyboardInterrupt

    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
    try:
        with pytest.raises(KeyboardInterrupt):
            search.solve_plays(state)
    finally:
        signal.signal(signal.SIGVTALRM, before)
    # Compiled code has no frames, so a late signal would be handled in the solver's caller.
    assert interrupted == ["check_signals"] or not search.COMPILED
