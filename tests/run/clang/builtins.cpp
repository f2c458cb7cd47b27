// flags: --emulate=clang-22
// What libc++ needs of Clang, without libc++.
#include "../cxx/check.h"

template <class T, unsigned long Lanes> using Vector __attribute__((ext_vector_type(Lanes))) = T;
template <class> constexpr unsigned long lanes_of = 0;
template <class T, unsigned long Lanes> constexpr unsigned long lanes_of<Vector<T, Lanes>> = Lanes;

template <class T, unsigned long Lanes> auto as_bools(Vector<T, Lanes> vector) {
    return __builtin_convertvector(vector, Vector<bool, Lanes>);
}

static void vectors() {
    using Shorts = Vector<short, 4>;
    static_assert(lanes_of<Shorts> == 4 && sizeof(Vector<bool, 4>) == 1 && sizeof(Vector<bool, 32>) == 4);
    Shorts values{1, 7, 7, 4}, sevens = static_cast<Shorts>(7);
    CHECK(__builtin_reduce_add(values) == 19 && __builtin_reduce_xor(values) == 5 && __builtin_reduce_mul(sevens) == 2401);
    auto equal = as_bools(values == sevens);
    CHECK(__builtin_reduce_or(equal) && !__builtin_reduce_and(equal) && __builtin_reduce_and(as_bools(values)));
    CHECK(!__builtin_reduce_or(as_bools(values > sevens)));
    bool is_little = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
    CHECK((__builtin_bit_cast(unsigned char, as_bools(values < sevens)) & (is_little ? 0xf : 0xf0)) == (is_little ? 9 : 0x90));
}

struct Pair { short first, second; };

static void atomics() {
    const int order = __ATOMIC_SEQ_CST;
    long cells[4];
    _Atomic(long *) cursor;
    __c11_atomic_init(&cursor, cells);
    CHECK(__c11_atomic_fetch_add(&cursor, 3, order) == cells && __c11_atomic_load(&cursor, order) == cells + 3);
    _Atomic(float) sum;
    __c11_atomic_store(&sum, 1.5f, order);
    CHECK(__c11_atomic_fetch_sub(&sum, 0.25f, order) == 1.5f && __c11_atomic_exchange(&sum, 0, order) == 1.25f);
    _Atomic(Pair) pair;
    __c11_atomic_init(&pair, Pair{1, 2});
    Pair expected{1, 3};
    CHECK(!__c11_atomic_compare_exchange_strong(&pair, &expected, Pair{5, 6}, order, order) && expected.second == 2);
    CHECK(__c11_atomic_compare_exchange_strong(&pair, &expected, Pair{5, 6}, order, order));
    CHECK(__c11_atomic_load(&pair, order).second == 6 && __c11_atomic_is_lock_free(sizeof pair));
}

template <int Bits> int ones(unsigned value) { return __builtin_popcountg(static_cast<unsigned _BitInt(Bits)>(value)); }

static void counting() {
    static_assert(__builtin_clzg((unsigned char)1) == 7 && __builtin_ctzg(0u, -1) == -1 && __builtin_clzg(8ull, 0) == 60);
    volatile unsigned short some = 0x30, none = 0;
    CHECK(__builtin_clzg(some) == 10 && __builtin_ctzg(some, 99) == 4 && __builtin_clzg(none, 99) == 99);
    CHECK(ones<5>(some) == 1);
    int evaluated = 0;
    __builtin_assume(evaluated == 0);
}

template <class T> struct Shipped {
    __attribute__((exclude_from_explicit_instantiation)) int local() { return sizeof(T); }
    __attribute__((exclude_from_explicit_instantiation)) int unfit() { return T::missing; }
};
extern template struct Shipped<char>;
template struct Shipped<short>;

int main() {
    vectors();
    atomics();
    counting();
    CHECK(Shipped<char>().local() == 1);
}
