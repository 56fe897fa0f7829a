"""What people read."""

import io
import json

import pytest
from rich.console import Console

from kibitz.bots import make_bot
from kibitz.engine import KibitzError, load
from tests.cext.white_castle.tables import resolving, table
from tests.support import play


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (
            "left-coral:well",
            "take left coral 2 to the well (gain 1 coin; lantern: 1 iron): 1 seal + 1 food + 1 coin",
        ),
        (
            "right-white:s-left",
            "take right white 5 to the left steward room (gain 2 coins): courtier for 1 seal and 2 iron",
        ),
        (
            "right-coral:domain",
            "take right coral 5 to the coral domain row (pay 1 coin, exchanging 1 seal): "
            "1 food, then courtier",
        ),
    ],
)
def test_a_placement_says_what_it_costs_and_gives(move, words):
    assert table(p1={"seals": 1}).describe(move) == words


def test_an_action_says_its_price_too():
    state = resolving("seal1>gardener", p1={"seals": 3, "food": 1})
    assert state.describe("coral-stone") == (
        "send a gardener to the coral stone garden "
        "(pay 2 food + 1 seal, exchanging 2 seals; worth 3 points): 2 seals"
    )


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ("", "left-white:d-left", "the left diplomat room has no white die tile"),
        ("", "left-black:o-left", "you cannot pay 4 coins, even by exchanging seals"),
        ("right-coral:s-right", "right-black:s-right", "the right steward room is full"),
        ("right-black:o-right", "yard3", "you cannot pay 3 iron"),
        ("right-black:o-right", "climb:s-left", "no courtier of yours stands at the gate"),
        ("right-black:o-right", "coral-stone", "the action: courtier or warrior"),
    ],
)
def test_a_refusal_gives_the_rule(before, move, reason):
    with pytest.raises(KibitzError, match=reason):
        play(table(p1={"iron": 1}), before).play(move)


def test_the_rivals_events_read_as_an_account():
    state = table(
        1,
        order=["rival", "p1"],
        solo_deck=["X4"],
        white={"dice": [3, 5]},
        coral={"dice": [2, 4]},
        o_right=[5],
        s_right={"dice": [4]},
    )
    account = []
    for token in ["*X8", "*X6", "*rival", "*rival"]:
        account.append(state.describe(token))
        state.play(token)
    assert account == [
        "turn X4 of the stand-in solo deck over; X8 names the middle white die, which is gone",
        "turn X8 of the stand-in solo deck over; X6 names the right black die: "
        "the rival takes that 6 to the well, as the right steward room is taken, and gains 5 coins",
        "send a courtier of the rival to the gate",
        "give the rival 4 coins",
    ]


@pytest.mark.parametrize("players", [1, 4])
def test_a_whole_game_has_words_and_fits_80_columns(players):
    state, bot = load(f"white-castle:players={players}").start(), make_bot("greedy", seed=1)
    while not state.is_over:
        assert all(state.describe(move)[0].islower() for move in state._table_moves()[-12:])
        if len(state.history) % 5 == 0:
            console = Console(file=io.StringIO(), width=200)
            console.print(state.ruleset.render(state._data, ["Ann", "Bo", "Cy", "Di"][:players]))
            assert max(len(line.rstrip()) for line in console.file.getvalue().splitlines()) <= 80
        state.play(state._dealt(2) if state.is_chance else bot.choose(state.view(state.actor)))


def test_the_catalogue_has_every_piece_with_a_text():
    cards = json.loads(json.dumps(load("white-castle").ruleset.catalogue()))["cards"]
    assert len(cards) == 15 + 12 + 10 + 12 + 18 + 9 + 3 + 3 + 9
    assert all(card["text"] for card in cards.values())
    assert cards["D10"]["rows"] == ["coin2+lantern", "coin2+lantern", "warrior"]
