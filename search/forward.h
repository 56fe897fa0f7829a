/* The forward pass in vectors of KB_WORDS 32-bit words. kernels.h defines the operations and includes this once for
 * each instruction set. The sums are named one by one so that they stay in registers with every compiler.
 */
#define KB_FOUR(STEP) STEP(0) STEP(1) STEP(2) STEP(3)
#define KB_EIGHT(STEP) KB_FOUR(STEP) STEP(4) STEP(5) STEP(6) STEP(7)
#if KB_WORDS == 16
#define KB_EACH_MIDDLE(STEP) STEP(0) STEP(1)
#define KB_EACH_OUTPUT(STEP) STEP(0)
#elif KB_WORDS == 8
#define KB_EACH_MIDDLE KB_FOUR
#define KB_EACH_OUTPUT(STEP) STEP(0) STEP(1)
#else
#define KB_EACH_MIDDLE KB_EIGHT
#define KB_EACH_OUTPUT KB_FOUR
#endif

/* Eight of the widest vectors hold more than KB_BLOCK units, so the last four may lie beyond the layer. */
#define KB_WITHIN(n) (2 * KB_WORDS * n < KB_BLOCK || block + KB_BLOCK < width)
#define KB_START(n) KB_INTS unit##n = KB_WITHIN(n) ? KB_LOAD(sums + block + 2 * KB_WORDS * n) : KB_SPLAT(0);
#define KB_ADD(n) if (KB_WITHIN(n)) unit##n = KB_ADD16(unit##n, KB_LOAD(row + 2 * KB_WORDS * n));
#define KB_REMOVE(n) if (KB_WITHIN(n)) unit##n = KB_SUB16(unit##n, KB_LOAD(row + 2 * KB_WORDS * n));
#define KB_KEEP(n) \
    if (KB_WITHIN(n)) { \
        KB_STORE(sums + block + 2 * KB_WORDS * n, unit##n); \
        unit##n = KB_MAX16(unit##n, KB_SPLAT(0)); \
        KB_STORE(pairs + block / 2 + KB_WORDS * n, unit##n); \
        found[KB_WORDS * n / 64] |= (uint64_t)KB_POSITIVE(unit##n) << KB_WORDS * n % 64; \
    }
#define KB_ZERO(n) KB_INTS total##n = KB_SPLAT(0);
#define KB_MULTIPLY(n) total##n = KB_DOT(total##n, pair, KB_LOAD(row + 2 * KB_WORDS * n));
#define KB_RECTIFY(n) \
    KB_FSTORE(middle + KB_WORDS * n, KB_FMAX(KB_FADD( \
        KB_FMUL(KB_CONVERT(total##n), KB_FSPLAT(1.0f / KB_ONE / KB_ONE)), \
        KB_FLOAD(net->second_bias + KB_WORDS * n)), KB_FSPLAT(0)));
#define KB_CLEAR(n) KB_FLOATS even##n = KB_FSPLAT(0), odd##n = KB_FSPLAT(0);
#define KB_WEIGH(n) \
    even##n = KB_FADD(even##n, KB_FMUL(KB_FSPLAT(middle[k]), KB_FLOAD(third + KB_WORDS * n))); \
    odd##n = KB_FADD(odd##n, KB_FMUL(KB_FSPLAT(middle[k + 1]), KB_FLOAD(third + KB_OUTPUTS + KB_WORDS * n)));
#define KB_FINISH(n) KB_FSTORE(out + KB_WORDS * n, KB_FADD(KB_FADD(even##n, odd##n), KB_FLOAD(third + KB_WORDS * n)));

KB_TARGET static void KB_NAME(const kb_layers *net, const kb_change *change, int16_t *sums, float *out) {
    int32_t pairs[KB_MAX_WIDTH / 2];               /* of rectified units */
    uint64_t live[KB_MAX_WIDTH / KB_BLOCK] = {0};  /* a bit for each pair that is not zero; most are */
    float middle[KB_MIDDLE];
    const size_t width = net->width;
    for (size_t block = 0; block < width; block += 16 * KB_WORDS) {
        const int16_t *first = net->first + block;
        uint64_t found[2] = {0};
        KB_EIGHT(KB_START)
        for (int i = 0; i < change->additions; i++) {
            const int16_t *row = first + change->added[i] * width;
            KB_EIGHT(KB_ADD)
        }
        for (int i = 0; i < change->removals; i++) {
            const int16_t *row = first + change->removed[i] * width;
            KB_EIGHT(KB_REMOVE)
        }
        KB_EIGHT(KB_KEEP)
        live[block / KB_BLOCK] |= found[0] << block % KB_BLOCK / 2;
        if (KB_WORDS == 16) live[block / KB_BLOCK + 1] = found[1];
    }
    KB_EACH_MIDDLE(KB_ZERO)
    for (size_t word = 0; word < width / KB_BLOCK; word++)
        for (uint64_t left = live[word]; left; left &= left - 1) {
            size_t j = 64 * word + kb_first_bit(left);
            const int16_t *row = net->second + 2 * KB_MIDDLE * j;
            KB_INTS pair = KB_SPLAT(pairs[j]);
            KB_EACH_MIDDLE(KB_MULTIPLY)
        }
    KB_EACH_MIDDLE(KB_RECTIFY)
    const float *third = net->third;
    KB_EACH_OUTPUT(KB_CLEAR)
    for (int k = 0; k < KB_MIDDLE; k += 2, third += 2 * KB_OUTPUTS) {
        KB_EACH_OUTPUT(KB_WEIGH)
    }
    KB_EACH_OUTPUT(KB_FINISH)
}

#undef KB_EACH_MIDDLE
#undef KB_EACH_OUTPUT
#undef KB_NAME
#undef KB_TARGET
#undef KB_WORDS
#undef KB_INTS
#undef KB_FLOATS
#undef KB_LOAD
#undef KB_STORE
#undef KB_SPLAT
#undef KB_ADD16
#undef KB_SUB16
#undef KB_MAX16
#undef KB_DOT
#undef KB_POSITIVE
#undef KB_CONVERT
#undef KB_FLOAD
#undef KB_FSTORE
#undef KB_FSPLAT
#undef KB_FADD
#undef KB_FMUL
#undef KB_FMAX
