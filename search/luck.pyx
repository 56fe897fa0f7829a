"""The luck in a game, as a control variate for its result (as in GNU Backgammon, and in AIVAT).

The luck of a run of chance events is the value of what came, less the mean value of what could have come.
Its mean is zero for any value function, so a poor net adds noise to a result and never bias.
"""

from libc.string cimport memset

from ..cext.bits cimport mix, u32, u64
from ..cext.core cimport CHANCE, MAX_MOVES, MAX_SIDES, Core, Move, Slab, actor_of
from ..cext.rng cimport Rng, seeded, uniform
from ..cext.state cimport State
from .net cimport Aim, Net, Value


cdef enum:
    SAMPLES = 32  # of what could have come; their noise is at most 1/32 of the luck's own variance
    LOOKAHEAD = 10  # afterstates that a value may cost: four picks in Floriferous, one move in a wide game

# The net expects good play, and weaker bots make less of their cards. A tenth off costs strong ones little.
cdef double SHRINKAGE = 0.9


cdef struct Sums:
    double win[MAX_SIDES]
    double points[MAX_SIDES]


cdef void add_value(Core core, Net net, Slab* state, int seat, double weight, Sums* sums) noexcept nogil:
    """The net values afterstates, so it first plays its best moves. `seat` made the last decision."""
    cdef Move moves[MAX_MOVES]
    cdef Value value
    cdef Aim aim
    cdef int side, spent = 0
    memset(&aim, 0, sizeof(aim))
    aim.lead = 0.006  # keeps its play sensible in a game that is as good as decided
    while actor_of(state) >= 0 and spent < LOOKAHEAD:
        seat = actor_of(state)
        spent += core.moves(state, moves)
        core.apply(state, net.best_move(core, state, aim))
    net.assess(core, state, seat, &value)
    for side in range(core.sides):
        sums.win[side] += weight * value.win[side]
        sums.points[side] += weight * value.points[side]


cdef void add_runs(
    Core core, Net net, const Slab* before, Move first, int runs, int seat, double weight, Rng* rng,
    Sums* sums
) noexcept nogil:
    """Shares the weight among so many random runs of chance that begin with the outcome `first`."""
    cdef Slab state, begun = before[0]
    core.apply(&begun, first)
    if actor_of(&begun) != CHANCE:
        runs = 1
    for _ in range(runs):
        state = begun
        while actor_of(&state) == CHANCE:
            core.apply(&state, core.sample(&state, rng))
        add_value(core, net, &state, seat, weight / runs, sums)


cdef void subtract_mean(
    Core core, Net net, const Slab* before, int seat, Rng* rng, Sums* sums
) noexcept nogil:
    """Over every outcome of the run's first event or, if they are many, over a systematic sample."""
    cdef Move moves[MAX_MOVES]
    cdef u32 weights[MAX_MOVES]
    cdef int i, runs, count = core.outcomes(before, moves, weights)
    cdef double total = 0, passed = uniform(rng)
    for i in range(count):
        total += weights[i]
    for i in range(count):
        if count <= SAMPLES:
            add_runs(core, net, before, moves[i], SAMPLES // count, seat, -(weights[i] / total), rng, sums)
            continue
        passed += <int>SAMPLES * (weights[i] / total)
        runs = <int>passed
        passed -= runs
        if runs:
            add_runs(core, net, before, moves[i], runs, seat, -runs / <double>SAMPLES, rng, sums)


def luck(State start not None, moves, Net net not None, u64 seed):
    """Each seat's luck in the moves from `start`: a list in shares of the win, and a list in points.

    The moves include every chance token. The seed must be independent of whatever drew them. Games that
    share their chance should share it too, so that the noise of sampling cancels between them.
    """
    cdef Core core = start.core
    cdef State game = State(start.ruleset, start._data)
    cdef Slab before, after
    cdef Sums sums
    cdef Rng rng
    cdef int seat = 0
    cdef u64 runs = 0
    cdef bint in_run = False
    if net.inputs != core.feature_count or not all(map(game._knows, range(core.players))):
        raise ValueError("luck needs a net of this game, and a start without masked cards")
    memset(&sums, 0, sizeof(sums))
    for move in moves:
        if move in ("?", "*?"):
            raise ValueError("luck needs moves without masked cards")
        if actor_of(&game.data) != CHANCE:
            seat = max(0, actor_of(&game.data))
        elif not in_run:
            before, in_run = game.data, True
        game.advance(game.find(move))
        if in_run and actor_of(&game.data) != CHANCE:
            after, in_run, runs = game.data, False, runs + 1
            rng = seeded(mix(seed) + runs)
            with nogil:
                add_value(core, net, &after, seat, 1, &sums)
                subtract_mean(core, net, &before, seat, &rng, &sums)
    return (
        [SHRINKAGE * sums.win[seat] for seat in range(core.players)],
        [SHRINKAGE * sums.points[seat] for seat in range(core.players)],
    )
