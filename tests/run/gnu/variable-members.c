// feature: members of variable length
#include "../check.h"

#include <stdarg.h>
#include <stddef.h>

#define MEMBERS(count) { char tag; char name[count]; double weight; short marks[count][2]; unsigned low : 3, high : 9; }

static void is_laid_out_as_fixed(int count) {
    struct varying MEMBERS(count);
    struct fixed MEMBERS(11);
    count = 1;
    CHECK(sizeof(struct varying) == sizeof(struct fixed));
    CHECK(offsetof(struct varying, marks[2][1]) == offsetof(struct fixed, marks[2][1]));
    struct varying pair[2], *second = pair + 1;
    CHECK((char *)second - (char *)pair == sizeof(struct fixed) && second - pair == 1);
    pair[0].weight = 1.5, pair[0].low = 5, pair[0].high = 300, pair[0].marks[10][1] = -4;
    *second = pair[0];
    pair[0].low++;
    CHECK(second->weight == 1.5 && second->low == 5 && second->high == 300 && second->marks[10][1] == -4);
    CHECK(pair[0].low == 6 && pair[0].high == 300);
    union either { int whole; char bytes[count + 4]; };
    CHECK(sizeof(union either) == 8);
    struct __attribute__((packed)) tight { char text[count]; int number; } tight;
    tight.number = 77;
    CHECK(sizeof tight == 5 && tight.number == 77);
}

static int last_of(int count, ...) {
    struct text { char letters[count]; } text;
    va_list list;
    va_start(list, count);
    text = va_arg(list, struct text);
    int after = va_arg(list, int);
    va_end(list);
    return text.letters[count - 1] + after;
}

static void is_passed_by_value(int count) {
    struct text { char letters[count]; } text, copy;
    struct text shifted(struct text own) { own.letters[count - 1]++; return own; }
    text.letters[count - 1] = 'a';
    copy = shifted(shifted(text));
    CHECK(copy.letters[count - 1] == 'c' && text.letters[count - 1] == 'a');
    CHECK(last_of(count, copy, 1) == 'd');
    copy = ({ struct text inner; inner = text; inner; });
    CHECK(copy.letters[count - 1] == 'a');
    // The copies leave the stack again.
    for (int round = 0; round < 20000; round++) copy = shifted(text);
}

static int bound_comes_later(int count; int rows[][count], int count) { return sizeof *rows + rows[1][0]; }

int main(void) {
    is_laid_out_as_fixed(11);
    is_passed_by_value(1000);
    int rows[2][3] = {{0}, {100}};
    CHECK(bound_comes_later(rows, 3) == 112);
}
