import json
from dataclasses import asdict

import pytest
from filelock import FileLock

from poker_advisor.app.live import LiveTables
from poker_advisor.app.preferences import Preferences
from poker_advisor.app.settings import SettingsFile
from poker_advisor.json_file import SettingsError
from poker_advisor.session.settings import Mode, TableSettings

COMPACT = Preferences(compact=True)
STORED = json.loads(json.dumps(asdict(COMPACT)))
VERSION_1 = """{
  "version": 1,
  "tables": {
    "default": {"strategy": "rules"},
    "PokerStars": {
      "mode": "advice",
      "hero": "Zoë"
    }
  }
}"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_file_reads_the_same_however_it_was_saved(home, encoding):
    (home / "settings.json").write_text(VERSION_1, encoding, newline="\r\n")
    assert SettingsFile().table("PokerStars") == TableSettings(mode=Mode.ADVICE, strategy="rules", hero="Zoë")


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"hero"', '"herro"', "line 7: 'herro' is not a known key; is 'hero' meant"),
        ('"advice"', '"advise"', 'line 6: tables.PokerStars.mode must be "advice" or "coach" or null, not "advise"'),
        ('"advice",', '"advice"', "line 7: not JSON .Expecting ','"),
        ('"rules"', '"rulez"', "line 4: 'rulez' is not a strategy: use best"),
        ('"hero": "Zoë"', '"budget_seconds": NaN', "line 7: .*budget_seconds must be a number from 0 to 600"),
        ('"version": 1', '"version": 2', "line 2: this release reads version 1, not 2"),
        ('"version": 1', '"version": "1"', "line 2: this release reads version 1, not '1': write it as a plain number"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_the_file_is_left_alone(home, right, wrong, message):
    path = home / "settings.json"
    path.write_text(VERSION_1.replace(right, wrong), "utf-8")
    with pytest.raises(SettingsError, match=message):
        SettingsFile()
    assert path.read_text("utf-8") == VERSION_1.replace(right, wrong)


def test_two_copies_keep_each_others_changes(home):
    first, second = SettingsFile(), SettingsFile()
    first.remember_table("PokerTH", {"scan": False})
    second.remember_overlay(COMPACT)
    stored = json.loads((home / "settings.json").read_bytes())
    assert stored == {"version": 1, "tables": {"PokerTH": {"scan": False}}, "overlay": STORED}


def test_a_locked_file_holds_up_one_change_briefly_and_loses_none(home, monkeypatch):
    settings, waits, acquire = SettingsFile(), [], FileLock.acquire
    with FileLock(home / "settings.lock"):
        monkeypatch.setattr(FileLock, "acquire", lambda lock, seconds: waits.append(seconds) or acquire(lock, seconds))
        for table in ("A", "B", "C"):
            with pytest.raises(SettingsError, match="locked"):
                settings.remember_table(table, {"scan": False})
        with pytest.raises(SettingsError, match="locked"):
            settings.remember_overlay(COMPACT)
    assert sum(waits) < 0.5
    assert not settings.path.exists()
    settings.save_the_rest()
    stored = json.loads(settings.path.read_bytes())
    assert (list(stored["tables"]), stored["overlay"]) == (["A", "B", "C"], STORED)


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ('"compact": "yes"', 'line 3: compact must be true or false, not "yes"'),
        ('"compct": true', "line 3: 'compct' is not"),
        ('"hotkeys": ["F2"]', "line 3: hotkeys must be a {...} object"),
        ('"hotkeys": {"clear": null,\n"scan": "F13"}', 'line 4: hotkeys.scan must be a key from "F1" to "F12"'),
        ('"hotkeys": {"scna": "F5"}', 'line 3: a key of hotkeys must be "scan" or'),
        ('"offsets": {"PokerTH": [1]}', "line 3: offsets.PokerTH must be two whole numbers"),
    ],
)
def test_a_mistake_under_overlay_is_named_and_the_rest_is_used(home, capsys, wrong, message):
    start = '{"tables": {"default": {"scan": false}},\n"overlay": {"places": {"PokerTH": [4, 5]},\n'
    (home / "settings.json").write_text(start + wrong + "}}", "utf-8")
    settings = LiveTables({}, print).settings
    (warning,) = capsys.readouterr().out.splitlines()
    assert message in warning
    assert (settings.table("T").scan, settings.overlay.places) == (False, {"PokerTH": (4, 5)})


def test_what_the_overlay_saves_brings_no_warning():
    SettingsFile().remember_overlay(Preferences(True, places={"A": (-5, 7)}, offsets={"A": (0, 0)}))
    assert SettingsFile().warnings == []
