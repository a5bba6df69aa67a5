"""The reader of every line-based format. A site describes its wording, and this walks the lines."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from poker_advisor.game.amount import Chips
from poker_advisor.game.cards import Cards
from poker_advisor.game.format import GameType
from poker_advisor.sources.histories import values
from poker_advisor.sources.histories.parsed import BETTING, POSTING, ParsedHand, Verb
from poker_advisor.sources.histories.record import HistoryError

MAX_LINE = 2_000  # Characters. The longest real lines, of chat, have about 300.

Match = re.Match[str]
Rule = Callable[[ParsedHand, Match], None]

_ALL_IN = re.compile(r"(?i:all[- ]?in)(?! (?i:insurance))|cap")
_UNSEATED = re.compile(
    r"([^:\"]{1,60}?):? (?:posts|calls|bets|raises|has (?:small|big) blind|is all-In) [^\"\d]*\d[^\"]*"
)
_MONEY_MARK = re.compile(r"\( ?(?:(Real Money)|Play Money|Practice Play) ?\)", re.IGNORECASE)
_MOVES_MONEY = re.compile(r"(?i:posts|calls|bets|raises|straddles?|cashe[sd] out) [^\"\d]*\d")
_PAYING = BETTING + POSTING
_BOARD_SIZES = {"FLOP": 3, "TURN": 4, "RIVER": 5}


class Grammar:
    """`actions` match what follows a player's name, with the amounts or the cards as groups. `rules` match the other
    lines from their start; the first that fits is used, then the usual rules are tried, and any other line
    is chatter.
    """

    def __init__(
        self,
        actions: Mapping[str, Verb],
        rules: Mapping[str, Rule],
        *,
        before_name: str = "",
        after_name: str = " ",
    ) -> None:
        self._phrases = [(_initial(pattern), compiled(pattern).fullmatch, verb) for pattern, verb in actions.items()]
        every = *rules.items(), *_USUAL_RULES.items()
        matchers = [(_initial(pattern), compiled(pattern).match, rule) for pattern, rule in every]
        self._rules = {  # By a line's first character; "" has those for any other.
            key: [(match, rule) for initial, match, rule in matchers if initial in (key, "")]
            for key in {"", *(initial for initial, _, _ in matchers)}
        }
        self._before, self._after = before_name, after_name
        self._phrase = lru_cache(maxsize=1 << 14)(self._read_phrase)

    def read(self, parsed: ParsedHand, lines: Sequence[str]) -> None:
        seats, streets, scale, rules = parsed.seats, parsed.streets, parsed.scale, self._rules
        before, after, read_phrase = self._before, self._after, self._phrase
        awkward: list[str] = []  # Names that hold the separator, longest first.
        for line in lines:
            said = line.removeprefix(before) if before else line
            name, _, rest = said.partition(after)
            action = read_phrase(rest, scale) if name in seats else None
            for other in awkward:
                if said.startswith(other + after) and (longer := read_phrase(said[len(other + after) :], scale)):
                    name, action = other, longer
                    break
            if action is None:
                for match, rule in rules.get(line[0]) or rules[""]:
                    if found := match(line):
                        rule(parsed, found)
                        if line[0] in "Ss" and seats and after in next(reversed(seats)):  # It may have been a seat's.
                            awkward = sorted((name for name in seats if after in name), key=len, reverse=True)
                        break
                else:
                    if name.rstrip() in seats and (action := read_phrase(rest.lstrip(), scale)):  # It ends in a space.
                        action.note(parsed, name.rstrip())
                    elif (action := read_phrase(rest, scale)) and action.chips and action.verb in _PAYING:
                        raise HistoryError(f"{name[:40] or 'somebody without a name'} plays but has no seat")
                    else:
                        _check_chatter(parsed, said, after)
            elif action.plain_bet:
                streets[-1].append((name, action.verb, action.chips))
            else:
                action.note(parsed, name)

    def _read_phrase(self, rest: str, scale: int) -> "_Phrase | None":
        first = rest[:1]
        for initial, match, verb in self._phrases:
            if initial in (first, "") and (found := match(rest)):
                if verb is Verb.SHOW or verb is Verb.FOLD:
                    cards = values.cards("".join(found.groups("")))
                    return _Phrase(verb, 0, False, cards, verb is Verb.FOLD and not cards)
                chips = sum([values.amount(group, scale) for group in found.groups() if group])
                all_in = verb is not Verb.WIN and bool(_ALL_IN.search(rest))
                return _Phrase(verb, chips, all_in, (), verb in BETTING and not all_in)
        return None


class _Phrase(NamedTuple):
    """What follows a name. The same few words recur all the time, so each is parsed once."""

    verb: Verb
    chips: Chips
    all_in: bool
    cards: Cards
    plain_bet: bool

    def note(self, parsed: ParsedHand, name: str) -> None:
        if self.cards:
            parsed.show(name, self.cards)
        if self.verb is not Verb.SHOW:
            parsed.note(name, self.verb, self.chips)
        if self.all_in:
            parsed.all_in.add(name)


def _check_chatter(parsed: ParsedHand, said: str, after_name: str) -> None:
    """The balance would miss a cash-out in unknown words, and a small payment where the rake is not written."""
    if not said.startswith(tuple(parsed.seats)):
        if found := _UNSEATED.fullmatch(said):
            raise HistoryError(f"{found[1][:40]} plays but has no seat")
    elif (found := _MOVES_MONEY.search(said)) and said[: found.start()].removesuffix(
        after_name
    ).strip() in parsed.seats:
        raise HistoryError(f"a line that moves money is not understood: {said[:90]}")


def usual_actions(amount: str = " ({$})", ending: str = "") -> dict[str, Verb]:
    """In the words of most sites. `amount` is how a site writes one, and `ending` what may follow it."""
    paying = {
        "calls": Verb.CALL,
        "(?:bets|raises)": Verb.PUT,
        "raises (?:-?{$} )?to": Verb.RAISE_TO,
        "posts (?:the |an )?ante(?: of)?": Verb.ANTE,
        "posts (?:the )?small blind": Verb.SMALL_BLIND,
        "posts (?:the )?big blind": Verb.BIG_BLIND,
        "posts small & big blinds?": Verb.ENTRY,
        "(?:posts )?straddles?": Verb.STRADDLE,
    }
    free = {"folds": Verb.FOLD, "checks": Verb.CHECK, r"(?:shows|mucks) \[([^]]*)\].*": Verb.SHOW}
    return {words + amount + ending: verb for words, verb in paying.items()} | free


def _initial(pattern: str) -> str:
    """The character that every match begins with, or "" if the pattern begins with a choice."""
    return "*" if pattern.startswith(r"\*") else pattern[0] if pattern[0].isalpha() else ""


def compiled(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """`{$}` stands for an amount."""
    return re.compile(pattern.replace("{$}", values.MONEY), flags)


def lines_of(text: str) -> list[str]:
    lines = list(filter(None, map(str.strip, text.split("\n"))))
    if len(text) > MAX_LINE and max(map(len, lines)) > MAX_LINE:
        raise HistoryError(f"a line is longer than {MAX_LINE:,} characters")
    return lines


def other_game(header: str) -> HistoryError:
    return HistoryError(f"the game is not No-Limit Hold'em: {header.strip()[:90]}")


def money_mark(text: str) -> GameType | None:
    """From the words that follow a table's name at most sites."""
    if not (found := _MONEY_MARK.search(text)):
        return None
    return GameType.CASH if found[1] else GameType.PLAY


