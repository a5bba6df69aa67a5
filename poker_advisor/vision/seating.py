"""Which of the cards in a picture are the hero's, and which are the board."""

from dataclasses import dataclass, replace

from poker_advisor.game.cards import RANKS, Hole, rank_of
from poker_advisor.vision.geometry import Rect, table_width
from poker_advisor.vision.recogniser import Index

UNSURE = 0.6  # The trust in a pair that reads well but may be another seat's: enough to ask, never to accept.

_HIGHEST_HERO = 0.48  # Of the window's height. Boards lie above it.
_FURTHEST_HERO = 0.15  # From the middle, as a share of the table's width. Some tables have no seat right in the middle.
_TABS = 0.1  # Of the height. Some clients repeat the hero's cards up there, small, for each open table.
_SURE_CORNER = 0.9
_LEAST_STEP = 0.9  # Ranks' heights from one card to the next. Any closer, a rank would be hidden.
_BELOW_ALL_SEATS = 6  # Ranks' heights under the bottom seat's cards. A legend of hands may lie there.


@dataclass(frozen=True, slots=True)
class Pair:
    left: Index
    right: Index
    trust: float = 1.0  # The chance that these two, whatever they show, are the hero's cards.

    @property
    def cards(self) -> Hole:
        return self.left.card, self.right.card

    @property
    def confidence(self) -> float:
        return self.trust * self.left.confidence * self.right.confidence

    @property
    def height(self) -> float:
        return (self.left.height + self.right.height) / 2

    @property
    def box(self) -> Rect:
        """The top of both cards. The right one is taken to be as wide as the left, unless it overlaps that."""
        corners = self.left.box.joined(self.right.box)
        card_width = max(self.right.x - self.left.x, 2.4 * self.height)
        return corners._replace(width=round(self.right.x - self.left.x + card_width))

    def doubted(self) -> "Pair":
        return replace(self, trust=min(self.trust, UNSURE))


def rows(indexes: list[Index]) -> list[list[Index]]:
    """Corners of one size that lie in a line, near enough to be one hand or one board."""
    found: list[list[Index]] = []
    for index in sorted(indexes, key=lambda index: index.x):
        row = next((row for row in found if any(_in_line(other, index) for other in row)), None)
        if row is None:
            found.append([index])
        else:
            row.append(index)
    return found


def _in_line(left: Index, right: Index) -> bool:
    short, tall = sorted((left, right), key=lambda index: index.height)
    most = 1.5 if RANKS[rank_of(tall.card)] in "JQ" else 1.33  # Their tails may hang below the line.
    unit = tall.height
    return unit < most * short.height and abs(left.y - right.y) < 0.7 * unit and right.x - left.x < 6 * unit


def pairs(indexes: list[Index]) -> list[Pair]:
    """The rows of two, the surest first. A third corner that may be a card counts against its row."""
    found = []
    for row in rows(indexes):
        surest = sorted(row, key=lambda index: -index.confidence)
        if len(row) < 2:
            continue
        left, right = sorted(surest[:2], key=lambda index: index.x)
        third = max((index.confidence for index in surest[2:] if _may_be_third(index, left, right)), default=0)
        if third < 0.8 and _steps(left, right) > 1:
            found.append(Pair(left, right, 1 - third))
    distinct: list[Pair] = []
    for pair in sorted(found, key=lambda pair: -pair.confidence):
        # Some decks print the rank twice, small and large.
        twin = next((place for place, other in enumerate(distinct) if other.box.overlap(pair.box).area), None)
        if twin is None:
            distinct.append(pair)
        elif pair.cards != distinct[twin].cards and pair.confidence > UNSURE:
            distinct[twin] = distinct[twin].doubted()
    return distinct


def _may_be_third(index: Index, left: Index, right: Index) -> bool:
    """A faint corner is a blot that borrows from a pair, if it has no room between them or breaks their spacing."""
    outside = max(left.x - index.x, index.x - right.x)
    fits = _steps(left, right) > 2 if outside < 0 else outside >= 0.8 * (right.x - left.x)
    return fits or index.confidence > UNSURE


def _steps(left: Index, right: Index) -> float:
    """How many cards further on the right one could be, were they as close as can be read."""
    return (right.x - left.x) / (_LEAST_STEP * min(left.height, right.height))


