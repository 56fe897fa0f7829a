"""`python:FILE:CLASS[:key=value,...]`: a user's own class."""

import os
import re
import shlex
import sys
from pathlib import Path
from typing import Any

from ..cext.errors import KibitzError, quoted
from ..cext.ruleset import Ruleset
from ..cext.spec import parse_options
from .child import ChildBot, is_file, with_home

FORM = re.compile(r"(?P<file>.+?):(?P<name>[^\W\d]\w*)(?::(?P<options>.*))?")


class UserBot(ChildBot):
    """Runs the class in a process of its own (host.py), where it can hang or crash, and holds no secret."""

    _listens_while_thinking = False

    def __init__(self, argument: str, seed: int = 0) -> None:
        parts = FORM.fullmatch(argument)
        if not parts:
            raise KibitzError(f"{quoted('python:' + argument)} needs a file and a class: python:FILE:CLASS")
        file = with_home(parts["file"].strip())
        if not is_file(file):
            raise KibitzError(f"cannot read {parts['file']}: no such file")
        options = parse_options(parts["options"] or "", parts["name"], None)
        self._sources = [file, *filter(is_file, map(with_home, options.values()))]
        host = [sys.executable, "-P", "-m", f"{__package__}.host", str(Path(file).resolve()), parts["name"]]
        super().__init__(shlex.join([*host, *(f"{key}={value}" for key, value in options.items())]), seed)
        self._name = f"python:{argument}"
        self._environment = {"PYTHONHASHSEED": "0", **os.environ}  # the order of a set must repeat

    def _files(self, ruleset: Ruleset[Any]) -> list[str]:
        return self._sources
