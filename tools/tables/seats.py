"""A player's place as clients draw it: a plate, a name, a stack, an avatar, badges and perhaps cards."""

import math
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageEnhance, ImageFilter

from poker_advisor.vision.table.roles import Role
from tools.cards.clutter import Colour, any_colour, black, chip, hue, scribble, white
from tools.cards.decks import Face, any_suit, draw_face
from tools.cards.shapes import fitted
from tools.tables import words
from tools.tables.canvas import Canvas, Pen
from tools.tables.words import Money, one_of

LAYOUTS = {"plate": 18, "tower": 22, "box": 17, "pill": 16, "beside": 14, "bare": 13}
_FACES, _PORTRAITS = 900, 6000


@dataclass(frozen=True)
class Look:
    """What all seats of a table share. Colours and fonts differ by seat, so that a scene teaches more."""

    layout: str
    unit: float  # The height of a stack's digits.
    card: float  # A card's width.
    money: Money
    felt: Colour
    bets_on_discs: bool


@cache
def _face(variant: int) -> Face:
    return draw_face(Random(variant), variant % 52)


@cache
def _portrait(variant: int) -> Image.Image:
    rng, kind = Random(variant), variant % 18
    palette = [any_colour(rng) for _ in range(3)] + [hue(rng, 0.07, 0.04, (0.2, 0.6), (0.4, 1)), black(rng)]
    if kind > 9:
        return _photograph(rng, palette)
    if kind < 3:  # No picture was chosen.
        picture = Image.new("RGB", (64, 64), grey(rng, 10, 60 if kind else 140))
    else:
        picture = scribble(rng, (rng.choice([8, 16, 32, 64]),) * 2, palette, 25).resize((64, 64))
    draw = ImageDraw.Draw(picture)
    if kind == 9:
        picture = Image.new("RGB", (64, 64), rng.choice(palette))
        picture.paste(chips := chip(rng, 60, 1), (2, 2), chips)
    elif kind in (0, 3, 4, 5, 6):
        draw.ellipse((6, 44, 58, 90), rng.choice(palette))
        draw.ellipse((rng.randint(12, 22), rng.randint(4, 14), rng.randint(42, 52), 50), palette[3], black(rng))
        picture.paste(scribble(rng, (16, 18), palette[2:], 8), (24, 20))
    elif kind == 7:  # A flag or an emblem.
        for ring in range(3):
            draw.ellipse((9 * ring, 9 * ring, 63 - 9 * ring, 63 - 9 * ring), None, any_colour(rng), 5)
    return picture


def _photograph(rng: Random, palette: list[Colour]) -> Image.Image:
    """Shapes of all sizes with soft edges, under uneven light."""
    picture = scribble(rng, (rng.randint(2, 8),) * 2, palette, rng.choice([0, 3, 12])).resize((64, 64))
    subject = Image.new("L", (64, 64), rng.choice([0, 0, 255]))  # Often there is one, before a plain ground.
    ImageDraw.Draw(subject).ellipse((rng.randint(2, 20), rng.randint(2, 20), rng.randint(44, 62), 75), 255)
    for side in (rng.randint(3, 5), 8, 16):
        shapes = Image.frombytes("L", (side, side), rng.randbytes(side * side)).resize((64, 64))
        cut, steep = rng.randint(110, 190), rng.choice([2, 5, 30])
        outline = shapes.point([min(255, max(0, steep * (value - cut))) for value in range(256)])
        colours = scribble(rng, (side * 3,) * 2, [*palette, white(rng)], 15).resize((64, 64))
        picture.paste(colours, mask=ImageChops.darker(outline, subject))
    return ImageEnhance.Color(picture).enhance(rng.uniform(0, 1.3))


