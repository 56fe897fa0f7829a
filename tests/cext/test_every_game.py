"""The contract of the game interface, over every game and the option lists that it names as examples."""

import io
import pickle
import random
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.console import Console

from kibitz.engine import KibitzError, from_fen, load
from tests.support import SPECS, played, random_game, random_move, random_position, with_seed

pytestmark = [pytest.mark.parametrize("spec", SPECS), pytest.mark.checked]
seeds = given(seed=st.integers(0, 2**32))
few = settings(max_examples=3, derandomize=True, deadline=None, database=None)


def some_positions(spec, seed, every):
    """The start, the end, and one in `every` of the positions between."""
    rng = random.Random(seed)
    for state in random_game(spec, seed):
        if state.is_over or not state.history or rng.randrange(every) == 0:
            yield state


def test_tokens_are_distinct_words(spec):
    ruleset = load(spec).ruleset
    tokens = [token.lower() for token in (*ruleset.decisions, *ruleset.outcomes)]
    assert len(set(tokens)) == len(tokens)
    assert all(re.fullmatch(r"[^\s,#*?][^\s,#]*", token) for token in ruleset.decisions)
    assert all(re.fullmatch(r"\*[^\s,#]+", token) for token in ruleset.outcomes)
    assert ruleset.core.size <= 512
    assert ruleset.core.size % 8 == 0


def test_the_inputs_of_the_net_fit_the_arrays_of_the_search(spec):
    """The limits are MAX_INPUTS of cext/inputs.pxd and MAX_ACTIVE of cext/core.pxd."""
    assert load(spec).ruleset.core.feature_count < 6080
    for state in some_positions(spec, 3, every=5):
        assert state.view(0).observation().sum() < 0.9 * 384  # good play turns on more than random play


def test_random_games_hold_the_invariants(spec):
    core = load(spec).ruleset.core
    assert len(core.soak(300, 1)) == core.sides


@few
@seeds
def test_random_play_ends_with_a_result(spec, seed):
    for state in random_game(spec, seed):
        moves = state.legal_moves()
        assert len(set(moves)) == len(moves)
        assert bool(moves) != state.is_over
        assert set(moves) <= set(state._table_moves())
        assert [sum(side.values()) for side in state.score_sheet()][: state.players] == state.scores
        if state.is_chance:
            assert sum(chance for _, chance in state.chance_outcomes()) == pytest.approx(1)
            assert min(chance for _, chance in state.chance_outcomes()) > 0
    has_rival = len(state.score_sheet()) > state.players
    assert sum(state.win_shares) in ([0, 1] if has_rival else [pytest.approx(1)])


@few
@seeds
def test_a_copy_is_independent(spec, seed):
    state = random_position(spec, seed)
    before = state.fen(), state.key, state.history
    copy = state.copy()
    assert (copy.fen(), copy.key, copy.history) == before
    copy.play(copy.legal_moves()[0])
    assert (state.fen(), state.key, state.history) == before
    assert copy.key != state.key


@few
@seeds
def test_a_fen_restores_the_position(spec, seed):
    for state in some_positions(spec, seed, every=6):
        for original in (state, state.view(0)._state()):
            fen = original.fen()
            assert "moves" not in fen.lower()
            assert "\n" not in fen
            restored = from_fen(fen)
            assert (restored.fen(), restored.key) == (fen, original.key)
            assert restored._table_moves() == original._table_moves()


@few
@seeds
def test_a_seeded_game_goes_on_alike_from_its_fen_and_its_pickle(spec, seed):
    state, rng = random_position(with_seed(spec, seed), seed), random.Random(seed)
    twins = [from_fen(state.fen()), pickle.loads(pickle.dumps(state))]
    while not state.is_over:
        move = random_move(state, rng)
        for each in (state, *twins):
            each.play(move)
        assert [twin.key for twin in twins] == [state.key] * 2
    assert twins[1].history == state.history
    assert twins[0].scores == state.scores


@few
@seeds
def test_the_history_of_a_seeded_game_replays_without_the_seed(spec, seed):
    state = random_position(with_seed(spec, seed), seed)
    replayed = played(spec, [token.swapcase() for token in state.history])
    assert replayed.key == state.key
    assert replayed.view(0).fen() == state.view(0).fen()
    assert b"seed" not in pickle.dumps(state.view(0))


def test_seeds_deal_each_outcome_at_its_probability(spec):
    events = [state.copy() for state in random_game(spec, 5) if state.is_chance]
    for state in events[:: max(1, len(events) // 6)]:
        trials = 3000
        counts = Counter(state._dealt(seed) for seed in range(trials))
        expected = dict(state.chance_outcomes())
        assert set(counts) <= set(expected)
        for token, chance in expected.items():
            assert abs(counts[token] - trials * chance) <= 5 * (trials * chance) ** 0.5 + 2


@few
@seeds
def test_a_masked_history_replays_to_the_view(spec, seed):
    state = random_position(spec, seed)
    for seat in range(state.players):
        view = state.view(seat)
        replayed = played(spec, view.history).view(seat)
        assert (replayed.key, replayed.fen(), replayed.history) == (view.key, view.fen(), view.history)


@few
@seeds
def test_a_resampled_world_has_the_same_view(spec, seed):
    for state in some_positions(spec, seed, every=15):
        for seat in range(state.players):
            view = state.view(seat)
            world = view.sample(seed)
            again = world.view(seat)
            assert world._audit() == 0
            assert (again.key, again.fen(), again.history) == (view.key, view.fen(), view.history)
            assert (again.observation() == view.observation()).all()
            if seat == state.actor:
                assert world.legal_moves() == view.legal_moves() == state.legal_moves()


@few
@seeds
def test_whatever_may_be_entered_leads_to_a_sound_position(spec, seed):
    rng, state = random.Random(seed), load(spec).start()
    while not state.is_over:
        state.play(rng.choice([move for move in state._table_moves() if "?" not in move]))
        assert state._audit() == 0
    assert from_fen(state.fen()).scores == state.scores


def test_every_move_has_words_and_every_position_a_picture(spec):
    names = ["[bold]Zoë", "B", "C", "D"]
    for state in some_positions(spec, 1, every=12):
        ruleset, view = state.ruleset, state.view(0)
        texts = [state.describe(move) for move in state.legal_moves()]
        assert all(texts)
        assert state.is_chance or len(set(texts)) == len(texts)
        assert state.is_over or ruleset.prompt(view._data)
        console = Console(file=io.StringIO(), width=80)
        console.print(ruleset.render(view._data, names[: state.players]))
        assert console.file.getvalue().strip()
    assert "[bold]Zoë" in console.file.getvalue()


def test_a_refused_move_is_named_and_changes_nothing(spec):
    state = random_position(spec, 2)
    before = state.fen(), state.history
    ruleset = state.ruleset
    illegal = sorted({*ruleset.decisions, *ruleset.outcomes} - set(state._table_moves()))
    for token in ["nonsense", "*?", "", *illegal[:: len(illegal) // 40 + 1]]:
        with pytest.raises(KibitzError, match=re.escape(repr(token))):
            state.play(token)
    assert (state.fen(), state.history) == before
