# Chance events (FL-41, FL-42): their outcomes, and seeded deals.
from ...bits cimport bit, lowest, popcount, u64
from ...core cimport Move, list_bits
from ...rng cimport Rng, below, event_rng, random_bit
from .rules cimport all_crow_actions
from .state cimport BOUNTY_CARDS, CROW, CROW_CARDS, DAYS, DESIRE, REVEAL, SET_UP, Garden, Setup, deck_of_row


cdef inline int source_of(const Setup* setup, const Garden* garden) noexcept nogil:
    if garden.phase == SET_UP:
        return BOUNTY_CARDS
    return CROW_CARDS if garden.phase == CROW else deck_of_row(setup, garden.cursor % setup.rows)


cdef inline u64 all_of(const Setup* setup, int source) noexcept nogil:
    if source <= DESIRE:
        return setup.decks[source]
    return bit(setup.first_outcome[source + 1] - setup.first_outcome[source]) - 1


cdef inline u64 candidates(const Setup* setup, const Garden* garden, int source) noexcept nogil:
    if source <= DESIRE:
        return garden.pool[source]
    if source == CROW_CARDS:
        return garden.crow_deck
    cdef u64 left = all_of(setup, source)
    cdef int slot
    for slot in range(garden.cursor):
        left &= ~bit(garden.bounties[slot])
    return left


cdef inline int random_outcome(const Setup* setup, const Garden* garden, Rng* rng) noexcept nogil:
    cdef int source = source_of(setup, garden)
    return setup.first_outcome[source] + random_bit(candidates(setup, garden, source), rng)


cdef inline u64 shuffled_card(u64 deck, Rng rng, int slot) noexcept nogil:
    """The bit of the card at that place in the shuffled deck, or 0 beyond its end."""
    cdef Move cards[64]
    cdef int i, other, count = list_bits(deck, 0, cards)
    if slot >= count:
        return 0
    for i in range(slot + 1):
        other = i + below(&rng, count - i)
        cards[i], cards[other] = cards[other], cards[i]
    return bit(cards[slot])


cdef inline int crow_draws(const Setup* setup, const Garden* garden) noexcept nogil:
    """Crow actions so far, with the one for the current column."""
    return max(0, garden.day * (setup.columns - 1) + garden.step - <int>(not garden.tea))


cdef inline int slot_of_cell(const Setup* setup, const Garden* garden, int deck) noexcept nogil:
    """Every cell of every day owns a place in its deck. The crow's cards come after all of those."""
    cdef int rows = 1 if deck == DESIRE else setup.rows - 1
    cdef int row = 0 if deck == DESIRE else garden.cursor % setup.rows
    if setup.solo and garden.phase == REVEAL and not setup.face_down_cells >> garden.cursor & 1:
        row += rows * (max(0, crow_draws(setup, garden) - 1) // popcount(all_crow_actions(setup)))
        return DAYS * rows * setup.columns + row
    return (garden.day * rows + row) * setup.columns + garden.cursor // setup.rows


cdef inline int seeded_outcome(const Setup* setup, const Garden* garden, u64 seed) noexcept nogil:
    cdef int source = source_of(setup, garden), slot = garden.cursor, shuffle = 0, drawn
    cdef u64 deck = all_of(setup, source), left = candidates(setup, garden, source)
    if source == CROW_CARDS:
        drawn = max(0, crow_draws(setup, garden) - 1)
        shuffle, slot = drawn // popcount(deck), drawn % popcount(deck)
    elif source <= DESIRE:
        slot = slot_of_cell(setup, garden, source)
    cdef u64 card = left & shuffled_card(deck, event_rng(seed, source, shuffle), slot)
    cdef Rng spare = event_rng(seed, 4 + source, 256 * shuffle + slot)
    return setup.first_outcome[source] + (lowest(card) if card else random_bit(left, &spare))
