"""The file of a solve. docs/solver.md describes it."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from poker_advisor.atomic import replacing
from poker_advisor.equity.ranges import Range
from poker_advisor.game.cards import COMBOS, Cards
from poker_advisor.game.errors import AdvisorError
from poker_advisor.solver.postflop.runouts import Runouts
from poker_advisor.solver.postflop.tree import SolverError, TooLarge, TreeSpec

VERSION = 2

_MARK, _HEADER = "poker-advisor-solve", "header.msgpack"
_MOST_HEADER, _CHUNK = 1 << 28, 1 << 22  # Bytes.
_DAMAGE = zipfile.BadZipFile, zlib.error, AdvisorError, ValueError, LookupError, EOFError, RuntimeError, OSError

Table = NDArray[Any]
_Count = Annotated[int, msgspec.Meta(ge=0)]
_ByCombo = Annotated[list[float], msgspec.Meta(min_length=len(COMBOS), max_length=len(COMBOS))]


class UnreadableSolve(SolverError):
    """A file that is not a solve, is damaged, or comes from a later release."""


class Rules(msgspec.Struct, frozen=True):
    """All that decides the game and where its numbers lie."""

    board: Cards
    weights: tuple[_ByCombo, _ByCombo]
    spec: TreeSpec
    runouts: Runouts
    isomorphism: bool
    compact: bool

    @property
    def ranges(self) -> tuple[Range, Range]:
        return Range(self.weights[0]), Range(self.weights[1])


class SavedLock(msgspec.Struct, frozen=True):
    board: _Count
    decision: _Count
    forced: list[_ByCombo]  # By move.


class Header(msgspec.Struct, frozen=True):
    rules: Rules
    locks: list[SavedLock]
    iterations: _Count
    measured: tuple[_Count, float]
    notes: dict[str, Any]


def plain(value: object) -> bytes:
    """As MessagePack, which unlike JSON has an infinite cap."""
    return msgspec.msgpack.encode(value, enc_hook=_unwrapped, order="deterministic")


def _unwrapped(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise SolverError(f"a {type(value).__name__} cannot be saved with a solve")


def write_solve(path: Path, header: Header, arrays: Mapping[str, Table]) -> None:
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(_MARK, str(VERSION))
        archive.writestr(_HEADER, plain(header), zipfile.ZIP_DEFLATED)
        for name, array in arrays.items():
            with archive.open(name, "w", force_zip64=True) as member:
                for chunk in _chunks(array):
                    member.write(chunk.data)


class SolveFile:
    def __init__(self, archive: zipfile.ZipFile, version: int) -> None:
        self._archive, self._version = archive, version
        with archive.open(_HEADER) as member:
            self.header = msgspec.msgpack.decode(member.read(_MOST_HEADER), type=Header)

    def fill(self, arrays: Mapping[str, Table]) -> None:
        """In place, so that a large solve needs its memory only once."""
        for name, array in arrays.items():
            if self._archive.getinfo(name).file_size != array.nbytes:
                raise ValueError(f"its {name} do not fit its tree")
            with self._archive.open(name) as member:
                for chunk in _chunks(array):
                    chunk[:] = np.frombuffer(member.read(len(chunk)), np.uint8)
                    if self._version == 1 and array.dtype == np.uint16:  # Its groups of sixteen were not interleaved.
                        shorts = chunk.view(np.uint16)
                        shorts[:] = shorts.reshape(-1, 2, 8).transpose(0, 2, 1).ravel()


@contextmanager
def open_solve(path: Path) -> Iterator[SolveFile]:
    """Whatever goes wrong while its content is used counts as damage."""
    if not is_solve(path):
        raise UnreadableSolve(f"{path} is not a saved solve")
    try:
        with zipfile.ZipFile(path) as archive:
            with archive.open(_MARK) as mark:
                version = int(mark.read(9))
            if version > VERSION:
                raise UnreadableSolve(f"{path} has version {version}, and this release reads {VERSION}: upgrade it")
            yield SolveFile(archive, version)
    except (UnreadableSolve, TooLarge):
        raise
    except _DAMAGE as error:
        raise UnreadableSolve(f"{path} is damaged ({error}): solve the tree again") from error


def is_solve(path: Path) -> bool:
    """By its first bytes, so one that was cut off counts too. A zip names its first member at byte 30."""
    with path.open("rb") as file:
        return file.read(30 + len(_MARK))[30:] == _MARK.encode()


def _chunks(array: Table) -> Iterator[Table]:
    raw = array.view(np.uint8)
    return (raw[start : start + _CHUNK] for start in range(0, len(raw), _CHUNK))
