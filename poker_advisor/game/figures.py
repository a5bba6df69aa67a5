"""Numbers as people read and type them."""

import math
import re
from collections.abc import Sequence

from poker_advisor.game.errors import AdvisorError

MOST_BB = 100_000
USUAL_PLAYERS, USUAL_STACK_BB = 6, 100  # Where an input does not say.
CURRENCY_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹", "CNY": "¥", "USDT": "₮"}

_FEWEST_FOR_INTERVAL = 30  # With fewer, a normal interval says nothing.
_GROUPED = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_PLAIN = re.compile(r"\d+[.,]?\d*|[.,]\d+")


class FieldError(AdvisorError, ValueError):
    """Text that does not fit the field it was typed in."""


def number(value: float) -> str:
    """With no more digits than matter: 2.25, 12.5, 1,250."""
    digits = 2 if abs(value) < 10 else 1 if abs(value) < 1000 else 0
    text = f"{value:,.{digits}f}"
    return text.rstrip("0").rstrip(".") if digits else text


def money(chips: float, scale: int) -> str:
    """Chips as their table shows them, where `scale` of them make one unit: 1,250 or 0.06 or 2.50."""
    return f"{chips / scale:,.{2 if round(chips) % scale else 0}f}"


def signed(value: float, digits: int | None = None) -> str:
    """A gain or loss, to three figures unless `digits` is given. What rounds to nothing has no sign."""
    if digits is None:
        digits = 2 if abs(value) < 10 else 1 if abs(value) < 100 else 0
    return f"{value:+,.{digits}f}" if round(value, digits) else "0"


def counted(count: int, noun: str) -> str:
    """`1 hand`, `1,200 hands`."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listed(names: Sequence[str]) -> str:
    """`CO`, `HJ, CO and SB`."""
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def capitalised(text: object) -> str:
    """As a sentence begins. Unlike `str.capitalize`, it leaves the other letters alone."""
    return str(text)[:1].upper() + str(text)[1:]


def rounded(value: float | None, digits: int = 4) -> float | None:
    return None if value is None else round(float(value), digits)


def margin_95(total: float, squares: float, count: float) -> float | None:
    """Half the 95% interval of a mean, from the sum of so many values and of their squares. None for too few."""
    if count < _FEWEST_FOR_INTERVAL:
        return None
    return 1.96 * math.sqrt(max(0, squares - total**2 / count) / (count - 1) / count)


def typed_number(text: str) -> float | None:
    """Takes `2.5`, `2,5`, `1,250` and `2.5 bb`."""
    digits = text.strip().lower().removesuffix("bb").strip()
    if _GROUPED.fullmatch(digits):
        digits = digits.replace(",", "")
    return float(digits.replace(",", ".")) if _PLAIN.fullmatch(digits) else None


def read_number(text: str, name: str, least: float, most: float) -> float:
    if (value := typed_number(text)) is None or not least <= value <= most:
        raise FieldError(f"{name} must be a number from {least:,} to {most:,}, not {text.strip()[:12]!r}")
    return value


def read_whole_number(text: str, name: str, least: int, most: int) -> int:
    value = read_number(text, name, least, most)
    if not value.is_integer():
        raise FieldError(f"{name} must be a whole number, not {text.strip()[:12]!r}")
    return int(value)
