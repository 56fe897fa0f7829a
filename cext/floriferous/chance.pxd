# Chance events (FL-41, FL-42): their outcomes, seeded deals, and random playouts.
from ..bits cimport bit, lowest, nth_bit, popcount, u8, u64
from ..core cimport CHANCE, NOBODY, Move
from ..rng cimport Rng, below, event_rng, next64
from .rules cimport all_crow_actions, collect, list_bits, list_moves, make_move
from .scoring cimport claim_bounties
from .state cimport (CROW, DAYS, DEAL, DESIRE, GARDEN, PICK, REVEAL, SEATS, SET_UP, Garden, Setup,
                     column_at, deck_of_row, is_unknown, top_cell)


cdef enum:  # the sources of chance, after the two decks
    BOUNTY_CARDS = 2
    CROW_CARDS = 3


cdef struct Seatings:
    # Every way to put the pawns into one column.
    int count
    u8 rows[120][SEATS]


cdef struct Piles:
    # The pools as arrays, from which a draw is quicker than from a set of bits.
    int size[2]
    u8 cards[2][64]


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


cdef inline int random_bit(u64 bits, Rng* rng) noexcept nogil:
    return nth_bit(bits, below(rng, popcount(bits)))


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


cdef inline void random_step(const Setup* setup, Garden* garden, Rng* rng) noexcept nogil:
    cdef Move moves[72]
    if garden.head.actor == CHANCE:
        make_move(setup, garden, random_outcome(setup, garden, rng))
    else:
        make_move(setup, garden, moves[below(rng, list_moves(setup, garden, moves))])


cdef inline int split_off(u64* random, int count) noexcept nogil:
    """A number below `count` from the top of a 56-bit fraction, whose rest stays random."""
    random[0] = (random[0] & (bit(56) - 1)) * count
    return random[0] >> 56


cdef inline void pile_up(Piles* piles, int deck, u64 pool) noexcept nogil:
    cdef int size = 0
    while pool:
        piles.cards[deck][size] = lowest(pool)
        pool &= pool - 1
        size += 1
    piles.size[deck] = size


cdef inline int draw_from(Piles* piles, int deck, u64* random) noexcept nogil:
    cdef int size = piles.size[deck], place = split_off(random, size), index = piles.cards[deck][place]
    piles.cards[deck][place] = piles.cards[deck][size - 1]
    piles.size[deck] = size - 1
    return index


cdef inline void stroll_today(
    const Setup* setup, const Seatings* seatings, Garden* garden, Rng* rng, int players
) noexcept nogil:
    cdef int step, seat, top, cell, card, deck
    cdef const u8* rows
    for step in range(garden.step, setup.columns):
        top, rows = top_cell(setup, garden, step), seatings.rows[below(rng, seatings.count)]
        for seat in range(players):
            garden.pawn[seat], cell = rows[seat], top + rows[seat]
            card = garden.cells[cell]
            if is_unknown(card):
                deck = rows[seat] == players
                card = 64 * deck + random_bit(garden.pool[deck], rng)
                garden.pool[deck] &= ~bit(card & 63)
            collect(garden, seat, card)
            garden.stones[seat] += garden.stone_cells >> cell & 1
    claim_bounties(setup, garden)


cdef inline void stroll_later_days(
    const Setup* setup, const Seatings* seatings, Garden* garden, Rng* rng, int players
) noexcept nogil:
    """Unseen cards are interchangeable, so only those that someone takes are drawn."""
    cdef Piles piles
    cdef int step, seat, deck, stones
    cdef u64 random
    cdef const u8* rows
    pile_up(&piles, GARDEN, garden.pool[GARDEN])
    pile_up(&piles, DESIRE, garden.pool[DESIRE])
    while garden.day < DAYS - 1:
        garden.day += 1
        for step in range(setup.columns):
            random = next64(rng)
            rows = seatings.rows[split_off(&random, seatings.count)]
            stones = setup.stone_cells >> column_at(setup, garden.day, step) * (players + 1)
            for seat in range(players):
                garden.pawn[seat], deck = rows[seat], rows[seat] == players
                garden.held[seat][deck] |= bit(draw_from(&piles, deck, &random))
                garden.stones[seat] += stones >> rows[seat] & 1
        claim_bounties(setup, garden)


cdef inline void stroll(
    const Setup* setup, const Seatings* seatings, Garden* garden, Rng* rng, int players
) noexcept nogil:
    """Random picks fill a column in every way equally often, whatever the order of the pawns."""
    stroll_today(setup, seatings, garden, rng, players)
    if garden.day < DAYS - 1:
        stroll_later_days(setup, seatings, garden, rng, players)
    garden.head.actor = NOBODY


cdef inline void play_out(
    const Setup* setup, const Seatings* seatings, Garden* garden, Rng* rng
) noexcept nogil:
    cdef int everyone = bit(setup.players) - 1
    while garden.head.actor != NOBODY:
        if setup.solo or garden.waiting != everyone or (garden.phase != PICK and garden.phase != DEAL):
            random_step(setup, garden, rng)
        elif setup.players == 2:  # a constant lets the compiler unroll the loops over seats
            stroll(setup, seatings, garden, rng, 2)
        else:
            stroll(setup, seatings, garden, rng, setup.players)
