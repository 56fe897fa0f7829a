"""Keeps the user's own cards. A card file is named for its digest and never changes, so games can name it."""

import re
from collections.abc import Mapping
from pathlib import Path
from threading import RLock
from typing import Any

from ....cext.card_form import Row, form_for
from ....cext.errors import KibitzError, quoted
from ....cext.files import read_text
from ....cext.game import load
from ....cext.registry import cards_from, ruleset_class
from ....cext.ruleset import Ruleset, counted
from ....cext.spec import format_spec, parse_options
from ..documents import Document, read_document, write_document, write_file
from .stones import SIZES, garden_size

NAME = re.compile(r"[a-z-]{1,40}-[0-9a-f]{16}\.[a-z]{1,8}")
DIGEST = re.compile(r"""(?im)^\W*cards(?:-digest)?\W+([0-9a-f]{16})\b""")


class Own(Document, kw_only=True):
    """What the user has entered for one game."""

    version: int = 0  # rises with every change, so that a stale page is noticed
    file: str = ""  # the last cards that could be played, which new games take
    fault: str = ""  # why the rows cannot be played, if they are no longer those of the file
    base: str = ""  # an uploaded file, for the cards that the form does not show
    rows: list[Row] = []  # noqa: RUF012 (msgspec copies an empty default)
    stones: dict[str, str] = {}  # noqa: RUF012 (by `garden_size`)


class Cards:
    def __init__(self, folder: Path) -> None:
        self.folder = folder / "cards"
        self.lock = RLock()

    def own(self, game: str) -> Own:
        return read_document(self._path(game), Own) or Own()

    def keep(self, game: str, own: Own) -> None:
        own.version += 1
        write_document(self._path(game), own)

    def add_file(self, game: str, text: str, source: str) -> str:
        """Checks a card file and keeps it. Gives its name. `source` is what a refusal calls it."""
        with cards_from(lambda _: text):
            ruleset = load(format_spec(game, {"cards": source})).ruleset
        assert ruleset.cards_file
        name = f"{game}-{ruleset.cards_digest}{ruleset.cards_file.suffix}"
        if not (self.folder / name).is_file():
            write_file(self.folder / name, text.encode())
        return name

    def text(self, name: str) -> str:
        """What `cards=NAME` stands for at this table."""
        if not (NAME.fullmatch(name) and (self.folder / name).is_file()):
            raise KibitzError(
                "cards=FILE cannot be used here: the game needs cards that this table does not have. "
                "Upload them first, under “Your own cards”"
            )
        return read_text(self.folder / name)

    def options(self, game: str, chosen: Mapping[str, str]) -> dict[str, str]:
        """The keys that bring the user's own cards into a game with the chosen ones."""
        own, form = self.own(game), form_for(ruleset_class(game).name)
        matters = form and (own.base or form.matters(chosen))
        given = {"cards": own.file if matters else "", "stones": own.stones.get(garden_size(chosen), "")}
        return {key: value for key, value in given.items() if value}

    def variants(self, game: str) -> dict[str, tuple[str, Ruleset[Any]]]:
        """The games that a net can serve, by name and with their words. Those with own cards are first."""
        counts = next((key.values for key in ruleset_class(game).keys if key.name == "players"), ())
        sizes = [{"players": str(count)} for count in counts or ()]
        if any(key.name == "columns" for key in ruleset_class(game).keys):
            sizes += [parse_options(size, game, None) for size in SIZES if "columns=7" in size]
        found = {}
        for whose, cards in (("own", "your own cards"), ("built-in", "the built-in cards")):
            for size in sizes:
                own = self.options(game, size) if whose == "own" else {}
                if own or whose != "own":
                    text = counted(int(size["players"]), "player") + ", 7 columns" * ("columns" in size)
                    ruleset = load(format_spec(game, size | own)).ruleset
                    found["-".join([whose, *size.values()])] = f"{text} with {cards}", ruleset
        return found

    def variant(self, game: str, name: str) -> Ruleset[Any]:
        if name not in (variants := self.variants(game)):
            raise KibitzError(f"there is no game {quoted(name)} to have a net for")
        return variants[name][1]

    def recognized(self, text: str) -> str:
        """An uploaded game that names our copy of its cards, if their digest is that of one."""
        digest = DIGEST.search(text)
        ours = digest and next(self.folder.glob(f"*-{digest[1].lower()}.*"), None)
        return re.sub(r"""(?i)(?<=[:,])cards=[^,\s"']+""", f"cards={ours.name}", text) if ours else text

    def _path(self, game: str) -> Path:
        return self.folder / f"{ruleset_class(game).name}.json"
