"""The betting of a spot: its rounds, and the sizes that commit a stack."""

from dataclasses import dataclass

from poker_advisor.game.amount import Chips
from poker_advisor.game.cards import Cards
from poker_advisor.game.format import GameType
from poker_advisor.game.positions import postflop_order
from poker_advisor.game.spot import Action, Move, Spot, Street
from poker_advisor.game.tokens import Kind

# A size that leaves at most this share of the called pot behind is played as all-in. The rest would be called with
# 19% equity, so nobody could fold to it.
ALL_IN_THRESHOLD = 0.3
LIMPS_UP_TO = 40  # Big blinds. Deeper, sound play limps first in only from the small blind.


@dataclass(frozen=True, slots=True)
class Round:
    """One street's betting: the table as it began, and the moves made."""

    board: Cards
    players: tuple[int, ...]  # Those who began it, in the order of acting.
    pot: Chips  # Without this street's blinds and bets.
    stacks: tuple[Chips, ...]  # By player index, with this street's blinds and bets.
    bettors: tuple[tuple[Street, int], ...]  # Who made each bet and raise of the earlier streets.
    big_blind: Chips
    moves: tuple[Move, ...]
    game_type: GameType | None = None
    stakes: float | None = None  # As in `Format`.
    prizes: int = 0  # How many places are known to be paid.
    saw_loose_limp: bool = False  # After the flop: see `_saw_loose_limp`.

    @property
    def street(self) -> Street:
        return Street.of(self.board)

    @property
    def is_heads_up(self) -> bool:
        """Whether two players began it, and both with chips."""
        return len(self.players) == 2 and self.shortest_stack > 0

    @property
    def shortest_stack(self) -> Chips:
        return min(self.stacks[player] for player in self.players)

    @property
    def aggressor(self) -> int | None:
        """Who made the last bet or raise of the street before."""
        return self.bettors[-1][1] if self.bettors and self.bettors[-1][0] == self.street - 1 else None


def rounds(spot: Spot) -> list[Round]:
    """By street. They are worked out backwards, so the present is right even where the past was estimated."""
    stacks = [player.stack + player.bet for player in spot.players]
    live = {index for index, player in enumerate(spot.players) if not player.folded}
    pot, found = spot.pot.likely - sum(player.bet for player in spot.players), []
    game, limped = (spot.format.type, spot.format.stakes, len(spot.format.payouts)), _saw_loose_limp(spot)
    for street in map(Street, range(spot.street, -1, -1)):
        moves = spot.street_moves(street)
        live |= {move.player for move in moves if move.kind is Kind.FOLD}
        if street < spot.street:
            for player, bet in {move.player: move.to for move in moves}.items():
                stacks[player] += bet
                pot -= bet
        bettors = tuple((move.street, move.player) for move in spot.raises if move.street < street)
        order = postflop_order(len(spot.players)) if street else range(len(spot.players))
        players = tuple(player for player in order if player in live)
        moves = tuple(move for move in moves if move.player in live)
        board, least = (spot.board[: street + 2], spot.big_blind) if street else ((), 0)
        table = board, players, max(pot, least), tuple(stacks), bettors, spot.big_blind
        found.append(Round(*table, moves, *game, saw_loose_limp=bool(street) and limped))
    return found[::-1]


def _saw_loose_limp(spot: Spot) -> bool:
    """Whether an opponent came in first with a call, from outside the blinds and too deep for that to be sound."""
    first = next((move for move in spot.street_moves(Street.PREFLOP) if move.kind is not Kind.FOLD), None)
    if first is None or first.kind is not Kind.CALL or first.player == spot.hero or first.added < first.to:
        return False
    deepest = sorted(player.starting_stack for player in spot.players)[-2]
    return spot.bb(min(spot.players[first.player].starting_stack, deepest)) > LIMPS_UP_TO


def sized(spot: Spot, total: float) -> Action:
    """A bet or raise to about this street total, or all that can be called if it would commit the stack."""
    everything = spot.me.bet + spot.effective_stack
    called_pot = spot.winnable_pot + spot.to_call + 2 * (total - spot.level)
    if spot.min_raise_to is None or everything - total > ALL_IN_THRESHOLD * called_pot:
        return spot.raise_to(total)
    return Action(spot.raise_to(total).kind, min(max(everything, spot.min_raise_to), spot.max_raise_to or everything))


def pot_share(spot: Spot, fraction: float) -> Action:
    """`sized`, for a bet of this share of the pot or a raise by this share of the pot after calling."""
    return sized(spot, spot.level + fraction * (spot.winnable_pot + spot.to_call))
