"""The secret partner: who knows what, and what the tools make of it."""

from random import Random

import attrs
import pytest

from euchre import (
    Action,
    BidEuchre,
    Card,
    EuchreError,
    FiveHanded,
    FourHanded,
    PartnerShown,
    Phase,
    Play,
    Stage,
    knowledge,
    narration,
    records,
    search,
)
from euchre.bots import HeuristicBot
from euchre.stages import Partnering, Playing
from tests.helpers import make_deal, position

GAME, NAMES = FiveHanded(), ["Ann", "Bo", "Cy", "Di", "Ed"]
HANDS = ["JH JD AH 9S 8C", "TS JS 9C TC 8D", "AS 8S KH JC QC", "QS 9D TD QD 8H", "KS KD AD KC TH"]


def five(text):
    return position(GAME, f"call H, discard KC, {text}", deal=make_deal(HANDS, "9H"), dealer=4)


def test_only_the_holder_knows_until_the_card_is_played():
    state = five("partner AS")
    assert (state.contract.makers, state.contract.undeclared) == ((0,), (1, 2, 3, 4))
    assert (state.true_contract.makers, state.true_contract.defenders) == ((0, 2), (1, 3, 4))
    views = [GAME.view(state, seat) for seat in range(5)]
    assert [knowledge.partners(view) for view in views] == [(), (), (0,), (), ()]
    assert "you are the secret partner" in narration.upcard_or_trump(views[2], NAMES)
    assert "Whoever holds the ace of spades" in narration.upcard_or_trump(views[1], NAMES)

    shown = state.after("play 9S", "play TS", "play AS")
    assert shown.contract == shown.true_contract == state.true_contract
    assert GAME.events(shown, None)[-1].describe(NAMES) == "Cy is Ann's partner."
    assert knowledge.partners(GAME.view(shown, 1)) == (3, 4)


@pytest.mark.parametrize("card", ["9S", "AC", "KC"], ids=["own", "in the kitty", "discarded"])
def test_a_maker_with_no_partner_scores_as_a_loner(card):
    state = five(f"partner {card}")
    assert (state.contract.alone, state.true_contract.alone) == (False, True)
    while not state.result:
        state = state.after(GAME.legal_actions(state)[-1])
    assert state.contract.defenders == (1, 2, 3, 4)
    assert GAME.events(state, None).count(PartnerShown(0, None)) == 1


@pytest.mark.parametrize(("card", "why"), [("JD", "is a trump"), ("7S", "is not in the pack")])
def test_a_card_that_cannot_be_called_is_refused(card, why):
    state = five("partner AS").previous
    reason = GAME.why_illegal(state, GAME.parse_action(f"partner {card}"))
    assert (reason.code, reason.cards) == ("may_not_call_card", (Card.parse(card),))
    assert why in reason.message


def random_states(hands):
    rng = Random(0)
    for seed in range(hands):
        state = GAME.new_game(seed=seed)
        while not state.result:
            state = state.after(rng.choice(GAME.legal_actions(state)))
            yield state


def test_knowledge_says_only_what_is_sure():
    deduced = 0
    for state in random_states(40):
        if state.phase is Phase.PLAYING and state.contract.undeclared:
            true, seat = state.true_contract, state.to_act
            sure = knowledge.partners(GAME.view(state, seat))
            assert {*sure} <= {*(true.makers if seat in true.makers else true.defenders)}
            deduced += bool(sure) and seat in true.defenders
    assert deduced


def test_the_solver_plays_for_the_true_teams():
    general = type(
        "General", (FiveHanded,), {"legal_plays": lambda *a: FiveHanded.legal_plays(*a)}
    )()
    secret = [s for s in random_states(30) if len(s.plays) == 13 and s.contract.undeclared]
    assert len(secret) > 3
    for state in secret:
        slow = general.new_game(seed=state.start.seed).after(*[a for _, a in state.history])
        assert search.solve_plays(state) == search.solve_plays(slow)
    assert search.solve(five("partner AS")) > search.solve(five("partner AC"))


