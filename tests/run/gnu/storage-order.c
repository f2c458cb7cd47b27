// feature: `scalar_storage_order`
#include "../check.h"

#include <string.h>

struct __attribute__((scalar_storage_order("big-endian"))) header {
    unsigned version : 4, length : 12;
    short ports[2];
    signed char hops;
    int offset : 13;
    float ratio;
};

#pragma scalar_storage_order little-endian
struct little { int value; };
#pragma scalar_storage_order default

static const unsigned char bytes[] = {0x41, 0x23, 1, 2, 0xff, 0xfe, 9, 0, 0xff, 0xe8, 0, 0, 0x3f, 0x80, 0, 0};
static struct header kept = {4, 0x123, {0x102, -2}, 9, -3, 1.0f};

int main(void) {
    CHECK(sizeof kept == sizeof bytes && memcmp(&kept, bytes, sizeof bytes) == 0);
    struct header read;
    memcpy(&read, bytes, sizeof read);
    CHECK(read.version == 4 && read.length == 0x123 && read.ports[1] == -2 && read.offset == -3 && read.ratio == 1);
    volatile int index = 0;
    CHECK(read.ports[index++]++ == 0x102 && index == 1 && (read.length += 0xf00) == 0x023 && read.version == 4);
    CHECK(((unsigned char *)&read)[3] == 3);
    struct header built = {index, 2, {index, 7}, .ratio = index};
    CHECK(((unsigned char *)&built)[0] == 0x10 && ((unsigned char *)&built)[5] == 7 && built.ratio == 1);
    struct little little = {0x01020304};
    CHECK(*(unsigned char *)&little == 4);
}
