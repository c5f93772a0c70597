"""Choosing a card, once trump is called: to discard, to give, to name or to play."""

from collections.abc import Sequence

from euchre import CallPartner, Card, Contract, DefendAlone, Discard, Give, Pass, Play
from euchre.knowledge import partners, unseen, voids, winning
from euchre.ranking import CardOrder

from .calling import TO_GO_ALONE, count
from .maxims import Maxim
from .player import BARE_KING, Choices, Player


def playing(player: Player, contract: Contract) -> Choices:
    view, legal = player.view, player.view.legal_actions
    order = view.variant.card_order(contract).for_pack(view.variant.pack)
    if cards := [action.card for action in legal if isinstance(action, Play)]:
        yield from (following if view.trick else leading)(player, cards, contract, order)
    if cards := [action.card for action in legal if isinstance(action, Discard)]:
        yield Maxim.DISCARD, Discard(player.least_useful(cards, view.trump, order, BARE_KING))
    if cards := [action.card for action in legal if isinstance(action, Give)]:
        yield Maxim.GIVE_YOUR_BEST, Give(max(cards, key=order.strength))
    if cards := [action.card for action in legal if isinstance(action, CallPartner)]:
        placed = {*view.hand, *view.own_discards, view.upcard}
        suits = [*map(order.suit_of, view.hand)]
        # Of equal cards, one in a suit that the maker can lead to it.
        cards.sort(key=lambda card: -suits.count(order.suit_of(card)))
        best = max(cards, key=lambda card: (card not in placed, order.strength(card)))
        yield Maxim.CALL_A_WINNER, CallPartner(best)
    if DefendAlone() in legal:
        if count(view, view.hand, view.trump, order) * min(player.optimism, 1) >= TO_GO_ALONE:
            yield Maxim.DEFEND_ALONE, DefendAlone()
        yield Maxim.DEFEND_TOGETHER, Pass()


def cannot_be_beaten(player: Player, card: Card, order: CardOrder) -> bool:
    """Whether a card is a boss, or of a suit that the opponents can neither follow nor trump."""
    view = player.view
    if player.is_boss(card, order):
        return True
    if not (view.tricks and view.contract) or player.memory is not None:
        return False
    friends = (view.seat, *partners(view), *view.contract.sitting_out)
    shown = [suits for seat, suits in enumerate(voids(view)) if seat not in friends]
    if not all(order.suit_of(card) in suits for suits in shown):
        return False
    trumps_out = any(order.suit_of(other) is view.trump for other in unseen(view))
    return not trumps_out or all(view.trump in suits for suits in shown)


def leading(player: Player, cards: list[Card], contract: Contract, order: CardOrder) -> Choices:
    view, trump, team = player.view, contract.trump, partners(player.view)
    cards = sorted(cards, key=order.strength)
    trumps = [card for card in cards if order.suit_of(card) is trump]
    side = [card for card in cards if card not in trumps]
    if not side:
        yield Maxim.ONLY_TRUMPS, Play(trumps[-1])
    bosses = [card for card in side if cannot_be_beaten(player, card, order)]
    if trumps:
        making = contract.maker in (view.seat, *team)
        # A defender draws trumps only to run its hand, since its partner needs them too.
        may_draw = making or not team or sum(not player.is_boss(card, order) for card in cards) <= 1
        if may_draw and player.is_boss(trumps[-1], order):
            yield Maxim.DRAW_TRUMPS, Play(trumps[-1])
        led = [[order.suit_of(card) for _, card in trick.plays] for trick in view.tricks]
        rounds = [suits for suits in led if suits[0] is trump]
        if making and not rounds:
            lone = len(contract.makers) == 1 < len(contract.defenders)
            if view.seat != contract.maker or lone or len(trumps) >= (2 if bosses and team else 3):
                yield Maxim.LEAD_A_TRUMP, Play(trumps[-1])
        elif making and contract.alone and len(trumps) >= 2 and rounds[-1].count(trump) > 1:
            yield Maxim.KEEP_DRAWING, Play(trumps[-1])
    if bosses:
        yield Maxim.LEAD_A_WINNER, Play(bosses[-1])
    if view.seat == contract.maker:
        yield Maxim.LEAD_HIGH, Play(side[-1])
    yield Maxim.LEAD_LOW, Play(player.least_useful(side, trump, order))


def following(player: Player, cards: list[Card], contract: Contract, order: CardOrder) -> Choices:
    view = player.view
    trump, played, ahead = contract.trump, dict(view.trick), winning(view)
    assert ahead is not None
    known = team = (view.seat, *partners(view))
    to_play = {*range(view.variant.players)} - {view.seat, *played, *contract.sitting_out}
    last = to_play <= {*team}
    if contract.maker not in team:  # Most of the seats whose team is unknown defend too.
        team += contract.undeclared
    best, ours = played[ahead], ahead in team
    winners = sorted((card for card in cards if order.beats(card, best)), key=order.strength)
    losers = [card for card in cards if card not in winners]

    def throw(these: Sequence[Card]) -> Play:
        return Play(player.least_useful(these, trump, order))

    # Nobody is so forgetful as to waste a partner's winner.
    if ours and (not winners or last or cannot_be_beaten(Player(view), best, order)):
        maxim = Maxim.PARTNER_IS_WINNING if ahead in known else Maxim.FRIEND_IS_WINNING
        yield maxim if losers else Maxim.MUST_OVERTAKE, throw(losers or cards)
    if not winners:
        yield Maxim.CANNOT_WIN, throw(cards)
    if last:
        yield Maxim.WIN_CHEAPLY, Play(winners[0])
    if order.suit_of(winners[0]) is not order.suit_of(view.trick[0][1]):
        beatable = not ours and order.suit_of(best) is not trump and not player.is_boss(best, order)
        spare = [card for card in losers if not player.is_boss(card, order)]
        if beatable and spare and to_play & {*team} and player.is_boss(winners[0], order):
            yield Maxim.DUCK, throw(spare)
        if contract.alone and view.seat == contract.maker and winners[3:]:
            yield Maxim.TRUMP_HIGH, Play(winners[-3])
        yield Maxim.TRUMP_TO_BE_SAFE if ours else Maxim.TRUMP_LOW, Play(winners[0])
    elif bosses := [card for card in winners if player.is_boss(card, order)]:
        yield Maxim.PLAY_A_WINNER, Play(bosses[0])
    if ours:
        yield Maxim.SAVE_YOUR_CARDS, throw(cards)
    yield Maxim.TRY_TO_WIN, Play(winners[0])
    yield Maxim.PLAY_HIGH, Play(winners[-1])
