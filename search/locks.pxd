# Spin locks for the few instructions in which a thread changes a shared node.

cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static __inline void kb_lock(char* flag) {
        while (_InterlockedExchange8(flag, 1)) while (*(volatile char*)flag) {}
    }
    #define kb_unlock(flag) _InterlockedExchange8(flag, 0)
    #define kb_publish(slot, value) _InterlockedExchange((volatile long*)(slot), value)
    #define kb_fetch(slot) ((uint32_t)_InterlockedOr((volatile long*)(slot), 0))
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
    #endif
    """
    void lock "kb_lock"(char* flag) noexcept nogil
    void unlock "kb_unlock"(char* flag) noexcept nogil
    # Whoever fetches a published value also sees all that was written before it.
    void publish "kb_publish"(unsigned int* slot, unsigned int value) noexcept nogil
    unsigned int fetch "kb_fetch"(unsigned int* slot) noexcept nogil
