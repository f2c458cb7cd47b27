// Library templates, instantiated for many types.
#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <tuple>
#include <variant>
#include <vector>

template <int N> struct Key {
  int value;
  bool operator<(const Key &other) const { return value % (N + 2) < other.value % (N + 2); }
};

template <int N> int tally(const std::vector<int> &numbers) {
  std::vector<std::tuple<Key<N>, int>> rows;
  for (int number : numbers) rows.emplace_back(Key<N>{number}, N);
  std::sort(rows.begin(), rows.end());
  std::map<Key<N>, std::shared_ptr<std::variant<Key<N>, double>>> table;
  for (auto &[key, weight] : rows) table[key] = std::make_shared<std::variant<Key<N>, double>>(weight / 2.0);
  int sum = 0;
  std::function<void(Key<N>)> add = [&](Key<N> key) { sum += key.value; };
  for (auto &entry : table) std::visit([&](auto held) { add({int(sizeof held)}); }, *entry.second);
  return sum;
}

template <int... N> int tally_all(const std::vector<int> &numbers, std::integer_sequence<int, N...>) {
  return (tally<N>(numbers) + ...);
}

int total(const std::vector<int> &numbers) { return tally_all(numbers, std::make_integer_sequence<int, 12>()); }
