# Spin locks and atomic steps, for the few instructions in which a thread changes a shared node.
from ..cext.bits cimport u8, u16, u32, u64


cdef extern from *:
    """
    #include <string.h>
    #ifdef _MSC_VER
    #include <intrin.h>
    static __inline void kb_lock(char* flag) {
        while (_InterlockedExchange8(flag, 1)) while (*(volatile char*)flag) {}
    }
    #define kb_unlock(flag) _InterlockedExchange8(flag, 0)
    #define kb_publish(slot, value) _InterlockedExchange((volatile long*)(slot), value)
    #define kb_fetch(slot) (*(volatile uint32_t*)(slot))  /* acquires, under /volatile:ms */
    #define kb_peek(slot) (*(volatile uint8_t*)(slot))
    #define kb_get_word(slot) (*(volatile uint64_t*)(slot))
    #define kb_put_word(slot, value) (*(volatile uint64_t*)(slot) = (value))
    #define kb_add_count(slot, more) (_InterlockedExchangeAdd64((volatile __int64*)(slot), more) + (more))
    #define kb_swap16(slot, old, value) _InterlockedCompareExchange16((volatile short*)(slot), value, old)
    #define kb_swap32(slot, old, value) _InterlockedCompareExchange((volatile long*)(slot), value, old)
    #define kb_swap64(slot, old, value) _InterlockedCompareExchange64((volatile __int64*)(slot), value, old)
    #else
    #include <sched.h>
    static inline void kb_lock(char* flag) {
        int spins = 0;
        while (__atomic_exchange_n(flag, 1, __ATOMIC_ACQUIRE))
            while (__atomic_load_n(flag, __ATOMIC_RELAXED))
                if (++spins > 4096) sched_yield();  /* the holder has lost its core */
    }
    #define kb_unlock(flag) __atomic_store_n(flag, 0, __ATOMIC_RELEASE)
    #define kb_publish(slot, value) __atomic_store_n(slot, value, __ATOMIC_RELEASE)
    #define kb_fetch(slot) __atomic_load_n(slot, __ATOMIC_ACQUIRE)
    #define kb_peek(slot) __atomic_load_n(slot, __ATOMIC_RELAXED)
    #define kb_get_word kb_fetch
    #define kb_put_word kb_publish
    #define kb_add_count(slot, more) __atomic_add_fetch(slot, more, __ATOMIC_RELAXED)
    #define kb_swap32(slot, old, value) __sync_val_compare_and_swap(slot, old, value)
    #define kb_swap16 kb_swap32
    #define kb_swap64 kb_swap32
    #endif

    static CYTHON_INLINE uint32_t kb_claim(uint32_t* slot, uint32_t value) {
        uint32_t found = kb_swap32(slot, 0, value);
        return found ? found : value;
    }

    static CYTHON_INLINE double kb_add_total(double* slot, double more) {
        uint64_t before, after, found = *(volatile uint64_t*)slot;
        double total;
        do {
            before = found;
            memcpy(&total, &before, 8);
            total += more;
            memcpy(&after, &total, 8);
            found = kb_swap64((uint64_t*)slot, before, after);
        } while (found != before);
        return total;
    }
    """
    void lock "kb_lock"(char* flag) noexcept nogil
    void unlock "kb_unlock"(char* flag) noexcept nogil
    # Whoever fetches a published or claimed value also sees all that was written before it.
    void publish "kb_publish"(u32* slot, u32 value) noexcept nogil
    u32 claim "kb_claim"(u32* slot, u32 value) noexcept nogil  # fills a slot that is 0; returns what it holds
    # Fills a slot only if it holds the old value, and returns what it held.
    u16 swap16 "kb_swap16"(u16* slot, u16 old, u16 value) noexcept nogil
    u32 fetch "kb_fetch"(u32* slot) noexcept nogil
    u8 peek "kb_peek"(u8* slot) noexcept nogil  # reads exactly once
    u64 get_word "kb_get_word"(u64* slot) noexcept nogil  # never half of one value and half of another
    void put_word "kb_put_word"(u64* slot, u64 value) noexcept nogil
    u64 add_count "kb_add_count"(u64* slot, u64 more) noexcept nogil  # both return the sum
    double add_total "kb_add_total"(double* slot, double more) noexcept nogil
