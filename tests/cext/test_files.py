import codecs

import pytest

from kibitz.cext.files import decode, parse_toml, read_bytes, read_text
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


def test_curly_quotes_stay_in_valid_toml_and_count_as_straight_ones_elsewhere():
    assert parse_toml('name = "the “best”"') == {"name": "the “best”"}
    assert parse_toml("name\u00a0= “best”") == {"name": "best"}
