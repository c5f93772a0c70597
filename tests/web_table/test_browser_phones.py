"""What a phone shows of the auctions, the five-handed game and a claim, held either way up."""

import pytest

from euchre import CallPartner, Phase, Rank
from tests.helpers import TOP_FIVE, position
from tests.web_table.test_browser_every_game import HIDDEN
from tests.web_table.test_browser_hosting import phone
from tests.web_table.test_browser_news import in_view

either_way = pytest.mark.parametrize("size", [(375, 553), (667, 300)], ids=["tall", "wide"])


def texts(window, selector):
    return window.page.locator(selector).all_inner_texts()


def tags(window, name):
    return texts(window, f".seat:has(strong:text-is('{name}')) .tag")


def auction(*bids):
    return lambda variant: variant.new_game(seed=1, dealer=3).after(*bids)


@either_way
@pytest.mark.parametrize("packs", [1, 2])
def test_a_bid_is_a_number_and_then_a_suit(serve, visit, size, packs):
    site = serve(new_game=auction(), pace=60)
    ann = visit(site, "Ann", **phone(*size))
    ann.create_by_form("Bid Euchre", bid_suits=True, packs=packs).start()
    buttons = texts(ann, "#choices button")
    assert (buttons[0], buttons[-1], len(buttons)) == ("Pass", "Bid alone…", 3 + 3 * packs)
    assert ann.page.evaluate(HIDDEN) == []
    ann.click("Bid six…")
    suits = ["Clubs", "Diamonds", "Hearts", "Spades", "No trump", "Low", "Back"]
    assert texts(ann, "#menu button") == suits
    assert ann.page.evaluate(HIDDEN) == []
    ann.page.get_by_role("menuitem", name="Back").tap()
    ann.press("Shift+A", "ArrowDown", "Enter")
    assert ann.hears("You bid")[-1] == "You bid alone in diamonds."


@either_way
def test_an_open_auction_shows_a_seats_bids_in_order(serve, visit, size):
    bids = "pass", "bid 3", "pass", "bid 4", "pass", "pass", "bid 5", "pass"
    site = serve(new_game=auction(*bids))
    ann = visit(site, "Ann", **phone(*size)).create_by_form("Bid Euchre", open_auction=True)
    ann.start()
    assert tags(ann, "Robot Ben") == ["Bid three", "Passed"]
    assert tags(ann, "Robot Cleo") == ["Passed", "Bid five"]
    assert ann.page.evaluate(HIDDEN) == []


def five_handed(variant, maker=0):
    """The maker is to name a card."""
    state = variant.new_game(seed=7, dealer=(maker - 1) % 5, score=(1, 2, 3, 4, 5))
    state = state.after("call " + state.upcard.suit.value)
    return state.after(variant.legal_actions(state)[0])


@either_way
def test_a_partners_card_is_chosen_from_the_ace_down_with_the_hand_in_view(serve, visit, size):
    site = serve(new_game=five_handed, pace=60)
    ann = visit(site, "Ann", **phone(*size)).create_by_form("Five-handed")
    ann.start()
    assert len(texts(ann, "#choices button")) == 3
    ann.page.locator("#choices button").first.tap()
    ranks = [text.rstrip("♣♦♥♠\ufe0e") for text in texts(ann, "#menu button")]
    assert (ranks[:3], ranks[-2:]) == (["A", "K", "Q"], ["8", "Back"])
    assert ann.page.evaluate(HIDDEN) == []
    before = site.table.state
    ann.page.locator("#menu button").first.tap()
    assert site.after(before).contract.called.rank is Rank.ACE


@either_way
def test_five_scores_stand_at_their_seats_and_a_partner_is_somebodys(serve, visit, size):
    def shown(variant):
        """Seat 1 is the maker, and seat 2 has just played the card that it named."""
        state = five_handed(variant, maker=1)
        offered = variant.legal_actions(state)
        card = next(card for card in state.hands[2] if CallPartner(card) in offered)
        state = state.after(CallPartner(card))
        while state.contract.undeclared:
            state = state.after(variant.legal_actions(state)[0])
        assert state.phase is Phase.PLAYING
        return state

    site = serve(new_game=shown, pace=60)
    ann = visit(site, "Ann", **phone(*size)).create_by_form("Five-handed")
    bo = visit(site, "Bo", **phone(*size)).sit("In place of Robot Ben")
    ann.press("Shift+S")
    for window in ann, bo:
        window.hears("partner.")
        assert window.page.evaluate(HIDDEN) == []
    names = "You", "Bo", "Robot Cleo", "Robot Dot", "Robot Eli"
    assert [tags(ann, name)[0][:7] for name in names] == [f"{n} point" for n in range(1, 6)]
    assert tags(ann, "Robot Cleo")[-1] == "Maker's partner"
    assert tags(bo, "Robot Cleo")[-1] == "Your partner"


@either_way
def test_a_claim_that_ends_the_game_shows_who_and_with_what(serve, visit, size):
    site = serve(new_game=lambda game: position(game, "call H alone, discard 9S", TOP_FIVE))
    ann = visit(site, "Ann").create_by_form(target=4)
    bo = visit(site, "Bo", **phone(*size)).join()
    ann.start()
    ann.press("Shift+L")
    bo.hears("won the game")
    shown = bo.page.locator("#trick .card").evaluate_all("all => all.map((n) => n.dataset.card)")
    assert sorted(shown) == ["AH", "JD", "JH", "KH", "QH"]
    assert bo.page.inner_text("#trick") == "Ann claimed the rest"
    assert bo.page.inner_text("#caption").startswith("Ann and Robot Cleo won the game.")
    assert bo.page.evaluate(HIDDEN) == []
    assert in_view(bo, "#trick .centre")
