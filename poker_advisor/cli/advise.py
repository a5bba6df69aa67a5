"""`advise`: one spot from the command line, or a file of them."""

import re
import sys
from pathlib import Path
from typing import Any

import click
from rich.text import Text

from poker_advisor.app.advice import Advisor, typed_spot
from poker_advisor.app.screenshot import SUFFIXES
from poker_advisor.cli.inputs import answer_each
from poker_advisor.cli.options import (
    BIG_BLINDS,
    budget_option,
    json_option,
    players_option,
    stacks_option,
    terms_and_details,
    terms_options,
)
from poker_advisor.cli.output import console, emit, printable, warn
from poker_advisor.cli.screenshot import picture_details
from poker_advisor.game.action_text import action_headline, action_text, bb_text
from poker_advisor.game.advice import Advice
from poker_advisor.game.cards import cards_text, parse_hand
from poker_advisor.game.errors import AdvisorError, CardError
from poker_advisor.game.figures import signed
from poker_advisor.game.notation import read_spot, write_advice
from poker_advisor.game.prizes import prize_ev_text, prizes_text, stack_value_text
from poker_advisor.game.rake import rake_text, write_rake
from poker_advisor.game.spot import Spot
from poker_advisor.strategy.registry import DEFAULT


@click.command()
@click.argument("what", metavar="[HAND | PICTURE | FILE | -]", nargs=-1)
@click.option("--board", metavar="CARDS", help="The flop, turn and river so far, such as Ad7c2h.")
@click.option("--position", "--pos", metavar="SEAT", help="Your seat: UTG, HJ, CO, BTN, SB, BB...  [default: BTN]")
@players_option
@click.option(
    "--stack", type=BIG_BLINDS, metavar="BB", help="Your chips behind, or with --actions at first.  [default: 100]"
)
@stacks_option
@click.option("--opponents", type=int, help="Opponents still in after the flop.  [default: 1]")
@click.option("--pot", type=BIG_BLINDS, metavar="BB", help="The pot, with the bet that you face.")
@click.option("--to-call", "--bet", type=BIG_BLINDS, metavar="BB", help="What it costs you to call.")
@click.option("--actions", metavar="TEXT", help="The whole story: 'CO raise 2.5, BB call / BB check'. Folds may go.")
@click.option("--hole", metavar="CARDS", help="With a picture: your two cards.")
@click.option(
    "--big-blind", type=click.FloatRange(1e-4, 1e12), help="With a picture: the big blind as the table shows it."
)
@click.option("--strategy", default=DEFAULT, show_default=True, help="best, rules, expert, ehs or an installed one.")
@terms_options
@budget_option(2.0)
@click.option("--effort", type=click.IntRange(0, 3), metavar="N", help="Fixed work from 0 to 3 in place of the budget.")
@click.option("--no-exploit", is_flag=True, help="Give the equilibrium, with no lean against how people play.")
@click.option("--player", "named", multiple=True, metavar="POS=NAME", help="Seat an opponent from your database.")
@click.option("--db", "database", type=click.Path(dir_okay=False, path_type=Path), help="If not the usual database.")
@json_option
def command(
    what: tuple[str, ...],
    strategy: str,
    budget: float,
    effort: int | None,
    no_exploit: bool,
    named: tuple[str, ...],
    database: Path | None,
    as_json: bool,
    **details: Any,
) -> None:
    """Advise on one hand, on a picture of a table, or on each spot of a JSON Lines file (- is standard input).

    Amounts are in big blinds. Whatever you leave out is filled in with the usual, and printed.
    The rake, antes and prizes also hold for each spot of a file that does not say otherwise.

    \b
    Examples:
      poker-live advise AhKs --board Ad7c2h --pot 9.5 --to-call 4
      poker-live advise 9c9d --position BB --stack 40 --actions "CO raise 2.5"
      poker-live advise QsJs --pos BB --board Ts9d2c --actions "BTN raise 2.5, BB call / BB check, BTN bet 2"
      poker-live advise AcJd --pos BB --players 4 --stack 10 --actions "SB all-in" --payouts 50,30,20
      poker-live advise Kh9h --pos BB --actions "BTN raise 2.5" --player BTN=Villain7
      poker-live advise table.png --position CO
      poker-live advise spots.jsonl --json
    """
    terms, given = terms_and_details(details)
    subject = " ".join(what) or "-"
    if not what and (given or sys.stdin.isatty()):
        raise AdvisorError("name your two cards or a file of spots, as in: poker-live advise AhKs --board Ad7c2h")
    advisor = Advisor(strategy, budget, effort=effort, exploit=not no_exploit)
    opponents = None
    if named or (strategy == DEFAULT and not no_exploit):
        from poker_advisor.app.hands import hands_path
        from poker_advisor.app.models import Opponents  # Brings NumPy.

        opponents = Opponents(named, database or hands_path(), warn)

    def answer(name: object, spot: Spot, assumed: tuple[str, ...] = (), **more: object) -> None:
        advice = advisor.advise(spot, opponents.seated(spot) if opponents else None)
        if as_json:
            row = {"id": name} | write_advice(advice, spot) | {"rake": write_rake(spot)} | more
            emit(row | ({"assumed": assumed} if assumed else {}))
        else:
            _show(spot, advice, assumed)

    if Path(subject).suffix.lower() in SUFFIXES:
        given, read = picture_details(Path(subject), given, as_json=as_json)
        answer(subject, *typed_spot(given.pop("hole"), given, terms), **read)
    elif given.keys() & {"hole", "big_blind"}:
        raise AdvisorError("--hole and --big-blind go with a picture, as in: poker-live advise table.png --hole AhKs")
    elif _is_file(subject, has_details=bool(given)):
        if given:
            raise AdvisorError(
                f"--{next(iter(given)).replace('_', '-')} describes one hand and cannot be used with a file of spots"
            )
        answer_each(subject, lambda row: answer(row.get("id"), read_spot(row, terms)), as_json=as_json)
    else:
        answer(None, *typed_spot(subject, given, terms))


