import codecs
import io

import pytest

from kibitz.cext.files import MAX_BYTES, decode, read_bytes, read_lines, read_text
from kibitz.engine import KibitzError

TEXT = "game: pig\np1: Zoë “Z”\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_text_is_read_however_it_was_saved(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


def test_empty_and_cut_files_are_still_text():
    assert decode(b"") == decode(codecs.BOM_UTF8) == ""
    assert decode("pig".encode("utf-16")[:-1]) == "pi\ufffd"


@pytest.mark.parametrize("name", ["missing", ".", "nul\0byte"])
def test_a_file_that_cannot_be_read_is_named(tmp_path, name):
    with pytest.raises(KibitzError, match=f"cannot read .*{tmp_path.name}"):
        read_text(tmp_path / name)


def test_a_file_over_the_limit_is_refused(tmp_path):
    (tmp_path / "big").write_bytes(bytes(1_000_001))
    assert len(read_bytes(tmp_path / "big", 1_000_001)) == 1_000_001
    with pytest.raises(KibitzError, match="larger than 1 MB"):
        read_bytes(tmp_path / "big", 1_000_000)


@pytest.mark.parametrize("name", ["é", "Ñ ñ", "Åsa – €", "Саша", "李", "🦋", "A\x1b[2J", "~{A+Ab-~}"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "cp1252"])
def test_a_short_file_is_not_taken_for_another_encoding(encoding, name):
    data = f"game: pig\np1: {name}\n".encode(encoding, errors="replace")
    assert decode(data) == data.decode(encoding)


def test_a_letter_far_down_a_file_decides_its_encoding():
    assert decode(b"# a comment\n" * 20_000 + b"p1: Zo\xeb\n").endswith("p1: Zoë\n")


def test_invisible_marks_are_dropped_wherever_they_stand():
    assert decode("\ufeffgame: pig\n\ufeffro\u200bll\n\x1a".encode()) == "game: pig\nroll\n"


def stream(data):
    return io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)), encoding="ascii")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_stream_gives_plain_lines(encoding):
    assert list(read_lines(stream("Zoë \r\n\ngo".encode(encoding)), 10)) == ["Zoë", "", "go"]


def test_a_long_line_comes_cut_and_the_next_one_whole():
    lines = read_lines(stream(b"12345\n" + b" " * 99 + b"x\ngo\n"), 5)
    assert list(lines) == ["12345", " " * 6, "go"]


def test_a_line_without_an_end_ends_the_input():
    assert list(read_lines(stream(b"x" * (MAX_BYTES + 9) + b"\ngo\n"), 5)) == ["x" * 6]
