"""Every page's totals against the commands', on the real histories and summaries."""

import json
from collections import defaultdict
from decimal import Decimal

import pytest

from poker_advisor.app.browser import players
from poker_advisor.app.browser.filters import Filter, Scope
from poker_advisor.app.browser.hand_list import Listing, hand_list
from poker_advisor.app.browser.leaks import leaks
from poker_advisor.app.browser.library import open_library
from poker_advisor.app.browser.results import results
from poker_advisor.app.browser.tournament_list import TournamentListing, tournament_list
from poker_advisor.app.jobs import Job
from tests.app.test_library import catch_up


def test_the_pages_agree_with_hands_stats_and_tournaments(shared_data, poker_live):
    def rows(*arguments):
        return [json.loads(line) for line in poker_live(*arguments, "--json").stdout.splitlines()]

    folders = shared_data / "histories" / "corpus", shared_data / "summaries" / "corpus"
    rows("import", *folders)
    with open_library(Job()) as library:
        catch_up(library)
        hands = {(row["site"], row["hand_id"], str(row["net"])): row for row in rows("hands", *folders) if "net" in row}
        check_winnings(library, hands.values())
        check_statistics(library, rows("stats", "--by", "stakes"), hands.values())
        check_opponents(library, rows("stats"))
        check_tournaments(library, rows("tournaments", "--by", "currency"))


def own_games(library):
    """What chooses each, and its format."""
    games = {game._replace(table=None) for game in library.ledger.games if game.hero}
    assert len(games) > 50
    return [({"game": g.money, "site": g.site, "hero": g.hero, "stakes": g.stakes}, g.format or None) for g in games]


def check_winnings(library, hands):
    won = defaultdict(list)
    for row in (row for row in hands if row["hero"]):
        won[row["site"], row["hero"], row["stakes"], row["format"]].append(Decimal(row["net"][row["hero"]]))
    for scope, kind in own_games(library):
        nets = won.pop((scope["site"], scope["hero"], scope["stakes"], kind))
        page, listed = results(library, Filter(**scope)), hand_list(library, Listing(**scope), 1)
        assert page.total.hands == listed.count == leaks(library, Scope(**scope)).hands == len(nets)
        assert page.total.net == listed.net == page.curve.money[0][-1] == float(sum(nets))
        for parts in (page.stakes, page.stacks, page.positions):
            assert sum(Decimal(str(part.net)) for part in parts) == sum(nets)
    assert not won


def check_statistics(library, rows, hands):
    """`stats` also counts the hands that others saved of a player, as that player's page under Opponents does."""
    stats = {(row["site"], row["player"], row["stakes"], row["format"]): row for row in rows}
    seen = {(row["site"], name, row["stakes"]) for row in hands for name in row["net"] if name != row["hero"]}
    for scope, kind in own_games(library):
        key = scope["site"], scope["hero"], scope["stakes"]
        pages = [players.opponent(library, players.Someone(**scope | {"hero": None}, name=scope["hero"])).statistics]
        pages += [] if key in seen else [players.own_statistics(library, Filter(**scope))]
        row = stats[*key, kind]
        for page in pages:
            assert (page.hands, round(page.bb_per_100, 2)) == (row["hands"], row["bb_per_100"])
            assert page.adjusted_bb_per_100 == pytest.approx(row["adjusted_bb_per_100"], abs=0.006)
            for share in (share for group in page.groups.values() for share in group):
                assert share.chances == row[f"{share.name}_chances"]
                assert not share.chances or round(100 * (share.times / share.chances), 1) == row[share.name]


def check_opponents(library, rows):
    stats = {(row["site"], row["player"], row["format"] or ""): (row["hands"], row["bb_per_100"]) for row in rows}
    for money, kind in {(game.money, game.format) for game in library.ledger.games}:
        _, listed = players.roster(library, players.Roster(game=money))
        assert [(row.hands, round(row.bb_per_100, 2)) for row in listed] == [
            stats[row.site, row.name, kind] for row in listed
        ]


def check_tournaments(library, rows):
    assert len(rows) > 3
    for row in rows:
        page = tournament_list(library, TournamentListing(currency=row["currency"] or "none"))
        cents = [100 * Decimal(row[name]) for name in ("cost", "won", "profit")]
        assert [page.total.tournaments, page.total.cost, page.total.won, page.curve[-1][2]] == [
            row["tournaments"],
            *cents,
        ]
