"""The format's ruleset, to and from `FourHanded`."""

from typing import Any

import attrs

from euchre._support.checks import brief, check_int
from euchre.alone import LONER_LEADS
from euchre.cards import Rank
from euchre.errors import RecordError
from euchre.house_rules import describe
from euchre.records.egn.fields import Fields, plain
from euchre.scoring import Scoring
from euchre.variants import FourHanded, Variant

_FLAGS = {
    "std": "stick_the_dealer",
    "canadian": "canadian_loner",
    "joker": "joker",
    "allow_no_trump": "no_trump",
}
_OTHERS = (
    "min_rank",
    "winning_score",
    "num_deals",
    "loner_lead",
    "loner_march_score",
    "loner_euchred_score",
    "defend_alone",
    "num_players",
)
KEYS_READ = (*_FLAGS, *_OTHERS)
_UNSUPPORTED = ("farmers", "partners_best", "go_under", "fast_break", "four_trick_tokens")
_NO_TIMING = "and records it in cardExchanges, but does not say when an exchange happens"
_LEFT_OPEN = {
    "partners_best": f"partners_best {_NO_TIMING}",
    "going_under": f"go_under {_NO_TIMING}",
    "throw_in": "farmers, but does not say how to record it",
}
_KNOWN = {plain(key) for key in KEYS_READ}
_OUR_OPTIONS = {plain(f.name) for f in (*attrs.fields(FourHanded), *attrs.fields(Scoring))}
_LEADS = {plain(lead): lead for lead in LONER_LEADS}
_USUAL = FourHanded()


def is_a_rule(key: str, *, ours: bool) -> bool:
    """Whether a key names a rule in the format's words or, with `ours`, in this library's."""
    return plain(key) in {*_KNOWN, *map(plain, _UNSUPPORTED), *(_OUR_OPTIONS if ours else ())}


def check_no_ruleset(*holders: Fields) -> None:
    """Refuse a ruleset where none is read, or the game would load under the default rules."""
    if any(holder.raw("ruleset") is not None for holder in holders):
        raise RecordError("ruleset is misplaced: it belongs in a game's metadata")


def read_ruleset(rules: Fields) -> FourHanded:
    """The variant for a ruleset. A rule that it cannot follow is refused by name."""
    for key, value in rules.written.items():
        if plain(key) in _KNOWN:
            continue
        # Such a key says something even when it is off, as `"stick_the_dealer": false` does.
        if plain(key) in _OUR_OPTIONS - {*map(plain, _UNSUPPORTED)}:
            raise RecordError(f"{brief(key)} is this library's name for an option, not EGN's")
        if value is not None and str(value).strip().lower() != "false":
            raise RecordError(f"the rule {brief(key)} is not supported")
    if (players := rules.get("num_players", 4)) != 4:
        raise RecordError(f"num_players is {players}, and only 4 is supported")
    if (rank := rules.get("min_rank", 9)) not in (7, 8, 9):
        raise RecordError(f"min_rank is {rank}, and only 7, 8 and 9 are supported")
    if rules.raw("winning_score") is not None and rules.raw("num_deals") is not None:
        raise RecordError("winning_score and num_deals may not both be given")
    if plain(lead := rules.get("loner_lead", "LEFT_OF_DEALER")) not in _LEADS:
        raise RecordError(f"loner_lead must be LEFT_OF_DEALER or LEFT_OF_LONER, not {brief(lead)}")
    flags: dict[str, Any] = {
        option: rules.get(key, getattr(_USUAL, option)) for key, option in _FLAGS.items()
    }
    if flags["joker"] and flags["no_trump"]:
        raise RecordError("joker together with allow_no_trump is not supported")

    def number(key: str, default: int, least: int) -> int:
        return check_int(key, rules.get(key, default), least)

    usual, defend_alone = _USUAL.scoring, rules.get("defend_alone", False)
    euchred = number("loner_euchred_score", usual.euchre, 0)
    # The format pays a lone defender a fixed sum, where `Scoring` pays the larger of the two.
    if defend_alone and usual.lone_defence and euchred > usual.lone_defence:
        raise RecordError(
            f"defend_alone with a loner_euchred_score above {usual.lone_defence} is not supported"
        )
    return FourHanded(
        **flags,
        target=number("winning_score", _USUAL.target, 1),
        hand_limit=number("num_deals", 0, 0) or None,
        lowest_rank=Rank(rank),
        loner_lead=_LEADS[plain(lead)],
        defend_alone="against_loner" if defend_alone else "never",
        scoring=Scoring(
            lone_march=number("loner_march_score", usual.lone_march, 0),
            euchred_loner=None if euchred == usual.euchre else euchred,
        ),
    )


def write_ruleset(variant: Variant, hands_played: int) -> dict[str, object]:
    """The ruleset for a game that starts with this many hands already played."""
    if type(variant) is not FourHanded:
        raise RecordError(f"the format holds only FourHanded itself, not {type(variant).__name__}")
    rules: dict[str, object] = {key: getattr(variant, option) for key, option in _FLAGS.items()}
    rules |= {
        "min_rank": variant.lowest_rank.value,
        "loner_lead": variant.loner_lead.upper(),
        "defend_alone": variant.defend_alone != "never",
        "loner_march_score": variant.scoring.lone_march,
    }
    if variant.scoring.euchred_loner is not None:
        rules["loner_euchred_score"] = variant.scoring.euchred_loner
    if variant.hand_limit is None:
        rules["winning_score"] = variant.target
    else:
        rules["num_deals"] = variant.hand_limit - hands_played
    for option, rule in _LEFT_OPEN.items():
        if (value := getattr(variant, option)) != getattr(_USUAL, option):
            raise RecordError(f"{option}={value!r} is not supported: EGN has the rule {rule}")
    if (written := read_ruleset(Fields(rules))) != variant:
        # These two may read back otherwise, and yet give the same game.
        lost = [
            f"{ours.name}={ours.value!r}"
            for ours, theirs in zip(describe(variant), describe(written), strict=True)
            if ours.active and ours.value != theirs.value
            if ours.name not in ("hand_limit", "scoring.euchred_loner")
        ]
        if lost:
            raise RecordError(f"the format has no rule for {', '.join(lost)}")
    return rules
