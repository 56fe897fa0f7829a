/* Lists the inputs that differ between two positions with AVX-512, which needs no branch for each input.
 * `list_changes` of cext/inputs.pxd gives the same lists on any processor. */
#include "kernels.h"

enum { KB_SLACK = 32 }; /* entries after the end of a list that may be overwritten */

#ifdef KB_AVX512
KB_AVX512 static inline int kb_list_bits(uint32_t bits, __m512i numbers, uint16_t *out) {
    _mm512_storeu_si512(out, _mm512_maskz_compress_epi16(bits, numbers));
    return __builtin_popcount(bits);
}

/* Reads whole vectors, so both sets must have room for a multiple of eight words. */
KB_AVX512 static void kb_list_changes_512(const uint64_t *before, const uint64_t *after, int words, uint16_t *added,
                                          uint16_t *removed, int *counts) {
    static const uint16_t first[32] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                                       16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    const __m512i numbers = _mm512_loadu_si512(first);
    uint16_t differing[256 + KB_SLACK]; /* halves of words */
    int count = 0, additions = 0, removals = 0;
    for (int word = 0; word < words; word += 8) {
        __mmask16 within = (__mmask16)_bzhi_u32(0xffff, 2 * (words - word));
        __mmask16 differs = _mm512_mask_cmpneq_epi32_mask(within, _mm512_loadu_si512(before + word),
                                                          _mm512_loadu_si512(after + word));
        count += kb_list_bits(differs, _mm512_add_epi16(numbers, _mm512_set1_epi16(2 * word)), differing + count);
    }
    for (int i = 0; i < count; i++) {
        uint32_t was = ((const uint32_t *)before)[differing[i]], is = ((const uint32_t *)after)[differing[i]];
        __m512i inputs = _mm512_add_epi16(numbers, _mm512_set1_epi16(32 * differing[i]));
        additions += kb_list_bits(is & ~was, inputs, added + additions);
        removals += kb_list_bits(was & ~is, inputs, removed + removals);
    }
    counts[0] = additions;
    counts[1] = removals;
}
#else
#define kb_list_changes_512(...) ((void)0) /* there is no such path */
#endif
