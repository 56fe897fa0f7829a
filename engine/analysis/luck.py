"""Luck: how far each seat's prospects moved while only chance acted."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...bots.analysis import Candidate
from ...cext.errors import KibitzError
from ..formats.record import Record, Step
from .grades import worth


class Estimate(NamedTuple):
    """What a search found at one decision."""

    token: int  # the decision's index in the record
    seat: int
    best: Candidate  # the prospects before the decision
    played: Candidate  # and after it, averaged over whatever chance then brings


@dataclass(frozen=True)
class Swing:
    index: int  # of the first of its chance tokens in the record
    moves: tuple[str, ...]
    text: str
    luck: tuple[float, ...]  # what each seat gained: win chance, or points where there is no opponent

    @property
    def size(self) -> float:
        return max(map(abs, self.luck))


def swings(
    record: Record, steps: Sequence[Step], estimates: Sequence[Estimate], in_points: bool
) -> tuple[list[Swing], list[list[tuple[int, float]]]]:
    """The luck of each run of chance between two estimates, and each seat's prospects over the game."""
    core = record.ruleset.core
    graph: list[list[tuple[int, float]]] = [[] for _ in range(core.players)]
    found: list[Swing] = []
    last: Estimate | None = None
    values = [1 / core.players] * core.players

    def note_luck(end: int, now: list[float], seat: int | None) -> None:
        # Where there are secrets, two seats' estimates differ by what each knows, and not by luck alone.
        if last is None or (core.has_secrets and seat not in (None, last.seat)):
            return
        between = range(last.token + 1, end)
        chance = [index for index in between if steps[index].before.is_chance]
        is_clean = not any(last.token < index <= end for index in record.corrections)
        if core.has_secrets and any(steps[index].before.actor not in (None, last.seat) for index in between):
            is_clean = False
        if chance and is_clean:
            text = "; ".join(steps[index].before.describe(steps[index].move) for index in chance)
            luck = tuple(new - old for new, old in zip(now, values, strict=True))
            found.append(Swing(chance[0], tuple(steps[index].move for index in chance), text, luck))

    for estimate in estimates:
        before = _shares(estimate.best, estimate.seat, values)
        note_luck(estimate.token, before, estimate.seat)
        last, values = estimate, _shares(estimate.played, estimate.seat, before)
        for seat in [estimate.seat] if core.has_secrets else range(core.players):
            graph[seat] += [(estimate.token, before[seat]), (estimate.token + 1, values[seat])]
    if result := _result(record, in_points):
        note_luck(len(steps), result, None)
        for line, value in zip(graph, result, strict=True):
            line.append((len(steps), value))
    return found, [list(dict(line).items()) for line in graph]  # of two estimates, the later knows more


def _shares(candidate: Candidate, seat: int, earlier: list[float]) -> list[float]:
    """Every seat's prospects. Where the bot gives the mover's alone, the others keep their proportions."""
    if len(earlier) == 1:
        return [worth(candidate)]
    if len(candidate.wins) >= len(earlier):
        return list(candidate.wins[: len(earlier)])
    weights = [0 if other == seat else max(value, 1e-6) for other, value in enumerate(earlier)]
    own = worth(candidate)
    return [
        own if other == seat else (1 - own) * weight / sum(weights) for other, weight in enumerate(weights)
    ]


def _result(record: Record, in_points: bool) -> list[float]:
    final = record.replay()
    try:
        return [] if not final.is_over else [*final.scores] if in_points else final.win_shares
    except KibitzError:  # the result rests on masked cards
        return []
