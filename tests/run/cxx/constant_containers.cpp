// flags: -std=c++20
#include <algorithm>
#include <compare>
#include <optional>
#include <source_location>
#include <string>
#include <variant>
#include <vector>

constexpr bool containers() {
  std::vector<std::string> words{"pear", "a word too long to lie inside its string", "fig"};
  words.insert(words.begin() + 1, std::string(3, 'z') + "!");
  std::sort(words.begin(), words.end());
  words.front() = words.back();
  words.front().shrink_to_fit();
  std::optional<std::string> maybe;
  maybe.emplace(words[1]);
  std::variant<int, std::string> either = 1;
  either = *maybe + words.front();
  return words.size() == 4 && std::get<1>(either) == "figzzz!";
}
static_assert(containers());

static_assert(std::strong_order(-0.0L, 0.0L) < 0);

constexpr std::string_view caller(std::source_location site = std::source_location::current()) {
  return site.function_name();
}
template <int N> constexpr bool knows_its_instance() {
  return caller() == __PRETTY_FUNCTION__ && caller(std::source_location::current()) == __PRETTY_FUNCTION__;
}
static_assert(knows_its_instance<1>() && knows_its_instance<2>());

int main() { return !containers(); }
