"""What records and position files share: their lines, their versions, and the cards that they name."""

import re
import unicodedata
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from ...cext.errors import KibitzError, quoted
from ...cext.ruleset import Ruleset
from ...cext.spec import escape, whole_number

MAX_NAME = 200


def lines_of(text: str) -> list[str]:
    """The lines of a file. The fence around an example that was copied from the docs counts as empty."""
    return ["" if line.startswith("```") else line for line in re.split(r"\r\n?|\n", text.lstrip("\ufeff"))]


def check_format(given: str, known: int, kind: str) -> None:
    if given and whole_number("format", given, 1, 10**9) > known:
        raise KibitzError(f"the {kind} has format {given}, and this Kibitz reads format {known}: upgrade it")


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


def typed_spec(text: str) -> str:
    """A spec from what a person wrote: with spaces, and perhaps with the game's title for its name."""
    name, colon, options = re.sub(r" ?([:,=]) ?", r"\1", " ".join(text.split())).partition(":")
    return re.sub("(?i)^the ", "", name).replace(" ", "-") + colon + options.replace(" ", "%20")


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
