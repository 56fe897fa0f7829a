"""No game and no file is lost: to the next game, a closed terminal, a second writer or a full disk."""

import os
import shlex
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from kibitz.engine.formats.positions import read_position
from kibitz.engine.formats.record import Record
from kibitz.ui.terminal.saving import as_argument

POSIX = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals, terminals and shells")
PLAY = ("play", "connect-four", "--against", "human", "--seat", "1")
FOLLOW = ("follow", "connect-four", "--no-hints")
HANDS = """\
game = "coney"
market = R26, R37, R58
[p1]
hand = R15, R22, R24, R35
[p2]
hand = R10, R11, R12, R13
"""


def moves(path):
    return "".join(Record.read(path).moves)


def kept(folder="app"):
    return sorted(moves(path) for path in Path(folder, "games").glob("*.kbz"))


def files():
    return sorted(path.name for path in Path().iterdir() if path.name != "app")


def environment():
    return os.environ | {"XDG_CONFIG_HOME": str(Path.cwd()), "HOME": str(Path.cwd()), "TERM": "dumb"}


@contextmanager
def running(*arguments, typed):
    """A real process that has taken these lines, and waits for the next."""
    line, pipe = [sys.executable, "-m", "kibitz.ui", *arguments], subprocess.PIPE
    with subprocess.Popen(line, stdin=pipe, stdout=pipe, text=True, env=environment()) as process:
        try:
            process.stdin.write("".join(f"{each}\n" for each in [*typed, "score"]))
            process.stdin.flush()
            assert any(each.endswith("> score\n") for each in process.stdout)
            yield process
        finally:
            process.kill()


@pytest.fixture
def disk(monkeypatch):
    """`disk(pattern)` makes writes to such files fail, and `disk()` mends that."""
    replace, full = Path.replace, []

    def failing(draft, target):
        if any(target.match(pattern) for pattern in full):
            raise OSError(28, "No space left on device")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", failing)
    return lambda *patterns: full.__setitem__(slice(None), patterns)


def test_every_game_is_kept_and_the_last_game_is_the_newest(kibitz):
    for typed in ("12", "34", "", "5"):
        kibitz(*PLAY, typed=typed)
    assert (kept(), moves("app/last-game.kbz")) == (["12", "34", "5"], "5")


def test_a_resumed_game_goes_on_in_its_own_file(kibitz):
    path = kibitz(*PLAY, typed="12").said.split()[-1]
    kibitz("play", path, typed=["3", "save"])
    kibitz("play", "app/last-game.kbz", typed="4")
    assert (moves(path), kept()) == ("1234", ["1234"])


def test_a_last_game_that_is_nowhere_else_is_kept_too(kibitz):
    Path("app").mkdir()
    Path("app/last-game.kbz").write_text("format: 1\ngame: connect-four\n7 7\n")
    kibitz(*PLAY, typed="1")
    assert kept() == ["1", "77"]


def test_the_moves_after_a_save_are_kept_without_touching_the_saved_file(kibitz):
    ran = kibitz(*PLAY, typed=["1", "save a.kbz", "2"])
    assert (moves("a.kbz"), moves(ran.said.split()[-1]), files()) == ("1", "12", ["a.kbz"])


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's folder as Linux does")
@pytest.mark.parametrize("stop", ["SIGHUP", "SIGTERM", "SIGKILL"])
def test_a_game_outlives_its_process_and_one_played_beside_it(kibitz, monkeypatch, stop):
    monkeypatch.setattr("click.get_app_dir", lambda name: name)
    with running(*PLAY, typed="12") as process:
        kibitz(*PLAY, typed="77")
        process.send_signal(number := getattr(signal, stop))
        assert process.wait() == (-number if stop == "SIGKILL" else 128 + number)
    assert kept("kibitz") == ["12", "77"]


@POSIX
def test_closing_a_real_terminal_keeps_the_game_and_leaves_no_lock(kibitz):
    ours, theirs = os.openpty()
    own_terminal = "import os, sys; os.login_tty(0); from kibitz.ui.cli import main; main()"
    line = [sys.executable, "-c", own_terminal, *PLAY, "--save", "a.kbz"]
    with subprocess.Popen(line, stdin=theirs, stdout=theirs, stderr=theirs, env=environment()) as process:
        os.close(theirs)
        screen = b""
        for prompt, typed in ((b"human 1>", b"4\r"), (b"human 2>", b"")):
            while prompt not in screen:
                screen += os.read(ours, 65536)
            os.write(ours, typed)
        os.close(ours)
        process.wait()
    assert (moves("a.kbz"), list(Path().rglob("*.lock"))) == ("4", [])


