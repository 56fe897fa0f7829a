# Random playouts.
from ...bits cimport bit, lowest, u8, u64
from ...core cimport CHANCE, NOBODY, Move
from ...rng cimport Rng, below, next64, random_bit
from ..core.chance cimport random_outcome
from ..core.movegen cimport list_moves
from ..core.rules cimport collect, make_move
from ..core.scoring cimport claim_bounties
from ..core.state cimport (DAYS, DEAL, DESIRE, GARDEN, PICK, SEATS, Garden, Setup, column_at, is_unknown,
                           top_cell)


cdef struct Placings:
    # Every way to put the pawns into one column.
    int count  # how many ways there are
    u8 rows[120][SEATS]  # for each way, the row of each seat


cdef struct Piles:
    # The pools as arrays, from which a draw is quicker than from a set of bits.
    int size[2]  # by deck, the cards left
    u8 cards[2][64]  # by deck, their indices in any order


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


cdef inline void random_today(
    const Setup* setup, const Placings* placings, Garden* garden, Rng* rng, int players
) noexcept nogil:
    cdef int step, seat, top, cell, card, deck
    cdef const u8* rows
    for step in range(garden.step, setup.columns):
        top, rows = top_cell(setup, garden, step), placings.rows[below(rng, placings.count)]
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


cdef inline void random_later_days(
    const Setup* setup, const Placings* placings, Garden* garden, Rng* rng, int players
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
            rows = placings.rows[split_off(&random, placings.count)]
            stones = setup.stone_cells >> column_at(setup, garden.day, step) * (players + 1)
            for seat in range(players):
                garden.pawn[seat], deck = rows[seat], rows[seat] == players
                garden.held[seat][deck] |= bit(draw_from(&piles, deck, &random))
                garden.stones[seat] += stones >> rows[seat] & 1
        claim_bounties(setup, garden)


cdef inline void random_ending(
    const Setup* setup, const Placings* placings, Garden* garden, Rng* rng, int players
) noexcept nogil:
    """Random picks fill a column in every way equally often, whatever the order of the pawns."""
    random_today(setup, placings, garden, rng, players)
    if garden.day < DAYS - 1:
        random_later_days(setup, placings, garden, rng, players)
    garden.head.actor = NOBODY


cdef inline void play_out(
    const Setup* setup, const Placings* placings, Garden* garden, Rng* rng
) noexcept nogil:
    cdef int everyone = bit(setup.players) - 1
    while garden.head.actor != NOBODY:
        if setup.solo or garden.waiting != everyone or (garden.phase != PICK and garden.phase != DEAL):
            random_step(setup, garden, rng)
        elif setup.players == 2:  # a constant lets the compiler unroll the loops over seats
            random_ending(setup, placings, garden, rng, 2)
        else:
            random_ending(setup, placings, garden, rng, setup.players)
