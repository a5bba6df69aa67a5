"""What each player did in a hand and had the chance to do."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from poker_advisor.game.amount import Chips
from poker_advisor.game.hand import Hand, RecordedStart, SeatState
from poker_advisor.game.positions import Position, positions
from poker_advisor.game.spot import Street
from poker_advisor.game.tokens import Kind
from poker_advisor.opponents.stats import FIELDS, FLAGS, Counts

_FOLD, _CHECK, _CALL, _BET, _RAISE = Kind
_PREFLOP = Street.PREFLOP

# A seat's whole-number counts in one hand are packed into words that fit SQLite's integers: a bit for each count that
# is 0 or 1, and a last word for the three that may be more.
_WORD, _WIDE = 63, 20
_FLAGS = len(FLAGS)
WORDS = _FLAGS // _WORD + 2
PACKING = {  # Each field's word, shift and mask.
    field: (*divmod(place, _WORD), 1) if place < _FLAGS else (WORDS - 1, (place - _FLAGS) * _WIDE, (1 << _WIDE) - 1)
    for place, field in enumerate(Counts._fields[:-2])
}
_ONE = Counts(*(1 << word * _WORD + shift for word, shift, _ in PACKING.values()))
_DEALT: int = _ONE.hands
_Marks = dict[int, int]  # By seat, all its words as one integer.
_Turn = dict[Kind, int]  # The marks that each action earns.

Tally = tuple[int, Position, tuple[int, ...], float, float]  # The seat, its position, its words and its two results.


class SeatCounts(NamedTuple):
    """One player's part in one hand."""

    seat: int
    name: str | None  # None for an anonymous seat.
    position: Position
    counts: Counts


def count_hand(
    hand: Hand, net: Iterable[tuple[int, Chips]] | None = None, rake: Chips | None = None
) -> list[SeatCounts]:
    """A finished hand's counts, in preflop order. Give `net` and `rake` where cash-outs make the hand's own wrong."""
    start = hand.start
    anonymous = isinstance(start, RecordedStart) and start.anonymous
    names = {number: seat.name for number, seat in hand.seats.items() if not anonymous or number == start.hero}
    return [
        SeatCounts(seat, names.get(seat), position, Counts._make((*unpacked(words), net_bb, adjusted_bb)))
        for seat, position, words, net_bb, adjusted_bb in tally_hand(hand, net, rake)
    ]


def tally_hand(hand: Hand, net: Iterable[tuple[int, Chips]] | None, rake: Chips | None) -> list[Tally]:
    """`count_hand` as packed values, for a caller with millions."""
    order = [seat.number for seat in hand.preflop_order()]
    marks, nets = dict.fromkeys(order, _DEALT), hand.net() if net is None else dict(net)
    raisers = _count_preflop(hand, order, marks)
    if hand.board:
        _count_postflop(hand, raisers, marks)
    luck = _count_showdown(hand, nets, rake, marks)
    return [
        (seat, position, _words(marks[seat]), (won := nets[seat] / hand.big_blind), won - luck.get(seat, 0))
        for seat, position in zip(order, positions(len(order)), strict=True)
    ]


@lru_cache(maxsize=1 << 12)
def _words(mark: int) -> tuple[int, ...]:
    return tuple((mark >> word * _WORD) % (1 << _WORD) for word in range(WORDS))


