"""Writing pictures."""

from pathlib import Path

import cv2

from poker_advisor.atomic import write_atomically
from poker_advisor.vision.patches import Pixels


def write_png(path: Path, image: Pixels) -> None:
    write_atomically(path, cv2.imencode(".png", image)[1].tobytes())  # imwrite cannot spell every Windows path.
