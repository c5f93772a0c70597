"""The ways in which people write cards, each brought to a card's usual text, such as `JH`."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from euchre._support.checks import brief, check_type
from euchre.errors import EuchreError

_RANK_NAMES = ("seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
_RANKS = {"10": "T"} | {
    word: letter
    for letter, name in zip("789TJQKA", _RANK_NAMES, strict=True)
    for word in (name, letter.lower())
}
SUITS: Final = {
    word: name[0].upper()
    for name, signs in {"club": "♣♧", "diamond": "♦♢◆◇", "heart": "♥♡❤", "spade": "♠♤"}.items()
    for word in (f"{name}s", name, name[0], *signs)
}

# Unicode has a row of sixteen for each suit, with a knight between the jack and the queen.
_PICTURES = {
    0x1F0A0 + 16 * row + column: f" {rank}{suit} "
    for row, suit in enumerate("shdc")
    for column, rank in zip((7, 8, 9, 10, 11, 13, 14, 1), "789tjqka", strict=True)
} | dict.fromkeys(map(ord, "🂿🃏🃟"), " joker ")
_PLAIN = _PICTURES | dict.fromkeys(map(ord, ",\ufe0e\ufe0f"), " ")


def plain_words(text: str) -> str:
    """Typed text in lower case, with single spaces and without commas or emoji selectors."""
    text = re.sub(r"(?<=\W)[\ufe0e\ufe0f]", "", check_type("text", text, str))  # Of a suit's sign.
    return " ".join(text.lower().translate(_PLAIN).split())


def _any(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(words)})"


_RANK, _SUIT = _any(_RANKS), _any(SUITS)
_PLURAL = f"{_any(_RANK_NAMES)}s(?!pade)"
_END = r"(?!\w)|(?<!\w)"
_GAP = r""" ;.'"`‘’“”()\[\]{}"""  # noqa: RUF001 - No dash, since 9H-AH could be a run of cards.
# A card runs straight on only into one written the same way round, and no space follows a suit
# that comes first. Otherwise "♠ A K ♥" would be read as the ace of spades and the king of hearts.
_WORD = (
    rf"(?:and |& )?[{_GAP}]?(?:the )?(?:"
    rf"(?:joker|benny|best[ _-]bower)(?!\w)"
    rf"|(?!{_PLURAL})({_RANK}) ?(?:[_-] ?)?(?:of[ _-])?({_SUIT})(?:{_END}|(?={_RANK}{_SUIT}))"
    rf"|({_SUIT})[_-]?({_RANK})(?:{_END}|(?={_SUIT}{_RANK}))"
    rf")|[{_GAP}](?P<gap>)|(?P<other>[^ ]+)"
)


def spelt_cards(words: str) -> Iterator[tuple[str | None, re.Match[str]]]:
    """Each card in some `plain_words`, and `None` for each other word, with where it stands."""
    for found in re.finditer(_WORD, words):
        rank, suit = found[1] or found[4], found[2] or found[3]
        if found["other"]:
            yield None, found
        elif found["gap"] is None:
            yield _RANKS[rank] + SUITS[suit] if rank else "Joker", found


_LETTER = "(?:10|[7-9tjqka])"
_SIGNS = "".join(word for word in SUITS if not word.isalpha())
_SIGN = f"[{_SIGNS}]"
_SUIT_NAME = rf"(?:{_any(word for word in SUITS if word[1:])}\b|{_SIGN})"
_ONE_RANK = rf"(?:{_any(_RANK_NAMES)}|{_LETTER})"
_JOINT = r"(?: (?:and )?(?:the )?| ?[-&/+] ?)"
_SOME_RANKS = rf"(?P<ranks>{_ONE_RANK}(?:{_JOINT}{_ONE_RANK}){{0,13}}|{_LETTER}{{2,14}})"
# A lone letter is no suit for several ranks: in "A 9H" the ace's own may have been left out.
_RANKS_FIRST = (
    rf"(?<![^{_GAP}{_SIGNS}]){_SOME_RANKS}(?: of (?P<of>{_SUIT})(?!\w)| ?\((?P<aside>{_SUIT})\)"
    rf"|(?: |(?={_SIGN}))(?P<bare>{_SUIT_NAME}))"
)
_SUIT_FIRST = (
    rf"(?P<suit>{_SUIT_NAME}|[cdhs](?=:)) ?[:(]? ?(?:{_SOME_RANKS}|-)\)?(?:[ ;./|]+|$|(?={_SIGN}))"
)
_ARTICLE = rf"(?i)(?<![\w-])an? +(?={_any(_RANK_NAMES)}\b)"
_ACE_OR_ARTICLE = r"(?<![\w&/+-])(?:a +(?:10|[7-9AKQJT])(?![\w-])\S*|A +(?:10|[7-9]) +of\b)"


def card_by_card(text: str) -> str:
    """The `plain_words` of a hand, with a suit after each rank: "A-K of clubs" gives "ac kc"."""
    # Case and commas tell the word "a" from the ace, so this comes before they are dropped.
    text = re.sub(_ARTICLE, "", check_type("text", text, str))
    if doubt := re.search(_ACE_OR_ARTICLE, text):
        raise EuchreError(f'in {brief(doubt[0])}, "a" may be the ace: write ace, or leave it out')
    words = re.sub("[\u2010-\u2015]", "-", plain_words(text))
    if re.match(_SUIT_FIRST, words):  # Then a suit that follows a rank may head the next ones.
        if re.sub(_SUIT_FIRST, "", words).strip() not in ("", "joker"):
            return words
        return re.sub(
            _SUIT_FIRST, lambda found: _each(found["ranks"], found["suit"]), words
        ).strip()
    words = re.sub(
        _RANKS_FIRST, lambda m: _each(m["ranks"], m["of"] or m["aside"] or m["bare"]), words
    )
    return " ".join(words.split())


def _each(ranks: str | None, suit: str) -> str:
    pair = re.search(rf"(?<![\w-])({_ONE_RANK}) ?- ?({_ONE_RANK})(?![\w-])", ranks or "")
    if pair and "789TJQKA".index(_RANKS[pair[2]]) > "789TJQKA".index(_RANKS[pair[1]]) + 1:
        raise EuchreError(f"{brief(pair[0])} may be two cards or a run: write the highest first")
    named = filter(None, re.findall(rf"and|the|({_ONE_RANK})", ranks or ""))
    return "".join(f"{_RANKS[rank]}{SUITS[suit]} ".lower() for rank in named)
