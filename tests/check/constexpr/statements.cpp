constexpr int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
// Within the limit on steps only because equal calls are not repeated.
static_assert(fibonacci(40) == 102334155);

constexpr int primes_below(int limit) {
    bool is_composite[100] = {};
    int count = 0;
    for (int n = 2; n < limit; ++n) {
        if (is_composite[n]) continue;
        count++;
        for (int multiple = n; multiple < limit; multiple += n) is_composite[multiple] = true;
    }
    return count;
}
static_assert(primes_below(100) == 25);

constexpr int into_a_loop(int n) {
    int turns = 0;
    switch (n % 3) {
    default: return -1;
    case 0:
        do {
            turns += 1;
        case 2: turns += 10;
        case 1: turns += 100;
        } while ((n -= 3) > 0);
    }
    return turns;
}
static_assert(into_a_loop(1) == 100 && into_a_loop(5) == 221 && into_a_loop(-1) == -1);

constexpr int headed(int n) {
    int sum = 0;
    while (int digit = n % 10) sum += digit, n /= 10;
    if (int twice = sum * 2; twice > 10) return twice;
    int values[] = {1, 2, 3};
    for (int &value : values) value *= sum;
    return values[2];
}
static_assert(headed(123) == 12 && headed(12) == 9);

constexpr int wrapped() {
    unsigned char small = 255;
    struct { unsigned bits : 3; } field{7};
    return ++small + ++field.bits;
}
static_assert(wrapped() == 0);

constexpr int captured(int n) {
    auto add = [&n, step = 2](int times) { n += step * times; };
    add(1), add(3);
    return n;
}
static_assert(captured(1) == 9);

constexpr bool is_manifest() { return __builtin_is_constant_evaluated(); }
static_assert(is_manifest());
constexpr char word[] = "word";
static_assert(__builtin_strlen(word + 1) == 3 && __builtin_memcmp(word, "work", 4) < 0);
static_assert(__builtin_strchr(word, 'r') == word + 2 && __builtin_fabs(-2.0) == 2.0);
