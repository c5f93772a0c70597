"""The table acts only when the player means it to, and loses nothing that they typed."""

import pytest

from tests.helpers import FOUR_DEAL, position

TOUCH = {"viewport": {"width": 375, "height": 553}, "has_touch": True, "is_mobile": True}


def settle(window):
    """Wait until the server has dealt with all that the window has sent."""
    window.page.evaluate("document.querySelector('#chat-text').value = 'done'")
    window.page.evaluate("document.querySelector('#chat').requestSubmit()")
    window.hears("says: done")
    window.press("Escape")


def twice(window, selector, how, then):
    """Press twice at one spot, 120 ms apart by the page's clock, with the answer in between."""
    box = window.page.locator(selector).first.bounding_box()
    press = window.page.touchscreen.tap if how == "tap" else window.page.mouse.click
    press(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    window.hears(then)
    window.page.evaluate("gap = 120")
    press(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    window.page.evaluate("gap = 1000")
    settle(window)


def test_the_focus_stays_in_chat_until_escape(serve, visit):
    site = serve()
    ann = visit(site, "Ann").create()
    ann.press("Space", "H", "i", "Enter", "Shift+S", "o", "Tab", "Shift+S", "Enter")
    assert ann.hears("So") == ["Ann says: Hi", "Ann says: So"]
    assert site.table.state is None
    ann.press("Escape")
    ann.start()
    before = site.table.state
    ann.press("ArrowRight", "Space", "k", "Enter", "Shift+A", "r", "e", "Enter", "Enter")
    ann.hears("says: Are")
    ann.focus_is("#chat-text")
    assert site.table.state is before

    ann.press("Escape")
    ann.click("Score")
    ann.press("Space", "Shift+C", "a", "n", "Enter", "h", "a", "l", "f")
    ann.hears("says: Can")
    ann.page.reload()
    ann.focus_is("#chat-text")
    assert ann.page.input_value("#chat-text") == "half"


@pytest.mark.parametrize("how", ["click", "tap"])
def test_a_double_press_discards_one_card(serve, visit, how):
    site = serve(new_game=lambda variant: position(variant, "call H"))
    ann = visit(site, "Ann", **TOUCH if how == "tap" else {}).create_by_form("Two-man")
    assert ann.start()[-1] == "It is your turn to discard two cards."
    twice(ann, "#hand button:nth-child(3)", how, "your turn")
    assert len(site.table.state.hands[0]) == 6
    assert ann.page.locator("#hand .selected").count() == 0
    ann.page.locator("#hand button:nth-child(3)").click()
    ann.hears("You discarded")


def test_a_double_key_calls_and_does_not_lead(serve, visit):
    site = serve(new_game=lambda variant: position(variant, "pass," * 4))
    ann = visit(site, "Ann").create_by_form()
    ann.start()
    ann.press("ArrowRight", "Shift+C", "Enter")
    ann.hears("your turn to lead")
    ann.page.evaluate("gap = 120")
    ann.press("Enter")
    settle(ann)
    assert site.table.state.plays == ()


def test_a_double_click_on_join_says_nothing_odd(serve, visit):
    site = serve()
    visit(site, "Ann").create()
    bo = visit(site, "Bo")
    bo.page.fill("#player", "Bo")
    bo.page.evaluate("gap = 120")
    bo.page.dblclick("#tables button")
    bo.focus_is("#play")
    settle(bo)
    assert [line.split(".")[0] for line in bo.spoken("assertive")] == ["Four-handed"]


def test_no_card_stays_selected_into_the_next_deal(serve, visit):
    def same_again(variant):
        return variant.new_game(seed=0, dealer=3, deals=[FOUR_DEAL] * 2).after(*["pass"] * 4)

    site = serve(new_game=same_again)
    ann = visit(site, "Ann").create_by_form(stick_the_dealer=False, same_dealer_redeals=True)
    ann.start()
    ann.press("ArrowRight")
    assert ann.page.locator("#hand .selected").count() == 1
    ann.press("Shift+P")
    ann.hears("thrown in")
    ann.hears("your turn")
    assert ann.page.locator("#hand .selected").count() == 0


def test_a_silent_network_is_noticed_and_chat_is_kept(serve, visit):
    site = serve()
    ann, bo = visit(site, "Ann").create(), visit(site, "Bo").join()
    site.silence(-1)
    bo.chat("Anyone there?")
    assert bo.page.inner_text("#unsent") == "Sending: Anyone there?"
    waited = [*bo.page.evaluate("tick()"), *bo.page.evaluate("tick()")]
    assert sum(waited) == 10_000
    assert bo.listen("assertive", 1, "again.")[0] == "The connection is down. Trying again."
    assert ann.hears("says")[-1] == "Bo says: Anyone there?"
    bo.page.wait_for_selector("#unsent:empty", state="attached")

    for _ in range(3):  # A line that answers is left alone.
        ann.page.evaluate("tick()")
        settle(ann)
    assert len(ann.spoken("assertive")) == 1


def test_a_refused_line_goes_back_in_the_box_and_direction_marks_are_dropped(serve, visit):
    ann = visit(serve(), "Ann").create()
    ann.chat("\u202aGood luck\u202c")
    assert ann.hears("says") == ["Ann says: Good luck"]
    ann.chat("\u200b")
    assert "must be from 1 to 300" in ann.listen("assertive", 1)[0]
    assert ann.page.input_value("#chat-text") == "\u200b"


def test_chat_that_was_missed_outlasts_the_recap(serve, visit):
    site = serve()
    ann, bo = visit(site, "Ann").create(), visit(site, "Bo").join()
    ann.chat("Heard already")
    bo.hears("says")
    bo.page.evaluate("tick()")
    settle(bo)
    bo.page.goto("about:blank")
    ann.hears("Bo is away")
    for number in range(14):
        ann.chat(f"Line {number}")
    ann.hears("Line 13")
    bo.page.goto(site.address)
    chat = [line for line in bo.listen("polite", 0, "Line 13") if line.startswith("Ann says")]
    assert chat == [f"Ann says: Line {number}" for number in range(14)]


@pytest.mark.parametrize("gap", [50, 3000])
def test_questions_and_a_call_mean_the_same_at_any_speed(serve, visit, gap):
    ann = visit(serve(), "Ann").create_by_form()
    ann.start()
    ann.page.evaluate(f"gap = {gap}")
    ann.press("t", "t", "x", "Shift+C")
    assert ann.hears("your turn")[0] == "You called hearts."
    assert ann.ask("Enter") == "Choose a card with the arrow keys first."
    ann.focus_is("#play")
    assert ann.page.input_value("#chat-text") == ""


@pytest.mark.parametrize("way_in", ["space", "log", "reload"])
def test_in_the_chat_box_everything_is_text(serve, visit, way_in):
    site = serve()
    ann = visit(site, "Ann").create_by_form()
    ann.start()
    before = site.table.state
    ann.page.click("#log") if way_in == "log" else ann.press("Space")
    ann.press("o", "k", "Space")
    if way_in == "reload":
        ann.page.reload()
        ann._heard = 0
    ann.focus_is("#chat-text")
    ann.page.evaluate("gap = 100")
    ann.with_shift(*"AAAPCL?")
    ann.press("Enter")
    assert ann.hears("says")[-1] == "Ann says: ok AAAPCL?"
    assert site.table.state is before


def test_game_keys_act_only_on_the_table(serve, visit):
    site = serve()
    ann = visit(site, "Ann").create_by_form()
    ann.start()
    before, answers = site.table.state, ann.spoken("assertive")
    for place in ("#log", "#show-keys", "#questions button"):
        ann.page.focus(place)
        ann.with_shift(*"PCAL?")
        ann.press("h", "ArrowRight")
    ann.page.click("#rules")
    ann.with_shift(*"PCAL?")
    settle(ann)
    assert (site.table.state, ann.spoken("assertive")) == (before, answers)
    ann.press("Shift+P")
    ann.hears("You passed.")


@pytest.mark.parametrize("how", ["held", "doubled", "shift let go"])
def test_a_held_or_doubled_key_passes_once(serve, visit, how):
    site = serve()
    ann = visit(site, "Ann").create_by_form()
    ann.start()
    keyboard = ann.page.keyboard
    keyboard.down("Shift")
    keyboard.down("KeyP")
    ann.hears("Round two")
    if how == "doubled":
        keyboard.up("KeyP")
        ann.page.evaluate("gap = 150")
    if how == "shift let go":
        keyboard.up("Shift")
    for key in ("KeyP",) * 2 if how != "doubled" else ("Shift", "KeyP"):
        keyboard.down(key)
    keyboard.up("KeyP")
    keyboard.up("Shift")
    ann.page.evaluate("gap = 1000")
    settle(ann)
    assert len(site.table.state.bids) == 4


def test_three_quick_clicks_discard_one_card(serve, visit):
    site = serve(new_game=lambda variant: position(variant, "call H"))
    ann = visit(site, "Ann").create_by_form("Two-man")
    ann.start()
    box = ann.page.locator("#hand button:nth-child(3)").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    ann.page.mouse.click(*spot)
    ann.hears("your turn")
    ann.page.evaluate("gap = 300")
    for _ in range(2):
        ann.page.mouse.click(*spot)
    ann.page.evaluate("gap = 1000")
    settle(ann)
    assert len(site.table.state.hands[0]) == 6


def test_chat_takes_text_after_the_keys_are_closed_by_mouse(serve, visit):
    ann = visit(serve(), "Ann").create_by_form()
    ann.page.click("#chat-text")
    ann.click("Keys")
    ann.click("Close")
    ann.focus_is("#chat-text")
    ann.page.evaluate("new Promise(requestAnimationFrame)")  # The dialog's close event is due.
    ann.page.keyboard.type("hello")
    assert ann.page.input_value("#chat-text") == "hello"


def test_an_unsent_line_outlasts_the_tab_and_a_draft_stays_at_its_table(serve, visit):
    site = serve()
    ann, bo = visit(site, "Ann").create(), visit(site, "Bo").join()
    site.silence(-1)
    bo.chat("Anyone there?")
    bo.page.fill("#chat-text", "For this table")
    context = bo.page.context
    bo.page.close()
    tab = context.new_page()
    tab.goto(site.address)
    assert ann.hears("says")[-1] == "Bo says: Anyone there?"
    assert tab.input_value("#chat-text") == "For this table"
    tab.on("dialog", lambda question: question.accept())
    tab.click("#leave")
    tab.fill("#table-name", "Porch")
    tab.get_by_role("button", name="Create table").click()
    tab.wait_for_selector("#play:focus")
    assert tab.input_value("#chat-text") == ""
