"""Each game and each kind of action, by keyboard and by touch, on small screens."""

import attrs
import pytest

from euchre import JOKER, Action, CallPartner, Card, FourHanded, Pile, Stage
from examples.web_table import choices, house_rules
from tests.helpers import play_randomly

SCREENS = [(375, 553), (667, 300), (844, 340), (1366, 625), (320, 568)]

# What is off the screen, covered, too small to read, or spilling off the felt.
HIDDEN = """() => {
  const felt = document.querySelector("#felt").getBoundingClientRect();
  const parts = "#facts div, .seat, .tag, .dummy, #trick .card, #play button";
  const drawn = [...document.querySelectorAll(parts)].filter((node) => node.checkVisibility());
  return drawn.filter((node) => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    const frame = node.closest("#felt") ? felt : new DOMRect(0, 0, innerWidth, innerHeight);
    const inside = left >= frame.left && right <= frame.right + 0.5
      && top >= frame.top && bottom <= frame.bottom + 0.5;
    const onTop = node.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    const tiny = !node.matches(".card") && parseFloat(getComputedStyle(node).fontSize) < 12;
    return !inside || !onTop || tiny;
  }).map((node) => node.outerHTML.slice(0, 90));
}"""


@attrs.frozen
class Show(Action):
    card: Card


@attrs.frozen
class Bury(Action):
    card: Card


class Showing(Stage):
    """A stage that the table has never heard of, with two uses for each card."""

    actions = (Show, Bury)

    def begin(self, draft):
        draft.ask(0)

    def legal(self, state):
        return [kind(card) for card in state.hands[0] for kind in self.actions]

    def apply(self, draft, action):
        draft.move([action.card], Pile.hand(0), Pile.hand(0), face_up=type(action) is Show)


class OwnGame(FourHanded):
    @property
    def stages(self):
        return Showing(), *super().stages


CASES = {
    "round two": ("Four-handed", {"no_trump": True}, "call notrump alone"),
    "going under": ("Four-handed", {"going_under": "nines and tens"}, "go under"),
    "throwing in": ("Four-handed", {"throw_in": "ace no face"}, "throw in"),
    "giving": ("Four-handed", {"partners_best": True}, "give"),
    "blind joker": ("Four-handed", {"joker": True, "blind_joker": True}, "blind"),
    "two dummies": ("Two-man", {}, "call"),
    "three": ("Three-handed", {"dummy": True}, "call"),
    "five": ("Five-handed", {}, "partner"),
    "bid suits": ("Bid Euchre", {"bid_suits": True}, "bid 4"),
    "suits and twins": ("Bid Euchre", {"bid_suits": True, "packs": 2}, "bid alone"),
    "six": ("Six-handed", {}, "last to play"),
    "auction": ("Bid Euchre", {"packs": 2}, "bid 7"),
    "low": ("Bid Euchre", {}, "call low"),
    "twins": ("Bid Euchre", {"packs": 2}, "twin"),
    "a new stage": ("Own", {}, "bury"),
}


def wanted(state, what):
    """The last of seat 0's actions that is of the kind wanted, if it has one."""
    view = state.variant.view(state, 0)
    special = {
        "blind": lambda action: view.upcard is JOKER and not view.hand,
        "last to play": lambda action: len(view.trick) == 5,
        "twin": lambda action: view.hand.count(getattr(action, "card", None)) == 2,
    }
    fits = special.get(what, lambda action: str(action).startswith(what))
    return next(filter(fits, reversed(view.legal_actions)), None)


def first_position(variant, what):
    for seed in range(2000):
        state = variant.new_game(seed=seed, dealer=0 if seed % 2 else variant.players - 1)
        while not state.result and len(state.tricks) < 1:
            if wanted(state, what):
                return state
            state = play_randomly(state, seed + len(state.turns), steps=1)
    pytest.fail(f"no deal offers {what}")


def labels(action, view):
    """What to press for an action: the button of its group, if it has one, and then its own."""
    offer = choices.offer(action, view)
    return [f"{offer['group']}…"] * bool(offer["group"]) + [offer["label"]]


def by_keys(window, action, view):
    if hasattr(action, "card") and not isinstance(action, CallPartner):
        window.use(action.card.name)
        if not window.page.locator("#menu").is_visible():
            return
        wanted = labels(action, view)[-1:]
    else:
        window.press("Shift+M")
        wanted = labels(action, view)
    for label in wanted:
        item = window.page.get_by_role("menuitem", name=label, exact=True)
        for _ in range(30):
            if item.evaluate("node => node === document.activeElement"):
                break
            window.press("ArrowUp")
        window.press("Enter")


def by_touch(window, action, view):
    page, (*group, label) = window.page, labels(action, view)
    if hasattr(action, "card") and not isinstance(action, CallPartner):
        page.locator(f"#hand [data-card='{action.card}']").last.tap()
    else:
        page.get_by_role("button", name=[*group, label][0], exact=True).tap()
    if page.locator("#menu").is_visible():
        assert_fits(window)
        page.get_by_role("menuitem", name=label, exact=True).tap()


def assert_fits(window):
    for width, height in SCREENS:
        window.page.set_viewport_size({"width": width, "height": height})
        assert window.page.evaluate(HIDDEN) == [], (width, height)


@pytest.mark.parametrize(("game", "rules", "what"), CASES.values(), ids=CASES)
def test_it_fits_and_can_be_played(serve, visit, monkeypatch, game, rules, what):
    monkeypatch.setitem(house_rules.GAMES, "Own", OwnGame)
    start = first_position(house_rules.build(game, rules), what)
    action, site = wanted(start, what), serve(new_game=lambda variant: start, pace=60)
    ann = visit(site, "W" * 24, has_touch=True).create_by_form(game, **rules)
    ann.start()
    assert ann.page.locator("#hand .card").count() == len(start.variant.view(start, 0).hand)
    assert ann.page.locator(".dummy").count() == len(start.variant.dummy_sizes)
    assert_fits(ann)

    by_touch(ann, action, view := start.variant.view(start, 0))
    assert site.after(start) == start.variant.apply(start, action)

    site.table.state = None  # So that the game can be started again.
    ann.press("Shift+S")
    ann.hears("The game begins")
    ann.hears("It is your turn")
    by_keys(ann, action, view)
    assert site.after(start) == start.variant.apply(start, action)
