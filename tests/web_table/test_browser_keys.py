"""What each key says, and where the focus goes."""

from euchre import Call, Suit
from euchre.bots import explain
from tests.helpers import make_deal, position

HAND = (
    "You hold the jack of diamonds, the ace of hearts, the king of hearts, the jack of hearts "
    "and the ace of spades."
)
TEAMS = "Your partner is Robot Cleo. You play against Robot Ben and Robot Dot."


def answers(window, *keys):
    return [window.ask(key) for key in keys]


def test_partners_and_chat_before_the_start(serve, visit):
    site = serve()
    ann = visit(site, "Ann").create()
    assert ann.spoken("assertive") == [
        f"Four-handed. Points to win: 10. {TEAMS} Press Shift+S to start."
    ]
    assert ann.ask("t") == f"The game has not begun. {TEAMS}"
    assert ann.ask("Shift+P") == "The game has not begun."
    bo = visit(site, "Bo").join()
    assert ann.hears("Bo") == ["Bo joined."]

    ann.press("Control+Shift+ArrowRight")
    assert ann.hears("partner") == ["Your partner is Bo. You play against Robot Ben and Robot Dot."]
    assert bo.hears("partner") == ["Your partner is Ann. You play against Robot Ben and Robot Dot."]
    ann.press("Control+Shift+ArrowLeft")
    assert ann.hears("partner") == [
        "Your partner is Robot Cleo. You play against Bo and Robot Dot."
    ]
    bo.hears("partner")

    ann.press("Space")
    ann.focus_is("#chat-text")
    ann.press("Shift+S", "o", "Space", "t", "?", "Escape")
    ann.focus_is("#play")
    ann.press("Space", "End", "!", "Enter", "Escape")
    assert ann.hears("says") == bo.hears("says") == ["Ann says: So t?!"]
    assert site.table.state is None

    ann.start()
    assert bo.ask("Control+Shift+ArrowLeft").startswith("Partners can be changed only before")
    assert bo.ask("Shift+S") == "The game has already begun."
    assert bo.ask("t") == "It is Ann's turn to bid."
    assert bo.ask("Shift+P") == "It is not your turn."


def test_the_questions_and_the_cards(serve, visit):
    ann = visit(serve(), "Ann").create()
    assert ann.start() == [
        f"The game begins. {TEAMS}",
        f"Robot Dot dealt and turned up the queen of hearts. {HAND}",
        "It is your turn to bid.",
    ]
    assert answers(ann, "h", "t", "t", "Shift+T", "r", "Shift+R", "v", "p", "z", "Enter") == [
        HAND,
        "It is your turn to bid.",
        "It is your turn to bid.",
        "The upcard is the queen of hearts.",
        "No card is on the table.",
        "No trick has been finished in this hand.",
        "Nobody has bid yet.",
        "The score: you and Robot Cleo have 0 points; Robot Ben and Robot Dot have 0 points.",
        "To win, you and Robot Cleo need 10 points; Robot Ben and Robot Dot need 10 points.",
        "It is your turn to bid.",
    ]
    assert ann.ask("P").startswith("The score:")  # Caps Lock does not make it a pass.

    ann.press("Shift+C")
    assert ann.hears("your turn") == [
        "You called hearts.",
        "Robot Dot picked up the queen of hearts.",
        "Your jack of diamonds is the left bower.",
        "Robot Dot discarded.",
        "It is your turn to lead.",
    ]
    assert ann.ask("Enter") == "Choose a card with the arrow keys first."
    assert answers(ann, "Shift+T", "v") == ["Trump is hearts, called by you.", "You called hearts."]
    assert answers(ann, "ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp", "ArrowRight") == [
        "jack of hearts",
        "jack of diamonds, left bower",
        "jack of hearts",
        "ace of spades",
        "jack of hearts",
    ]
    ann.press("Enter")
    assert ann.hears("your turn")[0] == "You played the jack of hearts."
    assert ann.ask("Shift+R") == (
        "You won the last trick: You led the jack of hearts, Robot Ben played the nine of clubs, "
        "Robot Cleo played the nine of diamonds and Robot Dot played the queen of hearts."
    )
    assert ann.ask("p").endswith(
        "In this hand, you and Robot Cleo have 1 trick; Robot Ben and Robot Dot have 0 tricks."
    )


def test_an_illegal_card_is_answered_with_its_reason(serve, visit):
    deal = make_deal(["JH JD AH 9C AS", "KH TC QC KC AC", "9D TD QD KD AD", "9S TS JS QS 9H"], "QH")
    site = serve(new_game=lambda variant: position(variant, "pass, pass, pass", deal, dealer=0))
    ann = visit(site, "Ann").create()
    ann.start()
    ann.press("Shift+C")
    assert ann.hears("your turn")[-1] == "It is your turn to discard."
    ann.use("ace of spades")
    assert ann.hears("your turn")[0] == "You discarded the ace of spades."
    assert ann.ask("r") == (
        "Robot Ben led the ten of clubs, Robot Cleo played the nine of diamonds "
        "and Robot Dot played the nine of hearts."
    )
    before = site.table.state
    assert answers(ann, "ArrowRight", "Enter", "ArrowLeft") == [
        "jack of hearts, not allowed",
        "You must follow clubs.",
        "nine of clubs",
    ]
    assert site.table.state is before


