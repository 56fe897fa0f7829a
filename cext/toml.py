"""TOML as people type it: position files, card files and tournament files. docs/files.md says what it takes.

One pass rewrites the text as strict TOML, checks the limits and notes the line of each value. `tomllib`
parses what it wrote.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, TypeVar

from .errors import MAX_CAUSES, Cause, KibitzError, listed, quoted
from .fields import Fraction, Place, convert, folded
from .files import FENCE
from .spec import check_format

MAX_NESTING = 20  # keys and brackets that lead to one value
MAX_VALUES = 20_000
MAX_LINE = 100_000  # characters
T = TypeVar("T")

GAP = r"[^\S\n]*+"
OPENING, APOSTROPHES = '"“”„', "'‘’"  # noqa: RUF001 (word processors curl them)
LONG_STRING = r'''"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}|\'\'\'(?:[^']|'(?!''))*+'{3,5}'''
STRICT_STRING = r""""(?:[^"\\\n]|\\[btnfr"\\]|\\u[0-9a-fA-F]{4}|\\U[0-9a-fA-F]{8})*+"|'[^'\n]*+'"""
# With curly quotation marks, or with the backslashes of a Windows path.
LOOSE_STRING = rf"[{OPENING}][^{OPENING}\n]*+[{OPENING}]|[{APOSTROPHES}][^{APOSTROPHES}\n]*+[{APOSTROPHES}]"
STRING = re.compile(
    rf"(?P<strict>{LONG_STRING}|(?:{STRICT_STRING})(?![\w“”]))|(?!\"\"\"|''')(?:{LOOSE_STRING})", re.DOTALL
)
DIGITS = r"[0-9](?:_?[0-9]){0,29}"
SCALAR = (
    rf"true|false|[+-]?(?:inf|nan|(?!0[0-9_]){DIGITS}(?:\.{DIGITS})?(?:[eE][+-]?{DIGITS})?)"
    r"|0x[0-9a-fA-F]{1,16}|0o[0-7]{1,22}|0b[01]{1,64}"
)
# A `#` that stands alone between commas is an entry, such as Coney's hutch, and starts no comment.
LONE_HASH = rf"#(?={GAP}(?:[,;]|$))"
END = rf"{GAP}(?:#.*|(?:[^\S\n]|[,;])*+(?:(?!{LONE_HASH})#.*)?)$"
ENTRY = rf"{GAP}(?:{LONE_HASH})?(?:[^\n#,;]|(?<=[^\s,;=])#)*+"

BLANK = re.compile(r"(?:[\s,;]++|#.*+)*+")
SPACE = re.compile(GAP)
SPACE_IN_BRACKETS = re.compile(rf"(?:\s++|#(?!{GAP}[,;\]]).*+)*+")
LINE_END = re.compile(END, re.MULTILINE)
HASH_ENTRY = re.compile(GAP + LONE_HASH, re.MULTILINE)
REST_OF_LINE = re.compile(r".*")
BARE_KEY = re.compile(r"[\w-]++(?:[^\S\n]++[\w-]++)*+")
SCALAR_LINE = re.compile(rf"(?:{SCALAR})(?={END})", re.MULTILINE)
SCALAR_ENTRY = re.compile(rf"(?:{SCALAR})(?={GAP}(?:[,;\]}}#]|$))", re.MULTILINE)
BARE_LINE = re.compile(rf"{ENTRY}(?:[,;]{ENTRY})*+", re.MULTILINE)
BARE_ENTRY = re.compile(rf"#|(?:[^\n#,;\[\]{{}}{OPENING}]|(?<=\S)#)++")
QUOTED_ENTRY = re.compile(rf"(?:^|[,;]){GAP}[{OPENING}{APOSTROPHES}]")
# Brackets as a part of the text, as in `card = [seal1>warrior], time1`.
BRACKETED_WORD = re.compile(rf"\[[^\[\]\n#{OPENING}]*+\](?!{END})", re.MULTILINE)


