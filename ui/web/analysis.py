"""The three kinds of search. None of them holds a game's lock while it runs."""

from dataclasses import replace

from ...bots.base import Request
from ...cext.errors import KibitzError
from ...engine.analysis.hints import adviser, analyse
from ...engine.analysis.review import review
from .dispatch import Job
from .limits import Bounds
from .nets import Nets
from .reviews import Reviews
from .serialize import snapshot
from .store import Store, expect_version

FIRST_HINT_MS = 150  # each refinement searches twice as long as the last
OPTIONS = 5


def move_bot(job: Job, store: Store, name: str, version: int, bounds: Bounds, nets: Nets) -> None:
    """Makes one decision of the bot that is to move."""
    with store.reading(name) as game:
        expect_version(game, version)
        bot, view = game.bot(nets.weights(game.ruleset)), game.state.view(game.state.actor)
    with job.within(bounds.bot_seconds):
        move = bot._ask(Request(view, stop=job.stop)).move
    if job.is_dropped:
        return
    with store.changing(name, version, by_bot=True) as game:
        game.move_bot(move)
    with game.lock:
        job.tell(snapshot(name, game))


def give_hints(
    job: Job, store: Store, name: str, index: int | None, version: int | None, bounds: Bounds, nets: Nets
) -> None:
    """Ranks the moves again and again, each time with a longer search."""
    with store.reading(name) as game:
        expect_version(game, version)
        position = game.record_until(index).replay()
    if position.actor is None or not position._knows(position.actor):
        raise KibitzError("a hint needs a decision of a player whose cards are known")
    view, bot, nodes = position.view(position.actor), adviser(weights=nets.weights(position.ruleset)), 0
    left, movetime = 1000 * bounds.hint_seconds, float(FIRST_HINT_MS)
    while left > 0 and not job.is_dropped:
        movetime = left if left < 2 * movetime else movetime
        explain = movetime > FIRST_HINT_MS
        found = analyse(view, bot, movetime=movetime, top=OPTIONS, explain=explain, stop=job.stop)
        nodes += found.nodes
        left = 0 if found.exact or found.compared is None else left - max(movetime, found.time_ms)
        expect_version(game, version)
        job.tell(replace(found, nodes=nodes).to_json() | {"final": left <= 0})
        movetime *= 2


def review_game(
    job: Job, store: Store, name: str, version: int | None, bounds: Bounds, nets: Nets, reviews: Reviews
) -> None:
    def report(done: int, total: int) -> None:
        job.tell({"done": done, "total": total})

    with store.reading(name) as game:
        expect_version(game, version)
        record = game.shown_record
    if not (kept := reviews.find(name, record)):
        bot = adviser(weights=nets.weights(record.ruleset))
        try:
            with job.within(bounds.review_deadline):
                found = review(record, bot, seconds=bounds.review_seconds, progress=report, stop=job.stop)
        except KibitzError:
            if not job.stop.is_set():
                raise
            cause = f"the review took over {bounds.review_deadline:g} s, the limit; `kibitz review` has none"
            raise KibitzError(cause) from None
        kept = found.to_json()
        with store.reading(name):  # which refuses a game that was deleted meanwhile
            reviews.keep(name, record, kept)
    job.tell({"review": kept})
