"""Nothing that a variant is given is silently ignored or changed."""

import copy
import pickle

import attrs
import pytest

from euchre import (
    JOKER,
    BidEuchre,
    Contract,
    EuchreError,
    FourHanded,
    Rank,
    Scoring,
    SixHanded,
    Stage,
    Suit,
    ThreeHanded,
    TwoMan,
    UpcardGame,
    Variant,
    records,
)
from euchre.stages import Auction, Bidding, Defending, Discarding, Naming, Playing


def listing(game, *stages, **members):
    return type("Own", (game,), {"stages": stages, **members})


@pytest.mark.parametrize(
    "option",
    [
        {"going_under": "nines_and_tens"},
        {"throw_in": "ace_no_face"},
        {"partners_best": True},
        {"defend_alone": "always"},
        {"may_discard_upcard": False},
    ],
    ids=lambda option: next(iter(option)),
)
def test_a_house_rule_that_no_stage_reads_is_refused(option):
    game = listing(FourHanded, Bidding(), Playing())
    assert game().stages
    with pytest.raises(EuchreError, match=f"Own has {next(iter(option))}=.* none of its stages"):
        game(**option)


def test_the_blind_joker_needs_no_stage():
    game = listing(FourHanded, Bidding(), Discarding(), Playing())(joker=True, blind_joker=True)
    state = next(s for seed in range(999) if (s := game.new_game(seed=seed)).upcard is JOKER)
    assert game.view(state, state.dealer).hand == ()
    assert len(game.view(state.after("call H"), state.dealer).hand) == 6


def test_an_unread_rule_that_a_subclass_turns_on_is_refused():
    @attrs.frozen(kw_only=True)
    class Farmers(FourHanded):
        going_under: str = "nines_and_tens"
        stages = (Bidding(), Discarding(), Defending(), Playing())

    with pytest.raises(EuchreError, match="Farmers has going_under='nines_and_tens'"):
        Farmers()


@pytest.mark.parametrize("hook", ["dummy_takers", "upcard_taker", "asked_to_defend"])
def test_a_hook_that_no_stage_asks_is_refused(hook):
    game = type("Own", (BidEuchre,), {hook: lambda self, table, contract: ()})
    with pytest.raises(EuchreError, match=f"Own overrides {hook}, and none of its stages"):
        game()


def test_a_stage_of_ones_own_says_what_it_reads():
    class Widow(Stage):
        reads = ("dummy_takers",)

    stages = Auction(5), Naming(), Widow(), Playing()
    variant = listing(BidEuchre, *stages, dummy_takers=lambda *_: ())(min_bid=5)
    assert str(variant.legal_actions(variant.new_game(seed=1))[1]) == "bid 5"


def test_bid_euchre_has_no_option_of_the_games_with_an_upcard():
    upcard_only = attrs.fields_dict(UpcardGame).keys() - attrs.fields_dict(Variant).keys()
    assert len(upcard_only) == 7
    assert upcard_only.isdisjoint(attrs.fields_dict(BidEuchre))


@attrs.frozen(kw_only=True)
class Harsh(ThreeHanded):
    scoring: Scoring = Scoring(euchre=3)


def whole(**numbers):
    """A `Scoring` that was given every number, as a variant's has."""
    return attrs.evolve(Scoring(**numbers))


@pytest.mark.parametrize(
    ("game", "own"),
    [
        (FourHanded, {}),
        (TwoMan, {}),
        (ThreeHanded, {"march": 3}),
        (SixHanded, {"lone_march": 5}),
        (Harsh, {"march": 3, "euchre": 3}),
    ],
)
def test_points_that_are_not_given_stay_the_games_own(game, own):
    assert game().scoring == game(scoring=Scoring()).scoring == whole(**own)
    given = Scoring(made=2)
    for each in given, copy.copy(given), pickle.loads(pickle.dumps(given)):
        assert game(scoring=each).scoring == whole(made=2, **own)


def test_points_that_are_given_are_kept_even_if_they_are_the_usual_ones():
    variant = ThreeHanded(scoring=Scoring(march=2))
    assert variant.scoring.march == ThreeHanded(scoring=FourHanded().scoring).scoring.march == 2
    assert attrs.evolve(variant, target=5).scoring.march == 2
    assert records.loads(records.dumps(variant.new_game())).variant == variant
    assert pickle.loads(pickle.dumps(variant)) == variant


@pytest.mark.parametrize(
    ("hand_size", "given", "needed"),
    [(5, {}, 3), (7, {}, 4), (3, {}, 2), (7, {"tricks_needed": 3}, 3)],
)
def test_a_contract_needs_most_of_the_tricks_unless_it_is_told(hand_size, given, needed):
    contract = Contract(
        maker=0, trump=Suit.CLUBS, alone=False, makers=[0, 2], defenders=[1, 3], **given
    )

    class Agreeing(Stage):
        def begin(self, draft):
            draft.agree(attrs.evolve(contract, trump=Suit.HEARTS))

    game = listing(FourHanded, Agreeing(), Playing(), hand_size=hand_size)
    agreed = game(lowest_rank=Rank.SEVEN).new_game(seed=1).contract
    assert (agreed.tricks_needed, agreed.makers) == (needed, (0, 2))


def test_a_users_class_is_loaded_in_place_of_a_game_of_the_same_name():
    own, save = type("SixHanded", (SixHanded,), {}), records.dumps(SixHanded().new_game())
    assert type(records.loads(save, variants=[own]).variant) is own
    with pytest.raises(records.RecordError, match="two variants are named SixHanded"):
        records.dumps(own().new_game())


@pytest.mark.parametrize("auction", [Auction(), Auction(3)])
def test_a_stage_that_was_given_another_number_does_not_read_the_option(auction):
    with pytest.raises(EuchreError, match="min_bid=5"):
        listing(BidEuchre, auction, Naming(), Playing())(min_bid=5)


def test_an_old_save_opens_without_the_house_rule_that_had_no_effect():
    game = listing(FourHanded, Bidding(), Discarding(), Playing())
    state = game().new_game(seed=1).after("pass")
    save = records.dumps(state).replace('"defend_alone": "never"', '"defend_alone": "always"')
    assert "always" in save
    assert records.loads(save, variants=[game]) == state


def test_an_upcard_option_is_checked_in_a_game_that_takes_it_up():
    @attrs.frozen(kw_only=True)
    class Own(Variant):
        sides = ((0,), (1,))
        joker: bool = True

    assert len(Own().pack) == 25
    with pytest.raises(TypeError, match="joker must be a bool"):
        Own(joker="no")
    with pytest.raises(TypeError, match=r"Own\.scoring would be ignored"):
        type("Own", (BidEuchre,), {"scoring": Scoring(made=7)})()


def test_a_class_with_its_own_check_still_plays_for_its_own_points():
    @attrs.frozen(kw_only=True)
    class Own(ThreeHanded):
        def __attrs_post_init__(self):
            pass

    given = eval(repr(Scoring(euchre=1)))
    assert Own(scoring=given).new_game().variant.scoring == whole(march=3, euchre=1)