def only_pair(found: list[Pair]) -> Pair | None:
    """The hand in a crop that should hold just one."""
    if not found:
        return None
    return found[0].doubted() if len(found) > 1 and found[1].confidence > UNSURE else found[0]


def hero_zone(size: tuple[int, int]) -> Rect:
    width = round(2 * _FURTHEST_HERO * table_width(size))
    return Rect((size[0] - width) // 2, round(_HIGHEST_HERO * size[1]), width, round(0.36 * size[1]))


def board_zone(size: tuple[int, int]) -> Rect:
    """Where a board's corners lie. An upright table has room for them further down."""
    width, lowest = table_width(size), 0.62 if size[1] > size[0] else 0.52
    half = (0.36 if size[1] > size[0] else 0.2) * width
    return Rect(round(size[0] / 2 - half), round(0.27 * size[1]), round(2 * half), round((lowest - 0.27) * size[1]))


def board_row(indexes: list[Index], size: tuple[int, int]) -> list[Index]:
    """The longest row of three or more that reaches into the middle. Of a deck's two sizes of rank, the upper."""
    zone = board_zone(size)
    found = [row for row in rows(indexes) if len(row) > 2 and any(zone.holds(index.x, index.y) for index in row)]
    return max(found, key=lambda row: (sum(index.confidence > UNSURE for index in row), -row[0].y), default=[])


def middle_row(indexes: list[Index], size: tuple[int, int], hero: Pair | None) -> list[Index]:
    """The board's row, or else the stray corners in its place, which may be a board that was only partly seen."""
    strays = [
        index for index in indexes if board_zone(size).holds(index.x, index.y) and index.confidence > _SURE_CORNER
    ]
    return board_row(indexes, size) or [index for index in strays if not (hero and hero.box.holds(index.x, index.y))]


def hero_pair(indexes: list[Index], size: tuple[int, int]) -> Pair | None:
    """The hand nearest to the bottom middle. It is trusted only there, and only if no other seat shows a card."""

    def off_centre(pair: Pair) -> float:
        return abs(pair.box.centre[0] - size[0] / 2) / table_width(size)

    def at_the_bottom(pair: Pair) -> bool:
        return pair.left.y >= _HIGHEST_HERO * size[1] and off_centre(pair) <= _FURTHEST_HERO

    def on_a_tab(index: Index, usual_height: float) -> bool:
        return index.y < _TABS * size[1] and index.height < 0.7 * usual_height

    zone, board = board_zone(size), board_row(indexes, size)
    loose = [index for index in indexes if not any(_on_card(index, corner) for corner in board)]
    hands = [
        pair
        for pair in pairs(loose)
        if at_the_bottom(pair) or (pair.confidence > UNSURE and not zone.holds(*pair.box.centre))
    ]
    tallest = max((pair.height for pair in hands), default=0)
    hands = [pair for pair in hands if not on_a_tab(pair.left, tallest)]
    likely = [pair for pair in hands if pair.confidence > UNSURE and len(set(pair.cards)) == 2]
    if not (hands := likely or hands[:1]):
        return None
    hero = min(hands, key=lambda pair: (not at_the_bottom(pair), off_centre(pair)))
    lowest = hero.left.y + _BELOW_ALL_SEATS * hero.height if at_the_bottom(hero) else size[1]
    others = [
        index
        for index in loose
        if index.confidence > _SURE_CORNER and 0.55 < index.height / hero.height < 1.8
        if index.card not in hero.cards and not any(_on_card(index, own) for own in (hero.left, hero.right))
        if index.y < lowest and not zone.holds(index.x, index.y) and not on_a_tab(index, hero.height)
    ]
    alone = not others and all(set(pair.cards) == set(hero.cards) for pair in hands if pair.left.y < lowest)
    return hero if alone and at_the_bottom(hero) else hero.doubted() if alone or at_the_bottom(hero) else None


def _on_card(index: Index, corner: Index) -> bool:
    """Whether it lies on the card with that corner, as a second rank or a pip may."""
    return -0.5 < (index.x - corner.x) / corner.height < 3 and -0.5 < (index.y - corner.y) / corner.height < 4
