// flags: -ftemplate-depth=20
template <int N> struct Endless : Endless<N + 1> {}; // error: limit of 20
Endless<0> endless;
