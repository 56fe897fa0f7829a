"""Leduc poker for two: a private card each, a round of betting, a board card, and a second round."""

from ...bits cimport bit, u8, u16, u32, u64
from ...core cimport CHANCE, HIDDEN, NOBODY, Core, Head, Move, Result, list_even_odds, one_hot, thermometer
from ...rng cimport Rng, below, event_rng, random_bit


cdef enum:
    FOLD = 0
    CALL = 1
    RAISE = 2
    MASKED = 6  # in place of a card, which is 0 to 5 and twice its rank plus its suit
    UNDEALT = 7
    BOARD = 2  # its place in `cards`
    MAX_BET = 13


cdef struct Hand:
    Head head  # the actor and the turn
    u8 cards[3]  # p1's, p2's and the board's
    u8 bets[2]  # each seat's chips in the pot; unequal in a finished game only after a fold
    u8 raises  # in this round
    u64 betting  # the decisions so far as digits in base 4, each its move plus 1


cdef inline u64 pool(const Hand* hand) noexcept nogil:
    return 63 & ~(bit(hand.cards[0]) | bit(hand.cards[1]) | bit(hand.cards[BOARD]))


cdef inline Move draw(const Hand* hand, Rng* rng) noexcept nogil:
    return random_bit(pool(hand), rng)


cdef inline int next_place(const Hand* hand) noexcept nogil:
    return (hand.cards[0] != UNDEALT) + (hand.cards[1] != UNDEALT)


cdef inline int first_move(const Hand* hand) noexcept nogil:
    return CALL if hand.bets[0] == hand.bets[1] else FOLD


cdef inline int move_count(const Hand* hand) noexcept nogil:
    return RAISE + (hand.raises < 2) - first_move(hand)


cdef inline void place(Hand* hand, Move card) noexcept nogil:
    cdef int at = next_place(hand)
    hand.cards[at] = MASKED if card == HIDDEN else card
    hand.head.actor = 0 if at else CHANCE


cdef inline void bet(Hand* hand, Move move) noexcept nogil:
    cdef int seat = hand.head.actor
    cdef bint last_round = hand.cards[BOARD] != UNDEALT
    hand.betting = 4 * hand.betting + move + 1
    hand.head.turn += 1
    hand.head.actor = NOBODY if move == FOLD else 1 - seat
    if move == RAISE:
        hand.bets[seat] = hand.bets[1 - seat] + (4 if last_round else 2)
        hand.raises += 1
    elif move == CALL and (seat == 1 or hand.raises):
        hand.bets[seat], hand.raises = hand.bets[1 - seat], 0
        hand.head.actor = NOBODY if last_round else CHANCE


cdef inline int showdown(int mine, int theirs, int board) noexcept nogil:
    """1, 0 or -1 as the first card wins, ties or loses: a pair with the board, or else the higher rank."""
    mine = (mine >> 1) + 3 * (mine >> 1 == board >> 1)
    theirs = (theirs >> 1) + 3 * (theirs >> 1 == board >> 1)
    return (mine > theirs) - (mine < theirs)


cdef inline int chips_won(const Hand* hand, int seat) noexcept nogil:
    cdef int mine = hand.bets[seat], theirs = hand.bets[1 - seat]
    if mine != theirs:
        return theirs if mine > theirs else -mine
    return mine * showdown(hand.cards[seat], hand.cards[1 - seat], hand.cards[BOARD])


