"""The `poker-live` command: finds the subcommand, and turns bad input into one line."""

import importlib
import io
import os
import re
import sys
from collections import Counter
from difflib import get_close_matches
from functools import cache

import click

from poker_advisor import __version__, use_one_blas_thread
from poker_advisor.app.folders import place_kernel_cache
from poker_advisor.cli.system import pipe_was_closed
from poker_advisor.equity.kernel_files import on_compile
from poker_advisor.game.errors import AdvisorError

# The summaries stand here so that `--help` imports no command.
_COMMANDS = {
    "app": "Open your results, hands, leaks, study and training in the browser.",
    "watch": "Follow a client's log and advise at each turn.",
    "practice": "Play against bots with the advisor beside you.",
    "tables": "Manage many tables, each with its own overlay.",
    "advise": "Advise on one spot, or on a file of spots.",
    "replay": "List the decisions in a client's log, with advice.",
    "scan": "Read the hero's cards from pictures of a table.",
    "equity": "Compute the equity of hands and ranges.",
    "solve": "Solve a flop, turn or river for given ranges.",
    "preflop": "Show the preflop strategy for a spot as a grid.",
    "prizes": "Save a tournament's prizes under a name, and value stacks in them.",
    "hands": "Read hand histories and list their hands.",
    "import": "Add hand histories and tournament summaries to the database.",
    "stats": "Show players' statistics from the database.",
    "tournaments": "Show tournament results in money: profit, ROI, finishes and chip EV.",
    "model": "Train, compare and try opponent models.",
    "review": "Grade played hands and write a report.",
    "drill": "Practise your mistakes and the basics.",
    "study": "Explore ranges and solved spots in a window.",
    "arena": "Play strategies against each other.",
    "doctor": "Check the set-up and say how to mend it.",
}
_MODULES = {"import": "import_"}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__package__}.{_MODULES.get(cmd_name, cmd_name)}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _COMMANDS and not ctx.resilient_parsing:
            meant = "".join(f"; is {name!r} meant?" for name in get_close_matches(args[0].lower(), _COMMANDS, 1))
            raise click.UsageError(f"{args[0][:40]!r} is not a command{meant or ': --help lists them'}")
        name, command, rest = super().resolve_command(ctx, args)
        rest = [re.sub(r"^[-–—]?[–—]-?(?=[a-z]{2})", "--", word) for word in rest]  # As a word processor leaves a flag.
        if command and not ctx.resilient_parsing:
            _refuse_repeats(command, rest)
        return name, command, rest

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))


def _refuse_repeats(command: click.Command, words: list[str]) -> None:
    """Click would keep the last value without a word."""
    context = click.Context(command, resilient_parsing=True)
    _, _, given = command.make_parser(context).parse_args(list(words))
    for option, count in Counter(given).items():
        if count > 1 and isinstance(option, click.Option) and not (option.multiple or option.is_flag):
            raise click.UsageError(f"{option.opts[0]} is given {count} times, and takes one value")


@click.group(cls=_LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="poker-live")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """A No-Limit Hold'em advisor and coach.

    With no command it follows the poker client that you are playing in, or opens the start window.
    Most sites forbid real-time advice and close accounts for it.

    \b
    Example:
      poker-live advise AhKs --board Ad7c2h
    """
    if ctx.invoked_subcommand is None:
        importlib.import_module(f"{__package__}.start").start()


def main() -> None:
    use_one_blas_thread()
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())  # Each may be closed.
    sys.stdout = sys.stdout or open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115, PTH123
    sys.stderr = sys.stderr or open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115, PTH123
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe or a file its code page, which cannot spell every name.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        place_kernel_cache()
        on_compile.append(_announce_compiling)
        try:
            sys.exit(cli.main(prog_name="poker-live", standalone_mode=False))
        finally:
            print(end="", flush=True)  # At the exit, a closed pipe or a full disk could no longer be handled.
    except click.Abort as abort:
        if isinstance(abort.__cause__, EOFError):  # Click takes that for Ctrl-D, wherever it comes from.
            _fail(f"a file or the input ended too soon ({abort.__cause__}); 'poker-live doctor' checks the files")
        sys.exit(130)
    except click.ClickException as error:
        _fail(error.format_message())
    except AdvisorError as error:
        _fail(str(error))
    except UnicodeEncodeError as error:
        _fail(f"{error.object[:40]!r} is not text in the terminal's encoding")
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Else the flush at exit may fail again.
        if not pipe_was_closed(error):
            _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))


@cache
def _announce_compiling(module: str) -> None:
    part = module.partition(".")[2]
    print(f"Compiling {part} for this processor. That takes some seconds, once.", file=sys.stderr, flush=True)


def _fail(message: str) -> None:
    from poker_advisor.cli.output import BAD_INPUT, warn

    warn(f"poker-live: {message}")
    sys.exit(BAD_INPUT)
