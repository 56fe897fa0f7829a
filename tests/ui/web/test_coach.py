"""The coach's requests, and what it keeps."""

import json

import pytest

from kibitz.engine.coach import puzzles
from tests.engine.coach.endings import decisive
from tests.ui.web.coaching import GAME, Coached, skip_days

ANN, BEN, BOT = {"name": "Ann"}, {"name": "Ben"}, {"level": 1}


@pytest.fixture
def table(tmp_path):
    return Coached(tmp_path / "table")


def test_a_finished_game_is_rated_at_once_and_outlasts_the_table_and_the_game(table):
    game = table.finish(table.create(GAME, [ANN, BOT]))
    frame, told = table.get(game)["frame"], table.get(f"{game}/rating")
    assert (told["change"] > 0) == (frame["winners"] == [0])
    table.ask("DELETE", game)
    found = Coached(table.folder).progress(" ann ")  # the first table was never closed
    assert (found["standing"]["games"], found["standing"]["rating"]) == (1, told["rating"])
    assert found["score"][0][1] == sum(frame["sheet"][0].values())
    assert table.summary("Ben")["standing"]["games"] == 0


HELP = {
    "hint": lambda table, game: table.ask("POST", f"{game}/hint", {}),
    "review": lambda table, game: table.ask("POST", f"{game}/review", {}),
    "tutor": lambda table, game: table.work(f"{game}/tutor", version=0, token="r1"),
    "undo": lambda table, game: table.post(f"{game}/undo", {"version": table.play(game, "r1")["version"]}),
    "variation": lambda table, game: table.post(f"{game}/branch", {"seats": [ANN, BOT], "index": 16}),
    "puzzle": lambda table, game: table.post(f"{game}/exercise", {}),
}


@pytest.mark.parametrize("help", HELP)
def test_help_makes_a_game_unrated_for_good(table, help):
    game = table.create(GAME, [ANN, BOT])
    assert table.get(game)["rated"]
    HELP[help](table, game)
    assert not Coached(table.folder).get(game)["rated"]


def test_an_unrated_game_counts_for_progress_alone(table):
    game = table.create(GAME, [ANN, BOT])
    HELP["hint"](table, game)
    assert table.get(f"{table.finish(game)}/rating") == {}
    assert (table.progress("Ann")["games"], table.progress("Ann")["standing"]["games"]) == (1, 0)


def test_only_the_usual_game_of_one_person_against_one_level_is_rated(table):
    games = [table.create(GAME, seats) for seats in ([ANN, BEN], [ANN, BOT, BOT], [ANN], [BOT, BOT])]
    games.append(table.create(GAME, [ANN, BOT], mode="follow", me=0))
    games.append(table.create(GAME, [ANN, BOT], options={"columns": "7"}))
    assert [table.get(game)["rated"] for game in games] == [False] * 6
    assert table.get("games/" + table.post(f"{table.create(GAME, [BOT, ANN])}/rematch", {})["id"])["rated"]


def test_the_first_end_of_a_game_stands(table):
    game = table.finish(table.create(GAME, [ANN, BOT]))
    before = table.progress("Ann")
    shown = table.post(f"{game}/undo", {"version": table.get(game)["version"]})
    table.play(game, shown["frame"]["moves"][-1]["token"])
    assert table.finish(game) and table.progress("Ann") == before


def test_a_review_gives_each_person_their_accuracy_and_their_mistakes(table):
    moves, state, wins, loses = decisive()
    game, person = table.create(GAME, [ANN, BEN]), ["Ann", "Ben"][state.actor]
    for move in [*moves, loses]:
        table.play(game, move)
    assert "review is missing" in table.refusal(f"{game}/mistakes", {"seat": 0})[1]
    assert table.progress(person)["unreviewed"] == [game.removeprefix("games/")]
    summary = table.work(f"{game}/review")["review"]["players"][state.actor]
    found = table.progress(person)
    assert (found["accuracy"][0][1], found["unreviewed"]) == (round(summary["accuracy"], 1), [])
    told = table.post(f"{game}/mistakes", {"seat": state.actor})
    assert (told["person"], told["exercises"][-1]["answer"]) == (person, [wins])


