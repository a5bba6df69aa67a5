"""How soon and how well `best` solves real spots. SPOTS is a file of spots, one JSON object a line, as for `advise`.

python benchmarks/advice.py latency SPOTS    each kind of spot from an empty cache, and the peak memory
python benchmarks/advice.py error SPOTS      how far each effort's EVs and advice are from those of a far larger solve
python benchmarks/advice.py blur HANDS       how well the ranges after a flop predict the cards, which HANDS must show
"""

import json
import resource
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice
from pathlib import Path

import click
import numpy as np

from poker_advisor.game.cards import COMBOS, Cards, Hole, combo_index
from poker_advisor.game.hand import Hand
from poker_advisor.game.notation import read_spot
from poker_advisor.game.spot import Spot, Street
from poker_advisor.game.tokens import BoardDealt, Kind
from poker_advisor.search import blur
from poker_advisor.search.context import Budget, Context
from poker_advisor.search.effort import EFFORTS, EVERY_HAND, Effort
from poker_advisor.search.resolver import Resolver
from poker_advisor.search.search import Result, Search
from poker_advisor.search.time_manager import TimeManager
from poker_advisor.session.pauses import short_pauses
from poker_advisor.sources.histories.reader import read_histories
from poker_advisor.sources.histories.record import HandRecord
from poker_advisor.strategy.best import BestStrategy

# The street, the players, the seconds, and the most that a perfect reply may gain in % of the pot.
TARGETS = (
    (Street.RIVER, 2, 0.2, 0.5),
    (Street.TURN, 2, 2.0, 1.0),
    (Street.RIVER, 3, 1.0, 0.5),
    (Street.FLOP, 4, 2.0, 1.0),
)
_MOST = EFFORTS[-1]
REFERENCE = Effort(
    replace(_MOST.preflop, iterations=300, decisions=200),
    (
        replace(_MOST.heads_up[0], buckets=300, iterations=80, turns=None, rivers=2),
        replace(_MOST.heads_up[1], buckets=EVERY_HAND, iterations=250),
        replace(_MOST.heads_up[2], iterations=2000),
    ),
    tuple(replace(size, buckets=169, iterations=300, decisions=200, runouts=None) for size in _MOST.crowded),
)
EQUILIBRIUM = Context(exploit=False)

spots_argument = click.argument("spots", type=click.Path(exists=True, dir_okay=False, path_type=Path))


@click.group(help=__doc__)
def main() -> None:
    BestStrategy().warm_up()


def spots_of(path: Path, street: Street, players: int) -> Iterator[Spot]:
    """Four players stands for four or more."""
    for line in path.read_text("utf-8").splitlines():
        spot = read_spot(json.loads(line))
        if spot.street is street and min(4, 1 + len(spot.opponents)) == players and spot.effective_stack:
            yield spot


def seconds_for(strategy: BestStrategy, spot: Spot, budget: float) -> float:
    start = time.monotonic()
    strategy.advise(spot, Context(Budget.starting_now(budget, time.monotonic), compare=True))
    return time.monotonic() - start


