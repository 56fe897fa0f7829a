# The die tiles of the set-up, revealed room by room with the probabilities that WC-5 gives.
from libc.string cimport memset

from ...bits cimport u8, u16
from .state cimport Castle, box_count, first_box


cdef struct Layouts:
    # Of the deals with coral, black and white on the three diamonds, how many begin with each run of rooms.
    # A room is one digit of 1 to 9, for its two numbered spaces.
    u16 counts[66430]  # by run; see `extended`


cdef inline int extended(int run, int upper, int lower) noexcept nogil:
    return 9 * run + 1 + 3 * upper + lower


cdef inline void lay_tiles(Layouts* layouts, u8* spaces, int* left, int laid) noexcept nogil:
    """Follows every order of drawing. `spaces` has 1 + the colour on each of the numbers 1 to 12."""
    cdef int colour, number, room, run = 0
    if laid == 12:
        for room in range(5):
            number = (room + 2) % 5
            run = extended(run, spaces[number] - 1, spaces[number + 5] - 1)
            layouts.counts[run] += 1
        return
    for colour in range(3):
        number = 0
        while number < 12 and (spaces[number] or 5 <= number < 10 and spaces[number - 5] == colour + 1
                               and (number < 7 or number - 7 == colour)):
            number += 1
        if left[colour] and number < 12:
            left[colour] -= 1
            spaces[number] = colour + 1
            lay_tiles(layouts, spaces, left, laid + 1)
            spaces[number] = 0
            left[colour] += 1


cdef inline void count_layouts(Layouts* layouts) noexcept nogil:
    cdef u8 spaces[12]
    cdef int left[3]
    memset(spaces, 0, 12)
    left[0] = left[1] = left[2] = 4
    lay_tiles(layouts, spaces, left, 0)


cdef inline void set_tiles(u8* tiles, int room, int pattern) noexcept nogil:
    """A pattern is three colours in base 3, or 27 plus two."""
    cdef int i
    for i in range(box_count(room) - 1, -1, -1):
        tiles[first_box(room) + i] = pattern % 3 + 1
        pattern //= 3


cdef inline int deals_with(const Layouts* layouts, const u8* tiles, int rooms) noexcept nogil:
    """How many deals give these first rooms, over the six orders of the diamonds."""
    cdef int renamed[4]
    cdef int order, room, run, last, total = 0
    for order in range(6):
        for room in range(3):
            renamed[room + 1] = (order + room * (1 + order // 3)) % 3
        run = 0
        for room in range(rooms):
            if room < 3 and renamed[tiles[3 * room]] != room:
                break
            last = first_box(room) + box_count(room) - 1
            run = extended(run, renamed[tiles[last - 1]], renamed[tiles[last]])
        else:
            total += layouts.counts[run]
    return total


cdef inline int spare_of_commonest(const u8* tiles) noexcept nogil:
    """The most tiles of one colour that are not in the castle, or -1 if a colour lies there six times."""
    cdef int laid[4]
    cdef int i
    laid[0] = laid[1] = laid[2] = laid[3] = 0
    for i in range(13):
        laid[tiles[i]] += 1
    return -1 if max(laid[1], laid[2], laid[3]) > 5 else 5 - min(laid[1], laid[2], laid[3])


cdef inline bint can_lie(const u8* tiles, int room) noexcept nogil:
    """OP-1: the room shows two colours, and the tiles that are left allow that in the later rooms."""
    cdef int first = first_box(room), end = first + box_count(room), most = spare_of_commonest(tiles)
    if tiles[first] == tiles[first + 1] == tiles[end - 1]:
        return False
    return most >= 0 and 15 - end - most >= 4 - room


cdef inline void note_colours(Castle* s) noexcept nogil:
    cdef int room, box
    memset(s.accepts, 0, 3)
    for room in range(5):
        for box in range(first_box(room), first_box(room) + box_count(room)):
            if s.tiles[box]:
                s.accepts[s.tiles[box] - 1] |= 1 << room
