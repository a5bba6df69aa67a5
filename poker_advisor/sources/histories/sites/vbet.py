"""Vbet. Amounts are the chips added, and no rake is written."""

import re

from poker_advisor.sources.histories import grammar
from poker_advisor.sources.histories.grammar import Grammar
from poker_advisor.sources.histories.layout import Layout
from poker_advisor.sources.histories.parsed import ParsedHand, Verb

START = re.compile(r"(?i:vbet) - [^#\n]{0,60}Game #(\d+)")

_COLON = re.compile(r":(?= (?:posts [a-z ]+|bets |calls |raises )\[\S)")  # It follows the name in some lines only.

_LAYOUT = Layout(
    "vbet",
    header=(
        r"Game #(?P<id>\d+)",
        r"^Tournament #(?P<tournament>\d+)",
        r"^Blinds (?P<small>{$})/(?P<big>{$}) (?P<game>.+?) - ",
        r"^Table (?P<table>.+)",
    ),
    no_limit_holdem=r"NL Hold'em",
    lines=Grammar(
        grammar.usual_actions(r" \[({$})\]") | {r"wins ({$}) from (?:main|side) pot.*": Verb.WIN},
        {r"Seat (\d{1,2}): (.+) \( ?({$}) ?\)$": grammar.seat},
    ),
    end=r" from main pot",
)


def read(text: str, scale: int) -> ParsedHand:
    return _LAYOUT.read(_COLON.sub("", text), scale)
