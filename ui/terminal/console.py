"""The terminal: where text goes and where lines come from."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import TextIO

from rich.console import Console

from ...cext.errors import KibitzError
from ...cext.files import check_line, read_lines
from ...engine.formats.header import printable

MAX_LINE = 10_000  # characters
QUITTING = ("quit", "q", "exit")

# Each completion is its text, its note, and how many characters it replaces.
Completions = Callable[[str], Iterable[tuple[str, str, int]]]


def console(stderr: bool = False) -> Console:
    """Markup is off, so that a name or a card's text is never taken for it."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def warn(message: str) -> None:
    if message:
        console(stderr=True).print(message, style="yellow", soft_wrap=not sys.stderr.isatty())


class Keyboard:
    """Reads lines: with history and completion at a terminal, and plainly from a pipe."""

    def __init__(self) -> None:
        self.is_interactive = sys.stdin.isatty() and sys.stdout.isatty()
        self._ask = _line_editor() if self.is_interactive else _from_pipe

    def ask(self, prompt: str, completions: Completions = lambda text: ()) -> str:
        """Raises EOFError at the end of input."""
        while True:
            line = self._ask(prompt, completions)
            try:
                check_line(line, MAX_LINE)
                return line.strip()
            except KibitzError as error:
                warn(f"Passed over: {error}.")


@lru_cache(maxsize=1)
def _lines(stream: TextIO) -> Iterator[str]:
    """One reader for all keyboards, since it holds what it has read ahead."""
    return read_lines(stream, MAX_LINE)


def _from_pipe(prompt: str, completions: Completions) -> str:
    print(prompt, end="", flush=True)
    line = next(_lines(sys.stdin), None)
    print(printable(line or ""))
    if line is None:
        raise EOFError
    return line


def _line_editor() -> Callable[[str, Completions], str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import CompleteEvent, Completer, Completion
    from prompt_toolkit.document import Document

    class Words(Completer):
        def __init__(self, completions: Completions) -> None:
            self.completions = completions

        def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
            for text, note, replaced in self.completions(document.text_before_cursor):
                yield Completion(text, -replaced, display_meta=note)

    session: PromptSession[str] = PromptSession(reserve_space_for_menu=6)
    return lambda prompt, completions: session.prompt([("bold", prompt)], completer=Words(completions))
