// Writing a bit-field must not touch another memory location, here one on a page that is read-only.
#include <sys/mman.h>
#include <unistd.h>

#include "check.h"

struct __attribute__((packed)) before { int first : 12, second : 12; char neighbour; };
struct after { char neighbour; int field : 20; };
struct __attribute__((packed)) wide { char tag : 3; long long field : 64; };

int main(void) {
  long page = sysconf(_SC_PAGESIZE);
  char *memory = mmap(0, 3 * page, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(mprotect(memory + page, page, PROT_READ | PROT_WRITE) == 0);
  volatile struct before *before = (void *)(memory + 2 * page - 3);
  before->first = -5, before->second = 1000;
  CHECK(before->first == -5 && before->second == 1000);
  volatile struct __attribute__((packed)) { struct after inner; } *after = (void *)(memory + page - 1);
  after->inner.field = -70000;
  CHECK(after->inner.field == -70000);
  volatile struct wide *wide = (void *)(memory + 2 * page - sizeof *wide);
  wide->tag = -2, wide->field = -0x123456789abcdef;
  CHECK(wide->tag == -2 && wide->field == -0x123456789abcdef);
}
