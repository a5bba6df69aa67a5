"""The table-side arithmetic of poker: outs, odds, board texture and the stack-to-pot ratio."""

from collections import Counter
from dataclasses import dataclass

from poker_advisor.equity.made_hands import rank_set
from poker_advisor.equity.tables import STRAIGHTS
from poker_advisor.game.cards import Cards, rank_of, suit_of

_SPR_BUCKETS = (
    (3, "commit", "Top pair is worth the whole stack."),
    (6, "standard", "Top pair wants two streets of value; two pair plays for stacks."),
    (12, "cautious", "Keep the pot small with one pair."),
    (float("inf"), "deep", "Play for stacks only near the nuts; draws to the nuts gain."),
)
_DOMINATED = {"flush": 0.12, "gutshot": 0.10, "backdoor": 0.05}  # How often hitting is second best; others 0.08.
_DEPTH = {"commit": 0.4, "standard": 1.0, "cautious": 1.5, "deep": 2.0}
_CHECK_RAISES = {"monster": 0.55, "strong": 0.2, "draw": 0.25, "medium": 0.03, "weak": 0.03, "air": 0.05}


@dataclass(frozen=True, slots=True)
class Texture:
    paired: bool
    connected: bool  # Two cards can make a straight.
    monotone: bool  # Three or more of a suit: two cards can make a flush.
    two_tone: bool  # A flush draw is possible and a flush is not.
    wet: bool
    dry: bool


def texture(board: Cards) -> Texture:
    ranks, suited = rank_set(board), max(Counter(map(suit_of, board)).values())
    connected = any((ranks & straight).bit_count() >= 3 for straight in STRAIGHTS)
    close = bool((ranks & 0xFFF) & (ranks >> 1 | ranks >> 2) & 0x7FF)  # Two cards that leave room for an open-ender.
    two_tone = suited == 2 and len(board) < 5
    wetness = 2 * (suited >= 3) + two_tone + (2 if connected else close)
    paired = len(set(map(rank_of, board))) < len(board)
    return Texture(paired, connected, suited >= 3, two_tone, wet=wetness >= 2, dry=wetness < 2)


def equity_from_outs(outs: float, streets_left: int) -> float:
    """The rule of 2 and 4, from 0 to 1. With two cards to come each out above eight counts 3%, as 4% overshoots."""
    if outs < 0 or streets_left not in (0, 1, 2):
        raise ValueError(f"outs cannot be negative and 0 to 2 streets are left, not {outs} and {streets_left}")
    return min(1.0, (2 * streets_left * outs - (max(0, outs - 8) if streets_left == 2 else 0)) / 100)


def pot_odds_needed(bet_pct: float) -> float:
    """The equity that a call needs against a bet of this share of the pot: 0.5 is half the pot, and needs 0.25."""
    if bet_pct < 0:
        raise ValueError(f"a bet cannot be {bet_pct} of the pot")
    return bet_pct / (1 + 2 * bet_pct)


def implied_odds(outs: float, pot: float, bet: float, stack: float) -> tuple[str, float]:
    """A verdict on calling for one card, and what must be won later to break even.

    `pot` is without the bet, and `stack` is the effective stack before the call. The verdict is `direct` when the
    price alone pays, `implied` when a later bet of two thirds of the pot would, and otherwise `fold`.
    """
    if min(pot, bet, stack) < 0:
        raise ValueError("the pot, the bet and the stack cannot be negative")
    chance, call = equity_from_outs(outs, 1), min(bet, stack)
    after = pot + 2 * call
    if call <= chance * after:
        return "direct", 0.0
    needed = call / chance - after if chance else float("inf")
    return ("implied" if needed <= min(stack - call, after * 2 / 3) else "fold"), needed


def spr_bucket(spr: float) -> tuple[str, str]:
    """The name of a stack-to-pot ratio, and what it means for one pair."""
    if not spr >= 0:
        raise ValueError(f"a stack-to-pot ratio cannot be {spr}")
    return next((name, note) for most, name, note in _SPR_BUCKETS if spr <= most)


def rio_penalty(draw_type: str | None, nut_draw: bool, spr_name: str, ip: bool) -> float:
    """Reverse implied odds: a factor of 0.65 to 1 on the equity of a `flush`, `straight` or `gutshot` draw."""
    depth = _DEPTH[_one_of(spr_name, _DEPTH)]
    if not draw_type or nut_draw:
        return 1.0
    risk = next((risk for name, risk in _DOMINATED.items() if name in draw_type.lower()), 0.08)
    return max(0.65, 1 - risk * depth * (1 if ip else 1.5))


def check_raise_share(wet: bool, paired: bool, hand_strength: str, ip: bool, spr_name: str) -> float:
    """How often to check-raise. Wet boards call for it, since a slow play lets draws in; in position there is none."""
    share = _CHECK_RAISES[_one_of(hand_strength, _CHECK_RAISES)] * (1.4 if wet else 1.0 if paired else 0.7)
    if _one_of(spr_name, _DEPTH) == "commit":
        share *= 1.8 if hand_strength.lower() in ("monster", "strong") else 0.5
    return 0.0 if ip else min(1.0, share)


def _one_of(word: str, table: dict[str, float]) -> str:
    if word.lower() not in table:
        raise ValueError(f"{word!r} is not one of {', '.join(table)}")
    return word.lower()