def test_the_tutor_makes_no_move(table):
    moves, _, wins, loses = decisive()
    game = table.create(GAME, [ANN, BEN])
    for move in moves:
        shown = table.play(game, move)
    found = [table.work(f"{game}/tutor", version=shown["version"], token=each) for each in (wins, loses)]
    assert (found[0]["objection"], found[1]["objection"]["grade"]) == (None, "blunder")
    assert table.get(game) == shown


def test_a_missed_exercise_comes_back_the_next_day_for_that_person(table, monkeypatch):
    first = puzzles.shipped(GAME)[0]
    assert table.miss("Ann")["backInDays"] == 1
    assert table.summary("Ann")["due"] == 0
    assert table.post("coach/puzzle", {"person": "Ann", "game": GAME})["number"] == 2
    skip_days(monkeypatch, 1)
    assert (table.summary("Ann")["due"], table.summary("Ben")["due"]) == (1, 0)
    [exercise] = table.post("coach/due", {"person": "Ann", "game": GAME})["exercises"]
    verdict = table.work("coach/verdict", person="Ann", exercise=exercise, moves=first.answer)
    assert (verdict["right"], verdict["backInDays"], table.summary("Ann")["due"]) == (True, 3, 0)


def test_an_exercise_shows_no_other_hand(table):
    exercise = table.post("coach/puzzle", {"game": "coney"})["exercise"]
    shown = table.post("coach/position", {"exercise": exercise})["game"]
    assert "stand-in" in shown["standIn"]
    start = table.post(f"{table.create('coney', [ANN, BOT])}/exercise", {})
    assert (
        table.post("coach/position", {"exercise": start})["game"]["frame"]["position"]["p2"]["hand"]
        == ["?"] * 4
    )


def test_progress_is_exported_merged_and_deleted_person_by_person(table, tmp_path, monkeypatch):
    other = Coached(tmp_path / "other")
    table.finish(table.create(GAME, [ANN, BOT]))
    table.miss("Ann"), table.miss("Ben")
    skip_days(monkeypatch, 1)
    other.miss("ANN"), other.summary("Ann")
    for _ in range(2):
        assert other.post("import", table.ask("GET", "export").content)["differing"] == []
    assert other.progress("Ann")["standing"] == table.progress("Ann")["standing"]
    assert sorted(len(json.loads(p.read_text())["days"]) for p in other.folder.glob("practice/*")) == [1, 2]
    other.post("coach/delete", {"person": "ann"})
    assert Coached(other.folder).post("coach/overview", {})["people"] == ["Ben"]
    assert len(other.get("lobby")["games"]) == 1


@pytest.mark.parametrize(("content", "cause"), [("{", "is damaged"), ('{"format": 2}', "format")])
def test_a_file_that_cannot_be_read_is_named_and_left_alone(table, content, cause):
    table.miss("Ann")
    [path] = table.folder.glob("practice/*")
    path.write_text(content)
    table = Coached(table.folder)
    table.miss("Ann")
    [problem] = table.post("coach/overview", {})["problems"]
    assert path.name in problem and cause in problem
    assert path.read_text() == content


def test_progress_that_cannot_be_saved_is_kept_until_it_can(table):
    table.folder.mkdir()
    (table.folder / "practice").write_text("in the way")
    assert "not saved yet" in table.miss("Ann")["unsaved"]
    (table.folder / "practice").unlink()
    assert table.post("coach/overview", {})["problems"] == []
    assert Coached(table.folder).post("coach/overview", {})["people"] == ["Ann"]


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("coach/puzzle", {"game": "chess"}, "unknown game"),
        ("coach/puzzle", {"game": GAME, "number": 0}, "there is no puzzle 0"),
        ("coach/position", {"exercise": {"fen": "floriferous"}}, "needs a decision"),
        ("coach/verdict", {"exercise": {"fen": ""}}, "the FEN is empty"),
    ],
)
def test_a_bad_request_is_told_its_cause(table, path, body, cause):
    assert cause in table.refusal(path, body)[1]
