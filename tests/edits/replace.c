#include <stdio.h>

struct flags { unsigned small : 3; };
static int limit = 10; // replace: 10 => limit !! constant // replace: 10 => 4 * 5
static const char *greeting = "hello"; // replace: "hello" => "good day"
static char name[] = "abc"; // replace: "abc" => "abd" !! string
static int other(void) { return 2; }
enum { SIZE = 4 }; // replace: 4 => 5 !! part of a type

int main(void) {
    int a = 1, b = 2, list[3] = {7, 8, [2] = 9}; // replace: 8 => a + b // replace: { => 0 !! only code
    register int kept = 0;
    struct flags flags = {1};
    int *pointer = 0; // replace: 0 => &b
    printf("%d\n", 3 * a); // replace: a) => a + b // stdout: 9
    printf("%d\n", 7 / b); // replace: b) => 3.9 // stdout: 2
    printf("%d\n", flags.small - 2 < 0); // replace: small => 1u // stdout: 1
    printf("%d\n", 1u - 2 < 0); // replace: 1u => flags.small // stdout: 0
    a = 5; // replace: a => 1 !! lvalue // replace: a => name[0] !! type // replace: a => kept !! register
    a = 6; // replace: a => list[0]
    b += *pointer; // replace: pointer => name !! type // replace: pointer => &list[1]
    b += __builtin_object_size(list, 0) > 0; // replace: 0) => b !! builtin
    printf("%d %d %d %d %d\n", a, b, list[0], list[1], limit); // stdout: 5 6 6 3 20
    printf("%s %d\n", greeting, other() + kept); // replace: + => (a, *pointer) // stdout: good day 6
}
