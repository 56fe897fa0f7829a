"""The requests of the page for one's own cards and nets."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ....cext.card_form import CardForm, form_for
from ....cext.errors import KibitzError, quoted
from ....cext.files import decode
from ....cext.game import load
from ....cext.registry import ruleset_class
from ....cext.spec import format_spec
from ..dispatch import Body, Dispatcher, Reply
from ..limits import Bounds, Refusal
from ..nets import Nets
from . import stones
from .store import Cards, Own


class Change(Body):
    version: int


class Trial(Body):
    values: dict[str, Any]


class Entry(Change):
    values: dict[str, Any]


class Removal(Change):
    id: str


class Garden(Change):
    size: str
    cells: list[str]


class Served(Body):
    variant: str


class OwnCards:
    def __init__(self, cards: Cards, nets: Nets, bounds: Bounds) -> None:
        self.cards, self.nets, self.bounds = cards, nets, bounds

    def add_routes(self, table: Dispatcher) -> None:
        table.add("GET", "cards/{game}", self.show)
        table.add("GET", "cards/{game}/file", self.download)
        for handler in (self.upload, self.preview, self.enter, self.remove, self.garden, self.clear):
            table.add("POST", f"cards/{{game}}/{handler.__name__}", handler)
        table.add("POST", "nets/{game}", self.add_net, self.bounds.net_bytes)
        table.add("POST", "nets/{game}/remove", self.remove_net)

    def show(self, game: str) -> dict[str, Any]:
        kind, own, form = ruleset_class(_known(game)), self.cards.own(game), form_for(game)
        variants = [
            {"variant": name, "text": text, "hasNet": bool(self.nets.weights(ruleset))}
            for name, (text, ruleset) in self.cards.variants(game).items()
        ]
        told = {
            "title": kind.title,
            "standIn": kind.stand_in_data,
            "version": own.version,
            "variants": variants,
        }
        if not form:
            return told | {"gardens": stones.gardens(own.stones), "isEmpty": not own.stones}
        deck = {
            "title": form.title,
            "count": form.count,
            "fields": form.fields(),
            "blank": form.told(form.blank(own.rows)),
            "cards": [form.told(row) for row in own.rows],
            "isInUse": bool(own.file),
            "fault": own.fault,
        }
        return told | {"deck": deck, "isEmpty": not own.rows}

    def download(self, game: str) -> Reply:
        own, form = self.cards.own(_known(game)), form_for(game)
        if not form:
            return Reply.file(f"{game}-stones.txt", stones.write_stones(own.stones))
        if own.file and not own.fault:
            return Reply.file(own.file, self.cards.text(own.file))
        suffix = getattr(ruleset_class(game).cards_file, "suffix", "")
        return Reply.file(f"{game}-unfinished{suffix}", self._file(game, own))

    def upload(self, game: str, body: bytes) -> dict[str, Any]:
        with self._changing(game, None) as own:
            if form := form_for(game):
                own.base = own.file = self.cards.add_file(game, decode(body), "upload")
                own.rows, own.fault = form.rows(load(format_spec(game, {"cards": own.file})).ruleset), ""
            else:
                own.stones = stones.read_stones(decode(body))
        return self.show(game)

    def preview(self, game: str, body: Trial) -> dict[str, Any]:
        """A card that cannot be is an answer, and no error: the form passes through many."""
        form = _form(game)
        try:
            return form.told(form.row(body.values))
        except KibitzError as error:
            return {"fault": str(error)}

    def enter(self, game: str, body: Entry) -> dict[str, Any]:
        """Replaces the card with this id, or adds it."""
        form = _form(game)
        form.told(row := form.row(body.values))
        with self._changing(game, body.version) as own:
            ids = [each["Id"] for each in own.rows]
            if row["Id"] in ids:
                own.rows[ids.index(row["Id"])] = row
            elif len(ids) < 2 * form.count:
                own.rows.append(row)
            else:
                raise KibitzError(f"there are {len(ids)} cards already, twice as many as the game has")
            self._put_to_use(game, own)
        return self.show(game)

    def remove(self, game: str, body: Removal) -> dict[str, Any]:
        with self._changing(game, body.version) as own:
            own.rows = [row for row in own.rows if row["Id"] != body.id]
            self._put_to_use(game, own)
        return self.show(game)

    def garden(self, game: str, body: Garden) -> dict[str, Any]:
        if game != stones.GAME or body.size not in stones.SIZES:
            raise KibitzError(f"there is no garden {quoted(body.size)}")
        with self._changing(game, body.version) as own:
            own.stones |= stones.read_stones(stones.write_stones({body.size: "+".join(body.cells) or "none"}))
        return self.show(game)

    def clear(self, game: str, body: Change) -> dict[str, Any]:
        """The card files stay, since games may name them."""
        with self._changing(game, body.version) as own:
            own.file, own.base, own.fault, own.rows, own.stones = "", "", "", [], {}
        return self.show(game)

    def add_net(self, game: str, body: bytes) -> dict[str, Any]:
        self.nets.add(body, [ruleset for _, ruleset in self.cards.variants(_known(game)).values()])
        return self.show(game)

    def remove_net(self, game: str, body: Served) -> dict[str, Any]:
        self.nets.remove(self.cards.variant(_known(game), body.variant))
        return self.show(game)

    def _file(self, game: str, own: Own) -> str:
        base = load(format_spec(game, {"cards": own.base} if own.base else {})).ruleset
        return _form(game).file(own.rows, base)

    def _put_to_use(self, game: str, own: Own) -> None:
        """A deck that is being entered is not played with before it is whole."""
        own.fault = ""
        if own.file or len(own.rows) >= _form(game).count:
            try:
                own.file = self.cards.add_file(game, self._file(game, own), "deck")
            except KibitzError as error:
                own.fault = str(error)

    @contextmanager
    def _changing(self, game: str, version: int | None) -> Iterator[Own]:
        with self.cards.lock:
            own = self.cards.own(_known(game))
            if version not in (None, own.version):
                raise Refusal(409, "the cards have changed since this page last saw them")
            yield own
            self.cards.keep(game, own)


def _known(game: str) -> str:
    if game != stones.GAME and not form_for(game):
        raise Refusal(404, f"there are no stand-ins to replace in {quoted(game)}")
    return game


def _form(game: str) -> CardForm:
    if not (form := form_for(game)):
        raise Refusal(404, f"there is no form for the cards of {quoted(game)}")
    return form
