"""Going under, throwing in, partner's best and the blind joker."""

import json
import pickle
from random import Random

import attrs
import pytest

from euchre import (
    Action,
    Card,
    Dealt,
    EuchreError,
    FourHanded,
    GoUnder,
    Outcome,
    Phase,
    Pile,
    Rank,
    Result,
    Stage,
    TwoMan,
    UnreadOptionError,
    narration,
    parse_cards,
    records,
)
from euchre.bots import HeuristicBot, SearchBot
from euchre.records import egn
from euchre.review import review
from euchre.search import sample_state
from euchre.stages import Bidding, Discarding, GoingUnder, Playing, ThrowingIn
from tests.helpers import FOUR_HANDS, after, legal, make_deal, passes, position

NAMES = ["Ann", "Bo", "Cy", "Di"]
# The kitty is JC JS AS.
FARMERS = make_deal(["9C TC 9D TD AH", "9S TS 9H QD KD", "JH JD KH TH AD", "QC KC AC QS KS"], "QH")
JOKER_UP = make_deal(FOUR_HANDS, "Joker")
UNDER = FourHanded(going_under="nines_and_tens")
THROW = FourHanded(throw_in="ace_no_face")
BEST = FourHanded(partners_best=True)
BLIND = FourHanded(joker=True, blind_joker=True)


def heard(state, seat, count):
    events = state.variant.events(state, seat)[-count:]
    return [narration.describe(event, NAMES) for event in events]


def refusal(state, text):
    reason = state.variant.why_illegal(state, Action.parse(text))
    return reason.code, reason.message


def test_going_under_is_read_in_any_order():
    assert Action.parse("go under 9s, ten of diamonds 9C") == GoUnder(parse_cards("9C TD 9S"))
    assert str(GoUnder(parse_cards("9S TD 9C"))) == "go under 9C TD 9S"


@pytest.mark.parametrize("cards", ["", "9C TD", "9C 9C TD", "9C TC 9D TD"])
def test_going_under_takes_three_cards(cards):
    with pytest.raises(EuchreError, match="three different cards"):
        Action.parse(f"go under {cards}")


def test_only_the_farmer_sees_the_kitty():
    state = position(UNDER, "go under 9C TC 9D", FARMERS)
    assert (state.to_act, state.bids, legal(state)) == (0, (), ["pass", "call H", "call H alone"])
    assert set(state.hands[0]) == set(parse_cards("JC JS AS TD AH"))
    assert state.cards_in(Pile.kitty()) == parse_cards("9C TC 9D")
    shown = (
        "Ann put the nine of clubs, the ten of clubs and the nine of diamonds face up in the kitty."
    )
    assert heard(state, 1, 3) == ["Ann went under.", "Ann took three cards from the kitty.", shown]
    assert heard(state, 0, 2)[0] == (
        "Ann took the jack of clubs, the jack of spades and the ace of spades from the kitty."
    )


@pytest.mark.parametrize(
    ("variant", "moves", "text", "code", "words"),
    [
        (UNDER, "", "go under 9C TC AH", "may_not_go_under", "three nines and tens"),
        (UNDER, "", "go under 9C TC 9S", "not_in_hand", "nine of spades"),
        (UNDER, "go under 9C TC 9D, pass", "go under 9S TS 9H", "may_not_go_under", "already"),
        (UNDER, passes(4), "go under 9C TC 9D", "may_not_go_under", "only in round one"),
        (UNDER, "call H", "go under 9C TC 9D", "wrong_phase", "must discard"),
        (
            FourHanded(going_under="three_of_a_kind"),
            "",
            "go under 9C TC 9D",
            "may_not_go_under",
            "three tens",
        ),
        (FourHanded(), "", "go under 9C TC 9D", "not_in_this_game", '"go under"'),
        (THROW, "pass", "throw in", "may_not_throw_in", "but for one ace"),
        (THROW, passes(4), "throw in", "may_not_throw_in", "only in round one"),
        (FourHanded(throw_in="no_ace_no_face"), "", "throw in", "may_not_throw_in", "a ten."),
        (BEST, "call H alone, discard QS", "give AH", "not_in_hand", "ace of hearts"),
        (BEST, "call H alone, discard QS", "play JH", "wrong_phase", "give a card first"),
    ],
)
def test_reasons(variant, moves, text, code, words):
    found, message = refusal(position(variant, moves, FARMERS), text)
    assert (found, words in message) == (code, True), message


@pytest.mark.parametrize(
    ("option", "cause"),
    [({"joker": True}, "joker=True"), ({"lowest_rank": Rank.EIGHT}, "lowest_rank")],
)
def test_going_under_contradicts_a_larger_pack(option, cause):
    with pytest.raises(EuchreError, match=f"going_under='nines_and_tens' contradicts {cause}"):
        FourHanded(going_under="nines_and_tens", **option)


