"""`poker-live drill`: practise your own mistakes and the basics, in the browser or the terminal."""

import sys
from dataclasses import asdict

import click

from poker_advisor.app import drill_text
from poker_advisor.app.address import page_of
from poker_advisor.app.table_text import spot_line
from poker_advisor.app.training import open_trainer
from poker_advisor.cli.app import has_browser, run_application
from poker_advisor.cli.inputs import typed_lines
from poker_advisor.cli.options import json_option
from poker_advisor.cli.output import console, emit, table_of, warn
from poker_advisor.coach.drills.question import DEALT_DECKS, Deck, Mark, Question, Verdict
from poker_advisor.coach.drills.trainer import DrillTable, Progress, Trainer
from poker_advisor.game.action_text import action_label, read_action, same_size
from poker_advisor.game.cards import cards_text
from poker_advisor.game.errors import AdvisorError, IllegalAction
from poker_advisor.game.figures import rounded
from poker_advisor.game.notation import write_action, write_advice, write_spot
from poker_advisor.game.positions import MAX_PLAYERS, MIN_PLAYERS, parse_position
from poker_advisor.game.spot import Action

_STYLES = {Mark.RIGHT: "bold green", Mark.CLOSE: "bold yellow", Mark.WRONG: "bold red"}


@click.command()
@click.argument("deck", type=click.Choice([deck.value for deck in DEALT_DECKS]), default=Deck.MIX.value)
@click.option("--pos", metavar="POSITION", help="Ask preflop and push/fold only from this seat.")
@click.option("--players", type=click.IntRange(MIN_PLAYERS, MAX_PLAYERS), default=6, show_default=True)
@click.option("--stack", type=click.IntRange(40, 200), default=100, show_default=True, help="Preflop, in big blinds.")
@click.option("--hero", metavar="NAME", help="Only this player's mistakes, if you have reviewed several.")
@click.option("--count", type=click.IntRange(1), help="Stop after this many questions in the terminal.")
@click.option("--seed", type=int, help="Ask the same questions again, given the same progress.")
@click.option("--progress", "show_progress", is_flag=True, help="Show how you are doing, and ask nothing.")
@click.option(
    "--ui",
    type=click.Choice(["browser", "text", "json", "tk"]),
    metavar="[browser|text|json]",
    help="The application's Trainer page, the terminal or JSON Lines.",
)
@json_option
def command(
    deck: str,
    pos: str | None,
    players: int,
    stack: int,
    hero: str | None,
    count: int | None,
    seed: int | None,
    show_progress: bool,
    ui: str | None,
    as_json: bool,
) -> None:
    """Answer questions, and see each answer's EV and reason at once.

    The mistakes that `review` found come back by spaced repetition, with the suits changed. The mix, which is the
    default, takes turns between them and the basics: preflop, push/fold and pot odds.

    \b
    Examples:
      poker-live drill
      poker-live drill preflop --pos BB --ui text --count 20
    """
    table, as_json = DrillTable(players, parse_position(pos, players) if pos else None, stack), as_json or ui == "json"
    in_terminal = show_progress or as_json or ui == "text" or (count and not ui)
    if not in_terminal and (ui or has_browser()):
        run_application(
            page_of("trainer", deck=deck, pos=table.position, players=players, stack=stack, hero=hero, seed=seed)
        )
        return
    if not in_terminal:
        warn("No browser was found. Going on in the terminal.")
    with open_trainer(table, hero, seed, warn) as trainer:
        if show_progress:
            (_emit_progress if as_json else _print_progress)(trainer.progress())
        else:
            _in_terminal(trainer, Deck(deck), count or sys.maxsize, as_json)


def _in_terminal(trainer: Trainer, deck: Deck, count: int, as_json: bool) -> None:
    for number in range(1, count + 1):
        if (question := trainer.ask(deck)) is None:
            warn(drill_text.nothing_due(trainer.progress().backlog, trainer.clock()))
            break
        (_emit_question if as_json else _print_question)(number, question)
        if (action := _read_answer(number, question, as_json)) is None:
            break
        (_emit_verdict if as_json else _print_verdict)(number, question, trainer.answer(question, action))
    if as_json:
        emit({"type": "score"} | asdict(trainer.score))
    elif trainer.score.answers:
        click.echo(f"\n{drill_text.score(trainer.score)}.")


