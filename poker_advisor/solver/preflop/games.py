"""The games for which tables are shipped."""

from dataclasses import dataclass

DEPTHS = (5, 8, 12, 16, 22, 30, 45, 70, 100, 200)
RAKED_DEPTHS = DEPTHS[-5:]
OPENS = (2.0, 2.5, 3.0)  # The first raise of a pot that nobody has entered, in big blinds.
RING = 10  # Its later seats are the games of three to nine players.
ANTE = 1.0  # All the antes together, in big blinds.
RAKE_RATE = 0.05
LOW_CAP, HIGH_CAP = 0.6, 3.0  # In big blinds: $3 at blinds of $2.50/$5, and at $0.50/$1.


@dataclass(frozen=True, slots=True)
class SolvedGame:
    players: int
    depth: int
    open_to: float
    antes: bool = False
    rake_cap: float = 0.0

    @property
    def name(self) -> str:
        return (
            f"{self.players}-seats-{self.depth}bb-open{self.open_to:g}"
            + "-ante" * self.antes
            + f"-cap{self.rake_cap:g}" * bool(self.rake_cap)
        )


SOLVED_GAMES = tuple(
    SolvedGame(players, depth, open_to, antes, cap)
    for players in (2, RING)
    for depth in DEPTHS
    for open_to in OPENS
    for antes, cap in ((False, 0.0), (True, 0.0), (False, LOW_CAP), (False, HIGH_CAP))
    if depth in RAKED_DEPTHS or not cap
)
