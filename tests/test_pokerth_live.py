"""The whole path, with the real client: PokerTH's log and screen in, advice in the overlay out."""

import os
import sys
import time
from itertools import pairwise
from pathlib import Path

import pytest

from poker_advisor.game.cards import cards_text, parse_hole
from tests.overlay_probe import probed
from tests.pokerth_client import CALL, FOLD, PokerTH, wait_for

MONEY = "'posts small blind', 'posts big blind', 'calls', 'bets', 'is all in with'"


def truth(client):
    """The newest hand's id, board and price, and the hero's actions so far, straight from the log's rows."""
    cards = ", ".join(f"BoardCard_{number}" for number in range(1, 6))
    newest = "ORDER BY UniqueGameID DESC, HandID DESC LIMIT 1"
    query = f"SELECT UniqueGameID, HandID, Bb_Amount, Seat_1_Cash, {cards} FROM Hand {newest}"
    game, hand, big_blind, cash, *board = wait_for(lambda: client.query(query), "a hand in the log")[0]
    board = ["23456789TJQKA"[card % 13] + "dhsc"[card // 13] for card in board if card is not None]
    query = f"SELECT BeRo, Player, Amount FROM Action WHERE (UniqueGameID, HandID) = ({game}, {hand})"
    rows = wait_for(lambda: client.query(f"{query} AND Action IN ({MONEY})"), "the blinds")
    street = max(0, len(board) - 2)
    bets = [sum(chips for bero, who, chips in rows if (bero, who) == (street, seat)) for seat in range(1, 11)]
    behind = cash - sum(chips for _, who, chips in rows if who == 1)
    price = min(behind, max(*bets, 0 if board else big_blind) - bets[0])
    return {"hand_id": f"{game}-{hand}", "board": "".join(board), "to_call": price}, behind


def hero_actions(client):
    decided = "'folds', 'checks', 'calls', 'bets', 'is all in with'"
    return wait_for(
        lambda: client.query(f"SELECT count(*) FROM Action WHERE Player = 1 AND Action IN ({decided})"), "the log"
    )[0][0]


def hands_played(client):
    return wait_for(lambda: client.query("SELECT count(*) FROM Hand"), "the log")[0][0]


@pytest.mark.parametrize(("deck", "size", "hands"), [("2c", (1024, 600), 20), ("4c", (1400, 860), 5)])
def test_every_turn_gets_advice_for_the_right_board_price_and_cards(display, tmp_path, deck, size, hands):
    with PokerTH(tmp_path / "client", display, deck=deck, size=size, players=3, GameSpeed=11) as client:
        client.new_game()
        # The log is found through HOME alone, and Tesseract is not on this PATH.
        env = os.environ | {"HOME": str(client.home), "PATH": str(Path(sys.executable).parent)}
        with probed(tmp_path, "watch", "--budget", 0, env=env) as overlay:
            scanned, asked, turns = {}, set(), 0

            def next_advice():
                frame = overlay.latest()
                if frame.get("yes"):  # As it must when the deal repeats the last hand's cards.
                    asked.add(frame["hand_id"])
                    client.xdotool("mousemove", *frame["yes"], "click", 1)
                return frame if frame.get("action") and frame["decision"] > turns else None

            while hands_played(client) <= hands or not scanned.keys() & client.shown_cards().keys():
                # The client waits for the hero, so a turn that got no advice ends the test here.
                frame = wait_for(next_advice, f"advice at turn {turns + 1}", seconds=45)
                turns += 1
                expected, behind = truth(client)
                assert {key: frame[key] for key in expected} == expected
                assert frame["decision"] == turns == hero_actions(client) + 1
                assert any(word in text.lower() for text in frame["texts"] for word in (frame["action"], "all"))
                assert scanned.setdefault(frame["hand_id"], frame["hole"]) == frame["hole"]
                cheap = expected["to_call"] < behind / 20  # Staying in the game matters more than winning.
                press_until_logged(client, CALL if cheap else FOLD, turns)
        shown = {hand: cards_text(cards) for hand, cards in client.shown_cards().items() if hand in scanned}
        assert shown == {hand: scanned[hand] for hand in shown}
        assert len(asked) <= 1
        held = {frame["hand_id"]: frame["hole"] for frame in overlay.frames if frame["hole"]}
        assert asked <= {
            hand for last, hand in pairwise(held) if {*parse_hole(held[last])} == {*parse_hole(held[hand])}
        }


def press_until_logged(client, key, actions):
    """The log shows a turn a moment before the client's buttons take keys."""
    for _ in range(10):
        client.press(key)
        deadline = time.monotonic() + 3
        while time.monotonic() < deadline:
            if hero_actions(client) >= actions:
                return
            time.sleep(0.05)
    pytest.fail(f"PokerTH did not take {key}")
