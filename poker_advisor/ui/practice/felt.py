"""The practice table's picture: the felt, the seats, the bets and the board."""

from poker_advisor.game.amount import Chips
from poker_advisor.game.figures import number
from poker_advisor.practice.snapshot import SeatView, Snapshot
from poker_advisor.ui import shapes, theme
from poker_advisor.ui.canvas import Box, Canvas
from poker_advisor.ui.cards import draw_back, draw_card
from poker_advisor.vision.geometry import Point

WIDTH, TABLE_HEIGHT = 800, 490

_FELT = Box(64, 84, 672, 344)
_CLOTH, _CLOTH_EDGE, _RAIL, _ON_CLOTH = "#24604b", "#143a2e", "#262d38", "#123528"
_PLATE_WIDTH, _PLATE_HEIGHT = 124, 44

# Seats on the left half, clockwise from the hero's: the middle of the plate, then the middle of the bet.
_PLACES = {
    "hero": ((400, 440), (400, 334)),
    "near": ((218, 428), (256, 342)),
    "low": ((84, 326), (198, 298)),
    "side": ((74, 262), (188, 256)),
    "high": ((84, 186), (198, 208)),
    "far": ((226, 96), (258, 160)),
    "opposite": ((400, 90), (400, 152)),
}
_LEFT_HALVES = (
    (),
    ("high",),
    ("low", "far"),
    ("near", "side", "far"),
    ("near", "low", "high", "far"),
)


def seat_places(seats: int) -> list[tuple[Point, Point]]:
    """Plate and bet of each seat, the hero first. The right half mirrors the left."""
    names = {4: ("side",), 6: ("low", "high")}.get(seats, _LEFT_HALVES[(seats - 1) // 2])
    left = [_PLACES[name] for name in names]
    right = [((WIDTH - plate[0], plate[1]), (WIDTH - bet[0], bet[1])) for plate, bet in reversed(left)]
    return [_PLACES["hero"], *left, *([_PLACES["opposite"]] if seats % 2 == 0 else []), *right]


def draw_table(canvas: Canvas, now: Snapshot) -> None:
    width, height = map(canvas.pixels, _FELT[2:])
    picture = canvas.root.picture(shapes.felt, width, height, _CLOTH, _CLOTH_EDGE, _RAIL, theme.BACKGROUND)
    canvas.picture(_FELT.x, _FELT.y, picture)
    for place, box in enumerate(Box(WIDTH / 2 - 133, 226, 266, 68).columns(5, 4)):
        if place < len(now.board):
            draw_card(canvas, box, now.board[place])
        else:
            canvas.panel(box, theme.blend(_CLOTH, _CLOTH_EDGE, 0.5), 7)
    if now.pot:
        canvas.text(WIDTH / 2, 205, f"Pot {_bb(now, now.pot)}", theme.TextStyle(15, bold=True), theme.TEXT, "center")
    for seat, (middle, bet) in zip(now.seats, seat_places(len(now.seats)), strict=True):
        plate = Box(middle[0] - _PLATE_WIDTH / 2, middle[1] - _PLATE_HEIGHT / 2, _PLATE_WIDTH, _PLATE_HEIGHT)
        if now.hand_number:
            _draw_hole(canvas, plate, seat, is_hero=seat is now.seats[0])
        _draw_plate(canvas, plate, seat, now)
        _draw_bet(canvas, bet, seat, now)


def _bb(now: Snapshot, chips: Chips) -> str:
    return f"{number(chips / now.big_blind)} bb"


def _draw_hole(canvas: Canvas, plate: Box, seat: SeatView, is_hero: bool) -> None:
    if seat.folded:
        return
    width, height = (46, 62) if is_hero else (34, 46) if seat.cards else (28, 38)
    top = plate.y - height + (-3 if seat.cards else 10)
    boxes = Box(plate.centre[0] - width - 1.5, top, 2 * width + 3, height).columns(2, 3)
    for place, box in enumerate(boxes):
        if seat.cards:
            draw_card(canvas, box, seat.cards[place])
        else:
            draw_back(canvas, box)


def _draw_plate(canvas: Canvas, plate: Box, seat: SeatView, now: Snapshot) -> None:
    acting = seat.number == now.to_act
    rim = theme.WARNING if seat.won else theme.ACCENT if acting else theme.CONTROL if seat.folded else theme.LINE
    canvas.panel(plate, theme.BACKGROUND if seat.folded else theme.PANEL, 8, rim, 2 if acting or seat.won else 1)
    left, right, upper, lower = plate.x + 10, plate.right - 10, plate.y + 14, plate.y + 31
    width = canvas.text(right, upper, seat.position or "", theme.TAG, theme.MUTED, "e")
    canvas.text(left, upper, seat.name, theme.STRONG, theme.MUTED if seat.folded else theme.TEXT, width=98 - width)
    stack = "out" if seat.out else _bb(now, seat.stack) if seat.stack or now.hand_over else "all-in"
    canvas.text(left, lower, stack, colour=theme.MUTED if seat.folded else theme.SOFT, width=104)
    canvas.area(plate, tip=", ".join(filter(None, (seat.name, seat.style, seat.hand_name, f"{seat.stack:,} chips"))))
    note, colour = (seat.hand_name, theme.TEXT) if seat.hand_name else (seat.style, theme.MUTED)
    if canvas.measure(note, theme.SMALL) > _PLATE_WIDTH + 16:
        note = note.split(",")[0]
    canvas.text(plate.centre[0], plate.bottom + 10, note, theme.SMALL, colour, "center", _PLATE_WIDTH + 16)
    if seat.number == now.button:
        disc = Box(plate.right - 14 if plate.x <= WIDTH / 2 else plate.x - 6, plate.y - 14, 20, 20)
        canvas.panel(disc, theme.TEXT, 10)
        canvas.text(*disc.centre, "D", theme.STRONG, theme.BACKGROUND, "center")


def _draw_bet(canvas: Canvas, middle: Point, seat: SeatView, now: Snapshot) -> None:
    colour = theme.TEXT
    if seat.won:
        text, colour = f"wins {_bb(now, seat.won)}", theme.WARNING
    elif seat.bet:
        verb = "" if seat.folded or "blind" in seat.last_action else f"{seat.last_action} "
        text = verb + _bb(now, seat.bet)
    elif seat.last_action == "check" and not now.hand_over:
        text, colour = "check", theme.SOFT
    else:
        return
    width = 4 * round(canvas.measure(text, theme.BODY) / 4) + 16
    canvas.panel(Box(middle[0] - width / 2, middle[1] - 11, width, 22), _ON_CLOTH, 11)
    canvas.text(*middle, text, colour=colour, anchor="center")
