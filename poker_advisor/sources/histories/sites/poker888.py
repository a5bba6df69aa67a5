"""888poker and its skins. No rake is written, and numbers and cards follow the language of the player's client."""

import re
from collections.abc import Sequence

from poker_advisor.game.cards import SUITS
from poker_advisor.game.format import GameType
from poker_advisor.sources.histories import grammar, values
from poker_advisor.sources.histories.grammar import Grammar, Match
from poker_advisor.sources.histories.parsed import ParsedHand, Verb
from poker_advisor.sources.histories.record import HistoryError

START = re.compile(r"\*{4,5} [^*]{1,60} Hand History for Game (\w+) ", re.IGNORECASE)

_GAME = re.compile(rf"({values.MONEY}) ?/ ?({values.MONEY}) Blinds No Limit Hold'?em(?: Jackpot table)? - ", re.I)
_GERMAN_SUITS = ("Kreuz", "Karo", "Herz", "Pik")
_CARD = re.compile(rf"(?<=[\[,] )(10|Kn|[^\W_01a-z])({'|'.join(_GERMAN_SUITS)}|[cdhstpeo])(?=, | \]$)")
_NORTHERN_RANKS = {"B": "J", "Kn": "J", "V": "Q", "H": "K", "E": "A"}  # German, Dutch and Swedish.


def _tournament(parsed: ParsedHand, found: Match) -> None:
    parsed.table = f"{found[1]} {found[2] or ''}".strip()


def _table(parsed: ParsedHand, found: Match) -> None:
    parsed.table = found[1]


_GRAMMAR = Grammar(
    grammar.usual_actions(r" \[ ?({$}) ?\]")
    | {
        r"posts dead (?:big )?blind \[ ?({$})(?: ?\+ ?({$}))? ?\]": Verb.ENTRY,
        r"collected \[ ?({$}) ?\]": Verb.WIN,
    },
    {
        r"Seat (\d{1,2}): (.*)\( ?({$}) ?\)$": grammar.seat,
        r"Tournament #(\d+)(?:.* Table (#\d+))?": _tournament,
        r"Table (.*?)(?: \d+ Max)? \([^()]*\)$": _table,
    },
)


def read(text: str, scale: int) -> ParsedHand:
    parsed, lines = ParsedHand("888", scale), _with_english_cards(grammar.lines_of(text))
    if "** Summary **" not in lines[3:] or not (start := START.match(lines[0])):
        raise HistoryError("the hand is cut off before its summary")
    if not (game := _GAME.match(lines[1])):
        raise grammar.other_game(lines[1])
    parsed.hand_id, parsed.time = start[1], values.first_time(lines[1][game.end() :])
    parsed.game_type = grammar.money_mark(lines[2])
    if tournament := re.match(r"Tournament #(\d+)", lines[2]):
        parsed.tournament = tournament[1]
    elif parsed.game_type is not GameType.PLAY:
        parsed.set_currency(game[2])
    parsed.small_blind, parsed.big_blind = parsed.amount(game[1]), parsed.amount(game[2])
    _GRAMMAR.read(parsed, lines[2:])
    if not parsed.big_blind:  # The last hand of a Blast, where all are put all-in.
        parsed.take_blinds_from_posts()
    return parsed


def _with_english_cards(lines: list[str]) -> list[str]:
    """The suits tell the language. A `D` is a ten (diez) or a queen (Dame), and stays unread where they do not."""
    seen = {suit for line in lines if line.endswith(" ]") for _, suit in _CARD.findall(line)}
    suits: Sequence[str]
    if seen & {"e", "o"}:
        suits, ranks = "poce", {"D": "T"}  # Paus, ouros, copas and espadas.
    elif seen & {"t", "p"}:
        suits, ranks = "tdcp", {"D": "T"}  # Tréboles, diamantes, corazones and picas.
    else:
        suits, ranks = _GERMAN_SUITS, _NORTHERN_RANKS | ({"D": "Q"} if seen - {"c", "d"} else {})
    english = dict(zip(suits, SUITS, strict=True))

    def in_english(card: Match) -> str:
        return ranks.get(card[1], card[1]) + english.get(card[2], card[2])

    return [_CARD.sub(in_english, line) if line.endswith(" ]") else line for line in lines]
