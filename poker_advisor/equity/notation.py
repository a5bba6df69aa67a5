"""Reading the notations for ranges of the usual tools, and writing PioSOLVER's. docs/equity.md lists the forms."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from poker_advisor.game.cards import (
    CLASS_INDEX,
    COMBOS,
    RANKS,
    SUITS,
    cards_text,
    hand_class,
    parse_hole,
    plain_text,
)
from poker_advisor.game.errors import AdvisorError

MAX_LENGTH = 100_000  # All 1,326 combinations, each with a 17-digit weight, take a third of this.
ORDER_FILE = Path(__file__).parent / "data" / "hand_order.txt"

COMBO_CLASS = np.array([CLASS_INDEX[hand_class(hole)] for hole in COMBOS], np.intp)
_MEMBERS = {name: np.flatnonzero(index == COMBO_CLASS) for name, index in CLASS_INDEX.items()}
_RANKS, _SUITS = np.divmod(np.array(COMBOS).T, 4)  # [higher or lower card, combination]

Mask = NDArray[np.bool_]

_NUMBER = r"(?:\d{1,20}(?:\.\d{0,30})?|\.\d{1,30})(?:e[-+]?\d{1,3})?"
_RANK = "[2-9tjqka]"
_WEIGHT = re.compile(rf"({_NUMBER})(%?)")
_PERCENT = re.compile(rf"(?:({_NUMBER})%?-)?({_NUMBER})%")
_HAND = re.compile(r"([2-9tjqka*])([cdhs]?)([2-9tjqka*])([cdhso]?)")
_WEIGHT_SIGN = re.compile("([:@])")
_TAG = re.compile(r"\[(/?)([\d.]{1,30})%?]")
_LEADING_WEIGHTS = re.compile(r"^100:|(?:^|[ ,;])[\d.]{1,9}:(?![\d.e%-]*(?:[ ,;]|$))")


def _rules(*pairs: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in pairs]


_WORDY = re.compile(r"[^-+:.,\dtjqkacdhso]|atc")  # The next rules change no text without this, and take long.
_WORDING = _rules(
    (r"[\"'`]|\bweights:|\btop ?(?=\d)", " "),
    (r" +", " "),
    (r"^ ?(?:\{(.*)}|\((.*)\)|\[([^][]*)]) ?$", r"\1\2\3"),  # PokerStove's braces, or a list.
    (r"\b(?:any ?(?:two|2)(?: cards)?|any|atc|all|random)\b", "**"),
    (r"\b(?:(?:pocket )?pairs|pp)\b", "22+"),
    (rf"(?<={_RANK}|[0x+]) ?(?:(s)uited|(o)ff-?(?:suit(?:ed)?)?)", r"\1\2"),
    (r" to ", "-"),
    (r" ?([-:@]) ?| (?=[+%])", r"\1"),
    (rf"(?<![^ ,;\]])((?:10|{_RANK})[cdhs]) ((?:10|{_RANK})[cdhs])\b", r"\1\2"),
)
_PUNCTUATION = _rules(
    (r"(\[/?\d+|:0(?!,[2-9]{2}\b)),(\d+)(?=%?]|[ ,;]|$)", r"\1.\2"),  # A decimal comma that can be nothing else.
    (r"\[[^][]{1,32}]", r",\g<0>,"),
    (r"[&|]|\band\b|(?<!\[)/|(?<=[a-z+])\.$", ","),
)
_SPELLING = _rules(
    ("10", "t"),
    (r"\+([so])$", r"\1+"),
    (rf"({_RANK})x\1y", r"\1\1"),  # ProPokerTools names suits with variables.
    (rf"({_RANK})x({_RANK})x", r"\1\2s"),
    (rf"({_RANK})x({_RANK})y", r"\1\2o"),
    (r"^([3-9tjqka])x([so]?)$", r"\g<1>2\2+"),
    (r"^\*$|^xx$", "**"),
    (r"\?|(?<=[cdhs])x|^x(?=[cdhs])", "*"),
    (rf"^({_RANK})({_RANK})([cdhs])([cdhs])$", r"\1\3\2\4"),
    (rf"^({_RANK})({_RANK}[so]?)-({_RANK}[so]?)$", r"\1\2-\1\3"),
)
_UNCLEAR = {
    r"^[^.]*?(?<![^ ,;])([^ ,;.]{1,20}:0,[2-9]{2})(?![^ ,;])[^.]*$": "put a decimal point, or a space after the comma",
    r"^(\d+,\d%)$": "put a decimal point, or a space after the comma",
    r"(?<![^ ,;])([^ ,;%]{1,20} [\d.]{1,9}%(?![-:@])|[\d.]{1,9}% [^ ,;%]{1,20}(?![^ ,;]))": (
        "write AKs:50% for a weight, or put a comma between a hand and the best hands"
    ),
}


class RangeError(AdvisorError, ValueError):
    """Text that is not a range, or ranges that leave nothing to deal."""


def read_weights(text: str) -> NDArray[np.float64]:
    if len(text) > MAX_LENGTH:
        raise RangeError(f"a range may have at most {MAX_LENGTH:,} characters, not {len(text):,}")
    plain = plain_text(text)
    plain = _rewritten(plain, _WORDING).strip() if _WORDY.search(plain) else plain
    items = re.findall(r"[^ ,;]+", _rewritten(plain, _PUNCTUATION))
    if not items:
        raise RangeError("the range is empty: write hands such as TT+,AQs+ or random")
    if len(items) == len(COMBOS) and all(map(_WEIGHT.fullmatch, items)):  # PioSOLVER's engine, in our order.
        return np.array([_weight(item) for item in items])
    for pattern, remedy in _UNCLEAR.items():
        if found := re.search(pattern, plain):
            raise RangeError(f"{found[1][:40]!r} can be read in two ways: {remedy}")
    weights = np.zeros(len(COMBOS))
    for hands, weight in _weighted(items, leading=bool(_LEADING_WEIGHTS.search(plain))):
        wanted, *unwanted = hands.split("!")
        if wanted and not unwanted:
            weights[_hands(wanted)] = weight
            continue
        left_out = np.any([_hands(each) for each in unwanted], axis=0)
        weights[_hands(wanted) & ~left_out if wanted else left_out] = weight if wanted else 0
    return weights


def _rewritten(text: str, rules: list[tuple[re.Pattern[str], str]]) -> str:
    for pattern, replacement in rules:
        text = pattern.sub(replacement, text)
    return text


def _weighted(items: list[str], *, leading: bool) -> Iterator[tuple[str, float]]:
    """With `leading`, a percentage stands before the hands that it holds for, as Equilab has it: `75:AQs,AJs`."""
    usual, open_tag = 1.0, None
    for item in items:
        if len(item) > 60:
            raise _not_a_hand(item)
        if tag := _TAG.fullmatch(item):
            if open_tag != (tag[2] if tag[1] else None):
                raise RangeError(f"{item!r} is out of place: write weights in pairs, as in [50]AKs,AQs[/50]")
            usual, open_tag = (1.0, None) if tag[1] else (_weight(f"{tag[2]}%"), tag[2])
            continue
        if leading and (first := re.match(rf"({_NUMBER}):", item)):
            usual, item = _percentage(first[1]), item[first.end() :]
        hands, *weight = _WEIGHT_SIGN.split(item, 1)
        yield hands, (_percentage if weight[0] == "@" else _weight)(weight[1]) if weight else usual
    if open_tag:
        raise RangeError(f"[{open_tag}] is never closed: write [/{open_tag}] after its hands")


def _not_a_hand(item: str) -> RangeError:
    return RangeError(f"{item[:40]!r} is not part of a range: write AhKh, AKs, TT+, A5s-A2s, AKo:0.5, 15% or random")


def _weight(text: str) -> float:
    if (found := _WEIGHT.fullmatch(text)) and (weight := float(found[1]) / (100 if found[2] else 1)) <= 1:
        return weight
    raise RangeError(f"{text!r} is not a weight: write a number from 0 to 1, as in AKs:0.5, or up to 100% as AKs:50%")


def _percentage(text: str) -> float:
    if (weight := _weight(f"{text.removesuffix('%')}%")) and weight <= 0.01 and not text.endswith("%"):
        raise RangeError(f"the weight {text} can be read in two ways: write AKs:{text}, or AKs:{text}%")
    return weight


@lru_cache(maxsize=4096)
def _hands(item: str) -> Mask:
    if found := _PERCENT.fullmatch(item):
        return _top(float(found[1] or 0), float(found[2]))
    start, sign, end = (*re.split("([-+])", _rewritten(item, _SPELLING), maxsplit=1), "", "")[:3]
    first, last = _HAND.fullmatch(start), _HAND.fullmatch(end or start)
    if not first or not last or (end and sign == "+") or (sign and "*" in start + end):
        raise _not_a_hand(item)
    if not sign:
        return _matching(item, *first.groups())
    (high, suit, low, kind), (end_high, end_suit, end_low, end_kind) = _high_first(first), _high_first(last)
    if not end:
        end_low = 0 if sign == "-" else 12 if high == low else high - 1
        end_high = end_low if high == low else high
    same_gap = high - low == end_high - end_low
    same_top = high == end_high and high not in (low, end_low)
    if not (same_gap or same_top) or suit != end_suit or (kind and end_kind and kind != end_kind):
        raise RangeError(f"the ends of {item!r} do not match: write 99-22, A5s-A2s or T9s-65s")
    kickers = range(min(low, end_low), max(low, end_low) + 1)
    ranks = ((RANKS[kicker + high - low if same_gap else high], RANKS[kicker]) for kicker in kickers)
    return np.asarray(np.any([_matching(item, one, suit, other, kind or end_kind) for one, other in ranks], axis=0))


def _high_first(hand: re.Match[str]) -> tuple[int, str, int, str]:
    one, other = RANKS.index(hand[1].upper()), RANKS.index(hand[3].upper())
    if one < other and hand[2]:
        return other, hand[4], one, hand[2]
    return max(one, other), hand[2], min(one, other), hand[4]


def _matching(item: str, one: str, suit: str, other: str, ending: str) -> Mask:
    """A rank may be `*`. The ending is the other card's suit if the first has one, and else suited or offsuit."""
    if ending and ending not in (SUITS if suit else "so"):
        raise _not_a_hand(item)
    if one == other != "*" and ending:
        if not suit:
            raise RangeError(f"{item!r}: a pair is neither suited nor offsuit")
        parse_hole(one + suit + other + ending)  # Refuses the same card twice.

    def card(rank: str, letter: str) -> Mask:
        ranks = np.ones(_RANKS.shape, bool) if rank == "*" else RANKS.index(rank.upper()) == _RANKS
        return np.asarray(ranks & (SUITS.index(letter) == _SUITS) if letter else ranks)

    hands = (card(one, suit) & card(other, ending if suit else "")[::-1]).any(axis=0)
    return np.asarray(hands & ((_SUITS[0] == _SUITS[1]) == (ending == "s")) if ending and not suit else hands)


