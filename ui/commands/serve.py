"""`kibitz serve`."""

import secrets
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

import click


@click.command("serve")
@click.option(
    "--port", type=click.IntRange(0, 65535), help="The port.  [default: 8642, or the next free one]"
)
@click.option(
    "--host",
    is_flag=False,
    flag_value="0.0.0.0",
    metavar="[ADDRESS]",
    help="Let a phone on the same network in, behind a token in the printed link.",
)
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for saved games.  [default: in your data folder]",
)
def command(port: int | None, host: str | None, no_browser: bool, data: Path | None) -> None:
    """Open the web table: play, follow and review in a browser."""
    from ...cext.storage import Claim, expanded
    from ..terminal.signals import orderly_exit
    from ..web.app import create_app
    from ..web.guard import Access
    from ..web.server import links, listen, make_server
    from ..web.store import FOLDER_MODE

    folder = expanded(data or Path(click.get_app_dir("kibitz")) / "web")
    access = Access(secrets.token_urlsafe(16), host) if host else Access()
    refusal = f"the table of {folder} is open already: use that one, or give another folder with --data"
    with (
        orderly_exit(),
        listen(host or "127.0.0.1", port) as listener,
        Claim.on_folder(folder, refusal, FOLDER_MODE),
    ):
        app = create_app(folder, access)
        here, *elsewhere = links(listener, access)
        click.echo(f"The table is at {here}")
        for link in elsewhere:
            click.echo(f"On a phone in the same network: {link}")
        click.echo(f"Games are saved in {folder}. Ctrl-C closes the table.", err=True)
        if not no_browser:
            Thread(target=webbrowser.open, args=(here,), daemon=True).start()
        try:
            with suppress(KeyboardInterrupt):
                make_server(app).run([listener])
        finally:
            app.state.close()
