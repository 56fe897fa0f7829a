"""The shipped nets, the guided search and the levels. Their strength is measured in bench/."""

import pytest

from kibitz.bots import make_bot, runner
from kibitz.bots.blend import blended
from kibitz.bots.calibration import calibrated
from kibitz.bots.levels import LADDERS, LEVELS
from kibitz.bots.weights import SHIPPED, shipped
from kibitz.cext.registry import ruleset_class
from kibitz.engine import KibitzError, load
from kibitz.search.row import Estimate, Row
from tests.support import analyse, random_game, random_position, with_seed

GAMES = ["floriferous", "white-castle", "coney"]
TABLES = [
    *(f"{game}:players={players}" for game in GAMES for players in (2, 3, 4)),
    "white-castle:players=1,rival=hard",
    "floriferous:players=1",
    *(f"floriferous:players={players},columns=7" for players in (1, 2)),
]


def mean_lead(spec, first, second, deals):
    """The first bot's points over the second's, with each deal played from both seats."""
    total = 0
    for deal in range(deals):
        for seat in (0, 1):
            state = load(with_seed(spec, deal)).start()
            bots = {seat: make_bot(first, seed=deal), 1 - seat: make_bot(second, seed=deal)}
            while not state.is_over:
                state.play(bots[state.actor].choose(state.view(state.actor)))
            total += state.scores[seat] - state.scores[1 - seat]
    return total / (2 * deals)


@pytest.mark.parametrize("spec", TABLES)
def test_every_table_has_a_net_that_was_trained_for_it(spec):
    ruleset = load(spec).ruleset
    weights = shipped(ruleset).weights
    assert ruleset.spec in weights.specs
    assert ruleset.cards_digest in weights.cards_digests
    for stage in weights.stages:
        assert stage.command.startswith("kibitz train ")
        assert f"--seed {stage.seed} " in stage.command
        assert stage.cpu_seconds > 0


def test_the_shipped_nets_fit_in_20_mb():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) <= 20e6


def test_best_says_when_its_net_has_not_seen_the_cards(tmp_path):
    cards, bot = tmp_path / "cards.toml", make_bot()
    built_in = ruleset_class("floriferous").cards_file.read_text(encoding="utf-8")
    cards.write_text(built_in)
    assert bot._remark(load(f"floriferous:cards={cards}").ruleset) == ""
    cards.write_text(built_in.replace("tea = 2", "tea = 3"))
    assert "trained on other cards" in bot._remark(load(f"floriferous:cards={cards}").ruleset)


@pytest.mark.parametrize("game", GAMES)
def test_a_small_search_outscores_greedy(game):
    assert mean_lead(game, "best:nodes=10", "greedy", deals=10) > 2


def test_aiming_at_points_raises_the_scores_in_the_white_castle():
    def total(bot):
        games = [load(f"white-castle:seed={deal}").start() for deal in range(20)]
        for state in games:
            while not state.is_over:
                state.play(bot.choose(state.view(state.actor)))
        return sum(sum(state.scores) for state in games)

    assert total(make_bot("best:nodes=10,aim=points", 1)) > 1.04 * total(make_bot("best:nodes=10", 1))


def test_an_unknown_aim_is_refused_with_the_valid_ones():
    with pytest.raises(KibitzError, match="aim cannot be 'fun'; valid: win, points"):
        make_bot("best:aim=fun")


def test_playouts_get_most_of_the_say_in_the_win_once_they_are_many():
    rows = [Row((move,), (move,), 5, win, 0, 35, (win, 1 - win)) for move, win in [("a", 0.6), ("b", 0.2)]]

    def estimates(playouts):
        return {"a": Estimate(playouts, 0.2, (0.2, 0.8)), "b": Estimate(playouts, 0.6, (0.6, 0.4))}

    first, second = blended(rows, estimates(10**6), seat=0, per_lead=0)
    assert (first.turn, first.points, second.turn) == (("b",), 35, ("a",))
    assert (first.win, *second.wins) == pytest.approx((0.5, 0.3, 0.7), abs=1e-3)
    assert blended(rows, estimates(5), seat=0, per_lead=0)[0].turn == ("a",)
    assert blended(rows, {}, seat=0, per_lead=0) == rows


