"""Betclic's own client. A pot that is won without a showdown holds the uncalled bet."""

import re

from poker_advisor.sources.histories import grammar
from poker_advisor.sources.histories.grammar import Grammar, Match
from poker_advisor.sources.histories.layout import Layout
from poker_advisor.sources.histories.parsed import ParsedHand, Verb

START = re.compile(r"\*\*\* HEADER \*\*\*")

_CLOCK = re.compile(r"^ *\d\d:\d\d:\d\d - ", re.MULTILINE)
_END = "(?: and is all-in)?"


def _seat(parsed: ParsedHand, found: Match) -> None:
    parsed.sit(found[2], int(found[1]), parsed.amount(found[3]))
    marks = (found[4] or "").split()
    if "BTN" in marks or ("SB" in marks and parsed.button is None):
        parsed.button = int(found[1]) - ("BTN" not in marks)
    if "Hero" in marks:
        parsed.hero = found[2]


_LAYOUT = Layout(
    "betclic",
    header=(
        r"^Hand ID: (?P<id>\w+)",
        r"^Game Type: (?P<game>.+)",
        r"^Table ID: (?P<table>.+)",
        r"^Blinds: (?P<small>{$})/(?P<big>{$})",
        r"^Game Mode: (?!Cash)(?s:.*)^Game ID: (?P<tournament>\w+)",
    ),
    no_limit_holdem=r"NL Texas Hold'em",
    lines=Grammar(
        {
            "Folds": Verb.FOLD,
            "Checks": Verb.CHECK,
            "Calls ({$})" + _END: Verb.CALL,
            "Bets ({$})" + _END: Verb.PUT,
            "Raises to ({$})" + _END: Verb.RAISE_TO,
            "Posts Ante ({$})" + _END: Verb.ANTE,
            "Posts SB ({$})" + _END: Verb.SMALL_BLIND,
            "Posts BB ({$})" + _END: Verb.BIG_BLIND,
        },
        {
            r"Seat (\d{1,2}): (.+) \(({$})(?:, [^()]*bounty)?\)(?: \[([\w ]*)\])?$": _seat,
            r"Rake: ({$})$": grammar.more_rake,
            r"(.+): \[([^]]*)\]$": grammar.dealt,
            r"(.+) shows \[([^]]*)\]": grammar.shown,
            r"(.+) wins (?:main|(?:\w+ )?side) pot(?: \d)? of ({$})$": grammar.win,
        },
        after_name=": ",
    ),
    end=r"^\*\*\* SUMMARY \*\*\*",
)


def read(text: str, scale: int) -> ParsedHand:
    parsed = _LAYOUT.read(_CLOCK.sub("", text), scale)
    parsed.hero = parsed.hero or ""
    return parsed
