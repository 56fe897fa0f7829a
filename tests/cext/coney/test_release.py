"""With `hutch=self`, Coney is the game of the first release, down to the net's inputs."""

import json

import pytest

from kibitz.engine import load
from tests.cext.coney.playthroughs import FIXTURES, GAMES, WIDE_DECK, checksums

pytestmark = pytest.mark.checked


@pytest.mark.parametrize("number", range(len(GAMES)))
def test_moves_deals_positions_and_inputs_are_those_of_the_release(number):
    released = json.loads((FIXTURES / "coney-playthroughs-1.json").read_text())
    assert checksums(number, ",hutch=self") == released[number]


def test_decks_keep_the_digests_that_the_release_gave_them():
    digests = [load(spec).ruleset.cards_digest for spec in ("coney", f"coney:cards={WIDE_DECK}")]
    assert digests == ["701e8e3d690c6c22", "8127465e39353d76"]
