"""partypoker and its skins, in the client's layout and in the newer one with `balance` lines."""

import re
from itertools import dropwhile

from poker_advisor.game.format import GameType
from poker_advisor.game.positions import MAX_PLAYERS
from poker_advisor.sources.histories import grammar, values
from poker_advisor.sources.histories.grammar import Grammar, Match
from poker_advisor.sources.histories.parsed import ParsedHand, Verb
from poker_advisor.sources.histories.record import HistoryError

START = re.compile(r"\*{5} Hand History for Game (\w+) ", re.IGNORECASE)

_GAME = re.compile(r"\b(?:NL|No Limit) +(?:Texas +)?Hold'?em|Texas Hold'?em Game Table +\(NL\)", re.IGNORECASE)
_STAKES = re.compile(rf"(?:^|Blinds(?:-Antes)? ?\()({values.MONEY}) ?/ ?({values.MONEY})")
_NEWS = re.compile(r" (?:has (?:left|joined) the table|finished in \d+ place)\.$")
_NUMBERED = re.compile(r"\nTrny: ?(\d+)")
_TOURNAMENT = re.compile(r"(?:Trny: ?|Tournament #)(\d+)|Buy-?in|Tourney", re.IGNORECASE)
# The Mac client drops some line ends.
_RUN_ON = re.compile(r"( is sitting out| does not show cards\.| pot (?:\d )?with [A-Za-z, ]{1,60}\.)(?=[^\s.])")
_CUT_IN_WINNINGS = re.compile(r" wins \S*\Z")
_POSTER = re.compile(r"([^:]{1,40}) posts (?:small|big) blind[^:]*\d[^:]*")
_SEAT = re.compile(r"[Ss]eat ?\d{1,2}: (.*)\(")
_BALANCE = re.compile(rf"(.+) balance {values.MONEY}, (.*)")
_CASHED = " Cashed out"
_RESULT = re.compile(r", (?:net|lost|didn't bet)")
_FEE = re.compile(rf"(?:Rake|Jackpot[A-Za-z ]{{0,20}}): ?({values.MONEY})")
_STAND_IN = re.compile(r"Player\d\d?")
_NO_SMALL_BLIND = "There is no Small Blind in this hand"
_SHOWN = re.compile(r"\[([^]]*)\]")


def _level(parsed: ParsedHand, found: Match) -> None:
    parsed.small_blind, parsed.big_blind = parsed.amount(found[1]), parsed.amount(found[2])


def _table(parsed: ParsedHand, found: Match) -> None:
    parsed.table = " ".join(found[1].split())
    if found[2]:
        parsed.button = int(found[2])


def _pots(parsed: ParsedHand, found: Match) -> None:
    if fees := _FEE.findall(found[1]):
        parsed.rake = (parsed.rake or 0) + sum(map(parsed.amount, fees))


def _balance(parsed: ParsedHand, found: Match) -> None:
    name, rest = found[1].removesuffix(_CASHED).rstrip(), found[2]
    if name in parsed.seats:
        if won := re.search(rf"collected ({values.MONEY}), (?:net|lost)", rest):
            parsed.won[name] = parsed.amount(won[1]) - parsed.cashed_out.get(name, 0)
        if shown := _SHOWN.search(rest):
            parsed.show(name, values.cards(shown[1]))


_SUM = r" +[\[(]? ?({$})(?: chips)? ?[\])]?\.?"
_GRAMMAR = Grammar(
    grammar.usual_actions(_SUM)
    | {
        r"(?:folds|Forward Folds)\.?": Verb.FOLD,
        r"checks\.?": Verb.CHECK,
        r"is all-In" + _SUM: Verb.PUT,
        r"is all-In\.?": Verb.ALL_IN,
        r"posts (?:big blind \+ dead|dead(?: big)?(?: blind)?)" + _SUM: Verb.ENTRY,
        r"(?:shows|doesn't show|mucks) +\[([^]]*)\].*": Verb.SHOW,
        r"wins +({$})(?: +chips)?(?: +from .*| +with .*|\.)?": Verb.WIN,
        r"Cashout Amount is ({$})\.?": Verb.CASH_OUT,
    },
    {
        r"[Ss]eat ?(\d{1,2}): (.*)\( ?({$}) ?\)(?: - VPIP.*)?$": grammar.seat,
        r"[Ss]eat (?P<button>\d{1,2}) is the button": grammar.button,
        r"Table (.*)\( ?(?:Real|Play) Money ?\)(?: +-- Seat (\d{1,2}) is the button)?": _table,
        r"Blinds(?:-Antes)? ?\(({$}) ?/ ?({$})": _level,
        r"Board: *(\[.*\])": grammar.whole_board,
        r"(?:Main|Side) Pot ?\d?:(.*)": _pots,
        _BALANCE.pattern: _balance,
    },
)


