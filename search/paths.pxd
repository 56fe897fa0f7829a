# The simulations of UCT that are under way. In a large tree a thread has several, and turns to the next
# whenever one has asked memory for a node. Until its last step a simulation changes no count.
from libc.string cimport memcpy

from ..cext.bits cimport u32
from ..cext.core cimport Move, Slab
from .locks cimport fetch
from .search cimport MAX_DEPTH, prefetch
from .tree cimport BUCKETS, Node


cdef enum:
    LANES = 8  # simulations that a thread has under way
    WARM = 4096  # visits from which a node's children are likely to be in the cache


cdef struct Path:
    int depth
    bint by_chance  # it has passed a chance event, and so most likely left the other lanes' way
    Move outcome  # of the chance event at its end, while that outcome's node is looked for
    u32 bits  # of the outcome, those that are left to branch on
    Node* probe  # how far the look-up has come, or NULL
    Slab state  # at its end
    Node* nodes[MAX_DEPTH]
    int movers[MAX_DEPTH]  # who made the move to each


cdef struct Lanes:
    int turn
    Path paths[LANES]


cdef inline void start_path(Path* path, const Slab* root, int size) noexcept nogil:
    memcpy(&path.state, root, size)
    path.depth, path.by_chance, path.probe = 0, False, NULL


cdef inline void start_lanes(Lanes* lanes, const Slab* root, int size) noexcept nogil:
    cdef int lane
    lanes.turn = 0
    for lane in range(LANES):
        start_path(lanes.paths + lane, root, size)


cdef inline bint is_alone_there(const Lanes* lanes, const Path* path) noexcept nogil:
    """Whether no other lane has come to the last node of this path."""
    cdef const Path* other
    cdef int lane, last = path.depth - 1
    for lane in range(LANES):
        other = lanes.paths + lane
        if other != path and other.depth > last and other.nodes[last] == path.nodes[last]:
            return False
    return True


cdef inline bint awaits_outcome(Path* path, Node* nodes, Node* node, bint has_buckets) noexcept nogil:
    """Asks for the next node on the way to the outcome's. False if there is nothing more to wait for."""
    cdef u32 index
    if path.probe == NULL:
        index, path.bits = fetch(&node.children), path.outcome
        if index == 0 or node.visits >= WARM:
            return False
        if has_buckets:
            index, path.bits = index + path.bits % BUCKETS, path.bits // BUCKETS
    else:
        index, path.bits = fetch(&path.probe.extra.siblings[path.bits & 3]), path.bits >> 2
        if index == 0 or path.probe.move == path.outcome:
            return False
    path.probe = nodes + index
    prefetch(path.probe)
    return True


cdef inline Node* end_look_up(Path* path) noexcept nogil:
    """The outcome's node, if the look-up has found it."""
    cdef Node* node = path.probe
    path.probe = NULL
    return node if node != NULL and node.move == path.outcome and node.visits else NULL


cdef inline bint awaits_children(const Path* path, Node* nodes, Node* node) noexcept nogil:
    """Asks for the children of a decision, if they are worth waiting for."""
    cdef u32 first = fetch(&node.children)
    if not path.by_chance or first == 0 or node.visits >= WARM:
        return False
    prefetch(nodes + first)
    prefetch(nodes + first + node.last // 2)
    prefetch(nodes + first + node.last)
    return True
