// rule: type    OldLock* => sync::Mutex*
// rule: call    old_lock($m) => $m->lock()
// rule: call    old_new_lock() => new sync::Mutex()
// rule: call    old_free_lock($m) => delete $m
// rule: method  Buffer::append($b, $p, $n) => $b.write({$p, $n})
extern "C" int printf(const char *, ...);
namespace sync { struct Mutex { void lock() { printf("locked\n"); } }; }
struct OldLock { OldLock *next; };
inline void old_lock(OldLock *lock) { lock->next = lock; }
inline OldLock *old_new_lock() { return new OldLock; }
void old_free_lock(OldLock *);
namespace other { void old_lock(int) {} }

struct Span { const char *text; int length; };
struct Buffer {
    int size = 0;
    void write(Span span) { size += span.length; }
    void append(const char *, int);
    void append(char) { append("x", 1); } // becomes: void append(char) { this->write({"x", 1}); }
};
template <class T, int N> struct Holder { T held; };
template <class B> void fill(B &buffer) { buffer.append("ab", 2); } // becomes: template <class B> void fill(B &buffer) { buffer.write({"ab", 2}); }
typedef OldLock *Handle; // becomes: typedef sync::Mutex *Handle;
#define GUARD(it) old_lock(it) // becomes: #define GUARD(it) (it)->lock()
#define TWICE(statement) statement; statement

int main() {
    static OldLock *a, b, **c = &a; // becomes: static sync::Mutex *a; static OldLock b; static sync::Mutex **c = &a;
    OldLock plain, *later = nullptr; // becomes: OldLock plain; sync::Mutex *later = nullptr;
    Holder<OldLock *, 1> holder{(struct OldLock *)later}; // becomes: Holder<sync::Mutex *, 1> holder{(sync::Mutex *)later};
    Handle handle = a = old_new_lock(); // becomes: Handle handle = a = new sync::Mutex();
    old_lock(*c); // becomes: (*c)->lock();
    ::old_lock(later ? later : a); // becomes: (later ? later : a)->lock();
    old_lock(old_new_lock()); // becomes: (new sync::Mutex())->lock();
    GUARD(*c);
    TWICE(old_lock(a)); // becomes: TWICE(a->lock());
    other::old_lock(1);
    old_free_lock(/* last */ handle); // becomes: /* last */ delete handle;
    Buffer buffers[2], *second = buffers + 1;
    buffers[0].append("abc", sizeof(Holder<char, 2>)); // becomes: buffers[0].write({"abc", sizeof(Holder<char, 2>)});
    (second - 1)->append("d", Holder<int, 3>{4}.held); // becomes: (second - 1)->write({"d", Holder<int, 3>{4}.held});
    buffers->append('e');
    fill(*buffers);
    printf("%d\n", buffers->size);
}
// stdout: locked
// stdout: locked
// stdout: locked
// stdout: locked
// stdout: locked
// stdout: locked
// stdout: 8
