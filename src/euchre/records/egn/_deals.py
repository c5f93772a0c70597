"""Reading a record's deals, and replaying them as one game."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from euchre._support.checks import check_int
from euchre.actions import NEXT_HAND, Discard
from euchre.cards import JOKER, Card
from euchre.core import Phase, State, rulebook_of
from euchre.core.what_if import with_deals
from euchre.dealing import left_of
from euchre.errors import RecordError
from euchre.records._reading import at
from euchre.records.egn._facts import KITTY, Fact, Holds, shown_by
from euchre.records.egn._fields import Fields, read_card, read_cards
from euchre.records.egn._filling import Filling, fill, fits, movable
from euchre.records.egn._game import Comment, Game, Line, Source
from euchre.records.egn._ruleset import check_no_ruleset
from euchre.records.egn._script import Script, Step, read_phases, seat_name

_MOST_LINES = 50


class _Hand(NamedTuple):
    main: Script
    filling: Filling
    lines: list[tuple[Script, Filling]]
    made_up: frozenset[Card]
    unlisted: set[int]  # The seats that `playerCards` says nothing of.


def read_deals(
    opening: State, deals: list[object], names: Sequence[str], four_to_a_trick: bool
) -> Game:
    """The game that these deals make, under the rules and from the score of `opening`."""
    variant = opening.variant
    if not deals:
        return Game(state=opening, filled_in=[variant.pack])
    hands: list[_Hand] = []
    for number, deal in enumerate(deals):
        before = hands[-1].main.state if hands else opening
        hands.append(_read_deal(deal, number, before, names, four_to_a_trick))
    dealt, dealer = [hand.filling.deal for hand in hands], hands[0].main.state.dealer
    state = variant.new_game(seed=0, dealer=dealer, score=opening.score, deals=dealt)
    fixed = state.start.deals
    index, comments, lines, guessed = 0, list[Comment](), list[Line](), set[int]()
    for number, hand in enumerate(hands):
        if number:
            state, index = variant.apply(state, NEXT_HAND), index + 1
        main = _replay(state, index, hand.main, hand.filling)
        for line, filling in hand.lines:
            start = state
            if filling.deal != dealt[number]:
                start = with_deals(state, (*dealt[:number], filling.deal, *fixed[number + 1 :]))
            lines.append(_replay(start, index, line, filling))
        comments += main.comments
        guessed |= main.filled_discards
        state, index = main.state, index + len(hand.main.steps)
    unlisted = {(number, seat) for number, hand in enumerate(hands) for seat in hand.unlisted}
    return Game(
        state=state,
        comments=comments,
        lines=lines,
        filled_in=[hand.made_up for hand in hands],
        filled_discards=guessed,
        _source=Source(unlisted=frozenset(unlisted)),
    )


def _replay(state: State, start: int, script: Script, filling: Filling) -> Line:
    """A script played on the real deal, which is `start` actions into the game."""
    for step in script.steps:
        with at(step.place):
            state = state.variant.apply(state, step.action or Discard(filling.discards[step]))
    own = list(enumerate(script.steps, start))[script.branch :]
    return Line(
        state=state,
        branch=start + script.branch,
        comments=[Comment(index, text) for index, step in own for text in step.comments],
        filled_discards=[index for index, step in own if step in filling.guessed],
    )


def _read_deal(
    data: object, number: int, before: State, names: Sequence[str], four_to_a_trick: bool
) -> _Hand:
    label = f"deal {number + 1}"
    with at(label):
        if isinstance(data, str):
            raise RecordError("packed deals are not supported: save the game with them expanded")
        deal = Fields(data)
        start = Fields(deal.need("initialState", dict))
        check_no_ruleset(deal, start)
        dealer = check_int("dealer", start.need("dealer", int), 0, KITTY - 1)
        if number:
            _check_follows(before, number, dealer, names)
        table = _stand_in(before, dealer, start.need("upCard", str))
        bidding, play = read_phases(deal)
        others = [*map(Fields, deal.items("alternativeLines", _MOST_LINES))]
        play_on = any(read_phases(line)[0] is None for line in others)
        facts: list[Fact] = [*_listed(start, table, label, names)]
    main = Script(table, names, label, four_to_a_trick)
    main.read(bidding, play, play_on=play_on)
    unlisted = set(range(KITTY)) - {fact.pile for fact in facts}
    facts += shown_by(main)
    lines = [
        main.alternative(line, f"{label}, alternative line {count}")
        for count, line in enumerate(others, 1)
    ]
    filling, *others_filled = _fill_hand(table, number, facts, main, lines)
    return _Hand(
        main,
        filling,
        [*zip(lines, others_filled, strict=True)],
        movable(table, number, facts),
        unlisted,
    )


def _fill_hand(
    table: State, number: int, facts: list[Fact], main: Script, lines: list[Script]
) -> list[Filling]:
    """Deal the main line and the others.

    A line's cards may be its author's guess, so they settle nothing about the real deal. They only
    guide it, and a line that disagrees with those before it keeps a deal of its own.
    """
    fillings, agreed, agreeing = [fill(table, number, facts, _unrecorded(main))], facts, [main]
    for line in lines:
        shown = shown_by(line)
        fillings.append(fill(table, number, facts + shown, _unrecorded(line)))
        if fits(table, number, agreed + shown):
            agreed, agreeing = agreed + shown, [*agreeing, line]
    shared = fill(table, number, agreed, _unrecorded(*agreeing)) if agreeing[1:] else fillings[0]
    return [
        own._replace(deal=shared.deal, discards=shared.discards) if script in agreeing else own
        for script, own in zip((main, *lines), fillings, strict=True)
    ]


def _unrecorded(*scripts: Script) -> list[Step]:
    return [step for script in scripts for step in script.steps if not step.action]


def _check_follows(before: State, number: int, dealer: int, names: Sequence[str]) -> None:
    if before.phase is Phase.GAME_OVER:
        raise RecordError(f"the game ended with deal {number}, at {list(before.score)}")
    faults = []
    if dealer != (due := left_of(before.dealer, before.variant.players)):
        faults.append(f"{seat_name(dealer, names)} deals in place of {seat_name(due, names)}")
    if before.result is None:
        where = f"trick {len(before.tricks) + 1}" if before.contract else "the bidding"
        faults.append(f"the deal before stops in {where}, and only the last may be unfinished")
    if faults:
        raise RecordError("; ".join(faults))


def _stand_in(before: State, dealer: int, written: str) -> State:
    """The start of a hand with the right dealer, upcard and score, but any cards."""
    variant = before.variant
    with at("upCard"):
        if (upcard := read_card(written, variant.pack)) is JOKER:
            raise RecordError("the format has no rule for a turned-up joker")
    deal = rulebook_of(variant).layout.any_deal(upcard)
    return variant.new_game(
        seed=0, dealer=dealer, score=before.score, hands_played=before.hands_played, deals=[deal]
    )


def _listed(start: Fields, table: State, label: str, names: Sequence[str]) -> Iterator[Holds]:
    """The cards that the deal lists outright."""
    hands, pack = start.items("playerCards"), table.variant.pack
    if any(hands[KITTY:]):
        raise RecordError(f"playerCards lists {len(hands)} hands, but there are {KITTY} seats")
    seen: set[Card] = set()
    for pile, written in [*enumerate(hands[:KITTY]), (KITTY, start.items("kitty"))]:
        place = "kitty" if pile == KITTY else f"playerCards, {seat_name(pile, names)}"
        with at(place):
            for card in read_cards(written, pack):
                if card in seen:
                    raise RecordError(f"the {card.name} is dealt twice")
                seen.add(card)
                if card is not table.upcard:
                    yield Holds(f"{label}, {place}", pile, card)
                elif pile != KITTY:
                    raise RecordError(f"the {card.name} is the upcard: list the hand as dealt")