def _read_answer(number: int, question: Question, as_json: bool) -> Action | None:
    """None when the user has had enough."""
    for text in typed_lines("" if as_json else "  Your answer (q quits)> "):
        try:
            if text:
                return _typed_answer(text, question)
        except AdvisorError as error:
            emit({"type": "error", "id": number, "error": str(error)}) if as_json else warn(f"  {error}")
    return None


def _typed_answer(text: str, question: Question) -> Action:
    """The number of an answer, or its word, with the size where there are several."""
    spot, actions = question.spot, [choice.action for choice in question.choices]
    found = [action for place, action in enumerate(actions, 1) if text == str(place)]
    if typed := read_action(text, spot):
        found = [action for action in actions if action.kind is typed.kind]
        if typed.to is not None:
            found = [action for action in found if same_size(spot, typed.to, action.to or 0)]
        elif len(found) > 1:
            found = [action for action in found if action.to != spot.max_raise_to]
    if len(found) != 1:
        raise IllegalAction(f"{text[:20]!r} does not pick one answer: type a number from 1 to {len(actions)}")
    return found[0]


def _emit_question(number: int, question: Question) -> None:
    spot = question.spot
    row = {"type": "question", "id": number, "deck": question.deck, "topic": question.topic}
    shown = question.shown and cards_text(question.shown)
    options = [write_action(choice.action, spot) for choice in question.choices]
    emit(row | {"spot": write_spot(spot), "opponent_hole": shown, "options": options})


def _emit_verdict(number: int, question: Question, verdict: Verdict) -> None:
    row = {"type": "verdict", "id": number, "mark": verdict.mark, "loss_bb": rounded(verdict.answer.loss_bb, 4)}
    assert verdict.answer.played
    row |= {
        "answer": write_action(verdict.answer.played, question.spot),
        "advice": write_advice(question.advice, question.spot),
    }
    if question.mistake and verdict.again_in:
        row |= {"mistake": question.mistake.id, "again_in_seconds": round(verdict.again_in.total_seconds())}
    emit(row)


def _print_question(number: int, question: Question) -> None:
    spot, screen = question.spot, console()
    screen.print(f"\n{number}. {drill_text.title(question)}", style="bold")
    lines = [drill_text.setting(question), *(f"{street}: {betting}" for street, betting in drill_text.story(spot))]
    cards = {"You have": spot.hole, "board": spot.board, "they have": question.shown}
    seen = [f"{name} {cards_text(held, ' ')}" for name, held in cards.items() if held]
    options = [f"[{place}] {action_label(spot, choice.action)}" for place, choice in enumerate(question.choices, 1)]
    for line in (*lines, " · ".join([*seen, spot_line(spot)]), "   ".join(options)):
        screen.print(f"  {line}")


def _print_verdict(number: int, question: Question, verdict: Verdict) -> None:
    screen = console()
    screen.print("  {}. {}".format(*drill_text.headline(question, verdict)), style=_STYLES[verdict.mark])
    for choice in question.choices:
        mine, name = ">" if choice.action == verdict.answer.played else " ", action_label(question.spot, choice.action)
        screen.print(f"  {mine} {name:<20}{choice.p:>5.0%}   EV {drill_text.worth(choice)}")
    for line in filter(None, (*question.advice.reasons, drill_text.hindsight(question, verdict))):
        screen.print(f"  {line}")


def _emit_progress(progress: Progress) -> None:
    backlog = asdict(progress.backlog)
    backlog["next_due"] = backlog["next_due"] and backlog["next_due"].isoformat()
    decks = {deck.value: asdict(tally) for deck, tally in progress.decks.items()}
    weakest = [{"deck": deck, "topic": topic} | asdict(tally) for deck, topic, tally in progress.weakest]
    emit({"type": "progress", "decks": decks, "weakest": weakest, "mistakes": backlog})


def _print_progress(progress: Progress) -> None:
    screen, columns = console(), table_of("Drill", "So far", words=2)
    for deck, tally in progress.decks.items():
        columns.add_row(drill_text.DECK_NAMES[deck], drill_text.score(tally) if tally.answers else "not tried")
    screen.print(columns)
    screen.print(f"\nYour mistakes: {drill_text.backlog_words(progress.backlog)}.")
    for deck, topic, tally in progress.weakest[:5]:
        screen.print(f"Weak spot: {drill_text.DECK_NAMES[deck]}, {topic} ({drill_text.score(tally)}).")
