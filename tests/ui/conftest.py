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


@pytest.fixture
def kibitz(capsys, monkeypatch, tmp_path):
    """Runs a command line in an empty folder, with these lines typed at it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.setattr("click.get_app_dir", lambda name: str(tmp_path / "app"))
    monkeypatch.setattr("kibitz.engine.analysis.hints.MOVETIME", 5)
    monkeypatch.setattr("kibitz.engine.analysis.hints.FORECAST_TIME", 1)
    monkeypatch.setattr("kibitz.engine.analysis.hints.FUTURES", 16)

    def command(*arguments, typed=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        return Ran(run(list(map(str, arguments))), *capsys.readouterr())

    return command
