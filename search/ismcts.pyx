"""Information-set MCTS with one tree for each seat (Cowling, Powley and Whitehouse, 2012).

Every simulation deals the unknown cards afresh. A seat chooses in its own tree, whose edges are the moves as
that seat observes them, so it cannot tell apart what it could not see. Threads share the trees and
lock no node.
"""

cimport cython
from libc.math cimport sqrtf
from libc.string cimport memcpy, memset

from ..cext.bits cimport u32, u64
from ..cext.core cimport CHANCE, MAX_MOVES, MAX_SIDES, NOBODY, Move, Result, Slab, actor_of
from ..cext.rng cimport Rng, below
from .locks cimport add_count, add_total, claim, fetch
from .search cimport (MAX_DEPTH, MAX_LINE, Search, Tally, add_tally, allocate, enter, leave, prefetch, tally,
                      ucb_width)


cdef struct Link:
    # A node's place in its tree. It hardly changes, so every core can keep it in its cache.
    u32 child  # index of the first, or 0
    u32 siblings[2]  # a search tree that branches on one bit of the move at a time
    Move move  # that led here, as the tree's seat observed it


cdef struct Record:
    # What is known of a node that follows a decision of the tree's seat.
    double total  # that seat's utility, summed over the visits
    u64 visits
    u64 available  # simulations in which the move was legal at the parent; threads may lose a few
    float spread  # 1 / sqrt(visits)
    float width  # ucb_width(available)


cdef enum:
    NODE_BYTES = 48  # a link and a record


cdef struct Worker:
    # What a thread keeps to itself during a run.
    Tally tallies[MAX_MOVES]  # in the order of the root moves
    int seldepth


