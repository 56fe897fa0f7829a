/* The value net's forward pass: sparse inputs -> width -> 32 -> 16, with ReLU between.
 *
 * The first two layers are 16-bit fixed point. Sums wrap, and the floats of the last layer are added in one
 * order, so every path gives the same answer for any weights. forward.h has the pass, which is compiled once
 * for each set of vector instructions that is defined here.
 */
#ifndef KIBITZ_KERNELS_H
#define KIBITZ_KERNELS_H

#include <stdint.h>
#include <string.h>

enum { KB_BLOCK = 128, KB_MAX_WIDTH = 512, KB_MIDDLE = 32, KB_OUTPUTS = 16, KB_ONE = 1024 };

typedef struct {
    int inputs;
    int width;          /* a multiple of KB_BLOCK */
    int16_t *first;     /* [inputs + 1][width]; the last row is the bias */
    int16_t *second;    /* [width / 2][KB_MIDDLE][2]: two neighbouring inputs lie together */
    float *second_bias; /* [KB_MIDDLE] */
    float *third;       /* [KB_MIDDLE + 1][KB_OUTPUTS]; the last row is the bias */
} kb_layers;

/* The inputs that have been turned on and off since the last position. */
typedef struct {
    const uint16_t *added, *removed;
    int additions, removals;
} kb_change;

/* Brings the first layer's sums up to date, and writes the outputs. */
typedef void (*kb_forward)(const kb_layers *net, const kb_change *change, int16_t *sums, float *out);

static void kb_forward_portable(const kb_layers *net, const kb_change *change, int16_t *sums, float *out) {
    uint32_t totals[KB_MIDDLE] = {0};
    float parts[2][KB_OUTPUTS] = {{0}};
    for (int i = 0; i < change->additions + change->removals; i++) {
        int sign = i < change->additions ? 1 : -1;
        size_t input = sign > 0 ? change->added[i] : change->removed[i - change->additions];
        for (int j = 0; j < net->width; j++) sums[j] = (int16_t)(sums[j] + sign * net->first[input * net->width + j]);
    }
    for (int j = 0; j < net->width; j += 2) {
        const int16_t *row = net->second + j * KB_MIDDLE;
        int a = sums[j] > 0 ? sums[j] : 0, b = sums[j + 1] > 0 ? sums[j + 1] : 0;
        if (a | b)
            for (int k = 0; k < KB_MIDDLE; k++) totals[k] += (uint32_t)(a * row[2 * k] + b * row[2 * k + 1]);
    }
    for (int k = 0; k < KB_MIDDLE; k++) {
        float middle = (float)(int32_t)totals[k] * (1.0f / KB_ONE / KB_ONE) + net->second_bias[k];
        middle = middle > 0 ? middle : 0;
        for (int j = 0; j < KB_OUTPUTS; j++) parts[k & 1][j] += middle * net->third[k * KB_OUTPUTS + j];
    }
    for (int j = 0; j < KB_OUTPUTS; j++) out[j] = parts[0][j] + parts[1][j] + net->third[KB_MIDDLE * KB_OUTPUTS + j];
}

#ifdef _MSC_VER
#include <intrin.h>
static __inline int kb_first_bit(uint64_t bits) { unsigned long i; _BitScanForward64(&i, bits); return i; }
#else
#define kb_first_bit __builtin_ctzll
#endif

#if defined(__x86_64__) || defined(_M_X64)
#include <immintrin.h>

#define KB_NAME kb_forward_128
#define KB_TARGET
#define KB_WORDS 4
#define KB_INTS __m128i
#define KB_FLOATS __m128
#define KB_LOAD(at) _mm_loadu_si128((const __m128i *)(at))
#define KB_STORE(at, v) _mm_storeu_si128((__m128i *)(at), v)
#define KB_SPLAT _mm_set1_epi32
#define KB_ADD16 _mm_add_epi16
#define KB_SUB16 _mm_sub_epi16
#define KB_MAX16 _mm_max_epi16
#define KB_DOT(sum, a, b) _mm_add_epi32(sum, _mm_madd_epi16(a, b))
#define KB_POSITIVE(v) _mm_movemask_ps(_mm_castsi128_ps(_mm_cmpgt_epi32(v, KB_SPLAT(0))))
#define KB_CONVERT _mm_cvtepi32_ps
#define KB_FLOAD _mm_loadu_ps
#define KB_FSTORE _mm_storeu_ps
#define KB_FSPLAT _mm_set1_ps
#define KB_FADD _mm_add_ps
#define KB_FMUL _mm_mul_ps
#define KB_FMAX _mm_max_ps
#include "forward.h"

#ifdef _MSC_VER
#define KB_TARGET
static int kb_has_avx2(void) {
    int info[4];
    __cpuid(info, 1);
    if (!(info[2] & 1 << 27) || (_xgetbv(0) & 6) != 6) return 0; /* the system must save the registers */
    __cpuidex(info, 7, 0);
    return info[1] >> 5 & 1;
}
#else
#define KB_TARGET __attribute__((target("avx2")))
static int kb_has_avx2(void) { return __builtin_cpu_supports("avx2"); }
#define KB_HAS_AVX512
#endif