def test_the_new_cards_count_as_dealt():
    variant = FourHanded(going_under="nines_and_tens", must_hold_trump=True, throw_in="ace_no_face")
    before = position(variant, "pass", FARMERS)
    assert "call H" in legal(before)
    assert legal(after(before, "go under 9S TS 9H")) == ["pass"]


def test_a_thrown_in_hand_is_shown_and_not_counted():
    state = position(THROW, "throw in", FARMERS)
    assert (state.result, state.hands_played) == (Result((0, 0), Outcome.THROWN_IN), 0)
    assert heard(state, 1, 3) == [
        "Ann chose to throw the hand in.",
        "Ann showed the nine of clubs, the ten of clubs, the nine of diamonds, the ten of diamonds "
        "and the ace of hearts.",
        "The hand was thrown in. The score: Ann and Cy have 0 points; Bo and Di have 0 points.",
    ]
    assert sample_state(state.variant.view(state, 1), Random(0)).hands[0] == state.hands[0]


@pytest.mark.parametrize(
    ("mine", "upcard"),
    [("9C TC 9D TD Joker", "QH"), ("9C TC 9D AH AS", "QH"), ("9C TC 9D TD TH", "Joker")],
)
def test_no_throw_in_with_the_joker_or_two_aces(mine, upcard):
    deal = make_deal([mine, "JC QC KC AC JD"], upcard, ["QD KD", "9S TS"])
    variant = TwoMan(joker=True, throw_in="ace_no_face")
    state = position(variant, deal=deal, dealer=0 if upcard == "Joker" else 1)
    assert (state.to_act, refusal(state, "throw in")[0]) == (0, "may_not_throw_in")


def test_only_the_two_partners_see_the_gift():
    state = position(BEST, "call H alone, discard QS", FARMERS)
    assert (state.phase, state.to_act) == (Phase.GIVING, 2)
    assert narration.whose_turn(state, NAMES) == "It is Cy's turn to give a card."
    state = after(state, "give JH")
    assert (state.phase, state.to_act, state.hand_sizes) == (Phase.DISCARDING, 0, (6, 5, 4, 5))
    told = [heard(state, seat, 1)[0] for seat in (0, 2, 1, None)]
    assert told == ["Cy gave the jack of hearts to Ann."] * 2 + ["Cy gave a card to Ann."] * 2
    assert "JH" not in json.dumps(records.to_jsonable(BEST.view(state, 1)))


def test_the_upcard_may_be_given_but_not_then_discarded():
    variant = FourHanded(partners_best=True, may_discard_upcard=False)
    state = position(variant, "pass, call H alone, discard QS, give QH", FARMERS)
    assert refusal(state, "discard QH")[0] == "must_keep_upcard"


def test_nothing_is_given_to_a_maker_with_a_partner():
    assert position(BEST, "call H, discard QS", FARMERS).phase is Phase.PLAYING


def test_a_blind_dealer_is_shown_none_of_their_cards():
    state = position(BLIND, deal=JOKER_UP)
    view = BLIND.view(state, 3)
    assert (view.hand, view.hand_sizes, len(view.legal_actions)) == ((), (5, 5, 5, 5), 8)
    assert BLIND.events(state, 3) == (Dealt(3, Card.parse("Joker"), None),)
    assert narration.hand(view) == "You have not looked at your cards."
    assert refusal(state, "discard 9S") == refusal(state, "discard AH")
    swapped = make_deal(FOUR_HANDS[::-1], "Joker")
    assert pickle.dumps(view) == pickle.dumps(BLIND.view(position(BLIND, deal=swapped), 3))
    assert len({sample_state(view, Random(seed)).hands[3] for seed in range(5)}) == 5
    assert len(BLIND.view(state, 0).hand) == 5


def test_a_blind_dealer_looks_once_trump_is_called():
    state = position(BLIND, "call S", JOKER_UP)
    assert len(BLIND.view(state, 3).hand) == 6
    assert heard(state, 0, 3) == [
        "Di called spades.",
        "Di looked at five cards.",
        "Di picked up the joker.",
    ]
    assert heard(state, 3, 2)[0].startswith("Di looked at the nine of hearts, the nine of spades")


@attrs.frozen
class Ante(Action):
    pass


class Anteing(Stage):
    actions = (Ante,)

    def begin(self, draft):
        draft.ask(draft.state.dealer)

    def legal(self, state):
        return [Ante()]

    def apply(self, draft, action):
        pass


def blind_after(first):
    game = type("Own", (FourHanded,), {"stages": (first, *FourHanded().stages)})
    return position(game(joker=True, blind_joker=True), "", JOKER_UP)


def test_a_blind_dealer_stays_blind_through_any_other_decision():
    state = blind_after(Anteing()).after("ante")
    assert state.variant.view(state, 3).hand == ()
    assert len(state.variant.view(state.after("call H"), 3).hand) == 6