class Document:
    """The fields of a file, and the line of each. Whatever cannot be read raises a `KibitzError`."""

    def __init__(self, text: str) -> None:
        import tomllib

        self.text = FENCE.sub("", re.sub(r"\r\n?", "\n", text))
        rewriter = _Rewriter(self.text)
        strict = rewriter.rewrite()
        self._lines = rewriter.lines
        try:
            self.fields: dict[str, Any] = tomllib.loads(strict, parse_float=Fraction)
        except tomllib.TOMLDecodeError as error:
            reason, _, place = str(error).lower().rpartition(" (at ")
            at = re.match(r"line (\d+)", place)
            line = rewriter.origins[int(at[1]) - 1 if at else -1]
            if re.search("overwrite|twice|duplicate|redefine|mutate", reason):
                reason = "it is given twice"
            raise KibitzError(rewriter.unreadable(line, reason)) from None

    def locate(self, place: Place, cause: str) -> str:
        """The cause, after the line of that field or else of the nearest table that holds it."""
        for length in range(len(place), 0, -1):
            if line := self._lines.get(_name(place[:length])):
                return f"line {line}: {cause}"
        return cause

    @contextmanager
    def at(self, *place: str | int) -> Iterator[None]:
        """Gives an error the line of that field."""
        try:
            yield
        except KibitzError as error:
            raise KibitzError(self.locate(place, str(error))) from None

    def take(self, key: str) -> str:
        """Removes a top-level field, however it is spelt, and gives it as text: empty if it is missing."""
        values = [self.fields.pop(each) for each in list(self.fields) if folded(each) == folded(key)]
        with self.at(key):
            if len(values) > 1:
                raise KibitzError(f"{key} is given twice")
            if values and isinstance(values[0], list | dict):
                raise KibitzError(f"{key} takes one value, and not a list or a table")
        return str(values[0]).strip() if values else ""

    def take_format(self, newest: int, kind: str) -> int | None:
        given = self.take("format")
        with self.at("format"):
            return check_format(given, newest, kind) if given else None

    def convert(self, kind: type[T]) -> T:
        """The fields as a msgspec struct. An error has a line for each field that does not fit."""
        return convert(self.fields, kind, self.locate_cause)

    def locate_cause(self, cause: Cause) -> Cause:
        """Finds the line by the cause's place or, if it has none, by the value that it quotes."""
        word = None if cause.place else re.search(r"(?<!\w)'([^']+)'", cause)
        lines = sorted(self._words.get(word[1].lower(), ())) if word else []
        if 0 < len(lines) <= 3:
            return Cause(f"line{'s' * (len(lines) > 1)} {' and '.join(map(str, lines))}: {cause}")
        return Cause(self.locate(cause.place, cause), cause.place)

    @cached_property
    def _words(self) -> dict[str, set[int]]:
        """The lines on which each text stands, in lower case."""
        words, lines = defaultdict(set), self.text.split("\n", max(self._lines.values(), default=0))
        for number in set(self._lines.values()):
            for word in re.split(rf"[=,;*\[\]{{}}{OPENING}]", lines[number - 1].partition("#")[0].lower()):
                words[word.strip()].add(number)
        return words


def read_card_file(text: str, newest_format: int, kind: type[T]) -> T:
    """A game's card data, without its `format`."""
    try:
        document = Document(text.replace("\N{NO-BREAK SPACE}", " "))
        document.take_format(newest_format, "card file")
        return document.convert(kind)
    except KibitzError as error:
        raise KibitzError(listed("card file", str(error).splitlines())) from None


def _name(place: Place) -> tuple[str, ...]:
    return tuple(map(folded, place))


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


class _Unreadable(Exception):
    """The rest of the line makes no sense. The next line may."""