def test_each_sample_has_its_own_teams():
    view, rng = GAME.view(five("partner AS"), 0), Random(0)
    teams = {search.sample_state(view, rng).true_contract.makers for _ in range(200)}
    assert teams == {(0,), (0, 1), (0, 2), (0, 3), (0, 4)}
    assert records.from_jsonable(records.to_jsonable(view)) == view


def test_a_partner_does_not_trump_the_makers_boss():
    hands = ["AC JH JD AH 9S", "TS JS 9C TC 8D", "AS 8S KH 9D TD", *HANDS[3:]]
    hands[3] = "QS JC QC QD 8H"
    text = "call H, discard KC, partner AS, play AC, play 9C"
    state = position(GAME, text, deal=make_deal(hands, "9H"), dealer=4)
    assert HeuristicBot()(GAME.view(state, 2), Random(0)) != Play(Card.parse("KH"))


class FirstTrickIsPartner(Playing):
    def apply(self, draft, action):
        super().apply(draft, action)
        state = draft.state
        if len(state.tricks) == 4 and not state.trick:
            makers = {state.contract.maker, (state.contract.maker + 1) % 4}
            draft.agree(
                attrs.evolve(state.contract, makers=makers, defenders={0, 1, 2, 3} - makers)
            )


def test_the_solver_refuses_teams_that_change_in_the_play():
    game = type(
        "Fickle", (FourHanded,), {"stages": (*FourHanded().stages[:-1], FirstTrickIsPartner())}
    )
    state = position(game(), "call H, discard 9S")
    while len(state.tricks) < 3:
        state = state.after(state.variant.legal_actions(state)[0])
    with pytest.raises(EuchreError, match="Fickle changes the teams during the play"):
        search.solve(state)


@attrs.frozen
class Defect(Action):
    pass


class Defecting(Stage):
    actions, during = (Defect,), Phase.PLAYING

    def legal(self, state):
        return [Defect()] * (state.to_act in state.contract.defenders and len(state.tricks) == 3)

    def apply(self, draft, action):
        seat, contract = draft.state.to_act, draft.state.contract
        others = {*contract.defenders} - {seat}
        draft.agree(attrs.evolve(contract, makers=(*contract.makers, seat), defenders=others))
        draft.ask(seat)


def test_the_solver_takes_no_added_action():
    game = type("Fickle", (FourHanded,), {"stages": (Defecting(), *FourHanded().stages)})
    fickle, usual = (position(each, "call H, discard 9S") for each in (game(), FourHanded()))
    assert search.solve(fickle) == search.solve(usual)


def with_partnering(kind, **members):
    def stages(self):
        *earlier, playing = kind.stages.__get__(self)
        return (*earlier, Partnering(), playing)

    return type("Calling", (kind,), {"stages": property(stages), **members})


def test_partnering_is_refused_where_it_cannot_work():
    with pytest.raises(EuchreError, match="Partnering, which needs each seat to be a side"):
        with_partnering(FourHanded)()
    with pytest.raises(EuchreError, match="needs a card that is in the pack once"):
        with_partnering(BidEuchre, sides=((0,), (1,), (2,), (3,)))(packs=2)


def test_a_bid_is_made_by_the_tricks_of_both_partners():
    game = with_partnering(BidEuchre, sides=((0,), (1,), (2,), (3,)))()
    state = game.new_game(seed=7, dealer=0).after("bid 3", *["pass"] * 3, "call H", "partner AC")
    while not state.result:
        state = state.after(game.legal_actions(state)[0])
    assert [state.result.points[seat] for seat in state.contract.makers] == [3, 3]


def test_a_maker_who_names_their_own_card_is_told_that_they_have_no_partner():
    said = narration.upcard_or_trump(GAME.view(five("partner 9S"), 0), NAMES)
    assert said.endswith("The nine of spades was named, so the maker has no partner.")
