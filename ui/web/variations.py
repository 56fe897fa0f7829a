"""A game that was played on from a moment of another, and how it keeps that game's deal."""

from collections import Counter
from itertools import groupby

import msgspec

from ...cext.state import State
from ...engine.formats.record import Record

TRIES = 20  # at an outcome that the deal does not need later

DEAL = 4  # so many outcomes in a row lay out a table

# Each token, with its prompt if it is part of a deal. It then keeps its place, however many cards the other
# moves draw before it. The rest come in their order, as from a deck.
Outcomes = list[tuple[str, str]]


class Origin(msgspec.Struct, frozen=True):
    game: str
    index: int  # the moment, in tokens from its start
    keeps_deal: bool = False
    outcomes: Outcomes | None = None  # what chance brought from there on; None leaves it to the seed


def outcomes_after(record: Record, index: int) -> Outcomes:
    runs = groupby(record.steps(index), key=lambda step: step.before.is_chance)
    return [
        (move, _prompt(before) if len(steps) >= DEAL else "")
        for steps in (list(run) for is_chance, run in runs if is_chance)
        for before, move, _ in steps
    ]


def next_outcome(state: State, since: list[str], outcomes: Outcomes, seed: int) -> str:
    """The first of the outcomes that is not among the tokens `since` and fits, or else one by the seed."""
    used, left = Counter(since), []
    for token, prompt in outcomes:
        used[token] -= 1
        if used[token] < 0:
            left.append((token, prompt))
    possible, needed = set(state.legal_moves()), {token for token, _ in left}
    wanted = (_prompt(state), "")
    kept = (token for place in wanted for token, prompt in left if prompt == place and token in possible)
    spare = (token for attempt in range(TRIES) if (token := state._dealt(seed + attempt)) not in needed)
    return next(kept, None) or next(spare, None) or state._dealt(seed)


def _prompt(state: State) -> str:
    return state.ruleset.prompt(state._data)