@cache
def hands_by_rank() -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The combinations by falling equity against three random hands, and the places where a class begins or ends."""
    members = [_MEMBERS[name] for name in ORDER_FILE.read_text(encoding="utf-8").split()]
    return np.concatenate(members), np.cumsum([0, *map(len, members)])


def _top(start: float, stop: float) -> Mask:
    """Whole classes from the best `start`% to the best `stop`% of hands, each end at the nearest boundary."""
    if not start <= stop <= 100:
        raise RangeError(f"a share of hands runs upward from 0% to 100%, not from {start:g}% to {stop:g}%")
    combos, bounds = hands_by_rank()
    first, last = (bounds[np.abs(bounds - share * len(COMBOS) / 100).argmin()] for share in (start, stop))
    return np.isin(np.arange(len(COMBOS)), combos[first:last])


def _ladders() -> Iterator[list[str]]:
    """The runs of classes that `+` and `-` can span, best first."""
    falling = RANKS[::-1]
    yield [rank * 2 for rank in falling]
    for kind in "so":
        for place, high in enumerate(falling[:-1]):
            yield [high + low + kind for low in falling[place + 1 :]]


def write_weights(weights: NDArray[np.float64]) -> str:
    if not weights.any():
        return "random:0"
    suffixes = [":0" if weight == 0 else f":{weight:.6g}".removesuffix(":1") for weight in weights.tolist()]
    if len(set(suffixes)) == 1:
        return "random" + suffixes[0]

    def shared_suffix(name: str) -> str | None:
        found = {suffixes[combo] for combo in _MEMBERS[name]}
        return found.pop() if len(found) == 1 else None

    items = []
    for ladder in _ladders():
        for suffix, group in groupby(ladder, shared_suffix):
            run = list(group)
            if suffix is None:
                items += [cards_text(COMBOS[combo]) + suffixes[combo] for name in run for combo in _MEMBERS[name][::-1]]
            elif len(run) == 1:
                items.append(run[0] + suffix)
            else:
                items.append((f"{run[-1]}+" if run[0] == ladder[0] else f"{run[0]}-{run[-1]}") + suffix)
    return ",".join(item for item in items if not item.endswith(":0"))
