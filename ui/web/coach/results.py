"""Finished games: their results, the rating, and the progress that they show."""

import time
from collections import Counter
from datetime import date
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from ....cext.game import load
from ....cext.registry import ruleset_class
from ....engine.coach import puzzles
from ....engine.coach.progress import Result, Reviewed, progress, ratings, standing, usual_spec
from ....engine.coach.rating import Rating, opponents
from ....engine.coach.repetition import due_on
from ....engine.formats.record import Record
from ..api import Api
from ..dispatch import Body, Dispatcher
from ..reviews import digest
from ..serialize import kinds
from ..sessions import OpenGame
from .journal import YOU, Journal, SavedResult, shown_name

MOST_TO_REVIEW = 10
MOST_PROBLEMS = 3


class Person(Body):
    person: Annotated[str, Meta(max_length=200)] = ""

    @property
    def name(self) -> str:
        return shown_name(self.person)


class Pupil(Person, kw_only=True):
    game: str

    def __post_init__(self) -> None:
        self.game = ruleset_class(self.game).name


class Looked(Pupil, kw_only=True):
    spec: str = ""  # which of the variants that they have played


def person_at(game: OpenGame, seat: int) -> str | None:
    """None for a bot, and for someone without a name who is not the only person or the table's own."""
    name = game.seats[seat].name.strip()
    return shown_name(name) if seat in game.people and (name or seat == game.me) else None


class Results:
    def __init__(self, api: Api, journal: Journal) -> None:
        self._api, self._journal = api, journal

    def add_routes(self, table: Dispatcher) -> None:
        for handler in (self.overview, self.progress, self.delete):
            table.add("POST", f"coach/{handler.__name__}", handler)
        table.add("GET", "games/{name}/rating", self.rating)

    def note_game(self, name: str, game: OpenGame) -> None:
        """The first end of a game stands, whatever is taken back afterwards."""
        if game.mode != "play" or game.notes.origin or not game.state.is_over:
            return
        level = max(seat.level for seat in game.seats)
        rated = (each for each in opponents(game.ruleset.name) if game.notes.rated and each.level == level)
        opponent = next(rated, None)
        for seat in game.people:
            if (person := person_at(game, seat)) and not self._journal.results.get(f"{name}-{seat}"):
                result = Result.of(game.state, seat, time.time(), opponent)
                saved = SavedResult(person=person, record=digest(game.record), result=result)
                self._journal.results.put(f"{name}-{seat}", saved)

    def note_review(self, name: str, record: Record, review: dict[str, Any]) -> None:
        for seat in range(len(review["players"])):
            saved = self._journal.results.get(f"{name}-{seat}")
            if saved and saved.record == digest(record):
                result = replace(saved.result, reviewed=Reviewed.of(review, seat))
                self._journal.results.put(f"{name}-{seat}", replace(saved, result=result))

    def overview(self, body: Person) -> dict[str, Any]:
        people = self._journal.people()
        person = body.name if body.person or not people or YOU in people else people[0]
        games = [self._summary(person, kind) for kind in kinds()]
        problems = [*self._journal.results.problems, *self._journal.practice.problems]
        return {
            "person": person,
            "people": people,
            "games": games,
            "problems": problems[:MOST_PROBLEMS],
        }

    def _summary(self, person: str, kind: dict[str, Any]) -> dict[str, Any]:
        game, today = kind["name"], date.today()
        practice = self._journal.practice_of(person, game)
        return {
            "name": game,
            "title": kind["title"],
            "standing": standing(game, list(self._journal.results_of(person, game).values())),
            "hasPuzzles": puzzles.shipped_path(game).is_file(),
            "due": sum((due_on(each.days) or date.max) <= today for each in practice),
        }

    def progress(self, body: Looked) -> dict[str, Any]:
        named, usual = self._journal.results_of(body.name, body.game), usual_spec(body.game)
        results = list(named.values())
        specs = Counter(result.spec for result in results)
        spec = next(each for each in (body.spec, usual, *specs) if each in specs) if specs else usual
        unreviewed = (
            name.partition("-")[0]
            for name, result in reversed(named.items())
            if result.spec == spec and not result.reviewed
        )
        ruleset = load(body.game).ruleset
        return progress(body.game, results, spec) | {
            "title": ruleset.title,
            "person": body.name,
            "people": self._journal.people(),
            "standIn": ruleset.stand_in_data if ruleset.stand_in else "",
            "spec": spec,
            "specs": list(specs),
            "standing": standing(body.game, results),
            "levels": [each._asdict() for each in opponents(body.game)],
            "unreviewed": [name for name in [*unreviewed][:MOST_TO_REVIEW] if self._api.store.has(name)],
        }

    def delete(self, body: Person) -> dict[str, Any]:
        self._journal.delete(body.name)
        return {}

    def rating(self, name: str) -> dict[str, Any]:
        """What a finished game did to its player's rating; nothing if it did not count."""
        with self._api.store.reading(name) as game:
            saved = self._journal.results.get(f"{name}-{game.me}")
        if saved is None or saved.result.opponent is None or not (levels := opponents(saved.result.game)):
            return {}
        results = list(self._journal.results_of(saved.person, saved.result.game).values())
        before = Rating.first(levels)
        for result, after in ratings(saved.result.game, results):
            if result == saved.result:
                change = round(after.value) - round(before.value)
                return {"rating": round(after.value), "margin": round(after.margin), "change": change}
            before = after
        return {}
