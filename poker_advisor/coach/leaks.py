"""Habits that cost, where the graded turns are evidence of one.

Each turn is set against the solution's play of the same cards in the same spot, so the luck of the deal drops out.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_advisor.coach.review.faults import Fault, fault
from poker_advisor.coach.review.grids import range_mix
from poker_advisor.game.common_spots import KEYS, NUMBERS, RESPONSES, TITLES, Response, below, common_spot, verbs
from poker_advisor.game.decision import Decision, Severity
from poker_advisor.game.figures import margin_95
from poker_advisor.game.spot import Street
from poker_advisor.store.ledger_rows import POSITIONS, TURN, UNKNOWN, Rows

GRADES, FAULTS = list(Severity), list(Fault)
WRONG = GRADES.index(Severity.INACCURACY)

_STREETS = [street.label for street in Street]
_STREET_OF = np.array([_STREETS.index(key.partition(".")[0]) for key in KEYS])
_Z_95 = NormalDist().inv_cdf(0.975)
_Z_LEAK = NormalDist().inv_cdf(0.995)  # Dozens of spots are tested, so a 95% interval would find leaks in any play.
_LEAST_MISTAKES = 5
_USUAL_MISTAKES = 0.1  # Of its actions of a kind in a spot, sound play has up to this share graded as wrong.
_MOST_OF_IT = 0.6  # A narrower spot stands for a wider one if it has this share of the cost.


@dataclass(frozen=True, slots=True)
class Habit:
    """One response in one common spot, over some graded turns."""

    chances: int
    times: int
    solution: float  # Its share with the same cards.
    error: float  # The standard error of the gap between the two shares.
    mistakes: int
    loss_bb: float
    loss_error: float

    @property
    def gap(self) -> float:
        return self.times / self.chances - self.solution if self.chances else 0

    @property
    def too_often(self) -> bool:
        return self.gap > _Z_LEAK * self.error

    @property
    def is_leak(self) -> bool:
        if self.mistakes < _LEAST_MISTAKES:
            return False
        return self.too_often or interval(self.mistakes, self.times, _Z_LEAK)[0] > _USUAL_MISTAKES


@dataclass(frozen=True, slots=True)
class Leak:
    spot: str
    response: Response
    title: str
    evidence: str
    remedy: str
    habit: Habit
    share_range: tuple[float, float]  # The 95% interval of how often the response is made.
    loss_per_100: float
    loss_range: tuple[float, float]


@dataclass(frozen=True, slots=True)
class Part:
    """A street or a position. Its loss is per 100 of all the hands, so the parts add up."""

    name: str
    decisions: int
    mistakes: int
    loss_per_100: float


@dataclass(frozen=True, slots=True)
class Overview:
    """What some hands' grades add up to."""

    graded: int  # Decisions.
    wrong: int
    loss_per_100: float | None  # None when nothing could be graded.
    loss_ci95: float | None
    parts: dict[str, list[Part]]  # By street and by position.
    leaks: list[Leak]


def overview(turns: Rows, positions: NDArray[Any], losses: NDArray[np.float64]) -> Overview:
    """Of graded turns, the index of each one's position, and the loss of each hand."""
    wrong, hands = turns["grade"] >= WRONG, len(losses)

    def parts(groups: NDArray[Any], names: Sequence[str]) -> list[Part]:
        sums = (np.bincount(groups, weights, len(names)).tolist() for weights in (None, wrong, turns["loss_bb"]))
        rows = zip(names, *sums, strict=True)
        return [Part(str(name), count, int(bad), 100 * loss / hands) for name, count, bad, loss in rows if count]

    return Overview(
        len(turns),
        int(wrong.sum()),
        float(100 * losses.mean()) if len(turns) else None,
        margin_95(100 * losses.sum(), 100**2 * (losses**2).sum(), hands) if len(turns) else None,
        {"street": parts(_STREET_OF[turns["spot"]], _STREETS), "position": parts(positions, POSITIONS)},
        Habits(turns).leaks(hands),
    )


def interval(times: int, chances: int, z: float = _Z_95) -> tuple[float, float]:
    """Wilson's, of a share."""
    middle, spread = times + z**2 / 2, z * math.sqrt(times * (chances - times) / max(1, chances) + z**2 / 4)
    return (middle - spread) / (chances + z**2), (middle + spread) / (chances + z**2)


def turn_rows(hands: Iterable[tuple[int, Iterable[Decision]]]) -> Rows:
    """The graded decisions of these numbered hands, as the ledger keeps them."""
    rows = []
    for hand, decisions in hands:
        for each in decisions:
            if each.advice and each.played and each.severity:
                mix = np.zeros(len(Response))
                for choice in each.advice.mix:
                    mix[RESPONSES[choice.action.kind]] += choice.p
                error = FAULTS.index(fault(each)) if each.wrong else UNKNOWN
                turn = hand, len(each.spot.moves), NUMBERS[common_spot(each.spot)], RESPONSES[each.played.kind]
                mixes = np.rint(100 * mix), np.rint(100 * (range_mix(each.grid) if each.grid else mix))
                rows.append((*turn, GRADES.index(each.severity), error, each.loss_bb, *mixes))
    return np.array(rows, TURN)


