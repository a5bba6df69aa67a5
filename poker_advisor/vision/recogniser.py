"""Finds the corners of cards and the dealer button with two small networks, which OpenCV runs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from poker_advisor.game.cards import Card, make_card, rank_of, suit_of
from poker_advisor.vision.capture import bounds, crop
from poker_advisor.vision.geometry import Point, Rect, table_width
from poker_advisor.vision.network import Network, sigmoid, softmax
from poker_advisor.vision.patches import (
    Floats,
    Pixels,
    Places,
    cut_discs,
    cut_indexes,
    disc_places,
    glyph_places,
    resized,
)

RANKS, SUITS, PRESENCE, OFFSETS = slice(0, 13), slice(13, 17), 17, slice(18, 21)  # The card network's outputs.
_WORTH_A_SECOND_LOOK = 0.05
_PRESENT = 0.5
_MOST_SECOND_LOOKS = 160
# A place that the network still moves by this many ranks' heights may lie between two corners, and read a part of each.
_SETTLED, _FURTHER_LOOKS = 0.04, 3
_SEARCH_PIXELS = 540_000  # A larger area is scaled down to propose places, which are then read at full size.
_BUTTON_SEARCH_HEIGHT = 640
_TABLE_ROWS = (0.06, 0.9)  # Above and below lie the title and the controls, with round icons of their own.
_LIT = 150  # A button is made to be seen. The network cannot tell, since its input is evened out.
# Shifts and growth, in ranks' heights. A reading that does not survive them is not one to trust.
_NUDGES = np.array([(0, 0, 0), (-0.07, 0, -0.07), (0.07, 0, 0.07), (0, -0.05, 0.04), (0, 0.05, -0.04)], np.float32)
_ALONG_THE_ROW = np.array(
    [(side * dx, dy, 0) for side in (-1, 1) for dx in np.arange(0.8, 5, 0.4) for dy in (-0.2, 0.2)], np.float32
)


@dataclass(frozen=True, slots=True, eq=False)
class Index:
    """A card's corner: the centre and height of its rank, and the chances of each rank and suit."""

    x: float
    y: float
    height: float
    presence: float
    ranks: Floats
    suits: Floats

    @property
    def place(self) -> Places:
        return np.array([(self.x, self.y, self.height)], np.float32)

    @property
    def card(self) -> Card:
        return make_card(int(self.ranks.argmax()), int(self.suits.argmax()))

    @property
    def confidence(self) -> float:
        return self.presence * self.legibility

    @property
    def legibility(self) -> float:
        """The chance of its card, where it is known from elsewhere that this is a card."""
        return float(self.ranks.max() * self.suits.max())

    @property
    def box(self) -> Rect:
        unit = self.height
        return Rect(round(self.x - 0.55 * unit), round(self.y - 0.6 * unit), round(1.1 * unit), round(2.2 * unit))

    def chance(self, card: Card) -> float:
        return float(self.ranks[rank_of(card)] * self.suits[suit_of(card)])


