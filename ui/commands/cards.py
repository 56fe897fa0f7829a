import click

from ...cext import registry
from ...cext.errors import KibitzError
from ...cext.game import load


@click.command("cards")
@click.argument("game")
def command(game: str) -> None:
    """Write a game's card data, as a template for cards=FILE.

    For example: kibitz cards coney > deck.csv. With cards=FILE in GAME, it checks and writes those cards.
    """
    ruleset = load(game).ruleset
    if ruleset.cards_file is None:
        valid = [name for name in registry.game_names() if registry.ruleset_class(name).cards_file]
        raise KibitzError(f"{ruleset.name} has no card data; valid: {', '.join(valid)}")
    if ruleset.stand_in_data and ruleset.cards_digest == load(ruleset.name).ruleset.cards_digest:
        click.echo(f"Stand-in data: {ruleset.stand_in_data}", err=True)
    click.echo(ruleset.cards.encode(), nl=False)
