// flags: --emulate=clang-22
// `::delete` through a base never tells the deallocator the size of that base. g++ 12 does tell it.
#include <cstdlib>

static std::size_t allocated;
static int freed;
void *operator new(std::size_t size) { return std::malloc(allocated = size); }
void operator delete(void *memory) noexcept { ++freed, std::free(memory); }
void operator delete(void *memory, std::size_t size) noexcept { freed += size == allocated, std::free(memory); }

struct Base { virtual ~Base() {} };
struct Large : Base { char bytes[100]; };

int main() {
  Base *volatile object = new Large;
  freed = 0;
  ::delete object;
  return freed != 1;
}
