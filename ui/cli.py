"""The `kibitz` command. It imports only the subcommand that is asked for."""

import io
import os
import pkgutil
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

import click

from ..cext.errors import KibitzError, alternatives, quoted
from . import commands

MISTAKE, INTERRUPTED, BROKEN_PIPE = 2, 130, 141  # exit statuses
STARTED = time.perf_counter()


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        names = (module.name for module in pkgutil.iter_modules(commands.__path__))
        return sorted(name for name in names if not name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        names = self.list_commands(ctx)
        if cmd_name.lower() not in names:
            if ctx.resilient_parsing or cmd_name.startswith("-"):
                return None
            raise KibitzError(f"unknown command {quoted(cmd_name)}; {alternatives(cmd_name, names, 20)}")
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name.lower()}").command
        return command


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="kibitz", message="kibitz %(version)s")
def kibitz() -> None:
    """An opponent and adviser for Floriferous, The White Castle and Coney.

    Start with `kibitz play floriferous`.
    """


def run(arguments: Sequence[str] | None = None) -> int:
    """Runs one command line and returns its exit status."""
    try:
        # On Windows click would expand moves such as `*5` and `*?` as file names.
        status = kibitz.main(arguments, "kibitz", standalone_mode=False, windows_expand_args=False)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "kibitz"
        return _refuse(f"{error.format_message()} (see `{command} --help`)")
    except click.ClickException as error:
        return _refuse(error.format_message())
    except KibitzError as error:
        return _refuse(*str(error).split("\n"))
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    except OSError as error:
        return _refuse(str(error))
    return status if isinstance(status, int) else 0


def _refuse(*causes: str) -> int:
    """Several errors get a line each."""
    with suppress(OSError):  # the terminal may have closed
        for line in filter(str.strip, causes):
            click.echo("error: " + " ".join(line.split()), err=True)
    return MISTAKE


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name must not fail in a terminal that lacks its letters
    sys.exit(run())
