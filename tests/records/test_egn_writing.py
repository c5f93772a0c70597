import json

import attrs
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from euchre import JOKER, Action, Discard, FourHanded, Phase, Scoring, TwoMan
from euchre.records import RecordError, egn
from euchre.testing import strategies


def expressible(variant):
    """The nearest variant that the format has rules for."""
    return FourHanded(
        target=variant.target,
        hand_limit=variant.hand_limit,
        stick_the_dealer=variant.stick_the_dealer,
        lowest_rank=variant.lowest_rank,
        joker=variant.joker,
        no_trump=variant.no_trump,
        canadian_loner=getattr(variant, "canadian_loner", False),
        loner_lead=getattr(variant, "loner_lead", "left_of_dealer"),
        defend_alone=getattr(variant, "defend_alone", "never").replace("always", "against_loner"),
        scoring=Scoring(lone_march=variant.scoring.lone_march, euchred_loner=3),
    )


def past(state):
    return state.variant.replay(state)


def course(state):
    return state.history, [(s.deal, s.score, s.phase) for s in past(state)]


def draw_state(data, variant):
    state = data.draw(strategies.states(variant))
    assume(state.phase is not Phase.DEFENDING and all(s.upcard is not JOKER for s in past(state)))
    return state


@settings(max_examples=60)
@given(strategies.variants(), st.data())
def test_any_variant_round_trips_or_is_refused_by_name(variant, data):
    state = draw_state(data, variant)
    try:
        text = egn.dumps(state)
    except RecordError as error:
        assert any(name in str(error) for name in ("TwoMan", *attrs.asdict(variant)))  # noqa: PT017
    else:
        assert course(egn.loads(text).state) == course(state)


@settings(max_examples=60)
@given(strategies.variants().map(expressible), st.data())
def test_round_trip_with_and_without_the_hands(variant, data):
    state = draw_state(data, variant)
    text = egn.dumps(state)
    game = egn.loads(text)
    assert course(game.state) == course(state)
    assert game == egn.Game(state=game.state)

    file = json.loads(text)
    for deal in file["deals"]:
        for hand in deal["initialState"]["playerCards"]:
            del hand[data.draw(st.sampled_from((0, 0, 2, 5))) :]
        if deal["phases"][1:]:
            deal["phases"][0].pop("discard", None)
    game = egn.loads(json.dumps(file))
    assert egn.loads(egn.dumps(game)) == game
    assert len(game.filled_in) == len(file["deals"])
    # Whatever is not flagged as made up must be the truth, and only that is written.
    true, rebuilt = ([s.deal for s in past(end) if not s.bids] for end in (state, game.state))
    written = json.loads(egn.dumps(game))["deals"]
    for number, made_up in enumerate(game.filled_in):
        for seat in range(4):
            known = set(true[number].hands[seat]) - made_up
            assert set(rebuilt[number].hands[seat]) - made_up == known
            listed = written[number]["initialState"].get("playerCards", [[]] * 4)[seat]
            assert not listed or {c.upper() for c in listed} == {
                "B" if c is JOKER else str(c) for c in known
            }
    pairs = enumerate(zip(state.history, game.state.history, strict=True))
    assert {index for index, (a, b) in pairs if a != b} <= game.filled_discards
    discards = sum(isinstance(action, Discard) for _, action in state.history)
    assert egn.dumps(game).count('"discard"') == discards - len(game.filled_discards)


def played(count, variant=None, seed=1, choice=-1):
    state = (variant or FourHanded()).new_game(seed=seed)
    for _ in range(count):
        state = state.variant.apply(state, state.variant.legal_actions(state)[choice])
    return state


def test_the_most_widely_accepted_form_is_written():
    file = json.loads(egn.dumps(played(3)))
    bidding, play = file["deals"][0]["phases"]
    assert (file["version"], bidding["phaseNumber"], play["phaseNumber"]) == ("1.4", 0, 1)
    assert (bidding["calls"], bidding["isAlone"]) == (["Order"], True)


def test_a_line_that_changes_the_discard_branches_at_the_call():
    fork = played(1)
    other = fork.variant.apply(fork, fork.variant.legal_actions(fork)[0])
    game = egn.Game(state=played(5), lines=[egn.Line(state=other, branch=1)])
    (line,) = egn.loads(egn.dumps(game)).lines
    assert (line.branch, line.state.history) == (0, other.history)


class House(FourHanded):
    pass


def one_defender_has_declined():
    state = played(2, FourHanded(defend_alone="against_loner"))
    return state.variant.apply(state, Action.parse("pass"))


def annotated(**notes):
    return egn.Game(state=played(20), **notes)


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (played(0, TwoMan()), "TwoMan"),
        (played(0, House()), "House"),
        (played(0, FourHanded(win_by=2, loners=False)), "win_by=2, loners=False"),
        (played(0, FourHanded(defend_alone="always")), "defend_alone='always'"),
        (played(0, FourHanded(scoring=Scoring(march=3))), "scoring.march=3"),
        (played(900, FourHanded(stick_the_dealer=False), choice=0), "deals: there are 101"),
        (one_defender_has_declined(), "between the two answers"),
        (annotated(players=["x" * 65]), "seat 0: name: .* 65 characters"),
        (annotated(date="last week"), "date"),
        (annotated(date="2026-14-33"), "date"),
        (annotated(date="2026-02-30"), "date"),
        (annotated(date="2026-03-14T25:00"), "date"),
        (annotated(team_names=["Us"]), "teamNames"),
        (annotated(comments=[egn.Comment(0, "x" * 1025)]), "1025 characters"),
        (annotated(comments=[egn.Comment(20, "x")]), "no such action"),
        (annotated(comments=[egn.Comment(17, "x")]), "only bids, discards and cards"),
        (annotated(lines=[egn.Line(state=played(3, seed=2), branch=2)]), "does not share"),
        (annotated(lines=[egn.Line(state=played(19), branch=2)]), "another hand"),
    ],
)
def test_what_cannot_be_expressed_is_refused(game, message):
    with pytest.raises(RecordError, match=message):
        egn.dumps(game)


def test_wrong_types():
    with pytest.raises(TypeError, match="a Game or a State"):
        egn.dumps("game")
    with pytest.raises(TypeError, match="str or bytes"):
        egn.loads(None)
