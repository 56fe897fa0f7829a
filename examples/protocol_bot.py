"""kibitz match floriferous "ugi:python examples/protocol_bot.py" random

All of the protocol that the referee needs. Kibitz only supplies the rules here: any language will do.
"""

import random
import sys

from kibitz.engine import from_fen

for line in sys.stdin:
    match line.split():
        case ["ugi"]:
            print("id name Example\nugiok", flush=True)
        case ["isready"]:
            print("readyok", flush=True)
        case ["position", "fen", *position]:
            fen, _, moves = " ".join(position).partition(" moves ")
            state = from_fen(fen)
            for move in moves.split():
                state.play(move)
        case ["go", *_]:
            print("bestmove", random.Random(state.key).choice(state.legal_moves()), flush=True)
        case ["quit"]:
            break
