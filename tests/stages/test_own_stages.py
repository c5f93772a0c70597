"""Stages, actions and endings of a user's own."""

import dataclasses
import json
from random import Random
from typing import Literal

import attrs
import pytest

from euchre import (
    Action,
    Card,
    Deal,
    EuchreError,
    Event,
    FourHanded,
    Outcome,
    Pass,
    Phase,
    Pile,
    Rank,
    Result,
    Scoring,
    Stage,
    Suit,
    TwoMan,
    Variant,
    narration,
    parse_cards,
    records,
)
from euchre.arena import play_game
from euchre.bots import HeuristicBot, RandomBot, SearchBot
from euchre.ranking import CardOrder
from euchre.records import egn
from euchre.review import review
from euchre.search import solve
from euchre.stages import Bidding, Defending, Playing
from euchre.testing import check_bot, check_variant
from tests.helpers import FOUR_HANDS, after, legal, make_deal, passes, play_randomly, position
from tests.stages.games import SecondThoughts, Twins
from tests.stages.manual import (
    Concede,
    Conceding,
    Concessions,
    NoBowers,
    PartnersSwap,
    SixCards,
    Swap,
)

NAMES = ["Ann", "Bo", "Cy", "Di"]


class OneDummy(Variant):
    sides = ((0,), (1,), (2,))
    dummy_sizes = (5,)


OWN = [
    kind(target=3)
    for kind in (Concessions, PartnersSwap, NoBowers, SixCards, Twins, SecondThoughts, OneDummy)
]
each_own = pytest.mark.parametrize("variant", OWN, ids=lambda variant: type(variant).__name__)


def with_stages(*added, base=FourHanded):
    """A variant with these stages before the usual ones."""
    return type("Own", (base,), {"stages": (*added, *base().stages)})()


def stage(**members):
    return type("Custom", (Stage,), members)()


@each_own
def test_the_laws_hold(variant):
    check_variant(variant, hands=6)
    check_bot(HeuristicBot(), variant, hands=3)


@each_own
def test_every_tool_works(variant):
    bots = [SearchBot(samples=10), RandomBot(), HeuristicBot(), RandomBot()][: variant.players]
    state = play_game(variant, bots, seed=5)
    assert records.loads(records.dumps(state), [type(variant)]) == state
    for event in variant.events(state, 0):
        assert narration.describe(event, NAMES).endswith(".")
        json.dumps(records.to_jsonable(event))
    first_hand = variant.replay_hands(state)[0]
    for step in first_hand:
        json.dumps(records.to_jsonable(view := variant.view(step, 0)))
        assert narration.whose_turn(view, NAMES).endswith(".")
        assert narration.upcard_or_trump(view, NAMES).endswith(".")
    assert review(first_hand[-1], samples=3).judged


def test_fixed_formats_refuse_by_name():
    with pytest.raises(records.RecordError, match="not Concessions"):
        egn.dumps(Concessions().new_game())


def test_a_conceded_hand_counts_as_played():
    state = position(Concessions(hand_limit=1), passes(7) + "concede")
    assert (state.result, state.phase, state.winner) == (
        Result((1, 0), Outcome.OTHER),
        Phase.GAME_OVER,
        0,
    )


def test_search_concedes_a_hopeless_hand_and_a_suggestion_is_followed():
    deal = make_deal(["JH JD AH KH AS", "JC AC QC KC JS", "TD QD KD AD QS", "9S 9C 9D 9H TH"], "QH")
    costly = Concessions(scoring=Scoring(euchre=4))
    view = costly.view(position(costly, passes(7), deal), 3)
    assert SearchBot()(view, Random(0)) == Concede() != HeuristicBot()(view, Random(0))
    variant = with_stages(type("Glad", (Conceding,), {"suggest": lambda *_: Concede()})())
    assert HeuristicBot()(variant.view(position(variant, passes(7)), 3), Random(0)) == Concede()


def test_a_swap_is_secret_and_explained():
    variant = PartnersSwap()
    state = position(variant, "call H, discard 9S")
    assert state.phase is Phase.OTHER
    assert variant.why_illegal(state, Swap(Card.parse("9C"))).code == "not_in_hand"
    assert variant.why_illegal(state, Pass()).message == "You must swap first."
    state = after(state, "swap AS")
    assert [variant.view(state, seat).turns[-1][1] for seat in (0, 1)] == [
        Swap(Card.parse("AS")),
        None,
    ]


@pytest.mark.parametrize("hook", ["legal_calls", "legal_actions"])
def test_an_action_that_no_stage_handles_is_an_error(hook):
    def offer(self, state):
        usual = getattr(FourHanded, hook)(self, state)
        return (*usual, Concede()) if state.phase is Phase.BIDDING else usual

    variant = type("Stray", (FourHanded,), {hook: offer})()
    with pytest.raises(EuchreError, match=r"Stray offers Concede in Phase\.BIDDING, and no stage"):
        variant.apply(position(variant), Concede())
    with pytest.raises(AssertionError, match="no stage handles it"):
        check_variant(variant)


@attrs.frozen
class Wager(Action):
    points: int
    suit: Suit | None = None
    all_in: bool = False


