"""Fit the realisation network: `python -m tools.preflop.fit FOLDER`. Rebuild the tables afterwards.

The folder keeps each batch of solved flops, and the fit uses them all. So a run can be stopped and taken up again, and
one with another seed after a fit adds the ranges that the new network leads to.
"""

from itertools import combinations, islice
from pathlib import Path

import click
import numpy as np
import torch

from poker_advisor.atomic import replacing
from poker_advisor.game.cards import DECK, Cards, rank_of, suit_of
from poker_advisor.solver.postflop.runouts import GOLDEN
from poker_advisor.solver.preflop.realisation import NETWORK_FILE
from poker_advisor.workers import cores, worker_pool
from tools.preflop.flops import Solved, solve_flop
from tools.preflop.pots import pots, shaken
from tools.preflop.regression import Examples, error, examples_of, trained

_BATCH = 1000  # Flops with one seed.


def solve_batch(path: Path, seed: list[int]) -> None:
    """In even steps through all flops ordered by kind, so that each kind gets its share."""
    rng, flops = np.random.default_rng(seed), sorted(combinations(DECK, 3), key=_kind)
    pairs = list(islice((pot for pot in pots(rng) if len(pot.ranges) == 2), _BATCH))
    places = ((rng.random() + np.arange(_BATCH) * GOLDEN) % 1 * len(flops)).astype(int)
    solved = [
        solve_flop(flops[place], *pot, rng) for place, *pot in zip(places, *shaken(pairs, _BATCH, rng), strict=True)
    ]
    with replacing(path) as file:
        np.savez(file, *zip(*solved, strict=True))


def _kind(flop: Cards) -> tuple[int, ...]:
    return len({*map(suit_of, flop)}), len({*map(rank_of, flop)}), *map(rank_of, flop[::-1])


def read_batch(path: Path) -> list[Solved]:
    with np.load(path) as stored:
        return [Solved(*parts) for parts in zip(*stored.values(), strict=True)]


@torch.no_grad()
def _report(unseen: Examples, fits: list[tuple[torch.Tensor, torch.Tensor]]) -> None:
    (added, luck), (other, _) = fits
    before, after = (error(unseen.targets - luck - fit, unseen) for fit in (0, added))
    click.echo(f"On unseen flops, the error of a hand's share of the pot falls from {before:.3f} to {after:.3f}.")
    click.echo(f"Fits to two halves put its standard error at {error(added - other, unseen) / 2:.3f}.")


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--batches", default=15, show_default=True, help=f"Of {_BATCH:,} flops each.")
@click.option("--seed", default=1, show_default=True)
def main(folder: Path, batches: int, seed: int) -> None:
    paths = {folder / f"{seed}-{number}.npz": [seed, number] for number in range(batches)}
    with worker_pool(cores(), "the finished batches are kept") as pool:
        for job in [pool.submit(solve_batch, *each) for each in paths.items() if not each[0].exists()]:
            job.result()
    torch.set_num_threads(1)
    examples = examples_of([flop for path in sorted(folder.glob("*.npz")) for flop in read_batch(path)])
    halves = [Examples(*(part[start::2] for part in examples)) for start in (0, 1)]
    _report(halves[1], [trained(half)(halves[1]) for half in halves])
    np.savez(NETWORK_FILE, **trained(examples).network()._asdict())


if __name__ == "__main__":
    main()