cdef class LeducCore(Core):
    def __cinit__(self):
        self.players = self.sides = 2
        self.size = sizeof(Hand)
        self.feature_count = 24 + 2 * MAX_BET
        self.has_secrets = self.for_points = True

    cdef void reset(self, void* state) noexcept nogil:
        cdef Hand* hand = <Hand*>state
        hand.head.actor = CHANCE
        hand.cards[0] = hand.cards[1] = hand.cards[BOARD] = UNDEALT
        hand.bets[0] = hand.bets[1] = 1

    cdef int moves(self, const void* state, Move* out) noexcept nogil:
        cdef int first = first_move(<const Hand*>state)
        out[0], out[1], out[2] = first, first + 1, first + 2
        return move_count(<const Hand*>state)

    cdef int table_moves(self, const void* state, Move* out) noexcept nogil:
        cdef int count = Core.table_moves(self, state, out)
        out[count] = HIDDEN
        return count + (next_place(<const Hand*>state) != BOARD)

    cdef void apply(self, void* state, Move move) noexcept nogil:
        if (<Hand*>state).head.actor == CHANCE:
            place(<Hand*>state, move)
        else:
            bet(<Hand*>state, move)

    cdef int outcomes(self, const void* state, Move* out, u32* weights) noexcept nogil:
        return list_even_odds(pool(<const Hand*>state), 0, out, weights)

    cdef Move sample(self, const void* state, Rng* rng) noexcept nogil:
        return draw(<const Hand*>state, rng)

    cdef Move deal(self, const void* state, u64 seed) noexcept nogil:
        cdef Rng rng = event_rng(seed, 0, next_place(<const Hand*>state))
        return draw(<const Hand*>state, &rng)

    cdef void categories(self, const void* state, int side, int* out) noexcept nogil:
        out[0] = chips_won(<const Hand*>state, side) if (<const Hand*>state).head.actor == NOBODY else 0

    cdef void result(self, const void* state, Result* out) noexcept nogil:
        cdef int chips = chips_won(<const Hand*>state, 0)
        out.points[0], out.points[1] = chips, -chips
        out.win[0] = <float>0.5 * (1 + (chips > 0) - (chips < 0))
        out.utility[0] = (MAX_BET + chips) * <float>(0.5 / MAX_BET)
        out.win[1], out.utility[1] = 1 - out.win[0], 1 - out.utility[0]

    cdef void playout(self, void* state, Rng* rng) noexcept nogil:
        cdef Hand* hand = <Hand*>state
        while hand.head.actor != NOBODY:
            if hand.head.actor == CHANCE:
                place(hand, draw(hand, rng))
            else:
                bet(hand, first_move(hand) + below(rng, move_count(hand)))

    cdef float evaluate(self, const void* state, int seat) noexcept nogil:
        # The chips that the seat expects if its bet is matched and nobody bets again.
        cdef const Hand* hand = <const Hand*>state
        cdef int mine = hand.cards[seat], theirs, board, edge = 0, deals = 0
        if hand.head.actor == NOBODY and hand.bets[0] != hand.bets[1]:
            return chips_won(hand, seat)
        for board in range(6):
            for theirs in range(6):
                if mine != theirs != board != mine and hand.cards[BOARD] in (board, UNDEALT):
                    edge, deals = edge + showdown(mine, theirs, board), deals + 1
        return hand.bets[seat] * edge / <float>deals

    cdef int features(self, const void* state, int seat, u16* out) noexcept nogil:
        cdef const Hand* hand = <const Hand*>state
        cdef int actor = hand.head.actor
        cdef u16* end = one_hot(out, 0, 4 * (hand.cards[seat] >> 1) + (hand.cards[BOARD] >> 1), 16)
        end = one_hot(end, 16, 2 * (actor + 2 if actor < 0 else 2 + (actor == seat)) + seat, 8)
        end = thermometer(end, 24, hand.bets[seat], MAX_BET)
        return thermometer(end, 24 + MAX_BET, hand.bets[1 - seat], MAX_BET) - out

    cdef Move observed(self, const void* state, Move move, int observer) noexcept nogil:
        return move if next_place(<const Hand*>state) in (observer, BOARD) else HIDDEN

    cdef void mask(self, void* state, int observer) noexcept nogil:
        cdef int seat
        for seat in range(next_place(<Hand*>state)):
            if seat != observer:
                (<Hand*>state).cards[seat] = MASKED

    cdef void determinize(self, void* state, Rng* rng) noexcept nogil:
        cdef int seat
        for seat in range(2):
            if (<Hand*>state).cards[seat] == MASKED:
                (<Hand*>state).cards[seat] = draw(<Hand*>state, rng)

    cdef bint knows(self, const void* state, int seat) noexcept nogil:
        return (<const Hand*>state).cards[seat] != MASKED

    cdef bint scorable(self, const void* state) noexcept nogil:
        cdef const Hand* hand = <const Hand*>state
        cdef bint shown = hand.head.actor == NOBODY and hand.bets[0] == hand.bets[1]
        return not shown or MASKED not in (hand.cards[0], hand.cards[1])

    cdef int holding(self, const void* state, int seat) noexcept nogil:
        return (<const Hand*>state).cards[seat] >> 1

    def unpack(self, bytes data):
        cdef Hand hand
        self.load(data, &hand)
        return hand
