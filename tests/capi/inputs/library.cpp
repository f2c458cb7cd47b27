#include <map>
#include <string>

int count(std::map<std::string, int> &words) { return ++words["word"]; }
