"""A table without a server."""

import itertools
import json

from kibitz.ui.web.routes import open_table
from tests.ui.web.driving import HASTY


class Table:
    def __init__(self, folder):
        self.folder, self.dispatcher = folder, open_table(folder, HASTY, itertools.count(1).__next__)

    def ask(self, method, path, body=b""):
        return self.dispatcher.dispatch(
            method, path, body if isinstance(body, bytes) else json.dumps(body).encode()
        )

    def get(self, path):
        return _accepted(self.ask("GET", path))

    def post(self, path, body):
        return _accepted(self.ask("POST", path, body))

    def refusal(self, path, body):
        reply = self.ask("POST", path, body)
        return reply.status, json.loads(reply.content)["error"]

    def create(self, game, seats, **more):
        options = {"players": str(len(seats))}
        return "games/" + self.post("games", {"game": game, "seats": seats, "options": options, **more})["id"]

    def play(self, game, token):
        return self.post(f"{game}/move", {"version": self.get(game)["version"], "token": token})


def _accepted(reply):
    assert reply.status == 200, reply.content
    return json.loads(reply.content)
