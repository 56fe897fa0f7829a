import os
import subprocess
import sys

import pytest

from kibitz.cext.storage import Claim, Output, Saver, Taken, csv_kind, write_atomically
from kibitz.engine import KibitzError

TEXT = "game: pig\np1: Zoë “Z”\n"


def test_a_failed_write_leaves_the_old_content_and_no_draft(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    write_atomically(tmp_path / "game", "old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(KibitzError, match=r"cannot write .*No space left"):
        write_atomically(tmp_path / "game", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_write_goes_through_a_link(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "game")
    write_atomically(tmp_path / "link", TEXT)
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "game").read_bytes() == TEXT.encode()


def test_a_private_file_stays_private(tmp_path):
    path = tmp_path / "game.kbz"
    path.touch(0o600)
    write_atomically(path, "new")
    assert (path.stat().st_mode & 0o777, path.read_text()) == (0o600, "new")


HOLDER = """
import sys
from kibitz.cext.storage import Claim
claim = getattr(Claim, sys.argv[1])(sys.argv[2])
print("held", flush=True)
sys.stdin.read()
"""


@pytest.mark.parametrize("how", ["on_file", "on_folder"])
def test_a_claim_keeps_another_process_out_until_its_holder_is_killed(tmp_path, how):
    command, claim = [sys.executable, "-c", HOLDER, how, tmp_path / "game"], getattr(Claim, how)
    (tmp_path / "link").symlink_to(tmp_path / "game")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline().strip() == b"held"
        for name in ("game", "link"):
            with pytest.raises(Taken, match=f"another Kibitz is writing to .*{name}"):
                claim(tmp_path / name)
        holder.kill()
    with claim(tmp_path / "game"), pytest.raises(Taken, match="mine"):
        claim(tmp_path / "game", "mine")
    assert not list(tmp_path.rglob("*.lock"))


def test_a_claim_names_a_place_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(KibitzError, match=r"cannot write .*No such file"):
        Claim.on_file(tmp_path / "missing" / "game")
    with pytest.raises(KibitzError, match="is a file"):
        Claim.on_folder(tmp_path / "file")
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


TABLE = csv_kind("a table of games", ["game", "deal"])


@pytest.mark.parametrize("earlier", [None, "", "game,deal,p1\r\n1,1,best\r\n"])
def test_an_output_replaces_an_earlier_one_of_its_kind(tmp_path, earlier):
    if earlier is not None:
        (tmp_path / "out").write_text(earlier)
    Output(tmp_path / "out", TABLE).write("game,deal\n")
    assert (tmp_path / "out").read_text() == "game,deal\n"


@pytest.mark.parametrize("other", [b"id,colour\n", b"game,dealer\n", b"\x89PNG\xff"])
def test_an_output_never_replaces_another_file_even_one_that_came_during_the_work(tmp_path, other):
    output = Output(tmp_path / "out", TABLE)
    (tmp_path / "out").write_bytes(other)
    for attempt in (lambda: output.write("game,deal\n"), lambda: Output(tmp_path / "out", TABLE)):
        with pytest.raises(KibitzError, match="out is not a table of games"):
            attempt()
    assert (tmp_path / "out").read_bytes() == other


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_output_never_replaces_an_input_of_its_own_kind(tmp_path, link):
    (tmp_path / "in").write_text("game,deal\n")
    link(tmp_path / "in", tmp_path / "out")
    with pytest.raises(KibitzError, match="also uses"):
        Output(tmp_path / "out", TABLE, [None, tmp_path / "in"])


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_a_saver_keeps_each_change_of_an_editor_and_none_of_its_own(tmp_path):
    told = []
    saver = Saver(tmp_path / "g", told.append)
    for number in (1, 2):
        saver.save("earlier")
        saver.save("ours")
        (tmp_path / "g").write_text(f"edit {number}")
    saver.save("last")
    assert saver.finish() == tmp_path / "g"
    assert contents(tmp_path) == {"g": "last", "g.bak": "edit 1", "g-2.bak": "edit 2"}
    assert ["g.bak" in told[0], "g-2.bak" in told[1]] == [True, True]


def test_an_edit_after_the_last_save_stays_in_place_and_the_saved_content_goes_beside_it(tmp_path):
    saver = Saver(tmp_path / "g", print)
    saver.save("ours")
    (tmp_path / "g").write_text("edited")
    assert saver.finish() == tmp_path / "g.bak"
    assert contents(tmp_path) == {"g": "edited", "g.bak": "ours"}


def test_a_failed_save_is_tried_again_and_fails_the_exit_until_it_works(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    saver = Saver(tmp_path / "folder" / "g", print)
    for attempt in (lambda: saver.save("ours"), saver.retry, saver.finish):
        with pytest.raises(KibitzError, match="cannot write"):
            attempt()
    assert "No such file" in saver.error
    assert [path.read_text() for path in tmp_path.glob("kibitz-*/g")] == ["ours"]
    (tmp_path / "folder").mkdir()
    saver.retry()
    assert (saver.error, contents(tmp_path / "folder")) == ("", {"g": "ours"})