def ignore(parsed: ParsedHand, found: Match) -> None:
    """For lines that another rule would take for something else."""


def seat(parsed: ParsedHand, found: Match) -> None:
    number, name, stack = found.groups()
    parsed.sit(name.strip(), int(number), values.amount(stack, parsed.scale))


def button(parsed: ParsedHand, found: Match) -> None:
    parsed.button = int(found["button"])
    if "table" in found.re.groupindex:
        parsed.table = found["table"].strip()


def button_holder(parsed: ParsedHand, found: Match) -> None:
    if found[1] in parsed.seats:
        parsed.button = parsed.seats[found[1]][0]


def dealt(parsed: ParsedHand, found: Match) -> None:
    cards = values.cards(found[2])
    if len(cards) > 2:
        raise HistoryError(f"{found[1][:40]} is dealt {len(cards)} cards, so this is not Hold'em")
    if cards:
        parsed.dealt[found[1].strip()] = cards


def shown(parsed: ParsedHand, found: Match) -> None:
    if found[1] in parsed.seats:
        parsed.show(found[1], values.cards(found[2]))


def street(parsed: ParsedHand, found: Match) -> None:
    parsed.deal(values.cards(found[1]))


def further_street(parsed: ParsedHand, found: Match) -> None:
    parsed.deal_again(found["run"], board_size(found["street"]), values.cards(found["cards"]))


