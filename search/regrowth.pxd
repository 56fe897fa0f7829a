# How the guided search gets back a subtree that the table has forgotten.
#
# The edge above it still has its visits and its value. Visits that came now and then would only find again
# what was known, and be forgotten in turn. So the path to it is pinned until the subtree has twice the visits
# that it lost. As in iterative deepening, the work that is repeated is then a bounded share of the whole.
from ..cext.bits cimport u64
from .graph cimport PATIENCE, Edge, Node


cdef inline int pinned_edge(const Node* node, const Edge* edges) noexcept nogil:
    """Its index, or -1 if there is none or another thread is below it."""
    return node.pinned - 1 if node.pinned and not edges[node.pinned - 1].busy else -1


cdef inline void set_pinned(Node* node, int index, bint pinned) noexcept nogil:
    if pinned:
        node.pinned = index + 1
    elif node.pinned == index + 1:
        node.pinned = 0


cdef inline u64 forgotten_visits(const Edge* edge, u64 below) noexcept nogil:
    """Those of an edge that its child, with `below` visits, does not have. The first made the child."""
    cdef u64 known = below + 1 + edge.busy * (1 + edge.visits // PATIENCE)  # with the most under way
    return edge.visits - known if edge.visits > known else 0
