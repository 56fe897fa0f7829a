"""A Kibitz bot against OpenSpiel's own MCTS at our games, at equal simulations for each decision:

    .venv/bin/python -m bench.versus_openspiel --games 100

The rival is the C++ `MCTSBot`, or the Python `ISMCTSBot` where cards are hidden, since `MCTSBot` would see
them and the C++ ISMCTS cannot play a game that is defined in Python. Both use random playouts. Every call
to our games goes through Python, so equal simulations give the rival far more time.
"""

import time

import click
import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from kibitz.arena.stats import share
from kibitz.engine import openspiel

GAMES = ("floriferous", "white-castle", "coney")
EXPLORATION = 0.7  # that of `uct`, for rewards from 0 to 1
MEMORY_MB = 1000


def rival(game, simulations, seed):
    """A function from a state to OpenSpiel's action."""
    constant = EXPLORATION * (game.max_utility() - game.min_utility())
    if game.get_type().information == pyspiel.GameType.Information.PERFECT_INFORMATION:
        evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
        bot = pyspiel.MCTSBot(game, evaluator, constant, simulations, MEMORY_MB, False, seed, False)
        return lambda state: bot.step_with_policy(state)[1]  # its `step` crashes on a game in Python
    rng = np.random.RandomState(seed)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), constant, simulations, random_state=rng)
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.uniform))
    return bot.step


def play(game, choosers, deal):
    """The finished game of that deal, and each seat's CPU seconds."""
    state, seconds = game.new_initial_state(), [0.0] * len(choosers)
    while not state.is_terminal():
        if state.is_chance_node():
            action = state.string_to_action(state.kibitz._dealt(deal))
        else:
            seat, start = state.current_player(), time.process_time()
            actions = state.legal_actions()
            action = choosers[seat](state) if len(actions) > 1 else actions[0]
            seconds[seat] += time.process_time() - start
        state.apply_action(action)
    return state.kibitz, seconds


def contest(spec, bot, simulations, games):
    game, rows = openspiel.load(spec), []
    players = game.num_players()
    for number in range(games):
        deal, seat = divmod(number, players)
        choosers = [rival(game, simulations, number * players + other) for other in range(players)]
        choosers[seat] = openspiel.bot(f"{bot}:nodes={simulations}", number).step
        end, seconds = play(game, choosers, deal)
        margin = end.scores[seat] - np.delete(end.scores, seat).max()
        rows.append((deal, end.win_shares[seat], margin, seconds[seat], np.delete(seconds, seat).mean()))
    deals, wins, margins, ours, theirs = np.array(rows).T
    won, (low, high) = share(deals.astype(int), wins)
    return (
        f"{spec}: {bot} wins {won:.1%} ({low:.1%} to {high:.1%}) of {games} games, "
        f"margin {margins.mean():+.1f}; CPU a game {ours.mean():.2f} s against {theirs.mean():.2f} s"
    )


@click.command(help="Plays BOT against OpenSpiel's MCTS in each of SPECS, every deal from every seat.")
@click.argument("specs", nargs=-1)
@click.option("--bot", default="best", show_default=True, help="A built-in bot's name.")
@click.option("--simulations", default=200, type=click.IntRange(2), show_default=True)
@click.option("--games", default=20, type=click.IntRange(1), show_default=True, help="For each spec.")
def main(specs, bot, simulations, games):
    for spec in specs or GAMES:
        print(contest(spec, bot, simulations, games), flush=True)


if __name__ == "__main__":
    main()
