"""Information-set MCTS with one tree for each seat (Cowling, Powley and Whitehouse, 2012).

Every simulation deals the unknown cards afresh. A seat chooses in its own tree, whose edges are the moves as
that seat observes them, so it cannot tell apart what it could not see. Threads take turns in the trees, and
play out at the same time.
"""

cimport cython
from libc.math cimport sqrtf
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from ..cext.bits cimport u32, u64
from ..cext.core cimport CHANCE, MAX_MOVES, MAX_SIDES, NOBODY, Move, Result, Slab, actor_of
from ..cext.rng cimport Rng, below
from .search cimport MAX_DEPTH, MAX_LINE, Search, allocate, enter, leave, tally, ucb_width


cdef struct Node:
    double total  # utility summed over the visits, for the tree's seat; only after its own decisions
    u64 visits
    u64 available  # simulations in which `move` was legal at the parent
    float mean  # total / visits
    float spread  # 1 / sqrt(visits)
    float width  # ucb_width(available)
    u32 child  # index of the first, or 0
    u32 sibling  # index of the next, or 0
    Move move  # that led here, as the tree's seat observed it


@cython.final
cdef class Ismcts(Search):
    cdef Node* nodes
    cdef u32 tops[MAX_SIDES]  # the root of each seat's tree
    cdef u32* by_move  # scratch: the current node's child for each decision, or 0

    def __cinit__(self, *args):
        self.nodes = <Node*>self.arena
        self.by_move = <u32*>calloc(len(self.tokens), sizeof(u32))
        if self.by_move == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.by_move)

    cdef void clear(self) noexcept nogil:
        self.used = sizeof(Node)  # index 0 means none
        memset(self.nodes, 0, sizeof(Node))
        memset(self.tops, 0, sizeof(self.tops))

    cdef bint follow(self, const Slab* state, Move move) noexcept nogil:
        self.tops[self.seat] = self.child(self.tops[self.seat], move)
        return self.tops[self.seat] != 0

    cdef void settle(self) noexcept nogil:
        # The others' trees start again, since their roots stand for what they held at the last root.
        cdef int seat
        for seat in range(self.core.players):
            if seat != self.seat or self.tops[seat] == 0:
                self.tops[seat] = self.new_node()

    cdef inline u32 new_node(self) noexcept nogil:
        cdef u32 index = allocate(self, 1, sizeof(Node))
        memset(self.nodes + index, 0, sizeof(Node))
        return index

    cdef inline u32 child(self, u32 parent, Move move) noexcept nogil:
        """The child for a move, made if need be; 0 if there is no room."""
        cdef u32 index = self.nodes[parent].child
        while index and self.nodes[index].move != move:
            index = self.nodes[index].sibling
        if index == 0 and parent:
            index = self.new_node()
            if index:
                self.nodes[index].move, self.nodes[index].sibling = move, self.nodes[parent].child
                self.nodes[parent].child = index
        return index

    cdef inline u32 select(self, u32 parent, const Move* moves, int count, Rng* rng) noexcept nogil:
        """The child for an untried move, or else for the best by UCB1; 0 if there is no room."""
        cdef Move untried[MAX_MOVES]
        cdef Node* node
        cdef int i, missing = 0
        cdef u32 best = 0, index = self.nodes[parent].child
        cdef float bound, highest = -1
        for i in range(count):
            self.by_move[moves[i]] = 0
        while index:
            self.by_move[self.nodes[index].move] = index
            index = self.nodes[index].sibling
        for i in range(count):
            index = self.by_move[moves[i]]
            node = self.nodes + index
            if index == 0 or node.visits == 0:
                untried[missing] = moves[i]
                missing += 1
                continue
            node.available += 1
            if node.available < 256 or node.available % 32 == 0:  # later on, the logarithm hardly moves
                node.width = ucb_width(node.available)
            bound = node.mean + node.width * node.spread
            best = index if bound > highest else best
            highest = bound if bound > highest else highest
        if missing:
            best = self.child(parent, untried[below(rng, missing)])
            self.nodes[best].available = 1
        return best

    cdef void simulate(self, long long count, Rng* rng) noexcept nogil:
        cdef long long _done
        for _done in range(count):
            self.descend(rng)

    cdef inline void descend(self, Rng* rng) noexcept nogil:
        cdef Slab state
        cdef Result result
        cdef Move moves[MAX_MOVES]
        cdef Node* path[MAX_DEPTH]
        cdef int movers[MAX_DEPTH]
        cdef u32 at[MAX_SIDES]
        cdef Node* node
        cdef Move move
        cdef int i, seat, actor = self.seat, depth = 0
        cdef bint is_new = False
        memcpy(&state, &self.root, self.core.size)
        self.core.determinize(&state, rng)
        enter(self, &self.lock)
        for seat in range(self.core.players):
            at[seat] = self.tops[seat]
            if seat != self.seat:
                at[seat] = self.child(at[seat], self.core.holding(&state, seat))
        while actor != NOBODY and depth < MAX_DEPTH and not is_new:
            if actor == CHANCE:
                move = self.core.sample(&state, rng)
            else:
                if at[actor] and depth == 0:
                    at[actor] = self.select(at[actor], self.root_moves, self.root_count, rng)
                elif at[actor]:
                    at[actor] = self.select(at[actor], moves, self.core.moves(&state, moves), rng)
                if at[actor] == 0:
                    break
                node = self.nodes + at[actor]
                path[depth], movers[depth] = node, actor
                depth += 1
                move, is_new = node.move, node.visits == 0
            for seat in range(0 if is_new else self.core.players):
                if seat != actor:
                    at[seat] = self.child(at[seat], self.core.observed(&state, move, seat))
            self.core.apply(&state, move)
            actor = actor_of(&state)
        leave(self, &self.lock)
        self.core.playout(&state, rng)
        self.core.result(&state, &result)
        enter(self, &self.lock)
        self.seldepth = max(self.seldepth, depth)
        if depth:
            tally(self.tallies + path[0].move, &result, self.seat, self.core.sides)
        for i in range(depth):
            node = path[i]
            node.visits += 1
            node.total += result.utility[movers[i]]
            node.spread = 1 / sqrtf(<long long>node.visits)
            node.mean = <float>node.total * node.spread * node.spread
        leave(self, &self.lock)

    cdef int main_line(self, u32 index, Move* line) noexcept nogil:
        """The mover's most visited moves, for as long as it stays the mover."""
        cdef u32 sibling
        cdef int length = 0
        while index and length < MAX_LINE and (length == 0 or self.nodes[index].visits):
            line[length] = self.nodes[index].move
            length += 1
            index = sibling = self.nodes[index].child
            while sibling:
                if self.nodes[sibling].visits > self.nodes[index].visits:
                    index = sibling
                sibling = self.nodes[sibling].sibling
        return length

    def rows(self):
        """One row for each root move."""
        cdef Move line[MAX_LINE]
        cdef Node* node
        cdef int i
        cdef u32 index
        rows = []
        for i in range(self.root_count if self.root_length >= 0 else 0):
            line[0] = self.root_moves[i]
            index = self.child(self.tops[self.seat], line[0])
            node = self.nodes + index  # without room this is node 0, which holds no visits
            rows.append(self.playout_row(line, max(1, self.main_line(index, line)), node.visits, node.total))
        return rows
