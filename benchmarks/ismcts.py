"""OpenSpiel's information set Monte Carlo tree search (ISMCTS), as a bot over a `View`.

It plays `VARIANT` only, which is OpenSpiel's rules. Every position that OpenSpiel is shown comes
from `sample_state`, so it never holds a real hidden card.

OpenSpiel's own sampler keeps the kitty that it is given and can break a known void. Its C++ search
takes no other, so by default this runs its Python search, with `sample_state` as the resampler.
`native=True` runs the C++ search as shipped, from one sampled position; its results do not
repeat, since that sampler takes no seed.

OpenSpiel asks the maker "alone?" after the discard, and not with the call. So a call is followed by
a second search, for that question, and a dealer who discards does not yet know of a loner.
"""

import attrs
import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from euchre import Call, Card, Discard, FourHanded, Pass, Phase, Play, Suit
from euchre.search import sample_state

VARIANT = FourHanded(may_discard_upcard=False)

spiel = pyspiel.euchre
GAME = pyspiel.load_game("euchre", {"stick_the_dealer": True, "allow_lone_defender": False})
CARDS = {Card.parse(spiel.card_string(n)[::-1]): n for n in range(spiel.NUM_CARDS)}
NUMBERS = (
    {Pass(): spiel.PASS_ACTION}
    | {
        Call(suit, alone): getattr(spiel, f"{suit.name}_TRUMP_ACTION")
        for suit in Suit
        for alone in (False, True)
    }
    | {kind(card): number for card, number in CARDS.items() for kind in (Discard, Play)}
)


@attrs.frozen
class IsmctsBot:
    simulations: int = 1000
    uct_c: float = 2.0
    native: bool = False

    def __call__(self, view, rng):
        if view.variant != VARIANT:
            raise ValueError("OpenSpiel plays only FourHanded(may_discard_upcard=False)")
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]

        def sample():
            return to_openspiel(sample_state(view, rng))

        number = self.search(sample, rng)
        action = next(action for action in view.legal_actions if NUMBERS[action] == number)
        if not isinstance(action, Call):
            return action
        own_discard = None
        if view.bidding_round == 1 and view.seat == view.dealer:
            own_discard = self.search(lambda: sample().child(number), rng)

        def sample_after_call():
            state = sample().child(number)
            if state.current_phase() != spiel.DISCARD:
                return state
            unseen = own_discard is None
            return state.child(rng.choice(state.legal_actions()) if unseen else own_discard)

        return Call(action.suit, self.search(sample_after_call, rng) == spiel.GO_ALONE_ACTION)

    def search(self, sample, rng):
        """OpenSpiel's choice of action, in the information set that `sample` draws from."""
        if self.native:
            evaluator = pyspiel.RandomRolloutEvaluator(1, rng.getrandbits(31))
            most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
            bot = pyspiel.ISMCTSBot(
                rng.getrandbits(31), evaluator, self.uct_c, self.simulations, -1, most_visited
            )
        else:
            random_state = np.random.RandomState(rng.getrandbits(32))
            evaluator = mcts.RandomRolloutEvaluator(1, random_state)
            bot = ismcts.ISMCTSBot(
                GAME, evaluator, self.uct_c, self.simulations, random_state=random_state
            )
            bot.set_resampler(lambda state, player: sample())
        return int(bot.step(sample()))


def to_openspiel(state):
    """The same position in OpenSpiel, from a game of one hand."""
    hands, dealer = state.deal.hands, state.dealer
    numbers = [dealer, *(CARDS[hands[(dealer + n) % 4][n // 4]] for n in range(20))]
    numbers.append(CARDS[state.upcard])
    numbers += [NUMBERS[action] for _, action in state.bids]
    numbers += [CARDS[card] for card in state.discards[dealer]]
    if state.phase is Phase.PLAYING:
        alone = state.contract.alone
        numbers.append(spiel.GO_ALONE_ACTION if alone else spiel.PLAY_WITH_PARTNER_ACTION)
        numbers += [CARDS[card] for _, card in state.plays]
    theirs = GAME.new_initial_state()
    for number in numbers:
        theirs.apply_action(number)
    return theirs
