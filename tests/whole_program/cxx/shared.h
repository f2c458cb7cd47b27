#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <typeinfo>
#include <vector>

namespace zoo {
struct Animal {
    std::string name = "animal";
    virtual ~Animal();
    virtual int legs() const = 0;
    virtual std::string describe() const { return name + std::to_string(legs()); }
    static int alive;
};
struct Failure : std::runtime_error { using runtime_error::runtime_error; };
enum class Size : short;

inline int &counter() { static int count = std::printf("counter\n"); return count; }
inline std::string motto = "inline";
template <class T> struct Registry { static inline std::vector<T> all; static T first() { return all.front(); } };
template <class T> T twice(T value) { return [&] { return value + value; }(); }
extern template long twice(long);
inline auto adder(int by) { return [by](auto value) { return value + by; }; }
constexpr int limit = 3;
inline int below_limit(int value) { return value < limit; }

std::unique_ptr<Animal> second_animal();
std::map<std::string, std::vector<long>> tally(const std::vector<int> &, Size);
const std::type_info &second_type();
void fail(std::function<std::string()>);
extern std::string greeting;
}