def test_round_two_offers_a_menu(serve, visit):
    ann = visit(serve(), "Ann").create()
    ann.start()
    ann.press("Shift+P")
    assert ann.hears("your turn") == [
        "You passed.",
        "Robot Ben passed.",
        "Robot Cleo passed.",
        "Robot Dot passed.",
        "Robot Dot turned down the queen of hearts.",
        "Round two of the bidding begins.",
        "It is your turn to bid.",
    ]
    assert answers(ann, "Shift+T", "v") == [
        "The queen of hearts was turned down.",
        "You passed, Robot Ben passed, Robot Cleo passed and Robot Dot passed.",
    ]
    ann.press("Shift+C")
    assert ann.ask("Shift+T") == "The queen of hearts was turned down."
    ann.press("Shift+A")
    items = ann.page.get_by_role("menu", name="Go alone").get_by_role("menuitem")
    assert items.all_inner_texts() == [
        "Call clubs alone",
        "Call diamonds alone",
        "Call spades alone",
        "Back",
    ]
    ann.press("Escape")
    ann.focus_is("#play")
    ann.press("Shift+C", "Space", "Escape")
    ann.focus_is("#play")
    assert not ann.page.is_visible("#menu")

    visited = []
    for key in ("Shift+C", *["ArrowDown"] * 4, "ArrowUp", "ArrowUp"):
        ann.press(key)
        visited.append(ann.page.inner_text("[role=menuitem]:focus"))
    assert visited == [
        *["Call clubs", "Call diamonds", "Call spades", "Back"],
        *["Call clubs", "Back", "Call spades"],
    ]
    ann.press("Enter")
    assert ann.hears("your turn") == ["You called spades.", "It is your turn to lead."]
    ann.focus_is("#play")


def test_a_hint_gives_its_reason_and_makes_no_move(serve, visit):
    site = serve(pace=60)
    ann = visit(site, "Ann").create()
    ann.start()
    view = site.table.variant.view(site.table.state, 0)
    lone = Call(Suit.HEARTS, alone=True)
    assert ann.ask("Shift+H") == f"Hint: call hearts alone. {explain(view, lone).message}"
    assert site.table.state.bids == ()
    ann.press("Shift+P")
    ann.hears("You passed")
    assert ann.page.inner_text("#answer") == ""
    assert ann.ask("Shift+H") == "It is Robot Ben's turn to bid."


def test_each_computer_plays_at_the_level_chosen_for_it(serve, visit):
    site = serve()
    ann, bo = visit(site, "Ann").create(), visit(site, "Bo").join()
    assert ann.page.locator("#levels select").count() == 2
    ann.tab_to("#levels select")
    ann.press("ArrowUp")
    assert bo.hears("set")[-1] == "Ann set Robot Cleo to club."
    ann.hears("set")
    ann.press("ArrowUp")  # The focus has stayed.
    bo.hears("Robot Cleo to casual.")
    assert bo.page.get_by_label("Robot Cleo").input_value() == "casual"
    assert site.table.levels[2:] == ["casual", "expert"]
    bo.page.get_by_label("Robot Dot").focus()
    bo.page.get_by_label("Robot Dot").dispatch_event("pointerdown")
    bo.page.get_by_label("Robot Dot").select_option("club")
    bo.focus_is("#play")
    bo.page.click("#title")
    bo.focus_is("#play")


def test_going_alone(serve, visit):
    ann = visit(serve(), "Ann").create()
    ann.start()
    ann.press("Shift+A")
    assert ann.hears("your turn")[0] == "You called hearts alone."
    assert ann.ask("Shift+T") == "Trump is hearts, called alone by you."


def test_the_list_of_keys_loses_no_news(serve, visit):
    site = serve()
    ann, bo = visit(site, "Ann").create(), visit(site, "Bo").join()
    ann.start()
    bo.hears("dealt")
    bo.press("Shift+?")
    bo.focus_is("#keys-heading")
    keys = bo.page.get_by_role("dialog", name="Keys")
    terms, meanings = (keys.locator(tag).all_inner_texts() for tag in ("dt", "dd"))
    assert dict(zip(terms, meanings, strict=True)) == {
        "Shift+S": "Start the game, or play again",
        "Arrow keys": "Move through your cards",
        "Enter": "Play, discard or give the chosen card",
        "Space": "Open chat. Enter sends, and Escape leaves",
        "H": "Your cards",
        "Shift+H": "A hint, and the reason for it",
        "T": "Whose turn it is",
        "Shift+T": "The upcard, or trump once it is called",
        "R": "The current trick",
        "Shift+R": "The last trick",
        "V": "Who called or passed",
        "P": "The score, and the tricks taken",
        "Shift+P": "Pass",
        "Shift+C": "Call trump. In round two, choose a suit",
        "Shift+A": "Call trump and go alone, bid alone or defend alone",
        "Shift+L": "Lay down your cards, and claim the rest",
        "Shift+M": "Menu of your choices, such as a bid or going under",
        "Z": "Points needed to win",
        "Ctrl+Shift+Left or Right": "Change partners, before or between games",
        "?": "List these keys",
    }
    ann.press("Shift+P")
    bo.page.wait_for_selector(".seat.south.turn")
    bo.press("Escape")
    assert bo.hears("your turn") == ["Ann passed.", "It is your turn to bid."]
    bo.focus_is("#play")


def test_the_focus_keeps_its_place(serve, visit):
    ann = visit(serve(), "Ann").create()
    ann.tab_to("#choices .main")
    ann.press("Enter")
    ann.hears("your turn")
    ann.focus_is("#play")  # The button has gone.

    ann.page.focus("#hand [data-card=JH]")  # As a screen reader's cursor does.
    ann.press("Shift+C")
    ann.hears("your turn")
    ann.focus_is("#hand [data-card=JH]")

    ann.tab_to("#questions button")
    ann.press("Escape")
    ann.use("ace of spades")
    assert ann.hears("your turn")[0] == "You played the ace of spades."
