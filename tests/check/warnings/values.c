// flags: -Wall -Wextra
enum mode { OFF, ON };
struct flags { unsigned two : 2; int one : 1; };

int signs(int i, unsigned u, unsigned char byte, unsigned long size, enum mode mode, struct flags f) {
    return (i < u) // warning: comparison of integers of different signs: 'int' and 'unsigned int'
        + (size == i) // warning: comparison of integers of different signs
        + (u == -1) // warning: comparison of integers of different signs
        + (i == 0xffffffff) + ((i & 0xff) < u) + (i == 3u) + (byte < u) + (byte + 1 < u) + (u > 2)
        + (mode < u) + (f.two < u) + ((i ? 1 : 2) < u) + ((unsigned)i < u);
}

int constants(int a, struct flags *f) {
    char fits = 0xff, asked = (char)300;
    unsigned char mask = ~0x80;
    char lost = 300; // warning: conversion from 'int' to 'char' changes the value from 300 to 44
    f->two = 4; // warning: changes the value from 4 to 0
    f->one = 1, f->two = -1;
    *f = (struct flags){5}; // warning: changes the value from 5 to 1
    a += 2147483647 + 1; // warning: this overflows 'int'
    a /= 0; // warning: division by zero
    a = 1 / 0; // warning: division by zero
    a = 0 && 1 / 0;
    a = sizeof(1 / 0) + (1 ? 2 : 1 / 0) + (int)(1.0 / 0);
    a <<= 32; // warning: a shift by 32 is too far for 'int'
    a = a >> -1; // warning: the shift count is negative
    if (sizeof a > 4) a >>= 32;
    return a + fits + asked + mask + lost;
}
