"""PokerNow's log: a CSV file of entries, newest first. Each hand is given a text of its own, in the order of play."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from poker_advisor.game.format import GameType
from poker_advisor.sources.histories import grammar, values
from poker_advisor.sources.histories.grammar import Grammar
from poker_advisor.sources.histories.layout import Layout
from poker_advisor.sources.histories.parsed import ParsedHand, Verb
from poker_advisor.sources.histories.record import HistoryError

START = re.compile(r"PokerNow Hand #([\w-]+) at ")
_HEADER = r'^\W*(?:entry|at|order)"?([,;\t|])\W*(?:entry|at|order)\b'
LOG = re.compile(rf'^.{{0,80}}?-- (?:start|end)ing hand #\d+ .*--"?[,;\t|]|{_HEADER}', re.MULTILINE | re.IGNORECASE)

_BEGINS = re.compile(r"-- starting hand #(\d+) +(?:\(id: (\w+)\))?")
_PLAYER = re.compile(r'"([^"\n]+ @ [\w-]+)"')
_STACK = re.compile(rf"#(\d\d?) {_PLAYER.pattern} \(([\d.,]+)\)")
_YOURS = re.compile(r"^Your hand is (.+)", re.MULTILINE)
_SHOWS = re.compile(rf"^{_PLAYER.pattern} shows a (.+)\.$", re.MULTILINE)
_SUITS = str.maketrans("♣♦♥♠", "cdhs", "\ufe0f")
_END = r"(?: with .*| \(bomb pot bet\))?(?: and go all in)?"


def hand_texts(log: str) -> Iterator[tuple[int, str, str]]:
    """The line, id and text of each hand. The log's owner is whoever shows the cards of `Your hand`."""
    hands: list[tuple[int, str, list[str]]] = []
    for line, entry, time in _entries(log):
        if begins := _BEGINS.match(entry):
            hand_id = begins[2] or begins[1]
            hands.append((line, hand_id, [f"PokerNow Hand #{hand_id} at {values.in_utc(time)}"]))
        if hands:
            hands[-1][2].append(entry)
    texts = ["\n".join(lines) for _, _, lines in hands]
    owners = Counter(filter(None, map(_owner, texts)))
    for (line, hand_id, _), text in zip(hands, texts, strict=True):
        seated = [name for name, _ in owners.most_common() if f'"{name}" (' in text]
        yield line, hand_id, text + (f'\nThis is the log of "{seated[0]}"' if seated else "")


def _entries(log: str) -> list[tuple[int, str, str]]:
    """With the line and the time of each. A spreadsheet may have changed the separator or the order of the rows."""
    header = re.search(_HEADER, log, re.MULTILINE | re.IGNORECASE)
    rows = csv.reader(io.StringIO(log, newline=None), delimiter=header[1] if header else ",", skipinitialspace=True)
    entries, entry, at = [], 0, 1
    try:
        for row in rows:
            names = [cell.strip().lower() for cell in row]
            if "entry" in names and "at" in names:
                entry, at = names.index("entry"), names.index("at")
            elif len(row) > max(entry, at) and row[entry].strip():
                entries.append((rows.line_num, " ".join(row[entry].split()), row[at].strip()))
    except csv.Error as error:
        raise HistoryError(f"line {rows.line_num} is not valid CSV: {error}") from error
    marks = [found.groups() for _, text, _ in entries if (found := re.match(r"-- (start|end)ing hand #(\d+)", text))]
    forward = any(a == ("start", b[1]) and b[0] == "end" for a, b in pairwise(marks))
    return entries if forward else entries[::-1]


def _owner(text: str) -> str | None:
    if not (yours := _YOURS.search(text)):
        return None
    cards = set(yours[1].split(", "))
    return next((name for name, shown in _SHOWS.findall(text) if cards.issuperset(shown.split(", "))), None)


_LAYOUT = Layout(
    "pokernow",
    header=(r"Hand #(?P<id>[\w-]+)", r"-- starting hand #\d+ +(?:\(id: \w+\))? *\(?(?P<game>[^()]+)"),
    no_limit_holdem=r"No Limit Texas Hold'em",
    lines=Grammar(
        {
            "folds": Verb.FOLD,
            "checks": Verb.CHECK,
            "calls ({$})" + _END: Verb.CALL_TO,
            "(?:bets|raises to) ({$})" + _END: Verb.RAISE_TO,
            "posts (?:an ante|a bet) of ({$})" + _END: Verb.ANTE,
            "posts a small blind of ({$})" + _END: Verb.SMALL_BLIND,
            "posts a big blind of ({$})" + _END: Verb.BIG_BLIND,
            "posts a straddle of ({$})" + _END: Verb.STRADDLE,
            "posts a missing small blind of ({$})" + _END: Verb.DEAD,
            "posts a missed big blind of ({$})" + _END: Verb.LIVE,
            r"shows a (.+)\.": Verb.SHOW,
            "collected ({$}) from pot.*": Verb.WIN,
        },
        {
            r"Seat (\d{1,2}): (.+) \(({$})\)$": grammar.seat,
            r"Dealer: (.+)": grammar.button_holder,
            r"(?:Flop|Turn|River): (.*)": grammar.street,
            r"(?P<street>Flop|Turn|River) \((?P<run>second) (?:run|board)\): (?P<cards>.*)": grammar.further_street,
            r"Uncalled bet of ({$}) returned to ": grammar.returned,
        },
    ),
    end=r"^-- ending hand #",
)


def read(text: str, scale: int) -> ParsedHand:
    """The seats, the dealer and the owner's cards are first given lines like other sites'."""
    stacks = re.search(r"^Player stacks: .*", text, re.MULTILINE)
    lines = [f"Seat {seat}: {name} ({stack})" for seat, name, stack in _STACK.findall(stacks[0] if stacks else "")]
    lines += [f"Dealer: {name}" for name in re.findall(rf"\(dealer: {_PLAYER.pattern}\)", text)]
    owner, yours = re.search(rf"^This is the log of {_PLAYER.pattern}", text, re.MULTILINE), _YOURS.search(text)
    if owner and yours:
        lines.append(f"Dealt to {owner[1]} [{yours[1]}]")
    text = text.replace(owner[0], "") if owner else text
    plain = _PLAYER.sub(r"\1", text.replace(stacks[0], "\n".join(lines)) if stacks else text)
    parsed = _LAYOUT.read(plain.translate(_SUITS), scale)
    parsed.game_type, parsed.rake = GameType.PLAY, 0
    if parsed.button is None and parsed.posts:  # It is dead, and lies before the first blind.
        first = next((name for name, verb, _ in parsed.posts if verb is not Verb.ANTE), parsed.posts[0][0])
        parsed.button = parsed.seats[first][0] - 1
    if yours and not owner:
        parsed.notes.append("whose log this is does not show, as they never show their cards")
    return parsed
