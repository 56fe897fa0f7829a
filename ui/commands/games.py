import json
from typing import Any

import click

from ...cext import registry
from ...cext.ruleset import Ruleset
from ...cext.spec import Key
from . import _options


@click.command("games")
@_options.as_json
def command(as_json: bool) -> None:
    """List the games, their keys and their stand-in data."""
    kinds = sorted(map(registry.ruleset_class, registry.game_names()), key=lambda kind: kind.is_reference)
    if as_json:
        click.echo(json.dumps({"games": [_facts(kind) for kind in kinds]}))
        return
    page = click.HelpFormatter(max_width=100)
    for kind in kinds:
        page.write_text(f"{kind.name}: {kind.title}{' (a reference game)' * kind.is_reference}")
        with page.indentation():
            page.write_text(kind.summary)
            if kind.stand_in_data:
                page.write_text(f"Stand-in data: {kind.stand_in_data}")
            if keys := [key for key in registry.all_keys(kind) if key is not registry.SEED]:
                page.write_dl([(key.name, _meaning(key)) for key in keys])
        page.write_paragraph()
    page.write_text("Name a game as NAME or NAME:key=value,key=value. With seed=N, chance plays itself.")
    click.echo(page.getvalue(), nl=False)


def _meaning(key: Key) -> str:
    return f"{key.help} ({key.valid_values()}{f'; default {key.default}' * bool(key.default)})"


def _facts(kind: type[Ruleset[Any]]) -> dict[str, Any]:
    keys = [
        {"name": key.name, "default": key.default or None, "values": key.valid_values(), "help": key.help}
        for key in registry.all_keys(kind)
    ]
    return {
        "name": kind.name,
        "title": kind.title,
        "summary": kind.summary,
        "reference": kind.is_reference,
        "stand_in": kind.stand_in_data,
        "keys": keys,
    }
