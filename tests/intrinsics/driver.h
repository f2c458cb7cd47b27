// Runs each case on seeded operands, and prints a hash of its results and of the memory that it can reach.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <x86intrin.h>

enum { OPERANDS = 32, ROUNDS = 150 };
typedef union __attribute__((aligned(32), may_alias)) {
  unsigned char bytes[32];
  int32_t words[8];
  int64_t quads[4];
  float floats[8];
  double doubles[4];
} Block;

static Block integers[OPERANDS], floats[OPERANDS], doubles[OPERANDS], word_indexes, quad_indexes, memory[8], result;
static uint64_t state;

static uint64_t next(void) {
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (state ^ state >> 29) * 0x9e3779b97f4a7c15u >> 8;
}

static void fill_integers(Block *block) {
  unsigned width = 1u << next() % 4, style = next() % 4;
  for (unsigned at = 0; at < 32; at += width) {
    uint64_t top = (uint64_t)1 << (8 * width - 1), edges[] = {0, 1, top, top - 1, ~(uint64_t)0};
    uint64_t lane = style == 0 ? next() % 70 : style == 1 ? edges[next() % 5] : next() << 32 ^ next();
    memcpy(block->bytes + at, &lane, width);
  }
}

static double real(int with_nan) {
  static const double edges[] = {0.0, -0.0, 0.5, -1.5, 2.5, 1, 3e9, -1e19, 1e-40, INFINITY, -INFINITY, NAN};
  return next() % 4 ? ((double)(next() % 2000001) - 1000000) / 1237 : edges[next() % (11 + with_nan)];
}

static void fill(int count, int with_nan) {
  for (int operand = 0; operand < count; operand++) {
    fill_integers(&integers[operand]);
    for (int lane = 0; lane < 8; lane++) floats[operand].floats[lane] = (float)real(with_nan);
    for (int lane = 0; lane < 4; lane++) doubles[operand].doubles[lane] = real(with_nan);
  }
  if (next() % 8 == 0) integers[1] = integers[0], floats[1] = floats[0], doubles[1] = doubles[0];
  for (int lane = 0; lane < 8; lane++) word_indexes.words[lane] = (int)(next() % 16) - 4;
  for (int lane = 0; lane < 4; lane++) quad_indexes.quads[lane] = (int)(next() % 16) - 4;
  fill_integers(&memory[next() % 8]);
  memset(&result, 0, sizeof result);
}

static uint64_t mixed(uint64_t hash, const Block *block) {
  for (int lane = 0; lane < 4; lane++) hash = (hash ^ hash >> 31 ^ block->quads[lane]) * 0x100000001b3u;
  return hash;
}

// Which NaN an operation gives depends on the order that the compiler puts its operands in.
static void compare(const char *name, void (*call)(void), int operands, char lanes) {
  uint64_t hash = 0;
  state = SEED;
  memset(memory, 0, sizeof memory);
  for (int round = 0; round < ROUNDS; round++) {
    // GCC 12 takes a NaN to be equal to, and less than, anything in these.
    fill(operands, !strstr(name, "comi"));
    call();
    for (int lane = 0; lane < 8; lane++)
      if (lanes == 'f' && isnan(result.floats[lane])) result.words[lane] = -1;
    for (int lane = 0; lane < 4; lane++)
      if (lanes == 'd' && isnan(result.doubles[lane])) result.quads[lane] = -1;
    hash = mixed(hash, &result);
    for (int block = 0; block < 8; block++) hash = mixed(hash, &memory[block]);
  }
  printf("%s %016llx\n", name, (unsigned long long)hash);
}

#define KEEP(call) \
  __auto_type value = call; \
  memcpy(&result, &value, sizeof value)

// GCC has this one only for 32 bits.
#if defined __x86_64__ && !defined __PORTICO_INTRINSIC
#define _mulx_u32(a, b, high) (*(uint32_t *)(high) = (uint64_t)(a) * (b) >> 32, (a) * (b))
#endif
