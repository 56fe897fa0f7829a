"""Positions in which some seats' cards are not known, as a real table or a seat's record gives them."""

from collections.abc import Sequence

from ...cext.state import State, View


def known_seats(state: State) -> list[int]:
    return [seat for seat in range(state.players) if state._knows(seat)]


def is_masked(state: State) -> bool:
    return len(known_seats(state)) < state.players


def usual_moves(position: State | View) -> list[str]:
    """The legal moves or, where the mover's cards are masked, all that some deal allows."""
    is_known = position.actor is None or position._knows(position.actor)
    return position.legal_moves() if is_known else position._table_moves()


def dealt_out(state: State, people: Sequence[int], seed: int) -> State:
    """A state without history or seed in which one seat keeps its cards, a person's if they are known."""
    seat = next(filter(state._knows, [*people, *range(state.players)]), None)
    return State(state.ruleset, state.view(seat).sample(seed)._data)
