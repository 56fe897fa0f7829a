# The net's inputs as a set of bits, which `Core.encode` fills. A group of inputs starts at `first`.
from .bits cimport bit, lowest, u16, u64


cdef enum:
    INPUT_WORDS = 96  # room for any game's inputs
    MAX_INPUTS = 64 * (INPUT_WORDS - 1)  # `set_group` may touch the word after the last input


cdef inline int words_for(int inputs) noexcept nogil:
    return (inputs + 63) // 64


cdef inline void set_input(u64* inputs, int index, bint on) noexcept nogil:
    inputs[index >> 6] |= <u64>(on != 0) << (index & 63)


cdef inline void set_group(u64* inputs, int first, u64 members, int length) noexcept nogil:
    """Up to 64 inputs at once. The words that it writes do not depend on the members, which is faster."""
    inputs[first >> 6] |= members << (first & 63)
    if length > 1:
        inputs[(first >> 6) + 1] |= members >> 1 >> 63 - (first & 63)


cdef inline void set_one(u64* inputs, int first, bint on, int value, int length) noexcept nogil:
    """One-hot, or nothing at all. A value beyond the group counts as its nearest end."""
    value = max(0, min(value, length - 1))
    if length <= 64:
        set_group(inputs, first, <u64>(on != 0) << value, length)
    else:
        set_input(inputs, first + value, on)


cdef inline void set_level(u64* inputs, int first, int value, int length) noexcept nogil:
    """A thermometer: the first `value` of fewer than 64 inputs."""
    set_group(inputs, first, bit(max(0, min(value, length))) - 1, length)


cdef inline int list_inputs(const u64* inputs, int words, u16* out) noexcept nogil:
    cdef int word, count = 0
    cdef u64 left
    for word in range(words):
        left = inputs[word]
        while left:
            out[count] = 64 * word + lowest(left)
            left &= left - 1
            count += 1
    return count


cdef inline void list_changes(const u64* before, const u64* after, int words, u16* added, u16* removed,
                              int* counts) noexcept nogil:
    """Writes the numbers of inputs that were added and removed to `counts`."""
    cdef int word, additions = 0, removals = 0
    cdef u64 left
    for word in range(words):
        if before[word] != after[word]:
            left = after[word] & ~before[word]
            while left:
                added[additions] = 64 * word + lowest(left)
                left &= left - 1
                additions += 1
            left = before[word] & ~after[word]
            while left:
                removed[removals] = 64 * word + lowest(left)
                left &= left - 1
                removals += 1
    counts[0], counts[1] = additions, removals
