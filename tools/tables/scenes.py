"""A made-up client's whole window: the table, its seats and bets, and the controls and panels around it."""

import math
from random import Random

from PIL import Image

from poker_advisor.vision.finder import WORKING_PIXELS
from poker_advisor.vision.table.roles import Role
from tools.cards.buttons import any_disc
from tools.cards.clutter import Colour, any_colour, black, chip_piles, felt, hue, scribble, white
from tools.tables import words
from tools.tables.canvas import Canvas, Pen
from tools.tables.seats import LAYOUTS, Look, avatar, draw_seat, grey, lay_card, panel
from tools.tables.words import Money, one_of

Oval = tuple[float, float, float, float]  # The middle, and half the width and height of the ring of seats.


def draw_table(rng: Random) -> Canvas:
    u = rng.uniform
    shape = u(0.46, 0.75) if rng.random() < 0.08 else rng.choice([u(1.1, 1.5), u(1.3, 1.5), u(1.5, 2.15)])
    width, height = round((WORKING_PIXELS * shape) ** 0.5), round((WORKING_PIXELS / shape) ** 0.5)
    layout, count = rng.choices(list(LAYOUTS), list(LAYOUTS.values()))[0], rng.choice([3, 6, 6, 6, 8, 9, 10])
    unit = u(6.5, 12) if layout in ("bare", "beside", "box") else u(7, 13 if count > 6 else 18)
    colour = rng.choice([hue(rng, 0.36, 0.08, (0.5, 1), (0.25, 0.6)), hue(rng, 0, 0.5, (0, 1), (0.1, 0.7))])
    colour = colour if rng.random() < 0.75 else grey(rng, 15, 90)
    card = min(66, max(30, unit * (u(2.4, 4.5) if layout == "pill" else u(3.3, 6.2))))
    look = Look(layout, unit, card, Money.any(rng), colour, bets_on_discs=rng.random() < 0.18)
    inset = rng.choice([1, u(0.6, 1)])  # A browser's bars and a client's panels leave the table less room.
    half = inset * min(width * u(0.35, 0.44), height * u(0.55, 0.9))
    middle = width * rng.choice([0.5, 0.5, u(0.38, 0.6)]), height * u(0.4, 0.55)
    oval = (*middle, half, height * u(0.26, 0.35) * inset)
    scene = _room(rng, (width, height), oval, look)
    board = _middle(scene, rng, oval, look)
    if rng.random() < (0.7 if board else 0.15) and layout != "bare":
        heap, aside = _chips(rng, look, Role.COLLECTED), rng.choice([0, u(-40, 40), u(-110, 110)])
        any(scene.place(heap, oval[0] + aside, oval[1] + u(-0.45, 0.5) * oval[3]) for _ in range(5))
    _seats(scene, rng, oval, look, count)
    _controls(scene, rng, look, oval[1] + oval[3])
    _panels(scene, rng, look)
    return scene


