import math
import queue
from types import SimpleNamespace

import pytest

from poker_advisor.game.cards import parse_hole
from poker_advisor.game.positions import Position
from poker_advisor.game.spot import Doubt
from poker_advisor.session.messages import ScanRequest
from poker_advisor.session.scan_worker import ScanJob, ScanSetup, ScanWorker
from poker_advisor.session.services import Services
from poker_advisor.session.session import Session
from poker_advisor.session.settings import TableSettings
from poker_advisor.sources.clients.pokerstars_log import StarsLog
from poker_advisor.sources.discovery import open_source
from poker_advisor.vision.config import ScannerConfig
from poker_advisor.vision.geometry import Rect
from poker_advisor.vision.scan import Scan, Verdict
from poker_advisor.vision.windows import Window
from tests.session.rig import SITE, Rig

CHAIRS = {"H": "{ c0, c1 }", "o": "{ --, -- }", "-": "-"}


def spot_with_button_at(chair, table, tmp_path):
    """The log shows who sits where and the hero's turn, but nothing of the order of play."""
    angle = math.tau * (chair - table.index("H")) / len(table)
    button = round(400 - 230 * math.sin(angle)), round(252 + 118 * math.cos(angle))
    scan = Scan(parse_hole("AhKs"), 1, Verdict.ACCEPT, Rect(370, 380, 60, 40), button, size=(800, 600))
    window = Window(7, "Table", Rect(0, 0, 800, 600))
    scanner = SimpleNamespace(windows=lambda _: [window], scan=lambda *_, **__: scan, config=ScannerConfig())
    rig, log, seen = Rig(SITE), StarsLog(), queue.SimpleQueue()
    for line in (
        f"Hand {{ 1 }} Players {{ {', '.join(CHAIRS[each] for each in table)} }} initial=0",
        "Hand { 1 } => MSG_0007 { seq: 1 { {a=F,vMn=0,vMx=0} {a=C,vMn=100,vMx=0} {a=E,vMn=200,vMx=10000} } }",
    ):
        rig.apply(*log.take(line, 0))
    assert Doubt.POSITION in rig.view.spot.doubts
    scanning = ScanWorker(ScanSetup(lambda _: scanner, tmp_path), lambda _, result: seen.put(result), lambda _: None)
    scanning.submit(ScanJob(rig.all(ScanRequest)[-1], SITE, rig.view.settings, (), frozenset(), False))
    scanning.stop()
    rig.deliver(result := seen.get(timeout=30))
    return rig.view.spot, result


@pytest.mark.parametrize(
    ("table", "chair", "position"),
    [
        ("H-oo-o", 0, Position.BTN),
        ("H-oo-o", 2, Position.CO),
        ("o-o-H-oo-", 6, Position.CO),
        ("o-o-H-oo-", 7, Position.HJ),
        ("Hoooo----", 2, Position.HJ),  # Taken for five evenly spread seats, this is the cutoff.
    ],
)
def test_the_button_gives_the_position_at_a_table_with_empty_chairs(table, chair, position, tmp_path):
    spot, _ = spot_with_button_at(chair, table, tmp_path)
    assert spot.position is position


def test_a_button_at_an_empty_chair_gives_nothing(tmp_path):
    spot, seen = spot_with_button_at(4, "H-oo-o", tmp_path)
    assert (seen.button_offset, Doubt.POSITION in spot.doubts) == (None, True)


def test_the_scanner_is_loaded_before_the_first_hand(tmp_path):
    (log := tmp_path / "PokerStars.log.0").touch()
    loaded, scanner = queue.SimpleQueue(), SimpleNamespace(windows=lambda _: [])
    session = Session([], Services(screen=ScanSetup(lambda profile: loaded.put(profile) or scanner, tmp_path)))
    session.add(open_source(log), TableSettings(strategy="rules", budget_seconds=0, profile="mine"))
    try:
        assert loaded.get(timeout=30) == "mine"
    finally:
        session.stop()