def test_a_second_writer_of_a_record_is_refused_until_the_first_is_gone(kibitz):
    with running(*FOLLOW, "--save", "a.kbz", typed="12") as first:
        for line in (("follow", "a.kbz"), (*PLAY, "--save", "./a.kbz")):
            ran = kibitz(*line, typed="7")
            assert (ran.status, "another Kibitz is saving a game to" in ran.err) == (2, True)
        assert "another Kibitz" in kibitz("play", "a.kbz", "--against", "human", typed=["7", "save"]).said
        first.kill()
    kibitz("follow", "a.kbz", "--no-hints", typed="3")
    assert (moves("a.kbz"), files()) == ("123", ["a.kbz"])


def edit(text):
    return lambda: Path("a.kbz").write_text(text)


@pytest.mark.parametrize("line", [PLAY, FOLLOW])
def test_an_editors_change_and_the_next_entry_are_both_kept(kibitz, line):
    ran = kibitz(*line, "--save", "a.kbz", typed=["1", edit("game: connect-four\n7"), "2"])
    assert (moves("a.kbz"), moves("a.kbz.bak"), "a.kbz.bak" in ran.err) == ("12", "7", True)


@pytest.mark.parametrize("line", [PLAY, FOLLOW])
def test_an_editors_change_after_the_last_entry_stays(kibitz, line):
    ran = kibitz(*line, "--save", "a.kbz", typed=["1", edit("game: connect-four\n7")])
    assert (moves("a.kbz"), moves("a.kbz.bak"), ran.said.count("a.kbz.bak")) == ("7", "1", 1)


def test_a_comment_that_is_added_during_the_game_stays_in_the_record(kibitz):
    kibitz(*FOLLOW, "--save", "a.kbz", typed=["1", edit("game: connect-four\n1 # bold"), "2"])
    assert (moves("a.kbz"), "# bold" in Path("a.kbz").read_text(), files()) == ("12", True, ["a.kbz"])


@pytest.mark.parametrize("line", [PLAY, FOLLOW])
@pytest.mark.parametrize("then", [[], ["board"]], ids=["at the exit", "at the next entry"])
def test_a_failed_save_is_tried_again(kibitz, disk, line, then):
    ran = kibitz(*line, "--save", "a.kbz", typed=[lambda: disk("a.kbz"), "1", "2", disk, *then])
    assert (ran.status, ran.said.count("No space left"), moves("a.kbz")) == (0, 1, "12")
    assert ("Saving works again" in ran.said) == bool(then)


@pytest.mark.parametrize(
    ("line", "full"),
    [
        ((*PLAY, "--save", "a.kbz"), "a.kbz"),
        ((*FOLLOW, "--save", "a.kbz"), "a.kbz"),
        (PLAY, "games/*.kbz"),
    ],
)
def test_a_save_that_still_fails_at_the_exit_is_an_error_that_names_a_copy(kibitz, disk, line, full):
    def fill():
        disk(f"{Path.cwd()}/{full}", f"{Path.cwd()}/app/{full}")

    ran = kibitz(*line, typed=["1", fill, "2"])
    assert (ran.status, "Resume" in ran.out) == (2, False)
    assert "the game is not saved: cannot write" in ran.err
    assert moves(ran.err.split()[-1]) == "12"


def test_a_user_folder_that_cannot_be_made_fails_only_a_game_that_is_saved_nowhere_else(kibitz):
    Path("app").touch()
    assert (kibitz(*PLAY, "--save", "a.kbz", typed="12").status, moves("a.kbz")) == (0, "12")
    ran = kibitz(*PLAY, typed="34")
    assert (ran.status, moves(ran.err.split()[-1])) == (2, "34")


