"""`hint`, `position` and `review`."""

import json
import re
import shlex
import signal
from html.parser import HTMLParser
from pathlib import Path

import pytest

from kibitz.bots.weights import Matrix, read_weights, write_weights
from kibitz.engine import board_text, load, rollout
from kibitz.engine.formats.positions import read_position
from kibitz.engine.formats.record import Record
from tests.support import FIXTURES, ROOT, played

X8 = FIXTURES / "floriferous-x8.kbz"
DAY_2 = X8.with_name("floriferous-day2.toml")


def test_a_hint_as_json_has_the_fixed_keys_and_repeats(kibitz):
    line = ("hint", DAY_2, "--nodes", 500, "--seed", 3, "--top", 2, "--json")
    first, second = (json.loads(kibitz(*line).out) for _ in range(2))
    assert {"actor", "nodes", "time_ms", "exact", "moves"} <= set(first)
    assert (first["actor"], len(first["moves"])) == ("p1", 2)
    assert {"move", "turn", "text", "win", "points", "visits", "line"} <= set(first["moves"][0])
    assert first | {"time_ms": 0} == second | {"time_ms": 0}


def test_solo_floriferous_has_points_and_no_win_chance(kibitz):
    found = json.loads(kibitz("hint", "floriferous:players=1,seed=1", "--json").out)
    assert found["moves"][0]["win"] is None
    assert "Win" not in kibitz("hint", "floriferous:players=1,seed=1").out


@pytest.fixture
def hopeless(tmp_path):
    """Weights by which every position of Floriferous is an even game with no points to come."""
    weights = read_weights(ROOT / "bots" / "nets" / "floriferous.2.msgpack")
    weights.layers = *weights.layers[:2], Matrix(16, bytes(len(weights.layers[2].values)))
    write_weights(tmp_path / "my net, 2.msgpack", weights)
    return tmp_path / "my net, 2.msgpack"


def test_hints_and_reviews_go_by_the_weights_that_are_given(kibitz, hopeless):
    line = ("hint", "floriferous:seed=1", "--nodes", 1, "--json")
    assert json.loads(kibitz(*line).out)["moves"][0]["points"] > 25
    assert json.loads(kibitz(*line, "--weights", hopeless).out)["moves"][0]["points"] < 10
    line = ("review", X8, "--nodes", 1, "--json")
    assert kibitz(*line).out != kibitz(*line, "--weights", hopeless).out
    shipped, given = (
        re.search(r"#1 .*% ±\S+ +(\S+)", kibitz("follow", DAY_2, "--save", name, *more).out)[1]
        for name, more in [("a.kbz", []), ("b.kbz", ["--weights", hopeless])]
    )
    assert float(given) < float(shipped)


@pytest.mark.parametrize("command", ["hint", "follow", "review"])
def test_weights_of_another_game_are_refused(kibitz, command):
    ran = kibitz(
        command, X8 if command == "review" else DAY_2, "--weights", FIXTURES / "pig-weights-1.msgpack"
    )
    assert ran.status == 2
    assert "for pig, not for floriferous" in ran.err


def test_a_move_to_analyse_may_be_given_in_words(kibitz):
    assert "take the sculpture r2 (your move)" in kibitz("hint", DAY_2, "--move", "sculpture").said


def test_a_position_is_brought_up_to_date_in_place(kibitz):
    Path("a.toml").write_text(DAY_2.read_text())
    kibitz("position", "a.toml", "sculpture", "r3", "--set", "discards += F01", "-o", "a.toml")
    position = read_position("a.toml").to_dict()
    assert (position["column"], position["p2"]["row"]) == (3, 3)
    assert "F01" in position["discards"]


def test_the_position_of_a_record_hides_the_other_hands_unless_asked(kibitz):
    Path("a.kbz").write_text("game: coney\n*R01 *R02 *R03 *R04 *R05 *R06 *R07 *R08 *R09 *R10 *R11")
    assert ["R01" in (out := kibitz("position", "a.kbz").out), "R05" in out] == [True, False]
    assert "R05" in kibitz("position", "a.kbz", "--seat", "all").out


def test_a_review_as_json_has_a_grade_for_every_decision(kibitz):
    decisions = json.loads(kibitz("review", X8, "--nodes", 50, "--json").out)["decisions"]
    assert [each["move"] for each in decisions] == [move for move in Record.read(X8).moves if move[0] == "r"]
    assert {"actor", "move", "best", "loss", "grade"} <= set(decisions[0])


def test_a_record_without_decisions_is_reviewed_too(kibitz):
    Path("a.kbz").write_text("game: floriferous\n*B1")
    assert "no decision to grade" in kibitz("review", "a.kbz", "--html", "a.html").said


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_the_review_page_is_self_contained_and_names_stay_text(kibitz):
    name = "<script>Zoë</script>[red]"
    Path("a.kbz").write_text(f"game: connect-four\np1: {name}\n1 2 1 2 1 2 7 2", encoding="utf-8")
    ran = kibitz("review", "a.kbz", "--nodes", 500, "--html", "a.html")
    page = Page(Path("a.html").read_text(encoding="utf-8"))
    assert "better: drop a disc in column 1" in ran.said
    assert name in page.text
    assert ("script" in page.tags, page.tags.count("polyline")) == (False, 2)
    assert page.links
    assert all(link.startswith("#") for link in page.links)


