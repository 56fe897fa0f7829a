"""`kibitz review` on a match's folder. The expected figures come from reviews of the single games."""

import json
from statistics import fmean

import pytest

from kibitz.engine import from_fen
from kibitz.engine.formats.positions import read_game
from tests.arena.support import played


def test_a_bots_loss_is_the_mean_over_its_decisions_in_the_single_games(kibitz, tmp_path):
    played(tmp_path / "out", game="floriferous", games=4, luck=False)
    found = json.loads(kibitz("review out --nodes 3 --games 2 --all --json"))
    kibitz("report out --records games")
    games = [json.loads(kibitz(f"review games/game-{number}.kbz --nodes 3 --json")) for number in (1, 2)]
    assert (found["games"], found["played"]) == (2, 4)
    for first_seat, bot in enumerate(found["bots"]):
        own = [
            each | {"game": number + 1}
            for number, game in enumerate(games)
            for each in game["decisions"]
            if each["seat"] == (first_seat + number) % 2 and not each["forced"]
        ]
        assert bot["overall"]["decisions"] == len(own)
        assert bot["overall"]["loss"] == pytest.approx(fmean(each["cost"] for each in own), abs=1e-3)
        assert len(bot["phases"]) > 1
        for phase, part in bot["phases"].items():
            costs = [each["cost"] for each in own if each["phase"] == phase]
            assert part["loss"] == pytest.approx(fmean(costs), abs=1e-3)
        findings = {(each["game"], each["index"]) for each in own if each["grade"] not in ("best", "good")}
        assert {(each["game"], each["index"]) for each in bot["worst"]} == findings


def test_the_worst_decisions_are_positions_that_hold_only_what_the_bot_saw(kibitz, tmp_path):
    played(tmp_path / "out", game="coney", games=2, luck=False)
    line = "review out --player random --games 1 --nodes 2"
    [bot] = json.loads(kibitz(f"{line} --json --positions worst"))["bots"]
    kibitz("report out --records games")
    assert (bot["name"], len(bot["worst"])) == ("random", 3)
    for each in bot["worst"]:
        record = read_game(tmp_path / "games" / "game-1.kbz")
        seen = record.until(each["index"]).replay().view(0)
        position = read_game(tmp_path / "worst" / f"game-1-move-{each['index'] + 1}.toml").replay()
        assert (record.moves[each["index"]], from_fen(each["fen"]).key) == (each["move"], seen.key)
        assert (position.legal_moves(), position._knows(1)) == (seen.legal_moves(), False)
    assert "2 games from 3 positions" in kibitz("match worst random random --games 2 --jobs 1 --no-luck")


def test_a_solo_match_is_reviewed_in_points(kibitz, tmp_path):
    played(tmp_path / "out", game="floriferous:players=1", games=1, luck=False)
    text = kibitz("review out --nodes 2")
    assert all(words in text for words in ("2 of 2 games", "In points", "The worst decisions of random"))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("review .", "holds no tournament"),
        ("review out --player gredy", "no entrant is called 'gredy'"),
        ("review out --html page.html", "--html takes one game"),
        ("review game.kbz --games 3", "take the folder of a match"),
    ],
)
def test_a_mistake_is_named(kibitz, tmp_path, line, message):
    played(tmp_path / "out")
    assert message in kibitz(line, status=2)
