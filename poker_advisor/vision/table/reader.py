"""Decides which of a window's amounts are the pot, the stacks and the bets, and whose they are."""

import math
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations
from statistics import median

import numpy as np

from poker_advisor.game.cards import Cards
from poker_advisor.vision.finder import Found
from poker_advisor.vision.geometry import Line, Point
from poker_advisor.vision.network import Network, sigmoid, softmax
from poker_advisor.vision.patches import Floats, Pixels, Places, plain_input
from poker_advisor.vision.scan import Scan, Verdict
from poker_advisor.vision.table.amounts import Unit, big_blind_in
from poker_advisor.vision.table.crops import cut_context, mirrored
from poker_advisor.vision.table.lettering import Lettering, Text
from poker_advisor.vision.table.reading import SeatReading, TableReading
from poker_advisor.vision.table.roles import HOLDS_CARDS, Role

_ALL_IN = re.compile(r"\(?al+[- ]?in\)?")
_POT_WORD = re.compile(r"(?:\bpot[et]?|to.?tal|piatto|bote)$")
_PART_OF_POT = re.compile(r"\b(?:main|side)")
_BET_WORD = re.compile(r"bet|call|raise|.{0,2}")  # A chip beside the amount may be read as a letter or two.
_NAME = re.compile(r"(?!pot|total)[a-z-]{3,}\d+")
_LONGEST = 18  # In heights. Longer lines are chat, or the title.
_TITLE = 0.07
_MOST_HEAPS = 14
_SURELY_OTHER = 0.95
_NO_CARDS, _CARDS = 0.2, 0.9  # Beyond each, under 1% of answers are wrong in 1,000 drawn tables unseen in training.
_CHIPS_REACH = 3.5  # In heights. Lettering so near a likelier amount is the value on one of its chips.


@dataclass(frozen=True, slots=True, eq=False)
class _Figure:
    """An amount, or the words that stand in for an empty stack."""

    text: Text
    above: str  # The words on the line above.
    on_disc: bool
    roles: Floats
    holding: float  # The chance that its seat holds cards, if it is a stack.

    @property
    def holds_cards(self) -> bool | None:
        return None if _NO_CARDS < self.holding < _CARDS else self.holding > 0.5

    @property
    def line(self) -> Line:
        return self.text.line

    @property
    def place(self) -> Point:
        return round(self.line.x), round(self.line.y)

    @property
    def words(self) -> str:
        return self.text.amount.words if self.text.amount else ""

    @property
    def titled_pot(self) -> bool:
        title = self.words or self.above
        return bool(_POT_WORD.search(title)) and not _PART_OF_POT.search(title)

    @property
    def unit(self) -> Unit | None:
        return self.text.amount.unit if self.text.amount else None

    @property
    def value(self) -> Decimal | None:
        if self.text.amount is None:
            return Decimal(0)
        return self.text.amount.value if self.text.sure else None

    @property
    def chips(self) -> float:
        """The chance that it counts chips on the cloth."""
        return float(self.roles[[Role.BET, Role.COLLECTED]].sum())

    @property
    def is_bet(self) -> bool:
        return bool(self.roles[Role.BET] > self.roles[Role.COLLECTED] and _BET_WORD.fullmatch(self.words))

    def is_chip_of(self, other: "_Figure") -> bool:
        return math.dist(self.place, other.place) < _CHIPS_REACH * other.line.height

    def made_sure(self, sure: bool) -> "_Figure":
        return replace(self, text=replace(self.text, sure=sure))