def test_a_rollout_plays_every_listed_move_so_many_games(kibitz):
    line = ("hint", "pig:target=10", "roll", "*5", "--nodes", 50, "--rollout", "--games", 2)
    found = json.loads(kibitz(*line, "--json").out)["rollout"]
    assert (found["games"], sorted(each["turn"] for each in found["moves"])) == (2, [["hold"], ["roll"]])
    assert "limit a --rollout" in kibitz("hint", "pig", "--games", 5).err


def test_ctrl_c_ends_a_rollout_with_its_result(kibitz, monkeypatch):
    def interrupted(*arguments, progress, **options):
        return rollout(*arguments, **options, progress=lambda _: signal.raise_signal(signal.SIGINT))

    monkeypatch.setattr("kibitz.ui.terminal.rolling_out.rollout", interrupted)
    ran = kibitz("hint", "leduc:seed=1", "--nodes", 50, "--rollout")
    assert (ran.status, "Rollout (2 games for each move" in ran.said) == (0, True)


BLUNDER = "game: connect-four\np2: Zoë\n1 2 1 2 1 2 7 7"


def test_a_finding_has_its_board_and_a_command_that_opens_it(kibitz):
    Path("my game.kbz").write_text(BLUNDER, encoding="utf-8")
    line = ("review", "my game.kbz", "--nodes", 300, "--player", 1)
    command = 'kibitz hint "my game.kbz" --at 6 --move 7'
    board = " ".join(board_text(played("connect-four", "1 2 1 2 1 2")).split("\n", 1)[1].split())[:60]
    whole, brief = kibitz(*line, "--html", "a.html").said, kibitz(*line, "--brief").said
    page = " ".join(Page(Path("a.html").read_text(encoding="utf-8")).text.split())
    assert [(command in text, board in text) for text in (whole, page, brief)] == [(1, 1), (1, 1), (1, 0)]
    opened = json.loads(kibitz(*shlex.split(command)[1:], "--nodes", 300, "--json").out)["moves"]
    assert (opened[0]["move"], [each["grade"] for each in opened if each["asked"]]) == ("1", ["blunder"])


def test_a_review_is_limited_to_a_player_by_seat_or_name(kibitz):
    Path("a.kbz").write_text(BLUNDER, encoding="utf-8")
    for player in ("p2", "zoë"):
        found = json.loads(kibitz("review", "a.kbz", "--nodes", 20, "--player", player, "--json").out)
        assert [each["index"] for each in found["decisions"]] == [1, 3, 5, 7]
    assert "there is no seat 'Bob'; valid: p1, p2, 'Zoë'" in kibitz("review", "a.kbz", "--player", "Bob").err


@pytest.mark.parametrize("command", [["play", "--against", "human"], ["follow", "--no-hints"]])
def test_a_game_that_goes_on_from_the_middle_of_a_record_leaves_the_record_whole(kibitz, command):
    Path("a.kbz").write_text(BLUNDER, encoding="utf-8")
    assert kibitz(*command, "a.kbz", "--at", 6, typed=["1", "save"]).status == 0
    assert "save to another file" in kibitz(*command, "a.kbz", "--at", 6, "--save", "./a.kbz").err
    assert Path("a.kbz").read_text(encoding="utf-8") == BLUNDER
    branches = {" ".join(Record.read(path).moves) for path in Path().rglob("connect-four*.kbz")}
    assert branches == {"1 2 1 2 1 2 1"}


def test_at_stops_a_record_and_refuses_what_lies_outside_it(kibitz):
    Path("a.kbz").write_text(BLUNDER, encoding="utf-8")
    kibitz("position", "a.kbz", "--at", 2, "5", "-o", "a.toml")
    assert read_position("a.toml").key == played("connect-four", "1 2 5").key
    assert "--at 9 is past the end of a.kbz, which holds 8 moves" in kibitz("hint", "a.kbz", "--at", 9).err
    assert "--at needs a record" in kibitz("hint", "pig", "--at", 0).err


def test_top_1_gives_its_reason_against_the_runner_up(kibitz):
    Path("a.kbz").write_text(Record.read(X8).until(-1).format())
    assert "the runner-up (r" in kibitz("hint", "a.kbz", "--top", 1).said


def test_a_record_finds_its_card_file_and_refuses_other_cards(kibitz):
    Path("box").mkdir()
    deck = kibitz("cards", "coney").out.replace("R01,white", "R01,black")
    Path("deck.csv").write_text(deck, encoding="utf-8")
    kibitz("play", "coney:cards=deck.csv", "--against", "random", "--seat", 1, "--save", "box/a.kbz")
    Path("deck.csv").rename("box/deck.csv")
    assert kibitz("position", "box/a.kbz").status == 0
    Path("box/deck.csv").write_text(deck.replace("R02,white", "R02,black"), encoding="utf-8")
    assert "line 4: the file was made with other cards" in kibitz("position", "box/a.kbz").err


def test_cards_generates_a_deck_that_can_be_played(kibitz):
    Path("deck.csv").write_text(kibitz("cards", "coney", "--generate", 7).out)
    assert load("coney:cards=deck.csv").ruleset.cards_digest != load("coney").ruleset.cards_digest
    assert "(basic)" in kibitz("cards", "coney", "--generate", 7, "--basic").out
