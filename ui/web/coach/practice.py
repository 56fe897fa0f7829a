"""Exercises and the tutor. The page holds an exercise, and sends it with each request."""

from collections.abc import Callable
from dataclasses import asdict
from datetime import date
from typing import Annotated, Any, Literal

from msgspec import Meta

from ....cext.errors import KibitzError
from ....cext.ruleset import Ruleset
from ....engine.analysis.hints import adviser
from ....engine.coach import exercises, puzzles
from ....engine.coach.exercises import Exercise
from ....engine.coach.judge import Judge
from ....engine.coach.repetition import due_on
from ....engine.coach.tutor import objection
from ....engine.formats.record import Record
from .. import serialize
from ..api import Api, Moment, Move
from ..dispatch import Body, Dispatcher, Job, Work
from ..seats import Seat
from ..sessions import OpenGame
from ..store import expect_version
from .journal import Journal
from .results import Person, Pupil, person_at


class Trying(Person, kw_only=True):
    exercise: Exercise
    moves: Annotated[list[str], Meta(max_length=100)] = []  # noqa: RUF012 (msgspec copies it)


class Numbered(Pupil, kw_only=True):
    number: int | None = None  # from 1; None is the first that they have not tried


class Whose(Body):
    seat: int


class Tutored(Move):
    least: Literal["doubtful", "mistake", "blunder"] = "mistake"


class Practising:
    def __init__(self, api: Api, journal: Journal) -> None:
        self._api, self._journal = api, journal

    def add_routes(self, table: Dispatcher) -> None:
        for handler in (self.puzzle, self.due, self.position, self.verdict, self.nudge, self.answer):
            table.add("POST", f"coach/{handler.__name__}", handler)
        for about_game in (self.mistakes, self.exercise, self.tutor):
            table.add("POST", f"games/{{name}}/{about_game.__name__}", about_game)

    def puzzle(self, body: Numbered) -> dict[str, Any]:
        shipped = puzzles.shipped(body.game)
        days = {each.exercise.fen: each.days for each in self._journal.practice_of(body.name, body.game)}
        untried = (number for number, each in enumerate(shipped, 1) if each.fen not in days)
        number = next(untried, 1) if body.number is None else body.number
        if not 1 <= number <= len(shipped):
            raise KibitzError(f"there is no puzzle {number}; this game has {len(shipped)}")
        return {
            "exercise": shipped[number - 1].exercise,
            "number": number,
            "count": len(shipped),
            "difficulty": shipped[number - 1].difficulty,
            "solved": sum(any(days.get(each.fen, {}).values()) for each in shipped),
        }

    def due(self, body: Pupil) -> dict[str, Any]:
        """The missed exercises whose day has come, the longest overdue first."""
        practice = self._journal.practice_of(body.name, body.game)
        dated = [(day, each.exercise) for each in practice if (day := due_on(each.days))]
        dated.sort(key=lambda pair: (pair[0], pair[1].fen))
        return {
            "exercises": [exercise for day, exercise in dated if day <= date.today()],
            "next": next((day for day, _ in dated if day > date.today()), None),
        }

    def mistakes(self, name: str, body: Whose) -> dict[str, Any]:
        """It needs the game's review."""
        with self._api.store.reading(name) as game:
            if not 0 <= body.seat < len(game.seats):
                raise KibitzError(f"there is no seat {body.seat + 1}; valid: 1 to {len(game.seats)}")
            review, person = self._api.reviews.find(name, game.shown_record), person_at(game, body.seat)
        if review is None:
            raise KibitzError("the game's review is missing: the game has changed, or it could not be saved")
        return {"exercises": exercises.mistakes(review, body.seat), "person": person}

    def exercise(self, name: str, body: Moment) -> Exercise:
        """Any moment of a game as a puzzle."""
        with self._api.store.reading(name) as game:
            state = game.record_until(body.index).replay()
        found = Exercise(state.view(state.actor).fen())
        found.view()
        self._api.store.unrate(name)
        return found

    def position(self, body: Trying) -> dict[str, Any]:
        """The table after the moves of a try so far."""
        view = body.exercise.view()
        state, ruleset = exercises.after(view, body.moves), view.ruleset
        other = "Opponent" if view.players == 2 else ""
        seats = [Seat("" if seat == view.seat else other) for seat in range(view.players)]
        game = OpenGame(Record(body.exercise.fen, state.history[view._length :]), seats, view.seat, 0)
        goes_on = exercises.goes_on(view, state)
        shown = serialize.snapshot("", game) | {
            "waitsFor": "person" if goes_on else "nobody",
            "frame": serialize.frame(state, game.names, goes_on),
        }
        return {"game": shown, "catalogue": None if body.moves else ruleset.catalogue()}

    def verdict(self, body: Trying) -> Work:
        return self._judged(body, lambda judge: exercises.verdict(judge, body.exercise, body.moves))

    def nudge(self, body: Trying) -> Work:
        return self._judged(body, lambda judge: exercises.nudge(judge, body.exercise))

    def answer(self, body: Trying) -> Work:
        return self._judged(body, lambda judge: exercises.answer(judge, body.exercise))

    def _judged(self, body: Trying, ask: Callable[[Judge], Any]) -> Work:
        """Anything but a right verdict is a miss. The page is told when the exercise comes back."""
        ruleset = body.exercise.view().ruleset

        def work(job: Job) -> None:
            found = asdict(ask(self._judge(ruleset, job)))
            if job.is_dropped:
                return
            is_puzzle = any(each.fen == body.exercise.fen for each in puzzles.shipped(ruleset.name))
            solved, today = found.get("right", False), date.today()
            due = due_on(self._journal.note_try(body.name, body.exercise, solved, today, is_puzzle).days)
            unsaved = next(iter(self._journal.practice.unsaved), "")
            job.tell(found | {"backInDays": due and (due - today).days, "unsaved": unsaved})

        return work

    def tutor(self, name: str, body: Tutored) -> Work:
        """Looks at a move without making it."""

        def work(job: Job) -> None:
            with self._api.store.reading(name) as game:
                expect_version(game, body.version)
                if game.mode != "play" or game.waits_for != "person":
                    raise KibitzError("the tutor looks at a person's move, in a game that is played here")
                view = game.state.view(game.state.actor)
            exercises.after(view, [body.token])
            self._api.store.unrate(name)
            found = objection(self._judge(view.ruleset, job), view, [body.token], body.least)
            job.tell({"objection": found and asdict(found)})

        return work

    def _judge(self, ruleset: Ruleset[Any], job: Job) -> Judge:
        return Judge(adviser(1, self._api.nets.weights(ruleset)), self._api.bounds.coach_nodes, job.stop)
