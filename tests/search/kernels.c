/* Runs every path of search/kernels.h that this processor has, on seeded weights and inputs.
 * For each path, width and scale of the weights it prints a digest of all the bits that the path wrote. */
#include <stdio.h>

#include "kernels.h"

enum { INPUTS = 300, POSITIONS = 200, MOST_CHANGES = 40 };

static int16_t first[(INPUTS + 1) * KB_MAX_WIDTH], second[KB_MAX_WIDTH * KB_MIDDLE];
static float second_bias[KB_MIDDLE], third[(KB_MIDDLE + 1) * KB_OUTPUTS];
static uint64_t seed;

static int below(int limit) {
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return (int)((seed >> 33) % (uint64_t)limit);
}

static int within(int largest) { return below(2 * largest + 1) - largest; }

static uint64_t digest_of(uint64_t digest, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) digest = (digest ^ ((const uint8_t *)data)[i]) * 1099511628211u;
    return digest;
}

static uint64_t run(kb_forward forward, int width, int largest) {
    const kb_layers net = {INPUTS, width, first, second, second_bias, third};
    int16_t sums[KB_MAX_WIDTH] = {0};
    uint64_t digest = 0;
    seed = 1;
    for (int i = 0; i < (INPUTS + 1) * width; i++) first[i] = (int16_t)within(largest);
    for (int i = 0; i < width * KB_MIDDLE; i++) second[i] = (int16_t)within(largest);
    for (int i = 0; i < KB_MIDDLE; i++) second_bias[i] = (float)within(1000) / 997;
    for (int i = 0; i < (KB_MIDDLE + 1) * KB_OUTPUTS; i++) third[i] = (float)within(1000) / 997;
    for (int position = 0; position < POSITIONS; position++) {
        uint16_t changed[2 * MOST_CHANGES];
        float out[KB_OUTPUTS];
        kb_change change = {changed, changed + MOST_CHANGES, 0, 0};
        change.additions = below(MOST_CHANGES + 1);
        change.removals = below(MOST_CHANGES + 1);
        for (int i = 0; i < 2 * MOST_CHANGES; i++) changed[i] = (uint16_t)below(INPUTS);
        forward(&net, &change, sums, out);
        digest = digest_of(digest_of(digest, sums, (size_t)width * sizeof *sums), out, sizeof out);
    }
    return digest;
}

int main(void) {
    const int scales[] = {100, 31 * KB_ONE}; /* with the second, the sums wrap */
    for (int bits = 0; bits <= 512; bits += 128)
        for (int width = KB_BLOCK; kb_path(bits) && width <= KB_MAX_WIDTH; width += KB_BLOCK)
            for (int i = 0; i < 2; i++) {
                unsigned long long digest = run(kb_path(bits), width, scales[i]);
                printf("%d %d %d %016llx\n", bits, width, scales[i], digest);
            }
    return 0;
}
