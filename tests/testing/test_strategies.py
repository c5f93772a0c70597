"""The strategies reach rare places, need no filtering, and shrink to short games."""

import attrs
import pytest
from hypothesis import HealthCheck, find, given, settings
from hypothesis import Phase as Stage
from hypothesis import strategies as st

import euchre
from euchre import EuchreError, FourHanded, Phase, Suit, TwoMan
from euchre.testing import strategies
from tests.helpers import python
from tests.test_house_rules import Club
from tests.testing import places
from tests.testing.broken import AsksForEver

EVERYTHING = FourHanded(partners_best=True, joker=True, defend_alone="always")
# Every health check but the one that depends on the machine.
STRICT = settings(suppress_health_check=[HealthCheck.too_slow])
ONE_TRY = settings(max_examples=1, phases=[Stage.generate])


def sample(strategy, count):
    drawn = []

    @settings(STRICT, max_examples=count)
    @given(strategy)
    def draw(value):
        drawn.append(value)

    draw()
    return drawn


@pytest.mark.parametrize(
    ("variant", "phase", "floors"),
    [
        (FourHanded(), Phase.BIDDING, {places.stuck_dealer: 0.03, places.game_point: 0.1}),
        (
            attrs.evolve(EVERYTHING, stick_the_dealer=False),
            Phase.HAND_OVER,
            {
                places.lone_march: 0.03,
                places.thrown_in: 0.03,
                places.joker_up: 0.03,
                places.lone_defender: 0.1,
            },
        ),
    ],
)
def test_rare_places_come_up_often(variant, phase, floors):
    states = sample(strategies.states(variant, phase), 250)
    assert len({state.deal for state in states}) > 200
    for place, floor in floors.items():
        assert sum(map(place, states)) / len(states) >= floor, place.__name__


@pytest.mark.parametrize(
    "phase",
    [phase for phase in Phase if phase not in (Phase.OTHER, Phase.AUCTION, Phase.PARTNERING)],
)
def test_each_phase_is_drawn_without_filtering(phase):
    started, finished = [], []

    @settings(STRICT, max_examples=20)
    @given(st.data())
    def draw(data):
        started.append(None)
        finished.append(data.draw(strategies.states(EVERYTHING, phase)).phase)

    draw()
    assert finished == [phase] * 20
    # Hypothesis itself cuts a few of its first examples short, to keep them small.
    assert len(started) <= 2 * len(finished)


def test_with_no_phase_every_phase_comes_up():
    phases = {state.phase for state in sample(strategies.states(EVERYTHING), 150)}
    assert phases == set(Phase) - {Phase.OTHER, Phase.AUCTION, Phase.PARTNERING}


def test_a_phase_that_never_comes_is_an_error():
    with pytest.raises(EuchreError, match=r"did not reach Phase\.DEFENDING"):
        find(strategies.states(TwoMan(), Phase.DEFENDING), bool, settings=ONE_TRY)


def test_an_endless_hand_is_an_error():
    with pytest.raises(EuchreError, match="a hand of AsksForEver did not end"):
        find(strategies.games(AsksForEver()), bool, settings=ONE_TRY)


@pytest.mark.parametrize(
    ("phase", "wanted", "actions"),
    [
        (None, lambda state: state.contract, 8),
        (Phase.BIDDING, places.stuck_dealer, 7),
        (Phase.GAME_OVER, bool, 22),
    ],
)
def test_states_shrink_to_short_games(phase, wanted, actions):
    search = settings(max_examples=300, phases=[Stage.generate, Stage.shrink])
    state = find(strategies.states(FourHanded(), phase), wanted, settings=search)
    assert len(state.history) <= actions


def test_a_failing_state_is_printed_with_its_phase():
    @settings(phases=[Stage.generate])
    @given(strategies.games(FourHanded()))
    def nobody_wins(state):
        assert state.winner is None

    with pytest.raises(AssertionError) as caught:
        nobody_wins()
    assert "state=FourHanded().new_game(  # GAME_OVER, seat" in "".join(caught.value.__notes__)


@STRICT
@given(strategies.variants().flatmap(strategies.games))
def test_games_are_finished_by_legal_play(game):
    variant = game.variant
    state = variant.replay(game)[0]
    for seat, action in game.history:
        state = variant.apply(state, action, seat=seat)
    assert (state, state.phase) == (game, Phase.GAME_OVER)


@given(strategies.variants(), st.data())
def test_deals_suit_their_variant(variant, data):
    deal = data.draw(strategies.deals(variant))
    assert variant.new_game(deals=[deal]).deal == deal


def test_variants_vary_every_option():
    drawn = sample(strategies.variants(), 150)
    for kind in (FourHanded, TwoMan):
        for name in attrs.fields_dict(kind):
            assert len({getattr(v, name) for v in drawn if type(v) is kind}) > 1, name


def test_cards_are_every_card_of_the_largest_pack():
    pack = FourHanded(lowest_rank=euchre.Rank.SEVEN, joker=True).pack
    assert set(sample(strategies.cards(), 100)) == set(pack)


def test_bad_arguments_are_refused_at_once():
    with pytest.raises(TypeError, match="variant"):
        strategies.deals(FourHanded)
    with pytest.raises(TypeError, match="phase"):
        strategies.states(FourHanded(), "bidding")


def exported(base):
    members = [getattr(euchre, name) for name in euchre.__all__]
    return [kind for kind in members if isinstance(kind, type) and issubclass(kind, base)]


@pytest.mark.parametrize(
    "kind",
    [
        *(game for game in exported(euchre.Variant) if game is not euchre.UpcardGame),
        *exported(euchre.Action | euchre.Card | euchre.Deal | euchre.Scoring),
        *exported(euchre.PublicView | euchre.State),
    ],
)
def test_from_type_knows_the_librarys_types(kind):
    assert {isinstance(value, kind) for value in sample(st.from_type(kind), 10)} == {True}


@pytest.mark.parametrize(
    "imports", ["hypothesis, euchre", "euchre, hypothesis", "euchre.testing, hypothesis"]
)
def test_from_type_works_in_any_import_order(imports, tmp_path):
    script = (
        f"import {imports}\n"
        "for kind in euchre.Card, euchre.State:\n"
        "    strategy = hypothesis.strategies.from_type(kind)\n"
        "    once = hypothesis.settings(phases=[hypothesis.Phase.generate])\n"
        "    found = hypothesis.find(strategy, bool, settings=once)\n"
        "    print(type(found).__name__)"
    )
    done = python("-W", "error", "-c", script, cwd=tmp_path)
    assert (done.stdout.split(), done.stderr) == (["Card", "State"], "")


def test_without_hypothesis_the_error_says_what_to_install():
    done = python("-c", "import sys; sys.modules['hypothesis'] = None; import euchre.testing")
    assert done.stderr.endswith('needs Hypothesis: pip install "euchre[testing]"\n')


def test_a_users_game_gets_every_value_that_its_options_declare():
    drawn = sample(strategies.variants(Club), 150)
    assert {variant.stuck_euchre for variant in drawn} == {1, 2, 3, 4}
    assert {variant.stake for variant in drawn} == {1, 2, 5}
    assert {variant.best_suit for variant in drawn} == {*Suit, None}
