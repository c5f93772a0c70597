"""Reading game files and match files, and replaying their deals as one game."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import attrs

from euchre._support.checks import brief, check_flags, check_int
from euchre.actions import NEXT_HAND, Discard
from euchre.cards import JOKER, Card
from euchre.contracts import HAND_SIZE
from euchre.core import Phase, State, rulebook_of
from euchre.core.what_if import with_deals
from euchre.dealing import Deal, MadeUp, left_of
from euchre.errors import RecordError
from euchre.records.egn._filling import KITTY, Fact, Filling, Holds, fill, fits, movable, shown_by
from euchre.records.egn._game import (
    Comment,
    Game,
    Line,
    Source,
    doubts_about,
    doubts_about_game,
    find_extras,
    read_metadata,
)
from euchre.records.egn._ruleset import check_no_ruleset, read_ruleset
from euchre.records.egn._script import Script, ScriptedAction, read_phases, seat_name
from euchre.records.egn.fields import (
    GAME_TYPE,
    MATCH_TYPE,
    Fields,
    plain,
    read_card,
    read_cards,
    whole,
)
from euchre.records.reading import at, expect, read_json
from euchre.scoring import hand_points
from euchre.variants import FourHanded

_MOST_LINES = 50


class _RecordedHand(NamedTuple):
    main: Script
    filling: Filling
    lines: list[tuple[Script, Filling]]
    made_up: frozenset[Card]
    unlisted: set[int]  # The seats that `playerCards` says nothing of.

    def deal_of(self, script: Script, filling: Filling) -> Deal:
        """The deal for the main line or another, marked with what was made up."""
        guessed = filling.guessed | self.filling.guessed
        discards = [filling.discards[step] for step in _unrecorded(script) if step in guessed]
        return _marked(filling.deal, self.made_up, discards)


def _marked(deal: Deal, cards: frozenset[Card], discards: Iterable[Card]) -> Deal:
    return attrs.evolve(deal, _made_up=MadeUp(cards, frozenset(discards)))


def read_deals(
    opening: State, deals: list[object], names: Sequence[str], four_to_a_trick: bool
) -> Game:
    """The game that these deals make, under the rules and from the score of `opening`."""
    variant = opening.variant
    if not deals:
        any_cards = _marked(opening.deal, frozenset(variant.pack), ())
        return Game(state=variant.new_game(dealer=0, score=opening.score, deals=[any_cards]))
    hands: list[_RecordedHand] = []
    for number, deal in enumerate(deals):
        before = hands[-1].main.state if hands else opening
        hands.append(_read_deal(deal, number, before, names, four_to_a_trick))
    dealt = [hand.deal_of(hand.main, hand.filling) for hand in hands]
    state = variant.new_game(dealer=hands[0].main.state.dealer, score=opening.score, deals=dealt)
    index, comments, lines = 0, list[Comment](), list[Line]()
    for number, hand in enumerate(hands):
        if number:
            state, index = variant.apply(state, NEXT_HAND), index + 1
        main = _replay(state, index, hand.main, hand.filling)
        for line, filling in hand.lines:
            start, deal = state, hand.deal_of(line, filling)
            if (deal, deal._made_up) != (dealt[number], dealt[number]._made_up):
                start = with_deals(state, (*dealt[:number], deal, *dealt[number + 1 :]))
            lines.append(_replay(start, index, line, filling))
        comments += main.comments
        state, index = main.state, index + len(hand.main.steps)
    unlisted = {(number, seat) for number, hand in enumerate(hands) for seat in hand.unlisted}
    return Game(
        state=state,
        comments=comments,
        lines=lines,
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
) -> _RecordedHand:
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
    return _RecordedHand(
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


def _unrecorded(*scripts: Script) -> list[ScriptedAction]:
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


_MOST_DEALS = 100
# A marker byte and a protobuf tag, or an old file's first field. UTF-16 would have a second zero.
_BINARY = re.compile(r'[\x01\x02]|\x00[\n\x12\x1a"][^\x00]|\n[\x14\x15]Euchre')


def loads(text: str | bytes, *, four_to_a_trick: bool = False) -> Game:
    """The game in an `.egn` file, or in a match of one game. A fault raises `RecordError`.

    With `four_to_a_trick`, comments on a lone hand are numbered as the format's replayer does.
    """
    games = _with_warnings(text, four_to_a_trick)
    if len(games) != 1:
        raise RecordError(f"this match has {len(games)} games, not one: read it with loads_all")
    return games[0]


def loads_all(text: str | bytes, *, four_to_a_trick: bool = False) -> tuple[Game, ...]:
    """Every game in an `.emn` match file, or the one in an `.egn` file."""
    return _with_warnings(text, four_to_a_trick)


def _with_warnings(text: str | bytes, four_to_a_trick: bool) -> tuple[Game, ...]:
    check_flags(four_to_a_trick=four_to_a_trick)
    head = text[:16].decode("latin-1") if isinstance(text, bytes | bytearray) else text
    if isinstance(head, str) and _BINARY.match(head):
        raise RecordError("binary .egnb and .emnb files are not supported: convert this to JSON")
    file, doubts = Fields(read_json(text)), list[str]()
    if file_type(file) == plain(MATCH_TYPE):
        games = _read_match(file, four_to_a_trick, doubts)
    else:
        games = (read_game(file, four_to_a_trick),)
        doubts += doubts_about_game(file)
    for doubt in dict.fromkeys(doubts):
        warnings.warn(doubt, stacklevel=3)
    return games


def file_type(file: Fields) -> str:
    """What a file says it is, in plain form. Empty if it does not say."""
    return plain(file.get("fileType", ""))


def _check_version(file: Fields, newest: int) -> None:
    version = file.raw("version")
    if version is None:
        raise RecordError("version is missing")
    if not re.fullmatch(rf"1\.[0-{newest}](\.[0-9]+)?", str(version).strip()):
        raise RecordError(f"version: only 1.0 to 1.{newest} can be read, not {brief(version)}")


def _read_match(file: Fields, four_to_a_trick: bool, doubts: list[str]) -> tuple[Game, ...]:
    _check_version(file, 2)
    metadata = Fields(file.need("metadata", dict))
    check_no_ruleset(file, metadata)
    doubts += doubts_about(file, "a match")
    doubts += doubts_about(metadata, "a match's metadata")
    listed = metadata.items("players")
    with at("players"):
        players = {Fields(player).need("id", str): player for player in listed}
        if len(players) < len(listed):
            raise RecordError("two players have the same id")
    games = []
    for number, data in enumerate(file.need("games", list), 1):
        with at(f"game {number}"):
            game = Fields(data)
            check_no_ruleset(game)
            ids = game.items("playersOverride")
            with at("playersOverride"):
                for known in ids:
                    if expect(known, str) not in players:
                        raise RecordError(f"{brief(known)} is not among the match's players")
                if ids and not len(ids) == len(set(ids)) == 4:
                    raise RecordError("there must be four different players")
            seated = [players[known] for known in ids]
            record = Fields(game.need("gameData", dict))
            games.append(read_game(record, four_to_a_trick, seated))
            doubts += [*doubts_about(game, "a match's game"), *doubts_about_game(record)]
    return tuple(games)


def read_game(file: Fields, four_to_a_trick: bool, seated: list[object] | None = None) -> Game:
    if file_type(file) != plain(GAME_TYPE):
        raise RecordError(f'fileType: this is not a record with "fileType": "{GAME_TYPE}"')
    _check_version(file, 6)
    check_no_ruleset(file)
    metadata = Fields(file.need("metadata", dict))
    about = read_metadata(metadata, seated or metadata.items("players", 10))
    rules = Fields(metadata.maybe("ruleset", dict) or {})
    with at("ruleset"):
        variant = read_ruleset(rules)
    score = _read_score(metadata, "initialScore")
    with at("initialScore"):
        opening = variant.new_game(dealer=0, score=score)
    file.need("deals", list)
    game = read_deals(opening, file.items("deals", _MOST_DEALS), about["players"], four_to_a_trick)
    claimed = _claimed(_read_score(metadata, "finalScore"), game, variant)
    # A match's players stand in for the game's own, so what was said of those does not apply.
    extras = [x for x in find_extras(file) if not (seated and "players" in x.path)]
    source = game._source._replace(
        extras=tuple(extras), players=tuple(about["players"]), lines=game.lines, date=about["date"]
    )
    return attrs.evolve(game, **about, claimed_score=claimed, _source=source)


def _read_score(metadata: Fields, key: str) -> tuple[int, ...] | None:
    score = metadata.items(key)
    if len(score) not in (0, 2):
        raise RecordError(f"{key}: there must be 2 scores, not {len(score)}")
    with at(key):
        return tuple(map(whole, score)) or None


def _claimed(
    final: tuple[int, ...] | None, game: Game, variant: FourHanded
) -> tuple[int, ...] | None:
    state = game.state
    if final is None or final == state.score:
        return None
    gain = tuple(after - before for after, before in zip(final, state.score, strict=True))
    if game._has_no_deals and min(gain) >= 0:
        return final  # The record is a bare result.
    fault = f"finalScore is {list(final)}, but the play gives {list(state.score)}"
    if state.result:
        raise RecordError(fault)
    # A hand that was claimed or conceded stops short, yet was scored at the table.
    if gain not in set(_possible_points(state, variant)):
        raise RecordError(f"{fault}, and the unfinished hand could not make up the difference")
    return final


def _possible_points(state: State, variant: FourHanded) -> Iterator[tuple[int, int]]:
    """The points by side for each way that the open bids and the tricks left could go."""
    contract = state.contract
    sides = [variant.side_of(contract.maker)] if contract else [0, 1]
    for side, alone in product(sides, [contract.alone] if contract else [False, True]):
        defences = {False, alone and variant.defend_alone != "never"}
        if contract and state.phase is Phase.PLAYING:
            defences = {contract.lone_defender is not None}
        won, lost = state.tricks_won[side], state.tricks_won[1 - side]
        for tricks, lone in product(range(won, HAND_SIZE - lost + 1), defences):
            ours, theirs = hand_points(tricks, variant.scoring, alone=alone, defended_alone=lone)
            yield (theirs, ours) if side else (ours, theirs)
