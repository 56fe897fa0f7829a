"""The search of `best`: a graph of positions, valued by the net instead of playouts.

Positions that different move orders reach are one node, and visits are kept on the edges. A run of chance
events is one node, whose edges are sampled futures. Where cards are hidden, the graph ends with the first
thing that the seat at the root cannot foresee, and rollouts go on from there (paired.pxd).
Threads share the graph.
"""

cimport cython
from cpython.time cimport perf_counter
from libc.math cimport sqrtf
from libc.string cimport memcpy, memset

from ..cext.bits cimport mix
from ..cext.core cimport CHANCE, MAX_MOVES, NOBODY, actor_of, turn_of
from ..cext.rng cimport next64
from .graph cimport (FINISHED, PATIENCE, PUT_OFF, ROLLED_OUT, SAMPLED, count_draw, find_due, merit,
                     most_promising, revalue_future, set_visits, start_round, value_choice, value_futures)
from .history cimport WIDE, History, can_wait, note_gaps
from .net cimport move_towards, usual_error, worth
from .paired cimport PAIRED_FUTURES, count_rollout, horizon_of, roll_out
from .params cimport aim_of, compiled
from .regrowth cimport forgotten_visits, pinned_edge, set_pinned
from .search cimport enter, leave, prefetch
from .table cimport (Table, edges_of, empty, find, fullness, insert, is_crowded, lay_out, new_node, node_at,
                     renew_busiest, renewed, reserve, swap_halves)


cdef enum:
    MAX_PATH = 96  # steps in a simulation
    MAX_FUTURES = 512  # edges of a chance node
    MAX_DRAWS = 60000  # of one node, with those under way: 16 bits count them
    RECOUNT = 64  # draws after which a node's value is summed afresh, or rounding errors would add up
    REPLY_SLOTS = 8192


