#include "shared.h"

namespace {
struct Local : zoo::Animal { int extra = 100; int legs() const override; };
int hidden = 2;
}
static int which() { static int calls = 20; struct Inner { virtual int get() { return ++calls; } }; return Inner().get(); }
int Local::legs() const { return extra + hidden + which(); }

namespace zoo {
Animal::~Animal() { alive--; }
int Animal::alive;
std::string greeting = motto + "?";
template long twice(long);

std::unique_ptr<Animal> second_animal() {
    counter()++;
    Animal::alive += below_limit(0);
    Registry<int>::all.push_back(twice(Registry<int>::first()));
    return std::make_unique<Local>();
}

std::map<std::string, std::vector<long>> tally(const std::vector<int> &values, Size size) {
    std::map<std::string, std::vector<long>> result;
    for (int value : values) result["key"].push_back(adder(value)(twice(static_cast<long>(size))));
    return result;
}

const std::type_info &second_type() { return typeid(Local); }
void fail(std::function<std::string()> reason) { throw Failure(reason()); }
}
