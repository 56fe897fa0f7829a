import click

from ...cext import registry
from ...cext.errors import KibitzError
from ...cext.files import read_text
from ...cext.game import load


@click.command("cards")
@click.argument("game")
def command(game: str) -> None:
    """Write a game's card data, as a template for cards=FILE.

    For example: kibitz cards coney > deck.csv
    """
    kind = type(load(game).ruleset)
    if kind.cards_file is None:
        valid = [name for name in registry.game_names() if registry.ruleset_class(name).cards_file]
        raise KibitzError(f"{kind.name} has no card data; valid: {', '.join(valid)}")
    if kind.stand_in_data:
        click.echo(f"Stand-in data: {kind.stand_in_data}", err=True)
    click.echo(read_text(kind.cards_file).encode(), nl=False)
