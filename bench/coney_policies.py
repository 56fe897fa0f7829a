"""How Coney's stand-in deck plays under three policies, with `reserve=2`:

    .venv/bin/python -m bench.coney_policies --games 1000

The rollout policy is written here once more, on the legal moves, to count its decisions and to check the
compiled one.
"""

import random
from statistics import mean, stdev

import click

from kibitz.bots import make_bot
from kibitz.cext.coney.core.state import Action, Step
from kibitz.cext.state import State
from kibitz.engine import load

GREEDY = make_bot("greedy")
HEADER = "| Policy | Players | Rounds | Cap | Decisions | Score | Winner | Reshuffle |\n" + "|---" * 8 + "|"


def uniform(state, moves, rng):
    return rng.choice(moves)


def rollout(state, moves, rng):
    step = Step(state.ruleset.core.unpack(state._data)["step"]).name.lower()
    eager = [move for move in moves if move not in ("done", "skip", "hutch")]
    if step == "action":
        return rng.choices(moves, [action_weight(state, move) for move in moves])[0]
    if step in ("card", "swap", "store"):
        return rng.choice(eager) if eager else "done"
    if step in ("pay", "pay_swap"):
        return rng.choice([move for move in moves if len(move) == min(map(len, moves))])
    if "done" in moves and (step == "trade" or (step == "reserve" and rng.random() < 0.8)):
        return "done"
    return rng.choice(moves)


def action_weight(state, action):
    if action != "play":
        return {"restock": 3, "growth": 3, "trade": 0.2}[action]
    return 12 if has_rabbit(state) else 1


def has_rabbit(state):
    """Whether Play offers one. The step is set directly, since `play` might go on automatically."""
    ruleset = state.ruleset
    fields = ruleset.core.unpack(state._data) | {"step": Step.CARD, "action": Action.PLAYING}
    return State(ruleset, ruleset.core.pack(fields)).legal_moves() != ["hutch"]


def greedy(state, moves, rng):
    return GREEDY.choose(state.view(state.actor))


def play(players, policy, seed):
    state = load(f"coney:players={players},reserve=2,seed={seed}").start()
    rng, decisions = random.Random(seed), 0
    while not state.is_over:
        moves = state.legal_moves()
        decisions += len(moves) > 1
        state.play(policy(state, moves, rng) if len(moves) > 1 else moves[0])
    end = state.to_dict()
    farms = [[*seat["row1"], *seat["row2"], *seat["row3"]] for n in "1234" if (seat := end[f"p{n}"])]
    largest = max(len(farm) - farm.count(".") for farm in farms)
    return (end["round"], end["shuffles"], largest, state.scores), decisions


def row(name, players, games, decisions=()):
    rounds, shuffles, largest, scores = zip(*games, strict=True)
    points = [each for game in scores for each in game]
    cells = [
        name,
        players,
        f"{mean(rounds):.1f} ({min(rounds)}-{max(rounds)})",
        f"{mean(size < 9 for size in largest):.0%}",
        f"{mean(decisions):.0f} ({max(decisions)})" if decisions else "",
        f"{mean(points):.1f} ± {stdev(points):.1f}",
        f"{mean(map(max, scores)):.1f}",
        f"{mean(map(bool, shuffles)):.0%}",
    ]
    return f"| {' | '.join(map(str, cells))} |"


POLICIES = {"greedy": greedy, "rollout": rollout, "uniform": uniform}


@click.command(help="Prints a row for each policy and number of players.")
@click.argument("policies", nargs=-1, type=click.Choice([*POLICIES, "compiled"]))
@click.option("--games", default=300, type=click.IntRange(1), show_default=True, help="For each row.")
def main(policies, games):
    print(HEADER)
    for name in policies or (*POLICIES, "compiled"):
        for players in (2, 3, 4):
            if name == "compiled":
                core = load(f"coney:players={players},reserve=2").ruleset.core
                print(row("Compiled", players, core.rollouts(games, 1)))
            else:
                played = [play(players, POLICIES[name], seed) for seed in range(games)]
                print(row(name.title(), players, *zip(*played, strict=True)), flush=True)


if __name__ == "__main__":
    main()
