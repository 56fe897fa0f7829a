# The chance events (CO-37): which cards may leave the deck, and which one does.
from ...bits cimport lowest, mix, u64
from ...core cimport Move
from ...rng cimport Rng, below, event_rng, next64
from .cardset cimport nth_card, pop, size_of, some
from .secrets cimport unseen_of
from .state cimport REFILL, Cards, Game


cdef inline int list_deck(const Game* g, Move* out) noexcept nogil:
    cdef Cards deck = unseen_of(g, g.newest)
    cdef int count = 0
    while some(deck):
        out[count] = pop(&deck)
        count += 1
    return count


cdef inline int any_card(Cards cards, Rng* rng) noexcept nogil:
    return nth_card(cards, below(rng, size_of(cards)))


cdef inline int top_card(Cards cards, u64 order) noexcept nogil:
    """The first of these cards in the shuffle that `order` names. No branch depends on the shuffle."""
    cdef u64 card, rank, best = 0, top = 0, bits = cards.low
    cdef int base
    for base in range(0, 128, 64):
        while bits:
            card = base + lowest(bits)
            rank = mix(order + card * 0x9E3779B97F4A7C15ULL)
            top ^= (top ^ card) & -<u64>(rank >= best)
            best = max(best, rank)
            bits &= bits - 1
        bits = cards.high
    return <int>top


cdef inline int seeded_card(const Game* g, u64 seed) noexcept nogil:
    """Each seat, and the market, has its own order of the deck and gets the first card that is left in it,
    so that one seat's draws hardly change another's."""
    cdef Rng rng = event_rng(seed, 4 if g.step == REFILL else g.mover, g.shuffles)
    return top_card(unseen_of(g, g.newest), next64(&rng))
