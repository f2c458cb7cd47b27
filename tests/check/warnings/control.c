// flags: -Wall -Wextra -Wunreachable-code
_Noreturn void die(void);
void fill(int *), use(int);
enum color { RED, GREEN, BLUE };

int sometimes(int a) { if (a) return 1; } // warning: control can reach the end of 'sometimes'
int dies(int a) { if (a) return 1; die(); }
int loops(int a) { while (1) if (a++) return 1; }
int leaves(int a) { for (;;) if (a++) break; } // warning: control can reach the end
int covers(enum color c) { switch (c) { case RED: return 1; case GREEN: case BLUE: return 2; } }
int jumps(int a) { again: if (a--) goto again; else return 0; }
int main(void) {}

int unset(int a) {
    int never, some, filled, later, total, quiet = quiet;
    if (a) some = 1;
    fill(&filled);
    for (int i = 0; i < a; i++) {
        if (i) use(later);
        later = i;
        total += i; // warning: 'total' is used before it is set
    }
    use(sizeof never);
    if (0) use(never);
    return never + some + filled + quiet; // warning: 'never' is used before it is set
}

void cases(enum color c, int a) {
    switch (c) { case RED: break; } // warning: the switch does not handle 'GREEN', 'BLUE'
    switch (c) { case 7: default: break; } // warning: case value 7 is not in 'enum color'
    switch (a) {
    case 0:
    case 1: // warning+1: this statement may fall through
        use(1);
    case 2:
        use(2);
        /* Falls through. */
    case 3:
        if (c) { use(3); __attribute__((fallthrough)); } else break;
    case 4:
        die();
    case 5:
        use(5);
    default:
        break;
    }
}

int conditions(int a, int b) {
    if (a = b) use(1); // warning: an assignment is used as a condition
    while ((a = b)) use(2);
    if (sizeof(int) == 3) use(3);
    return a;
    use(4); // warning: this code can never run
    use(5);
}

int *addresses(int which, int *outer) {
    static int kept;
    int local = 0, row[2];
    if (which == 0) return &local; // warning: this returns the address of 'local'
    if (which == 1) return row + 1; // warning: this returns the address of 'row'
    return which == 2 ? &kept : &outer[local];
}
