"""The `expert` strategy: a beginner's rule book for a full table, which names its indicators in each explanation."""

from bisect import bisect_right
from enum import StrEnum
from functools import cache

from poker_advisor.equity.made_hands import OPEN_ENDER_OUTS, has_top_pair, is_monster, made_hand, read_board
from poker_advisor.equity.ranges import Range
from poker_advisor.game.advice import Advice, Choice
from poker_advisor.game.betting import pot_share, sized
from poker_advisor.game.cards import Hole, combo_index, hand_class
from poker_advisor.game.spot import Spot, Street
from poker_advisor.game.tokens import Kind
from poker_advisor.search.context import Context
from poker_advisor.strategy.baselines.rules.formulas import equity_from_outs
from poker_advisor.strategy.baselines.verdict import Verdict
from poker_advisor.strategy.doubts import doubts_that_matter

SET_ODDS = 20  # The stacks must hold this many times the price of calling with a small pair.


class Seat(StrEnum):
    BLINDS = "blinds"
    LATE = "late"
    MIDDLE = "middle"
    EARLY = "early"


class Story(StrEnum):
    ALL_FOLD = "all fold"
    SOME_CALL = "some call"
    ONE_RAISE = "one raise"
    SEVERAL_RAISES = "several raises"
    RAISE_AFTER_ME = "one raise after me"
    RAISES_AFTER_ME = "several raises after me"


_EARLY, _MIDDLE = "JJ+, AK", "99+, AQ+"
_SPECULATIVE = "22+, A2s+, KTs+, QTs+, JTs, T9s, 98s, 87s, 76s, ATo+, KJo+"

# The hands that raise and those that call, by the story and then by the seat; None stands for the other seats.
_BOOK: dict[tuple[Story, Seat | None], tuple[str, str]] = {
    (Story.ALL_FOLD, Seat.EARLY): (_EARLY, ""),
    (Story.ALL_FOLD, Seat.MIDDLE): ("77+, AJ+, KQs", ""),
    (Story.ALL_FOLD, None): (_SPECULATIVE, ""),
    (Story.SOME_CALL, Seat.EARLY): (_EARLY, ""),
    (Story.SOME_CALL, Seat.MIDDLE): (_MIDDLE, "22+, AJs, KQs"),
    (Story.SOME_CALL, None): ("99+, AJ+, KQs", _SPECULATIVE),
    (Story.ONE_RAISE, Seat.EARLY): ("QQ+, AK", "JJ"),
    (Story.ONE_RAISE, None): ("QQ+, AK", "JJ, AQ, KQs"),
    (Story.SEVERAL_RAISES, None): ("KK+", ""),
    (Story.RAISE_AFTER_ME, None): ("QQ+, AK", "JJ"),
    (Story.RAISES_AFTER_ME, None): ("KK+", ""),
}


class ExpertStrategy:
    def advise(self, spot: Spot, context: Context) -> Advice:
        line, indicators = _decide(spot)
        doubts = doubts_that_matter(spot, line.action.kind, lambda other: _decide(other)[0].action.kind)
        return Advice((Choice(line.action, 1.0),), "expert", (line.reason, indicators), doubts=doubts)


def _decide(spot: Spot) -> tuple[Verdict, str]:
    if spot.board:
        return _after_flop(spot, spot.known_hole)
    seat, story = _seat(spot), _story(spot)
    indicators = f"Hand: {hand_class(spot.known_hole)}; position: {seat}; action: {story}."
    return _before_flop(spot, spot.known_hole, seat, story), indicators


def _seat(spot: Spot) -> Seat:
    from_button = max(0, len(spot.players) - 3) - spot.hero
    return list(Seat)[bisect_right((0, 2, 5), from_button)]


def _story(spot: Spot) -> Story:
    moves = spot.moves
    mine = [place for place, move in enumerate(moves) if move.player == spot.hero]
    raises = sum(move.kind.aggressive for move in moves[mine[-1] + 1 if mine else 0 :])
    if mine:
        return Story.RAISES_AFTER_ME if raises > 1 else Story.RAISE_AFTER_ME
    if raises:
        return Story.SEVERAL_RAISES if raises > 1 else Story.ONE_RAISE
    return Story.SOME_CALL if any(move.kind is Kind.CALL for move in moves) else Story.ALL_FOLD


@cache
def _hands(text: str) -> Range:
    return Range.parse(text)


def _before_flop(spot: Spot, hole: Hole, seat: Seat, story: Story) -> Verdict:
    raising, calling = _BOOK.get((story, seat)) or _BOOK[story, None]
    unraised = story in (Story.ALL_FOLD, Story.SOME_CALL)
    if _hands(raising).weight(hole):
        callers = sum(move.kind is Kind.CALL for move in spot.moves)
        return Verdict(
            sized(spot, spot.level * (3 + unraised + callers)), "The book plays this hand as hard as it can."
        )
    if calling and _hands(calling).weight(hole) and spot.to_call <= max(spot.big_blind, spot.me.stack / 5):
        return Verdict(spot.passive, "The book sees a flop with this hand.")
    if len(hand_class(hole)) == 2 and story in (Story.ONE_RAISE, Story.RAISE_AFTER_ME) and spot.opponents:
        raiser = max((spot.players[index] for index in spot.opponents), key=lambda player: player.bet)
        if min(raiser.stack, spot.me.stack) >= SET_ODDS * spot.to_call:
            return Verdict(spot.passive, "The stacks are deep enough to call for a set.")
    return Verdict(spot.give_up, "The book puts no more chips in with this hand.")


def _after_flop(spot: Spot, hole: Hole) -> tuple[Verdict, str]:
    outs = read_board(spot.board).outs.item(combo_index(hole))
    bettors = [move for move in spot.raises if move.street < spot.street]
    aggressor = bool(bettors) and bettors[-1].player == spot.hero
    if is_monster(hole, spot.board):
        strength, line = (
            "monster",
            Verdict(pot_share(spot, 1 if spot.to_call else 0.75), "A monster bets towards all-in."),
        )
    elif outs >= OPEN_ENDER_OUTS:
        chance = equity_from_outs(outs, 5 - len(spot.board) if spot.call_ends_betting else 1)
        verdict = f"{outs} outs hit {chance:.0%} of the time, and the price is {spot.price:.0%}."
        strength, line = "draw", Verdict(spot.passive if chance >= spot.price else spot.give_up, verdict)
    else:
        strength, line = "miss", Verdict(spot.give_up, "The book gives up without a monster or a draw.")
    if strength != "monster" and has_top_pair(hole, spot.board) and not line.action.kind.aggressive:
        # The book has no word for top pair. Folding it to every bet would be no use to a beginner.
        if spot.price <= 0.3 and len(spot.street_raises) < 2:
            line = Verdict(spot.passive, "Top pair or better goes to a cheap showdown.")
        strength = made_hand(hole, spot.board).label if strength == "miss" else strength
    if (
        strength != "monster"
        and aggressor
        and spot.street is Street.FLOP
        and not spot.to_call
        and len(spot.opponents) <= 2
    ):
        line = Verdict(pot_share(spot, 0.66), "The preflop raiser bets once against one or two opponents.")
    flags = {"in position": spot.in_position, "last aggressor": aggressor, "facing a bet": spot.to_call > 0}
    named = "; ".join(f"{name}: {'yes' if flag else 'no'}" for name, flag in flags.items())
    return line, f"Strength: {strength}; opponents: {len(spot.opponents)}; {named}."