@pytest.mark.parametrize("spec", ["white-castle", "white-castle:players=1", "coney:players=3"])
def test_calibration_keeps_the_order_of_chances_and_their_sum(spec):
    ruleset = load(spec).ruleset
    players, sides = ruleset.core.players, ruleset.core.sides
    found = []
    for win in (0, 0.2, 0.8, 1):
        wins = (win, *[(1 - win) / (sides - 1)] * (players - 1))
        row = calibrated(Row(("a",), ("a",), 5, win, 0, 35, wins), ruleset, seat=0)
        assert row.win == row.wins[0]
        assert players < sides or sum(row.wins) == pytest.approx(1)
        found.append(row.win)
    assert 0 == found[0] < found[1] < 0.2 < 0.8 < found[2] < found[3] == 1


@pytest.mark.checked
@pytest.mark.parametrize("megabytes", [1, 64])
@pytest.mark.parametrize("game", ["floriferous:players=1", "white-castle", "coney"])
def test_threads_in_one_graph_lose_no_visit_even_when_it_is_full(game, megabytes):
    state = load(with_seed(game, 1)).start()
    answer = analyse(f"best:nodes=1500,threads=4,hash={megabytes}", state)
    assert sum(each.visits for each in answer.candidates) == 1500
    assert (answer.hashfull > 990) == (megabytes == 1)
    alone = analyse("best:nodes=1500", state).candidates[0]
    assert answer.candidates[0].points == pytest.approx(alone.points, rel=0.1)


@pytest.mark.checked
@pytest.mark.parametrize("game", ["floriferous", "white-castle", "coney"])
def test_slices_that_are_cut_short_lose_no_visit_and_change_no_result_of_one_thread(game, monkeypatch):
    state = load(with_seed(game, 1)).start()
    whole = analyse("best:nodes=600", state)
    monkeypatch.setattr(runner, "OVERRUN", 0)
    assert analyse("best:nodes=600", state).candidates == whole.candidates
    shared = analyse("best:nodes=600,threads=3", state)
    assert (shared.nodes, sum(each.visits for each in shared.candidates)) == (600, 600)


def test_the_guided_search_ends_a_slice_when_its_time_is_up():
    bot = make_bot("best:nodes=10,threads=2")
    analyse(bot, load("coney:seed=1").start())
    ((guided,),) = bot._searches.values()
    assert (guided.run(50), guided.run(50, 0)) == (50, 1)


@pytest.mark.parametrize("threads", [1, 2])
def test_at_a_full_table_of_floriferous_the_points_are_those_of_good_play(threads):
    answer = analyse(f"best:nodes=300,threads={threads}", load("floriferous:players=4,seed=1").start())
    assert (answer.nodes, len(answer.candidates)) == (300, 5)
    assert answer.candidates[0].points > 32
    assert sum(answer.candidates[0].wins) == pytest.approx(1, abs=0.01)


def test_the_guided_search_comes_near_the_exact_values():
    """Late in Floriferous, where the solver needs more than `nodes` allows it."""
    gaps = []
    for seed in range(30):
        state = [each.copy() for each in random_game("floriferous", seed) if each.actor is not None][-8]
        guided, solved = (analyse(f"best:nodes={nodes}", state) for nodes in (40, 10**6))
        assert solved.exact
        if not guided.exact:
            true = {each.move: each.win for each in solved.candidates}
            gaps.append(
                (solved.candidates[0].win - true[guided.move], guided.candidates[0].win - true[guided.move])
            )
    assert len(gaps) >= 20
    assert sum(loss for loss, _ in gaps) / len(gaps) < 0.01
    assert sum(abs(error) for _, error in gaps) / len(gaps) < 0.05


@pytest.mark.parametrize("game", GAMES)
def test_each_level_searches_more_or_errs_less_than_the_one_below(game):
    ladder = [(level.nodes, -level.blur) for level in LADDERS[game]]
    assert len(ladder) == len(LEVELS)
    assert ladder == sorted(set(ladder))


@pytest.mark.parametrize("game", GAMES)
def test_level_1_lies_between_random_play_and_level_5(game):
    assert mean_lead(game, "level1", "random", deals=10) > 3
    assert mean_lead(game, "level5", "level1", deals=10) > 3


@pytest.mark.parametrize("game", GAMES)
def test_a_level_does_not_depend_on_the_clock(game):
    state = random_position(game, 1)
    plain, patient = (analyse(bot, state) for bot in ("level7", "level7:movetime=100000"))
    assert (plain.nodes, plain.candidates) == (patient.nodes, patient.candidates)
