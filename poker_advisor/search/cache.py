"""The latest solutions, kept for the street's next decision and for the ranges of the streets after it."""

import threading

from poker_advisor.search.solution import Shape, Solution
from poker_advisor.search.subgame import Subgame


class SolutionCache:
    """A solution is out of the cache while a thread has it, so no thread ever waits for another's solve."""

    def __init__(self, most: int = 48, most_mb: float = 150) -> None:
        self._most, self._most_mb = most, most_mb
        self._solutions: dict[tuple[Subgame, Shape], Solution] = {}  # The longest unused first.
        self._lock = threading.Lock()

    def take(self, subgame: Subgame, shape: Shape) -> Solution | None:
        with self._lock:
            return self._solutions.pop((subgame, shape), None)

    def put(self, solution: Solution) -> None:
        with self._lock:
            kept = self._solutions
            kept[solution.subgame, solution.shape] = solution
            while len(kept) > self._most or (len(kept) > 1 and self.memory_mb > self._most_mb):
                del kept[next(iter(kept))]

    @property
    def latest(self) -> Solution:
        return next(reversed(self._solutions.values()))

    @property
    def memory_mb(self) -> float:
        return sum(solution.memory_mb for solution in tuple(self._solutions.values()))
