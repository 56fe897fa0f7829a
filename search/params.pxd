# The compiled form of `SearchParams`. params.py gives each field's meaning and unit.
from .net cimport Aim


cdef struct Params:
    float lead, points
    float explore, coverage, softness, anchor, caution, cutoff, trust, widen
    int ripe, horizon, deepen
    float unshared
    float puct, root_puct, temperature, floor, blur, fade, root_trust
    int net_every


cdef inline Params compiled(params) except *:
    return {name: getattr(params, name) for name in params.__struct_fields__}


cdef inline Aim aim_of(const Params* params) noexcept nogil:
    return Aim(params.lead, params.points)
