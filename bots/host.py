"""The process in which a user's class runs: `python -m kibitz.bots.host FILE CLASS [key=value]...`.

It speaks just as much of the protocol as `ChildBot` does.
"""

import inspect
import math
import os
import random
import sys
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from ..cext.errors import alternatives, quoted
from ..cext.game import from_fen
from ..cext.state import State

NUMBERS = (int, float, "int", "float")


class Host:
    def __init__(self, file: str, name: str, *options: str) -> None:
        _seed_globals(0)
        self.kind = _load_class(Path(file), name)
        self.arguments = _arguments(self.kind, dict(option.split("=", 1) for option in options))
        self.bot = self.kind(**self.arguments)
        self.seed = 0
        self.position: list[str] = []
        self.state: State | None = None

    def answer(self, words: list[str]) -> str | None:
        match words:
            case ["ugi"]:
                return "option name SearchSeed type spin default 0\nugiok"
            case ["isready"]:
                return "readyok"
            case ["setoption", *_, seed]:
                self.seed = int(seed)
            case ["uginewgame"]:
                self.new_game()
            case ["position", "fen", *position]:
                self.set_position(position if "moves" in position else [*position, "moves"])
            case ["go", *_] if self.state is not None:
                move = self.bot.choose(self.state.view(self.state.actor))
                return "bestmove " + "_".join(str(move).split())
        return None

    def new_game(self) -> None:
        _seed_globals(self.seed)
        if hasattr(self.bot, "new_game"):
            self.bot.new_game(self.seed)
        else:  # or its play would depend on which games this process happened to get
            self.bot = self.kind(**self.arguments)

    def set_position(self, position: list[str]) -> None:
        known = len(self.position)
        if self.state is None or position[:known] != self.position:
            known = position.index("moves") + 1
            self.state = from_fen(" ".join(position[: known - 1]))
        for move in position[known:]:
            self.state.play(move)
        self.position = position


def _seed_globals(seed: int) -> None:
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed)


def _load_class(file: Path, name: str) -> Any:
    sys.path.insert(0, str(file.parent))
    module = ModuleType("user_bot" if file.stem in sys.modules else file.stem)
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    loader = SourceFileLoader(module.__name__, str(file))
    # Not from cached bytecode, which can miss an edit made within a second.
    exec(loader.source_to_code(file.read_bytes(), file), vars(module))
    kind = getattr(module, name, None)
    if kind is None:
        bots = [key for key, value in vars(module).items() if hasattr(value, "choose")]
        valid = alternatives(name, bots) if bots else "none has a method choose(view)"
        sys.exit(f"{file.name} has no class {quoted(name)}; {valid}")
    if not callable(getattr(kind, "choose", None)):
        sys.exit(f"{name} has no method choose(view)")
    return kind


def _arguments(kind: Any, options: dict[str, str]) -> dict[str, object]:
    """Numbers and truth values are converted, unless the parameter's annotation or default is text."""
    parameters = inspect.signature(kind).parameters.values() if options else ()
    text = {p.name for p in parameters if p.annotation in (str, "str") or isinstance(p.default, str)}
    numbers = {p.name for p in parameters if p.annotation in NUMBERS or type(p.default) in NUMBERS}
    arguments = {key: value if key in text else _literal(value) for key, value in options.items()}
    for key in options:
        if key in numbers and str(arguments[key]).lower().lstrip("+-") == "nan":
            sys.exit(f"{key} takes a number, and {quoted(options[key])} is none")
    return arguments


def _literal(text: str) -> object:
    for number in (int, float):
        with suppress(ValueError):
            if not math.isnan(float(text)):
                return number(text)
    return {"true": True, "false": False}.get(text.lower(), text)


def main() -> None:
    # The protocol keeps the pipes to itself: the user's `print` goes to standard error.
    questions = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    host = Host(*sys.argv[1:])
    for line in questions:
        if line == "quit\n":
            break
        if answer := host.answer(line.split()):
            answers.write(answer + "\n")
            answers.flush()


if __name__ == "__main__":
    main()
