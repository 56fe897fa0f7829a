"""The tutor in a game in the terminal."""

from functools import cached_property

from ...cext.errors import KibitzError, alternatives, quoted
from ...engine.analysis.grades import DOUBTFUL, MISTAKE
from ...engine.analysis.hints import adviser
from ...engine.coach.judge import Judge
from ...engine.coach.tutor import WARNS_FROM, Objection, objection
from .console import QUITTING
from .repl import Quit, Repl

SETTINGS: dict[str, str | None] = {"on": MISTAKE, "off": None, **{grade: grade for grade in WARNS_FROM}}
THINK, PLAY, WHY = "think again", "play on", "why"


class Tutor:
    HELP = f"warn before a move that is at least {', '.join(WARNS_FROM)}"

    def __init__(self, repl: Repl) -> None:
        self._repl = repl
        self.least: str | None = None  # the mildest grade of which it warns; None while it is off

    @cached_property
    def _judge(self) -> Judge:
        return Judge(adviser(1))

    def switch(self, rest: str) -> None:
        word = rest.lower() or ("off" if self.least else "on")
        if word not in SETTINGS:
            raise KibitzError(f"the tutor cannot be {quoted(rest)}; {alternatives(word, list(SETTINGS))}")
        self.least = SETTINGS[word]
        state = f"warns of {_a(self.least)} or worse" if self.least else "is off"
        self._repl.out.print(f"The tutor {state}.")

    def lets_pass(self, moves: list[str]) -> bool:
        """Whether the entry is to be played. If not, none of it is."""
        if self.least is None:
            return True
        with self._repl.out.status("The tutor is looking"):
            found = objection(self._judge, self._repl.view, moves, self.least)
        return found is None or self._ask(found)

    def _ask(self, found: Objection) -> bool:
        out = self._repl.out
        reveal = " Something hidden would be revealed next." if found.reveals else ""
        out.print(
            f"Tutor: to {found.text} is {_a(found.grade)}, and loses {found.loss_text}.{reveal}",
            style="yellow",
        )
        while True:
            typed = self._repl.keyboard.ask(f"{THINK.capitalize()} (Enter), {PLAY} (p), or see {WHY} (w)? ")
            if (typed := typed.strip().lower().removeprefix("see ")) in QUITTING:
                raise Quit
            if THINK.startswith(typed):
                out.print("Nothing was played.")
                return False
            if PLAY.startswith(typed):
                return True
            if WHY.startswith(typed):
                out.print(f"It {found.reason}.\nBetter: {found.best_text} ({' '.join(found.best_turn)})")


def _a(grade: str) -> str:
    return "a doubtful move" if grade == DOUBTFUL else f"a {grade}"
