"""What a HUD says of a player: a style in words, and statistics in short."""

from poker_advisor.opponents.stats import STATISTICS, Counts

FEWEST_HANDS = 20  # Below this a VPIP is uncertain by more than ten points, which spans the styles.
FEWEST_CHANCES = 5  # A rarer statistic is shown as a count, not a percentage, until it has this many.

_TIGHT_BELOW, _LOOSE_ABOVE = 0.16, 0.30  # VPIP at a table of six to nine; regulars lie between.


def style(counts: Counts, players: int = 6) -> str | None:
    """How the player plays, or None while the sample is too small. Short tables call for more hands played."""
    if counts.preflop_chances < FEWEST_HANDS:
        return None
    played = counts.vpip / counts.preflop_chances
    widening = {2: 2.9, 3: 1.7, 4: 1.3}.get(players, 1.0)
    raises = counts.pfr >= 0.55 * counts.vpip
    if played < _TIGHT_BELOW * widening:
        return "very tight"
    if played <= _LOOSE_ABOVE * widening:
        return "tight-aggressive" if raises else "tight-passive"
    if raises:
        return "maniac" if played > 0.5 * widening else "loose-aggressive"
    sticky = counts.postflop_calls >= 10 and counts.postflop_calls > 1.5 * max(
        counts.postflop_bets, counts.postflop_folds
    )
    return "calling station" if sticky else "loose-passive"


def short_name(statistic: str) -> list[str]:
    """In a few short words, such as `Fold`, `turn`, `c-bet`."""
    name = statistic.replace("three_bet", "3-bet").replace("four_bet", "4-bet").replace("cbet", "c-bet")
    first, *rest = name.replace("check_raise", "x/r").replace("_to_", "_").split("_")
    words = [first.upper() if first in ("rfi", "sb", "bb", "wwsf") else first.capitalize(), *rest]
    return STATISTICS[statistic].heading.split() or words
