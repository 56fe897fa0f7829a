"""Runs both natively and in the browser, where the tests' own modules are absent."""

import json

from kibitz.bots import make_bot
from kibitz.engine import load

DECISIONS = 12


def play(spec):
    """Whole games of the cheap bots, and the first moves of `best` and a level from the start and late on."""
    games = {bot: _moves(load(spec).start(), bot, 10_000) for bot in ("random", "greedy", "uct:nodes=40")}
    whole = games["random"]["moves"]
    for bot, share in (("best:nodes=400", 0), ("best:nodes=400", 0.9), ("level2", 0.5)):
        state = load(spec).start()
        _moves(state, "random", 10_000, until=share * len(whole))
        games[f"{bot} from {share}"] = _moves(state, bot, DECISIONS)
    return json.dumps(games)


def _moves(state, name, decisions, until=float("inf")):
    bot = make_bot(f"{name}{',' if ':' in name else ':'}hash=16", seed=1)
    for _ in range(decisions):
        if state.is_over or len(state.history) >= until:
            break
        state.play(bot.choose(state.view(state.actor)))
    return {"moves": state.history, "fen": state.fen()}
