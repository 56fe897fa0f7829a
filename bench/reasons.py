"""How often a reason that a hint names has the same sign in a hint with another seed."""

from threading import Event

import click

from bench.advice import positions, share, specs_argument
from bench.matches import print_row
from kibitz.bots.forecast import Source
from kibitz.engine import analyse
from kibitz.engine.analysis.hints import adviser, futures_for
from kibitz.engine.analysis.reasons import compare


def kept_signs(view, nodes, seed):
    """The other hint may finish either turn in another way. A move that it does not list is left out."""
    bot = adviser(1)
    first, second = (
        analyse(view, bot, nodes=nodes, seed=2 * seed),
        analyse(view, bot, nodes=nodes, seed=2 * seed + 1, explain=False),
    )
    again = {option.move: option.turn for option in second.moves}
    rows = [option for option in first.moves[1:] if option.reasons and option.move in again]
    if first.best.move not in again:
        return []
    turns = [again[option.move] for option in (first.best, *rows)]
    found = compare(bot, view, turns, seed=2 * seed + 1, futures=futures_for(nodes), stop=Event())
    return [
        differences.mean(Source(reason.side, reason.category, reason.item)) * reason.points > 0
        for option, differences in zip(rows, found, strict=True)
        for reason in option.reasons
    ]


@click.command(help=__doc__)
@specs_argument
@click.option("--nodes", default=2000, help="For each hint.")
@click.option("--seconds", default=30.0, help="CPU time for each game.")
@click.option("--seed", default=700_000)
def main(specs, nodes, seconds, seed):
    print_row("Game", "Positions", "Reasons that keep their sign")
    for spec in specs:
        signs = [kept_signs(view, nodes, number) for number, view in positions(spec, seed, seconds)]
        print_row(f"`{spec}`", len(signs), share(signs))


if __name__ == "__main__":
    main()
