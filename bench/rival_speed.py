"""The simulations a second of `best`, as a ratio to another installation of Kibitz:

.venv/bin/python -m bench.rival_speed --rival OTHER/.venv/bin/python [SPEC]...

Both search every decision of the same games from an empty tree, with the rival's weights, in processes that
take turns. The time is CPU time, and the best round of each counts. Solved decisions are left out.
"""

import json
import subprocess
import sys
from urllib.parse import quote

import click
import numpy as np

from bench.matches import print_row

# By these keys every release plays the same rules.
SPECS = ["floriferous:win-ties=share", "white-castle", "coney:hutch=self"]
# The programs use only what every release has. An older one takes a spec without the keys that it lacks.
PRELUDE = """
import json, sys, time
from kibitz.bots import make_bot
from kibitz.bots.base import Request
from kibitz.engine import KibitzError, load
job = json.load(sys.stdin)
try:
    game = load(job["spec"])
except KibitzError:
    game = load(job["spec"].replace("hutch=self", "").replace(":,", ":").strip(":,"))
"""
PLAY = """
import random
from kibitz.bots.weights import shipped
games = []
for seed in range(job["games"]):
    state, bot, rng = game.start(), make_bot("best:nodes=20", seed), random.Random(seed)
    while not state.is_over:
        chance = state.is_chance and rng.choices(*zip(*state.chance_outcomes()))[0]
        state.play(chance or bot.choose(state.view(state.actor)))
    games.append(state.history)
ruleset = game.ruleset if hasattr(game, "ruleset") else game._ruleset
json.dump({"games": games, "weights": str(shipped(ruleset).path)}, sys.stdout)
"""
SEARCH = """
bot, found = make_bot(f"best:nodes={job['nodes']},weights={job['weights']}", 1), []
for moves in job["games"]:
    state = game.start()
    for move in moves:
        if state.actor is not None and len(state.legal_moves()) > 1:
            request = Request(state.view(state.actor))
            if not found:
                bot._ask(request)  # loads the net and touches the memory
            bot.new_game(1)
            started = time.process_time()
            answer = bot._ask(request)
            found.append([answer.nodes, time.process_time() - started, answer.exact])
        state.play(move)
json.dump(found, sys.stdout)
"""


def ask(python, program, **job):
    command = [python, "-I", "-c", PRELUDE + program]
    done = subprocess.run(command, input=json.dumps(job), capture_output=True, text=True)
    if done.returncode:
        raise click.ClickException(f"{python} failed on {job['spec']}:\n{done.stderr}")
    return json.loads(done.stdout)


@click.command(help=__doc__)
@click.argument("specs", nargs=-1)
@click.option("--rival", required=True, type=click.Path(exists=True), help="The other installation's Python.")
@click.option("--games", default=3, type=click.IntRange(1), show_default=True)
@click.option("--nodes", default=2000, type=click.IntRange(1), show_default=True, help="For each decision.")
@click.option("--rounds", default=3, type=click.IntRange(1), show_default=True)
def main(specs, rival, games, nodes, rounds):
    print_row("`best`", "Decisions", "Simulations a second", "The rival's", "Ratio")
    print_row("---", *["--:"] * 4)
    for spec in specs or SPECS:
        job = ask(rival, PLAY, spec=spec, games=games) | {"spec": spec, "nodes": nodes}
        job["weights"] = quote(job["weights"])
        # [round][side][decision] holds the nodes, the seconds and whether it was solved.
        found = np.array(
            [[ask(each, SEARCH, **job) for each in (sys.executable, rival)] for _ in range(rounds)]
        )
        searched = ~found[..., 2].any(axis=(0, 1))
        totals = found[:, :, searched].sum(axis=2)
        ours, theirs = (totals[..., 0] / totals[..., 1]).max(axis=0)
        print_row(spec, searched.sum(), f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}")


if __name__ == "__main__":
    main()
