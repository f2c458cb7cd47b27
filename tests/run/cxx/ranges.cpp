// flags: -std=c++20
// feature: the library's ranges, concepts and `constexpr` containers
#include <algorithm>
#include <cstdio>
#include <map>
#include <ranges>
#include <span>
#include <string>
#include <vector>

constexpr int sum_of_sorted_tail(int count) {
  std::vector<int> squares;
  std::ranges::copy(std::views::iota(0, count) | std::views::transform([](int n) { return n * n; }), std::back_inserter(squares));
  std::ranges::sort(squares, std::greater());
  int sum = 0;
  for (int square : std::span(squares).subspan(2)) sum += square;
  return sum;
}
static_assert(sum_of_sorted_tail(5) == 5);
static_assert((std::string("longer than the small ") + "buffer").substr(7, 4) == "than");

struct Person {
  std::string name;
  int age;
  auto operator<=>(const Person &) const = default;
};

void show(std::ranges::input_range auto &&range) requires std::integral<std::ranges::range_value_t<decltype(range)>> {
  for (long value : range) std::printf("%ld,", value);
  std::puts("");
}

int main() {
  using namespace std::views;
  show(iota(1) | filter([](int n) { return n % 3 == 0; }) | take(4) | reverse); // stdout: 12,9,6,3,
  show(split(std::string_view("a bcd ef"), ' ') | transform(std::ranges::size)); // stdout: 1,3,2,
  std::vector<Person> people{{"b", 2}, {.name = "a", .age = 9}, {"a", 1}};
  std::ranges::sort(people);
  show(people | transform(&Person::age)); // stdout: 1,9,2,
  std::map<int, std::vector<int>> groups{{2, {5}}, {1, {3, 4}}};
  show(groups | values | join | drop_while([](int n) { return n < 4; })); // stdout: 4,5,
}
