"""Textbook MCTS for games without secrets: UCB1, chance nodes, and a value for each seat.

Threads share the tree and lock no node. A node is complete before it is linked, and where two threads link
one at the same place, the later takes the earlier's.
"""

cimport cython
from libc.string cimport memset

from ..cext.bits cimport u32, u64
from ..cext.core cimport CHANCE, HIDDEN, MAX_MOVES, NOBODY, Move, Result, Slab, actor_of
from ..cext.rng cimport Rng, below
from .locks cimport claim, fetch, lock, peek, swap16, unlock
from .paths cimport (LANES, Lanes, Path, awaits_children, awaits_outcome, end_look_up, is_alone_there,
                     start_lanes, start_path)
from .search cimport MAX_DEPTH, MAX_LINE, Search, Tally, add_tally, allocate, prefetch, tally
from .tree cimport (BUCKETS, PATIENCE, BATCHES, Node, Batch, Tables, best_child, credit_alone, credit_shared,
                    begin_batch, batch_at, flush, tabulate)


cdef enum:
    SPREAD_AT = 6  # the visits at which a chance node gets its buckets, unless the tree is shared
    SUPPLY = 128  # nodes that a thread takes from a shared arena at once
    LANES_FROM = 100000  # visits of the root, at which the tree outgrows the caches
    SHARED_LANES_FROM = 20000  # earlier, since a node that another core has written is not in the cache


cdef struct Worker:
    # What one of several threads keeps to itself during a run.
    u32 free, spare  # the index and the number of nodes that are left of its supply
    int seldepth
    Batch batches[BATCHES]
    Tally tallies[MAX_MOVES]  # by the root's child


cdef Tables TABLES
tabulate(&TABLES)


