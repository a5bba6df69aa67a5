"""PokerStars, and the many tools and sites that copy its layout."""

import re
from functools import lru_cache, partial

from poker_advisor.game.amount import Chips
from poker_advisor.sources.histories import grammar, values
from poker_advisor.sources.histories.grammar import Grammar, Rule
from poker_advisor.sources.histories.parsed import ParsedHand, Verb
from poker_advisor.sources.histories.record import HistoryError

_TITLE = r"(?: [A-Z]\w*){0,3} (?i:Hand|Game) #(\w+):"
START = re.compile(r"(?i:PokerStars)(?:\.\w\w)?" + _TITLE)
OTHER_ROOM = re.compile(r"(?<![^\n])(?!Poker Hand)[A-Z]\w+" + _TITLE)

_GAME = re.compile(
    r"H(?i:(?<!6\+ H)(?<!split H)(?<!swap H)(?<!deck H)old['’]?em +No Limit)|N(?:o Limit (?:Texas )?Hold'em|LH\b)"
)
_STAKES = re.compile(rf"[(,] ?({values.MONEY})/({values.MONEY})")
_CAP = re.compile(rf"- ({values.MONEY}) Cap")
_TOURNAMENT = re.compile(r"T(?i:ournament) #(\w+)")

_OFFLINE = r"(?: \(disconnect\))?"
_END = r"(?: and is all-in| and has reached the {$} cap)?" + _OFFLINE
ACTIONS = {
    "folds" + _OFFLINE + r"(?: \[([^]]*)\])?": Verb.FOLD,
    "checks" + _OFFLINE: Verb.CHECK,
    r"posts (?:missed|dead) blind ({$})" + _END: Verb.DEAD,
} | grammar.usual_actions(ending=_END)


FURTHER_STREET = r"\*\*\* (?P<run>SECOND|THIRD) (?P<street>FLOP|TURN|RIVER) \*\*\* (?P<cards>[^{]*)"
RULES: dict[str, Rule] = {
    r"Seat (\d): ([^(]+) \((\$?\d+(?:\.\d\d)?) in chips\)$": grammar.seat,  # The next one's usual case, for speed.
    r"Seat (\d{1,2}): (.+) \(({$})(?: in [Cc]hips[^()]*\).*|\))$": grammar.seat,
    r"Dealt to (.+) \[(?!2 cards)([^]]*)\]$": grammar.dealt,
    r"\*\*\* (?:FIRST )?(?:FLOP|TURN|RIVER) \*\*\* ([^{]*)": grammar.street,
    FURTHER_STREET: grammar.further_street,
    r"\*\*\* ": grammar.ignore,
    r"Dealt to ": grammar.ignore,
    r"Uncalled bet \(({$})\) returned to ": grammar.returned,
    r"Table (?:ID )?'(?P<table>.*)'.* Seat #(?P<button>\d{1,2}) is the button": grammar.button,
    r"(.+) collected ({$}) from (?:main |side )?pot(?:-\d+)?$": grammar.win,
    r"(.+) cashed out the hand for ({$})(?: \| Cash Out Fee {$})?$": partial(grammar.win, verb=Verb.CASH_OUT),
}
_GRAMMAR = Grammar(ACTIONS, RULES, after_name=": ")
_TOTAL = re.compile(r"Total pot:? [^|]*(.*)")
_BOARD = re.compile(r"(?:FIRST )?Board:? (\[.*\])")
_BLANK = re.compile(r"\*\*\* (FLOP|TURN|RIVER) \*\*\* .*\[\]")


def read(text: str, scale: int) -> ParsedHand:
    parsed = read_as_pokerstars(ParsedHand(_site(text[: text.find(" #")]), scale), text, _GRAMMAR)
    if parsed.site == "weplay" and parsed.rake and _total_pot(parsed, text) == sum(parsed.won.values()):
        parsed.share_out(-parsed.rake, "the rake")  # Its winnings are before the rake.
    return parsed


def _total_pot(parsed: ParsedHand, text: str) -> Chips:
    return parsed.amount(text.rpartition("Total pot")[2].partition("|")[0].strip())


@lru_cache(maxsize=64)
def _site(title: str) -> str:
    site = "".join(title.lower().split()[:-1])  # What stands before "Hand" or "Game".
    return "pokerstars" if site.startswith("pokerstars") else site


def read_as_pokerstars(parsed: ParsedHand, text: str, words: Grammar) -> ParsedHand:
    lines = grammar.lines_of(text)
    _header(parsed, lines[0])
    if not parsed.currency and parsed.tournament is None:
        parsed.game_type = grammar.money_mark(text)
    if "Hand cancelled" in lines:
        raise HistoryError("the hand was cancelled")
    play, summary = grammar.split_summary(lines, "*** SUMMARY ***")
    words.read(parsed, _with_blank_cards(parsed, play[1:], summary) if "[]" in text else play[1:])
    read_summary(parsed, summary)
    if not parsed.won and not parsed.cashed_out:
        parsed.won = grammar.summary_winnings(parsed, summary)
    return parsed


def _with_blank_cards(parsed: ParsedHand, play: list[str], summary: list[str]) -> list[str]:
    """A street's line may have `[]` for its cards, and the summary has them."""
    board = next((found[1].strip("[]").split() for found in map(_BOARD.match, summary) if found), [])
    for place, line in enumerate(play):
        if (blank := _BLANK.fullmatch(line)) and len(board) >= (size := grammar.board_size(blank[1])):
            play[place] = f"*** {blank[1]} *** {' '.join(board[:size])}"
            parsed.notes.append(f"the {blank[1].lower()} is taken from the summary")
    return play


def read_summary(parsed: ParsedHand, summary: list[str]) -> None:
    """The rake, the board and the cards that were shown."""
    for line in summary:
        if line.startswith("Seat "):
            break
        if found := _TOTAL.match(line):
            grammar.fees(parsed, found)
        elif found := _BOARD.match(line):
            grammar.whole_board(parsed, found)
    if parsed.rake is None:
        raise HistoryError("the hand is cut off before its total pot")
    grammar.summary_cards(parsed, summary)


def _header(parsed: ParsedHand, line: str) -> None:
    parsed.hand_id, _, about = line.partition("#")[2].partition(":")
    end = about.rfind(") - ") + 1 or about.rfind("] - ") + 1 or about.rfind(") ") + 1 or len(about)
    parsed.tournament, currency, small, big, cap = _game(about[:end])
    parsed.set_currency(currency)
    parsed.small_blind, parsed.big_blind, parsed.cap = (
        parsed.amount(small),
        parsed.amount(big),
        parsed.amount(cap) or None,
    )
    parsed.time = values.first_time(about[end:] or about)


@lru_cache(maxsize=256)
def _game(about: str) -> tuple[str | None, str, str, str, str]:
    """The tournament, the currency, the blinds and the cap. Every hand of a table has the same."""
    if not (game := _GAME.search(about)):
        raise grammar.other_game(about)
    if not (stakes := _STAKES.search(about, game.end())):
        raise HistoryError("the header gives no blinds")
    if tournament := _TOURNAMENT.search(about):
        return tournament[1], "", stakes[1], stakes[2], "0"
    cap = _CAP.search(about, stakes.end())
    return None, about[stakes.start() :].partition(")")[0], stakes[1], stakes[2], cap[1] if cap else "0"
