"""A review as JSON rows, and as a summary for the terminal."""

from typing import Any

from rich.table import Table
from rich.text import Text

from poker_advisor.cli.output import console, printable
from poker_advisor.coach.review.hands import PlayedHand
from poker_advisor.coach.review.summary import Summary
from poker_advisor.game.action_text import action_text, bb_figure
from poker_advisor.game.cards import cards_text
from poker_advisor.game.decision import Decision
from poker_advisor.game.figures import counted, signed
from poker_advisor.game.notation import write_advice, write_spot
from poker_advisor.game.prizes import prize_ev_text
from poker_advisor.game.rake import write_rake
from poker_advisor.game.situations import situation
from poker_advisor.strategy.grading import better_size

_LISTED, _RAKES = 8, 4


def decision_json(hand: PlayedHand, decision: Decision) -> dict[str, Any]:
    spot, played, prizes = decision.spot, decision.played, decision.advice and decision.advice.prizes
    in_prizes = (
        prizes
        and decision.loss_bb is not None
        and {
            "loss_money": round(decision.loss_bb * prizes.per_bb, 4),
            "loss_pool_pct": round(prizes.pool_pct(decision.loss_bb), 6),
        }
    )
    return {
        "hand_id": spot.hand_id,
        "street": spot.street.label,
        "played": played and str(played.kind),
        "played_to_bb": round(spot.bb(played.to), 3) if played and played.to else None,
        "advice": decision.advice and write_advice(decision.advice, spot),
        "loss_bb": decision.loss_bb,
        "size_loss_bb": round(better[1], 4) if (better := better_size(decision)) else None,
        "grade": decision.severity,
        "ungraded": decision.why_not,
        "id": decision.id,
        "site": hand.site,
        "format": hand.format,
        "hero": decision.hero,
        "situation": situation(spot).value,
        "rake": write_rake(spot),
        "prize_source": spot.format.prize_source if spot.format.payouts else None,
        "spot": write_spot(spot),
    } | (in_prizes or {})


def print_summary(summary: Summary) -> None:
    screen = console()
    who = printable(", ".join(summary.heroes[:3])) + f" in {summary.games}" * bool(summary.format)
    screen.print(Text(f"{who}: {counted(summary.hands, 'hand')}, {counted(summary.graded, 'decision')} graded", "bold"))
    if summary.loss_per_100 is not None:
        margin = "" if summary.loss_ci95 is None else f" ± {summary.loss_ci95:,.1f}"
        by_street = ", ".join(f"{part.name} {part.loss_per_100:,.1f}" for part in summary.parts["street"])
        screen.print(f"EV lost   {summary.loss_per_100:,.1f}{margin} bb per 100 hands")
        screen.print(f"          {by_street}")
        screen.print(f"Sound     {summary.sound_share:.1%} of decisions; {counted(len(summary.mistakes), 'mistake')}")
    if won := summary.winnings:
        money = f" ({won.money})" if won.money else ""
        screen.print(f"Winnings  {signed(won.net_bb, 1)} bb{money}; all-in adjusted {signed(won.adjusted_bb, 1)} bb")
    label, terms = ("Prizes", summary.prizes) if summary.prizes else ("Rake", summary.rakes)
    others = [f"and {len(terms) - _RAKES} more"] * (len(terms) > _RAKES)
    for place, text in enumerate((*terms[:_RAKES], *others)):
        screen.print(printable(f"{'' if place else label:10}{text}"), soft_wrap=True)
    for reason, count in summary.ungraded.most_common(5):
        screen.print(Text(printable(f"{counted(count, 'decision')} not graded: {reason}"), "yellow"))
    if summary.mistakes:
        leaks = _leaks(summary) if summary.leaks else "None has enough evidence in these hands."
        screen.print(Text("\nLeaks, in bb per 100 hands", "bold"), leaks, sep="\n")
        screen.print(Text("\nCostliest mistakes, in bb", "bold"), _mistakes(summary), sep="\n")
        screen.print("\nPractise them: poker-live drill    Open one: poker-live study --mistake ID")


def _leaks(summary: Summary) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(justify="right", style="red")
    for leak in summary.leaks[:_LISTED]:
        ranges = "With 95% certainty that share is {:.0%} to {:.0%}, and the cost {:,.1f} to {:,.1f}."
        evidence = f"{leak.evidence} {ranges.format(*leak.share_range, *leak.loss_range)}"
        table.add_row(f"{leak.loss_per_100:,.1f}", Text.assemble(f"{leak.title}\n", (evidence, "dim")))
    return table


def _mistakes(summary: Summary) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("Loss", justify="right", style="red", no_wrap=True)
    for heading in ("Seat", "Cards", "Board", "Played", "Advised", "ID"):
        table.add_column(heading, overflow="fold")
    for mistake in summary.mistakes[:_LISTED]:
        spot, advice = mistake.spot, mistake.advice
        cards = cards_text(spot.hole or ()), cards_text(spot.board) or "preflop"
        actions = (action_text(spot, each, bb_figure) for each in (mistake.played, advice and advice.action) if each)
        money = prize_ev_text(spot, advice, -(mistake.loss_bb or 0)) if advice else ""
        table.add_row(
            f"{mistake.loss_bb:,.2f}{money.replace('-', '').replace(' of the pool', '')}",
            spot.position,
            *cards,
            *actions,
            mistake.id,
        )
    return table
