"""`poker-live solve`: solve flops, turns and rivers."""

import math
import re
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click
from rich.table import Table

from poker_advisor.app.jobs import Job
from poker_advisor.app.solving import HeadsUpSolve, Solve, check_room_for_solve
from poker_advisor.cli.inputs import Question, answer_each
from poker_advisor.cli.options import (
    Number,
    bounty_option,
    json_option,
    payouts_option,
    players_left_option,
    threads_option,
)
from poker_advisor.cli.output import console, emit, printable, table_of, terminal_job, warn
from poker_advisor.cli.system import installed_memory_mb
from poker_advisor.game.cards import cards_text
from poker_advisor.game.figures import read_number
from poker_advisor.solver.postflop.saved import is_solve
from poker_advisor.solver.postflop.tree import MAX_CHIPS, STREETS, SolverError

_USUAL = {"pot": 100, "stack": 400, "bets": dict.fromkeys(STREETS, 0.66)}
_SLOW_MB = 10  # A bar would take longer to draw than a smaller tree to solve.
_FILE = click.Path(dir_okay=False, path_type=Path)
_AMOUNT = Number(0, MAX_CHIPS, "bb")


@click.command()
@click.argument("source", required=False, metavar="[FILE|-]")
@click.option("--board", metavar="CARDS", help="Solve one spot with this board, instead of a file.")
@click.option("--oop", "oop_range", metavar="RANGE", help="The range of the player who acts first.")
@click.option("--ip", "ip_range", metavar="RANGE", help="The other player's range.")
@click.option("--range", "ranges", multiple=True, metavar="RANGE", help="Or one for each player, in order of acting.")
@click.option("--pot", type=_AMOUNT, help="In chips or big blinds.  [default: 100]")
@click.option("--stack", type=_AMOUNT, help="What each player has behind.  [default: 400]")
@click.option("--bet", "bets", multiple=True, metavar="SIZE", help="Such as 0.5 or 50%; repeatable.  [default: 66%]")
@click.option("--raise-to", multiple=True, metavar="TIMES", help="A multiple of the bet; repeatable.  [default: 3]")
@click.option("--all-in", is_flag=True, help="Allow all-in wherever a bet or raise is allowed.")
@click.option("--rake", type=(Number(0, 1, percent=0.01), _AMOUNT), metavar="RATE CAP", help="Such as 5% 30.")
@payouts_option
@click.option(
    "--stacks", metavar="CHIPS", help="Each range's, as '400 90 400'. For prizes, then the rest of the table's."
)
@bounty_option
@players_left_option
@click.option("--average-stack", type=_AMOUNT, help="Of all who are left.  [default: this table's]")
@click.option("--sample", type=(int, int), metavar="TURNS RIVERS", help="Play out only so many cards, such as 12 6.")
@click.option("--target", type=Number(0, 1e6, "%"), default=0.5, metavar="PCT", help="Stop here.  [default: 0.5]")
@threads_option
@click.option("--max-iterations", type=click.IntRange(1), default=10_000, show_default=True, metavar="N")
@click.option("--seconds", type=Number(0, 1e9, "s"), metavar="S", help="Stop each solve after this long.")
@click.option("--memory", type=Number(0, 1e9, "mb"), metavar="MB", help="Refuse more.  [default: 3/4 of the machine's]")
@click.option("--at", default="", metavar="STEPS", help='Show the decision after, say, "check, bet 66, call, 7h".')
@click.option("--hands", is_flag=True, help="Also give the strategy and EV of each hand.")
@click.option("--estimate", is_flag=True, help="Only give the size of the tree.")
@click.option("--save", type=_FILE, metavar="FILE", help="Keep the solve in this file, also if it is interrupted.")
@click.option(
    "--load", type=_FILE, metavar="FILE", help="Reopen a saved solve, and go on if it is short of the target."
)
@json_option
def command(source: str | None, as_json: bool, **options: Any) -> None:
    """Solve a flop, turn or river, given by options or as one JSON object a line.

    The target is the exploitability: what a perfect opponent would gain, as a percentage of the pot. The options that
    describe a tree also hold for each line of a file that does not say otherwise. With three or more ranges one
    round of betting is solved, and the target is the most that any one player could gain.

    \b
    Examples:
      poker-live solve --board Ks8d3c5h --oop "22+,A2s+,KJo+" --ip 25% --bet 33% --bet 75% --hands
      poker-live solve --board Ks8d3c5h2h --range 30% --range 20% --range 12% --stacks "400 90 400"
      poker-live solve trees.jsonl --target 0.1 --json
      poker-live solve --load flop.solve --at "check, bet 66" --hands
    """
    given = _tree(options)
    spot = [
        name in given for name in (("board", "ranges") if "ranges" in given else ("board", "oop_range", "ip_range"))
    ]
    memory = 0.75 * installed_memory_mb() if options["memory"] is None else options["memory"]
    how = {"at": options["at"], "threads": options["threads"], "memory_mb": math.inf if options["estimate"] else memory}
    if options["save"]:
        if options["estimate"]:
            raise SolverError("--estimate solves nothing, so there is nothing to save")
        check_room_for_solve(options["save"])
    answered = 0

    def answer(question: Question) -> None:
        nonlocal answered
        if answered and options["save"]:
            raise SolverError("--save keeps one tree, and has kept the first")
        solve = Solve.of(question, **how)
        if options["save"] and not isinstance(solve, HeadsUpSolve):
            raise SolverError("--save keeps heads-up solves only")
        _answer(solve, question.get("id"), as_json, options)
        answered += 1

    if options["load"]:
        if source or given:
            raise SolverError("a saved solve has its own tree: give --load without a file of trees or options for one")
        solve = HeadsUpSolve.load(options["load"], **how)
        _answer(solve, solve.solver.notes.get("id"), as_json, options)
    elif source is None and all(spot):
        answer(_USUAL | given)
    elif not any(spot) and (source or not sys.stdin.isatty()):
        if source and source != "-" and Path(source).is_file() and is_solve(Path(source)):
            raise SolverError(f"{source} is a saved solve: open it with --load")
        answer_each(source or "-", lambda line: answer(given | line), as_json=as_json)
    else:
        raise SolverError("give either a file of trees, or --board with --oop and --ip or with a --range for each")


