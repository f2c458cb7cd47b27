namespace zoo {
struct Animal {
  int legs = 4;
  virtual ~Animal() {}
};
template <class T> struct Tag { T value; };
struct Cat : virtual Animal, Tag<char> {
  enum class Mood { Calm, Cross } mood = Mood::Cross;
  int lives = 9;
  int lose(const int &count, Animal other) {
    return lives -= count + other.legs; // inside
  }
};
int visitors = 3;
}

int main() {
  zoo::Cat cat;
  cat.value = 'c';
  return cat.lose(5, zoo::Animal());
}