@dataclasses.dataclass(frozen=True)
class Lend(Action):
    cards: tuple[Card, ...]
    way: Literal["left", "right"]

    def __str__(self):
        return f"slide {' '.join(map(str, self.cards))} to the {self.way}"


@pytest.mark.parametrize(
    ("action", "text", "typed", "label"),
    [
        (Wager(-2), "wager -2", "Wager  -2", "wager -2"),
        (
            Wager(3, Suit.HEARTS, True),
            "wager 3 hearts all in",
            "wager 3, Hearts all in",
            "wager 3 hearts all in",
        ),
        (
            Lend(parse_cards("9C JH"), "left"),
            "slide 9C JH to the left",
            "slide 9♣ jack of hearts to the left",
            "lend left the nine of clubs and the jack of hearts",
        ),
    ],
)
def test_an_own_action_words_itself_and_is_read_back(action, text, typed, label):
    variant = with_stages(stage(actions=(Wager, Lend)))
    assert (str(action), narration.describe_action(action)) == (text, label)
    assert variant.parse_action(text) == variant.parse_action(typed) == action
    with pytest.raises(EuchreError, match="this game also has: wager, lend"):
        variant.parse_action("wager much")


def test_an_action_with_many_fields_is_read_back():
    kind = attrs.frozen(
        type("Stake", (Action,), {"__annotations__": dict.fromkeys("abcdefg", int)})
    )
    action = kind(*range(7))
    assert with_stages(stage(actions=(kind,))).parse_action(str(action)) == action


def test_a_save_that_would_not_load_is_refused():
    @attrs.frozen
    class Mumble(Action):
        points: int

        def __str__(self):
            return "mumble"

    members = {"legal": lambda *_: [Mumble(1)], "apply": lambda *_: None}
    variant = with_stages(stage(actions=(Mumble,), during=Phase.BIDDING, **members))
    with pytest.raises(records.RecordError, match="does not read the text of a Mumble back"):
        records.dumps(variant.apply(position(variant), Mumble(1)))


def test_an_own_event_words_itself():
    @attrs.frozen
    class Sighed(Event):
        seat: int

        def describe(self, names):
            return f"{names[self.seat]} sighed."

    sighing = type(
        "Sighing", (Conceding,), {"events": lambda _, before, *__: [Sighed(before.to_act)]}
    )
    state = position(with_stages(sighing()), passes(7) + "concede")
    event = state.variant.events(state, 0)[-2]
    assert narration.describe(event, NAMES) == "Di sighed."
    assert records.to_jsonable(event) == {"type": "Sighed", "seat": 3}


def test_a_built_in_stage_can_be_subclassed():
    @attrs.frozen
    class DealerFirst(Bidding):
        step: int

        def begin(self, draft):
            draft.ask((draft.state.dealer + self.step) % 4)
            return True  # What a stage returns is ignored.

    class Gloating(Playing):
        def result(self, state):
            return attrs.evolve(super().result(state), description="{makers} had their say")

    stages = (DealerFirst(0), *FourHanded().stages[1:-1], Gloating())
    state = position(type("Own", (FourHanded,), {"stages": stages})(hand_limit=1))
    assert state.to_act == state.dealer
    ending = state.variant.events(play_randomly(state), None)[-2]
    assert " had their say: " in narration.describe(ending, NAMES)


def test_a_hand_may_end_as_it_is_dealt():
    def begin(self, draft):
        if draft.state.upcard.rank is Rank.NINE:
            draft.end_hand(Result([0, 0], Outcome.THROWN_IN, "a nine is a misdeal"))

    variant = with_stages(stage(begin=begin), base=TwoMan)
    state = variant.new_game(seed=7)
    assert (state.result.points, legal(state)) == ((0, 0), ["next hand"])
    assert narration.describe(variant.events(state, 0)[1], NAMES).startswith(
        "A nine is a misdeal. "
    )
    assert records.loads(records.dumps(end := play_randomly(state)), [type(variant)]) == end
    check_variant(variant, hands=10)


def test_six_cards_need_four_tricks():
    ends = [play_randomly(SixCards(hand_limit=1).new_game(seed=seed)) for seed in range(150)]
    taken = {(end.tricks_won[end.contract.maker % 2], end.result.outcome) for end in ends}
    assert taken >= {(3, Outcome.EUCHRE), (4, Outcome.MADE), (5, Outcome.MADE), (6, Outcome.MARCH)}
    march = next(end for end in ends if end.result.outcome is Outcome.MARCH)
    assert "took all six tricks" in narration.describe(march.variant.events(march, 0)[-2], NAMES)


def test_the_order_of_the_cards_is_a_rule():
    state = position(NoBowers(), "call H, discard 9S, play JH, play 9C, play 9D, play QH")
    assert state.tricks[0].winner == 3
    assert NoBowers().view(state, 0).hand == parse_cards("AH KH JD AS")