class Habits:
    def __init__(self, turns: Rows) -> None:
        """All of them graded."""
        spots, responses, grades = turns["spot"].astype(np.intp), turns["response"].copy(), turns["grade"].copy()
        loss, sums = turns["loss_bb"].astype(float), []
        for response in Response:
            made = responses == response
            gaps, lost = made - turns["hand_mix"][:, response] / 100, loss * made
            columns = None, made, gaps, gaps**2, made & (grades >= WRONG), lost, lost**2
            sums.append([np.bincount(spots, column, len(KEYS)) for column in columns])
        self._sums = np.array(sums) @ _covers()  # [response, figure, spot]
        self._mistakes = turns[grades >= WRONG]

    def of(self, spot: str, response: int) -> Habit:
        chances, times, gaps, squares, mistakes, loss, loss_squares = self._sums[response, :, NUMBERS[spot]].tolist()
        count = max(chances, 1)
        # One turn's worth of doubt is added, so that a few turns that all agree are not certain.
        error = math.sqrt(max(0, squares - gaps**2 / count) + 1) / count
        return Habit(int(chances), int(times), (times - gaps) / count, error, int(mistakes), loss, loss_squares**0.5)

    def leaks(self, hands: int) -> list[Leak]:
        """The costliest first. The costs are per 100 of so many hands."""
        tops = (key for key in KEYS if key.count(".") == 1)
        found = [self._leak(spot, each, hands) for top in tops for each in Response for spot in self._leaky(top, each)]
        return sorted(found, key=lambda leak: -leak.loss_per_100)

    def _leaky(self, spot: str, response: Response) -> Iterator[str]:
        if (whole := self.of(spot, response)).mistakes >= _LEAST_MISTAKES:
            narrower = [found for part in _parts(spot) for found in self._leaky(part, response)]
            explained = sum(self.of(each, response).loss_bb for each in narrower) >= _MOST_OF_IT * whole.loss_bb
            yield from [spot] if whole.is_leak and not explained else narrower

    def _leak(self, spot: str, response: Response, hands: int) -> Leak:
        habit, verb, mistakes = self.of(spot, response), verbs(spot)[response], self._mistakes
        mistakes = mistakes[np.isin(mistakes["spot"], below(spot)) & (mistakes["response"] == response)]
        worst = FAULTS[np.bincount(mistakes["fault"], mistakes["loss_bb"]).argmax()]
        often = f"You {verb} {habit.times / habit.chances:.0%} of the time in {habit.chances:,} chances"
        if habit.too_often:
            title, evidence = f"{verb} too often", f"{often}; the solution {verb}s {habit.solution:.0%} of those hands."
        else:
            title = worst.phrase if worst in (Fault.TOO_BIG, Fault.TOO_SMALL) else f"{verb} the wrong hands"
            evidence = f"{often}, and {habit.mistakes:,} of those {habit.times:,} were mistakes."
        cost, margin = 100 * habit.loss_bb / hands, 100 * _Z_95 * habit.loss_error / hands
        words = f"{TITLES[spot]}: you {title}", evidence, worst.remedy
        costs = cost, (max(0, cost - margin), cost + margin)
        return Leak(spot, response, *words, habit, interval(habit.times, habit.chances), *costs)


def change(before: Habit, since: Habit) -> str:
    """`shrank`, `grew` or `unclear`: by the gap where it was one of frequency, and else by the share of mistakes."""
    if not before.chances or not since.chances:
        return "unclear"
    if before.too_often:
        gain, error = before.gap - since.gap, math.hypot(before.error, since.error)
    else:
        both = (before.mistakes + since.mistakes + 1) / (before.chances + since.chances + 2)
        gain = before.mistakes / before.chances - since.mistakes / since.chances
        error = math.sqrt(both * (1 - both) * (1 / before.chances + 1 / since.chances))
    return "unclear" if abs(gain) <= _Z_95 * error else "shrank" if gain > 0 else "grew"


@cache
def _parts(spot: str) -> list[str]:
    return [key for key in KEYS if key.rpartition(".")[0] == spot]


@cache
def _covers() -> NDArray[np.bool_]:
    """[spot, spot]: whether the second covers the first."""
    covers = np.eye(len(KEYS), dtype=bool)
    for number, key in enumerate(KEYS):
        while (key := key.rpartition(".")[0]) in NUMBERS:
            covers[number, NUMBERS[key]] = True
    return covers
