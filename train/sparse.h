/* The loops of the first layer's learning step, which take nearly all of its time. Compilers turn them into
 * vector code, and on x86-64 once more for AVX2. */
#include <math.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__x86_64__) && defined(__GLIBC__)
#define KB_CLONES __attribute__((target_clones("avx2", "default")))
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

/* Both averages are unscaled. The tiny terms keep them from decaying into subnormal numbers, which are slow. */
KB_CLONES static void kb_adam(float *__restrict weights, float *__restrict means, float *__restrict squares,
                              const float *__restrict slopes, size_t count, float momentum, float smoothing,
                              float rate) {
    for (size_t i = 0; i < count; i++) {
        means[i] = momentum * means[i] + slopes[i] + 1e-20f;
        squares[i] = smoothing * squares[i] + slopes[i] * slopes[i] + 1e-18f;
        weights[i] -= rate * means[i] / (sqrtf(squares[i]) + 1e-4f);
    }
}
