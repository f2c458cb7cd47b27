// flags: -std=c++20
bool early = (1 <=> 2) < 0; // error: <compare>
#include <compare>

auto mixed_signs(int a, unsigned b) { return a <=> b; } // error: invalid operands
auto flags(bool a, int b) { return a <=> b; }           // error: invalid operands
struct Wrong {
  int operator==(const Wrong &) const = default;  // error: must return 'bool'
  bool operator<(int) const = default;            // error: two constant references
};
struct Refers {
  int &target;
  bool operator==(const Refers &) const = default;
};
bool same(Refers a) { return a == a; } // error: deleted
struct Counts {
  int operator==(int) const;
};
bool reversed(Counts counts) { return 1 == counts; } // error: must return 'bool'
