# The state, the card tables and the numbering of moves.
from ...bits cimport u8, u16, u64
from ...core cimport Head


cpdef enum:
    # The kinds of effect that are plain gains. They also index a bundle of gains.
    FOOD, IRON, PEARL, COIN, SEAL, VP, TIME, ANY

cpdef enum Kind:
    # The other kinds of effect.
    LANTERN = ANY + 1
    WELL
    PAY  # a price on plain gains
    ACT  # a principal action; `arg` has the bits of what may be done
    DOMAIN
    BOX  # `arg` is a tile colour, ANY_TILE or LIGHT
    BOTH  # the effects `arg` and `next`, in an order to be chosen
    ROW  # a domain row that has been chosen
    ARRIVE  # one light box of the room `arg`
    DAIMYO, REFILL
    GARDENS  # the garden step; `arg` has a bit for each garden that is still due
    DIE, DRAFT
    SHUFFLE  # the top of the solo deck is not known yet
    SEARCH  # the rival looks for its die
    RIVAL_COIN, RIVAL_VP, RIVAL_TIME, RIVAL_GATE, RIVAL_UP, RIVAL_YARD, RIVAL_GARDEN, RIVAL_CASH
    DISCARD  # the human picks a room of the floor `arg` for the rival
    TIE  # the human picks one of the gardens `arg` for the rival

cpdef enum Stage:
    SETUP, DRAFTING, ROLLING, TURNS, GARDENING, OVER

cpdef enum:
    # Steps of the set-up.
    SET_DAIMYO = 5
    SET_TILES = 6
    SET_WELL = 11
    SET_GARDENS = 13
    SET_YARDS = 19
    SET_DICE = 23
    SET_PAIRS = 26

cpdef enum:
    # The parts of a principal action, as bits.
    AUDIENCE = 1
    CLIMB = 2
    GARDENER = 4
    WARRIOR = 8
    # What a BOX may name besides a colour.
    ANY_TILE = 3
    LIGHT = 4
    # Die spaces; the five rooms come first.
    OUTSIDE_LEFT = 5
    OUTSIDE_RIGHT = 6
    THE_WELL = 7
    OWN_ROW = 8
    # Limits.
    MAX_GOODS = 7
    MAX_SEALS = 5
    LAST_SPACE = 20
    # A chain is at most 15 deep (see the rules page). An entered one may grow by 7 more.
    STACK = 24

cdef enum:
    SPACES = OWN_ROW + 1

cpdef enum:
    # Three banks of moves, so that the options of a decision are one 64-bit set.
    DIE_MOVES = 0  # (2 * colour + end) * SPACES + space
    PICK_MOVES = 54  # 3 single resources, 6 pairs, 10 triples
    PLAIN_MOVES = 73

cpdef enum:
    # The third bank.
    SKIP = 0
    ACCEPT = 1
    EXCHANGE = 2  # food, iron, pearl, coin
    FIRST = 6
    SECOND = 7
    TO_YARD = 8  # 5, 3 and 1 iron
    TO_GARDEN = 11  # 2 * bridge + stone
    TO_GATE = 17
    CLIMB_TO = 18  # the five rooms and floor 3, by one level
    LEAP_TO = 24  # the two diplomat rooms and floor 3, by two
    USE_BOX = 27  # 3 * 3 steward boxes, 2 * 2 diplomat boxes
    USE_PLACE = 40
    USE_ROW = 43
    TAKE_PAIR = 46
    DISCARD_ROOM = 51


cdef struct Op:
    # One link of an effect, in the card tables and on the stack alike.
    u8 kind  # a plain gain or a Kind
    u8 arg  # the amount of a gain; otherwise see the kind
    u8 price  # 16 * seals + coins
    u8 next  # the effect that follows, or 0


cdef struct Purse:
    u8 goods[3]  # food, iron, pearl
    u8 seals  # 0 to MAX_SEALS
    u16 coins  # without a limit (OP-3)


cdef struct Player:
    Purse purse  # all that can be spent
    u16 points  # gained in play
    u8 lantern[8]  # the whole reward, by kind of gain
    u8 home[3]  # figures on the domain, by row
    u8 courtiers[4]  # at the gate and on floors 1 to 3
    u8 warriors[3]  # in the yards for 5, 3 and 1 iron
    u8 gardens  # a bit for each garden with a gardener
    u8 space  # on the passage of time
    u8 card  # the domain card
    u8 rows  # a bit for each row that holds a die
    u8 placed  # dice placed in the game
    u8 spare  # pads the struct to whole words, for the hash


cdef struct Bridge:
    u8 ends[2]  # the left and the right die, or 0
    u8 middle[3]  # ascending, then 0
    u8 between  # how many middle dice there are


cdef struct Castle:
    # Cards and tiles count from 1, and 0 is none.
    Head head  # the actor and the turn
    u8 stage  # a Stage
    u8 step  # the event or turn within the stage
    u8 round  # 0 to 2
    u8 mover  # the side whose effects are on the stack
    u8 depth  # of the stack
    u8 rows_used  # a bit for each row resolved in this turn
    u64 unseen  # a bit for each steward and diplomat that a deck may hold
    u8 order[4]  # the sides in turn order
    u8 ranks[4]  # the sides as they stand on the track, furthest and uppermost first
    Bridge bridges[3]  # coral, black, white
    u8 dice[7][2]  # on the rooms and outside the walls, lower die first
    u8 rooms[5]  # the card in each
    u8 daimyo  # the card on floor 3
    u8 places  # a bit for each of its places that is taken
    u8 redeals  # of the rooms, under WC-3; it names the events of a seeded game
    u8 tiles[13]  # 1 + the colour beside each box
    u8 accepts[3]  # for each colour, a bit for each room with such a tile
    u8 well[2]  # the rewards of its tiles
    u8 gardens[6]  # by 2 * bridge + stone
    u8 yards[4]  # faces: blue and gold for 5 iron, blue for 3, gold for 1
    u8 decks[2]  # cards left: stewards, diplomats
    u8 turned  # solo cards in the rival's row
    u8 solo[9]  # the row and then the deck from the top; 0 if not known
    u8 offers[5][2]  # the draft's resource and action cards
    u8 spare[6]  # pads the board to whole words, for the hash
    Player players[4]  # the solo rival is the second
    Op stack[STACK]  # pending effects, the next one last; zero above `depth`


