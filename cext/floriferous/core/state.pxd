# The state of a game, and the tables that its options and cards compile to.
from ...bits cimport u8, u16, u32, u64
from ...core cimport Head


cpdef enum:
    DAYS = 3
    SEATS = 4
    BOUNTIES = 3
    MAX_CELLS = 28
    HOARD_LIMIT = 4  # FL-37
    MAX_GARDEN_CARDS = 64
    MAX_ARRANGEMENTS = 8
    MAX_DESIRES = 32
    MAX_BOUNTIES = 16
    MAX_CROW_CARDS = 16

cdef enum:
    MAX_COLUMNS = 7
    MAX_ROWS = 5
    SYMBOLS = 15  # five types, five colours, five bugs
    NO_BUG = 15

cpdef enum:  # decks; a card of the first two is 64 * deck + its index there
    GARDEN = 0
    DESIRE = 1
    BOUNTY_CARDS = 2
    CROW_CARDS = 3
    FIRST_DESIRE = 64

cpdef enum:  # what a cell holds, if not a face-up card
    FACE_DOWN = 96
    UNDEALT = 97
    EMPTY = 98  # and EMPTY + n is n crow stones

cpdef enum:  # decisions; those below MAX_ROWS pick that row
    SPEND_TEA = 5
    FACE_CROW = 6
    KEEP = 7  # and KEEP + n pays n stones
    FIRST_DISCARD = 44  # plus the garden card

cpdef enum Phase:  # a position names one in lower case
    SET_UP, DEAL, PICK, REVEAL, TEA, CROW, PENALTY, OVER

cpdef enum DesireRule:  # FL-24 to FL-26; a card file names one in lower case
    EACH, SAME, DIFFERENT

cpdef enum Ties:  # ways to settle a tie (O-2 to O-4); a key names one in lower case
    SHARE, PAWN, SPLIT, NONE


cdef struct Garden:
    Head head  # the actor and the turn
    u8 phase  # a Phase
    u8 day  # from 0
    u8 step  # columns finished today; the last column stays current until the day is over
    u8 waiting  # a bit for each seat that has yet to pick in the current column
    u8 cursor  # the bounty or the cell that the pending card is for; otherwise 0
    u8 mover  # who took the card that is being revealed; otherwise 0
    u64 held[SEATS][2]  # by seat and deck, a bit for each card
    u64 pool[2]  # by deck, the unseen cards (FL-42)
    u32 stone_cells  # a bit for each cell with a set-up stone
    u8 cells[MAX_CELLS]  # at column * rows + row
    u8 pawn[SEATS]  # by seat, the row of its pawn
    u8 stones[SEATS]  # by seat, those that it has taken
    u8 claimed[SEATS][BOUNTIES]  # the day of the claim, from 1, or 0
    u8 bounties[BOUNTIES]  # indices into Setup.bounties
    u8 hoard  # solo: the crow's stones
    u16 crow_deck  # solo: a bit for each action not drawn since the last shuffle
    u16 desire_deck  # solo: its size, which the pool exceeds by the cards drawn unseen
    u32 tea  # solo: 1 until the cup is spent


cdef struct Demand:
    u64 showing[8]  # for each subset of its three symbols, the flowers that show one of them


cdef struct Desire:
    u8 kind  # a DesireRule
    u8 symbol  # for a set desire, the first symbol of its attribute
    u8 counter  # which of Levels.of it scores
    u8 each  # points for each flower; 0 for a set desire
    u8 points[6]  # by group size or number of values; 0 for a per-card desire


cdef struct Levels:
    # All that desires count in one collection: the flowers with each symbol (FL-24), then by attribute
    # the largest group (FL-25), then by attribute the distinct values (FL-26).
    int of[SYMBOLS + 6]  # by Desire.counter


cdef struct Setup:
    int players  # 1 to 4
    int columns  # 5 or 7
    int rows  # with the desire row, which is the last
    bint solo  # whether the crow plays
    u32 face_down_cells  # FL-4
    u32 stone_cells  # FL-5
    int sculpture_ties  # one of Ties (O-2)
    int tea_ties  # one of Ties (O-3)
    int win_ties  # one of Ties (O-4)
    int first_outcome[5]  # of the garden cards, desires, bounties and crow actions, then their end
    u64 decks[2]  # the cards in play
    u64 flowers  # a bit for each garden card that is a flower
    u64 arrangements  # the same for arrangements
    u64 sculptures  # the same for sculptures
    u64 showing[SYMBOLS]  # the flowers that show each symbol
    u8 symbols[MAX_GARDEN_CARDS][3]  # a flower's type, colour and bug
    Demand demands[MAX_GARDEN_CARDS]  # of the garden cards that are arrangements
    Demand bounties[MAX_BOUNTIES]  # all bounty cards
    Desire desires[MAX_DESIRES]  # all desire cards
    u8 crow_row[MAX_CROW_CARDS]  # the row that each crow action names, from 0
    u8 crow_stones[MAX_CROW_CARDS]  # 0 for a face-down card
    u8 bounty_points[4]  # by Garden.claimed
    u8 arrangement_points[4]  # by match size
    u8 sculpture_points[SEATS]  # by place
    int tea_points  # for the cup of tea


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
