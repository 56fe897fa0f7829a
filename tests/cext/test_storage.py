import os

import pytest

from kibitz.cext.storage import write_atomically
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
