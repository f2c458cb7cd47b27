namespace zoo {
struct Animal {
  int legs = 4;
  virtual ~Animal() {}
  virtual int noise() const { return 1; }
  static int kinds() { return 12; }
};
template <class T, int Size = 7> struct Tag { T value; };
template <class Number, bool Doubles> Number scaled(Number number) {
  return Doubles ? 2 * number : number; // scaled
}
struct Cat : virtual Animal, Tag<char> {
  enum class Mood { Calm, Cross } mood = Mood::Cross;
  int lives = 9;
  int noise() const override { return 2; }
  int times(int factor) const { return lives * factor; }
  int lose(const int &count, Animal other) {
    return lives -= count + other.legs; // inside
  }
};
int visitors = 3;
}

int main() {
  zoo::Cat cat;
  cat.value = 'c';
  return cat.lose(5, zoo::Animal()) + zoo::scaled<short, true>(cat.times(zoo::Animal::kinds()));
}
