import click


@click.command("ugi")
@click.option(
    "--bot", metavar="BOT", help="The bot that answers, until the option Bot changes it.  [default: best]"
)
def command(bot: str | None) -> None:
    """Speak the text protocol on standard input and output."""
    from ...engine.ugi.loop import serve

    serve(bot)
