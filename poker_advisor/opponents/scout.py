"""Keeps a profile of everyone at the table up to date as hands finish."""

from collections import OrderedDict
from collections.abc import Collection, Iterable, Sequence
from operator import sub
from statistics import median_high

from poker_advisor.game.errors import RuleError
from poker_advisor.game.hand import Hand
from poker_advisor.game.spot import Spot
from poker_advisor.game.tokens import Token
from poker_advisor.opponents.adaptation import Belief
from poker_advisor.opponents.counting import count_hand
from poker_advisor.opponents.lines import lines_of
from poker_advisor.opponents.model_file import default_model
from poker_advisor.opponents.network import Model
from poker_advisor.opponents.profile import Profile
from poker_advisor.opponents.stats import Counts
from poker_advisor.opponents.totals import with_totals

SEED_HANDS = 150  # A good number of a player's latest hands to give to `Scout.seed`.
MOST_PLAYERS = 2000  # At 30 kB each. Those not met for the longest are forgotten.


class Scout:
    """For one site, since names are the keys, and for one thread. The profiles may go to any thread."""

    def __init__(self, model: Model | None = None, ignored: Collection[str] = ()) -> None:
        self._stranger = Profile(model or default_model())
        self._ignored = ignored
        self._known: OrderedDict[str, Profile] = OrderedDict()

    def watch(self, tokens: Sequence[Token]) -> None:
        """Learn from a finished hand. One with gaps is ignored, and the hero is only counted."""
        if (hand := _finished(tokens)) is None:
            return
        model, lines = self._stranger.model, {line.name: line for line in lines_of(hand)}
        for _, name, _, counts in count_hand(hand):
            if name and name not in self._ignored:
                old = self._known.get(name, self._stranger)
                belief = old.belief.after(model, lines[name]) if name in lines else old.belief
                self._keep(name, Profile(model, belief, old.counts + counts))

    def seed(self, name: str, counts: Counts, hands: Iterable[Sequence[Token]] = ()) -> Profile:
        """Start a player afresh from stored totals, which include `hands`. The older ones count by their rates."""
        model, belief, recent, sizes = self._stranger.model, Belief(), Counts(), []
        for hand in filter(None, map(_finished, hands)):
            recent += next((seat.counts for seat in count_hand(hand) if seat.name == name), Counts())
            sizes.append(len(hand.seats))
            for line in lines_of(hand):
                if line.name == name:
                    belief = belief.after(model, line)
        older = Counts._make(map(sub, counts, recent))
        belief = with_totals(belief, model, older.rates, median_high(sizes or [6]))
        self._keep(name, Profile(model, belief, counts))
        return self._known[name]

    def profile(self, name: str) -> Profile | None:
        return self._known.get(name)

    def profiles(self, spot: Spot) -> dict[int, Profile]:
        """Every opponent still in the hand, by seat number. A stranger has the model's population profile."""
        seats = (spot.players[index] for index in spot.opponents)
        return {seat.seat: self._known.get(seat.name or "", self._stranger) for seat in seats}

    def _keep(self, name: str, profile: Profile) -> None:
        self._known[name] = profile
        self._known.move_to_end(name)
        if len(self._known) > MOST_PLAYERS:
            self._known.popitem(last=False)


def _finished(tokens: Sequence[Token]) -> Hand | None:
    try:
        hand = Hand.replay(tokens)
    except RuleError:
        return None
    return hand if hand.end is not None and hand.end.collected is not None else None
