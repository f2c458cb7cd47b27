struct Mode { enum Kind { fast }; Mode(Kind); };
struct Engine { Engine(Mode, Mode); int speed; };
Engine engine(Mode(Mode::fast), Mode(Mode::fast));
int speed = engine.speed;

void on_error(void (*handler)(const char *, ...) __attribute__((noreturn, format(printf, 1, 2))));
void (*use)(int) = on_error; // error: cannot convert
