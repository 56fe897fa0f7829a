import json
from threading import Event

import pytest

from kibitz.bots import make_bot
from kibitz.engine import KibitzError, Record, from_fen, load, review
from tests.engine.scripted import Scripted
from tests.support import FIXTURES

X8 = Record.read(FIXTURES / "floriferous-x8.kbz")


def reviewed(record, nodes=1000):
    return review(Record.parse(record) if isinstance(record, str) else record, nodes=nodes, seed=1)


def self_play(spec, bot, until=None):
    state, player = load(spec).start(), make_bot(bot, seed=2)
    while not state.is_over and (until is None or state._length < until):
        state.play(player.choose(state.view(state.actor)))
    return state


def test_a_planted_blunder_is_the_top_finding():
    # p1 has three in the first column, and plays elsewhere. Then p2 has three in the second.
    top = reviewed("game: connect-four\n1 2 1 2 1 2 7 2").findings()[0]
    assert (top.seat, top.turn, top.move, top.best, top.grade) == (0, 4, "7", "1", "blunder")


def graded(bot, moves="2", **options):
    return review(Record.parse(f"game: connect-four\n{moves}"), bot, nodes=100, **options)


def test_a_mistake_must_survive_a_longer_second_look():
    bot = Scripted((0.6, 0.4), later=(0.6, 0.59))
    assert graded(bot).decisions[0].grade == "good"
    assert sum(nodes for _, nodes in bot.asked) == 100 + 400


def test_a_decision_that_loses_nothing_is_looked_at_once():
    bot = Scripted((0.6, 0.4))
    assert graded(bot, "1").decisions[0].grade == "best"
    assert sum(nodes for _, nodes in bot.asked) == 100


@pytest.mark.parametrize(("error", "grade"), [(0, "mistake"), (0.03, "doubtful"), (0.1, "good")])
def test_a_grade_is_no_worse_than_the_noise_allows(error, grade):
    assert graded(Scripted((0.6, 0.5), error)).decisions[0].grade == grade


@pytest.mark.parametrize("win", [0.001, 0.999])
def test_in_a_decided_game_a_move_that_throws_points_away_is_judged_by_them(win):
    (finding,) = graded(Scripted((win, win), leads=(-20, -23))).findings()
    assert (finding.grade, finding.by_points, finding.loss_text, finding.loss) == (
        "mistake",
        True,
        "3.0 pts",
        0,
    )


def test_in_an_open_game_points_that_cost_no_win_chance_are_no_mistake():
    assert graded(Scripted((0.5, 0.5), leads=(0, -3))).findings() == []


def test_accuracy_is_the_mean_of_the_turns_and_halves_with_a_loss_of_15_percent():
    players = graded(Scripted((0.6, 0.45, 0.3)), "1 3 2 3").players
    assert [each.accuracy for each in players] == pytest.approx([(100 + 50) / 2, 25])
    assert players[1].cost_by_phase == pytest.approx({"game": 0.6})


def test_one_seat_alone_is_graded_and_the_other_gets_no_second_look():
    bot = Scripted((0.6, 0.3))
    found = graded(bot, "1 2", player=0)
    assert ([each.seat for each in found.decisions], found.players[1].accuracy) == ([0], None)
    assert (sum(nodes for _, nodes in bot.asked), found.unseen) == (200, 0)


def test_a_finding_has_its_phase_its_reason_and_the_position_that_its_player_saw():
    last = len(X8.moves) - 1
    before = X8.until(last).replay()
    # The last pick of example X8 scores less with one of its two cards.
    sheets = {}
    for move in before.legal_moves():
        (after := before.copy()).play(move)
        sheets[move] = after.scores[1]
    worse = min(sheets, key=sheets.get)
    found = reviewed(Record(before.fen(), [worse]), 100)
    (finding,) = found.findings()
    assert (finding.phase, from_fen(finding.fen).key, found.view(finding).key) == ("day 3", *[before.key] * 2)
    assert sum(each.points for each in finding.reasons if each.side == 1) == sheets[worse] - max(
        sheets.values()
    )
    assert finding.reason.startswith("loses")
    assert json.loads(json.dumps(found.to_json())) == found.to_json()


def test_a_stop_ends_a_review_at_the_next_search():
    bot, stop = Scripted((0.6, 0.3)), Event()
    with pytest.raises(KibitzError, match="stopped"):
        graded(bot, "1 1 1 1", stop=stop, progress=lambda done, total: done and stop.set())
    assert len(bot.asked) == 3 + 1


def test_a_bad_roll_counts_as_luck_and_not_as_a_mistake():
    # With 8 of 10 banked against 9, rolling is right, and any face but a 1 wins.
    found = reviewed("game: pig:target=10\nfen: pig:target=10 banked=[8,9]\nroll *1 roll *6 hold", 5000)
    assert found.findings() == []
    assert found.luckiest()[0].moves == ("*1",)
    assert found.players[0].luck == pytest.approx(-6 / 7, abs=0.05)
    assert found.players[1].luck == pytest.approx(6 / 7, abs=0.05)


def test_luck_is_shared_out_among_three_players():
    found = reviewed(Record.from_state(self_play("floriferous:players=3,seed=1", "greedy", until=60)), 100)
    assert found.swings
    assert all(sum(swing.luck) == pytest.approx(0, abs=1e-3) for swing in found.swings)
    assert [player.score for player in found.players] == [None] * 3


def test_a_solo_game_is_measured_in_points():
    state = self_play("floriferous:players=1,seed=1", "random")
    found = reviewed(state, 30)
    assert found.in_points
    assert found.graph[0][-1] == (state._length, state.scores[0])
    assert found.players[0].loss > 3


def test_a_decision_is_graded_from_its_players_view_alone():
    one, other = (reviewed(f"game: leduc\n*Qs *{card} raise", 300).decisions[0] for card in ("Js", "Ks"))
    assert one == other


def test_a_masked_record_grades_the_seat_whose_cards_it_holds():
    state = self_play("coney:seed=1", "greedy", until=40)
    found = reviewed(Record.from_state(state.view(1)), 50)
    assert {each.seat for each in found.decisions} == {1}
    assert found.unseen == state._actors.count(0)


def test_a_correction_is_neither_luck_nor_skill():
    found = reviewed("game: pig:target=10\nroll *2\nset: pig:target=10 banked=[9,0] pot=2\nhold", 300)
    assert found.swings == []


def test_progress_runs_to_the_end():
    calls = []
    review(X8, nodes=20, progress=lambda *call: calls.append(call))
    assert calls == [(done, 30) for done in range(31)]
