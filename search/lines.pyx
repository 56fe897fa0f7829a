"""Reads the guided search's graph: the best turn for each root move, with its figures."""

from libc.math cimport sqrtf

from ..cext.bits cimport u64
from ..cext.core cimport Move, Slab
from .graph cimport SAMPLED, Edge, Node, merit
from .guided cimport Guided
from .net cimport Value, add_scaled, prospects, usual_error
from .paired cimport PAIRED_FUTURES
from .params cimport aim_of
from .search cimport MAX_LINE, in_turn
from .table cimport child_of, edges_of

from .row import Row


cdef Node* decision_after(Guided search, const Node* node, const Edge* edge) noexcept nogil:
    cdef Node* child = child_of(&search.table, node, edge)
    return child if child != NULL and child.chooser >= 0 else NULL


cdef float merit_at(Guided search, const Node* node, const Edge* edge) noexcept nogil:
    return merit(edge, search.params.caution * search.unit(node))


cdef inline float figure(Guided search, const Value* value) noexcept nogil:
    """The win chance or, alone at the table, the points."""
    return value.points[0] if search.core.sides == 1 else value.win[search.seat]


cdef float sampling_variance(Guided search, const Node* node) noexcept nogil:
    """What the spread of a chance node's futures, or of a leaf's rollouts, leaves open about its value."""
    cdef const Edge* edges
    cdef float deviation, squares = 0, weight = node.samples + search.params.trust
    cdef int i, counted = min(<int>node.samples, <int>PAIRED_FUTURES)
    if node.chooser == SAMPLED:
        edges = edges_of(&search.table, node)
        for i in range(node.count):
            deviation = figure(search, &edges[i].value) - figure(search, &node.value)
            squares += edges[i].weight * deviation * deviation
    else:
        for i in range(counted):
            deviation = figure(search, &search.luck[i].total) / search.luck[i].count
            squares += deviation * deviation * node.samples / counted
    return squares / (weight * weight)


cdef float standard_error(Guided search, const Node* node, const Edge* edge,
                          const Value* value) noexcept nogil:
    """Of `figure`: the net's usual error, which averages out only slowly, and that of sampling the futures in
    which the main line ends. The error that the net gives for the first move says little about the rest."""
    cdef float error = usual_error(value, search.seat, search.core.sides) if edge.error else 0
    cdef int steps = 0
    error *= (12.5 if search.core.sides == 1 else 0.5) / sqrtf(sqrtf(sqrtf(<long long>edge.visits + 1)))
    node = child_of(&search.table, node, edge)
    while node != NULL and node.chooser >= 0 and steps < MAX_LINE:
        node, steps = child_of(&search.table, node, search.best_edge(node, NULL)), steps + 1
    if node == NULL or node.chooser >= 0:
        return error
    return sqrtf(error * error + sampling_variance(search, node))


cdef tuple row(Guided search, Move* line, int length, const Node* node, const Edge* edge, const Value* value,
               bint whole):
    """Continues a line with an edge and along the best edges; if `whole`, by the net to the turn's end."""
    cdef Slab state = search.root
    cdef int i
    cdef u64 visits = edge.visits, ending = 0
    cdef float error = standard_error(search, node, edge, value)
    for i in range(length):
        search.core.apply(&state, line[i])
    while length < MAX_LINE and (edge != NULL or (whole and in_turn(search, &state))):
        if edge == NULL:
            line[length] = search.net.best_move(search.core, &state, aim_of(&search.params))
        else:
            line[length], node = edge.move, decision_after(search, node, edge)
            edge = NULL if node == NULL else search.best_edge(node, NULL)
        search.core.apply(&state, line[length])
        length += 1
        if ending == 0 and not in_turn(search, &state):
            ending = search.core.hash(&state)
    win, rest = min(1.0, max(0.0, value.win[search.seat])), prospects(value, search.seat, search.core)
    return ending, Row(*search.spell(line, length), visits, win, error, *rest)


cdef list variants(Guided search, const Edge* first):
    """At each later step of the best turn that starts with this edge, the turn with the second best."""
    cdef Move line[MAX_LINE]
    cdef Slab state = search.root
    cdef const Node* node = search.top
    cdef const Edge* edge = first
    cdef const Edge* other
    cdef Value value
    cdef int length = 0
    found = []
    while length + 1 < MAX_LINE:
        line[length], node = edge.move, decision_after(search, node, edge)
        search.core.apply(&state, line[length])
        length += 1
        if node == NULL or not in_turn(search, &state):
            break
        edge = search.best_edge(node, NULL)
        other = search.best_edge(node, edge)
        if other != NULL:
            value = first.value
            add_scaled(&value, &other.value, 1)
            add_scaled(&value, &edge.value, -1)
            behind = merit_at(search, node, edge) - merit_at(search, node, other)
            entry = row(search, line, length, node, other, &value, True)
            found.append((behind - merit_at(search, search.top, first), *entry))
    return found


def rows(Guided search not None, int top):
    """One row for each root move, best first.

    With a `top` above 1 every row has a whole turn, and all but the last of the `top` best moves also give
    the turns that differ from theirs at a later step. Otherwise only the best row is sure to be whole.
    """
    cdef Move line[MAX_LINE]
    cdef int i
    if search.root_length < 0:
        return []
    cdef Edge* edges = edges_of(&search.table, search.top)
    order = sorted([(-merit_at(search, search.top, edges + i), i) for i in range(search.top.count)])
    ranked = []
    for rank, i in order:
        whole = top > 1 or not ranked
        ranked.append((rank, *row(search, line, 0, search.top, edges + i, &edges[i].value, whole)))
    endings = {entry[1] for entry in ranked}
    for _, i in order[:top - 1]:
        for variant in variants(search, edges + i):
            if variant[1] not in endings:
                endings.add(variant[1])
                ranked.append(variant)
    return [entry[2] for entry in sorted(ranked, key=lambda entry: entry[0])]
