import click

from ...cext.errors import KibitzError
from ...cext.game import Game
from ...cext.ruleset import parse_seat
from ...cext.state import State, View
from ...engine.follow.corrections import correct
from ...engine.follow.masking import is_masked, known_seats
from ...engine.formats.positions import format_position, template
from ..terminal.arguments import at_option, is_file, open_game, position_after
from ..terminal.position_file import PositionFile


@click.command("position")
@click.argument("source", metavar="GAME|FILE")
@click.argument("moves", nargs=-1, metavar="[MOVE]...")
@click.option("--set", "changes", multiple=True, metavar="FIELD=VALUE", help="Then change a fact.")
@click.option(
    "--seat", metavar="SEAT", help="Write what this seat knows, or `all` (the mover; `all` into FILE itself)."
)
@click.option("--out", "-o", metavar="FILE", help="Write there. A position file may be FILE itself.")
@at_option
def command(
    source: str,
    moves: tuple[str, ...],
    changes: tuple[str, ...],
    seat: str | None,
    out: str | None,
    at: int | None,
) -> None:
    """Write a position file, or a template for one.

    GAME alone gives a commented template. FILE, a record or a position, gives its position after the MOVEs.
    """
    record, seed = open_game(source, at)
    file = PositionFile(out, source if is_file(source) else None, record.ruleset) if out else None
    hides_cards = False
    if is_file(source) or moves or changes or len(source.split()) > 1:
        state = position_after(record, seed, moves)
        state = correct(state, ";".join(changes)) if changes else state
        seen = _seen(state, seat or ("all" if file and file.is_source else None))
        hides_cards = not all(map(seen._knows, known_seats(state)))
        text = format_position(seen)
    elif seat:
        raise KibitzError("--seat needs a FILE or MOVEs")
    else:
        text = template(Game(record.ruleset, seed))
    if file:
        file.write(text, hides_cards)
    else:
        click.echo(text.encode(), nl=False)


def _seen(state: State, seat: str | None) -> State | View:
    if seat and seat.lower() == "all":
        return state
    if seat:
        return state.view(parse_seat(seat, state.players))
    return state if is_masked(state) or state.actor is None else state.view(state.actor)
