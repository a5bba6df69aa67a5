"""Finds a window's lines of text, ranks and discs in one pass of a small network."""

from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np

from poker_advisor.vision.capture import bounds, crop
from poker_advisor.vision.geometry import Line, Rect
from poker_advisor.vision.network import Network
from poker_advisor.vision.patches import Floats, Pixels, Places, plain_input, resized

WORKING_PIXELS = 560_000  # A window is scaled to this area.
STEP = 4  # Pixels to one of the network's cells.
# Its outputs: what a cell lies on, how far below the cell that thing's middle is, and how high the thing is.
TEXT, RANK, DISC, RISE, SIZE = range(PLANES := 5)
USUAL_HEIGHT = 12

_WIDEST = 2.3  # Of the height. Beyond that a window shows nothing of note.
_MOST_ENLARGED = 1.5
_MOST_LINES, _MOST_RANKS, _MOST_DISCS = 150, 60, 12


@dataclass(frozen=True, slots=True)
class Found:
    """In the picture's own pixels, the likeliest first."""

    lines: list[Line]
    ranks: Places
    discs: Places


class Finder:
    def __init__(self) -> None:
        self._network = Network("finder", plain_input)

    def in_window(self, image: Pixels) -> Found:
        whole = bounds(image)
        width = min(whole.width, round(_WIDEST * whole.height))
        area = Rect((whole.width - width) // 2, 0, width, whole.height)
        return self.in_area(image, area, min(_MOST_ENLARGED, (WORKING_PIXELS / area.area) ** 0.5))

    def in_area(self, image: Pixels, area: Rect, scale: float) -> Found:
        """`scale` should make digits 6 to 20 pixels high."""
        area = area.overlap(bounds(image))
        small = resized(crop(image, area), scale)
        below, beside = (-side % (2 * STEP) for side in small.shape[:2])
        padded = cv2.copyMakeBorder(small, 0, below, 0, beside, cv2.BORDER_REPLICATE)
        maps = self._network(cast("Pixels", padded)[None])[0]

        def spans(plane: int, least_odds: float, most: int) -> Floats:
            found: Floats = _spans(maps, plane, least_odds)[:most] / np.float32(scale)
            found[:, :3] += area.x, area.x, area.y
            return found

        def places(found: Floats) -> Places:
            """The blobs of two overlapping cards may run together. Both ends of a wide one are offered too."""
            wide = found[found[:, 1] - found[:, 0] > 1.3 * found[:, 3]]
            xs = found[:, :2].mean(axis=1), wide[:, 0] + 0.35 * wide[:, 3], wide[:, 1] - 0.35 * wide[:, 3]
            return np.column_stack([np.concatenate(xs), np.concatenate([found, wide, wide])[:, 2:]])

        lines = [Line(*row) for row in spans(TEXT, 0, _MOST_LINES).tolist()]
        return Found(lines, places(spans(RANK, -2, _MOST_RANKS)), places(spans(DISC, -3, _MOST_DISCS)))


def _spans(maps: Floats, plane: int, least_odds: float) -> Floats:
    """Each blob's left and right ends, middle and height."""
    on = maps[plane] > least_odds
    if plane == TEXT:  # Close lines touch, but not at their middles.
        on &= abs(maps[RISE]) < np.maximum(0.7, 0.5 * np.exp(maps[SIZE]))
    count, blobs, boxes, _ = cv2.connectedComponentsWithStats(on.astype(np.uint8), connectivity=4)
    rows, blob = on.nonzero()[0], blobs[on]
    weights = maps[plane][on] - least_odds
    total = np.bincount(blob, weights, count)[1:]
    y, size = (np.bincount(blob, weights * each, count)[1:] / total for each in (rows + maps[RISE][on], maps[SIZE][on]))
    left, width = boxes[1:, 0], boxes[1:, 2]
    spans = np.column_stack([STEP * left, STEP * (left + width), STEP * (y + 0.5), USUAL_HEIGHT * np.exp(size)])
    return spans[np.argsort(-total / boxes[1:, 4])].astype(np.float32)
