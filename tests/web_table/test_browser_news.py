"""The page shows what matters, and says only what is so."""

from tests.helpers import LONE_MARCH, position
from tests.web_table.test_browser_accidents import TOUCH

LAST_CARD, _, _ = LONE_MARCH.rpartition(", play AS")


def in_view(window, selector):
    """Whether the whole of something is on the screen, with nothing over it."""
    return window.page.locator(selector).evaluate(
        """(node) => {
          const { left, right, top, bottom } = node.getBoundingClientRect();
          const at = (y) => node.contains(document.elementFromPoint((left + right) / 2, y));
          return at(top + 2) && at(bottom - 2);
        }"""
    )


def test_the_form_shows_its_refusals_and_keeps_what_was_set(serve, visit):
    ann = visit(serve(), "Ann", **TOUCH)
    page = ann.page
    page.fill("#player", "Ann")
    page.fill("#table-name", "Porch")
    page.click("summary")
    for rule in "joker", "no_trump", "canadian_loner":
        page.check(f"[name={rule}]")
    page.select_option("#game", "Bid Euchre")
    assert page.input_value("[name=target]") == "50"
    page.select_option("#game", "Two-man")
    assert "lone" not in page.inner_text("#options")
    page.select_option("#game", "Four-handed")
    assert page.is_checked("[name=canadian_loner]")

    ann.click("Create table")
    assert '"Joker" on contradicts' in ann.listen("assertive", 0)[0]
    assert in_view(ann, "#answer p")
    page.uncheck("[name=joker]")
    page.locator("[name=hand_limit]").press_sequentially("1e")
    page.click("summary")
    ann.click("Create table")
    assert '"Play this many hands instead" must be a whole number' in ann.listen("assertive", 1)[0]
    ann.focus_is("[name=hand_limit]")
    assert in_view(ann, "[name=hand_limit]")

    page.fill("[name=hand_limit]", "")
    ann.click("Create table")  # From the foot of a scrolled lobby.
    assert "Shift" not in ann.listen("assertive", 2)[0]
    ann.click("Start the game")
    ann.hears("your turn")
    assert in_view(ann, "#facts")


def test_the_end_of_a_hand_and_new_chat_on_a_phone(serve, visit):
    site = serve(new_game=lambda variant: position(variant, LONE_MARCH), pace=60)
    ann = visit(site, "Ann", **TOUCH).create_by_form()
    ann.press("Shift+S")
    ann.hears("took all five")
    assert ann.page.inner_text("#caption").startswith("You took all five tricks alone: 4 points")
    assert (
        ann.ask("t") == ann.ask("Enter") == "The hand is over. The next will be dealt in a moment."
    )
    bo = visit(site, "Bo").join()
    assert ann.hears("Bo") == ["Bo joined, and takes over from Robot Ben at the next deal."]
    bo.chat("Well played")
    ann.hears("says")
    assert ann.page.inner_text("#last-chat") == "Bo says: Well played"
    assert in_view(ann, "#caption")
    assert in_view(ann, "#last-chat")


def test_the_end_of_a_game_and_what_follows(serve, visit):
    site = serve(new_game=lambda variant: position(variant, LAST_CARD))
    ann = visit(site, "Ann").create_by_form(target=4)
    bo = visit(site, "Bo")
    ann.start()
    bo.page.get_by_text("Playing. With Ann.").wait_for()
    ann.use("ace of spades")
    ann.hears("won the game")
    drawn = ann.page.locator("#trick .card").evaluate_all("all => all.map((n) => n.dataset.card)")
    assert sorted(drawn) == ["AC", "AS", "QS"]
    assert ann.page.get_attribute("#trick .led", "data-card") == "AS"
    assert ann.page.inner_text("#facts div:last-child dd") == "game over"
    assert ann.page.inner_text("#caption").startswith("You and Robot Cleo won the game.")

    bo.page.get_by_text("Waiting to start. With Ann.").wait_for()
    bo.join()
    assert bo.ask("z").startswith("The game has not begun.")
    ann.hears("Bo joined")
    assert ann.page.inner_text(".seat.west strong") == "Bo"
    assert "Robot Ben and Robot Dot have 0 points" in ann.ask("p")  # It was not Bo who lost.
    ann.click("Change partners")
    assert bo.hears("partner")[-1].startswith("Your partner is Ann.")
    assert "Robot" not in bo.page.inner_text("#answer")


def test_an_answer_and_the_log_stay_put_while_the_game_goes_on(serve, visit):
    site = serve()
    ann, bo = visit(site, "Ann").create(), visit(site, "Bo").join()
    ann.start()
    for _ in range(8):
        ann.chat("word " * 20)
    ann.chat("last")
    bo.hears("says: last")
    left = "(log) => log.scrollHeight - log.scrollTop - log.clientHeight"
    assert bo.page.locator("#log").evaluate(left) < 2
    bo.page.locator("#log").evaluate(
        "(log) => new Promise((done) => ((log.onscroll = () => done()), (log.scrollTop = 20)))"
    )
    hand = bo.ask("h")
    ann.press("Shift+P")
    bo.hears("your turn")
    assert bo.page.inner_text("#answer") == hand
    assert bo.page.locator("#log").evaluate("(log) => log.scrollTop") == 20


def test_sitting_out_and_defending_alone_are_announced(serve, visit):
    site = serve(new_game=lambda variant: position(variant, "call H alone, discard 9H", dealer=3))
    ann = visit(site, "Ann").create_by_form(defend_alone="always")
    bo, cy = visit(site, "Bo").join(), visit(site, "Cy").join()
    ann.press("Shift+S")
    assert cy.hears("sit out")[-1] == "You sit out."
    assert bo.hears("You may")[-2:] == [
        "It is your turn to choose whether to defend alone.",
        "You may pass or defend alone. Shift+M is the menu.",
    ]
    bo.press("Shift+A")
    assert ann.hears("your turn")[-3:-1] == ["Bo chose to defend alone.", "Robot Dot sits out."]
    ann.use("jack of diamonds, left bower")
    assert cy.hears("played")[-1] == "Ann played the jack of diamonds. That is the left bower."
