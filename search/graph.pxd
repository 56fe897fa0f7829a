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
    u32 drawing  # threads that are drawing a future now
    u64 samples  # futures drawn so far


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


cdef inline int least_searched(const Node* node, const Edge* edges) noexcept nogil:
    cdef int i, best = 0
    for i in range(1, node.count):
        if edges[i].visits * edges[best].weight < edges[best].visits * edges[i].weight:
            best = i
    return best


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


cdef inline void value_futures(Node* node, const Edge* edges, float trust) noexcept nogil:
    """The mean of the futures, less their luck.

    A few futures say little about the mean, as each is lucky or unlucky. The net's value before the reveal
    has no such noise, so it stands in for their first values until there are many. What the search has
    learned about a future since its first value counts in full.
    """
    cdef float samples = <long long>node.samples, share = trust / (trust + samples)
    cdef int i
    memset(&node.value, 0, sizeof(Value))
    for i in range(node.count):
        add_scaled(&node.value, &edges[i].value, <float>edges[i].weight / samples)
    add_scaled(&node.value, &node.prior, share)
    add_scaled(&node.value, &node.first, -share)
