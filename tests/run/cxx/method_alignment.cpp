// flags: -Os
// A member function at an odd address would be taken for a virtual one.
struct Tiny {
  void a(), b(), c();
};
void Tiny::a() {}
void Tiny::b() {}
void Tiny::c() {}

void (Tiny::*volatile methods[])() = {&Tiny::a, &Tiny::b, &Tiny::c};

int main() {
  Tiny tiny;
  for (auto method : methods) (tiny.*method)();
}
