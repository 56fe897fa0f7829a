"""What to say when an optional dependency is not installed."""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from ...cext.errors import KibitzError


class MissingExtraError(KibitzError, ImportError):
    pass


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turns a failed import into an error that gives the command that installs the extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        command = install_command(extra, _origin())
        raise MissingExtraError(f"{error.name} is not installed; to add it, run: {command}") from None


def install_command(extra: str, origin: str | None) -> str:
    """Kibitz is in no package index, so the command names where it came from: its direct_url.json."""
    from urllib.parse import urlparse
    from urllib.request import url2pathname

    source = json.loads(origin or "{}")
    url = source.get("url", "")
    if vcs := source.get("vcs_info"):
        target = [f"kibitz[{extra}] @ {vcs['vcs']}+{url}@{vcs['commit_id']}"]
    elif url.startswith("file:"):
        editable = ["-e"] if source.get("dir_info", {}).get("editable") else []
        target = [*editable, f"{url2pathname(urlparse(url).path)}[{extra}]"]
    else:
        target = [f"kibitz[{extra}] @ {url}" if url else f"PATH/TO/KIBITZ[{extra}]"]
    words = [sys.executable, "-m", "pip", "install", *target]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _origin() -> str | None:
    from importlib.metadata import distributions

    # A checkout's own egg-info, which has no such file, may come first.
    return next(
        filter(None, (each.read_text("direct_url.json") for each in distributions(name="kibitz"))), None
    )
