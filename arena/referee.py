"""Plays single games. It owns chance, and gives each bot only the view of its seat."""

from contextlib import ExitStack
from dataclasses import replace
from threading import Event
from time import perf_counter
from typing import Annotated

from msgspec import Meta, Struct

from ..bots.analysis import Limits
from ..bots.base import Bot, Request
from ..bots.child import Cancelled, ChildBot
from ..bots.process import Fault
from ..cext.errors import KibitzError
from ..cext.game import from_fen
from ..cext.state import State
from . import entrants
from .luck import luck_net, luck_of
from .manifest import Manifest
from .pauses import Heartbeat
from .schedule import Pairing, Table

WHOLE_WIN = 12  # a win shared by 1 to 4 seats is a whole number of twelfths, so that sums are exact
KEPT_BOTS = 4  # that are alive at once: a full table
STALL_SECONDS = 0.2  # a gap of this length in the referee's own running excuses a timeout
PAUSE_SECONDS = 1.0  # and one of this length spoils any game that goes by time
MOST_REPLAYS = 10
Natural = Annotated[int, Meta(ge=0)]
Score = Annotated[int, Meta(ge=-(2**31), lt=2**31)]


class Forfeit(Struct, frozen=True):
    seat: Natural
    kind: str  # crash, timeout, flood or illegal
    reason: str
    output: str  # the last that the bot wrote


class Result(Struct, kw_only=True, frozen=True, omit_defaults=True, tag="game"):
    table: tuple[str, ...]  # the entrants' names in the order of the plan, not of the seats
    deal: Natural
    rotation: Natural
    shares: list[Annotated[int, Meta(ge=0, le=WHOLE_WIN)]]  # by seat, in twelfths of the win
    scores: list[Score] | None  # by seat; a forfeited game has none
    moves: str  # every token, unmasked
    forfeit: Forfeit | None = None
    start: str | None = None  # the FEN, if the opening left cards masked
    points: list[list[Score]] | None = None  # by seat and category; a forfeited game has none
    luck: list[tuple[Score, Score]] | None = None  # by seat: in the win and in points, times LUCK_UNIT


