# What never changes in a game: the cards, and tables compiled from them and from the grid.
# A *cell* is one of a farm's 3 x 3, row by row. A *spot* is one of the 5 x 5 around them (CO-19).
from ...bits cimport u8, u16, u32, u64
from .state cimport CELLS, FACES, F_STORE, F_STORESET, MAX_PAID, SPOTS, Cards


cdef enum:  # the letters of goods; the first four are also those of a cost
    HAY, CARROT, PELLET, ANY, FROM_DECK, FROM_EITHER, LETTERS

cdef enum:
    SCOPES = 7
    OUTSIDE = 9  # the cell that is always empty
    MAX_RULES = 4
    PAYMENTS = 455  # triples that sum to MAX_PAID or less
    MAX_PAYMENTS = 128  # for one cost
    FLAGS = 0x8888  # the top bit of each rule's four in a tally


cdef struct Rule:
    Cards counted  # the neighbours that count
    u8 is_demand  # else it is a limit
    u8 threshold  # the count that meets the demand, or breaks the limit


cdef struct Ability:
    # An effect or a coupon.
    u8 when  # a When
    u8 form  # an AbilityForm
    u8 value  # a coupon's v
    u8 number  # the n of `if`, or the k of `store` and `stock`
    u8 capacity  # of `store`, or for each kind of `storeset`; may be NO_LIMIT
    u8 kind  # the resource of `store` and `stock`
    u8 scope  # a Scope
    u8 filter_count  # 0 to 3
    u16 cells  # where `at` scores
    u8 price[4]  # of an exchange, by letter
    u8 goods[LETTERS]  # of an effect, by letter
    Cards filters[3]  # the cards that match each
    u8 matches[FACES]  # by card, a bit for each filter that it matches


cdef struct Card:
    u8 colour  # one bit; 0 for a wild
    u8 vp  # as printed
    u8 logo  # 1 to 3, or 0
    u8 ability_count  # 0 to 2
    u8 is_choice  # only one of its two abilities is used
    u8 times  # a bit for the When of each ability
    u8 stores  # it has a storing coupon
    u8 rule_count  # 0 to MAX_RULES
    u8 cost[4]  # by letter
    u8 reward[LETTERS]  # for a trade, by letter
    Ability abilities[2]  # as printed; one that is missing is all 0
    Rule rules[MAX_RULES]  # its placement rules


cdef struct Payments:
    int count  # of the moves
    u16 moves[MAX_PAYMENTS]  # the cheapest first


cdef struct Tables:
    int players  # 2 to 4
    int count  # cards in the deck
    int reserve_limit  # OP-5
    bint hutch_frees_neighbours  # CO-16; false with `hutch=self`
    Card cards[FACES]  # the deck's, then blanks
    Cards deck  # all of its cards
    Cards tradable  # cards with a reward
    Cards growers  # cards with a growth ability
    Cards affordable[MAX_PAID + 1][MAX_PAID + 1][MAX_PAID + 1]  # by stock

    # A card's *tally* has four bits for each rule: `bias` plus `counts` of each neighbour. The top bit of
    # the four is on once the rule's threshold is reached.
    u16 bias[FACES]  # the tally without a neighbour
    u16 demands[FACES]  # the top bits of the rules that are demands
    u16 limits[FACES]  # and of those that are limits
    u16 counts[FACES][FACES]  # what the first card adds to the tally of the second
    Cards allowed[FACES][32]  # new neighbours, by the rules that bind them, + 16 if a limit is broken

    u32 paid[PAYMENTS]  # a byte for each kind
    Payments costs[FACES]  # of placing each card
    Payments prices[FACES][2]  # of each ability that is an exchange

    u8 spot_of[CELLS]  # by cell
    u8 beside[SPOTS][4]  # cells, filled up with OUTSIDE
    u16 cells_in[SCOPES][SPOTS]  # the cells in a scope, seen from a spot
    u32 spots_in[SCOPES][SPOTS]  # and the spots
    u32 open_spots[512]  # by the occupied cells
    u32 room[512]  # the empty spots that the farm's extent allows

    u64 salts[64]  # for each word of a state's hash


cdef inline bint works(const Card* card, int when) noexcept nogil:
    return card.times >> when & 1


cdef inline bint is_store(const Ability* ability) noexcept nogil:
    return F_STORE <= ability.form <= F_STORESET


cdef inline const Ability* store_of(const Card* card) noexcept nogil:
    """The storing coupon of a card that has one."""
    return &card.abilities[is_store(&card.abilities[1])]
