"""Reads the hero's cards from a table's window, and decides whether the reading can be used unasked."""

import time
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import cv2

from poker_advisor.game.cards import Card, Hole, rank_of
from poker_advisor.json_file import SettingsError
from poker_advisor.vision import seating
from poker_advisor.vision.capture import CaptureError, bounds, crop, grab, scaled
from poker_advisor.vision.config import Calibration, ScannerConfig, load_config, save_calibration
from poker_advisor.vision.debug import save_pictures
from poker_advisor.vision.easy_ocr import EasyOcr
from poker_advisor.vision.geometry import Rect
from poker_advisor.vision.patches import Pixels
from poker_advisor.vision.reader import Reader, Reading
from poker_advisor.vision.scan import Problem, Scan, Verdict
from poker_advisor.vision.seating import Pair
from poker_advisor.vision.table.reader import TableReader
from poker_advisor.vision.table.reading import TableReading
from poker_advisor.vision.templates import Templates
from poker_advisor.vision.windows import ScreenError, Window, capture_is_blocked, find_window, list_windows

Box = tuple[int, int, int, int]

_SETTLE_SECONDS = 0.05  # Longer than a frame of any client's animation.
_STILL = 6  # The mean change of a corner's pixels, of 255. A shift of one pixel gives about three times that.
_BLACK = 8
_MOST_WINDOWS = 64


@dataclass(slots=True)
class _Memory:
    """What is known of one window, for as long as it keeps its size."""

    size: tuple[int, int]
    place: Pair | None = None
    taught: tuple[Rect, Pixels] | None = None
    lessons: list[Path] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Frame:
    window: Window
    image: Pixels
    blanked: list[Rect]
    taken: float
    scale: int  # The picture's pixels to one of the window's: 2 on a Retina screen.


