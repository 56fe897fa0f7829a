"""Searches the shipped puzzles again, with another seed and ten times the nodes, and counts what stands.

python -m bench.puzzles GAME [--every N]
"""

import argparse
from collections import Counter

from kibitz.bots import make_bot
from kibitz.engine import analyse
from kibitz.engine.coach.puzzles import parse, shipped_path


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--every", type=int, default=1, help="take only one puzzle in so many")
    parser.add_argument("--seed", type=int, default=2612)
    options = parser.parse_args()
    file, bot = parse(shipped_path(options.game).read_text("utf-8")), make_bot("best")
    chosen, kept = list(enumerate(file.puzzle, 1))[:: options.every], Counter()
    for number, puzzle in chosen:
        view, nodes = puzzle.exercise.view(), 10 * file.nodes
        hint = analyse(view, bot, nodes=nodes, top=3, move=puzzle.answer, seed=options.seed, explain=False)
        facts = {
            "keep their first move": hint.best.move == puzzle.answer[0],
            "have a whole answer that is best within the margin": hint.asked is hint.best or hint.asked.close,
            "are solved exactly": hint.exact,
        }
        kept.update(fact for fact, holds in facts.items() if holds)
        if not all(list(facts.values())[:2]):
            print(f"{number}:", *puzzle.answer, f"loses {hint.asked.loss_text} to", *hint.best.turn)
    for fact in facts:
        print(f"{kept[fact]} of {len(chosen)} {fact}")
    print("by difficulty:", dict(Counter(puzzle.difficulty for puzzle in file.puzzle)))


if __name__ == "__main__":
    main()
