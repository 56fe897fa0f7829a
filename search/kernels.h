/* The value net's forward pass: sparse inputs -> width -> 32 -> 16, with ReLU between.
 *
 * The first two layers are 16-bit fixed point. Sums wrap in both paths, and the floats of the last layer
 * are added in one order, so the AVX2 path and the portable one give the same answer for any weights.
 */
#ifndef KIBITZ_KERNELS_H
#define KIBITZ_KERNELS_H

#include <stdint.h>
#include <string.h>

enum { KB_BLOCK = 128, KB_MAX_WIDTH = 512, KB_MIDDLE = 32, KB_OUTPUTS = 16, KB_ONE = 1024 };

typedef struct {
    int inputs;
    int width;                /* a multiple of KB_BLOCK */
    const int16_t *first;     /* [inputs + 1][width]; the last row is the bias */
    const int16_t *second;    /* [width / 2][KB_MIDDLE][2]: two neighbouring inputs lie together */
    const float *second_bias; /* [KB_MIDDLE] */
    const float *third;       /* [KB_MIDDLE + 1][KB_OUTPUTS]; the last row is the bias */
} kb_layers;

typedef void (*kb_forward)(const kb_layers *net, const uint16_t *active, int count, float *out);

static void kb_forward_portable(const kb_layers *net, const uint16_t *active, int count, float *out) {
    uint32_t sums[KB_MIDDLE] = {0};
    float parts[2][KB_OUTPUTS] = {{0}};
    for (int block = 0; block < net->width; block += 64) {
        const int16_t *first = net->first + block;
        int16_t hidden[64];
        memcpy(hidden, first + (size_t)net->inputs * net->width, sizeof hidden);
        for (int i = 0; i < count; i++) {
            const int16_t *row = first + (size_t)active[i] * net->width;
            for (int j = 0; j < 64; j++) hidden[j] = (int16_t)(hidden[j] + row[j]);
        }
        for (int j = 0; j < 64; j += 2) {
            const int16_t *row = net->second + (block + j) * KB_MIDDLE;
            int16_t a = hidden[j] > 0 ? hidden[j] : 0, b = hidden[j + 1] > 0 ? hidden[j + 1] : 0;
            if (a | b)
                for (int k = 0; k < KB_MIDDLE; k++) sums[k] += (uint32_t)(a * row[2 * k] + b * row[2 * k + 1]);
        }
    }
    for (int k = 0; k < KB_MIDDLE; k++) {
        float middle = (float)(int32_t)sums[k] * (1.0f / KB_ONE / KB_ONE) + net->second_bias[k];
        middle = middle > 0 ? middle : 0;
        for (int j = 0; j < KB_OUTPUTS; j++) parts[k & 1][j] += middle * net->third[k * KB_OUTPUTS + j];
    }
    for (int j = 0; j < KB_OUTPUTS; j++) out[j] = parts[0][j] + parts[1][j] + net->third[KB_MIDDLE * KB_OUTPUTS + j];
}

#if defined(__x86_64__) || defined(_M_X64)
#include <immintrin.h>
#ifdef _MSC_VER
#include <intrin.h>
#define KB_AVX2
static int kb_has_avx2(void) {
    int info[4];
    __cpuid(info, 1);
    if (!(info[2] & 1 << 27) || (_xgetbv(0) & 6) != 6) return 0; /* the system must save the registers */
    __cpuidex(info, 7, 0);
    return info[1] >> 5 & 1;
}
#else
#define KB_AVX2 __attribute__((target("avx2")))
static int kb_has_avx2(void) { return __builtin_cpu_supports("avx2"); }
#endif

#define KB_LOAD(address, index) _mm256_loadu_si256((const __m256i *)(address) + (index))
#define KB_FOUR(STEP) STEP(0) STEP(1) STEP(2) STEP(3)
#define KB_EIGHT(STEP) KB_FOUR(STEP) STEP(4) STEP(5) STEP(6) STEP(7)

/* The sums are named one by one so that they stay in registers with every compiler. */
KB_AVX2 static void kb_forward_avx2(const kb_layers *net, const uint16_t *active, int count, float *out) {
    int32_t pairs[KB_MAX_WIDTH / 2];
    float middle[KB_MIDDLE];
    for (int block = 0; block < net->width; block += KB_BLOCK) {
        const int16_t *first = net->first + block, *row = first + (size_t)net->inputs * net->width;
#define KB_START(n) __m256i hidden##n = KB_LOAD(row, n);
#define KB_ADD(n) hidden##n = _mm256_add_epi16(hidden##n, KB_LOAD(row, n));
#define KB_STORE(n) \
    _mm256_storeu_si256((__m256i *)(pairs + block / 2) + n, _mm256_max_epi16(hidden##n, _mm256_setzero_si256()));
        KB_EIGHT(KB_START)
        for (int i = 0; i < count; i++) {
            row = first + (size_t)active[i] * net->width;
            KB_EIGHT(KB_ADD)
        }
        KB_EIGHT(KB_STORE)
    }
#define KB_ZERO(n) __m256i sum##n = _mm256_setzero_si256();
#define KB_MULTIPLY(n) sum##n = _mm256_add_epi32(sum##n, _mm256_madd_epi16(pair, KB_LOAD(net->second, 4 * j + n)));
#define KB_RECTIFY(n) \
    _mm256_storeu_ps(middle + 8 * n, _mm256_max_ps(_mm256_add_ps( \
        _mm256_mul_ps(_mm256_cvtepi32_ps(sum##n), _mm256_set1_ps(1.0f / KB_ONE / KB_ONE)), \
        _mm256_loadu_ps(net->second_bias + 8 * n)), _mm256_setzero_ps()));
    KB_FOUR(KB_ZERO)
    for (int j = 0; j < net->width / 2; j++) {
        __m256i pair = _mm256_set1_epi32(pairs[j]);
        KB_FOUR(KB_MULTIPLY)
    }
    KB_FOUR(KB_RECTIFY)
#define KB_CLEAR(n) __m256 part##n = _mm256_setzero_ps();
#define KB_WEIGH(n) \
    part##n = _mm256_add_ps(part##n, _mm256_mul_ps(_mm256_set1_ps(middle[k + n / 2]), \
                                                   _mm256_loadu_ps(net->third + k * KB_OUTPUTS + 8 * n)));
    KB_FOUR(KB_CLEAR)
    for (int k = 0; k < KB_MIDDLE; k += 2) {
        KB_FOUR(KB_WEIGH)
    }
    const float *bias = net->third + KB_MIDDLE * KB_OUTPUTS;
    _mm256_storeu_ps(out, _mm256_add_ps(_mm256_add_ps(part0, part2), _mm256_loadu_ps(bias)));
    _mm256_storeu_ps(out + 8, _mm256_add_ps(_mm256_add_ps(part1, part3), _mm256_loadu_ps(bias + 8)));
}

static kb_forward kb_fastest(void) { return kb_has_avx2() ? kb_forward_avx2 : kb_forward_portable; }
#else
static kb_forward kb_fastest(void) { return kb_forward_portable; }
#endif

#endif