def _room(rng: Random, size: tuple[int, int], oval: Oval, look: Look) -> Canvas:
    u, (x, y, a, b) = rng.uniform, oval
    if look.layout == "bare" or rng.random() < 0.15:
        room = Image.new("RGB", size, look.felt)
    elif rng.random() < 0.3:
        palette = [black(rng), black(rng), hue(rng, 0, 0.5, (0, 0.8), (0.1, 0.4))]
        room = scribble(rng, (size[0] // 4, size[1] // 4), palette, 30).resize(size, Image.Resampling.BILINEAR)
    else:
        room = felt(rng, size)
    scene, a, b = Canvas(room), a * u(0.8, 1.02), b * u(0.7, 1)
    if look.layout != "bare" or rng.random() < 0.3:
        rim, wide = rng.choice([black(rng), any_colour(rng)]), u(4, 30)
        rings = [(wide * (1 - ring / 3), _near(rng, rim, 60 * bool(ring))) for ring in range(rng.choice([1, 3]))]
        for grow, fill in (*rings, (0, look.felt), (-u(12, 40), None)):
            box, edge = (x - a - grow, y - b - grow, x + a + grow, y + b + grow), _near(rng, fill or look.felt, 50)
            if size[0] % 2:
                scene.draw.ellipse(box, fill, edge, rng.randint(0, 3))
            else:
                scene.draw.rounded_rectangle(box, min(a, b) + grow - 2, fill, edge, rng.randint(0, 3))
    if rng.random() < 0.5:
        logo = Canvas(scene.picture)  # A watermark is too large and faint to count as text.
        logo.write(Pen(Pen.any(rng, 9, look.felt).font, u(26, 40), _near(rng, look.felt, 30)), words.name(rng), x, y)
    return scene


def _near(rng: Random, colour: Colour, most: int) -> Colour:
    change = rng.randint(-most, most)
    return tuple(min(255, max(0, part + change)) for part in colour)


def _label(rng: Random, height: float, ground: Colour, lines: list[tuple[str, Role]], boxed: float) -> Canvas:
    """Lines of text, on a panel of their own with the chance `boxed`."""
    paper = rng.choice([black(rng), _near(rng, ground, 60), any_colour(rng)]) if rng.random() < boxed else ground
    pen, pitch = Pen.any(rng, height, paper), max(6, height) * rng.uniform(1.5, 2.1)
    label = Canvas.clear(1.5 * pen.height * (max(len(text) for text, _ in lines) + 3), pitch * (len(lines) + 2))
    x, y = label.picture.width / 2, label.picture.height / 2
    for row, (text, role) in enumerate(lines):
        label.write(pen, text, x, y + pitch * (row - (len(lines) - 1) / 2), role)
    if paper != ground:
        wide = max(text.line.right - text.line.left for text in label.texts) + height * rng.uniform(1, 2.8)
        under = Canvas.clear(*label.picture.size)
        under.put(panel(rng, wide, pitch * len(lines) + height * rng.uniform(0, 0.9), paper, rng.choice([3, 99])), x, y)
        label.picture = Image.alpha_composite(under.picture, label.picture)
    return label


def _middle(scene: Canvas, rng: Random, oval: Oval, look: Look) -> int:
    """The board and the pot. Returns how many cards the board has."""
    u, (x, y, *_), count = rng.uniform, oval, rng.choice([0, 0, 3, 3, 4, 5])
    card = look.card * u(0.9, 1.25)
    board = Canvas.clear(6 * card, 1.7 * card)
    for place in range(count):
        lay_card(board, rng, card, card * (0.85 + 1.07 * place), 0.1 * card)
    scene.place(board, x, y)
    amount, title = look.money.text(rng), one_of(rng, words.POT_WORDS)
    lines = [(title + rng.choice([": ", ": ", " ", " : "]) + amount, Role.POT)]
    if (form := rng.random()) < 0.25:
        lines = [(title, Role.OTHER), (amount, Role.POT)][form < 0.1 :]
    if rng.random() < (0.8 if look.layout == "bare" else 0.15):
        lines.append((f"{one_of(rng, words.CAPTIONS)}: {look.money.text(rng)}", Role.OTHER))
    pot = _label(rng, look.unit * rng.choice([u(0.75, 1.2), u(0.6, 1.6)]), look.felt, lines, 0.5)
    above = y - 0.75 * card - look.unit * (len(lines) + rng.choice([u(0, 3), u(0, 9)]))
    beside = look.layout == "bare" and rng.random() < 0.6 and scene.place(pot, x - 3 * card - 8 * look.unit, y)
    if not beside:
        scene.place(pot, x, above if rng.random() < 0.9 else 2 * y - above)
    return count


def _chips(rng: Random, look: Look, role: Role) -> Canvas:
    u, height = rng.uniform, look.unit * rng.uniform(0.7, 1.1)
    verb = one_of(rng, "bet |call |raise " if role is Role.BET else "Pot |Pot: ") * (rng.random() < 0.08)
    label = _label(rng, height, look.felt, [(verb + look.money.text(rng, small=True), role)], 0.4)
    heap, line = Canvas.clear(300, 150), label.texts[0].line
    heap.place(label, 150, 75)
    width, piles = round(rng.choice([u(13, 27), height * u(1.3, 2)])), rng.choice([1, 1, 1, 2, 3])
    chips = chip_piles(rng, width, piles + (role is Role.COLLECTED))
    if (where := rng.random()) < 0.4:
        at = 150, 75 + rng.choice([-1, -1, -1, 1]) * (chips.height / 2 + height * u(0.5, 1.3))
    elif where < 0.9:
        reach = (line.right - line.left + chips.width) / 2 + height * rng.triangular(0.05, 0.9, 0.2)
        at = 150 + rng.choice([-1, 1]) * reach, 75 - rng.choice([0, u(0, 0.3)]) * chips.height
    else:
        return heap
    heap.put(chips, *at)
    heap.chips.append((at[0] + (width - chips.width) / 2, at[1] + (0.85 * width - chips.height) / 2, 0.45 * width))
    return heap


def _bet_on_a_disc(rng: Random, look: Look) -> Canvas:
    text = rng.choice([look.money.text(rng, small=True), str(round(10 ** rng.uniform(0, 2)))])
    paper = hue(rng, 0, 0.5, (0.2, 0.9), rng.choice([(0.2, 1), (0.8, 1), (0.8, 1)]))
    pen = Pen.any(rng, look.unit * rng.uniform(0.85, 1.4), paper)
    line, tall = Canvas.clear(1, 1).write(pen, text, 0, 0), pen.height * rng.uniform(2.4, 4)
    disc = Canvas.clear(200, 100)
    disc.put(panel(rng, max(tall, line.right - line.left + tall / 2), tall, paper, 99), 100, 50)
    disc.write(pen, text, 100, 50, Role.BET)
    return disc


def _seats(scene: Canvas, rng: Random, oval: Oval, look: Look, count: int) -> None:
    u, (x, y, a, b) = rng.uniform, oval
    turn, square, places = rng.choice([0, 0, 0.5]), u(0.6, 1), []
    for number in range(count):
        angle = math.tau * (number + turn) / count
        dx, dy = (math.copysign(abs(part) ** square, part) for part in (math.sin(angle), math.cos(angle)))
        at = x + a * dx, y + b * dy + look.card * 0.35 * (look.layout != "bare")
        if rng.random() < 0.1:
            empty = Canvas.clear(90, 90)
            empty.put(panel(rng, 56, 56, paper := _near(rng, look.felt, 40), 99), 45, 45)
            empty.write(Pen.any(rng, 9, paper), one_of(rng, f"Empty|SIT|Seat|{number + 1}"), 45, 45)
            scene.place(empty, *at)
            continue
        holds, bets = rng.random() < 0.55, rng.random() < 0.5
        face_up = rng.random() < (0.2 if holds else 0.02) or (number == 0 and rng.random() < (0.9 if holds else 0.2))
        seat = draw_seat(rng, look, holds=holds, face_up=face_up, low=dy > 0, bet=bets and holds)
        if scene.place(seat, *at, crowding=12):
            places.append((*at, bets))
    for left, top, bets in places:
        reach = math.hypot(x - left, y - top)
        if bets and look.layout != "bare":
            heap = _bet_on_a_disc(rng, look) if look.bets_on_discs else _chips(rng, look, Role.BET)
            for away in sorted(u(45, min(190, 0.7 * reach)) / reach for _ in range(8)):
                if scene.place(heap, left + away * (x - left) + u(-45, 45), top + away * (y - top) + u(-25, 25)):
                    break
        if rng.random() < 0.35:
            side, marker = round(u(15, 42)), Canvas.clear(64, 64)
            marker.put(any_disc(rng).resize((round(side * rng.choice([1, u(1, 1.35)])), side)), 32, 32)
            marker.discs.append((32, 32, side))
            any(scene.place(marker, left + u(-110, 110), top + u(-90, 90), crowding=4) for _ in range(3))
        if rng.random() < 0.15:
            figures = [f"{one_of(rng, 'VPIP|PFR|Hands|3bet')}: {rng.randint(0, 99)}{one_of(rng, '%|')}" for _ in "123"]
            lines = rng.choice([figures, [f"{rng.randint(9, 60)}/{rng.randint(0, 30)}/{rng.randint(0, 9)}"]])
            hud = _label(rng, u(6, 9), look.felt, [(line, Role.OTHER) for line in lines], 1)
            any(scene.place(hud, left + u(-110, 110), top + u(-90, 90)) for _ in range(3))


def _controls(scene: Canvas, rng: Random, look: Look, top: float) -> None:
    """Buttons with prices, sizes to choose from, and a slider with its box: all hold amounts that are not in play."""
    u, (width, height) = rng.uniform, scene.picture.size
    wide, tall, size = u(85, 140), u(32, 62), u(8, 15)
    x, y = width * rng.choice([u(0.45, 0.62), u(0.3, 0.6)]), u(min(top + 90, height - 40), height - 30)
    stacked = rng.random() < 0.15
    for place in range(3):
        button, paper = Canvas.clear(220, 80), any_colour(rng)
        button.put(panel(rng, wide, tall, paper, rng.choice([3, 8, 99])), 110, 40)
        pen, verb, price = Pen.any(rng, size, paper), one_of(rng, words.ACTIONS), look.money.text(rng, small=True)
        if place == 0 or tall < 3.2 * size:
            button.write(pen, f"{verb} {price}" if place else one_of(rng, "Fold|FOLD|Check|フォールド"), 110, 40)
        else:
            button.write(pen, verb, 110, 40 - 0.85 * size)
            button.write(pen, price, 110, 40 + 0.85 * size)
        scene.place(button, *((x, y - place * (tall + 3)) if stacked else (x + place * (wide + 6), y)))
    y -= tall * (3 if stacked else 0.5) + u(18, 30)
    slider, paper, side = (
        Canvas.clear(460, 40),
        rng.choice([white(rng), black(rng), any_colour(rng)]),
        one_of(rng, "<|>"),
    )
    slider.put(
        panel(rng, long := u(60, 200), u(4, 16), any_colour(rng), 4),
        230 + (long / 2 + 42) * (1 - 2 * (side == "<")),
        20,
    )
    slider.put(panel(rng, u(50, 80), size * u(1.7, 2.4), paper, 3), 230, 20)
    slider.write(Pen.any(rng, size * 0.85, paper), look.money.text(rng, small=True)[:7].strip(), 230, 20)
    any(scene.place(slider, x + u(-0.5, 2.4) * wide, y - u(0, 25)) for _ in range(4))
    for place in range(4):
        preset = _label(rng, size * 0.8, look.felt, [(one_of(rng, words.PRESETS), Role.OTHER)], 1)
        scene.place(preset, x + place * wide * 0.6, y - 32 * (side == "<"))


def _panels(scene: Canvas, rng: Random, look: Look) -> None:
    """The title, the chat, and whatever else a client puts along its edges."""
    u, (width, height) = rng.uniform, scene.picture.size
    stakes = f"{words.prose(rng, look.money, 2)} - {look.money.text(rng, small=True)}/{look.money.text(rng)}"
    scene.place(_label(rng, u(7, 10), look.felt, [(stakes, Role.OTHER)], 1), u(150, 300), u(12, 20))
    if rng.random() < 0.6:
        chat = [(words.prose(rng, look.money, rng.randint(1, 4)), Role.OTHER) for _ in range(rng.randint(2, 5))]
        scene.place(_label(rng, u(6, 9), look.felt, chat, 1), rng.choice([130, width - 130]), height - u(45, 80))
    for _ in range(7):
        x, y = rng.choice([(u(0, 1), u(0.02, 0.1)), (u(0, 1), u(0.85, 0.98)), (u(0.02, 0.1), u(0, 1)), (0.94, u(0, 1))])
        if (kind := rng.random()) < 0.35:
            part = Canvas.clear(64, 64)
            part.put(avatar(rng, u(14, 44), round_=rng.random() < 0.6), 32, 32)
        elif kind < 0.4:  # A tab repeats the hero's cards.
            part = Canvas.clear(70, 50)
            for left in (22, 47):
                lay_card(part, rng, 24, left, 6)
        else:
            caption, amount = f"{one_of(rng, words.CAPTIONS)}: ", Money.any(rng).text(rng)
            text = rng.choice([words.prose(rng, look.money, 2), caption + amount, amount, str(rng.randint(0, 99))])
            part = _label(rng, u(6, 15), scene.picture.getpixel((x * width, y * height)), [(text, Role.OTHER)], 0.4)
        scene.place(part, x * width, y * height)
