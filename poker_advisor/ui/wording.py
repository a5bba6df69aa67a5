"""A table's view in a player's words. Importable without Tk."""

from dataclasses import dataclass
from functools import partial

from poker_advisor.game.advice import Advice, Choice
from poker_advisor.game.spot import Action, Doubt, Spot
from poker_advisor.game.tokens import Kind
from poker_advisor.game.wording import action_text, is_all_in
from poker_advisor.session.settings import Mode
from poker_advisor.session.view import Phase, State, TableView
from poker_advisor.ui import theme

# A decision is called close when another kind of action is taken this often, or is worth nearly as much.
_CLOSE_SHARE = 0.3
_CLOSE_SHARE_OF_POT = 0.01


@dataclass(frozen=True, slots=True)
class Headline:
    title: str
    detail: str = ""
    colour: str = theme.MUTED
    large: bool = False


def number(value: float) -> str:
    """Big blinds with no more digits than matter: 2.25, 12.5, 1,250."""
    digits = 2 if abs(value) < 10 else 1 if abs(value) < 1000 else 0
    text = f"{value:,.{digits}f}"
    return text.rstrip("0").rstrip(".") if digits else text


def bb(spot: Spot, chips: float) -> str:
    return f"{number(spot.bb(chips))} bb"


def signed(value: float) -> str:
    digits = 2 if abs(value) < 10 else 1 if abs(value) < 100 else 0
    return f"{value:+,.{digits}f}".replace("-", "−") if round(value, digits) else "0"


def action_words(spot: Spot, action: Action) -> str:
    """`Fold`, `Call 3 bb`, `Raise to 7.5 bb`, `All-in 42 bb`."""
    return action_text(spot, action, partial(bb, spot), str.capitalize)


def past_words(spot: Spot, action: Action) -> str:
    """`folded`, `called 3 bb`, `raised to 7.5 bb`, `went all-in for 42 bb`."""
    verb, space, rest = action_words(spot, action).partition(" ")
    return {"Bet": "bet", "Raise": "raised", "All-in": "went all-in for"}.get(verb, f"{verb.lower()}ed") + space + rest


def short_action(spot: Spot, action: Action) -> str:
    if is_all_in(spot, action):
        return "All-in"
    return action.kind.capitalize() + ("" if action.to is None else f" {number(spot.bb(action.to))}")


def visible_advice(view: TableView) -> Advice | None:
    """The one gate between advice and the screen."""
    live = view.mode is Mode.ADVICE and not view.notice and view.state is State.RUNNING
    return view.advice if live and view.spot else None


def headline(view: TableView) -> Headline:
    if view.state is not State.RUNNING:
        titles = {State.CREATED: "Not started", State.STOPPED: "Stopped", State.ERROR: "Stopped by an error"}
        return Headline(titles[view.state], colour=theme.BAD if view.state is State.ERROR else theme.MUTED)
    spot = view.spot
    if spot and (advice := visible_advice(view)):
        action = advice.action
        title = action_text(spot, action, partial(bb, spot), str.upper)
        return Headline(title, _chips(spot, action), theme.ACTION_COLOURS[action.kind], True)
    if view.needs:
        return Headline("Your turn" if view.phase is Phase.TURN else "Over to you", view.needs, theme.WARNING)
    if view.phase is Phase.TURN:
        price = f"Calling needs {spot.price:.0%} equity" if spot and spot.to_call else "Nothing to call" if spot else ""
        thinking = view.mode is Mode.ADVICE and not view.status.problem
        return Headline("Your turn", "Thinking…" if thinking else price, theme.TEXT)
    if view.phase is Phase.WAITING:
        return Headline("Others to act", "" if view.hole else "Click the cards to enter yours")
    return Headline("Waiting for a hand")


def situation(spot: Spot) -> str:
    """Position, pot and price. An estimated pot is marked as one."""
    parts = [
        spot.position + ("?" if Doubt.POSITION in spot.doubts else ""),
        f"pot {'' if spot.pot.is_exact else '~'}{bb(spot, spot.pot.likely)}",
    ]
    return " · ".join([*parts, f"call {bb(spot, spot.to_call)}"] if spot.to_call else parts)


def doubts(advice: Advice) -> str:
    names = [f"the {doubt}" for doubt in advice.doubts]
    listed = names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
    return f"{listed.capitalize()} could change this"


def ranked(advice: Advice) -> list[Choice]:
    """The advised action, then the others by how often they are taken and what they are worth."""
    advised = advice.action
    return sorted(advice.mix, key=lambda choice: (choice.action != advised, -choice.p, -(choice.ev_bb or 0)))


def is_close(spot: Spot, advice: Advice) -> bool:
    best, *others = ranked(advice)
    for other in others:
        if other.action.kind is best.action.kind:
            continue
        if advice.share(other.action.kind) >= _CLOSE_SHARE:
            return True
        if best.ev_bb is not None and other.ev_bb is not None:
            noise = max(best.error_bb or 0, other.error_bb or 0)
            if best.ev_bb - other.ev_bb <= max(noise, _CLOSE_SHARE_OF_POT * spot.bb(spot.pot.likely)):
                return True
    return False


def mix_lines(spot: Spot, advice: Advice) -> list[str]:
    lines = []
    for choice in ranked(advice):
        worth = "" if choice.ev_bb is None else f", EV {signed(choice.ev_bb)} bb"
        error = f" ± {number(choice.error_bb)}" if worth and choice.error_bb else ""
        lines.append(f"{action_words(spot, choice.action)}: {choice.p:.0%}{worth}{error}")
    return lines


def _chips(spot: Spot, action: Action) -> str:
    if action.kind is Kind.CALL:
        return f"{spot.to_call:,} chips" + (" · all-in" if spot.to_call == spot.me.stack else "")
    if action.to is None:
        return f"rather than call {bb(spot, spot.to_call)}" if spot.to_call else ""
    share = f" · {action.to / spot.pot.likely:.0%} of the pot" if action.kind is Kind.BET and spot.pot.likely else ""
    return f"{action.to:,} chips{share}"
