"""partypoker and its skins, in the client's layout and in the newer one with `balance` lines."""

import re

from poker_advisor.game.positions import MAX_PLAYERS
from poker_advisor.sources.histories import dialect, values
from poker_advisor.sources.histories.dialect import Dialect, Match
from poker_advisor.sources.histories.draft import Draft, Verb
from poker_advisor.sources.histories.record import HistoryError

START = re.compile(r"\*{5} Hand History for Game (\w+) ", re.IGNORECASE)

_GAME = re.compile(r"\b(?:NL|No Limit) +(?:Texas +)?Hold'?em|Texas Hold'?em Game Table +\(NL\)", re.IGNORECASE)
_STAKES = re.compile(rf"(?:^|Blinds(?:-Antes)? ?\()({values.MONEY}) ?/ ?({values.MONEY})")
_TOURNAMENT = re.compile(r"(?:Trny: ?|Tournament #)(\d+)|Buy-?in|Tourney", re.IGNORECASE)
# The Mac client drops some line ends.
_RUN_ON = re.compile(r"( is sitting out| does not show cards\.| pot (?:\d )?with [A-Za-z, ]{1,60}\.)(?=[^\s.])")
_CUT_IN_WINNINGS = re.compile(r" wins \S*\Z")
_JOINS = " has joined the table."
_SHOWN = re.compile(r"\[([^]]*)\]")


def _level(draft: Draft, found: Match) -> None:
    draft.small_blind, draft.big_blind = draft.amount(found[1]), draft.amount(found[2])


def _table(draft: Draft, found: Match) -> None:
    draft.table = " ".join(found[1].split())
    if found[2]:
        draft.button = int(found[2])


def _balance(draft: Draft, found: Match) -> None:
    name, rest = found[1], found[2]
    if name in draft.seats:
        if won := re.search(rf"collected ({values.MONEY}), (?:net|lost)", rest):
            draft.won[name] = draft.amount(won[1])
        if shown := _SHOWN.search(rest):
            draft.show(name, values.cards(shown[1]))


_SUM = r" +[\[(] ?({$}) ?[\])]\.?"
_DIALECT = Dialect(
    {
        r"(?:folds|Forward Folds)\.?": Verb.FOLD,
        r"checks\.?": Verb.CHECK,
        r"calls" + _SUM: Verb.CALL,
        r"(?:bets|raises|is all-In)" + _SUM: Verb.PUT,
        r"raises {$} to ({$})\.?": Verb.RAISE_TO,
        r"is all-In\.?": Verb.ALL_IN,
        r"posts ante(?: of)?" + _SUM: Verb.ANTE,
        r"posts small blind" + _SUM: Verb.SMALL_BLIND,
        r"posts big blind" + _SUM: Verb.BIG_BLIND,
        r"posts (?:big blind \+ dead|dead(?: big)?(?: blind)?)" + _SUM: Verb.ENTRY,
        r"(?:posts )?straddles?" + _SUM: Verb.STRADDLE,
        r"(?:shows|doesn't show|mucks) +\[([^]]*)\].*": Verb.SHOW,
        r"wins +({$})(?: +chips)?(?: +from .*| +with .*|\.)?": Verb.WIN,
    },
    {
        r"[Ss]eat (\d{1,2}): (.*)\( ?({$}) ?\)(?: - VPIP.*)?$": dialect.seat,
        r"\*\* Dealing (?i:flop|turn|river) \*\*[ :]*(.*)": dialect.street,
        r"Dealt to (.+) \[([^]]*)\]$": dialect.dealt,
        r"[Ss]eat (?P<button>\d{1,2}) is the button": dialect.button,
        r"Table (.*)\( ?(?:Real|Play) Money ?\)(?: +-- Seat (\d{1,2}) is the button)?": _table,
        r"Blinds(?:-Antes)? ?\(({$}) ?/ ?({$})": _level,
        r"Board: *(\[.*\])": dialect.whole_board,
        r"(.+) balance {$}, (.*)": _balance,
    },
)


