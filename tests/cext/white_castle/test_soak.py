"""A seeded slice of bench/soak_white_castle.py."""

import pytest

from bench.soak_white_castle import random_games, searched_games
from kibitz.cext.state import State
from tests.cext.white_castle.tables import table

pytestmark = pytest.mark.checked


def test_random_and_searched_games_hold_the_invariants():
    random_games(4000, seed=1)
    assert 3 <= searched_games(32, seed=1) <= 15


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("home", [5, 4, 5]),
        ("placed", 1),
        ("card", 2),
        ("purse", {"goods": [8, 0, 0], "seals": 0, "coins": 0}),
    ],
)
def test_the_audit_notices_a_broken_state(field, value):
    state = table()
    ruleset = state.ruleset
    fields = ruleset.core.unpack(state._data)
    fields["players"][1][field] = value
    assert (state._audit(), bool(State(ruleset, ruleset.core.pack(fields))._audit())) == (0, True)
