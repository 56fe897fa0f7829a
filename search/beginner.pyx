"""The two opinions between which a low level stands: the net's first look, and the game's rules of thumb."""

from ..cext.core cimport Core, Move, Slab, actor_of, turn_of
from ..cext.state cimport View
from .net cimport Aim, Net, Value, prospects


cdef enum:
    MOST_STEPS = 64  # of one turn


cdef float evaluation_after(Core core, Net net, const Slab* root, Move move) noexcept nogil:
    """The hand-written evaluation at the turn's end or its first reveal. The net makes the later steps."""
    cdef Slab state = root[0]
    cdef Aim aim = Aim(1, 0)
    core.apply(&state, move)
    for _ in range(MOST_STEPS):
        if actor_of(&state) != actor_of(root) or turn_of(&state) != turn_of(root):
            break
        core.apply(&state, net.best_move(core, &state, aim))
    return core.evaluate(&state, actor_of(root))


def opinions(View view not None, moves, Net net not None):
    """For each move: its evaluation, and by the net the mover's points, every seat's win, and the lead."""
    cdef Core core = view.core
    cdef Value look
    cdef Move move
    cdef float evaluation
    if view.seat is None or view.actor != view.seat or net.inputs != core.feature_count:
        raise ValueError("the view has no decision, or the net does not fit")
    found = []
    for token in moves:
        move = view.find(token)
        with nogil:
            net.assess_move(core, &view.data, move, &look)
            evaluation = evaluation_after(core, net, &view.data, move)
        found.append((evaluation, *prospects(&look, actor_of(&view.data), core)))
    return found
