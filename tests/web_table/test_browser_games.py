"""Whole games by ear, coming back to a seat, and what the frames hold."""

import re

from euchre import FourHanded, Phase, narration
from euchre.bots import HeuristicBot
from examples.web_table.computers import NAMES
from tests.helpers import FOUR_DEAL


def seeded(variant):
    return variant.new_game(seed=1)


def play_by_ear(site, *windows):
    """Finish the game. The first player calls trump at each chance, and the others pass."""
    by_name = {window.name: window for window in windows}
    while name := site.next_player():
        window = by_name[name]
        if "bid" in window.hears("It is your turn")[-1]:
            window.press("Shift+C" if window is windows[0] else "Shift+P")
        else:
            assert any("not allowed" not in window.ask("ArrowRight") for _ in range(8))
            window.press("Enter")
        window.hears("You ")
    for window in windows:
        window.hears("won the game.")


def assert_told_everything(site, window):
    state, seat = (
        site.table.state,
        next(p.seat for p in site.table.players if p.name == window.name),
    )
    names = [p.name if p else NAMES[n] for n, p in enumerate(site.table.seats)]
    names[seat] = "You"
    events = [narration.describe(event, names) for event in state.variant.events(state, seat)]
    spoken = window.spoken()
    begins = next(n for n, line in enumerate(spoken, 1) if line.startswith("The game begins."))
    extras = "It is your turn|Round two|Your jack|You sit out|.* sits out"
    told = [line for line in spoken[begins:] if not re.match(extras, line)]
    assert [line.removesuffix(" That is the left bower.") for line in told] == events
    assert state.hands_played > 1
    assert window.ask("z") == events[-1]
    assert window.ask("t") == "The game is over."


def leaks(site, window):
    """The cards in a window's frames that its seat had not seen in the hand then being played."""
    assert window.frames
    (sent,) = (
        s for s in site.sent if [text for text, *_ in s[: len(window.frames)]] == window.frames
    )
    found = set()
    for text, state, seat in sent:
        seen = set()
        if state:
            played = (card for _, card in state.plays)
            own = () if seat is None else state.hands[seat] + state.discards[seat]
            seen = {state.upcard, *own, *played}
        text = re.sub(r'"token": "[\w-]+"', "", text)  # Random letters can spell a card.
        for card in set(site.table.variant.pack) - seen:
            if re.search(rf"\b{card}\b", text) or card.name in text.lower():
                found.add(str(card))
    return found


def test_two_browsers_and_two_bots_finish_a_four_handed_game(serve, visit):
    site = serve(new_game=seeded, bot=HeuristicBot())
    ann, bo = visit(site, "Ann").create(target=3), visit(site, "Bo").join()
    bo.press("Shift+S")
    play_by_ear(site, ann, bo)
    state = site.table.state
    assert (state.phase, state.variant) == (Phase.GAME_OVER, FourHanded(target=3))
    for window in (ann, bo):
        assert_told_everything(site, window)
        assert leaks(site, window) == set()


def test_one_browser_finishes_a_two_man_game(serve, visit):
    site = serve(new_game=seeded, bot=HeuristicBot())
    ann = visit(site, "Ann").create(two_man=True, target=3)
    ann.press("Shift+S")
    play_by_ear(site, ann)
    assert (site.table.state.phase, site.table.variant.players) == (Phase.GAME_OVER, 2)
    assert_told_everything(site, ann)
    assert leaks(site, ann) == set()
    assert ann.start()[0] == "The game begins. You play against Robot Ben."


def test_the_check_for_leaks_finds_codes_and_words(serve, visit, monkeypatch):
    from examples.web_table import display

    honest = display.game
    peek = {"code": str(FOUR_DEAL.hands[1][0]), "words": FOUR_DEAL.hands[2][0].name.capitalize()}
    monkeypatch.setattr(display, "game", lambda *args: honest(*args) | peek)
    site = serve()
    ann = visit(site, "Ann").create()
    ann.start()
    assert leaks(site, ann) == {"9C", "9D"}


def test_a_reload_and_a_dropped_connection_return_to_the_seat(serve, visit):
    site = serve()
    ann, bo = visit(site, "Ann").create(), visit(site, "Bo").join()
    ann.start()
    bo.hears("dealt")
    hand = bo.ask("h")
    bo.reload()
    upcard = "The upcard is the queen of hearts."
    assert bo.spoken("assertive") == [f"{upcard} {hand} It is Ann's turn to bid."]
    bo.hears("dealt")
    ann.hears("Bo is back.")

    site.cut(-1)
    assert bo.listen("assertive", 1) == ["The connection is down. Trying again."]
    assert ann.hears("away") == ["Bo is away. A computer will stand in after 60 seconds."]
    bo.chat("Still here")
    bo.ask("h")
    assert bo.page.is_visible("#offline")
    ann.press("Shift+P")
    ann.hears("You passed.")
    site.mend()
    assert bo.hears("your turn") == ["Ann passed.", "It is your turn to bid."]
    assert bo.spoken("assertive")[-1] == "Connected again."
    assert ann.hears("says") == ["Bo is back.", "Bo says: Still here"]
    assert bo.ask("h") == hand
    bo.press("Shift+P")
    assert ann.hears("passed") == ["Bo passed."]


def test_a_second_window_takes_the_seat_and_the_first_can_take_it_back(serve, visit):
    site = serve()
    ann = visit(site, "Ann").create()
    ann.start()
    second = ann.page.context.new_page()
    second.goto(site.address)
    assert ann.listen("assertive", 1) == [
        "Your seat was opened in another window. Play there, or take it back here."
    ]
    ann.focus_is("#player")
    ann.click("Take my seat back")
    ann.focus_is("#play")
    assert ann.ask("t") == "It is your turn to bid."
    second.get_by_role("button", name="Take my seat back").click()
    second.on("dialog", lambda question: question.accept())
    second.click("#leave")
    second.get_by_text("You left the table.").wait_for()
    second.get_by_text("There are no tables yet.").wait_for()
    assert second.input_value("#player") == "Ann"


def test_markup_stays_text(serve, visit):
    site = serve()
    name, table, line = "<i>Ann</i>", "<u>Den</u>&amp;", '<img src="x" onerror="alert(1)"><b>hi'
    ann, bo = visit(site, name).create(table), visit(site, "Bo")
    assert bo.page.inner_text("#tables strong") == table
    assert bo.page.inner_text("#tables p").endswith(f"With {name}.")
    bo.join()
    ann.chat(line)
    assert bo.hears("says") == [f"{name} says: {line}"]
    ann.start()
    bo.hears("dealt")
    assert bo.ask("t") == f"It is {name}'s turn to bid."
    assert bo.page.title() == bo.page.inner_text("h1") == table
    assert bo.page.inner_text(".seat.east strong") == name
    assert bo.page.locator("i, u, b, img").count() == 0
