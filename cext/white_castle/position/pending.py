"""How a position writes the effects on the stack."""

from ...packing import members
from ..cards.vocabulary import COLOURS, COURTIER, GARDENS, RIVAL_WORDS, ROOMS, Effects, Op
from ..core.state import AUDIENCE, CLIMB, GARDENER, WARRIOR, Kind

# What a turn starts with. A position leaves these out, since they follow from whose turn it is.
OPENERS = (Kind.DIE, Kind.DRAFT, Kind.SHUFFLE, Kind.SEARCH, Kind.RIVAL_CASH)
STEPS = {
    "audience": Op(Kind.ACT, AUDIENCE),
    "climb": Op(Kind.ACT, CLIMB),
    "courtier|gardener": Op(Kind.ACT, COURTIER | GARDENER),
    "courtier|warrior": Op(Kind.ACT, COURTIER | WARRIOR),
    "daimyo": Op(Kind.DAIMYO),
    "discard:1": Op(Kind.DISCARD, 0),
    "discard:2": Op(Kind.DISCARD, 1),
    **{f"row:{colour}": Op(Kind.ROW, row) for row, colour in enumerate(COLOURS)},
    **{f"arrive:{name}": Op(Kind.ARRIVE, room) for room, name in enumerate(ROOMS)},
    **{f"refill:{name}": Op(Kind.REFILL, room) for room, name in enumerate(ROOMS)},
    **{f"rival:{word}": op for word, op in RIVAL_WORDS.items()},
    **{
        f"{kind.name.lower()}:{'|'.join(GARDENS[garden] for garden in members(gardens))}": Op(kind, gardens)
        for kind in (Kind.GARDENS, Kind.TIE)
        for gardens in range(1, 64)
    },
}
STEP_NAMES = {op: name for name, op in STEPS.items()}


def write_step(effects: Effects, op: Op) -> str:
    if op.kind == Kind.BOTH:
        return f"{effects.text(effects.ops[op.arg])}&{effects.text(effects.ops[op.next])}"
    return STEP_NAMES.get(op) or effects.text(op)
