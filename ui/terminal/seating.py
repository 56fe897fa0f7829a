"""Who takes which seat in `play`."""

import random
import re
from collections.abc import Sequence
from typing import NamedTuple

from ...bots import make_bot
from ...bots.base import Bot
from ...bots.factory import HUMAN, NAMES, is_program, kind_of
from ...cext.errors import KibitzError, quoted
from ...cext.ruleset import seat_name
from ...engine.analysis.hints import all_cores
from ...engine.formats.header import printable
from ...engine.formats.record import Record
from .console import QUITTING, Keyboard, console


class Seat(NamedTuple):
    name: str  # as in a record: a bot's spec, a person's name, or `human`
    bot: Bot | None


def is_bot(name: str) -> bool:
    return kind_of(name) in NAMES or is_program(name)


def opponent(spec: str, seed: int | None) -> Bot:
    """The bot of a spec. A bare `best` uses all cores, unless the game must repeat."""
    is_bare = spec.strip().lower() == "best"
    return make_bot(f"{spec}:threads={all_cores()}" if is_bare and seed is None else spec, seed=seed)


def plan_seats(
    record: Record, against: Sequence[str], seat: int | None, rng: random.Random, keyboard: Keyboard
) -> list[str]:
    """A bot's spec or `human[:NAME]` for every seat. A record's names count where the options are silent."""
    state = record.replay()
    seats, names = range(state.players), record.names
    people = [each for each in seats if each in names and not is_bot(names[each])]
    if seat is None:
        is_new = not record.moves and " " not in record.start
        first = rng.choice(seats) if is_new or state.actor is None else state.actor
        seat = first if first in people or not people else people[0]
    others = [each for each in seats if each != seat]
    if against and not others:
        raise KibitzError(f"{state.ruleset.spec} is a solo game, so leave out --against")
    if len(against) not in (0, 1, len(others)):
        raise KibitzError(
            f"{len(against)} given with --against, and {state.ruleset.spec} has {len(others)} other "
            f"seat{'s' * (len(others) != 1)}: name one opponent for all or one for each, or set players=N"
        )
    plan = {each: _spec(names[each]) for each in seats if each in names}
    if seat not in people:
        if people and seat in plan:  # the person changes places with the bot
            plan[people[0]], plan[seat] = plan[seat], plan[people[0]]
        else:
            plan[seat] = HUMAN
    if against:
        return [(plan | dict(zip(others, [*against] * len(others), strict=False)))[each] for each in seats]
    for each in others:
        if is_program(plan.get(each, "")):
            raise KibitzError(
                f"{seat_name(each)} is {quoted(plan[each])}, and opening a file never starts a program: "
                "name the opponents with --against"
            )
    level = _ask_level(keyboard) if len(plan) < state.players else ""
    return [plan.get(each, level) for each in seats]


def take_seat(spec: str, seed: int | None) -> Seat:
    if kind_of(spec) != HUMAN:
        return Seat(spec, opponent(spec, seed))
    name = printable(spec.partition(":")[2])
    return Seat(spec if is_bot(name) else name or HUMAN, None)


def shown_names(seats: Sequence[Seat]) -> list[str]:
    """Short names that tell the seats apart."""
    names = [kind_of(seat.name) if seat.bot else re.sub("(?i)^human:", "", seat.name) for seat in seats]
    if names.count(HUMAN) == 1 and sum(seat.bot is None for seat in seats) == 1:
        names[names.index(HUMAN)] = "You"
    return [name if names.count(name) == 1 else f"{name} {seat + 1}" for seat, name in enumerate(names)]


def _spec(name: str) -> str:
    return name if is_bot(name) or kind_of(name) == HUMAN else f"{HUMAN}:{name}"


def _ask_level(keyboard: Keyboard) -> str:
    while True:
        answer = keyboard.ask("Level, from 1 (beginner) to 8 (best) [8]: ").lower()
        if answer in QUITTING:
            raise EOFError
        if not answer or answer in NAMES or f"level{answer}" in NAMES:
            return f"level{answer}" if answer.isdigit() else answer or "best"
        console().print(f"{quoted(answer)} is not a level; valid: 1 to 8", style="red")
