"""The statistics of a player: counts that add up over hands, and the shares that are made of them."""

from collections import namedtuple
from itertools import chain
from operator import add, attrgetter
from typing import Any, NamedTuple, cast

FEW_CHANCES = 10  # A share of fewer says next to nothing.


class Rate(NamedTuple):
    times: int
    chances: int

    @property
    def share(self) -> float | None:
        return self.times / self.chances if self.chances else None


class Statistic(NamedTuple):
    usual: float  # The share in real low-stakes cash games of six, by `python -m tools.opponents.measure`.
    label: str
    phrase: str  # Of a player, with the share in it.
    meaning: str
    heading: str = ""  # Only the best known have a column in a table of players.
    fields: str = ""  # Of `Counts`: the times, then those that add up to the chances. Else `NAME NAME_chances`.


GROUPS = {
    "Before the flop": {
        "vpip": Statistic(0.26, "Puts money in before the flop (VPIP)", "plays {} of hands",
            "Called or raised, of hands with a turn before the flop", "VPIP", fields="vpip preflop_chances"),
        "pfr": Statistic(0.16, "Raises before the flop (PFR)", "raises {} of hands before the flop",
            "Raised, of hands with a turn before the flop", "PFR", fields="pfr preflop_chances"),
        "rfi": Statistic(0.23, "Raises first in", "opens {} of pots that nobody has entered",
            "Raised, with nobody in yet"),
        "limp": Statistic(0.04, "Limps first in", "limps into {} of pots that nobody has entered",
            "Called the big blind, with nobody in yet", fields="limp rfi_chances"),
        "isolate": Statistic(0.15, "Raises limpers", "raises limpers {} of the time",
            "Raised, after limpers and no raise"),
        "limp_fold": Statistic(0.31, "Folds a limp to a raise", "folds {} of limps to a raise",
            "Folded, at the first turn after limping"),
        "cold_call": Statistic(0.12, "Cold-calls", "cold-calls {} of raises",
            "Called exactly one raise, neither as a limper nor in the big blind"),
        "three_bet": Statistic(0.07, "3-bets", "3-bets {} of the time",
            "Raised, facing exactly one raise and able to raise", "3-bet"),
        "squeeze": Statistic(0.06, "Squeezes", "squeezes {} of the time",
            "Raised, facing one raise that has been called"),
        "fold_to_three_bet": Statistic(0.45, "Folds to a 3-bet", "folds to {} of 3-bets",
            "Folded, as the first raiser facing exactly one re-raise", "Fold\n3-bet"),
        "call_three_bet": Statistic(0.45, "Calls a 3-bet", "calls {} of 3-bets",
            "Called, as the first raiser facing exactly one re-raise",
            fields="call_three_bet fold_to_three_bet_chances"),
        "four_bet": Statistic(0.11, "4-bets", "4-bets {} of 3-bets",
            "Raised, as the first raiser facing one re-raise and able to raise"),
        "fold_to_four_bet": Statistic(0.39, "Folds to a 4-bet", "folds to {} of 4-bets",
            "Folded, as the 3-bettor facing exactly one more raise"),
    },
    "Steals": {
        "steal": Statistic(0.3, "Steals", "tries to steal the blinds {} of the time",
            "Raised in the cutoff, button or small blind, with nobody in yet", "Steal"),
        "sb_fold_to_steal": Statistic(0.78, "Folds the small blind to a steal", "folds {} of small blinds to a steal",
            "Folded the small blind, facing a steal that nobody has called"),
        "bb_fold_to_steal": Statistic(0.6, "Folds the big blind to a steal", "folds {} of big blinds to a steal",
            "Folded the big blind, facing a steal that nobody has called"),
        "resteal": Statistic(0.09, "3-bets a steal", "3-bets {} of steals",
            "Raised from a blind, facing a steal that nobody has called"),
    },
    "Flop": {
        "cbet": Statistic(0.62, "C-bets the flop", "c-bets {} of flops",
            "Bet, as the last raiser before the flop and with no bet yet", "C-bet"),
        "three_bet_cbet": Statistic(0.72, "C-bets in a 3-bet pot", "c-bets {} of flops in 3-bet pots",
            "C-bet the flop, after two or more raises before it"),
        "cbet_fold": Statistic(0.4, "Folds a c-bet to a raise", "folds {} of c-bets to a raise",
            "Folded, when a c-bet on the flop was raised once"),
        "fold_to_cbet": Statistic(0.44, "Folds to a c-bet", "folds to {} of c-bets",
            "Folded, facing a c-bet on the flop that nobody has raised", "Fold\nc-bet"),
        "raise_cbet": Statistic(0.1, "Raises a c-bet", "raises {} of c-bets",
            "Raised, facing a c-bet on the flop that nobody has raised", fields="raise_cbet fold_to_cbet_chances"),
        "donk": Statistic(0.1, "Leads into the raiser", "leads into the raiser on {} of flops",
            "Bet the flop, before the last raiser could"),
        "stab": Statistic(0.43, "Bets when the raiser checks", "bets {} of flops when the raiser checks",
            "Bet the flop, after the last raiser checked"),
        "fold_to_flop_bet": Statistic(0.48, "Folds to a flop bet", "folds to {} of flop bets",
            "Folded, facing any bet on the flop that nobody has raised"),
        "flop_check_raise": Statistic(0.08, "Check-raises the flop", "check-raises {} of flop bets",
            "Raised, after checking the flop and facing one bet that is not all-in"),
    },
    "Turn": {
        "turn_cbet": Statistic(0.53, "C-bets the turn", "follows {} of flop c-bets with a bet on the turn",
            "Bet the turn, after a c-bet on the flop was called"),
        "fold_to_turn_cbet": Statistic(0.4, "Folds to a turn c-bet", "folds to {} of turn c-bets",
            "Folded, facing a c-bet on the turn that nobody has raised"),
        "turn_probe": Statistic(0.39, "Probes the turn", "probes {} of turns",
            "Bet the turn ahead of a player who passed up a c-bet on a flop that nobody bet"),
        "delayed_cbet": Statistic(0.44, "Delays a c-bet", "makes a delayed c-bet on {} of turns",
            "Bet the turn, as the last raiser after nobody bet the flop"),
        "fold_to_turn_bet": Statistic(0.49, "Folds to a turn bet", "folds to {} of turn bets",
            "Folded, facing any bet on the turn that nobody has raised"),
        "turn_check_raise": Statistic(0.08, "Check-raises the turn", "check-raises {} of turn bets",
            "Raised, after checking the turn and facing one bet that is not all-in"),
    },
    "River": {
        "river_cbet": Statistic(0.53, "C-bets the river", "follows {} of turn c-bets with a bet on the river",
            "Bet the river, after a c-bet on the turn was called"),
        "fold_to_river_cbet": Statistic(0.43, "Folds to a river c-bet", "folds to {} of river c-bets",
            "Folded, facing a c-bet on the river that nobody has raised"),
        "river_probe": Statistic(0.49, "Probes the river", "probes {} of rivers",
            "Bet the river ahead of a player who passed up a c-bet on a turn that nobody bet"),
        "fold_to_river_bet": Statistic(0.55, "Folds to a river bet", "folds to {} of river bets",
            "Folded, facing any bet on the river that nobody has raised"),
        "river_check_raise": Statistic(0.05, "Check-raises the river", "check-raises {} of river bets",
            "Raised, after checking the river and facing one bet that is not all-in"),
    },
    "After the flop": {
        "aggression": Statistic(0.48, "Bets or raises after the flop",
            "picks a bet or raise over a call or fold {} of the time",
            "Bet or raised, of all actions after the flop but checks", "Aggr",
            fields="postflop_bets postflop_bets postflop_calls postflop_folds"),
        "saw_flop": Statistic(0.18, "Sees the flop", "sees the flop in {} of hands", "Saw the flop, of all hands",
            fields="flops hands"),
        "wwsf": Statistic(0.45, "Wins after seeing the flop (WWSF)", "wins {} of the flops seen",
            "Won some of the pot, of flops seen", fields="flops_won flops"),
        "wtsd": Statistic(0.31, "Goes to showdown (WTSD)", "takes {} of flops to a showdown",
            "Reached the showdown, of flops seen", "WTSD", fields="showdowns flops"),
        "wsd": Statistic(0.51, "Wins at showdown (W$SD)", "wins {} of showdowns", "Won some of the pot, of showdowns",
            "W$SD", fields="showdowns_won showdowns"),
    },
}  # fmt: skip
STATISTICS = {name: each for group in GROUPS.values() for name, each in group.items()}
FIELDS = {name: (each.fields or f"{name} {name}_chances").split() for name, each in STATISTICS.items()}
_GETTERS = {name: attrgetter(*fields) for name, fields in FIELDS.items()}

