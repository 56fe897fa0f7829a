"""`uct` against OpenSpiel's C++ ISMCTS, on OpenSpiel's own Leduc poker and at equal simulations:

    .venv/bin/python -m bench.leduc_versus_openspiel --deals 2000

Both play their most visited move, and every deal is played from both seats.
"""

import random
import statistics

import click
import pyspiel

from kibitz.bots import make_bot
from kibitz.engine import load

CARDS = ("*Js", "*Jh", "*Qs", "*Qh", "*Ks", "*Kh")  # in the order of OpenSpiel's actions
BETS = ("fold", "call", "raise")
EXPLORATION = 0.7 * 26  # that of `uct`, for utilities that span 26 chips


def chips_won(bot, rival, seat, cards):
    theirs, ours = pyspiel.load_game("leduc_poker").new_initial_state(), load("leduc").start()
    deck = iter(cards)
    while not ours.is_over:
        if ours.is_chance:
            action = next(deck)
        elif ours.actor == seat:
            action = BETS.index(bot.choose(ours.view(seat)))
        else:
            action = rival.step(theirs)
        ours.play((CARDS if ours.is_chance else BETS)[action])
        theirs.apply_action(action)
    assert ours.scores == theirs.returns()
    return ours.scores[seat]


@click.command(help="Prints the chips a hand that `uct` wins, with a 95% interval over the deals.")
@click.option("--simulations", default=200, type=click.IntRange(3), show_default=True)
@click.option("--deals", default=2000, type=click.IntRange(2), show_default=True)
def main(simulations, deals):
    rng, bot, means = random.Random(1), make_bot(f"uct:nodes={simulations},hash=8"), []
    rollouts, most_visited = (
        pyspiel.RandomRolloutEvaluator(1, 1),
        pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
    )
    rival = pyspiel.ISMCTSBot(1, rollouts, EXPLORATION, simulations, final_policy_type=most_visited)
    for deal in range(deals):
        cards = rng.sample(range(len(CARDS)), 3)
        bot.new_game(deal)
        means.append(statistics.mean(chips_won(bot, rival, seat, cards) for seat in (0, 1)))
    error = 1.96 * statistics.stdev(means) / deals**0.5
    print(f"{statistics.mean(means):+.2f} ± {error:.2f} chips a hand, over {deals} deals")


if __name__ == "__main__":
    main()
