"""What commands read: batches of JSON questions, and answers typed at a prompt."""

import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any, cast

import click
import msgspec

from poker_advisor.cli.output import BAD_INPUT, emit, warn
from poker_advisor.game.errors import AdvisorError
from poker_advisor.text import decode, unicode_encoding

MAX_LINE = 1 << 20
_MOST_SPREAD = 200_000  # Lines of a file that is not one object a line. It is read whole.
_LONGEST_ANSWER = 1000

Question = dict[str, Any]


def typed_lines(prompt: str) -> Iterator[str]:
    """In lower case, each after the prompt, until the user quits."""
    while True:
        click.echo(prompt, nl=False, err=True)
        line = decode(sys.stdin.buffer.readline(_LONGEST_ANSWER))
        if not line or (text := line.strip().lower()) in ("q", "quit"):
            return
        yield text


def answer_each(source: str, answer: Callable[[Question], None], *, as_json: bool) -> None:
    """Call `answer` for each line of the file (`-` is standard input).

    A bad line is reported and the rest go on; the exit status is then 2.
    """
    name = "standard input" if source == "-" else source
    failed = answered = False
    for place, line in _items(_lines(source)):
        question: Question = {}
        try:
            question = _parse(line)
            answer(question)
            answered = True
        except AdvisorError as error:
            failed = True
            message = f"{name}, {place}: {error}"
            if as_json:
                emit({"id": question.get("id"), "error": message})
            else:
                warn(message)
    if failed:
        sys.exit(BAD_INPUT)
    if not answered:
        raise AdvisorError(f"{name} is empty: it should hold one JSON object a line")


def _lines(source: str) -> Iterator[tuple[str, str]]:
    with nullcontext(sys.stdin.buffer) if source == "-" else Path(source).open("rb") as stream:
        raw = stream if hasattr(stream, "peek") else io.BufferedReader(cast("io.RawIOBase", stream))
        encoding = unicode_encoding(cast("io.BufferedReader", raw).peek())
        text = io.TextIOWrapper(raw, encoding, errors="replace")
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE), ""), 1):
            if len(line) == MAX_LINE:
                raise AdvisorError(f"{source}, line {number}: a line may hold at most {MAX_LINE:,} characters")
            if (line := line.strip().strip("\ufeff\x1a")) and not line.startswith(("#", "//", "```")):
                yield f"line {number}", line


def _items(lines: Iterator[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Each object as one line. They may also be a JSON list, or spread over lines, if the first line shows that."""
    head = list(islice(lines, 1))
    if head and re.match(r"\[(\s*$|\s*{)|{(.*[^}\s]\s*,)?$", head[0][1]):
        head += islice(lines, _MOST_SPREAD)
        text = re.sub(r"}\n{", "},{", "\n".join(line for _, line in head))
        with suppress(msgspec.DecodeError, RecursionError):
            objects = msgspec.json.decode(text if text.startswith("[") else f"[{text}]", type=list[msgspec.Raw])
            head = [(f"item {place}", bytes(raw).decode()) for place, raw in enumerate(objects, 1)]
    return chain(head, lines)


def _parse(line: str) -> Question:
    try:
        return msgspec.json.decode(line.removesuffix(","), type=Question)
    except (msgspec.DecodeError, RecursionError) as error:
        cause = re.sub(r"\(byte (\d+)\)", lambda at: f"at {_around(line, int(at[1]))!r}", str(error))
        raise AdvisorError(f"not a JSON object on one line ({cause})") from error


def _around(line: str, byte: int) -> str:
    return line.encode()[max(0, byte - 20) : byte + 12].decode(errors="ignore")
