"""The targets, and what counts as a fault."""

import random
import traceback
from dataclasses import dataclass, field
from functools import partial

from kibitz.engine import KibitzError
from tests.fuzz import cards, games, players, table
from tests.fuzz.fence import fenced

TARGETS = {
    "game-spec": games.GameSpec,
    "bot-spec": players.BotSpec,
    "protocol": players.Protocol,
    "fen": partial(games.Fen, *games.REFERENCE_GAMES),
    **{f"{name}-fen": partial(games.Fen, name) for name in games.BOARD_GAMES},
    "toml": games.Toml,
    "position": games.PositionFile,
    "record": games.RecordFile,
    "pickle": games.Pickled,
    "correction": games.Correction,
    "typed-moves": games.TypedMoves,
    "floriferous-cards": cards.floriferous_entries,
    "white-castle-cards": cards.white_castle_entries,
    "coney-cards": cards.ConeyRows,
    "card-file": cards.WholeFile,
    "weights": players.WeightsFile,
    "tournament": players.TournamentFile,
    "openings": players.Openings,
    "log": players.TournamentLog,
    "link": table.Link,
    "export": table.Export,
    "stored-file": table.StoredFile,
}


@dataclass
class Outcome:
    accepted: int = 0
    refused: int = 0
    used: int = 0
    faults: dict = field(default_factory=dict)  # by the exception's place: the first input and its report

    def attempt(self, target, data, may_use=True):
        """A parser may raise a `KibitzError` that says something. Using its result may raise nothing."""
        try:
            try:
                use = target.take(data)
            except KibitzError as error:
                assert str(error).strip()
                self.refused += 1
                return
            self.accepted += 1
            if use and may_use:
                self.used += 1
                use(random.Random(data))
        except Exception as error:
            place = traceback.extract_tb((error.__cause__ or error).__traceback__)[-1]
            if (key := (place.filename, place.lineno)) not in self.faults:
                trace = "".join(traceback.format_exception(error, limit=-4))
                self.faults[key] = data, f"{data!r:.1500}\n{trace}"


def seeded_slice(name, inputs):
    """The same inputs in every run, without coverage feedback and without shortcuts."""
    outcome, rng = Outcome(), random.Random(name)
    with fenced():
        target = TARGETS[name]()
        for _ in range(inputs):
            data = target.make(rng)
            outcome.attempt(target, data if rng.randrange(4) else target.changed(rng, data))
    return outcome
