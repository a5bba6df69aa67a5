"""The equity calculator: typed ranges and cards in, figures out."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from poker_advisor.equity.ranges import MAX_PLAYERS, Range, RangeError
from poker_advisor.game.cards import COMBOS, HAND_CLASSES, Cards, Hole, parse_board, parse_cards

if TYPE_CHECKING:
    from poker_advisor.equity.calculator import Equities


@dataclass(frozen=True, slots=True)
class EquityReport:
    texts: Sequence[str]
    ranges: Sequence[Range]  # Without the hands that the board and the dead cards block.
    board: Cards
    dead: Cards
    result: "Equities"

    @property
    def hole(self) -> Hole | None:
        """The first range's hand, if it is just one."""
        combos = np.flatnonzero(self.ranges[0].weights)
        return COMBOS[combos[0]] if len(combos) == 1 else None

    def strength(self) -> dict[str, float]:
        """Of `hole`, on a board without dead cards; else empty."""
        from poker_advisor.equity.strength import effective_strength

        if not self.hole or not self.board or self.dead:
            return {}
        it = effective_strength(self.hole, self.board, self.ranges[1:])
        return {"hs": it.now, "ppot": it.positive_potential, "npot": it.negative_potential, "ehs": it.effective}

    def by_class(self) -> list[dict[str, float]]:
        """For each player."""
        rows = (self.result.class_equities(player).tolist() for player in range(len(self.ranges)))
        return [{name: it for name, it in zip(HAND_CLASSES, row, strict=True) if not math.isnan(it)} for row in rows]


def equity_report(
    typed: Sequence[str], board: str = "", dead: str = "", *, exact: bool | None = None, **options: Any
) -> EquityReport:
    """`options` are those of `calculate`."""
    cards, out, texts = parse_board(board), parse_cards(dead), _range_texts(typed)
    if not 2 <= len(texts) <= MAX_PLAYERS:
        raise RangeError(f"give 2 to {MAX_PLAYERS} ranges, not {len(texts)}, such as: AhKs random")
    ranges = [named_range(f"range {number}", text) for number, text in enumerate(texts, 1)]

    from poker_advisor.equity.calculator import Method, calculate  # Typing errors need not wait for Numba.

    method = {None: Method.AUTO, True: Method.EXACT, False: Method.SAMPLE}[exact]
    result = calculate(ranges, cards, out, method=method, **options)
    return EquityReport(texts, [hands.without([*cards, *out]) for hands in ranges], cards, out, result)


def _range_texts(typed: Sequence[str]) -> list[str]:
    """`vs` parts ranges. A shell cuts an unquoted `AA, KK` in two, so a word that ends in a comma is not complete."""
    texts: list[str] = []
    for text in typed:
        if texts and re.fullmatch(r"\S+,", texts[-1].rpartition(" ")[2]) and not re.search(r"\s", text):
            texts[-1] += f" {text}"
        else:
            texts.append(text)
    parts = [re.split(r"(?<!\S)(?:vs?\.?|versus)(?!\S)", text, flags=re.I) for text in texts]
    return [part.strip() for each in parts for part in each if part.strip() or len(each) == 1]


def named_range(name: str, text: str) -> Range:
    try:
        return Range.parse(text)
    except ValueError as error:
        raise RangeError(f"{name}: {error}") from error