@main.command()
@spots_argument
@click.option("--count", default=40, show_default=True)
def latency(spots: Path, count: int) -> None:
    """The time includes solving the earlier streets for the ranges."""
    for street, players, seconds, target in TARGETS:
        times, gaps = [], []
        for spot in islice(spots_of(spots, street, players), count):
            start, resolver = time.monotonic(), Resolver()
            timer = TimeManager(Budget.starting_now(seconds, time.monotonic))
            solved = Search(spot, EQUILIBRIUM, lambda resolver=resolver: resolver, timer).decide()
            times.append(time.monotonic() - start)
            gaps.append(resolver.cache.latest.exploitability() if solved else np.inf)
        met = np.sum((np.array(times) <= seconds) & (np.array(gaps) <= target))
        click.echo(
            f"{street.label}, {players} players: {met} of {len(times)} within {target}% of the pot and {seconds} s; "
            f"slowest {max(times):.2f} s; median gap {np.median(gaps):.2f}%, worst {max(gaps):.2f}%"
        )
    strategy, flops = BestStrategy(), list(islice(spots_of(spots, Street.FLOP, 2), 200))
    median, most = 1e3 * np.quantile([seconds_for(strategy, spot, 0) for spot in flops], (0.5, 0.95))
    click.echo(f"{len(flops)} flops with no budget: median {median:.1f} ms, 95% within {most:.1f} ms")
    flops = [*flops[:10], *islice(spots_of(spots, Street.FLOP, 4), 5)]
    with short_pauses(), ThreadPoolExecutor(1) as worker:
        deep, stall = worker.submit(lambda: [seconds_for(strategy, spot, 2) for spot in flops]), 0.0
        while not deep.done():  # As a window's thread would, which has to get the interpreter back after each sleep.
            start = time.monotonic()
            time.sleep(0.005)
            stall = max(stall, time.monotonic() - start - 0.005)
    click.echo(f"15 flops with 2 s: slowest {max(deep.result()):.2f} s; another thread stalled {1e3 * stall:.0f} ms")
    click.echo(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


@main.command()
@spots_argument
@click.option("--count", default=16, show_default=True)
def error(spots: Path, count: int) -> None:
    """Over the hero's whole range, in % of the pot. Each effort solves the earlier streets too, for its ranges.

    The error is that of each action's EV less the most passive one's, the likelier actions counting for more.
    """
    for players, street in ((players, street) for players in (2, 3) for street in Street if street or players > 2):
        errors, losses = [], []
        for spot in islice(_varied(spots_of(spots, street, players)), count):
            *results, reference = (solved_with(spot, effort) for effort in (*EFFORTS, REFERENCE))
            weights, pot = reference.ranges[spot.hero], spot.bb(spot.winnable_pot + spot.to_call) / 100
            if any(result.actions != reference.actions for result in results):
                continue
            true = np.nan_to_num(reference.evs_bb)
            gaps = [np.nan_to_num(result.evs_bb) - true for result in results]
            gaps = [(gap - gap[0])[1:] ** 2 * (reference.mix[1:] + 0.1) for gap in gaps]
            shares = (reference.mix[1:] + 0.1).sum(axis=0) @ weights
            errors.append([gap.sum(axis=0) @ weights / shares / pot**2 for gap in gaps])
            losses.append([np.average(true.max(0) - (true * r.mix).sum(0), weights=weights) / pot for r in results])
        click.echo(
            f"{street.label}, {players} players, {len(errors)} spots: "
            f"error {np.sqrt(np.mean(errors, axis=0)).round(1)}, median {np.sqrt(np.median(errors, axis=0)).round(1)}, "
            f"loss {np.mean(losses, axis=0).round(2)}"
        )


def _varied(spots: Iterator[Spot]) -> Iterator[Spot]:
    """One for each flop. Before it, those with a limp or a call, which the tables leave to the solver."""
    solved = (each for each in spots if each.board or any(move.kind is Kind.CALL for move in each.moves))
    return iter({each.board[:3] or each.moves: each for each in solved}.values())


def solved_with(spot: Spot, effort: Effort) -> Result:
    resolver = Resolver()
    result = Search(spot, EQUILIBRIUM, lambda: resolver, TimeManager(None, (effort,))).decide()
    assert result
    return result


@main.command("blur")
@click.argument("hands", type=click.Path(exists=True, path_type=Path))
@click.option("--count", default=500, show_default=True)
@click.option("--skip", default=0, help="Pots to pass over, such as those that chose the share.")
@click.option("--preflop", is_flag=True, help="The moves before the flop instead.")
def blurs(hands: Path, count: int, skip: int, preflop: bool) -> None:
    """What the flop's moves tell of a player's real cards, in nats. Below 0, reading them is worse than not to."""
    strategy, gains = BestStrategy(1), []
    name, shares = ("PREFLOP_BLUR", np.linspace(0, 0.6, 5)) if preflop else ("BLUR", np.linspace(0, 1, 6))

    def chance(hand: Hand, seat: int, hole: Hole, board: Cards) -> float:
        spot = hand.spot(seat)
        held = strategy.ranges(spot, EQUILIBRIUM)[spot.opponents[0]].without(board)
        return float(held.weights[combo_index(hole)] / held.combos)

    for before, after in islice(_heads_up_flops(hands), skip, skip + count):
        for seat, rival in (after.live, after.live[::-1]):
            hole, chances = after.seats[rival].hole, []
            unread = 1 / len(COMBOS) if preflop else chance(before, seat, hole, after.board)
            for share in shares:
                setattr(blur, name, share)
                chances.append(chance(before, seat, hole, ()) if preflop else chance(after, seat, hole, after.board))
            gains.append(np.log(np.divide(chances, unread)))
    for share, gain in zip(shares, np.transpose(gains), strict=True):
        click.echo(f"blur {share:.2f}: {gain.mean():+.3f} ± {2 * gain.std() / len(gain) ** 0.5:.3f}")


def _heads_up_flops(path: Path) -> Iterator[tuple[Hand, Hand]]:
    """Each hand just before its flop and just before its turn."""
    for record in read_histories([path]):
        tokens = record.tokens if isinstance(record, HandRecord) else ()
        deals = [place for place, token in enumerate(tokens) if isinstance(token, BoardDealt)]
        if len(deals) > 1 and len((before := Hand.replay(tokens[: deals[0]])).live) == 2:
            yield before, Hand.replay(tokens[: deals[1]])


if __name__ == "__main__":
    main()
