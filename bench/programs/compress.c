/* Compresses made-up text at several levels, and expands it again. */
#include <stdio.h>
#include <string.h>
#include <zstd.h>

enum { SIZE = 8 << 20 };
static char text[SIZE + 16], packed[ZSTD_COMPRESSBOUND(SIZE)], unpacked[SIZE];

int main(void) {
    unsigned seed = 1;
    for (int at = 0; at < SIZE;) {
        seed = seed * 1664525 + 1013904223;
        at += sprintf(text + at, "%x ", (seed >> 20 >> seed % 11) * 40503);
    }
    for (int level = 1; level <= 9; level += 2) {
        size_t size = ZSTD_compress(packed, sizeof packed, text, SIZE, level);
        for (int round = 0; round < 5; round++) ZSTD_decompress(unpacked, SIZE, packed, size);
        printf("%zu %d\n", size, memcmp(text, unpacked, SIZE));
    }
    return 0;
}
