#pragma GCC system_header

struct Token {
    friend bool operator==(Token, Token);
};
inline char choose(long) { return 1; }

// These bodies are read late, and must see what they would have seen here.
inline bool finds_friend() { return Token() == Token(); }
inline int misses_later_overload() { return choose(0); }

inline bool operator==(Token, Token) { return true; }
inline char choose(int) { return 2; }
