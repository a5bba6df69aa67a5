"""A round's real moves in the solvers' terms. Amounts are in big blinds."""

from dataclasses import dataclass, replace

from poker_advisor.game.betting import Round
from poker_advisor.game.cards import Cards
from poker_advisor.game.positions import postflop_order
from poker_advisor.game.spot import Action, Spot
from poker_advisor.game.tokens import Kind
from poker_advisor.solver.multiway.tree import Branch, Option, State

Line = tuple[Branch, ...]

_LONGEST_WAR = 6  # Raises. Of a longer war only the last ones are solved.


@dataclass(frozen=True, slots=True)
class History:
    street: Round
    states: tuple[State, ...]  # Before each move, and after the last.
    line: Line
    regular_from: int  # An estimated hand may have moves out of turn. From this one on they follow the rules.


def history_of(spot: Spot, street: Round, *, hero_to_act: bool = False) -> History:
    states, line, regular_from = [_start(spot, street)], list[Branch](), 0
    for move in street.moves:
        state = states[-1]
        if state.is_over or state.actor != move.player or (move.kind is Kind.FOLD and not state.to_call):
            state, regular_from = _turn_of(state, move.player), len(line) + 1
            states[-1] = state
        line.append(branch_of(state, Action.of(move.kind, move.to), spot.big_blind))
        states.append(state.after(*line[-1]))
    if hero_to_act and (states[-1].is_over or states[-1].actor != spot.hero):
        states[-1], regular_from = _turn_of(states[-1], spot.hero), len(line)
    war = next(place for place, state in enumerate(states) if states[-1].raises - state.raises <= _LONGEST_WAR)
    return History(street, tuple(states), tuple(line), max(regular_from, war))


def branch_of(state: State, action: Action, big_blind: int) -> Branch:
    """A bet counts only as far as anyone can call it."""
    if action.kind is Kind.FOLD:
        return Branch(Option.FOLD)
    reach = state.reach if len(state.live) > 1 else 0.0
    if action.to is None or min(action.to / big_blind, reach) <= state.level:
        return state.passive_branches()[-1]
    to = action.to / big_blind
    return Branch(Option.SHOVE, reach) if to >= reach - 1e-9 else Branch(Option.RAISE, to)


def action_of(spot: Spot, branch: Branch, stretch: float = 1.0) -> Action:
    """The hero's legal action for a branch. `stretch` is the real bet faced over the tree's."""
    if branch.option < Option.RAISE:
        return spot.give_up if branch.option is Option.FOLD else spot.passive
    if branch.option is Option.RAISE:
        return spot.raise_to(branch.to * stretch * spot.big_blind)
    action, everything = spot.raise_to(branch.to * spot.big_blind), spot.me.bet + spot.effective_stack
    return exact if action.to and spot.allows(exact := Action(action.kind, everything)) else action


def next_round(street: Round, end: State, board: Cards) -> tuple[Round, State]:
    """How the betting begins on the next board."""
    players = tuple(player for player in postflop_order(len(end.bets)) if player in end.live)
    stacks = tuple(stack - bet for stack, bet in zip(end.stacks, end.bets, strict=True))
    bettors = *street.bettors, *((street.street, player) for player, option in end.line if option >= Option.RAISE)
    pot, *chips = (round(amount * street.big_blind) for amount in (end.pot, *stacks))
    later = replace(street, board=board, players=players, pot=pot, stacks=tuple(chips), bettors=bettors, moves=())
    return later, State(stacks, (0.0,) * len(stacks), end.pot, end.live, tuple(p for p in players if stacks[p]))


def _start(spot: Spot, street: Round) -> State:
    stacks = tuple(map(spot.bb, street.stacks))
    if street.board:
        waiting = tuple(player for player in street.players if stacks[player])
        return State(stacks, (0.0,) * len(stacks), spot.bb(street.pot), frozenset(street.players), waiting)
    blinds = [0 if spot.board else player.bet for player in spot.players]
    for move in reversed(street.moves):
        blinds[move.player] = move.to - move.added
    state = State.posted(stacks, tuple(map(spot.bb, blinds)), spot.bb(street.pot))
    live = frozenset(street.players)
    return state._replace(live=live, waiting=tuple(p for p in state.waiting if p in live))


def _turn_of(state: State, player: int) -> State:
    others = tuple(other for other in state.waiting if other != player)
    return state._replace(waiting=(player, *others), live=state.live | {player})