def read(text: str, scale: int) -> Draft:
    draft = Draft("partypoker", scale, wins_hold_uncalled=True)
    lines = dialect.lines_of(_RUN_ON.sub("\\1\n", text))
    if len(lines) < 3 or not (start := START.match(lines[0])) or _CUT_IN_WINNINGS.search(text[-40:]):
        raise HistoryError("the hand is cut off")
    draft.hand_id = start[1]
    _header(draft, lines)
    newcomers = _newcomers(lines)
    draft.seats = dict.fromkeys(newcomers, (0, None))
    _DIALECT.read(draft, lines[2:])
    if newcomers:
        _find_seats(draft, newcomers)
    if not any(verb in (Verb.SMALL_BLIND, Verb.BIG_BLIND) for _, verb, _ in draft.posts):
        _unwritten_blinds(draft)
    if draft.big_blind is None:  # The header names the buy-in instead.
        draft.take_blinds_from_posts()
    return draft


def _header(draft: Draft, lines: list[str]) -> None:
    about = lines[1]
    if not _GAME.search(about):
        raise dialect.other_game(about)
    draft.time = values.first_time(about)
    if numbers := _TOURNAMENT.findall(about):
        draft.tournament = max(numbers)
    elif "Play Money" not in lines[2]:
        stack = next((line.rpartition("(")[2] for line in lines if line.startswith("Seat ") and ": " in line), "")
        draft.price_in(f"{stack} {about}")
    if stakes := _STAKES.search(about):
        _level(draft, stakes)


def _newcomers(lines: list[str]) -> list[str]:
    """Those who sit down after the seats were listed, and post a blind in time to be dealt in."""
    joined = [line.removesuffix(_JOINS) for line in lines if line.endswith(_JOINS)][:MAX_PLAYERS]
    return [
        name
        for name in joined
        if any(line.startswith(f"{name} posts ") for line in lines) and not any(f": {name} (" in line for line in lines)
    ]


def _find_seats(draft: Draft, newcomers: list[str]) -> None:
    """Each takes the first chair that is not in play after that of the player who acts before them."""
    order = list(dict.fromkeys(deed[0] for deed in (*draft.streets[0], *draft.posts) if deed[0] in draft.seats))
    for name in newcomers:
        taken = {draft.seats[other][0] for other in order}
        if name not in order or len(order) > MAX_PLAYERS:
            raise HistoryError(f"{name[:40]} plays but has no seat")
        before = draft.seats[order[order.index(name) - 1]][0]
        chairs = (*range(before + 1, MAX_PLAYERS + 1), *range(1, before + 1))
        draft.seats[name] = next(chair for chair in chairs if chair not in taken), None
        draft.notes.append(f"the seat of {name} follows from the order of play")


def _unwritten_blinds(draft: Draft) -> None:
    """Older tournament hands have no lines for the blinds: the big blind sits just before the first to act."""
    button, first = draft.button, draft.streets[0][0][0] if draft.streets[0] else None
    heard = {deed[0] for deeds in (draft.posts, *draft.streets) for deed in deeds}.union(draft.won, draft.shown)
    if not draft.big_blind or not draft.small_blind or button is None or len(heard & draft.seats.keys()) < 2:
        return
    ring = sorted(heard & draft.seats.keys(), key=lambda name: (draft.seats[name][0] <= button, draft.seats[name][0]))
    big = ring[ring.index(first) - 1] if first in ring else ring[len(ring) > 2]
    small = ring[ring.index(big) - 1] if len(ring) == 2 or big != ring[0] else None  # Or its seat was just emptied.
    for name, verb, chips in ((small, Verb.SMALL_BLIND, draft.small_blind), (big, Verb.BIG_BLIND, draft.big_blind)):
        if name is not None:
            antes = sum(paid for payer, _, paid in draft.posts if payer == name)
            draft.note(name, verb, min(chips, (draft.seats[name][1] or 0) - antes))
    draft.notes.append("the blinds are not written, and follow from the header and the button")
