"""Winamax. Its winnings always hold the uncalled bet."""

import re

from poker_advisor.sources.histories import grammar, values
from poker_advisor.sources.histories.grammar import Grammar
from poker_advisor.sources.histories.parsed import ParsedHand, Verb
from poker_advisor.sources.histories.sites import pokerstars

START = re.compile(r"Winamax Poker - .{0,300}HandId: #([\w-]+)")

_HEADER = re.compile(r"(.*)HandId: #([\w-]+) - (.*)")
_GAME = re.compile(r"Hold'?em no limit \(([^)]*/[^)]*)\)", re.IGNORECASE)
_TOURNAMENT = re.compile(r"\((\d+)\)#")

_GRAMMAR = Grammar(
    {
        r"posts (?:small|big) blind ({$}) out of position(?: and is all-in)?": Verb.ENTRY,
        r"collected ({$}) from (?:main |side )?pot(?: \d+)?": Verb.WIN,
    }
    | pokerstars.ACTIONS,
    {
        r"Seat (\d{1,2}): (.+) \(({$})(?:, [^()]*bounty)?\)$": grammar.seat,
        r"Table:? '(?P<table>.*)'.* Seat #?(?P<button>\d{1,9}) is the button": grammar.button,
        r"(?i:Hold-?up|Escape|Splash|Drop) to Pot ?: total ({$})": grammar.site_money,
    },
)


def read(text: str, scale: int) -> ParsedHand:
    parsed, lines = ParsedHand("winamax", scale, wins_hold_uncalled=True), grammar.lines_of(text)
    if not (header := _HEADER.match(lines[0])) or not (game := _GAME.match(header[3])):
        raise grammar.other_game(header[3] if header else lines[0])
    parsed.hand_id, parsed.time = header[2], values.first_time(header[3])
    parsed.set_currency(game[1])
    parsed.game_type = grammar.money_mark(text)
    parsed.small_blind, parsed.big_blind = map(parsed.amount, game[1].split("/")[-2:])  # An ante comes first.
    play, summary = grammar.split_summary(lines, "*** SUMMARY ***")
    _GRAMMAR.read(parsed, play[1:])
    pokerstars.read_summary(parsed, summary)
    if " - Tournament" in header[1]:
        number = _TOURNAMENT.search(parsed.table or "")
        parsed.tournament = number[1] if number else ""
    return parsed
