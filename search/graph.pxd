# The nodes of the guided search, and how their values follow from their edges.
from libc.math cimport logf, sqrtf
from libc.string cimport memset

from ..cext.bits cimport u16, u32, u64
from .net cimport Value, add_scaled, move_towards
from .params cimport Params


cdef enum:
    SAMPLED = -1  # the chooser at a chance node, whose edges are sampled futures
    ROLLED_OUT = -2  # the chooser at a leaf that rollouts value
    PUT_OFF = -1000  # the weight of a move that the net has not valued yet
    FINISHED = 1  # the child of an edge that ends the game
    PATIENCE = 16  # one of several threads stays below an edge for one in this many of its visits so far


cdef struct Edge:
    Value value  # the child's, as of the last visit along this edge; before that, the net's
    u64 visits  # with those that are under way
    u32 child  # the node's place in the table, FINISHED, or 0 while there is none
    float weight  # of a move: the value's worth to the chooser. Of a future: how often it was drawn
    float error  # of the net's value of a move, as a multiple of the usual one
    float doubt  # that error, less what the visits have taken off it
    u32 check  # the high bits of a future's key; 0 for the futures that end the game, which share one edge
    u16 move  # or the number of a draw that gives the future
    u16 busy  # threads that are below this edge now


cdef struct Node:
    # It holds no state: a simulation replays the moves that lead to it.
    Value value
    Value prior  # the net's value on arrival
    Value first  # the net's value of the best move; the mean of that over futures; or the rollouts' mean
    u64 key
    u64 visits
    double quota  # a future from the cursor on is due while it has fewer visits than this for each draw
    u32 edges  # the place of the array
    u16 count  # of edges
    u16 room  # for edges
    u16 samples  # futures drawn so far
    u16 drawing  # threads that are drawing a future now
    u16 cursor  # the future that was picked last
    u16 pinned  # 1 more than the edge that leads to a subtree which is growing back; 0 if none does
    u16 level  # chance nodes from the first root; nodes of one level draw the same futures
    signed char chooser  # a seat, SAMPLED or ROLLED_OUT
    char lock
    char unvalued  # some of its moves have been put off, and have the weight PUT_OFF
    char learned  # self-play has taken it as a sample


cdef inline void set_visits(Edge* edge, u64 visits) noexcept nogil:
    edge.visits, edge.doubt = visits, edge.error / sqrtf(<long long>visits + 1)


cdef inline int most_promising(const Node* node, const Edge* edges, float explore,
                               float coverage) noexcept nogil:
    """The move with the highest upper confidence bound, unless one has less than its even share."""
    cdef float bound, highest = -1e30, width = explore * sqrtf(logf(<long long>node.visits + 2))
    cdef u64 due = <long long>(coverage * <long long>node.visits / node.count)
    cdef int i, best = 0
    for i in range(node.count):
        bound = edges[i].weight + (width - edges[i].busy * explore) * edges[i].doubt
        bound += 100 * (edges[i].visits < due)
        best = i if bound > highest else best
        highest = max(highest, bound)
    return best


cdef inline void value_choice(Node* node, const Edge* edges, float softness, float anchor) noexcept nogil:
    """A soft maximum: the values are noisy, so a hard one would mostly pick the largest error."""
    cdef Value total
    cdef float gap, weight, weights = 0, highest = -1e30, per_gap = 1 / softness
    cdef int i, best = 0
    memset(&total, 0, sizeof(Value))
    for i in range(node.count):
        best = i if edges[i].weight > highest else best
        highest = max(highest, edges[i].weight)
    for i in range(node.count):
        gap = (highest - edges[i].weight) * per_gap
        if gap < 6:
            # A move that ends the game has no doubt, and would outweigh a better move that goes on.
            gap = (1 + gap * gap) * max(<float>1e-4, edges[i if edges[i].error else best].doubt)
            weight = 1 / (gap * gap)
            add_scaled(&total, &edges[i].value, weight)
            weights += weight
    weight = anchor / (anchor + <long long>node.visits + 2)
    memset(&node.value, 0, sizeof(Value))
    add_scaled(&node.value, &total, (1 - weight) / weights)
    add_scaled(&node.value, &node.prior, weight)


cdef inline float merit(const Edge* edge, float caution) noexcept nogil:
    """A worth less a doubt: of two moves that look alike, the better searched is the safer.

    The net's own error is left out. A move that is hard to judge is no worse for that, and self-play that
    shuns such moves never learns them.
    """
    return edge.weight - (caution * edge.doubt / edge.error if edge.error else 0)


cdef inline double searched(const Edge* future) noexcept nogil:
    return <long long>future.visits / <double>future.weight


cdef inline bint find_due(Node* node, const Edge* edges) noexcept nogil:
    """Moves the cursor on to the least searched future, unless the round is over."""
    while node.cursor < node.count and searched(edges + node.cursor) >= node.quota:
        node.cursor += 1
    return node.cursor < node.count


cdef inline void start_round(Node* node, const Edge* edges) noexcept nogil:
    """In a round the least searched future catches up with the next, or those that tie get a visit each."""
    cdef double each, least = 1e30, second = 1e30
    cdef int i
    for i in range(node.count):
        each = searched(edges + i)
        node.cursor = i if each < least else node.cursor
        least, second = min(least, each), min(second, max(least, each))
    node.quota = max(second, least * (1 + 1e-12))


cdef inline void discount_luck(const Node* node, Value* value, float trust, float sign) noexcept nogil:
    """Turns the mean of the futures into the node's value, or back with a sign of -1.

    A few futures say little about the mean, as each is lucky or unlucky. The net's value before the reveal
    has no such noise, so it stands in for their first values until there are many. What the search has
    learned about a future since its first value counts in full.
    """
    cdef float share = sign * trust / (trust + node.samples)
    add_scaled(value, &node.prior, share)
    add_scaled(value, &node.first, -share)


cdef inline void value_futures(Node* node, const Edge* edges, const Params* params) noexcept nogil:
    """The next two functions keep this value up to date, but for rounding, without reading every future."""
    cdef int i
    memset(&node.value, 0, sizeof(Value))
    for i in range(node.count):
        add_scaled(&node.value, &edges[i].value, edges[i].weight / node.samples)
    discount_luck(node, &node.value, params.trust, 1)


cdef inline void count_draw(Node* node, Edge* future, const Value* first,
                            const Params* params) noexcept nogil:
    """`first` is the net's value of the future that was drawn."""
    cdef bint is_fresh = future.child == FINISHED or future.weight == 0
    discount_luck(node, &node.value, params.trust, -1)
    node.samples += 1
    future.visits += 1
    future.weight += 1
    move_towards(&node.value, first if is_fresh else &future.value, 1 / <float>node.samples)
    move_towards(&node.first, first, 1 / <float>node.samples)
    if is_fresh:
        move_towards(&future.value, first, 1 / future.weight)
    discount_luck(node, &node.value, params.trust, 1)
    node.cursor, node.quota = 0, 0


cdef inline void revalue_future(Node* node, Edge* future, const Value* value) noexcept nogil:
    cdef Value change = value[0]
    add_scaled(&change, &future.value, -1)
    add_scaled(&node.value, &change, future.weight / node.samples)
    future.value = value[0]