class TableReader:
    """For one thread at a time."""

    def __init__(self) -> None:
        self._lettering, self._roles = Lettering(), Network("roles", plain_input)

    def read(self, image: Pixels, found: Found, scan: Scan, board: Cards | None) -> TableReading:
        lines = found.lines + _on_discs(found, scan.button)
        titles = [line for line in lines if line.y < _TITLE * len(image)]
        short = [line for line in lines if line.right - line.left < _LONGEST * line.height or line in titles]
        texts = self._lettering.read(image, short)
        figures = self._figures(image, texts, found.discs)
        stacks = _stacks(figures)
        ring = _Ring([stack.place for stack in stacks], scan.size)
        rest = [figure for figure in figures if figure not in stacks and figure.unit]
        pot = _pot(rest, ring)
        if len(stacks) < 2:
            return TableReading(scan, board or None, pot.value if pot and pot.titled_pot else None)
        unit = Counter(stack.unit for stack in stacks if stack.unit).most_common(1)[0][0]
        chips = [figure for figure in rest if figure is not pot]
        bets, heap = _bets(chips, pot.value if pot else None, unit, ring, postflop=bool(board))
        hero = scan.box and ring.nearest(scan.box.centre)
        order = ring.clockwise(hero)
        most = max((bet.value for bet in bets if bet.value), default=None)  # Its owner cannot have folded.
        folded = [number for number, stack in enumerate(stacks) if stack.holds_cards is False]
        owners = [ring.nearest(bet.place, unlikely=folded if bet.value == most else ()) for bet in bets]

        def seat(number: int) -> SeatReading:
            own = [bet.value for bet, owner in zip(bets, owners, strict=True) if owner == number]
            bet = own[0] if len(own) == 1 else None if own or None in owners else Decimal(0)
            stack = stacks[number]
            seen = number == hero and scan.verdict is Verdict.ACCEPT and stack.holding > 0.5  # Both networks agree.
            return SeatReading(stack.place, stack.value, bet, seen or stack.holds_cards)

        button = scan.button and ring.nearest(scan.button)
        stakes = (big_blind_in(text.text) for text in texts if text.line in titles)
        return TableReading(
            scan,
            board if board or bets else None,  # Before the flop there are blinds, so this board was not made out.
            pot.value if pot else None,
            tuple(map(seat, order)),
            tuple(bet.value for bet in bets),
            hero_seated=hero is not None,
            button=None if button is None else order.index(button),
            unit=unit,
            big_blind=next(filter(None, stakes), None),
            pot_has_bets=_pot_has_bets(pot, bets, heap, rest),
        )

    def _figures(self, image: Pixels, texts: list[Text], discs: Places) -> list[_Figure]:
        """Each is judged in its surroundings and, if it may be in play, in the mirror image of slightly wider ones."""
        words = [text for text in texts if not (text.amount and not text.amount.words)]
        if not (texts := [text for text in texts if _is_figure(text)]):
            return []
        output = self._roles(np.array([cut_context(image, text.line) for text in texts]))
        if len(again := np.flatnonzero(softmax(output[:, :HOLDS_CARDS])[:, Role.OTHER] < _SURELY_OTHER)):
            wider = [texts[each].line._replace(height=1.3 * texts[each].line.height) for each in again]
            output[again] += self._roles(np.array([mirrored(cut_context(image, line)) for line in wider]))
            output[again] /= 2
        roles, holds = softmax(output[:, :HOLDS_CARDS]), sigmoid(output[:, HOLDS_CARDS]).tolist()
        return [
            _Figure(text, _above(text.line, words), _is_on_disc(text.line, discs), *rest)
            for text, *rest in zip(texts, roles, holds, strict=True)
        ]


def _on_discs(found: Found, button: Point | None) -> list[Line]:
    """A short bet that is printed on its chip looks more like a dealer button than like a line of text."""
    lines: list[Line] = []
    for x, y, side in found.discs.tolist():
        taken = (
            line.left - side / 3 < x < line.right + side / 3 and abs(line.y - y) < side / 2
            for line in found.lines + lines
        )
        if not any(taken) and not (button and math.dist(button, (x, y)) < side):
            lines.append(Line(x - 0.2 * side, x + 0.2 * side, y, 0.36 * side))
    return lines


def _is_on_disc(line: Line, discs: Places) -> bool:
    return any(math.dist((line.x, line.y), (x, y)) < 0.7 * line.height for x, y, _ in discs.tolist())


def _is_figure(text: Text) -> bool:
    return not _NAME.fullmatch(text.text) if text.amount else bool(_ALL_IN.fullmatch(text.text))


def _above(line: Line, texts: list[Text]) -> str:
    close = (text for text in texts if 0.8 < (line.y - text.line.y) / line.height < 2.6)
    return " ".join(
        text.text for text in close if text.line.left - line.height < line.x < text.line.right + line.height
    )


class _Ring:
    """The seats around the table, by the places of their stacks."""

    def __init__(self, places: list[Point], size: tuple[int, int]) -> None:
        self.places, self.size = places, size
        self.unit = math.sqrt(size[0] * size[1])
        self.middle = size[0] / 2, 0.44 * size[1]

    def nearest(self, point: Point, unlikely: Collection[int] = ()) -> int | None:
        """Whose chips or cards lie there; None when two seats have about the same claim."""
        inside = [(x + 0.2 * (self.middle[0] - x), y + 0.2 * (self.middle[1] - y)) for x, y in self.places]
        ways = (math.dist(point, place) * (2 if seat in unlikely else 1) for seat, place in enumerate(inside))
        (near, first), (far, _) = sorted((way, seat) for seat, way in enumerate(ways))[:2]
        return first if near < 0.85 * far and near < 0.3 * self.unit else None

    def surrounds(self, point: Point) -> bool:
        """Whether the point lies further in than the seat that is nearest to it."""
        seat = min(self.places, key=lambda place: math.dist(place, point))
        return math.dist(point, self.middle) < math.dist(seat, self.middle)

    def clockwise(self, first: int | None) -> list[int]:
        angles = [math.atan2(self.middle[0] - x, y - self.middle[1]) for x, y in self.places]
        start = min(angles, key=abs) if first is None else angles[first]
        return sorted(range(len(angles)), key=lambda seat: (angles[seat] - start) % math.tau)


