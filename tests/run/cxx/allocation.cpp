#include "runtime.h"

extern "C" void *malloc(size_t);
extern "C" void free(void *);

size_t allocated, freed;
struct Counted {
  Noisy noisy{'c'};
  Counted(bool fails = false) { if (fails) throw 1; }
  static void *operator new(size_t size) { return malloc(allocated = size); }
  static void *operator new[](size_t size) { return malloc(allocated = size); }
  static void *operator new(size_t, char) noexcept { return nullptr; }
  static void *operator new(size_t size, long) { return malloc(size); }
  static void operator delete(void *memory, size_t size) { freed = size, free(memory); }
  static void operator delete[](void *memory, size_t size) { freed = size, free(memory); }
  static void operator delete(void *memory, long mark) { freed = mark, free(memory); }
};
struct Base { virtual ~Base() {} };
struct Large : Base {
  char bytes[100];
  static void operator delete(void *memory, size_t size) { freed = size, ::operator delete(memory); }
};
struct alignas(128) Aligned { ~Aligned() {} };

int main() {
  delete new Counted;
  CHECK(allocated == 1 && freed == 1);
  delete[] new Counted[2][2];
  CHECK(allocated > 4 && freed == allocated);
  TRACED("cCccccCCCC");
  CHECK(!new ('n') Counted);
  try { new (77L) Counted(true); } catch (int) { CHECK(freed == 77); }
  try { new Counted(true); } catch (int) { CHECK(freed == 1); }
  TRACED("cCcC");
  delete static_cast<Counted *>(nullptr);
  delete static_cast<Base *>(new Large);
  CHECK(freed == sizeof(Large));
  freed = 0;
  ::delete static_cast<Base *>(new Large);
  CHECK(freed == 0);

  int count = 5 + traced;
  int *numbers = new int[count]{1, 2}, *zero = new int();
  CHECK(numbers[1] == 2 && numbers[4] == 0 && *zero == 0);
  delete[] numbers;
  delete zero;
  try { numbers = new int[-count]; note('?'); } catch (std::exception &) {}
  alignas(Noisy) char room[sizeof(Noisy)];
  (new (room) Noisy('p'))->~Noisy();
  TRACED("pP");
  Aligned *one = new Aligned, *many = new Aligned[3];
  CHECK(size_t(one) % 128 == 0 && size_t(many) % 128 == 0);
  delete one;
  delete[] many;
}
