import io
from typing import NamedTuple

import pytest

from kibitz.ui.cli import run


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def said(self):
        """Standard output without its line breaks and padding."""
        return " ".join(self.out.split())


class Typist(io.TextIOBase):
    """Standard input. An entry that is a function is called when its turn comes, between two lines."""

    def __init__(self, entries):
        self.entries = iter(entries)

    def readline(self, size=-1):
        for entry in self.entries:
            if not callable(entry):
                return f"{entry}\n"
            entry()
        return ""


@pytest.fixture
def kibitz(capsys, monkeypatch, tmp_path):
    """Runs a command line in an empty folder, with these lines typed at it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.setattr("click.get_app_dir", lambda name: str(tmp_path / "app"))
    monkeypatch.setattr("kibitz.engine.analysis.hints.MOVETIME", 5)
    monkeypatch.setattr("kibitz.engine.analysis.hints.MOST_FUTURES", 16)

    def command(*arguments, typed=()):
        monkeypatch.setattr("sys.stdin", Typist(typed))
        return Ran(run(list(map(str, arguments))), *capsys.readouterr())

    return command
