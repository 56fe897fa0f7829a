"""Holds The White Castle's invariants over many games. Run it against the sanitized build:

    make sanitized ARGS="-m bench.soak_white_castle"

After every move the core audits the caps, the 15 figures and 9 dice of a player, and that no card is in
two places. Random games cover the rules broadly, and searched ones make the long chains.
"""

from statistics import mean

import click

from kibitz.bots import make_bot
from kibitz.engine import load

SPECS = [
    f"white-castle:players={players},extras={extras}" for players in (1, 2, 3, 4) for extras in ("off", "on")
]
BOTS = ("greedy", "uct:nodes=50")


def random_games(games, seed):
    for number, spec in enumerate(SPECS):
        load(spec).ruleset.core.soak(-(-games // len(SPECS)), seed + number)


def searched_game(spec, bot, seed):
    """The final scores, and the most effects that were ever pending."""
    state, player, deepest = load(spec).start(), make_bot(bot, seed=seed), 0
    while not state.is_over:
        state.play(state._dealt(seed) if state.is_chance else player.choose(state.view(state.actor)))
        if state._audit():
            raise AssertionError(f"invariant {state._audit()} is broken in {state.fen()}")
        deepest = max(deepest, state.ruleset.core.unpack(state._data)["depth"])
    return state.scores, deepest


def searched_games(games, seed):
    """The deepest chain in them."""
    pairs = [(spec, bot) for bot in BOTS for spec in SPECS]
    return max(searched_game(*pairs[game % len(pairs)], seed + game)[1] for game in range(games))


@click.command(help=__doc__)
@click.option("--random", "unsearched", default=100_000, type=click.IntRange(1), show_default=True)
@click.option("--searched", default=1000, type=click.IntRange(1), show_default=True)
@click.option("--seed", default=1, type=click.IntRange(0), show_default=True)
@click.option(
    "--scores-of", metavar="BOT", help="Instead, print its mean score in the searched games, as two players."
)
def main(unsearched, searched, seed, scores_of):
    if scores_of:
        games = [searched_game("white-castle", scores_of, seed + game)[0] for game in range(searched)]
        print(f"{scores_of} scores {mean(map(mean, games)):.1f} over {searched:,} games")
        return
    random_games(unsearched, seed)
    deepest = searched_games(searched, seed)
    print(
        f"{unsearched:,} random and {searched:,} searched games hold; the deepest chain had {deepest} effects"
    )


if __name__ == "__main__":
    main()
