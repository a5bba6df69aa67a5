"""Manual entry by lines and by keys, at a table with no threads."""

import random

import pytest

from poker_advisor.app.entry_text import assumptions, awaited
from poker_advisor.app.table_text import headline_of
from poker_advisor.game.cards import parse_hole
from poker_advisor.game.hand import Hand
from poker_advisor.game.notation import write_spot
from poker_advisor.game.spot import CALL, FOLD, Doubt
from poker_advisor.game.tokens import HandStarted, Seat
from poker_advisor.practice.bots import get_bot, sample
from poker_advisor.practice.dealer import Dealer, shuffled
from poker_advisor.search.context import Context
from poker_advisor.session.messages import AdviceRequest, Learn, Record, ScanRequest
from poker_advisor.session.requests import Control, Press, Type
from poker_advisor.session.typed.keys import BACK, DOWN, ENTER, ESCAPE
from poker_advisor.session.view import State
from poker_advisor.sources.histories.builder import record_of_tokens
from poker_advisor.sources.manual import MANUAL
from tests.session.rig import SOLVED, Rig
from tests.session.typist import Cards, Form, Turn, Typist


class Table(Rig):
    answered = 0

    def __init__(self, *lines, **settings):
        super().__init__(MANUAL, **settings)
        self.type(*lines)

    def type(self, *lines):
        for line in lines:
            self.ask(Type((line,)))
            self._answer()
        return self

    def press(self, *keys):
        for key in keys:
            self.ask(Press(key))
            self._answer()
        return self

    def _answer(self):
        while jobs := self.all(AdviceRequest)[self.answered :]:
            self.answered += 1
            self.advise(SOLVED, jobs[0])

    @property
    def figures(self):
        """Pot, price and stack in big blinds."""
        spot = self.view.spot
        return spot.bb(spot.pot.likely), spot.bb(spot.to_call), spot.bb(spot.me.stack)

    @property
    def story(self):
        return ", ".join(action for action in write_spot(self.view.spot)["actions"] if "fold" not in action)

    @property
    def stored(self):
        return [record_of_tokens("manual", learn.tokens, scale=100) for learn in self.all(Learn)]


FLOP = "pos BB", "stack 50", "8s7s", "CO raise 3, BB call", "board Ts9d2c"


def test_pot_price_and_stack_follow_from_the_actions():
    table = Table(*FLOP, "BB check, CO bet 50%")
    assert table.figures == (9.75, 3.25, 48)
    assert table.type("board 9h", "CO bet 8").figures == (21, 8, 44.75)
    assert table.story == "CO raise 3, BB call, /, BB check, CO bet 3.25, BB call, /, BB check, CO bet 8"
    assert table.view.spot.doubts == ()


@pytest.mark.parametrize(
    "lines",
    [
        ("pos BB", "stack 50", "8s7s", "board Ts9d2c", "CO raise 3, BB call / BB check, CO bet 4"),
        ("stack 50", "pos BB", "CO raise 3, BB call / BB check, CO bet 4", "8s7s", "board Ts9d2c"),
        (*FLOP, "call 4"),
        (*FLOP, "x, b4"),
        (*FLOP, "villain bets $4"),
        (
            "pos big blind",
            "stack 50bb",
            "8♠ 7♠",
            "folds to CO, cutoff opens 3x",
            "call",
            "flop: T♠9♦2♣",
            "CO b 4 chips",
        ),
        (*FLOP, "pot 10.5", "call 4"),
        ("pos BB", "stack 50", "8s7s", "CO raise 3", "board Ts9d2c", "CO bet 4"),
    ],
)
def test_the_order_of_the_lines_does_not_matter(lines):
    table = Table(*lines)
    assert (table.figures, table.story) == ((10.5, 4, 48), "CO raise 3, BB call, /, BB check, CO bet 4")


@pytest.mark.parametrize("position", ["UTG", "HJ", "CO", "BTN", "SB", "BB"])
@pytest.mark.parametrize("board", ["", "Ad7c2h", "Ad7c2h9s3d"])
def test_typed_figures_are_never_changed(position, board):
    table = Table("stack 50", f"pos {position}", "8s7s", f"board {board}", "pot 9.5", "call 5")
    assert (table.figures, table.view.spot.doubts) == ((9.5, 5, 50), (Doubt.HISTORY,))


