"""Positions in which some seats' cards are not known, as a real table or a seat's record gives them."""

from ..cext.state import State


def known_seats(state: State) -> list[int]:
    return [seat for seat in range(state.players) if state._knows(seat)]


def is_masked(state: State) -> bool:
    return len(known_seats(state)) < state.players


def dealt_out(state: State, seat: int | None, seed: int) -> State:
    """A state without history or seed that fits what the seat knows, with all else dealt at random."""
    return State(state._ruleset, state.view(seat).sample(seed)._data)
