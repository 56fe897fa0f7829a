"""Runs the targets. An input follows from the seed, the target's name and the input's number."""

import random
import traceback
from dataclasses import dataclass, field

from kibitz.engine import KibitzError
from tests.fuzz import games, players
from tests.fuzz.fence import fenced

# Each target with its share of a thousand inputs. The cheap ones get the most.
TARGETS = {
    "game-spec": (games.GameSpec, 350),
    "bot-spec": (players.BotSpec, 557),
    "protocol": (players.Protocol, 50),
    "fen": (games.Fen, 22),
    "record": (games.RecordFile, 3),
    "position": (games.PositionFile, 2),
    "pickle": (games.Pickled, 4),
    "correction": (games.Correction, 1),
    "typed-moves": (games.TypedMoves, 1),
    "cards": (games.CardFile, 2),
    "weights": (players.WeightsFile, 1),
    "tournament": (players.TournamentFile, 6),
    "log": (players.TournamentLog, 1),
}


@dataclass
class Outcome:
    accepted: int = 0
    refused: int = 0
    faults: dict = field(default_factory=dict)  # the report of the first input to fail at each place


def fuzz(name, seed, numbers, announce=lambda number: None):
    outcome = Outcome()
    with fenced():
        target = TARGETS[name][0]()
        for number in numbers:
            announce(number)
            rng = random.Random(f"{seed} {name} {number}")
            given = target.make(rng)
            try:
                target.take(given, rng)
                outcome.accepted += 1
            except KibitzError as error:
                assert str(error)
                outcome.refused += 1
            except Exception as error:
                place = traceback.extract_tb((error.__cause__ or error).__traceback__)[-1]
                if (key := (place.filename, place.lineno)) not in outcome.faults:
                    trace = "".join(traceback.format_exception(error, limit=-4))
                    heading = f"--seed {seed} --target {name} --number {number}"
                    outcome.faults[key] = f"{heading}\n{given!r:.1500}\n{trace}"
    return outcome
