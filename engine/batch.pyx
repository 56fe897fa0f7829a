"""Many games that take their steps together, for reinforcement learning. docs/python.md describes it."""

cimport cython
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from ..cext.bits cimport i8, u8, u64
from ..cext.core cimport CHANCE, MAX_MOVES, NOBODY, Core, Move, Result, Slab, actor_of
from ..cext.inputs cimport INPUT_WORDS, words_for

import os
from collections import namedtuple
from concurrent.futures import ThreadPoolExecutor, wait
from operator import index

import numpy

from ..cext.errors import KibitzError
from ..cext.game import load
from ..cext.state import State

__all__ = ["Batch", "Step"]

MAX_SIZE, MAX_THREADS = 1_000_000, 256
Step = namedtuple("Step", ["observations", "masks", "seats", "rewards", "scores", "done"], module=__name__)


cdef struct Environment:
    Slab state  # always at a decision
    u64 seed  # of its current game
    int count  # of the legal moves
    Move moves[MAX_MOVES]


cdef struct Rows:
    # The arrays of a `Step`, each with a row for each environment.
    const long long* actions  # NULL for a reset
    u8* observations
    u8* masks
    i8* seats
    float* rewards
    float* scores
    u8* done


cdef u8 UNPACKED[256][8]  # the bits of each byte
for byte in range(256):
    UNPACKED[byte] = [byte >> place & 1 for place in range(8)]


cdef void* address(array) except NULL:
    return <void*><size_t>array.ctypes.data


