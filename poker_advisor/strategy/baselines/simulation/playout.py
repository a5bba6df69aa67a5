"""Each action is played out against the opponents' models, over the same sample of deals.

All the deals of all the actions advance together, one seat's decision at a time. Arrays are [seat, deal].
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from poker_advisor.game.betting import ALL_IN_THRESHOLD, Round
from poker_advisor.game.spot import FOLD, Action, Spot, Street
from poker_advisor.opponents.nodes import FIRST_SIZE, FOLDS, node_at
from poker_advisor.opponents.profile import Profile
from poker_advisor.strategy.baselines.simulation import heuristics
from poker_advisor.strategy.baselines.simulation.deals import Deals, Floats, Indexes

_MOST_BETS = 3  # On a street, after the hero's move.
_MOST_WAYS = 12  # Of the betting before one seat's turn, for each of which the network is asked.
_RAISED_ON = 0.7  # The share of the field that is still worth comparing with after a raise.


class Playout:
    """`results[action, deal]` is what the hero wins from here on."""

    def __init__(
        self,
        spot: Spot,
        street: Round,
        ranges: Mapping[int, Floats],
        profiles: Sequence[Profile],
        actions: Sequence[Action],
        count: int,
        seed: int,
    ) -> None:
        self._spot, self._street = spot, street
        self._players = players = [player for player in street.players if player in (spot.hero, *spot.opponents)]
        self._hero, self._profiles = players.index(spot.hero), [profiles[player] for player in players]
        rng = np.random.default_rng(seed)
        self._deals = deals = Deals(spot.known_hole, spot.board, [ranges[p] for p in players], self._hero, count, rng)
        self._luck = rng.random((len(Street), _MOST_BETS + 2, len(players), deals.count), np.float32)
        self._deal = np.tile(np.arange(deals.count), len(actions))

        self._seat_players()
        self._open(actions)
        self._play_street(spot.street, self._hero + 1)
        for later_street in range(spot.street + 1, len(Street)):
            self._next_street()
            self._play_street(Street(later_street), 0)
        self.results = self._winnings().reshape(len(actions), -1)

    def _seat_players(self) -> None:
        """The betting as it stands, once for each deal of each action."""
        spot, street, players, rows = self._spot, self._street, self._players, len(self._deal)

        def each(values: Sequence[float]) -> Floats:
            return np.repeat(np.array(values, np.float64)[:, None], rows, axis=1)

        def seat_of(player: int | None) -> Indexes:
            return np.full(rows, players.index(player) if player in players else -1)

        bets = [player.bet for player in spot.players]
        self._bet = each([bets[player] for player in players])
        self._behind = each([street.stacks[player] - bets[player] for player in players])
        self._alive = np.ones(self._bet.shape, np.bool_)
        self._pot, self._level = each([spot.pot.likely, max(bets[player] for player in players)])
        self._field = np.ones(rows)  # The share of the field that the betting has left in play.
        self._bets = np.zeros(rows, np.intp)
        self._aggressor = seat_of(street.aggressor)
        self._bettor = seat_of(next((move.player for move in reversed(street.moves) if move.kind.aggressive), None))
        later = np.arange(len(players))[:, None] > self._hero
        self._waiting = (self._bet < self._level) | (later & (self._level == 0))

    def _open(self, actions: Sequence[Action]) -> None:
        count = self._deals.count
        for place, action in enumerate(actions):
            rows = np.arange(place * count, (place + 1) * count)
            if action == FOLD:
                self._alive[self._hero, rows] = False
            else:
                self._put_in(self._hero, rows, np.full(count, float(action.to or self._spot.level)))
        self._waiting[self._hero] = False

    def _next_street(self) -> None:
        paid = self._level / (self._pot - self._level * (self._alive.sum(axis=0) - 1)).clip(1)
        self._field *= 1 - 0.9 * np.minimum(paid, 0.6)
        self._aggressor = self._bettor.copy()
        self._bettor[:], self._bets[:], self._bet[:], self._level[:] = -1, 0, 0, 0
        able = self._alive & (self._behind > 0)
        self._waiting = able & (able.sum(axis=0) > 1)

    def _play_street(self, street: Street, first: int) -> None:
        seats = len(self._players)
        for turn in range(first, first + seats * (_MOST_BETS + 2)):
            self._waiting &= self._alive & self._alive[self._hero] & (self._behind > 0)
            if not self._waiting.any():
                return
            rows = np.flatnonzero(self._waiting[seat := turn % seats])
            if len(rows):
                self._act(seat, rows, street, self._luck[street, (turn - first) // seats, seat])

    def _act(self, seat: int, rows: Indexes, street: Street, luck: NDArray[np.float32]) -> None:
        level, pot, bet, behind = self._level[rows], self._pot[rows], self._bet[seat, rows], self._behind[seat, rows]
        modelled = self._by_model(seat, rows) if seat != self._hero and street == self._spot.street else None
        fold, attack = modelled or self._by_habit(seat, rows, street)
        # The hero takes the likelier course every time: no bluffs, which gain about nothing, and no hero calls.
        number = 0.5 if seat == self._hero else luck[self._deal[rows]]
        attacks = (1 - number < attack) & (self._bets[rows] < _MOST_BETS)
        folds = (number < fold) & ~attacks
        to = level + attacks * heuristics.USUAL_SIZE * (pot + level - bet)
        to = np.where(
            attacks & (bet + behind - to <= ALL_IN_THRESHOLD * (pot + 2 * to - level - bet)), bet + behind, to
        )
        self._waiting[seat, rows] = False
        self._alive[seat, rows[folds]] = False
        self._put_in(seat, rows[~folds], to[~folds])

    def _by_model(self, seat: int, rows: Indexes) -> tuple[Floats, Floats] | None:
        """The chances of folding and of raising by the player's network, unless the deals stand in too many ways."""
        who_is_in = 0.5 ** np.arange(1, len(self._players) + 1) @ self._alive[:, rows]
        ways = self._pot[rows] + 1j * (self._level[rows] + who_is_in)  # Three figures as one key.
        _, firsts, way = np.unique(ways, return_index=True, return_inverse=True)
        if len(firsts) > _MOST_WAYS:
            return None
        policies, earlier = [], sum(move.kind.aggressive for move in self._street.moves)
        for row in rows[firsts]:
            live = [player for player, alive in zip(self._players, self._alive[:, row], strict=True) if alive]
            chips = self._pot.item(row), self._bet.item(seat, row), self._level.item(row)
            node = node_at(self._street, self._players[seat], live, *chips, earlier + self._bets.item(row))
            callers = int((self._bet[:, row] == self._level[row]).sum()) - 1 if node.raises else 0
            policies.append(self._profiles[seat].policy(node._replace(callers=max(0, callers))))
        chances = np.array(policies)[way, :FIRST_SIZE, self._deals.hands[seat, self._deal[rows]]].astype(np.float64)
        return chances[:, FOLDS], 1 - chances.sum(axis=1)

    def _by_habit(self, seat: int, rows: Indexes, street: Street) -> tuple[Floats, Floats]:
        deal, aggressor = self._deal[rows], self._aggressor[rows]
        draws = self._deals.draws[seat, deal] * (street < Street.RIVER)
        hands = heuristics.Hands(self._deals.weakness[street][seat, deal] / self._field[rows], draws)
        rivals = np.maximum(1.0, self._alive[:, rows].sum(axis=0) - 1)
        owed = self._level[rows] - self._bet[seat, rows]
        price = np.minimum(owed, self._behind[seat, rows])
        fold, attack = heuristics.answering(hands, rivals, price / np.maximum(self._pot[rows] - owed + price, 1))
        keen = heuristics.INTO_AGGRESSOR * (aggressor > seat) + heuristics.AS_AGGRESSOR * (aggressor == seat)
        return fold * (price > 0), np.where(price > 0, attack, heuristics.betting(hands, rivals, keen))

    def _put_in(self, seat: int, rows: Indexes, to: Floats) -> None:
        added = np.clip(to - self._bet[seat, rows], 0, self._behind[seat, rows])
        self._behind[seat, rows] -= added
        self._bet[seat, rows] += added
        self._pot[rows] += added
        raised = rows[self._bet[seat, rows] > self._level[rows]]
        self._field[raised] *= np.where(self._level[raised] > 0, _RAISED_ON, 1)
        self._level[raised], self._bettor[raised] = self._bet[seat, raised], seat
        self._bets[raised] += 1
        self._waiting[:, raised] = (np.arange(len(self._players)) != seat)[:, None]

    def _winnings(self) -> Floats:
        """Side pots go by what each has put in. Those with chips began this street level, whatever the record."""
        spot, hero, stacks = self._spot, self._hero, self._street.stacks
        before = [player.invested - player.bet for player in spot.players]
        before = [before[spot.hero] if stacks[p] and p in self._players else before[p] for p in range(len(before))]
        bets = [player.bet for player in spot.players]
        gone = np.array([before[p] + bets[p] for p in range(len(before)) if p not in self._players])[:, None]
        paid = np.array([before[p] + stacks[p] for p in self._players])[:, None] - self._behind
        values = self._deals.values[:, self._deal] * self._alive
        chips, floor = np.full(len(self._deal), float(spot.pot.likely - sum(before) - sum(bets))), np.zeros(1)
        won, returned = np.zeros((2, len(self._deal)))
        for cap in np.sort(np.minimum(np.where(self._alive, paid, np.inf), paid[hero]), axis=0):
            chips += (paid.clip(floor, cap) - floor).sum(axis=0) + (gone.clip(floor, cap) - floor).sum(axis=0)
            contest = values * (paid >= cap)
            best = contest == contest.max(axis=0)
            won += chips * best[hero] / best.sum(axis=0)
            chips[:], floor = 0, cap
        if spot.format.rake:
            returned = np.maximum(0, paid[hero] - np.delete(paid, hero, axis=0).max(axis=0))
            total = np.maximum(1, self._pot - returned)
            won -= np.maximum(0, won - returned) / total * np.vectorize(spot.format.rake.of)(total)
        results: Floats = won * self._alive[hero] - (stacks[spot.hero] - spot.me.bet - self._behind[hero])
        return results
