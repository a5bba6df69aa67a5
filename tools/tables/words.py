"""What clients print: amounts in their many forms, names, labels and chat."""

import string
from dataclasses import dataclass
from random import Random

from poker_advisor.vision.table.crops import ALPHABET

POT_WORDS = "Pot|Pot|Pot|POT|Total|Total|Total pot|Total Pot|TOTAL POT|total|Piatto|Bote|Pote|Pott|Банк|ポット|底池"
ALL_IN = "All In|All-In|All-in|ALL IN|ALL-IN|(All-in)|All in"
STATUS = "Fold|Call|Check|Raise|Bet|FOLD|CALL|RAISE|CHECK|Sitting Out|SITTING OUT|Post BB|Post SB|Muck|コール|Away"
ACTIONS = "Call|Call|Raise To|Raise to|Raise|Bet|CALL|RAISE TO|BET|Suivre|Punta|Igualar|コール|ベット|Колл"
PRESETS = "Min|Max|Pot|1/2|3/4|2/3|33%|50%|75%|100%|2X|2.5X|3X|x3|3 BB|All-In"
CAPTIONS = "Bets|Game|Hand|Speed|Balance|Blinds|Ante|Level|Prize|Rank|Hands|VPIP|PFR|Main pot|Side pot|Jackpot|Rake"
_PROSE = """Dealer: wins folds calls checks raises to posts the big small blind hand pot with a pair of two high card
Sit out next Fold any bet Lobby Table Options Chat Notes Stats Info Add Chips No Limit Hold'em Player seat Time Bank
Preflop Flop Turn River Human Poker Empty Leave View Settings Log"""
_SIGNS = {"€": "$", "£": "$", "¥": "$", "'": "", "_": "-"}


def one_of(rng: Random, choices: str) -> str:
    return rng.choice(choices.split("|"))


@dataclass(frozen=True)
class Money:
    """One client's way to print amounts."""

    form: str
    decimals: int
    thousands: str
    point: str
    trims: bool

    @staticmethod
    def any(rng: Random) -> "Money":
        form = rng.choices(
            ["{}", "${}", "€{}", "£{}", "¥{}", "{} BB", "{}BB", "{} €", "{} bb", "$ {}"],
            [30, 30, 9, 3, 2, 13, 3, 3, 3, 2],
        )[0]
        thousands, point = rng.choices([",.", ("", "."), " ,", ".,", " ."], [60, 22, 8, 6, 4])[0]
        decimals = rng.choice([1, 1, 2]) if "b" in form.lower() else rng.choice([0, 0, 2, 2, 2 if form != "{}" else 1])
        return Money(form, decimals, thousands, point, rng.random() < 0.5)

    def text(self, rng: Random, *, small: bool = False) -> str:
        low, high = (-0.7, 3.3) if self.decimals else (1.7, rng.choice([3.5, 6.2]))
        value = 10 ** (rng.uniform(low, high) - small * rng.uniform(0.6, 1.8))
        value = round(value, self.decimals - rng.choice([0, 0, 0, 0, 1, 2]) * (value > 60 or self.decimals > 0))
        if value > 1000 and rng.random() < 0.12:
            short = f"{value / 1e6:.2f}M" if value > 1e6 else f"{value / 1e3:.1f}{rng.choice('kK')}"
            return self.form.format(short)
        digits = f"{value:,.{self.decimals}f}"
        if self.trims and self.decimals:
            digits = digits.removesuffix("." + "0" * self.decimals)
        return self.form.format(digits.translate({ord(","): self.thousands, ord("."): self.point}))


def name(rng: Random) -> str:
    if rng.random() < 0.12:
        return f"{rng.choice(['Player', 'Seat', 'Bot'])} {rng.randint(1, 10)}"
    letters = "".join(rng.choices(string.ascii_lowercase + "aeioulosb", k=rng.randint(3, 8)))
    letters = rng.choice([letters, letters.title(), letters.title(), letters.upper()])
    return letters + rng.choice(["", "", str(rng.randint(0, 9999)), f"_{rng.randint(0, 99)}"])


def prose(rng: Random, money: Money, words: int) -> str:
    def word() -> str:
        figures = [money.text(rng), f"#{rng.randint(1, 99999)}", f"({money.text(rng)})", name(rng)]
        return rng.choice(figures) if rng.random() < 0.25 else rng.choice(_PROSE.split())

    return " ".join(word() for _ in range(words))


def plain(text: str) -> str:
    """As the lettering network should spell it."""
    return "".join(_SIGNS.get(sign, sign if sign in ALPHABET else "?") for sign in text.lower())


def classes(text: str) -> list[int]:
    return [1 + ALPHABET.index(sign) for sign in plain(text)]
