# The state: 512 bytes. tokens.py has the same constants.
from ...bits cimport u8, u16
from ...core cimport Head
from .cardset cimport MAX_CARDS, Cards
from .tables cimport CELLS


cdef enum:  # steps: the decisions of CO-34, then the chance events
    ACTION, DISCARD, DRAW, RESERVE, GAIN, TRADE, CARD, HUTCH_CARD, CELL, PAY, SWAP, PAY_SWAP, STORE, LIMIT
    DEAL, DRAWING, REFILL, OVER

cdef enum:  # actions
    NO_ACTION, RESTOCKING, PLAYING, TRADED, GROWING

cdef enum:
    HAND_SIZE = 4
    MARKET_SIZE = 3
    LAST_ROUND = 40  # CO-29

cdef enum:  # what everyone knows of a card: the number of its pool (CO-38), or one of these
    KNOWN = 252  # it is with the player who took it from the market
    DISCARDED = 253
    BURIED = 254  # it is a hutch that everyone saw
    FACE_UP = 255

cdef enum:  # the entries of a list of slots (CO-39): a known card, or one of these
    MARK = 80  # + the card of a hutch from the hand, or + EMPTY where that is masked
    POOL = 160  # + a pool
    MAX_SLOTS = 114  # every card, and nine marks for each seat


cdef struct Seat:
    Cards hand  # empty if the seat is masked
    Cards reserve
    u16 stock[3]
    u16 occupied  # a bit for each cell
    u8 cells[CELLS + 1]  # a card, HUTCH or EMPTY; the top row and the left column are in use
    u8 stored[CELLS][3]  # by kind
    u8 size  # cards in the farm
    u8 hand_size
    u8 secrets  # hutches from the hand: the marks among the seat's slots


cdef struct Game:
    Head head
    u16 shuffles  # so far: it names the deck's order in a seeded game
    u16 gains  # resources of the mover's choice that are due
    u16 offers  # the cells whose exchange is unused or, at STORE, that are still to be asked
    u8 mover  # whose turn it is, or comes after the refill
    u8 round  # from 1
    u8 step
    u8 action
    u8 then  # the step after the goods that are due are collected
    u8 from_deck  # cards that are due from the deck
    u8 draws  # cards that are due from the deck or the market
    u8 floor  # the lowest card, or kind, that keeps this step's choices ascending
    u8 moved  # cards placed or reserved in this turn
    u8 chosen  # the card that is being placed, paid for or stored on; HUTCH; or EMPTY
    u8 deck_size
    u8 discards  # the size of the discard pile
    u8 newest  # the deck's pool. Pools without a card are dropped at a reshuffle
    u8 masked  # a bit for each seat whose hand and secret hutches this state does not hold
    u8 forgetful  # in a playout nobody needs to know who saw what, so the slots are not kept
    u8 spare[5]
    Cards market
    Cards unseen  # the deck, and the pool cards of masked seats
    Seat seats[4]
    u8 tags[MAX_CARDS]  # by card
    u8 slots[MAX_SLOTS]  # each seat's list in turn; between two marks, sorted
