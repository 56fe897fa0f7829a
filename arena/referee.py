"""Plays single games. It owns chance, and gives each bot only the view of its seat."""

from dataclasses import replace
from threading import Event
from time import perf_counter
from typing import Annotated

from msgspec import Meta, Struct

from ..bots.base import Bot, Request
from ..bots.child import ChildBot
from ..bots.process import Fault
from ..cext.state import State
from . import entrants
from .manifest import Manifest
from .schedule import Fixture

WHOLE_WIN = 12  # a win shared by 1 to 4 seats is a whole number of twelfths, so that sums are exact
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


class Referee:
    """Makes each bot once, and keeps it from game to game."""

    def __init__(self, manifest: Manifest) -> None:
        self._plan = manifest.plan
        self.ruleset = manifest.load_game().ruleset
        self._schedule = manifest.schedule()
        self._limits = [entrants.limits(entrant, self._plan) for entrant in self._plan.bots]
        self._bots: dict[tuple[int, int], Bot] = {}
        self._never = Event()

    def play(self, index: int) -> Result:
        fixture = self._schedule.fixture(index)
        state = State(self.ruleset, None, self._schedule.deal_seed(fixture.deal))
        forfeit = self._play_out(state, fixture)
        if forfeit:
            others = state.players - 1
            shares = [0 if seat == forfeit.seat else WHOLE_WIN // others for seat in range(state.players)]
        else:
            shares = [round(share * WHOLE_WIN) for share in state.win_shares]
        return Result(
            table=self._schedule.names(self._schedule.tables[fixture.table]),
            deal=fixture.deal,
            rotation=fixture.rotation,
            shares=shares,
            scores=None if forfeit else state.scores,
            moves=" ".join(state.history),
            forfeit=forfeit,
        )

    def close(self) -> None:
        while self._bots:
            self._bots.popitem()[1].close()

    def _bot(self, fixture: Fixture, seat: int) -> Bot:
        """An entrant with several seats has a bot for each, or it would see several hands."""
        entrant = fixture.seating[seat]
        key = (entrant, fixture.seating[:seat].count(entrant))
        if key not in self._bots:
            self._bots[key] = entrants.build(self._plan.bots[entrant], self._plan)
        return self._bots[key]

    def _play_out(self, state: State, fixture: Fixture) -> Forfeit | None:
        bots = [self._bot(fixture, seat) for seat in range(state.players)]
        limits = [self._limits[entrant] for entrant in fixture.seating]
        clocks = [limit.clock for limit in limits]
        seat: int | None = None
        try:
            for seat, bot in enumerate(bots):
                bot.new_game(self._schedule.bot_seed(fixture, seat))
                if isinstance(bot, ChildBot):
                    bot._clocks = clocks
                    bot._prepare()
            while (seat := state.actor) is not None:
                limit, clock = limits[seat], clocks[seat]
                if clock is None:
                    move = bots[seat]._ask(Request(state.view(seat), limit, stop=self._never)).move
                else:
                    request = Request(state.view(seat), replace(limit, clock=clock), stop=self._never)
                    move, left = self._timed(bots[seat], request, clock)
                    clocks[seat] = left + limit.increment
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
