"""Ignition, Bovada and Bodog. Players go by their positions, and everyone's cards are written as they were dealt."""

import re
from itertools import groupby

from poker_advisor.sources.histories import grammar
from poker_advisor.sources.histories.grammar import Grammar, Match
from poker_advisor.sources.histories.layout import Layout
from poker_advisor.sources.histories.parsed import ParsedHand, Verb
from poker_advisor.sources.histories.record import HistoryError

START = re.compile(r"(?:Ignition|Bovada|Bodog)[\w. ]{0,12} Hand #C?(\d+)")

_HERO = "Hero"
_OWNER = re.compile(r"(?:Dealer|Small Blind|Big Blind|UTG(?:\+\d)?) +\[ME\]")
_BETS = re.compile(r" : (?:Fold|Check|Call|Bets|Raises|All-in|\S+ [Bb]lind)")  # Such a line is sometimes written twice.
_ALL_IN = re.compile(r"^([\w+ ]{1,12}?)( +\[ME\])? : All-in (?=\S+$)", re.MULTILINE)
_WHY = r"(?: ?\([\w -]*\))?"  # `(timeout)`, or the like.


def _seat(parsed: ParsedHand, found: Match) -> None:
    """A tournament's seat numbers run through the whole field, but the lines go clockwise."""
    number = int(found[1]) if parsed.tournament is None else len(parsed.seats) + 1
    parsed.sit(found[2], number, parsed.amount(found[3]))


def _showdown(parsed: ParsedHand, found: Match) -> None:
    """The line has the best five cards. Those that were mucked stay unshown, though the file has them."""
    parsed.show(found[1], parsed.dealt.get(found[1], ()))


_LAYOUT = Layout(
    "ignition",
    header=(
        r"Hand #C?(?P<id>\d+)",
        r"(?:TBL|ID)#(?P<table>\w+)",
        r"(?:TBL|ID)#\w+ (?P<game>.*?)(?: \[\w+\])? - ",
        r": (?P<game>\w+ Tournament #(?P<tournament>[\w-]+) TBL#\w+, [\w ]*)-",
        r"Level \d+ \((?P<small>{$})/(?P<big>{$})\)",
        r"Stakes: (?P<small>\${$})-(?P<big>{$})",
    ),
    no_limit_holdem=r"HOLDEM(?:ZonePoker)? No Limit|HOLDEM Tournament .*, (?:No Limit|(?!.*Limit).*)",
    lines=Grammar(
        {
            r"Folds?" + _WHY: Verb.FOLD,
            r"Folds? & [Ss]hows \[([^]]*)\].*": Verb.FOLD,
            r"Checks?" + _WHY: Verb.CHECK,
            r"Calls?" + _WHY + " ({$})": Verb.CALL,
            r"(?:Raises|All-in(?=\(raise))" + _WHY + " ({$})": Verb.RAISE_TO,  # Until 2012.
            r"(?:Bets(?: chip info)?|Raises|All-in)" + _WHY + " ({$})(?: to {$})?": Verb.PUT,
            r"Ante chip ({$})": Verb.ANTE,
            r"(?:Ante/)?Small [Bb]lind ({$})": Verb.SMALL_BLIND,
            r"Big [Bb]lind(?:/Bring in)? ({$})": Verb.BIG_BLIND,
            r"Posts (?:dead )?chip ({$})": Verb.ENTRY,
            r"Return uncalled portion of bet ({$})": Verb.RETURN,
            r"Hand [Rr]esult(?:-Side [Pp]ot)? ({$})": Verb.WIN,
        },
        {
            r"Seat (\d{1,6}): (.+) \(({$}) in chips\)$": _seat,
            r"Total Pot ?\(({$})\)": grammar.total_pot,
            r"Board (\[.*\])": grammar.whole_board,
            r"Seat[+ ]\d+: ?(\w[\w+ ]*?) +(?:\$?\d|los[et] ).*\[(\w\w \w\w) ?-": grammar.shown,
            r"([\w+ ]+) : Card dealt to a spot \[([^]]*)\]": grammar.dealt,
            r"([\w+ ]+) : Showdown": _showdown,
        },
        after_name=" : ",
    ),
    end=r"^\*\*\* SUMMARY \*\*\*",
)


def _with_forced_all_ins(text: str) -> str:
    """An ante or a blind that takes the last chip is written as a plain all-in."""
    posts, mark, rest = text.partition("*** HOLE CARDS ***")

    def named(found: Match) -> str:
        who = found[0].removesuffix("All-in ")
        if "Ante chip" in posts and f"{who}Ante chip" not in posts:
            return f"{who}Ante chip "
        small = found[1] == "Small Blind" or (found[1] == "Dealer" and posts.count(" in chips)") == 2)
        return who + ("Small blind " if small else "Big blind " if found[1] == "Big Blind" else "Posts chip ")

    return _ALL_IN.sub(named, posts) + mark + rest


def read(text: str, scale: int) -> ParsedHand:
    lines = [
        each for line, same in groupby(grammar.lines_of(text)) for each in ([line] if _BETS.search(line) else same)
    ]
    parsed = _LAYOUT.read(_OWNER.sub(_HERO, _with_forced_all_ins("\n".join(lines))), scale)
    parsed.hero, parsed.anonymous, parsed.wins_hold_uncalled = _HERO, True, not parsed.returned
    parsed.returns_whole = True
    owner = _OWNER.search(text)
    dealer, big_blind = (_HERO if owner and owner[0].startswith(name) else name for name in ("Dealer", "Big Blind"))
    if not parsed.posted(big_blind) and big_blind in parsed.active():
        raise HistoryError("the big blind plays, but the line of that blind is missing")
    blinds = (name for name, verb, _ in parsed.posts if verb in (Verb.SMALL_BLIND, Verb.BIG_BLIND))
    if dealer in parsed.seats:
        parsed.button = parsed.seats[dealer][0]
    elif first := next((name for name in blinds if name in parsed.seats), None):  # The button is dead.
        parsed.button = parsed.seats[first][0] - 1
    return parsed
