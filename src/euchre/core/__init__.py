"""The engine: the only code that touches the slots of a state or a view.

Other packages use the names below and the modules `arguments`, `blanks`, `source_code` and
`what_if`.

mypyc compiles most of it where there is a C compiler. What a hook or a stage answers is typed `Any`
here, since compiled code would refuse a list for a tuple where interpreted code does not.
"""

from euchre.core.draft import Draft
from euchre.core.engine import (
    Referee,
    check_seat,
    check_state,
    dealt,
    differences,
    new_game,
    take,
    view_of,
)
from euchre.core.game_end import game_ended
from euchre.core.history import (
    at_event_count,
    before_this_hand,
    event_digest,
    events_since,
    last_action,
    shares_earlier_hands,
    this_hand,
)
from euchre.core.off_turn import advance, claim_for, ruling_of, take_off_turn, why_not_now
from euchre.core.pack import Pack, Ranks
from euchre.core.phase import Phase
from euchre.core.refusals import GAME_OVER, NOT_YOUR_TURN, explain, not_in_hand, task_of
from euchre.core.rulebook import (
    Rulebook,
    has_own_stages,
    layout_of,
    note_usual_play,
    play_step,
    ranks_of,
    rulebook_of,
    usual_play,
)
from euchre.core.stage import Stage, one_each
from euchre.core.state import (
    State,
    agreed,
    cards_moved,
    cards_played,
    following_suit,
    hand_to_act,
    held,
    replayed,
    seats_at,
    spare_cards,
)
from euchre.core.table import NOBODY, Table, Turn, last_turn, play_turns, tricks_taken
from euchre.core.view import PublicView, View, seat_view, spectator_view

__all__ = [
    "GAME_OVER",
    "NOBODY",
    "NOT_YOUR_TURN",
    "Draft",
    "Pack",
    "Phase",
    "PublicView",
    "Ranks",
    "Referee",
    "Rulebook",
    "Stage",
    "State",
    "Table",
    "Turn",
    "View",
    "advance",
    "agreed",
    "at_event_count",
    "before_this_hand",
    "cards_moved",
    "cards_played",
    "check_seat",
    "check_state",
    "claim_for",
    "dealt",
    "differences",
    "event_digest",
    "events_since",
    "explain",
    "following_suit",
    "game_ended",
    "hand_to_act",
    "has_own_stages",
    "held",
    "last_action",
    "last_turn",
    "layout_of",
    "new_game",
    "not_in_hand",
    "note_usual_play",
    "one_each",
    "play_step",
    "play_turns",
    "ranks_of",
    "replayed",
    "rulebook_of",
    "ruling_of",
    "seat_view",
    "seats_at",
    "shares_earlier_hands",
    "spare_cards",
    "spectator_view",
    "take",
    "take_off_turn",
    "task_of",
    "this_hand",
    "tricks_taken",
    "usual_play",
    "view_of",
    "why_not_now",
]