@cython.final
cdef class Guided(Search):
    def __cinit__(self, ruleset, memory, Net net not None, params):
        cdef size_t start = 0
        if net.inputs != self.core.feature_count:
            raise ValueError("the net does not fit this game")
        self.net, self.params = net, compiled(params)
        if self.core.has_secrets:
            self.replies = Replies(<u64*>self.arena, REPLY_SLOTS)
            self.luck = <Luck*>(self.replies.entries + REPLY_SLOTS)
            start = <char*>(self.luck + PAIRED_FUTURES) - self.arena
        lay_out(&self.table, self.arena + start, self.capacity - start)

    @property
    def hashfull(self):
        cdef const Table* table = &self.table
        return round(500 * (fullness(table, &table.young) + fullness(table, &table.old)))

    cdef void clear(self) noexcept nogil:
        cdef int draw = 0
        empty(&self.table, &self.table.young)
        empty(&self.table, &self.table.old)
        while self.luck != NULL and draw < PAIRED_FUTURES and self.luck[draw].count:
            memset(self.luck + draw, 0, sizeof(Luck))
            draw += 1
        if self.params.cutoff:
            memset(&self.history, 0, sizeof(History))
        self.futures, self.top = next64(&self.rng), NULL

    cdef bint follow(self, const Slab* state, Move move) noexcept nogil:
        return True  # `settle` finds the root by its key

    cdef void settle(self) noexcept nogil:
        cdef Node fields
        memset(&fields, 0, sizeof(Node))
        fields.key, fields.room = self.core.hash(&self.root), self.root_count
        self.table.shared, self.overdrawn = self.shared, 0
        if is_crowded(&self.table):
            swap_halves(&self.table)
        cdef u32 place = find(&self.table, fields.key)
        if place == 0 or node_at(&self.table, place).chooser < 0:  # in self-play, another seat's leaf
            self.clear()
            place = self.new_choice(&self.root, &fields, self.root_moves, NULL, False)
        self.top = node_at(&self.table, place)
        if self.top.unvalued:
            self.value_the_rest(&self.root, self.top)

    cdef void set_root(self, const Slab* state) noexcept nogil:
        """What `prepare` does, for self-play: the actor's view of the state becomes the root."""
        memcpy(&self.root, state, self.core.size)
        self.seat = actor_of(state)
        self.core.mask(&self.root, self.seat)
        self.root_count = self.core.moves(&self.root, self.root_moves)
        self.settle()

    cdef void make_room(self) noexcept nogil:
        cdef u32 place = find(&self.table, self.top.key)
        swap_halves(&self.table)
        self.top = node_at(&self.table, renewed(&self.table, place))
        renew_busiest(&self.table, self.top)

    cdef float unit(self, const Node* node) noexcept nogil:
        """The usual error of the moves of a decision, in worth."""
        return usual_error(&node.value, node.chooser, self.core.sides)

    cdef Edge* best_edge(self, const Node* node, const Edge* but) noexcept nogil:
        cdef Edge* edges = edges_of(&self.table, node)
        cdef Edge* best = NULL
        cdef float caution = self.params.caution * self.unit(node)
        cdef int i
        for i in range(node.count):
            if edges + i == but or edges[i].weight == PUT_OFF:
                continue
            if best == NULL or merit(edges + i, caution) > merit(best, caution):
                best = edges + i
        return best

    cdef u32 new_choice(self, const Slab* state, Node* fields, const Move* moves, const Value* prior,
                        bint opens_turn) noexcept nogil:
        """A node for a decision, with the net's value of its moves. 0 if there is no room."""
        fields.count, fields.chooser = fields.room, actor_of(state)
        cdef u32 place = new_node(&self.table, fields)
        if place == 0:
            return 0
        cdef Node* node = node_at(&self.table, place)
        cdef Edge* edges = edges_of(&self.table, node)
        cdef int i, best = 0
        cdef bint selective = opens_turn and self.params.cutoff > 0 and node.count >= WIDE
        memset(edges, 0, node.count * sizeof(Edge))
        for i in range(node.count):
            edges[i].move = moves[i]
            if i and selective and can_wait(&self.history, turn_of(state), moves[i], self.params.cutoff):
                edges[i].weight, node.unvalued = PUT_OFF, True
            else:
                self.value_move(state, edges + i)
            best = i if edges[i].weight > edges[best].weight else best
        node.value = node.first = edges[best].value
        if selective:
            note_gaps(&self.history, turn_of(state), edges, node.count, edges[best].weight, self.unit(node))
        node.prior = node.value if prior == NULL else prior[0]
        move_towards(&node.value, &node.prior, self.params.anchor / (self.params.anchor + 2))
        return insert(&self.table, place)

    cdef void value_move(self, const Slab* state, Edge* edge) noexcept nogil:
        edge.doubt = edge.error = self.net.assess_move(self.core, state, edge.move, &edge.value)
        edge.child = FINISHED if edge.error == 0 else 0
        edge.weight = worth(&edge.value, actor_of(state), self.core.sides, aim_of(&self.params))

    cdef void value_the_rest(self, const Slab* state, Node* node) noexcept nogil:
        cdef Edge* edges = edges_of(&self.table, node)
        cdef float highest = PUT_OFF
        cdef int i
        for i in range(node.count):
            if edges[i].weight == PUT_OFF:
                self.value_move(state, edges + i)
            highest = max(highest, edges[i].weight)
        note_gaps(&self.history, turn_of(state), edges, node.count, highest, self.unit(node))
        node.unvalued = False

    cdef u32 reach(self, const Slab* state, u64 key, const Value* prior, int level, bint opens_turn,
                   bint* valued) noexcept nogil:
        """The node of a position, made if need be; 0 if there is no room. `valued` is set if the net ran."""
        cdef Move moves[MAX_MOVES]
        cdef Node fields
        cdef u32 place = find(&self.table, key)
        if place:
            return place
        memset(&fields, 0, sizeof(Node))
        fields.key, fields.level = key, level
        if actor_of(state) == self.seat or (actor_of(state) >= 0 and not self.core.has_secrets):
            valued[0], fields.room = True, self.core.moves(state, moves)
            return self.new_choice(state, &fields, moves, prior, opens_turn)
        fields.value = fields.prior = prior[0]
        fields.chooser, fields.room = (ROLLED_OUT, 0) if self.core.has_secrets else (SAMPLED, 1)
        place = new_node(&self.table, &fields)
        return insert(&self.table, place) if place else 0

    cdef u64 seed_of(self, const Node* node, int draw) noexcept nogil:
        return mix(self.futures + (<u64>node.level << 48) + draw)

    cdef u64 play_future(self, Slab* state, const Node* node, int draw) noexcept nogil:
        """Plays a run of chance events, and returns the key after it; 0 if the game is over then."""
        cdef u64 seed = self.seed_of(node, draw)
        while actor_of(state) == CHANCE:
            self.core.apply(state, self.core.deal(state, seed))
        return 0 if actor_of(state) == NOBODY else self.core.hash(state)

    cdef u32 take(self, Step* step, int index, long long most) noexcept nogil:
        """Counts the visits to an edge ahead, and returns its child. The caller holds the node's lock."""
        cdef Edge* edge = edges_of(&self.table, step.node) + index
        cdef size_t line
        step.index, step.visits = index, 1
        if edge.child > FINISHED:
            step.visits = min(most, 1 + <long long>(edge.visits // PATIENCE))
            for line in range(6):
                prefetch(<char*>node_at(&self.table, edge.child) + 64 * line)
        set_visits(edge, edge.visits + step.visits)
        edge.busy += 1
        return edge.child

    cdef void link(self, Step* step, u32 child) noexcept nogil:
        """Makes the young form of a node the child of the step's edge."""
        child = renewed(&self.table, child) if child else 0
        if child:
            step.child = node_at(&self.table, child)
            enter(self, &step.node.lock)
            edges_of(&self.table, step.node)[step.index].child = child
            leave(self, &step.node.lock)

    cdef void step_choice(self, Step* step, long long most, int known) noexcept nogil:
        """Takes an edge for at most so many visits. The next step has the state after the edge `known`."""
        cdef Node* node = step.node
        cdef Edge* edges = edges_of(&self.table, node)
        cdef Slab* after = &step[1].state
        cdef bint opens_turn
        enter(self, &node.lock)
        if node.unvalued and node.visits >= <u64>self.params.ripe:
            self.value_the_rest(&step.state, node)
        cdef float explore = self.params.explore * self.unit(node) * (self.breadth if node == self.top else 1)
        cdef int index = pinned_edge(node, edges)
        if index < 0:
            index = most_promising(node, edges, explore, self.params.coverage)
        cdef u32 child = self.take(step, index, most)
        cdef Value prior = edges[step.index].value
        leave(self, &node.lock)
        if step.index != known:
            memcpy(after, &step.state, self.core.size)
            self.core.apply(after, edges[step.index].move)
        if child == 0:
            opens_turn = turn_of(after) != turn_of(&step.state)
            child = self.reach(after, self.core.hash(after), &prior, node.level, opens_turn, &step.valued)
        if child != FINISHED:
            self.link(step, child)

    cdef void step_futures(self, Step* step, long long most) noexcept nogil:
        """Takes a future for at most so many visits, or draws a new one."""
        cdef Node* node = step.node
        cdef Slab* after = &step[1].state
        memcpy(after, &step.state, self.core.size)
        enter(self, &node.lock)
        cdef int draw = node.samples + node.drawing
        cdef float wanted = min(<float>MAX_FUTURES, 1 + self.params.widen * sqrtf(<long long>node.visits))
        cdef Edge* edges = edges_of(&self.table, node)
        cdef int index = pinned_edge(node, edges)
        if index < 0 and (node.count == 0 or (node.count < wanted and draw < MAX_DRAWS)):
            node.drawing += 1
            leave(self, &node.lock)
            self.draw_future(step, draw)
            return
        if index < 0:
            if not find_due(node, edges):
                start_round(node, edges)
                value_futures(node, edges, &self.params)
            index = node.cursor
        cdef u32 child = self.take(step, index, most)
        cdef Edge future = edges[index]
        leave(self, &node.lock)
        cdef u64 key = self.play_future(after, node, future.move)
        # Two states with one key may be dealt differently. The child is only for the position that made it.
        if key and key >> 32 == future.check:
            if child <= FINISHED or node_at(&self.table, child).key != key:
                child = self.reach(after, key, NULL, node.level + 1, True, &step.valued)
            self.link(step, child)

    cdef void draw_future(self, Step* step, int draw) noexcept nogil:
        cdef Node* node = step.node
        cdef Slab* after = &step[1].state
        cdef Value first
        cdef u64 key = self.play_future(after, node, draw)
        cdef u32 child = FINISHED
        if key:
            child = self.reach(after, key, NULL, node.level + 1, True, &step.valued)
            if child:
                step.child = node_at(&self.table, child)
                first = step.child.first
        else:
            self.net.assess(self.core, after, self.seat, &first)
        enter(self, &node.lock)
        node.drawing -= 1
        step.index, step.visits = self.add_future(node, key, draw, child, &first) if child else -1, 1
        leave(self, &node.lock)

    cdef int add_future(self, Node* node, u64 key, int draw, u32 child, const Value* first) noexcept nogil:
        cdef Edge* edges = edges_of(&self.table, node)
        cdef int index = 0
        cdef u32 larger
        while index < node.count and edges[index].check != key >> 32:
            index += 1
        if index == node.room:
            larger = reserve(&self.table, 2 * node.room * sizeof(Edge))
            if larger == 0:
                return -1
            node.edges, node.room = larger, 2 * node.room
            edges = <Edge*>memcpy(edges_of(&self.table, node), edges, node.count * sizeof(Edge))
        if index == node.count:
            memset(edges + index, 0, sizeof(Edge))
            edges[index].check, edges[index].move = key >> 32, draw
            node.count += 1
        edges[index].child = child
        edges[index].busy += 1
        count_draw(node, edges + index, first, &self.params)
        if node.samples % RECOUNT == 0:
            value_futures(node, edges, &self.params)
        return index

    cdef void step_rollout(self, Step* step) noexcept nogil:
        cdef Node* node = step.node
        cdef Value result
        step.index, step.decisions = -1, 0
        enter(self, &node.lock)
        cdef int draw = node.visits % MAX_DRAWS
        node.visits += 1
        leave(self, &node.lock)
        if self.params.horizon == 0:
            return
        step.decisions = roll_out(
            self.core, self.net, &self.replies, &self.params, &step.state, self.seat, turn_of(&self.root),
            self.seed_of(node, draw), horizon_of(draw, &self.params), &result
        )
        enter(self, &self.lock)
        enter(self, &node.lock)
        if node.samples < MAX_DRAWS:
            count_rollout(node, self.luck, draw, &result, &self.params)
        leave(self, &node.lock)
        leave(self, &self.lock)

    cdef int descend(self, Step* path, int depth, int known, long long now, long long last) noexcept nogil:
        """Extends the path for simulation number `now`, and returns its length.

        The path still holds the `known` steps of the last simulation. While this one goes the same way, so do
        their states.
        """
        cdef Node* node = path[depth - 1].child if depth else self.top
        cdef Step* step
        cdef long long most
        cdef int before
        while node != NULL and depth < MAX_PATH:
            step, most = path + depth, (path[depth - 1].until if depth else last) - now + 1
            before = step.index if depth < known else -1
            step.node, step.child, step.valued = node, NULL, False
            if node.chooser == SAMPLED:
                self.step_futures(step, most)
            elif node.chooser == ROLLED_OUT:
                self.step_rollout(step)
            else:
                self.step_choice(step, most, before)
            if step.index < 0:
                break
            if step.index != before or node.chooser == SAMPLED:
                known = 0
            step.until = now + step.visits - 1
            depth += 1
            node = NULL if step.valued else step.child
        return depth

    cdef int back_up(self, const Step* path, int depth, long long now) noexcept nogil:
        """Passes values up along the steps that end with this simulation, and returns how many stay."""
        cdef Node* node = path[depth - 1].child
        cdef Edge* edges
        cdef Edge* edge
        cdef Value value
        cdef u64 forgotten, below = 0  # the child's visits
        cdef bint has_value = node != NULL, pinned = False
        if has_value:
            enter(self, &node.lock)
            value, below = node.value, node.visits
            leave(self, &node.lock)
        while depth and path[depth - 1].until == now:
            depth -= 1
            node = path[depth].node
            enter(self, &node.lock)
            edges = edges_of(&self.table, node)
            edge = edges + path[depth].index
            node.visits += path[depth].visits
            edge.busy -= 1
            if has_value and depth + 1 < MAX_PATH:  # a node at the limit gets no visits
                forgotten = forgotten_visits(edge, below)
                pinned, has_value = pinned or 2 * forgotten > below + 1, forgotten <= below + 1
            set_pinned(node, path[depth].index, pinned)
            if node.chooser != SAMPLED:
                if has_value:
                    edge.value = value
                edge.weight = worth(&edge.value, node.chooser, self.core.sides, aim_of(&self.params))
                value_choice(node, edges, self.params.softness * self.unit(node), self.params.anchor)
            elif has_value:
                revalue_future(node, edge, &value)
            value, below, has_value = node.value, node.visits, True
            leave(self, &node.lock)
        return depth

    cdef void cut_short(self, Step* path, int depth, long long now) noexcept nogil:
        """Ends every step with this simulation, and takes back the visits that were counted ahead."""
        cdef Step* step
        cdef Edge* edge
        cdef int i
        for i in range(depth):
            step = path + i
            enter(self, &step.node.lock)
            edge = edges_of(&self.table, step.node) + step.index
            set_visits(edge, edge.visits - (step.until - now))
            leave(self, &step.node.lock)
            step.visits, step.until = step.visits - (step.until - now), now

    cdef long long simulate_for(self, double seconds, long long count, Rng* rng) noexcept nogil:
        """Returns the nodes. Each simulation is one, and so is each decision in a rollout."""
        cdef double deadline = perf_counter() + seconds
        cdef Step path[MAX_PATH + 1]
        cdef long long nodes, now = 0
        cdef int depth = 0, known = 0
        cdef bint ends = False
        cdef Node* leaf
        enter(self, &self.arena_lock)
        if is_crowded(&self.table) and self.running == 0:
            self.make_room()
        elif is_crowded(&self.table):  # the other threads must end their slices first
            count = 0
        self.running += 1
        nodes, self.overdrawn = self.overdrawn, 0
        leave(self, &self.arena_lock)
        memcpy(&path[0].state, &self.root, self.core.size)
        while nodes < count and not ends:
            # A thread alone starts each simulation at the root, so its result does not depend on the slices.
            known = depth = self.descend(path, depth, known, now, count - 1 if self.shared else now)
            if depth > self.seldepth:
                self.seldepth = depth
            nodes, leaf = nodes + 1, path[depth - 1].child
            if depth < MAX_PATH and leaf != NULL and leaf.chooser == ROLLED_OUT:
                nodes += path[depth].decisions
            ends = nodes >= count or perf_counter() >= deadline or is_crowded(&self.table)
            if ends:
                self.cut_short(path, depth, now)
            depth = self.back_up(path, depth, now)
            now += 1
        enter(self, &self.arena_lock)
        self.running -= 1
        self.overdrawn += max(0, nodes - count)
        leave(self, &self.arena_lock)
        return min(nodes, count)

    def rows(self, int top=1):
        from .lines import rows

        return rows(self, top)
