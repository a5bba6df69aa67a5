"""`python -m tools.later_streets turn flop preflop leaning` works back from the river, whose solve needs no model."""

import click

from poker_advisor.game.spot import Street
from poker_advisor.workers import cores, worker_pool
from tools.later_streets import leaning, postflop, preflop

_BATCH = 500  # Samples with one seed.
_FITS = {
    "turn": (Street.TURN, postflop),
    "flop": (Street.FLOP, postflop),
    "preflop": (Street.PREFLOP, preflop),
    "leaning": (Street.PREFLOP, leaning),
}


@click.command()
@click.argument("fits", nargs=-1, required=True, type=click.Choice([*_FITS]))
@click.option("--samples", "count", default=6000, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(fits: tuple[str, ...], count: int, seed: int) -> None:
    starts = range(0, count, _BATCH)
    for street, part in (_FITS[name] for name in fits):
        with worker_pool(cores(), "nothing more was fitted") as pool:  # New ones, which read the last street's fit.
            jobs = [pool.submit(part.examples, street, min(_BATCH, count - at), [seed, at]) for at in starts]
            part.fit(street, [example for job in jobs for example in job.result()])


if __name__ == "__main__":
    main()
