// flags: -std=c++20
#include <algorithm>
#include <optional>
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

int main() { return !containers(); }
