class Base {
    int hidden;
    using Secret = int;
    friend int peek(Base &);

protected:
    int shared;
};
int peek(Base &base) { return base.hidden; }
int pry(Base &base) { return base.hidden; } // error: private
Base::Secret secret;                        // error: private

struct Derived : Base {
    int own(Derived &other) { return other.shared; }
    int foreign(Base &other) { return other.shared; } // error: protected
};

class Closed : Base {};
Base *opened(Closed *closed) { return closed; } // error: inaccessible
