"""A hand played along a line by the rules, from the deal on. It makes the spot of each decision on the way."""

from dataclasses import replace

from poker_advisor.coach.study.line import PASSIVE, Line, dealt, line_of
from poker_advisor.game.errors import RuleError, SpotError
from poker_advisor.game.hand import Hand, RecordedStart
from poker_advisor.game.positions import Position, positions
from poker_advisor.game.spot import Action, Spot
from poker_advisor.game.tokens import Acted, BoardDealt, Kind, Post, Posted, Seat


class Walk:
    """`table` is any spot of the hand: it gives the seats, stacks, blinds, antes and format. A seat is its index."""

    def __init__(self, table: Spot, line: Line = ()) -> None:
        self.table, self.hand = table, _posted(table)
        self.line: Line = ()
        self._real = line_of(table)
        for code in line:
            self.step(code)

    @property
    def deals(self) -> int:
        """How many cards come next, if there will be betting after them."""
        hand = self.hand
        return (1 if hand.board else 3) if hand.needs_board and hand.can_bet else 0

    def spot(self, seat: int | None = None) -> Spot:
        """Of this seat, or else of whoever is to act."""
        hand = self.hand
        seat = next(each for each in (seat, hand.to_act, hand.live[0]) if each is not None)
        return replace(hand.spot(seat), ante=self.table.ante)

    def action(self, code: str) -> Action:
        """The move that a code stands for now."""
        if code in PASSIVE:
            return Action(PASSIVE[code])
        return Action(Kind.RAISE if self.hand.level else Kind.BET, round(float(code[1:]) * self.table.big_blind))

    def step(self, code: str) -> None:
        hand, line = self.hand, (*self.line, code)
        is_real = line == self._real[: len(line)]  # A site's house rules may have allowed what ours do not.
        try:
            if cards := dealt(code):
                hand.apply(BoardDealt("", (*hand.board, *cards)))
            elif hand.to_act is None:
                raise RuleError("the betting is complete")
            elif is_real and hand.to_act != self.table.moves[len(hand.moves)].player:
                raise RuleError("another player acted")
            elif (action := self.action(code)).to is None or is_real or self.spot().allows(action):
                hand.apply(Acted("", hand.to_act, action.kind, action.to))
            else:
                raise RuleError(_limits(self.spot()))
        except RuleError as error:
            cause = "its blinds or its order of play are too unusual" if is_real else error
            raise SpotError(f"the hand cannot go on with {code} at step {len(line)}: {cause}") from error
        self.line = line


def _limits(spot: Spot) -> str:
    if spot.min_raise_to is None or spot.max_raise_to is None:
        return f"{spot.position} can only call or fold"
    return f"{spot.position} can make it {spot.bb(spot.min_raise_to):g} to {spot.bb(spot.max_raise_to):g} bb"


def _posted(table: Spot) -> Hand:
    """The hand of a spot, taken back to before its first move."""
    players, last = table.players, len(table.players) - 1
    seats = tuple(Seat(index, player.starting_stack, player.position) for index, player in enumerate(players))
    button, dead = positions(len(seats)).index(Position.BTN), table.pot.likely - sum(each.invested for each in players)
    game = table.format.reseated([player.seat for player in players])
    hand = Hand(RecordedStart("", seats, button, table.small_blind, table.big_blind, format=game, added=max(0, dead)))
    for index in (last - 1, last, *range(last - 1)):
        player, moves = players[index], [move for move in table.moves if move.player == index]
        posted = player.invested - sum(move.added for move in moves)
        if moves and not moves[0].street:
            blind = moves[0].to - moves[0].added
        else:
            blind = max(0, posted - table.ante) if table.board else player.bet
        kind = Post.BIG_BLIND if index == last else Post.STRADDLE if blind > table.big_blind else Post.LIVE
        for post, chips in ((Post.ANTE, posted - blind), (kind, blind)):
            if chips > 0:
                hand.apply(Posted("", index, post, chips))
    return hand