def board_size(street: str) -> int:
    return _BOARD_SIZES[street.upper()]


def whole_board(parsed: ParsedHand, found: Match) -> None:
    parsed.deal_rest(values.cards(found[1]))


def win(parsed: ParsedHand, found: Match, verb: Verb = Verb.WIN) -> None:
    if (name := found[1].rstrip()) in parsed.seats:
        parsed.note(name, verb, parsed.amount(found[2]))


def more_rake(parsed: ParsedHand, found: Match) -> None:
    parsed.rake = (parsed.rake or 0) + parsed.amount(found[1])


def returned(parsed: ParsedHand, found: Match) -> None:
    parsed.returned += parsed.amount(found[1])


def total_pot(parsed: ParsedHand, found: Match) -> None:
    parsed.total_pot = parsed.amount(found[1])


def site_money(parsed: ParsedHand, found: Match) -> None:
    parsed.added += parsed.amount(found[1])


def fees(parsed: ParsedHand, found: Match) -> None:
    """`| Rake 5 | Jackpot 1`: the site keeps them all."""
    parsed.rake = _fees(found[1], parsed.scale)


@lru_cache(maxsize=1 << 10)
def _fees(text: str, scale: int) -> Chips:
    return sum(values.amount(fee, scale) for fee in _FEE.findall(text))


def summary_cards(parsed: ParsedHand, lines: Sequence[str]) -> None:
    """From lines like `Seat 2: Ann showed [Ah Kd] and won (12)`."""
    with_cards = [line for line in lines if "ed [" in line]
    for name, said in _summary_seats(parsed, with_cards) if with_cards else ():
        if name not in parsed.shown and (cards := _SUMMARY_CARDS.search(said)):
            parsed.show(name, values.cards(cards[1]))


def summary_winnings(parsed: ParsedHand, lines: Sequence[str]) -> dict[str, Chips]:
    wins = ((name, _SUMMARY_WIN.findall(said)) for name, said in _summary_seats(parsed, lines))
    return {name: sum(map(parsed.amount, amounts)) for name, amounts in wins if amounts}


def _summary_seats(parsed: ParsedHand, lines: Sequence[str]) -> Iterator[tuple[str, str]]:
    names = {f"Seat {number}": name for name, (number, _) in parsed.seats.items()}
    for line in lines:
        place, _, said = line.partition(": ")
        if (name := names.get(place)) and said.startswith(name):
            yield name, said[len(name) :]


def split_summary(lines: list[str], marker: str) -> tuple[list[str], list[str]]:
    if marker not in lines:
        raise HistoryError("the hand is cut off before its summary")
    place = lines.index(marker)
    return lines[:place], lines[place + 1 :]


_USUAL_RULES: dict[str, Rule] = {
    r"Seat (?P<button>\d{1,2}) is the button": button,
    r"Dealt to (.+) \[([^]]*)\]$": dealt,
    r"\*\*\* (?i:flop|turn|river) \*\*\*:? (.*)": street,
    r"\*\* Dealing (?i:flop|turn|river) \*\*[ :]*(.*)": street,
}
_FEE = compiled(r"\| [A-Za-z ]+ ({$})")
_SUMMARY_CARDS = re.compile(r"(?:showed|mucked) \[([^]]*)\]")
_SUMMARY_WIN = compiled(r" (?:won|collected) \(?({$})")
