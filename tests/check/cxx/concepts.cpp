// flags: -std=c++20
template <class T> concept Small = sizeof(T) <= 4;
template <class T> concept Sized = sizeof(T); // error: must have type 'bool'
bool sized = Sized<int>;
template <int N> concept Even = N % 2 == 0;
template <Small T> concept Twice = true;      // error: cannot be constrained
template <Even T> void wrong_kind();          // error: does not constrain a type
struct Scope {
  template <class T> concept Inner = true; // error: member of a namespace
};
void plain() requires true; // error: only a template

template <Small T> struct Box {};
Box<double> box;         // error: constraints of 'Box' are not satisfied
Small auto large = 1.5;  // error: does not satisfy 'Small'
void take(Small auto);
void calls() { take(1.5); } // error: no matching function

// Two expressions that read alike are different atoms.
template <class T> requires(sizeof(T) <= 4) void atoms(T);
template <class T> requires(sizeof(T) <= 4) && true void atoms(T);
void ambiguous() { atoms(1); } // error: ambiguous

template <class T> requires requires(T value) { loop(value); } void loop(T); // error: depends on itself
struct Argument {};
template <class T> concept Loops = requires(T value) { loop(value); };
bool loops = Loops<Argument>;

template <class T> struct Member {
  void only() requires Small<T>;
};
void members() { Member<double>().only(); } // error: no matching function
template <class T> requires !Small<T> void bare(); // error: parentheses around this constraint
