"""Who sits where. A bot is named by its level alone, so that no text of a client becomes a bot's spec."""

from collections.abc import Sequence
from typing import Annotated

import msgspec

from ...bots import Bot, levels, make_bot
from ...bots.factory import HUMAN, NAMES
from ...bots.uct import DEFAULT_HASH_MB
from ...cext.spec import format_spec
from ...engine.analysis.hints import all_cores
from ...engine.formats.header import printable
from ...engine.formats.record import Record

LEVELS = levels.LEVELS
HASH_MB = DEFAULT_HASH_MB // 2


class Seat(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, msgspec.Meta(max_length=200)] = ""  # of a person
    level: Annotated[int, msgspec.Meta(ge=0, le=len(LEVELS))] = 0  # 0 is a person

    def bot(self, seed: int, weights: str | None = None) -> Bot:
        threads = all_cores() if self.level == len(LEVELS) else 1
        options = {"threads": str(threads), "hash": str(HASH_MB)} | ({"weights": weights} if weights else {})
        return make_bot(format_spec(LEVELS[self.level - 1], options), seed=seed)

    @property
    def in_record(self) -> str:
        """The name in a record, where a person must not pass for a bot."""
        if self.level:
            return LEVELS[self.level - 1]
        name = printable(self.name)
        looks_like_bot = ":" in name or name.lower() in NAMES
        return f"{HUMAN}:{name}" if looks_like_bot else name or HUMAN


def seats_of(record: Record) -> list[Seat]:
    """The players of an uploaded record. Every name but a bare level stays a name."""
    names = [record.names.get(seat, "") for seat in range(record.ruleset.core.players)]
    return [
        Seat(level=LEVELS.index(name) + 1)
        if name in LEVELS
        else Seat("" if name == HUMAN else name.removeprefix(f"{HUMAN}:"))
        for name in names
    ]


def shown_names(seats: Sequence[Seat], me: int | None) -> list[str]:
    """Short names that tell the seats apart."""
    names = [
        f"Level {seat.level}" if seat.level else printable(seat.name) or ("You" if number == me else "")
        for number, seat in enumerate(seats)
    ]
    return [
        f"Player {number}" if not name else name if names.count(name) == 1 else f"{name} ({number})"
        for number, name in enumerate(names, 1)
    ]
