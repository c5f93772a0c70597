"""A club player's rules of thumb, in the order that they are tried."""

# ruff: noqa: E501 (a sentence is easier to find and to translate on one line)
from enum import Enum


class Maxim(Enum):
    """Each one's name is its code, and its value is the sentence that a learner is told."""

    ONLY_CHOICE = "The rules leave you no other choice."
    SUGGESTED = "This is the usual choice under this table's own rules."

    # Calling trump from an upcard
    BLOCK = "A lone march would win them the game and a euchre would not, so order it up to block."
    WAIT_FOR_NEXT = "Your hand is as good in the other suit of this colour. Pass, and you may euchre the dealer or call that suit later."
    GO_ALONE = "Your hand is strong enough to try for every trick alone, which scores more."
    ALONE_OR_NOT_AT_ALL = "You may only call this alone, and your hand is strong enough to try."
    NO_NEED_TO_GO_ALONE = "Going alone would gain you nothing, so make the ordinary call."
    CALL_NEXT = "The dealer turned this colour down, and so seldom holds its jacks. Call next, the other suit of that colour, even on a modest hand."
    ENOUGH_TO_CALL = "Count your top cards and trumps: this hand is strong enough to call."
    COUNT_ON_THE_DUMMY = "The maker gets the dummy's cards too, so a modest hand is worth a call."
    NOTHING_TO_LOSE = "If they make their call they win the game, so call on less than usual."
    CALL_BLIND = "You must call before you look at your cards, so any suit is as good as another."
    STUCK = "You may not pass, so make the call that suits your cards best."
    GO_UNDER = "Your hand is too weak to call, so swap its low cards for the kitty."
    THROW_IN = "Your hand is too weak to call, so throw it in and get a new one."
    TOO_WEAK_TO_CALL = "Count your top cards and trumps: this hand is too weak to call, so pass."

    # An auction
    BID_TO_WIN = "You can take this many tricks by yourself, and they win the game: bid no more."
    BID_ALONE = "Your hand should take every trick without your partner, so bid alone."
    ALONE_OR_LOSE = "An ordinary bid would leave them enough tricks to win, so risk bidding alone."
    RAISE_PARTNER = "Your cards fit your partner's bid, so raise it rather than let them have it."
    BID_YOUR_TRICKS = "Count your tricks, add a few for any partner, and bid no more than that."
    OVERBID = "If their bid stands it may win them the game, so bid a trick more than you count."
    STUCK_BID = "You may not pass, so bid as little as you can."
    LEAVE_PARTNERS_BID = "Your partner has the bid, and your hand is too weak to improve on it."
    TOO_FEW_TRICKS = "You cannot count on enough tricks for the lowest bid left, so pass."
    BEST_CALL = "Make the call under which your own cards take the most tricks."

    # Between the call and the first lead
    DISCARD = "Discard your least useful card. Keep trumps and top cards, and try to empty a suit."
    GIVE_YOUR_BEST = "Your partner is playing alone, so give them your best card."
    CALL_A_WINNER = "Name the best card that you lack, so that your partner brings you a trick."
    DEFEND_ALONE = "Your hand is strong enough to beat the makers by itself, so defend alone."
    DEFEND_TOGETHER = "You need your partner's help to beat the makers, so do not defend alone."

    # Leading
    ONLY_TRUMPS = "You have only trumps to lead, so lead the highest."
    DRAW_TRUMPS = "Your best trump cannot be beaten, so lead it. It wins, and draws any trumps that the others hold."
    LEAD_A_TRUMP = (
        "Your side called, so lead a trump once, to leave the defenders fewer to trump with."
    )
    KEEP_DRAWING = "You are alone and the others still follow to trumps, so lead another."
    LEAD_A_WINNER = "No opponent can beat this card in its own suit, so lead it while it can win."
    LEAD_HIGH = "You called, so lead a good card. It may win, or else draw out a better one."
    LEAD_LOW = "You have no winner that is worth leading yet, so lead your least useful card."

    # Following
    MUST_OVERTAKE = "Your side is winning, but every card that you may play is better still. Play the least useful."
    PARTNER_IS_WINNING = "Your partner is winning, so throw your least useful card."
    FRIEND_IS_WINNING = (
        "The player who is winning is probably on your side, so throw your least useful card."
    )
    CANNOT_WIN = "You cannot win this trick, so throw your least useful card."
    WIN_CHEAPLY = "No opponent plays after you, so win with the lowest card that will do."
    DUCK = "Your trump will win a trick later anyway, so let your partner try for this one."
    TRUMP_HIGH = "You are alone, so keep your best two trumps and trump as high as you can spare."
    TRUMP_TO_BE_SAFE = "Your side's card may yet be beaten, so trump it with your lowest trump."
    TRUMP_LOW = "You cannot follow suit, so take the lead with the lowest trump that will do."
    PLAY_A_WINNER = (
        "An opponent plays after you, so play a card that they cannot beat in its own suit."
    )
    SAVE_YOUR_CARDS = "Your side is winning, and no card of yours makes the trick sure, so play your least useful one."
    TRY_TO_WIN = "Take the lead with the lowest card that will do, and keep your higher ones."
    PLAY_HIGH = (
        "An opponent plays after you, so play your highest card."  # Only a beginner gets here.
    )

    NO_ADVICE = "No rule of thumb covers this choice, so pass if you may, or take the first."