class _Rewriter:
    """Each method reads one thing at `self.at`, and gives it as strict TOML."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at, self.line, self.values = 0, 1, 0
        self.lines: dict[tuple[str, ...], int] = {}  # by `_name` of a place
        self.origins: list[int] = []  # for each line that is written, the line that it came from
        self.section: Place = ()
        self.lengths: Counter[tuple[str, ...]] = Counter()  # of each list of tables, such as [[bots]]

    def rewrite(self) -> str:
        if long := re.search(rf"(?m)^.{{{MAX_LINE + 1}}}", self.text):
            line = self.text.count("\n", 0, long.start()) + 1
            raise KibitzError(f"line {line} is longer than {MAX_LINE:,} characters")
        written: list[str] = []
        faults: list[str] = []
        while self.take(BLANK) and self.at < len(self.text) and len(faults) < MAX_CAUSES:
            first = self.line
            try:
                written.append(self.heading() if self.next == "[" else self.assignment(self.section))
                if not self.take(LINE_END):
                    raise _Unreadable("a line holds one key and its value")
                self.origins += [first] * (written[-1].count("\n") + 1)
            except _Unreadable as error:
                faults.append(self.unreadable(self.line, str(error)))
                if self.line > first:
                    faults[-1] += f"; is the bracket of line {first} not closed?"
                    break
                self.take(REST_OF_LINE)
        if faults:
            raise KibitzError("\n".join(faults))
        return "\n".join(written)

    def unreadable(self, line: int, reason: str) -> str:
        text = self.text.split("\n", line)[line - 1]
        return f"line {line}: cannot read {quoted(text.strip())}: {reason}"

    @property
    def next(self) -> str:
        return self.text[self.at : self.at + 1]

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.at):
            self.line += self.text.count("\n", self.at, match.end())
            self.at = match.end()
        return match

    def skip(self, sign: str) -> bool:
        self.take(SPACE)
        found = self.text.startswith(sign, self.at)
        self.at += len(sign) * found
        return found

    def note(self, place: Place) -> None:
        self.values += 1
        if len(place) > MAX_NESTING:
            raise KibitzError(f"line {self.line}: keys and brackets are nested more than {MAX_NESTING} deep")
        if self.values > MAX_VALUES:
            raise KibitzError(f"line {self.line}: the file has more than {MAX_VALUES:,} keys and values")
        self.lines.setdefault(_name(place), self.line)

    def key(self, place: Place, is_heading: bool = False) -> tuple[str, Place]:
        """A key, which may be dotted, and the place that it leads to."""
        parts: list[str] = []
        while not parts or self.skip("."):
            if is_heading and (length := self.lengths[_name(place)]):
                place = (*place, length - 1)
            self.take(SPACE)
            word = self.take(BARE_KEY)
            part = _string("-".join(word[0].split())) if word else self.string()
            if not part:
                raise _Unreadable("write [name] or key = value")
            parts.append(part)
            place = (*place, part[1:-1])
            self.note(place)
        self.lines[_name(place)] = self.line  # of a field that is given twice, the later is at fault
        return ".".join(parts), place

    def heading(self) -> str:
        depth = 2 if self.skip("[[") else int(self.skip("["))
        key, self.section = self.key((), is_heading=True)
        if not self.skip("]" * depth):
            raise _Unreadable("the bracket is not closed")
        if depth == 2:
            name = _name(self.section)
            self.section = (*self.section, self.lengths[name])
            self.lengths[name] += 1
            self.note(self.section)
        return "[" * depth + key + "]" * depth

    def assignment(self, table: Place, is_inline: bool = False) -> str:
        key, place = self.key(table)
        if not self.skip("="):
            raise _Unreadable("write key = value")
        self.take(SPACE)
        return f"{key} = {self.entry(place) if is_inline else self.value(place)}"

    def value(self, place: Place) -> str:
        """The rest of a line. It may lack the quotation marks of a text and the brackets of a list."""
        if self.next in ("[", "{") and not BRACKETED_WORD.match(self.text, self.at):
            return self.entry(place)
        if scalar := self.take(SCALAR_LINE):
            return scalar[0]
        bare = BARE_LINE.match(self.text, self.at)
        assert bare, "it may be empty"
        if QUOTED_ENTRY.search(bare[0]):
            entries = self.entries(place, "")
            return entries[0] if len(entries) == 1 else f"[{', '.join(entries)}]"
        self.take(BARE_LINE)
        if text := bare[0].rstrip(",; \t").strip():
            return _string(text)
        raise _Unreadable("it has no value; give one, or remove the line")

    def entry(self, place: Place) -> str:
        """A value that ends at a comma."""
        if self.skip("["):
            return f"[{', '.join(self.entries(place, ']'))}]"
        if self.skip("{"):
            return self.inline_table(place)
        if text := self.string():
            return text
        if scalar := self.take(SCALAR_ENTRY):
            return scalar[0]
        if bare := self.take(BARE_ENTRY):
            return _string(bare[0].strip())
        raise _Unreadable("a value is missing, or a bracket is out of place")

    def entries(self, place: Place, closing: str) -> list[str]:
        """A list's entries up to its closing bracket, or else to the line's end. An empty one is a text."""
        first, commas = self.line, 1
        entries: list[str] = []
        while not (self.closes(closing, first) if closing else self.is_at_line_end(bool(commas))):
            if self.skip(",") or self.skip(";"):
                commas += 1
                if commas > 1:
                    self.note(place)
                continue
            entries += ['""'] * (commas - 1)
            self.note((*place, len(entries)))
            entries.append(self.entry((*place, len(entries))))
            commas = 0
        return entries

    def inline_table(self, place: Place) -> str:
        first, fields = self.line, []
        while not self.closes("}", first):
            if self.skip(",") or self.skip(";"):
                self.note(place)
            else:
                fields.append(self.assignment(place, is_inline=True))
        return f"{{{', '.join(fields)}}}"

    def is_at_line_end(self, is_after_comma: bool) -> bool:
        is_hash = is_after_comma and HASH_ENTRY.match(self.text, self.at)
        return not is_hash and bool(LINE_END.match(self.text, self.at))

    def closes(self, closing: str, first_line: int) -> bool:
        self.take(SPACE_IN_BRACKETS)
        if not self.next:
            raise KibitzError(self.unreadable(first_line, "a bracket is not closed"))
        return self.skip(closing)

    def string(self) -> str:
        """A text in quotation marks, or nothing if none starts here."""
        if match := self.take(STRING):
            return match["strict"] or _string(match[0][1:-1])
        if self.next and self.next in OPENING + APOSTROPHES:
            raise _Unreadable("a quotation mark is not closed")
        return ""
