"""The shipped tables: how a solved decision is packed, and how neighbouring tables are blended.

A decision is six rows of 169 bytes: how often each hand calls, raises and shoves, the EV of calling, and how much more
raising and shoving win. EVs are shares of the pot after a call, so they carry over to like sizes.
"""

import io
import math
import zipfile
from bisect import bisect
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_advisor.atomic import replacing
from poker_advisor.solver.multiway.tree import Option, State
from poker_advisor.solver.preflop.games import (
    DEPTHS,
    HIGH_CAP,
    LOW_CAP,
    OPENS,
    RAKED_DEPTHS,
    RING,
    SOLVED_GAMES,
    SolvedGame,
)
from poker_advisor.solver.preflop.hands import HANDS, Vector

TABLES_FILE = Path(__file__).parent / "data" / "tables.npz"
VERSION = 4

_STEPS = 15  # Of a frequency. An even number would round many a mix to a tie, and lose its likelier action.
_FINE, _PER_E = 0.03, 10  # An EV is kept to 0.3% of the pot near 0, and to a tenth of itself far from 0.
_EVS = _FINE * np.sinh(np.arange(256, dtype=np.uint8).view(np.int8) / _PER_E)

Arrays = Mapping[str, NDArray[Any]]


@dataclass(frozen=True, slots=True)
class Entry:
    mix: Vector  # [option, hand]
    call: Vector  # Its EV, in pots. Here and below, NaN is for an option that was not solved.
    margins: Vector  # [raise or shove, hand]: over the better of calling and folding.
    pot: float  # After a call, in big blinds.
    price: float  # The call's share of that pot.

    def evs(self, price: float) -> Vector:
        """[option, hand], in pots. A hand keeps its share of the final pot, and pays this price."""
        call = self.call + (saved := self.price - price)
        return np.vstack([np.zeros(HANDS), call, self.margins + np.nan_to_num(np.maximum(0, call), nan=saved)])


def key_of(state: State) -> str:
    """Seats count back from the big blind, so a short table is a long one whose first seats folded."""
    last = len(state.stacks) - 1
    return "".join(f"{last - player}{'fcrs'[option]}" for player, option in state.line) + str(last - state.actor)


def pack(decisions: Iterable[tuple[State, Vector, Vector]]) -> Arrays:
    """From each decision's state, and its mix and values by option."""
    keys, facts, codes = [], [], []
    for state, mix, value in decisions:
        pot = state.pot + state.to_call
        ev = (value + state.bets[state.actor]) / pot
        margins = _code(ev[Option.RAISE :] - np.fmax(0, ev[Option.CALL]))
        keys.append(key_of(state))
        facts.append([pot, state.to_call / pot, *np.isfinite(value[Option.CALL :, 0])])
        steps = np.diff(np.round(np.cumsum(mix, axis=0) * _STEPS), axis=0)
        codes.append(np.vstack([steps.astype(np.uint8), _code(ev[Option.CALL]), margins]))
    return {"keys": np.array(keys, "S"), "facts": np.array(facts, np.float32), "codes": np.stack(codes, axis=1)}


def save(tables: Mapping[SolvedGame, Arrays], path: Path) -> None:
    """The same tables give the same bytes."""
    arrays = {f"{game.name}-{part}": array for game, parts in tables.items() for part, array in parts.items()}
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, array in {"version": np.array(VERSION), **arrays}.items():
            member = zipfile.ZipInfo(f"{name}.npy")
            member.compress_type = zipfile.ZIP_LZMA
            with archive.open(member, "w") as stream:
                np.save(stream, array)


@lru_cache(maxsize=2048)
def look_up(
    key: str, depth: float, open_to: float, heads_up: bool, ante: float, rake: tuple[float, float]
) -> Entry | None:
    """Blend the tables around a depth and an open. `ante` and `rake` weigh those with antes, and with the two caps."""
    weights, facts, codes = [], [], []
    for game, weight in _neighbours(2 if heads_up else RING, depth, open_to, ante, rake):
        rows, all_facts, all_codes = _table(game)
        if (row := rows.get(key)) is not None:
            weights.append(weight)
            facts.append(all_facts[row])
            codes.append(all_codes[:, row])
    if sum(weights) < 0.25:
        return None
    shares, fact, code = np.array(weights) / sum(weights), np.array(facts), np.array(codes)
    evs = _EVS[code[:, 3:]]
    offered = shares[:, None] * fact[:, 2:]
    total = offered.sum(axis=0)
    # A raise that only some of the tables have keeps what it loses in them to their best option.
    best = np.where(fact[:, 3:, None], evs[:, 1:], 0).max(axis=1, initial=0)
    evs[:, 1:] += (shares @ best - best)[:, None]
    ev = (evs * (offered / np.where(total > 1e-6, total, np.nan))[:, :, None]).sum(axis=0)
    played = np.maximum(0, (code[:, :3] * (shares / _STEPS)[:, None, None]).sum(axis=0))
    played /= np.maximum(1, played.sum(axis=0))
    pot, price = shares @ fact[:, :2]
    return Entry(np.vstack([np.maximum(0, 1 - played.sum(axis=0)), played]), ev[0], ev[1:], float(pot), float(price))


def load_all() -> None:
    for game in SOLVED_GAMES:
        _table(game)


def _neighbours(
    players: int, depth: float, open_to: float, ante: float, rake: tuple[float, float]
) -> Iterable[tuple[SolvedGame, float]]:
    for (solved, by_depth), (opened, by_open) in product(_around(depth, DEPTHS), _around(open_to, OPENS)):
        low, high = rake if solved in RAKED_DEPTHS else (0.0, 0.0)
        game = partial(SolvedGame, players, int(solved), opened)
        for each, share in (
            (game(), 1 - ante - low - high),
            (game(antes=True), ante),
            (game(rake_cap=LOW_CAP), low),
            (game(rake_cap=HIGH_CAP), high),
        ):
            if abs(weight := share * by_depth * by_open) > 1e-3:
                yield each, weight


def _around(size: float, solved: Sequence[float]) -> list[tuple[float, float]]:
    """The solved sizes on either side, with weights by their ratios to this one."""
    upper = min(max(bisect(solved, size), 1), len(solved) - 1)
    below, above = solved[upper - 1], solved[upper]
    share = min(max(math.log(size / below, above / below), 0.0), 1.0)
    return [(below, 1 - share), (above, share)]


@cache
def _table(game: SolvedGame) -> tuple[dict[str, int], NDArray[np.float32], NDArray[np.uint8]]:
    keys, facts, codes = (_archive()[f"{game.name}-{part}"] for part in ("keys", "facts", "codes"))
    return {key: row for row, key in enumerate(keys.astype(str).tolist())}, facts, codes


@cache
def _archive() -> Arrays:
    archive: Arrays = np.load(io.BytesIO(TABLES_FILE.read_bytes()))
    if archive["version"] != VERSION:
        raise ValueError(f"{TABLES_FILE} has version {archive['version']}, not {VERSION}")
    return archive


def _code(ev: Vector) -> NDArray[np.uint8]:
    return np.round(_PER_E * np.arcsinh(np.nan_to_num(ev) / _FINE)).astype(np.int8).view(np.uint8)