@pytest.mark.parametrize("line", [PLAY, FOLLOW])
def test_saving_elsewhere_ends_the_trouble_and_frees_the_first_file(kibitz, disk, line):
    ran = kibitz(
        *line, "--save", "a.kbz", typed=[lambda: disk("a.kbz"), "1", "save b.kbz", "save b.kbz", "2"]
    )
    assert (ran.status, moves("b.kbz"), files()) == (0, "12", ["a.kbz", "b.kbz"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("position g.kbz 2 -o g.kbz", "this command also uses g.kbz"),
        ("position pig -o g.kbz", "g.kbz is not a position file"),
        ("position pig -o deck.csv", "deck.csv is not a position file"),
        ("position pig -o league.toml", "league.toml is not a position file"),
        ("position pig -o photo.png", "photo.png is not a position file"),
        ("review g.kbz --html ./g.kbz", "this command also uses ./g.kbz"),
        ("review g.kbz --html deck.csv", "deck.csv is not a review page"),
        ("review g.kbz --html index.html", "index.html is not a review page"),
        ("review g.kbz --html no/page.html", "cannot write no/page.html"),
        ("follow coney:cards=deck.csv --save deck.csv", "deck.csv holds the game's cards"),
        ("play coney:cards=deck.csv --against random --save deck.csv", "deck.csv holds the game's cards"),
    ],
)
def test_an_output_replaces_no_other_file(kibitz, line, cause):
    before = {
        "g.kbz": b"game: connect-four\n1",
        "deck.csv": kibitz("cards", "coney").out.encode(),
        "league.toml": b'game = "pig"\nbots = ["random", "greedy"]\n',
        "index.html": b"<!doctype html><title>My page</title>",
        "photo.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff\xfe",
    }
    for name, content in before.items():
        Path(name).write_bytes(content)
    ran = kibitz(*line.split())
    assert (ran.status, ran.out, cause in ran.err) == (2, "", True)
    assert {name: Path(name).read_bytes() for name in files()} == before


@pytest.mark.parametrize(
    "lines",
    [
        ["review g.kbz --nodes 9 --html out", "review g.kbz --nodes 20 --html out"],
        ["position g.kbz -o out", "position g.kbz 2 -o out", "position out 3 -o out"],
        ["position coney -o out", "position coney:seed=1 restock -o out", "position pig -o out"],
        ["position floriferous:seed=1 r1 -o out", "position out r2 -o out", "position pig -o out"],
        ["position white-castle -o out", "position pig -o out"],
    ],
)
def test_a_commands_own_output_is_simply_written_again(kibitz, lines):
    Path("g.kbz").write_text("game: connect-four\n1")
    assert [kibitz(*line.split()).status for line in lines] == [0] * len(lines)
    assert files() == ["g.kbz", "out"]


def test_a_position_that_is_changed_in_place_keeps_both_hands(kibitz):
    Path("a.toml").write_text(HANDS)
    kibitz("position", "a.toml", "--set", "p1.hay=3", "-o", "a.toml")
    position = read_position("a.toml").to_dict()
    assert (position["p1"]["hay"], position["p2"]["hand"]) == (3, ["R10", "R11", "R12", "R13"])
    assert (position["p1"]["hand"], files()) == (["R15", "R22", "R24", "R35"], ["a.toml"])


@pytest.mark.parametrize(
    ("typed", "arguments"),
    [(HANDS, "coney"), (HANDS, "a.toml --seat p1"), (HANDS + "# Ben is bluffing\n", "a.toml")],
)
def test_a_typed_position_that_would_lose_something_is_kept_in_a_copy(kibitz, typed, arguments):
    Path("a.toml").write_text(typed)
    ran = kibitz("position", *arguments.split(), "-o", "a.toml")
    assert (Path("a.toml.bak").read_text(), "a.toml.bak" in ran.err) == (typed, True)
    assert Path("a.toml").read_text() != typed


@POSIX
@pytest.mark.parametrize("name", ["a b.kbz", "Zoë's $HOME (2).kbz", 'a"b;c', "-a.kbz", "pig"])
def test_the_command_that_resumes_a_game_names_its_file_whatever_it_is_called(kibitz, name):
    ran = kibitz(*FOLLOW, f"--save={name}", typed="1")
    assert as_argument(Path(name)) in ran.out
    echoed = subprocess.check_output(f"printf %s {as_argument(Path(name))}", shell=True, text=True)
    assert shlex.split(as_argument(Path(name))) == [echoed]
    kibitz("follow", echoed, "--no-hints", typed="2")
    assert moves(name) == "12"
