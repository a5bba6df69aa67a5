"""`python -m tools.later_streets turn flop preflop` works back from the river, whose solve needs no model."""

import click

from poker_advisor.game.spot import Street
from poker_advisor.workers import cores, worker_pool
from tools.later_streets import postflop, preflop

_BATCH = 500  # Samples with one seed.


@click.command()
@click.argument("streets", nargs=-1, required=True, type=click.Choice(["turn", "flop", "preflop"]))
@click.option("--samples", "count", default=6000, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(streets: tuple[str, ...], count: int, seed: int) -> None:
    for street in (Street[name.upper()] for name in streets):
        part, starts = postflop if street else preflop, range(0, count, _BATCH)
        with worker_pool(cores(), "nothing more was fitted") as pool:  # New ones, which read the last street's fit.
            jobs = [pool.submit(part.examples, street, min(_BATCH, count - at), [seed, at]) for at in starts]
            part.fit(street, [example for job in jobs for example in job.result()])


if __name__ == "__main__":
    main()
