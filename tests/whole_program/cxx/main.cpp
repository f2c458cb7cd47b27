#include "shared.h"

using namespace zoo;

// The other file has these names too, for things of its own.
namespace {
struct Local : Animal { int legs() const override { return 2; } };
int hidden = 1;
}
static int which() { static int calls = 10; struct Inner { virtual int get() { return ++calls; } }; return Inner().get(); }
static std::string early = motto + "!";
enum class zoo::Size : short { Small = 1, Large = 50 };

int main() {
    counter()++;
    Registry<int>::all.push_back(twice(4));
    auto other = second_animal();
    const int alive = Animal::alive;
    std::printf("%s %s %d\n", Local().describe().c_str(), other->describe().c_str(), alive);
    std::printf("%d %d %d\n", typeid(Local) == second_type(), dynamic_cast<Local *>(other.get()) != nullptr, hidden + which());
    std::printf("%d %zu %ld %d\n", counter(), Registry<int>::all.size(), twice(21L), adder(1)(below_limit(2)));
    std::printf("%ld %s %s\n", tally({1, 2}, Size::Large)["key"].back(), greeting.c_str(), early.c_str());
    try {
        fail([] { return twice(std::string("no")); });
    } catch (const Failure &failure) {
        std::printf("%s\n", failure.what());
    }
}
// stdout: counter
// stdout: animal2 animal123 1
// stdout: 0 0 12
// stdout: 10 2 42 2
// stdout: 102 inline? inline!
// stdout: nono
