"""The law that a seat learns nothing from cards that it has not seen."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from euchre.actions import Action
from euchre.cards import Card
from euchre.core import State, rulebook_of
from euchre.core.source_code import state_code
from euchre.dealing import dealt_to
from euchre.testing._faults import Fault
from euchre.testing._probes import facts, knowledge, probes, short
from euchre.testing._twins import Change, changes, twin
from euchre.variants import Variant


def unseen_cards_change_nothing(variant: Variant, state: State, rng: Random) -> None:
    for seat in dict.fromkeys([state.to_act, rng.choice([*range(variant.players), None])]):
        tried = [] if seat is None else rng.sample(probes(state, rng), 3)
        mine = knowledge(state, seat, tried)
        for change in changes(state, seat, rng):
            if (theirs := _knowledge_after(change, state, seat, tried)) is not None:
                if mine != theirs:
                    raise _Leak(state, seat, tried, change)
                break


def _knowledge_after(change: Change, state: State, seat: int | None, tried: list[Action]) -> object:
    with suppress(Exception):  # A hook is wrong in the twin, which is for another law to show.
        if other := twin(state, seat, change):
            return knowledge(other, seat, tried)
    return None


class _Leak(Fault):
    def __init__(self, state: State, seat: int | None, tried: list[Action], change: Change) -> None:
        super().__init__("a view, an event or an error depends on unseen cards")
        self.state, self.seat, self.tried, self.change = state, seat, tried, change

    def told(self) -> tuple[str, str | None]:
        state, seat, change = self.state, self.seat, self._least_change()
        if (other := twin(state, seat, change)) is None:
            return super().told()
        here, there = facts(state, seat, self.tried), facts(other, seat, self.tried)
        asked = next(asked for asked in here if here[asked] != there.get(asked, here[asked]))
        lines = [
            f"{'a spectator' if seat is None else f'seat {seat}'} can tell two games apart.",
            f"  {asked}",
            f"  is {short(here[asked])}",
            f"  but would be {short(there[asked])}",
            *(f"  if {difference}" for difference in _differences(state, other, change)),
        ]
        code = f"other = {state_code(other, 'variant')}\n"
        code += f"assert {asked} == {asked.replace('(state', '(other')}"
        return "\n".join(lines), code

    def _least_change(self) -> Change:
        """Undo each part of the change in turn, and keep that if the leak remains."""
        mine, change = knowledge(self.state, self.seat, self.tried), self.change

        def plainer(**parts: object) -> Change:
            less = change._replace(**parts)  # type: ignore[arg-type]
            leaks = _knowledge_after(less, self.state, self.seat, self.tried) not in (None, mine)
            return less if leaks else change

        change = plainer(seed=self.state.start.seed)
        change = plainer(choices=None)
        for card in [*change.swap] * 3:
            if (successor := change.swap[card]) is not card:
                swap = {old: successor if new is card else new for old, new in change.swap.items()}
                change = plainer(swap=swap | {card: card})
        return change


def _differences(state: State, other: State, change: Change) -> Iterator[str]:
    layout = rulebook_of(state.variant).layout

    def placed(card: Card) -> str:
        name, seat = next(p for p in layout.sizes() if card in dealt_to(p, state.deal, layout.pack))
        return f"{card} ({f'seat {seat}' if name == 'hand' else f'the {name}'})"

    for old, new in change.swap.items():
        if change.swap[new] is not old:
            yield f"{placed(new)} were dealt in place of {placed(old)}"
        elif str(old) < str(new):
            yield f"{placed(old)} and {placed(new)} were swapped"
    if change.choices is not None:
        for (seat, taken), (_, instead) in zip(state.turns, other.turns, strict=True):
            if taken != instead:
                yield f"seat {seat} had chosen {instead}, not {taken}"
    if change.seed != state.start.seed:
        yield "the game had another seed"
