"""Print SearchBot's values in full at each decision of some hands, to compare two builds."""

from random import Random

from euchre import BidEuchre, FourHanded, Rank, SixHanded, ThreeHanded, TwoMan
from euchre.bots import SearchBot

VARIANTS = [
    FourHanded(),
    FourHanded(joker=True, defend_alone="always", must_hold_trump=True),
    FourHanded(no_trump=True, lowest_rank=Rank.SEVEN, may_discard_upcard=False),
    TwoMan(),
    ThreeHanded(dummy=True),
    SixHanded(),
    BidEuchre(packs=2, moon_cards=1),
]

bot, rng = SearchBot(samples=3), Random(0)
for variant in VARIANTS:
    for seed in range(3 if isinstance(variant, FourHanded | TwoMan) else 1):
        state = variant.new_game(seed=seed, score=(3 * seed, 2 * seed, 0)[: len(variant.sides)])
        while state.result is None:
            values = bot.evaluate(variant.view(state, state.to_act), rng)
            print(state, values)
            state = variant.apply(state, max(values, key=values.__getitem__))
