/* The loop of the first layer's learning step, which takes nearly all of its time. Compilers turn it into
 * vector code, and on x86-64 again for AVX2 and AVX-512. */
#include <stddef.h>
#include <stdint.h>

#if defined(__x86_64__) && defined(__GLIBC__)
#define KB_CLONES __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define KB_CLONES
#endif

/* Adds some rows of a matrix, times `sign`. Four at a time, so that the sums are loaded less often. */
KB_CLONES static void kb_add_rows(const float *matrix, size_t width, const uint16_t *rows, int count, float sign,
                                  float *__restrict sums) {
    int i = 0;
    for (; i + 4 <= count; i += 4) {
        const float *a = matrix + rows[i] * width, *b = matrix + rows[i + 1] * width;
        const float *c = matrix + rows[i + 2] * width, *d = matrix + rows[i + 3] * width;
        for (size_t j = 0; j < width; j++) sums[j] += sign * ((a[j] + b[j]) + (c[j] + d[j]));
    }
    for (; i < count; i++) {
        const float *row = matrix + rows[i] * width;
        for (size_t j = 0; j < width; j++) sums[j] += sign * row[j];
    }
}
