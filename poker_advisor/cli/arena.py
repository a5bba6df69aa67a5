"""`arena`: play one strategy against another and say who wins, and how surely."""

from contextlib import nullcontext
from typing import Any

import click

from poker_advisor.app.structures import named_prizes
from poker_advisor.cli.options import (
    BIG_BLINDS,
    budget_option,
    json_option,
    level_hands_option,
    payouts_option,
    rake_option,
)
from poker_advisor.cli.output import console, emit, progress
from poker_advisor.game.figures import rounded, signed
from poker_advisor.game.prizes import prize_figures
from poker_advisor.workers import cores, worker_pool

MAX_HANDS = 100_000_000


@click.command()
@click.argument("player", metavar="A")
@click.argument("opponent", metavar="B")
@click.option("--seats", default=2, show_default=True, help="2 to 9: A takes one, and B all the others.")
@click.option(
    "--hands",
    default=2000,
    type=click.IntRange(1, MAX_HANDS),
    show_default=True,
    metavar="N",
    help="Rounded up to whole deals.",
)
@click.option("--seed", default=0, show_default=True, help="The same seed deals the same cards.")
@budget_option(0.1)
@click.option(
    "--effort",
    type=click.IntRange(0, 3),
    metavar="N",
    help="For best: fixed work from 0 to 3 in place of the budget, which makes a match repeatable.",
)
@click.option(
    "--stack",
    "stack_bb",
    type=BIG_BLINDS,
    metavar="BB",
    help="Everyone's stack in every hand, or as a sit-and-go begins.  [default: 100, or 30]",
)
@rake_option
@click.option("--exploit", is_flag=True, help="Let A profile the others from the hands so far, and lean on that.")
@click.option("--workers", type=click.IntRange(1, 61), metavar="N", help="Processes.  [default: one a core]")
@click.option("--worst", default=0, type=click.IntRange(0, 20), metavar="N", help="List the N deals that cost A most.")
@click.option("--sit-and-gos", "games", type=click.IntRange(1, MAX_HANDS), metavar="N", help="Play so many, not hands.")
@payouts_option
@level_hands_option
@json_option
def command(hands: int, workers: int | None, worst: int, as_json: bool, **terms: Any) -> None:
    """Play A against B, and print what A wins in big blinds per 100 hands.

    Each is a strategy (best, rules, expert, ehs) or a bot (population, tag, lag, station, maniac, nit).
    A may also be lbr, a local best response that probes B for leaks.
    In sit-and-gos it prints A's return on the buy-in, and chips is best with no regard for the prizes.

    \b
    Examples:
      poker-live arena rules station --seats 6 --hands 6000
      poker-live arena best rules --budget 0.2 --worst 5
      poker-live arena best station --exploit
      poker-live arena best population --seats 6 --rake 5 3 --effort 0
      poker-live arena lbr expert
      poker-live arena best chips --sit-and-gos 200 --seats 4 --payouts 50,30,20 --effort 0
    """
    from poker_advisor.practice.arena import run_match
    from poker_advisor.practice.match import Match
    from poker_advisor.practice.sit_and_go import SitAndGo
    from poker_advisor.practice.sit_and_go_match import run_sit_and_gos

    games, payouts, level_hands, stack_bb = map(terms.pop, ("games", "payouts", "level_hands", "stack_bb"))
    match = Match(**terms, stack_bb=100 if stack_bb is None else stack_bb)
    if (payouts or level_hands) and not games:
        raise click.UsageError("--payouts and --level-hands go with --sit-and-gos N")
    game = SitAndGo.of(match.seats, named_prizes(payouts), stack_bb, level_hands) if games else None
    player, opponent, seats = match.player, match.opponent, match.seats
    workers = min(workers or cores(), 1 + (games or hands) // seats)
    processes = worker_pool(workers, "play the match again") if workers > 1 else nullcontext()
    with processes as pool, progress(f"{player} v {opponent}", games or hands) as show:
        result = run_sit_and_gos(match, game, games, pool, show) if game else run_match(match, hands, pool, show)
    rate, ci95, costliest = result.rate, result.ci95, result.costliest[:worst]
    if as_json:
        row: dict[str, object] = {"roi" if game else "bb_per_100": round(rate, 2) + 0.0, "ci95": rounded(ci95, 2)}
        row |= {"games": result.played, "payouts": game.prizes.payouts} if game else {"hands": result.played}
        row |= {"a": player, "b": opponent, "seats": seats, "seed": match.seed}
        emit(row | ({"worst": [{"bb": round(bb, 1), "hand": story} for bb, story in costliest]} if worst else {}))
        return
    screen, won = console(), signed(rate, 1) + ("" if ci95 is None else f" ± {ci95:.1f} (95%)")
    played = f"{result.played:,} hands: {won} bb/100"
    if game:
        played = f"{prize_figures(game.prizes)}, {result.played:,} sit-and-gos: {won} % of the buy-in"
    screen.print(f"{player} against {opponent}, {seats} seats, {played}")
    unclear = ci95 is None or abs(rate) <= ci95 + 1e-9
    screen.print("That does not tell them apart." if unclear else f"{player if rate > 0 else opponent} wins.")
    for bb, story in costliest:
        screen.print(f"{bb:+7.1f} bb  {story}", soft_wrap=True)