cdef struct Card:
    # A steward, a diplomat or a start action card.
    u8 boxes[3]  # effects, top to bottom
    u8 rows[3]  # the effect for each domain row
    u8 light  # a bit for each light box
    u8 action  # what its dark box names, for WC-3
    u8 copies  # how many the game has
    u8 lantern[8]  # what its back adds to the lantern, by kind of gain


cdef struct Garden:
    u8 food  # what a gardener costs
    u8 points  # what a gardener scores at the end
    u8 effect  # an index into Tables.effects


cdef struct Start:
    u8 gain[8]  # what it gives at once, by kind of gain
    u8 lantern[8]  # with its decree


cdef struct SoloCard:
    u8 colour  # of the bridge that it names
    u8 position  # left, right, middle
    u8 space  # where the die goes
    Op actions[2]  # from the top


cdef struct Tables:
    int players  # seats that decide, 1 to 4
    int sides  # the players, and the rival of a solo game
    int rival_points  # WC-45
    int rival_space  # where the rival's marker starts
    Op effects[256]  # every effect of the card file, from 1
    u8 groups[256]  # what each effect is mainly about, for the net
    Card cards[64]  # stewards, diplomats and start action cards
    Garden gardens[32]  # plant and stone gardens
    Start starts[32]  # start resource cards
    SoloCard solo[10]  # the rival's deck
    u8 daimyos[32][3]  # effects
    u8 faces[64]  # effects of the yard tiles: 2 * tile + gold, from 1
    u8 rewards[6][8]  # of the die tiles
    u8 row_gains[3][6][8]  # by row and figures gone
    u8 row_lantern[3]  # the figures that must be gone for the row to give the lantern
    u8 picks[19][3]  # the resources of each move in the second bank
    u8 rolls[252][5]  # the sorted dice of each outcome
    u16 roll_weights[252]  # how many throws give each
    int roll_count  # how many outcomes a roll has
    # Sets of pieces. In a pool, the first index is 0 for what may be dealt and 1 for what may be entered.
    u64 floors[2]  # stewards, diplomats
    u64 action_cards  # the start action cards among `cards`
    u64 start_cards  # all of `starts`
    u64 daimyo_pool[2]  # the daimyo cards
    u64 garden_pool[2][2]  # then plant, stone
    u64 face_pool[2][2]  # then blue, gold
    # An outcome is its piece plus one of these.
    int card_base  # for `cards`
    int daimyo_base  # for `daimyos`
    int tiles_base  # for a room's pattern of die tiles
    int well_base  # for `rewards`
    int garden_base  # for `gardens`
    int face_base  # for `faces`
    int roll_base  # for `rolls`
    int start_base  # for `starts`
    int solo_base  # for `solo`
    int rival_acts  # the one outcome by which the rival takes its next action


cdef inline Op* top(Castle* s) noexcept nogil:
    return &s.stack[s.depth - 1]


cdef inline void push_op(Castle* s, Op op) noexcept nogil:
    s.stack[s.depth] = op
    s.depth += 1


cdef inline void push(Castle* s, int kind, int arg) noexcept nogil:
    cdef Op op
    op.kind, op.arg, op.price, op.next = kind, arg, 0, 0
    push_op(s, op)


cdef inline Op pop(Castle* s) noexcept nogil:
    s.depth -= 1
    cdef Op op = s.stack[s.depth]
    cdef Op* freed = &s.stack[s.depth]
    freed.kind = freed.arg = freed.price = freed.next = 0
    return op


cdef inline int first_box(int room) noexcept nogil:
    return 3 * room - (room == 4)


cdef inline int box_count(int room) noexcept nogil:
    return 3 if room < 3 else 2


cdef inline int room_of(int box) noexcept nogil:
    return box // 3 if box < 11 else 4


cdef inline int dice_on(const Bridge* bridge) noexcept nogil:
    return (bridge.ends[0] > 0) + (bridge.ends[1] > 0) + bridge.between


cdef inline int printed_value(int space) noexcept nogil:
    # WC-18, a hexadecimal digit for each space.
    return (0x615544333ULL >> 4 * space) & 15


cdef inline int covered_value(const Castle* s, int space) noexcept nogil:
    # WC-19.
    if space < THE_WELL and s.dice[space][0]:
        return s.dice[space][0]
    return printed_value(space)


cdef inline bint is_full(const Castle* s, const Tables* t, int space) noexcept nogil:
    # WC-18.
    return space < THE_WELL and s.dice[space][t.players > 2] > 0


cdef inline int yard_cost(int yard) noexcept nogil:
    return 5 - 2 * yard


cdef inline int toll_after(int space) noexcept nogil:
    # WC-37.
    return 1 if space == 5 else 2 if space == 10 else 3 if space == 14 else 0


cdef inline int next_stop(int space) noexcept nogil:
    """The last space before the next tree, or the end of the track."""
    return 5 if space <= 5 else 10 if space <= 10 else 14 if space <= 14 else LAST_SPACE
