"""What the hands of a tournament say of it: their headers, the players' bounties, and who finished where."""

import html
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import count

from poker_advisor.sources.histories.record import HandRecord, HistoryError
from poker_advisor.sources.histories.sites.pokerstars_languages import in_english
from poker_advisor.sources.tournaments.tournament import (
    PLAY_MONEY,
    BountyKind,
    Cents,
    Kind,
    Tournament,
    amounts,
    described,
    paid_in,
    with_buy_in,
)

RESULT_WORDS = (" finished ", " wins the tournament", " for eliminating ", "re-buys", " : Ranking ", " : BOUNTY")

# By site, patterns that name what they find: `name`, `buy_in`, `pool`, `terms` that tell the kind, `place` and `won`.
_HEADERS = {
    "pokerstars": [r"Tournament #\w+, +(?P<buy_in>[^(\n]*?) *(?:- )?(?:Mixed|Hold'em|No Limit|HORSE|\d+-Game)"],
    "ggpoker": [r"Tournament #\w+, (?P<name>.*?) +Hold'em"],
    "winamax": [r'Tournament "(?P<name>.*)" buyIn: (?P<buy_in>.*?) level'],
    "888": [r"^Tournament #\d+ (?P<buy_in>.*?)(?: - Table| \d+ Max)"],
    "partypoker": [
        r"\((?P<terms>[\w ]+) Tournament #\d+\) \(Buyin (?P<buy_in>[^)]*)\)",
        r"Hold'em (?P<buy_in>.{1,20} Buy-in(?: +\+ .{1,20} Entry Fee)?)",
        "^Table .*(?P<terms>Sit & Go Hero)",
    ],
    "ipoker": [
        f"<{tag}>(?P<{fact}>[^<]*)"
        for tag, fact in {"tournamentname": "name", "totalbuyin": "buy_in", "place": "place", "win": "won"}.items()
    ],
    "unibet": [r"Tournament #\d+, (?P<buy_in>.*?) - ", r"Total prize (?P<pool>.*?) - "],
    "betclic": [
        "^Game Name: (?P<name>.*)",
        "^Buy In: (?P<buy_in>.*)",
        "^Prize pool: (?P<pool>.*)",
        "^Game Mode: (?P<terms>Spin)",
        "^Tournament Type: (?P<terms>.*)",
    ],
    "ignition": [r"Buyin: (?P<buy_in>.*?), TableType: (?P<terms>\w+)"],
    "coinpoker": [r"^Tournament '(?P<name>.*)' '\w+' "],
}
_TABLE_SIZE = re.compile(r"\b(\d\d?)[- ][Mm]ax\b|Total number of players : \d+/(\d\d?)\b")
_SEAT_BOUNTY = re.compile(r"^Seat (\d{1,2}): .*, ([^(),]*\d[^()]*) bounty\)", re.MULTILINE)
_FINISH = re.compile(
    r"^(?:Player )?(?P<name>.{1,60}?) (?:wins the tournament|finished (?:the tournament )?(?:in )?(?P<place>\d{1,7})"
    r"(?:\w\w)?(?: place)?)(?: and (?:receive[sd]|wins) (?P<prize>[^\w\s]?[\d.,]*\d(?: ?[^\w\s.]| [A-Z]{3})?)"
    r"(?: - congratulations!)?)?\.? *$",
    re.MULTILINE,
)
_KNOCKOUT = re.compile(r"^(.{1,60}?) wins (?:the )?(\S*\d\S*) (?:bounty )?for eliminating (.*)", re.MULTILINE)
# These two are Ignition's.
_OWN_KNOCKOUT = re.compile(r"\[ME\] : BOUNTY PRIZE \[(.*\d.*)\]")
_RANKING = re.compile(r"\[ME\] : Ranking (\d{1,7})(?:(?s:.*)\[ME\] : Prize (?:Cash \[(.*)\]|(.*)))?")


