# What never changes in a game: the cards, the moves, and tables compiled from them and from the grid.
# A *cell* is one of a farm's 3 x 3, row by row. A *spot* is one of the 5 x 5 around them (CO-19).
from ...bits cimport u8, u16, u32
from .cardset cimport FACES, Cards


cdef enum:  # the letters of goods; the first four are also those of a cost
    HAY, CARROT, PELLET, ANY, FROM_DECK, FROM_EITHER, LETTERS

cdef enum:
    NEVER, NOW, IN_GROWTH, AT_END

cdef enum:  # abilities: three effects, and the coupons
    NO_ABILITY, GAINS, EACH, SWAPS, PER, IF_ENOUGH, IF_NONE, SETS, COLOURS, AT, STORES, STORES_SETS, IN_STOCK

cdef enum:
    ADJACENT, DIAGONAL, AROUND, ROW, COLUMN, LINE, FARM, SCOPES

cdef enum:
    CELLS = 9
    SPOTS = 25
    OUTSIDE = 9  # the cell that is always empty
    MAX_RULES = 4
    MAX_PAID = 12  # six letters, each paid two for one
    PAYMENTS = 455  # triples that sum to MAX_PAID or less
    MAX_PAYMENTS = 128  # for one cost
    FLAGS = 0x8888  # the top bit of each rule's four in a tally

cdef enum:  # the decisions, as in tokens.py
    M_RESTOCK, M_PLAY, M_TRADE, M_GROWTH, M_DONE, M_DECK, M_HUTCH, M_SKIP
    M_STORE = 8  # + kind
    M_GAIN_ONE = 11  # + kind
    M_GAIN_TWO = 14  # HH HC HP CC CP PP
    M_SPOT = 20
    M_PAY = 45
    M_CARD = 500


cdef struct Rule:
    Cards counted  # the neighbours that count
    u8 is_demand  # else it is a limit
    u8 threshold  # the count that meets the demand, or breaks the limit


cdef struct Card:
    u8 colour  # one bit; 0 for a wild
    u8 vp
    u8 logo  # 1 to 3, or 0
    u8 when
    u8 ability
    u8 value  # a coupon's v
    u8 number  # the n of `if`, or the k of `store` and `stock`
    u8 capacity  # of `store`, or for each kind of `storeset`; 255 if there is no limit
    u8 kind  # the resource of `store` and `stock`
    u8 scope
    u8 filter_count
    u8 rule_count
    u16 cells  # where `at` scores
    u8 cost[4]
    u8 price[4]  # of an exchange
    u8 reward[LETTERS]  # for a trade
    u8 goods[LETTERS]  # of an effect
    Cards filters[3]
    Rule rules[MAX_RULES]


cdef struct Payments:
    int count
    u16 moves[MAX_PAYMENTS]  # the cheapest first


cdef struct Tables:
    int players
    int count  # cards in the deck
    int reserve_limit
    bint hutch_frees_neighbours  # CO-16; false with `hutch=self`
    Card cards[FACES]
    Cards tradable
    Cards growers  # cards with a growth ability
    Cards affordable[MAX_PAID + 1][MAX_PAID + 1][MAX_PAID + 1]  # by stock

    # A card's *tally* has four bits for each rule: `bias` plus `counts` of each neighbour. The top bit of
    # the four is on once the rule's threshold is reached.
    u16 bias[FACES]
    u16 demands[FACES]  # the top bits of the rules that are demands
    u16 limits[FACES]  # and of those that are limits
    u16 counts[FACES][FACES]
    Cards welcome[FACES][32]  # new neighbours, by the rules that they must mind, + 16 if a limit is broken
    u8 matches[FACES][FACES]  # a bit for each filter of the first card's ability that the second matches
    float hope[FACES]  # what a card's coupon may expect of each empty cell in its scope

    u32 paid[PAYMENTS]  # a byte for each kind
    Payments costs[FACES]
    Payments prices[FACES]

    u8 spot_of[CELLS]
    u8 beside[SPOTS][4]  # cells
    u16 cells_in[SCOPES][SPOTS]  # the cells in a scope, seen from a spot
    u32 spots_in[SCOPES][SPOTS]
    u32 open_spots[512]  # by the occupied cells
    u32 room[512]  # the empty spots that the farm's extent allows
