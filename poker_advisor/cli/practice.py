"""`poker-live practice`: play against bots, in a window or the terminal."""

import queue
from collections.abc import Callable
from typing import Any

import click

from poker_advisor.app.live import LiveTables, practice_table
from poker_advisor.app.structures import named_prizes
from poker_advisor.cli.inputs import typed_lines
from poker_advisor.cli.live import LiveCommand, live_options
from poker_advisor.cli.options import level_hands_option
from poker_advisor.cli.output import warn
from poker_advisor.cli.terminal import PRINTING
from poker_advisor.game.action_text import read_action
from poker_advisor.game.cards import cards_text
from poker_advisor.game.decision import Decision
from poker_advisor.game.errors import AdvisorError, IllegalAction
from poker_advisor.game.spot import FOLD, Action, Spot
from poker_advisor.practice.sit_and_go import SitAndGo
from poker_advisor.practice.snapshot import Snapshot
from poker_advisor.practice.table import PracticeTable
from poker_advisor.session.services import Output
from poker_advisor.session.settings import Mode

_AUTOPLAY_HANDS = 10


@click.command()
@click.option("--seats", type=click.IntRange(2, 10), default=6, show_default=True, help="You and the bots.")
@click.option("--seed", type=int, help="Deal the same cards again.")
@click.option("--hands", type=click.IntRange(1), help="Stop after this many.")
@click.option(
    "--bot", "bots", multiple=True, help="A style or strategy to seat, such as population, station, nit or expert."
)
@click.option("--autoplay", is_flag=True, help=f"Play the advice for you: {_AUTOPLAY_HANDS} hands unless told.")
@click.option("--sit-and-go", is_flag=True, help="Play one for prizes, with rising blinds. --payouts implies it.")
@level_hands_option
@live_options
def command(
    seats: int,
    seed: int | None,
    hands: int | None,
    bots: tuple[str, ...],
    autoplay: bool,
    sit_and_go: bool,
    level_hands: int | None,
    **options: Any,
) -> None:
    """Play against 1 to 9 bots of different styles, with the advisor beside you.

    With --autoplay and no --budget the advice is the quick one, so a seed always gives the same hands.

    \b
    Examples:
      poker-live practice --seats 2 --bot maniac
      poker-live practice --sit-and-go --seats 9
    """
    prizes = named_prizes(options["payouts"], options["bounty"], options["players_left"])
    game = SitAndGo.of(seats, prizes, None, level_hands) if sit_and_go or level_hands or prizes.payouts else None
    table = practice_table(seats, seed, hands or (_AUTOPLAY_HANDS if autoplay and not game else None), bots, game)
    play(autoplay_command(**options) if autoplay else LiveCommand(**options), table, autoplay=autoplay)


def autoplay_command(ui: str | None = None, budget_seconds: float | None = None, **options: Any) -> LiveCommand:
    options["mode"] = Mode.ADVICE
    return LiveCommand(ui or "text", **options, budget_seconds=budget_seconds or 0)


class _OnDecision(Output):
    def __init__(self, call: Callable[[Decision], None]) -> None:
        self._call = call

    def decided(self, decision: Decision) -> None:
        self._call(decision)


def play(live: LiveCommand, table: PracticeTable, *, autoplay: bool = False) -> None:
    turns: queue.SimpleQueue[Decision] = queue.SimpleQueue()

    def decided(decision: Decision) -> None:
        if not live.windows:
            turns.put(decision)
        elif autoplay:
            table.act(_advised(decision))

    with live.running(_OnDecision(decided), by_user=not autoplay):
        name = live.tables.add(table)
        if live.windows:
            live.windows.open_practice(table, name)
            live.wait()
        else:
            say = warn if live.as_json else click.echo
            _play_in_terminal(live.tables, table, turns, _advised if autoplay else _ask, say)


def _play_in_terminal(
    live: LiveTables,
    table: PracticeTable,
    turns: queue.SimpleQueue[Decision],
    choose: Callable[[Decision], Action | None],
    say: Callable[[str], None],
) -> None:
    seen = table.snapshot()
    while not seen.finished and not live.done.is_set():
        action = None
        if seen.spot is not None:
            try:
                decision = turns.get(timeout=0.5)
            except queue.Empty:
                continue
            if (action := choose(decision)) is None:
                break
        with PRINTING:
            if action is None:
                table.step()
            else:
                table.act(action)
            before, seen = seen, table.snapshot()
            for line in _narration(before, seen, brief=choose is _advised):
                say(line)
        if seen.hands_played > before.hands_played:
            live.session.catch_up()  # So that the recap is printed before the next hand.
    say(table.status.text)


def _advised(decision: Decision) -> Action:
    return decision.advice.action if decision.advice else decision.spot.give_up


def _narration(before: Snapshot, now: Snapshot, *, brief: bool) -> list[str]:
    lines = []
    if not brief:
        actor = next((seat for seat in now.seats if seat.number == before.to_act), None)
        if now.hand_number != before.hand_number:
            level = f" ({now.standing}, big blind {now.big_blind})" * bool(now.standing)
            lines.append(f"\nHand {now.hand_number}{level}: you have {cards_text(now.seats[0].cards or ())}")
        elif actor and actor.style:
            size = f" {actor.bet / now.big_blind:g} bb" if actor.bet and not actor.folded else ""
            lines.append(f"    {actor.position} {actor.name} ({actor.style}): {actor.last_action}{size}")
        if len(now.board) > len(before.board):
            lines.append(f"    Board {cards_text(now.board)}")
    if now.hands_played > before.hands_played:
        for seat in now.winners:
            shown = f" with {cards_text(seat.cards or ())}, {seat.hand_name}" if seat.hand_name else ""
            lines.append(f"    {seat.name} won {seat.won / now.big_blind:g} bb{shown}")
    return lines


def _ask(decision: Decision) -> Action | None:
    """None when the user has had enough."""
    spot = decision.spot
    options = ["f fold", f"c call {spot.bb(spot.to_call):g}"] if spot.to_call else ["c check"]
    if spot.min_raise_to and spot.max_raise_to:
        options.append(f"r {spot.bb(spot.min_raise_to):g} to r {spot.bb(spot.max_raise_to):g}")
    prompt = ", ".join([*options, *(["Enter for the advice"] if decision.advice else []), "q quit"])
    for line in typed_lines(f"  {prompt}> "):
        try:
            return _advised(decision) if not line and decision.advice else _typed_action(line, spot)
        except AdvisorError as error:
            warn(f"  {error}")
    return None


def _typed_action(line: str, spot: Spot) -> Action:
    action = read_action(line, spot)
    if action and (action == FOLD or spot.allows(action)):
        return spot.give_up if action == FOLD else action
    raise IllegalAction(f"{line[:20]!r} is not one of the choices; sizes are totals in big blinds")
