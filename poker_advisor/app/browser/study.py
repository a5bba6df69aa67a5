"""The Study page: a table or one of the user's hands, and a line through it. The advisor solves each node."""

from dataclasses import asdict, dataclass, replace
from functools import cache, lru_cache
from statistics import mode
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
from msgspec import Meta, Struct

from poker_advisor.app.browser.application import Application
from poker_advisor.app.browser.filters import Text
from poker_advisor.app.browser.grading import open_in_worker
from poker_advisor.app.browser.hand_list import Digest, HandName, find_hand, viewer, with_stored_grades
from poker_advisor.app.review import DEFAULT_EFFORT
from poker_advisor.app.structures import saved_structures
from poker_advisor.coach.review.replay import turn
from poker_advisor.coach.review.runner import engine_version
from poker_advisor.coach.study.line import Line, Step, codes, line_of, line_text, read_line, step_of, trail_of
from poker_advisor.coach.study.walk import Walk
from poker_advisor.equity.made_hands import draw_groups, made_groups
from poker_advisor.game.cards import Cards, cards_text
from poker_advisor.game.decision import Decision
from poker_advisor.game.errors import SpotError
from poker_advisor.game.notation import Terms, read_spot, read_stacks, write_spot
from poker_advisor.game.positions import MAX_PLAYERS, MIN_PLAYERS, positions
from poker_advisor.game.prizes import MAX_FIELD, prize_figures, write_prizes
from poker_advisor.game.rake import rake_figures
from poker_advisor.game.schema import convert
from poker_advisor.game.spot import Spot

if TYPE_CHECKING:  # These bring Numba, which only the engine's process loads.
    from poker_advisor.coach.study.node_view import NodeView
    from poker_advisor.search.search import Result
    from poker_advisor.strategy.best import BestStrategy

LineText = Annotated[str, Meta(max_length=5000, description="a line of up to 5,000 characters")]
_BigBlinds = Annotated[float, Meta(ge=0, le=10_000, description="a number of big blinds up to 10,000")]
_SAME_POT_BB = 0.25  # A small blind need not be half of the big one.


class Stakes(Struct, kw_only=True):
    rake: Annotated[float, Meta(ge=0, le=100, description="a percentage")] = 0
    cap: _BigBlinds = 3
    prizes: Annotated[str, Meta(max_length=100_000, description="prizes, such as 50, 30, 20")] = ""
    bounty: Text = ""
    left: Annotated[int, Meta(ge=2, le=MAX_FIELD, description=f"2 to {MAX_FIELD:,} players")] | None = None
    average: _BigBlinds | None = None

    def terms(self) -> Terms:
        rake = (self.rake, self.cap) if self.rake else None
        return Terms(rake, 0, self.prizes or (), self.bounty, self.left, self.average, saved=saved_structures)


class Table(Stakes, kw_only=True):
    players: Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS, description="2 to 10")] = 6
    stack: Annotated[float, Meta(ge=1, le=10_000, description="1 to 10,000 big blinds")] = 100
    stacks: Text = ""  # Of the seats that differ, as in "BTN 12, BB 30".
    ante: _BigBlinds = 0
    table_ante: _BigBlinds = 0  # What the big blind pays for everyone.

    def spot(self) -> Spot:
        row: dict[str, object] = {
            "players": self.players,
            "stack_bb": self.stack,
            "stacks_bb": read_stacks(self.stacks),
        }
        row |= {"ante_bb": self.ante, "bb_ante_bb": self.table_ante, "hero_pos": positions(self.players)[0]}
        return read_spot(row, self.terms())


class Studied(Table, kw_only=True):
    """A stored hand or a reviewed decision brings its own table, and a line to begin with."""

    site: Text | None = None
    id: Text | None = None
    key: Digest | None = None
    player: Text | None = None
    turn: Annotated[int, Meta(ge=0, description="the number of a decision")] = 0
    mistake: Text | None = None
    line: LineText | None = None
    effort: Annotated[int, Meta(ge=0, le=3, description="0 to 3")] = 2


@dataclass(frozen=True, slots=True)
class Place:
    """A node of a hand, with the decisions that were really made in that hand."""

    table: Spot
    line: Line
    effort: int
    real: tuple[tuple[Decision, int], ...] = ()  # Each with the effort of its review.

    @property
    def decision(self) -> tuple[Decision, int] | None:
        return next((each for each in self.real if line_of(each[0].spot) == self.line), None)

    def view(self) -> "NodeView":
        from poker_advisor.coach.study.advisor_view import decision_view, walk_view

        if (real := self.decision) and real[0].advice:
            return decision_view(real[0].spot, _solve_behind(*real))
        return walk_view(Walk(self.table, self.line), strategy_at(self.effort))


def place_of(application: Application, studied: Studied) -> Place:
    """A hand that has no grades gets them first."""
    library, real = application.library, list[Decision]()
    if studied.site and studied.id:
        name = HandName(site=studied.site, id=studied.id, key=studied.key, player=studied.player)
        with library.lock:
            number, _, record = find_hand(library, name)
            stored = with_stored_grades(library, record, name.player).decisions
        if any(each.spot.hole and not each.advice and not each.why_not for each in stored):
            application.grading.one_hand(application.engine, name)
        if not (real := application.engine.run(stored_decisions, number, viewer(record, name.player))):
            raise SpotError("this player had nothing to decide in this hand")
    with library.lock:
        real = [library.reviews.decision(studied.mistake)] if studied.mistake else real
        efforts = [DEFAULT_EFFORT if (at := library.reviews.effort(each.id)) is None else at for each in real]
    line = line_of(real[min(studied.turn, len(real) - 1)].spot) if real else ()
    table = replace(real[-1].spot, hole=None) if real else studied.spot()
    line = line if studied.line is None else read_line(studied.line)
    return Place(table, line, studied.effort, tuple(zip(real, efforts, strict=True)))