@pytest.mark.parametrize("why", ["trump is fixed", "a card leaves"])
def test_a_blind_dealer_looks_when_a_stage_needs_it(why):
    class Early(Stage):
        def begin(self, draft):
            table = draft.state
            if why == "trump is fixed":
                draft.agree(table.variant.make_contract(table, Action.parse("call H")))
            else:
                draft.move(table.hands[3][:1], Pile.hand(3), Pile.kitty())

    state = blind_after(Early())
    view = state.variant.view(state, 3)
    assert {*view.hand} == {*state.hands[3]}
    assert records.from_jsonable(records.to_jsonable(view), [type(view.variant)]) == view


class Listed(FourHanded):
    @property
    def stages(self):
        customs = GoingUnder(self.going_under), ThrowingIn(self.throw_in)
        return Bidding(), *customs, Discarding(), Playing()


def test_a_variant_that_lists_its_stages_can_have_the_customs():
    for rules in ({}, {"going_under": "nines_and_tens"}, {"throw_in": "ace_no_face"}):
        ours, usual = (position(game(**rules), "", FARMERS) for game in (Listed, FourHanded))
        assert legal(ours) == legal(usual)
        assert (legal(ours) != legal(position(FourHanded(), "", FARMERS))) == bool(rules)
    state = position(Listed(), "", FARMERS)
    for text in ("go under 9C TC 9D", "throw in"):
        assert Listed().why_illegal(state, Action.parse(text)).code == "house_rule"


def test_a_customs_stage_must_fit_the_variant():
    def listing(game, stage):
        return type("Own", (game,), {"stages": (stage, *game().stages)})

    with pytest.raises(UnreadOptionError, match="going_under='three_of_a_kind'"):
        listing(FourHanded, GoingUnder("nines_and_tens"))(going_under="three_of_a_kind")
    with pytest.raises(UnreadOptionError, match="throw_in='no_ace_no_face'"):
        listing(FourHanded, ThrowingIn("ace_no_face"))(throw_in="no_ace_no_face")
    with pytest.raises(EuchreError, match="needs a kitty of 3 cards, not 9"):
        listing(TwoMan, GoingUnder("nines_and_tens"))()
    for stage in (GoingUnder, ThrowingIn):
        with pytest.raises(EuchreError, match="rule must be one of 'never'"):
            stage("farmers")


def test_nobody_is_blind_under_another_upcard():
    assert len(BLIND.view(position(BLIND), 3).hand) == 5


CUSTOMS = {"going_under": UNDER, "throw_in": THROW, "partners_best": BEST, "blind_joker": BLIND}


@pytest.mark.parametrize("option", CUSTOMS)
def test_a_save_keeps_a_custom_and_egn_refuses_it(option):
    state = CUSTOMS[option].new_game(seed=1)
    assert records.loads(records.dumps(state)).variant == CUSTOMS[option]
    with pytest.raises(
        records.RecordError,
        match=f"{option}=.* is not supported: EGN has|no rule for blind_joker",
    ):
        egn.dumps(state)


@pytest.mark.parametrize(
    "bot", [HeuristicBot(), SearchBot(samples=60)], ids=["heuristic", "search"]
)
@pytest.mark.parametrize(
    ("variant", "moves", "deal", "sensible"),
    [
        (UNDER, "", FARMERS, "go under"),
        (THROW, "", FARMERS, "throw in"),
        (BEST, "call H alone, discard QS", FARMERS, "give JH"),
        (BEST, "call H alone, discard QS, give JH", FARMERS, ("discard 9", "discard T")),
    ],
    ids=["go under", "throw in", "give", "discard"],
)
def test_bots_are_sensible(bot, variant, moves, deal, sensible):
    state = position(variant, moves, deal)
    view = variant.view(state, state.to_act)
    assert all(str(bot(view, Random(seed))).startswith(sensible) for seed in range(3))


@pytest.mark.parametrize(
    "bot", [HeuristicBot(), SearchBot(samples=200)], ids=["heuristic", "search"]
)
def test_a_blind_bot_keeps_its_partner(bot):
    assert not bot(BLIND.view(position(BLIND, deal=JOKER_UP), 3), Random(0)).alone


def test_review_marks_a_mean_gift():
    deal = make_deal(["JD AH KH AS 9C", "9S TS 9H QD KD", "JH 9D TD TC JC", "QC KC AC QS KS"], "QH")
    state = position(BEST, "call H alone, discard QS, give 9D", deal)
    marks = review(state, viewer=2, samples=30).marks
    assert (str(marks[-1].action), str(marks[-1].better)) == ("give 9D", "give JH")


def test_a_hand_worth_a_call_does_not_go_under():
    deal = make_deal(["JH 9H TH 9C JD", "QC KC AC QS KS", "9S TS TC QD KD", "JC JS AS 9D TD"], "QH")
    assert (
        str(HeuristicBot()(UNDER.view(position(UNDER, "", deal), 0), Random(0))) == "call H alone"
    )
