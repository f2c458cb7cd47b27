// flags: -fno-access-control -fno-operator-names
class Base {
  int own;

protected:
  int shared;
};
class Derived : Base {};
int peek(Derived &derived) { return derived.own + static_cast<Base &>(derived).shared; }
int xor = 1, both = xor and xor; // error: expected
