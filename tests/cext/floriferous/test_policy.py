"""The rollout policy keeps its own short form of the rules, which must agree with the real one."""

import random

import pytest

from bench.tune_policy import format_weights
from kibitz.cext.floriferous.ai.policy import WEIGHTS_FILE, read_weights
from kibitz.engine import load
from tests.support import random_position

pytestmark = pytest.mark.checked
POLICY_WEIGHTS = read_weights()
TABLES = [*(f"floriferous:players={players}" for players in (2, 3, 4)), "floriferous:columns=7"]


@pytest.mark.parametrize("spec", TABLES)
def test_every_seat_ends_with_a_card_for_each_column_and_the_bounties_that_they_match(spec):
    for seed in range(60):
        state = random_position(spec, seed)
        core, variant = state.ruleset.core, state.ruleset.variant
        before, after = core.unpack(state._data), core.rollout_ending(state._data, [], seed)
        hands = [garden | desires << 64 for garden, desires in after["held"][: state.players]]
        assert [hand.bit_count() for hand in hands] == [3 * variant.columns] * state.players
        assert sum(hands).bit_count() == 3 * variant.columns * state.players  # no card twice
        for seat in range(state.players):
            for slot, bounty in enumerate(after["bounties"]):
                assert bool(after["claimed"][seat][slot]) == (
                    core.bounty_match(bounty, after["held"][seat][0]) == 3
                )
                assert before["claimed"][seat][slot] in (0, after["claimed"][seat][slot])


@pytest.mark.parametrize("spec", TABLES)
def test_a_line_to_the_end_of_a_day_gives_what_the_rules_give(spec):
    last_days = 0
    for seed in range(60):
        state, rng, rows = random_position(spec, seed), random.Random(seed), []
        core, start = state.ruleset.core, state._data
        while state.actor is not None:  # the top row may lie face down
            rows.append(int(rng.choice([move for move in state.legal_moves() if move != "r1"])[1]) - 1)
            state.play(f"r{rows[-1] + 1}")
        day, real, quick = (
            core.unpack(start)["day"],
            core.unpack(state._data),
            core.rollout_ending(start, rows, 1),
        )
        assert real["claimed"] == [[each * (each <= day + 1) for each in seat] for seat in quick["claimed"]]
        if state.is_over:
            last_days += 1
            assert all(real[field] == quick[field] for field in ("held", "stones", "pawn"))
    assert last_days > 5


@pytest.mark.parametrize("players", sorted(POLICY_WEIGHTS))
def test_the_fitted_weights_beat_a_player_that_only_counts_points(players):
    def blank(part):
        return [blank(each) for each in part] if isinstance(part, list) else 0

    plain = [{key: blank(part) for key, part in day.items()} for day in POLICY_WEIGHTS[players]]
    core = load(f"floriferous:players={players}").ruleset.core
    assert core.policy_lead(POLICY_WEIGHTS[players], plain, 2400, 1) > 4
    assert abs(core.policy_lead(plain, plain, 2400, 1)) < 0.7


def test_the_tuner_writes_the_weights_as_they_are_read():
    assert format_weights(POLICY_WEIGHTS) == WEIGHTS_FILE.read_text(encoding="utf-8")