#define KB_NAME kb_forward_256
#define KB_WORDS 8
#define KB_INTS __m256i
#define KB_FLOATS __m256
#define KB_LOAD(at) _mm256_loadu_si256((const __m256i *)(at))
#define KB_STORE(at, v) _mm256_storeu_si256((__m256i *)(at), v)
#define KB_SPLAT _mm256_set1_epi32
#define KB_ADD16 _mm256_add_epi16
#define KB_SUB16 _mm256_sub_epi16
#define KB_MAX16 _mm256_max_epi16
#define KB_DOT(sum, a, b) _mm256_add_epi32(sum, _mm256_madd_epi16(a, b))
#define KB_POSITIVE(v) _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(v, KB_SPLAT(0))))
#define KB_CONVERT _mm256_cvtepi32_ps
#define KB_FLOAD _mm256_loadu_ps
#define KB_FSTORE _mm256_storeu_ps
#define KB_FSPLAT _mm256_set1_ps
#define KB_FADD _mm256_add_ps
#define KB_FMUL _mm256_mul_ps
#define KB_FMAX _mm256_max_ps
#include "forward.h"
#define KB_WIDE (kb_has_avx2() ? kb_forward_256 : NULL)

#ifdef KB_HAS_AVX512
/* VBMI2 lists the changes, and it rules out the early processors that slow down for such vectors. */
#define KB_AVX512 __attribute__((target("avx512f,avx512bw,avx512vbmi2,bmi,bmi2")))
#define KB_NAME kb_forward_512
#define KB_TARGET KB_AVX512
#define KB_WORDS 16
#define KB_INTS __m512i
#define KB_FLOATS __m512
#define KB_LOAD _mm512_loadu_si512
#define KB_STORE _mm512_storeu_si512
#define KB_SPLAT _mm512_set1_epi32
#define KB_ADD16 _mm512_add_epi16
#define KB_SUB16 _mm512_sub_epi16
#define KB_MAX16 _mm512_max_epi16
/* Not VNNI's vpdpwssd: each step would wait for the last one's multiplication (docs/performance.md). */
#define KB_DOT(sum, a, b) _mm512_add_epi32(sum, _mm512_madd_epi16(a, b))
#define KB_POSITIVE(v) _mm512_test_epi32_mask(v, v)
#define KB_CONVERT _mm512_cvtepi32_ps
#define KB_FLOAD _mm512_loadu_ps
#define KB_FSTORE _mm512_storeu_ps
#define KB_FSPLAT _mm512_set1_ps
#define KB_FADD _mm512_add_ps
#define KB_FMUL _mm512_mul_ps
#define KB_FMAX _mm512_max_ps
#include "forward.h"
#define KB_WIDEST (__builtin_cpu_supports("avx512vbmi2") ? kb_forward_512 : NULL)
#endif

#elif defined(__aarch64__)
#include <arm_neon.h>

static inline int32x4_t kb_dot(int32x4_t sum, int16x8_t a, int16x8_t b) {
    return vaddq_s32(sum, vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b)));
}

static inline uint32_t kb_positive(int32x4_t v) {
    const uint32x4_t bits = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcgtzq_s32(v), bits));
}

#define KB_SHORTS vreinterpretq_s16_s32
#define KB_NAME kb_forward_128
#define KB_TARGET
#define KB_WORDS 4
#define KB_INTS int32x4_t
#define KB_FLOATS float32x4_t
#define KB_LOAD(at) vld1q_s32((const int32_t *)(at))
#define KB_STORE(at, v) vst1q_s32((int32_t *)(at), v)
#define KB_SPLAT vdupq_n_s32
#define KB_ADD16(a, b) vreinterpretq_s32_u16(vaddq_u16(vreinterpretq_u16_s32(a), vreinterpretq_u16_s32(b)))
#define KB_SUB16(a, b) vreinterpretq_s32_u16(vsubq_u16(vreinterpretq_u16_s32(a), vreinterpretq_u16_s32(b)))
#define KB_MAX16(a, b) vreinterpretq_s32_s16(vmaxq_s16(KB_SHORTS(a), KB_SHORTS(b)))
#define KB_DOT(sum, a, b) kb_dot(sum, KB_SHORTS(a), KB_SHORTS(b))
#define KB_POSITIVE kb_positive
#define KB_CONVERT vcvtq_f32_s32
#define KB_FLOAD vld1q_f32
#define KB_FSTORE vst1q_f32
#define KB_FSPLAT vdupq_n_f32
#define KB_FADD vaddq_f32
#define KB_FMUL vmulq_f32
#define KB_FMAX vmaxq_f32
#include "forward.h"

#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>

#define KB_NAME kb_forward_128
#define KB_TARGET
#define KB_WORDS 4
#define KB_INTS v128_t
#define KB_FLOATS v128_t
#define KB_LOAD wasm_v128_load
#define KB_STORE wasm_v128_store
#define KB_SPLAT wasm_i32x4_splat
#define KB_ADD16 wasm_i16x8_add
#define KB_SUB16 wasm_i16x8_sub
#define KB_MAX16 wasm_i16x8_max
#define KB_DOT(sum, a, b) wasm_i32x4_add(sum, wasm_i32x4_dot_i16x8(a, b))
#define KB_POSITIVE(v) wasm_i32x4_bitmask(wasm_i32x4_gt(v, KB_SPLAT(0)))
#define KB_CONVERT wasm_f32x4_convert_i32x4
#define KB_FLOAD wasm_v128_load
#define KB_FSTORE wasm_v128_store
#define KB_FSPLAT wasm_f32x4_splat
#define KB_FADD wasm_f32x4_add
#define KB_FMUL wasm_f32x4_mul
#define KB_FMAX wasm_f32x4_pmax
#include "forward.h"

#else
#define kb_forward_128 NULL
#endif

#ifndef KB_WIDE
#define KB_WIDE NULL
#endif
#ifndef KB_WIDEST
#define KB_WIDEST NULL
#endif

/* The pass for vectors of so many bits, or with 0 for none. NULL if this processor has no such path. */
static kb_forward kb_path(int bits) {
    if (bits == 512) return KB_WIDEST;
    if (bits == 256) return KB_WIDE;
    if (bits == 128) return kb_forward_128;
    return bits == 0 ? kb_forward_portable : NULL;
}

#endif
