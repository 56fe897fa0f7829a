# The nodes of the guided search, and how their values follow from their edges.
from libc.math cimport logf, sqrtf
from libc.string cimport memset

from ..cext.bits cimport u16, u32, u64
from ..cext.core cimport Move
from .net cimport Aim, Value, add_scaled, move_towards


cdef enum:
    SAMPLED = -1  # the chooser at a node whose edges are sampled futures
    FINISHED = 1  # the child of an edge that ends the game


cdef struct Tuning:
    float explore  # the doubt about an unsearched value in an even game, as a share of the win
    float softness  # how far behind the best, in units of that doubt, a move still counts in a node's value
    Aim aim
    float trust  # the net's value before a reveal counts as this many sampled futures
    float widen  # a reveal gets this many futures for each root of its visits


cdef struct Edge:
    Value value  # the child's, as of the last visit along this edge; before that, the net's
    u64 visits
    double weight  # after a decision: the value's worth to the chooser. After a sample: times it was drawn
    u32 child  # offset of the node, FINISHED, or 0 while there is none
    Move move
    u16 busy  # threads that are below this edge now


cdef struct Node:
    # The game's state follows in memory, masked for the seat at the root.
    Value value
    Value prior  # the net's value on arrival
    Value first  # the net's value of the best move; at a sampled node, the mean of that over the futures
    u64 key
    u64 visits
    u32 edges  # offset of the array
    u16 count  # of edges
    u16 room  # for edges
    u16 level  # sampled steps from the first root; nodes of one level draw the same futures
    signed char chooser  # a seat, or SAMPLED
    char lock
    u16 drawing  # threads that are drawing a future now
    u16 cursor  # the future that was picked last
    u64 samples  # futures drawn so far
    double quota  # a future from the cursor on is due while it has fewer visits than this for each draw


cdef inline float doubt_at(const Node* node, int sides, const Tuning* tuning) noexcept nogil:
    """In a decided game the win chance hardly moves, so small differences mean more."""
    cdef float win = node.value.win[node.chooser]
    if sides == 1:
        return tuning.explore
    return tuning.explore * (<float>0.15 + <float>3.4 * max(<float>0, win * (1 - win)))


cdef inline int most_promising(const Node* node, const Edge* edges, float doubt) noexcept nogil:
    cdef float bound, highest = -1e30, width = doubt * sqrtf(logf(<long long>node.visits + 2))
    cdef int i, best = 0
    for i in range(node.count):
        bound = (width - edges[i].busy * doubt) / sqrtf(<long long>edges[i].visits + 1)
        bound += <float>edges[i].weight
        if bound > highest:
            best, highest = i, bound
    return best


cdef inline double searched(const Edge* future) noexcept nogil:
    return <long long>future.visits / future.weight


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


cdef inline void value_choice(Node* node, const Edge* edges, float softness) noexcept nogil:
    """A soft maximum: the values are noisy, so a hard one would mostly pick the largest error."""
    cdef Value total
    cdef float gap, weight, weights = 0, highest = -1e30, per_gap = 1 / softness
    cdef int i
    memset(&total, 0, sizeof(Value))
    for i in range(node.count):
        highest = max(highest, <float>edges[i].weight)
    for i in range(node.count):
        gap = (highest - <float>edges[i].weight) * per_gap
        if gap < 6:
            gap = 1 + gap * gap
            weight = (<long long>edges[i].visits + 1) / (gap * gap)
            add_scaled(&total, &edges[i].value, weight)
            weights += weight
    memset(&node.value, 0, sizeof(Value))
    add_scaled(&node.value, &total, 1 / weights)
    move_towards(&node.value, &node.prior, 1 / <float>(<long long>node.visits + 3))


cdef inline void discount_luck(Node* node, float trust, float sign) noexcept nogil:
    """Turns the mean of the futures into the node's value, or back with a sign of -1.

    A few futures say little about the mean, as each is lucky or unlucky. The net's value before the reveal
    has no such noise, so it stands in for their first values until there are many. What the search has
    learned about a future since its first value counts in full.
    """
    cdef float share = sign * trust / (trust + <long long>node.samples)
    add_scaled(&node.value, &node.prior, share)
    add_scaled(&node.value, &node.first, -share)


cdef inline void value_futures(Node* node, const Edge* edges, float trust) noexcept nogil:
    """The next two functions keep this value up to date, but for rounding, without reading every future."""
    cdef Value mean
    cdef int i
    memset(&mean, 0, sizeof(Value))
    for i in range(node.count):
        add_scaled(&mean, &edges[i].value, <float>edges[i].weight / <long long>node.samples)
    node.value = mean
    discount_luck(node, trust, 1)


cdef inline void count_draw(Node* node, Edge* future, const Value* first, float trust) noexcept nogil:
    """`first` is the net's value of the future that was drawn."""
    cdef bint is_fresh = future.child == FINISHED or future.weight == 0
    discount_luck(node, trust, -1)
    node.samples += 1
    future.visits += 1
    future.weight += 1
    move_towards(&node.value, first if is_fresh else &future.value, 1 / <float><long long>node.samples)
    move_towards(&node.first, first, 1 / <float><long long>node.samples)
    if is_fresh:  # endings share one edge, which holds their mean
        move_towards(&future.value, first, 1 / future.weight)
    discount_luck(node, trust, 1)
    node.cursor, node.quota = 0, 0


cdef inline void revalue_future(Node* node, Edge* future, const Value* value) noexcept nogil:
    cdef Value change = value[0]
    add_scaled(&change, &future.value, -1)
    add_scaled(&node.value, &change, <float>future.weight / <long long>node.samples)
    future.value = value[0]
