"""A live table's rake: from its window's title, its last history or the user, and learnt from the database."""

from dataclasses import replace

import pytest

from poker_advisor.game.format import Format, GameType, Rake, RakeSource
from poker_advisor.game.rake import rake_text
from poker_advisor.game.tokens import Acted, HandEnded, Kind
from poker_advisor.session.games import StoredRakes
from poker_advisor.session.messages import AdviceRequest, Record, Scanned, ScanRequest
from poker_advisor.session.session import Session
from poker_advisor.session.settings import TableSettings
from poker_advisor.session.view import Corrections
from poker_advisor.sources.histories.playback import HistorySource
from poker_advisor.store.hands import HandStore
from tests.pokerth_client import wait_for
from tests.session.rig import QUICK, SITE, Rig, deal
from tests.sources.histories.samples import POKERSTARS
from tests.sources.histories.test_rake import CASH, raked

CASH_TITLE = "Ara - $0.05/$0.10 USD - No Limit Hold'em - Logged In as Ann"


def titled(title, **settings):
    rig = Rig(SITE, **settings)
    rig.apply(*deal("1"))
    rig.deliver(Scanned(rig.all(ScanRequest)[-1].serial, 7, cards=(51, 47), sure=True, title=title))
    return rig


@pytest.mark.parametrize(
    ("title", "text"),
    [
        (CASH_TITLE, "5% up to 10 bb, the usual"),  # Heads-up, a third of a cap of $3.
        ("Ara - €0,05/€0,10 EUR - No Limit Hold'em", "5% up to 10 bb, the usual"),
        ("$1.10 Hold'em - Blinds $5/$10 - Tournament 4046789300 Table 10", "none in a tournament"),
        ("$1.10 Hold'em - $5/$10 - Turnier 4046789300 Tisch 10", "none in a tournament"),
        ("Ara - 5/10 Play Money - No Limit Hold'em", "none at play money"),
        ("Ara - $0.25/$0.50 USD - No Limit Hold'em", "none, as the game is not known"),  # Not this hand's blinds.
        ("Ara - No Limit Hold'em", "none, as the game is not known"),
    ],
)
def test_the_windows_title_tells_the_game(title, text):
    assert rake_text(titled(title).all(AdviceRequest)[-1].spot).startswith(text)


def test_a_correction_and_the_journal_keep_the_rake():
    rig = titled(CASH_TITLE)
    rig.ask(Corrections(to_call_bb=3))
    assert (rig.view.spot.to_call, rig.view.spot.format.rake) == (30, Rake(0.05, 100))
    rig.advise(QUICK)
    rig.apply(Acted("1", 0, Kind.FOLD))
    assert rig.all(Record)[0].decision.spot.format == Format(GameType.CASH, Rake(0.05, 100))


def test_the_users_rake_beats_the_games_at_once_but_a_tournament_has_none():
    rig = titled(CASH_TITLE, rake=(3, 2))
    assert rake_text(rig.view.spot) == "3% up to 2 bb, as given"
    rig.ask(replace(rig.view.settings, rake=(0, 0)))
    assert rig.all(AdviceRequest)[-1].spot.format == Format(GameType.CASH)
    assert titled("Tournament 1 Table 2", rake=(3, 2)).view.spot.format.rake is None


def test_a_history_that_comes_during_the_next_hand_tells_its_game_and_ends_an_earlier_one():
    rig, types = Rig(SITE, scan=False), []
    for number, game_type in enumerate((GameType.CASH, GameType.CASH, GameType.TOURNAMENT)):
        rig.apply(*deal(str(number)), Acted(str(number), 0, Kind.FOLD), HandEnded(str(number)))
        rig.apply(*deal(f"{number}b"))
        start = replace(CASH.start, hand_id=str(number), format=Format(game_type))
        tournament = "1" if game_type is GameType.TOURNAMENT else None
        rig.core.history(replace(CASH, tokens=(start,), tournament=tournament), rig.now)
        rig.wait(0)
        types.append((rig.view.spot.format.type, bool(rig.view.spot.format.rake)))
        rig.apply(Acted(f"{number}b", 0, Kind.FOLD), HandEnded(f"{number}b"))
    assert types == [(GameType.CASH, True), (GameType.CASH, True), (GameType.TOURNAMENT, False)]


def test_the_usual_rake_stands_in_until_the_stored_hands_have_been_read(tmp_path):
    with HandStore(tmp_path / "hands") as store:
        hands = enumerate(raked(lambda pot: min(round(0.03 * pot), 20)))
        store.add(replace(each, tokens=tuple(replace(t, hand_id=str(n)) for t in CASH.tokens)) for n, each in hands)
    rakes, table = StoredRakes(tmp_path / "hands"), (CASH.site_stakes, 10, len(CASH.start.seats))
    assert rakes.rake(*table).source is RakeSource.USUAL
    wait_for(lambda: rakes.rake(*table).source is RakeSource.LEARNT, "the learnt rake")
    assert rakes.rake(*table).cap == 20


def test_a_history_is_played_back_with_its_rake(tmp_path):
    (path := tmp_path / "hands.txt").write_text(POKERSTARS, "utf-8")
    session = Session([])
    try:
        session.add(HistorySource(path, pace=1e-3), TableSettings(strategy="rules"), "T")
        recap = wait_for(lambda: "T" in session.views() and session.views()["T"].recap, "the recap")
    finally:
        session.stop()
    assert {each.spot.format.rake.source for each in recap} == {RakeSource.USUAL}
