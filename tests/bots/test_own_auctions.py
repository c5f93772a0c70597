"""The bots in stages of a user's own that offer the usual actions."""

from random import Random

import attrs
import pytest

from euchre import (
    Bid,
    BidEuchre,
    Call,
    Contract,
    EuchreError,
    FourHanded,
    Outcome,
    Pass,
    Phase,
    Pile,
    Rank,
    Stage,
    Suit,
    Variant,
)
from euchre.bidding import high_bid
from euchre.bots import HeuristicBot, SearchBot, explain, level
from euchre.search import view_from
from euchre.stages import Auction, Defending, Discarding, Playing, suggestion

STRONG = {"seat": 0, "dealer": 3, "hand": "JH JD AH KH QH AS"}


def with_auction(suggest):
    auction = type("Own", (Auction,), {"suggest": lambda self, view: suggest(view)})()
    return type("Game", (BidEuchre,), {"stages": (auction, *BidEuchre().stages[1:])})()


def test_every_level_hears_a_suggestion_of_a_usual_action():
    view = view_from(with_auction(lambda view: Pass()), **STRONG)
    for name in ("beginner", "casual", "club"):
        assert level(name)(view, Random(0)) == Pass()
    assert (suggestion(view), explain(view, Pass()).code) == (Pass(), "suggested")


def test_the_search_overrules_a_suggestion_that_is_plainly_worse():
    view = view_from(with_auction(lambda view: Pass()), **STRONG)
    assert str(SearchBot()(view, Random(0))) == "bid alone"


@pytest.mark.parametrize("answer", [None, Bid(12)])
def test_with_no_legal_suggestion_the_maxims_decide(answer):
    view = view_from(with_auction(lambda view: answer), **STRONG)
    assert (suggestion(view), str(HeuristicBot()(view, Random(0)))) == (None, "bid alone")


@pytest.mark.parametrize("answer", ["pass", Pass])
def test_a_suggestion_that_is_no_action_is_an_error(answer):
    with pytest.raises(EuchreError, match=r"Own\.suggest must give an Action, not"):
        HeuristicBot()(view_from(with_auction(lambda view: answer), **STRONG), Random(0))


def test_only_the_running_stage_is_asked():
    class Shy(Defending):
        def suggest(self, view):
            return Pass()

    *earlier, _, playing = FourHanded().stages
    game = type("Game", (FourHanded,), {"stages": (*earlier, Shy(), playing)})()
    view = view_from(game, seat=0, dealer=3, hand="JH JD AH KH QH", upcard="9H")
    assert str(HeuristicBot()(view, Random(0))) == "call H alone"


class ForOneself(Stage):
    """One round for three players, in which the bid names trump and the winner takes the kitty."""

    actions = (Pass, Bid)
    phase = Phase.AUCTION

    def begin(self, draft):
        draft.ask((draft.state.dealer + 1) % 3)

    def legal(self, state):
        high = high_bid(state.bids)
        numbers = range(high[1].tricks + 1 if high else 5, 11)
        bids = [Bid(tricks, Call(suit)) for tricks in numbers for suit in Suit]
        return [Pass(), *bids] if high or state.to_act != state.dealer else bids

    def apply(self, draft, action):
        state = draft.state
        draft.bid(action)
        if state.to_act != state.dealer:
            return draft.ask((state.to_act + 1) % 3)
        maker, bid = high_bid(state.bids)
        teams = {"makers": [maker], "defenders": sorted({0, 1, 2} - {maker}), "alone": False}
        draft.agree(Contract(maker=maker, trump=bid.call.suit, tricks_needed=bid.tricks, **teams))
        draft.move(state.cards_in(Pile.kitty()), Pile.kitty(), Pile.hand(maker))


class Cautious(ForOneself):
    def suggest(self, view):
        return view.legal_actions[0]


@attrs.frozen(kw_only=True)
class HighStakes(Variant):
    sides = ((0,), (1,), (2,))
    hand_size = 10
    has_upcard = False
    stages = (ForOneself(), Discarding(), Playing())
    target: int = 5000
    lowest_rank: Rank = Rank.SEVEN

    def points(self, table, contract):
        made = table.tricks_won[contract.maker] >= contract.tricks_needed
        stake = 50 * contract.tricks_needed * (1 if made else -1)
        return [stake * (seat == contract.maker) for seat in range(3)]


class Advised(HighStakes):
    stages = (Cautious(), Discarding(), Playing())


def contracts(variant, bot, hands):
    for seed in range(hands):
        state, rng = variant.new_game(seed=seed), Random(seed)
        while not state.result:
            player = HeuristicBot() if state.contract else bot
            state = state.after(player(variant.view(state, state.to_act), rng))
        yield state.result


@pytest.mark.parametrize("variant", [HighStakes(), Advised()], ids=["maxims", "suggest"])
def test_a_few_lucky_deals_do_not_make_the_search_overbid(variant):
    def sets(bot):
        return sum(result.outcome is Outcome.EUCHRE for result in contracts(variant, bot, 12))

    assert sets(SearchBot(samples=60)) <= sets(HeuristicBot()) + 1


def test_a_player_with_no_partner_counts_on_no_partners_tricks():
    results = [*contracts(HighStakes(), HeuristicBot(), 40)]
    assert sum(result.outcome is Outcome.EUCHRE for result in results) < 14
