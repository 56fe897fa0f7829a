# The state of a game, and the tables that its options and cards compile to.
from ...bits cimport u8, u16, u32, u64
from ...core cimport Head


cdef enum:
    DAYS = 3
    SEATS = 4
    BOUNTIES = 3
    MAX_COLUMNS = 7
    MAX_ROWS = 5
    MAX_CELLS = 28
    SYMBOLS = 15  # five types, five colours, five bugs
    NO_BUG = 15
    HOARD_LIMIT = 4  # FL-37

cdef enum:  # decks; a card is 64 * deck + its index there
    GARDEN = 0
    DESIRE = 1
    FIRST_DESIRE = 64

cdef enum:  # what a cell holds, if not a face-up card
    FACE_DOWN = 96
    UNDEALT = 97
    EMPTY = 98  # and EMPTY + n is n crow stones

cdef enum:  # phases
    SET_UP = 0
    DEAL = 1
    PICK = 2
    REVEAL = 3
    TEA = 4
    CROW = 5
    PENALTY = 6
    OVER = 7

cdef enum:  # decisions; those below MAX_ROWS pick that row
    SPEND_TEA = 5
    FACE_CROW = 6
    KEEP = 7  # and KEEP + n pays n stones
    FIRST_DISCARD = 44  # plus the garden card

cdef enum:  # kinds of desire
    PER_CARD = 0
    SAME = 1
    DIFFERENT = 2

cdef enum:  # ways to settle a tie (O-2 to O-4)
    SHARE = 0
    BY_PAWN = 1
    SPLIT = 2
    NO_ONE = 3


cdef struct Garden:
    Head head
    u8 phase
    u8 day  # from 0
    u8 step  # columns finished today; the last column stays current until the day is over
    u8 waiting  # a bit for each seat that has yet to pick in the current column
    u8 cursor  # the bounty or the cell that the pending card is for; otherwise 0
    u8 mover  # who took the card that is being revealed; otherwise 0
    u64 held[SEATS][2]  # by seat and deck, a bit for each card
    u64 pool[2]  # by deck, the unseen cards (FL-42)
    u32 stone_cells  # a bit for each cell with a set-up stone
    u8 cells[MAX_CELLS]  # at column * rows + row
    u8 pawn[SEATS]  # its row
    u8 stones[SEATS]
    u8 claimed[SEATS][BOUNTIES]  # the day of the claim, from 1, or 0
    u8 bounties[BOUNTIES]  # indices into Setup.bounties
    u8 hoard  # solo: the crow's stones
    u16 crow_deck  # solo: a bit for each action not drawn since the last shuffle
    u16 desire_deck  # solo: its size, which the pool exceeds by the cards drawn unseen
    u32 tea  # solo: 1 until the cup is spent


cdef struct Demand:
    u64 showing[8]  # for each subset of its three symbols, the flowers that show one of them


cdef struct Desire:
    u8 kind
    u8 symbol  # for a set desire, the first symbol of its attribute
    u8 counter  # which of Levels.of it scores
    u8 each  # points for each flower; 0 for a set desire
    u8 points[6]  # by group size or number of values; 0 for a per-card desire


cdef struct Levels:
    # All that desires count in one collection: the flowers with each symbol (FL-24), then by attribute
    # the largest group (FL-25), then by attribute the distinct values (FL-26).
    int of[SYMBOLS + 6]


cdef struct Setup:
    int players
    int columns
    int rows  # with the desire row, which is the last
    bint solo
    u32 face_down_cells  # FL-4
    u32 stone_cells  # FL-5
    int sculpture_ties
    int tea_ties
    int win_ties
    int first_outcome[5]  # of the garden cards, desires, bounties and crow actions, then their end
    u64 decks[2]  # the cards in play
    u64 flowers
    u64 arrangements
    u64 sculptures
    u64 showing[SYMBOLS]  # the flowers that show each symbol
    u8 symbols[64][3]  # a flower's type, colour and bug
    Demand demands[64]  # of the garden cards that are arrangements
    Demand bounties[16]
    Desire desires[32]
    u8 crow_row[16]
    u8 crow_stones[16]  # 0 for a face-down card
    u8 bounty_points[4]  # by Garden.claimed
    u8 arrangement_points[4]  # by match size
    u8 sculpture_points[SEATS]  # by place
    int tea_points


cdef inline int column_at(const Setup* setup, int day, int step) noexcept nogil:
    # FL-7: the second day runs from right to left.
    return setup.columns - 1 - step if day == 1 else step


cdef inline int top_cell(const Setup* setup, const Garden* garden, int step) noexcept nogil:
    return column_at(setup, garden.day, step) * setup.rows


cdef inline int deck_of_row(const Setup* setup, int row) noexcept nogil:
    return row == setup.rows - 1


cdef inline int crow_stones_in(int content) noexcept nogil:
    return max(0, content - <int>EMPTY)


cdef inline bint is_unknown(int content) noexcept nogil:
    return content == FACE_DOWN or content == UNDEALT


cdef inline int pawns_above(const Setup* setup, const Garden* garden, int seat) noexcept nogil:
    """The seat's place among those whose pawns stand in the same column."""
    cdef int other, above = 0, waits = garden.waiting >> seat & 1
    for other in range(setup.players):
        above += ((garden.waiting >> other & 1) == waits) & (garden.pawn[other] < garden.pawn[seat])
    return above
