# The state, of 512 bytes, and the enums that the core shares with Python.
from ...bits cimport u8, u16, u64
from ...core cimport Head


cpdef enum:
    MAX_CARDS = 78
    HUTCH = 78  # in a cell; in the card tables, a card without any property
    EMPTY = 79  # in a cell, or where no card is chosen; also a card without any property
    FACES = 80
    CELLS = 9
    SPOTS = 25
    HAND_SIZE = 4
    MARKET_SIZE = 3
    LAST_ROUND = 40  # CO-29
    MAX_PAID = 12  # six letters, each paid two for one
    NO_LIMIT = 255  # as the capacity of a storing coupon

cpdef enum:  # what everyone knows of a card: the number of its pool (CO-38), or one of these
    KNOWN = 252  # it is with the player who took it from the market
    DISCARDED = 253
    BURIED = 254  # it is a hutch that everyone saw
    FACE_UP = 255

cpdef enum:  # the entries of a list of slots (CO-39): a known card, or one of these
    MARK = 80  # + the card of a hutch from the hand, or + EMPTY where that is masked
    POOL = 160  # + a pool
    MAX_SLOTS = 114  # every card, and nine marks for each seat

cpdef enum:  # the decisions. After the deck's last card come the two effects of a CHOICE
    M_RESTOCK, M_PLAY, M_TRADE, M_GROWTH, M_DONE, M_DECK, M_HUTCH, M_SKIP
    M_STORE = 8  # + kind
    M_GAIN_ONE = 11  # + kind
    M_GAIN_TWO = 14  # HH HC HP CC CP PP
    M_SPOT = 20  # + spot
    M_PAY = 45  # + payment
    M_CARD = 500  # + card

cpdef enum Step:  # the decisions of CO-34, then the chance events
    ACTION, DISCARD, DRAW, RESERVE, GAIN, TRADE, CARD, HUTCH_CARD, CELL, PAY, SWAP, PAY_SWAP, STORE, LIMIT
    CHOICE, DEAL, DRAWING, REFILL, OVER

cpdef enum Action:
    NO_ACTION, RESTOCKING, PLAYING, TRADED, GROWING

cpdef enum When:
    NEVER, AT_NOW, AT_GROWTH, AT_END

cpdef enum AbilityForm:  # three effects and the coupons, each named as in a card file
    NO_ABILITY, F_GAIN, F_EACH, F_SWAP
    F_PER, F_IF, F_NONE, F_SETS, F_COLOURS, F_AT, F_STORE, F_STORESET, F_STOCK

cpdef enum Scope:  # named as in a card file
    ADJ, DIAG, AROUND, ROW, COL, LINE, FARM

cpdef enum Fault:  # the invariant that a state breaks
    SOUND, BAD_FARM, BAD_SLOTS, BAD_CARDS, BAD_ACTION, BAD_GOODS, BAD_CHOICE, BAD_STEP


cdef packed struct Cards:
    u64 low  # cards 0 to 63
    u16 high  # the others. Packed, because a state has no room for the padding


cdef struct Seat:
    Cards hand  # empty if the seat is masked
    Cards reserve  # face up
    u16 stock[3]  # by kind
    u16 occupied  # a bit for each cell
    u8 cells[CELLS + 1]  # a card, HUTCH or EMPTY; the top row and the left column are in use
    u8 stored[CELLS][3]  # by kind
    u8 size  # cards in the farm
    u8 hand_size  # also if the seat is masked
    u8 secrets  # hutches from the hand: the marks among the seat's slots


cdef struct Game:
    Head head  # who acts, and the count of turns
    u16 shuffles  # so far: it names the deck's order in a seeded game
    u16 gains  # resources of the mover's choice that are due
    u16 offers  # the cells whose exchange is unused or, at STORE, that are still to be asked
    u16 second_offers  # the cells whose card has two exchanges, and offers or is paid for the second
    u16 choices  # the cells whose choice between two effects is still to be made
    u8 mover  # whose turn it is, or comes after the refill
    u8 round  # from 1
    u8 step  # a Step
    u8 action  # an Action
    u8 then  # the step after the goods that are due are collected
    u8 from_deck  # cards that are due from the deck
    u8 draws  # cards that are due from the deck or the market
    u8 floor  # the lowest card, or kind, that keeps this step's choices ascending
    u8 moved  # cards placed or reserved in this turn
    u8 chosen  # the card that is being placed, paid for, chosen for or stored on; HUTCH; or EMPTY
    u8 deck_size  # cards in the deck
    u8 discards  # the size of the discard pile
    u8 newest  # the deck's pool. Pools without a card are dropped at a reshuffle
    u8 masked  # a bit for each seat whose hand and secret hutches this state does not hold
    u8 in_rollout  # then nobody needs to know who saw what, so the slots are not kept
    u8 spare  # 0: the struct has no padding, so that its bytes can be hashed
    Cards market  # face up
    Cards unseen  # the deck, and the pool cards of masked seats
    Seat seats[4]  # those beyond the players stay 0
    u8 tags[MAX_CARDS]  # what everyone knows of each card
    u8 slots[MAX_SLOTS]  # each seat's list in turn, then 0; between two marks, sorted
