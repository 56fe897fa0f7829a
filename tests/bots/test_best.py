"""The shipped nets, the guided search and the levels. Their strength is measured in bench/."""

from itertools import count

import pytest

from kibitz.bots import make_bot, runner, uct
from kibitz.bots.levels import LEVELS
from kibitz.bots.weights import SHIPPED, read_weights, shipped
from kibitz.cext.registry import ruleset_class
from kibitz.engine import KibitzError, load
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


def without_ties(spec):
    return spec.replace(",win-ties=share", "").replace(",hutch=self", "")


@pytest.mark.parametrize("spec", TABLES)
def test_every_table_has_a_net_that_was_trained_for_it(spec):
    ruleset = load(spec).ruleset
    weights = shipped(ruleset).weights
    # The rule for ties changes no score, and Floriferous's nets learned the one that shares them.
    assert ruleset.spec in [load(each).ruleset.spec for each in map(without_ties, weights.specs)]
    assert ruleset.cards_digest in weights.cards_digests


@pytest.mark.parametrize("players", [2, 3, 4])
def test_coneys_general_nets_have_learned_generated_decks_under_both_hutch_rules(tmp_path, players):
    (tmp_path / "deck.csv").write_text(ruleset_class("coney").generated_cards(1), encoding="utf-8")
    weights = shipped(load(f"coney:players={players},cards={tmp_path / 'deck.csv'}").ruleset).weights
    learned = [spec for spec in weights.specs if f"players={players}" in spec]
    assert {"hutch=self" in spec for spec in learned} == {False, True}
    words = weights.stages[-1].command.split()
    assert float(words[words.index("--generated") + 1]) > 0


@pytest.mark.parametrize("path", sorted(SHIPPED.iterdir()), ids=lambda path: path.stem)
def test_a_shipped_net_says_how_it_was_trained(path):
    stages = read_weights(path).stages
    assert stages
    for stage in stages:
        assert stage.command.startswith("kibitz train ")
        assert f"--seed {stage.seed} " in stage.command
        assert stage.cpu_seconds > 0


@pytest.mark.parametrize(("players", "counts"), [(2, "2"), (3, "3.4"), (4, "3.4")])
def test_coneys_stand_in_deck_has_nets_of_its_own_and_any_other_deck_the_general_ones(
    tmp_path, players, counts
):
    def net_for(text):
        (tmp_path / "deck.csv").write_text(text, encoding="utf-8")
        return shipped(load(f"coney:players={players},cards={tmp_path / 'deck.csv'}").ruleset).path.name

    coney = ruleset_class("coney")
    own = shipped(load(f"coney:players={players}").ruleset).path.name
    assert own == net_for(coney.cards_file.read_text(encoding="utf-8")) == f"coney-stand-in.{counts}.msgpack"
    assert net_for(coney.generated_cards(1)) == f"coney.{counts}.msgpack"


def test_the_shipped_nets_are_small_enough_for_a_phone():
    sizes = [path.stat().st_size for path in SHIPPED.iterdir()]
    assert sum(sizes) <= 20e6
    assert max(sizes) <= 4e6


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


def test_a_search_parameter_in_the_spec_changes_the_search():
    state = load("white-castle:seed=1").start()
    narrow, even = (analyse(f"best:nodes=300,coverage={share}", state).candidates for share in (0, 1))
    assert max(each.visits for each in even) < 110 < 150 < max(each.visits for each in narrow)


@pytest.mark.parametrize("option", ["explore=nan", "explore=-1", "trust=lots", "horizon=1.5"])
def test_a_parameter_out_of_its_range_is_refused_with_the_range(option):
    with pytest.raises(KibitzError, match=rf"{option.split('=')[0]} cannot be .*; valid: .*numbers from"):
        make_bot(f"best:{option}")


@pytest.mark.checked
@pytest.mark.parametrize("game", ["floriferous", "white-castle", "coney"])
def test_slices_that_are_cut_short_change_no_result_of_one_thread(game, monkeypatch):
    state = load(with_seed(game, 1)).start()
    whole = analyse("best:nodes=1200,hash=1", state)
    monkeypatch.setattr(runner, "OVERRUN", 0)
    assert analyse("best:nodes=1200,hash=1", state).candidates == whole.candidates
    assert analyse("best:nodes=600,threads=3", state).nodes == 600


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
def test_higher_levels_agree_more_often_with_a_deep_search(game):
    states = [random_position(game, seed) for seed in range(60)]
    best = [analyse("best:nodes=300", state).move for state in states]
    low, high = (
        sum(analyse(level, state).move == move for state, move in zip(states, best, strict=True))
        for level in (LEVELS[0], LEVELS[-2])
    )
    assert high > low + 5


@pytest.mark.parametrize("game", GAMES)
def test_level_1_lies_between_random_play_and_level_5(game):
    assert mean_lead(game, "level1", "random", deals=10) > 3
    assert mean_lead(game, "level5", "level1", deals=10) > 3


@pytest.mark.parametrize("game", GAMES)
def test_a_level_plays_alike_on_a_machine_that_takes_a_second_for_each_step(game, monkeypatch):
    state = load(with_seed(game, 1)).start()
    quick, seconds = analyse("level8", state), count()
    for module in (runner, uct):
        monkeypatch.setattr(module, "perf_counter", lambda: next(seconds))
    assert analyse("best", state).nodes < 20  # the clock binds a bot that goes by it
    assert analyse("level8", state).candidates == quick.candidates