def read(text: str, scale: int) -> ParsedHand:
    parsed = ParsedHand("partypoker", scale, wins_hold_uncalled=True)
    lines = grammar.lines_of(_RUN_ON.sub("\\1\n", text))
    lines[1:] = dropwhile(_NEWS.search, lines[1:])  # Of the hand before, between the title and the game.
    if len(lines) < 3 or not (start := START.match(lines[0])) or _CUT_IN_WINNINGS.search(text[-40:]):
        raise HistoryError("the hand is cut off")
    parsed.hand_id = start[1]
    _header(parsed, lines, text)
    if "** Summary **" in lines:
        lines = _with_whole_names(lines)
    newcomers = _newcomers(lines)
    parsed.seats = dict.fromkeys(newcomers, (0, None))
    _GRAMMAR.read(parsed, lines[2:])
    if " from the side pot" in text and not parsed.cashed_out and " from the main pot" not in text:
        raise HistoryError("nobody wins the main pot: the hand is cut off")
    if "** Summary **" in lines:
        parsed.hide_names(_STAND_IN)
    if newcomers:
        _find_seats(parsed, newcomers)
    if not any(verb in (Verb.SMALL_BLIND, Verb.BIG_BLIND) for _, verb, _ in parsed.posts):
        _unwritten_blinds(parsed, no_small=_NO_SMALL_BLIND in text)
    if parsed.big_blind is None:  # The header names the buy-in instead.
        parsed.take_blinds_from_posts()
    if parsed.cashed_out:
        _check_results(parsed, lines)
    return parsed


def _header(parsed: ParsedHand, lines: list[str], text: str) -> None:
    about = lines[1]
    if not _GAME.search(about):
        raise grammar.other_game(about)
    parsed.time, parsed.game_type = values.first_time(about), grammar.money_mark(lines[2])
    if numbers := _TOURNAMENT.findall(about) + _NUMBERED.findall(text):
        parsed.tournament = max(numbers)
    elif parsed.game_type is not GameType.PLAY:
        stack = next((line.rpartition("(")[2] for line in lines if line.startswith("Seat ") and ": " in line), "")
        parsed.set_currency(f"{stack} {about}")
    if stakes := _STAKES.search(about):
        _level(parsed, stakes)


def _names(pattern: re.Pattern[str], lines: list[str]) -> list[str]:
    names = [found[1].removesuffix(_CASHED).strip() for found in map(pattern.match, lines) if found]
    return list(dict.fromkeys(names))[: MAX_PLAYERS + 1]


def _with_whole_names(lines: list[str]) -> list[str]:
    """A history sent by email cuts a name at its first space in some lines, but not in the `balance` lines."""
    seated, balances = _names(_SEAT, lines), _names(_BALANCE, lines)
    for short in set(seated).difference(balances):
        wholes = [name for name in balances if name.startswith(f"{short} ")]
        if len(wholes) == 1 and wholes[0] not in seated:
            cut = re.compile(rf"^(Seat \d+: |Dealt to )?(?:{re.escape(wholes[0])}|{re.escape(short)})(?= )")
            lines = [
                (at[1] or "") + wholes[0] + line[at.end() :] if (at := cut.match(line)) else line for line in lines
            ]
    return lines


def _check_results(parsed: ParsedHand, lines: list[str]) -> None:
    """A pot whose winner cashed out goes to nobody, so the balance would not show that a winner's line is missing."""
    listed = _names(_BALANCE, [line for line in lines if _RESULT.search(line)])
    if any(name not in listed for name, _, _ in (*parsed.posts, *parsed.streets[0])):
        raise HistoryError("the hand is cut off before its last result")
    parsed.rake = parsed.rake or 0


def _newcomers(lines: list[str]) -> list[str]:
    """Those who sit down after the seats were listed, and post a blind in time to be dealt in."""
    seated, posters = _names(_SEAT, lines), _names(_POSTER, [line for line in lines if " blind" in line])
    unlisted = (name for name in posters if name not in seated)
    return [name for name in unlisted if any(line.startswith(f"{name} ") and " posts " not in line for line in lines)]


def _find_seats(parsed: ParsedHand, newcomers: list[str]) -> None:
    """Each takes the first chair that is not in play after that of the player who acts before them."""
    order = list(
        dict.fromkeys(action[0] for action in (*parsed.streets[0], *parsed.posts) if action[0] in parsed.seats)
    )
    for name in newcomers:
        taken = {parsed.seats[other][0] for other in order}
        if name not in order or len(order) > MAX_PLAYERS:
            raise HistoryError(f"{name[:40]} plays but has no seat")
        before = parsed.seats[order[order.index(name) - 1]][0]
        chairs = (*range(before + 1, MAX_PLAYERS + 1), *range(1, before + 1))
        parsed.seats[name] = next(chair for chair in chairs if chair not in taken), None
        parsed.notes.append(f"the seat of {name} follows from the order of play")


def _unwritten_blinds(parsed: ParsedHand, *, no_small: bool) -> None:
    """Older tournament hands have no lines for the blinds: the big blind sits just before the first to act."""
    button, first = parsed.button, parsed.streets[0][0][0] if parsed.streets[0] else None
    heard = parsed.active().union(parsed.won, parsed.shown)
    if not parsed.big_blind or not parsed.small_blind or button is None or len(heard & parsed.seats.keys()) < 2:
        return
    ring = sorted(
        heard & parsed.seats.keys(), key=lambda name: (parsed.seats[name][0] <= button, parsed.seats[name][0])
    )
    left = {name: (parsed.seats[name][1] or 0) - parsed.posted(name) for name in ring}
    usual = int(len(ring) > 2 and not no_small)
    first_with_chips = next((name for name in (ring * 2)[usual + 1 :] if left[name]), None)
    big = ring[ring.index(first) - 1] if first in ring and first != first_with_chips else ring[usual]
    small = ring[ring.index(big) - 1] if len(ring) == 2 or big != ring[0] else None  # Or its seat was just emptied.
    for name, verb, chips in ((small, Verb.SMALL_BLIND, parsed.small_blind), (big, Verb.BIG_BLIND, parsed.big_blind)):
        if name is not None:
            parsed.note(name, verb, min(chips, left[name]))
    parsed.notes.append("the blinds are not written, and follow from the header and the button")
