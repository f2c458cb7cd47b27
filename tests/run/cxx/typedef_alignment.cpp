// flags: -w
// A typedef's lowered alignment survives each way of reaching an object through it.
typedef int Vector __attribute__((vector_size(16)));
typedef int Loose __attribute__((vector_size(16), may_alias, aligned(1)));
using Alias __attribute__((aligned(1))) = Vector;

#define READER(name, ...) __attribute__((noinline)) static Vector name(char *p) { __VA_ARGS__; }

static Loose *pointer(char *p) { return (Loose *)p; }
static Loose &reference(char *p) { return *(Loose *)p; }
struct Holder {
    Loose *where;
    Loose *get() const { return where; }
    Loose &operator*() const { return *where; }
    operator Loose *() const { return where; }
};
typedef Loose *const Pointer;
struct Boxed {
    Vector value;
};
struct __attribute__((packed)) Packed {
    char tag;
    Boxed boxed;
};

READER(c_cast, return *(const Loose *)p)
READER(alias, return *(Alias *)p)
READER(functional, return *Pointer(p))
READER(reinterpreted, return *reinterpret_cast<Loose *>(p))
READER(as_reference, return reinterpret_cast<Loose &>(*p))
READER(c_reference, return (const Loose &)*p)
READER(from_void, return *static_cast<Loose *>(static_cast<void *>(p)))
READER(unconst, return *const_cast<Loose *>((const Loose *)p))
READER(same, return *static_cast<Loose *>((Loose *)p))
READER(indexed, return ((Loose *)(p - 16))[1])
READER(added, return *((Loose *)(p - 16) + 1))
READER(stepped, Loose *q = (Loose *)p; return *q++)
READER(chosen, return *(p ? (Loose *)p : (Loose *)(p + 1)))
READER(chosen_or_null, return *(p ? (Loose *)p : nullptr))
READER(chosen_object, return p ? *(Loose *)p : *(Loose *)(p + 1))
READER(chosen_qualified, return *(p ? (Loose *)p : (const Loose *)(p + 1)))
READER(chosen_member, Packed *q = (Packed *)(p - 1); Boxed copy = p[0] ? q[0].boxed : q[1].boxed; return copy.value)
READER(same_reference, return (Loose &)*(Vector *)(void *)p)
READER(same_pointer, return *(Loose *)(Vector *)(void *)p)
READER(address, return *&*(Loose *)p)
READER(declared, Loose *q = (Loose *)p; return *(decltype(q))p + *q - *q)
READER(returned, return *pointer(p))
READER(returned_reference, return reference(p))
READER(member, Holder h{(Loose *)p}; return *h.where + *h.get() - *h)
READER(captured, Loose *q = (Loose *)p; return [q] { return *q; }() + [&] { return *q; }() - *q)
READER(assigned, Vector v = *(Loose *)p; *(Loose *)p = v; *(Loose *)p += v; return *(Loose *)p -= v)

template <class T> __attribute__((noinline)) Vector in_template(char *p) { return *(const Loose *)(T *)p; }
template <class T> __attribute__((noinline)) Vector dependent(char *p) {
    typedef T Unaligned __attribute__((aligned(1)));
    return *reinterpret_cast<Unaligned *>(p);
}
template <class T> struct Traits {
    typedef T Unaligned __attribute__((aligned(1)));
};
template <class T> __attribute__((noinline)) Vector nested(char *p) { return *(typename Traits<T>::Unaligned *)p; }

typedef short Half __attribute__((may_alias));
__attribute__((noinline)) static int overwritten(int *whole, void *same) {
    *whole = 0;
    *static_cast<Half *>(same) = 1;
    return *whole;
}

int main() {
    alignas(16) static char bytes[64];
    const Vector wanted = {1, 2, 3, 4};
    __builtin_memcpy(bytes + 17, &wanted, sizeof wanted);
    Vector (*const readers[])(char *) = {
        c_cast, alias, functional, reinterpreted, as_reference, c_reference, from_void, unconst, same, indexed,
        added, stepped, chosen, chosen_or_null, chosen_object, address, chosen_qualified, chosen_member,
        same_reference, same_pointer, declared, returned, returned_reference, member, captured, assigned,
        in_template<int>, dependent<Vector>, nested<Vector>};
    for (auto reader : readers) {
        const Vector read = reader(bytes + 17);
        if (__builtin_memcmp(&read, &wanted, sizeof read)) return 1;
    }
    int whole;
    return !overwritten(&whole, &whole);
}
