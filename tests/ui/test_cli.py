import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest

from kibitz.cext.registry import game_names, ruleset_class
from kibitz.engine import load
from kibitz.ui.cli import kibitz as group
from kibitz.ui.cli import run
from kibitz.ui.commands._options import Number

KIBITZ = [sys.executable, "-m", "kibitz.ui"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("plya", "unknown command 'plya'; valid:"),
        ("play", "Missing argument"),
        ("play florifero", "'florifero' is neither a game nor a file; valid:"),
        ("play missing.kbz", "cannot read missing.kbz: No such file"),
        ("play pig --against magnus", "unknown bot 'magnus'"),
        ("play pig --against random --seat 3", "there is no seat '3'; valid: p1, p2"),
        ("play pig --against random --against uct", "has 1 other seat"),
        ("play floriferous:players=1 --against random", "is a solo game"),
        ("play pig --against random --save no/folder.kbz", "cannot write no/folder.kbz"),
        ("hint pig --nodes 0", "--nodes"),
        ("hint pig --nodes 5 --movetime 5", "not both"),
        ("hint pig roll", "a chance outcome is due (the face of the die)"),
        ("hint pig:target=2 roll *2 hold", "the game is over"),
        ("hint floriferous:seed=1 r1 r1", "'r1' is not legal here (the card in row 1 of column 1 is taken)"),
        ("hint floriferous:seed=1 --move r4", "the garden has 3 rows"),
        ("hint leduc *? *Ks", "p1 is to move, and its cards are not known"),
        ("perft pig 1 jump", "'jump' is not a move of Pig"),
        ("perft leduc 1 *? *Ks", "masked"),
        ("cards pig", "pig has no card data"),
        ("follow pig --bot best", "write SEAT=BOT"),
        ("follow pig --me 2 --bot p2=best", "cannot be both"),
        ("follow pig:seed=1", "takes no seed"),
        ("review .", ". holds no tournament"),
    ],
)
def test_a_mistake_is_one_line_and_status_2(kibitz, line, cause):
    ran = kibitz(*line.split())
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err


def test_a_file_over_10_mb_is_refused(kibitz):
    Path("big.kbz").write_text("game: pig\n" + " " * 10_000_000)
    assert "larger than 10 MB" in kibitz("hint", "big.kbz").err


def test_games_lists_every_game_with_its_keys_and_stand_ins(kibitz):
    listed = {game["name"]: game for game in json.loads(kibitz("games", "--json").out)["games"]}
    assert sorted(listed) == game_names()
    assert [key["name"] for key in listed["pig"]["keys"]] == ["target", "seed"]
    assert "Stand-in data: the stone cells" in kibitz("games").said


@pytest.mark.parametrize("name", [name for name in game_names() if ruleset_class(name).cards_file])
def test_the_card_template_holds_the_built_in_cards(kibitz, name):
    path = Path("cards").with_suffix(ruleset_class(name).cards_file.suffix)
    path.write_text(kibitz("cards", name).out, encoding="utf-8")
    assert load(f"{name}:cards={path}").ruleset.cards_digest == load(name).ruleset.cards_digest


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("connect-four 8", 5673234),
        ("connect-four 0", 1),
        ("pig 2", 6 + 2),
        ("pig 1 roll", 6),
        ("floriferous 2", 72),
    ],
)
def test_perft_ends_with_the_count(kibitz, line, count):
    assert kibitz("perft", *line.split()).out.splitlines()[-1] == str(count)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_stops_a_long_count_without_a_traceback():
    # The first move wins, so its count comes at once and shows that the command is running.
    command = [*KIBITZ, "perft", "connect-four", "30", *"121212"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "1: 0\n"
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read().strip()) == (130, "")


def test_a_closed_pipe_leaves_no_traceback():
    with subprocess.Popen([*KIBITZ, "games"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_cards_writes_the_deck_that_the_spec_names(kibitz):
    built_in = kibitz("cards", "coney")
    deck = built_in.out.replace("R01,white", "R01,black")
    assert deck != built_in.out
    Path("my.csv").write_text(deck, encoding="utf-16")
    ran = kibitz("cards", "coney:cards=my.csv")
    assert (ran.out, ran.err, "Stand-in" in built_in.err) == (deck, "", True)


def test_chance_tokens_are_not_taken_for_file_names_on_windows(kibitz, monkeypatch, capsys):
    Path("day5").touch()
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr("sys.argv", ["kibitz", "perft", "pig", "1", "roll", "*5"])
    assert (run(), capsys.readouterr().out.split()[-1]) == (0, "2")


@pytest.mark.parametrize("word", ["nan", "NaN", "inf", "-inf", "1e999"])
@pytest.mark.parametrize("bounds", [(), (0, 1), (0, None)])
def test_nan_and_infinity_are_no_numbers(word, bounds):
    assert Number(*bounds).convert("0.5", None, None) == 0.5
    with pytest.raises(click.BadParameter):
        Number(*bounds).convert(word, None, None)


def test_every_option_that_takes_a_fraction_refuses_nan():
    context = click.Context(group)
    options = [
        each for name in group.list_commands(context) for each in group.get_command(context, name).params
    ]
    fractional = [each for each in options if isinstance(each.type, click.types.FloatParamType)]
    assert fractional
    assert [each.name for each in fractional if not isinstance(each.type, Number)] == []