@cython.final
cdef class Ismcts(Search):
    cdef Record* records
    cdef Link* links  # with the same indices
    cdef u32 tops[MAX_SIDES]  # the root of each seat's tree

    def __cinit__(self, *args):
        assert sizeof(Link) + sizeof(Record) <= NODE_BYTES
        self.records = <Record*>self.arena
        self.links = <Link*>(self.records + self.capacity // NODE_BYTES)

    cdef void clear(self) noexcept nogil:
        self.used = NODE_BYTES  # index 0 means none, and its node stays blank
        memset(self.tops, 0, sizeof(self.tops))

    cdef bint follow(self, const Slab* state, Move move) noexcept nogil:
        self.tops[self.seat] = self.child(self.tops[self.seat], move)
        return self.tops[self.seat] != 0

    cdef void settle(self) noexcept nogil:
        cdef int seat
        # The others' trees start again, since their roots stand for what they held at the last root.
        for seat in range(self.core.players):
            if seat != self.seat or self.tops[seat] == 0:
                self.tops[seat] = self.new_node()

    cdef inline u32 new_node(self) noexcept nogil:
        cdef u32 index = allocate(self, 1, NODE_BYTES)
        memset(self.links + index, 0, sizeof(Link))
        memset(self.records + index, 0, sizeof(Record))
        return index

    cdef inline u32 find(self, u32 parent, Move move, u32** vacancy) noexcept nogil:
        """The child for a move; or 0, and then the place where it belongs."""
        cdef u32* slot = &self.links[parent].child
        cdef u32 index = fetch(slot), bits = move
        while index and self.links[index].move != move:
            slot, bits = &self.links[index].siblings[bits & 1], bits >> 1
            index = fetch(slot)
        vacancy[0] = slot
        return index

    cdef inline u32 child(self, u32 parent, Move move) noexcept nogil:
        """The child for a move, made if need be; 0 if there is no room."""
        cdef u32* vacancy
        cdef u32 index, fresh = 0
        while True:
            index = self.find(parent, move, &vacancy)
            if index or parent == 0:
                return index
            fresh = fresh or self.new_node()
            if fresh == 0:
                return 0
            self.links[fresh].move = move
            if claim(vacancy, fresh) == fresh:  # or another thread has just added a child there
                return fresh

    cdef inline int select(self, u32* at, const Move* moves, int count, Rng* rng) noexcept nogil:
        """Picks an untried move, or else the best by UCB1, and returns its place in the list.

        `at` moves on to its child, or to 0 if there is no room.
        """
        cdef u32 children[MAX_MOVES]
        cdef int untried[MAX_MOVES]
        cdef u32* vacancy
        cdef Record* record
        cdef int i, best = 0, missing = 0
        cdef u32 chosen = 0
        cdef float bound, highest = -1
        for i in range(count):
            children[i] = self.find(at[0], moves[i], &vacancy)
            prefetch(self.records + children[i])
        for i in range(count):
            record = self.records + children[i]
            if record.visits == 0:
                untried[missing] = i
                missing += 1
                continue
            record.available += 1
            if record.available < 256 or record.available % 32 == 0:  # later on, the logarithm hardly moves
                record.width = ucb_width(record.available)
            bound = <float>record.total * record.spread * record.spread + record.width * record.spread
            best = i if bound > highest else best
            chosen = children[i] if bound > highest else chosen
            highest = bound if bound > highest else highest
        if missing:
            best = untried[below(rng, missing)]
            chosen = self.child(at[0], moves[best])
            self.records[chosen].available = 1
        at[0] = chosen
        return best

    cdef void simulate(self, long long count, Rng* rng) noexcept nogil:
        cdef Worker worker
        cdef long long _done
        cdef int i
        memset(worker.tallies, 0, self.root_count * sizeof(Tally))
        worker.seldepth = 0
        for _done in range(count):
            self.descend(&worker, rng)
        enter(self, &self.lock)
        self.seldepth = max(self.seldepth, worker.seldepth)
        for i in range(self.root_count):
            add_tally(self.tallies + self.root_moves[i], worker.tallies + i)
        leave(self, &self.lock)

    cdef inline void descend(self, Worker* worker, Rng* rng) noexcept nogil:
        cdef Slab state
        cdef Result result
        cdef Move moves[MAX_MOVES]
        cdef Record* path[MAX_DEPTH]
        cdef int movers[MAX_DEPTH]
        cdef u32 at[MAX_SIDES]
        cdef Move move
        cdef int i, seat, actor = self.seat, depth = 0, place = 0
        cdef bint is_new = False
        memcpy(&state, &self.root, self.core.size)
        self.core.determinize(&state, rng)
        for seat in range(self.core.players):
            at[seat] = self.tops[seat]
            if seat != self.seat:
                at[seat] = self.child(at[seat], self.core.holding(&state, seat))
        while actor != NOBODY and depth < MAX_DEPTH and not is_new:
            if actor == CHANCE:
                move = self.core.sample(&state, rng)
            else:
                if at[actor] and depth == 0:
                    place = self.select(at + actor, self.root_moves, self.root_count, rng)
                elif at[actor]:
                    self.select(at + actor, moves, self.core.moves(&state, moves), rng)
                if at[actor] == 0:
                    break
                path[depth], movers[depth] = self.records + at[actor], actor
                move, is_new = self.links[at[actor]].move, path[depth].visits == 0
                depth += 1
            for seat in range(0 if is_new else self.core.players):
                if seat != actor:
                    at[seat] = self.child(at[seat], self.core.observed(&state, move, seat))
            self.core.apply(&state, move)
            actor = actor_of(&state)
        self.core.playout(&state, rng)
        self.core.result(&state, &result)
        worker.seldepth = max(worker.seldepth, depth)
        if depth:
            tally(worker.tallies + place, &result, self.seat, self.core.sides)
        for i in range(depth):
            self.credit(path[i], result.utility[movers[i]])

    cdef inline void credit(self, Record* record, float utility) noexcept nogil:
        if self.shared:
            add_total(&record.total, utility)
            record.spread = 1 / sqrtf(<long long>add_count(&record.visits, 1))
        else:
            record.total += utility
            record.visits += 1
            record.spread = 1 / sqrtf(<long long>record.visits)

    cdef u32 most_visited(self, u32 first) noexcept nogil:
        """Of a node and its later siblings."""
        cdef u32 other, best = first
        cdef int side
        for side in range(2 if first else 0):
            other = self.most_visited(self.links[first].siblings[side])
            best = other if self.records[other].visits > self.records[best].visits else best
        return best

    cdef int main_line(self, u32 index, Move* line) noexcept nogil:
        """The mover's most visited moves, for as long as it stays the mover."""
        cdef int length = 0
        while index and length < MAX_LINE and (length == 0 or self.records[index].visits):
            line[length] = self.links[index].move
            length += 1
            index = self.most_visited(self.links[index].child)
        return length

    def rows(self, top=1):
        """One row for each root move."""
        cdef Move line[MAX_LINE]
        cdef Record* node
        cdef int i
        cdef u32 index
        rows = []
        for i in range(self.root_count if self.root_length >= 0 else 0):
            line[0] = self.root_moves[i]
            index = self.child(self.tops[self.seat], line[0])
            node = self.records + index  # without room this is node 0, which holds no visits
            rows.append(self.playout_row(line, max(1, self.main_line(index, line)), node.visits, node.total))
        return rows
