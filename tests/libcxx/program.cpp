// The parts of libc++ that lean on Clang: vectors, `_BitInt`, `_Atomic` and the traits.
#include <algorithm>
#include <atomic>
#include <bitset>
#include <cassert>
#include <map>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <variant>
#include <vector>

int main() {
    std::vector<short> numbers(100, 1), others = numbers;
    numbers[77] = 2;
    assert(std::find(numbers.begin(), numbers.end(), short(2)) - numbers.begin() == 77);
    assert(std::mismatch(numbers.begin(), numbers.end(), others.begin()).first - numbers.begin() == 77);
    assert(numbers > others && std::bitset<5>(0xff).count() == 5);

    std::map<std::string, std::variant<int, std::shared_ptr<int>>> map{{"one", 1}, {"two", std::make_shared<int>(2)}};
    std::stringstream text;
    text << std::get<0>(map["one"]) << *std::get<1>(map["two"]);
    std::atomic<int> read;
    int parsed;
    text >> parsed;
    read = parsed;
    assert(read.fetch_add(1) == 12 && read == 13);
    try {
        (void)map.at("three");
    } catch (const std::out_of_range &) {
        return 0;
    }
    return 1;
}
