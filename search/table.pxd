# The memory of the guided search: a transposition table in two halves, which forgets the least recently used.
#
# New nodes go to the young half, and a node of the old half is copied there when a simulation reaches it.
# When the young half is full, the old one is emptied and the two swap. So a search goes on improving in any
# memory (regrowth.pxd), and what it can no longer reach needs no clearing.
from libc.string cimport memcpy, memset

from ..cext.bits cimport u32, u64
from .graph cimport FINISHED, Edge, Node
from .locks cimport get_word, lock, put_word, unlock


cdef enum:
    WORD = 16  # bytes in a unit of a place
    BYTES_PER_SLOT = 256  # a half has at most one slot for this much of its memory
    MOST_RENEWED = 25000  # about so many nodes are copied at a swap, which bounds the pause
    MARGIN = 33000  # bytes that are kept free: the largest node fits, which has 512 futures


cdef struct Half:
    u64* slots  # the high 32 bits of a key, and the node's place. Linear probing, so none is ever overwritten
    size_t start, end  # of its nodes, in bytes from the table's memory
    size_t used  # the same for the first free byte
    size_t count  # of slots in use


cdef struct Table:
    char* memory
    size_t mask  # the number of slots in a half, less 1
    bint shared  # by threads
    char apart[64]  # keeps what threads write off the cache line of what they only read
    Half young, old
    char lock


cdef inline void lay_out(Table* table, char* memory, size_t size) noexcept nogil:
    """In zeroed memory."""
    cdef size_t slots = 64
    while 2 * slots * BYTES_PER_SLOT <= size // 2:
        slots *= 2
    cdef size_t start = 2 * slots * sizeof(u64), half = (size - start) // 128 * 64
    table.memory, table.mask = memory, slots - 1
    table.young = Half(<u64*>memory, start, start + half, start, 0)
    table.old = Half(<u64*>memory + slots, start + half, start + 2 * half, start + half, 0)


cdef inline void empty(const Table* table, Half* half) noexcept nogil:
    if half.count:
        memset(half.slots, 0, (table.mask + 1) * sizeof(u64))
    half.used, half.count = half.start, 0


cdef inline void swap_halves(Table* table) noexcept nogil:
    """No thread may hold a node."""
    empty(table, &table.old)
    table.young, table.old = table.old, table.young


cdef inline bint is_crowded(const Table* table) noexcept nogil:
    return table.young.used + MARGIN > table.young.end or 8 * table.young.count > 5 * table.mask


cdef inline double fullness(const Table* table, const Half* half) noexcept nogil:
    """From 0 to 1, where a half is crowded. Small nodes use up its slots before its bytes."""
    cdef double by_bytes = (half.used - half.start) / <double>(half.end - half.start - MARGIN)
    return min(1.0, max(by_bytes, 8.0 * half.count / (5 * table.mask)))


cdef inline Node* node_at(const Table* table, u32 place) noexcept nogil:
    return <Node*>(table.memory + <size_t>place * WORD)


cdef inline Edge* edges_of(const Table* table, const Node* node) noexcept nogil:
    return <Edge*>(table.memory + <size_t>node.edges * WORD)


cdef inline bint is_young(const Table* table, const void* node) noexcept nogil:
    return table.young.start <= <size_t>(<const char*>node - table.memory) < table.young.end


cdef inline Node* child_of(const Table* table, const Node* node, const Edge* edge) noexcept nogil:
    """NULL if there is none. An old node was written before the swap that emptied the young half."""
    if edge.child <= FINISHED or (not is_young(table, node) and is_young(table, node_at(table, edge.child))):
        return NULL
    return node_at(table, edge.child)


cdef inline u32 reserve(Table* table, size_t size) noexcept nogil:
    """The place of that many new bytes, or 0 if there is no room."""
    cdef size_t first = 0
    if table.shared:
        lock(&table.lock)
    if table.young.used + size <= table.young.end:
        first = table.young.used
        table.young.used += (size + WORD - 1) // WORD * WORD
    if table.shared:
        unlock(&table.lock)
    return first // WORD


cdef inline u32 new_node(Table* table, const Node* fields) noexcept nogil:
    """A node with these fields and room for its edges, for `insert` to make known. 0 if there is no room."""
    cdef size_t size = (sizeof(Node) + WORD - 1) // WORD * WORD
    cdef u32 place = reserve(table, size + fields.room * sizeof(Edge))
    if place:
        node_at(table, place)[0] = fields[0]
        node_at(table, place).edges = place + size // WORD
    return place


cdef inline u32 probe(const Table* table, const Half* half, u64 key, size_t* slot) noexcept nogil:
    """The node with that key, or 0 and the first free slot."""
    cdef u64 entry
    slot[0] = key & table.mask
    while True:
        entry = get_word(half.slots + slot[0])
        if entry == 0 or (entry >> 32 == key >> 32 and node_at(table, <u32>entry).key == key):
            return <u32>entry
        slot[0] = (slot[0] + 1) & table.mask


cdef inline u32 insert(Table* table, u32 place) noexcept nogil:
    """Returns the place, or that of the same position if another thread was quicker."""
    cdef u64 key = node_at(table, place).key
    cdef size_t slot
    if table.shared:
        lock(&table.lock)
    cdef u32 found = probe(table, &table.young, key, &slot)
    if found == 0 and 8 * table.young.count < 7 * table.mask:
        put_word(table.young.slots + slot, key >> 32 << 32 | place)
        table.young.count += 1
    if table.shared:
        unlock(&table.lock)
    return found if found else place


cdef inline u32 renewed(Table* table, u32 place) noexcept nogil:
    """The young form of a node, or 0 if there is no room for it."""
    cdef const Node* old = node_at(table, place)
    cdef Edge* edges
    cdef size_t slot
    cdef int i
    if is_young(table, old):
        return place
    place = probe(table, &table.young, old.key, &slot)
    if place:
        return place
    place = new_node(table, old)
    if place == 0:
        return 0
    edges = edges_of(table, node_at(table, place))
    memcpy(edges, edges_of(table, old), old.count * sizeof(Edge))
    for i in range(old.count):
        if edges[i].child > FINISHED and child_of(table, old, edges + i) == NULL:
            edges[i].child = 0
    return insert(table, place)


cdef inline u32 find(Table* table, u64 key) noexcept nogil:
    cdef size_t slot
    cdef u32 place = probe(table, &table.young, key, &slot)
    if place == 0 and table.old.count:
        place = probe(table, &table.old, key, &slot)
    return renewed(table, place) if place else 0


cdef inline void renew_below(Table* table, const Node* node, u64 least) noexcept nogil:
    """Renews the nodes with at least so many visits, until they take half of the room."""
    cdef Edge* edge
    cdef size_t used
    cdef int i
    for i in range(node.count):
        edge, used = edges_of(table, node) + i, table.young.used
        if edge.visits >= least and edge.child > FINISHED and fullness(table, &table.young) < 0.5:
            edge.child = renewed(table, edge.child)
            if table.young.used > used:
                renew_below(table, node_at(table, edge.child), least)


cdef inline void renew_busiest(Table* table, const Node* root) noexcept nogil:
    """After a swap: the nodes that would be dearest to lose, about a quarter of those in the old half."""
    renew_below(table, root, 2 + root.visits // min(1 + table.old.count // 4, <size_t>MOST_RENEWED))
