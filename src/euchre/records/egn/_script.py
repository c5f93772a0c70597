"""Working out who did what in a deal, before the hands are known.

The record names no seats, so its actions are put to the engine on a stand-in deal, each card being
slipped into the hand that plays it.
"""

import re
from collections.abc import Sequence

import attrs

from euchre._support.checks import brief
from euchre.actions import DEFEND_ALONE, PASS, Action, Discard, Play
from euchre.cards import Card
from euchre.contracts import HAND_SIZE
from euchre.core import Phase, State
from euchre.core.what_if import holding
from euchre.errors import RecordError
from euchre.ranking import effective_suit
from euchre.reasons import IllegalActionError
from euchre.records.egn.fields import (
    BIDDING,
    DISCARD_KEY,
    PLAY,
    Fields,
    is_recorded,
    plain,
    read_call,
    read_card,
    read_text,
)
from euchre.records.reading import at, expect

_MOST_COMMENTS, _LONGEST_COMMENT = 50, 1024


@attrs.define(eq=False)
class ScriptedAction:
    """One action, or `None` for a discard that is not recorded."""

    before: State  # Only what is public in it is true.
    action: Action | None
    place: str
    comments: list[str] = attrs.Factory(list)


def seat_name(seat: int, names: Sequence[str]) -> str:
    return f"seat {seat} ({names[seat]})" if seat < len(names) and names[seat] else f"seat {seat}"


def read_phases(holder: Fields) -> tuple[Fields | None, Fields | None]:
    """The bidding and the play of a deal or a line."""
    found: dict[str, Fields] = {}
    phases = holder.need("phases", list)
    with at("phases"):
        for phase in map(Fields, phases):
            kind = phase.need("type", str)
            if plain(kind) not in (plain(BIDDING), plain(PLAY)):
                raise RecordError(f"type must be {BIDDING} or {PLAY}, not {brief(kind)}")
            if found.setdefault(plain(kind), phase) is not phase:
                raise RecordError(f"there are two of type {brief(kind)}")
            if phase.items("cardExchanges"):
                raise RecordError("cardExchanges are not supported")
    return found.get(plain(BIDDING)), found.get(plain(PLAY))


