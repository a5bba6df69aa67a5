"""A sit-and-go: one table, rising blinds, and prizes by the order in which the players go out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from poker_advisor.game.amount import Chips
from poker_advisor.game.cards import Cards
from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.format import Format, GameType, PrizeSource
from poker_advisor.game.payouts import SIT_AND_GO_STACK, usual_payouts
from poker_advisor.game.positions import clockwise
from poker_advisor.game.tokens import HandStarted, Seat
from poker_advisor.practice.dealer import Dealer

USUAL_STACK_BB, USUAL_LEVEL_HANDS = 30, 6

_LEVELS = 1, 1.5, 2, 3, 4, 6, 8  # Times the first big blind; and then ten times these, and so on.
_ANTES_TO_A_BLIND = 10


@dataclass(frozen=True, slots=True)
class SitAndGo:
    prizes: Format
    stack_bb: float
    level_hands: int

    @staticmethod
    def of(
        seats: int, prizes: Format | None = None, stack_bb: float | None = None, level_hands: int | None = None
    ) -> "SitAndGo":
        """With the usual for whatever is not given."""
        if prizes is None or not prizes.payouts:
            prizes = Format(GameType.TOURNAMENT, payouts=usual_payouts(seats), prize_source=PrizeSource.STANDARD)
        if len(prizes.payouts) > seats:
            raise AdvisorError(f"{len(prizes.payouts):,} prizes are more than the {seats} players")
        return SitAndGo(prizes, USUAL_STACK_BB if stack_bb is None else stack_bb, level_hands or USUAL_LEVEL_HANDS)

    def __post_init__(self) -> None:
        if self.prizes.bounties or self.prizes.left:
            raise AdvisorError("a sit-and-go here has one table and no bounties")
        if not 1 <= self.stack_bb <= SIT_AND_GO_STACK / _ANTES_TO_A_BLIND:
            raise AdvisorError(f"a sit-and-go starts with 1 to {SIT_AND_GO_STACK // _ANTES_TO_A_BLIND} big blinds")

    def big_blind(self, hands_played: int) -> Chips:
        tens, level = divmod(hands_played // self.level_hands, len(_LEVELS))
        return 2 * round(SIT_AND_GO_STACK / self.stack_bb * _LEVELS[level] * 10.0 ** min(tens, 5) / 2)

    def deal(
        self,
        hand_id: str,
        seats: Sequence[Seat],
        played: int,
        last_button: int | None,
        deck: Cards,
        hero: int | None = None,
        table: str | None = None,
    ) -> Dealer:
        """`seats` are all who entered. Each gets the cards that it would at a full table, whoever is out."""
        places = [place for place, seat in enumerate(seats) if seat.stack]
        still_in = tuple(seats[place] for place in places)
        button = clockwise((seat.number for seat in still_in), 0 if last_button is None else last_button + 1)[0]
        big = self.big_blind(played)
        start = HandStarted(hand_id, still_in, button, big // 2, big, hero, table, format=self.prizes)
        holes = (card for place in places for card in deck[5 + 2 * place : 7 + 2 * place])
        return Dealer(start, (*deck[:5], *holes), big // _ANTES_TO_A_BLIND)

    def finish(self, seat: int, before: Mapping[int, Chips], after: Mapping[int, Chips]) -> tuple[int, float] | None:
        """The place and prize of a seat whose game this hand ended. Of two who bust, the larger stack is higher."""
        left = sum(map(bool, after.values()))
        if after[seat]:
            return (1, self.prizes.payouts[0]) if left == 1 else None
        out = [chips for other, chips in before.items() if not after[other]]
        better, tied = left + sum(chips > before[seat] for chips in out), out.count(before[seat])
        return better + 1, sum(self.prizes.payouts[better : better + tied]) / tied


def stacks_of(dealer: Dealer) -> tuple[dict[int, Chips], dict[int, Chips]]:
    """By seat, before and after a finished hand."""
    before, net = {seat.number: seat.stack or 0 for seat in dealer.hand.start.seats}, dealer.hand.net()
    return before, {number: chips + net[number] for number, chips in before.items()}
