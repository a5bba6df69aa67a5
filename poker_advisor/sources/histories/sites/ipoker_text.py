"""iPoker's hands as a tracker exports them. Cards have their suit first, and the total pot is after the rake."""

import re

from poker_advisor.sources.histories import grammar, values
from poker_advisor.sources.histories.grammar import Grammar, Match
from poker_advisor.sources.histories.layout import Layout
from poker_advisor.sources.histories.parsed import ParsedHand, Verb
from poker_advisor.sources.histories.sites.ipoker import STAND_IN

START = re.compile(r"GAME #(\d+)(?: Version:|: )")

_CARDS = re.compile(r"(?<=\[)[CDHS](?:10|\w)(?: [CDHS](?:10|\w))*(?=\])")


def _seat(parsed: ParsedHand, found: Match) -> None:
    parsed.sit(found[2], int(found[1]), parsed.amount(found[3]))
    if found[4]:
        parsed.button = int(found[1])


_LAYOUT = Layout(
    "ipoker",
    header=(
        r"GAME #(?P<id>\d+):?(?: Version:\S+)?(?: Uncalled:\w)? (?P<game>[^\d$€£\n]*?) +(?=[\d$€£]|Tournament)",
        r" (?P<small>[$€£]{$})/(?P<big>[$€£]{$}) \d{4}-",
        r"^GAME .* Tournament(?P<tournament>)",
        r"\(Tournament: ?(?P<tournament>\d+)",
        r"^Table (?!Size|Info)(?P<table>.+)",
    ),
    no_limit_holdem=r"Texas Hold'em +NL",
    lines=Grammar(
        {
            "Fold": Verb.FOLD,
            "Check": Verb.CHECK,
            "Call ({$})": Verb.CALL,
            "(?:Bet|Allin) ({$})": Verb.PUT,
            r"Raise \(NF\) ({$})": Verb.RAISE_TO,
            "(?:Post )?Ante ({$})": Verb.ANTE,
            "Post SB ({$})": Verb.SMALL_BLIND,
            "Post BB ({$})": Verb.BIG_BLIND,
            "Post (?:DB )?({$})": Verb.ENTRY,
            r"(?:Shows|Mucks) \[([^]]*)\].*": Verb.SHOW,
            "wins ({$})": Verb.WIN,
        },
        {
            r"Seat (\d{1,2}): (.+) \(({$}) in chips\) *(DEALER)?$": _seat,
            r"Total pot {$} Rake ({$})": grammar.more_rake,
        },
        after_name=": ",
    ),
    end=r"^Total pot ",
)


def read(text: str, scale: int) -> ParsedHand:
    parsed = _LAYOUT.read(_CARDS.sub(lambda cards: values.suit_first(cards[0]), text), scale)
    parsed.wins_hold_uncalled = "Uncalled:Y" not in text[:100]
    parsed.hide_names(STAND_IN)
    return parsed
