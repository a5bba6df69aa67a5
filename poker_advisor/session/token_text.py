"""A hand's tokens in a player's words, for the table manager."""

from poker_advisor.game import tokens as t
from poker_advisor.game.cards import cards_text
from poker_advisor.game.figures import money
from poker_advisor.game.spot import Street


def token_text(token: t.Token, start: t.Token, hero: int | None, scale: int) -> str:
    """`start` is the hand's first token, which may name the players. Empty for what a player would not mention."""
    names = {seat.number: seat.name for seat in start.seats} if isinstance(start, t.HandStarted) else {}

    def says(seat: int, verb: str, rest: str = "") -> str:
        return (f"You {verb}" if seat == hero else f"{names.get(seat) or f'Seat {seat}'} {verb}s") + rest

    match token:
        case t.HandStarted():
            return f"Hand {token.hand_id}"
        case t.Posted():
            return says(token.seat, "post", f" the {token.post} of {money(token.amount, scale)}")
        case t.HoleDealt() | t.Shown():
            return says(token.seat, "show" if isinstance(token, t.Shown) else "get", f" {cards_text(token.cards, ' ')}")
        case t.BoardDealt():
            return f"{Street.of(token.board).label.capitalize()}: {cards_text(token.board, ' ')}"
        case t.Acted():
            size = f" {'to ' * (token.kind is t.Kind.RAISE)}{money(token.to, scale)}" if token.to else ""
            return says(token.seat, token.kind or "act", size if token.kind and token.kind.aggressive else "")
        case t.ActionRequested():
            return "Your turn" + f", {money(token.to_call, scale)} to call" * bool(token.to_call)
        case t.HandEnded() if token.collected:
            return ", ".join(says(seat, "win", f" {money(chips, scale)}") for seat, chips in token.collected)
    return ""
