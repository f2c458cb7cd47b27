#include <cstdio>
#include <initializer_list>

struct Text {
    const char *chars;
    int width;
    Text(const char *chars) : chars(chars), width(1) {} // replace: 1 => 2 + 3
    int size() const { return width; } // replace: width => width * 2
};
Text operator+(const Text &, const Text &right) { return right; }
void show(int value) { std::printf("int %d\n", value); }
void show(double value) { std::printf("double %g\n", value); }
void show(const Text &text) { std::printf("text %s %d\n", text.chars, text.size()); }
int usual(int value = 4) { return value; } // replace: 4 => 5 !! default argument
const int constant = 6; // replace: 6 => 7 !! constant
static int dynamic = 8; // replace: 8 => usual()

Text moved(Text first, Text second) {
    return first; // replace: first => second !! moved
}

int main() {
    Text a("a"), b("b");
    show(1); // replace: 1 => 2.5 // stdout: int 2
    show(2 * dynamic); // replace: 2 => constant - 1 // stdout: int 20
    show(a); // replace: a => 1 !! type // replace: a => Text("c") !! lvalue // replace: a => b // stdout: text b 10
    show(a + b); // replace: + => b + a // stdout: text a 10
    auto list = {1, 2}; // replace: 2 => usual(9)
    show(list.begin()[1]); // stdout: int 9
}