class Referee:
    """Keeps the bots that it has used last from game to game."""

    def __init__(self, manifest: Manifest) -> None:
        self._manifest, self._plan = manifest, manifest.plan
        self.ruleset = manifest.load_game().ruleset
        self._schedule = manifest.schedule()
        self._limits = [entrants.limits(entrant, self._plan) for entrant in self._plan.bots]
        self._bots: dict[tuple[int, int], Bot] = {}  # the longest idle first
        self._net = luck_net(self.ruleset) if self._plan.luck else None
        self._cancelled = Event()
        self._heartbeat = Heartbeat()
        self.replays = 0  # games that a pause has spoiled

    def play(self, index: int) -> Result:
        """Raises `Cancelled` after `cancel`."""
        pairing = self._schedule.pairing(index)
        by_time = any(_goes_by_time(self._limits[entrant]) for entrant in pairing.seating)
        for attempt in range(MOST_REPLAYS + 1):
            self._heartbeat.longest_pause()
            result = self._play(pairing)
            pause = self._heartbeat.longest_pause()
            if result.forfeit and result.forfeit.kind == "timeout":
                if pause < STALL_SECONDS:
                    return result
            elif pause < PAUSE_SECONDS or not by_time or attempt == MOST_REPLAYS:
                return result
            self.replays += 1
        cause = f"this machine stalled in each of {MOST_REPLAYS + 1} tries of game {index + 1}"
        raise KibitzError(f"{cause}, so a timeout cannot be laid to the bot: lower --jobs")

    def cancel(self) -> None:
        """From any thread: ends the game under way, and all later ones."""
        self._cancelled.set()

    def close(self) -> None:
        self._heartbeat.close()
        self._dismiss(list(self._bots))

    def _play(self, pairing: Pairing) -> Result:
        state, start = State(self.ruleset), None
        if self._manifest.openings:
            state = from_fen(self._manifest.opening(pairing.deal))
            world = state._determinized(self._schedule.hidden_seed(pairing.deal))
            if world._data != state._data:
                state, start = world, world.fen()
        origin, luck_seed = state.copy(), self._schedule.luck_seed(pairing.deal)
        state._set_seed(self._schedule.deal_seed(pairing.deal))
        forfeit = self._play_out(state, pairing)
        if forfeit:
            others = state.players - 1
            shares = [0 if seat == forfeit.seat else WHOLE_WIN // others for seat in range(state.players)]
        else:
            shares = [round(share * WHOLE_WIN) for share in state.win_shares]
        return Result(
            table=self._schedule.names(self._schedule.tables[pairing.table]),
            deal=pairing.deal,
            rotation=pairing.rotation,
            shares=shares,
            scores=None if forfeit else state.scores,
            moves=" ".join(state.history),
            forfeit=forfeit,
            start=start,
            points=None if forfeit else points_by_category(state),
            luck=luck_of(origin, state.history, self._net, luck_seed) if self._net else None,
        )

    def _dismiss(self, keys: list[tuple[int, int]]) -> None:
        bots = [self._bots.pop(key) for key in keys]
        with ExitStack() as stack:
            for bot in bots:
                stack.callback(bot.close)
                if isinstance(bot, ChildBot):
                    bot._ask_to_quit()

    def _seated(self, seating: Table) -> list[Bot]:
        """An entrant with several seats has a bot for each, or it would see several hands."""
        keys = [(entrant, seating[:seat].count(entrant)) for seat, entrant in enumerate(seating)]
        idle = [key for key in self._bots if key not in keys]
        if (surplus := len(idle) + len(keys) - KEPT_BOTS) > 0:
            self._dismiss(idle[:surplus])
        for key in keys:
            kept = self._bots.pop(key, None)
            self._bots[key] = kept or entrants.build(self._plan.bots[key[0]], self._plan)
        return [self._bots[key] for key in keys]

    def _play_out(self, state: State, pairing: Pairing) -> Forfeit | None:
        bots = self._seated(pairing.seating)
        limits = [self._limits[entrant] for entrant in pairing.seating]
        clocks = [limit.clock for limit in limits]
        seat: int | None = None
        try:
            for seat, bot in enumerate(bots):
                bot.new_game(self._schedule.bot_seed(pairing, seat))
                if isinstance(bot, ChildBot):
                    bot._clocks, bot._increments = clocks, [limit.increment for limit in limits]
                    bot._cancelled = self._cancelled
                    bot._prepare()
            while (seat := state.actor) is not None:
                limit, clock = limits[seat], clocks[seat]
                if clock is None:
                    move = bots[seat]._ask(Request(state.view(seat), limit, stop=self._cancelled)).move
                else:
                    request = Request(state.view(seat), replace(limit, clock=clock), stop=self._cancelled)
                    move, left = self._timed(bots[seat], request, clock)
                    clocks[seat] = left + limit.increment
                if self._cancelled.is_set():
                    raise Cancelled
                state.play(move)
        except Fault as fault:
            assert seat is not None
            return Forfeit(seat, fault.kind, fault.reason, fault.output)
        return None

    def _timed(self, bot: Bot, request: Request, clock: float) -> tuple[str, float]:
        """The move and the ms left after it. A debt stays on the clock, so the margin is given only once."""
        started = perf_counter()
        move = bot._ask(request).move
        left = clock - (perf_counter() - started) * 1000
        if left < -self._plan.margin:
            raise Fault("timeout", "ran out of time on its clock")
        return move, left


def points_by_category(state: State) -> list[list[int]]:
    return [list(sheet.values()) for sheet in state.score_sheet()[: state.players]]


def _goes_by_time(limits: Limits) -> bool:
    """Without a limit of nodes, a search goes by its own default time."""
    return limits.nodes is None or any((limits.movetime, limits.turntime, limits.clock))
