// flags: --emulate=clang-16 -Wall
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wunused-variable"
void quiet(void) { int unused; }
#pragma clang diagnostic pop
void loud(void) { int unused; } // warning: unused
