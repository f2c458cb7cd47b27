struct Root {
    int value;
    virtual void sealed() final;
    virtual int size() const;
};
struct Left : Root {};
struct Right : Root {};
struct Diamond : Left, Right {};
int read(Diamond &diamond) { return diamond.value; } // error: ambiguous

struct Wrong : Root {
    void sealed();       // error: final
    int size() override; // error: override
};
struct Leaf final {};
struct Twig : Leaf {}; // error: final

struct Removed : Root {
    int size() const = delete; // error: only one of them is deleted
};

struct North : virtual Root { int size() const; };
struct South : virtual Root { int size() const; };
struct Torn : North, South {}; // error: no unique final overrider
struct Settled : North, South { int size() const; };
