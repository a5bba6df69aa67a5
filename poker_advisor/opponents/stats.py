"""What each player did in a hand and had the chance to do, as counts that add up over hands."""

from collections.abc import Iterable, Sequence
from operator import add
from typing import NamedTuple

from poker_advisor.game.amount import Chips
from poker_advisor.game.hand import Hand, SeatState
from poker_advisor.game.positions import Position, positions
from poker_advisor.game.spot import Street
from poker_advisor.game.tokens import Kind, Token

_FOLD, _CHECK, _CALL, _PREFLOP, _FLOP = Kind.FOLD, Kind.CHECK, Kind.CALL, Street.PREFLOP, Street.FLOP
_STEALING = (Position.CO, Position.BTN, Position.SB)


class Rate(NamedTuple):
    times: int
    chances: int

    @property
    def share(self) -> float | None:
        return self.times / self.chances if self.chances else None


class Counts(NamedTuple):
    """`Counts()` is no hands, and `+` adds field by field. docs/statistics.md defines each."""

    hands: int = 0
    preflop_chances: int = 0  # Hands with a turn before the flop, so not a walk.
    vpip: int = 0
    pfr: int = 0
    three_bet: int = 0
    three_bet_chances: int = 0
    fold_to_three_bet: int = 0
    fold_to_three_bet_chances: int = 0
    steal: int = 0
    steal_chances: int = 0
    cbet: int = 0
    cbet_chances: int = 0
    fold_to_cbet: int = 0
    fold_to_cbet_chances: int = 0
    postflop_bets: int = 0  # Raises included.
    postflop_calls: int = 0
    postflop_folds: int = 0
    flops: int = 0
    showdowns: int = 0
    showdowns_won: int = 0
    net_bb: float = 0
    adjusted_bb: float = 0  # As `net_bb`, but an all-in with cards to come counts at its equity.

    def __add__(self, other: "Counts") -> "Counts":  # type: ignore[override]
        return Counts._make(map(add, self, other))

    @property
    def rates(self) -> dict[str, Rate]:
        """Every statistic that is a share, by its name in `stats --json`."""
        return {
            "vpip": Rate(self.vpip, self.preflop_chances),
            "pfr": Rate(self.pfr, self.preflop_chances),
            "three_bet": Rate(self.three_bet, self.three_bet_chances),
            "fold_to_three_bet": Rate(self.fold_to_three_bet, self.fold_to_three_bet_chances),
            "steal": Rate(self.steal, self.steal_chances),
            "cbet": Rate(self.cbet, self.cbet_chances),
            "fold_to_cbet": Rate(self.fold_to_cbet, self.fold_to_cbet_chances),
            "aggression": Rate(self.postflop_bets, self.postflop_bets + self.postflop_calls + self.postflop_folds),
            "wtsd": Rate(self.showdowns, self.flops),
            "wsd": Rate(self.showdowns_won, self.showdowns),
        }

    @property
    def aggression_factor(self) -> float | None:
        return self.postflop_bets / self.postflop_calls if self.postflop_calls else None

    @property
    def bb_per_100(self) -> float | None:
        return 100 * self.net_bb / self.hands if self.hands else None

    @property
    def adjusted_bb_per_100(self) -> float | None:
        return 100 * self.adjusted_bb / self.hands if self.hands else None


class Play(NamedTuple):
    """One player's part in one hand."""

    seat: int
    name: str | None
    position: Position
    counts: Counts


Tally = dict[str, float]  # The fields of `Counts`, in their order.
_NOTHING: Tally = dict(Counts(hands=1)._asdict())


def count_hand(tokens: Sequence[Token], net: Iterable[tuple[int, Chips]] | None = None) -> list[Play]:
    """A finished hand's plays, in preflop order. Give `net` where cash-outs make it differ from the tokens'."""
    return count_played(Hand.replay(tokens), net)


def count_played(hand: Hand, net: Iterable[tuple[int, Chips]] | None = None) -> list[Play]:
    """`count_hand` for a caller that has the hand's final state."""
    places, tallies = tally_played(hand, net)
    return [Play(seat, hand.seats[seat].name, places[seat], Counts._make(tallies[seat].values())) for seat in places]


