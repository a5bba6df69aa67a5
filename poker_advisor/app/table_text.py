"""A table's view in a player's words."""

from dataclasses import dataclass
from enum import Enum, auto

from poker_advisor.app.modes import visible_advice
from poker_advisor.game.action_text import action_headline, action_label, bb_text, short_action
from poker_advisor.game.advice import Advice, Choice
from poker_advisor.game.figures import listed, money, number, signed
from poker_advisor.game.spot import Action, Doubt, Spot
from poker_advisor.game.tokens import Kind
from poker_advisor.session.settings import Mode
from poker_advisor.session.typed.seating import HERO
from poker_advisor.session.view import Phase, State, TableView

_READING = "Reading your cards…"


class Tone(Enum):
    """What a text means for the user. Each face picks its own colours."""

    QUIET = auto()
    PLAIN = auto()
    GOOD = auto()
    WARNING = auto()
    BAD = auto()


@dataclass(frozen=True, slots=True)
class Headline:
    title: str
    detail: str = ""
    tone: Tone | Kind = Tone.QUIET  # The kind of action, when the title is advice.


def headline_of(view: TableView) -> Headline:
    if view.state is not State.RUNNING:
        return Headline("Stopped by an error", tone=Tone.BAD) if view.state is State.ERROR else Headline("Stopped")
    spot = view.spot
    if spot and (advice := visible_advice(view)):
        action = advice.action
        title, detail = action_headline(spot, action), _size_to_enter(view, spot, action)
        return Headline(title, detail, action.kind) if advice.final else Headline(f"{title}?", detail)
    if view.needs:
        return Headline("Your turn" if view.phase is Phase.TURN else "Over to you", view.needs, Tone.WARNING)
    if view.phase is Phase.TURN:
        price = f"Calling needs {spot.price:.0%} equity" if spot and spot.to_call else "Nothing to call" if spot else ""
        thinking = view.mode is Mode.ADVICE and not view.status.problem
        return Headline("Your turn", _READING if view.reading else "Thinking…" if thinking else price, Tone.PLAIN)
    if view.entry:
        typed = view.entry.typed
        returned = typed.hand.uncalled()[1] if typed.hand.to_act is None else 0
        detail = _READING if view.reading else f"Pot {typed.table.text(typed.hand.pot - returned)}"
        title = "You win" if typed.hand.live == (HERO,) else "Enter the hand"
        return Headline(title, detail) if view.phase is Phase.WAITING else Headline("You have folded")
    if view.phase is Phase.WAITING:
        cards = "" if view.hole else _READING if view.reading else "Click the cards to enter yours"
        return Headline("Others to act", cards)
    return Headline("Waiting for a hand")


def equity_text(spot: Spot, advice: Advice) -> str:
    """With the price only where the two speak for the action. Otherwise the advice's first reason explains it."""
    if advice.equity is None:
        return ""
    folds, enough = advice.action.kind is Kind.FOLD, round(advice.equity, 2) >= round(price := advice.price(spot), 2)
    if folds and enough:
        return ""
    return f"Equity {advice.equity:.0%}" + f" · a call needs {price:.0%}" * bool(spot.to_call and folds != enough)


def equilibrium_text(spot: Spot, advice: Advice) -> str:
    """Empty unless the advice leans to another kind of action."""
    return f"Equilibrium: {short_action(spot, advice.equilibrium).lower()}" if advice.equilibrium else ""


def spot_line(spot: Spot) -> str:
    """Position, pot and price. An estimated pot is marked as one."""
    parts = [
        spot.position + ("?" if Doubt.POSITION in spot.doubts else ""),
        f"pot {'' if spot.pot.is_exact else '~'}{bb_text(spot, spot.pot.likely)}",
    ]
    return " · ".join([*parts, f"call {bb_text(spot, spot.to_call)}"] if spot.to_call else parts)


def doubts_text(advice: Advice) -> str:
    return listed([f"the {doubt}" for doubt in advice.doubts]).capitalize() + " could change this"


def ranked(advice: Advice) -> list[Choice]:
    """The advised action, then the others by how often they are taken and what they are worth."""
    advised = advice.action
    return sorted(advice.mix, key=lambda choice: (choice.action != advised, -choice.p, -(choice.ev_bb or 0)))


def mix_lines(spot: Spot, advice: Advice) -> list[str]:
    lines = []
    for choice in ranked(advice):
        worth = "" if choice.ev_bb is None else f", EV {signed(choice.ev_bb)} bb"
        error = f" ± {number(choice.error_bb)}" if worth and choice.error_bb else ""
        lines.append(f"{action_label(spot, choice.action)}: {choice.p:.0%}{worth}{error}")
    return lines


def _size_to_enter(view: TableView, spot: Spot, action: Action) -> str:
    """In the client's own units, and for a bet as its box takes it."""
    in_client = view.client.window_title is not None and spot.big_blind != view.scale
    if action.kind is Kind.CALL:
        parts = [f"{money(spot.to_call, view.scale)} to call"] * in_client + ["all-in"] * (
            spot.to_call == spot.me.stack
        )
    elif action.to is None:
        parts = [f"rather than call {bb_text(spot, spot.to_call)}"] * bool(spot.to_call)
    else:
        already = spot.me.bet * view.client.box_adds
        parts = [f"Type {money(action.to - already, view.scale)}"] * in_client
        parts += [f"on top of your {money(already, view.scale)}"] * bool(already)
        parts += (
            [f"{action.to / spot.pot.likely:.0%} of the pot"] if action.kind is Kind.BET and spot.pot.likely else []
        )
    return " · ".join(parts)