@attrs.define(eq=False)
class Script:
    """A deal's main line or an alternative one, which shares its first `branch` steps."""

    state: State
    names: Sequence[str]
    label: str
    four_to_a_trick: bool
    steps: list[ScriptedAction] = attrs.Factory(list)
    branch: int = 0

    def read(self, bidding: Fields | None, play: Fields | None, *, play_on: bool = False) -> None:
        """Add these phases. With `play_on`, go up to the opening lead even with no play."""
        if bidding:
            self._read_bidding(bidding, play, play_on or play is not None)
        if play:
            self._read_play(play)

    def alternative(self, line: Fields, label: str) -> "Script":
        """The line that branches from this one."""
        counted = [
            index
            for index, step in enumerate(self.steps)
            if step.before.phase in (Phase.BIDDING, Phase.PLAYING)
        ]
        with at(label):
            bidding, play = read_phases(line)
            kept = line.need("branchIndex", int)
            if not 0 <= kept <= len(counted):
                raise RecordError(
                    f"branchIndex is {kept}, but the deal has {len(counted)} calls and cards"
                )
            called = self.state.contract is not None and kept == len(self.state.bids)
            if bidding and called and not bidding.items("calls"):
                # The call stands, but going alone or the discard differs: make the call again.
                kept -= 1
                again = self.state.trump.value if self.state.trump else "n"
                rest = {k: v for k, v in bidding.given.items() if plain(k) != "calls"}
                bidding = Fields({**rest, "calls": [again]})
        branch = counted[kept] if kept < len(counted) else len(self.steps)
        state = self.steps[branch].before if branch < len(self.steps) else self.state
        script = Script(state, self.names, label, self.four_to_a_trick, self.steps[:branch], branch)
        script.read(bidding, play)
        return script

    def _place(self, part: str) -> str:
        return f"{self.label}, {part}, {seat_name(self.state.to_act, self.names)}"

    def _take(self, action: Action | None, place: str) -> ScriptedAction:
        state, variant = self.state, self.state.variant
        step = ScriptedAction(state, action, place)
        if action is None or isinstance(action, Discard):
            action = variant.legal_actions(state)[0]
        elif isinstance(action, Play):
            state = holding(state, _with_any_others(action.card, state))
        try:
            self.state = variant.apply(state, action)
        except IllegalActionError as error:
            raise RecordError(f"{place}: {error}") from None
        self.steps.append(step)
        return step

    def _read_bidding(self, bidding: Fields, play: Fields | None, play_on: bool) -> None:
        with at(self.label):
            alone = bidding.get("isAlone", play.get("isAlone", False) if play else False)
            calls, discard = bidding.need("calls", list), bidding.get("discard", "")
            discard = discard if is_recorded(discard) else ""
            defender, notes = bidding.get("aloneDefender", -1), _notes(bidding, "callAnnotations")
        steps: dict[int, ScriptedAction] = {}
        for position, written in enumerate(calls):
            if self.state.phase is not Phase.BIDDING:
                extra = brief(written)
                raise RecordError(f"{self.label}: the call {extra} comes after the bidding is over")
            place = self._place(f"round {self.state.bidding_round} of bidding")
            with at(place):
                assert self.state.upcard is not None
                call = read_call(written, self.state.upcard, alone)
            steps[position] = self._take(call, place)
        if self.state.phase is Phase.DISCARDING:
            if discard or play_on or defender != -1 or notes.get(DISCARD_KEY):
                with at(place := self._place("discard")):
                    known = Discard(read_card(discard, self._pack)) if discard else None
                steps[DISCARD_KEY] = self._take(known, place)
        elif discard:
            raise RecordError(f"{self.label}: there is a discard, but nobody ordered up")
        while self.state.phase is Phase.DEFENDING and (play_on or defender != -1):
            answer = DEFEND_ALONE if self.state.to_act == defender else PASS
            self._take(answer, self._place("defending alone"))
        contract = self.state.contract
        if defender != -1 and not (contract and contract.lone_defender == defender):
            raise RecordError(
                f"{self.label}: seat {defender} may not defend alone: "
                "aloneDefender must be an opponent of a lone maker, under the rule defend_alone"
            )
        self._attach(notes, steps)

    def _read_play(self, play: Fields) -> None:
        with at(self.label):
            tricks, notes = [*play.need("tricks", list)], _notes(play, "playAnnotations")
            leader, contract = play.maybe("initialLead", int), self.state.contract
            if play.get("isAlone", False) and contract and not contract.alone:
                raise RecordError("isAlone is true in the play, but false in the bidding")
        while tricks and tricks[-1] == []:
            tricks.pop()
        if tricks and contract is None:
            raise RecordError(f"{self.label}: cards are played, but nobody has called trump")
        if tricks and not self.state.plays and leader not in (None, self.state.to_act):
            raise RecordError(
                f"{self._place('trick 1')}: this seat must lead, but initialLead is {leader}"
            )
        steps: dict[int, ScriptedAction] = {}
        padded: dict[int, ScriptedAction] = {}
        for number, cards in enumerate(tricks):
            for position, step in enumerate(self._read_trick(cards, number == len(tricks) - 1)):
                steps[len(steps)] = padded[4 * number + position] = step
        own = [s for s in self.steps[self.branch :] if s.before.phase is not Phase.DEFENDING]
        if own and not steps:  # With no card played, a comment goes to the last bid or discard.
            steps[0] = padded[0] = own[-1]
        # The format's replayer counts four places to a trick even when a seat sits out.
        only_fours_fit = not notes.keys() <= steps.keys() and notes.keys() <= padded.keys()
        self._attach(notes, padded if self.four_to_a_trick or only_fours_fit else steps)

    def _read_trick(self, written: object, is_last: bool) -> list[ScriptedAction]:
        contract, trick = self.state.contract, f"trick {len(self.state.tricks) + 1}"
        assert contract is not None
        with at(f"{self.label}, {trick}"):
            cards = expect(written, list)
            due = len(contract.makers + contract.defenders) - len(self.state.trick)
            if len(self.state.tricks) == HAND_SIZE:
                raise RecordError(f"a hand has only {HAND_SIZE} tricks")
            if len(cards) > due or (len(cards) < due and not is_last):
                raise RecordError(f"{due} seats are to play, but it lists {len(cards)} cards")
        steps = []
        for text in cards:
            with at(place := self._place(trick)):
                card = read_card(text, self._pack)
            steps.append(self._take(Play(card), place))
        return steps

    def _attach(self, notes: dict[int, list[str]], steps: dict[int, ScriptedAction]) -> None:
        for key, texts in sorted(notes.items()):
            # A comment on an action that is not there is kept, on the last one before it.
            earlier = [position for position in steps if position <= key]
            if earlier:
                steps[max(earlier)].comments += texts
            elif texts:
                raise RecordError(f"{self.label}: annotation {key} is about no call or card")

    @property
    def _pack(self) -> tuple[Card, ...]:
        return self.state.variant.pack


def _with_any_others(card: Card, state: State) -> tuple[Card, ...]:
    """A hand from which this card can be played: the others are of no suit that was led."""
    led = state.trick and effective_suit(state.trick[0][1], state.trump)
    others = [
        c for c in state.variant.pack if c is not card and effective_suit(c, state.trump) is not led
    ]
    return (card, *others[: HAND_SIZE - len(state.tricks) - 1])


def _notes(phase: Fields, key: str) -> dict[int, list[str]]:
    notes: dict[int, list[str]] = {}
    for position, texts in (phase.maybe(key, dict) or {}).items():
        with at(f"{key}[{brief(position)}]"):
            if not re.fullmatch(r"[0-9]{1,9}", position):
                raise RecordError("the key must be a position, counted from 0")
            given = Fields({"comments": texts}).items("comments", _MOST_COMMENTS)
            comments = notes.setdefault(int(position), [])
            comments += [read_text(text, _LONGEST_COMMENT) for text in given]
    return notes