def tally_played(hand: Hand, net: Iterable[tuple[int, Chips]] | None) -> tuple[dict[int, Position], dict[int, Tally]]:
    """Each seat's position and its counts, in preflop order and as plain values, for a caller with millions."""
    order = hand.preflop_order()
    places, tallies = {}, {}
    for seat, position in zip(order, positions(len(order)), strict=True):
        places[seat.number], tallies[seat.number] = position, _NOTHING.copy()
    aggressor = _count_preflop(hand, places, tallies)
    live = hand.live
    if hand.board:
        _count_postflop(hand, live, aggressor, tallies)
    _count_money(hand, live, hand.net() if net is None else dict(net), tallies)
    return places, tallies


def _count_preflop(hand: Hand, places: dict[int, Position], tallies: dict[int, Tally]) -> int | None:
    """Returns the last raiser."""
    raisers: list[int] = []
    entered = False
    able = set(places)  # Those who could still answer a raise.
    level = hand.big_blind
    for number, street, kind, to, _, _, _, all_in in hand.moves:
        if street is not _PREFLOP:
            break
        tally, raises = tallies[number], kind is not _FOLD and kind is not _CHECK and kind is not _CALL
        tally["preflop_chances"] = 1
        if not entered and places[number] in _STEALING:
            tally["steal_chances"], tally["steal"] = 1, int(raises)
        elif len(raisers) == 1 and (raises or (len(able) > 1 and _covers(hand.seats[number], level))):
            tally["three_bet_chances"], tally["three_bet"] = 1, int(raises)
        elif len(raisers) == 2 and raisers[0] == number:
            tally["fold_to_three_bet_chances"], tally["fold_to_three_bet"] = 1, int(kind is _FOLD)
        if raises or kind is _CALL:
            tally["vpip"], entered = 1, True
        if raises:
            tally["pfr"], level = 1, to
            raisers.append(number)
        if all_in or kind is _FOLD:
            able.discard(number)
    return raisers[-1] if raisers else None


def _covers(seat: SeatState, level: Chips) -> bool:
    """Whether the seat began with enough, after its ante, to raise a bet of this size."""
    return seat.stack + seat.invested + seat.dead - seat.ante > level


def _count_postflop(hand: Hand, live: Sequence[int], aggressor: int | None, tallies: dict[int, Tally]) -> None:
    for number in live:
        tallies[number]["flops"] = 1
    flop_bets, continued = 0, False
    for number, street, kind, _, _, _, _, _ in hand.moves:
        if street is _PREFLOP:
            continue
        tally, bets = tallies[number], kind is not _FOLD and kind is not _CHECK and kind is not _CALL
        tally["flops"] = 1
        if kind is not _CHECK:
            tally["postflop_bets" if bets else "postflop_calls" if kind is _CALL else "postflop_folds"] += 1
        if street is _FLOP:
            if number == aggressor and not flop_bets:
                tally["cbet_chances"], tally["cbet"], continued = 1, int(bets), bets
            elif continued and flop_bets == 1:
                tally["fold_to_cbet_chances"], tally["fold_to_cbet"] = 1, int(kind is _FOLD)
            flop_bets += bets


def _count_money(hand: Hand, live: Sequence[int], net: dict[int, Chips], tallies: dict[int, Tally]) -> None:
    for number, chips in net.items():
        tally = tallies[number]
        tally["net_bb"] = tally["adjusted_bb"] = chips / hand.big_blind
    if len(live) == 1:
        return
    assert hand.end is not None
    collected = dict(hand.end.collected or ())
    for number in live:
        won = collected.get(number, 0) > 0 or (not collected and net[number] > 0)
        tallies[number]["showdowns"], tallies[number]["showdowns_won"] = 1, int(won)
    on_river = hand.moves and hand.moves[-1][1] is Street.RIVER
    if not on_river and net == hand.net():  # A cash-out has already paid the equity.
        from poker_advisor.opponents.all_in import expected_winnings  # Builds tables, which a look-up does not need.

        for number, share in expected_winnings(hand).items():
            tallies[number]["adjusted_bb"] += (share - collected.get(number, 0)) / hand.big_blind
