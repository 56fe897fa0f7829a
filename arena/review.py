"""Reviews the games of a match, and adds up what each bot's decisions gave away."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from ..bots.base import Bot
from ..cext.errors import KibitzError
from ..cext.game import from_fen
from ..engine.analysis.grades import GRADES
from ..engine.analysis.report import Decision
from ..engine.analysis.review import review
from ..engine.formats.positions import format_position
from . import export, stats
from .referee import Result
from .report import Interval
from .tally import Tally

FORMAT = 1
GAMES, NODES, WORST = 20, 200, 3  # by default: games, simulations for a first look, findings for each bot


class MeanLoss(Struct):
    """For each decision that had a choice."""

    decisions: int
    loss: float | None
    loss_ci: Interval


class Finding(Struct, kw_only=True):
    game: int  # as `report --record` takes it
    index: int  # of the decision's token in that record
    seat: int
    phase: str
    grade: str
    loss: float
    loss_text: str
    move: str
    text: str
    best: str
    best_text: str
    reason: str
    fen: str  # what the bot saw


class BotReview(Struct, kw_only=True):
    name: str
    overall: MeanLoss
    phases: dict[str, MeanLoss]
    grades: dict[str, int]
    worst: list[Finding]


class MatchReview(Struct, kw_only=True):
    format: int = FORMAT
    game: str
    title: str
    unit: str  # of a loss: win, or points where there is no opponent
    games: int  # that were reviewed
    played: int
    remark: str
    bots: list[BotReview]


class _Graded(NamedTuple):
    game: int
    deal: int
    loss: float
    decision: Decision


def review_match(
    folder: Path,
    tally: Tally,
    judge: Bot,
    *,
    games: int | None = None,
    name: str | None = None,
    worst: int | None = WORST,
    nodes: int | None = None,
    seconds: float | None = None,
    seed: int = 0,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> MatchReview:
    """Of the first games, or those of the entrant `name`. `seconds` is for each game."""
    plan, ruleset = tally.manifest.plan, tally.manifest.load_game().ruleset
    entrants = range(len(plan.bots)) if name is None else [plan.find(name)]
    chosen = _first_games(folder, tally, set(entrants), games)
    graded: dict[int, list[_Graded]] = {entrant: [] for entrant in entrants}
    in_points, remark = not tally.manifest.has_winner, ""
    for done, (index, result) in enumerate(chosen):
        progress(done, len(chosen))
        seating = tally.schedule.pairing(index).seating
        seats = [seat for seat, entrant in enumerate(seating) if entrant in graded]
        found = review(
            export.as_record(tally, index, result),
            judge,
            nodes=nodes or (None if seconds else NODES),
            seconds=seconds,
            player=seats[0] if len(seats) == 1 else None,
            seed=seed,
        )
        remark = found.remark
        for each in found.choices():
            if each.seat in seats:
                loss = each.loss if in_points else each.cost
                graded[seating[each.seat]].append(_Graded(index + 1, result.deal, loss, each))
    progress(len(chosen), len(chosen))
    return MatchReview(
        game=plan.game,
        title=tally.manifest.title,
        unit="points" if in_points else "win",
        games=len(chosen),
        played=sum(index < tally.end for index in tally.done),
        remark=remark,
        bots=[_sum_up(plan.names[each], graded[each], ruleset.phases, worst) for each in entrants],
    )


def positions(found: MatchReview, folder: Path) -> Iterator[tuple[Path, str]]:
    """A position file for each finding, which holds only what the bot saw."""
    for bot in found.bots:
        for each in bot.worst:
            about = f"# In game {each.game}, {bot.name} played {each.move}, and {each.best} is better.\n"
            text = format_position(from_fen(each.fen).view(each.seat))
            yield folder / f"game-{each.game}-move-{each.index + 1}.toml", about + text


def _first_games(
    folder: Path, tally: Tally, entrants: set[int], most: int | None
) -> list[tuple[int, Result]]:
    """By default whole deals, so that every bot has had every seat."""
    schedule = tally.schedule
    in_a_deal = schedule.seats * sum(not entrants.isdisjoint(table) for table in schedule.tables)
    own = (each for each in sorted(tally.done) if not entrants.isdisjoint(schedule.pairing(each).seating))
    wanted = set(islice(own, most or -(-GAMES // in_a_deal) * in_a_deal))
    chosen = {index: result for index, result in export.results(folder, tally) if index in wanted}
    if not chosen:
        raise KibitzError(f"{folder} holds no finished game to review yet")
    return sorted(chosen.items())


def _sum_up(name: str, graded: list[_Graded], phases: tuple[str, ...], worst: int | None) -> BotReview:
    findings = sorted(
        (each for each in graded if each.decision.is_finding),
        key=lambda each: (-GRADES.index(each.decision.grade), each.decision.by_points, -each.loss),
    )
    return BotReview(
        name=name,
        overall=_mean(graded),
        phases={phase: _mean([each for each in graded if each.decision.phase == phase]) for phase in phases},
        grades={grade: sum(each.decision.grade == grade for each in graded) for grade in GRADES},
        worst=[_finding(each) for each in findings[:worst]],
    )


def _mean(graded: list[_Graded]) -> MeanLoss:
    deals, losses = (
        np.array([each.deal for each in graded], np.int64),
        np.array([each.loss for each in graded]),
    )
    return MeanLoss(len(graded), *stats.mean(deals, losses))


def _finding(graded: _Graded) -> Finding:
    copied = {key: getattr(graded.decision, key) for key in Finding.__struct_fields__ if key != "game"}
    copied["loss"] = graded.loss
    return Finding(game=graded.game, **copied)
