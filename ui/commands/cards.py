from typing import Any

import click

from ...cext import registry
from ...cext.errors import KibitzError
from ...cext.game import load
from ...cext.ruleset import Ruleset
from ...cext.spec import MAX_SEED


@click.command("cards")
@click.argument("game")
@click.option(
    "--generate",
    "seed",
    type=click.IntRange(0, MAX_SEED),
    metavar="SEED",
    help="Write made-up cards instead, the same for the same seed.",
)
@click.option("--basic", is_flag=True, help="With --generate: only cards that every release of Kibitz reads.")
def command(game: str, seed: int | None, basic: bool) -> None:
    """Write a game's card data, as a template for cards=FILE.

    For example: kibitz cards coney > deck.csv. With cards=FILE in GAME, it checks and writes those cards.
    """
    ruleset = load(game).ruleset
    if ruleset.cards_file is None:
        valid = [name for name in registry.game_names() if registry.ruleset_class(name).cards_file]
        raise KibitzError(f"{ruleset.name} has no card data; valid: {', '.join(valid)}")
    if seed is not None:
        click.echo(_generated(ruleset, seed, basic).encode(), nl=False)
        return
    if basic:
        raise KibitzError("--basic needs --generate SEED")
    if ruleset.stand_in_data and ruleset.cards_digest == load(ruleset.name).ruleset.cards_digest:
        click.echo(f"Stand-in data: {ruleset.stand_in_data}", err=True)
    click.echo(ruleset.cards.encode(), nl=False)


def _generated(ruleset: Ruleset[Any], seed: int, basic: bool) -> str:
    if ruleset.options.get("cards"):
        raise KibitzError("--generate makes new cards, and so cannot be used with cards=FILE")
    text = ruleset.generated_cards(seed, basic)
    if text is None:
        valid = [name for name in registry.game_names() if registry.ruleset_class(name).generated_cards(0)]
        raise KibitzError(f"{ruleset.name} cannot generate cards; valid: {', '.join(valid)}")
    return text