def _stacks(figures: list[_Figure]) -> list[_Figure]:
    """A client prints all stacks alike, so the surest ones show what the others must look like."""
    bare = [figure for figure in figures if not figure.words and not figure.titled_pot]
    if not (sure := [figure for figure in bare if figure.roles[Role.STACK] > 0.6 and figure.unit]):
        return []
    unit = Counter(figure.unit for figure in sure).most_common(1)[0][0]
    height = median(figure.line.height for figure in sure if figure.unit is unit)
    named = 2 * sum(bool(figure.above) for figure in sure) > len(sure)

    def is_stack(figure: _Figure) -> bool:
        unlike = abs(math.log(figure.line.height / height))
        least = 0.5 if unlike > 0.12 else 0.05 if named and len(figure.above) > 2 else 0.35
        return figure.unit in (unit, None) and unlike < 0.45 and figure.roles[Role.STACK] > least + (unlike > 0.3) * 0.4

    return list(filter(is_stack, bare))


def _pot(figures: list[_Figure], ring: _Ring) -> _Figure | None:
    def claim(figure: _Figure) -> float:
        title = figure.words or figure.above
        if figure.titled_pot:
            return float(0.7 + 0.6 * ("tal" in title) + figure.roles[Role.POT] - 0.3 * figure.roles[Role.COLLECTED])
        return 0 if _PART_OF_POT.search(title) else float(figure.roles[Role.POT])

    central = [each for each in figures if math.dist(each.place, ring.middle) < 0.36 * ring.unit]
    ranked = sorted(central, key=claim, reverse=True)
    if not ranked or claim(ranked[0]) < 0.6:
        return None
    rivals = [each for each in ranked[1:] if claim(each) > claim(ranked[0]) - 0.25 and each.value != ranked[0].value]
    return None if rivals else ranked[0]


def _bets(
    figures: list[_Figure], pot: Decimal | None, unit: Unit, ring: _Ring, *, postflop: bool
) -> tuple[list[_Figure], list[_Figure]]:
    """The chips in front of players, and those heaped in the middle."""
    may_be = [each for each in figures if each.chips > 0.2 and (each.titled_pot or _BET_WORD.fullmatch(each.words))]
    may_be.sort(key=lambda each: (each.unit is unit, each.text.sure, each.chips), reverse=True)
    may_be = [each for place, each in enumerate(may_be) if not any(map(each.is_chip_of, may_be[:place]))]
    printed_sum = next((each.value for each in figures if each.words == "bets"), None)
    if not (chips := _adding_up(may_be, pot if printed_sum is None else printed_sum)):
        chips = _unproven(may_be, unit, ring)
    elif printed_sum is not None:
        return chips, []
    elif len(chips) == 1 or (postflop and all(each.is_bet for each in chips)):  # Some of the pot lay there before.
        heap = max(chips, key=lambda each: each.roles[Role.COLLECTED])
        return [each for each in chips if each is not heap], [heap]
    return [each for each in chips if each.is_bet], [each for each in chips if not each.is_bet]


def _unproven(figures: list[_Figure], unit: Unit, ring: _Ring) -> list[_Figure]:
    """The likely chips, where they add up to no total."""
    likely = [each for each in figures if each.chips > 0.6 and each.unit is unit and each.value != 0]
    seats = {each: ring.nearest(each.place) for each in likely if ring.surrounds(each.place)}
    on_discs = [seat for each, seat in seats.items() if each.on_disc]
    if 2 * len(on_discs) > len(seats):  # A client prints all bets alike.
        seats = {each: seat for each, seat in seats.items() if each.on_disc or seat not in on_discs}
    bets = Counter(seat for each, seat in seats.items() if each.is_bet and seat is not None)

    def in_doubt(figure: _Figure, seat: int | None) -> bool:
        """Stray letters may be misread digits, and one of two bets at a seat is something else."""
        return (0 < len(figure.words) < 3 and unit is not Unit.MONEY) or (seat is not None and bets[seat] > 1)

    return [each.made_sure(False) if in_doubt(each, seat) else each for each, seat in seats.items()]


def _adding_up(figures: list[_Figure], total: Decimal | None) -> list[_Figure]:
    """All but at most two of them, the last for choice, that make the total. That proves their readings."""
    values = [(each, each.text.amount.value) for each in figures[:_MOST_HEAPS] if each.text.amount]
    subsets = (part for left_out in range(3) for part in combinations(values, max(0, len(values) - left_out)))
    found = next((part for part in subsets if sum(value for _, value in part) == total), ())
    return [figure.made_sure(True) for figure, value in found if value]


def _pot_has_bets(pot: _Figure | None, bets: list[_Figure], heap: list[_Figure], rest: list[_Figure]) -> bool | None:
    if pot is None or pot.value is None:
        return None
    total, heaped = (sum(each.value or 0 for each in part) for part in (bets, heap))
    if total > pot.value or any(each.words == "bets" for each in rest):
        return False
    return True if total + heaped == pot.value or not total else None
