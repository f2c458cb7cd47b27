void pick(long);
void pick(unsigned);
void removed(int) = delete;
void change(int &);
struct Guarded {
    explicit Guarded(int);
    void modify();
};

void calls(const Guarded &constant) {
    pick(1L);
    pick(1);           // error: ambiguous
    removed(1);        // error: deleted
    change(1);         // error: no matching
    constant.modify(); // error: no matching
    Guarded direct(1);
    Guarded copied = 1; // error: Guarded
}

// The object of an inherited operator converts to the base, as the first argument of its rival does.
struct Stream {
    char operator<<(const void *);
};
long operator<<(Stream &, const char *);
struct File : Stream {} file;
static_assert(sizeof(file << "text") == sizeof(long));
