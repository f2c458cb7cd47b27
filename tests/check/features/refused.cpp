// flags: -std=gnu++14
// refused: a lambda with a dynamic exception specification
auto lambda = []() throw(int) {}; // error: a lambda that lists its exceptions
// refused: array designators out of order in C++
int row[] = {[1] = 1}; // error: array designators out of order
// refused: logical operators on a vector and a scalar
typedef int Four __attribute__((vector_size(16)));
Four both(Four lanes, int all) { return lanes && all; } // error: of a vector and a scalar
// refused: a list for a variable length array of classes
struct Item { Item(int); };
void items(int count) { Item all[count] = {1}; } // error: a list for a variable length array
