"""An action in a player's words, for every window, report and terminal."""

from collections.abc import Callable

from poker_advisor.game.amount import Chips
from poker_advisor.game.spot import Action, Spot
from poker_advisor.game.tokens import Kind


def is_all_in(spot: Spot, action: Action) -> bool:
    """Whether a bet or raise is for the hero's whole stack."""
    return action.to is not None and action.to >= spot.me.bet + spot.me.stack


def action_text(
    spot: Spot, action: Action, amount: Callable[[Chips], str], case: Callable[[str], str] = str.lower
) -> str:
    """`fold`, `call 3`, `bet 4`, `raise to 9` or `all-in 42`. `amount` writes the chips, and `case` the verb."""
    if action.to is None:
        return case(action.kind) + (f" {amount(spot.to_call)}" if action.kind is Kind.CALL else "")
    if is_all_in(spot, action):
        return f"{case('all-in')} {amount(action.to)}"
    return f"{case(action.kind)}{' to' if action.kind is Kind.RAISE else ''} {amount(action.to)}"
