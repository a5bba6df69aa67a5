"""`poker-live replay`: the hero's decisions in a client's log, each with what was known at the time."""

from pathlib import Path

import click

from poker_advisor.app.advice import Advisor
from poker_advisor.app.replay import read_cards, replay_log
from poker_advisor.app.structures import named_prizes
from poker_advisor.cli.decisions import decision_row, decision_text
from poker_advisor.cli.options import budget_option, json_option, payouts_option, rake_option
from poker_advisor.cli.output import emit, warn
from poker_advisor.game.rake import GivenRake


@click.command()
@click.argument("log", type=click.Path(path_type=Path))
@click.option(
    "--cards", type=click.Path(exists=True, path_type=Path), help='A JSON file of your cards, as {"HAND ID": "AhKs"}.'
)
@click.option("--strategy", default="best", show_default=True, help="best, rules, expert or ehs.")
@rake_option
@payouts_option
@budget_option(0.0)
@json_option
def command(
    log: Path,
    cards: Path | None,
    strategy: str,
    rake: GivenRake | None,
    payouts: str | None,
    budget: float,
    as_json: bool,
) -> None:
    """List your decisions in a log of PokerStars or PokerTH, with advice where your cards are known.

    LOG is the file, or its folder for the newest log there.

    \b
    Example:
      poker-live replay PokerStars.log.0 --cards cards.json
    """
    count = advised = 0
    prizes = named_prizes(payouts)
    for decision in replay_log(log, read_cards(cards) if cards else {}, Advisor(strategy, budget), rake, warn, prizes):
        spot, advice = decision.spot, decision.advice
        count, advised = count + 1, advised + (advice is not None)
        if as_json:
            emit(decision_row(spot, advice))
        else:
            click.echo(decision_text(spot, advice))
    if not count:
        warn(f"{log} shows no decision of yours.")
    elif advised < count and not as_json:
        warn(f"{count - advised} of {count} decisions have no advice, as your cards are not known: see --cards.")
