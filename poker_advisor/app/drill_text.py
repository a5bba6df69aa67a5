"""Questions, verdicts and progress in a player's words."""

from datetime import datetime, timedelta

from poker_advisor.coach.drills.mistakes import Backlog
from poker_advisor.coach.drills.question import Deck, Mark, Question, Verdict
from poker_advisor.game.action_text import action_label, action_text, bb_figure, bb_text, past_action
from poker_advisor.game.advice import Choice
from poker_advisor.game.cards import cards_text
from poker_advisor.game.figures import counted, number, signed
from poker_advisor.game.prizes import prize_figures
from poker_advisor.game.rake import rake_figures
from poker_advisor.game.spot import Move, Spot, Street
from poker_advisor.game.tokens import Kind
from poker_advisor.store.drills import Tally
from poker_advisor.strategy.grading import IN_THE_MIX

_USUAL = 0.15  # An action that is taken less often is right too, but is not held up as the answer.

DECK_NAMES = {
    Deck.MIX: "Mix",
    Deck.MISTAKES: "My mistakes",
    Deck.PREFLOP: "Preflop",
    Deck.RAKED: "Raked cash",
    Deck.SHORT_STACKS: "13 to 39 bb",
    Deck.BUBBLES: "Bubbles",
    Deck.FINAL_TABLES: "Final tables",
    Deck.PUSH_FOLD: "Push/fold",
    Deck.POT_ODDS: "Pot odds",
    Deck.SPOTS: "My spots",
    Deck.HANDS: "Whole hands",
}


def title(question: Question) -> str:
    return f"{DECK_NAMES[question.deck]}: {question.topic}"


def setting(question: Question) -> str:
    spot = question.spot
    if question.shown:
        return "Cards face up, and the pot includes the bet. Are your outs worth the price?"
    deepest = max((spot.players[player].starting_stack for player in spot.opponents), default=0)
    parts = [
        f"{len(spot.players)} players",
        f"{bb_text(spot, min(spot.me.starting_stack, deepest) - spot.ante * (not spot.big_blind_ante))} deep",
    ]
    if spot.format.payouts:
        parts[1] = ", ".join(f"{p.position} {spot.bb(p.starting_stack):.0f}" for p in spot.players) + " bb"
        parts.append(f"prizes {prize_figures(spot.format)}")
    parts += [f"big blind's ante {bb_text(spot, spot.big_blind_ante)}"] * bool(spot.big_blind_ante)
    parts += [f"ante {bb_text(spot, spot.ante)}"] * bool(spot.ante and not spot.big_blind_ante)
    parts += [f"rake {rake_figures(spot)}"] * bool(spot.format.rake)
    parts += ["all-in or fold only"] * (question.deck is Deck.PUSH_FOLD)
    parts += ["suits changed"] * bool(question.mistake)
    return " · ".join(parts)


def story(spot: Spot) -> list[tuple[str, str]]:
    """Each street's name and betting. Folds before the flop are left out unless the player had come in."""
    streets, entered = [], set()
    for street in map(Street, range(spot.street + 1)):
        told = []
        for move in spot.street_moves(street):
            if move.kind is not Kind.FOLD or move.player in entered:
                told.append(_move_words(spot, move))
                entered.add(move.player)
        nothing = "folded to you" if spot.moves and not street else "you are first to act"
        streets.append((street.label.capitalize(), ", ".join(told) or (nothing if street == spot.street else "")))
    return streets


def headline(question: Question, verdict: Verdict) -> tuple[str, str]:
    """The mark, and a sentence on it."""
    spot, answer = question.spot, verdict.answer
    assert answer.played and answer.loss_bb is not None
    chosen = action_label(spot, answer.played)
    if verdict.mark is Mark.RIGHT:
        if answer.played == (advised := question.advice.action):
            return "Right", f"{chosen} is the play."
        if any(each.action == answer.played and each.p >= IN_THE_MIX for each in question.choices):
            return "Right", f"{chosen} is part of the mix."
        return "Right", f"{chosen} is as good as the solution's {action_text(spot, advised)}."
    best = " or ".join(action_text(spot, each.action) for each in question.choices if each.p >= _USUAL)
    loss = f"{number(answer.loss_bb)} bb" if answer.loss_bb >= 0.005 else "under 0.01 bb"
    return "Close enough" if verdict.mark is Mark.CLOSE else "Wrong", f"{chosen} costs {loss}. Better: {best}."


def worth(choice: Choice) -> str:
    return "unknown" if choice.ev_bb is None else f"{signed(choice.ev_bb)} bb"


def hindsight(question: Question, verdict: Verdict) -> str:
    """What happened at the table, for one of the user's own mistakes."""
    if not (mistake := question.mistake) or mistake.played is None or verdict.again_in is None:
        return ""
    spot, day = mistake.spot, f" on {mistake.time:%Y-%m-%d}" if mistake.time else ""
    return (
        f"With {cards_text(spot.hole or ())}{day} you {past_action(spot, mistake.played)},"
        f" which cost {number(mistake.loss_bb or 0)} bb. This comes back in {span(verdict.again_in)}."
    )


def nothing_due(backlog: Backlog, now: datetime) -> str:
    if backlog.next_due is None:
        return "No mistakes are stored yet. Grade your hands, in the application or with 'poker-live review'."
    return f"No mistake is due. The next comes back in {span(backlog.next_due - now)}."


def backlog_words(backlog: Backlog) -> str:
    waiting = backlog.later - backlog.learnt
    return f"{backlog.due:,} due, {backlog.new:,} new, {waiting:,} back shortly, {backlog.learnt:,} learnt"


def score(tally: Tally) -> str:
    return f"{tally.right:,} of {tally.answers:,} right, {number(tally.loss_bb)} bb lost"


def span(time: timedelta) -> str:
    minutes = max(1, round(time.total_seconds() / 60))
    unit, size = ("day", 1440) if minutes >= 1410 else ("hour", 60) if minutes >= 60 else ("minute", 1)
    return counted(round(minutes / size), unit)


def _move_words(spot: Spot, move: Move) -> str:
    who, s = ("you", "") if move.player == spot.hero else (spot.players[move.player].position, "s")
    if not move.kind.aggressive:
        return f"{who} {move.kind}{s}" + " all-in" * move.all_in
    verb = f"shove{s}" if move.all_in else f"raise{s} to" if move.kind is Kind.RAISE else f"bet{s}"
    return f"{who} {verb} {bb_figure(spot, move.to)}"
