"""Finds the header and the rows of cards in a CSV file, as spreadsheets save it and people type it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple
from unicodedata import normalize

from ...errors import KibitzError, quoted
from ...ruleset import counted
from ...spec import check_format
from .vocabulary import COLOURS, COUPONS, EFFECTS, LOGOS, RULES, WHENS

FORMAT = 1
MAX_CHARACTERS = 1_000_000
MAX_CELL = 1000  # characters in one of our columns
HEADER_WITHIN = 100  # rows
DELIMITERS = ",;\t|"
COLUMNS = ("Id", "Colour", "Sex", "VP", "Cost", "Rules", "Trade", "When", "Ability", "Logo")
HEADINGS = {name.lower(): name for name in COLUMNS} | {"color": "Colour", "rule": "Rules"}

_COLOUR = "|".join((*COLOURS, "gray", "wild"))
_FORM = rf"\b({'|'.join(RULES | EFFECTS | COUPONS)}) ?\([^ ()]"
# How a card starts, however its cells were parted: a colour, a sex, its VP and its cost.
_START = rf"\b({_COLOUR})\W{{1,9}}((m|f|male|female)\W{{1,9}})?[0-9]\W{{1,9}}[HCPA-]"
CARD_START, CARD_TEXT = re.compile(f"(?i){_START}"), re.compile(f"(?i){_START}|{_FORM}")
CARD_CELL = re.compile(rf"(?i)({_COLOUR}|{'|'.join((*WHENS, *LOGOS))})$|{_FORM}")
# A first cell that starts with `#` and yet is no comment: a spreadsheet's error, or a number.
NO_COMMENT = re.compile(r"#([^\s,;a-z]{2,12}[!?]|N/?[ADV]|#{2,}|[0-9]+)")


class Row(NamedTuple):
    number: int  # as a spreadsheet counts, from 1
    cells: dict[str, str]  # by column


def read_rows(text: str, mistakes: list[str]) -> Iterator[Row]:
    """The rows that hold a card. One that may be a card and cannot be read is added to `mistakes`."""
    end = text.find("\n", len(text.rstrip(DELIMITERS + " \n")))
    text = text if end < 0 else text[:end]  # a spreadsheet may add a million empty rows
    if len(text) > MAX_CHARACTERS:
        raise KibitzError(f"it has more than {MAX_CHARACTERS:,} characters, which is the limit for a deck")
    delimiter, header_number = _find_header(text)
    header: list[str] = []
    titles: list[str] = []
    for number, raw in _records(text, delimiter):
        if not any(raw):
            continue
        cells = _tidied(raw)
        if any("\n" in cell and _swallows_card(cell, delimiter) for cell in raw):
            mistakes.append(f"row {number}: a quotation mark is not closed, and takes in the next line")
        elif version := re.fullmatch(r"(?i)#? ?format ?[:= ] ?([0-9]\S*)", " ".join(filter(None, cells))):
            check_format(version[1], FORMAT, "deck")
        elif number == header_number:
            header, titles = _checked_header(number, cells), cells
        elif _is_comment(header, cells) or _headings(cells)[: len(header) or None] == header:
            continue
        elif not header:
            if sum(map(bool, cells)) > 4 and CARD_TEXT.search(",".join(cells)):
                mistakes.append(
                    f"row {number}: this card stands above the header, which is row {header_number}"
                )
        elif fault := _shape_fault(header, titles, cells):
            mistakes.append(f"row {number}: {fault}")
        elif _holds_card(header, cells):
            yield Row(number, dict.fromkeys(COLUMNS, "") | dict(zip(header, cells, strict=False)))


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    number, reader = 0, csv.reader(io.StringIO(text, None), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            yield number, cells
    except csv.Error:
        limit = f"{csv.field_size_limit():,} characters"
        raise KibitzError(f"row {number + 1}: a cell is longer than the limit of {limit}") from None


def _tidied(cells: Sequence[str]) -> list[str]:
    joined: list[str] = []
    may_join = len(cells) <= 100 and (line := "".join(cells)).count("(") == line.count(")")
    is_open = False
    for cell in cells:
        joined.append(f"{joined.pop()},{cell}" if is_open else cell)
        # Typed in an editor, without quotes around the commas.
        is_open = may_join and "(" in joined[-1] and _is_open_form(joined[-1])
    return [cell and " ".join(normalize("NFKC", cell).split()) for cell in joined]


def _swallows_card(cell: str, delimiter: str) -> bool:
    below = cell.partition("\n")[2]
    parted = below.count(delimiter)
    return bool(parted >= 4 and (CARD_TEXT if parted > 8 else CARD_START).search(below))


def _is_open_form(cell: str) -> bool:
    return cell.count("(") > cell.count(")") and bool(re.match(r"[a-zA-Z]+ ?\(", cell))


def _headings(cells: Sequence[str]) -> list[str]:
    return [HEADINGS.get(cell.lower().strip(" :*"), "") for cell in cells]


def _find_header(text: str) -> tuple[str, int]:
    """The delimiter, and the number of the first row that names the most columns with it."""
    top = "\n".join(line[:1000] for line in text.split("\n", HEADER_WITHIN)[:HEADER_WITHIN])
    most, found = 2, None
    for delimiter in DELIMITERS:
        for number, cells in islice(_records(top, delimiter), HEADER_WITHIN):
            named = len(set(_headings(_tidied(cells))) - {""})
            if named == len(COLUMNS):
                return delimiter, number
            if named > most:
                most, found = named, (delimiter, number)
    if not found:
        raise KibitzError(f"no row is a header; it names the columns {', '.join(COLUMNS)}")
    return found


def _checked_header(number: int, cells: Sequence[str]) -> list[str]:
    header = _headings(cells)
    faults = [
        f"row {number}: the column {name} {'is there twice' if name in header else 'is missing'}; "
        f"valid: {', '.join(COLUMNS)}"
        for name in COLUMNS
        if header.count(name) != 1
    ]
    if faults:
        raise KibitzError("\n".join(faults))
    return header


def _is_comment(header: Sequence[str], cells: Sequence[str]) -> bool:
    if not cells[0].startswith("#") or (header and not header[0]):
        return False
    return not (NO_COMMENT.fullmatch(cells[0]) and any(cells[1:]))


def _filled(header: Sequence[str], cells: Sequence[str]) -> list[str]:
    return [cell for name, cell in zip(header, cells, strict=False) if name and cell.strip("-")]


def _holds_card(header: Sequence[str], cells: Sequence[str]) -> bool:
    filled = _filled(header, cells)
    is_note = len(filled) == 1 and " " in filled[0]
    is_sum = 0 < len(filled) <= 2 and filled[0].lower() in ("total", "sum")
    return bool(filled) and not is_note and not is_sum


def _shape_fault(header: Sequence[str], titles: Sequence[str], cells: Sequence[str]) -> str:
    """Why some of the row would be lost, if it would."""
    written = [cell for cell in cells if cell.strip("-")]
    if len(_filled(header, cells)) <= 1 and any(CARD_TEXT.search(cell) for cell in written):
        cause = "a card needs a cell for each column: check its separators and quotation marks"
        return f"{quoted(max(written, key=len))} is in one cell; {cause}, or start a note with #"
    if any(name and len(cell) > MAX_CELL for name, cell in zip(header, cells, strict=False)):
        return f"a cell is longer than the limit of {MAX_CELL:,} characters"
    for index, cell in enumerate(cells):
        title = titles[index] if index < len(titles) else ""
        if not cell.strip("-") or (index < len(header) and header[index]):
            continue
        if name := HEADINGS.get(re.sub(r"^second|[\W\d_]", "", title.lower())):
            return f"{quoted(cell)} under {quoted(title)} would be left out; write it in the column {name}"
        if not title and CARD_CELL.match(cell):
            return f"{quoted(cell)} is in no column: two cards may be on one line, or the cells shifted"
    missing = [name for name in header[len(cells) :] if name]
    if _holds_card(header, cells) and missing not in ([], ["Logo"]):
        advice = "check its separators and quotation marks, and write - for none"
        return f"it ends after {counted(len(cells), 'cell')}, without {', '.join(missing)}; {advice}"
    return ""
