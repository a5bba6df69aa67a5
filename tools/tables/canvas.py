"""A picture that remembers where its lettering, ranks and discs are."""

import math
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from poker_advisor.vision.geometry import Line
from poker_advisor.vision.table.roles import Role
from tools.cards.clutter import Colour, any_colour, black, hue, white
from tools.cards.decks import Place
from tools.cards.shapes import any_font

Box = tuple[float, float, float, float]

_OTHER_SCRIPTS = Path("/usr/share/fonts/truetype/vlgothic/VL-PGothic-Regular.ttf")
_USUAL = ("roboto", "opensans", "liberationsans", "dejavusans-", "dejavusans.", "dejavusansc", "lato", "pts", "clear")


@dataclass(frozen=True)
class Text:
    text: str
    line: Line
    role: Role
    holds_cards: bool = False


@dataclass(frozen=True)
class Pen:
    font: Path
    height: float
    ink: Colour
    squeeze: float = 1
    slant: float = 0
    outlined: bool = False
    smooth: bool = True

    @staticmethod
    def any(rng: Random, height: float, paper: Colour) -> "Pen":
        fonts = [any_font(rng) for _ in range(5)]
        font = next((font for font in fonts if font.name.lower().startswith(_USUAL)), fonts[0])
        squeeze, slant = rng.choice([1, 1, 1, rng.uniform(0.75, 1.1)]), 0.2 * (rng.random() < 0.08)
        return Pen(font, max(6, height), ink_on(rng, paper), squeeze, slant, rng.random() < 0.15, rng.random() > 0.05)


def ink_on(rng: Random, paper: Colour) -> Colour:
    def light(colour: Colour) -> float:
        return 0.3 * colour[0] + 0.6 * colour[1] + 0.1 * colour[2]

    while True:
        ink = rng.choice([white(rng), white(rng), black(rng), any_colour(rng), hue(rng, 0.25, 0.3, (0.2, 1), (0.6, 1))])
        if abs(light(ink) - light(paper)) > rng.choice([45, 90]):
            return ink


@lru_cache(3000)
def _sized(font: Path, size: int) -> tuple[ImageFont.FreeTypeFont, int]:
    face = ImageFont.truetype(font, size, layout_engine=ImageFont.Layout.BASIC)
    return face, -face.getbbox("1", anchor="ls")[1]


@cache
def _digit_share(font: Path) -> float:
    return _sized(font, 100)[1] / 100


@lru_cache(200_000)
def _glyph(font: Path, size: int, sign: str, smooth: bool) -> tuple[Image.Image, int, int, float]:
    face = _sized(font if ord(sign) < 0x400 or sign == "€" else _OTHER_SCRIPTS, size)[0]
    mode = "L" if smooth else "1"
    left, top, right, bottom = map(int, face.getbbox(sign, mode, anchor="ls"))
    draw = ImageDraw.Draw(mask := Image.new("L", (right - left, bottom - top)))
    draw.fontmode = mode
    draw.text((-left, -top), sign, 255, face, "ls")
    return mask, left, top, face.getlength(sign, mode)


def _lettering(pen: Pen, text: str) -> tuple[Image.Image, int, int]:
    """A mask, its baseline and its digits' height."""
    size = round(pen.height / _digit_share(pen.font))
    glyphs, base, x = [_glyph(pen.font, size, sign, pen.smooth) for sign in text], size + 2, 3.0
    mask = Image.new("L", (round(sum(glyph[3] for glyph in glyphs)) + 6 + size // 3, base + size // 2))
    for shape, left, top, advance in glyphs:
        mask.paste(255, (round(x) + left, base + top), shape)
        x += advance
    if pen.slant or pen.squeeze != 1:
        shear = (1 / pen.squeeze, pen.slant, -pen.slant * base, 0, 1, 0)
        wide = (round(mask.width * pen.squeeze), mask.height)
        mask = mask.transform(wide, Image.Transform.AFFINE, shear, Image.Resampling.BICUBIC)
    return mask, base, _sized(pen.font, size)[1]


class Canvas:
    def __init__(self, picture: Image.Image) -> None:
        self.picture, self.draw = picture, ImageDraw.Draw(picture)
        self.texts: list[Text] = []
        self.ranks: list[Place] = []
        self.discs: list[Place] = []
        self.chips: list[Place] = []  # Their values are printed on them, and are no amounts.
        self.taken: list[Box] = []

    @staticmethod
    def clear(width: float, height: float) -> "Canvas":
        return Canvas(Image.new("RGBA", (math.ceil(width), math.ceil(height))))

    def write(self, pen: Pen, text: str, x: float, y: float, role: Role = Role.OTHER, anchor: float = 0.5) -> Line:
        """`y` is the digits' middle. `anchor` is the share of the line that lies left of `x`."""
        mask, base, height = _lettering(pen, text)
        first, _, last, _ = mask.getbbox() or (0, 0, 1, 1)
        left, top = round(x - first - anchor * (last - first)), round(y + height / 2 - base)
        if pen.outlined and sum(pen.ink) > 380:
            self.draw.bitmap((left, top + 1), mask.filter(ImageFilter.BoxBlur(1)).point(lambda v: 3 * v), "black")
        self.draw.bitmap((left, top), mask, pen.ink)
        self.texts.append(Text(text, line := Line(left + first, left + last, top + base - height / 2, height), role))
        return line

    def put(self, picture: Image.Image, x: float, y: float) -> None:
        """Lay a picture with its middle at the point."""
        at = round(x - picture.width / 2), round(y - picture.height / 2)
        if self.picture.mode == "RGBA":
            self.picture.alpha_composite(picture, at)
        else:
            self.picture.paste(picture, at, picture)

    def place(self, part: "Canvas", x: float, y: float, *, crowding: float = 0) -> bool:
        """Lay another canvas with its middle at the point, unless it would hide something or leave the picture."""
        dx, dy = round(x - part.picture.width / 2), round(y - part.picture.height / 2)
        left, top, right, bottom = part.picture.getbbox() or (0, 0, 0, 0)
        box = (left + dx + crowding, top + dy + crowding, right + dx - crowding, bottom + dy - crowding)
        texts = [
            replace(text, line=Line(text.line.left + dx, text.line.right + dx, text.line.y + dy, text.line.height))
            for text in part.texts
        ]
        boxes = [_box_of(text.line) for text in texts]
        width, height = self.picture.size
        if any(_meet(box, other) for other in self.taken) or any(
            a < 0 or b < 0 or c > width or d > height for a, b, c, d in boxes
        ):
            return False
        if any(_meet((left + dx, top + dy, right + dx, bottom + dy), _box_of(text.line)) for text in self.texts):
            return False
        self.put(part.picture, x, y)
        self.texts += texts
        for ours, theirs in ((self.ranks, part.ranks), (self.discs, part.discs), (self.chips, part.chips)):
            ours.extend((a + dx, b + dy, size) for a, b, size in theirs)
        self.taken.append(box)
        return True


def _box_of(line: Line) -> Box:
    return line.left, line.y - 0.6 * line.height, line.right, line.y + 0.6 * line.height


def _meet(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
