"""The Winning Poker Network until 2019. Every amount is the chips added, and no currency is written."""

import re
from collections import Counter

from poker_advisor.game.format import GameType
from poker_advisor.sources.histories import grammar, values
from poker_advisor.sources.histories.grammar import Grammar, Match
from poker_advisor.sources.histories.parsed import ParsedHand, Verb
from poker_advisor.sources.histories.record import HistoryError
from poker_advisor.sources.histories.sites.wpn import JACKPOT_FEE, check_paid

START = re.compile(r"Game started at: ")

_HEADER = re.compile(r"Game ID: (\d+) ([\d.,]+)/([\d.,]+) ?(.*)\(([^()]*)\)(?: \d+-max)?$")
_TOURNAMENT = re.compile(r", Table \d+ *$")
_RESULT = re.compile(rf"\*?Player (.*)Bets: {values.MONEY}\. Collects: ({values.MONEY})\. (?:Wins|Loses)")
_POT = re.compile(rf"Pot: ({values.MONEY})")
_FEE = re.compile(rf"(?:Rake|JP fee):? ({values.MONEY})")
_SHOWN = re.compile(r"\[([^]]*)\]")


def _card(parsed: ParsedHand, found: Match) -> None:
    cards = parsed.dealt[found[1]] = parsed.dealt.get(found[1], ()) + values.cards(found[2])
    if len(cards) > 2:
        raise HistoryError(f"{found[1][:40]} is dealt more than 2 cards, so this is not Hold'em")


_GRAMMAR = Grammar(
    {
        r"folds": Verb.FOLD,
        r"checks": Verb.CHECK,
        r"calls \(({$})\)": Verb.CALL,
        r"(?:bets|raises|allin|caps?) \(({$})\)": Verb.PUT,
        r"allin": Verb.ALL_IN,  # For what is in the pot already, after a lost connection.
        r"(?:posts )?ante \(({$})\)": Verb.ANTE,
        r"has small blind \(({$})\)": Verb.SMALL_BLIND,
        r"has big blind \(({$})\)": Verb.BIG_BLIND,
        r"posts \(({$})\)(?: as a dead bet)?": Verb.ENTRY,
        r"straddles? \(({$})\)": Verb.STRADDLE,
        r"received a card\.": Verb.SHOW,
    },
    {
        r"Seat (\d{1,2}): (.*) \(({$})\)\.?$": grammar.seat,
        r"Player (.+) received card: \[([^]]*)\]": _card,
        r"Uncalled bet \(({$})\) returned to": grammar.returned,
    },
    before_name="Player ",
)


def _is_fixed_limit(parsed: ParsedHand) -> bool:
    """Its header gives the two sizes of a bet, of which the smaller is the big blind.

    So does that of a tournament hand in which the blinds go up, which only a bet of another size tells apart.
    """
    posts_small_bet = any(
        verb is Verb.BIG_BLIND and chips == parsed.small_blind != parsed.big_blind and chips < (stack or 0)
        for name, (_, stack) in parsed.seats.items()
        for payer, verb, chips in parsed.posts
        if payer == name
    )
    return posts_small_bet and (parsed.tournament is None or _keeps_to_limits(parsed))


def _keeps_to_limits(parsed: ParsedHand) -> bool:
    bets = Counter({name: chips for name, verb, chips in parsed.posts if verb is not Verb.ANTE})
    for street, actions in enumerate(parsed.streets):
        size = (parsed.small_blind if street < 2 else parsed.big_blind) or 0
        for name, _, chips in actions:
            level = max(bets.values(), default=0)
            bets[name] += chips
            if bets[name] > level + size:
                return False
        bets.clear()
    return True


def read(text: str, scale: int) -> ParsedHand:
    parsed, lines = ParsedHand("wpn", scale, unwritten_fee=JACKPOT_FEE), grammar.lines_of(text)
    play, summary = grammar.split_summary(lines, "------ Summary ------")
    if len(play) < 2 or not (header := _HEADER.match(play[1])):
        raise HistoryError("the line with the game's id and blinds is missing")
    if header[5] != "Hold'em" or re.search(r"\b(?:FL|PL|Fixed|Pot Limit|Six Plus)\b", header[4]):
        raise grammar.other_game(play[1])
    parsed.hand_id, parsed.table, parsed.time = header[1], header[4].strip() or None, values.first_time(play[0])
    if _TOURNAMENT.search(header[4]):
        parsed.tournament = ""
    elif header[4].strip().startswith("PM"):
        parsed.game_type = GameType.PLAY
    elif parsed.table:
        parsed.set_currency("$")
    parsed.small_blind, parsed.big_blind = parsed.amount(header[2]), parsed.amount(header[3])
    _GRAMMAR.read(parsed, play[2:])
    if _is_fixed_limit(parsed):
        raise grammar.other_game(f"fixed limit, {play[1]}")
    _read_summary(parsed, summary)
    return parsed


def _named(parsed: ParsedHand, text: str) -> str | None:
    """The seated player whose name begins the text."""
    return max((name for name in parsed.seats if text.startswith(name + " ")), key=len, default=None)


def _read_summary(parsed: ParsedHand, summary: list[str]) -> None:
    pot = 0
    for line in summary:
        if line.startswith("Board:"):
            parsed.deal_rest(values.cards(line[6:]))
        elif total := _POT.match(line):
            pot, parsed.least_rake = parsed.amount(total[1]), sum(map(parsed.amount, _FEE.findall(line)))
        elif (result := _RESULT.match(line)) and (name := _named(parsed, result[1])):
            if won := parsed.amount(result[2]):
                parsed.note(name, Verb.WIN, won)
            if shown := _SHOWN.findall(result[1], len(name)):
                parsed.show(name, values.cards(shown[-1]))
    check_paid(parsed, pot)
