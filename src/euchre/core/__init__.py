"""The engine: the only code that touches the slots of a state or a view.

Other packages use the names below and the modules `arguments`, `blanks`, `source_code` and
`what_if`.

mypyc compiles most of it where there is a C compiler. What a hook or a stage answers is typed `Any`
here, since compiled code would refuse a list for a tuple where interpreted code does not.
"""

from euchre.core.draft import Draft as Draft
from euchre.core.engine import Referee as Referee
from euchre.core.engine import check_seat as check_seat
from euchre.core.engine import check_state as check_state
from euchre.core.engine import dealt as dealt
from euchre.core.engine import differences as differences
from euchre.core.engine import take as take
from euchre.core.engine import view_of as view_of
from euchre.core.history import at_event_count as at_event_count
from euchre.core.history import event_digest as event_digest
from euchre.core.history import events_since as events_since
from euchre.core.history import game_ended as game_ended
from euchre.core.history import last_action as last_action
from euchre.core.history import shares_earlier_hands as shares_earlier_hands
from euchre.core.history import this_hand as this_hand
from euchre.core.off_turn import advance as advance
from euchre.core.off_turn import claim_for as claim_for
from euchre.core.off_turn import ruling_of as ruling_of
from euchre.core.off_turn import take_off_turn as take_off_turn
from euchre.core.off_turn import unfinished as unfinished
from euchre.core.off_turn import why_not_now as why_not_now
from euchre.core.pack import Pack as Pack
from euchre.core.pack import Ranks as Ranks
from euchre.core.phase import Phase as Phase
from euchre.core.refusals import GAME_OVER as GAME_OVER
from euchre.core.refusals import HOUSE_RULE as HOUSE_RULE
from euchre.core.refusals import NOT_YOUR_TURN as NOT_YOUR_TURN
from euchre.core.refusals import explain as explain
from euchre.core.refusals import not_in_hand as not_in_hand
from euchre.core.refusals import task_of as task_of
from euchre.core.rulebook import Rulebook as Rulebook
from euchre.core.rulebook import advisers as advisers
from euchre.core.rulebook import cards_may_move as cards_may_move
from euchre.core.rulebook import has_own_stages as has_own_stages
from euchre.core.rulebook import layout_of as layout_of
from euchre.core.rulebook import note_usual_play as note_usual_play
from euchre.core.rulebook import play_step as play_step
from euchre.core.rulebook import ranks_of as ranks_of
from euchre.core.rulebook import rulebook_of as rulebook_of
from euchre.core.rulebook import unfiltered as unfiltered
from euchre.core.rulebook import usual_play as usual_play
from euchre.core.stage import Stage as Stage
from euchre.core.stage import one_each as one_each
from euchre.core.state import State as State
from euchre.core.state import agreed as agreed
from euchre.core.state import cards_moved as cards_moved
from euchre.core.state import cards_played as cards_played
from euchre.core.state import following_suit as following_suit
from euchre.core.state import hand_to_act as hand_to_act
from euchre.core.state import held as held
from euchre.core.state import replayed as replayed
from euchre.core.state import seats_at as seats_at
from euchre.core.state import spare_cards as spare_cards
from euchre.core.state import tricks_taken as tricks_taken
from euchre.core.table import NOBODY as NOBODY
from euchre.core.table import Table as Table
from euchre.core.table import Turn as Turn
from euchre.core.table import last_turn as last_turn
from euchre.core.table import play_turns as play_turns
from euchre.core.update import CURSOR as CURSOR
from euchre.core.update import Update as Update
from euchre.core.view import PublicView as PublicView
from euchre.core.view import View as View
from euchre.core.view import seat_view as seat_view
from euchre.core.view import spectator_view as spectator_view
