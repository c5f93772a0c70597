"""Claims, choosing a seat, the rules on offer, and what a small phone shows."""

import pytest

from tests.helpers import TOP_FIVE, make_deal, position

POOR = make_deal(["JH JD AH KH AS", "9C TC 9D TD 9S", "QC KC QD KD AD", "AC TS JS QS 9H"], "QH")


def phone(width, height):
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


@pytest.mark.parametrize("how", ["key", "button"])
def test_a_sure_hand_can_be_claimed(serve, visit, how):
    ann = visit(serve(new_game=lambda game: position(game, deal=TOP_FIVE)), "Ann").create_by_form()
    ann.start()
    assert ann.ask("Shift+L") == "You can claim only once the cards are in play."
    assert ann.page.get_by_text("Claim the rest", exact=True).count() == 0
    ann.press("Shift+A")
    ann.hears("your turn to lead")
    ann.press("Shift+L") if how == "key" else ann.click("Claim the rest")
    assert ann.hears("4 points to you")[0] == "You claimed the last five tricks."


def test_three_friends_choose_one_team_of_six_and_see_it_on_the_felt(serve, visit):
    site = serve(new_game=lambda variant: variant.new_game(seed=0, dealer=5))
    ann = visit(site, "Ann").create_by_form("Six-handed")
    for name, label in [("Bo", "Cleo, with Ann and Robot Eli"), ("Cy", "Eli, with Ann and Bo")]:
        friend = visit(site, name)
        friend.page.fill("#player", name)
        friend.click(f"In place of Robot {label}")
        friend.focus_is("#play")
    assert ann.start()[-1] == "It is your turn to bid."
    marked = ann.page.locator(".seat:has(.tag.partner) strong").all_inner_texts()
    assert sorted(marked) == ["Bo", "Cy"]


def test_only_rules_with_an_effect_are_offered_and_each_is_explained(serve, visit):
    ann = visit(serve(), "Ann")
    ann.page.get_by_text("House rules").click()
    for game in ann.page.locator("#game option").all_inner_texts():
        ann.page.select_option("#game", game)
        assert all(ann.page.locator(".rule p").all_text_contents())
    ann.page.select_option("#game", "Four-handed")
    lead = ann.page.get_by_label("Lead needed to win")
    lead.fill("2")
    ann.page.get_by_label("Play this many hands instead").fill("4")
    lead.wait_for(state="hidden")
    assert not ann.page.get_by_label("Blind joker").is_visible()
    ann.page.check("[name=canadian_loner]")
    ann.page.select_option("[name=defend_alone]", "against loner")
    ann.page.uncheck("[name=loners]")
    ann.page.get_by_label("Canadian loner").wait_for(state="hidden")
    assert ann.page.locator("[name=defend_alone] option").all_inner_texts() == ["never", "always"]
    ann.page.select_option("#game", "Two-man")
    ann.page.check("[name=stick_the_non_dealer]")
    ann.page.get_by_label("Stick the dealer").wait_for(state="hidden")
    ann.page.select_option("#game", "Four-handed")
    ann.page.fill("#player", "Ann")
    ann.page.fill("#table-name", "Porch")
    ann.click("Create table")
    ann.focus_is("#play")
    assert ann.page.inner_text("#rules") == (
        "Four-handed. Play this many hands instead: 4. Makers may go alone: off."
    )


@pytest.mark.parametrize("size", [(375, 553), (320, 454)])
def test_a_long_answer_leaves_the_trick_its_size_and_can_be_put_away(serve, visit, size):
    site = serve(new_game=lambda game: position(game, "call H, discard 9S"))
    ann = visit(site, "Ann", **phone(*size)).create_by_form()
    ann.start()
    ann.use("jack of hearts")
    ann.hears("your turn")
    card = ann.page.locator("#trick .card").first
    ann.page.evaluate("document.querySelector('#answer').replaceChildren()")
    height = card.bounding_box()["height"]
    ann.ask("h")
    assert card.bounding_box()["height"] == height > 35
    ann.page.tap("#answer p")
    assert ann.page.inner_text("#answer") == ""


def test_nine_bids_fit_a_phone_on_its_side(serve, visit):
    site = serve(new_game=lambda game: position(game, "pass," * 4))
    ann = visit(site, "Ann", **phone(667, 300)).create_by_form(no_trump=True)
    ann.start()
    boxes = [node.bounding_box() for node in ann.page.locator("#choices button, .card").all()]
    assert ann.page.locator("#choices button").count() == 9
    assert all(box["y"] + box["height"] <= 300 and box["height"] >= 30 for box in boxes)


@pytest.mark.parametrize(
    ("rules", "story", "shown"),
    [
        ({"going_under": "nines and tens"}, "go under 9C TC 9D, pass, pass, pass", "Ben put the"),
        ({"throw_in": "no ace no face"}, "throw in", "Robot Ben showed the"),
        ({"partners_best": True}, "call H alone, discard AS, give 9H", "Robot Dot gave a card"),
    ],
)
def test_another_players_custom_shows_above_the_fold(serve, visit, rules, story, shown):
    site = serve(pace=60, new_game=lambda game: position(game, story, POOR, dealer=0))
    ann = visit(site, "Ann", **phone(375, 553)).create_by_form(**rules)
    ann.press("Shift+S")
    ann.page.locator("#caption", has_text=shown).wait_for()
