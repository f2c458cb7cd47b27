// flags: -fpermissive
enum Color { Red };
void take(char *);
void lowered(void *memory, const char *text) {
    int *numbers = memory; // warning: cannot convert 'void *' to 'int *'
    Color color = 0; // warning: cannot convert 'int' to 'Color'
    take(text); // warning: cannot convert 'const char *' to 'char *'
    char small{300}; // warning: narrowing conversion
    double *wrong = 1.5; // error: cannot convert
}
template <class T> auto fits(T value) -> decltype(take(value), char());
long fits(...);
static_assert(sizeof(fits((void *)0)) == sizeof(long), "deduction is as strict as ever");
