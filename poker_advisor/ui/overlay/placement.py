"""Where an overlay goes on the screen. Importable without Tk."""

from collections.abc import Collection, Sequence
from itertools import product

from poker_advisor.vision.geometry import Point, Rect

Size = tuple[int, int]

_GAP = 8


def first_place(size: Size, monitors: Sequence[Rect]) -> Point:
    return monitors[0].right - size[0] - 3 * _GAP, monitors[0].y + 8 * _GAP


def beside(window: Rect, size: Size, monitors: Sequence[Rect], others: Collection[Rect] = ()) -> Point:
    """Next to the window, or else at the nearest free place. If there is none, in its top right corner, far from the
    hero's cards and buttons."""
    sides = [on_screen((x, window.y), size, monitors) for x in (window.right + _GAP, window.x - size[0] - _GAP)]
    places = *sides, clear_of(sides[0], size, [monitor_of(window, monitors)], [window, *others])
    free = (place for place in places if not covers(Rect(*place, *size), [window, *others]))
    return next(free, (window.right - size[0] - _GAP, window.y + _GAP))


def offset_from(window: Rect, place: Point) -> Point:
    return place[0] - window.right, place[1] - window.y


def at_offset(window: Rect, offset: Point) -> Point:
    return window.right + offset[0], window.y + offset[1]


def clear_of(place: Point, size: Size, monitors: Sequence[Rect], others: Collection[Rect]) -> Point:
    """The nearest place that covers none of the others, or else the least. Sideways is nearer, since overlays grow
    downwards. On a full screen they fan out."""
    xs = {place[0], *(x for other in others for x in (other.right + _GAP, other.x - size[0] - _GAP))}
    ys = {place[1], *(y for other in others for y in (other.bottom + _GAP, other.y - size[1] - _GAP))}

    def cost(near: Point) -> tuple[int, float]:
        covered = sum(other.overlap(Rect(*near, *size)).area for other in others)
        return covered, abs(near[0] - place[0]) + 2 * abs(near[1] - place[1])

    place = min(sorted({on_screen(near, size, monitors) for near in product(xs, ys)}), key=cost)
    while any(place == box[:2] for box in others):
        place = (place[0] - 4 * _GAP, place[1] + 4 * _GAP)
    return place


def on_screen(place: Point, size: Size, monitors: Sequence[Rect]) -> Point:
    """The nearest place at which the whole overlay is on one monitor."""
    x, y = place
    places = [(max(m.x, min(x, m.right - size[0])), max(m.y, min(y, m.bottom - size[1]))) for m in monitors]
    return min(places, key=lambda near: abs(near[0] - x) + abs(near[1] - y))


def covers(box: Rect, others: Collection[Rect]) -> bool:
    return any(box.overlap(other).area for other in others)


def monitor_of(window: Rect, monitors: Sequence[Rect]) -> Rect:
    return max(monitors, key=lambda monitor: window.overlap(monitor).area)