class CardScanner:
    """For one thread at a time. `hidden` is always the screen rectangles of our own overlays."""

    def __init__(
        self,
        config_path: Path,
        templates_folder: Path,
        *,
        easyocr: EasyOcr | None = None,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._config_path, self._sleep = Path(config_path), sleep
        self.config: ScannerConfig = load_config(self._config_path)
        self._templates = Templates(Path(templates_folder))
        self.reader = Reader(self._templates, easyocr)
        self._memories: dict[int, _Memory] = {}

    def windows(self, title_hint: str | tuple[str, ...] = "") -> list[Window]:
        """The table windows, front first. Titles in the settings go before the hint, where they match a window."""
        try:
            named = {
                window.id: window
                for title in self.config.window_title_match
                for window in list_windows(title, exact=self.config.window_title_exact)
            }
            return list(named.values()) or (list_windows(title_hint) if title_hint else [])
        except ScreenError:
            return []  # A scan then names the cause.

    def scan(
        self,
        window: Window | None,
        *,
        board: Collection[Card] = (),
        previous: Hole | None = None,
        hidden: Iterable[Box] = (),
        button: bool = False,
    ) -> Scan:
        """Read the window as it is now. `previous` is the last hand's cards, which may still be on the screen."""
        try:
            frame = self._capture(window, hidden)
            reading = self._read(frame)
            pair, scan = reading.pair, self._judged(frame.image, reading, board, button=button)
            if pair is None or scan.cards is None:
                return replace(scan, problem=Problem.COVERED) if self._is_covered(frame) else scan
            if any(part.overlap(index.box).area for part in frame.blanked for index in (pair.left, pair.right)):
                return Scan(problem=Problem.COVERED)
            if self._has_moved(frame, pair):
                return Scan(problem=Problem.MOVING)
        except CaptureError as error:
            return Scan(problem=error.problem)
        if scan.verdict is Verdict.ACCEPT:
            self._memory(frame).place = pair
        return replace(scan, verdict=Verdict.ASK) if set(scan.cards) == set(previous or ()) else scan

    def teach(self, window: Window, cards: Hole, *, hidden: Iterable[Box] = (), templates: bool = True) -> bool:
        """Learn where the hero sits, and what these cards look like. False when they are not seen in the window."""
        try:
            frame = self._capture(window, hidden)
        except CaptureError:
            return False
        pair = self._read(frame, search=True).pair
        if pair is None or set(pair.cards) != set(cards):
            shown = seating.pairs(self.reader.everything(frame.image))
            pair = next((other for other in shown if set(other.cards) == set(cards)), pair)
        if pair is None or (pair.confidence > seating.UNSURE and not _resembles(pair.cards, cards)):
            return False
        memory = self._memory(frame)
        if set(pair.cards) & set(cards):
            memory.place = pair
        if templates:
            self._learn(frame.image, pair, cards, memory)
        return True

    def calibrate(self, window: Window, box: Box | None) -> None:
        """Save a box around both cards, given in screen pixels. With None, search for the cards again."""
        calibration = None
        if box is not None:
            rect = (find_window(window.id) or window).rect
            inside = Rect(*box).overlap(rect)
            if min(inside.width, inside.height) < 12:
                raise SettingsError("Drag a box around both of your cards, inside the table's window.")
            calibration = Calibration.around(inside.moved(-rect.x, -rect.y), rect.width, rect.height)
        save_calibration(self._config_path, calibration)
        self.config = replace(self.config, calibration=calibration)
        self._memories.clear()

    def save_debug(self, window: Window | None, folder: Path, *, hidden: Iterable[Box] = ()) -> Path:
        """Save the window with the boxes and scores drawn in, and return that picture's path."""
        frame = self._capture(window, hidden)
        scan = self._judged(frame.image, self._read(frame), button=True)
        return save_pictures(folder, "table", frame.image, scan, self.reader.everything(frame.image))

    def read_image(self, image: Pixels, region: bool = False) -> Scan:
        """Read a BGR picture of a table or, with `region`, of little more than two cards. Ignores the calibration."""
        if image.max() < _BLACK:
            return Scan(problem=Problem.BLACK)
        reading = self.reader.region(image, bounds(image)) if region else self.reader.table(image)
        return self._judged(image, reading, button=not region)

    def read_table(self, image: Pixels) -> TableReading:
        """All that a BGR picture of a table shows."""
        if image.max() < _BLACK:
            return TableReading(Scan(problem=Problem.BLACK))
        reading = self.reader.table(image)
        assert reading.found
        scan = self._judged(image, reading, button=True)
        board = self.reader.board(image, seating.middle_row(reading.indexes, scan.size, reading.pair))
        return self._table_reader.read(image, reading.found, scan, board)

    @cached_property
    def _table_reader(self) -> TableReader:
        return TableReader()

    def debug_image(self, image: Pixels, scan: Scan, folder: Path, name: str, *, region: bool = False) -> Path:
        indexes = self.reader.region(image, bounds(image)).indexes if region else self.reader.everything(image)
        return save_pictures(folder, name, image, scan, indexes)

    def _capture(self, window: Window | None, hidden: Iterable[Box]) -> _Frame:
        window = _located(window)
        image, taken = grab(window.rect), time.monotonic()
        if image[::8, ::8].max() < _BLACK and not window.covered:
            raise CaptureError(Problem.BLACK)
        # Whatever lies on top may show cards too: our overlay, or another table.
        rect, scale = window.rect, image.shape[1] // window.rect.width
        blanked = [scaled(Rect(*box).moved(-rect.x, -rect.y), scale) for box in (*window.covers, *hidden)]
        for part in blanked:
            crop(image, part)[:] = 0
        return _Frame(window, image, blanked, taken, scale)

    def _memory(self, frame: _Frame) -> _Memory:
        window, size = frame.window, bounds(frame.image)[2:]
        memory = self._memories.pop(window.id, None)
        self._memories[window.id] = memory = memory if memory and memory.size == size else _Memory(size)
        if len(self._memories) > _MOST_WINDOWS:
            del self._memories[next(iter(self._memories))]
        return memory

    def _read(self, frame: _Frame, *, search: bool = False) -> Reading:
        memory = self._memory(frame)
        box = self.config.calibration.box(*memory.size) if self.config.calibration else None
        if box and memory.place and not box.overlap(memory.place.box).area:
            memory.place = None
        if memory.place and (reading := self.reader.near(frame.image, memory.place, search=search)).pair:
            return reading
        if box:
            return self.reader.region(frame.image, box.grown(box.height // 2))
        reading = self.reader.table(frame.image)
        if reading.pair and memory.place:  # Another seat's at a showdown, or the hero's on their way in.
            return replace(reading, pair=reading.pair.doubted())
        return reading

    def _judged(self, image: Pixels, reading: Reading, board: Collection[Card] = (), *, button: bool) -> Scan:
        pair = reading.pair
        scan = Scan(button=self.reader.button(image, reading.found) if button else None, size=bounds(image)[2:])
        if pair is None:
            return replace(scan, problem=Problem.NO_CARDS)
        possible = pair.cards[0] != pair.cards[1] and not set(pair.cards) & set(board)
        scan = replace(scan, confidence=pair.confidence if possible else 0.0)
        if not possible or pair.confidence < self.config.confirm_threshold:
            return replace(scan, problem=Problem.UNREADABLE)
        sure = pair.confidence >= self.config.auto_confirm_threshold and pair.trust > seating.UNSURE
        verdict = Verdict.ACCEPT if sure else Verdict.ASK
        return replace(scan, cards=pair.cards, verdict=verdict, box=pair.box.overlap(bounds(image)))

    def _is_covered(self, frame: _Frame) -> bool:
        memory = self._memory(frame)
        width, height = memory.size
        if memory.place:
            seat = memory.place.box
        elif self.config.calibration:
            seat = self.config.calibration.box(width, height)
        else:
            seat = Rect(round(0.45 * width), round(0.5 * height), round(0.1 * width), round(0.3 * height))
        return any(part.overlap(seat).area for part in frame.blanked)

    def _has_moved(self, frame: _Frame, pair: Pair) -> bool:
        self._sleep(max(0.0, frame.taken + _SETTLE_SECONDS - time.monotonic()))
        rect, scale = frame.window.rect, frame.scale
        if _located(frame.window).rect != rect:  # The picture may be of the place that it left.
            return True
        corners = [scaled(index.box.overlap(bounds(frame.image)), 1 / scale) for index in (pair.left, pair.right)]
        now = (grab(corner.moved(rect.x, rect.y), scale) for corner in corners)
        return any(map(_differ, (crop(frame.image, scaled(corner, scale)) for corner in corners), now))

    def _learn(self, image: Pixels, pair: Pair, cards: Hole, memory: _Memory) -> None:
        if memory.taught and not _differ(crop(image, memory.taught[0]), memory.taught[1]):
            for lesson in memory.lessons:  # The same hand again: the user is mending a slip, or repeating it.
                self._templates.forget(lesson)
        first, second = cards
        if _fit(pair, second, first) > _fit(pair, first, second):  # People type the higher card first.
            first, second = second, first
        corners = pair.left.box.joined(pair.right.box)
        memory.taught = corners, crop(image, corners).copy()
        memory.lessons = [self.reader.learn(image, pair.left, first), self.reader.learn(image, pair.right, second)]


def _located(window: Window | None) -> Window:
    """The window as it is now, if it can be seen."""
    try:
        window = find_window(window.id if window else -1)
    except ScreenError as error:
        raise CaptureError(Problem.NO_SCREEN) from error
    if window is None:
        raise CaptureError(Problem.BLACK if capture_is_blocked() else Problem.MISSING)
    if window.minimised:
        raise CaptureError(Problem.MINIMISED)
    return window


def _resembles(read: Hole, typed: Hole) -> bool:
    """False for a hand that has nothing to do with the screen, such as one typed before the deal."""
    return bool(set(map(rank_of, read)) & set(map(rank_of, typed)))


def _fit(pair: Pair, left: Card, right: Card) -> float:
    return pair.left.chance(left) * pair.right.chance(right)


def _differ(one: Pixels, other: Pixels) -> bool:
    return one.shape != other.shape or cv2.absdiff(one, other).mean() > _STILL
