import io

from kibitz.ui.terminal.console import Keyboard


def test_a_line_past_the_limit_is_passed_over_with_a_word_and_the_next_is_read(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("quit" + " " * 10_000 + "now\nhelp\n"))
    assert Keyboard().ask("> ") == "help"
    assert "the line is longer than 10,000 characters" in capsys.readouterr().err