def _is_file(subject: str, *, has_details: bool) -> bool:
    try:
        parse_hand(subject, ())
    except CardError:
        return subject == "-" or Path(subject).exists() or (not has_details and bool(re.search(r"[./\\]", subject)))
    return False


def _show(spot: Spot, advice: Advice, assumed: tuple[str, ...]) -> None:
    from poker_advisor.strategy.reasons.holding import describe

    holding, screen = describe(spot.known_hole, spot.board), console()
    name = f"{printable(spot.hand_id)}: " if spot.hand_id else ""
    board = f" on {cards_text(spot.board)}" if spot.board else ""
    screen.print(f"{name}{cards_text(spot.known_hole)}{board}, {spot.position}, pot {bb_text(spot, spot.pot.likely)}")
    screen.print(Text(action_headline(spot, advice.action), "bold"))
    lines = [("Why", reason) for reason in advice.reasons] + [
        ("You have", holding.have),
        ("You lose to", holding.loses_to),
    ]
    if advice.equity is not None:
        lines.append(
            (
                "Equity",
                f"{advice.equity:.0%}" + (f", and a call needs {advice.price(spot):.0%}" if spot.to_call else ""),
            )
        )
    for choice in advice.mix if len(advice.mix) > 1 else ():
        worth = "" if choice.ev_bb is None else f", EV {signed(choice.ev_bb, 2)} bb"
        worth += "" if choice.ev_bb is None else prize_ev_text(spot, advice, choice.ev_bb)
        lines.append(("Mix", f"{choice.p:4.0%} {action_text(spot, choice.action)}{worth}"))
    lines += [("Verify", f"the {doubt} could change this") for doubt in advice.doubts]
    game = [("Prizes", prizes_text(spot))] if spot.format.payouts else [("Rake", rake_text(spot))]
    if advice.prizes:
        game.append(("Prizes", f"your stack is worth {stack_value_text(spot, advice.prizes)}"))
    lines += [("Assumed", text) for text in assumed] + game + [("Source", advice.source)]
    for place, (label, text) in enumerate(lines):
        screen.print(
            Text.assemble((f"  {'' if place and lines[place - 1][0] == label else label:13}", "dim"), text),
            soft_wrap=True,
        )
    screen.print()
