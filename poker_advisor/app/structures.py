"""Prize structures that the user has saved under a name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from poker_advisor.app.folders import config_folder
from poker_advisor.game.errors import AdvisorError, SpotError
from poker_advisor.game.format import Field, Format
from poker_advisor.game.payouts import STANDARD, read_payouts
from poker_advisor.game.positions import MAX_PLAYERS, MIN_PLAYERS
from poker_advisor.game.prizes import Structure, check_field
from poker_advisor.json_file import JsonFile, locked

_NAME = re.compile(r"\S(?:.{0,58}\S)?")


@dataclass(frozen=True, slots=True)
class _Saved:
    payouts: str | list[float | str]
    bounty: str | float = ""


@dataclass(frozen=True, slots=True)
class _Stored:
    version: Any = 1  # `JsonFile` checks it.
    structures: dict[str, _Saved] = field(default_factory=dict)


def structures_path() -> Path:
    return config_folder() / "prizes.json"


def saved_structures() -> dict[str, Structure]:
    return _read()[1]


def named_prizes(payouts: str | None, bounty: str | None = None, players_left: int | None = None) -> Format:
    """As written, or as saved under that name."""
    left = Field(players_left) if players_left else None
    return Structure(payouts or "", bounty or "").looked_up(saved_structures).format(left=left)


def save_structure(name: str, structure: Structure | None) -> None:
    """Replace what has this name in either case, or with None delete it."""
    name = name.strip()
    if structure:
        _check_name(name)
        if not structure.format().payouts:
            raise SpotError("give the prizes to save, such as 50,30,20")
    with locked(structures_path()):
        file, saved = _read()
        kept = {key: file.data["structures"][key] for key in saved if key.casefold() != name.casefold()}
        if structure:
            kept[name] = {"payouts": structure.payouts} | ({"bounty": structure.bounty} if structure.bounty else {})
        elif len(kept) == len(saved):
            raise AdvisorError(f"no prizes are saved as {name[:60]!r}")
        file.data["structures"] = kept
        file.save()


def stack_values(stacks: Sequence[float], game: Format) -> tuple[list[float], float]:
    """What each stack of one table can expect to be paid, and the prize pool."""
    from poker_advisor.solver.payoff import Payoff  # Brings NumPy.

    if not game.payouts:
        raise SpotError("give the prizes with --payouts, such as 50,30,20")
    if not MIN_PLAYERS <= len(stacks) <= MAX_PLAYERS or not all(stacks):
        raise SpotError(f"give {MIN_PLAYERS} to {MAX_PLAYERS} stacks above 0, and the rest as the players left")
    check_field(game.left, stacks)
    payoff = Payoff(game, tuple(stacks))
    return payoff.prizes(stacks).tolist(), payoff.pool


def _check_name(name: str) -> None:
    if not _NAME.fullmatch(name) or not name.isprintable():
        raise AdvisorError("a name has 1 to 60 letters, digits or signs")
    try:
        read_payouts(name)
    except SpotError:
        return
    what = "a standard structure" if name.lower().replace(" ", "-") in STANDARD else "a list of prizes"
    raise AdvisorError(f"{name!r} already reads as {what}: choose another name")


def _read() -> tuple[JsonFile, dict[str, Structure]]:
    file, saved = JsonFile(structures_path(), most_mb=8), {}
    for name, each in file.convert(file.data, _Stored).structures.items():
        saved[name] = Structure(each.payouts, each.bounty)
        try:
            saved[name].format()
        except SpotError as error:
            raise file.fault(f"{name[:60]}: {error}", "structures", name) from error
    return file, saved