def bounties(record: HandRecord) -> dict[int, Cents]:
    """By seat, what is on the head of each player whose seat's line says so."""
    found = _SEAT_BOUNTY.findall(in_english(record.text))
    return {int(seat): amounts(bounty)[0] for seat, bounty in found if int(seat) in record.names}


def places(record: HandRecord) -> list[int]:
    """Where those who went out in this hand finished."""
    found = (each["place"] for each in _FINISH.finditer(record.text)) if " finished " in record.text else ()
    return [int(place) for place in found if place]


def from_hands(first: HandRecord, with_results: Iterable[str]) -> Tournament:
    """`with_results` are the texts, in order, of the tournament's hands that hold one of `RESULT_WORDS`."""
    known = Tournament(first.site, first.tournament or "", started=first.time, player=first.hero)
    with suppress(HistoryError):  # An amount that cannot be read leaves the rest unknown.
        known = _with_header(known, first)
        known = _with_results(known, "\n".join(with_results))
    return known


def _with_header(known: Tournament, first: HandRecord) -> Tournament:
    header = in_english(first.text)[:3000]
    matches = filter(None, (re.search(pattern, header, re.MULTILINE) for pattern in _HEADERS.get(first.site, ())))
    facts = {key: html.unescape(said).strip() for found in matches for key, said in found.groupdict("").items()}
    known = described(known, f"{facts.get('name', '')} {facts.get('terms', '')}")
    known = paid_in(with_buy_in(known, facts.get("buy_in", "")), facts.get("pool", ""))
    if known.currency == PLAY_MONEY and "(real money)" in header:  # Winamax once wrote no sign.
        known = replace(known, currency="EUR")
    size, heads = _TABLE_SIZE.search(header), set(bounties(first).values())
    known = replace(
        known,
        name=facts.get("name"),
        kind=known.kind or (Kind.BOUNTY if heads else None),
        table_size=int(size[1] or size[2]) if size else None,
        prize_pool=next(iter(amounts(facts.get("pool", ""))), None),
    )
    if facts.get("place", "").isdecimal() and int(facts["place"][:7]) and (won := amounts(facts.get("won", ""))):
        return replace(known, cost=known.buy_in, place=int(facts["place"][:7]), prize=won[0], bounties_won=0)
    return known


def _with_results(known: Tournament, text: str) -> Tournament:
    """The owner's cost and winnings are known only where the hands go on to their last, and nobody could rebuy."""
    finishes = [(found["name"], int(found["place"] or 1), found["prize"] or "") for found in _FINISH.finditer(text)]
    if ranking := _RANKING.search(text):
        finishes.append((known.player, int(ranking[1]), ranking[2] or (ranking[3] and "ticket") or ""))
    prizes: dict[int, Cents] = {}
    for place, paid in ((place, amounts(prize)) for _, place, prize in dict.fromkeys(finishes) if amounts(prize)):
        prizes[next(free for free in count(place) if free not in prizes)] = paid[0]  # Those who tie take a place each.
    known = paid_in(replace(known, prizes=prizes), next((prize for *_, prize in finishes if amounts(prize)), ""))
    if knockouts := _KNOCKOUT.findall(text) + [(known.player, won, "") for won in _OWN_KNOCKOUT.findall(text)]:
        grows = any("own bounty" in rest for *_, rest in knockouts)
        known = replace(known, bounty_kind=known.bounty_kind or (BountyKind.PROGRESSIVE if grows else BountyKind.PLAIN))
    if not (own := [(place, prize) for name, place, prize in finishes if name == known.player]):
        return known
    place, said = own[-1]
    return replace(
        known,
        entries=len(own),
        cost=None if known.buy_in is None or "re-buys" in text else known.buy_in * len(own),
        place=place,
        prize=amounts(said)[0] if amounts(said) else None if said or place == 1 else 0,
        bounties_won=sum(amounts(won)[0] for name, won, _ in knockouts if name == known.player),
    )
