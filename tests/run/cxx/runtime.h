// The parts of <new> and <typeinfo> that the language itself needs.
#include "check.h"

inline void *operator new(size_t, void *place) noexcept { return place; }
inline void *operator new[](size_t, void *place) noexcept { return place; }

namespace std {
class type_info {
public:
  virtual ~type_info();
  const char *name() const { return text + (*text == '*'); }
  bool operator==(const type_info &other) const { return !strcmp(text, other.text); }

private:
  const char *text;
};
struct exception {
  virtual ~exception();
  virtual const char *what() const noexcept;
};
void (*set_terminate(void (*)()) noexcept)();
enum class align_val_t : size_t {};
}

void *operator new(size_t, std::align_val_t);
void *operator new[](size_t, std::align_val_t);
void operator delete(void *, std::align_val_t) noexcept;
void operator delete[](void *, std::align_val_t) noexcept;
