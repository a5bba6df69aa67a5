"""Cards as small integers: `rank * 4 + suit`, from 0 (the deuce of clubs) to 51 (the ace of spades)."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from poker_advisor.game.errors import CardError

Card = int
Cards = tuple[Card, ...]
Hole = tuple[Card, Card]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK = range(52)

_NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)
_BY_NAME = {name: card for card, name in enumerate(_NAMES)}
# Phones add emoji selectors, and word processors their own dashes and quotes.
_PASTED = str.maketrans("♣♦♥♠♧♢♡♤–—−⁄×‘’“”", "cdhscdhs---/x''\"\"", "\ufe0e\ufe0f\ufeff\u200b")
_SEPARATORS = re.compile(r"[-\s,;/|\[\](){}'\"]+")
_SUITS_LAST = re.compile(r"([2-9tjqka]{2,5})([cdhs]{2,5})")  # As in AKhh.
_CLASS = re.compile(r"([2-9tjqka])([2-9tjqka])(s(?:uited)?|o(?:ff(?:suit)?)?)?")


def make_card(rank: int, suit: int) -> Card:
    return rank * 4 + suit


def rank_of(card: Card) -> int:
    """0 for a deuce, 12 for an ace."""
    return card >> 2


def suit_of(card: Card) -> int:
    return card & 3


def card_text(card: Card) -> str:
    return _NAMES[card]


def cards_text(cards: Iterable[Card], gap: str = "") -> str:
    return gap.join(_NAMES[card] for card in cards)


def tidy_text(text: str) -> str:
    """Typed or pasted text with single spaces, and plain signs for suits, dashes and quotes."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PASTED).split())


def plain_text(text: str) -> str:
    return tidy_text(text).lower()


def _squeezed(text: str) -> str:
    return _SEPARATORS.sub("", plain_text(text)).replace("10", "t")


def parse_cards(text: str) -> Cards:
    """Read distinct cards written as `AhKs`, `Ah Ks`, `ah,ks`, `10h`, `A♥`, `♥A` or `AKhs`."""
    plain = _squeezed(text)
    if (found := _SUITS_LAST.fullmatch(plain)) and len(found[1]) == len(found[2]):
        plain = "".join(map(str.__add__, found[1], found[2]))
    suit_first = plain[:1] in SUITS and plain[1:2] not in SUITS
    cards = []
    for start in range(0, len(plain), 2):
        name = plain[start : start + 2].capitalize()
        if (card := _BY_NAME.get(name[::-1].capitalize() if suit_first else name)) is None:
            raise CardError(f"{name!r} in {text[:40]!r} is not a card: write each rank with its suit, such as Ah or Td")
        cards.append(card)
    check_distinct(cards)
    return tuple(cards)


def parse_hole(text: str) -> Hole:
    cards = parse_cards(text)
    if len(cards) != 2:
        raise CardError(f"a hand has 2 cards, but {text[:40]!r} has {len(cards)}")
    return cards[0], cards[1]


def parse_hand(text: str, board: Cards) -> Hole:
    """As `parse_hole`. Before the flop, where suits are alike, it may also be a class such as `AKs`, `T9o` or `77`."""
    if not (found := _CLASS.fullmatch(_squeezed(text))):
        return parse_hole(text)
    one, other, kind = found.groups("")
    if board:
        raise CardError(f"{text[:40]!r} names no suits, and on a board they matter: write two cards, such as AhKs")
    if (one == other) == bool(kind):
        raise CardError(f"{text[:40]!r}: a pair is written 77, and other hands suited or offsuit, as AKs or AKo")
    return parse_hole(f"{one}s{other}{'s' if kind.startswith('s') else 'h'}")


def parse_board(text: str) -> Cards:
    cards = parse_cards(text)
    if len(cards) not in (0, 3, 4, 5):
        raise CardError(f"a board has 3, 4 or 5 cards, but {text[:40]!r} has {len(cards)}")
    return cards


def check_distinct(cards: Sequence[Card]) -> None:
    if len(set(cards)) != len(cards):
        repeated = next(card for place, card in enumerate(cards) if card in cards[:place])
        raise CardError(f"{card_text(repeated)} is used twice")


def hand_class(hole: Hole) -> str:
    """One of the 169 starting hands: `AA`, `AKs` or `AKo`."""
    high, low = max(hole), min(hole)
    ranks = RANKS[rank_of(high)] + RANKS[rank_of(low)]
    if rank_of(high) == rank_of(low):
        return ranks
    return ranks + ("s" if suit_of(high) == suit_of(low) else "o")


def _class_at(row: int, column: int) -> str:
    return hand_class((make_card(12 - row, 0), make_card(12 - column, 0 if column > row else 1)))


# The usual 13x13 grid row by row: AA first, suited hands above the diagonal.
HAND_CLASSES = tuple(_class_at(row, column) for row in range(13) for column in range(13))
CLASS_INDEX = {name: index for index, name in enumerate(HAND_CLASSES)}

# The 1,326 two-card hands, higher card first, in the one order that every range uses.
COMBOS: tuple[Hole, ...] = tuple((high, low) for high in DECK for low in range(high))


def combo_index(hole: Hole) -> int:
    high, low = max(hole), min(hole)
    return high * (high - 1) // 2 + low
