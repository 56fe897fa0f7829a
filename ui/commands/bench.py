import json
import zlib

import click

from . import _options


@click.command("bench")
@_options.as_json
def command(as_json: bool) -> None:
    """Run fixed searches: their speed, and a signature that changes only when a search does."""
    from ...bots.signature import measure_all

    searches = []
    for each in measure_all():
        rate = round(each.nodes / each.seconds)
        searches.append({"game": each.game, "bot": each.bot, "nodes": each.nodes, "nps": rate})
        searches[-1]["signature"] = f"{each.signature:08x}"
        if not as_json:
            click.echo(f"{each.game:<14}{each.bot:<6}{rate:>12,} simulations a second   {each.signature:08x}")
    signature = f"{zlib.crc32(repr([search['signature'] for search in searches]).encode()):08x}"
    click.echo(
        json.dumps({"searches": searches, "signature": signature}) if as_json else f"signature {signature}"
    )