@cython.final
cdef class Uct(Search):
    """A `Worker*` is NULL where one thread has the tree to itself, and a `Lanes*` while the tree is small."""

    cdef Node* nodes
    cdef Node* top  # the root's node
    cdef Lanes lanes  # of a thread alone. They outlast a run, or the result would depend on the slices

    def __cinit__(self, *args):
        self.nodes = <Node*>self.arena

    cdef void clear(self) noexcept nogil:
        self.top, self.used = self.nodes, 2 * sizeof(Node)
        memset(self.top, 0, sizeof(Node))

    cdef inline u32 new_nodes(self, Worker* worker, u32 count) noexcept nogil:
        cdef u32 first
        if worker == NULL or count > SUPPLY // 4:
            first = allocate(self, count, sizeof(Node))
        else:
            if worker.spare < count:
                worker.free, worker.spare = allocate(self, SUPPLY, sizeof(Node)), SUPPLY
            first, worker.free, worker.spare = worker.free, worker.free + count, worker.spare - count
            if first == 0:
                worker.spare = 0
        if first:
            memset(self.nodes + first, 0, count * sizeof(Node))
        return first

    cdef bint follow(self, const Slab* state, Move move) noexcept nogil:
        cdef int i
        if self.top.children == 0:
            return False
        if actor_of(state) == CHANCE:
            self.top = self.outcome_node(NULL, self.top, move)
            return self.top != NULL
        for i in range(self.top.last + 1):
            if self.nodes[self.top.children + i].move == move:
                self.top = self.nodes + self.top.children + i
                return True
        return False

    cdef void settle(self) noexcept nogil:
        start_lanes(&self.lanes, &self.root, self.core.size)
        if self.top.children == 0:
            self.clear()
            self.expand(NULL, self.top, self.root_moves, self.root_count, &self.rng)

    cdef inline u32 expand(self, Worker* worker, Node* node, const Move* moves, int count,
                           Rng* rng) noexcept nogil:
        """Adds the children and returns their index. The last is a random one, to be visited at once."""
        cdef u32 first = self.new_nodes(worker, count)
        cdef int i
        if first == 0:
            return 0
        for i in range(count):
            self.nodes[first + i].move = moves[i]
        # Alone, a thread draws each untried move when it needs one. Shared children must not change places.
        for i in range(count, 0 if self.shared else count - 1, -1):
            draw_last(self.nodes + first, i, rng)
        node.last, node.untried = count - 1, count - 1
        return self.link(worker, &node.children, first)

    cdef inline u32 link(self, Worker* worker, u32* slot, u32 index) noexcept nogil:
        if worker != NULL:
            return claim(slot, index)
        slot[0] = index
        return index

    cdef inline Node* outcome_node(self, Worker* worker, Node* node, Move move) noexcept nogil:
        """The child for a chance outcome, made if need be; NULL if there is no room."""
        cdef u32* slot = &node.children
        cdef u32 index = fetch(slot), bits = move
        if self.shared:
            index = index or self.add_buckets(worker, node)
            if index == 0:
                return NULL
        if self.shared or node.last:
            node = self.nodes + index + bits % BUCKETS
            if not self.shared and node.visits == 0:
                node.move = move
            elif node.move == HIDDEN:
                swap16(&node.move, HIDDEN, move)
            if node.move == move:
                return node
            slot, bits = &node.extra.siblings[bits // BUCKETS & 3], bits // BUCKETS >> 2
        while True:
            index = fetch(slot)
            if index == 0:
                index = self.new_nodes(worker, 1)
                if index == 0:
                    return NULL
                self.nodes[index].move = move
                index = self.link(worker, slot, index)
            node = self.nodes + index
            if node.move == move:
                return node
            slot, bits = &node.extra.siblings[bits & 3], bits >> 2

    cdef u32 add_buckets(self, Worker* worker, Node* node) noexcept nogil:
        """In a shared tree a chance node has buckets from the start. A vacant one holds the move HIDDEN."""
        cdef u32 first = self.new_nodes(worker, BUCKETS)
        cdef int i
        if first == 0:
            return 0
        for i in range(BUCKETS):
            self.nodes[first + i].move = HIDDEN
        return self.link(worker, &node.children, first)

    cdef void spread_outcomes(self, Node* node) noexcept nogil:
        """Saves a read from memory on each later visit. It moves nodes, so it is not for a shared tree."""
        cdef Node found[SPREAD_AT]
        cdef Node* place
        cdef int i, done = 0, count = 1
        cdef u32 first = self.new_nodes(NULL, BUCKETS)
        if first == 0 or node.children == 0:
            return
        found[0] = self.nodes[node.children]
        node.children, node.last = first, BUCKETS - 1
        while done < count:
            for i in range(4):
                if found[done].extra.siblings[i]:
                    found[count] = self.nodes[found[done].extra.siblings[i]]
                    found[done].extra.siblings[i] = 0
                    count += 1
            place = self.outcome_node(NULL, node, found[done].move)
            if place != NULL:
                place[0] = found[done]
            done += 1

    cdef inline Node* choice_node(self, Worker* worker, Node* node, const Slab* state,
                                  Rng* rng) noexcept nogil:
        """The child to visit; NULL if there is no room."""
        cdef Move moves[MAX_MOVES]
        cdef u32 first = fetch(&node.children)
        if first == 0:
            first = self.expand(worker, node, moves, self.core.moves(state, moves), rng)
            return self.nodes + first + node.last if first else NULL
        cdef u64 visits = node.visits
        cdef int untried = peek(&node.untried)
        if visits == 0:  # a new root, whose first child `settle` has picked
            return self.nodes + first + node.last
        if untried == 0:
            return best_child(&TABLES, visits, self.nodes + first, node.last + 1)
        if not self.shared:
            draw_last(self.nodes + first, untried, rng)
        node.untried = untried - 1
        return self.nodes + first + untried - 1

    cdef inline Node* batched_node(self, Worker* worker, Node* node, bint counts_parent, const Slab* state,
                                   Rng* rng) noexcept nogil:
        cdef Batch* batch = batch_at(worker.batches, node)
        if batch.parent == node:
            return batch.child
        cdef Node* child = self.choice_node(worker, node, state, rng)
        if child != NULL and child.visits >= 2 * PATIENCE:
            begin_batch(&TABLES, batch, node, child, counts_parent)
        return child

    cdef inline bint descend(self, Worker* worker, Lanes* lanes, Path* path, Rng* rng) noexcept nogil:
        """Extends the path. True at the end of the tree, and False if it has to wait for memory."""
        cdef int depth = path.depth, actor = actor_of(&path.state)
        cdef int last = path.movers[depth - 1] if depth else CHANCE
        cdef Node* node = path.nodes[depth - 1] if depth else self.top
        while True:
            if actor == CHANCE:
                if lanes == NULL or path.probe == NULL:
                    path.outcome, path.by_chance = self.core.sample(&path.state, rng), True
                    if node.visits == SPREAD_AT and not (self.shared or node.last):
                        if lanes == NULL or is_alone_there(lanes, path):
                            self.spread_outcomes(node)
                if lanes != NULL and awaits_outcome(path, self.nodes, node, self.shared or node.last):
                    return False
                node = end_look_up(path) or self.outcome_node(worker, node, path.outcome)
            elif worker == NULL:
                node = self.choice_node(worker, node, &path.state, rng)
            else:
                node = self.batched_node(worker, node, last == CHANCE, &path.state, rng)
            if node == NULL:
                return True
            if (lanes == NULL or not path.by_chance) and (worker == NULL or node.visits < 8 * PATIENCE):
                prefetch(self.nodes + node.children)
                prefetch(self.nodes + node.children + 2)
                prefetch(self.nodes + node.children + 4)
            path.nodes[depth], path.movers[depth] = node, actor
            path.depth = depth = depth + 1
            self.core.apply(&path.state, node.move)
            last, actor = actor, actor_of(&path.state)
            if node.visits == 0 or actor == NOBODY or depth == MAX_DEPTH:
                return True
            if lanes != NULL and actor != CHANCE:
                if worker == NULL or batch_at(worker.batches, node).parent != node:
                    if awaits_children(path, self.nodes, node):
                        return False

    cdef inline void finish(self, Worker* worker, Path* path, Rng* rng) noexcept nogil:
        cdef Result result
        self.core.playout(&path.state, rng)
        self.core.result(&path.state, &result)
        if worker == NULL:
            self.back_up_alone(path, path.depth, &result)
        else:
            self.back_up_shared(worker, path, path.depth, &result)
        start_path(path, &self.root, self.core.size)

    cdef inline void back_up_alone(self, const Path* path, int depth, const Result* result) noexcept nogil:
        cdef int i, mover
        self.top.visits += 1
        self.seldepth = max(self.seldepth, depth)
        tally(self.tallies + path.nodes[0].move, result, self.seat, self.core.sides)
        for i in range(depth):
            mover = path.movers[i]
            credit_alone(&TABLES, path.nodes[i], mover != CHANCE, result.utility[max(0, mover)])

    cdef inline void back_up_shared(self, Worker* worker, const Path* path, int depth,
                                    const Result* result) noexcept nogil:
        cdef Batch* batch
        cdef Node* parent
        cdef int mover, i = path.nodes[0] - self.nodes - self.top.children
        cdef bint batched = False  # whether the next deeper step went into a batch
        worker.seldepth = max(worker.seldepth, depth)
        tally(worker.tallies + i, result, self.seat, self.core.sides)
        for i in range(depth - 1, -1, -1):
            mover, parent = path.movers[i], path.nodes[i - 1] if i else self.top
            batch = batch_at(worker.batches, parent)
            if batch.parent == parent and batch.child == path.nodes[i]:
                batch.total += result.utility[mover]
                batch.made += 1
                batched = True
                if batch.made == batch.size:
                    flush(&TABLES, batch)
                continue
            if mover != CHANCE or not batched:
                credit_shared(&TABLES, path.nodes[i], mover != CHANCE, 1, result.utility[max(0, mover)])
            batched = False
        if not batched:
            credit_shared(&TABLES, self.top, False, 1, 0)

    cdef inline void complete(self, Worker* worker, Lanes* lanes, long long count, Rng* rng) noexcept nogil:
        """Brings so many simulations to their end. Others may be left under way."""
        cdef Path* path = lanes.paths
        while count > 0 and self.top.visits < <u64>(LANES_FROM if worker == NULL else SHARED_LANES_FROM):
            self.descend(worker, NULL, path, rng)
            self.finish(worker, path, rng)
            count -= 1
        while count > 0:
            path = lanes.paths + lanes.turn
            if self.descend(worker, lanes, path, rng):
                self.finish(worker, path, rng)
                count -= 1
            else:
                lanes.turn = (lanes.turn + 1) % LANES

    cdef void simulate_shared(self, long long count, Rng* rng) noexcept nogil:
        cdef Worker worker
        cdef Lanes lanes
        cdef int i
        memset(&worker, 0, sizeof(Worker))
        start_lanes(&lanes, &self.root, self.core.size)
        self.complete(&worker, &lanes, count, rng)
        for i in range(BATCHES):
            flush(&TABLES, worker.batches + i)
        lock(&self.lock)
        self.seldepth = max(self.seldepth, worker.seldepth)
        for i in range(self.top.last + 1):
            add_tally(self.tallies + self.nodes[self.top.children + i].move, worker.tallies + i)
        unlock(&self.lock)

    cdef void simulate(self, long long count, Rng* rng) noexcept nogil:
        if self.shared:
            self.simulate_shared(count, rng)
        else:
            self.complete(NULL, &self.lanes, count, rng)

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

    def rows(self, top=1):
        """One row for each root move."""
        cdef Move line[MAX_LINE]
        cdef Node* child
        rows = []
        for i in range(self.top.last + 1 if self.root_length >= 0 else 0):
            child = self.nodes + self.top.children + <int>i
            length = self.main_line(child, line)
            rows.append(self.playout_row(line, length, child.visits, child.extra.record.total))
        return rows


cdef inline void draw_last(Node* children, int count, Rng* rng) noexcept nogil:
    """Brings a random one of so many unvisited children to their end."""
    cdef int pick = below(rng, count)
    children[pick].move, children[count - 1].move = children[count - 1].move, children[pick].move
