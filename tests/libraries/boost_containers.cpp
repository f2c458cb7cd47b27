// Boost's containers, held to the standard's over a seeded run of edits.
#include <algorithm>
#include <boost/bimap.hpp>
#include <boost/circular_buffer.hpp>
#include <boost/container/deque.hpp>
#include <boost/container/flat_map.hpp>
#include <boost/container/list.hpp>
#include <boost/container/map.hpp>
#include <boost/container/small_vector.hpp>
#include <boost/container/stable_vector.hpp>
#include <boost/container/static_vector.hpp>
#include <boost/container/string.hpp>
#include <boost/dynamic_bitset.hpp>
#include <boost/heap/fibonacci_heap.hpp>
#include <boost/intrusive/set.hpp>
#include <boost/multi_array.hpp>
#include <boost/multi_index/hashed_index.hpp>
#include <boost/multi_index/member.hpp>
#include <boost/multi_index/ordered_index.hpp>
#include <boost/multi_index_container.hpp>
#include <boost/unordered_map.hpp>
#include <cassert>
#include <map>
#include <random>
#include <string>
#include <vector>

template <class Sequence> static void sequence() {
    std::mt19937 random(1);
    Sequence theirs;
    std::vector<std::string> model;
    for (int step = 0; step < 600; ++step) {
        const std::size_t place = random() % (model.size() + 1);
        if (place < model.size() && random() % 3 == 0) {
            theirs.erase(std::next(theirs.begin(), place));
            model.erase(model.begin() + place);
        } else {
            const std::string text(random() % 40, char('a' + step % 26));
            theirs.insert(std::next(theirs.begin(), place), text);
            model.insert(model.begin() + place, text);
        }
    }
    const Sequence moved = std::move(theirs), copy = moved;
    assert(std::equal(copy.begin(), copy.end(), model.begin(), model.end()));
}

template <class Map> static void map() {
    std::mt19937 random(2);
    Map theirs;
    std::map<unsigned, std::string> model;
    for (int step = 0; step < 2000; ++step) {
        const unsigned key = random() % 200;
        if (step % 4 == 0)
            assert(theirs.erase(key) == model.erase(key));
        else
            assert((theirs[key] += 'x') == (model[key] += 'x'));
    }
    assert(model == decltype(model)(theirs.begin(), theirs.end()));
}

struct Part : boost::intrusive::set_base_hook<> {
    Part(int number, const char *name) : number(number), name(name) {}
    bool operator<(const Part &other) const { return number < other.number; }
    int number;
    std::string name;
};

static void indexed() {
    using namespace boost::multi_index;
    Part parts[] = {{3, "nut"}, {1, "bolt"}, {2, "washer"}};
    multi_index_container<Part, indexed_by<ordered_unique<member<Part, int, &Part::number>>,
                                           hashed_unique<member<Part, std::string, &Part::name>>>>
        table(parts, parts + 3);
    assert(!table.emplace(4, "nut").second && table.begin()->name == "bolt");
    assert(table.get<1>().find("washer")->number == 2);
    const boost::intrusive::set<Part> linked(parts, parts + 3);
    assert(&*linked.rbegin() == parts);
    boost::bimap<int, std::string> both;
    both.insert({7, "seven"});
    assert(both.left.at(7) == "seven" && both.right.at("seven") == 7);
}

static void others() {
    boost::circular_buffer<int> ring(3);
    boost::heap::fibonacci_heap<int> heap;
    boost::dynamic_bitset<> bits(200);
    for (int value = 0; value < 10; ++value) {
        ring.push_back(value);
        heap.push(value * 7 % 10);
        bits.set(value * 19);
    }
    heap.pop();
    assert(ring.front() == 7 && heap.top() == 8 && (bits << 30).count() == 9);
    boost::multi_array<int, 3> cube(boost::extents[2][3][4]);
    cube[1][2][3] = 5;
    assert(cube.data()[23] == 5);
    assert((boost::container::string(30, 'a') + "b").find('b') == 30);
}

int main() {
    namespace container = boost::container;
    sequence<container::vector<std::string>>();
    sequence<container::small_vector<std::string, 8>>();
    sequence<container::static_vector<std::string, 600>>();
    sequence<container::stable_vector<std::string>>();
    sequence<container::deque<std::string>>();
    sequence<container::list<std::string>>();
    map<container::map<unsigned, std::string>>();
    map<container::flat_map<unsigned, std::string>>();
    map<boost::unordered_map<unsigned, std::string>>();
    indexed();
    others();
}
