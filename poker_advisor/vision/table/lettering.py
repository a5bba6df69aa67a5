"""Reads lines of text with a small network that names a sign, or none, at each step along the line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from poker_advisor.vision.geometry import Line
from poker_advisor.vision.network import Network, softmax
from poker_advisor.vision.patches import Floats, Pixels, plain_input
from poker_advisor.vision.table.amounts import Printed, parse_amount
from poker_advisor.vision.table.crops import ALPHABET, LINE_STEP, cut_line

_POINT, _COMMA, _SPACE = (1 + ALPHABET.index(sign) for sign in "., ")
_SIGNS = np.array(["", *ALPHABET])
_SURE = 0.8
_RECUTS = (1.12, 0.35), (0.9, 0.1)  # The line's growth, and what is added to its ends, in heights.
_STRAY = re.compile(r"^[^$]{1,2} (?=\$\d)")  # A chip or an icon before the currency's sign, read as lettering.
_MAY_BE_AMOUNT = re.compile(r"(?:^.{0,2}|[:$?]|(?:pot|total|bet|call|raise) ?)[ .,\d]*\d.{0,4}$")


@dataclass(frozen=True, slots=True)
class Text:
    line: Line
    text: str
    amount: Printed | None  # What the line ends in.
    sure: bool  # Of that amount's value.


class Lettering:
    def __init__(self) -> None:
        self._network = Network("lettering", plain_input)

    def read(self, image: Pixels, lines: Sequence[Line]) -> list[Text]:
        """An amount is cut and read again, and a third time if that leaves doubt. It is sure when readings agree."""
        readings = {line: [reading] for line, reading in zip(lines, self.spell(image, lines), strict=True)}
        texts = {line: _agreed(line, first) for line, first in readings.items()}
        for way in _RECUTS:
            doubted = [line for line, text in texts.items() if not text.sure and _MAY_BE_AMOUNT.search(text.text)]
            for line, reading in zip(doubted, self.spell(image, [_recut(line, *way) for line in doubted]), strict=True):
                readings[line].append(reading)
                texts[line] = _agreed(line, readings[line])
        return list(texts.values())

    def spell(self, image: Pixels, lines: Sequence[Line]) -> list[tuple[str, float]]:
        """Each line's text, and the chance of the least certain sign from its first digit on."""
        if not lines:
            return []
        patches = [cut_line(image, line) for line in lines]
        chances = softmax(self._network(np.hstack(patches)[None])[0, :, 0].T)
        chances[:, _POINT] += chances[:, _COMMA]  # The digits after the mark tell which is meant.
        chances[:, _COMMA] = 0
        steps = iter(_steps(chances))
        return [_decoded(list(islice(steps, patch.shape[1] // LINE_STEP))) for patch in patches]


def _steps(chances: Floats) -> list[tuple[str, float]]:
    """The sign that begins at each step, or "", and the chance that the step leaves the text as it is read."""
    best, step = chances.argmax(axis=1), np.arange(len(chances))
    before, after, own = np.roll(best, 1), np.roll(best, -1), chances[step, best]
    begins = (best != 0) & (best != before)
    harmless = np.zeros(chances.shape, bool)  # Where no sign begins, a neighbour's changes nothing, nor does a space.
    for signs in (0, _SPACE, before, best, after):
        harmless[step, signs] = True
    sure = np.where(begins, np.maximum(own, np.roll(own, -1) * (after == best)), (chances * harmless).sum(axis=1))
    sure[best == _SPACE] = 1
    return list(zip(_SIGNS[best * begins].tolist(), sure.tolist(), strict=True))


def _decoded(steps: list[tuple[str, float]]) -> tuple[str, float]:
    first = next((max(0, step - 1) for step, (sign, _) in enumerate(steps) if sign.isdigit()), len(steps))
    return "".join(sign for sign, _ in steps).strip(), min((chance for _, chance in steps[first:]), default=1)


def _recut(line: Line, growth: float, reach: float) -> Line:
    return Line(line.left - reach * line.height, line.right + reach * line.height, line.y, growth * line.height)


def _agreed(line: Line, readings: list[tuple[str, float]]) -> Text:
    amounts = [(parse_amount(_STRAY.sub("", text)), text, chance) for text, chance in readings]
    amount, text, chance = max(amounts, key=lambda each: (each[0] is not None, each[2]))
    if amount is None:
        return Text(line, readings[0][0], None, False)
    same = [other is not None and other.value == amount.value for other, _, _ in amounts]
    against = any(other and not alike and odds > _SURE for (other, _, odds), alike in zip(amounts, same, strict=True))
    return Text(line, text, amount, sum(same) >= 2 and (chance > _SURE or same == [True] * 3) and not against)
