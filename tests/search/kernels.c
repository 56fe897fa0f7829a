/* Runs every path of search/kernels.h and changes.h that this processor has, on seeded weights and inputs.
 * For each path, width and scale of the weights it prints a digest of all the bits that the path wrote.
 * Of the C library it calls only `putchar`, so that it also runs on a PC with no system (boot.S). */
#include "changes.h"

int putchar(int);

enum { INPUTS = 700, WORDS = (INPUTS + 63) / 64, ROOM = 16, POSITIONS = 200, MOST_CHANGES = 80 };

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

static void list_changes(const uint64_t *before, const uint64_t *after, uint16_t *added, uint16_t *removed,
                         int *counts) {
    counts[0] = counts[1] = 0;
    for (int i = 0; i < INPUTS; i++) {
        int was = before[i / 64] >> i % 64 & 1, is = after[i / 64] >> i % 64 & 1;
        if (is > was) added[counts[0]++] = (uint16_t)i;
        if (is < was) removed[counts[1]++] = (uint16_t)i;
    }
}

static uint64_t run(int bits, int width, int largest) {
    const kb_layers net = {INPUTS, width, first, second, second_bias, third};
    int16_t sums[KB_MAX_WIDTH] = {0};
    uint64_t digest = 0, before[ROOM] = {0}, after[ROOM] = {0};
    after[WORDS] = 1; /* lies beyond the inputs, so it is no change */
    seed = 1;
    for (int i = 0; i < (INPUTS + 1) * width; i++) first[i] = (int16_t)within(largest);
    for (int i = 0; i < width * KB_MIDDLE; i++) second[i] = (int16_t)within(largest);
    for (int i = 0; i < KB_MIDDLE; i++) second_bias[i] = (float)within(1000) / 997;
    for (int i = 0; i < (KB_MIDDLE + 1) * KB_OUTPUTS; i++) third[i] = (float)within(1000) / 997;
    for (int position = 0; position < POSITIONS; position++) {
        uint16_t added[MOST_CHANGES + KB_SLACK], removed[MOST_CHANGES + KB_SLACK];
        int counts[2];
        float out[KB_OUTPUTS];
        for (int word = 0; word < WORDS; word++) before[word] = after[word];
        for (int left = below(MOST_CHANGES + 1); left; left--) {
            int input = below(INPUTS);
            after[input / 64] ^= (uint64_t)1 << input % 64;
        }
        if (bits == 512) kb_list_changes_512(before, after, WORDS, added, removed, counts);
        else list_changes(before, after, added, removed, counts);
        kb_path(bits)(&net, &(kb_change){added, removed, counts[0], counts[1]}, sums, out);
        digest = digest_of(digest_of(digest, sums, (size_t)width * sizeof *sums), out, sizeof out);
    }
    return digest;
}

static void print_hex(uint64_t number, char end) {
    for (int shift = 60; shift >= 0; shift -= 4) putchar("0123456789abcdef"[number >> shift & 15]);
    putchar(end);
}

int main(void) {
    const int scales[] = {100, 31 * KB_ONE}; /* with the second, the sums wrap */
    for (int bits = 0; bits <= 512; bits += 128)
        for (int width = KB_BLOCK; kb_path(bits) && width <= KB_MAX_WIDTH; width += KB_BLOCK)
            for (int i = 0; i < 2; i++) {
                print_hex(bits, ' ');
                print_hex(width, ' ');
                print_hex(scales[i], ' ');
                print_hex(run(bits, width, scales[i]), '\n');
            }
    return 0;
}
