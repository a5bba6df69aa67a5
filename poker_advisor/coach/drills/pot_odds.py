"""A draw against an all-in, with both hands face up. No betting is left, so outs and price are the whole answer."""

from random import Random

from poker_advisor.coach.drills.question import Deck, Question
from poker_advisor.equity.boards import pot_shares, runouts
from poker_advisor.equity.evaluator import evaluate
from poker_advisor.equity.made_hands import GUTSHOT_OUTS, has_top_pair, is_monster, read_board
from poker_advisor.game.advice import Advice, Choice
from poker_advisor.game.cards import DECK, Cards, Hole, card_text, cards_text, combo_index, rank_of
from poker_advisor.game.figures import counted
from poker_advisor.game.notation import read_spot, read_story
from poker_advisor.game.spot import CALL, FOLD, Spot, Street
from poker_advisor.strategy.reasons.holding import describe, hand_name

TOPICS = {"draws on the flop": Street.FLOP, "draws on the turn": Street.TURN}

_BETS = (0.15, 0.2, 0.25, 0.33, 0.4, 0.5, 0.66, 0.75, 1, 1.25, 1.5, 2, 3)  # Shares of the pot.
_LEAST_GAP, _MOST_GAP = 0.025, 0.1  # Between equity and price: wide enough to work out, and too narrow to guess.


def pot_odds_question(topic: str, rng: Random) -> Question:
    calls = rng.random() < 0.5
    while True:
        hole, theirs, board = _deal(TOPICS[topic], rng)
        equity, _ = pot_shares(runouts(board, (hole, theirs)).values((hole, theirs)))
        gaps = {bet: equity - bet / (1 + 2 * bet) for bet in _BETS}
        if bets := [bet for bet, gap in gaps.items() if _LEAST_GAP <= (gap if calls else -gap) <= _MOST_GAP]:
            break
    spot = _all_in(hole, board, rng.choice(bets), rng)
    worth = spot.bb(equity * (spot.winnable_pot + spot.to_call) - spot.to_call)
    mix = Choice(FOLD, float(worth <= 0), 0.0), Choice(CALL, float(worth > 0), worth)
    advice = Advice(mix, "enumeration", _reasons(spot, hole, theirs, equity), equity)
    return Question(Deck.POT_ODDS, topic, spot, advice, shown=theirs)


def _deal(street: Street, rng: Random) -> tuple[Hole, Hole, Cards]:
    """A draw that is behind top pair or better."""
    while True:
        cards = rng.sample(DECK, 6 + street)
        hole, theirs, board = (max(cards[:2]), min(cards[:2])), (max(cards[2:4]), min(cards[2:4])), tuple(cards[4:])
        if not (_is_playable(hole) and _is_playable(theirs)) or _share(hole, theirs, board):
            continue
        outs = read_board(board).outs[combo_index(hole)]
        wanted = outs >= GUTSHOT_OUTS and rng.random() < outs / 10  # Else gutshots, the commonest, would be most.
        if wanted and (has_top_pair(theirs, board) or is_monster(theirs, board)):
            return hole, theirs, board


def _is_playable(hole: Hole) -> bool:
    high, low = map(rank_of, hole)
    return low >= 8 or high == low or ((hole[0] - hole[1]) % 4 == 0 and (high == 12 or (high - low <= 2 and low > 1)))


def _share(hole: Hole, theirs: Hole, board: Cards) -> float:
    mine, other = evaluate((*hole, *board)), evaluate((*theirs, *board))
    return 0.5 if mine == other else float(mine > other)


def _all_in(hole: Hole, board: Cards, bet: float, rng: Random) -> Spot:
    invested = rng.choice((9, 10, 11, 12))
    story = f"BTN raise 2.5, BB raise {invested}, BTN call /"
    if len(board) == 4:
        flop_bet = rng.choice((6, 8, 10, 12))
        story, invested = f"{story} BB bet {flop_bet}, BTN call /", invested + flop_bet
    last_bet = round(2 * bet * (2 * invested + 0.5)) / 2
    row = {"hero_pos": "BTN", "hole": cards_text(hole), "board": cards_text(board)}
    stacks = {"BB": invested + last_bet, "BTN": max(100, invested + last_bet)}
    return read_spot(row | {"stacks_bb": stacks, "actions": read_story(f"{story} BB all-in", "BTN", 6)})


def _reasons(spot: Spot, hole: Hole, theirs: Hole, equity: float) -> tuple[str, ...]:
    unseen = [card for card in DECK if card not in (*hole, *theirs, *spot.board)]
    shares = {card: _share(hole, theirs, (*spot.board, card)) for card in unseen}
    outs, ties = ([card for card in unseen if shares[card] == share] for share in (1, 0.5))
    call, pot, cards = spot.bb(spot.to_call), spot.bb(spot.winnable_pot), len(outs)
    named = counted(cards, "out") + (f" ({' '.join(map(card_text, reversed(outs)))})" if outs else "")
    named += f" and {counted(len(ties), 'card')} to tie" * bool(ties)
    if spot.street is Street.TURN:
        chance = f"You have {named} among 44 cards: {equity:.0%} equity."
    else:
        chance = (
            f"You have {named}, with two cards to come. Outs × 4 says {4 * cards}%;"
            f" with every redraw counted your equity is {equity:.0%}."
        )
    return (
        f"You pay {call:g} bb to win {pot:g} bb, so you need {call:g} ÷ {call + pot:g} = {spot.price:.0%} equity.",
        chance,
        f"You hold {describe(hole, spot.board).have}, against {hand_name(theirs, spot.board)}.",
    )
