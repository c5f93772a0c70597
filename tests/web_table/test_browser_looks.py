"""The page on a phone, and under axe-core."""

from tests.helpers import position

LONG = "W" * 24
PHONE = {"width": 320, "height": 640}

# What pokes out of the window's sides, and the buttons too narrow to tap.
OUT_OF_REACH = """() => {
  const { clientWidth, scrollWidth } = document.documentElement;
  const outside = [...document.querySelectorAll("main *")].filter((node) => {
    const { left, right } = node.getBoundingClientRect();
    return left < 0 || right > clientWidth + 0.5;
  });
  const narrow = [...document.querySelectorAll("button")].filter(
    (button) => button.checkVisibility() && button.offsetWidth < 44,
  );
  const faults = [...outside, ...narrow].map((node) => node.cloneNode().outerHTML);
  return scrollWidth > clientWidth ? ["sideways scrolling", ...faults] : faults;
}"""


def assert_fits(window):
    assert window.page.evaluate(OUT_OF_REACH) == []


def finish_by_mouse(site, window):
    while site.next_player():
        window.hears("It is your turn")
        assert_fits(window)
        window.page.locator("#choices button, #hand button:not(.spent)").first.click()
        window.hears("You ")
    window.hears("won the game.")


def test_a_two_man_game_by_mouse_on_a_phone(serve, visit):
    site = serve(new_game=lambda variant: position(variant, "pass", dealer=0))
    ann = visit(site, LONG, PHONE)
    ann.page.get_by_label("Your name").fill(LONG)
    ann.page.get_by_label("Table name").fill(LONG)
    ann.page.select_option("#game", "Two-man")
    ann.page.get_by_label("Points to win").fill("1")
    ann.page.get_by_text("House rules").click()
    assert_fits(ann)
    ann.click("Create table")
    ann.click("Start the game")
    ann.hears("your turn to bid")
    ann.click("Call hearts")
    ann.page.wait_for_selector("#hand button:nth-child(8)")
    finish_by_mouse(site, ann)
    assert_fits(ann)
    ann.click("Play again")
    ann.hears("The game begins.")


def test_long_names_and_round_two_on_a_phone(serve, visit):
    site = serve(new_game=lambda variant: position(variant, "pass," * 4, dealer=0))
    ann = visit(site, LONG).create(LONG)
    bo = visit(site, "Bo", PHONE)
    bo.page.wait_for_selector("#tables li")
    assert_fits(bo)
    bo.page.get_by_label("Your name").fill("M" * 24)
    bo.click(f"Join {LONG}")
    bo.click("Start the game")
    bo.hears("your turn to bid")
    ann.chat("W" * 300)
    bo.hears("says")
    assert bo.page.locator("#choices button").count() == 7
    assert_fits(bo)
    bo.click("Keys")
    assert_fits(bo)
    bo.click("Close")
    bo.click("Call clubs")
    assert bo.hears("called") == ["You called clubs."]
    bo.click("Trump")
    assert bo.page.inner_text("#answer") == "Trump is clubs, called by you."
    assert_fits(bo)


def test_axe_finds_no_violation(axe, serve, visit):
    site = serve()
    ann = visit(site, "Ann")
    ann.page.evaluate(axe)

    def violations():
        found = ann.page.evaluate(
            "axe.run({ resultTypes: ['violations'] }).then(r => r.violations)"
        )
        return [(rule["id"], node["html"]) for rule in found for node in rule["nodes"]]

    host = visit(site, "Bo").create("Porch")
    ann.page.wait_for_selector("#tables li")
    ann.page.get_by_text("House rules").click()
    found = {"lobby": violations()}
    host.page.on("dialog", lambda question: question.accept())
    host.click("Leave table")
    host.focus_is("#player")
    ann.page.focus("#player")
    ann.create(target=1)
    found["before the start"] = violations()
    ann.start()
    ann.chat("Good luck")
    ann.hears("says")
    found["bidding"] = violations()
    ann.press("Shift+P")
    ann.hears("your turn")
    for key, dialog in {"Shift+?": "#keys", "Shift+C": "#menu"}.items():
        ann.press(key)
        ann.page.wait_for_selector(dialog)
        found[dialog] = violations()
        ann.press("Escape")
    ann.click("Call diamonds")
    ann.hears("your turn")
    ann.use("jack of diamonds")
    ann.page.wait_for_selector("#trick .won")
    found["play"] = violations()
    ann.hears("You played")
    finish_by_mouse(site, ann)
    found["game over"] = violations()
    assert found == {screen: [] for screen in found}

    ann.page.evaluate("document.querySelector('#leave').textContent = ''")
    assert [rule for rule, _ in violations()] == ["button-name"]
