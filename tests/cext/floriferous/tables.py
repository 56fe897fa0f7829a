"""Ways to lay out a Floriferous table for a test."""

import re

from kibitz.cext.state import State
from kibitz.engine import load
from tests.support import FIXTURES, played

X8_FILE = FIXTURES / "floriferous-x8.kbz"
X8 = re.sub(r"#.*|game:.*", "", X8_FILE.read_text()).split()
X8_DEALT = X8[:16]  # the bounties and the first garden


def holding(*collections, options="", stones=(), pawns=()):
    """A state in which each seat holds these cards. It is good only for its scores."""
    ruleset = load(f"floriferous:players={len(collections)},{options}").ruleset
    fields = ruleset.core.unpack(ruleset.core.start())
    for seat, ids in enumerate(collections):
        decks = ruleset.variant.cards.decks[:2]
        fields["held"][seat] = [
            sum(1 << i for i, c in enumerate(deck) if c.id in ids.split()) for deck in decks
        ]
    fields["stones"][: len(stones)] = stones
    fields["pawn"][: len(pawns)] = pawns
    return State(ruleset, ruleset.core.pack(fields))


def points(state, category):
    return [sheet[category] for sheet in state.score_sheet()]


def dealt(spec, start=""):
    """The state after these tokens, with chance played on until someone decides."""
    return deal_on(played(spec, start))


def deal_on(state):
    while state.is_chance:
        state.play(state.legal_moves()[0])
    return state


def garden(state):
    return [row for row in state.to_dict()["garden"].values() if row]
