#include "tally.h"

#include <sstream>
#include <stdexcept>
#include <string>

int tally_read(const char *text, double *numbers, int most) try {
    std::istringstream words(text);
    int count = 0;
    for (std::string word; count < most && words >> word;)
        numbers[count++] = std::stod(word);
    return count;
} catch (const std::invalid_argument &) {
    return -1;
}
