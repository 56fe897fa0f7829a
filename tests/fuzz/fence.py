"""Keeps whatever an input names away from the rest of the machine."""

import sys
import tempfile
from contextlib import ExitStack, chdir, contextmanager
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from kibitz.bots import child, factory, user
from kibitz.engine import KibitzError

PACKAGE = Path(factory.__file__).resolve().parents[1]
CHECKOUT = Path(__file__).resolve().parents[2]


@contextmanager
def fenced():
    """Works in a temporary folder. No outside bot starts, no file elsewhere opens, and searches are small."""
    real_open, real_is_file, real_settings = Path.open, Path.is_file, factory._settings

    def is_ours(path):
        named = path.resolve()
        return named.is_relative_to(folder) or (path.is_absolute() and _is_source(named))

    def fenced_open(path, *args, **kwargs):
        if not is_ours(path):
            raise PermissionError("it lies outside the fuzzer's folder")
        return real_open(path, *args, **kwargs)

    def small_settings(options):
        settings = real_settings(options)
        return replace(settings, hash_mb=1, threads=min(settings.threads, 2))

    with tempfile.TemporaryDirectory() as name, chdir(name), ExitStack() as stack:
        folder = Path(name).resolve()
        for owner, attribute, stand_in in [
            (Path, "open", fenced_open),
            (Path, "is_file", lambda path: is_ours(path) and real_is_file(path)),
            (factory, "_settings", small_settings),
            (child.ChildBot, "__init__", _refuse),
            (user.UserBot, "__init__", _refuse),
        ]:
            stack.enter_context(patch.object(owner, attribute, stand_in))
        yield folder


def _is_source(path):
    """The built-in cards and nets, the samples, and the installed libraries' own data."""
    return any(path.is_relative_to(root) for root in (PACKAGE, CHECKOUT, Path(sys.prefix).resolve()))


def _refuse(*_):
    raise KibitzError("the fuzzer starts no outside bot")
