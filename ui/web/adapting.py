"""Adapts a net to the user's cards in the background: `kibitz train`, and then a match that it must win.

It starts child processes and a thread, so only the served table has it.
"""

import csv
import json
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock, Thread
from typing import Any, Literal

from ...bots.cores import local_cores
from ...cext.errors import KibitzError
from ...cext.files import read_bytes
from ...cext.game import load
from ...cext.registry import cards_from
from ...cext.ruleset import Ruleset
from ...cext.spec import format_spec
from ...cext.storage import Claim, Taken
from .cards.store import Cards
from .dispatch import Body, Dispatcher
from .documents import Document, read_document, write_document, write_file
from .limits import Bounds, Refusal
from .nets import Nets

POLL = 0.2  # seconds


class Adaptation(Document, kw_only=True):
    spec: str  # as the table names the game, with its own name for the cards
    text: str
    stage: Literal["training", "match", "stopped", "won", "lost", "failed"] = "training"
    start: str = "best"  # the net that it starts from, and must beat
    result: str = ""


class Wish(Body):
    game: str
    variant: str


class Stopped(Exception):
    pass


class Adapter:
    """One run at a time. One that the table's end interrupted goes on at its next start."""

    def __init__(self, folder: Path, bounds: Bounds) -> None:
        self.cards, self.nets, self.bounds = Cards(folder), Nets(folder), bounds
        self._runs = self.nets.folder / ".runs"
        self._file = self._runs / "adaptation.json"
        self._stop, self._lock = Event(), Lock()
        self._thread: Thread | None = None

    def add_routes(self, table: Dispatcher) -> None:
        table.add("GET", "adapting", self.show)
        table.add("POST", "adapting", self.start)
        table.add("DELETE", "adapting", self.stop)
        with suppress(KibitzError):  # the page shows the cause
            if (run := read_document(self._file, Adaptation)) and run.stage in ("training", "match"):
                self._launch(run)

    def show(self) -> dict[str, Any]:
        run, seconds = read_document(self._file, Adaptation), 60 * self.bounds.adapting_minutes
        if not run:
            return {"stage": "", "seconds": seconds}
        told = {
            "stage": run.stage,
            "text": run.text,
            "result": run.result,
            "game": run.spec.partition(":")[0],
        }
        return told | {"seconds": seconds, "done": min(seconds, self._seconds_trained())}

    def start(self, body: Wish) -> dict[str, Any]:
        ruleset = self.cards.variant(body.game, body.variant)
        text = f"{ruleset.title}, {self.cards.variants(body.game)[body.variant][0]}"
        with self._lock:
            if self._thread and self._thread.is_alive():
                raise Refusal(409, "a net is being adapted already: stop that first")
            earlier = None
            with suppress(KibitzError):
                earlier = read_document(self._file, Adaptation)
            run = Adaptation(spec=ruleset.spec, text=text, start=self.nets.weights(ruleset) or "best")
            if not (
                earlier and (earlier.stage, earlier.spec, earlier.start) == ("stopped", run.spec, run.start)
            ):
                shutil.rmtree(self._runs, ignore_errors=True)
            write_document(self._file, run)
            self._launch(run)
        return self.show()

    def stop(self) -> dict[str, Any]:
        """Starting the same run again goes on from here."""
        with self._lock:
            self.close()
            if (run := read_document(self._file, Adaptation)) and run.stage in ("training", "match"):
                run.stage = "stopped"
                write_document(self._file, run)
        return self.show()

    def close(self) -> None:
        self._stop.set()
        if self._thread:
            self._thread.join()

    def _launch(self, run: Adaptation) -> None:
        self._stop.clear()
        self._thread = Thread(target=self._supervise, args=(run,), daemon=True)
        self._thread.start()

    def _supervise(self, run: Adaptation) -> None:
        try:
            with cards_from(self.cards.text):
                self._adapt(run, load(run.spec).ruleset)
        except Stopped:
            return
        except (KibitzError, OSError) as error:
            run.stage, run.result = "failed", str(error)
        write_document(self._file, run)

    def _adapt(self, run: Adaptation, ruleset: Ruleset[Any]) -> None:
        bounds, trained = self.bounds, self._runs / "training" / "weights.msgpack"
        options = {key: value for key, value in ruleset.options.items() if value}
        cards = {"cards": str(self.cards.folder.resolve() / options["cards"])} if "cards" in options else {}
        spec = format_spec(ruleset.name, options | cards)
        self._kibitz("training", "train", spec, f"--from={run.start}", f"--minutes={bounds.adapting_minutes}")
        run.stage = "match"
        write_document(self._file, run)
        limit = {"nodes": str(bounds.match_nodes)}
        new = format_spec("best", limit | {"weights": str(trained.resolve())})
        old = format_spec("best", limit | ({} if run.start == "best" else {"weights": run.start}))
        bots = [new, *[old] * max(1, ruleset.core.players - 1)]
        report = json.loads(
            self._kibitz("match", "match", spec, *bots, f"--games={bounds.match_games}", "--json")
        )
        has_won, run.result = verdict(report, new, ruleset.core.players)
        if has_won:
            write_file(self.nets.path(ruleset), read_bytes(trained, bounds.net_bytes))
        run.stage = "won" if has_won else "lost"

    def _kibitz(self, name: str, *arguments: str) -> str:
        """Runs a command that keeps its work in the folder of this name. Gives its output."""
        folder, jobs = self._runs / name, max(1, local_cores() - 1)  # a core stays free for playing
        while not _is_free(folder):  # the child of a table that was killed
            if self._stop.wait(POLL):
                raise Stopped
        line = [sys.executable, "-m", "kibitz.ui", *arguments, f"--out={folder}", f"--jobs={jobs}"]
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        # In a session of its own, a Ctrl-C for the table does not look like a failure of the child.
        with subprocess.Popen(
            line, encoding="utf-8", errors="replace", start_new_session=True, **streams
        ) as child:  # type: ignore[call-overload]
            while True:
                with suppress(subprocess.TimeoutExpired):
                    output, errors = child.communicate(timeout=POLL)
                    break
                if self._stop.is_set():
                    child.terminate()
        if child.returncode and self._stop.is_set():
            raise Stopped
        if child.returncode:
            last = errors.strip().rpartition("\n")[2].removeprefix("error: ")
            raise KibitzError(last or f"`kibitz {arguments[0]}` ended with status {child.returncode}")
        return str(output)

    def _seconds_trained(self) -> float:
        with suppress(OSError, ValueError, KeyError, TypeError):  # not written yet, or being written
            lines = (self._runs / "training" / "curve.csv").read_text(encoding="utf-8").splitlines()
            return max(float(row["seconds"]) for row in csv.DictReader(lines))
        return 0.0


def verdict(report: dict[str, Any], new: str, players: int) -> tuple[bool, str]:
    """Whether the new bot has won the match, and its result in words."""
    ours = next(bot for bot in report["bots"] if bot["spec"] == new)
    theirs = next(bot for bot in report["bots"] if bot["spec"] != new)
    if players == 1:
        scores = f"{ours['mean_score']:.1f} points on average, against {theirs['mean_score']:.1f}"
        return ours["mean_score"] > theirs["mean_score"], f"In {ours['games']} games it scored {scores}."
    share = f"{ours['win_share']:.0%} of {ours['games']} games, where an equal net wins {1 / players:.0%}"
    return ours["win_share"] > 1 / players, f"It won {share}."


def _is_free(folder: Path) -> bool:
    try:
        Claim.on_folder(folder, "").release()
    except Taken:
        return False
    return True
