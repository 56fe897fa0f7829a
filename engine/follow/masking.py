"""Positions in which some seats' cards are not known, as a real table or a seat's record gives them."""

from collections.abc import Collection, Sequence

from ...cext.errors import Cause
from ...cext.ruleset import seat_name
from ...cext.state import State, View


def known_seats(state: State) -> list[int]:
    return [seat for seat in range(state.players) if state._knows(seat)]


def is_masked(state: State) -> bool:
    return len(known_seats(state)) < state.players


def unknown_cards(state: State, seats: Collection[int]) -> list[Cause]:
    """A cause for each of the seats whose cards are masked, although Kibitz is to think for it."""
    unknown = [seat_name(seat) for seat in sorted(seats) if not state._knows(seat)]
    cause = "the cards of {} must be known, since Kibitz thinks for that seat"
    return [Cause(cause.format(seat), (seat, "hand")) for seat in unknown]


def usual_moves(position: State | View) -> list[str]:
    """The legal moves or, where the mover's cards are masked, all that some deal allows."""
    is_known = position.actor is None or position._knows(position.actor)
    return position.legal_moves() if is_known else position._table_moves()


def dealt_out(state: State, people: Sequence[int], seed: int) -> State:
    """A state without history or seed in which one seat keeps its cards, a person's if they are known."""
    seat = next(filter(state._knows, [*people, *range(state.players)]), None)
    return State(state.ruleset, state.view(seat).sample(seed)._data)
