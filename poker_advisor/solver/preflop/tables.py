"""The shipped tables: how a solved decision is packed, and how neighbouring tables are blended.

A decision is five rows of 169 bytes: how often each hand raises and shoves, the worth of calling, and how much more
raising and shoving win. Values are shares of the pot after a call, so they carry over to other sizes. A call's worth is
its EV for a hand that calls half of the time, which gives both its real EV and how often it calls.
"""

import math
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_advisor.atomic import replacing
from poker_advisor.solver.multiway.tree import Option, State
from poker_advisor.solver.preflop.games import DEPTHS, HIGH_CAP, LOW_CAP, RAKED_DEPTHS, RING, SOLVED_GAMES, SolvedGame
from poker_advisor.solver.preflop.hands import HANDS, Vector

TABLES_FILE = Path(__file__).parent / "data" / "tables.npz"
VERSION = 2
# Of the pot: how much less a call wins once a hand always makes it than when it never does. With this, ranges follow
# the price about as they do in solves of opens from 2 to 3.1 bb and 3-bets from 7 to 10.
_WEAR = 0.06
_TIGHTER = 1.3  # In those solves a bigger raise also comes from better hands, which makes its price count this much.

_LOG_DEPTHS, _PLACES = np.log(DEPTHS), np.arange(len(DEPTHS), dtype=float)
_RARE = 0.01  # Of a hand. Where less of it calls or folds, the sign of the EV says which it would do.
_STEPS = 10  # A frequency is kept in tenths.
_FINE, _PER_E = 0.03, 10  # An EV is kept to 0.3% of the pot near 0, and to a tenth of itself far from 0.
_EVS = _FINE * np.sinh(np.arange(256, dtype=np.uint8).view(np.int8) / _PER_E)

Arrays = Mapping[str, NDArray[Any]]


@dataclass(frozen=True, slots=True)
class Entry:
    aggression: Vector  # [raise or shove, hand]: how often.
    worth: Vector  # Of the call, in pots. Here and below, NaN is for an option that was not solved.
    margins: Vector  # [raise or shove, hand]: over the better of calling and folding.
    pot: float  # After a call, in big blinds.
    price: float  # The call's share of that pot.

    def at_price(self, price: float) -> tuple[Vector, Vector]:
        """The mix and the EVs, as [option, hand]. A hand keeps its share of the final pot, and pays this price."""
        saved, passive = self.price - price, np.maximum(0, 1 - self.aggression.sum(axis=0))
        saved *= _TIGHTER if saved < 0 else 1
        calls, call = _answer(self.worth + saved) if price else (np.ones(HANDS), self.worth)
        raises = self.margins + np.nan_to_num(np.maximum(0, call), nan=saved)
        mix = np.vstack([passive * (1 - calls), passive * calls, self.aggression])
        return mix, np.vstack([np.zeros(HANDS), call, raises])


def _answer(worth: Vector) -> tuple[Vector, Vector]:
    """How often each hand calls rather than folds, and the call's EV."""
    calls = np.clip(0.5 + np.nan_to_num(worth, nan=-1) / _WEAR, 0, 1)
    return calls, worth - (calls - 0.5) * _WEAR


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
        calls = (mix[Option.CALL] + _RARE * (ev[Option.CALL] > 0)) / (mix[Option.CALL] + mix[Option.FOLD] + _RARE)
        call = _code(ev[Option.CALL] + (calls - 0.5) * _WEAR * bool(state.to_call))
        margins = _code(ev[Option.RAISE :] - np.fmax(0, ev[Option.CALL]))
        keys.append(key_of(state))
        facts.append([pot, state.to_call / pot, *np.isfinite(value[Option.CALL :, 0])])
        steps = np.diff(np.round(np.cumsum(mix[Option.RAISE :], axis=0) * _STEPS), axis=0, prepend=0)
        codes.append(np.vstack([steps.astype(np.uint8), call, margins]))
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
def look_up(key: str, depth: float, heads_up: bool, ante: float, rake: tuple[float, float]) -> Entry | None:
    """Blend the tables around a depth. `ante` and `rake` weigh those with antes, and with the low and the high cap."""
    weights, facts, codes = [], [], []
    for game, weight in _neighbours(2 if heads_up else RING, depth, ante, rake):
        rows, all_facts, all_codes = _table(game)
        if abs(weight) > 1e-3 and (row := rows.get(key)) is not None:
            weights.append(weight)
            facts.append(all_facts[row])
            codes.append(all_codes[:, row])
    if sum(weights) < 0.25:
        return None
    shares, fact, code = np.array(weights) / sum(weights), np.array(facts), np.array(codes)
    evs = _EVS[code[:, 2:]]
    offered = shares[:, None] * fact[:, 2:]
    total = offered.sum(axis=0)
    ev = (evs * (offered / np.where(total > 1e-6, total, np.nan))[:, :, None]).sum(axis=0)
    aggression = np.maximum(0, (code[:, :2] * (shares / _STEPS)[:, None, None]).sum(axis=0))
    pot, price = shares @ fact[:, :2]
    return Entry(aggression / np.maximum(1, aggression.sum(axis=0)), ev[0], ev[1:], float(pot), float(price))


def load_all() -> None:
    for game in SOLVED_GAMES:
        _table(game)


def _neighbours(
    players: int, depth: float, ante: float, rake: tuple[float, float]
) -> Iterable[tuple[SolvedGame, float]]:
    place = float(np.interp(math.log(depth), _LOG_DEPTHS, _PLACES))
    lower = min(int(place), len(DEPTHS) - 2)
    for solved, weight in (DEPTHS[lower], lower + 1 - place), (DEPTHS[lower + 1], place - lower):
        low, high = rake if solved in RAKED_DEPTHS else (0.0, 0.0)
        for game, share in (
            (SolvedGame(players, solved), 1 - ante - low - high),
            (SolvedGame(players, solved, antes=True), ante),
            (SolvedGame(players, solved, rake_cap=LOW_CAP), low),
            (SolvedGame(players, solved, rake_cap=HIGH_CAP), high),
        ):
            if share * weight:
                yield game, share * weight


@cache
def _table(game: SolvedGame) -> tuple[dict[str, int], NDArray[np.float32], NDArray[np.uint8]]:
    with np.load(TABLES_FILE) as archive:
        if archive["version"] != VERSION:
            raise ValueError(f"{TABLES_FILE} has version {archive['version']}, not {VERSION}")
        keys, facts, codes = (archive[f"{game.name}-{part}"] for part in ("keys", "facts", "codes"))
    return {key: row for row, key in enumerate(keys.astype(str).tolist())}, facts, codes


def _code(ev: Vector) -> NDArray[np.uint8]:
    return np.round(_PER_E * np.arcsinh(np.nan_to_num(ev) / _FINE)).astype(np.int8).view(np.uint8)
