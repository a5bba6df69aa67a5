"""The Winning Poker Network (Americas Cardroom and others) since 2019. It does not always write its jackpot fee."""

import re

from poker_advisor.game.amount import Chips
from poker_advisor.sources.histories import grammar, values
from poker_advisor.sources.histories.grammar import Grammar
from poker_advisor.sources.histories.parsed import ParsedHand, Verb
from poker_advisor.sources.histories.record import HistoryError
from poker_advisor.sources.histories.sites import pokerstars

START = re.compile(r"(?<![A-Za-z] )(?:Game )?Hand #(\d+) - ")
JACKPOT_FEE = 25  # Cents.

_GAME = re.compile(rf"- Hold'?em ?\(No Limit\) - (?:Level \d+ \()?({values.MONEY})/({values.MONEY})")
_TOURNAMENT = re.compile(r"Tournament #(\d+)")

_GRAMMAR = Grammar(
    pokerstars.ACTIONS
    | {
        r"posts (?:dead )?({$})(?: and is all-in)?": Verb.ENTRY,
        r"caps? ({$})": Verb.PUT,
        r"caps? {$} to ({$})": Verb.RAISE_TO,
        r"collected ({$}) from (?:main |side )?pot(?:-\d+)?(?: \d)?": Verb.WIN,
    },
    {
        r"Seat (\d{1,2}): (.+) \(({$})\)(?: is sitting out)?$": grammar.seat,
        r"\*\*\* (?:FIRST )?(?:FLOP|TURN|RIVER)(?: 1)? \*\*\* (.*)": grammar.street,
        r"\*\*\* (?P<street>FLOP|TURN|RIVER) (?P<run>2) \*\*\* (?P<cards>.*)": grammar.further_street,
        pokerstars.FURTHER_STREET: grammar.further_street,
        r"Uncalled bet \(({$})\) returned to ": grammar.returned,
        r"(?:Table ')?(?P<table>.*?)'? \d+-max[\w ()]{0,20} Seat #(?P<button>\d{1,2}) is the button": grammar.button,
    },
)


def read(text: str, scale: int) -> ParsedHand:
    parsed, lines = ParsedHand("wpn", scale, unwritten_fee=JACKPOT_FEE), grammar.lines_of(text)
    parsed.hand_id, _, about = lines[0].partition("#")[2].partition(" ")
    if not (game := _GAME.search(about)):
        raise grammar.other_game(about.lstrip("- "))
    if tournament := _TOURNAMENT.search(about):
        parsed.tournament = tournament[1]
    else:
        parsed.set_currency(game[2])
        parsed.game_type = grammar.money_mark(text)
    parsed.small_blind, parsed.big_blind = parsed.amount(game[1]), parsed.amount(game[2])
    parsed.time = values.first_time(about[game.end() :])
    play, summary = grammar.split_summary(lines, "*** SUMMARY ***")
    _GRAMMAR.read(parsed, play[1:])
    pokerstars.read_summary(parsed, summary)
    parsed.least_rake, parsed.rake = parsed.rake or 0, None
    if not (parsed.won and parsed.other_boards):  # The summary names every winner, but only of a single run.
        parsed.won = grammar.summary_winnings(parsed, summary) or parsed.won
    check_paid(parsed, parsed.amount(next(line for line in summary if line.startswith("Total pot")).partition("|")[0]))
    return parsed


def check_paid(parsed: ParsedHand, total: Chips) -> None:
    """A missing winner of a small side pot would otherwise pass for a fee."""
    if parsed.won and (won := sum(parsed.won.values())) < total and won != total - parsed.least_rake:
        raise HistoryError("the winners get less than the total pot: the hand is cut off")
