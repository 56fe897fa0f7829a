"""Connect four on bitboards. Bit 7c + r is column c, row r from the bottom; row 6 stays empty."""

from ...bits cimport bit, lowest, mix, popcount, u8, u16, u64
from ...core cimport NOBODY, Core, Head, Move, Result
from ...rng cimport Rng, next64


cdef extern from *:
    const u64 BOTTOM "0x40810204081ULL"  # the lowest cell of every column
    const u64 CELLS "(0x40810204081ULL * 63)"


cdef struct Board:
    Head head  # `turn` counts the discs
    u8 won[2]  # 1 for the seat that has four in a line
    u64 discs[2]  # by seat


cdef inline u64 run_of_four(u64 discs, int step) noexcept nogil:
    discs &= discs >> step
    return discs & (discs >> 2 * step)


cdef inline bint has_four(u64 discs) noexcept nogil:
    cdef u64 straight = run_of_four(discs, 1) | run_of_four(discs, 7)
    return (straight | run_of_four(discs, 6) | run_of_four(discs, 8)) != 0


cdef inline u64 open_cells(u64 filled) noexcept nogil:
    return (filled + BOTTOM) & CELLS


cdef inline void settle(Board* board, int mover) noexcept nogil:
    board.won[mover] = has_four(board.discs[mover])
    board.head.actor = NOBODY if board.won[mover] or board.head.turn == 42 else 1 - mover


cdef bint can_unplay(u64 last, u64 other, int place, bint past_a_win, u8* failed) noexcept nogil:
    """Whether the seats can take their discs back in turn, `last` first.

    `place` has the columns' heights as digits in base 7, and `failed` a flag for each place that was tried.
    """
    cdef u64 top, tops = ((last | other) + BOTTOM) >> 1 & last
    cdef int column, digit = 1
    if not last | other:
        return True
    if failed[place]:
        return False
    failed[place] = True
    for column in range(7):
        top = tops & (<u64>63 << 7 * column)
        if top and (past_a_win or not (has_four(other) or has_four(last ^ top))):
            if can_unplay(other, last ^ top, place - digit, past_a_win, failed):
                return True
        digit *= 7
    return False


cdef class ConnectFourCore(Core):
    def __cinit__(self):
        self.players = self.sides = 2
        self.size = sizeof(Board)
        self.feature_count = 2 * 49

    cdef int moves(self, const void* state, Move* out) noexcept nogil:
        cdef u64 filled = (<const Board*>state).discs[0] | (<const Board*>state).discs[1]
        cdef int column, count = 0
        for column in range(7):
            out[count] = column
            count += not filled & bit(7 * column + 5)
        return count

    cdef void apply(self, void* state, Move move) noexcept nogil:
        cdef Board* board = <Board*>state
        cdef int mover = board.head.actor
        board.discs[mover] |= open_cells(board.discs[0] | board.discs[1]) & (<u64>63 << 7 * move)
        board.head.turn += 1
        settle(board, mover)

    cdef u64 hash(self, const void* state) noexcept nogil:
        # Adding the filled cells to one seat's discs gives every board a number of its own.
        return mix(2 * (<const Board*>state).discs[0] + (<const Board*>state).discs[1] + BOTTOM)

    cdef void categories(self, const void* state, int side, int* out) noexcept nogil:
        out[0] = (<const Board*>state).won[side]

    cdef void result(self, const void* state, Result* out) noexcept nogil:
        cdef const u8* won = (<const Board*>state).won
        cdef int seat
        for seat in range(2):
            out.points[seat] = won[seat]
            out.win[seat] = out.utility[seat] = <float>0.5 * (1 + won[seat] - won[1 - seat])

    cdef void playout(self, void* state, Rng* rng) noexcept nogil:
        cdef Board* board = <Board*>state
        cdef int mover = board.head.actor, draws = 0
        if mover == NOBODY:
            return
        cdef u64 mine = board.discs[mover], filled = board.discs[0] | board.discs[1], cell, random = 0
        while filled != CELLS:
            if draws == 0:  # one 64-bit number yields 12 columns, with a bias under 2^-26
                random, draws = next64(rng) >> 4, 12
            random, draws = (random & (bit(60) - 1)) * 7, draws - 1
            cell = open_cells(filled) & (<u64>63 << 7 * (random >> 60))
            if cell:
                if has_four(mine | cell):
                    board.won[mover] = 1
                    break
                mine, filled, mover = filled ^ mine, filled | cell, 1 - mover
        board.head.actor = NOBODY

    cdef float evaluate(self, const void* state, int seat) noexcept nogil:
        cdef const Board* board = <const Board*>state
        return 100 * board.won[seat] + popcount(board.discs[seat] & (<u64>63 << 21))  # the middle column

    cdef int features(self, const void* state, int seat, u16* out) noexcept nogil:
        cdef int side, count = 0
        cdef u64 discs
        for side in range(2):
            discs = (<const Board*>state).discs[seat ^ side]
            while discs:
                out[count] = 49 * side + lowest(discs)
                count += 1
                discs &= discs - 1
        return count

    def unpack(self, bytes data):
        cdef Board board
        self.load(data, &board)
        return board

    def pack(self, u64 first, u64 second):
        """The state with these discs, which lie on one another and of which `first` has at most one more."""
        cdef Board board
        self.load(self.start(), &board)
        board.discs[0], board.discs[1], board.head.turn = first, second, popcount(first | second)
        settle(&board, 1 - board.head.turn % 2)
        return self.dump(&board)

    def is_reachable(self, bytes data, bint past_a_win):
        """Whether the seats can have dropped these discs in turn."""
        cdef Board board
        cdef bytearray failed = bytearray(7**7)
        cdef int column, place = 0
        self.load(data, &board)
        for column in range(6, -1, -1):
            place = 7 * place + popcount((board.discs[0] | board.discs[1]) >> 7 * column & 63)
        cdef int mover = board.head.turn % 2
        return can_unplay(board.discs[1 - mover], board.discs[mover], place, past_a_win, <u8*><char*>failed)
