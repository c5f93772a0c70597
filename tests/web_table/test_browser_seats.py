"""A newcomer may choose any seat that a computer plays, and gets it at the next deal."""

import pytest

from tests.helpers import LONE_MARCH, position
from tests.web_table.test_browser_games import leaks

LAST_CARD, _, _ = LONE_MARCH.rpartition(", play AS")
WATCHING = "You are watching until the next deal."


def last_card(variant):
    """Seat 0 is to lead the last card of a lone march."""
    return position(variant, LAST_CARD)


def sitting(site):
    return [player and player.name for player in site.table.seats]


def go_away(window, seen_by):
    window.page.goto("about:blank")
    seen_by.hears(f"{window.name} is away.")


def test_a_newcomer_watches_until_the_next_deal(serve, visit):
    site = serve(new_game=last_card)
    ann = visit(site, "Ann").create_by_form()
    ann.start()
    bo = visit(site, "Bo").sit("In place of Robot Dot")
    assert ann.hears("Bo")[-1] == "Bo joined, and takes over from Robot Dot at the next deal."
    assert bo.page.inner_text("#caption") == WATCHING
    assert bo.page.locator("#hand .card").count() == 0
    keys = "h", "Shift+H", "Shift+P", "Shift+C", "Shift+A", "Shift+L", "ArrowRight"
    assert {bo.ask(key) for key in keys} == {WATCHING}
    assert sitting(site) == ["Ann", None, None, None]
    cy = visit(site, "Cy")
    cy.page.wait_for_selector(".seats")
    assert "In place of Robot Dot" not in cy.page.inner_text(".seats")

    ann.use("ace of spades")
    assert "Robot Dot played the queen of spades." in bo.hears("4 points")
    assert bo.hears("You hold")[0].startswith("You sit down. Your partner is Robot Ben.")
    assert sitting(site) == ["Ann", None, None, "Bo"]
    assert leaks(site, bo) == set()


def test_a_closed_tabs_seat_is_on_offer_and_its_owner_comes_back_first(serve, visit):
    site = serve(takeover_after=0)
    ann, bo = visit(site, "Ann").create_by_form("Two-man"), visit(site, "Bo").join()
    cy = visit(site, "Cy")
    ann.start()
    assert cy.page.inner_text("#tables li > span") == "Full"
    hand = bo.hears("dealt") and bo.ask("h")
    go_away(bo, ann)
    assert ann.hears("takes")[-1] == "Bo has not come back. Robot Ben takes the seat."
    assert cy.join().ask("h") == WATCHING

    bo.page.goto(site.address)
    bo.focus_is("#play")
    assert (bo.ask("h"), sitting(site)) == (hand, ["Ann", "Bo"])
    cy.focus_is("#player")
    assert cy.spoken("assertive")[-1] == "Bo came back, so please choose again."
    assert leaks(site, cy) == set()


@pytest.mark.parametrize("way_back", ["Take my seat back", "Join", "In place of Robot Cleo"])
def test_a_leaver_has_their_own_cards_back_and_nobody_elses(serve, visit, way_back):
    site = serve()
    ann, bo = visit(site, "Ann").create_by_form(), visit(site, "Bo").sit("In place of Robot Cleo")
    cy = visit(site, "Cy").sit("In place of Robot Dot")
    ann.start()
    hand = bo.hears("dealt") and bo.ask("h")
    bo.leave()
    cy.leave()
    cy.name = "Bo"  # A name proves nothing.
    assert cy.sit("In place of Robot Cleo").ask("h") == WATCHING
    cy.leave()
    bo.page.reload()
    assert bo.sit(way_back).ask("h") == hand
    assert sitting(site) == ["Ann", None, "Bo", None]


def test_whoever_comes_back_after_the_deal_is_told_that_the_seat_was_taken(serve, visit):
    site = serve(new_game=last_card, takeover_after=0)
    ann, bo = visit(site, "Ann").create_by_form(), visit(site, "Bo").join()
    ann.start()
    go_away(bo, ann)
    cy = visit(site, "Cy").sit("In place of Robot Ben")
    ann.use("ace of spades")
    cy.hears("You sit down.")
    bo.page.goto(site.address)
    assert bo.listen("assertive", 0) == ["Your seat was taken while you were away."]


def test_play_again_leaves_out_whoever_is_away(serve, visit):
    site = serve(new_game=last_card)
    ann = visit(site, "Ann").create_by_form(target=4)
    bo = visit(site, "Bo").sit("In place of Robot Cleo")
    ann.start()
    go_away(bo, ann)
    ann.use("ace of spades")
    ann.hears("won the game")
    ann.click("Play again")
    assert ann.hears("begins")[-1].startswith("The game begins. Your partner is Robot Cleo.")
    assert sitting(site) == ["Ann", None, None, None]


def test_a_table_with_nobody_at_it_is_off_the_list_until_someone_comes_back(serve, visit):
    site = serve()
    ann, bo = visit(site, "Ann").create_by_form(), visit(site, "Bo")
    ann.start()
    bo.page.wait_for_selector("#tables li")
    ann.page.goto("about:blank")
    bo.page.get_by_text("There are no tables yet.").wait_for()
    ann.page.goto(site.address)
    bo.page.get_by_text("Playing. With Ann.").wait_for()
    ann.leave()
    bo.page.get_by_text("There are no tables yet.").wait_for()
    assert not site.lobby.tables
    assert not ann.page.is_visible("#take-back")


def test_a_seat_that_has_gone_is_no_longer_offered_back(serve, visit):
    site = serve()
    ann, bo = visit(site, "Ann").create_by_form(), visit(site, "Bo").join()
    ann.start()
    bo.leave()
    ann.leave()
    bo.click("Take my seat back")
    bo.page.get_by_text("Your table has closed.").wait_for()
    bo.focus_is("#player")
    assert not bo.page.is_visible("#take-back")


def test_a_seat_given_up_for_another_is_no_longer_offered_back(serve, visit):
    site = serve()
    ann, bo = visit(site, "Ann").create_by_form(), visit(site, "Bo").sit("In place of Robot Cleo")
    ann.start()
    bo.leave()
    assert bo.page.is_visible("#take-back")
    bo.sit("In place of Robot Dot").leave()
    assert not bo.page.is_visible("#take-back")


def test_the_focus_stays_on_a_table_that_someone_else_joins(serve, visit):
    site = serve()
    visit(site, "Ann").create()
    bo = visit(site, "Bo")
    bo.tab_to("#tables button")
    visit(site, "Cy").join()
    bo.page.get_by_text("With Ann, Cy.").wait_for()
    assert bo.page.get_attribute(":focus", "aria-label") == "Join Kitchen"
