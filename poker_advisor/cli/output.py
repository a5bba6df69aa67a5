"""Results on standard output; progress and warnings on standard error."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

from rich import box
from rich.console import Console, OverflowMethod
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.table import Column, Table
from rich.text import Text

from poker_advisor.app.jobs import Job
from poker_advisor.sources.histories.record import Skipped

BAD_INPUT = 2


def console(*, stderr: bool = False) -> Console:
    """A console that never reads markup, so that a player's name stays text. Style with `rich.text.Text`."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def printable(text: str) -> str:
    """Text from a file, without the control characters that a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)


def table_of(*headings: str, words: int = 1, ruled: bool = True) -> Table:
    """The first `words` columns hold words, and the others figures."""
    columns = (
        Column(text, justify="left" if n < words else "right", overflow="fold") for n, text in enumerate(headings)
    )
    if ruled:
        return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    return Table(*columns, box=None, pad_edge=False, header_style="dim")


def tight_table(rows: Sequence[Mapping[str, str]], words: int, wrapping: Mapping[str, OverflowMethod]) -> Table:
    """Of rows that name their headings, for many columns. Those named in `wrapping` give way on a narrow screen."""
    table = table_of(*rows[0], words=words)
    table.padding = 0
    for column, heading in zip(table.columns, rows[0], strict=True):
        column.no_wrap, column.overflow = heading not in wrapping, wrapping.get(heading, "ellipsis")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row.values()))
    return table


def emit(row: Mapping[str, object]) -> None:
    print(json.dumps(row, allow_nan=False), flush=True)


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def report_skipped(skipped: Skipped, as_json: bool) -> None:
    if as_json:
        emit({"file": skipped.file, "line": skipped.line, "hand_id": skipped.hand_id, "skipped": skipped.reason})
    else:
        warn(f"skipped {skipped}")


@contextmanager
def terminal_job(*, as_json: bool = False) -> Iterator[Job]:
    """A job whose progress is a bar, where there is a terminal to draw it on."""
    screen = console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    with Progress(
        *columns, console=screen, transient=True, redirect_stdout=False, disable=not screen.is_terminal
    ) as bar:
        task = bar.add_task("", total=1, visible=False)

        def show(stage: str, share: float) -> None:
            if stage != bar.tasks[0].description:
                bar.reset(task, description=stage, visible=True)
            bar.update(task, completed=share)

        yield Job(show, partial(report_skipped, as_json=as_json))


@contextmanager
def progress(label: str, total: float) -> Iterator[Callable[[float], None]]:
    """A job of one stage. Call the yielded function with the amount done so far."""
    with terminal_job() as job:
        yield job.stage(label, total)