def test_a_hand_of_figures_takes_each_street_out_of_the_stack_and_is_not_stored():
    table = Table("pos CO", "stack 50", "AhKs", "board Ad7c2h", "pot 9", "board 9h", "pot 22", "call 5")
    assert table.figures == (22, 5, 46)
    assert table.type("next", "7c2d").stored == []


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        (("pos BTN", "8s7s", "pot 6", "call 5"), "with 5 bb to call it is 6.5 bb"),
        (("pos BTN", "8s7s", "board Ad7c2h", "pot 4", "call 5"), "must include the bet"),
        (("pos BTN", "8s7s", "board Ad7c2h"), "or the pot"),
        (("pos BB", "8s7s", "CO raise 6", "call 2"), "make it 5 bb"),
        (("pos CO", "8s7s", "raise 3", "board Ad7c2h"), "Enter the betting"),
        (("8s7s",), "Enter your position"),
    ],
)
def test_figures_that_cannot_be_bring_the_reason_and_no_advice(lines, why):
    view = Table(*lines).view
    assert (why in view.needs, view.spot) == (True, None), view.needs


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("BB bet 60", "with 48 bb"),
        ("BB bet 0.5", "the least is 1 bb"),
        ("BTN bet 3", "folded"),
        ("BB check, CO bet 4, BB check", "4 bb to call"),
        ("BB check, CO bet 4, BB call 7", "7"),
        ("board 8s", "twice"),
        ("stack 0", "above 0"),
        ("pot nan", "not an amount"),
        ("names Ann, Ann", "both"),
        ("dance", "help"),
    ],
)
def test_a_line_that_cannot_be_is_refused_whole(line, why):
    table = Table(*FLOP)
    before = table.view.spot
    assert why in table.type(line).view.entry.refusal
    assert table.view.spot == before


def test_what_a_turn_takes_for_granted_is_said():
    typed = Table("pos BB", "8s7s", "HJ raise 3").view.entry.typed
    assert assumptions(typed) == "Assuming 6 players; a stack of 99 bb; CO, BTN and SB fold."
    typed = Table("players 2", "pos BB", "stack 3", "8s7s", "call 5").view.entry.typed
    assert assumptions(typed) == "Your stack calls only 3 bb."


@pytest.mark.parametrize(
    ("line", "title", "pot"),
    [
        ("BTN raise 300, BB call", "Enter the hand", "Pot 100 bb"),
        ("BTN raise 3, BB raise 10, BTN fold", "You win", "Pot 6 bb"),
    ],
)
def test_a_bet_that_nobody_matched_is_not_shown_in_the_pot(line, title, pot):
    headline = headline_of(Table("players 2", "pos BB", "stack 49", "8s7s", line).view)
    assert (headline.title, headline.detail) == (title, pot)


def test_an_opponent_whose_stack_was_not_given_can_bet_any_amount():
    assert Table("pos BB", "stack 20", "8s7s", "CO raise 50, BTN call").figures == (101.5, 20, 20)


def test_the_next_hand_moves_the_button_and_keeps_the_table_and_the_winnings():
    table = Table("rake 5 3", *FLOP, "BB bet 4, CO call", "board 9h", "board 2d")
    assert awaited(table.type("BB check, CO check").view.entry.typed) == "Who won: you or CO?"
    table.type("won", "next", "AhAd")
    assert (table.view.spot.position, table.view.board) == ("SB", ())
    assert table.figures == (1.5, 0.5, 57.28)  # 51 - 7 + 14.5 - 0.72 of rake - 0.5
    (hand,) = table.stored
    assert (hand.hero_cards, dict(hand.net)[1], hand.rake) == (parse_hole("8s7s"), 678, 72)


def test_a_side_pot_is_asked_for_and_a_tournament_loses_its_player():
    table = Table("players 3", "pos BB", "stacks 30 10 20", "payouts 65,35", "8s7s", "BTN all-in, SB all-in, call")
    assert awaited(table.type("board Ts9d2c3h4h", "won BTN").view.entry.typed) == "Who won the side pot: SB or you?"
    spot = table.type("won", "next", "AhAd").view.spot
    assert ([player.starting_stack for player in spot.players], spot.format.payouts) == ([3000, 3000], (65, 35))


def test_a_hand_left_at_the_heros_fold_is_stored_without_the_opponents_names():
    table = Table("pos CO", "names Ann, Bob, Cyd, Dee, Eve", "7c2d", "UTG raise 3, HJ call", "next", "AhAd")
    table.type("raise 3", "next", "KhKd")
    left, won = table.stored
    assert (set(left.names.values()) & {"Ann", "Eve"}, table.all(Learn)[0].notes != ()) == (set(), True)
    assert ("Ann" in won.names.values(), dict(won.net)[1]) == (True, 150)


def test_undo_goes_back_entry_by_entry_and_the_journal_gets_only_what_stood():
    table = Table(*FLOP, "BB bet 4", "CO raise 12", "fold", "next")
    for _ in range(4):
        table.ask(Control.UNDO)
    assert table.figures == (6.5, 0, 48)
    table.type("check", "CO bet 2", "next", "AhAd")
    assert [record.decision.played.kind for record in table.all(Record)] == ["call", "check", "fold"]
    assert len(table.stored) == 1


