"""What the networks for lettering and for roles are shown. Training calls the same functions."""

import math

import cv2
import numpy as np

from poker_advisor.vision.geometry import Line
from poker_advisor.vision.patches import Pixels, resampled

# Letters have no case. `$` stands for any currency's sign and `?` for a letter of another script. Class 0 is no sign.
ALPHABET = "0123456789.,$:/%-#() abcdefghijklmnopqrstuvwxyz?"
LINE_ROWS = 20
LINE_STEP = 4  # Columns to one of the network's outputs.
CONTEXT_SIDE = 64

_DIGIT_ROWS = 12
_STRETCH = 1.4  # Narrow lettering needs two outputs a sign, or "00" would read as "0".
_MARGIN = 0.65  # Of the line's height, at both ends.


def cut_line(image: Pixels, line: Line) -> Pixels:
    """The line at the network's height, evened out in brightness and contrast around 128, between two gaps."""
    scale, width = _DIGIT_ROWS / line.height, line.right - line.left + 2 * _MARGIN * line.height
    columns = LINE_STEP * math.ceil(width * scale * _STRETCH / LINE_STEP)
    patch = resampled(image, (line.x, line.y), (width, LINE_ROWS / scale), (columns, LINE_ROWS))
    values = patch.astype(np.float32) - np.array(cv2.mean(patch)[:3], np.float32)
    values *= 40 / (math.sqrt(np.vdot(values, values) / values.size) + 3)
    spaced = np.full((LINE_ROWS, columns + 2 * LINE_STEP, 3), 128, np.uint8)
    spaced[:, LINE_STEP:-LINE_STEP] = (values + 128).clip(0, 255)
    return spaced


def cut_context(image: Pixels, line: Line) -> Pixels:
    """The line's surroundings. Three further planes hold the line's own box, and where in the window each pixel is."""
    height, width = image.shape[:2]
    side = 0.3 * (height * width) ** 0.35 * (70 * line.height) ** 0.3  # Seats grow with the window and the lettering.
    middle = line.y - 0.1 * side  # Cards lie above a stack more often than below it.
    steps = (np.arange(CONTEXT_SIDE, dtype=np.float32) + 0.5) / CONTEXT_SIDE - 0.5
    xs, ys = line.x + side * steps, middle + side * steps[:, None]
    patch = np.empty((CONTEXT_SIDE, CONTEXT_SIDE, 6), np.uint8)
    patch[..., :3] = resampled(image, (line.x, middle), (side, side), (CONTEXT_SIDE, CONTEXT_SIDE))
    patch[..., 3] = 128 + 127 * ((xs >= line.left - 2) & (xs <= line.right + 2) & (abs(ys - line.y) < line.height))
    patch[..., 4] = np.clip(28 + 200 * xs / width, 0, 255)
    patch[..., 5] = np.clip(28 + 200 * ys / height, 0, 255)
    return patch


def mirrored(context: Pixels) -> Pixels:
    """As if the whole window were mirrored."""
    patch = context[:, ::-1].copy()
    patch[..., 4] = 255 - patch[..., 4]
    return patch
