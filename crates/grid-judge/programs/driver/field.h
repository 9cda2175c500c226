// What the driver keeps for one read call: the settings that a plan gives it, and its position in its list or table.
// `Setting` and `Rule` are described in the judge's maker/plan.rs, which has them in the same order.
#pragma once
#include <cstdint>
#include <cstdio>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "summary.h"

namespace grid_judge {

enum Setting {
    MAIN, OTHER, LATER, USUAL, WINDOW, SIZE, ALPHABET, WORD, AS_WORDS, LENGTH_OF, ORDER, UNEQUAL, DISTINCT,
    BY_ROW, BORDER, DIAGONAL, SYMMETRIC, FIRST, LAST, MARKS, EXCLUDED, STARTS_LINE, SETTINGS
};
enum Rule { BETWEEN, LOW, HIGH, PICK, LISTED, RISING, FALLING, ALTERNATING, SCALED, ECHO, DIGIT, EDGE, OTHER_END, PARENT, WINDING };
enum Graph { RANDOM, PATH, STAR, DEEP, BINARY, DENSE, PARALLEL };
enum Dimension { ITEMS, ROWS, COLUMNS, DIMENSIONS };

// The SplitMix64 generator. Each token has a stream of its own, so drawing one again leaves the others as they were.
struct Random {
    uint64_t state;

    uint64_t next() {
        uint64_t bits = state += 0x9e3779b97f4a7c15;
        bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
        return bits ^ bits >> 31;
    }
    Random with(uint64_t key) const { return {Random{state ^ key}.next()}; }
    Number below(uint64_t count) { return count ? next() % count : next(); }
    Number between(Number low, Number high) { return uint64_t(low) + below(uint64_t(high) - low + 1); }
    bool chance(int percent) { return below(100) < percent; }
};

struct Bounds {
    Number low, high;

    uint64_t width() const { return uint64_t(high) - low; }
    Number clamp(Number value) const { return std::max(low, std::min(high, value)); }
    Number above_low(uint64_t steps) const { return uint64_t(low) + std::min(steps, width()); }
    Number below_high(uint64_t steps) const { return uint64_t(high) - std::min(steps, width()); }
    Bounds within(Number from, Number to) const { return {clamp(from), clamp(std::max(from, to))}; }
};

// How many items, rows and columns a list has. A pass must assume these, and knows the actual ones only at its end.
struct Extent {
    Number assumed[DIMENSIONS] = {}, actual[DIMENSIONS] = {};
};

// The parent of a `vertex`, in a tree whose root is 0.
inline Number parent_of(Number vertex, int graph, Random &random) {
    switch (graph) {
    case PATH:
    case PARALLEL: return vertex - 1;
    case STAR:
    case DENSE: return 0;
    case DEEP: return std::max(0LL, vertex - 1 - random.below(3));
    case BINARY: return (vertex - 1) / 2;
    default: return random.below(vertex);
    }
}

// Draws a graph's edges: a spanning tree and then others, each from a lower vertex to a higher one. So the graph is
// connected if it can be, has no directed cycle, and is simple unless its edges are to be parallel.
class Edges {
    static constexpr int RANDOM_TRIES = 20;
    std::unordered_set<uint64_t> used;
    std::pair<Number, Number> scanned = {0, 0};

  public:
    std::pair<Number, Number> edge(Number index, Number count, Number vertices, int graph, Random &random) {
        const auto is_new = [&](Number from, Number to) { return from < to && used.insert(uint64_t(from) * vertices + to).second; };
        const Number tree = vertices - 1;
        if (index < tree) {
            const Number parent = parent_of(index + 1, graph, random);
            if (count > tree) is_new(parent, index + 1);
            return {parent, index + 1};
        }
        if (graph == PARALLEL) {
            const Number from = vertices > 2 && index - tree > (count - tree) / 2;
            return {from, from + 1};
        }

        for (int tries = 0; graph != DENSE && tries < RANDOM_TRIES; tries++) {
            const Number one = random.below(vertices), other = random.below(vertices);
            if (is_new(std::min(one, other), std::max(one, other))) return {std::min(one, other), std::max(one, other)};
        }
        while (scanned.first < tree) {
            if (++scanned.second == vertices) scanned.second = ++scanned.first;
            if (is_new(scanned.first, scanned.second)) return scanned;
        }
        const Number from = random.below(std::max(tree, 1LL));
        return {from, random.between(from + 1, std::max(tree, from + 1))};
    }
};

// What a read call has read since its test case began.
struct List {
    Number scope = -1, line = -1, item = -1, row = -1, column = -1;
    // Maps each value that is taken to the value at which the search for a free one goes on.
    std::unordered_map<Number, Number> taken;
    // The values so far, by row. They are kept only for a symmetric table.
    vector<vector<Number>> cells;
    // The symbols that stand only once or a few times, such as a start, by the index of their cell.
    std::unordered_map<Number, Number> marks;
    Edges edges;

    // Takes the first free value from `value` on, moving by `step` and wrapping round at the bounds.
    Number take(Number value, Bounds bounds, int step) {
        const auto next_to = [&](Number from) {
            return step > 0 ? (from >= bounds.high ? bounds.low : from + 1) : (from <= bounds.low ? bounds.high : from - 1);
        };
        if (taken.size() > bounds.width()) return value;

        Number free = value;
        for (size_t steps = 0; steps <= taken.size() && taken.count(free); steps++) free = taken[free];
        // Path compression: later searches jump from each value that was passed straight to `after`.
        const Number after = next_to(free);
        for (Number passed = value; passed != free && passed != after;) passed = std::exchange(taken[passed], after);
        taken[free] = after;
        return bounds.clamp(free);
    }
};

struct Field {
    vector<Number> settings[SETTINGS];
    vector<string> words;

    List list;
    Number reads = 0, last = 0, last_high = 0, other_end = 0;
    // The pattern of the last text that was read here, and the lengths that the pattern allows.
    string pattern;
    Bounds lengths = {1, INT_MAX};

    bool has(Setting setting) const { return !settings[setting].empty(); }
    Number operator[](Setting setting) const { return settings[setting][0]; }

    // Finds the lengths that a pattern allows. It understands only single character classes, of which the last may
    // repeat: `[1-9][0-9]{0,99}`.
    void read_pattern(const char *text) {
        if (pattern == text) return;
        pattern = text;
        lengths = {1, INT_MAX};
        Number classes = 0;
        size_t at = 0;
        for (size_t end; at < pattern.size() && pattern[at] == '[' && (end = pattern.find(']', at)) != string::npos; classes++) {
            while (end != string::npos && pattern[end - 1] == '\\') end = pattern.find(']', end + 1);
            at = end == string::npos ? pattern.size() : end + 1;
        }

        int least = 0, most = 0;
        const int numbers = std::sscanf(pattern.c_str() + at, "{%d,%d}", &least, &most);
        if (classes > 0 && at == pattern.size()) lengths = {classes, classes};
        if (classes > 0 && numbers > 0 && pattern.find('}', at) + 1 == pattern.size()) {
            lengths = {classes - 1 + least, classes - 1 + (numbers == 2 ? most : least)};
        }
    }
};

} // namespace grid_judge
