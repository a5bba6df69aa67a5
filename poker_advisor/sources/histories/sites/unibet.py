"""Unibet. The owner's name carries an account's id, and the others' shown cards are written as dealt."""

import re

from poker_advisor.sources.histories import grammar
from poker_advisor.sources.histories.grammar import Grammar
from poker_advisor.sources.histories.layout import Layout
from poker_advisor.sources.histories.parsed import ParsedHand, Verb

START = re.compile(r"Unibet Hand #(\d+)|Game #(\d+): Table .* - \d\d:")  # The second until 2021.

_ACCOUNT = re.compile(r"\[Unibet_\w+\]")
_OWNER = re.compile(rf"Seat \d+: (.+?){_ACCOUNT.pattern}")

_LAYOUT = Layout(
    "unibet",
    header=(
        r"(?:Hand|Game) #(?P<id>\d+)",
        r"Tournament #(?P<tournament>\d+)",
        r" - (?P<small>{$})/(?P<big>{$}) - (?P<game>.+?) - ",
        r'^Table "(?P<table>.*)"',
    ),
    no_limit_holdem=r"No Limit Hold'em(?: Banzai)?",
    lines=Grammar(
        grammar.usual_actions(ending="(?:, and is all-in)?") | {"wins ({$})": Verb.WIN},
        {
            r"Seat (\d{1,2}): (.+) \(({$})\)(?: \(sitting out\))?$": grammar.seat,
            r"Uncalled bet returned to .*: ({$})$": grammar.returned,
            r"Total pot {$} Rake ({$})": grammar.more_rake,
            r"(.+) has the button$": grammar.button_holder,
        },
    ),
    end=r"^Total pot ",
)


def read(text: str, scale: int) -> ParsedHand:
    parsed = _LAYOUT.read(_ACCOUNT.sub("", text), scale)
    if owner := _OWNER.search(text):
        parsed.hero = owner[1].strip()
    return parsed