def framed(picture: Image.Image, radius: float, edge: Colour | None, thickness: int) -> Image.Image:
    box, outline = (0, 0, picture.width - 1, picture.height - 1), Image.new("L", picture.size)
    radius = min(round(radius), min(picture.size) // 2 - 1)
    ImageDraw.Draw(outline).rounded_rectangle(box, radius, 255)
    ImageDraw.Draw(picture).rounded_rectangle(box, radius, None, edge, thickness)
    picture.putalpha(outline)
    return picture


def panel(rng: Random, width: float, height: float, paper: Colour, radius: float) -> Image.Image:
    shades = Image.new("RGB", (1, 2), paper)
    shades.putpixel((0, rng.randrange(2)), tuple(round(part * rng.choice([1, 0.65]) ** 0.5) for part in paper))
    picture = shades.resize((max(4, round(width)), max(4, round(height))), Image.Resampling.BILINEAR)
    return framed(picture, radius, rng.choice([any_colour(rng), grey(rng, 30, 130)]), rng.randint(0, 2))


def avatar(rng: Random, side: float, *, round_: bool) -> Image.Image:
    picture = _portrait(rng.randrange(_PORTRAITS)).resize((round(side),) * 2, Image.Resampling.BILINEAR)
    return framed(picture, side if round_ else rng.choice([0, 4]), any_colour(rng), rng.choice([0, 0, 1, 2]))


def grey(rng: Random, darkest: int, lightest: int) -> Colour:
    return (rng.randint(darkest, lightest),) * 3


def _back(rng: Random, width: int) -> Image.Image:
    red, blue = hue(rng, 0, 0.03, (0.3, 0.9), (0.4, 0.9)), hue(rng, 0.58, 0.1, (0.4, 1), (0.3, 0.9))
    colour = rng.choice([red, red, blue, blue, any_colour(rng), grey(rng, 20, 80), grey(rng, 170, 245)])
    size, kind = (width, round(1.4 * width)), rng.random()
    back = panel(rng, *size, colour, 0).convert("RGB")
    draw, trim = ImageDraw.Draw(back), tuple(part + (50 if sum(colour) < 450 else -50) for part in colour)
    trim = rng.choice([trim, trim, any_colour(rng)]) if kind < 0.35 else trim
    if kind < 0.12:
        for _ in range(12):
            draw.circle((rng.uniform(0, width), rng.uniform(0, size[1])), rng.uniform(3, width / 3), None, trim, 2)
    elif kind < 0.35:
        for x in range(-size[1], width + size[1], rng.randint(4, 12)):
            draw.line((x, 0, x + size[1], size[1]), trim)
            draw.line((x, 0, x - size[1], size[1]), trim)
    elif kind < 0.45:
        back = scribble(rng, (width // 3, width // 2), [colour, trim], 30).resize(size)
    elif kind < 0.8:
        logo = fitted(any_suit(rng.randrange(4), 0), width * rng.uniform(0.3, 0.6))
        back.paste(any_colour(rng), ((width - logo.width) // 2, (size[1] - logo.height) // 2), logo)
    edges = [white(rng), white(rng), grey(rng, 130, 220), trim, black(rng)]
    edge = rng.choice(edges if max(colour) > 110 else edges[:3])  # Cards are made to be seen.
    return framed(back, rng.randint(1, 6), edge, rng.choice([1, 1, 2, 2, 3]))


def lay_card(canvas: Canvas, rng: Random, width: float, x: float, top: float, tilt: float = 0) -> None:
    face = _face(rng.randrange(_FACES))
    scale = width / max(face.picture.width, face.picture.height / 1.5)
    size = (round(face.picture.width * scale), round(face.picture.height * scale))
    picture = framed(face.picture.resize(size, Image.Resampling.BILINEAR), 3, grey(rng, 90, 220), 1)
    canvas.put(picture.rotate(tilt, Image.Resampling.BILINEAR, expand=True), x, top + size[1] / 2)
    dx, dy = face.rank[0] * scale - size[0] / 2, face.rank[1] * scale - size[1] / 2
    cos, sin = math.cos(math.radians(tilt)), math.sin(math.radians(tilt))
    canvas.ranks.append((x + dx * cos + dy * sin, top + size[1] / 2 - dx * sin + dy * cos, face.rank[2] * scale))


def _hand(
    seat: Canvas, rng: Random, width: float, x: float, top: float, shown: float, step: float = 0, *, face_up: bool
) -> None:
    """Two cards, of which the top `shown` pixels can be seen. `step` is from one to the other, in widths."""
    layer, fan = Canvas.clear(*seat.picture.size), rng.choice([0, 0, rng.uniform(3, 12)])
    step = width * (step or rng.choice([1.04, 1.04, rng.uniform(0.5 if face_up else 0.15, 0.9)]))
    back = _back(rng, round(width))
    for side in (-1, 1):
        if face_up:
            lay_card(layer, rng, width, x + side * step / 2, top, -side * fan)
        else:
            turned = back.rotate(-side * fan, Image.Resampling.BILINEAR, expand=True)
            layer.put(turned, x + side * step / 2, top + back.height / 2)
    seat.picture.alpha_composite(layer.picture.crop((0, 0, layer.picture.width, round(top + shown))))
    seat.ranks += layer.ranks


def _badge(seat: Canvas, rng: Random, unit: float, x: float, y: float) -> None:
    """A timer, a seat's number or a statistic."""
    paper, height, icon = any_colour(rng), unit * rng.uniform(0.6, 1), rng.random() < 0.3
    tall = height * (2 if icon else rng.choice([1.7, 2.6]))
    seat.put(panel(rng, (2.6 + 1.4 * icon) * height, tall, paper, rng.choice([2, 99])), x - 0.7 * icon * height, y)
    if icon:
        seat.put(avatar(rng, 1.1 * height, round_=True), x - 1.6 * height, y)
    if rng.random() < 0.75:
        text = rng.choice([str(rng.randint(0, 9)), str(rng.randint(10, 60)), one_of(rng, "SB|BB|F|C|R")])
        seat.write(Pen.any(rng, height, paper), text, x, y)


def draw_seat(rng: Random, look: Look, *, holds: bool, face_up: bool, low: bool, bet: bool) -> Canvas:
    """The stack is in the canvas's middle. `bet` prints one by the cards, as clients without chips do."""
    u, unit, card, layout = rng.uniform, look.unit, look.card, look.layout
    seat = Canvas.clear(max(20 * unit, 7 * card), 9 * unit + 4.4 * card)
    x, y, side = seat.picture.width / 2, seat.picture.height / 2, rng.choice([-1, 1])
    paper = rng.choice([black(rng), black(rng), grey(rng, 20, 80), any_colour(rng)])
    if layout in ("pill", "beside", "box") and rng.random() < 0.5:
        paper = hue(rng, 0, 0.5, (0, 0.25), (0.5, 1))
    paper = look.felt if layout == "bare" else paper
    named = layout in ("beside", "bare") or (layout != "pill" and rng.random() < 0.7)
    pitch, width = unit * u(1.55, 2.3), max(unit * u(8, 11.5), card * u(1.6, 2.2))
    if layout == "pill":
        pitch, width = unit * u(1.9, 2.7), unit * u(7, 10)
    elif layout == "beside":
        width = unit * u(6.5, 9.5)
    rows = 1 if layout == "pill" or (layout == "box" and not named) else 2
    top, bottom = y - (rows - 0.45) * pitch, y + 0.55 * pitch
    ghost = not holds and face_up  # A folded hero's cards stay, dimmed.
    dimmed = ghost or (not holds and layout != "bare" and rng.random() < 0.5)
    shown = card * rng.choice([u(0.8, 1.4), u(0.8, 1) if face_up else u(0.35, 0.8)])
    cards, flip = (card, x + rng.choice([0, 0, u(-0.6, 0.6) * card]), top - shown, shown + 2), -1
    if holds and rng.random() < 0.12:  # The seat whose turn it is glows.
        glow = Image.new("L", (seat.picture.width // 6, seat.picture.height // 6))
        reach, tall = width * u(0.06, 0.11), width * u(0.04, 0.1)
        ImageDraw.Draw(glow).ellipse((x / 6 - reach, y / 6 - tall, x / 6 + reach, y / 6 + tall), rng.randint(40, 150))
        seat.picture.paste(rng.choice([white(rng), any_colour(rng)]), (0, 0, *seat.picture.size))
        seat.picture.putalpha(glow.filter(ImageFilter.BoxBlur(u(0, 2))).resize(seat.picture.size))
    if layout == "tower":
        seat.put(avatar(rng, size := width * u(0.6, 0.9), round_=rng.random() < 0.85), x, top - size * u(0.25, 0.5))
    elif layout == "box":
        size = width * u(0.45, 0.55)
        seat.put(
            panel(rng, width + 4, size + 10, rng.choice([paper, paper, grey(rng, 40, 240)]), 3), x, top - size / 2 - 3
        )
        seat.put(avatar(rng, size, round_=False), x + side * width / 4, top - size / 2 - 2)
        small = (size * u(0.5, 0.7), x - side * width / 4, top - size * u(0.85, 1), size, u(0.1, 0.4))
        cards = (0.75 * size, x, top - size, size) if face_up else small
    elif layout == "beside":
        side = rng.choice([side, -1])
        cards = (card, x + side * (width / 2 + card * u(0.4, 0.8)), y - pitch / 2 - card * u(0.6, 0.9), 2 * card)
    elif layout == "bare":
        flip, size = 1 if low else -1, unit * u(4.5, 6)
        seat.put(avatar(rng, size, round_=rng.random() < 0.5), x - 2.9 * unit - size / 2, y - flip * unit * u(0.3, 1.2))
        cards = (card, x + card * u(0.4, 1.1), y - unit - 1.4 * card if low else y + unit, 2 * card, u(0.35, 0.6))
    if (holds or ghost) and layout != "beside":
        _hand(seat, rng, *cards, face_up=face_up)
    if layout == "tower" and rng.random() < 0.3:  # A flag.
        seat.put(avatar(rng, unit * u(1.6, 2.6), round_=False), x - side * width * u(0.35, 0.5), top - unit)
    if layout == "tower" and rng.random() < 0.3:  # The cards cover the avatar, and a letter or a word lies on both.
        seat.write(Pen.any(rng, 0.8 * unit, paper), one_of(rng, "F|C|R|X|Fold|Call"), x, top - unit)
    if layout != "bare":
        radius = 99 if layout == "pill" else rng.choice([2, 6, 99])
        seat.put(panel(rng, width, bottom - top, paper, radius), x, (top + bottom) / 2)
    if layout == "beside" and (holds or ghost):
        _hand(seat, rng, *cards, face_up=face_up)
    elif layout in ("plate", "beside") and rng.random() < (0.85 if layout == "plate" else 0.4):
        size = (bottom - top) * u(0.9, 1.4)
        seat.put(avatar(rng, size, round_=rng.random() < 0.6), x + side * (width + 0.6 * size) / 2, (top + bottom) / 2)
    pen = Pen.any(rng, unit, paper)
    if dimmed and rng.random() < 0.3:  # Some clients dim all but the lettering, and some the lettering alone.
        _dim(seat, rng)
        dimmed, pen = False, replace(pen, ink=white(rng), outlined=True)
    elif not (holds or dimmed) and rng.random() < 0.3:
        pen = replace(pen, ink=tuple((ink + ground) // 2 for ink, ground in zip(pen.ink, paper, strict=True)))
    at, anchor = (x - 2.5 * unit, 0) if rng.random() < {"bare": 1, "beside": 0.5}.get(layout, 0.15) else (x, 0.5)
    all_in = holds and rng.random() < 0.08
    seat.write(pen, one_of(rng, words.ALL_IN) if all_in else look.money.text(rng), at, y, Role.STACK, anchor)
    seat.texts[-1] = replace(seat.texts[-1], holds_cards=holds)
    if rows == 2 and layout != "bare" and rng.random() < 0.2:  # Whoever shares a picture may paint out the names.
        bar = Image.new("RGBA", (round(width * u(0.6, 1)), round(unit * u(1.2, 1.9))), any_colour(rng))
        seat.put(bar, x, y - max(pitch, 0.7 * unit + bar.height / 2))
    elif named and rows == 2:
        label = rng.choices([words.name(rng), one_of(rng, words.STATUS), str(rng.randint(99, 10**7))], [80, 18, 2])[0]
        seat.write(Pen.any(rng, unit * u(0.8, 1.05), paper), label, at, y + flip * pitch, anchor=anchor)
    if layout == "bare":
        if rng.random() < 0.4:
            seat.write(Pen.any(rng, 1.3 * unit, paper), one_of(rng, words.STATUS)[:5], cards[1], cards[2] + 0.7 * card)
        if bet:
            below = cards[2] - unit * u(0.9, 1.5) if low else cards[2] + 1.4 * card + unit * u(0.9, 1.5)
            seat.write(pen, look.money.text(rng, small=True), cards[1], below, Role.BET)
    elif layout == "pill":
        seat.put(panel(rng, pitch, pitch, colour := any_colour(rng), 99), x - width / 2, y)
        seat.write(Pen.any(rng, 0.75 * unit, colour), str(rng.randint(1, 9)), x - width / 2, y)
    elif rng.random() < 0.4:
        _badge(seat, rng, unit, x + rng.choice([-1, 1]) * (width / 2 + unit * u(-1, 1)), top - unit * u(0, 2))
    if layout != "bare" and rng.random() < 0.3:  # A clock, or what the player did last.
        tall, colour = rng.choice([u(0.3, 0.7), u(1.5, 2.2)]) * unit, any_colour(rng)
        seat.put(panel(rng, width * u(0.6, 1), tall, colour, 3), x, bottom + tall / 2 + 1)
        if tall > unit:
            seat.write(Pen.any(rng, 0.8 * unit, colour), one_of(rng, words.STATUS), x, bottom + tall / 2 + 1)
    if dimmed:
        _dim(seat, rng)
    return seat


def _dim(seat: Canvas, rng: Random) -> None:
    share = rng.uniform(0.28, 0.65)
    if rng.random() < 0.65:
        seat.picture.putalpha(seat.picture.getchannel("A").point(lambda value: round(value * share)))
    else:
        seat.picture.paste(ImageEnhance.Brightness(seat.picture).enhance(share))
