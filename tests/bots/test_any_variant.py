"""The bots ask the variant: a subclass gets the same play, and a changed rule is followed."""

from collections import Counter
from random import Random

import pytest

from euchre import (
    Action,
    BidEuchre,
    Call,
    Card,
    EuchreError,
    FiveHanded,
    FourHanded,
    Pass,
    Suit,
    parse_cards,
)
from euchre.bots import HeuristicBot, SearchBot, likely_states
from euchre.bots.search_bot import advice
from euchre.search import sample_state, view_from
from tests.search.rules import BUILT_IN, SUBCLASSES, each, random_hand
from tests.stages.manual import NoBowers

HOOKS = [
    *("may_pass", "legal_calls", "make_contract", "card_order", "upcard_taker", "dummy_takers"),
    *("legal_discards", "asked_to_defend", "opening_lead", "points", "ends_the_game"),
    *("why_illegal", "view", "events"),
]


def only_calling_super(kind, *names):
    def hook(name):
        return lambda self, *args, **more: getattr(kind, name)(self, *args, **more)

    return type("Same", (kind,), {name: hook(name) for name in names})()


def choices(variant):
    bot, rng, found = SearchBot(samples=6), Random(0), []
    for state in random_hand(variant.new_game(seed=1, score=[7] * len(variant.sides)), rng)[:12]:
        view = variant.view(state, state.to_act)
        found += [bot(view, rng), bot.evaluate(view, rng)]
    return found


@pytest.mark.parametrize(
    ("kind", "hooks"),
    [
        *[(FourHanded, [hook]) for hook in HOOKS],
        (FiveHanded, HOOKS),
        (BidEuchre, ["may_pass", "legal_calls", "make_contract", "points", "ends_the_game"]),
    ],
    ids=str,
)
def test_a_subclass_that_changes_no_rule_gets_the_same_choices(kind, hooks):
    assert choices(only_calling_super(kind, *hooks)) == choices(kind())


@pytest.mark.parametrize("hook", ["why_illegal", "legal_plays", "legal_actions", "apply"])
def test_any_subclass_makes_the_blocking_call(hook):
    known = {"seat": 0, "dealer": 3, "hand": "AS KS 9D TC QC", "upcard": "JH", "score": (9, 6)}
    view = view_from(only_calling_super(FourHanded, hook), **known)
    assert [SearchBot()(view, Random(seed)) for seed in range(3)] == [Call(Suit.HEARTS)] * 3


@pytest.mark.parametrize("bot", [HeuristicBot(), SearchBot(samples=60)], ids=repr)
def test_jacks_are_not_bowers_where_the_variant_says_so(bot):
    def choice(variant):
        known = {"seat": 1, "dealer": 3, "hand": "JH JD 9H 9C TS", "upcard": "TH"}
        return bot(view_from(variant, actions="pass", **known), Random(0))

    assert (choice(FourHanded()), choice(NoBowers())) == (Call(Suit.HEARTS), Pass())


@pytest.mark.parametrize("bot", [HeuristicBot(), SearchBot(samples=30)], ids=repr)
@pytest.mark.parametrize(("long", "short"), ["CD", "DC", "SH"])
def test_a_suit_that_the_opponents_are_out_of_is_led_at_no_trump(bot, long, short):
    a, b = (suit for suit in "CDHS" if suit not in (long, short))
    view = view_from(
        FourHanded(no_trump=True),
        seat=0,
        dealer=3,
        hand=f"A{long} A{a} K{a} 9{long} 9{short}",
        upcard=f"9{b}",
        actions=f"pass,pass,pass,pass,call notrump alone,"
        f"play A{long},play T{b},play J{b},play A{a},play 9{a},play T{a},"
        f"play K{a},play J{a},play Q{a}",
    )
    assert str(bot(view, Random(0))) == f"play 9{long}"


@pytest.mark.parametrize("hook", ["points", "legal_plays"])
def test_likely_states_give_the_maker_more_trumps(hook):
    variant, rng = only_calling_super(FourHanded, hook), Random(0)
    known = {"seat": 1, "dealer": 3, "hand": "AS KS 9D TC QC", "upcard": "9H"}
    view = view_from(variant, actions="call H", **known)

    def bowers(states):
        return sum(card in parse_cards("JH JD") for state in states for card in state.hands[0])

    even = [sample_state(view, rng) for _ in range(200)]
    assert bowers(likely_states(view, rng, 200)) > 1.2 * bowers(even)


@each(BUILT_IN | SUBCLASSES)
def test_likely_states_all_give_the_view(variant):
    rng = Random(0)
    for state in random_hand(variant.new_game(seed=2), rng)[::3]:
        view = variant.view(state, seat := rng.randrange(variant.players))
        views = Counter(variant.view(likely, seat) for likely in likely_states(view, rng, 3))
        assert views == {view: 3}


def test_likely_states_refuses_bad_input():
    view = FourHanded().view(FourHanded().new_game(seed=0), 0)
    assert likely_states(view, Random(0), 0) == []
    with pytest.raises(EuchreError, match="count must be at least 0"):
        likely_states(view, Random(0), -1)
    with pytest.raises(TypeError, match="rng must be a Random"):
        likely_states(view, 1, 1)


def test_a_scoring_rule_that_starts_later_in_the_game_is_followed():
    class LateQueen(FourHanded):
        def points(self, table, contract):
            points = [*super().points(table, contract)]
            for trick in table.tricks if any(table.score) else ():
                if Card.parse("QS") in dict(trick.plays).values():
                    points[1 - self.side_of(trick.winner)] += 3
            return points

    story = "pass, call H, discard 9H, play KS, play TS, play QS"
    told = {"seat": 0, "dealer": 0, "hand": "AS 9S JH JD AH", "upcard": "9H", "actions": story}
    view = view_from(LateQueen(), score=(1, 1), **told)
    assert SearchBot().analyse(view, Random(0))[Action.parse("play 9S")].points == pytest.approx(4)


def test_advice_says_when_it_is_level_with_the_first_line():
    told = {"seat": 0, "dealer": 0, "hand": "JH JD AH KH AC", "upcard": "9H"}
    view = view_from(FourHanded(), actions="pass, pass, pass", score=(9, 9), **told)
    assert " No other choice has a better chance" in advice(view, Random(0), 30).why
