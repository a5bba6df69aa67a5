"""The Trainer page's whole hands. Its address holds the seed and the user's moves, from which the hand is replayed."""

from collections.abc import Callable
from random import Random
from typing import Any, Literal

from poker_advisor.app.browser.application import Application
from poker_advisor.app.browser.drills import Drill, Setting, setting_of, trainer_for
from poker_advisor.app.browser.filters import Text
from poker_advisor.app.browser.study import LineText, Place, Studied, place_of, setting, strategy_at
from poker_advisor.coach.drills.question import Deck
from poker_advisor.coach.drills.whole_hand import Game, WholeHand
from poker_advisor.coach.review.replay import replay
from poker_advisor.coach.study.line import line_of, line_text, read_line, step_of
from poker_advisor.game.action_text import action_label
from poker_advisor.game.common_spots import TITLES, common_spot
from poker_advisor.game.positions import parse_position
from poker_advisor.game.spot import Action, Spot
from poker_advisor.practice.bots import Population, sample
from poker_advisor.search.context import Context
from poker_advisor.strategy.advice import bare_advice

_OPPONENTS_EFFORT = 1

_latest: dict[tuple[object, ...], WholeHand] = {}  # In the engine's process.


class Dealt(Studied, kw_only=True):
    seed: int
    seat: Text | None = None
    against: Literal["solution", "pool"] = "solution"
    moves: LineText = ""
    fresh: bool = False  # The last move has just been made, and counts for the progress.


def whole_hand(application: Application, dealt: Dealt) -> dict[str, Any]:
    return application.engine.run(_play, place_of(application, dealt), dealt, setting_of(application, Drill()))


def _play(place: Place, dealt: Dealt, progress: Setting) -> dict[str, Any]:
    key, moves = (place, dealt.seed, dealt.seat, dealt.against), read_line(dealt.moves)
    hand = _latest.pop(key, None)
    _latest.clear()
    if hand is None or hand.moves != moves[: len(hand.moves)]:
        seat = parse_position(dealt.seat, len(place.table.players)) if dealt.seat else None
        context, opponent = _opponents(dealt.against)
        hand = WholeHand(Game(place.table, place.line, seat, strategy_at(place.effort), context, opponent), dealt.seed)
    for code in moves[len(hand.moves) :]:
        hand.play(code)
    _latest[key] = hand
    if dealt.fresh and moves and (last := hand.decisions[-1]).loss_bb is not None:
        topic = TITLES[".".join(common_spot(last.spot).split(".")[:2])]
        trainer_for(progress).count(Deck.HANDS, topic, not last.wrong, last.loss_bb)
    spot, choices = hand.spot, [] if hand.is_over else hand.choices()
    return {
        "hand": replay(hand.shown()),
        "setting": setting(place.table),
        "lines": [line_text(line_of(each.spot)) for each in hand.decisions],
        "choices": [{"code": step_of(spot, each).code, "name": action_label(spot, each)} for each in choices],
        "sizes": [spot.bb(to) for to in (spot.min_raise_to, spot.max_raise_to) if to and choices],
    }


def _opponents(against: str) -> tuple[Context, Callable[[Spot, Random], Action]]:
    """With the context in which the user's moves are graded: against the pool, that is the advice that leans."""
    context = Context(exploit=against == "pool")

    def opponent(spot: Spot, rng: Random) -> Action:
        if against == "pool":
            return sample(Population().advise(spot, context), rng)
        result = strategy_at(_OPPONENTS_EFFORT).solve(spot, context)
        return sample(bare_advice(spot, result), rng) if result else spot.passive

    return context, opponent
