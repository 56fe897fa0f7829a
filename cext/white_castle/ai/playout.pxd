# Random playouts.
from ...bits cimport u64
from ...core cimport NOBODY
from ...rng cimport Rng, random_bit
from ..core.actions cimport choose
from ..core.chance cimport Throws, random_outcome, reveal
from ..core.movegen cimport bank_of, options
from ..core.rules cimport settle
from ..core.state cimport Castle, Tables


cdef inline void play_out(Castle* s, const Tables* t, const Throws* throws, Rng* rng) noexcept nogil:
    """From any state after the set-up. `settle` has found the options already, so none is listed twice."""
    cdef u64 found = options(s, t) if s.head.actor >= 0 else 0
    while s.head.actor != NOBODY:
        if found:
            choose(s, t, bank_of(s.stack[s.depth - 1].kind) + random_bit(found, rng))
        else:
            reveal(s, t, random_outcome(s, t, throws, rng))
        found = settle(s, t)
