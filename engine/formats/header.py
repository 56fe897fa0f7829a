"""What records and position files share: their versions, and the cards that they name."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import unquote

from ...cext.errors import KibitzError, quoted
from ...cext.migration import from_format_1
from ...cext.ruleset import Ruleset
from ...cext.spec import escape, whole_number
from ...cext.state import State

FORMAT = 2
MAX_NAME = 200
T = TypeVar("T")


def read_unversioned(
    spec: str, read: Callable[[int], T], last: Callable[[T], State], assignment: str
) -> tuple[T, str]:
    """Reads a file that has no `format` line, and says so if format 1 gives another result.

    A person may have typed it for either format. Today's rules hold, unless it opens only under the earlier.
    `last` gives the position at its end, and `assignment` is how the file writes a key and its value.
    """
    earlier_spec = from_format_1(spec)
    if earlier_spec == spec:
        return read(FORMAT), ""
    keys = earlier_spec.removeprefix(spec).strip(":,")
    lines = [f"`{assignment.format('format', number)}`" for number in (1, FORMAT)]
    try:
        earlier = read(1)
    except KibitzError:
        return read(FORMAT), ""
    try:
        found = read(FORMAT)
    except KibitzError:
        return earlier, (
            f"The file names no format, and opens only under the rules of format 1 ({keys}), "
            f"so it is read under those. Add the line {lines[0]} to confirm that."
        )
    if _outcome(last(found)) == _outcome(last(earlier)):
        return found, ""
    return found, (
        f"The file names no format, so it is read under today's rules. Under those of format 1 ({keys}) "
        f"it has another result. Add the line {lines[0]} or {lines[1]} to say which you mean."
    )


def _outcome(state: State) -> object:
    try:
        return state.to_dict(), state.win_shares
    except KibitzError:  # the scores depend on masked cards
        return state.to_dict()


def check_versions(ruleset: Ruleset[Any], rules: str = "", cards: str = "") -> None:
    """Refuses a file that was made with other rules or other cards than the ruleset has."""
    if rules and whole_number("rules", rules, 1, 10**9) != ruleset.rules_version:
        raise KibitzError(
            f"the file was made with version {rules} of the rules of {ruleset.title}, "
            f"and this Kibitz plays version {ruleset.rules_version}"
        )
    if cards and cards.lower() != ruleset.cards_digest:
        ours = ruleset.options.get("cards") or "the built-in data"
        raise KibitzError(
            f"the file was made with other cards: their digest is {quoted(cards)}, and {ours} has "
            f"{quoted(ruleset.cards_digest)}; name the right card file with cards=FILE in the game's spec"
        )


def relocate_cards(spec: str, source: str | Path) -> str:
    """Lets a card file travel with the file that names it: it is looked for beside that file first."""

    def nearest(match: re.Match[str]) -> str:
        named, folder = Path(unquote(match[1])), Path(source).expanduser().parent
        try:
            found = next(
                (path for path in (folder / named, named, folder / named.name) if path.is_file()), named
            )
        except (OSError, ValueError):
            found = named
        return "cards=" + escape(str(found))

    return re.sub(r"(?i)(?<=[:,])cards=([^,]+)", nearest, spec) if source else spec


def printable(name: str) -> str:
    """A name on one line, without the control characters that could command a terminal."""
    kept = (" " if unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") else char for char in name)
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())[:MAX_NAME]
