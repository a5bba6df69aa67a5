"""The user's corrections, laid over what the log says."""

from dataclasses import replace
from functools import partial

from poker_advisor.game.amount import Amount
from poker_advisor.game.cards import Cards, Hole, check_distinct
from poker_advisor.game.errors import SpotError
from poker_advisor.game.figures import USUAL_PLAYERS, USUAL_STACK_BB
from poker_advisor.game.inference.sketch import sketch_spot
from poker_advisor.game.spot import Doubt, Spot
from poker_advisor.session.view import Corrections

_TYPED_BIG_BLIND = 100


def corrected_board(logged: Cards, typed: Cards | None) -> Cards:
    return logged if typed is None else typed + logged[len(typed) :]


def corrected_spot(logged: Spot | None, typed: Corrections, hole: Hole | None, board: Cards) -> Spot:
    """Raises an `AdvisorError` that says what to enter or to mend."""
    check_distinct((*(hole or ()), *board))
    if logged is None:
        return _typed_spot(typed, hole, board)
    spot = replace(logged, hole=hole, board=board)
    settled = {Doubt.POT: typed.pot_bb, Doubt.POSITION: typed.position, Doubt.STACK: typed.stack_bb}
    doubts = tuple(doubt for doubt in spot.doubts if settled.get(doubt) is None)
    if _same_story(logged, typed, board):
        pot = spot.pot if typed.pot_bb is None else Amount.exactly(round(typed.pot_bb * spot.big_blind))
        return replace(spot, pot=pot, doubts=doubts)
    to_call_bb = spot.bb(spot.to_call) if typed.to_call_bb is None else typed.to_call_bb
    players = typed.players or len(spot.players)
    sketched = partial(
        sketch_spot,
        hole,
        board,
        typed.position or spot.position,
        players=players,
        opponents=typed.opponents or min(len(spot.opponents), players - 1),
        to_call_bb=to_call_bb,
        stack_bb=typed.stack_bb or spot.bb(spot.me.stack),
        big_blind=spot.big_blind,
    )
    try:
        sketch = sketched(pot_bb=typed.pot_bb or max(0.0, spot.bb(spot.pot.likely - spot.to_call)) + to_call_bb)
    except SpotError:
        if board or typed.pot_bb:
            raise
        sketch = sketched()  # The log's estimate of the pot gives way.
    doubts = tuple(dict.fromkeys(doubts + sketch.doubts))
    return replace(sketch, hand_id=spot.hand_id, format=spot.format, doubts=doubts)


def _same_story(logged: Spot, typed: Corrections, board: Cards) -> bool:
    """Whether the log's own betting still fits what was typed."""
    pairs = (
        (typed.position, logged.position),
        (typed.players, len(logged.players)),
        (typed.opponents, len(logged.opponents)),
        (typed.to_call_bb, logged.bb(logged.to_call)),
        (typed.stack_bb, logged.bb(logged.me.stack)),
    )
    pot_fits = typed.pot_bb is None or typed.pot_bb > logged.bb(logged.to_call)
    return len(board) == len(logged.board) and pot_fits and all(new in (None, old) for new, old in pairs)


def _typed_spot(typed: Corrections, hole: Hole | None, board: Cards) -> Spot:
    if typed.position is None:
        raise SpotError("Enter your position")
    if board and typed.pot_bb is None:
        raise SpotError("Enter the pot")
    return sketch_spot(
        hole,
        board,
        typed.position,
        players=typed.players or USUAL_PLAYERS,
        opponents=typed.opponents or 1,
        pot_bb=typed.pot_bb,
        to_call_bb=typed.to_call_bb,
        stack_bb=typed.stack_bb or USUAL_STACK_BB,
        big_blind=_TYPED_BIG_BLIND,
    )
