"""Manual entry in words: what a typed hand assumes, and what it waits for."""

from poker_advisor.game.figures import listed
from poker_advisor.game.spot import Street
from poker_advisor.game.tokens import Kind
from poker_advisor.session.typed.ending import contenders
from poker_advisor.session.typed.hand import Step, TypedHand
from poker_advisor.session.typed.seating import HERO


def assumptions(typed: TypedHand) -> str:
    """All that the hero's turn takes for granted; empty if nothing."""
    ahead, table = typed.ahead, typed.ahead.table
    hero, implied = ahead.hand.seats[HERO], ahead.steps[len(typed.possible.steps) :]
    sketched = [step for step in ahead.steps if step.sketched and step.kind not in (Kind.FOLD, Kind.CHECK)]
    assumed = [
        *[f"{len(table.order)} players"] * (not table.counted),
        *[f"a stack of {table.text(hero.stack)}"] * (not table.chair(HERO).exact),
        *(_told(typed, step) for step in sketched),
        *[passed_over(typed)] * bool(implied),
        *[f"{table.text(ahead.extra)} more in the pot than those bets"] * (ahead.extra > 0),
    ]
    capped = f" Your stack calls only {table.text(hero.stack)}." * ((typed.figures.price or 0) > hero.stack)
    return (f"Assuming {'; '.join(assumed)}.{capped}" if assumed else capped).strip()


def passed_over(typed: TypedHand) -> str:
    """`HJ and CO fold`: what must happen before it is the hero's turn."""
    implied = typed.ahead.steps[len(typed.possible.steps) :]
    if not implied:
        return ""
    verb = " or ".join(dict.fromkeys(step.kind + "s" * (len(implied) == 1) for step in implied))
    return f"{listed([typed.table.who(step.seat) for step in implied])} {verb}"


def awaited(typed: TypedHand) -> str:
    """What comes next in the hand."""
    if typed.problem:
        return typed.problem
    hand, who = typed.hand, typed.table.who
    if hand.to_act is not None:
        price = f", {typed.table.text(owed)} to call" if (owed := hand.to_call(hand.to_act)) else ""
        return ("Your turn" if hand.to_act == HERO else f"{who(hand.to_act)} to act") + price
    if hand.needs_board and not typed.winners:
        return f"Enter the {Street(hand.street + 1).label}"
    if seats := contenders(typed):
        return f"Who won{' the side pot' * bool(typed.winners)}: {' or '.join(map(who, seats))}?"
    return "The hand is over"


def _told(typed: TypedHand, step: Step) -> str:
    size = "" if step.to is None else f" {typed.table.text(step.to)}"
    return f"{typed.table.positions[step.seat]} {step.kind}{size}" + f" ({step.street.label})" * bool(step.street)
