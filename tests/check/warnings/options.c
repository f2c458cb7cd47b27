// flags: -Wall -Werror=unused-label -Wno-unused-function
static void idle(void) {}
void quiet(int parameter) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused"
    int hidden;
#pragma GCC diagnostic warning "-Wshadow"
    { int parameter; } // warning: shadows a parameter
#pragma GCC diagnostic pop
    int shown; // warning: unused variable 'shown'
    { int parameter __attribute__((unused)); }
label:; // error: unused label
}
