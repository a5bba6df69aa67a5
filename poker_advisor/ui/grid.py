"""The 169 starting hands as the usual 13x13 grid: pairs on the diagonal, suited hands above it."""

from collections.abc import Callable, Mapping, Sequence

from poker_advisor.app.advice import Frequencies
from poker_advisor.game.cards import HAND_CLASSES
from poker_advisor.game.tokens import Kind
from poker_advisor.ui import theme
from poker_advisor.ui.canvas import Box, Canvas

Stripes = Sequence[tuple[str, float]]  # Colours from left to right, each with its share of the cell's width.
GRID_KINDS = (Kind.RAISE, Kind.CALL, Kind.CHECK, Kind.FOLD)  # From left to right in a cell.


def draw_grid(
    canvas: Canvas, box: Box, stripes: Mapping[str, Stripes], marked: str | None = None, tip: Callable[[str], str] = str
) -> None:
    """Hands are named as in `HAND_CLASSES`, and so are their areas. One without stripes is drawn as out of range."""
    width, height = box.width / 13, box.height / 13
    style = theme.TextStyle(min(width * 0.42, height * 0.55, 13))
    cells = {
        hand: Box(box.x + place % 13 * width, box.y + place // 13 * height, width - 1, height - 1)
        for place, hand in enumerate(HAND_CLASSES)
    }
    for hand, cell in cells.items():
        canvas.fill(cell, theme.PANEL)
        left = cell.x
        for colour, share in stripes.get(hand, ()):
            if canvas.pixels(left + share * cell.width) > canvas.pixels(left):
                canvas.fill(cell._replace(x=left, width=share * cell.width), colour)
            left += share * cell.width
        canvas.text(*cell.centre, hand, style, theme.TEXT if left > cell.x else theme.FAINT, "center")
        canvas.area(cell, hand, tip=tip(hand))
    if marked:
        canvas.fill(cells[marked], outline=theme.WHITE, rim=2)


def draw_frequencies(canvas: Canvas, box: Box, frequencies: Frequencies, marked: str | None) -> None:
    """How each hand plays before the flop."""

    def tip(hand: str) -> str:
        shares = frequencies.get(hand, {})
        played = [f"{kind} {shares[kind]:.0%}" for kind in GRID_KINDS if shares.get(kind, 0) >= 0.005]
        return f"{hand}: {', '.join(played) or 'never gets here'}"

    stripes = {
        hand: [(theme.ACTION_FILLS[kind], shares.get(kind, 0)) for kind in GRID_KINDS]
        for hand, shares in frequencies.items()
    }
    draw_grid(canvas, box, stripes, marked, tip)
