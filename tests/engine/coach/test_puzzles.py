"""bench/puzzles.py checks that the shipped answers are best."""

import pytest

from kibitz.engine import KibitzError, load
from kibitz.engine.coach import exercises
from kibitz.engine.coach.puzzles import mining, parse, shipped_path
from kibitz.engine.coach.puzzles.mining import GAP, has_few_ways, mine


@pytest.mark.parametrize("game", ["floriferous", "white-castle", "coney"])
def test_every_shipped_puzzle_is_legal_and_its_answer_is_a_whole_turn(game):
    text = shipped_path(game).read_text("utf-8")
    file = parse(text)
    assert len(file.puzzle) >= 200 and f"--count {len(file.puzzle)} " in file.command
    assert len({each.fen for each in file.puzzle}) == len(file.puzzle)
    assert [each.difficulty for each in file.puzzle] == sorted(each.difficulty for each in file.puzzle)
    assert ("stand-in" in text[:200]) == bool(load(game).stand_in)
    for puzzle in file.puzzle:
        view = puzzle.exercise.view()
        assert view.ruleset.spec == load(game).spec and view.fen() == puzzle.fen
        assert {puzzle.answer[0], puzzle.missed} < set(view.legal_moves())
        assert puzzle.answer[0] != puzzle.missed and puzzle.gap >= GAP
        assert not exercises.goes_on(view, exercises.after(view, puzzle.answer))


def test_a_seed_gives_the_same_puzzles_again_and_another_seed_others():
    ruleset = load("floriferous").ruleset
    first, again, other = (list(mine(ruleset, 2, 100, seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_a_turn_with_very_many_ways_makes_no_puzzle(monkeypatch):
    state = load("coney:seed=1").start()
    view = state.view(state.actor)
    assert not has_few_ways(view, "restock")
    assert has_few_ways(view, "growth")
    monkeypatch.setattr(mining, "has_few_ways", lambda view, move: False)
    monkeypatch.setattr(mining, "PATIENCE", 30)
    with pytest.raises(KibitzError, match="gave no puzzle"):
        next(mine(load("floriferous").ruleset, 1, 100, 1))