@lru_cache(maxsize=1 << 12)
def unpacked(words: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(words[word] >> shift & mask for word, shift, mask in PACKING.values())


def _turn(*, folds: str = "", calls: str = "", raises: str = "") -> _Turn:
    """A chance for each of the named statistics, which a fold, a call or else a bet or raise takes."""

    def marks(names: str, part: int) -> int:
        return sum({getattr(_ONE, FIELDS[name][part]) for name in names.split()})

    taken = {_FOLD: folds, _CHECK: "", _CALL: calls, _BET: raises, _RAISE: raises}
    return {kind: marks(f"{folds} {calls} {raises}", 1) | marks(names, 0) for kind, names in taken.items()}


_NOTHING, _ANY = _turn(), _turn(calls="vpip", raises="vpip pfr")
_UNOPENED, _STEAL = _turn(calls="limp", raises="rfi"), _turn(calls="limp", raises="rfi steal")
_LIMPED, _LIMP_RAISED, _COLD = _turn(raises="isolate"), _turn(folds="limp_fold"), _turn(calls="cold_call")
_THREE_BET, _SQUEEZE = _turn(raises="three_bet"), _turn(raises="three_bet squeeze")
_SB_ROBBED, _BB_ROBBED = _turn(folds="sb_fold_to_steal"), _turn(folds="bb_fold_to_steal")
_RESTEAL, _FOUR_BET = _turn(raises="resteal"), _turn(raises="four_bet")
_AGAINST_3_BET = _turn(folds="fold_to_three_bet", calls="call_three_bet")
_AGAINST_4_BET = _turn(folds="fold_to_four_bet")
_BIG_POT_CBET = _turn(raises="three_bet_cbet")


def _count_preflop(hand: Hand, order: Sequence[int], marks: _Marks) -> list[int]:
    """Returns the raisers."""
    raisers: list[int] = []
    limpers: set[int] = set()
    able = set(marks)  # Those who could still answer a raise.
    level, called, stolen = hand.big_blind, False, False
    for number, street, kind, to, _, _, _, all_in in hand.moves:
        if street is not _PREFLOP:
            break
        mark, raises = _ANY[kind], kind is _RAISE or kind is _BET
        if not raisers:
            stolen = not called and number in order[-4:-1]
            mark |= (_LIMPED if called else _STEAL if stolen else _UNOPENED)[kind]
            if kind is _CALL:
                limpers.add(number)
        else:
            may_raise = raises or (len(able) > 1 and _covers(hand.seats[number], level))
            if len(raisers) == 1:
                if may_raise:
                    mark |= (_SQUEEZE if called else _THREE_BET)[kind]
                if number != order[-1] and number not in limpers:
                    mark |= _COLD[kind]
                if stolen and not called and number in order[-2:]:
                    mark |= (_BB_ROBBED if number == order[-1] else _SB_ROBBED)[kind] | _RESTEAL[kind] * may_raise
            elif len(raisers) == 2 and number == raisers[0]:
                mark |= _AGAINST_3_BET[kind] | _FOUR_BET[kind] * may_raise
            elif len(raisers) == 3 and number == raisers[1]:
                mark |= _AGAINST_4_BET[kind]
            if number in limpers:
                mark |= _LIMP_RAISED[kind]
                limpers.remove(number)
        if raises:
            level, called = to, False
            raisers.append(number)
        elif kind is _CALL:
            called = True
        if all_in or kind is _FOLD:
            able.discard(number)
        marks[number] |= mark
    return raisers


def _covers(seat: SeatState, level: Chips) -> bool:
    """Whether the seat began with enough, after its ante, to raise a bet of this size."""
    return seat.stack + seat.invested + seat.dead - seat.ante > level


class _Street(NamedTuple):
    """The turns of a street after the flop. The lead is the right to c-bet."""

    cbet: _Turn
    against_cbet: _Turn
    against_bet: _Turn
    check_raise: _Turn
    probe: _Turn = _NOTHING
    delayed_cbet: _Turn = _NOTHING
    before_the_lead: _Turn = _NOTHING
    after_the_lead: _Turn = _NOTHING
    cbet_raised: _Turn = _NOTHING


def _later_street(name: str, **more: _Turn) -> _Street:
    folds = _turn(folds=f"fold_to_{name}_cbet"), _turn(folds=f"fold_to_{name}_bet")
    cbet, check_raise, probe = (_turn(raises=f"{name}_{move}") for move in ("cbet", "check_raise", "probe"))
    return _Street(cbet, *folds, check_raise, probe, **more)


_STREETS = {
    Street.FLOP: _Street(
        _turn(raises="cbet"),
        _turn(folds="fold_to_cbet", raises="raise_cbet"),
        _turn(folds="fold_to_flop_bet"),
        _turn(raises="flop_check_raise"),
        before_the_lead=_turn(raises="donk"),
        after_the_lead=_turn(raises="stab"),
        cbet_raised=_turn(folds="cbet_fold"),
    ),
    Street.TURN: _later_street("turn", delayed_cbet=_turn(raises="delayed_cbet")),
    Street.RIVER: _later_street("river"),
}
_ACTIONS = dict.fromkeys((_BET, _RAISE), _ONE.postflop_bets)
_ACTIONS |= {_CHECK: 0, _CALL: _ONE.postflop_calls, _FOLD: _ONE.postflop_folds}


def _count_postflop(hand: Hand, raisers: Sequence[int], marks: _Marks) -> None:
    flops = _ONE.flops
    for number in hand.live:
        marks[number] |= flops
    lead, passed = raisers[-1] if raisers else None, None  # `passed` had the lead on a street that nobody bet.
    for street, moves in groupby(hand.moves, itemgetter(1)):
        if street is _PREFLOP:
            lead = None if any(move[7] and move[0] == lead for move in moves) else lead
            continue
        turns, checked, bets, continued, shoved = _STREETS[street], set(), 0, False, False
        for number, _, kind, _, _, _, _, all_in in moves:
            mark = flops
            if bets == 1:
                mark |= turns.against_bet[kind] | turns.against_cbet[kind] * continued
                if number in checked and not shoved:
                    mark |= turns.check_raise[kind]
            elif bets:
                if bets == 2 and continued and number == lead:
                    mark |= turns.cbet_raised[kind]
            elif number == lead:
                mark |= turns.cbet[kind] | _BIG_POT_CBET[kind] * (street == 1 and len(raisers) > 1)
            elif lead is not None:
                mark |= (turns.after_the_lead if lead in checked else turns.before_the_lead)[kind]
            elif passed is not None and passed not in checked:
                mark |= (turns.delayed_cbet if number == passed else turns.probe)[kind]
            if kind is _CHECK:
                checked.add(number)
            elif kind is _BET or kind is _RAISE:
                bets, continued, shoved = bets + 1, continued if bets else number == lead, all_in
            marks[number] = (marks[number] | mark) + _ACTIONS[kind]
        lead, passed = lead if continued and bets == 1 and not shoved else None, None if bets else lead


def _count_showdown(hand: Hand, net: dict[int, Chips], rake: Chips | None, marks: _Marks) -> dict[int, float]:
    """Returns the big blinds that each seat won beyond its equity in an all-in."""
    if len(live := hand.live) == 1:
        marks[live[0]] |= _ONE.flops_won * bool(hand.board)
        return {}
    assert hand.end is not None
    collected = dict(hand.end.collected or ())
    for number in live:
        won = collected.get(number, 0) > 0 or (not collected and net[number] > 0)
        marks[number] |= _ONE.showdowns | (_ONE.showdowns_won | _ONE.flops_won) * won
    on_river = hand.moves and hand.moves[-1][1] is Street.RIVER
    if on_river or (isinstance(hand.start, RecordedStart) and hand.start.double_board):
        return {}
    from poker_advisor.opponents.all_in import expected_winnings  # Builds tables, which a look-up does not need.

    played, expected = hand.net(), expected_winnings(hand, hand.end.rake if rake is None else rake)
    at_risk = (seat for seat in expected if net[seat] == played[seat])  # A cash-out has paid its player's equity.
    return {seat: (collected.get(seat, 0) - expected[seat]) / hand.big_blind for seat in at_risk}
