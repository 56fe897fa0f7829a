import pytest

from kibitz.bots import make_bot
from kibitz.engine import load
from kibitz.engine.analysis.hints import adviser
from kibitz.engine.analysis.review import review
from kibitz.engine.formats.record import Record
from tests.support import FIXTURES

X8 = Record.read(FIXTURES / "floriferous-x8.kbz")


def reviewed(record, nodes=1000):
    return review(Record.parse(record) if isinstance(record, str) else record, adviser(1, 1), nodes=nodes)


def self_play(spec, bot, until=None):
    state, player = load(spec).start(), make_bot(bot, seed=2)
    while not state.is_over and (until is None or state._length < until):
        state.play(player.choose(state.view(state.actor)))
    return state


def test_a_planted_blunder_is_the_top_finding():
    # p1 has three in the first column, and plays elsewhere. Then p2 has three in the second.
    top = reviewed("game: connect-four\n1 2 1 2 1 2 7 2").findings()[0]
    assert (top.seat, top.turn, top.move, top.best, top.grade) == (0, 4, "7", "1", "blunder")


def test_a_game_between_best_bots_has_almost_no_blunders():
    found = reviewed(Record.from_state(self_play("floriferous:seed=5", "best:nodes=3000")), nodes=3000)
    assert len(found.decisions) == 30
    assert sum(each.grade in ("mistake", "blunder") for each in found.decisions) <= 1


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
    found = reviewed(Record.from_state(state), 100)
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
    review(X8, adviser(1, 1), nodes=20, progress=lambda *call: calls.append(call))
    assert calls == [(done, 30) for done in range(31)]
