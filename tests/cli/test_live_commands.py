import json
import os
import random
import subprocess
import sys
from contextlib import contextmanager

import pytest

from poker_advisor.cli.main import _COMMANDS
from poker_advisor.store.journal import FILE_NAME, Journal
from tests.conftest import ROOT
from tests.session.traffic import facts, mixed_lines


@pytest.fixture
def bare(monkeypatch, tmp_path):
    """A machine with no display and no client."""
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))


@contextmanager
def watching(*arguments):
    command = [sys.executable, ROOT / "poker_live.py", "watch", "--strategy", "rules", *arguments]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, encoding="utf-8", **pipes) as process:
        try:
            yield process
        finally:
            process.terminate()


def until(stream, words):
    return next(line for line in stream if words in line)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_and_no_terminal_the_app_says_why_and_plays_by_itself(poker_live, bare):
    done = poker_live()
    assert done.returncode == 0
    assert "No window" in done.stderr
    assert "preflop" in done.stdout
    assert "in 5 hands" in done.stdout


def test_autoplay_gives_the_same_advised_decisions_for_the_same_seed(poker_live):
    first, second = (poker_live("practice", "--autoplay", "--seed", 3, "--hands", 6, "--json").stdout for _ in "12")
    rows = [json.loads(line) for line in first.splitlines()]
    assert first == second
    assert len(rows) >= 5
    assert all(row["advice"]["action"] for row in rows)


def test_the_terminal_table_refuses_a_bad_choice_and_journals_the_good_one(poker_live, home):
    arguments = ("practice", "--ui", "text", "--seats", 2, "--seed", 1, "--strategy", "rules")
    strict = os.environ | {"PYTHONIOENCODING": "utf-8"}
    done = poker_live(*arguments, stdin="r 1\nr \udce9\nr 3\n", errors="surrogateescape", env=strict)
    assert "'r é' is not one of the choices" in done.stderr
    assert "'r 1' is not one of the choices" in done.stderr
    with Journal(home / FILE_NAME) as journal:
        entry = next(journal.entries())
    assert (entry.played.to, entry.advice.source) == (300, "rules")


def test_watch_prints_each_turn_as_it_comes_and_journals_it(tmp_path, home):
    log, turns = tmp_path / "PokerStars.log.0", []
    with watching("--log", log, "--json", "--no-scan", "--mode", "advice") as process:
        until(process.stderr, "No log yet")
        with log.open("w", encoding="utf-8", buffering=1) as file:
            for line in mixed_lines(random.Random(2), 2, 6):
                print(line.text, file=file)
                if line.turn:
                    row = json.loads(process.stdout.readline())
                    assert (row["hand_id"], row["to_call"]) == (line.turn.hand_id, line.turn.to_call)
                    assert row["advice"]
                    turns.append(line.turn)
    with Journal(home / FILE_NAME) as journal:
        assert sorted(facts(entry.spot) for entry in journal.entries()) == sorted(map(facts, turns))


def test_a_sites_log_brings_the_notice_and_coach_mode(tmp_path):
    log = tmp_path / "PokerStars.log.0"
    with watching("--log", log, "--json", "--no-scan") as process:
        until(process.stderr, "forbid real-time advice")
        log.write_text("".join(f"{line.text}\n" for line in mixed_lines(random.Random(2), 1, 2)), "utf-8")
        assert json.loads(process.stdout.readline())["advice"] is None


def test_with_no_client_a_hand_can_be_typed_in(bare):
    with watching("--ui", "text") as process:
        until(process.stderr, "No client's log found")
        print("pos co\ncall 2,5\nahas", file=process.stdin, flush=True)
        assert "CO: AhAs" in until(process.stdout, "2.5 bb to call")
        assert "RAISE" in process.stdout.readline()


def test_doctor_names_a_mistyped_setting_and_fails(poker_live, home):
    (home / "settings.json").write_text('{"tables": {\n"default": {"scann": false}}}', "utf-8")
    done = poker_live("doctor", "--json")
    findings = {row["check"]: row for row in map(json.loads, done.stdout.splitlines())}
    assert (done.returncode, findings["settings"]["level"], findings["engine"]["level"]) == (1, "fault", "ok")
    assert "line 2" in findings["settings"]["detail"]


def test_help_has_an_example_for_every_command_and_loads_no_heavy_library():
    script = """if True:
        import sys, click
        from poker_advisor.cli.main import cli
        context = click.Context(cli)
        print(*(name for name in cli.list_commands(context) if "poker-live " in cli.get_command(context, name).help))
        print(*{"numba", "cv2", "tkinter"} & sys.modules.keys())"""
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert output.splitlines() == [" ".join(_COMMANDS), ""]


def test_the_shell_is_offered_the_commands(poker_live):
    env = os.environ | {"_POKER_LIVE_COMPLETE": "bash_complete", "COMP_WORDS": "poker-live wa", "COMP_CWORD": "1"}
    assert poker_live(env=env).stdout.split() == ["plain,watch"]