def study(application: Application, studied: Studied) -> dict[str, Any]:
    place = place_of(application, studied)
    table, answer = place.table, application.engine.run(_view_data, place)
    answer |= {"line": line_text(place.line), "setting": setting(table)}
    if place.real:
        last, here = place.real[-1][0], place.decision
        trail = (*trail_of(last.spot), *([step_of(last.spot, last.played)] if last.played else ()))
        follows = codes(trail)[: len(place.line)] == place.line
        answer |= {
            "hero": last.spot.position,
            "hole": cards_text(last.spot.hole or ()),
            "real": list(map(_step_data, trail[len(place.line) :])) if follows else None,
            "turn": here and turn(here[0]),
        }
    return answer


def setting(spot: Spot) -> str:
    stacks = sorted({round(spot.bb(player.starting_stack)) for player in spot.players})
    parts = [f"{len(spot.players)} players", f"{'–'.join(dict.fromkeys(map(str, (stacks[0], stacks[-1]))))} bb"]
    parts += [f"ante {spot.bb(spot.ante):.3g} bb"] * bool(spot.ante)
    parts += [f"rake {rake_figures(spot)}"] * bool(spot.format.rake) + [prize_figures(spot.format)] * bool(
        spot.format.payouts
    )
    return " · ".join(parts)


def spot_choices(spot: Spot) -> dict[str, object]:
    """The choices in the address of the Study page at this spot. Straddles and dead blinds cannot be written there."""
    written, line = write_spot(spot), line_of(spot)
    stacks = written["stacks_bb"]
    usual = max(1, mode(sorted(stacks.values(), reverse=True)))
    choices = stakes_choices(spot) | _given(
        players=len(stacks),
        stack=usual,
        stacks=", ".join(f"{seat} {stack:g}" for seat, stack in stacks.items() if stack != usual),
        ante=written.get("ante_bb"),
        table_ante=written.get("bb_ante_bb"),
    )
    again = Walk(convert(choices, Table, lenient=True).spot(), line).spot()
    if again.hero != spot.hero or abs(again.bb(again.pot.likely) - spot.bb(spot.pot.likely)) > _SAME_POT_BB:
        raise SpotError("this spot cannot be set up for study: its blinds or its order of play are too unusual")
    return choices | _given(line=line_text(line), hero=spot.hole and spot.position, hole=cards_text(spot.hole or ()))


def stakes_choices(spot: Spot) -> dict[str, object]:
    rake, prizes = spot.format.rake, write_prizes(spot)
    return _given(
        rake=rake and round(100 * rake.rate, 3),
        cap=rake and round(min(spot.bb(rake.cap), 10_000), 3),
        prizes=" / ".join(f"{prize:.12g}" for prize in spot.format.payouts),
        bounty=prizes.get("bounty"),
        left=prizes.get("players_left"),
        average=prizes.get("average_stack_bb"),
    )


def _given(**choices: object) -> dict[str, object]:
    return {name: f"{value:.10g}" if isinstance(value, float) else value for name, value in choices.items() if value}


def view_data(view: "NodeView") -> dict[str, Any]:
    """Arrays run over the 1,326 combinations."""

    def short(values: Any) -> Any:
        return values.round(5) if isinstance(values, np.ndarray) else values

    choices, board = view.choices, view.board
    return {
        "board": cards_text(board),
        "pot_bb": view.pot_bb,
        "sides": [{name: short(value) for name, value in asdict(side).items()} for side in view.sides],
        "trail": list(map(_step_data, view.trail)),
        "choices": choices
        and {
            "side": choices.side,
            "steps": list(map(_step_data, choices.steps)),
            "strategy": short(choices.strategy),
            "ev_bb": short(choices.ev_bb),
        },
        "deals": view.deals,
        "remark": view.remark,
        "groups": [made_groups(board), draw_groups(board)] if board else [],
    }


@cache
def strategy_at(effort: int) -> "BestStrategy":
    """It keeps its latest solves, so the next node of a line is quick."""
    from poker_advisor.strategy.best import BestStrategy

    return BestStrategy(effort)


def _step_data(step: Step | Cards) -> dict[str, Any]:
    return asdict(step) | {"code": step.code} if isinstance(step, Step) else {"code": cards_text(step)}


def _view_data(place: Place) -> dict[str, Any]:
    return view_data(place.view())


@lru_cache(maxsize=16)
def _solve_behind(decision: Decision, effort: int) -> "Result | None":
    from poker_advisor.coach.review.grader import solve_behind

    return solve_behind(decision, effort)


def stored_decisions(number: int, player: str | None) -> list[Decision]:
    """For the engine's process: a hand's, as they were graded, and with the game's rake where they were not."""
    store, reviews, games = open_in_worker()
    decisions = games.played(found[1], player).decisions if (found := store.hand(number)) else ()
    return list(reviews.deepest(decisions, engine_version()))
