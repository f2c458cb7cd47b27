// stdout: apple=2 pear=1 | 3 2 1 | at
#include <algorithm>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

int main() {
    std::map<std::string, int> counts;
    for (const char *word : {"pear", "apple", "apple"})
        ++counts[word];
    for (const auto &[word, count] : counts)
        std::cout << word << '=' << count << ' ';

    std::vector<std::unique_ptr<int>> numbers;
    for (int number : {2, 3, 1})
        numbers.push_back(std::make_unique<int>(number));
    std::sort(numbers.begin(), numbers.end(), [](auto &a, auto &b) { return *a > *b; });
    std::function<void(int)> show = [&](int number) { std::cout << ' ' << number; };
    std::cout << '|';
    for (auto &number : numbers)
        show(*number);

    std::variant<int, std::string> either = std::string("at");
    try {
        numbers.at(3).reset();
    } catch (const std::out_of_range &) {
        std::cout << " | " << std::get<std::string>(either) << '\n';
    }
    return std::optional<int>().value_or(0);
}
