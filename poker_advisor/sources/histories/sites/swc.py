"""Seals With Clubs, and other rooms that write the same layout under their own name. Each pot has its own rake."""

import re

from poker_advisor.game.format import GameType
from poker_advisor.sources.histories import grammar
from poker_advisor.sources.histories.grammar import Grammar, Match
from poker_advisor.sources.histories.layout import Layout
from poker_advisor.sources.histories.parsed import ParsedHand, Verb

START = re.compile(r"(?<![A-Za-z] )Hand #(\d+-\d+) - ")


def _site(parsed: ParsedHand, found: Match) -> None:
    if found[1] == "Seals With Clubs":
        parsed.game_type = GameType.CASH  # Its chips are bitcoin.
    else:
        parsed.site = found[1].lower()


_LAYOUT = Layout(
    "swc",
    header=(
        r"Hand #(?P<id>[\d-]+)",
        r"^Game: (?P<game>[^(\n]+)",
        r"^Game: [^(\n]+\([\d.]+\+[\d.+]+\)(?P<tournament>)",
        r"Blinds (?P<small>{$})/(?P<big>{$})",
        r"^Table: (?P<table>.+)",
    ),
    no_limit_holdem=r"NL Hold'em",
    lines=Grammar(
        grammar.usual_actions(ending=r"(?: \(All-in\))?")
        | {
            "refunded ({$})": Verb.RETURN,
            r"(?:wins|splits) (?:Main |Side )?Pot(?: \d)? \(({$})\).*": Verb.WIN,
        },
        {
            r"Site: (.{1,40})$": _site,
            r"Seat (\d{1,2}): (.+) \(({$})\)(?: - [a-z ]+)?$": grammar.seat,
            r"\*\* (?:Flop|Turn|River) \*\* (.*)": grammar.street,
            r"Rake \(({$})\)": grammar.more_rake,
            r"(.+) has the dealer button$": grammar.button_holder,
        },
    ),
    end=r"^Rake \({$}\)",
)


def read(text: str, scale: int) -> ParsedHand:
    return _LAYOUT.read(text, scale)
