"""A position as it lies on the table, and how a state is written as one."""

# ruff: noqa: RUF012 (msgspec copies an empty default for each instance)

from typing import Annotated, Any

from msgspec import Meta

from ..packing import members
from ..ruleset import Table, about, seat_name
from .core.state import BOUNTIES, DESIRE, EMPTY, FACE_DOWN, FIRST_DESIRE, GARDEN, UNDEALT, Phase
from .options import Variant

PHASES = tuple(phase.name.lower().replace("_", "-") for phase in Phase)
CELL_MARKS = {FACE_DOWN: "?", UNDEALT: ".", EMPTY: "-", EMPTY + 1: "crow1", EMPTY + 2: "crow2"}
STONE_MARK = "*"

Names = Annotated[list[str], Meta(max_length=100)]


class Rows(Table, kw_only=True):
    row1: Annotated[
        Names,
        about(
            'The top row, from the left. A card is its id or its face ("orange daisy bee", '
            '"sculpture", "daisy arrangement"), with * after it if a stone lies on it. "?" is face down and '
            '"-" is taken. Solo: "crow1" and "crow2" are crow stones.'
        ),
    ]
    row2: Annotated[Names, about("The second row.")]
    row3: Annotated[Names | None, about("Only with three or four players.")] = None
    row4: Annotated[Names | None, about("Only with four players.")] = None
    desires: Annotated[Names, about('The bottom row, such as "daisy", "same colour" or "different bugs".')]


class Player(Table):
    row: Annotated[int | None, about("The pawn's row, from 1 at the top. The desires are the last row.")] = (
        None
    )
    cards: Annotated[Names, about("Every card taken, desires too, by id or by face.")] = []
    stones: Annotated[int, about("Stones taken.")] = 0
    claims: Annotated[
        dict[str, int], about("Each bounty claimed, with the day of the claim: { B5 = 1 }.")
    ] = {}
    moved: Annotated[
        bool | None,
        about("Whether the pawn is in the current column. Best left out: the cards tell."),
    ] = None


class Crow(Table):
    hoard: Annotated[int, about("Stones that the crow has gathered on earlier days.")] = 0
    tea: Annotated[bool, about("Whether the player still has the cup of tea.")] = True
    drawn: Annotated[
        Names, about('Actions since the last shuffle, by id or as "row 1 2 stones", "row 3 card".')
    ] = []
    desire_deck: Annotated[int | None, about("Cards in the desire deck. It matters only with 7 columns.")] = (
        None
    )


class Position(Table, kw_only=True):
    day: Annotated[int, about("1 to 3.")]
    column: Annotated[
        int, about("The column in which the next card is taken, from 1 at the left on every day.")
    ]
    phase: Annotated[str, about(f"What is due; usually pick. One of: {', '.join(PHASES)}.")] = "pick"
    bounties: Annotated[Names, about('The three bounties, by id or as "tulip tulip daisy".')]
    discards: Annotated[
        Names,
        about(
            "Cards that were seen and are gone, also a face-down one that "
            "someone saw. What is left out counts as unseen."
        ),
    ] = []
    garden: Annotated[Rows, about("Today's garden. Cards left behind may be given as taken.")]
    p1: Annotated[
        Player,
        about(
            "The player who started in the top row. A bounty claimed on day 1 is written claims = { B5 = 1 }."
        ),
    ]
    p2: Annotated[Player | None, about("The second player.")] = None
    p3: Annotated[Player | None, about("The third player.")] = None
    p4: Annotated[Player | None, about("The fourth player.")] = None
    crow: Annotated[Crow | None, about("Only in the solo game.")] = None


def row_names(variant: Variant) -> list[str]:
    return [*(f"row{row}" for row in range(1, variant.rows)), "desires"]


def bounties_dealt(fields: dict[str, Any]) -> list[int]:
    dealt: list[int] = fields["bounties"][: fields["cursor"] if fields["phase"] == Phase.SET_UP else BOUNTIES]
    return dealt


def codes_in(by_deck: list[int]) -> list[int]:
    return members(by_deck[GARDEN] | by_deck[DESIRE] << FIRST_DESIRE)


def write_position(variant: Variant, fields: dict[str, Any]) -> Position:
    """The position for the fields of a state."""
    bounties = [variant.cards.bounties[index].id for index in bounties_dealt(fields)]
    rows = {
        name: [_cell(variant, fields, variant.cell(row, column)) for column in range(variant.columns)]
        for row, name in enumerate(row_names(variant))
    }
    seats: dict[str, Any] = {
        seat_name(seat): _player(variant, fields, seat, bounties) for seat in range(variant.players)
    }
    placed = {
        *fields["cells"],
        *(code for cards in [fields["pool"], *fields["held"]] for code in codes_in(cards)),
    }
    return Position(
        day=fields["day"] + 1,
        column=variant.column_at(fields["day"], fields["step"]) + 1,
        phase=PHASES[fields["phase"]],
        bounties=bounties,
        discards=[variant.card(code).id for code in codes_in(variant.decks) if code not in placed],
        garden=Rows(**rows),
        crow=_crow(variant, fields) if variant.solo else None,
        **seats,
    )


def _cell(variant: Variant, fields: dict[str, Any], cell: int) -> str:
    content = fields["cells"][cell]
    stone = STONE_MARK if fields["stone_cells"] >> cell & 1 else ""
    return (CELL_MARKS.get(content) or variant.card(content).id) + stone


def _player(variant: Variant, fields: dict[str, Any], seat: int, bounties: list[str]) -> Player:
    return Player(
        row=fields["pawn"][seat] + 1,
        cards=[variant.card(code).id for code in codes_in(fields["held"][seat])],
        stones=fields["stones"][seat],
        claims={name: day for name, day in zip(bounties, fields["claimed"][seat], strict=False) if day},
        moved=not fields["waiting"] >> seat & 1,
    )


def _crow(variant: Variant, fields: dict[str, Any]) -> Crow:
    drawn = [card.id for i, card in enumerate(variant.cards.crow) if not fields["crow_deck"] >> i & 1]
    return Crow(
        hoard=fields["hoard"], tea=bool(fields["tea"]), drawn=drawn, desire_deck=fields["desire_deck"]
    )
