# The nodes of UCT, and how one thread or several credit them with a result.
from libc.math cimport sqrtf
from libc.string cimport memcpy

from ..cext.bits cimport u8, u32, u64
from ..cext.core cimport Move
from .locks cimport add_count, add_total
from .search cimport ucb_width


cdef enum:
    BUCKETS = 8  # a chance node splits its outcomes into this many search trees, by the low bits of the move
    TABLED = 4096  # visit counts whose logarithm and root are looked up
    BATCHES = 512  # that one thread can have at a time
    PATIENCE = 12  # a batch is for one in this many of the child's visits so far
    LONGEST_BATCH = 256  # visits


cdef struct Record:
    double total  # utility summed over the visits, for the seat that made the move
    float mean  # total / visits
    float spread  # 1 / sqrt(visits)


cdef union Extra:
    Record record  # after a decision
    u32 siblings[4]  # after a chance outcome: a search tree that branches on two bits of the move at a time


cdef struct Node:
    Extra extra
    u64 visits
    u32 children  # index of the first, or 0
    Move move  # that led here
    u8 last  # the number of children, less 1
    u8 untried  # the first so many children have no visit


cdef struct Tables:
    float width[TABLED]
    float spread[TABLED]


cdef struct Batch:
    # One of several threads keeps to a well-known child for some visits, and only then tells the others.
    # That keeps it in one part of the tree: a node that another core has written is slow to read.
    Node* parent  # or NULL
    Node* child
    double total
    int made, size  # visits
    bint counts_parent  # the parent is the root or follows a chance event, so no batch leads to it


cdef inline void tabulate(Tables* tables) noexcept nogil:
    cdef int count
    for count in range(1, TABLED):
        tables.width[count], tables.spread[count] = ucb_width(count), 1 / sqrtf(count)


cdef inline Node* best_child(const Tables* tables, u64 visits, Node* children, int count) noexcept nogil:
    cdef float bound, width = tables.width[visits] if visits < TABLED else ucb_width(visits)
    cdef u32 bits
    cdef u64 key, best = 0
    cdef int i
    # Floats that are not negative order as their bits do, and an integer maximum needs no branch.
    for i in range(count):
        bound = children[i].extra.record.mean + width * children[i].extra.record.spread
        memcpy(&bits, &bound, 4)
        key = <u64>bits << 8 | i
        best = key if key > best else best
    return children + (best & 255)


cdef inline void renew(const Tables* tables, Record* record, double total, u64 visits) noexcept nogil:
    record.mean = total / <long long>visits
    record.spread = tables.spread[visits] if visits < TABLED else 1 / sqrtf(<long long>visits)


cdef inline void credit_alone(const Tables* tables, Node* node, bint decided, float utility) noexcept nogil:
    node.visits += 1
    if decided:
        node.extra.record.total += utility
        renew(tables, &node.extra.record, node.extra.record.total, node.visits)


cdef inline void credit_shared(
    const Tables* tables, Node* node, bint decided, int visits, double total
) noexcept nogil:
    cdef Record* record = &node.extra.record
    cdef u64 count = add_count(&node.visits, visits)
    if decided:
        renew(tables, record, add_total(&record.total, total), count)


cdef inline Batch* batch_at(Batch* batches, const Node* parent) noexcept nogil:
    return batches + <size_t>parent // sizeof(Node) % BATCHES


cdef inline void flush(const Tables* tables, Batch* batch) noexcept nogil:
    """Passes on what the batch has gathered, and ends it."""
    if batch.parent != NULL:
        credit_shared(tables, batch.child, True, batch.made, batch.total)
        if batch.counts_parent:
            add_count(&batch.parent.visits, batch.made)
        batch.parent = NULL


cdef inline void begin_batch(
    const Tables* tables, Batch* batch, Node* parent, Node* child, bint counts_parent
) noexcept nogil:
    cdef u64 visits = child.visits
    flush(tables, batch)
    batch[0] = Batch(parent, child, 0, 0, min(visits // PATIENCE, <u64>LONGEST_BATCH), counts_parent)
    # Counting the visits ahead sends the other threads to its siblings.
    child.extra.record.spread = 1 / sqrtf(<long long>visits + batch.size)
