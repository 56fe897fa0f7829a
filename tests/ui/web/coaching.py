"""A table without a server, at which whole games are played and exercises tried."""

import json
from datetime import date, timedelta

from kibitz.ui.web.dispatch import Job
from tests.ui.web.direct import Table

GAME = "floriferous"


class Coached(Table):
    def work(self, path, **body):
        """The last line of a search."""
        lines = []
        self.ask("POST", path, body)(Job(lines.append))
        return json.loads(lines[-1])

    def finish(self, game):
        shown = self.get(game)
        while not shown["frame"]["over"]:
            is_bots = shown["waitsFor"] == "bot"
            shown = self.work(f"{game}/bot", version=shown["version"]) if is_bots else self.step(game, shown)
        return game

    def step(self, game, shown):
        return self.post(
            f"{game}/move", {"version": shown["version"], "token": shown["frame"]["moves"][0]["token"]}
        )

    def summary(self, person):
        return next(
            each for each in self.post("coach/overview", {"person": person})["games"] if each["name"] == GAME
        )

    def progress(self, person):
        return self.post("coach/progress", {"person": person, "game": GAME})

    def miss(self, person, number=0):
        exercise = self.post("coach/puzzle", {"game": GAME, "number": number + 1})["exercise"]
        return self.work("coach/verdict", person=person, exercise=exercise, moves=[exercise["missed"]])


def skip_days(monkeypatch, days):
    later = type("Later", (date,), {"today": staticmethod(lambda: date.today() + timedelta(days))})
    for module in ("practice", "results"):
        monkeypatch.setattr(f"kibitz.ui.web.coach.{module}.date", later)
