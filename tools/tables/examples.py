"""Labelled patches from a drawn table, for the finder and for the networks that read lettering and roles."""

import math
from functools import lru_cache
from random import Random

import cv2
import numpy as np

from poker_advisor.vision import finder
from poker_advisor.vision.geometry import Line
from poker_advisor.vision.patches import Floats, Pixels
from poker_advisor.vision.table.crops import LINE_ROWS, cut_context, cut_line
from poker_advisor.vision.table.roles import Role
from tools.tables.canvas import Canvas, Text
from tools.tables.scenes import draw_table
from tools.tables.words import classes

_TILE = 160
_STRIP, _MOST_SIGNS = 320, 48


@lru_cache(1)
def drawn_table(seed: int) -> tuple[Canvas, Pixels]:
    rng = Random(seed)
    scene = draw_table(rng)
    image = cv2.cvtColor(np.asarray(scene.picture), cv2.COLOR_RGB2BGR)
    if rng.random() < 0.45:
        image = cv2.GaussianBlur(image, (3, 3), rng.uniform(0.35, 0.75))
    if rng.random() < 0.3:  # The grain of cloth.
        grain = np.random.default_rng(seed).integers(0, rng.randint(4, 16), (128, 128, 1), np.uint8)
        image = cv2.subtract(image, np.ascontiguousarray(np.tile(grain, (11, 10, 3))[: len(image), : image.shape[1]]))
    if rng.random() < 0.25:
        image = cv2.imdecode(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(55, 92)])[1], 1)
    return scene, image


def _maps(scene: Canvas) -> Floats:
    """What the finder should answer at each of its cells."""
    step = finder.STEP
    maps = np.zeros((finder.PLANES, scene.picture.height // step, scene.picture.width // step), np.float32)

    def cells(middle: float, reach: float, count: int) -> tuple[slice, Floats]:
        first = min(count, max(0, math.ceil((middle - reach) / step - 0.5)))
        last = max(first, min(count, math.floor((middle + reach) / step + 0.5)))
        return slice(first, last), middle - step * (np.arange(first, last) + 0.5)

    marks = [(finder.TEXT, t.line.x, t.line.y, t.line.height, (t.line.right - t.line.left) / 2) for t in scene.texts]
    marks += [(finder.RANK, *place, 0.3 * place[2]) for place in scene.ranks]
    marks += [(finder.DISC, *place, 0.2 * place[2]) for place in scene.discs]
    for plane, x, y, height, reach in marks:
        (rows, dy), (columns, _) = (
            cells(y, max(2.6, 0.27 * height), maps.shape[1]),
            cells(x, max(3, reach), maps.shape[2]),
        )
        maps[plane, rows, columns] = 1
        maps[finder.RISE, rows, columns] = dy[:, None] / step
        maps[finder.SIZE, rows, columns] = math.log(height / finder.USUAL_HEIGHT)
    return maps


def finder_examples(seed: int) -> tuple[Pixels, Floats]:
    (scene, image), rng = drawn_table(seed), Random(seed)
    maps, step, side = _maps(scene), finder.STEP, _TILE // finder.STEP
    amounts = [(text.line.x, text.line.y) for text in scene.texts if text.role]
    bets = [(text.line.x, text.line.y) for text in scene.texts if text.role is Role.BET]
    anywhere = [(rng.uniform(0, image.shape[1]), rng.uniform(0, len(image)))]
    tiles, labels = [], []
    for places in (amounts, bets or amounts, scene.ranks, scene.discs, anywhere):
        x, y, *_ = rng.choice(places or anywhere)
        column = min(maps.shape[2] - side, max(0, round(x / step) - rng.randint(6, side - 6)))
        row = min(maps.shape[1] - side, max(0, round(y / step) - rng.randint(6, side - 6)))
        tiles.append(image[step * row : step * (row + side), step * column : step * (column + side)])
        labels.append(maps[:, row : row + side, column : column + side])
    return np.array(tiles), np.array(labels, np.float16)


def _as_found(rng: Random, line: Line) -> Line:
    left, right, y = (part + rng.triangular(-most, most) for part, most in zip(line, (3.5, 3.5, 1.3), strict=False))
    return Line(left, max(right, left + 2), y, line.height * math.exp(rng.triangular(-0.2, 0.2)))


def _with_its_chips(rng: Random, text: Text) -> Line:
    """The finder may take a chip beside an amount for a part of its line."""
    line = _as_found(rng, text.line)
    if text.role not in (Role.BET, Role.COLLECTED):
        return line
    left, right = (line.height * rng.choice([0, rng.uniform(0, 2.2)]) for _ in range(2))
    return line._replace(left=line.left - left, right=line.right + right)


def lettering_examples(seed: int) -> tuple[Pixels, Floats]:
    """Strips of several lines each, and their signs, filled up with 0."""
    (scene, image), rng = drawn_table(seed), Random(seed)
    texts = [text for text in scene.texts if text.role or rng.random() < 0.3]
    strips: list[tuple[list[Pixels], list[int]]] = []
    for text in sorted(texts, key=lambda text: -len(text.text)):
        patch = cut_line(image, _with_its_chips(rng, text))
        if patch.shape[1] <= _STRIP:
            room = (strip for strip in strips if sum(p.shape[1] for p in strip[0]) + patch.shape[1] <= _STRIP)
            if (strip := next(room, None)) is None:
                strips.append(strip := ([], []))
            strip[0].append(patch)
            strip[1].extend(classes(text.text))
    patches = np.full((len(strips), LINE_ROWS, _STRIP, 3), 128, np.uint8)
    labels = np.zeros((len(strips), _MOST_SIGNS), np.float32)
    for patch, label, (parts, signs) in zip(patches, labels, strips, strict=True):
        whole = np.hstack(parts)
        patch[:, : whole.shape[1]], label[: len(signs)] = whole, signs
    return patches, labels


def role_examples(seed: int) -> tuple[Pixels, Floats]:
    """The surroundings of each amount, its role, and whether its owner holds cards."""
    (scene, image), rng = drawn_table(seed), Random(seed)
    texts = [
        text
        for text in scene.texts
        if text.role or (_is_amount(text.text) and rng.random() < 0.45) or _is_caption(text.text, rng)
    ]
    marks = scene.ranks + scene.chips + [(x, y, side / 2) for x, y, side in scene.discs]  # These may be read as digits.
    texts += [Text("", Line(x - h / 2, x + h / 2, y, h), Role.OTHER) for x, y, h in marks if rng.random() < 0.12]
    patches = [cut_context(image, _as_found(rng, text.line)) for text in texts]
    labels = [(text.role, text.holds_cards and text.role is Role.STACK) for text in texts]
    return np.array(patches, np.uint8).reshape(-1, 64, 64, 6), np.array(labels, np.float32).reshape(-1, 2)


def _is_amount(text: str) -> bool:
    return any(map(str.isdigit, text)) and not text.strip("0123456789$€£¥., Bbk")


def _is_caption(text: str, rng: Random) -> bool:
    """Some of the lines that only end in an amount."""
    return text.count(" ") < 3 and _is_amount(text.split()[-1]) and rng.random() < 0.15
