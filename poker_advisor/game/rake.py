"""The rake that a spot assumes: overruling it, comparing it and stating it."""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from poker_advisor.game.amount import Chips
from poker_advisor.game.figures import number
from poker_advisor.game.format import Format, GameType, Rake, RakeSource
from poker_advisor.game.spot import Spot

GivenRake = Annotated[
    tuple[Annotated[float, Meta(ge=0, le=100)], Annotated[float, Meta(ge=0, le=1000)]],
    Meta(description="a percentage and a cap in big blinds, such as [5, 3]"),
]

_IMMATERIAL = 0.005  # Of a pot: a sixth of the smallest loss that counts as a mistake.
_SOURCES = {
    RakeSource.GIVEN: "as given",
    RakeSource.LEARNT: "learnt from hands of this site and stakes",
    RakeSource.USUAL: "the usual for this site, as too few of its hands are known",
}
_NO_RAKE = {GameType.TOURNAMENT: "none in a tournament", GameType.PLAY: "none at play money", GameType.CASH: "none"}


def cash_game(given: GivenRake | None, big_blind: Chips) -> Format:
    """With this rake. Without one, nothing is known of the game."""
    percent, cap_bb = given or (0, 0)
    rake = Rake(round(percent / 100, 12), round(cap_bb * big_blind)) if percent and cap_bb else None
    return Format(GameType.CASH if given else None, rake)


def with_rake(spot: Spot, game: Format, given: GivenRake | None) -> Spot:
    """The spot in this game. What the user gives beats the game's own rake, but a tournament never has one."""
    rake = Rake(given[0] / 100, given[1] * spot.big_blind) if given else game.rake
    taken = rake and rake.rate and rake.cap and game.type is not GameType.TOURNAMENT
    game_type = game.type or (GameType.CASH if given else None)
    return replace(spot, format=replace(game, type=game_type, rake=rake if taken else None))


def same_rake(graded: Spot, spot: Spot) -> bool:
    """Whether a grade under the first rake stands under the second. A learnt one moves a little with every hand."""
    old, new = graded.format.rake, spot.format.rake
    if old is None or new is None or new.source is RakeSource.GIVEN:
        return old == new
    least, most = spot.pot.likely, spot.pot.likely + 2 * spot.effective_stack
    kinks = (rake.cap / rake.rate for rake in (old, new) if rake.rate)  # Between these, both rakes are straight lines.
    pots = (least, most, *(pot for pot in kinks if least < pot < most))
    return all(abs(old.of(pot) - new.of(pot)) <= _IMMATERIAL * pot for pot in pots)


def rake_figures(spot: Spot) -> str:
    """`5% up to 3 bb`; empty without a rake."""
    rake = spot.format.rake
    return f"{number(100 * rake.rate)}% up to {number(spot.bb(rake.cap))} bb" if rake else ""


def rake_text(spot: Spot) -> str:
    """Which rake was assumed, and where it came from."""
    if rake := spot.format.rake:
        return f"{rake_figures(spot)}, {_SOURCES[rake.source]}"
    return _NO_RAKE[spot.format.type] if spot.format.type else "none, as the game is not known"


def write_rake(spot: Spot) -> dict[str, object] | None:
    rake = spot.format.rake
    return {"rate": rake.rate, "cap_bb": round(spot.bb(rake.cap), 3), "source": rake.source} if rake else None
