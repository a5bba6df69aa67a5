import json
import signal
import subprocess
import sys

import pytest

from poker_advisor.app.live import LiveTables
from poker_advisor.cli.keyboard import typed_request
from poker_advisor.cli.terminal import Printer
from poker_advisor.game.cards import parse_hole
from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.tokens import Acted, Kind
from poker_advisor.session.messages import AdviceRequest, Announce
from poker_advisor.session.requests import EnterCards
from poker_advisor.session.settings import TableSettings
from poker_advisor.store.hands import FILE_NAME, HandStore
from tests.conftest import ROOT
from tests.session.rig import QUICK, SITE, SOLVED, Rig, deal

PRACTICE = [sys.executable, ROOT / "poker_live.py", "practice", "--ui", "text", "--strategy", "rules", "--bot", "nit"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a shell")


def test_cards_typed_after_the_turn_was_printed_bring_its_advice_once(capsys):
    rig, printer = Rig(scan=False), Printer(print, as_json=False)
    rig.apply(*deal("1"))
    printer.decided(rig.all(Announce)[0].decision)
    rig.ask(EnterCards(parse_hole("AhKs")))
    rig.advise(SOLVED)
    printer.show(rig.view)
    printer.show(rig.view)
    assert capsys.readouterr().out.count("CALL") == 1


def test_a_recap_that_is_ready_only_in_the_next_hand_is_printed_once_and_names_its_own(capsys):
    rig, printer = Rig(SITE, scan=False), Printer(print, as_json=False)
    rig.apply(*deal("1"))
    rig.ask(EnterCards(parse_hole("AhKs")))
    rig.advise(QUICK)
    rig.apply(Acted("1", 0, Kind.FOLD))
    printer.show(rig.view)
    slow = rig.all(AdviceRequest)[-1]
    rig.apply(*deal("2"))
    rig.advise(SOLVED, slow)
    printer.show(rig.view)
    printer.show(rig.view)
    (line,) = capsys.readouterr().out.splitlines()
    assert line == "  Recap of hand 1, preflop: you played fold, the advice was call 0.5 bb (cost 2.5 bb)"


@pytest.mark.parametrize("line", ["pot inf", "pot nan", "call -1", "stack 0", "players 0", "players 11", "opponents 0"])
def test_an_impossible_figure_is_refused_as_it_is_typed(line):
    with pytest.raises(AdvisorError, match="must be a number from"):
        typed_request(line, Rig().view)


@pytest.mark.parametrize(("text", "pot"), [("7,5", 7.5), ("1,250", 1250), ("12 bb", 12)])
def test_a_figure_reads_as_it_does_in_the_overlay(text, pot):
    assert typed_request(f"pot {text}", Rig().view).pot_bb == pot


def test_a_piped_hand_gets_advice_on_its_last_figures_and_ends_the_command(poker_live):
    typed = "ahas\npos co\ncall 2.5\n"
    done = poker_live("watch", "--manual", "--ui", "text", "--strategy", "rules", stdin=typed, timeout=30)
    spot, advice = done.stdout.splitlines()[-2:]
    assert (done.returncode, "2.5 bb to call" in spot, "RAISE" in advice) == (0, True, True)
    assert "Assuming 6 players" in done.stderr


def test_a_piped_hand_of_actions_gives_one_line_for_each_turn_and_goes_on_after_a_slip(poker_live, home):
    typed = "players 6\npos BB\nstack 50\n8s7s\nCO raise 3\nBB call\nboard Ts9d2c\nBB dances\nBB check, CO bet 4\n"
    typed += "board 9h\nCO bet 60%\nnext\nAhAd\npot 7.5\ncall 5\nhelp\n"
    done = poker_live("watch", "--manual", "--json", "--strategy", "rules", stdin="\ufeff" + typed, timeout=60)
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(row["position"], row["board"], row["pot"], row["to_call"], row["stack"]) for row in rows] == [
        ("BB", "", 450, 200, 5000),
        ("BB", "Ts9d2c", 650, 0, 4800),
        ("BB", "Ts9d2c", 1050, 400, 4800),
        ("BB", "Ts9d2c9h", 1450, 0, 4400),
        ("BB", "Ts9d2c9h", 2320, 870, 4400),
        ("SB", "", 750, 500, 4350),
    ]
    assert all(row["advice"] for row in rows)
    assert ("BB dances:" in done.stderr, "next starts the next hand" in done.stderr) == (True, True)
    with HandStore(home / FILE_NAME) as store:
        assert [hand.site for hand in store.records()] == ["manual entry"]


def test_a_flag_holds_for_the_later_tables_of_a_log_too(home):
    (home / "settings.json").write_text('{"tables": {"T #2": {"scan": true, "exploit": false}}}', "utf-8")
    settings = LiveTables({"scan": False}, print).settings_for("T #2", TableSettings(scan=False))
    assert (settings.scan, settings.exploit) == (False, False)


@posix
def test_the_terminal_table_ends_quietly_when_its_input_is_closed():
    done = subprocess.run(["sh", "-c", '"$@" <&-', "sh", *PRACTICE], capture_output=True, text=True, timeout=60)
    assert (done.returncode, "Traceback" in done.stderr) == (0, False)


@posix
def test_the_terminal_table_can_be_terminated_at_its_prompt():
    with subprocess.Popen(PRACTICE, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        while process.stderr.read(1) not in (b">", b""):
            pass
        process.send_signal(signal.SIGTERM)
        assert process.wait(15) == 130


def test_in_coach_mode_each_hand_of_the_terminal_table_is_followed_by_its_recap(poker_live):
    arguments = [
        "--ui",
        "text",
        "--strategy",
        "rules",
        "--bot",
        "maniac",
        "--seats",
        "2",
        "--seed",
        "1",
        "--hands",
        "12",
        "--mode",
        "coach",
    ]
    printed = poker_live("practice", *arguments, stdin="f\n" * 50).stdout
    hands = [hand for hand in printed.split("\n\nHand ") if "to call" in hand]
    assert len(hands) > 6
    assert all(hand.count("Recap") == hand.count(", pot ") for hand in hands)
    assert all(" won " not in hand.partition("Recap")[2] for hand in hands)
