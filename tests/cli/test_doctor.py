import json
import sqlite3
import zipfile
from contextlib import closing

import pytest
from click.testing import CliRunner

from poker_advisor.cli.doctor import command
from poker_advisor.equity import kernel_files
from tests.conftest import ROOT


def found(level, *checks):
    rows = map(json.loads, CliRunner().invoke(command, [*checks, "--json"], catch_exceptions=False).stdout.splitlines())
    return [row["detail"] for row in rows if row["level"] == level]


@pytest.fixture
def used_home(home):
    with zipfile.ZipFile(ROOT / "tests/release/0.1.0/home.zip") as archive:
        archive.extractall(home)
    return home


def test_every_damaged_file_is_named_and_left_as_it_is(used_home):
    assert found("fault", "databases", "model", "scanner") == []
    names = "hands.sqlite journal.sqlite3 journal-waiting.sqlite3 reviews.sqlite3 drills.sqlite3 notes.sqlite3"
    paths = [used_home / name for name in [*names.split(), "opponents.npz", "scanner_config.other.json"]]
    for path in paths:
        path.write_bytes(b"damaged " * 100)
    faults = found("fault", "databases", "model", "scanner")
    assert all(path.name in fault for path, fault in zip(paths, faults, strict=True))
    assert {path.read_bytes() for path in paths} == {b"damaged " * 100}


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("reviews.sqlite3", "grades SET spot = '{}'"),
        ("drills.sqlite3", "cards SET due = 'soon'"),
        ("journal.sqlite3", "turns SET spot = '['"),
    ],
)
def test_a_spoilt_row_in_a_sound_file_is_found(used_home, name, change):
    with closing(sqlite3.connect(used_home / name)) as connection, connection:
        assert connection.execute(f"UPDATE {change}").rowcount
    [fault] = found("fault", "databases")
    assert f"{name} is damaged" in fault


def test_a_damaged_kernel_is_named_and_mended_with_a_word_on_the_wait(poker_live, tmp_path, monkeypatch):
    assert found("fault", "kernels") == []
    monkeypatch.setenv(kernel_files.FOLDER_VARIABLE, str(tmp_path))
    kernel_files.KernelFiles(ROOT / "poker_advisor/equity/sweep.py", "poker_advisor.equity.sweep").save("a", "", b"1")
    [path] = tmp_path.rglob("*.nbc")
    path.write_bytes(b"")
    assert found("note", "kernels") == [f"{path} was damaged, and is compiled anew"]
    assert not path.exists()
    monkeypatch.setenv("NUMBA_OPT", "0")  # For which nothing is compiled yet.
    assert "Compiling equity.enumerator" in poker_live("equity", "AA", "KK", "--board", "2c7d9h").stderr
