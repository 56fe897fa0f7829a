"""The page's requests, made without a browser."""

import json

import httpx

from kibitz.engine import load
from kibitz.engine.formats.positions import example_state

PERSON, BOT = {"level": 0}, {"level": 1}


class Client(httpx.Client):
    def __init__(self, address):
        super().__init__(base_url=f"{address}api/", trust_env=False, timeout=60)

    def create(self, game="floriferous", seats=(PERSON, BOT), **fields):
        """The new game's path, such as `games/0123456789ab`."""
        options = {"players": str(len(seats))} if game in ("floriferous", "coney", "white-castle") else {}
        body = {"game": game, "seats": seats, "options": options, **fields}
        return "games/" + self.post("games", json=body).raise_for_status().json()["id"]

    def join(self, game, players):
        """A followed table of people, some turns into a game."""
        position = example_state(load(f"{game}:players={players}")).view(0).to_dict()
        return self.create(game, [PERSON] * players, mode="follow", me=0, position=position)

    def upload(self, content):
        return "games/" + self.post("upload", content=content).raise_for_status().json()["id"]

    def show(self, game):
        return self.get(game).raise_for_status().json()

    def change(self, game, action, /, **fields):
        return self.post(f"{game}/{action}", json={"version": self.show(game)["version"], **fields})

    def lines(self, game, action, **fields):
        """Every line of a search."""
        text = self.post(f"{game}/{action}", json=fields).raise_for_status().text
        return [json.loads(line) for line in text.splitlines()]

    def advance(self, game, entries):
        """Makes so many entries, each the first usual move, and lets the bots answer."""
        shown = self.show(game)
        while shown["waitsFor"] == "bot" or (entries and shown["waitsFor"] == "person"):
            if shown["waitsFor"] == "bot":
                [shown] = self.lines(game, "bot", version=shown["version"])
                continue
            token = next(move["token"] for move in shown["frame"]["moves"] if not move["extra"])
            body = {"version": shown["version"], "token": token}
            shown, entries = self.post(f"{game}/move", json=body).raise_for_status().json(), entries - 1
        return shown


def tokens(shown):
    return [move for turn in shown["log"] for move in turn["moves"]]


def refusal(response):
    return response.status_code, response.json()["error"]
