"""What a notebook shows."""

import re
from collections import Counter
from html.parser import HTMLParser
from random import Random

import attrs

from euchre import Action, FourHanded, Stage
from euchre.knowledge import unseen
from euchre.search import sample_state
from tests.helpers import FOUR_DEAL, TWO_DEAL, after, four, position, python
from tests.search.rules import BUILT_IN, each, random_hand

GAMES = ("two, customs", "three, dummy", "customs", "six", "double pack")


class Picture(HTMLParser):
    def __init__(self, value):
        super().__init__()
        self.markup, self.titles, self.text = set(), Counter(), ""
        self.feed(value._repr_html_())

    def handle_starttag(self, tag, attributes):
        self.markup |= {tag, *dict(attributes)}
        self.titles.update(value for name, value in attributes if name == "title")

    def handle_data(self, data):
        self.text += data


def names(*piles):
    return Counter(card.name for pile in piles for card in pile)


@each({name: BUILT_IN[name] for name in GAMES})
def test_a_state_shows_every_hand_and_a_view_nothing_hidden(variant):
    rng = Random(0)
    for state in random_hand(variant.new_game(seed=0), rng)[::4]:
        whole = Picture(state)
        assert whole.titles >= names(*state.hands, dict(state.trick).values())
        assert whole.markup == {"div", "span", "br", "style", "title"}
        seat = rng.randrange(variant.players)
        view = variant.view(state, seat)
        world = sample_state(view, rng)
        assert variant.view(world, seat)._repr_html_() == view._repr_html_()
        assert variant.public_view(world)._repr_html_() == variant.public_view(state)._repr_html_()
        for shown, hand in [(view, view.hand), (variant.public_view(state), ())]:
            picture = Picture(shown)
            assert picture.titles.pop("face down", 0) == sum(state.hand_sizes) - len(hand)
            assert picture.titles >= names(hand)
            faces = re.findall("(10|[7-9JQKA])([♣♦♥♠])", picture.text)
            assert len(faces) == picture.titles.total() - picture.titles["joker"]
            for card, copies in Counter(unseen(shown)).items():
                assert picture.titles[card.name] <= variant.pack.count(card) - copies


def test_a_blind_dealer_sees_only_the_joker():
    deal = attrs.evolve(FOUR_DEAL, upcard=FourHanded(joker=True).pack[-1])
    state = position(FourHanded(joker=True, blind_joker=True), "", deal)
    assert Picture(state.variant.view(state, 3)).titles == {"face down": 20, "joker": 1}


def test_the_table_says_how_the_hand_stands():
    text = Picture(four("call H alone, discard 9H, play JH, play 9C, play QH")).text
    for words in ["Trump is hearts", "maker alone, needs 3, 1 trick, to act", "sits out", "dealer"]:
        assert words in text
    assert "Turned down" in Picture(four("pass," * 4)).text


def test_deals_and_tricks_show_their_cards():
    assert Picture(TWO_DEAL).titles == names(*TWO_DEAL.hands, *TWO_DEAL.dummies, [TWO_DEAL.upcard])
    (trick,) = four("call H alone, discard 9H, play JH, play 9C, play QH").tricks
    assert Picture(trick).text.replace("\ufe0e", "") == "Seat 0J♥wonSeat 19♣Seat 3Q♥"


@attrs.frozen
class Shout(Action):
    def describe(self):
        return "<script>alert(1)</script>"


class Shouting(Stage):
    actions = (Shout,)

    def begin(self, draft):
        draft.ask(0)

    def legal(self, state):
        return [Shout()]

    def apply(self, draft, action):
        draft.bid(action)


def test_text_that_a_variant_wrote_is_escaped():
    kind = type("<img src=x>", (FourHanded,), {"stages": (Shouting(), *FourHanded().stages)})
    picture = Picture(after(position(kind()), "shout"))
    assert picture.markup.isdisjoint({"script", "img"})
    assert "<img src=x>" in picture.text
    assert "<script>alert(1)</script>" in picture.text


def test_the_drawing_code_loads_only_to_draw():
    loaded = "print('euchre._support.drawing' in sys.modules)"
    draw = "euchre.TwoMan().new_game()._repr_html_()"
    done = python("-c", f"import sys, euchre; {loaded}; {draw}; {loaded}")
    assert done.stdout.split() == ["False", "True"]