def _tree(options: dict[str, Any]) -> Question:
    """The keys of a written tree that the options give."""
    parts = {"rake": ("rate", "cap"), "sample": ("turns", "rivers")}
    keys = "board", "oop_range", "ip_range", "pot", "stack", "payouts", "bounty", "players_left", "average_stack"
    tree = {key: options[key] for key in keys if options[key] is not None}
    if options["stacks"]:
        stacks = [
            read_number(each, "a stack", 0, MAX_CHIPS)
            for each in re.split(r"[,;/]? +|[;/]|,(?!\d{3}\b)", options["stacks"].strip())
        ]
        tree = {"stacks": stacks, "stack": min(stacks[:2])} | tree
    tree |= {key: dict(zip(names, options[key], strict=True)) for key, names in parts.items() if options[key]}
    tree |= {"bets": {street: list(options["bets"]) for street in STREETS}} if options["bets"] else {}
    tree |= {"ranges": list(options["ranges"])} if options["ranges"] else {}
    tree |= {"raise_to": list(options["raise_to"])} if options["raise_to"] else {}
    return tree | ({"all_in": True} if options["all_in"] else {})


def _answer(solve: Solve, name: object, as_json: bool, options: dict[str, Any]) -> None:
    seconds = math.inf if options["seconds"] is None else options["seconds"]
    row: Question = {"id": name, **solve.size}
    if not options["estimate"]:
        try:
            with terminal_job() if row["memory_mb"] > _SLOW_MB else nullcontext(Job()) as job:
                row |= solve.run(job, options["target"], options["max_iterations"], seconds) | solve.decision()
        finally:
            if options["save"] and isinstance(solve, HeadsUpSolve) and solve.solver.iterations:
                solve.solver.save(options["save"])
        if (gap := row["exploitability_pct_pot"]) > options["target"]:
            warn(f"Stopped after {row['iterations']:,} iterations at {gap:.3g}% of the pot, short of the target.")
    hands = options["hands"] and "moves" in row
    if as_json:
        emit(row | ({"hands": solve.by_combination()} if hands else {}))
    else:
        _show(row, solve, hands)


def _show(row: Question, solve: Solve, hands: bool) -> None:
    screen, problem = console(), solve.problem
    name = "" if row["id"] is None else f"{printable(str(row['id']))}: "
    table = f"{cards_text(problem.board)}, pot {problem.amount(problem.spec.pot)}"
    size = "{betting_nodes:,} decisions in {memory_mb:,.1f} MB.".format_map(row)
    stacks = [problem.amount(round(stack)) for stack in problem.spec.stacks or [problem.spec.stack]]
    stack = f"stacks {', '.join(stacks)}" if len(set(stacks)) > 1 else f"stack {stacks[0]}"
    screen.print(f"{name}{table}, {stack}. {size}", style="bold")
    if "iterations" not in row:
        return
    evs = row.get("evs") or (row["oop_ev"], row["ip_ev"])
    screen.print(f"EV: {', '.join(f'{who} {ev:z,.2f}' for who, ev in zip(problem.names, evs, strict=True))}.")
    if "evs" in row and len(problem.board) < 5:
        screen.print("Only this street is solved: the betting on those to come is a fitted model.")
    screen.print(
        "Exploitable for {exploitability_pct_pot:.2g}% of the pot after {iterations:,} iterations "
        "and {cpu_seconds:.2f} s of CPU.".format_map(row)
    )
    if "pool" in row:
        shares = (100 * row[f"{player}_ev_money"] / row["pool"] for player in ("oop", "ip"))
        screen.print("Above giving up, in the prize pool: OOP {:.3g}%, IP {:.3g}%.".format(*shares))
    if "moves" not in row:
        screen.print(f"Nobody chooses there: it is a {solve.position.kind.value}.\n")
    elif not any(row["frequencies"]):
        screen.print("The solution never gets there.\n")
    else:
        mix = ", ".join(f"{move} {p:.0%}" for move, p in zip(row["moves"], row["frequencies"], strict=True))
        screen.print(f"{row['player']}, with {problem.amount(solve.position.pot)} in the pot: {mix}.\n")
        if hands:
            screen.print(_by_class(row["moves"], solve), "")


def _by_class(moves: list[str], solve: Solve) -> Table:
    table = table_of("Hand", "Combos", *moves)
    table.caption = "How often each move is made, and its EV."
    digits = 1 if solve.problem.chips == 1 else 2
    for name, combos, chances, evs in solve.by_class():
        cells = (f"{chance:.0%} {ev:z7,.{digits}f}" for chance, ev in zip(chances, evs, strict=True))
        table.add_row(name, f"{combos:.1f}", *cells)
    return table