@cython.final
cdef class Batch:
    """`size` environments of one game. When a game ends, the next begins in its place."""

    cdef readonly object game
    cdef readonly Py_ssize_t size
    cdef readonly int features  # numbers in an observation
    cdef readonly tuple tokens  # by action
    cdef Core core
    cdef Slab start
    cdef Environment* environments
    cdef int actions
    cdef u64 first_seed  # of the last reset or, before that, of the first
    cdef Rows rows  # of the step under way
    cdef object arrays  # own the memory of `rows`
    cdef int threads
    cdef object helpers  # all threads but the caller's
    cdef bint is_reset
    cdef bint is_busy  # a thread is at work on it without the GIL

    def __cinit__(self, str spec not None, size, threads=1):
        if not 1 <= index(threads) <= MAX_THREADS:
            raise KibitzError(f"a batch takes 1 to {MAX_THREADS} threads, and not {threads}")
        if not 1 <= index(size) <= MAX_SIZE:
            raise KibitzError(f"a batch holds 1 to {MAX_SIZE:,} environments, and not {size}")
        self.game, self.size = load(spec), size
        self.core, self.tokens = self.game.ruleset.core, tuple(self.game.ruleset.decisions)
        self.features, self.actions = self.core.feature_count, len(self.tokens)
        self.threads = min(threads, size)
        self.helpers = ThreadPoolExecutor(self.threads - 1) if self.threads > 1 else None
        self.first_seed = int.from_bytes(os.urandom(8)) if self.game.seed is None else self.game.seed
        self.core.load(self.core.start(), &self.start)
        self.environments = <Environment*>calloc(self.size, sizeof(Environment))
        if self.environments == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.environments)

    def reset(self, seed=None):
        """Starts all games anew. Environment i plays the seeds `seed + i`, `seed + i + size` and so on."""
        cdef Rows rows
        cdef Py_ssize_t i
        cdef u64 used = 0, first = self.first_seed if seed is None else index(seed) & 0xFFFFFFFFFFFFFFFF
        step = self.new_step(&rows)
        self.take()
        for i in range(self.size if seed is None and self.is_reset else 0):
            used = max(used, self.environments[i].seed - first + 1)
        self.first_seed, rows.actions = first + used, NULL
        self.fill(&rows, step)
        return step

    def step(self, actions):
        """Makes one decision in each game. If any action is not legal, no game changes."""
        cdef Rows rows
        cdef Py_ssize_t wrong
        given = numpy.asarray(actions)
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            found = f"{given.dtype} of the shape {given.shape}"
            raise KibitzError(f"a step takes {self.size} whole numbers, one for each game, and not {found}")
        copy = given.astype(numpy.longlong, order="C")  # which no other thread can change
        rows.actions = <const long long*>address(copy)
        self.need_games()
        step = self.new_step(&rows)
        self.take()
        with nogil:
            wrong = self.first_illegal(rows.actions)
        if wrong >= 0:
            self.is_busy = False
            raise KibitzError(f"in environment {wrong}, {self.refusal(wrong, given[wrong])}")
        self.fill(&rows, (step, copy))
        return step

    @property
    def seeds(self):
        """Of each environment's current game."""
        return [self.environment(i).seed for i in range(self.size)]

    def state(self, number):
        """A copy of one environment's game, with its seed and without its history."""
        cdef Environment environment = self.environment(number)[0]
        return State(self.game.ruleset, self.core.dump(&environment.state), environment.seed)

    cdef Environment* environment(self, number) except NULL:
        if not 0 <= index(number) < self.size:
            raise KibitzError(f"there is no environment {number}; valid: 0 to {self.size - 1}")
        cdef Py_ssize_t i = number
        self.need_games()
        self.take()
        self.is_busy = False
        return self.environments + i

    cdef int need_games(self) except -1:
        if not self.is_reset:
            raise KibitzError("the batch has no games yet: call reset() first")
        return 0

    cdef int take(self) except -1:
        if self.is_busy:
            raise KibitzError("another thread is stepping this batch: give each thread its own")
        self.is_busy = True
        return 0

    cdef int fill(self, const Rows* rows, arrays) except -1:
        """Shares the environments among the threads, and then frees the batch for the next call."""
        self.rows, self.arrays, parts = rows[0], arrays, []
        try:
            for part in range(1, self.threads):
                parts.append(self.helpers.submit(self._fill_part, part))
            self._fill_part(0)
            for each in parts:
                each.result()
        except BaseException:  # Ctrl-C: some games have moved, and others not
            self.is_reset = False
            wait(parts)
            self.is_busy = False
            raise
        self.is_busy, self.is_reset, self.arrays = False, True, None
        return 0

    def _fill_part(self, Py_ssize_t part):
        cdef Py_ssize_t i, first = self.size * part // self.threads
        cdef Py_ssize_t end = self.size * (part + 1) // self.threads
        with nogil:
            for i in range(first, end):
                if self.rows.actions == NULL:
                    self.begin(self.environments + i, self.first_seed + i)
                else:
                    self.advance(i, <Move>self.rows.actions[i], &self.rows)
                self.observe(i, &self.rows)

    cdef str refusal(self, number, action):
        if not 0 <= action < self.actions:
            return f"there is no action {action}; valid: 0 to {self.actions - 1}"
        try:
            self.state(number).play(self.tokens[action])
        except KibitzError as error:
            return str(error)
        return f"the action {action} is not legal"

    cdef object new_step(self, Rows* rows):
        """Fresh arrays, so that a caller can keep those of earlier steps."""
        size, players = self.size, self.core.players
        step = Step(
            numpy.empty((size, self.features), numpy.uint8),
            numpy.empty((size, self.actions), bool),
            numpy.empty(size, numpy.int8),
            numpy.zeros((size, players), numpy.float32),
            numpy.zeros((size, players), numpy.float32),
            numpy.zeros(size, bool),
        )
        rows.observations, rows.masks = <u8*>address(step.observations), <u8*>address(step.masks)
        rows.rewards, rows.scores = <float*>address(step.rewards), <float*>address(step.scores)
        rows.seats, rows.done = <i8*>address(step.seats), <u8*>address(step.done)
        return step

    cdef Py_ssize_t first_illegal(self, const long long* chosen) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef Environment* environment
        cdef Py_ssize_t i
        for i in range(self.size):
            environment = self.environments + i
            if holds(environment.moves, environment.count, chosen[i]):
                continue
            # As `State.play`, it also takes a move that is legal but pointless.
            if not 0 <= chosen[i] < self.actions:
                return i
            if not holds(moves, self.core.table_moves(&environment.state, moves), chosen[i]):
                return i
        return -1

    cdef void begin(self, Environment* environment, u64 seed) noexcept nogil:
        environment.state, environment.seed = self.start, seed
        self.deal(environment)

    cdef void deal(self, Environment* environment) noexcept nogil:
        while actor_of(&environment.state) == CHANCE:
            self.core.apply(&environment.state, self.core.deal(&environment.state, environment.seed))

    cdef void advance(self, Py_ssize_t i, Move move, Rows* rows) noexcept nogil:
        cdef Environment* environment = self.environments + i
        cdef Result result
        cdef int seat, players = self.core.players, sides = self.core.sides
        cdef u64 seed = environment.seed + self.size
        self.core.apply(&environment.state, move)
        self.deal(environment)
        if actor_of(&environment.state) != NOBODY:
            return
        self.core.result(&environment.state, &result)
        for seat in range(players):  # as `rewards` of adapters/numbering.py
            rows.scores[i * players + seat] = result.points[seat]
            rows.rewards[i * players + seat] = (
                result.points[seat] if self.core.for_points else (sides * result.win[seat] - 1) / (sides - 1)
            )
        rows.done[i] = True
        self.begin(environment, seed)

    cdef void observe(self, Py_ssize_t i, Rows* rows) noexcept nogil:
        cdef Environment* environment = self.environments + i
        cdef u64 inputs[INPUT_WORDS]
        cdef u8* mask = rows.masks + i * self.actions
        cdef int k, seat = actor_of(&environment.state)
        rows.seats[i] = seat
        memset(inputs, 0, (words_for(self.features) + 1) * sizeof(u64))
        self.core.encode(&environment.state, seat, inputs)
        unpack_bits(inputs, self.features, rows.observations + i * self.features)
        environment.count = self.core.moves(&environment.state, environment.moves)
        memset(mask, 0, self.actions)
        for k in range(environment.count):
            mask[environment.moves[k]] = 1


cdef inline void unpack_bits(const u64* words, int count, u8* out) noexcept nogil:
    """Eight at a time from a table: a loop over the bits that are on would mostly be mispredicted."""
    cdef int word, k
    cdef u64 bits
    for word in range(count // 64):
        bits = words[word]
        for k in range(8):
            memcpy(out + 64 * word + 8 * k, UNPACKED[bits >> 8 * k & 255], 8)
    for k in range(count // 64 * 64, count):
        out[k] = words[k >> 6] >> (k & 63) & 1


cdef inline bint holds(const Move* moves, int count, long long action) noexcept nogil:
    cdef int k
    for k in range(count):
        if moves[k] == action:
            return True
    return False