def test_of_equal_cards_one_is_listed_and_the_first_wins():
    deal = Deal(hands=[parse_cards("AH AS AS"), parse_cards("AH KS KS")])
    state = position(Twins(), "swap KS, swap KS", deal)
    assert (state.upcard, legal(state)) == (None, ["play AH", "play AS"])
    assert after(state, "play AH, play AH").tricks[0].winner == 0
    with pytest.raises(EuchreError, match="ace of spades is dealt 3 times, and the pack has 2"):
        position(Twins(), deal=Deal(hands=[parse_cards("AS AS AS"), parse_cards("AH KS KS")]))


def test_a_deal_has_an_upcard_just_if_the_game_has():
    hands = position(FourHanded()).deal.hands
    with pytest.raises(EuchreError, match="needs an upcard"):
        FourHanded().new_game(deals=[Deal(hands=hands)])
    with pytest.raises(EuchreError, match="has no upcard"):
        Twins().new_game(deals=[make_deal(["AH KH AS", "KS QS JS"], "9C")])


def test_whoever_calls_takes_the_one_dummy():
    state = after(first := OneDummy().new_game(seed=1, dealer=0), f"pass, call {first.upcard.suit}")
    assert (state.hand_sizes, state.to_act) == ((6, 5, 10), 2)


class Plain(Action):
    pass


def beginning(deed):
    return with_stages(stage(begin=lambda _, draft: deed(draft)))


@pytest.mark.parametrize(
    ("variant", "message"),
    [
        (lambda: with_stages(Conceding), "must list Stage objects"),
        (lambda: with_stages(stage(actions=Concede)), "must be a tuple of Action classes"),
        (lambda: with_stages(stage(actions=(Concede(),))), "must list Action classes"),
        (lambda: with_stages(stage(actions=(Plain,))), "Plain must be a value"),
        (lambda: with_stages(stage(during=Phase.GIVING)), "no stage has that phase"),
        (
            lambda: with_stages(stage(during=Phase.BIDDING, actions=(Pass,))),
            "Bidding and Custom both handle Pass",
        ),
        (lambda: with_stages(stage(phase=Phase.HAND_OVER)), "no part of a hand"),
        (lambda: with_stages(Playing()), "lists Bidding after the play"),
        (lambda: with_stages(Defending()), "came to Defending, and none had agreed a contract"),
        (lambda: with_stages(stage(phase="doubling")), "must be a Phase"),
        (
            lambda: beginning(lambda draft: draft.bid(Swap(draft.state.upcard))),
            "face-down action cannot",
        ),
        (lambda: type("Own", (FourHanded,), {"stages": ()})(), "ran out"),
        (lambda: type("Own", (FourHanded,), {"has_upcard": False})(), "Bidding needs an upcard"),
        (lambda: beginning(lambda draft: draft.ask(4)), "seat must be from 0 to 3"),
        (
            lambda: beginning(lambda draft: draft.end_hand(Result((1,), Outcome.OTHER))),
            "for each side",
        ),
        (lambda: beginning(lambda draft: draft.play(draft.state.hands[0][0])), "under a contract"),
        (
            lambda: beginning(
                lambda draft: draft.move(draft.state.hands[1], Pile.hand(0), Pile.kitty())
            ),
            r"^a stage tried to move a card that is not in Pile\(name='hand', seat=0\)$",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_stage_is_told_why(variant, message):
    with pytest.raises(EuchreError, match=message):
        variant().new_game(seed=1)


def test_a_kept_draft_cannot_change_a_state():
    kept = []
    beginning(kept.append).new_game()
    with pytest.raises(EuchreError, match="this draft is finished"):
        kept[0].ask(0)


def test_giving_up_in_mid_play_is_no_part_of_solving():
    members = {"during": Phase.PLAYING, "legal": lambda *_: [Concede()]}
    variant = with_stages(type("GivingUp", (Conceding,), members)())
    assert solve(position(variant, "call H alone, discard 9H")) == 5


def test_a_dealer_is_blind_whatever_stage_comes_first():
    class Own(FourHanded):
        @property
        def stages(self):
            return (
                stage(
                    begin=lambda _, draft: draft.ask(0),
                    legal=lambda *_: [Concede()],
                    actions=(Concede,),
                ),
                *super().stages,
            )

    variant = Own(joker=True, blind_joker=True)
    assert variant.view(position(variant, deal=make_deal(FOUR_HANDS, "Joker")), 3).hand == ()


def test_trump_that_nobody_called_is_told():
    state = Twins().new_game(seed=1)
    assert narration.describe(Twins().events(state, 0)[1], NAMES) == "Trump is hearts."
    assert narration.upcard_or_trump(state, NAMES) == "Trump is hearts."


def test_a_strength_may_be_a_fraction():
    order = CardOrder(
        None, lambda c: c.suit, lambda c: 13.5 if c.rank is Rank.TEN else c.rank.value
    )
    assert order.sort_hand(parse_cards("KH TH AH")) == parse_cards("AH TH KH")


def test_a_reason_must_be_a_reason():
    variant = with_stages(type("Vague", (Conceding,), {"why_illegal": lambda *_: "no"})())
    with pytest.raises(EuchreError, match=r"Vague\.why_illegal must give a Reason, not str"):
        variant.apply(position(variant), Concede())
