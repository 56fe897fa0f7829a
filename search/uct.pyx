"""Textbook MCTS for games without secrets: UCB1, chance nodes, and a value for each seat."""

cimport cython
from libc.math cimport sqrtf
from libc.string cimport memcpy, memset

from ..cext.bits cimport u8, u32, u64
from ..cext.core cimport CHANCE, MAX_MOVES, NOBODY, Move, Result, Slab, actor_of
from ..cext.rng cimport below
from .search cimport MAX_DEPTH, MAX_LINE, Search, allocate, tally, ucb_width


cdef extern from *:
    """
    #if defined(__GNUC__)
    #define kb_prefetch(address) __builtin_prefetch(address)
    #else
    #define kb_prefetch(address) ((void)0)
    #endif
    """
    void prefetch "kb_prefetch"(const void* address) noexcept nogil


cdef enum:
    BUCKETS = 8  # a chance node's children hang in this many chains, by the low bits of their move
    TABLED = 4096  # visit counts whose logarithm and root are looked up


cdef union Spread:
    float of_mean  # after a decision: 1 / sqrt(visits)
    u32 sibling  # after a chance outcome: the next node in its chain, or 0


cdef struct Node:
    double total  # utility summed over the visits, for the seat that made `move`
    u64 visits
    float mean  # total / visits
    Spread spread
    u32 children  # index of the first, or 0
    Move move  # that led here
    u8 last  # children - 1
    u8 untried  # the first so many children have no visit


cdef float WIDTH[TABLED]
cdef float SPREAD[TABLED]
for _count in range(1, TABLED):
    WIDTH[_count], SPREAD[_count] = ucb_width(_count), 1 / sqrtf(_count)


cdef inline Node* best_child(Node* parent, Node* children) noexcept nogil:
    cdef float width = WIDTH[parent.visits] if parent.visits < TABLED else ucb_width(parent.visits)
    cdef float bound
    cdef u32 bits
    cdef u64 key, best = 0
    cdef int i
    # Floats that are not negative order as their bits do, and an integer maximum needs no branch.
    for i in range(parent.last + 1):
        bound = children[i].mean + width * children[i].spread.of_mean
        memcpy(&bits, &bound, 4)
        key = <u64>bits << 8 | i
        best = key if key > best else best
    return children + (best & 255)


@cython.final
cdef class Uct(Search):
    cdef Node* nodes
    cdef Node* top  # the root's node

    cdef void clear(self) noexcept nogil:
        # Aligned, so that no node lies in two cache lines.
        self.nodes = self.top = <Node*>(self.arena + (-<size_t>self.arena & 63))
        self.used = 2 * sizeof(Node)
        memset(self.top, 0, sizeof(Node))

    cdef u32 new_nodes(self, int count) noexcept nogil:
        if self.used + (count + 2) * sizeof(Node) > self.capacity:  # two nodes are lost to alignment
            return 0
        cdef u32 first = allocate(self, count, sizeof(Node))
        memset(self.nodes + first, 0, count * sizeof(Node))
        return first

    cdef bint follow(self, const Slab* state, Move move) noexcept nogil:
        cdef int i
        if self.top.children == 0:
            return False
        if actor_of(state) == CHANCE:
            self.top = self.outcome_node(self.top, move)
            return self.top != NULL
        for i in range(self.top.last + 1):
            if self.nodes[self.top.children + i].move == move:
                self.top = self.nodes + self.top.children + i
                return True
        return False

    cdef void settle(self) noexcept nogil:
        if self.top.children == 0:
            self.clear()
            self.expand(self.top, self.root_moves, self.root_count)

    cdef bint expand(self, Node* node, const Move* moves, int count) noexcept nogil:
        """Adds the children. The last is a random one, and the caller visits it at once."""
        cdef u32 first = self.new_nodes(count)
        cdef int i
        if first == 0:
            return False
        for i in range(count):
            self.nodes[first + i].move = moves[i]
        node.children, node.last = first, count - 1
        self.next_untried(node, count)
        return True

    cdef inline Node* next_untried(self, Node* node, int untried) noexcept nogil:
        cdef Node* children = self.nodes + node.children
        cdef int pick = below(&self.rng, untried)
        node.untried = untried - 1
        children[pick].move, children[untried - 1].move = children[untried - 1].move, children[pick].move
        return children + untried - 1

    cdef inline Node* outcome_node(self, Node* node, Move move) noexcept nogil:
        """The child for a chance outcome, made if need be; NULL if there is no room."""
        if node.children == 0:
            node.children = self.new_nodes(BUCKETS)
            if node.children == 0:
                return NULL
        node = self.nodes + node.children + move % BUCKETS
        while node.visits and node.move != move:
            if node.spread.sibling == 0:
                node.spread.sibling = self.new_nodes(1)
                if node.spread.sibling == 0:
                    return NULL
            node = self.nodes + node.spread.sibling
        node.move = move
        return node

    cdef void simulate(self) noexcept nogil:
        cdef Slab state
        cdef Result result
        cdef Move moves[MAX_MOVES]
        cdef Node* path[MAX_DEPTH]
        cdef int movers[MAX_DEPTH]
        cdef Node* node = self.top
        cdef int i, actor = self.seat, depth = 0
        cdef Move move
        memcpy(&state, &self.root, self.core.size)
        while True:
            if actor == CHANCE:
                move = self.core.sample(&state, &self.rng)
                node = self.outcome_node(node, move)
                if node == NULL:
                    break
            elif node.children == 0:
                if not self.expand(node, moves, self.core.moves(&state, moves)):
                    break
                node = self.nodes + node.children + node.last
            elif node.visits == 0:  # a new root, whose first child `settle` has picked
                node = self.nodes + node.children + node.last
            elif node.untried:
                node = self.next_untried(node, node.untried)
            else:
                node = best_child(node, self.nodes + node.children)
            prefetch(self.nodes + node.children)
            prefetch(self.nodes + node.children + 2)
            prefetch(self.nodes + node.children + 4)
            path[depth], movers[depth] = node, actor
            depth += 1
            self.core.apply(&state, node.move)
            actor = actor_of(&state)
            if node.visits == 0 or actor == NOBODY or depth == MAX_DEPTH:
                break
        self.core.playout(&state, &self.rng)
        self.core.result(&state, &result)
        self.top.visits += 1
        self.seldepth = max(self.seldepth, depth)
        tally(self.tallies + path[0].move, &result, self.seat, self.core.sides)
        for i in range(depth):
            node = path[i]
            node.visits += 1
            if movers[i] != CHANCE:
                node.total += result.utility[movers[i]]
                node.mean = node.total / <long long>node.visits
                node.spread.of_mean = (
                    SPREAD[node.visits] if node.visits < TABLED else 1 / sqrtf(<long long>node.visits)
                )

    cdef int main_line(self, Node* node, Move* line) noexcept nogil:
        cdef Slab state = self.root
        cdef Node* children
        cdef int i, length = 0
        while True:
            line[length] = node.move
            length += 1
            self.core.apply(&state, node.move)
            if actor_of(&state) < 0 or node.children == 0 or length == MAX_LINE:
                return length
            children, i = self.nodes + node.children, node.last
            node = children + i
            while i > 0:
                i -= 1
                if children[i].visits > node.visits:
                    node = children + i

    def rows(self):
        """One row for each root move."""
        cdef Move line[MAX_LINE]
        cdef Node* child
        rows = []
        for i in range(self.top.last + 1 if self.root_length >= 0 else 0):
            child = self.nodes + self.top.children + <int>i
            rows.append(self.playout_row(line, self.main_line(child, line), child.visits, child.total))
        return rows
