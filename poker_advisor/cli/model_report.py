"""What the `model` command prints."""

from collections.abc import Iterable, Mapping

import numpy as np
from rich.table import Table

from poker_advisor.cli.output import console, emit, printable, table_of
from poker_advisor.equity.ranges import COMBO_CLASS, Range
from poker_advisor.game.cards import HAND_CLASSES
from poker_advisor.game.figures import counted
from poker_advisor.game.spot import Spot
from poker_advisor.opponents.hud import style
from poker_advisor.opponents.nodes import ALL_IN, CALLS, FIRST_SIZE, FOLDS, OUTCOMES, SIZES, next_node
from poker_advisor.opponents.profile import Profile
from poker_advisor.opponents.scoring import KINDS, Score

_TYPICAL_HANDS = 8
_RAREST_SHOWN = 0.005


def show_scores(
    scores: Mapping[str, Score],
    as_json: bool,
    details: Iterable[str],
    extras: Mapping[str, Mapping[str, object]] | None = None,
) -> None:
    """The models named in `details` also get their confusion matrix and calibration."""
    if as_json:
        for name, score in scores.items():
            bins = [part._asdict() for part in score.calibration]
            row = score._asdict() | {"calibration": bins, "calibration_error": score.calibration_error}
            emit({"model": name, **row, **(extras or {}).get(name, {})})
        return
    table = table_of("Model", "Log loss", "With sizes", "Accuracy", "Calibration error", ruled=False)
    for name, score in scores.items():
        losses = f"{score.log_loss:.3f}", f"{score.sized_log_loss:.3f}"
        table.add_row(printable(name), *losses, f"{score.accuracy:.1%}", f"{score.calibration_error:.1%}")
    screen = console()
    count = next(iter(scores.values())).decisions
    screen.print(f"{count:,} decisions of players left out of training, cards unseen. A lower loss is better.", table)
    for name in details:
        screen.print(f"\n{printable(name)}", style="bold")
        both = Table.grid(padding=(0, 3))
        both.add_row(_confusion(scores[name]), _calibration(scores[name]))
        screen.print(both)


def show_prediction(profile: Profile, spot: Spot, as_json: bool) -> None:
    node = next_node(spot, spot.hero)
    held = Range.of(spot.hole) if spot.hole else profile.range_of(spot, spot.hero)
    chances, facts = profile.frequencies(node, held), [str(fact) for fact in profile.facts()]
    possible = np.flatnonzero(node.open_outcomes).tolist()
    typical = {outcome: _typical(profile.narrowed(held, node, outcome)) for outcome in possible}
    if as_json:
        row = {
            "chances": {OUTCOMES[outcome]: chances[outcome] for outcome in possible},
            "typical_hands": {OUTCOMES[outcome]: hands for outcome, hands in typical.items()},
        }
        emit(row | {"hands": profile.counts.hands, "trust": profile.trust, "facts": facts})
        return
    screen, counts = console(), profile.counts
    who = f"{style(counts, node.players) or 'style unknown'}, {counted(counts.hands, 'hand')}"
    who = who if counts.hands else "a stranger"
    screen.print(f"{spot.position} ({who}), pot {node.pot_bb:g} bb, {node.to_call_bb:g} bb to call")
    table = table_of("Action", "Chance", ruled=False)
    table.add_column("Most often with")
    for outcome, hands in typical.items():
        if chances[outcome] >= _RAREST_SHOWN:
            table.add_row(_action(spot, outcome), f"{chances[outcome]:.0%}", " ".join(hands))
    screen.print(table)
    for fact in facts:
        screen.print(f"This player {fact}.")


def _action(spot: Spot, outcome: int) -> str:
    if outcome == CALLS:
        return spot.passive.kind
    if outcome in (FOLDS, ALL_IN):
        return OUTCOMES[outcome]
    sized = spot.pot_sized(SIZES[outcome - FIRST_SIZE])
    return f"{'raise to' if spot.level else 'bet'} ~{round(spot.bb(sized.to or 0), 1):g} bb ({OUTCOMES[outcome]})"


def _typical(held: Range) -> list[str]:
    masses = np.bincount(COMBO_CLASS, held.weights)
    return [HAND_CLASSES[number] for number in np.argsort(-masses)[:_TYPICAL_HANDS] if masses[number]]


def _confusion(score: Score) -> Table:
    table = table_of("Did \\ expected", "fold", "call", "raise", ruled=False)
    for kind, counts in zip(KINDS, score.confusion, strict=True):
        table.add_row(kind, *(f"{count:,}" for count in counts))
    return table


def _calibration(score: Score) -> Table:
    table = table_of("Said", "Happened", "Times", ruled=False)
    for part in score.calibration:
        table.add_row(f"{part.predicted:.0%}", f"{part.happened:.0%}", f"{part.predictions:,}")
    return table
