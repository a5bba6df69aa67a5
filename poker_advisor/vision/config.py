"""`scanner_config.json`: the calibration and the scanner's thresholds."""

import json
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from poker_advisor.atomic import write_atomically
from poker_advisor.game.errors import AdvisorError
from poker_advisor.vision.geometry import Rect

VERSION = 1
_MAX_BYTES = 1 << 20


class ConfigError(AdvisorError):
    """Scanner settings that cannot be used."""


@dataclass(frozen=True, slots=True)
class Calibration:
    """The top left corner of each card, and a card's size, as shares of the window's width and height."""

    card1_x_ratio: float
    card1_y_ratio: float
    card2_x_ratio: float
    card2_y_ratio: float
    card_w_ratio: float
    card_h_ratio: float

    @classmethod
    def around(cls, box: Rect, width: int, height: int) -> "Calibration":
        """From one box around both cards."""
        x, y, half = box.x / width, box.y / height, box.width / width / 2
        return cls(*(round(ratio, 5) for ratio in (x, y, x + half, y, half, box.height / height)))

    def box(self, width: int, height: int) -> Rect:
        size = round(self.card_w_ratio * width), round(self.card_h_ratio * height)
        first = Rect(round(self.card1_x_ratio * width), round(self.card1_y_ratio * height), *size)
        return first.joined(Rect(round(self.card2_x_ratio * width), round(self.card2_y_ratio * height), *size))


@dataclass(frozen=True, slots=True)
class ScannerConfig:
    calibration: Calibration | None = None
    scan_delay_ms: int = 500
    auto_confirm_threshold: float = 0.9
    confirm_threshold: float = 0.3
    window_title_match: tuple[str, ...] = ()
    window_title_exact: bool = False


def load_config(path: Path) -> ScannerConfig:
    """A missing file gives the defaults. A file with no version is read as version 1, whose keys it has."""
    stored, usual = _stored(path), ScannerConfig()

    def number(source: dict[str, Any], key: str, default: float | None, most: float) -> float:
        value = default if source.get(key) is None else source[key]
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= most:
            raise ConfigError(f"{path}: {key} must be a number from 0 to {most}, not {json.dumps(value)[:40]}")
        return value

    ratios, calibration = stored.get("calibration") or {}, None
    if not isinstance(ratios, dict):
        raise ConfigError(f"{path}: calibration must be an object of ratios, or null")
    if any(ratios.get(field.name) for field in fields(Calibration)):
        calibration = Calibration(*(number(ratios, field.name, None, 1) for field in fields(Calibration)))
    titles, exact = stored.get("window_title_match") or [], stored.get("window_title_exact")
    if exact and isinstance(exact, str):
        titles = exact
    titles = titles if isinstance(titles, list) else [titles]
    if not all(isinstance(title, str) for title in titles):
        raise ConfigError(f"{path}: window_title_match must be a text, or a list of texts")
    return ScannerConfig(
        calibration,
        round(number(stored, "scan_delay_ms", usual.scan_delay_ms, 60_000)),
        number(stored, "auto_confirm_threshold", usual.auto_confirm_threshold, 1),
        number(stored, "confirm_threshold", usual.confirm_threshold, 1),
        tuple(titles),
        bool(exact),
    )


def save_calibration(path: Path, calibration: Calibration | None) -> None:
    """Every other key of the file stays as it is."""
    stored = {"version": VERSION} | _stored(path) | {"calibration": calibration and asdict(calibration)}
    write_atomically(path, (json.dumps(stored, indent=2) + "\n").encode())


def _stored(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(_MAX_BYTES + 1)
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}") from error
    if len(content) > _MAX_BYTES:
        raise ConfigError(f"{path}: scanner settings may hold at most 1 MB")
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        text = str(from_bytes(content).best())
    try:
        stored = json.loads(text.strip().strip("\ufeff\x1a") or "{}")
    except (ValueError, RecursionError) as error:
        raise ConfigError(f"{path}: not JSON ({error}); mend the file or delete it") from error
    if not isinstance(stored, dict):
        raise ConfigError(f"{path}: the settings must be one JSON object")
    if stored.get("version", VERSION) != VERSION:
        raise ConfigError(
            f"{path}: version must be {VERSION}, not {json.dumps(stored['version'])[:40]}; update the program"
        )
    return stored