def test_clearing_forgets_the_hand_and_not_the_table():
    table = Table("players 9", *FLOP)
    table.ask(Control.CLEAR)
    assert (table.view.hole, table.view.board) == (None, ())
    spot = table.type("AhAd", "BTN raise 2").view.spot
    assert (len(spot.players), spot.position, spot.me.stack) == (9, "BB", 5000)


def test_the_last_hand_is_kept_when_the_table_stops():
    table = Table(*FLOP, "CO bet 4", "fold")
    table.core.wind_down(0)
    table.wait(0)
    assert (len(table.stored), table.all(Record)[-1].decision.played) == (1, FOLD)


def test_the_scanner_reads_each_hand_once_it_knows_the_window():
    table = Table("pos BTN")
    table.ask(Control.SCAN)
    table.scan("AhKs", window=7)
    assert table.view.spot.hole == parse_hole("AhKs")
    table.press("n").wait(1)
    assert (table.view.reading, table.all(ScanRequest)[-1].window) == (True, 7)


@pytest.mark.parametrize(("keys", "to"), [("r150\n", 150), ("r3b", 150), ("r2.5x", 125), ("r100%", 175), ("a90\n", 90)])
def test_a_size_is_in_chips_big_blinds_or_a_share(keys, to):
    table = Table("blinds 25/50", "pos BB").press(*"8s7s5", *(ENTER if key == "\n" else key for key in keys))
    assert table.view.spot.raises[0].to == 100 * to


def test_enter_plays_the_advice_and_backspace_takes_back_a_key_or_an_entry():
    table = Table("pos BB").press(*"8s7sr4", BACK, "3", ENTER, ENTER, *"10s9d2c")
    assert table.story == "UTG raise 3, BB call, /"
    assert table.press(BACK, BACK).story == "UTG raise 3"
    assert table.view.advice.action == CALL


def played_hands(seats, hands):
    """One table of wild players with uneven stacks, who buy in again."""
    rng, bots = random.Random(seats), [get_bot(name) for name in ("maniac", "station", "lag")]
    stacks = {seat: 100 * rng.randint(20, 150) for seat in range(seats)}
    for number in range(hands):
        players = tuple(Seat(seat, stack) for seat, stack in stacks.items())
        dealer = Dealer(HandStarted(str(number), players, number % seats, 50, 100, hero=0), shuffled(seats, number))
        while not dealer.over:
            if (seat := dealer.hand.to_act) is None:
                dealer.advance()
            else:
                dealer.act(sample(bots[seat % 3].advise(dealer.spot(), Context()), rng))
        yield record_of_tokens("test", dealer.tokens)
        for seat, won in dealer.hand.net().items():
            stacks[seat] = stacks[seat] + won if stacks[seat] + won > 500 else 5000


@pytest.mark.parametrize("seats", [2, 3, 6, 10])
def test_played_hands_come_back_from_their_keys(seats):
    table, turns = Table(), 0
    for entry in Typist(list(played_hands(seats, 25))).script:
        if isinstance(entry, Turn):
            spot, turns = table.view.spot, turns + 1
            assert Turn(spot.pot.likely, spot.to_call, spot.me.stack) == entry
        elif isinstance(entry, Form):
            table.ask(Type(tuple(map(" ".join, entry.fields.items())), in_chips=True))
        else:
            table.press(*(entry.text if isinstance(entry, Cards) else [entry]))
    table.core.wind_down(0)
    table.wait(0)
    assert (len(table.all(Record)), len(table.stored)) == (turns, 25)


KEYS = [*"fffccccx  nwl=dops234", *"r3b r50% r3x r900~ a~ a7~ s30~ s0~ p1.5~ ahks 2c3d4h 9s td ~".split()]  # noqa: SIM905
FIGURES = ["pot 9", "pot 80", "call 3", "call 0", "opponents 2", "board 5c6c7c", "board Jc", "board", "/", "next"]
SETTINGS = ["players 2", "players 7", "pos BB", "stacks 5", "ante 0.2", "blinds 5/10", "rake 5 3"]


@pytest.mark.parametrize("seed", range(6))
def test_no_run_of_entries_breaks_the_table_or_stores_a_broken_hand(seed):
    rng, table = random.Random(seed), Table("pos CO")
    for entry in rng.choices([*KEYS, *KEYS, *FIGURES, *SETTINGS, BACK, BACK, ESCAPE, DOWN], k=400):
        if entry in FIGURES + SETTINGS:
            table.type(entry)
        else:
            table.press(*(ENTER if key == "~" else key for key in (entry if entry in KEYS else [entry])))
        assert table.view.state is State.RUNNING, table.view.status.text
        if awaited(typed := table.view.entry.typed) and table.view.spot:
            assert assumptions(typed) or typed.table.counted
    for learn in table.all(Learn):
        hand = Hand.replay(learn.tokens)
        assert sum(hand.net().values()) == -hand.end.rake
