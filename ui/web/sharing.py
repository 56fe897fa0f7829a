"""Links that hold a whole game, position or puzzle in their fragment, which no server ever sees."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace
from typing import Any

import msgspec

from ...cext.errors import KibitzError
from ...cext.game import from_fen
from ...cext.registry import cards_from
from ...cext.spec import check_format
from ...engine.formats.record import Record
from .api import Api, Moment
from .dispatch import Body, Dispatcher
from .limits import Refusal

FORMAT = 1
MOST_CHARACTERS = 16_000
MOST_UNPACKED_BYTES = 200_000
DAMAGED = "this link is damaged or cut short: ask for it again, and copy all of it"


class Versioned(msgspec.Struct):
    format: int


class Shared(Versioned, omit_defaults=True):
    record: str  # as in a .kbz file; that of a position has no moves
    cards: str = ""  # the card file, if the game has the sender's own
    is_puzzle: bool = False  # the position is to be solved


class Link(Body):
    code: str


class Puzzle(Body):
    fen: str


def add_routes(table: Dispatcher, api: Api) -> None:
    def share(name: str, body: Moment) -> dict[str, Any]:
        """Both come from the record that the page is shown, in which other seats' secrets are masked."""
        with api.store.reading(name) as game:
            whole, position = game.shown_record, game.record_until(body.index).replay()
        alone = replace(whole, start=position.fen(), moves=[], corrections={})
        codes = {"game": code_of(whole), "position": code_of(alone)}
        if position.actor is not None and position._knows(position.actor):
            codes |= share_puzzle(Puzzle(position.view(position.actor).fen()))
        return codes

    def share_puzzle(body: Puzzle) -> dict[str, str]:
        return {"puzzle": code_of(Record(from_fen(body.fen).fen()), is_puzzle=True)}

    def code_of(record: Record, is_puzzle: bool = False) -> str:
        file = record.ruleset.options.get("cards")
        return encode(Shared(FORMAT, record.format(), api.cards.text(str(file)) if file else "", is_puzzle))

    def receive(body: Link) -> dict[str, Any]:
        shared = decode(body.code)
        if shared.cards:
            with cards_from(lambda _: shared.cards):
                game = Record.parse(shared.record).ruleset.name
            api.cards.add_file(game, shared.cards, "shared")
        return api.upload(shared.record.encode()) | {"isPuzzle": shared.is_puzzle}

    table.add("POST", "games/{name}/share", share)
    table.add("POST", "share", share_puzzle)
    table.add("POST", "shared", receive)


def encode(shared: Shared) -> str:
    data = msgspec.json.encode(shared)
    code = urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")
    if len(code) > MOST_CHARACTERS or len(data) > MOST_UNPACKED_BYTES:
        raise Refusal(413, "this game is too long for a link: download it, and send the file")
    return code


def decode(code: str) -> Shared:
    if len(code) > MOST_CHARACTERS:
        raise Refusal(413, f"this link is longer than any that Kibitz makes: {MOST_CHARACTERS:,} characters")
    # A mail program breaks a long link into lines, and takes the sentence's last marks for part of it.
    code = re.sub(r"\s", "", code).rstrip(".,;:!?)>\"'=")
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(urlsafe_b64decode(code + "=="), MOST_UNPACKED_BYTES + 1)
        if len(data) > MOST_UNPACKED_BYTES:
            raise Refusal(
                413, f"this link holds more than {MOST_UNPACKED_BYTES // 1000} kB, which no game does"
            )
        if not unpacker.eof:  # which is where the checksum is compared
            raise KibitzError(DAMAGED)
        check_format(str(msgspec.json.decode(data, type=Versioned).format), FORMAT, "link")
        return msgspec.json.decode(data, type=Shared)
    except KibitzError:
        raise
    except (ValueError, zlib.error, msgspec.DecodeError, RecursionError):
        raise KibitzError(DAMAGED) from None
