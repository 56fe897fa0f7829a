import shlex

import pytest

from kibitz.ui.cli import run


@pytest.fixture
def kibitz(capsys, tmp_path, monkeypatch):
    """Runs a command line in `tmp_path`, and gives its output or, where it must fail, its errors."""
    monkeypatch.chdir(tmp_path)

    def command(line, status=0):
        found = run(shlex.split(line))
        output = capsys.readouterr()
        command.notes = output.err
        assert found == status, output.err
        return output.err if status else output.out

    return command