_BEFORE_THE_FLOP = [field for name in GROUPS["Before the flop"] | GROUPS["Steals"] for field in FIELDS[name]]
_ACTIONS = "postflop_bets", "postflop_calls", "postflop_folds"  # Bets include raises. One hand may have several.
_RESULTS = "net_bb", "adjusted_bb"  # In the latter, an all-in with cards to come counts at its equity.
FLAGS = tuple(dict.fromkeys(field for field in chain(["hands"], *FIELDS.values()) if field not in _ACTIONS))
PREFLOP_FIELDS = tuple(dict.fromkeys(("hands", *_BEFORE_THE_FLOP, *_RESULTS)))  # The others are 0 without a flop.
_COUNTED = *FLAGS, *_ACTIONS, *_RESULTS
_Counted: Any = cast(Any, namedtuple)("_Counted", _COUNTED, defaults=[0] * len(_COUNTED))  # mypy wants a literal.


class Counts(_Counted):  # type: ignore[misc]
    """A field for each of `FLAGS`, which are 0 or 1 in one hand, and then the actions and the results.

    `Counts()` is no hands, and `+` adds field by field.
    """

    __slots__ = ()

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(*map(add, self, other))

    @property
    def rates(self) -> dict[str, Rate]:
        """Every statistic that is a share, by its name in `stats --json`."""
        counts = {name: fields(self) for name, fields in _GETTERS.items()}
        return {name: Rate(times, sum(chances)) for name, (times, *chances) in counts.items()}

    @property
    def aggression_factor(self) -> float | None:
        return self.postflop_bets / self.postflop_calls if self.postflop_calls else None

    @property
    def bb_per_100(self) -> float | None:
        return 100 * self.net_bb / self.hands if self.hands else None

    @property
    def adjusted_bb_per_100(self) -> float | None:
        return 100 * self.adjusted_bb / self.hands if self.hands else None
