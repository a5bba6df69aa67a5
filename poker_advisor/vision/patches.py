"""Proposals: the places in a picture that deserve a look, cut out at the size that the networks take.

Training calls the same functions, so the networks learn from the proposals that they will later be given.
"""

import math
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]  # Rows, columns, BGR.
Floats = NDArray[np.float32]
Places = Floats  # One row each: the centre's x and y, and the height.

INDEX_SHAPE = (48, 40)
RANK_HEIGHT = 16
RANK_CENTRE = (13, 12)  # Leaves room for a suit below the rank or to its right.
DISC_SHAPE = (32, 32)
DISC_HEIGHT = 21
SMALLEST_RANK = 7

_INK_LEVELS = (50, 85, 120, 155, 190, 220)
_DISC_LEVELS = (60, 90, 120, 150, 180, 210)


def glyph_places(image: Pixels, shortest: float, tallest: float, limit: int = 900) -> Places:
    """Blobs shaped like a character, dark on light or light on dark; those that stand out most come first."""
    # In the weakest channel white is far from black and from every strong colour, whichever of them is the ink.
    blue, green, red = cv2.split(image)
    weakest = cv2.min(cv2.min(blue, green), red)
    boxes = []
    for level in _INK_LEVELS:
        for side in (cv2.THRESH_BINARY, cv2.THRESH_BINARY_INV):
            mask = cv2.threshold(weakest, level, 255, side)[1]
            boxes.append(cv2.connectedComponentsWithStats(mask, connectivity=8)[2][1:])
    x, y, width, height, area = np.concatenate(boxes).T
    sized = (height >= max(shortest, SMALLEST_RANK)) & (height <= tallest)
    shaped = (width >= 0.2 * height) & (width <= 1.7 * height) & (area >= 0.15 * width * height)
    places = np.stack([x + width / 2, y + height / 2, height], axis=1)[sized & shaped]
    return _merged(places.astype(np.float32), limit)


def disc_places(image: Pixels, shortest: float, tallest: float, limit: int = 200) -> Places:
    """Outlines that are a circle, or a circle seen from above at a slant."""
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    places = []
    for plane in (grey, cv2.extractChannel(image, 2)):  # Red alone parts a red or gold disc from green or blue felt.
        for level in _DISC_LEVELS:
            mask = cv2.threshold(plane, level, 255, cv2.THRESH_BINARY)[1]
            for outline in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
                if len(outline) < 10:
                    continue
                x, y, width, height = cv2.boundingRect(outline)
                if shortest <= height <= tallest and 0.85 * height <= width <= 1.7 * height:
                    filled = cv2.contourArea(outline) / ((width - 1) * (height - 1))
                    if 0.66 <= filled <= 0.88:  # An ellipse fills pi / 4 of its box.
                        places.append((x + width / 2, y + height / 2, height))
    return _merged(np.array(places, np.float32).reshape(-1, 3), limit)


def _merged(places: Places, limit: int) -> Places:
    """One place for each group of near-equal ones, the largest groups first."""
    size = np.round(np.log(places[:, 2]) / 0.2)
    cells = np.floor(places[:, :2] / (0.45 * np.exp(0.2 * size))[:, None]).astype(np.int64)
    keys = (size.astype(np.int64) << 40) + (cells[:, 1] << 20) + cells[:, 0]
    _, group, counts = np.unique(keys, return_inverse=True, return_counts=True)
    means = np.stack([np.bincount(group, column) / counts for column in places.T], axis=1)
    return cast("Places", means[np.argsort(-counts, kind="stable")[:limit]].astype(np.float32))


def cut_indexes(image: Pixels, places: Places) -> Pixels:
    """The corner of a card around each place of a rank."""
    return _cut(image, places, INDEX_SHAPE, RANK_CENTRE, RANK_HEIGHT)


def cut_discs(image: Pixels, places: Places) -> Pixels:
    return _cut(image, places, DISC_SHAPE, (DISC_SHAPE[1] // 2, DISC_SHAPE[0] // 2), DISC_HEIGHT)


def _cut(image: Pixels, places: Places, shape: tuple[int, int], centre: tuple[int, int], height: int) -> Pixels:
    rows, columns = shape
    patches = np.empty((len(places), rows, columns, 3), np.uint8)
    for patch, (x, y, found_height) in zip(patches, places.tolist(), strict=True):
        scale = found_height / height
        middle = x + (columns / 2 - centre[0]) * scale, y + (rows / 2 - centre[1]) * scale
        patch[:] = resampled(image, middle, (columns * scale, rows * scale), (columns, rows), finest=4)
    return patches


def resampled(
    image: Pixels, middle: tuple[float, float], size: tuple[float, float], to: tuple[int, int], finest: int = 3
) -> Pixels:
    """The part of this size around a point, as a picture of another. Sizes are a width and a height."""
    finer = max(1, min(finest, math.ceil(size[1] / to[1] - 0.3)))  # Sampling finer and averaging keeps thin strokes.
    dx, dy = size[0] / (to[0] * finer), size[1] / (to[1] * finer)
    left, top = middle[0] - (size[0] - dx + 1) / 2, middle[1] - (size[1] - dy + 1) / 2
    large = cv2.warpAffine(
        image,
        np.array([[dx, 0, left], [0, dy, top]]),
        (to[0] * finer, to[1] * finer),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return cast("Pixels", large if finer == 1 else cv2.resize(large, to, interpolation=cv2.INTER_AREA))


def network_input(patches: Pixels) -> Floats:
    """Channels first, with each patch's brightness and contrast evened out and its hues kept."""
    values = patches.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    flat = values.reshape(len(values), -1)
    flat -= flat.mean(axis=1, keepdims=True)
    flat /= np.sqrt(np.einsum("ij,ij->i", flat, flat) / flat.shape[1])[:, None] + 8
    return values


def plain_input(patches: Pixels) -> Floats:
    """Channels first, around 0. Brightness is kept: a dimmed seat has folded."""
    values = patches.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    values -= 128
    values *= 1 / 64
    return values


def resized(image: Pixels, scale: float) -> Pixels:
    if scale == 1:
        return image
    size = max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale))
    while image.shape[1] > 2 * size[0] and len(image) > 2 * size[1]:  # Halving averages, far faster than INTER_AREA.
        image = cast("Pixels", cv2.resize(image, (image.shape[1] // 2, len(image) // 2)))
    return cast("Pixels", cv2.resize(image, size))
