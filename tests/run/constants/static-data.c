#include "../check.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct node { struct node *next; char name[4]; short numbers[3]; };
struct flexible { char count; int items[]; };

static struct node ring[2] = {{&ring[1], "one", {1}}, {ring, "four", {[2] = -1}}};
static short *inner = &ring[1].numbers[2], *before = ring[1].numbers + 2 - 1;
static uintptr_t as_integer = (uintptr_t)&ring[1] + 2;
static const char *tail = "string" + 3, *chosen = sizeof(int) > 1 ? "yes" : "no";
static int *literal = (int[]){4, 5} + 1;
static struct node copied = (struct node){.numbers = {7}};
static struct flexible flexible = {2, {8, 9, 0}};
static union { char tag; double real; } overlay = {.real = 0.25};
static int ranges[1000] = {[0 ... 999] = 1, [500] = 2, [600 ... 699] = 0};
static struct { char text[6]; } edited = {.text = "hello", .text[1] = 'a'};
static long double precise = 1.0L / 3;
static size_t (*function)(const char *) = strlen;

static const int base = 40;
static int derived = base + 2, letter = "abc"[1];
static ptrdiff_t apart = &ring[1].numbers[2] - &ring[1].numbers[0];
static int ordered = &ring[0] < &ring[1], exists = &base != 0, offset = (size_t)&((struct node *)0)->numbers[1];

int main(void) {
    CHECK(ring[0].next->next == ring && !memcmp(ring[1].name, "four", 4) && *inner == -1 && before == inner - 1);
    CHECK(as_integer == (uintptr_t)(ring + 1) + 2 && !strcmp(tail, "ing") && *chosen == 'y' && *literal == 5);
    CHECK(copied.numbers[0] == 7 && flexible.items[1] == 9 && flexible.items[2] == 0 && overlay.real == 0.25);
    CHECK(ranges[499] == 1 && ranges[500] == 2 && ranges[650] == 0 && ranges[999] == 1 && !strcmp(edited.text, "hallo"));
    volatile long double three = 3;
    CHECK(precise == 1 / three && function("ab") == 2 && derived == 42 && letter == 'b');
    CHECK(apart == 2 && ordered && exists && offset == offsetof(struct node, numbers[1]));
}