class Recogniser:
    """For one thread at a time."""

    def __init__(self) -> None:
        self._cards, self._button = Network("cards"), Network("button")

    def indexes(self, image: Pixels, area: Rect, shortest: float, tallest: float) -> list[Index]:
        """Every card's corner in the area whose rank has about such a height."""
        area = area.overlap(bounds(image))
        if min(area.width, area.height) < 8:
            return []
        scale = min(1.0, (_SEARCH_PIXELS / area.area) ** 0.5)
        places = glyph_places(resized(crop(image, area), scale), shortest * scale, tallest * scale) / np.float32(scale)
        return self._settle(image, places + np.array([area.x, area.y, 0], np.float32), [])

    def at(self, image: Pixels, places: Places) -> list[Index]:
        """The corners that lie at about these places."""
        return self._settle(image, places, [])

    def again(self, image: Pixels, *earlier: Index) -> list[Index]:
        """The corners that lie where these lay, without a search."""
        return self._settle(image, np.concatenate([index.place for index in earlier]), [])

    def with_neighbours(self, image: Pixels, index: Index, known: list[Index]) -> list[Index]:
        """Add the corners in line with this one, which were missed if their ink touches something else."""
        return self._settle(image, moved(index.place, _ALONG_THE_ROW), known)

    def reread(self, image: Pixels, index: Index) -> Index:
        """The mean of several readings, each cut a little differently."""
        output = self._cards(cut_indexes(image, moved(index.place, _NUDGES)))
        ranks, suits = (softmax(output[:, part]).mean(axis=0) for part in (RANKS, SUITS))
        return Index(index.x, index.y, index.height, float(sigmoid(output[:, PRESENCE]).mean()), ranks, suits)

    def buttons(self, image: Pixels, near: Places) -> list[tuple[Point, float]]:
        """Discs near these places that may be the dealer button, with their chances, the likeliest first."""
        size = bounds(image)
        scale = min(1.0, _BUTTON_SEARCH_HEIGHT / size.height)
        width, outlines = table_width((size.width, size.height)) * scale, [near[:0]]
        for x, y, height in near.tolist():
            if (area := Rect(round(x), round(y), 0, 0).grown(round(1.3 * height) + 6).overlap(size)).area:
                discs = disc_places(resized(crop(image, area), scale), max(8, 0.011 * width), 0.06 * width)
                outlines.append(discs / np.float32(scale) + np.array([area.x, area.y, 0], np.float32))
        places = np.concatenate(outlines)
        places = places[(places[:, 1] > _TABLE_ROWS[0] * size.height) & (places[:, 1] < _TABLE_ROWS[1] * size.height)]
        patches = cut_discs(image, places)
        lit = patches[:, 8:24, 8:24].max(axis=(1, 2, 3)) >= _LIT
        if not lit.any():
            return []
        places, odds = places[lit], self._button(patches[lit])[:, 0]
        found: list[tuple[Point, float]] = []
        for best in np.argsort(-odds)[:8]:
            x, y, height = places[best].tolist()
            if odds[best] > 0 and all(max(abs(x - a), abs(y - b)) > height for (a, b), _ in found):
                found.append(((round(x), round(y)), float(sigmoid(odds[best]))))
        return found

    def _settle(self, image: Pixels, places: Places, known: list[Index]) -> list[Index]:
        """Let the network centre each promising place until it rests, and keep one reading of each corner."""
        if not len(places):
            return known
        output = self._cards(cut_indexes(image, places))
        best = np.argsort(-output[:, PRESENCE])[:_MOST_SECOND_LOOKS]
        best = best[sigmoid(output[best, PRESENCE]) > _WORTH_A_SECOND_LOOK]
        if not len(best):
            return known
        places = moved(places[best], output[best, OFFSETS])
        output = self._cards(cut_indexes(image, places))
        for _ in range(_FURTHER_LOOKS):
            astray = (np.abs(output[:, OFFSETS]).max(axis=1) > _SETTLED) & (sigmoid(output[:, PRESENCE]) > _PRESENT)
            if not astray.any():
                break
            places[astray] = moved(places[astray], output[astray, OFFSETS])
            output[astray] = self._cards(cut_indexes(image, places[astray]))
        readings = zip(moved(places, output[:, OFFSETS]).tolist(), output, strict=True)
        candidates = [
            Index(x, y, height, float(sigmoid(row[PRESENCE])), softmax(row[RANKS]), softmax(row[SUITS]))
            for (x, y, height), row in readings
        ]
        return distinct(candidates, known)


def distinct(candidates: list[Index], known: Sequence[Index] = ()) -> list[Index]:
    """The known corners, and the surest reading of each further one."""
    kept = list(known)
    for index in sorted(candidates, key=lambda index: -index.confidence):
        if index.presence > _PRESENT and not any(_same_corner(index, other) for other in kept):
            kept.append(index)
    return kept


def moved(places: Places, offsets: Floats) -> Places:
    heights = places[:, 2:]
    return np.hstack([places[:, :2] + offsets[:, :2] * heights, heights * np.exp(offsets[:, 2:])])


def _same_corner(one: Index, other: Index) -> bool:
    return abs(one.x - other.x) < 0.65 * min(one.height, other.height) and abs(one.y - other.y) < one.height
