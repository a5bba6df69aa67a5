"""What a player would gain with other sizes than those of `solver/preflop/sizing.py`: `python -m tools.preflop.sizes`.

One raise at a time is scaled, and the whole game is solved again.
"""

import click

from poker_advisor.solver.preflop.games import OPENS, SolvedGame
from poker_advisor.solver.preflop.tables import key_of
from tools.preflop.full_game import full_solver

_SCALES = 0.8, 0.9, 1.1, 1.25
_ITERATIONS = 300
_RAISES = {  # The players, and the decision's key in the tables.
    "big blind over a limp": (3, "1c0"),
    "3-bet, button against cutoff": (4, "3r2"),
    "3-bet, big blind against small": (3, "1r0"),
    "3-bet, small blind against button": (3, "2r1"),
    "3-bet, big blind against button": (3, "2r0"),
    "4-bet, button against big blind": (3, "2r0r2"),
    "4-bet, small blind against big": (3, "1r0r1"),
    "heads-up, over a limp": (2, "1c0"),
    "heads-up, 3-bet": (2, "1r0"),
}


def won(game: SolvedGame, key: str, scale: float) -> float:
    """By the player of that decision, in bb/100."""
    solver = full_solver(game, lambda state: scale if key_of(state) == key else 1.0)
    solver.run(_ITERATIONS)
    return 100 * solver.evs()[game.players - 1 - int(key[-1])]


@click.command()
@click.option("--depth", "depths", multiple=True, default=(30, 60, 100), show_default=True)
def main(depths: tuple[int, ...]) -> None:
    click.echo(f"The gain in bb/100 at {_SCALES} times the size, against opens to {OPENS}")
    for name, (players, key) in _RAISES.items():
        for depth in depths:
            games = [SolvedGame(players, depth, open_to) for open_to in OPENS]
            usual = [won(game, key, 1.0) for game in games]
            gains = ([won(game, key, scale) - ev for scale in _SCALES] for game, ev in zip(games, usual, strict=True))
            click.echo(f"{name:34}{depth:4} bb  " + "  |  ".join(" ".join(map("{:+.2f}".format, g)) for g in gains))


if __name__ == "__main__":
    main()
